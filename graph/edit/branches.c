#include "graph/edit/branches.h"

#include "graph/edit/change.h"
#include "graph/edit/declarations.h"
#include "graph/edit/files/files.h"
#include "graph/edit/fragment.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"

#include <string.h>

/* Pasting */

RnGraph *rn_branches_parse(RnProject *project, const RnCatalog *catalog, RnDocument *into, RnPageKind page,
                           const char *text, GError **error) {
    RnGraph *whole = rn_fragment_parse(project, catalog, into, text, NULL);
    for (unsigned i = 0; whole && i < whole->nodes->len; i++)
        if (rn_node_is_part(whole->nodes->pdata[i]) || text[strspn(text, " \t\r\n")] == '{')
            return whole;
    g_clear_pointer(&whole, rn_graph_free);
    g_autofree char *wrapped = g_strconcat(page == RN_PAGE_TREE ? "tree { " : "machine { ", text, "\n}", NULL);
    return rn_fragment_parse(project, catalog, into, wrapped, error);
}

static const RnNode *parent_in(const RnGraph *graph, const RnNode *node) {
    return rn_graph_find_node(graph, rn_settings_get_string(node->settings, RN_SETTING_PARENT, ""));
}

/* Takes out the fragment's roots, and gives the parts that then have no parent, in order. */
static GPtrArray *uproot(RnGraph *fragment) {
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (unsigned i = 0; i < fragment->nodes->len; i++)
        if (rn_node_kind_is_root(rn_node_kind(fragment->nodes->pdata[i])) &&
            !parent_in(fragment, fragment->nodes->pdata[i]))
            g_ptr_array_add(roots, fragment->nodes->pdata[i]);
    for (unsigned i = fragment->nodes->len; i-- > 0;)
        if (g_ptr_array_find(roots, fragment->nodes->pdata[i], NULL))
            rn_node_free(rn_graph_steal_node(fragment, i));
    GPtrArray *tops = g_ptr_array_new();
    for (unsigned i = 0; i < fragment->nodes->len; i++)
        if (rn_node_is_part(fragment->nodes->pdata[i]) && !parent_in(fragment, fragment->nodes->pdata[i]))
            g_ptr_array_add(tops, fragment->nodes->pdata[i]);
    rn_parts_sort(tops);
    return tops;
}

/* A transition that comes without its state leaves the one that it did, if that is here; or else the seat's. */
static RnPartSeat seat_for(const RnGraph *graph, const RnNode *top, RnPartSeat seat) {
    const RnNode *source = rn_node_kind(top) == RN_NODE_TRANSITION ? parent_in(graph, top) : NULL;
    return rn_node_kind_can_hold(rn_node_kind(source), RN_NODE_TRANSITION) ? (RnPartSeat){source->id} : seat;
}

GHashTable *rn_edit_insert_branches(RnEdit edit, RnScope *scope, const RnGraph *fragment, RnPartSeat seat,
                                    RnVec2 offset, GError **error) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(RnGraph) own = rn_graph_copy(fragment);
    g_autoptr(GPtrArray) tops = uproot(own);
    if (tops->len == 0) {
        rn_edit_refuse(error, _("The clipboard holds Flow. Open a task or state, and paste it there."));
        return NULL;
    }
    unsigned mark = rn_history_mark(edit.history);
    g_autoptr(GHashTable) copies = rn_edit_insert_fragment(edit, scope, own, (RnVec2){0});
    g_autoptr(GHashTable) added = rn_id_set_new();
    for (unsigned i = 0; i < tops->len; i++) {
        const RnNode *top = tops->pdata[i];
        const char *copy = g_hash_table_lookup(copies, top->id);
        rn_edit_set_setting(edit, copy, RN_SETTING_PARENT, NULL);
        if (!rn_edit_move_part(edit, copy, seat_for(graph, top, seat), NULL)) {
            rn_history_return_to(edit.history, mark);
            rn_edit_refuse(error, _("States go in a machine, and the nodes of a tree in a tree."));
            return NULL;
        }
        if (top->placed && rn_node_kind(top) == RN_NODE_STATE)
            rn_edit_move_node(edit, copy, (RnVec2){top->x + offset.x, top->y + offset.y});
        g_hash_table_add(added, g_strdup(copy));
    }
    return g_steal_pointer(&added);
}

/* Extracting */

static bool is_called(const RnGraph *graph, GHashTable *ids, const char *function) {
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (g_hash_table_contains(ids, node->id) &&
            ((rn_node_kind(node) == RN_NODE_CALL && g_strcmp0(node->subject, function) == 0) ||
             rn_node_mentions(node, function)))
            return true;
    }
    return false;
}

/* Adds the bodies of the functions that the nodes call, and of those that they call. */
static void add_functions(const RnGraph *graph, GHashTable *ids) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (unsigned i = 0; i < graph->declarations->len; i++) {
            const RnNode *entry = rn_graph_find_entry(graph, ((RnDeclaration *)graph->declarations->pdata[i])->name);
            if (!entry || g_hash_table_contains(ids, entry->id) || !is_called(graph, ids, entry->subject))
                continue;
            rn_graph_add_body(graph, entry, ids);
            has_grown = true;
        }
    }
}

/* A subtree inside the branch shares variables through the new brain now, so that has to declare them. */
static void add_passed_variables(RnScope *scope, const RnGraph *graph, RnGraph *fragment) {
    for (unsigned i = 0; i < fragment->nodes->len; i++) {
        const RnNode *node = fragment->nodes->pdata[i];
        const RnDescriptor *inner =
            rn_node_kind(node) == RN_NODE_SUBTREE && node->subject ? rn_scope_find_brain(scope, node->subject) : NULL;
        for (const RnField *field = inner ? inner->fields : NULL; field && field->about.id; field++) {
            const RnDeclaration *shared = rn_graph_find_declaration(graph, field->about.id);
            if (shared && shared->type && !rn_graph_find_declaration(fragment, shared->name))
                g_ptr_array_add(fragment->declarations, rn_declaration_copy(shared));
        }
    }
}

/* Types and messages are the whole project's already. A property would become a parameter, and so no longer shared. */
static void keep_what_is_private(RnGraph *fragment) {
    for (unsigned i = fragment->declarations->len; i-- > 0;) {
        RnDeclaration *declaration = fragment->declarations->pdata[i];
        if (declaration->kind == RN_DECLARATION_PROPERTY)
            declaration->kind = RN_DECLARATION_VARIABLE;
        else if (declaration->kind != RN_DECLARATION_VARIABLE && declaration->kind != RN_DECLARATION_FUNCTION)
            g_ptr_array_remove_index(fragment->declarations, i);
    }
}

const char *rn_edit_extract_subtree(RnEdit edit, RnProject *project, RnScope *scope, GHashTable *parts,
                                    const char *path, GError **error) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(graph);
    g_autoptr(GPtrArray) tops = rn_list_tops(anatomy, parts);
    const RnNode *parent = tops->len > 0 ? rn_anatomy_parent(anatomy, tops->pdata[0]) : NULL;
    RnNodeKind above = rn_node_kind(parent);
    /* A tree runs several children as a sequence, so only those of a sequence mean the same there. */
    bool is_sound = rn_node_kind_can_hold(above, RN_NODE_SUBTREE) &&
                    (tops->len == 1 || above == RN_NODE_IN_ORDER || !rn_node_kind_is_composite(above));
    for (unsigned i = 0; is_sound && i < tops->len; i++)
        is_sound = rn_node_kind(tops->pdata[i]) != RN_NODE_SCORE &&
                   (i == 0 || rn_part_neighbour(anatomy, tops->pdata[i], -1) == tops->pdata[i - 1]);
    if (!is_sound) {
        rn_edit_refuse(error, _("Select one branch, or neighbours in a sequence. A Score stays with its parent."));
        return NULL;
    }
    g_autoptr(GHashTable) branches = rn_list_branches(anatomy, parts);
    g_autoptr(GHashTable) copied = rn_id_set_copy(branches);
    add_functions(graph, copied);
    g_autoptr(RnGraph) fragment = rn_fragment_new(graph, copied);
    add_passed_variables(scope, graph, fragment);
    keep_what_is_private(fragment);

    /* This graph changes first, so that undoing shows it. */
    unsigned mark = rn_history_mark(edit.history);
    g_autofree char *name = rn_graph_name_of(path);
    const char *use = rn_edit_add_part(edit, rn_node_kind_type(RN_NODE_SUBTREE), name,
                                       (RnPartSeat){parent->id, ((RnNode *)tops->pdata[0])->id});
    RnEdit other = {edit.history, rn_edit_add_document(edit.history, project, path, error)};
    if (!other.document) {
        rn_history_return_to(edit.history, mark);
        return NULL;
    }
    RnPartSeat top = {rn_edit_add_part(other, rn_node_kind_type(RN_NODE_TREE), NULL, (RnPartSeat){0})};
    g_hash_table_unref(rn_edit_insert_branches(other, scope, fragment, top, (RnVec2){0}, NULL));
    rn_edit_remove_nodes(edit, branches, false);
    return use;
}
