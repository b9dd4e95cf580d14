/* Searching the project, and finding the uses of a declaration. */
#include "ui/window/window-private.h"

#include "graph/edit/rename.h"
#include "graph/pages/page-diagram.h"
#include "graph/project/scene-json.h"
#include "ui/values/declaration-kinds.h"
#include "ui/values/icons.h"
#include "ui/widgets/picker.h"

/* A row's `number` says what its `item` is. */
enum {
    NODE_OR_OBJECT,
    DECLARATION,
};

typedef struct {
    RnWorkspace *workspace;
    RnDocument *document;
    GPtrArray *rows;
} Listing;

static void add_node(const Listing *listing, const RnNode *node) {
    const RnAnalysis *analysis = rn_workspace_analysis(listing->workspace, listing->document);
    const RnSignature *signature = rn_analysis_signature(analysis, node->id);
    const char *comment = rn_settings_get_string(node->settings, "comment", NULL);
    g_autoptr(GString) words = g_string_new(NULL);
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        g_autofree char *text = value->formula ? g_strdup(value->formula) : rn_json_to_line(value->literal);
        g_string_append_printf(words, "%s%s", i > 0 ? ", " : "", text);
    }
    g_autofree char *help = g_strjoin("  ", words->str, comment, NULL);
    g_autofree char *keywords = g_strjoin(" ", help, signature->subtitle, node->subject, NULL);
    rn_rows_add(listing->rows, .title = rn_node_is_part(node) ? rn_part_title(analysis, node) : signature->title,
                .detail = listing->document->graph->name, .icon = "rn-node-symbolic", .help = help,
                .keywords = g_strdelimit(keywords, "\".,(){}[]+-*/", ' '), .owner = listing->document->path,
                .item = node->id);
}

static void add_object_row(const Listing *listing, const char *id, const char *title, JsonObject *values) {
    g_autofree char *scene = rn_file_stem(listing->document->path);
    rn_rows_add(listing->rows, .title = title, .detail = scene, .icon = rn_icon_of_object(listing->workspace, values),
                .owner = listing->document->path, .item = id, .rank = 1);
}

static void add_object(JsonObject *object, JsonObject *parent, void *listing) {
    add_object_row(listing, rn_object_id(object), rn_scene_object_name(object), object);
}

static void add_file(const Listing *listing) {
    const RnDocument *document = listing->document;
    rn_rows_add(listing->rows, .title = document->path,
                .icon = document->graph ? rn_icon_of_graph(document->graph) : rn_icon_of_file(document->path),
                .owner = document->path, .rank = 3);
}

static void add_document(const Listing *listing) {
    const RnDocument *document = listing->document;
    const RnGraph *graph = document->graph;
    add_file(listing);
    if (document->json)
        rn_document_visit_objects(document, add_object, (void *)listing);
    for (unsigned i = 0; graph && i < graph->declarations->len; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        g_autofree char *key = rn_declaration_key(declaration->kind, declaration->name);
        rn_rows_add(listing->rows, .title = declaration->name, .detail = graph->name,
                    .icon = rn_declaration_looks[declaration->kind].icon, .help = declaration->help,
                    .owner = document->path, .item = key, .number = DECLARATION, .rank = 2);
    }
    for (unsigned i = 0; graph && i < graph->nodes->len; i++)
        add_node(listing, graph->nodes->pdata[i]);
}

static void on_picked(void *data, const RnRowData *row) {
    RnWindow *self = data;
    RnDocument *document = rn_project_find(rn_workspace_project(self->workspace), row->owner);
    if (document && row->number == DECLARATION)
        rn_workspace_select_declaration(self->workspace, document, row->item);
    else
        rn_workspace_reveal(self->workspace, row->owner, row->item);
    if (document && document->graph)
        rn_graph_tabs_focus(self->tabs);
}

static void search(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    g_autoptr(GPtrArray) rows = rn_rows_new();
    const GPtrArray *documents = rn_project_documents(rn_workspace_project(self->workspace));
    for (unsigned i = 0; i < documents->len; i++)
        add_document(&(Listing){self->workspace, documents->pdata[i], rows});
    rn_picker_show(self->search_button, NULL, _("Search Project"), rows, on_picked, self);
}

/* Only a tree knows an instance's title and icon. A use may also be in no object, as a timeline's track is. */
static GPtrArray *list_uses(RnWorkspace *workspace, const GArray *uses) {
    GPtrArray *rows = rn_rows_new();
    g_autoptr(RnSceneTree) tree = NULL;
    for (unsigned i = 0; i < uses->len; i++) {
        const RnUse use = g_array_index(uses, RnUse, i);
        const Listing listing = {workspace, use.document, rows};
        if (!tree || tree->document != use.document) {
            g_clear_pointer(&tree, rn_scene_tree_free);
            tree = rn_scene_tree_new(rn_workspace_project(workspace), NULL, use.document);
        }
        RnSceneObject *object = rn_scene_tree_find(tree, use.item);
        if (use.document->graph)
            add_node(&listing, rn_graph_find_node(use.document->graph, use.item));
        else if (object)
            add_object_row(&listing, object->id, rn_scene_object_title(object), rn_scene_object_values(object));
        else
            add_file(&listing);
    }
    return rows;
}

static void find_uses(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    RnProject *project = rn_workspace_project(self->workspace);
    const RnSelection *selection = rn_workspace_selection(self->workspace);
    const RnDeclaration *declaration =
        selection->declaration ? rn_graph_find_by_key(selection->graph->graph, selection->declaration) : NULL;
    const RnNode *node = rn_workspace_selected_node(self->workspace);
    RnDocument *home = declaration ? selection->graph
                       : node      ? rn_find_definition(project, selection->graph, node, &declaration)
                                   : NULL;
    if (!home) {
        rn_window_say(self, _("Select a variable, function, message or type of your own, or one of its nodes"));
        return;
    }
    g_autofree char *prompt = g_strdup_printf(_("Uses of %s"), declaration->name);
    g_autofree char *key = rn_declaration_key(declaration->kind, declaration->name);
    g_autoptr(GArray) uses = rn_find_uses(project, rn_workspace_scope(self->workspace), home, key);
    g_autoptr(GPtrArray) rows = list_uses(self->workspace, uses);
    rn_picker_show(self->search_button, NULL, prompt, rows, on_picked, self);
}

void rn_window_add_search_actions(RnWindow *self) {
    static const GActionEntry actions[] = {{"search", search}, {"find-uses", find_uses}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
