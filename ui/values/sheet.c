#include "ui/values/sheet.h"

#include "runtime/schema/i18n.h"
#include "ui/values/parameter-copy.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/widgets.h"
#include "ui/widgets/workarounds.h"

#define BINDING_KEY "rn-binding"

enum {
    LABEL_WIDTH = 108,
    HALF_LABEL_WIDTH = 50,
};

struct RnSheet {
    GtkBox *box;
    RnWorkspace *workspace;
    GHashTable *old_rows, *rows; /* Widgets, by all that went into building them. */
    GPtrArray *order;            /* The rows so far. */
    unsigned section;
};

/* Ties a widget to what it changes. */
typedef struct {
    RnWorkspace *workspace;
    RnTarget target;
    char *step_label;
    GtkWidget *label, *editor, *reset;
} Binding;

const char *rn_change_text(const RnValueChange *change) {
    const char *text = rn_json_as_string(change->literal);
    return text && *text ? text : NULL;
}

/* Bindings */

static void retarget(Binding *binding, RnTarget target) {
    RnTarget old = binding->target;
    binding->target = (RnTarget){target.handle,
                                 target.document,
                                 g_strdup(target.item),
                                 g_strdup(target.part),
                                 g_strdup(target.key),
                                 target.flag,
                                 target.objects ? g_ptr_array_ref(target.objects) : NULL};
    g_clear_pointer(&old.objects, g_ptr_array_unref);
    g_free((char *)old.item);
    g_free((char *)old.part);
    g_free((char *)old.key);
}

static void binding_free(void *data) {
    Binding *binding = data;
    retarget(binding, (RnTarget){0});
    g_free(binding->step_label);
    g_free(binding);
}

static Binding *add_binding(RnSheet *sheet, GtkWidget *widget, const char *step_label) {
    Binding *binding = g_new0(Binding, 1);
    binding->workspace = sheet->workspace;
    binding->step_label = g_strdup(step_label);
    g_object_set_data_full(G_OBJECT(widget), BINDING_KEY, binding, binding_free);
    return binding;
}

static Binding *binding_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), BINDING_KEY);
}

static void on_changed(Binding *binding, const RnValueChange *change) {
    g_autofree char *merge_key = change->is_live ? g_strdup_printf("%p", (void *)binding) : NULL;
    g_autoptr(GError) error = NULL;
    RnEdit edit = rn_workspace_begin(binding->workspace, binding->target.document, binding->step_label, merge_key);
    binding->target.handle(binding->workspace, edit, &binding->target, change, &error);
    rn_workspace_end_unless(binding->workspace, error);
    /* An editor whose change was refused must go back to what the document has. */
    rn_workspace_announce(binding->workspace, 0);
}

static void on_clicked(Binding *binding, GtkWidget *button) {
    rn_value_editor_flush_focused(button);
    on_changed(binding, &(RnValueChange){0});
}

/* Rows */

/* Takes the key. Gives the row that had it last time, or NULL if the caller must build one; and in `*slot` the key to
 * place it under. */
static GtkWidget *find_row(RnSheet *sheet, GString *key, char **slot) {
    g_string_append_printf(key, "\x1e%u", sheet->section);
    while (g_hash_table_contains(sheet->rows, key->str))
        g_string_append_c(key, '+');
    *slot = g_string_free(key, FALSE);
    GtkWidget *row = g_hash_table_lookup(sheet->old_rows, *slot);
    g_hash_table_remove(sheet->old_rows, *slot);
    return row;
}

static void place_row(RnSheet *sheet, char *slot, GtkWidget *row) {
    if (!gtk_widget_get_parent(row))
        gtk_box_append(sheet->box, row);
    g_hash_table_insert(sheet->rows, slot, row);
    g_ptr_array_add(sheet->order, row);
}

static GtkWidget *label_new(const char *css_class) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "max-width-chars", 1, "lines", 12, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, css_class);
    return label;
}

static GtkWidget *build_button(RnSheet *sheet, const RnSheetButton *about, bool is_icon) {
    GtkWidget *button =
        is_icon ? rn_icon_button_new(about->icon, about->label) : gtk_button_new_with_label(about->label);
    if (!is_icon) {
        gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
        gtk_widget_add_css_class(button, "sheet-button");
    }
    if (!about->action)
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), add_binding(sheet, button, about->label));
    return button;
}

static void update_button(GtkWidget *button, const RnSheetButton *about) {
    if (!about->action) {
        retarget(binding_of(button), about->target);
        return;
    }
    if (about->parameter)
        rn_button_set_plain_action(GTK_BUTTON(button), about->action, about->parameter);
    else
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), about->action);
}

void rn_sheet_button(RnSheet *sheet, const RnSheetButton *button) {
    char *slot;
    GtkWidget *row = find_row(sheet, g_string_append(g_string_new("button "), button->label), &slot);
    if (!row)
        row = build_button(sheet, button, false);
    update_button(row, button);
    place_row(sheet, slot, row);
}

/* Adds their labels to a row's key. */
static GString *append_labels(GString *key, const RnSheetButton *buttons) {
    for (const RnSheetButton *button = buttons; button && button->label; button++)
        g_string_append(key, button->label);
    return key;
}

static void add_buttons(RnSheet *sheet, GtkWidget *row, const RnSheetButton *buttons, bool are_icons) {
    for (const RnSheetButton *button = buttons; button && button->label; button++)
        gtk_box_append(GTK_BOX(row), build_button(sheet, button, are_icons));
}

static void update_buttons(GtkWidget *first, const RnSheetButton *buttons) {
    for (GtkWidget *button = first; button; button = gtk_widget_get_next_sibling(button))
        update_button(button, buttons++);
}

void rn_sheet_buttons(RnSheet *sheet, const RnSheetButton *buttons) {
    char *slot;
    GtkWidget *row = find_row(sheet, append_labels(g_string_new("buttons "), buttons), &slot);
    if (!row) {
        row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
        gtk_widget_add_css_class(row, "sheet-buttons");
        add_buttons(sheet, row, buttons, false);
    }
    update_buttons(gtk_widget_get_first_child(row), buttons);
    place_row(sheet, slot, row);
}

static GtkWidget *icon_new(void) {
    return g_object_new(GTK_TYPE_IMAGE, "margin-end", 8, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

/* These leave a widget alone if it would look the same, which spares a new layout. Each gives the next widget. */
static GtkWidget *show_icon(GtkWidget *image, const char *icon) {
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
    gtk_widget_set_visible(image, icon != NULL);
    return gtk_widget_get_next_sibling(image);
}

static GtkWidget *show_text(GtkWidget *label, const char *text) {
    rn_label_show(GTK_LABEL(label), text);
    return gtk_widget_get_next_sibling(label);
}

static void show_help(GtkWidget *widget, const char *help) {
    g_autofree char *valid = help && *help ? g_utf8_make_valid(help, -1) : NULL;
    if (g_strcmp0(gtk_widget_get_tooltip_text(widget), valid) != 0)
        gtk_widget_set_tooltip_text(widget, valid);
}

void rn_sheet_line(RnSheet *sheet, const RnSheetLine *line) {
    char *slot;
    GtkWidget *row =
        find_row(sheet, append_labels(g_string_append(g_string_new("line "), line->title), line->buttons), &slot);
    if (!row) {
        row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
        gtk_widget_add_css_class(row, "sheet-line");
        gtk_box_append(GTK_BOX(row), icon_new());
        gtk_box_append(GTK_BOX(row),
                       g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "max-width-chars", 22, "width-request", line->icon ? -1 : LABEL_WIDTH + 2, NULL));
        GtkWidget *value =
            g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                         "max-width-chars", 1, "single-line-mode", TRUE, "margin-start", 7, NULL);
        gtk_widget_add_css_class(value, "dim-label");
        gtk_box_append(GTK_BOX(row), value);
        add_buttons(sheet, row, line->buttons, true);
    }
    rn_widget_set_class(row, "live", line->is_live);
    show_help(row, line->help);
    GtkWidget *title = show_icon(gtk_widget_get_first_child(row), line->icon);
    update_buttons(show_text(show_text(title, line->title), line->value), line->buttons);
    place_row(sheet, slot, row);
}

static GtkWidget *build_heading(RnSheet *sheet, const RnSheetButton *buttons) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), *title = label_new("heading");
    gtk_widget_add_css_class(row, "sheet-heading");
    gtk_widget_set_hexpand(title, TRUE);
    gtk_box_append(GTK_BOX(row), icon_new());
    gtk_box_append(GTK_BOX(row), title);
    add_buttons(sheet, row, buttons, true);
    return row;
}

void rn_sheet_heading(RnSheet *sheet, const char *title, const char *icon, const RnSheetButton *buttons) {
    sheet->section++;
    char *slot;
    GtkWidget *row = find_row(sheet, append_labels(g_string_new("heading "), buttons), &slot);
    if (!row)
        row = build_heading(sheet, buttons);
    update_buttons(show_text(show_icon(gtk_widget_get_first_child(row), icon), title), buttons);
    place_row(sheet, slot, row);
}

void rn_sheet_explain(RnSheet *sheet, const char *help) {
    show_help(sheet->order->pdata[sheet->order->len - 1], help);
}

void rn_sheet_text(RnSheet *sheet, const char *text, const char *css_class) {
    if (!text || !*text)
        return;
    char *slot;
    GtkWidget *row = find_row(sheet, g_string_append(g_string_new("text "), css_class), &slot);
    if (!row) {
        row = label_new(css_class);
        gtk_widget_add_css_class(row, "sheet-text");
    }
    show_text(row, text);
    place_row(sheet, slot, row);
}

static GtkWidget *build_value(RnSheet *sheet, const RnSheetValue *value, int label_width) {
    const RnValueSpec *spec = &value->spec;
    const char *name = spec->about->label && *spec->about->label ? rn_translate(spec->about->label) : _("Value");
    g_autofree char *step_label = g_strdup_printf(_("Change %s"), name);
    g_autofree char *reset_label = g_strdup_printf(_("Reset %s"), name);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3), *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    Binding *binding = add_binding(sheet, row, step_label);
    binding->label = label_new("sheet-label");
    binding->editor = GTK_WIDGET(rn_value_editor_new(sheet->workspace, spec));
    binding->reset = rn_icon_button_new("edit-clear-symbolic", reset_label);
    bool is_wide = value->formula || rn_value_editor_is_wide(RN_VALUE_EDITOR(binding->editor));
    const char *help = rn_translate(spec->about->help);
    g_autofree char *tooltip = g_strjoin("\n", name, *help ? help : NULL, NULL);
    /* A label that wraps would widen its column, so one that is too long is given a second line outright. */
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(sheet->box), name);
    int name_width;
    pango_layout_get_pixel_size(layout, &name_width, NULL);
    bool is_long = !is_wide && label_width == LABEL_WIDTH && name_width > LABEL_WIDTH;
    g_object_set(binding->label, "label", name, "width-request", label_width, "hexpand", is_wide, "wrap", FALSE,
                 "lines", is_long ? 2 : -1, "tooltip-text", tooltip, NULL);
    gtk_widget_set_visible(binding->reset, label_width == LABEL_WIDTH);
    gtk_widget_add_css_class(binding->reset, "reset");
    g_signal_connect_swapped(binding->editor, "changed", G_CALLBACK(on_changed), binding);
    g_signal_connect_swapped(binding->reset, "clicked", G_CALLBACK(on_clicked), binding);
    gtk_box_append(GTK_BOX(row), line);
    gtk_box_append(GTK_BOX(line), binding->label);
    gtk_box_append(GTK_BOX(is_wide ? row : line), binding->editor);
    gtk_box_append(GTK_BOX(line), binding->reset);
    gtk_widget_add_css_class(row, is_wide ? "sheet-wide" : "sheet-row");
    return row;
}

static GString *append_spec(GString *key, const RnValueSpec *spec) {
    g_string_append_printf(key, "value %d %p %p %s ", spec->takes_formula, (void *)spec->suggest, (void *)spec->name,
                           spec->unset_text ? spec->unset_text : "");
    rn_parameter_fingerprint(spec->about, key);
    return key;
}

static void update_value(GtkWidget *row, const RnSheetValue *value) {
    Binding *binding = binding_of(row);
    RnValueEditor *editor = RN_VALUE_EDITOR(binding->editor);
    if (g_strcmp0(binding->target.item, value->target.item) != 0 ||
        g_strcmp0(binding->target.part, value->target.part) != 0)
        rn_value_editor_revert(editor);
    retarget(binding, value->target);
    if (value->spec.takes_formula)
        rn_value_editor_set_pin(editor, value->target.item, value->target.key);
    rn_value_editor_set_context(editor, value->is_mixed, value->has_base);
    rn_value_editor_show(editor, value->literal, value->formula);
    rn_widget_set_class(row, "overridden", value->is_override);
    bool can_reset = (value->literal || value->formula || value->is_mixed) && !value->has_no_default;
    gtk_widget_set_child_visible(binding->reset, can_reset);
    rn_drag_offer(binding->label, value->drag_subject, NULL);
}

void rn_sheet_value(RnSheet *sheet, const RnSheetValue *value) {
    char *slot;
    GtkWidget *row = find_row(sheet, append_spec(g_string_new(value->formula ? "formula " : ""), &value->spec), &slot);
    if (!row)
        row = build_value(sheet, value, LABEL_WIDTH);
    update_value(row, value);
    place_row(sheet, slot, row);
}

void rn_sheet_pair(RnSheet *sheet, const RnSheetValue *first, const RnSheetValue *second) {
    char *slot;
    GtkWidget *row = find_row(sheet, append_spec(append_spec(g_string_new(NULL), &first->spec), &second->spec), &slot);
    if (!row) {
        row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
        gtk_widget_add_css_class(row, "sheet-pair");
        gtk_box_append(GTK_BOX(row), build_value(sheet, first, HALF_LABEL_WIDTH));
        gtk_box_append(GTK_BOX(row), build_value(sheet, second, HALF_LABEL_WIDTH));
    }
    update_value(gtk_widget_get_first_child(row), first);
    update_value(gtk_widget_get_last_child(row), second);
    place_row(sheet, slot, row);
}

static void on_expanded(RnSheet *sheet) {
    rn_workspace_announce(sheet->workspace, 0);
}

bool rn_sheet_group(RnSheet *sheet, const char *title, bool starts_open) {
    return rn_sheet_named_group(sheet, title, title, starts_open);
}

bool rn_sheet_named_group(RnSheet *sheet, const char *name, const char *title, bool starts_open) {
    char *slot;
    GtkWidget *row = find_row(sheet, g_string_append(g_string_new("group "), name), &slot);
    if (!row) {
        row = g_object_new(GTK_TYPE_EXPANDER, "expanded", starts_open, NULL);
        gtk_widget_add_css_class(row, "sheet-expander");
        g_signal_connect_swapped(row, "notify::expanded", G_CALLBACK(on_expanded), sheet);
    }
    if (g_strcmp0(gtk_expander_get_label(GTK_EXPANDER(row)), title) != 0) {
        gtk_expander_set_label(GTK_EXPANDER(row), title);
        rn_widget_set_label(row, title);
    }
    place_row(sheet, slot, row);
    return gtk_expander_get_expanded(GTK_EXPANDER(row));
}

void rn_sheet_string(RnSheet *sheet, RnSheetValue value, const char *string) {
    g_autoptr(JsonNode) literal = string ? rn_json_new_string(string) : NULL;
    value.literal = literal;
    rn_sheet_value(sheet, &value);
}

/* The whole */

void rn_sheet_begin(RnSheet *sheet) {
    GHashTable *empty = sheet->old_rows;
    sheet->old_rows = sheet->rows;
    sheet->rows = empty;
    sheet->section = 0;
}

static gboolean remove_row(void *slot, void *row, void *box) {
    gtk_box_remove(box, row);
    return TRUE;
}

void rn_sheet_end(RnSheet *sheet) {
    g_hash_table_foreach_remove(sheet->old_rows, remove_row, sheet->box);
    for (unsigned i = 0; i < sheet->order->len; i++) {
        GtkWidget *before = i > 0 ? sheet->order->pdata[i - 1] : NULL;
        if (gtk_widget_get_prev_sibling(sheet->order->pdata[i]) != before)
            gtk_box_reorder_child_after(sheet->box, sheet->order->pdata[i], before);
    }
    g_ptr_array_set_size(sheet->order, 0);
}

RnWorkspace *rn_sheet_workspace(RnSheet *sheet) {
    return sheet->workspace;
}

static void sheet_free(void *data) {
    RnSheet *sheet = data;
    g_hash_table_unref(sheet->old_rows);
    g_hash_table_unref(sheet->rows);
    g_ptr_array_unref(sheet->order);
    g_free(sheet);
}

RnSheet *rn_sheet_new(GtkBox *box, RnWorkspace *workspace) {
    RnSheet *sheet = g_new(RnSheet, 1);
    *sheet = (RnSheet){box, workspace, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_ptr_array_new()};
    g_object_set_data_full(G_OBJECT(box), "rn-sheet", sheet, sheet_free);
    return sheet;
}
