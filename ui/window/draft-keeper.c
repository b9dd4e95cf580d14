#include "ui/window/draft-keeper.h"

#include "graph/edit/files/draft.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "ui/widgets/job.h"
#include "ui/widgets/lull.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

#include <glib/gstdio.h>

/* A draft is made at a lull in the editing, or else when the oldest edit has waited long enough. */
enum {
    LULL_MS = 500,
    LONGEST_WAIT_MS = 3000,
};

/* The draft's file. Writes may come from any thread and in any order, so each has a number, and the highest wins. */
typedef struct {
    GMutex lock;
    char *path;
    unsigned latest;
} Slot;

typedef struct {
    Slot *slot;
    unsigned number;
    GBytes *draft; /* NULL removes the file. */
    GError *error;
    RnDraftKeeper *keeper;
} Write;

struct _RnDraftKeeper {
    GObject parent;
    GtkWindow *window;
    RnWorkspace *workspace;
    Slot *slot;
    GBytes *draft; /* The latest, which has this number; or NULL. */
    unsigned number;
    GArray *offered; /* Of RnDrafted, while the designer is being asked. */
    RnLull lull;
    bool has_failed, is_finished;
};

G_DEFINE_FINAL_TYPE(RnDraftKeeper, rn_draft_keeper, G_TYPE_OBJECT)

/* Writing */

static void clear_slot(void *data) {
    g_mutex_clear(&((Slot *)data)->lock);
    g_free(((Slot *)data)->path);
}

static Write *write_new(RnDraftKeeper *self) {
    Write write = {g_rc_box_acquire(self->slot), self->number, self->draft ? g_bytes_ref(self->draft) : NULL,
                   .keeper = self};
    return g_memdup2(&write, sizeof write);
}

static void free_write(void *data) {
    Write *write = data;
    g_rc_box_release_full(write->slot, clear_slot);
    g_clear_pointer(&write->draft, g_bytes_unref);
    g_clear_error(&write->error);
    g_free(write);
}

static void carry_out(RnJob *job, void *data) {
    Write *write = data;
    g_mutex_lock(&write->slot->lock);
    if (write->number > write->slot->latest) {
        if (write->draft)
            rn_write_bytes(write->slot->path, write->draft, &write->error);
        else
            g_unlink(write->slot->path);
        if (!write->error)
            write->slot->latest = write->number;
    }
    g_mutex_unlock(&write->slot->lock);
}

/* The designer hears of it once, and not again at every edit. */
static void report(void *window, RnJob *job, void *data) {
    const Write *write = data;
    if (write->error && !write->keeper->has_failed) {
        g_autofree char *message =
            g_strdup_printf(_("Save often: unsaved work cannot be kept safe. %s"), write->error->message);
        rn_workspace_say(write->keeper->workspace, message);
    }
    write->keeper->has_failed = write->error != NULL;
}

/* Takes the draft, which may be NULL. */
static void set_draft(RnDraftKeeper *self, GBytes *draft) {
    g_autoptr(GBytes) old = self->draft;
    self->draft = draft;
    self->number += draft && old ? !g_bytes_equal(draft, old) : draft != old;
    rn_lull_cancel(&self->lull);
}

static void write_now(RnDraftKeeper *self) {
    Write *write = write_new(self);
    carry_out(NULL, write);
    report(self->window, NULL, write);
    free_write(write);
}

void rn_draft_keeper_flush(RnDraftKeeper *self) {
    if (self->offered || self->is_finished)
        return;
    set_draft(self, rn_draft_of_project(rn_workspace_project(self->workspace)));
    write_now(self);
}

void rn_draft_keeper_finish(RnDraftKeeper *self) {
    self->is_finished = true;
    if (self->offered)
        return;
    set_draft(self, NULL);
    write_now(self);
}

static void on_due(void *data) {
    static const RnJobKind kind = {carry_out, report, free_write};
    RnDraftKeeper *self = data;
    unsigned number = self->number;
    set_draft(self, rn_draft_of_project(rn_workspace_project(self->workspace)));
    if (self->number != number)
        rn_job_start(&kind, self->window, write_new(self));
}

static void on_settled(RnDraftKeeper *self, unsigned news) {
    if (!(news & (RN_NEWS_SCENE | RN_NEWS_GRAPH | RN_NEWS_FILES)) || self->offered || self->is_finished)
        return;
    rn_lull_await(&self->lull);
}

/* Restoring */

static void on_answer(RnDraftKeeper *self, const char *response) {
    if (self->is_finished)
        return;
    g_autoptr(GArray) offered = g_steal_pointer(&self->offered);
    if (g_str_equal(response, "restore")) {
        g_autofree char *first =
            rn_edit_restore_draft(rn_workspace_begin(self->workspace, NULL, _("Restore Unsaved Work"), NULL).history,
                                  rn_workspace_project(self->workspace), offered);
        rn_workspace_end(self->workspace);
        const RnDocument *shown = rn_workspace_selection(self->workspace)->scene;
        if (g_strcmp0(first, shown ? shown->path : NULL) != 0)
            rn_workspace_reveal(self->workspace, first, NULL);
    }
    rn_draft_keeper_flush(self);
}

static void offer(RnDraftKeeper *self) {
    RnLines lines = {0};
    for (unsigned i = 0; i < self->offered->len; i++) {
        const RnDrafted *drafted = &g_array_index(self->offered, RnDrafted, i);
        rn_lines_add(&lines, drafted->is_outdated ? _("%s (changed on disk since)") : "%s", drafted->document->path);
    }
    g_autofree char *list = rn_lines_end(&lines);
    AdwMessageDialog *dialog = rn_dialog_show(self->window, RN_TEMPLATE("window/dialogs"), "restore", NULL);
    adw_message_dialog_format_body(dialog, _("Runnel ended before these were saved:\n\n%s"), list);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answer), self, G_CONNECT_SWAPPED);
}

RnDraftKeeper *rn_draft_keeper_new(GtkWindow *window, RnWorkspace *workspace) {
    RnDraftKeeper *self = g_object_new(RN_TYPE_DRAFT_KEEPER, NULL);
    self->window = window;
    self->workspace = workspace;
    self->slot->path = rn_draft_path(rn_workspace_project(workspace));
    self->draft = rn_read_file(self->slot->path, NULL);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    g_autoptr(GArray) drafted = self->draft ? rn_draft_read(self->draft, rn_workspace_project(workspace)) : NULL;
    if (drafted && drafted->len > 0) {
        self->offered = g_steal_pointer(&drafted);
        offer(self);
    }
    return self;
}

/* The object */

static void rn_draft_keeper_finalize(GObject *object) {
    RnDraftKeeper *self = RN_DRAFT_KEEPER(object);
    set_draft(self, NULL);
    g_clear_pointer(&self->offered, g_array_unref);
    g_rc_box_release_full(self->slot, clear_slot);
    G_OBJECT_CLASS(rn_draft_keeper_parent_class)->finalize(object);
}

static void rn_draft_keeper_class_init(RnDraftKeeperClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_draft_keeper_finalize;
}

static void rn_draft_keeper_init(RnDraftKeeper *self) {
    self->lull = (RnLull){on_due, self, LULL_MS, LONGEST_WAIT_MS};
    self->slot = g_rc_box_new0(Slot);
    g_mutex_init(&self->slot->lock);
}
