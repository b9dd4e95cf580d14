#include "graph/layout/layout.h"

enum {
    COLUMN_GAP = 48,
    FEEDER_GAP = 32,
    ROW_GAP = 16,
    BRANCH_GAP = 32,
    RUN_GAP = 48,
    WIRE_CLEARANCE = 24,   /* Between a run wire and the values under it. */
    MAX_FEEDER_DEPTH = 64, /* Longer chains of values are broken up, which bounds the recursion. */
    MAX_FITTED = 100,      /* More new boxes than this are arranged as a block of their own. */
};

/* What layout knows of a box. A "step" is a box on a run, or a value that nothing reads. Other values are "feeders". */
typedef struct Item Item;
struct Item {
    RnBox *box;
    bool is_included, is_on_run, is_led_to, is_read, is_claimed, is_visited;
    GPtrArray *exits, *inputs; /* Of RnPortLink, in the order of this box's ports. */
    GPtrArray *feeders;        /* Of RnPortLink: those from the values that this box claimed. */
    double feeder_width;       /* The room that they take to its left. */
    const RnPortLink *entry;   /* The run wire by which it was first reached. */
    unsigned next_exit, finish_order;
    double ceiling;         /* The top of its band. */
    double bottom;          /* Of itself and its feeders. */
    double branches_bottom; /* Of all that was placed after it. */
};

typedef struct {
    Item *items;
    unsigned count;
} Layout;

static Item *item_of(const Layout *layout, const RnPort *port) {
    return &layout->items[port->box->index];
}

static int by_exit(const void *a, const void *b) {
    const RnPortLink *first = *(RnPortLink *const *)a, *second = *(RnPortLink *const *)b;
    return (first->from > second->from) - (first->from < second->from);
}

static int by_input(const void *a, const void *b) {
    const RnPortLink *first = *(RnPortLink *const *)a, *second = *(RnPortLink *const *)b;
    return (first->to > second->to) - (first->to < second->to);
}

static Layout layout_new(RnDiagram *diagram, GHashTable *only) {
    Layout layout = {g_new0(Item, diagram->boxes->len), diagram->boxes->len};
    for (unsigned i = 0; i < layout.count; i++) {
        RnBox *box = diagram->boxes->pdata[i];
        layout.items[i] =
            (Item){.box = box, .exits = g_ptr_array_new(), .inputs = g_ptr_array_new(), .feeders = g_ptr_array_new()};
        layout.items[i].is_included = box->kind != RN_BOX_FRAME && (!only || g_hash_table_contains(only, box->id));
    }
    for (unsigned i = 0; i < diagram->links->len; i++) {
        RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        Item *from = item_of(&layout, link->from), *to = item_of(&layout, link->to);
        if (!from->is_included || !to->is_included)
            continue;
        if (rn_port_is_run(link->from)) {
            from->is_on_run = to->is_on_run = to->is_led_to = true;
            g_ptr_array_add(from->exits, link);
        } else {
            from->is_read = true;
            g_ptr_array_add(to->inputs, link);
        }
    }
    for (unsigned i = 0; i < layout.count; i++) {
        g_ptr_array_sort(layout.items[i].exits, by_exit);
        g_ptr_array_sort(layout.items[i].inputs, by_input);
    }
    return layout;
}

static void layout_clear(Layout *layout) {
    for (unsigned i = 0; i < layout->count; i++) {
        g_ptr_array_unref(layout->items[i].exits);
        g_ptr_array_unref(layout->items[i].inputs);
        g_ptr_array_unref(layout->items[i].feeders);
    }
    g_free(layout->items);
}

/* Feeders */

/* A value that several boxes read goes with the first of them, so that its wires all run forwards. */
static void claim_feeders(const Layout *layout, Item *item, int depth) {
    item->is_claimed = true;
    for (unsigned i = 0; depth < MAX_FEEDER_DEPTH && i < item->inputs->len; i++) {
        RnPortLink *link = item->inputs->pdata[i];
        Item *source = item_of(layout, link->from);
        if (source->is_on_run || source->is_claimed)
            continue;
        claim_feeders(layout, source, depth + 1);
        g_ptr_array_add(item->feeders, link);
        item->feeder_width = MAX(item->feeder_width, source->feeder_width + source->box->rect.width + FEEDER_GAP);
    }
}

/* Stacks a placed box's feeders to its left, no higher than `top`. Returns the bottom of the whole tree. */
static double place_feeders(const Layout *layout, const Item *item, double top) {
    double bottom = item->box->rect.y + item->box->rect.height;
    for (unsigned i = 0; i < item->feeders->len; i++) {
        const RnPortLink *link = item->feeders->pdata[i];
        RnBox *source = link->from->box;
        source->rect.x = item->box->rect.x - FEEDER_GAP - source->rect.width;
        source->rect.y = MAX(rn_port_position(link->to).y - link->from->offset.y, top + source->comment_height);
        top = place_feeders(layout, item_of(layout, link->from), top);
        bottom = MAX(bottom, top);
        top += ROW_GAP;
    }
    return bottom;
}

/* Runs. The walks keep their own stacks, since a run may be 100,000 steps long. */

/* Gives the steps that are first reached from `root`, each before those that it leads to, loops aside. */
static GPtrArray *explore(const Layout *layout, Item *root) {
    GPtrArray *finished = g_ptr_array_new();
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    root->is_visited = true;
    claim_feeders(layout, root, 0);
    g_ptr_array_add(stack, root);
    while (stack->len > 0) {
        Item *item = stack->pdata[stack->len - 1];
        if (item->next_exit == item->exits->len) {
            item->next_exit = 0;
            item->finish_order = finished->len;
            g_ptr_array_add(finished, g_ptr_array_steal_index_fast(stack, stack->len - 1));
            continue;
        }
        const RnPortLink *link = item->exits->pdata[item->next_exit++];
        Item *next = item_of(layout, link->to);
        if (!next->is_visited) {
            next->is_visited = true;
            next->entry = link;
            claim_feeders(layout, next, 0);
            g_ptr_array_add(stack, next);
        }
    }
    return finished;
}

/* Puts each step to the right of all that lead to it, so that only a loop's wire runs backwards. */
static void place_columns(const Layout *layout, GPtrArray *finished) {
    for (unsigned i = 0; i < finished->len; i++) {
        Item *item = finished->pdata[i];
        item->box->rect.x = item->feeder_width;
    }
    for (unsigned i = finished->len; i-- > 0;) {
        const Item *item = finished->pdata[i];
        double right = item->box->rect.x + item->box->rect.width + COLUMN_GAP;
        for (unsigned e = 0; e < item->exits->len; e++) {
            Item *next = item_of(layout, ((RnPortLink *)item->exits->pdata[e])->to);
            if (next->finish_order < i && finished->pdata[next->finish_order] == next)
                next->box->rect.x = MAX(next->box->rect.x, right + next->feeder_width);
        }
    }
}

static void place_step(const Layout *layout, Item *item, double y) {
    item->box->rect.y = y;
    item->bottom = place_feeders(layout, item, item->entry ? y + item->entry->to->offset.y + WIRE_CLEARANCE : y);
    item->branches_bottom = -INFINITY;
}

/* Each branch gets a band of its own, below the branches before it. Returns the bottom of the last. */
static double place_rows(const Layout *layout, Item *root, double top, double headroom) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    root->ceiling = top;
    place_step(layout, root, top + headroom);
    g_ptr_array_add(stack, root);
    while (stack->len > 0) {
        Item *item = stack->pdata[stack->len - 1];
        if (item->next_exit == item->exits->len) {
            g_ptr_array_steal_index_fast(stack, stack->len - 1);
            if (item != root)
                item_of(layout, item->entry->from)->branches_bottom = MAX(item->bottom, item->branches_bottom);
            continue;
        }
        const RnPortLink *link = item->exits->pdata[item->next_exit++];
        Item *next = item_of(layout, link->to);
        if (next->entry != link)
            continue;
        double straight = rn_port_position(link->from).y - link->to->offset.y;
        next->ceiling = MAX(item->ceiling, item->branches_bottom + BRANCH_GAP);
        double lowest = next->ceiling + (next->ceiling > item->ceiling ? headroom : next->box->comment_height);
        place_step(layout, next, MAX(straight, lowest));
        g_ptr_array_add(stack, next);
    }
    return MAX(root->bottom, root->branches_bottom);
}

static double place_run(const Layout *layout, Item *root, double top) {
    g_autoptr(GPtrArray) finished = explore(layout, root);
    double headroom = 0;
    for (unsigned i = 0; i < finished->len; i++) {
        /* A wire into a frame arrives well below its top. */
        const Item *item = finished->pdata[i];
        double rise = item->entry ? item->entry->to->offset.y - item->entry->from->offset.y : 0;
        headroom = MAX(headroom, MAX(item->box->comment_height, rise));
    }
    place_columns(layout, finished);
    double bottom = place_rows(layout, root, top, ceil(headroom / RN_GRID) * RN_GRID);
    return ceil(bottom / RN_GRID) * RN_GRID + RUN_GAP;
}

/* Runs come first, from their starts; then loops that nothing enters, values that nothing reads, and the rest. */
static bool is_root_in_pass(const Item *item, int pass) {
    const bool passes[] = {item->is_on_run ? !item->is_led_to : !item->is_read && item->inputs->len == 0,
                           item->is_on_run, !item->is_read, true};
    return item->is_included && !item->is_claimed && passes[pass];
}

void rn_layout_runs(RnDiagram *diagram, GHashTable *only, RnVec2 corner) {
    Layout layout = layout_new(diagram, only);
    double top = 0;
    for (int pass = 0; pass < 4; pass++)
        for (unsigned i = 0; i < layout.count; i++)
            if (is_root_in_pass(&layout.items[i], pass))
                top = place_run(&layout, &layout.items[i], top);
    for (unsigned i = 0; i < layout.count; i++) {
        if (layout.items[i].is_included) {
            layout.items[i].box->rect.x += rn_snap(corner.x);
            layout.items[i].box->rect.y = round(layout.items[i].box->rect.y) + rn_snap(corner.y);
        }
    }
    layout_clear(&layout);
}

/* Fitting boxes in among others */

static void find_room(const RnDiagram *diagram, RnBox *box, GHashTable *ignored) {
    for (bool moved = true; moved;) {
        moved = false;
        for (unsigned i = 0; i < diagram->boxes->len; i++) {
            const RnBox *other = diagram->boxes->pdata[i];
            if (other == box || other->kind == RN_BOX_FRAME || (ignored && g_hash_table_contains(ignored, other->id)) ||
                !rn_rect_overlaps(rn_rect_grow(rn_box_bounds(box), RN_GRID), rn_box_bounds(other)))
                continue;
            box->rect.y = rn_snap(other->rect.y + other->rect.height + box->comment_height + ROW_GAP);
            moved = true;
        }
    }
}

void rn_layout_find_room(RnDiagram *diagram, RnBox *box) {
    find_room(diagram, box, NULL);
}

/* Adds what runs after the inserted boxes and lies right of `left`, with the values that only those read. */
static void list_followers(const Layout *layout, GHashTable *inserted, double left, GPtrArray *found) {
    for (unsigned i = 0; i < layout->count; i++)
        if ((layout->items[i].is_visited = g_hash_table_contains(inserted, layout->items[i].box->id)))
            g_ptr_array_add(found, &layout->items[i]);
    unsigned own_count = found->len;
    for (unsigned i = 0; i < found->len; i++) {
        const Item *item = found->pdata[i];
        for (unsigned e = 0; e < item->exits->len + (i < own_count ? 0 : item->inputs->len); e++) {
            bool is_run = e < item->exits->len;
            Item *next = item_of(layout, is_run ? ((RnPortLink *)item->exits->pdata[e])->to
                                                : ((RnPortLink *)item->inputs->pdata[e - item->exits->len])->from);
            if (next->is_visited || next->box->rect.x < left || (!is_run && next->is_on_run))
                continue;
            next->is_visited = true;
            g_ptr_array_add(found, next);
        }
    }
    g_ptr_array_remove_range(found, 0, own_count);
}

void rn_layout_push_followers(RnDiagram *diagram, GHashTable *inserted) {
    RnRect bounds = rn_diagram_bounds(diagram, inserted);
    Layout layout = layout_new(diagram, NULL);
    g_autoptr(GPtrArray) followers = g_ptr_array_new();
    list_followers(&layout, inserted, bounds.x - 2 * COLUMN_GAP, followers);
    double by = 0;
    for (unsigned i = 0; i < followers->len; i++)
        by = MAX(by, bounds.x + bounds.width + COLUMN_GAP - ((Item *)followers->pdata[i])->box->rect.x);
    for (unsigned i = 0; i < followers->len; i++)
        ((Item *)followers->pdata[i])->box->rect.x += rn_snap(by);
    layout_clear(&layout);
}

/* Puts one of the waiting boxes beside a box that it is linked to. Returns false if none has such a neighbour. */
static bool fit_one(RnDiagram *diagram, GHashTable *waiting) {
    for (unsigned i = 0; i < diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        bool follows = g_hash_table_contains(waiting, link->to->box->id);
        if (follows == g_hash_table_contains(waiting, link->from->box->id))
            continue;
        const RnPort *own = follows ? link->to : link->from;
        RnVec2 anchor = rn_port_position(follows ? link->from : link->to);
        own->box->rect.x = follows ? anchor.x + COLUMN_GAP : anchor.x - FEEDER_GAP - own->box->rect.width;
        own->box->rect.y = anchor.y - own->offset.y;
        g_hash_table_remove(waiting, own->box->id);
        find_room(diagram, own->box, waiting);
        return true;
    }
    return false;
}

void rn_layout_fill(RnDiagram *diagram) {
    g_autoptr(GHashTable) waiting = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        if (!box->placed)
            g_hash_table_add(waiting, (char *)box->id);
    }
    while (g_hash_table_size(waiting) > 0 && g_hash_table_size(waiting) <= MAX_FITTED && fit_one(diagram, waiting))
        continue;
    if (g_hash_table_size(waiting) > 0)
        rn_layout_below(diagram, waiting);
}

void rn_layout_below(RnDiagram *diagram, GHashTable *boxes) {
    RnVec2 corner = {INFINITY, -INFINITY};
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        if (!g_hash_table_contains(boxes, box->id))
            corner = (RnVec2){MIN(corner.x, box->rect.x), MAX(corner.y, box->rect.y + box->rect.height + RUN_GAP)};
    }
    rn_layout_runs(diagram, boxes, isfinite(corner.x) ? corner : (RnVec2){0});
}
