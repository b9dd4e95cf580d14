#include "ui/window/welcome.h"

#include "graph/build/build.h"
#include "graph/project/template.h"
#include "runtime/catalog.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "ui/view/picture.h"
#include "ui/widgets/job.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

enum {
    PICTURE_SIDE = 480,
    ICON_SIDE = 64,
};

struct _RnWelcome {
    AdwBin parent;
    GtkFlowBox *examples;
    AdwPreferencesGroup *recent;
    bool is_filled;
};

G_DEFINE_FINAL_TYPE(RnWelcome, rn_welcome, ADW_TYPE_BIN)

/* A picture that is made on another thread: of a template, or else of a project's icon. */
typedef struct {
    const RnTemplate *example;
    char *folder;
    GdkTexture *texture;
} Order;

static GdkTexture *paint_example(const RnTemplate *example) {
    g_autoptr(RnProject) project = rn_template_open(example);
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, NULL);
    return package ? rn_picture_of_game(package, PICTURE_SIDE) : NULL;
}

static GdkTexture *paint_icon(const char *folder) {
    g_autoptr(RnDocument) settings = rn_document_read(folder, RN_SETTINGS_FILE);
    g_autofree char *path = rn_path_clean(rn_settings_get_string(settings->json, "icon", ""));
    g_autofree char *file = g_build_filename(folder, path, NULL);
    g_autoptr(GBytes) bytes = rn_read_file(file, NULL);
    return bytes ? rn_picture_of_image(bytes, ICON_SIDE) : NULL;
}

static void paint(RnJob *job, void *data) {
    Order *order = data;
    order->texture = order->example ? paint_example(order->example) : paint_icon(order->folder);
}

static void show(void *widget, RnJob *job, void *data) {
    if (((Order *)data)->texture)
        g_object_set(widget, "paintable", ((Order *)data)->texture, NULL);
}

static void free_order(void *data) {
    Order *order = data;
    g_free(order->folder);
    g_clear_object(&order->texture);
    g_free(order);
}

static void order_picture(void *widget, Order order) {
    static const RnJobKind kind = {paint, show, free_order};
    rn_job_start(&kind, widget, g_memdup2(&order, sizeof order));
}

static void add_example(RnWelcome *self, const RnTemplate *example) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("window/example"));
    GtkWidget *card = GTK_WIDGET(gtk_builder_get_object(builder, "card"));
    g_object_set(gtk_builder_get_object(builder, "title"), "label", rn_translate(example->label), NULL);
    g_object_set(gtk_builder_get_object(builder, "help"), "label", rn_translate(example->help), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_LABEL, rn_translate(example->label),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, rn_translate(example->help), -1);
    gtk_widget_set_name(card, example->id);
    gtk_flow_box_append(self->examples, card);
    order_picture(gtk_builder_get_object(builder, "picture"), (Order){example});
}

static void on_example_chosen(RnWelcome *self, GtkWidget *card) {
    gtk_widget_activate_action(card, "win.open-example", "s", gtk_widget_get_name(card));
}

static void add_recent(RnWelcome *self, const char *folder) {
    g_autofree char *name = g_path_get_basename(folder), *above = g_path_get_dirname(folder);
    g_autofree char *shown = rn_path_to_show(above);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, "title-lines", 1,
                                     "subtitle-lines", 1, NULL);
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "icon-name", RN_APP_ID, "icon-size", GTK_ICON_SIZE_LARGE,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    g_object_set(row, "title", name, "subtitle", shown, NULL);
    adw_action_row_add_prefix(row, icon);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", folder);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-recent");
    adw_preferences_group_add(self->recent, GTK_WIDGET(row));
    gtk_widget_set_visible(GTK_WIDGET(self->recent), TRUE);
    order_picture(icon, (Order){.folder = g_strdup(folder)});
}

void rn_welcome_fill(RnWelcome *self, RnApplication *application) {
    if (self->is_filled)
        return;
    self->is_filled = true;
    unsigned count = 0;
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++) {
        if (!g_str_equal(entry->id, RN_DEFAULT_TEMPLATE)) {
            add_example(self, entry);
            count++;
        }
    }
    gtk_flow_box_set_max_children_per_line(self->examples, CLAMP(count, 1, 3));
    g_auto(GStrv) folders = rn_application_recent_projects(application);
    for (char **folder = folders; *folder; folder++)
        add_recent(self, *folder);
}

static void rn_welcome_class_init(RnWelcomeClass *class) {
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("window/welcome"));
    RN_BIND(class, RnWelcome, examples);
    RN_BIND(class, RnWelcome, recent);
    RN_BIND_CALLBACK(class, on_example_chosen);
}

static void rn_welcome_init(RnWelcome *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
