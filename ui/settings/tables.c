/* The settings' lists of named things. Their commands take a table and an entry's name. */
#include "ui/settings/settings-private.h"

#include "runtime/catalog.h"
#include "runtime/schema/keys.h"
#include "ui/values/choices.h"
#include "ui/values/controls.h"
#include "ui/widgets/name-dialog.h"
#include "ui/widgets/picker.h"

#define ACTION_KEY "rn-input-action"

static JsonObject *entries_of(RnSettings *self, RnTable table) {
    return rn_json_as_object(rn_project_setting(rn_settings_project(self), rn_table_key(table)));
}

/* Takes the literal, which may be NULL. */
static void set_entry(RnSettings *self, const char *label, RnTable table, const char *name, JsonNode *literal) {
    g_autoptr(JsonNode) taken = literal;
    rn_edit_set_entry(rn_settings_begin(self, label), table, name, taken);
    rn_workspace_end(self->workspace);
}

/* Names. A question's subject is the table's number as a digit, and then the old name. */

static RnTable table_in(const char *subject) {
    return (RnTable)g_ascii_digit_value(*subject);
}

static bool check_name(void *self, const char *subject, const char *name, GError **error) {
    return g_str_equal(name, subject + 1) ||
           rn_table_check_name(rn_settings_project(self), table_in(subject), name, error);
}

static void accept_new(void *self, const char *subject, const char *name) {
    set_entry(self, table_in(subject) == RN_TABLE_INPUT ? _("Add Input Action") : _("Add Collision Layer"),
              table_in(subject), name, rn_json_new_array(json_array_new()));
}

static void accept_rename(void *data, const char *subject, const char *name) {
    RnSettings *self = data;
    g_autoptr(GError) error = NULL;
    rn_edit_rename_entry(rn_settings_begin(self, _("Rename")), rn_settings_project(self), rn_builtin_catalog(),
                         table_in(subject), subject + 1, name, &error);
    rn_workspace_end_unless(self->workspace, error);
}

static void ask_for_new(GtkWidget *self, RnTable table, const char *heading) {
    g_autofree char *subject = g_strdup_printf("%u", table);
    rn_ask_name(self, &(RnNameQuestion){heading, C_("button", "Add"), "", subject, check_name, accept_new});
}

static void add_action(GtkWidget *self, const char *action, GVariant *parameter) {
    ask_for_new(self, RN_TABLE_INPUT, _("New Input Action"));
}

static void add_layer(GtkWidget *self, const char *action, GVariant *parameter) {
    ask_for_new(self, RN_TABLE_LAYERS, _("New Collision Layer"));
}

static void rename_entry(GtkWidget *self, const char *action, GVariant *parameter) {
    const char *subject = g_variant_get_string(parameter, NULL);
    rn_ask_name(self, &(RnNameQuestion){_("Rename"), _("Rename"), subject + 1, subject, check_name, accept_rename});
}

static void remove_entry(GtkWidget *self, const char *action, GVariant *parameter) {
    const char *subject = g_variant_get_string(parameter, NULL);
    set_entry(RN_SETTINGS(self), _("Remove"), table_in(subject), subject + 1, NULL);
}

/* Globals */

/* A global is called as its graph is, with a capital, until it is renamed. */
static void on_graph_picked(void *self, const RnRowData *row) {
    g_autofree char *stem = g_strdup(row->item);
    stem[0] = g_ascii_toupper(stem[0]);
    g_autofree char *name = g_strdup(stem);
    for (unsigned number = 2; rn_table_has(rn_settings_project(self), RN_TABLE_GLOBALS, name); number++)
        rn_number_name(&name, stem, number);
    set_entry(self, _("Add Global"), RN_TABLE_GLOBALS, name, rn_json_new_string(row->item));
}

static void add_global(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnSettings *self = RN_SETTINGS(widget);
    g_autoptr(GPtrArray) rows = rn_suggest_graphs(self->workspace);
    rn_picker_show(self->add_global, NULL, _("Search Graphs"), rows, on_graph_picked, self);
}

/* Keys */

static const RnBuiltinAction *find_builtin(const char *name) {
    for (const RnBuiltinAction *action = rn_builtin_actions; action->name; action++)
        if (g_str_equal(action->name, name))
            return action;
    return NULL;
}

/* The names of an action's keys, borrowed. One that the file spells otherwise gets its usual name. */
static GPtrArray *list_keys(RnSettings *self, const char *action) {
    GPtrArray *keys = g_ptr_array_new();
    JsonObject *own = entries_of(self, RN_TABLE_INPUT);
    JsonArray *typed = own ? rn_json_as_array(json_object_get_member(own, action)) : NULL;
    for (unsigned i = 0; typed && i < json_array_get_length(typed); i++) {
        const char *name = rn_json_as_string(json_array_get_element(typed, i));
        RnKey key = name ? rn_key_from_name(name) : RN_KEY_NONE;
        if (name)
            g_ptr_array_add(keys, (char *)(key == RN_KEY_NONE ? name : rn_key_name(key)));
    }
    const RnBuiltinAction *builtin = typed ? NULL : find_builtin(action);
    for (const char *const *key = builtin ? builtin->keys : NULL; key && *key; key++)
        g_ptr_array_add(keys, (char *)*key);
    return keys;
}

static void bind_key(RnSettings *self, const char *action, const char *key, bool is_bound) {
    g_autoptr(GPtrArray) keys = list_keys(self, action);
    JsonArray *changed = json_array_new();
    for (unsigned i = 0; i < keys->len; i++)
        if (!g_str_equal(keys->pdata[i], key))
            json_array_add_string_element(changed, keys->pdata[i]);
    if (is_bound)
        json_array_add_string_element(changed, key);
    set_entry(self, is_bound ? _("Add Key") : _("Remove Key"), RN_TABLE_INPUT, action, rn_json_new_array(changed));
}

/* Each response but the cancelling one is the name of a key. */
static void on_key_chosen(RnSettings *self, const char *response, GObject *dialog) {
    if (rn_key_from_name(response) != RN_KEY_NONE)
        bind_key(self, g_object_get_data(dialog, ACTION_KEY), response, true);
}

static void choose_key(void *dialog, const char *name) {
    adw_message_dialog_response(dialog, name);
    gtk_window_close(dialog);
}

static gboolean on_key_pressed(GtkWindow *dialog, unsigned keyval, unsigned keycode, GdkModifierType state) {
    RnKey key = rn_key_from_keycode(keycode);
    GtkWidget *focus = gtk_window_get_focus(dialog);
    if (key == RN_KEY_NONE || (focus && gtk_widget_get_ancestor(focus, RN_TYPE_PICKER)))
        return FALSE;
    choose_key(dialog, rn_key_name(key));
    return TRUE;
}

static void on_control_picked(void *dialog, const RnRowData *row) {
    choose_key(dialog, row->item);
}

static void on_controls_clicked(GtkWidget *button, void *dialog) {
    g_autoptr(GPtrArray) rows = rn_rows_new();
    rn_rows_add_controls(rows);
    rn_picker_show(button, NULL, _("Search Controls"), rows, on_control_picked, dialog);
}

static void add_key(GtkWidget *self, const char *action, GVariant *name) {
    AdwMessageDialog *dialog = rn_dialog_show(self, RN_TEMPLATE("settings/dialogs"), "key", G_CALLBACK(on_key_chosen));
    adw_message_dialog_format_body(dialog, _("Press the key for “%s”, or choose a button of the mouse."),
                                   g_variant_get_string(name, NULL));
    g_object_set_data_full(G_OBJECT(dialog), ACTION_KEY, g_variant_dup_string(name, NULL), g_free);
    g_signal_connect(adw_message_dialog_get_extra_child(dialog), "clicked", G_CALLBACK(on_controls_clicked), dialog);
    gtk_event_controller_set_propagation_phase(
        rn_widget_listen(dialog, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed), dialog),
        GTK_PHASE_CAPTURE);
}

static void remove_key(GtkWidget *self, const char *action, GVariant *parameter) {
    const char *name, *key;
    g_variant_get(parameter, "(&s&s)", &name, &key);
    bind_key(RN_SETTINGS(self), name, key, false);
}

void rn_settings_install_table_actions(GtkWidgetClass *class) {
    gtk_widget_class_install_action(class, "settings.add-global", NULL, add_global);
    gtk_widget_class_install_action(class, "settings.add-action", NULL, add_action);
    gtk_widget_class_install_action(class, "settings.add-layer", NULL, add_layer);
    gtk_widget_class_install_action(class, "settings.rename", "s", rename_entry);
    gtk_widget_class_install_action(class, "settings.remove", "s", remove_entry);
    gtk_widget_class_install_action(class, "settings.add-key", "s", add_key);
    gtk_widget_class_install_action(class, "settings.remove-key", "(ss)", remove_key);
}

/* Rows */

static AdwActionRow *add_row(GtkListBox *list, const char *title, const char *subtitle) {
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "focusable", FALSE, "title-lines", 1, NULL);
    g_object_set(row, "title", title, "subtitle", subtitle ? subtitle : "", NULL);
    gtk_list_box_append(list, GTK_WIDGET(row));
    return row;
}

/* Takes the label. */
static GtkWidget *add_button(AdwActionRow *row, const char *icon, char *label, const char *action, GVariant *target) {
    GtkWidget *button = rn_icon_button_new(icon, label);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    adw_action_row_add_suffix(row, button);
    g_free(label);
    return button;
}

static GVariant *subject_of(RnTable table, const char *name) {
    return g_variant_new_printf("%u%s", table, name);
}

static void add_own_buttons(AdwActionRow *row, RnTable table, const char *name) {
    add_button(row, "document-edit-symbolic", g_strdup_printf(_("Rename %s"), name), "settings.rename",
               subject_of(table, name));
    add_button(row, "user-trash-symbolic", g_strdup_printf(_("Remove %s"), name), "settings.remove",
               subject_of(table, name));
}

static AdwActionRow *add_action_row(RnSettings *self, const char *name) {
    AdwActionRow *row = add_row(self->actions, name, NULL);
    g_autoptr(GPtrArray) keys = list_keys(self, name);
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        GtkWidget *chip =
            add_button(row, "window-close-symbolic", g_strdup_printf(_("Remove %1$s from %2$s"), key, name),
                       "settings.remove-key", g_variant_new("(ss)", name, key));
        GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(content), gtk_label_new(key));
        gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("window-close-symbolic"));
        gtk_button_set_child(GTK_BUTTON(chip), content);
        gtk_widget_set_css_classes(chip, (const char *[]){"key-chip", NULL});
    }
    add_button(row, "list-add-symbolic", g_strdup_printf(_("Add a Key to %s"), name), "settings.add-key",
               g_variant_new_string(name));
    return row;
}

static void list_actions(RnSettings *self) {
    JsonObject *own = entries_of(self, RN_TABLE_INPUT);
    for (RnJsonMember action = rn_json_members(own); rn_json_next(&action);)
        if (!find_builtin(action.key))
            add_own_buttons(add_action_row(self, action.key), RN_TABLE_INPUT, action.key);
    for (const RnBuiltinAction *action = rn_builtin_actions; action->name; action++) {
        GtkWidget *reset = add_button(add_action_row(self, action->name), "edit-undo-symbolic",
                                      g_strdup_printf(_("Reset %s"), action->name), "settings.remove",
                                      subject_of(RN_TABLE_INPUT, action->name));
        gtk_widget_set_child_visible(reset, own && json_object_has_member(own, action->name));
    }
}

static void list_layers(RnSettings *self) {
    g_autoptr(GPtrArray) layers = rn_project_layers(rn_settings_project(self));
    add_row(self->layers, RN_DEFAULT_LAYER, _("Everything is on this one unless it says otherwise"));
    for (unsigned i = 1; i < layers->len; i++)
        add_own_buttons(add_row(self->layers, layers->pdata[i], NULL), RN_TABLE_LAYERS, layers->pdata[i]);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "settings.add-layer", layers->len < RN_MAX_LAYERS);
}

static void list_globals(RnSettings *self) {
    for (RnJsonMember global = rn_json_members(entries_of(self, RN_TABLE_GLOBALS)); rn_json_next(&global);)
        add_own_buttons(add_row(self->globals, global.key, rn_json_as_string(global.value)), RN_TABLE_GLOBALS,
                        global.key);
}

static void empty(GtkListBox *list) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void rn_settings_show_tables(RnSettings *self) {
    g_autoptr(GString) tables = g_string_new(NULL);
    for (RnTable table = RN_TABLE_GLOBALS; table <= RN_TABLE_LAYERS; table++) {
        JsonNode *entries = rn_project_setting(rn_settings_project(self), rn_table_key(table));
        if (entries)
            rn_json_append(g_string_append_c(tables, '\n'), entries);
    }
    if (g_strcmp0(tables->str, self->shown_tables) == 0)
        return;
    g_free(self->shown_tables);
    self->shown_tables = g_strdup(tables->str);
    empty(self->globals);
    empty(self->actions);
    empty(self->layers);
    list_globals(self);
    list_actions(self);
    list_layers(self);
}
