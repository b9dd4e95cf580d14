#include "ui/widgets/name-dialog.h"

#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

typedef struct {
    RnNameQuestion question; /* It owns the subject, and has no other strings. */
    void *owner;
    AdwMessageDialog *dialog;
    GtkEditable *entry;
    GtkLabel *fault;
} Asking;

static void free_asking(void *asking) {
    g_free((char *)((Asking *)asking)->question.subject);
    g_free(asking);
}

static char *typed_name(const Asking *self) {
    return g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
}

static void on_changed(Asking *self) {
    g_autofree char *name = typed_name(self);
    g_autoptr(GError) error = NULL;
    adw_message_dialog_set_response_enabled(
        self->dialog, "accept", *name && self->question.check(self->owner, self->question.subject, name, &error));
    g_object_set(self->fault, "label", error ? error->message : "", "visible", error != NULL, NULL);
    rn_widget_set_class(self->entry, "error", error != NULL);
}

static void on_accepted(Asking *self) {
    g_autofree char *name = typed_name(self);
    self->question.accept(self->owner, self->question.subject, name);
}

void rn_ask_name(void *owner, const RnNameQuestion *question) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("widgets/name-dialog"));
    Asking *self = g_new(Asking, 1);
    *self = (Asking){{.subject = g_strdup(question->subject), .check = question->check, .accept = question->accept},
                     owner,
                     ADW_MESSAGE_DIALOG(gtk_builder_get_object(builder, "dialog")),
                     GTK_EDITABLE(gtk_builder_get_object(builder, "entry")),
                     GTK_LABEL(gtk_builder_get_object(builder, "fault"))};
    g_object_set_data_full(G_OBJECT(self->dialog), "rn-asking", self, free_asking);
    g_object_set(self->dialog, "heading", question->heading, "body", question->advice ?: "", "transient-for",
                 gtk_widget_get_root(owner), NULL);
    adw_message_dialog_set_response_label(self->dialog, "accept", question->button);
    gtk_editable_set_text(self->entry, question->name);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->dialog, "response::accept", G_CALLBACK(on_accepted), self);
    on_changed(self);
    gtk_window_present(GTK_WINDOW(self->dialog));
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}
