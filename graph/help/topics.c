/* What there is help on. */
#include "graph/help/help-private.h"

#include "graph/scene/presets.h"
#include "runtime/schema/i18n.h"

#include <string.h>

/* The kinds whose nodes take their help from their subjects. */
static const char *const summaries[RN_NODE_UNKNOWN] = {
    [RN_NODE_ON] = N_("Starts a run each time something happens."),
    [RN_NODE_CALL] = N_("Runs a function, and gives its results."),
    [RN_NODE_AWAIT] = N_("Starts something that takes time, and waits until it ends."),
    [RN_NODE_GET] = N_("Reads a variable or field."),
    [RN_NODE_RECORD] = N_("Puts several named values together as one."),
};

static const char *keep(const RnHelp *help, const char *text) {
    return g_string_chunk_insert_const(help->strings, text ? text : "");
}

static void add_topic(RnHelp *help, const char *type, const char *subject, RnHelpTopic topic) {
    g_autofree char *id = g_strjoin(" ", type, subject, NULL);
    g_autofree char *keywords = g_strjoin(" ", topic.keywords ? topic.keywords : "", subject, NULL);
    topic.id = keep(help, id);
    topic.title = keep(help, topic.title);
    topic.group = keep(help, topic.group);
    topic.summary = keep(help, topic.summary);
    topic.keywords = keep(help, keywords);
    RnHelpTopic *kept = g_memdup2(&topic, sizeof topic);
    g_ptr_array_add(help->topics, kept);
    g_hash_table_insert(help->by_id, (char *)kept->id, kept);
}

static void add_descriptors(RnHelp *help) {
    add_topic(help, RN_TOPIC_COMPONENT, NULL,
              (RnHelpTopic){.title = _("Your Own Components"),
                            .group = _("Components"),
                            .summary = _("Each graph is a component. Its properties show in the inspector, and other "
                                         "graphs can use its variables and functions."),
                            .role = RN_ROLE_UNKNOWN,
                            .is_chapter = true});
    for (int is_service = 0; is_service < 2; is_service++)
        for (const RnDescriptor *const *each = help->catalog->descriptors; *each; each++)
            if (((*each)->kind == RN_DESCRIPTOR_SERVICE) == is_service)
                add_topic(help, RN_TOPIC_COMPONENT, (*each)->id,
                          (RnHelpTopic){NULL, rn_translate((*each)->label),
                                        is_service ? _("Services") : _("Components"), rn_translate((*each)->help), NULL,
                                        RN_ROLE_UNKNOWN, *each, true});
}

static void add_kinds(RnHelp *help) {
    for (RnNodeKind kind = 0; kind < RN_NODE_UNKNOWN; kind++) {
        const RnNodeType *type = &rn_node_types[kind];
        add_topic(help, rn_node_kind_type(kind), NULL,
                  (RnHelpTopic){
                      NULL, rn_translate(type->title), rn_node_kind_is_part_of_brain(kind) ? _("Brains") : _("Flow"),
                      rn_translate(type->help ? type->help : summaries[kind]), type->keywords, type->role, NULL, true});
    }
}

static const RnDescriptor *owner_of(const RnHelp *help, const char *subject) {
    const char *dot = subject ? strchr(subject, '.') : NULL;
    g_autofree char *id = dot ? g_strndup(subject, dot - subject) : NULL;
    return id ? rn_catalog_find(help->catalog, id) : NULL;
}

/* The palette of an empty graph has all that is built in. */
static void add_offers(RnHelp *help) {
    g_autoptr(RnGraph) graph = rn_graph_new("example.flow.json");
    g_autoptr(RnScope) scope = rn_scope_new(help->catalog);
    rn_scope_add_graph(scope, graph);
    rn_scope_finish(scope, NULL);
    g_autoptr(GArray) offers = rn_scope_list_offers(scope, graph);
    for (unsigned i = 0; i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        const RnSignature *signature = offer->signature;
        const RnDescriptor *owner = owner_of(help, offer->subject);
        if (owner)
            add_topic(help, offer->type, offer->subject,
                      (RnHelpTopic){NULL, signature->title, offer->category, signature->help, offer->keywords,
                                    signature->role, owner});
    }
}

RnHelp *rn_help_new(const RnCatalog *catalog) {
    RnHelp *help = g_new(RnHelp, 1);
    *help = (RnHelp){catalog, g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal),
                     g_string_chunk_new(1 << 16), .presets = rn_presets_load()};
    add_descriptors(help);
    add_kinds(help);
    add_offers(help);
    rn_book_read(help);
    return help;
}

void rn_help_free(RnHelp *help) {
    g_ptr_array_unref(help->topics);
    g_hash_table_unref(help->by_id);
    g_string_chunk_free(help->strings);
    g_ptr_array_unref(help->entries);
    g_hash_table_unref(help->by_heading);
    g_ptr_array_unref(help->files);
    g_ptr_array_unref(help->presets);
    g_free(help);
}

const GPtrArray *rn_help_topics(const RnHelp *help) {
    return help->topics;
}

const RnHelpTopic *rn_help_find(const RnHelp *help, const char *type, const char *subject) {
    g_autoptr(GString) id = g_string_new(type);
    if (subject) {
        /* timer#reload.start has the help of timer.start. */
        const char *part = strchr(subject, '.');
        g_string_append_printf(id, " %.*s%s", (int)strcspn(subject, "#."), subject, part ? part : "");
    }
    const RnHelpTopic *topic = g_hash_table_lookup(help->by_id, id->str);
    return topic ? topic : g_hash_table_lookup(help->by_id, type);
}

const RnHelpTopic *rn_help_look_up(const RnHelp *help, const char *topic) {
    g_auto(GStrv) words = g_strsplit(topic, " ", 2);
    return words[0] ? rn_help_find(help, words[0], words[1]) : NULL;
}

RnNodeKind rn_topic_kind(const RnHelpTopic *topic) {
    g_autofree char *type = g_strndup(topic->id, strcspn(topic->id, " "));
    return rn_node_kind_from_type(type);
}

const char *rn_topic_part(const RnHelpTopic *topic) {
    const char *dot = topic->owner ? strchr(topic->id, '.') : NULL;
    return dot ? dot + 1 : NULL;
}
