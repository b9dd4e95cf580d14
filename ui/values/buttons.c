/* The values that are set by a click: bools, choices, objects, assets and ids that have names. */
#include "ui/values/kind.h"

#include "graph/project/summary.h"
#include "ui/values/choices.h"
#include "ui/widgets/picker.h"

/* Bools */

static void on_switched(RnValueEditor *editor) {
    rn_value_editor_change(editor, rn_json_new_bool(gtk_switch_get_active(GTK_SWITCH(editor->content))), false);
}

static GtkWidget *build_switch(RnValueEditor *editor) {
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
    rn_widget_set_label(toggle, rn_value_editor_label(editor));
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_switched), editor);
    return toggle;
}

static void show_switch(RnValueEditor *editor) {
    gtk_switch_set_active(GTK_SWITCH(editor->content), json_node_get_boolean(editor->literal));
}

static bool fits_switch(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_BOOL;
}

const RnValueKind rn_switch_kind = {fits_switch, build_switch, show_switch};

/* One of a list */

GtkWidget *rn_value_editor_add_button(RnValueEditor *editor, const char *icon, GCallback on_clicked) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    editor->extra = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "max-width-chars", 1, NULL);
    gtk_box_append(GTK_BOX(box), editor->extra);
    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name(icon));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
    rn_widget_set_label(button, rn_value_editor_label(editor));
    g_signal_connect_swapped(button, "clicked", on_clicked, editor);
    return button;
}

GtkWidget *rn_value_editor_button(RnValueEditor *editor) {
    return gtk_widget_get_ancestor(editor->extra, GTK_TYPE_BUTTON);
}

void rn_value_editor_set_button_text(RnValueEditor *editor, const char *text) {
    text = editor->is_mixed && !editor->active ? _("Mixed") : text;
    gtk_label_set_text(GTK_LABEL(editor->extra), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(rn_value_editor_button(editor)), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
}

static void on_picked(void *data, const RnRowData *row) {
    RnValueEditor *editor = data;
    JsonNode *literal = rn_choice_literal(editor->spec.about, row->item);
    rn_value_editor_change(editor, literal || !editor->has_base ? literal : rn_literal_default(editor->spec.about),
                           false);
}

static void on_pick_clicked(RnValueEditor *editor) {
    g_autoptr(GPtrArray) rows = rn_list_choices(editor->workspace, editor->spec.about);
    if (editor->spec.unset_text && rn_row_data(rows->pdata[0])->item)
        g_ptr_array_insert(rows, 0, rn_row_new(&(RnRowData){.title = editor->spec.unset_text}));
    rn_picker_show(editor->line, NULL, rn_value_editor_label(editor), rows, on_picked, editor);
}

static GtkWidget *build_pick(RnValueEditor *editor) {
    return rn_value_editor_add_button(editor, "pan-down-symbolic", G_CALLBACK(on_pick_clicked));
}

static void show_pick(RnValueEditor *editor) {
    const RnParameter *about = editor->spec.about;
    const char *id = about->type->kind == RN_TYPE_OBJECT ? rn_json_as_string(editor->literal) : NULL;
    const RnSceneObject *object = id ? rn_scene_tree_find(rn_workspace_tree(editor->workspace), id) : NULL;
    g_autofree char *summary = rn_literal_summary(about, editor->is_set ? editor->literal : NULL);
    if (!editor->is_set && editor->spec.unset_text)
        rn_value_editor_set_button_text(editor, editor->spec.unset_text);
    else
        rn_value_editor_set_button_text(editor, object ? rn_scene_object_title(object) : summary);
}

static bool fits_pick(const RnValueSpec *spec) {
    const RnType *type = spec->about->type;
    return type->kind == RN_TYPE_OBJECT || rn_type_is_asset(type) ||
           (type->kind == RN_TYPE_ENUM && type->member_count > 0) ||
           (type->kind == RN_TYPE_TEXT && spec->about->choices);
}

const RnValueKind rn_pick_kind = {fits_pick, build_pick, show_pick, .shows_mixed = true};

/* An id that has a name */

static void on_named_clicked(RnValueEditor *editor) {
    g_autoptr(GPtrArray) rows = editor->spec.suggest(editor->workspace);
    rn_picker_show(editor->line, NULL, rn_value_editor_label(editor), rows, on_picked, editor);
}

static GtkWidget *build_named(RnValueEditor *editor) {
    return rn_value_editor_add_button(editor, "pan-down-symbolic", G_CALLBACK(on_named_clicked));
}

static void show_named(RnValueEditor *editor) {
    const char *id = json_node_get_string(editor->literal);
    g_autofree char *name = editor->spec.name(editor->workspace, id);
    rn_value_editor_set_button_text(editor, name ? name : id);
}

static bool fits_named(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_TEXT && spec->suggest && spec->name;
}

const RnValueKind rn_named_kind = {fits_named, build_named, show_named, .is_wide = true, .shows_mixed = true};
