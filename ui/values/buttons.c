/* The values that are set by a click: bools, choices, objects, assets, keys and colours. */
#include "ui/values/kind.h"

#include "graph/draw/flow-diagram.h"
#include "runtime/schema/keys.h"
#include "ui/values/choices.h"
#include "ui/values/controls.h"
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

static GtkWidget *build_button(RnValueEditor *editor, const char *icon, GCallback on_clicked) {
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

static GtkWidget *button_of(RnValueEditor *editor) {
    return gtk_widget_get_ancestor(editor->extra, GTK_TYPE_BUTTON);
}

static void show_on_button(RnValueEditor *editor, const char *text) {
    text = editor->is_mixed && !editor->active ? _("Mixed") : text;
    gtk_label_set_text(GTK_LABEL(editor->extra), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button_of(editor)), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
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
    return build_button(editor, "pan-down-symbolic", G_CALLBACK(on_pick_clicked));
}

static void show_pick(RnValueEditor *editor) {
    const RnParameter *about = editor->spec.about;
    const char *id = about->type->kind == RN_TYPE_OBJECT ? rn_json_as_string(editor->literal) : NULL;
    const RnSceneObject *object = id ? rn_scene_tree_find(rn_workspace_tree(editor->workspace), id) : NULL;
    g_autofree char *summary = rn_literal_summary(about, editor->is_set ? editor->literal : NULL);
    if (!editor->is_set && editor->spec.unset_text)
        show_on_button(editor, editor->spec.unset_text);
    else
        show_on_button(editor, object ? rn_scene_object_title(object) : summary);
}

static bool fits_pick(const RnValueSpec *spec) {
    const RnType *type = spec->about->type;
    return type->kind == RN_TYPE_OBJECT || rn_type_is_asset(type) ||
           (type->kind == RN_TYPE_ENUM && type->member_count > 0) ||
           (type->kind == RN_TYPE_TEXT && spec->about->choices);
}

const RnValueKind rn_pick_kind = {fits_pick, build_pick, show_pick, .shows_mixed = true};

/* Keys. The button listens after a click, or from the start in a popover. */

static void show_key(RnValueEditor *editor) {
    const char *name = json_node_get_string(editor->literal), *none = editor->spec.unset_text;
    show_on_button(editor, editor->active ? _("Press a key…") : *name ? name : none ? none : _("None"));
    rn_widget_set_class(button_of(editor), "suggested-action", editor->active);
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
    GtkWidget *button = build_button(editor, "input-keyboard-symbolic", G_CALLBACK(on_key_clicked));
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

/* Colours */

static GdkRGBA rgba_of(RnColor color) {
    return (GdkRGBA){(color >> 24) / 255.0f, (color >> 16 & 0xff) / 255.0f, (color >> 8 & 0xff) / 255.0f,
                     (color & 0xff) / 255.0f};
}

GtkWidget *rn_color_chooser_new(RnColor color) {
    GtkWidget *chooser = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", TRUE, NULL);
    /* The empty colour is clear, and whatever was picked would stay unseen. */
    GdkRGBA rgba = rgba_of(color ? color : 0xffffffff);
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(chooser), &rgba);
    g_object_set(chooser, "show-editor", TRUE, NULL);
    return chooser;
}

RnColor rn_color_chooser_get(GtkWidget *chooser) {
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(chooser), &rgba);
    const float channels[] = {rgba.red, rgba.green, rgba.blue, rgba.alpha};
    RnColor color = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        color = color << 8 | (RnColor)lroundf(CLAMP(channels[i], 0, 1) * 255);
    return color;
}

static RnColor color_of(RnValueEditor *editor) {
    RnColor color = 0;
    rn_color_parse(json_node_get_string(editor->literal), &color);
    return color;
}

static void on_color_chosen(RnValueEditor *editor, GParamSpec *property, GtkWidget *chooser) {
    g_autofree char *text = rn_color_to_string(rn_color_chooser_get(chooser));
    rn_value_editor_change(editor, rn_json_new_string(text), true);
}

static GtkWidget *build_chooser(RnValueEditor *editor) {
    GtkWidget *chooser = rn_color_chooser_new(color_of(editor));
    g_signal_connect_object(chooser, "notify::rgba", G_CALLBACK(on_color_chosen), editor, G_CONNECT_SWAPPED);
    return chooser;
}

static void on_color_clicked(RnValueEditor *editor) {
    rn_history_seal(rn_workspace_history(editor->workspace));
    rn_popover_show(g_object_new(GTK_TYPE_POPOVER, "child", build_chooser(editor), NULL), editor->line, NULL);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *editor) {
    rn_rect_trace(cr, (RnRect){0.5, 0.5, width - 1, height - 1}, 4);
    rn_set_source(cr, color_of(editor));
    cairo_fill_preserve(cr);
    rn_set_source(cr, rn_color_fade(rn_current_theme()->text, 0.25));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static GtkWidget *build_color(RnValueEditor *editor) {
    if (editor->spec.is_expanded)
        return gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *button = build_button(editor, "pan-down-symbolic", G_CALLBACK(on_color_clicked));
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 16, "content-height", 16, "valign",
                                     GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, editor, NULL);
    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(editor->extra)), swatch);
    return button;
}

static void show_color(RnValueEditor *editor) {
    if (!editor->spec.is_expanded) {
        show_on_button(editor, json_node_get_string(editor->literal));
        gtk_widget_queue_draw(gtk_widget_get_prev_sibling(editor->extra));
    } else if (!editor->extra || rn_color_chooser_get(editor->extra) != color_of(editor)) {
        if (editor->extra)
            gtk_box_remove(GTK_BOX(editor->content), editor->extra);
        editor->extra = build_chooser(editor);
        gtk_box_append(GTK_BOX(editor->content), editor->extra);
    }
}

static bool fits_color(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_COLOR;
}

const RnValueKind rn_color_kind = {fits_color, build_color, show_color, .shows_mixed = true};
