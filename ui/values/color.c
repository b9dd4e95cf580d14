/* Colours: a button with a swatch, or in a popover the chooser itself. */
#include "ui/values/kind.h"

#include <math.h>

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
    GtkWidget *button = rn_value_editor_add_button(editor, "pan-down-symbolic", G_CALLBACK(on_color_clicked));
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 16, "content-height", 16, "valign",
                                     GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, editor, NULL);
    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(editor->extra)), swatch);
    return button;
}

static void show_color(RnValueEditor *editor) {
    if (!editor->spec.is_expanded) {
        rn_value_editor_set_button_text(editor, json_node_get_string(editor->literal));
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
