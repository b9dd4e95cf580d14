#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

enum {
    MOST_CHOICES = 2000
};

struct _RnWatchBar {
    RnPanel parent;
    GtkLabel *name, *count;
    GtkWidget *chooser, *strides;
};

G_DEFINE_FINAL_TYPE(RnWatchBar, rn_watch_bar, RN_TYPE_PANEL)

/* Of RnSeenObject. */
static GPtrArray *list_users(RnWatchBar *self) {
    RnMoment *moment = rn_play_moment(rn_panel_play(self));
    const RnDocument *graph = rn_panel_selection(self)->graph;
    return moment && graph ? rn_moment_users(moment, graph->path) : g_ptr_array_new();
}

static void rn_watch_bar_watch(RnPanel *panel, RnPlayNews news) {
    RnWatchBar *self = RN_WATCH_BAR(panel);
    RnPlay *play = rn_panel_play(self);
    if (!(news & RN_PLAY_NEWS_GLANCE))
        return;
    gtk_widget_set_visible(GTK_WIDGET(self), rn_play_moment(play) != NULL);
    gtk_widget_set_visible(self->strides, rn_play_state(play) == RN_PLAY_HALTED);
    if (!rn_play_moment(play))
        return;
    g_autoptr(GPtrArray) users = list_users(self);
    unsigned index = 0;
    bool is_user = g_ptr_array_find(users, rn_moment_find_object(rn_play_moment(play), rn_play_watched(play)), &index);
    g_autofree char *name =
        g_utf8_make_valid(is_user ? ((RnSeenObject *)users->pdata[index])->name : _("No object"), -1);
    g_autofree char *count = g_strdup_printf(_("%u of %u"), index + 1, users->len);
    rn_label_show(self->name, name);
    rn_label_show(self->count, count);
    gtk_widget_set_visible(GTK_WIDGET(self->count), users->len > 1);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "watch.choose", users->len > 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->chooser), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
}

static void on_picked(void *self, const RnRowData *row) {
    /* An inspector that shows an object follows, and one that shows a node stays on it. */
    if (rn_panel_selection(self)->focus < RN_FOCUS_GRAPH)
        rn_play_select(rn_panel_play(self), rn_handle_from_text(row->item));
    else
        rn_play_watch(rn_panel_play(self), rn_handle_from_text(row->item));
}

static void choose(GtkWidget *widget, const char *action, GVariant *parameter) {
    g_autoptr(GPtrArray) users = list_users(RN_WATCH_BAR(widget)), rows = rn_rows_new();
    for (unsigned i = 0; i < MIN(users->len, MOST_CHOICES); i++) {
        const RnSeenObject *user = users->pdata[i];
        g_autofree char *handle = rn_handle_to_text(user->handle), *place = g_strdup_printf("%u", i + 1);
        g_autofree char *origin = g_strjoin(" › ", user->source, *user->id ? user->id : NULL, NULL);
        rn_rows_add(rows, .title = user->name, .detail = place, .keywords = user->id, .help = origin, .item = handle);
    }
    rn_picker_show(RN_WATCH_BAR(widget)->chooser, NULL, _("Search Objects"), rows, on_picked, widget);
}

static void rn_watch_bar_class_init(RnWatchBarClass *class) {
    RN_PANEL_CLASS(class)->watch = rn_watch_bar_watch;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "watch.choose", NULL, choose);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("debugger/watch-bar"));
    RN_BIND(class, RnWatchBar, name);
    RN_BIND(class, RnWatchBar, count);
    RN_BIND(class, RnWatchBar, chooser);
    RN_BIND(class, RnWatchBar, strides);
}

static void rn_watch_bar_init(RnWatchBar *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
