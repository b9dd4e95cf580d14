#include "ui/widgets/progress.h"

#include "ui/widgets/template.h"

#define WINDOW_KEY "rn-progress"

enum {
    POLL_MS = 120
};

typedef struct {
    RnJob *job;
    char *label;
} Watched;

struct _RnProgress {
    AdwBin parent;
    GtkLabel *label;
    GtkProgressBar *bar;
    GArray *watched; /* The oldest is the one that shows. */
    unsigned source;
};

G_DEFINE_FINAL_TYPE(RnProgress, rn_progress, ADW_TYPE_BIN)

static void clear_watched(void *data) {
    rn_job_unref(((Watched *)data)->job);
    g_free(((Watched *)data)->label);
}

static gboolean poll_jobs(void *data) {
    RnProgress *self = data;
    for (unsigned i = self->watched->len; i-- > 0;) {
        const RnJob *job = g_array_index(self->watched, Watched, i).job;
        if (rn_job_has_ended(job) || rn_job_is_cancelled(job))
            g_array_remove_index(self->watched, i);
    }
    gtk_widget_set_visible(GTK_WIDGET(self), self->watched->len > 0);
    if (self->watched->len == 0) {
        self->source = 0;
        return G_SOURCE_REMOVE;
    }
    const Watched *first = &g_array_index(self->watched, Watched, 0);
    gtk_label_set_text(self->label, first->label);
    if (rn_job_fraction(first->job) < 0)
        gtk_progress_bar_pulse(self->bar);
    else
        gtk_progress_bar_set_fraction(self->bar, rn_job_fraction(first->job));
    return G_SOURCE_CONTINUE;
}

RnJob *rn_progress_start(const char *label, const RnJobKind *kind, void *owner, void *data) {
    RnProgress *self = g_object_get_data(G_OBJECT(gtk_widget_get_root(owner)), WINDOW_KEY);
    RnJob *job = rn_job_start(kind, owner, data);
    g_array_append_val(self->watched, ((Watched){rn_job_ref(job), g_utf8_make_valid(label, -1)}));
    if (!self->source)
        self->source = g_timeout_add(POLL_MS, poll_jobs, self);
    return job;
}

static void on_cancel(RnProgress *self) {
    if (self->watched->len > 0)
        rn_job_cancel(g_array_index(self->watched, Watched, 0).job);
}

static void rn_progress_root(GtkWidget *widget) {
    GTK_WIDGET_CLASS(rn_progress_parent_class)->root(widget);
    g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, widget);
}

static void rn_progress_dispose(GObject *object) {
    RnProgress *self = RN_PROGRESS(object);
    for (unsigned i = 0; self->watched && i < self->watched->len; i++)
        rn_job_cancel(g_array_index(self->watched, Watched, i).job);
    g_clear_pointer(&self->watched, g_array_unref);
    g_clear_handle_id(&self->source, g_source_remove);
    G_OBJECT_CLASS(rn_progress_parent_class)->dispose(object);
}

static void rn_progress_class_init(RnProgressClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_progress_dispose;
    GTK_WIDGET_CLASS(class)->root = rn_progress_root;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("widgets/progress"));
    RN_BIND(class, RnProgress, label);
    RN_BIND(class, RnProgress, bar);
    RN_BIND_CALLBACK(class, on_cancel);
}

static void rn_progress_init(RnProgress *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->watched = g_array_new(FALSE, FALSE, sizeof(Watched));
    g_array_set_clear_func(self->watched, clear_watched);
}
