#include "ui/values/kind.h"

#include "graph/edit/nodes.h"
#include "ui/values/parameter-copy.h"

G_DEFINE_FINAL_TYPE(RnValueEditor, rn_value_editor, GTK_TYPE_BOX)

/* The first that fits is used. */
static const RnValueKind *const kinds[] = {
    &rn_switch_kind, &rn_key_kind,      &rn_binding_kind,    &rn_named_kind,     &rn_pick_kind,
    &rn_color_kind,  &rn_number_kind,   &rn_vector_kind,     &rn_paragraph_kind, &rn_text_kind,
    &rn_curve_kind,  &rn_gradient_kind, &rn_collection_kind, &rn_formula_kind,
};

static const RnValueKind *find_kind(const RnValueSpec *spec) {
    size_t i = 0;
    while (!kinds[i]->fits(spec))
        i++;
    return kinds[i];
}

/* A number's own entry takes formulas. */
static bool has_formula_button(RnValueEditor *self) {
    return self->spec.takes_formula && find_kind(&self->spec) != &rn_number_kind &&
           find_kind(&self->spec) != &rn_formula_kind;
}

const char *rn_value_editor_label(RnValueEditor *self) {
    return self->spec.about->label && *self->spec.about->label ? rn_translate(self->spec.about->label) : _("Value");
}

bool rn_value_editor_is_wide(RnValueEditor *self) {
    return self->kind->is_wide;
}

void rn_value_editor_set_hint(RnValueEditor *self, const char *text, bool is_error) {
    if (!text && self->is_mixed && !self->kind->shows_mixed) {
        text = _("Mixed");
        is_error = false;
    }
    if (!text && !gtk_widget_get_visible(self->hint))
        return;
    gtk_label_set_text(GTK_LABEL(self->hint), text ? text : "");
    gtk_widget_set_visible(self->hint, text != NULL);
    rn_widget_set_class(self->hint, "error", is_error);
    rn_widget_set_class(self->hint, "dim-label", !is_error);
}

/* Showing */

static void refresh(RnValueEditor *self, const RnValueKind *kind) {
    self->is_showing = true;
    self->is_dirty = false;
    if (kind != self->kind) {
        if (self->content)
            gtk_box_remove(GTK_BOX(self->line), self->content);
        g_ptr_array_set_size(self->parts, 0);
        self->entry = self->extra = NULL;
        self->kind = kind;
        self->content = kind->build(self);
        gtk_widget_set_hexpand(self->content, TRUE);
        gtk_box_prepend(GTK_BOX(self->line), self->content);
    }
    if (self->formula_button)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->formula_button), kind == &rn_formula_kind);
    rn_value_editor_set_hint(self, NULL, false);
    kind->show(self);
    self->is_showing = false;
}

static JsonNode *default_of(const RnParameter *about) {
    return about->type->kind == RN_TYPE_ANY ? json_node_init_null(json_node_alloc()) : rn_literal_default(about);
}

/* Takes the literal. Returns whether anything is new. */
static bool store(RnValueEditor *self, JsonNode *literal, const char *formula) {
    bool is_set = literal || formula;
    g_autoptr(JsonNode) old = self->literal;
    g_autofree char *old_formula = self->formula;
    bool was_set = self->is_set;
    self->literal = literal ? literal : default_of(self->spec.about);
    self->formula = g_strdup(formula);
    self->is_set = is_set;
    return is_set != was_set || !rn_literal_equal(old, self->literal) || g_strcmp0(old_formula, formula) != 0;
}

static JsonNode *clean(const RnParameter *about, JsonNode *literal, char **problem) {
    return about->type->kind == RN_TYPE_ANY ? rn_json_copy(literal) : rn_literal_clean(about, literal, problem);
}

void rn_value_editor_show(RnValueEditor *self, JsonNode *literal, const char *formula) {
    g_autofree char *problem = NULL;
    bool is_new = store(self, literal ? clean(self->spec.about, literal, &problem) : NULL, formula);
    if (is_new || !self->kind)
        refresh(self, formula && has_formula_button(self) ? &rn_formula_kind : find_kind(&self->spec));
    if (problem || !self->is_dirty)
        rn_value_editor_set_hint(self, problem, true);
}

void rn_value_editor_set_context(RnValueEditor *self, bool is_mixed, bool has_base) {
    self->has_base = has_base;
    if (self->is_mixed == is_mixed)
        return;
    self->is_mixed = is_mixed;
    refresh(self, self->kind);
}

void rn_value_editor_set_pin(RnValueEditor *self, const char *node, const char *pin) {
    g_free(self->node);
    g_free(self->pin);
    self->node = g_strdup(node);
    self->pin = g_strdup(pin);
}

void rn_value_editor_focus(RnValueEditor *self) {
    if (self->entry)
        gtk_widget_grab_focus(self->entry);
    else if (!gtk_widget_get_focus_child(self->line))
        gtk_widget_child_focus(self->line, GTK_DIR_TAB_FORWARD);
}

/* Changing */

static void announce(RnValueEditor *self, JsonNode *literal, const char *formula, bool is_live) {
    g_autoptr(JsonNode) kept = literal;
    if (self->is_showing)
        return;
    self->is_mixed = false;
    store(self, kept ? json_node_ref(kept) : NULL, formula);
    refresh(self, self->kind);
    g_signal_emit_by_name(self, "changed", &(RnValueChange){kept, formula, is_live});
}

void rn_value_editor_change(RnValueEditor *self, JsonNode *literal, bool is_live) {
    announce(self, literal, NULL, is_live);
}

void rn_value_editor_change_formula(RnValueEditor *self, const char *formula) {
    g_autofree char *text = g_strstrip(g_strdup(formula));
    g_autoptr(JsonNode) plain = *text && !strchr(text, '{') ? rn_json_parse(text, "", NULL, NULL) : NULL;
    RnTypeKind kind = self->spec.about->type->kind;
    RnTypeKind typed = rn_json_is_number(plain) ? RN_TYPE_NUMBER : rn_json_is_bool(plain) ? RN_TYPE_BOOL : RN_TYPE_TEXT;
    if (plain && JSON_NODE_HOLDS_VALUE(plain) && (kind == RN_TYPE_ANY || kind == typed) && !self->spec.about->choices)
        announce(self, g_steal_pointer(&plain), NULL, false);
    else
        announce(self, NULL, *text ? text : NULL, false);
}

static void on_formula_toggled(RnValueEditor *self, GtkToggleButton *button) {
    if (self->is_showing)
        return;
    bool wants_formula = gtk_toggle_button_get_active(button);
    refresh(self, wants_formula ? &rn_formula_kind : find_kind(&self->spec));
    if (wants_formula)
        rn_value_editor_focus(self);
    else if (self->formula)
        rn_value_editor_change(self, NULL, false);
}

void rn_value_editor_start_formula(RnValueEditor *self) {
    if (self->formula_button)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->formula_button), TRUE);
}

/* Typing */

void rn_value_editor_flush(RnValueEditor *self) {
    if (!self->is_dirty)
        return;
    self->is_dirty = false;
    self->kind->commit(self);
}

void rn_value_editor_flush_focused(void *widget) {
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    GtkWidget *editor = focus ? gtk_widget_get_ancestor(focus, RN_TYPE_VALUE_EDITOR) : NULL;
    if (editor)
        rn_value_editor_flush(RN_VALUE_EDITOR(editor));
}

static void on_typed(RnValueEditor *self) {
    self->is_dirty |= !self->is_showing;
}

static void on_activate(RnValueEditor *self) {
    rn_value_editor_flush(self);
    if (!gtk_widget_get_visible(self->hint))
        g_signal_emit_by_name(self, "done");
}

void rn_value_editor_revert(RnValueEditor *self) {
    if (self->is_dirty)
        refresh(self, self->kind);
}

static gboolean on_key(RnValueEditor *self, unsigned key) {
    if (key == GDK_KEY_Escape)
        rn_value_editor_revert(self);
    return FALSE;
}

void rn_value_editor_watch_typing(RnValueEditor *self, GtkWidget *widget, void *text) {
    g_signal_connect_object(text, "changed", G_CALLBACK(on_typed), self, G_CONNECT_SWAPPED);
    rn_widget_listen(widget, gtk_event_controller_focus_new(), "leave", G_CALLBACK(rn_value_editor_flush), self);
    void *keys = rn_widget_listen(widget, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    rn_widget_set_label(widget, rn_value_editor_label(self));
}

GtkWidget *rn_value_editor_add_entry(RnValueEditor *self) {
    self->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 2, "max-width-chars", 2, "hexpand", TRUE,
                               "placeholder-text", self->spec.unset_text, "enable-undo", FALSE, NULL);
    rn_value_editor_watch_typing(self, self->entry, self->entry);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_activate), self);
    return self->entry;
}

void rn_value_editor_set_text(RnValueEditor *self, const char *text) {
    const char *placeholder = self->is_mixed ? _("Mixed") : self->spec.unset_text;
    if (self->is_mixed || (!self->is_set && self->spec.unset_text))
        text = "";
    if (g_strcmp0(gtk_entry_get_placeholder_text(GTK_ENTRY(self->entry)), placeholder) != 0)
        gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), placeholder ? placeholder : "");
    if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self->entry)), text))
        gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
    rn_widget_set_class(self->entry, "formula", self->formula || self->kind == &rn_formula_kind);
}

/* The widget */

static RnValueEditor *create(RnWorkspace *workspace, const RnValueSpec *spec, unsigned depth) {
    RnValueEditor *self = g_object_new(RN_TYPE_VALUE_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3,
                                       "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    self->workspace = g_object_ref(workspace);
    self->depth = depth;
    self->spec = *spec;
    self->spec.about = rn_parameter_copy(spec->about, self->copies);
    self->spec.unset_text = rn_string_copy(spec->unset_text, self->copies);
    if (has_formula_button(self)) {
        self->formula_button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", "ƒ", "has-frame", FALSE, "valign",
                                            GTK_ALIGN_START, "tooltip-text", _("Use a Formula"), NULL);
        gtk_widget_add_css_class(self->formula_button, "formula-button");
        rn_widget_set_label(self->formula_button, _("Use a Formula"));
        g_signal_connect_swapped(self->formula_button, "toggled", G_CALLBACK(on_formula_toggled), self);
        gtk_box_append(GTK_BOX(self->line), self->formula_button);
    }
    rn_value_editor_show(self, NULL, NULL);
    return self;
}

RnValueEditor *rn_value_editor_new(RnWorkspace *workspace, const RnValueSpec *spec) {
    return create(workspace, spec, 0);
}

GtkWidget *rn_value_editor_add_part(RnValueEditor *self, const RnParameter *about, RnSuggester suggest,
                                    GCallback on_changed) {
    RnValueEditor *part = create(self->workspace, &(RnValueSpec){about, .suggest = suggest}, self->depth + 1);
    g_signal_connect_object(part, "changed", on_changed, self, G_CONNECT_SWAPPED);
    g_ptr_array_add(self->parts, part);
    return GTK_WIDGET(part);
}

static void rn_value_editor_dispose(GObject *object) {
    /* Losing the focus on the way out must not commit through widgets that are gone. */
    RN_VALUE_EDITOR(object)->is_dirty = false;
    RN_VALUE_EDITOR(object)->is_showing = true;
    G_OBJECT_CLASS(rn_value_editor_parent_class)->dispose(object);
}

static void rn_value_editor_finalize(GObject *object) {
    RnValueEditor *self = RN_VALUE_EDITOR(object);
    rn_value_editor_set_pin(self, NULL, NULL);
    json_node_unref(self->literal);
    g_free(self->formula);
    g_ptr_array_unref(self->parts);
    g_ptr_array_unref(self->copies);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(rn_value_editor_parent_class)->finalize(object);
}

static void rn_value_editor_class_init(RnValueEditorClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_value_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_value_editor_finalize;
    g_signal_new("changed", RN_TYPE_VALUE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("done", RN_TYPE_VALUE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "value");
}

static void rn_value_editor_init(RnValueEditor *self) {
    self->copies = g_ptr_array_new_with_free_func(g_free);
    self->parts = g_ptr_array_new();
    self->line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3);
    self->hint = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                              "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(self->hint, "caption");
    gtk_box_append(GTK_BOX(self), self->line);
    gtk_box_append(GTK_BOX(self), self->hint);
}
