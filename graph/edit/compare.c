#include "graph/edit/compare.h"

#include "graph/json/graph-json.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

#include <string.h>

/* The settings by which a part of a brain needs another. */
static const char *const id_settings[] = {RN_SETTING_PARENT, RN_SETTING_TO, NULL};

/* Facts: what is true of a node, as texts by name, so that two versions can be compared one fact at a time. */

static int by_name(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

static GTree *facts_new(void) {
    return g_tree_new_full(by_name, NULL, g_free, g_free);
}

static void add_value_facts(GTree *facts, const RnNode *node) {
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        g_tree_insert(facts, g_strdup(value->pin),
                      value->formula ? g_strconcat("=", value->formula, NULL) : rn_json_to_line(value->literal));
    }
}

static GTree *list_facts(const RnNode *node) {
    GTree *facts = facts_new();
    add_value_facts(facts, node);
    g_tree_insert(facts, g_strdup("(node)"), g_strjoin(" ", node->type, node->subject, NULL));
    for (RnJsonMember setting = rn_json_members(node->settings); rn_json_next(&setting);)
        g_tree_insert(facts, g_strdup_printf("(%s)", setting.key), rn_json_to_line(setting.value));
    return facts;
}

static gboolean append_fact(void *name, void *value, void *out) {
    g_string_append_printf(out, "%s\x1f%s\x1f", (char *)name, (char *)value);
    return FALSE;
}

void rn_node_describe_values(const RnNode *node, GString *out) {
    g_autoptr(GTree) facts = facts_new();
    add_value_facts(facts, node);
    g_tree_foreach(facts, append_fact, out);
}

/* Parts: a graph as three lists of things that each have a key and a text. */

typedef struct {
    GPtrArray *keys;
    GHashTable *texts, *things;
} Parts;

typedef enum {
    DECLARATIONS,
    NODES,
    WIRES,
} Section;

static char *declaration_text(const RnDeclaration *declaration) {
    g_autoptr(RnGraph) alone = rn_graph_new("alone.flow.json");
    g_ptr_array_add(alone->declarations, rn_declaration_copy(declaration));
    return rn_graph_to_json(alone);
}

static char *node_text(const RnNode *node) {
    g_autoptr(GTree) facts = list_facts(node);
    GString *text = g_string_new(NULL);
    g_tree_foreach(facts, append_fact, text);
    return g_string_free(text, FALSE);
}

static char *wire_end(const RnWire *wire, bool is_own) {
    bool is_start = rn_pin_is_run(wire->from_pin) == is_own;
    return g_strjoin(" ", is_start ? wire->from : wire->to, is_start ? wire->from_pin : wire->to_pin, NULL);
}

/* Takes the key. A message or a type can have the name of a variable or function, and neither may be lost. */
static char *make_unique(const Parts *parts, char *key) {
    g_autofree char *stem = key;
    char *unique = g_strdup(stem);
    for (unsigned number = 2; g_hash_table_contains(parts->things, unique); number++) {
        g_free(unique);
        unique = g_strdup_printf("%s (%u)", stem, number);
    }
    return unique;
}

static Parts parts_new(const RnGraph *graph, Section section) {
    Parts parts = {g_ptr_array_new_with_free_func(g_free), g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                   g_hash_table_new(g_str_hash, g_str_equal)};
    const GPtrArray *things = section == NODES ? graph->nodes : section == WIRES ? graph->wires : graph->declarations;
    for (unsigned i = 0; i < things->len; i++) {
        void *thing = things->pdata[i];
        char *key = section == WIRES
                        ? wire_end(thing, true)
                        : g_strdup(section == NODES ? ((RnNode *)thing)->id : ((RnDeclaration *)thing)->name);
        key = make_unique(&parts, key);
        g_ptr_array_add(parts.keys, key);
        g_hash_table_insert(parts.things, key, thing);
        g_hash_table_insert(parts.texts, key,
                            section == NODES   ? node_text(thing)
                            : section == WIRES ? wire_end(thing, false)
                                               : declaration_text(thing));
    }
    return parts;
}

static void parts_clear(Parts *parts) {
    g_hash_table_unref(parts->texts);
    g_hash_table_unref(parts->things);
    g_ptr_array_unref(parts->keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static bool agree(const Parts *a, const Parts *b, const char *key) {
    return g_strcmp0(g_hash_table_lookup(a->texts, key), g_hash_table_lookup(b->texts, key)) == 0;
}

/* The keys of `first`, and then those that only `second` has; borrowed. */
static GPtrArray *list_keys(const Parts *first, const Parts *second) {
    GPtrArray *keys = g_ptr_array_new();
    g_ptr_array_extend(keys, first->keys, NULL, NULL);
    for (unsigned i = 0; i < second->keys->len; i++)
        if (!g_hash_table_contains(first->things, second->keys->pdata[i]))
            g_ptr_array_add(keys, second->keys->pdata[i]);
    return keys;
}

/* Comparing */

static void difference_free(void *data) {
    RnDifference *difference = data;
    g_free(difference->node);
    g_free(difference->subject);
    g_free(difference->detail);
    g_free(difference);
}

static void add_difference(GPtrArray *differences, bool was, bool is, RnDifference difference) {
    difference.kind = was && is ? RN_DIFFERENCE_CHANGED : is ? RN_DIFFERENCE_ADDED : RN_DIFFERENCE_REMOVED;
    g_ptr_array_add(differences, g_memdup2(&difference, sizeof difference));
}

typedef struct {
    RnNamer name;
    void *context;
} Wording;

static const char *word(Wording wording, const char *node, const char *pin, bool is_output) {
    const char *name = wording.name ? wording.name(wording.context, node, pin, is_output) : NULL;
    return name ? name : pin ? pin : node;
}

static GTree *list_worded_facts(const RnNode *node, Wording wording) {
    g_autoptr(GTree) facts = list_facts(node);
    GTree *worded = facts_new();
    for (GTreeNode *fact = g_tree_node_first(facts); fact; fact = g_tree_node_next(fact))
        g_tree_insert(worded, g_strdup(word(wording, node->id, g_tree_node_key(fact), false)),
                      g_strdup(g_tree_node_value(fact)));
    for (const char *const *key = id_settings; wording.name && *key; key++)
        if (rn_settings_get_string(node->settings, *key, NULL))
            g_tree_insert(worded, g_strdup_printf("(%s)", *key),
                          g_strdup(word(wording, rn_settings_get_string(node->settings, *key, NULL), NULL, false)));
    return worded;
}

/* From each node's id to its facts, its own wires among them. */
static GHashTable *index_facts(const RnGraph *graph, Wording wording) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_tree_unref);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        g_hash_table_insert(index, ((RnNode *)graph->nodes->pdata[i])->id,
                            list_worded_facts(graph->nodes->pdata[i], wording));
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        bool is_run = rn_pin_is_run(wire->from_pin);
        GTree *facts = g_hash_table_lookup(index, is_run ? wire->from : wire->to);
        const char *output = word(wording, wire->from, wire->from_pin, true);
        if (facts)
            g_tree_insert(
                facts, g_strdup(is_run ? output : word(wording, wire->to, wire->to_pin, false)),
                is_run ? g_strdup_printf(_("a wire to %s"), word(wording, wire->to, NULL, false))
                       : g_strdup_printf(_("a wire from %s (%s)"), word(wording, wire->from, NULL, false), output));
    }
    return index;
}

/* NULL if nothing has. */
static char *describe_changes(GTree *before, GTree *after) {
    GString *lines = g_string_new(NULL);
    for (int pass = 0; pass < 2; pass++) {
        for (GTreeNode *fact = g_tree_node_first(pass == 0 ? after : before); fact; fact = g_tree_node_next(fact)) {
            const char *name = g_tree_node_key(fact), *was = g_tree_lookup(before, name),
                       *is = g_tree_lookup(after, name);
            if (pass == 0 ? g_strcmp0(was, is) != 0 : !is)
                g_string_append_printf(lines, "%s%s: %s → %s", lines->len ? "\n" : "", name, was ? was : _("unset"),
                                       is ? is : _("unset"));
        }
    }
    return g_string_free(lines, lines->len == 0);
}

static void compare_nodes(GPtrArray *differences, const RnGraph *before, const RnGraph *after) {
    g_auto(Parts) old_parts = parts_new(before, NODES);
    g_auto(Parts) new_parts = parts_new(after, NODES);
    g_autoptr(GHashTable) old_facts = index_facts(before, (Wording){0});
    g_autoptr(GHashTable) new_facts = index_facts(after, (Wording){0});
    g_autoptr(GPtrArray) ids = list_keys(&new_parts, &old_parts);
    for (unsigned i = 0; i < ids->len; i++) {
        GTree *was = g_hash_table_lookup(old_facts, ids->pdata[i]), *is = g_hash_table_lookup(new_facts, ids->pdata[i]);
        char *detail = was && is ? describe_changes(was, is) : NULL;
        if (detail || !was || !is)
            add_difference(differences, was, is,
                           (RnDifference){.node = g_strdup(ids->pdata[i]),
                                          g_strdup(g_tree_lookup(is ? is : was, "(node)")),
                                          detail});
    }
}

GPtrArray *rn_graph_compare(const RnGraph *before, const RnGraph *after) {
    GPtrArray *differences = g_ptr_array_new_with_free_func(difference_free);
    if (!rn_graph_about_equal(rn_graph_about(before), rn_graph_about(after)))
        add_difference(differences, true, true, (RnDifference){.subject = g_strdup(_("the graph’s description"))});
    g_auto(Parts) old_parts = parts_new(before, DECLARATIONS);
    g_auto(Parts) new_parts = parts_new(after, DECLARATIONS);
    g_autoptr(GPtrArray) names = list_keys(&new_parts, &old_parts);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!agree(&old_parts, &new_parts, name))
            add_difference(differences, g_hash_table_contains(old_parts.things, name),
                           g_hash_table_contains(new_parts.things, name),
                           (RnDifference){.subject = g_strdup_printf(_("the declaration of %s"), name)});
    }
    compare_nodes(differences, before, after);
    return differences;
}

GPtrArray *rn_graph_compare_in_words(const RnGraph *before, const RnGraph *after, RnNamer name, void *context) {
    GPtrArray *differences = rn_graph_compare(before, after);
    g_autoptr(GHashTable) old_facts = index_facts(before, (Wording){name, context});
    g_autoptr(GHashTable) new_facts = index_facts(after, (Wording){name, context});
    for (unsigned i = 0; i < differences->len; i++) {
        RnDifference *difference = differences->pdata[i];
        if (!difference->detail)
            continue;
        /* Two nodes can have one title, and then only their ids show the change. */
        char *detail = describe_changes(g_hash_table_lookup(old_facts, difference->node),
                                        g_hash_table_lookup(new_facts, difference->node));
        g_free(detail ? difference->detail : NULL);
        difference->detail = detail ? detail : difference->detail;
    }
    return differences;
}

/* Merging */

/* Gives the things that the merged graph is to have, borrowed from either side. */
static GPtrArray *merge_section(const RnGraph *const versions[3], Section section, GPtrArray *conflicts) {
    static const char *const nouns[] = {
        [DECLARATIONS] = N_("the declaration of"), [NODES] = N_("the node"), [WIRES] = N_("the wire at")};
    g_auto(Parts) base = parts_new(versions[0], section);
    g_auto(Parts) ours = parts_new(versions[1], section);
    g_auto(Parts) theirs = parts_new(versions[2], section);
    g_autoptr(GPtrArray) keys = list_keys(&ours, &theirs);
    GPtrArray *merged = g_ptr_array_new();
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        if (!agree(&base, &ours, key) && !agree(&base, &theirs, key) && !agree(&ours, &theirs, key))
            g_ptr_array_add(conflicts, g_strdup_printf(_("Both sides changed %s %s."), _(nouns[section]), key));
        void *thing = g_hash_table_lookup(agree(&base, &ours, key) ? theirs.things : ours.things, key);
        if (thing)
            g_ptr_array_add(merged, thing);
    }
    return merged;
}

static RnNode *merge_place(const RnGraph *const versions[3], const RnNode *content) {
    const RnNode *base = rn_graph_find_node(versions[0], content->id),
                 *ours = rn_graph_find_node(versions[1], content->id);
    const RnNode *theirs = rn_graph_find_node(versions[2], content->id);
    const RnNode *place = !ours || (base && theirs && base->x == ours->x && base->y == ours->y) ? theirs : ours;
    RnNode *node = rn_node_copy(content);
    node->x = place->x;
    node->y = place->y;
    node->placed = place->placed;
    return node;
}

static void find_orphans(const RnGraph *base, const RnGraph *merged, GPtrArray *conflicts) {
    for (unsigned i = 0; i < merged->nodes->len; i++) {
        const RnNode *node = merged->nodes->pdata[i];
        for (const char *const *key = id_settings; *key; key++) {
            const char *needed = rn_settings_get_string(node->settings, *key, "");
            if (rn_graph_find_node(base, needed) && !rn_graph_find_node(merged, needed))
                g_ptr_array_add(conflicts, g_strdup_printf(_("One side joined %s to %s, which the other removed."),
                                                           node->id, needed));
        }
    }
}

static JsonNode *setting_of(const RnGraph *graph, const char *key) {
    return graph->settings ? json_object_get_member(graph->settings, key) : NULL;
}

static bool is_same_setting(JsonNode *a, JsonNode *b) {
    return a && b ? json_node_equal(a, b) : a == b;
}

static void merge_settings(const RnGraph *const versions[3], RnGraph *merged, GPtrArray *conflicts) {
    for (int side = 1; side <= 2; side++) {
        for (RnJsonMember setting = rn_json_members(versions[side]->settings); rn_json_next(&setting);) {
            JsonNode *base = setting_of(versions[0], setting.key), *ours = setting_of(versions[1], setting.key),
                     *theirs = setting_of(versions[2], setting.key);
            if (side == 2 && ours)
                continue;
            if (!is_same_setting(base, ours) && !is_same_setting(base, theirs) && !is_same_setting(ours, theirs))
                g_ptr_array_add(conflicts, g_strdup_printf(_("Both sides changed “%s”."), setting.key));
            JsonNode *kept = is_same_setting(base, ours) ? theirs : ours;
            rn_settings_set(&merged->settings, setting.key, kept ? rn_json_copy(kept) : NULL);
        }
    }
}

RnGraph *rn_graph_merge(const RnGraph *base, const RnGraph *ours, const RnGraph *theirs, GPtrArray *conflicts) {
    const RnGraph *const versions[] = {base, ours, theirs};
    RnGraph *merged = rn_graph_new(ours->file);
    bool is_our_help = g_strcmp0(base->help, ours->help) != 0;
    if (is_our_help && g_strcmp0(base->help, theirs->help) != 0 && g_strcmp0(ours->help, theirs->help) != 0)
        g_ptr_array_add(conflicts, g_strdup(_("Both sides changed the graph’s description.")));
    merged->help = g_strdup(is_our_help ? ours->help : theirs->help);
    merged->is_library = base->is_library == ours->is_library ? theirs->is_library : ours->is_library;
    merged->is_local = base->is_local == ours->is_local ? theirs->is_local : ours->is_local;
    merge_settings(versions, merged, conflicts);

    g_autoptr(GPtrArray) declarations = merge_section(versions, DECLARATIONS, conflicts);
    for (unsigned i = 0; i < declarations->len; i++)
        g_ptr_array_add(merged->declarations, rn_declaration_copy(declarations->pdata[i]));
    g_autoptr(GPtrArray) nodes = merge_section(versions, NODES, conflicts);
    for (unsigned i = 0; i < nodes->len; i++)
        rn_graph_insert_node(merged, -1, merge_place(versions, nodes->pdata[i]));
    find_orphans(base, merged, conflicts);
    g_autoptr(GPtrArray) wires = merge_section(versions, WIRES, conflicts);
    for (unsigned i = 0; i < wires->len; i++) {
        const RnWire *wire = wires->pdata[i];
        if (rn_graph_find_node(merged, wire->from) && rn_graph_find_node(merged, wire->to))
            rn_graph_add_wire(merged, wire->from, wire->from_pin, wire->to, wire->to_pin);
        else
            g_ptr_array_add(conflicts, g_strdup_printf(_("One side wired %s to %s, and the other removed one of them."),
                                                       wire->from, wire->to));
    }
    return merged;
}
