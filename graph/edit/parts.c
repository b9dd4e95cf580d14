#include "graph/edit/parts.h"

#include "graph/edit/change.h"
#include "graph/edit/nodes.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"

#include <math.h>

/* Orders closer than this are spaced out again, which keeps them short in the file. */
#define LEAST_ORDER_GAP (1.0 / 16)

static const RnNode *find(RnEdit edit, const char *id) {
    return id ? rn_graph_find_node(edit.document->graph, id) : NULL;
}

static void set_text(RnEdit edit, const char *node, const char *key, const char *text) {
    g_autoptr(JsonNode) literal = text ? rn_json_new_string(text) : NULL;
    rn_edit_set_setting(edit, node, key, literal);
}

/* Questions */

static const RnNode *sibling_at(const RnAnatomy *anatomy, const RnNode *part, int by) {
    const GPtrArray *siblings = rn_anatomy_children(anatomy, rn_anatomy_parent(anatomy, part));
    unsigned index;
    return g_ptr_array_find((GPtrArray *)siblings, part, &index) && index + by < siblings->len
               ? siblings->pdata[index + by]
               : NULL;
}

RnPartSeat rn_seat_after(const RnAnatomy *anatomy, const RnNode *part) {
    const RnNode *parent = rn_anatomy_parent(anatomy, part), *next = sibling_at(anatomy, part, 1);
    return (RnPartSeat){parent ? parent->id : anatomy->root->id, next ? next->id : NULL};
}

RnPartSeat rn_seat_near(const RnAnatomy *anatomy, const RnNode *part) {
    return rn_node_kind_can_hold(rn_node_kind(part), RN_NODE_TASK) ? (RnPartSeat){part->id}
                                                                   : rn_seat_after(anatomy, part);
}

bool rn_part_fits(const RnAnatomy *anatomy, const RnNode *part, const RnNode *parent, GError **error) {
    if (part == anatomy->root || rn_node_kind(part) == RN_NODE_TREE)
        return rn_edit_refuse(error, _("The top of a tree or machine stays where it is."));
    if (rn_anatomy_holds(anatomy, part, parent))
        return rn_edit_refuse(error, _("Nothing can go inside itself."));
    return rn_node_kind_can_hold(rn_node_kind(parent), rn_node_kind(part)) ||
           rn_edit_refuse(error, _("That cannot go there."));
}

const RnNode *rn_part_neighbour(const RnAnatomy *anatomy, const RnNode *part, int by) {
    RnNodeKind above = rn_node_kind(rn_anatomy_parent(anatomy, part));
    const RnNode *other = sibling_at(anatomy, part, by);
    while (other && (above == RN_NODE_STATE || above == RN_NODE_MACHINE) && rn_node_kind(other) != rn_node_kind(part))
        other = sibling_at(anatomy, other, by);
    return other;
}

static void add_their_flow(const RnAnatomy *anatomy, GHashTable *ids) {
    for (unsigned i = 0; i < anatomy->graph->nodes->len; i++) {
        const RnNode *node = anatomy->graph->nodes->pdata[i], *owner = rn_anatomy_owner(anatomy, node);
        if (owner && g_hash_table_contains(ids, owner->id))
            g_hash_table_add(ids, g_strdup(node->id));
    }
}

GHashTable *rn_list_branches(const RnAnatomy *anatomy, GHashTable *parts) {
    GHashTable *ids = rn_id_set_new();
    for (unsigned i = 0; i < anatomy->parts->len; i++) {
        const RnNode *part = anatomy->parts->pdata[i], *parent = rn_anatomy_parent(anatomy, part);
        if (g_hash_table_contains(parts, part->id) || (parent && g_hash_table_contains(ids, parent->id)))
            g_hash_table_add(ids, g_strdup(part->id));
    }
    add_their_flow(anatomy, ids);
    return ids;
}

/* Seats */

static void set_order(RnEdit edit, const char *node, double order) {
    g_autoptr(JsonNode) literal = rn_json_new_number(order);
    rn_edit_set_setting(edit, node, RN_SETTING_ORDER, literal);
}

/* A part takes an order between its neighbours', so that only its own line of the file changes. */
static void take_seat(RnEdit edit, const char *part, RnPartSeat seat) {
    g_autoptr(GHashTable) index = rn_brain_index_children(edit.document->graph);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    GPtrArray *siblings = g_hash_table_contains(index, seat.parent) ? g_hash_table_lookup(index, seat.parent) : none;
    unsigned old_place, place;
    bool was_there = g_ptr_array_find(siblings, find(edit, part), &old_place);
    if (was_there)
        g_ptr_array_remove_index(siblings, old_place);
    if (!g_ptr_array_find(siblings, find(edit, seat.before), &place))
        place = siblings->len;
    if (was_there && (place == old_place || g_strcmp0(seat.before, part) == 0))
        return;
    double low = place > 0 ? rn_part_order(siblings->pdata[place - 1]) : NAN,
           high = place < siblings->len ? rn_part_order(siblings->pdata[place]) : NAN;
    double order = isnan(high) ? (isnan(low) ? 1 : floor(low) + 1) : isnan(low) ? ceil(high) - 1 : (low + high) / 2;
    if (high - order < LEAST_ORDER_GAP || order - low < LEAST_ORDER_GAP) {
        for (unsigned i = 0; i < siblings->len; i++)
            set_order(edit, ((RnNode *)siblings->pdata[i])->id, i + 1 + (i >= place));
        order = place + 1;
    }
    set_text(edit, part, RN_SETTING_PARENT, seat.parent);
    set_order(edit, part, order);
}

static void seat_with_score(RnEdit edit, const char *part, RnPartSeat seat) {
    if (rn_node_kind(find(edit, seat.parent)) == RN_NODE_UTILITY_SELECTOR &&
        rn_node_kind(find(edit, part)) != RN_NODE_SCORE)
        seat = (RnPartSeat){rn_edit_add_part(edit, rn_node_kind_type(RN_NODE_SCORE), NULL, seat)};
    take_seat(edit, part, seat);
}

/* Adding */

char *rn_unused_state_name(const RnGraph *graph, const char *wanted) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (node->subject && rn_node_kind(node) == RN_NODE_STATE)
            g_hash_table_add(taken, node->subject);
    }
    size_t length = strlen(wanted);
    while (length > 0 && g_ascii_isdigit(wanted[length - 1]))
        length--;
    g_autofree char *stem = g_strndup(wanted, length);
    char *name = g_strdup(wanted);
    for (unsigned number = 2; g_hash_table_contains(taken, name); number++)
        rn_number_name(&name, stem, number);
    return name;
}

const char *rn_edit_add_part(RnEdit edit, const char *type, const char *subject, RnPartSeat seat) {
    g_autofree char *name = rn_node_kind_from_type(type) == RN_NODE_STATE
                                ? rn_unused_state_name(edit.document->graph, subject ? subject : "State")
                                : g_strdup(subject);
    const char *part = rn_change_add_bare_node(edit, type, name);
    if (seat.parent)
        seat_with_score(edit, part, seat);
    return part;
}

const char *rn_edit_add_transition(RnEdit edit, const char *from, const char *to) {
    const char *transition = rn_edit_add_part(edit, rn_node_kind_type(RN_NODE_TRANSITION), NULL, (RnPartSeat){from});
    rn_edit_aim_transition(edit, transition, to);
    return transition;
}

const char *rn_edit_wrap_parts(RnEdit edit, GHashTable *parts, const char *type, GError **error) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(edit.document->graph);
    g_autoptr(GPtrArray) tops = rn_list_tops(anatomy, parts);
    const RnNode *parent = tops->len > 0 ? rn_anatomy_parent(anatomy, tops->pdata[0]) : NULL;
    bool is_sound = parent && rn_node_kind_can_hold(rn_node_kind(parent), rn_node_kind_from_type(type));
    for (unsigned i = 0; i < tops->len; i++)
        is_sound &= rn_anatomy_parent(anatomy, tops->pdata[i]) == parent &&
                    rn_node_kind_can_hold(rn_node_kind_from_type(type), rn_node_kind(tops->pdata[i]));
    if (!is_sound) {
        rn_edit_refuse(error, _("Select nodes that have the same parent."));
        return NULL;
    }
    const char *wrapper = rn_edit_add_part(edit, type, NULL, (RnPartSeat){parent->id, ((RnNode *)tops->pdata[0])->id});
    for (unsigned i = 0; i < tops->len; i++)
        seat_with_score(edit, ((RnNode *)tops->pdata[i])->id, (RnPartSeat){wrapper});
    return wrapper;
}

GPtrArray *rn_list_tops(const RnAnatomy *anatomy, GHashTable *parts) {
    GPtrArray *tops = g_ptr_array_new();
    for (unsigned i = 0; i < anatomy->parts->len; i++) {
        const RnNode *part = anatomy->parts->pdata[i], *above = rn_anatomy_parent(anatomy, part);
        while (above && !g_hash_table_contains(parts, above->id))
            above = rn_anatomy_parent(anatomy, above);
        if (!above && g_hash_table_contains(parts, part->id))
            g_ptr_array_add(tops, (RnNode *)part);
    }
    return tops;
}

/* Moving */

bool rn_edit_move_part(RnEdit edit, const char *part, RnPartSeat seat, GError **error) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(edit.document->graph);
    if (!rn_part_fits(anatomy, find(edit, part), find(edit, seat.parent), error))
        return false;
    seat_with_score(edit, part, seat);
    return true;
}

void rn_edit_shift_part(RnEdit edit, const char *part, int by) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(edit.document->graph);
    const RnNode *other = rn_part_neighbour(anatomy, find(edit, part), by);
    if (other)
        take_seat(edit, part,
                  by > 0 ? rn_seat_after(anatomy, other)
                         : (RnPartSeat){rn_anatomy_parent(anatomy, other)->id, other->id});
}

void rn_edit_make_initial(RnEdit edit, const char *state) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(edit.document->graph);
    const RnNode *parent = rn_anatomy_parent(anatomy, find(edit, state));
    const RnNode *first = rn_anatomy_first_child(anatomy, parent, RN_NODE_STATE);
    if (first)
        take_seat(edit, state, (RnPartSeat){parent->id, first->id});
}

void rn_edit_aim_transition(RnEdit edit, const char *transition, const char *state) {
    if (rn_node_kind(find(edit, state)) == RN_NODE_STATE)
        set_text(edit, transition, RN_SETTING_TO, state);
}

void rn_edit_unplace(RnEdit edit, const char *node) {
    if (!find(edit, node) || !find(edit, node)->placed)
        return;
    RnNode *copy = rn_node_copy(find(edit, node));
    copy->placed = false;
    copy->x = copy->y = 0;
    rn_change_replace_node(edit, copy);
}

/* Removing */

/* Gives the children of a part its place. A state's transitions and tree are its own, and go with it. */
static void lift_children(RnEdit edit, const char *id, GHashTable *doomed) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(edit.document->graph);
    const RnNode *part = find(edit, id), *parent = rn_anatomy_parent(anatomy, part);
    const GPtrArray *children = rn_anatomy_children(anatomy, part);
    if (!parent || rn_node_kind(part) == RN_NODE_TREE)
        return;
    for (unsigned i = 0; i < children->len; i++) {
        const RnNode *child = children->pdata[i];
        if (rn_node_kind(part) == RN_NODE_STATE && rn_node_kind(child) != RN_NODE_STATE)
            continue;
        (g_hash_table_contains(doomed, child->id) ? take_seat : seat_with_score)(edit, child->id,
                                                                                 (RnPartSeat){parent->id, id});
        if (child->placed)
            rn_edit_move_node(edit, child->id, (RnVec2){child->x + part->x, child->y + part->y});
    }
}

/* The parts that have something below them which is not doomed. */
static GHashTable *list_with_survivors(const RnAnatomy *anatomy, GHashTable *doomed) {
    GHashTable *found = g_hash_table_new(NULL, NULL);
    for (unsigned i = anatomy->parts->len; i-- > 0;) {
        const RnNode *part = anatomy->parts->pdata[i];
        if (!g_hash_table_contains(doomed, part->id) || g_hash_table_contains(found, part))
            g_hash_table_add(found, (RnNode *)rn_anatomy_parent(anatomy, part));
    }
    return found;
}

void rn_edit_remove_parts(RnEdit edit, GHashTable *parts, bool keeps_children) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(RnAnatomy) before = rn_anatomy_new(graph);
    g_autoptr(GHashTable) doomed = rn_id_set_copy(parts);
    if (before->root)
        g_hash_table_remove(doomed, before->root->id);
    g_autoptr(GHashTable) with_survivors = list_with_survivors(before, doomed);
    for (unsigned i = 0; i < before->parts->len; i++) {
        const RnNode *part = before->parts->pdata[i];
        RnNodeKind kind = rn_node_kind(part);
        /* A Score is what its child needs in a Utility Selector, so the two go as one. */
        if (g_hash_table_contains(doomed, part->id) && g_hash_table_contains(with_survivors, part) &&
            (keeps_children || (rn_node_kind_is_decorator(kind) && kind != RN_NODE_SCORE)))
            lift_children(edit, part->id, doomed);
    }
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(graph);
    g_autoptr(GHashTable) branches = rn_list_branches(anatomy, doomed);
    for (unsigned i = 0; i < anatomy->parts->len; i++) {
        const RnNode *part = anatomy->parts->pdata[i];
        if (g_hash_table_contains(branches, rn_settings_get_string(part->settings, RN_SETTING_TO, "")))
            g_hash_table_add(branches, g_strdup(part->id));
    }
    add_their_flow(anatomy, branches);
    rn_edit_remove_nodes(edit, branches, false);
}
