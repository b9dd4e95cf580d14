/* Formulas, which are completed and checked as they are typed. */
#include "ui/values/kind.h"

#include "graph/edit/assist.h"

enum {
    MAX_COMPLETIONS_SHOWN = 5
};

static RnDocument *graph_of(RnValueEditor *editor) {
    return editor->node ? rn_workspace_selection(editor->workspace)->graph : NULL;
}

/* The ways to finish the name that ends the text, and how much of that name has been typed. */
static GPtrArray *list_completions(RnValueEditor *editor, size_t *typed) {
    return rn_complete_formula(rn_workspace_scope(editor->workspace), graph_of(editor)->graph,
                               gtk_editable_get_text(GTK_EDITABLE(editor->entry)), typed);
}

static void on_typed(RnValueEditor *editor) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(editor->entry));
    double number;
    if (editor->is_showing || !graph_of(editor))
        return;
    size_t typed;
    g_autoptr(GPtrArray) completions = list_completions(editor, &typed);
    g_autofree char *hint = NULL;
    if (completions->len > 0) {
        g_ptr_array_set_size(completions, (int)MIN(completions->len, MAX_COMPLETIONS_SHOWN));
        g_ptr_array_add(completions, NULL);
        g_autofree char *names = g_strjoinv("  ·  ", (char **)completions->pdata);
        hint = g_strdup_printf(_("Tab: %s"), names);
    } else if (*text && !rn_number_parse(text, &number)) {
        hint =
            rn_check_formula(rn_workspace_scope(editor->workspace), graph_of(editor), editor->node, editor->pin, text);
    }
    rn_value_editor_set_hint(editor, hint, completions->len == 0);
}

static gboolean on_key(RnValueEditor *editor, unsigned key) {
    if (key != GDK_KEY_Tab || !editor->is_dirty || !graph_of(editor))
        return FALSE;
    size_t typed;
    g_autoptr(GPtrArray) completions = list_completions(editor, &typed);
    if (completions->len == 0)
        return FALSE;
    GtkEditable *entry = GTK_EDITABLE(editor->entry);
    g_autofree char *start = g_strndup(gtk_editable_get_text(entry), strlen(gtk_editable_get_text(entry)) - typed);
    g_autofree char *whole = g_strconcat(start, completions->pdata[0], NULL);
    gtk_editable_set_text(entry, whole);
    gtk_editable_set_position(entry, -1);
    return TRUE;
}

void rn_value_editor_help_with_formulas(RnValueEditor *self) {
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_typed), self);
    void *keys = rn_widget_listen(self->entry, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
}

static GtkWidget *build_formula(RnValueEditor *editor) {
    GtkWidget *entry = rn_value_editor_add_entry(editor);
    gtk_widget_set_sensitive(entry, editor->spec.takes_formula);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), _("Value or formula"));
    rn_value_editor_help_with_formulas(editor);
    return entry;
}

static void show_formula(RnValueEditor *editor) {
    bool is_plain = editor->is_set && JSON_NODE_HOLDS_VALUE(editor->literal);
    g_autofree char *literal = is_plain ? rn_json_to_line(editor->literal) : g_strdup("");
    rn_value_editor_set_text(editor, editor->formula ? editor->formula : literal);
}

static void commit_formula(RnValueEditor *editor) {
    rn_value_editor_change_formula(editor, gtk_editable_get_text(GTK_EDITABLE(editor->entry)));
}

/* A value whose type is not settled yet can be nothing else. */
static bool fits_anything(const RnValueSpec *spec) {
    return true;
}

const RnValueKind rn_formula_kind = {fits_anything, build_formula, show_formula, commit_formula};
