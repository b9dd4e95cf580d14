#include "ui/help/help-window.h"

#include "graph/edit/match.h"
#include "graph/review/project-scope.h"
#include "runtime/catalog.h"
#include "runtime/schema/i18n.h"
#include "ui/help/example-view.h"
#include "ui/values/icons.h"
#include "ui/widgets/list.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

#define WINDOW_KEY "rn-help-window"

enum {
    MAX_MATCHES = 100,
    CHAPTER_BONUS = 1,
    MAX_UNWRAPPED = 56, /* A label that may wrap is given less room than it could have. */
};

struct _RnHelpWindow {
    AdwWindow parent;
    AdwToastOverlay *toasts;
    GtkWidget *search, *sections;
    RnRowList *index;
    GtkStack *stack;
    GtkScrolledWindow *scroller;
    GtkLabel *heading, *group, *summary;
    RnExampleView *example;
    RnHelp *help;
    GArray *matchables; /* One for each topic. */
    GPtrArray *trail;   /* The topics that have been shown, the present one last. */
};

G_DEFINE_FINAL_TYPE(RnHelpWindow, rn_help_window, ADW_TYPE_WINDOW)

/* The index */

typedef struct {
    const RnHelpTopic *topic;
    int score;
} Match;

static int by_score(const void *a, const void *b) {
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

static int by_title(const void *a, const void *b) {
    return g_utf8_collate(((const Match *)a)->topic->title, ((const Match *)b)->topic->title);
}

static void add_row(GPtrArray *rows, const RnHelpTopic *topic, bool names_group) {
    bool is_node = !g_str_has_prefix(topic->id, RN_TOPIC_COMPONENT);
    rn_rows_add(rows, .title = topic->title, .detail = names_group ? topic->group : NULL, .help = topic->summary,
                .icon = is_node        ? "rn-node-symbolic"
                        : topic->owner ? rn_icon_of_component(topic->owner)
                                       : "rn-graph-symbolic",
                .icon_class = is_node ? rn_class_of_role(topic->role) : NULL, .item = topic->id);
}

/* Topics of one group come together. */
static void list_chapters(const GPtrArray *topics, GPtrArray *rows) {
    g_autoptr(GArray) group = g_array_new(FALSE, FALSE, sizeof(Match));
    for (unsigned i = 0; i < topics->len; i++) {
        const RnHelpTopic *topic = topics->pdata[i], *next = i + 1 < topics->len ? topics->pdata[i + 1] : NULL;
        if (!topic->is_chapter)
            continue;
        g_array_append_val(group, ((Match){topic}));
        if (next && next->is_chapter && g_str_equal(next->group, topic->group))
            continue;
        g_array_sort(group, by_title);
        rn_rows_add(rows, .title = topic->group, .is_heading = true);
        for (unsigned j = 0; j < group->len; j++)
            add_row(rows, g_array_index(group, Match, j).topic, false);
        g_array_set_size(group, 0);
    }
}

static GPtrArray *list_rows(RnHelpWindow *self) {
    const GPtrArray *topics = rn_help_topics(self->help);
    g_auto(GStrv) words = rn_match_words(gtk_editable_get_text(GTK_EDITABLE(self->search)));
    GPtrArray *rows = rn_rows_new();
    if (!words[0]) {
        list_chapters(topics, rows);
        return rows;
    }
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
    for (unsigned i = 0; i < topics->len; i++) {
        const RnHelpTopic *topic = topics->pdata[i];
        int score = rn_match_score(&g_array_index(self->matchables, RnMatchable, i), words);
        if (score > 0)
            g_array_append_val(matches, ((Match){topic, score + (topic->is_chapter ? CHAPTER_BONUS : 0)}));
    }
    g_array_sort(matches, by_score);
    for (unsigned i = 0; i < MIN(matches->len, MAX_MATCHES); i++)
        add_row(rows, g_array_index(matches, Match, i).topic, true);
    rn_rows_add_rest(rows, matches->len - rows->len);
    return rows;
}

static void on_search(RnHelpWindow *self) {
    g_autoptr(GPtrArray) rows = list_rows(self);
    rn_row_list_set(self->index, rows);
}

/* The page */

static GtkWidget *line_row_new(const RnHelpLine *line) {
    /* The rows take markup. */
    g_autofree char *title = g_markup_escape_text(line->title, -1);
    g_autofree char *text = g_markup_escape_text(line->text ? line->text : "", -1);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", text, NULL);
    if (line->facts) {
        GtkWidget *facts =
            g_object_new(GTK_TYPE_LABEL, "label", line->facts, "wrap", strlen(line->facts) > MAX_UNWRAPPED,
                         "max-width-chars", 40, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, NULL);
        gtk_widget_add_css_class(facts, "help-facts");
        adw_action_row_add_suffix(row, facts);
    }
    if (line->topic) {
        adw_action_row_add_suffix(row, gtk_image_new_from_icon_name("go-next-symbolic"));
        gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", line->topic->id);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "help.go");
    }
    return GTK_WIDGET(row);
}

static void show_lines(RnHelpWindow *self, const GArray *lines) {
    while (gtk_widget_get_first_child(self->sections))
        gtk_box_remove(GTK_BOX(self->sections), gtk_widget_get_first_child(self->sections));
    AdwPreferencesGroup *group = NULL;
    for (unsigned i = 0; i < lines->len; i++) {
        const RnHelpLine *line = &g_array_index(lines, RnHelpLine, i);
        if (i == 0 || !g_str_equal(line->section, line[-1].section)) {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", line->section, NULL);
            gtk_box_append(GTK_BOX(self->sections), GTK_WIDGET(group));
        }
        adw_preferences_group_add(group, line_row_new(line));
    }
}

static const RnHelpTopic *present_topic(RnHelpWindow *self) {
    return self->trail->len > 0 ? self->trail->pdata[self->trail->len - 1] : NULL;
}

static void show_page(RnHelpWindow *self) {
    const RnHelpTopic *topic = present_topic(self);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "help.back", self->trail->len > 1);
    gtk_stack_set_visible_child_name(self->stack, topic ? "page" : "start");
    rn_row_list_select(self->index, topic ? topic->id : NULL);
    /* The focus may be on a link that is about to go, or in a game that is about to stop. */
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (!topic || !focus || gtk_widget_is_ancestor(focus, GTK_WIDGET(self->stack)))
        gtk_widget_grab_focus(self->search);
    if (!topic)
        return;
    rn_label_show(self->heading, topic->title);
    rn_label_show(self->group, topic->group);
    rn_label_show(self->summary, topic->summary);
    RnExample *example = rn_example_new(self->help, topic);
    RnScope *scope = rn_project_new_scope(example->project, rn_builtin_catalog(), NULL);
    g_autoptr(GArray) lines = rn_help_list_lines(self->help, topic, example, scope);
    show_lines(self, lines);
    rn_example_view_show(self->example, example, scope);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void go_to(RnHelpWindow *self, const char *id) {
    const RnHelpTopic *topic = id ? rn_help_look_up(self->help, id) : NULL;
    if (self->trail->len > 0 && topic == present_topic(self))
        return;
    g_ptr_array_add(self->trail, (RnHelpTopic *)topic);
    show_page(self);
}

static void on_chosen(RnHelpWindow *self, const RnRowData *row) {
    if (row->item)
        go_to(self, row->item);
}

static void on_search_entered(RnHelpWindow *self) {
    g_autoptr(GPtrArray) rows = list_rows(self);
    if (rows->len > 0)
        on_chosen(self, rn_row_data(rows->pdata[0]));
}

static void on_copied(RnHelpWindow *self) {
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(_("Copied. Paste it into a graph with Ctrl+V.")));
}

static void follow_link(GtkWidget *self, const char *action, GVariant *topic) {
    go_to(RN_HELP_WINDOW(self), g_variant_get_string(topic, NULL));
}

static void go_back(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnHelpWindow *self = RN_HELP_WINDOW(widget);
    g_ptr_array_set_size(self->trail, (int)self->trail->len - 1);
    show_page(self);
}

static void start_search(GtkWidget *self, const char *action, GVariant *parameter) {
    gtk_widget_grab_focus(RN_HELP_WINDOW(self)->search);
}

/* The window */

static gboolean rn_help_window_close_request(GtkWindow *window) {
    g_object_set_data(G_OBJECT(gtk_window_get_transient_for(window)), WINDOW_KEY, NULL);
    return GTK_WINDOW_CLASS(rn_help_window_parent_class)->close_request(window);
}

void rn_help_window_open(GtkWindow *parent, const char *topic) {
    RnHelpWindow *self = g_object_get_data(G_OBJECT(parent), WINDOW_KEY);
    if (!self)
        self = g_object_new(RN_TYPE_HELP_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE, NULL);
    g_object_set_data(G_OBJECT(parent), WINDOW_KEY, self);
    go_to(self, topic);
    gtk_window_present(GTK_WINDOW(self));
}

static void rn_help_window_finalize(GObject *object) {
    RnHelpWindow *self = RN_HELP_WINDOW(object);
    g_array_unref(self->matchables);
    g_ptr_array_unref(self->trail);
    rn_help_free(self->help);
    G_OBJECT_CLASS(rn_help_window_parent_class)->finalize(object);
}

static void rn_help_window_class_init(RnHelpWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = rn_help_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = rn_help_window_close_request;
    g_type_ensure(RN_TYPE_EXAMPLE_VIEW);
    g_type_ensure(RN_TYPE_ROW_LIST);
    gtk_widget_class_install_action(widget, "help.go", "s", follow_link);
    gtk_widget_class_install_action(widget, "help.back", NULL, go_back);
    gtk_widget_class_install_action(widget, "help.search", NULL, start_search);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_f, GDK_CONTROL_MASK, "help.search", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget, RN_TEMPLATE("help/help-window"));
    RN_BIND(class, RnHelpWindow, toasts);
    RN_BIND(class, RnHelpWindow, search);
    RN_BIND(class, RnHelpWindow, sections);
    RN_BIND(class, RnHelpWindow, index);
    RN_BIND(class, RnHelpWindow, stack);
    RN_BIND(class, RnHelpWindow, scroller);
    RN_BIND(class, RnHelpWindow, heading);
    RN_BIND(class, RnHelpWindow, group);
    RN_BIND(class, RnHelpWindow, summary);
    RN_BIND(class, RnHelpWindow, example);
    RN_BIND_CALLBACK(class, on_search);
    RN_BIND_CALLBACK(class, on_search_entered);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_copied);
    RN_BIND_CALLBACK(class, gtk_window_close);
}

static void rn_help_window_init(RnHelpWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->help = rn_help_new(rn_builtin_catalog());
    self->trail = g_ptr_array_new();
    self->matchables = g_array_new(FALSE, FALSE, sizeof(RnMatchable));
    g_array_set_clear_func(self->matchables, (GDestroyNotify)rn_matchable_clear);
    const GPtrArray *topics = rn_help_topics(self->help);
    for (unsigned i = 0; i < topics->len; i++) {
        const RnHelpTopic *topic = topics->pdata[i];
        RnMatchable matchable = rn_matchable_new(topic->title, topic->keywords, topic->group);
        g_array_append_val(self->matchables, matchable);
    }
    on_search(self);
}
