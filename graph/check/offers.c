/* The nodes that a palette can offer. */
#include "graph/check/offers.h"

#include "graph/check/form.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/playtest.h"

#include <string.h>

typedef struct {
    RnScope *scope;
    RnScopeGraph *graph;
    GArray *offers;
    const char *category, *component;
} Lister;

static void offer(Lister *lister, RnNodeKind kind, const char *subject, const char *keywords) {
    bool needs_object = kind < RN_NODE_FUNCTION || rn_node_kind_is_latch(kind);
    if (needs_object && lister->graph->graph->is_library)
        return;
    RnNode node = {.type = (char *)rn_node_kind_type(kind), .subject = (char *)subject};
    const RnForm *form = rn_form_of_node(lister->scope, lister->graph, &node, false);
    RnOffer made = {node.type,         subject,         lister->category, keywords ? keywords : "",
                    lister->component, &form->signature};
    if (form->kind != RN_NODE_UNKNOWN)
        g_array_append_val(lister->offers, made);
}

static void offer_waits(Lister *lister, const char *subject, const char *keywords) {
    for (RnNodeKind kind = RN_NODE_WAIT_FOR_EVENT; rn_node_kind_waits_for_event(kind); kind++)
        offer(lister, kind, subject, keywords);
}

static const char *qualify(const Lister *lister, const char *key, const char *part) {
    return key ? rn_arena_printf(lister->scope->arena, "%s.%s", key, part) : part;
}

/* With a NULL key, it offers the graph's own variables and functions. */
static void offer_parts(Lister *lister, const RnDescriptor *descriptor, const char *key) {
    for (const RnEvent *event = descriptor->events; event && event->id; event++)
        if (!event->hidden)
            offer(lister, RN_NODE_ON, qualify(lister, key, event->id), event->keywords);
    for (const RnMember *member = descriptor->members; member && member->id; member++) {
        if (!(member->flags & RN_MEMBER_HIDDEN))
            offer(lister, RN_NODE_CALL, qualify(lister, key, member->id), member->keywords);
        if (member->flags & RN_MEMBER_TIMED)
            offer(lister, RN_NODE_AWAIT, qualify(lister, key, member->id), member->keywords);
    }
    for (const RnField *field = descriptor->fields; field && field->about.id; field++) {
        if (field->sealed)
            continue;
        offer(lister, RN_NODE_GET, qualify(lister, key, field->about.id), "get");
        if (rn_field_is_writable(field))
            offer(lister, RN_NODE_SET, qualify(lister, key, field->about.id), "change");
    }
    for (const RnEvent *event = descriptor->events; event && event->id; event++)
        if (!event->hidden)
            offer_waits(lister, qualify(lister, key, event->id), event->keywords);
}

static GPtrArray *sorted_keys(GHashTable *table) {
    GPtrArray *names = g_ptr_array_new();
    rn_table_list_keys(table, names);
    return names;
}

static void offer_own(Lister *lister) {
    const RnGraph *graph = lister->graph->graph;
    lister->category = _("This Graph");
    offer_parts(lister, &lister->graph->descriptor, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        RnNodeKind kind = rn_node_kind_from_type(node->type);
        if (!node->subject || (kind != RN_NODE_FUNCTION && !rn_node_kind_is_latch(kind)))
            continue;
        char *name = rn_arena_printf(lister->scope->arena, "%s%s", kind == RN_NODE_FUNCTION ? " " : "", node->subject);
        if (g_hash_table_add(seen, name) && kind != RN_NODE_FUNCTION)
            for (RnNodeKind setter = RN_NODE_RESET;
                 setter <= (kind == RN_NODE_GATE ? RN_NODE_TOGGLE_GATE : RN_NODE_RESET); setter++)
                offer(lister, setter, name, name);
    }
    for (const RnMember *function = lister->graph->descriptor.members; function->id; function++) {
        g_autofree char *mark = g_strconcat(" ", function->id, NULL);
        if (!g_hash_table_contains(seen, mark))
            offer(lister, RN_NODE_FUNCTION, function->id, "function start");
        if (function->results->id)
            offer(lister, RN_NODE_RETURN, function->id, function->id);
    }
}

static void offer_type(Lister *lister, const RnType *type) {
    offer(lister, RN_NODE_CONSTANT, type->name, "constant literal");
    if (type->kind == RN_TYPE_RECORD)
        offer(lister, RN_NODE_RECORD, type->name, "record");
    if (type->kind == RN_TYPE_RECORD && g_hash_table_contains(lister->scope->types, type->name))
        offer(lister, RN_NODE_TABLE, type->name, "csv spreadsheet data rows");
}

static void offer_types(Lister *lister) {
    lister->category = _("Values");
    g_autoptr(GHashTable) members = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(members, (char *)"x");
    g_hash_table_add(members, (char *)"y");
    g_autoptr(GPtrArray) names = sorted_keys(rn_scope_built_in_types(lister->scope));
    rn_table_list_keys(lister->scope->types, names);
    for (unsigned i = 0; i < names->len; i++) {
        const RnType *type = rn_scope_find_type(lister->scope, names->pdata[i]);
        for (uint32_t j = 0; type && type->kind == RN_TYPE_RECORD && j < type->member_count; j++)
            g_hash_table_add(members, (char *)type->members[j].name);
        if (type)
            offer_type(lister, type);
    }
    g_autoptr(GPtrArray) member_names = sorted_keys(members);
    for (unsigned i = 0; i < member_names->len; i++)
        offer(lister, RN_NODE_MEMBER, member_names->pdata[i], "member part get");
}

static void offer_project(Lister *lister) {
    RnScope *scope = lister->scope;
    lister->category = _("Messages");
    g_autoptr(GPtrArray) messages = sorted_keys(scope->messages);
    for (unsigned i = 0; i < messages->len; i++) {
        offer(lister, RN_NODE_ON_MESSAGE, messages->pdata[i], "message");
        offer(lister, RN_NODE_SEND, messages->pdata[i], "message");
        offer(lister, RN_NODE_BROADCAST, messages->pdata[i], "message");
        offer_waits(lister, rn_arena_printf(scope->arena, "message:%s", (char *)messages->pdata[i]), "message");
    }
    g_autoptr(GPtrArray) globals = sorted_keys(scope->globals);
    g_autoptr(GHashTable) global_graphs = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < globals->len; i++) {
        RnScopeGraph *graph = rn_scope_find_graph(scope, g_hash_table_lookup(scope->globals, globals->pdata[i]));
        lister->category = globals->pdata[i];
        if (graph && g_hash_table_add(global_graphs, graph) && graph != lister->graph)
            offer_parts(lister, &graph->descriptor, globals->pdata[i]);
    }
    for (unsigned i = 0; i < scope->scope_graphs->len; i++) {
        const RnScopeGraph *graph = scope->scope_graphs->pdata[i];
        bool is_library = graph->graph->is_library;
        lister->category = graph->descriptor.label;
        lister->component = is_library ? NULL : graph->graph->name;
        if (!g_hash_table_contains(global_graphs, graph) && !rn_graph_is_brain(graph->graph) &&
            !(is_library && graph == lister->graph) && rn_path_can_use(lister->graph->graph->file, graph->graph->file))
            offer_parts(lister, &graph->descriptor, is_library ? NULL : graph->graph->name);
    }
}

/* Components that the graph's objects have under labels, such as timer#reload. */
static void offer_labelled(Lister *lister) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < lister->graph->objects->len; i++) {
        for (const char *const *key = ((RnScopeObject *)lister->graph->objects->pdata[i])->components; *key; key++) {
            const RnDescriptor *descriptor = strchr(*key, '#') ? rn_scope_find_component(lister->scope, *key) : NULL;
            if (!descriptor || !g_hash_table_add(seen, (char *)*key))
                continue;
            lister->category = rn_translate(descriptor->label);
            lister->component = *key;
            offer_parts(lister, descriptor, *key);
        }
    }
}

/* For a brain whose file has no tree or machine. */
static void offer_roots(Lister *lister, const RnGraph *brain) {
    for (unsigned i = 0; i < brain->nodes->len; i++) {
        RnNodeKind kind = rn_node_kind_from_type(((RnNode *)brain->nodes->pdata[i])->type);
        if (rn_node_kind_is_root(kind))
            return;
    }
    offer(lister, RN_NODE_TREE, NULL, rn_node_types[RN_NODE_TREE].keywords);
    offer(lister, RN_NODE_MACHINE, NULL, "state machine");
}

GArray *rn_scope_list_offers(RnScope *scope, const RnGraph *graph) {
    Lister lister = {scope, rn_scope_graph_of(scope, graph), g_array_new(FALSE, FALSE, sizeof(RnOffer))};
    offer_own(&lister);
    if (rn_graph_is_brain(graph))
        offer_roots(&lister, graph);
    for (RnNodeKind kind = 0; kind < RN_NODE_UNKNOWN; kind++) {
        lister.category = rn_translate(rn_node_types[kind].category);
        if (rn_node_types[kind].category)
            offer(&lister, kind, NULL, rn_node_types[kind].keywords);
    }
    offer_types(&lister);
    offer_project(&lister);
    offer_labelled(&lister);
    for (const RnDescriptor *const *entry = scope->catalog->descriptors; *entry; entry++) {
        bool is_component = (*entry)->kind == RN_DESCRIPTOR_COMPONENT;
        lister.category = rn_translate((*entry)->label);
        lister.component = is_component ? (*entry)->id : NULL;
        if (!is_component || !rn_scope_find_graph(scope, (*entry)->id))
            offer_parts(&lister, *entry, (*entry)->id);
    }
    return lister.offers;
}

/* Trees */

static bool is_tree(const RnGraph *brain) {
    for (unsigned i = 0; i < brain->nodes->len; i++)
        if (rn_node_kind_from_type(((RnNode *)brain->nodes->pdata[i])->type) == RN_NODE_MACHINE)
            return false;
    return true;
}

static void offer_subtrees(Lister *lister) {
    lister->category = _("Subtree");
    g_autoptr(GPtrArray) names = sorted_keys(lister->scope->brains);
    for (unsigned i = 0; i < names->len; i++) {
        const RnScopeGraph *brain = g_hash_table_lookup(lister->scope->brains, names->pdata[i]);
        if (brain != lister->graph && is_tree(brain->graph))
            offer(lister, RN_NODE_SUBTREE, names->pdata[i], "subtree brain");
    }
}

/* A timed action is a leaf only as the node that waits for it. */
static bool is_leaf(const Lister *lister, const RnOffer *candidate) {
    RnNode node = {.type = (char *)candidate->type, .subject = (char *)candidate->subject};
    const RnForm *form = rn_form_of_node(lister->scope, lister->graph, &node, false);
    if (form->kind == RN_NODE_CALL)
        return form->is_condition || (form->runs && !(form->member->flags & RN_MEMBER_TIMED));
    return rn_node_kind_is_flow_leaf(form->kind);
}

GArray *rn_scope_list_tree_offers(RnScope *scope, const RnGraph *brain) {
    Lister lister = {scope, rn_scope_graph_of(scope, brain), g_array_new(FALSE, FALSE, sizeof(RnOffer))};
    for (RnNodeKind kind = RN_NODE_IN_ORDER; kind < RN_NODE_SUBTREE; kind++) {
        lister.category = rn_node_kind_is_composite(kind)   ? _("Composite")
                          : rn_node_kind_is_decorator(kind) ? _("Decorator")
                                                            : _("Leaf");
        offer(&lister, kind, NULL, rn_node_types[kind].keywords);
    }
    offer_subtrees(&lister);
    g_autoptr(GArray) flow = rn_scope_list_offers(scope, brain);
    for (unsigned i = 0; i < flow->len; i++)
        if (is_leaf(&lister, &g_array_index(flow, RnOffer, i)))
            g_array_append_val(lister.offers, g_array_index(flow, RnOffer, i));
    return lister.offers;
}

GArray *rn_scope_list_body_offers(RnScope *scope, const RnGraph *brain) {
    Lister lister = {scope, rn_scope_graph_of(scope, brain), rn_scope_list_offers(scope, brain), _("Flow")};
    for (unsigned i = lister.offers->len; i-- > 0;) {
        RnNodeKind kind = rn_node_kind_from_type(g_array_index(lister.offers, RnOffer, i).type);
        if (rn_node_kind_is_entry(kind) || kind == RN_NODE_RETURN)
            g_array_remove_index(lister.offers, i);
    }
    offer(&lister, RN_NODE_FINISH, NULL, rn_node_types[RN_NODE_FINISH].keywords);
    return lister.offers;
}
