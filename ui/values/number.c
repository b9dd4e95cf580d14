/* Numbers, with their unit, a grip to scrub them by and perhaps a slider; and vectors, which are two of them. */
#include "ui/values/kind.h"

static double tidy_number(const RnParameter *about, double number) {
    if (about->hint == RN_HINT_INTEGER)
        number = round(number);
    return rn_parameter_has_range(about) ? fmin(fmax(number, about->minimum), about->maximum) : number;
}

static double step_of(const RnParameter *about, double number) {
    double span = rn_parameter_has_range(about) ? about->maximum - about->minimum : INFINITY;
    if (about->hint == RN_HINT_INTEGER)
        return 1;
    if (about->unit == RN_UNIT_MILLISECONDS)
        return 10;
    if (span <= 2)
        return 0.01;
    bool is_fine = about->unit == RN_UNIT_SECONDS || about->unit == RN_UNIT_TIMES;
    return is_fine || span <= 20 || (about->unit == RN_UNIT_NONE && number != floor(number)) ? 0.1 : 1;
}

/* Sums of tenths would otherwise show their binary rounding. */
static double drop_noise(double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return fabs(number) < 1e-9 ? 0 : g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.12g", number), NULL);
}

double rn_number_scrub(const RnParameter *about, double start, double pixels) {
    return tidy_number(about, drop_noise(start + round(pixels / 2) * step_of(about, start)));
}

static double number_of(RnValueEditor *editor) {
    return json_node_get_double(editor->literal);
}

static void on_grip(RnValueEditor *editor, double x, double y, GtkGesture *gesture) {
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    rn_value_editor_flush(editor);
    editor->grip.x = number_of(editor);
    rn_history_seal(rn_workspace_history(editor->workspace));
}

static void on_scrub(RnValueEditor *editor, double x) {
    if (!editor->formula)
        rn_value_editor_change(editor, rn_json_new_number(rn_number_scrub(editor->spec.about, editor->grip.x, x)),
                               true);
}

static gboolean on_key(RnValueEditor *editor, unsigned key, unsigned code, GdkModifierType state) {
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    rn_value_editor_flush(editor);
    editor->grip.x = number_of(editor);
    on_scrub(editor, (key == GDK_KEY_Up ? 2 : -2) * (state & GDK_SHIFT_MASK ? 10 : 1));
    return TRUE;
}

static void on_slide(RnValueEditor *editor, GtkRange *range) {
    double step = step_of(editor->spec.about, 0), number = drop_noise(round(gtk_range_get_value(range) / step) * step);
    rn_value_editor_change(editor, rn_json_new_number(tidy_number(editor->spec.about, number)), true);
}

static char *describe_range(const RnParameter *about) {
    if (!rn_parameter_has_range(about) || (isinf(about->minimum) && isinf(about->maximum)))
        return NULL;
    if (isinf(about->maximum))
        return g_strdup_printf(_("At least %.10g"), about->minimum);
    if (isinf(about->minimum))
        return g_strdup_printf(_("At most %.10g"), about->maximum);
    return g_strdup_printf(_("From %.10g to %.10g"), about->minimum, about->maximum);
}

static GtkWidget *build_field(RnValueEditor *editor) {
    const RnParameter *about = editor->spec.about;
    GtkWidget *field = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *entry = rn_value_editor_add_entry(editor);
    g_autofree char *range = describe_range(about);
    gtk_widget_set_tooltip_text(entry, range);
    void *keys = rn_widget_listen(entry, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), editor);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    if (editor->spec.takes_formula)
        rn_value_editor_help_with_formulas(editor);

    GtkWidget *grip = gtk_label_new(about->unit == RN_UNIT_NONE ? "↔" : rn_unit_symbol(about->unit));
    gtk_widget_set_cursor_from_name(grip, "ew-resize");
    gtk_widget_set_tooltip_text(grip, _("Drag to Change"));
    void *drag = rn_widget_listen(grip, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_grip), editor);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_scrub), editor);
    gtk_widget_add_css_class(field, "number");
    gtk_box_append(GTK_BOX(field), entry);
    gtk_box_append(GTK_BOX(field), grip);
    /* A number reads left to right in every language, or -5 would show as 5-. */
    GtkWidget *parts[] = {field, entry, GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(entry)))};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_widget_set_direction(parts[i], GTK_TEXT_DIR_LTR);
    return field;
}

static GtkWidget *build_number(RnValueEditor *editor) {
    const RnParameter *about = editor->spec.about;
    double span = about->maximum - about->minimum;
    if (about->hint != RN_HINT_SLIDER || !(span > 0 && isfinite(span)))
        return build_field(editor);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    editor->extra =
        gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, about->minimum, about->maximum, step_of(about, 0));
    rn_widget_set_label(editor->extra, rn_value_editor_label(editor));
    g_signal_connect_swapped(editor->extra, "value-changed", G_CALLBACK(on_slide), editor);
    gtk_box_append(GTK_BOX(box), build_field(editor));
    gtk_box_append(GTK_BOX(box), editor->extra);
    return box;
}

static void show_number(RnValueEditor *editor) {
    g_autofree char *text = rn_json_to_line(editor->literal);
    rn_value_editor_set_text(editor, editor->formula ? editor->formula : text);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(editor->entry), !editor->formula);
    if (editor->extra) {
        gtk_widget_set_visible(editor->extra, !editor->formula);
        gtk_range_set_value(GTK_RANGE(editor->extra), number_of(editor));
    }
}

static void commit_number(RnValueEditor *editor) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(editor->entry));
    g_autoptr(JsonNode) typed = rn_json_new_string(text);
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) number = rn_literal_clean(editor->spec.about, typed, &problem);
    if (number)
        rn_value_editor_change(
            editor, rn_json_new_number(tidy_number(editor->spec.about, json_node_get_double(number))), false);
    else if (editor->spec.takes_formula || !*text)
        rn_value_editor_change_formula(editor, text);
    else
        rn_value_editor_set_hint(editor, problem, true);
    /* What could not be read is still there to mend, or to drop with Escape. */
    editor->is_dirty = gtk_widget_get_visible(editor->hint);
}

static bool fits_number(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_NUMBER;
}

const RnValueKind rn_number_kind = {fits_number, build_number, show_number, commit_number, .shows_mixed = true};

/* Vectors */

static void on_part_changed(RnValueEditor *editor, const RnValueChange *change) {
    const RnVec2 both = {number_of(editor->parts->pdata[0]), number_of(editor->parts->pdata[1])};
    rn_value_editor_change(editor, rn_vec2_to_literal(both), change->is_live);
}

static GtkWidget *build_vector(RnValueEditor *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    for (const char *const *axis = RN_CHOICES("x", "y"); *axis; axis++) {
        g_autofree char *label = g_strdup_printf("%s %s", rn_value_editor_label(editor), *axis);
        GtkWidget *name = gtk_label_new(*axis);
        gtk_widget_add_css_class(name, "dim-label");
        gtk_box_append(GTK_BOX(box), name);
        RnParameter about = {.label = label, .type = &rn_type_number, .unit = editor->spec.about->unit};
        gtk_box_append(GTK_BOX(box), rn_value_editor_add_part(editor, &about, NULL, G_CALLBACK(on_part_changed)));
    }
    return box;
}

static void show_vector(RnValueEditor *editor) {
    for (unsigned i = 0; i < 2; i++)
        rn_value_editor_show(editor->parts->pdata[i], json_array_get_element(json_node_get_array(editor->literal), i),
                             NULL);
}

static bool fits_vector(const RnValueSpec *spec) {
    return spec->about->type->kind == RN_TYPE_VEC2;
}

const RnValueKind rn_vector_kind = {fits_vector, build_vector, show_vector, .is_wide = true};
