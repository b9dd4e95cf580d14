/* Layout among frames. They make a tree, and at each level of it a frame counts as one box. */
#include "graph/layout/layout.h"

#include "runtime/schema/maxima.h"

enum {
    FRAME_MARGIN = 24,
    WAY_GAP = 32, /* Between boxes and those that have made way for them. */
};

typedef struct Unit Unit;
struct Unit {
    RnBox *box; /* NULL for the whole diagram. */
    Unit *parent;
    GPtrArray *children;
    unsigned depth;
    bool is_chosen; /* It is to be arranged, or holds something that is. */
    RnBox *proxy;   /* What stands for it in the level that is being arranged. */
    unsigned first_port;
};

typedef struct {
    RnDiagram *diagram;
    Unit *units, *root;
} Nest;

/* Of two frames that are alike, the earlier is the outer. */
static bool holds(const RnBox *frame, const RnBox *box) {
    return rn_rect_encloses(frame->rect, box->rect) &&
           (box->kind != RN_BOX_FRAME || !rn_rect_encloses(box->rect, frame->rect) || frame->index < box->index);
}

static int by_area(const void *a, const void *b) {
    const RnBox *first = (*(Unit *const *)a)->box, *second = (*(Unit *const *)b)->box;
    double difference = second->rect.width * second->rect.height - first->rect.width * first->rect.height;
    return (difference > 0) - (difference < 0);
}

/* `frames` go from large to small. Those that lie too deep hold nothing, which bounds the recursion. */
static void find_parent(Nest *nest, Unit *unit, const GPtrArray *frames, unsigned count) {
    unit->parent = nest->root;
    for (unsigned i = count; i-- > 0 && unit->parent == nest->root;)
        if (((Unit *)frames->pdata[i])->depth < RN_MAX_NESTING && holds(((Unit *)frames->pdata[i])->box, unit->box))
            unit->parent = frames->pdata[i];
    unit->depth = unit->parent->depth + 1;
}

static Nest nest_new(RnDiagram *diagram) {
    unsigned count = diagram->boxes->len;
    Nest nest = {diagram, g_new0(Unit, count + 1)};
    nest.root = &nest.units[count];
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (unsigned i = 0; i <= count; i++) {
        nest.units[i] = (Unit){i < count ? diagram->boxes->pdata[i] : NULL, .children = g_ptr_array_new()};
        if (i < count && nest.units[i].box->kind == RN_BOX_FRAME)
            g_ptr_array_add(frames, &nest.units[i]);
    }
    g_ptr_array_sort(frames, by_area);
    for (unsigned i = 0; i < frames->len; i++)
        find_parent(&nest, frames->pdata[i], frames, i);
    for (Unit *unit = nest.units; unit < nest.root; unit++) {
        if (!unit->parent)
            find_parent(&nest, unit, frames, frames->len);
        g_ptr_array_add(unit->parent->children, unit);
    }
    return nest;
}

static void nest_clear(Nest *nest) {
    for (Unit *unit = nest->units; unit <= nest->root; unit++)
        g_ptr_array_unref(unit->children);
    g_free(nest->units);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Nest, nest_clear)

static void move_unit(Unit *unit, RnVec2 by) {
    unit->box->rect.x += by.x;
    unit->box->rect.y += by.y;
    for (unsigned i = 0; i < unit->children->len; i++)
        move_unit(unit->children->pdata[i], by);
}

static RnRect bounds_of(const GPtrArray *units) {
    RnRect bounds = rn_box_bounds(((Unit *)units->pdata[0])->box);
    for (unsigned i = 1; i < units->len; i++)
        bounds = rn_rect_union(bounds, rn_box_bounds(((Unit *)units->pdata[i])->box));
    return bounds;
}

static RnRect frame_around(const GPtrArray *units) {
    RnRect rect = rn_rect_grow(bounds_of(units), FRAME_MARGIN);
    double header = RN_FRAME_HEADER + RN_GRID - FRAME_MARGIN;
    return (RnRect){rect.x, rect.y - header, rect.width, rect.height + header};
}

/* Arranging */

static unsigned count_ports(const Unit *unit) {
    unsigned count = unit->box->port_count;
    for (unsigned i = 0; i < unit->children->len; i++)
        count += count_ports(unit->children->pdata[i]);
    return count;
}

static void lend_ports(Unit *unit, RnBox *proxy, unsigned *next) {
    unit->proxy = proxy;
    unit->first_port = *next;
    for (unsigned i = 0; proxy && i < unit->box->port_count; i++) {
        RnVec2 at = rn_port_position(&unit->box->ports[i]);
        RnPort *port = &proxy->ports[(*next)++];
        *port = unit->box->ports[i];
        port->box = proxy;
        port->offset = (RnVec2){at.x - proxy->rect.x, at.y - proxy->rect.y};
    }
    for (unsigned i = 0; i < unit->children->len; i++)
        lend_ports(unit->children->pdata[i], proxy, next);
}

static RnPort *proxy_port(const Nest *nest, const RnPort *port) {
    const Unit *unit = &nest->units[port->box->index];
    return unit->proxy ? &unit->proxy->ports[unit->first_port + (port - port->box->ports)] : NULL;
}

/* Arranges some children of one unit, and all that is inside them. */
static void arrange_level(Nest *nest, const GPtrArray *units) {
    RnRect before = bounds_of(units);
    for (unsigned i = 0; i < units->len; i++) {
        Unit *unit = units->pdata[i];
        if (unit->children->len > 0) {
            arrange_level(nest, unit->children);
            unit->box->rect = frame_around(unit->children);
        }
    }
    g_autoptr(RnDiagram) level = rn_diagram_new();
    for (unsigned i = 0; i < units->len; i++) {
        Unit *unit = units->pdata[i];
        RnBox *proxy = rn_diagram_add_box(level, unit->box->id, count_ports(unit));
        proxy->rect = unit->box->rect;
        proxy->comment_height = unit->box->comment_height;
        lend_ports(unit, proxy, &(unsigned){0});
    }
    for (unsigned i = 0; i < nest->diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(nest->diagram->links, RnPortLink, i);
        RnPort *from = proxy_port(nest, link->from), *to = proxy_port(nest, link->to);
        if (from && to && from->box != to->box)
            rn_diagram_add_link(level, from, to);
    }
    rn_layout_runs(level, NULL, (RnVec2){before.x, before.y});
    for (unsigned i = 0; i < units->len; i++) {
        Unit *unit = units->pdata[i];
        move_unit(unit, (RnVec2){unit->proxy->rect.x - unit->box->rect.x, unit->proxy->rect.y - unit->box->rect.y});
        lend_ports(unit, NULL, &(unsigned){0});
    }
}

/* The units that hold the chosen boxes, at the deepest level that has them all. It may be empty. */
static GPtrArray *choose(Nest *nest, GHashTable *only) {
    for (Unit *unit = nest->units; unit < nest->root; unit++)
        for (Unit *outer = unit; outer && (!only || g_hash_table_contains(only, unit->box->id)); outer = outer->parent)
            outer->is_chosen = true;
    GPtrArray *chosen = g_ptr_array_new();
    for (const Unit *level = nest->root; level;) {
        g_ptr_array_set_size(chosen, 0);
        for (unsigned i = 0; i < level->children->len; i++)
            if (((Unit *)level->children->pdata[i])->is_chosen)
                g_ptr_array_add(chosen, level->children->pdata[i]);
        level = chosen->len == 1 ? chosen->pdata[0] : NULL;
        if (level && (!only || g_hash_table_contains(only, level->box->id)))
            level = NULL;
    }
    return chosen;
}

/* Making way */

static int by_top(const void *a, const void *b) {
    double difference = (*(Unit *const *)a)->box->rect.y - (*(Unit *const *)b)->box->rect.y;
    return (difference > 0) - (difference < 0);
}

/* Moves a unit down until it is clear of the fixed ones. Returns whether it had to. */
static bool move_clear(Unit *unit, const GPtrArray *fixed) {
    bool has_moved = false;
    for (unsigned i = 0; i < fixed->len;) {
        RnRect own = rn_box_bounds(unit->box), other = rn_box_bounds(((Unit *)fixed->pdata[i++])->box);
        if (!rn_rect_overlaps(own, other))
            continue;
        move_unit(unit, (RnVec2){0, rn_snap(other.y + other.height + WAY_GAP - own.y)});
        has_moved = true;
        i = 0;
    }
    return has_moved;
}

/* `fixed` starts as some children of one unit, and is used up. */
static void make_way(GPtrArray *fixed) {
    for (Unit *level = ((Unit *)fixed->pdata[0])->parent; level; level = level->parent) {
        g_ptr_array_sort(level->children, by_top);
        for (unsigned i = 0; i < level->children->len; i++) {
            Unit *unit = level->children->pdata[i];
            if (!unit->is_chosen && move_clear(unit, fixed))
                g_ptr_array_add(fixed, unit);
        }
        if (level->box && !rn_rect_encloses(level->box->rect, bounds_of(level->children)))
            level->box->rect = rn_rect_union(level->box->rect, frame_around(level->children));
        g_ptr_array_set_size(fixed, 0);
        g_ptr_array_add(fixed, level);
    }
}

void rn_layout_tidy(RnDiagram *diagram, GHashTable *only) {
    g_auto(Nest) nest = nest_new(diagram);
    g_autoptr(GPtrArray) chosen = choose(&nest, only);
    if (chosen->len == 0)
        return;
    arrange_level(&nest, chosen);
    make_way(chosen);
}

void rn_layout_insert(RnDiagram *diagram, GHashTable *inserted) {
    g_auto(Nest) nest = nest_new(diagram);
    g_autoptr(GPtrArray) chosen = choose(&nest, inserted);
    if (chosen->len == 0)
        return;
    rn_layout_push_followers(diagram, inserted);
    make_way(chosen);
}

/* Aligning */

static int by_left(const void *a, const void *b) {
    double difference = (*(Unit *const *)a)->box->rect.x - (*(Unit *const *)b)->box->rect.x;
    return (difference > 0) - (difference < 0);
}

static bool is_carried(const Unit *unit, GHashTable *boxes) {
    for (unit = unit->parent; unit->box; unit = unit->parent)
        if (g_hash_table_contains(boxes, unit->box->id))
            return true;
    return false;
}

void rn_layout_align(RnDiagram *diagram, GHashTable *boxes, bool is_column) {
    g_auto(Nest) nest = nest_new(diagram);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    double edge = INFINITY, end = -INFINITY;
    for (Unit *unit = nest.units; unit < nest.root; unit++) {
        if (g_hash_table_contains(boxes, unit->box->id) && !is_carried(unit, boxes)) {
            g_ptr_array_add(units, unit);
            edge = MIN(edge, is_column ? unit->box->rect.x : unit->box->rect.y);
        }
    }
    g_ptr_array_sort(units, is_column ? by_top : by_left);
    for (unsigned i = 0; i < units->len; i++) {
        Unit *unit = units->pdata[i];
        RnRect bounds = rn_box_bounds(unit->box);
        double start = is_column ? bounds.y : bounds.x, along = start < end ? rn_snap(end + 2 * RN_GRID - start) : 0;
        move_unit(unit, is_column ? (RnVec2){edge - bounds.x, along} : (RnVec2){along, edge - unit->box->rect.y});
        end = start + along + (is_column ? bounds.height : bounds.width);
    }
}
