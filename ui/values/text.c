/* Text: one line, perhaps with suggestions, or a paragraph. */
#include "ui/values/kind.h"

#include "ui/values/choices.h"
#include "ui/widgets/picker.h"

/* On a pin, “=” starts a formula, and braces put values into the text. */
static void commit_typed(RnValueEditor *editor, const char *text) {
    const char *brace = strchr(text, '{');
    if (editor->spec.takes_formula && *text == '=') {
        rn_value_editor_change_formula(editor, text + 1);
    } else if (editor->spec.takes_formula && brace && strchr(brace, '}') && !strpbrk(text, "\"\\\n")) {
        g_autofree char *quoted = g_strdup_printf("\"%s\"", text);
        rn_value_editor_change_formula(editor, quoted);
    } else {
        rn_value_editor_change(editor, !*text && editor->spec.unset_text ? NULL : rn_json_new_string(text), false);
    }
}

static RnSuggester suggester_of(RnValueEditor *editor) {
    if (editor->spec.about->hint == RN_HINT_LAYER && editor->depth > 0)
        return rn_suggest_layer_filters;
    return editor->spec.suggest ? editor->spec.suggest : rn_suggester_for_hint(editor->spec.about->hint);
}

static void on_suggestion(void *data, const RnRowData *row) {
    rn_value_editor_change(data, rn_json_new_string(row->item), false);
    g_signal_emit_by_name(data, "done");
}

static void on_suggest_clicked(RnValueEditor *editor) {
    g_autoptr(GPtrArray) rows = suggester_of(editor)(editor->workspace);
    rn_picker_show(editor->line, NULL, rn_value_editor_label(editor), rows, on_suggestion, editor);
}

static GtkWidget *build_text(RnValueEditor *editor) {
    GtkWidget *entry = rn_value_editor_add_entry(editor);
    if (!suggester_of(editor))
        return entry;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    g_autofree char *label = g_strdup_printf(_("Choose %s"), rn_value_editor_label(editor));
    GtkWidget *button = rn_icon_button_new("pan-down-symbolic", label);
    gtk_button_set_has_frame(GTK_BUTTON(button), TRUE);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_suggest_clicked), editor);
    gtk_widget_add_css_class(box, "linked");
    gtk_box_append(GTK_BOX(box), entry);
    gtk_box_append(GTK_BOX(box), button);
    return box;
}

static void show_text(RnValueEditor *editor) {
    rn_value_editor_set_text(editor, editor->formula ? editor->formula : json_node_get_string(editor->literal));
}

static void commit_text(RnValueEditor *editor) {
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(editor->entry)));
    if (editor->formula)
        rn_value_editor_change_formula(editor, text);
    else
        commit_typed(editor, text);
}

static bool fits_text(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_TEXT;
}

const RnValueKind rn_text_kind = {fits_text, build_text, show_text, commit_text, .shows_mixed = true};

/* Paragraphs */

static char *paragraph_of(RnValueEditor *editor) {
    char *text;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor->entry)), "text", &text, NULL);
    return text;
}

static GtkWidget *build_paragraph(RnValueEditor *editor) {
    editor->entry = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                                 "left-margin", 8, "right-margin", 8, "top-margin", 5, "bottom-margin", 5, NULL);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor->entry));
    gtk_text_buffer_set_enable_undo(buffer, FALSE);
    rn_value_editor_watch_typing(editor, editor->entry, buffer);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", editor->entry, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "height-request", 64, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(scroller, "paragraph");
    return scroller;
}

static void show_paragraph(RnValueEditor *editor) {
    g_autofree char *shown = paragraph_of(editor);
    if (!g_str_equal(shown, json_node_get_string(editor->literal)))
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor->entry)),
                                 json_node_get_string(editor->literal), -1);
}

static void commit_paragraph(RnValueEditor *editor) {
    g_autofree char *text = paragraph_of(editor);
    commit_typed(editor, text);
}

static bool fits_paragraph(const RnValueSpec *spec) {
    return fits_text(spec) && spec->about->hint == RN_HINT_MULTILINE;
}

const RnValueKind rn_paragraph_kind = {fits_paragraph, build_paragraph, show_paragraph, commit_paragraph, true};
