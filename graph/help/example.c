/* Making a project of a topic's example. */
#include "graph/help/help-private.h"

#include "graph/assets/synth.h"
#include "graph/project/project-private.h"
#include "graph/scene/presets.h"

#include <string.h>

void rn_example_add_file(RnProject *project, const char *path, GBytes *bytes) {
    if (rn_project_has_file(project, path))
        return;
    if (rn_file_kind(path) == RN_FILE_ASSET) {
        rn_project_embed_asset(project, path, bytes);
        return;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    rn_project_include(project, rn_document_parse(path, text));
}

static GBytes *make_sound(const char *id) {
    unsigned index = 0;
    while (!g_str_equal(rn_sound_preset_id(rn_sound_preset(index)), id))
        index++;
    g_autoptr(GArray) samples = rn_synth_render(&(RnSoundRecipe){rn_sound_preset(index), .length = 1, .volume = 0.4});
    return rn_synth_to_wav(samples);
}

static GBytes *read_prop(const RnBookEntry *entry) {
    if (rn_entry_direction(entry, "sound"))
        return make_sound(rn_entry_direction(entry, "sound"));
    if (rn_entry_direction(entry, "borrow"))
        return rn_preset_read_file(rn_entry_direction(entry, "borrow"));
    return g_bytes_new(entry->body->str, entry->body->len);
}

/* Each file whose name is quoted in the example, or in a file that is listed before it. */
static void add_props(const RnHelp *help, RnProject *project, GString *mentions) {
    for (unsigned i = 0; i < help->files->len; i++) {
        const char *name = help->files->pdata[i];
        g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
        if (!strstr(mentions->str, quoted))
            continue;
        const RnBookEntry *entry = rn_book_find(help, "file", name);
        g_autoptr(GBytes) bytes = read_prop(entry);
        rn_example_add_file(project, name, bytes);
        g_string_append(mentions, entry->body->str);
    }
}

static const char *path_for(const RnBookEntry *entry) {
    const char *path = rn_entry_direction(entry, "as");
    return path ? path : "example.flow";
}

RnExample *rn_example_new(const RnHelp *help, const RnHelpTopic *topic) {
    const RnBookEntry *own = rn_book_find(help, topic->id, NULL);
    const RnBookEntry *entry = own || !topic->owner ? own : rn_book_find(help, RN_TOPIC_COMPONENT, topic->owner->id);
    /* What has no entry yet gets an example on the plain stage. */
    if (!entry)
        entry = rn_book_find(help, "unwritten", NULL);
    g_autofree char *text =
        !own && rn_topic_part(topic) ? rn_derive_example(help, topic, entry) : g_strdup(entry->body->str);

    RnExample *example = g_new(RnExample, 1);
    example->project = rn_project_new("", "Example");
    example->document = rn_project_include(example->project, rn_document_parse(path_for(entry), text));
    g_autoptr(GString) mentions = g_string_new(text);
    rn_stage_example(help, example->project, entry, topic->owner, path_for(entry), mentions);
    add_props(help, example->project, mentions);
    return example;
}

void rn_example_free(RnExample *example) {
    rn_project_free(example->project);
    g_free(example);
}

const RnNode *rn_example_find_node(const RnExample *example, const RnHelpTopic *topic) {
    const RnGraph *graph = example->document->graph;
    RnNodeKind kind = rn_topic_kind(topic);
    const char *subject = topic->owner ? strchr(topic->id, ' ') + 1 : NULL;
    for (unsigned i = 0; graph && kind != RN_NODE_UNKNOWN && i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (rn_node_kind_from_type(node->type) == kind && (!subject || g_strcmp0(node->subject, subject) == 0))
            return node;
    }
    return NULL;
}
