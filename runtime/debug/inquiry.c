#include "runtime/debug/inquiry-private.h"
#include "runtime/world/state.h"

static bool is_the_spot(const RnInquiry *self, const RnCallFrame *frame) {
    const RnSpot *spot = &self->until;
    return spot->is_stopped && self->replay->steps == spot->steps && self->replay->next_edit == spot->edit_count &&
           frame->instruction == spot->instruction && frame->self->object.bits == spot->object.bits &&
           self->replay->world->heap.budget <= spot->budget;
}

static bool on_probe(void *context, const RnCallFrame *frame) {
    RnInquiry *self = context;
    const RnMark *mark = rn_legend_mark_from(self->legend, frame->instruction);
    self->kind->pass(self, mark && mark->instruction == frame->instruction ? mark : NULL, frame);
    return is_the_spot(self, frame);
}

static void on_turn(void *self, const char *title) {
    ((RnInquiry *)self)->kind->turn(self, title);
}

static void watch_code(void *context) {
    RnInquiry *self = context;
    g_clear_pointer(&self->legend, rn_legend_unref);
    self->legend = rn_legend_new(self->replay->world);
    self->kind->watch(self);
    if (self->until.is_stopped && self->replay->next_edit == self->until.edit_count)
        rn_world_set_probe(self->replay->world, self->until.instruction, true);
}

void *rn_inquiry_new(const RnInquiryKind *kind, RnRecording *recording, const RnCatalog *catalog, RnSpot until,
                     RnHandle object) {
    g_autoptr(GError) error = NULL;
    RnInquiry *self = g_malloc0(kind->size);
    *self = (RnInquiry){kind, until, object, rn_replay_new(recording, catalog, NULL, &error)};
    self->is_done = !self->replay;
    if (error)
        rn_inquiry_say(self, "%s", error->message);
    return self;
}

void rn_inquiry_free(RnInquiry *self) {
    self->kind->clear(self);
    g_clear_pointer(&self->replay, rn_replay_free);
    g_clear_pointer(&self->legend, rn_legend_unref);
    g_free(self->answer.text);
    rn_inquiry_point_at(self, NULL, RN_NONE);
    g_free(self);
}

void rn_inquiry_say(RnInquiry *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_free(self->answer.text);
    self->answer.text = text;
}

void rn_inquiry_point_at(RnInquiry *self, const RnOrigin *origin, RnHandle object) {
    g_free(self->answer.file);
    g_free(self->answer.node);
    self->answer.file = origin ? g_strdup(origin->file) : NULL;
    self->answer.node = origin ? g_strdup(origin->node) : NULL;
    self->answer.object = object;
}

void rn_inquiry_note_tick(RnInquiry *self) {
    self->answer.has_tick = true;
    self->answer.tick = (unsigned)rn_world_real_tick(self->replay->world);
}

static void finish(RnInquiry *self) {
    RnReplay *replay = self->replay;
    if (self->until.is_stopped)
        rn_replay_step(replay);
    else if (replay->next_edit < self->until.edit_count)
        rn_replay_edit(replay);
    self->kind->conclude(self);
    self->is_done = true;
}

const RnAnswer *rn_inquiry_work(RnInquiry *self, gint64 microseconds, double *progress) {
    gint64 deadline = g_get_monotonic_time() + microseconds;
    if (!self->is_done && !self->legend) {
        rn_world_observe(self->replay->world,
                         (RnObserver){on_probe, self->kind->turn ? on_turn : NULL, watch_code, self});
        rn_world_trace_brains(self->replay->world, true);
        watch_code(self);
    }
    while (!self->is_done) {
        if (self->replay->steps >= self->until.steps)
            finish(self);
        else
            rn_replay_step(self->replay);
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    *progress = self->is_done ? 1 : self->replay->steps / (self->until.steps + 1.0);
    return self->is_done ? &self->answer : NULL;
}
