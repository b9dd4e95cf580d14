#include "ui/library/audition.h"

#include "runtime/audio/decode.h"
#include "runtime/audio/mixer.h"
#include "runtime/schema/disk.h"
#include "ui/widgets/job.h"

enum {
    TAIL_MS = 300 /* The device is behind the mixer. */
};

struct _RnAudition {
    GObject parent;
    GtkWidget *owner;
    char *path;
    RnJob *job;     /* While the sound is being decoded. */
    RnAudio *audio; /* While it plays. */
    unsigned end_source;
};

G_DEFINE_FINAL_TYPE(RnAudition, rn_audition, G_TYPE_OBJECT)

typedef struct {
    RnAudition *audition;
    char *file; /* Read if there are no bytes. */
    GBytes *bytes;
    RnAudio *audio;
    double seconds;
    GError *error;
} Start;

const char *rn_audition_path(RnAudition *self) {
    return self->path;
}

static void silence(RnAudition *self) {
    if (self->job)
        rn_job_cancel(self->job);
    g_clear_pointer(&self->job, rn_job_unref);
    g_clear_pointer(&self->audio, rn_audio_free);
    g_clear_handle_id(&self->end_source, g_source_remove);
}

static void stop(RnAudition *self) {
    g_autofree char *path = g_steal_pointer(&self->path);
    silence(self);
    if (path)
        g_signal_emit_by_name(self, "changed", path);
}

static gboolean on_ended(void *self) {
    RN_AUDITION(self)->end_source = 0;
    stop(self);
    return G_SOURCE_REMOVE;
}

static void begin_playing(RnJob *job, void *data) {
    Start *start = data;
    if (!start->bytes)
        start->bytes = rn_read_file(start->file, &start->error);
    bool can_play = start->bytes && rn_sound_check(start->bytes, &start->error);
    g_autoptr(RnSound) sound = can_play ? rn_sound_new(start->bytes, NULL) : NULL;
    if (!sound || rn_job_is_cancelled(job))
        return;
    start->seconds = rn_sound_seconds(sound);
    start->audio = rn_audio_new_device();
    rn_audio_play(start->audio, 0, sound, (RnVoiceSettings){.volume = 1, .pitch = 1});
}

static void on_begun(void *owner, RnJob *job, void *data) {
    Start *start = data;
    RnAudition *self = start->audition;
    if (rn_job_is_cancelled(job))
        return;
    if (start->error) {
        if (self->path)
            g_prefix_error(&start->error, "%s: ", self->path);
        g_signal_emit_by_name(self, "failed", start->error->message);
        stop(self);
        return;
    }
    self->audio = g_steal_pointer(&start->audio);
    self->end_source = g_timeout_add((unsigned)(start->seconds * 1000) + TAIL_MS, on_ended, self);
}

static void free_start(void *data) {
    Start *start = data;
    g_free(start->file);
    g_clear_pointer(&start->bytes, g_bytes_unref);
    rn_audio_free(start->audio);
    g_clear_error(&start->error);
    g_free(start);
}

static void play(Start start) {
    static const RnJobKind kind = {begin_playing, on_begun, free_start};
    start.audition->job = rn_job_ref(rn_job_start(&kind, start.audition->owner, g_memdup2(&start, sizeof start)));
}

void rn_audition_toggle_file(RnAudition *self, const char *root, const char *path) {
    bool was_playing = g_strcmp0(self->path, path) == 0;
    stop(self);
    if (was_playing)
        return;
    self->path = g_strdup(path);
    play((Start){self, g_build_filename(root, path, NULL)});
    g_signal_emit_by_name(self, "changed", path);
}

void rn_audition_play(RnAudition *self, GBytes *file) {
    stop(self);
    play((Start){self, .bytes = g_bytes_ref(file)});
}

/* The object */

RnAudition *rn_audition_new(GtkWidget *owner) {
    RnAudition *self = g_object_new(RN_TYPE_AUDITION, NULL);
    self->owner = owner;
    return self;
}

static void rn_audition_finalize(GObject *object) {
    silence(RN_AUDITION(object));
    g_free(RN_AUDITION(object)->path);
    G_OBJECT_CLASS(rn_audition_parent_class)->finalize(object);
}

static void rn_audition_class_init(RnAuditionClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_audition_finalize;
    g_signal_new("changed", RN_TYPE_AUDITION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("failed", RN_TYPE_AUDITION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void rn_audition_init(RnAudition *self) {
}
