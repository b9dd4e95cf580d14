/* Keys and bindings. The button listens after a click, or from the start in a popover. */
#include "ui/values/kind.h"

#include "runtime/schema/keys.h"
#include "ui/values/choices.h"
#include "ui/values/controls.h"
#include "ui/widgets/picker.h"

static void show_key(RnValueEditor *editor) {
    const char *name = json_node_get_string(editor->literal), *none = editor->spec.unset_text;
    rn_value_editor_set_button_text(editor, editor->active ? _("Press a key…")
                                            : *name        ? name
                                            : none         ? none
                                                           : _("None"));
    rn_widget_set_class(rn_value_editor_button(editor), "suggested-action", editor->active);
}

static void take_key(RnValueEditor *editor, RnKey key) {
    editor->active = false;
    rn_value_editor_change(editor, rn_json_new_string(rn_key_name(key)), false);
    g_signal_emit_by_name(editor, "done");
}

/* A second click is the way to choose the left mouse button. */
static void on_key_clicked(RnValueEditor *editor) {
    if (editor->active) {
        take_key(editor, RN_KEY_MOUSE_LEFT);
        return;
    }
    editor->active = true;
    show_key(editor);
}

static gboolean on_key_pressed(RnValueEditor *editor, unsigned keyval, unsigned keycode) {
    if (!editor->active || rn_key_from_keycode(keycode) == RN_KEY_NONE)
        return FALSE;
    take_key(editor, rn_key_from_keycode(keycode));
    return TRUE;
}

static void on_other_button(RnValueEditor *editor, int count, double x, double y, GtkGestureSingle *click) {
    unsigned button = gtk_gesture_single_get_current_button(click);
    if (editor->active && button != GDK_BUTTON_PRIMARY)
        take_key(editor, button == GDK_BUTTON_SECONDARY ? RN_KEY_MOUSE_RIGHT : RN_KEY_MOUSE_MIDDLE);
}

static void on_key_focus_left(RnValueEditor *editor) {
    editor->active &= editor->spec.is_expanded;
    if (!editor->is_showing)
        show_key(editor);
}

static GtkWidget *build_key(RnValueEditor *editor) {
    GtkWidget *button = rn_value_editor_add_button(editor, "input-keyboard-symbolic", G_CALLBACK(on_key_clicked));
    void *keys =
        rn_widget_listen(button, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed), editor);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_gesture_single_set_button(
        rn_widget_listen(button, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_other_button), editor), 0);
    rn_widget_listen(button, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_key_focus_left), editor);
    editor->active = editor->spec.is_expanded;
    return button;
}

static void on_name_picked(void *editor, const RnRowData *row) {
    rn_value_editor_change(editor, rn_json_new_string(row->item), false);
    g_signal_emit_by_name(editor, "done");
}

static bool is_binding(const RnValueEditor *editor) {
    return editor->spec.about->hint == RN_HINT_BINDING;
}

/* Lists what cannot be pressed: gamepad controls and fingers, after the input actions for a binding. */
static void on_list_clicked(RnValueEditor *editor) {
    g_autoptr(GPtrArray) rows =
        is_binding(editor) ? rn_suggester_for_hint(RN_HINT_INPUT_ACTION)(editor->workspace) : rn_rows_new();
    rn_rows_add_controls(rows);
    editor->active = false;
    show_key(editor);
    rn_picker_show(editor->line, NULL, is_binding(editor) ? _("Search Input Actions") : _("Search Controls"), rows,
                   on_name_picked, editor);
}

static GtkWidget *build_key_and_list(RnValueEditor *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), *key = build_key(editor);
    g_autofree char *label =
        g_strdup_printf(is_binding(editor) ? _("Choose an Action for %s") : _("Choose a Control for %s"),
                        rn_value_editor_label(editor));
    GtkWidget *list = rn_icon_button_new("pan-down-symbolic", label);
    gtk_button_set_has_frame(GTK_BUTTON(list), TRUE);
    g_signal_connect_swapped(list, "clicked", G_CALLBACK(on_list_clicked), editor);
    gtk_widget_set_hexpand(key, TRUE);
    gtk_widget_add_css_class(box, "linked");
    gtk_box_append(GTK_BOX(box), key);
    gtk_box_append(GTK_BOX(box), list);
    return box;
}

static bool fits_key(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_TEXT && spec->about->hint == RN_HINT_KEY;
}

const RnValueKind rn_key_kind = {fits_key, build_key_and_list, show_key, .shows_mixed = true};

static bool fits_binding(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_TEXT && spec->about->hint == RN_HINT_BINDING;
}

const RnValueKind rn_binding_kind = {fits_binding, build_key_and_list, show_key, .shows_mixed = true};
