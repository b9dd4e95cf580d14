/* The dialog in which the designer names a recorded playtest, and ticks the values that it should expect. */
#include "ui/playtests/playtests-private.h"

#include "graph/edit/playtest.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/widgets.h"

#define FACT_KEY "rn-fact"

enum {
    /* A search finds the rest. */
    MOST_ROWS = 40,
    MOST_CHOSEN = 200,
};

typedef struct {
    RnPlaytests *page;
    RnTranscript *transcript;
    GtkWindow *dialog;
    GtkEditable *name, *search;
    GtkLabel *fault;
    GtkListBox *list;
    GtkWidget *create;
} Asking;

static void free_asking(void *asking) {
    rn_transcript_free(((Asking *)asking)->transcript);
    g_free(asking);
}

static const RnProject *project_of(const Asking *self) {
    return rn_workspace_project(rn_panel_workspace(self->page));
}

static char *typed_name(const Asking *self) {
    return g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
}

static void check(Asking *self) {
    g_autoptr(GError) error = NULL;
    g_autofree char *name = typed_name(self);
    rn_playtest_check_name(project_of(self), name, &error);
    unsigned count = 0;
    for (unsigned i = 0; i < self->transcript->facts->len; i++)
        count += ((RnFact *)self->transcript->facts->pdata[i])->is_chosen;
    const char *fault = error                 ? error->message
                        : count == 0          ? _("Choose at least one value to expect.")
                        : count > MOST_CHOSEN ? _("Choose fewer values.")
                                              : NULL;
    g_object_set(self->fault, "label", fault ?: "", "visible", fault != NULL, NULL);
    rn_widget_set_class(self->name, "error", error != NULL);
    gtk_widget_set_sensitive(self->create, !fault);
}

static void on_toggled(GtkCheckButton *button, Asking *self) {
    ((RnFact *)g_object_get_data(G_OBJECT(button), FACT_KEY))->is_chosen = gtk_check_button_get_active(button);
    check(self);
}

static void add_row(Asking *self, RnFact *fact) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("playtests/fact"));
    GObject *button = gtk_builder_get_object(builder, "button");
    g_object_set(gtk_builder_get_object(builder, "title"), "label", fact->title, NULL);
    g_object_set(gtk_builder_get_object(builder, "value"), "label", fact->value, NULL);
    g_object_set(button, "active", fact->is_chosen, NULL);
    rn_widget_set_label(button, fact->title);
    g_object_set_data(button, FACT_KEY, fact);
    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), self);
    gtk_list_box_append(self->list, GTK_WIDGET(gtk_builder_get_object(builder, "row")));
}

static void show_facts(Asking *self) {
    const char *words = gtk_editable_get_text(self->search);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    for (unsigned i = 0, count = 0; i < self->transcript->facts->len; i++) {
        RnFact *fact = self->transcript->facts->pdata[i];
        bool is_wanted = count < MOST_ROWS || (fact->is_chosen && !*words);
        if (is_wanted && (!*words || g_str_match_string(words, fact->title, TRUE))) {
            add_row(self, fact);
            count++;
        }
    }
}

static void create(Asking *self) {
    g_autoptr(GError) error = NULL;
    g_autofree char *name = typed_name(self), *text = rn_transcript_to_flow(self->transcript, &error);
    g_auto(GStrv) formulas = rn_transcript_formulas(self->transcript);
    RnPlaytests *page = self->page;
    gtk_window_destroy(self->dialog);
    if (!text) {
        rn_alert(page, _("Cannot Make a Playtest"), error->message);
        return;
    }
    const RnDocument *playtest = rn_playtests_add(page, name, text, formulas);
    if (playtest)
        rn_playtests_run(page, playtest->path);
}

void rn_playtests_ask_for_expectations(RnPlaytests *page, RnTranscript *transcript) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("playtests/expectations"));
    Asking *self = g_new(Asking, 1);
    *self = (Asking){page,
                     transcript,
                     GTK_WINDOW(gtk_builder_get_object(builder, "dialog")),
                     GTK_EDITABLE(gtk_builder_get_object(builder, "name")),
                     GTK_EDITABLE(gtk_builder_get_object(builder, "search")),
                     GTK_LABEL(gtk_builder_get_object(builder, "fault")),
                     GTK_LIST_BOX(gtk_builder_get_object(builder, "list")),
                     GTK_WIDGET(gtk_builder_get_object(builder, "create"))};
    g_object_set_data_full(G_OBJECT(self->dialog), "rn-asking", self, free_asking);
    g_autofree char *name = rn_playtest_spare_name(project_of(self), "recorded");
    g_autofree char *heading =
        g_strdup_printf(_("Expect After %.1f Seconds"), (double)transcript->tick / RN_TICKS_PER_SECOND);
    gtk_editable_set_text(self->name, name);
    g_object_set(gtk_builder_get_object(builder, "heading"), "label", heading, NULL);
    g_object_set(gtk_builder_get_object(builder, "caution"), "visible", transcript->was_edited, NULL);
    g_signal_connect_swapped(self->name, "changed", G_CALLBACK(check), self);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(show_facts), self);
    g_signal_connect_swapped(self->create, "clicked", G_CALLBACK(create), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(gtk_window_close), self->dialog);
    show_facts(self);
    check(self);
    gtk_window_set_transient_for(self->dialog, GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(page))));
    gtk_window_present(self->dialog);
    gtk_widget_grab_focus(GTK_WIDGET(self->name));
}
