/* The dialog that asks for a new graph's name. */
#include "ui/window/window-private.h"

#include "graph/edit/files/files.h"
#include "graph/edit/scene/fields.h"
#include "graph/project/listing.h"
#include "ui/widgets/name-dialog.h"

/* The subject of a question whose graph the selected objects are to have. */
#define ATTACHED "attached"

static char *path_of(const char *name) {
    return g_strconcat(name, ".flow.json", NULL);
}

static bool check_name(void *self, const char *subject, const char *name, GError **error) {
    if (!rn_is_identifier(name))
        return rn_edit_refuse(error, _("“%s” cannot be a name. Use one word of letters, digits and _."), name);
    g_autofree char *path = path_of(name);
    return rn_project_check_new_path(rn_workspace_project(RN_WINDOW(self)->workspace), path, NULL, error);
}

static void create(void *window, const char *subject, const char *name) {
    RnWindow *self = window;
    g_autofree char *path = path_of(name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(self->workspace);
    RnEdit edit = rn_workspace_begin(self->workspace, NULL, _("New Graph"), NULL);
    RnDocument *graph = rn_edit_add_document(edit.history, rn_workspace_project(self->workspace), path, &error);
    for (unsigned i = 0; graph && g_strcmp0(subject, ATTACHED) == 0 && i < objects->len; i++)
        rn_edit_put_component(edit, objects->pdata[i], graph->graph->name);
    if (!rn_workspace_end_unless(self->workspace, error))
        return;
    rn_workspace_select_nodes(self->workspace, graph, NULL);
    rn_graph_tabs_focus(self->tabs);
}

/* The parameter says whether the selected objects are to have the new graph. */
static void new_graph(GSimpleAction *action, GVariant *attach, void *self) {
    rn_ask_name(self,
                &(RnNameQuestion){
                    .heading = _("New Graph"),
                    .advice = _("A graph is a component of your own. Name it with one word that no other graph has."),
                    .button = _("Create"),
                    .name = "",
                    .subject = g_variant_get_boolean(attach) ? ATTACHED : NULL,
                    .check = check_name,
                    .accept = create,
                });
}

void rn_window_add_new_graph_action(RnWindow *self) {
    g_action_map_add_action_entries(G_ACTION_MAP(self), &(GActionEntry){"new-graph", new_graph, "b"}, 1, self);
    rn_action_enable(self, "new-graph", !rn_project_is_lone_graph(rn_workspace_project(self->workspace)));
}
