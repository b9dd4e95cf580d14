#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/widgets.h"

enum {
    SLICE_MICROSECONDS = 20000
};

struct _RnAnswerCard {
    RnPanel parent;
    GtkLabel *title, *text;
    GtkWidget *progress, *node_button, *tick_button;
    RnInquiry *inquiry;
    const RnAnswer *answer; /* The inquiry's, once it has one. */
    unsigned source;
};

G_DEFINE_FINAL_TYPE(RnAnswerCard, rn_answer_card, RN_TYPE_PANEL)

static void forget(RnAnswerCard *self) {
    g_clear_handle_id(&self->source, g_source_remove);
    g_clear_pointer(&self->inquiry, rn_inquiry_free);
    self->answer = NULL;
}

static void put_away(RnAnswerCard *self) {
    forget(self);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static gboolean work(void *data) {
    RnAnswerCard *self = data;
    double progress;
    const RnAnswer *answer = self->answer = rn_inquiry_work(self->inquiry, SLICE_MICROSECONDS, &progress);
    rn_label_show(self->text, answer ? answer->text : _("Replaying the game to find out…"));
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), progress);
    gtk_widget_set_visible(self->progress, !answer);
    gtk_widget_set_visible(self->node_button, answer && answer->file);
    gtk_widget_set_visible(self->tick_button, answer && answer->has_tick);
    gtk_widget_set_visible(gtk_widget_get_parent(self->node_button), answer && (answer->file || answer->has_tick));
    if (!answer)
        return G_SOURCE_CONTINUE;
    self->source = 0;
    return G_SOURCE_REMOVE;
}

static void on_asked(RnAnswerCard *self, RnQuestion *question) {
    forget(self);
    self->inquiry = g_steal_pointer(&question->inquiry);
    rn_label_show(self->title, question->title);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    if (work(self) == G_SOURCE_CONTINUE)
        self->source = g_idle_add(work, self);
}

static void go_to_node(GtkWidget *widget, const char *action, GVariant *parameter) {
    const RnAnswer *answer = RN_ANSWER_CARD(widget)->answer;
    if (answer && answer->file)
        rn_play_reveal(rn_panel_play(widget), answer->object, answer->file, answer->node);
}

static void go_to_tick(GtkWidget *widget, const char *action, GVariant *parameter) {
    if (RN_ANSWER_CARD(widget)->answer)
        rn_play_show_tick(rn_panel_play(widget), RN_ANSWER_CARD(widget)->answer->tick);
    go_to_node(widget, action, parameter);
}

static void close_card(GtkWidget *widget, const char *action, GVariant *parameter) {
    put_away(RN_ANSWER_CARD(widget));
}

/* An answer is about a game that stands still. */
static void rn_answer_card_watch(RnPanel *panel, RnPlayNews news) {
    if (rn_play_state(rn_panel_play(panel)) <= RN_PLAY_RUNNING && RN_ANSWER_CARD(panel)->inquiry)
        put_away(RN_ANSWER_CARD(panel));
}

static void rn_answer_card_attached(RnPanel *panel) {
    g_signal_connect_object(rn_panel_play(panel), "asked", G_CALLBACK(on_asked), panel, G_CONNECT_SWAPPED);
}

static void rn_answer_card_dispose(GObject *object) {
    forget(RN_ANSWER_CARD(object));
    G_OBJECT_CLASS(rn_answer_card_parent_class)->dispose(object);
}

static void rn_answer_card_class_init(RnAnswerCardClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = rn_answer_card_dispose;
    RN_PANEL_CLASS(class)->attached = rn_answer_card_attached;
    RN_PANEL_CLASS(class)->watch = rn_answer_card_watch;
    gtk_widget_class_install_action(widget_class, "answer.go-to-node", NULL, go_to_node);
    gtk_widget_class_install_action(widget_class, "answer.go-to-tick", NULL, go_to_tick);
    gtk_widget_class_install_action(widget_class, "answer.close", NULL, close_card);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "answer.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, RN_TEMPLATE("debugger/answer"));
    RN_BIND(class, RnAnswerCard, title);
    RN_BIND(class, RnAnswerCard, text);
    RN_BIND(class, RnAnswerCard, progress);
    RN_BIND(class, RnAnswerCard, node_button);
    RN_BIND(class, RnAnswerCard, tick_button);
}

static void rn_answer_card_init(RnAnswerCard *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
