#include "graph/layout/brain-layout.h"

#include "graph/draw/arrow.h"

enum {
    NEST_MARGIN = 32,
    LABEL_MARGIN = 32, /* Between a label and the states on either side. */
    LEAST_COLUMN_GAP = 64,
    ROW_GAP = 72,
    CLEARANCE = 16,
    LOOP_REACH = 36,
    BEND_STEP = 18,
    BEND_TRIES = 25,
    MOST_COMPARED = 300, /* With more boxes than this on a level, or in a diagram, none keeps clear of the others. */
};

RnVec2 rn_nest_corner(const RnBox *nest) {
    return nest ? (RnVec2){nest->rect.x + NEST_MARGIN, nest->rect.y + nest->header_height + NEST_MARGIN} : (RnVec2){0};
}

/* States */

typedef struct Spot Spot;
struct Spot {
    RnBox *box;
    GPtrArray *children;
    GPtrArray *next;    /* The siblings that arrows lead to from it, or from inside it. */
    double label_width; /* Of the widest of those arrows, either way. */
    unsigned depth, column;
    bool is_reached, has_loop;
};

static void note_arrow(Spot *spots, const RnArrow *arrow) {
    Spot *from = &spots[arrow->from->index], *to = &spots[arrow->to->index];
    while (from->box->parent != to->box->parent) {
        Spot **deeper = from->depth > to->depth ? &from : &to;
        *deeper = &spots[(*deeper)->box->parent->index];
    }
    from->has_loop |= from == to;
    if (from == to)
        return;
    g_ptr_array_add(from->next, to);
    from->label_width = MAX(from->label_width, arrow->label->rect.width);
    to->label_width = MAX(to->label_width, arrow->label->rect.width);
}

/* Gives the waiting states that can be reached from one, each in the column of its distance. */
static GPtrArray *spread_from(Spot *root) {
    GPtrArray *group = g_ptr_array_new();
    root->is_reached = true;
    g_ptr_array_add(group, root);
    for (unsigned i = 0; i < group->len; i++) {
        const Spot *spot = group->pdata[i];
        for (unsigned n = 0; n < spot->next->len; n++) {
            Spot *next = spot->next->pdata[n];
            if (next->is_reached || next->box->placed)
                continue;
            next->is_reached = true;
            next->column = spot->column + 1;
            g_ptr_array_add(group, next);
        }
    }
    return group;
}

static double loop_room(const Spot *spot) {
    return spot->has_loop ? LOOP_REACH - RN_GRID : 0;
}

static double column_height(const GPtrArray *group, unsigned first, unsigned *end) {
    double height = -ROW_GAP;
    for (*end = first;
         *end < group->len && ((Spot *)group->pdata[*end])->column == ((Spot *)group->pdata[first])->column; ++*end)
        height += ((Spot *)group->pdata[*end])->box->rect.height + loop_room(group->pdata[*end]) + ROW_GAP;
    return height - loop_room(group->pdata[*end - 1]);
}

/* Centres each column on one line, and gives the bottom. */
static double place_columns(const GPtrArray *group, double top) {
    double height = 0, x = 0;
    for (unsigned first = 0, end; first < group->len; first = end)
        height = fmax(height, column_height(group, first, &end));
    for (unsigned first = 0, end; first < group->len; first = end) {
        double y = top + (height - column_height(group, first, &end)) / 2, width = 0, gap = LEAST_COLUMN_GAP;
        for (unsigned i = first; i < end; i++) {
            const Spot *spot = group->pdata[i];
            spot->box->rect.x = x;
            spot->box->rect.y = round(y);
            y += spot->box->rect.height + loop_room(spot) + ROW_GAP;
            width = MAX(width, spot->box->rect.width);
            gap = MAX(gap, spot->label_width + 2 * LABEL_MARGIN);
        }
        x = rn_snap(x + width + gap);
    }
    return top + height + loop_room(group->pdata[group->len - 1]);
}

static void find_places(const GPtrArray *spots) {
    double bottom = -ROW_GAP;
    for (unsigned i = 0; i < spots->len; i++) {
        const RnBox *box = ((Spot *)spots->pdata[i])->box;
        bottom = box->placed ? MAX(bottom, box->rect.y + box->rect.height) : bottom;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < spots->len; i++) {
            Spot *spot = spots->pdata[i];
            if (spot->is_reached || spot->box->placed || (pass == 0 && !spot->box->is_initial))
                continue;
            g_autoptr(GPtrArray) group = spread_from(spot);
            bottom = place_columns(group, rn_snap(bottom + ROW_GAP));
        }
    }
}

static int by_corner(const void *a, const void *b) {
    RnRect first = (*(Spot *const *)a)->box->rect, second = (*(Spot *const *)b)->box->rect;
    double difference = first.x + first.y - second.x - second.y;
    return (difference > 0) - (difference < 0);
}

/* A nest that has grown pushes its siblings right or down, whichever is less. */
static void part_overlaps(GPtrArray *spots) {
    g_ptr_array_sort(spots, by_corner);
    for (unsigned i = 1; i < spots->len && spots->len <= MOST_COMPARED; i++) {
        RnRect *own = &((Spot *)spots->pdata[i])->box->rect;
        for (unsigned j = 0; j < i;) {
            RnRect other = ((Spot *)spots->pdata[j++])->box->rect;
            if (!rn_rect_overlaps(*own, rn_rect_grow(other, CLEARANCE)))
                continue;
            double right = other.x + other.width + LEAST_COLUMN_GAP - own->x,
                   down = other.y + other.height + ROW_GAP - own->y;
            *(right < down ? &own->x : &own->y) += MIN(right, down);
            j = 0;
        }
    }
}

static void grow_around(RnBox *nest, const GPtrArray *children) {
    RnVec2 least = {0}, most = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < children->len; i++) {
            RnRect *rect = &((Spot *)children->pdata[i])->box->rect;
            if (pass == 0) {
                least = (RnVec2){MIN(least.x, rect->x), MIN(least.y, rect->y)};
                continue;
            }
            most.x = MAX(most.x, ((Spot *)children->pdata[i])->label_width);
            *rect = (RnRect){rect->x - least.x, rect->y - least.y, rect->width, rect->height};
            most = (RnVec2){MAX(most.x, rect->x + rect->width),
                            MAX(most.y, rect->y + rect->height + loop_room(children->pdata[i]))};
        }
    }
    nest->header_height = nest->rect.height;
    nest->rect.width = MAX(nest->rect.width, most.x + 2 * NEST_MARGIN);
    nest->rect.height += most.y + 2 * NEST_MARGIN;
    rn_box_place_ports(nest);
}

void rn_layout_machine(RnDiagram *diagram) {
    unsigned count = diagram->boxes->len;
    g_autofree Spot *spots = g_new0(Spot, count + 1);
    for (unsigned i = 0; i <= count; i++)
        spots[i] = (Spot){i < count ? diagram->boxes->pdata[i] : NULL, g_ptr_array_new(), g_ptr_array_new()};
    for (Spot *spot = spots; spot < spots + count; spot++) {
        Spot *parent = &spots[spot->box->parent ? spot->box->parent->index : count];
        spot->depth = parent->depth + 1;
        if (spot->box->kind != RN_BOX_LABEL)
            g_ptr_array_add(parent->children, spot);
    }
    for (unsigned i = 0; i < diagram->arrows->len; i++)
        if (g_array_index(diagram->arrows, RnArrow, i).to)
            note_arrow(spots, &g_array_index(diagram->arrows, RnArrow, i));
    for (unsigned i = count + 1; i-- > 0;) {
        Spot *level = &spots[i > 0 ? i - 1 : count];
        find_places(level->children);
        part_overlaps(level->children);
        if (level->box && level->children->len > 0)
            grow_around(level->box, level->children);
    }
    for (Spot *spot = spots; spot <= spots + count; spot++) {
        RnVec2 corner = rn_nest_corner(spot->box ? spot->box->parent : NULL);
        if (spot->box)
            spot->box->rect = rn_rect_moved(spot->box->rect, corner);
        g_ptr_array_unref(spot->children);
        g_ptr_array_unref(spot->next);
    }
    rn_layout_arrows(diagram);
}

void rn_nest_fit(const RnDiagram *diagram, RnBox *nest) {
    for (; nest; nest = nest->parent) {
        RnRect held = {0};
        for (unsigned i = 0; i < diagram->boxes->len; i++) {
            const RnBox *box = diagram->boxes->pdata[i];
            if (box->parent == nest)
                held = held.width > 0 ? rn_rect_union(held, box->rect) : box->rect;
        }
        RnRect rect = rn_rect_grow(held, NEST_MARGIN);
        if (held.width > 0)
            nest->rect = (RnRect){rect.x, rect.y - nest->header_height, rect.width, rect.height + nest->header_height};
    }
}

/* Arrows */

/* Where an arrow's label would be with no bend. */
static RnVec2 arrow_middle(const RnArrow *arrow) {
    RnRect from = arrow->from->rect;
    if (!arrow->to)
        return (RnVec2){from.x + from.width + LABEL_MARGIN + arrow->label->rect.width / 2, from.y + from.height / 2};
    RnRect to = arrow->to->rect, both = rn_rect_union(from, to);
    if (rn_arrow_is_loop(arrow))
        return (RnVec2){rn_rect_center(from.width < to.width ? from : to).x, both.y + both.height + LOOP_REACH};
    RnVec2 start, end;
    rn_rects_face(from, to, &start, &end);
    return (RnVec2){(start.x + end.x) / 2, (start.y + end.y) / 2};
}

static void put_label(RnArrow *arrow) {
    RnVec2 middle = arrow_middle(arrow);
    RnRect *rect = &arrow->label->rect;
    rect->x = round(middle.x + arrow->bend.x - rect->width / 2);
    rect->y = round(middle.y + arrow->bend.y - rect->height / 2);
}

static bool passes_through(const RnSpline halves[2], RnRect rect) {
    RnRect hull = rn_rect_union(rn_rect_between(halves[0].points[0], halves[1].points[3]),
                                rn_rect_between(halves[0].points[2], halves[1].points[1]));
    if (!rn_rect_overlaps(rn_rect_grow(hull, BEND_STEP), rect))
        return false;
    for (int step = 1; step < 24; step++)
        if (rn_rect_contains(rect, rn_spline_at(&halves[step / 12], step % 12 / 12.0)))
            return true;
    return false;
}

/* The labels of the first `settled` arrows have their places, and `routes` has their halves. */
static double count_clashes(const RnDiagram *diagram, const RnArrow *arrow, const RnSpline *routes, unsigned settled) {
    RnRect label = rn_rect_grow(arrow->label->rect, 5);
    RnSpline halves[2];
    rn_arrow_splines(arrow, halves);
    double clashes = 0;
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        if (box->kind == RN_BOX_LABEL)
            continue;
        bool holds_start = rn_box_holds(box, arrow->from), holds_end = rn_box_holds(box, arrow->to);
        RnRect rect = box->rect;
        if (box->kind == RN_BOX_NEST && (holds_start || holds_end) && box != arrow->from && box != arrow->to) {
            clashes += holds_start && holds_end && !rn_arrow_is_loop(arrow) && !rn_rect_encloses(rect, label) ? 0.5 : 0;
            rect.height = box->header_height;
        }
        clashes += rn_rect_overlaps(label, rect) ? 3 : 0;
        clashes += !holds_start && !holds_end && passes_through(halves, rn_rect_grow(rect, 6));
    }
    for (unsigned i = 0; i < settled; i++) {
        const RnArrow *other = &g_array_index(diagram->arrows, RnArrow, i);
        clashes += rn_rect_overlaps(label, other->label->rect) ? 3 : 0;
        clashes +=
            (passes_through(halves, other->label->rect) + passes_through(&routes[2 * (size_t)i], arrow->label->rect)) *
            0.4;
    }
    return clashes;
}

static bool has_opposite(const RnDiagram *diagram, const RnArrow *arrow) {
    for (unsigned i = 0; arrow->from != arrow->to && i < diagram->arrows->len; i++) {
        const RnArrow *other = &g_array_index(diagram->arrows, RnArrow, i);
        if (other->from == arrow->to && other->to == arrow->from)
            return true;
    }
    return false;
}

/* Tries bends to each side in turn. Two arrows that oppose each other both keep to their left. */
static void choose_bend(const RnDiagram *diagram, RnArrow *arrow, const RnSpline *routes, unsigned index) {
    RnVec2 side = {0, 1}, start, end, best = {0};
    if (arrow->to && !rn_arrow_is_loop(arrow)) {
        rn_rects_face(arrow->from->rect, arrow->to->rect, &start, &end);
        double length = fmax(hypot(end.x - start.x, end.y - start.y), 1);
        side = (RnVec2){(end.y - start.y) / length, (start.x - end.x) / length};
    }
    double least = INFINITY, step = arrow->label->rect.height * 0.75 + fabs(side.x) * arrow->label->rect.width / 4;
    bool is_one_sided = has_opposite(diagram, arrow);
    for (int attempt = is_one_sided; attempt < BEND_TRIES && least > 0; attempt++) {
        double steps = ceil(attempt / 2.0) * (attempt % 2 ? 1 : -1);
        arrow->bend = (RnVec2){round(side.x * steps * step), round(side.y * steps * step)};
        put_label(arrow);
        double clashes = count_clashes(diagram, arrow, routes, index);
        if (clashes + 0.08 * attempt < least) {
            least = clashes > 0 ? clashes + 0.08 * attempt : 0;
            best = arrow->bend;
        }
    }
    arrow->bend = best;
}

void rn_layout_arrows(RnDiagram *diagram) {
    g_autofree RnSpline *routes = g_new(RnSpline, 2 * (size_t)diagram->arrows->len);
    for (unsigned i = 0; i < diagram->arrows->len; i++) {
        RnArrow *arrow = &g_array_index(diagram->arrows, RnArrow, i);
        if (!arrow->label->placed && diagram->boxes->len <= MOST_COMPARED)
            choose_bend(diagram, arrow, routes, i);
        put_label(arrow);
        rn_arrow_splines(arrow, &routes[2 * (size_t)i]);
    }
}
