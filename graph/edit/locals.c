#include "graph/edit/locals.h"

#include "graph/check/node-types.h"
#include "graph/edit/change.h"
#include "graph/edit/nodes.h"
#include "graph/edit/words.h"
#include "runtime/schema/i18n.h"

static bool is_entry(const RnNode *node) {
    return rn_node_kind_is_entry(rn_node_kind_from_type(node->type));
}

const char *rn_local_name(const RnNode *node, const char *pin) {
    const char *name = rn_node_get_output_name(node, pin);
    return name || !is_entry(node) || rn_pin_is_run(pin) ? name : pin;
}

static bool names_an_output(const RnNode *node, const char *name) {
    for (RnJsonMember each = rn_json_members(rn_node_output_names(node)); rn_json_next(&each);)
        if (g_strcmp0(rn_json_as_string(each.value), name) == 0)
            return true;
    return false;
}

unsigned rn_graph_count_locals(const RnGraph *graph, const char *name) {
    unsigned count = 0;
    for (unsigned i = 0; i < graph->nodes->len; i++)
        count += names_an_output(graph->nodes->pdata[i], name);
    return count;
}

char *rn_unused_local_name(const RnGraph *graph, const char *stem) {
    g_autoptr(GHashTable) mentions = rn_graph_list_mentions(graph);
    char *name = g_strdup(stem);
    for (unsigned number = 2; g_hash_table_contains(mentions, name) || rn_graph_count_locals(graph, name) ||
                              rn_graph_find_declaration(graph, name);
         number++)
        rn_number_name(&name, stem, number);
    return name;
}

/* Where a local is in view */

/* From each node to those that follow it on a run, and to the value nodes that it reads. */
static GHashTable *index_onward(const RnGraph *graph) {
    GHashTable *onward = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) on_runs = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < graph->wires->len; i++) {
            RnWire *wire = graph->wires->pdata[i];
            bool is_run = rn_pin_is_run(wire->from_pin);
            if (is_run != (pass == 0) || (!is_run && g_hash_table_contains(on_runs, wire->from)))
                continue;
            if (is_run) {
                g_hash_table_add(on_runs, wire->from);
                g_hash_table_add(on_runs, wire->to);
            }
            char *start = is_run ? wire->from : wire->to;
            if (!g_hash_table_contains(onward, start))
                g_hash_table_insert(onward, start, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(onward, start), wire);
        }
    }
    return onward;
}

/* Adds what can be reached from `start` to `seen`, without going on from a node that is there already. */
static void flood(GHashTable *onward, const char *start, bool with_own_values, GHashTable *seen) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    if (g_hash_table_add(seen, (char *)start))
        g_ptr_array_add(waiting, (char *)start);
    while (waiting->len > 0) {
        const char *node = g_ptr_array_steal_index_fast(waiting, waiting->len - 1);
        const GPtrArray *wires = g_hash_table_lookup(onward, node);
        for (unsigned i = 0; wires && i < wires->len; i++) {
            const RnWire *wire = wires->pdata[i];
            bool is_run = rn_pin_is_run(wire->from_pin);
            if ((is_run || with_own_values || node != start) && g_hash_table_add(seen, is_run ? wire->to : wire->from))
                g_ptr_array_add(waiting, is_run ? wire->to : wire->from);
        }
    }
}

static gboolean is_in(void *id, void *unused, void *set) {
    return g_hash_table_contains(set, id);
}

static GHashTable *range_of(const RnGraph *graph, GHashTable *onward, const RnNode *node) {
    g_autoptr(GHashTable) bypassing = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(bypassing, node->id);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        if (is_entry(graph->nodes->pdata[i]))
            flood(onward, ((RnNode *)graph->nodes->pdata[i])->id, true, bypassing);
    GHashTable *range = g_hash_table_new(g_str_hash, g_str_equal);
    flood(onward, node->id, false, range);
    g_hash_table_foreach_remove(range, is_in, bypassing);
    return range;
}

GHashTable *rn_local_readers(const RnGraph *graph, const RnNode *node, const char *name) {
    g_autoptr(GHashTable) onward = index_onward(graph);
    GHashTable *readers = range_of(graph, onward, node);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *later = graph->nodes->pdata[i];
        if (g_hash_table_contains(readers, later->id) && names_an_output(later, name)) {
            g_autoptr(GHashTable) hidden = range_of(graph, onward, later);
            g_hash_table_foreach_remove(readers, is_in, hidden);
        }
    }
    return readers;
}

static void add_to(void *id, void *unused, void *set) {
    g_hash_table_add(set, id);
}

GHashTable *rn_nodes_seeing_local(const RnGraph *graph, const RnAnalysis *analysis, const char *name) {
    g_autoptr(GHashTable) onward = index_onward(graph);
    GHashTable *seeing = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        bool is_by_id = g_strcmp0(rn_local_name(node, name), name) == 0 &&
                        rn_signature_find_output(rn_analysis_signature(analysis, node->id), name);
        if (is_by_id || (names_an_output(node, name) && !g_hash_table_contains(seeing, node->id))) {
            g_autoptr(GHashTable) range = range_of(graph, onward, node);
            g_hash_table_foreach(range, add_to, seeing);
        }
    }
    return seeing;
}

/* Renaming */

static const char *respell_alone(const RnWord *word, void *context) {
    const char *const *names = context;
    return !word->owner && !word->callee && g_str_equal(word->text, names[0]) ? names[1] : NULL;
}

bool rn_node_respell_local(RnNode *node, const char *old_name, const char *new_name) {
    return rn_node_respell(node, respell_alone, (const char *[]){old_name, new_name});
}

bool rn_node_mentions(const RnNode *node, const char *name) {
    bool has_letters = false;
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const char *formula = g_array_index(node->values, RnPinValue, i).formula;
        has_letters |= formula && strstr(formula, name);
    }
    if (!has_letters)
        return false;
    g_autoptr(RnNode) copy = rn_node_copy(node);
    return rn_node_respell_local(copy, name, name);
}

static const char *note_word(const RnWord *word, void *names) {
    if (!word->owner && !word->callee)
        g_hash_table_add(names, g_strdup(word->text));
    return NULL;
}

GHashTable *rn_graph_list_mentions(const RnGraph *graph) {
    GHashTable *names = rn_id_set_new();
    for (unsigned i = 0; i < graph->nodes->len; i++)
        rn_node_respell(graph->nodes->pdata[i], note_word, names);
    return names;
}

bool rn_edit_rename_output(RnEdit edit, const char *node, const char *pin, const char *name, GError **error) {
    const RnGraph *graph = edit.document->graph;
    const RnNode *named = rn_graph_find_node(graph, node);
    const char *old = named ? rn_local_name(named, pin) : NULL;
    if (!named || g_strcmp0(rn_node_get_output_name(named, pin), name) == 0)
        return true;
    if (name && !rn_is_identifier(name))
        return rn_edit_refuse(error, _("“%s” cannot be a name. Use one word of letters, digits and _."), name);
    if (name && (rn_graph_count_locals(graph, name) || rn_graph_find_declaration(graph, name)))
        return rn_edit_refuse(error, _("Something else in this graph is called “%s”."), name);
    rn_edit_set_output_name(edit, node, pin, name);
    name = rn_local_name(rn_graph_find_node(graph, node), pin);
    g_autoptr(GHashTable) readers = old && name ? rn_local_readers(graph, named, old) : NULL;
    for (unsigned i = 0; readers && i < graph->nodes->len; i++) {
        if (!g_hash_table_contains(readers, ((RnNode *)graph->nodes->pdata[i])->id) ||
            !rn_node_mentions(graph->nodes->pdata[i], old))
            continue;
        RnNode *copy = rn_node_copy(graph->nodes->pdata[i]);
        rn_node_respell_local(copy, old, name);
        rn_change_replace_node(edit, copy);
    }
    return true;
}
