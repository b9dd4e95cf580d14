/* What is dragged in from the outline, the library, the Variables page or the inspector. */
#include "ui/canvas/canvas-private.h"

#include "graph/model/brain.h"
#include "ui/widgets/drag.h"

static void add_value(RnCanvas *self, const RnDragged *dragged, RnVec2 at) {
    RnEdit edit = rn_canvas_begin(self, _("Add Node"));
    g_autofree char *node =
        g_strdup(rn_edit_add_node(edit, "constant", dragged->subject, (RnVec2){rn_snap(at.x), rn_snap(at.y)}));
    g_autoptr(JsonNode) value = rn_json_new_string(dragged->value);
    rn_edit_set_literal(edit, node, "value", value);
    rn_canvas_end(self, NULL);
    rn_workspace_select_node(self->workspace, self->document, node);
}

static gboolean on_drop(RnCanvas *self, const GValue *value, double x, double y) {
    const RnDragged *dragged = g_value_get_boxed(value);
    RnVec2 at = rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
    g_autofree char *brain =
        dragged->value && rn_path_is_brain(dragged->value) ? rn_graph_name_of(dragged->value) : NULL;
    if (self->comparison)
        return FALSE;
    if (dragged->value && rn_canvas_page(self).kind == RN_PAGE_FLOW)
        add_value(self, dragged, at);
    else
        rn_canvas_show_palette(self, at, NULL, brain ? brain : dragged->subject);
    return TRUE;
}

void rn_canvas_accept_drops(RnCanvas *self) {
    rn_widget_listen(self, rn_drop_target_new(RN_TYPE_DRAGGED), "drop", G_CALLBACK(on_drop), self);
}
