#include "runtime/debug/chronicle.h"

#include "runtime/debug/moment-private.h"
#include "runtime/debug/replay.h"
#include "runtime/debug/shelf.h"
#include "runtime/world/state.h"

#define PRESENT G_MAXUINT

enum {
    /* Looking back brings this many ticks on each side of the one that was asked for. */
    REACH = 10 * RN_TICKS_PER_SECOND,
    /* Waking a thread costs as much as a small tick. So while a game plays, this one looks for work by itself. */
    POLL_MICROSECONDS = 20000,
    POLLS_BEFORE_SLEEP = 25,
    NOTICES_SHARE = 32, /* Each kind gets this part of the memory. */
    MOST_NOTICES_A_TICK = 64,
};

typedef struct {
    RnIncident notice;
    size_t size;
    char strings[];
} Notice;

/* What only the thread touches. */
typedef struct {
    RnReplay *replay;
    RnTrace *trace;
    RnMoment *moment;
    RnDisplayList *list;
    bool captures, is_first_time;
    GPtrArray *notices;  /* Of this step. */
    GHashTable *noticed; /* Those notices, by mark. */
} Follower;

struct RnChronicle {
    RnRecording *recording;
    const RnCatalog *catalog;
    size_t most_bytes;
    GThread *thread;
    Follower follower;
    int needs_waking; /* It sleeps, or is looking back. */

    GMutex lock; /* Of the rest. */
    GCond wake;
    bool quits;
    unsigned wanted;           /* A tick, or PRESENT. */
    unsigned position, length; /* The steps that the follower has done, and the most that it ever has. */
    RnShelf *shelf;
    GQueue notices[RN_NOTICE_KINDS];
    size_t notice_bytes[RN_NOTICE_KINDS];
};

/* Notices */

static Notice *notice(Follower *follower, RnNoticeKind kind, RnHandle object, const char *text, RnPlace place) {
    if (!follower->is_first_time || (kind == RN_NOTICE_EVENT && follower->notices->len >= MOST_NOTICES_A_TICK))
        return NULL;
    const char *strings[] = {text, place.file ? place.file : "", place.node ? place.node : ""};
    size_t size = sizeof(Notice) + strlen(strings[0]) + strlen(strings[1]) + strlen(strings[2]) + 3;
    Notice *made = g_malloc(size);
    char *next = made->strings;
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++) {
        const char *string = strings[i];
        strings[i] = next;
        next = g_stpcpy(next, string) + 1;
    }
    unsigned tick = follower->replay ? follower->replay->steps : 0;
    made->notice = (RnIncident){kind, tick, 1, object, strings[0], strings[1], strings[2]};
    made->size = size + 2 * sizeof(GList);
    g_ptr_array_add(follower->notices, made);
    return made;
}

static void notice_mark(Follower *follower, const RnMark *mark, const RnObject *object) {
    Notice *earlier = g_hash_table_lookup(follower->noticed, mark);
    if (earlier) {
        earlier->notice.count++;
        return;
    }
    g_autofree char *text = g_strdup_printf("%.60s › %s", rn_object_name(object), mark->origin->title);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_hash_table_insert(follower->noticed, (void *)mark,
                        notice(follower, mark->kind == RN_MARK_STATE ? RN_NOTICE_STATE : RN_NOTICE_EVENT,
                               object->handle, valid, (RnPlace){mark->origin->file, .node = mark->origin->node}));
}

static void on_report(void *follower, const RnDiagnostic *problem) {
    if (problem->problem != RN_PROBLEM_LIVE_EDIT)
        notice(follower, RN_NOTICE_PROBLEM, RN_NONE, problem->message, problem->place);
}

static void drop_notice(RnChronicle *self, Notice *dropped) {
    self->notice_bytes[dropped->notice.kind] -= dropped->size;
    g_free(dropped);
}

static void publish_notices(RnChronicle *self) {
    Follower *follower = &self->follower;
    for (unsigned i = 0; i < follower->notices->len; i++) {
        Notice *made = follower->notices->pdata[i];
        RnNoticeKind kind = made->notice.kind;
        g_queue_push_tail(&self->notices[kind], made);
        self->notice_bytes[kind] += made->size;
        while (self->notice_bytes[kind] > self->most_bytes / NOTICES_SHARE)
            drop_notice(self, g_queue_pop_head(&self->notices[kind]));
    }
    g_ptr_array_set_size(follower->notices, 0);
    g_hash_table_remove_all(follower->noticed);
}

/* Following */

static bool on_probe(void *context, const RnCallFrame *frame) {
    Follower *follower = context;
    const RnMark *mark = rn_legend_mark_from(follower->trace->legend, frame->instruction);
    if (follower->captures)
        rn_trace_pass(follower->trace, follower->replay->world, mark, frame);
    bool is_notable = (mark->kind == RN_MARK_EVENT && !mark->is_every_tick) || mark->kind == RN_MARK_STATE;
    if (is_notable && follower->is_first_time)
        notice_mark(follower, mark, frame->self->owner);
    return false;
}

static void watch_code(Follower *follower) {
    RnWorld *world = follower->replay->world;
    g_autoptr(RnLegend) legend = rn_legend_new(world);
    g_clear_pointer(&follower->trace, rn_trace_free);
    g_clear_pointer(&follower->moment, rn_moment_free);
    g_hash_table_remove_all(follower->noticed);
    follower->trace = rn_trace_new(legend, true);
    follower->moment = rn_moment_new(legend);
    for (uint32_t i = 0; i < legend->mark_count; i++)
        rn_world_set_probe(world, legend->marks[i].instruction, rn_mark_is_traced(&legend->marks[i]));
}

static void on_edited(void *follower) {
    watch_code(follower);
    notice(follower, RN_NOTICE_EDIT, RN_NONE, _("Edited while playing"), (RnPlace){0});
}

static bool restart(RnChronicle *self) {
    Follower *follower = &self->follower;
    g_clear_pointer(&follower->replay, rn_replay_free);
    follower->replay = rn_replay_new(self->recording, self->catalog,
                                     &(RnWorldOptions){.report = on_report, .context = follower}, NULL);
    if (!follower->replay)
        return false;
    rn_world_observe(follower->replay->world, (RnObserver){on_probe, .edited = on_edited, .context = follower});
    rn_world_trace_brains(follower->replay->world, true);
    watch_code(follower);
    return true;
}

static RnPackedMoment *follow_step(RnChronicle *self) {
    Follower *follower = &self->follower;
    rn_trace_clear(follower->trace);
    rn_replay_step(follower->replay);
    if (!follower->captures)
        return NULL;
    rn_moment_capture(follower->moment, follower->replay->world, follower->trace, RN_NONE, follower->list);
    /* The clock stands still once a game is over. */
    follower->moment->head.tick = follower->replay->steps - 1;
    return rn_shelf_pack(self->shelf, follower->moment);
}

/* These are called with the lock, and let go of it while they work. */

static void take_step(RnChronicle *self) {
    Follower *follower = &self->follower;
    unsigned step = self->position;
    follower->is_first_time = step >= self->length;
    bool is_near = self->wanted != PRESENT && step + REACH >= self->wanted;
    follower->captures = (follower->is_first_time || is_near) && !rn_shelf_has(self->shelf, step);
    g_mutex_unlock(&self->lock);
    bool is_playing = step > 0 || restart(self);
    RnPackedMoment *packed = is_playing ? follow_step(self) : NULL;
    g_mutex_lock(&self->lock);
    self->quits |= !is_playing;
    self->position = step + 1;
    self->length = MAX(self->length, self->position);
    publish_notices(self);
    if (packed)
        rn_shelf_put(self->shelf, packed);
    rn_shelf_trim(self->shelf, self->most_bytes - self->most_bytes / NOTICES_SHARE * RN_NOTICE_KINDS,
                  MIN(self->wanted, self->length));
}

static bool has_work(RnChronicle *self) {
    if (self->wanted < self->position && !rn_shelf_has(self->shelf, self->wanted))
        self->position = 0;
    /* While the designer looks at an old stretch it waits there, for them to move on. */
    bool waits = self->position < self->length && self->wanted != PRESENT && self->position > self->wanted + REACH;
    return !waits && self->position < rn_recording_length(self->recording);
}

static void *run(void *data) {
    RnChronicle *self = data;
    g_mutex_lock(&self->lock);
    for (unsigned polls = 0; !self->quits;) {
        if (has_work(self)) {
            take_step(self);
            polls = 0;
        } else if (polls++ < POLLS_BEFORE_SLEEP) {
            g_cond_wait_until(&self->wake, &self->lock, g_get_monotonic_time() + POLL_MICROSECONDS);
        } else {
            g_atomic_int_set(&self->needs_waking, true);
            if (!has_work(self))
                g_cond_wait(&self->wake, &self->lock);
        }
    }
    g_mutex_unlock(&self->lock);
    g_clear_pointer(&self->follower.replay, rn_replay_free);
    return NULL;
}

/* The caller's side */

static void start(RnChronicle *self, RnRecording *recording) {
    self->recording = rn_recording_ref(recording);
    self->quits = false;
    self->wanted = PRESENT;
    self->position = 0;
    self->thread = g_thread_new("chronicle", run, self);
}

static void stop(RnChronicle *self, unsigned kept_steps) {
    g_mutex_lock(&self->lock);
    self->quits = true;
    g_cond_signal(&self->wake);
    g_mutex_unlock(&self->lock);
    g_thread_join(self->thread);
    rn_recording_unref(self->recording);
    self->length = MIN(self->length, kept_steps);
    rn_shelf_drop_from(self->shelf, kept_steps);
    for (GQueue *queue = self->notices; queue < self->notices + RN_NOTICE_KINDS; queue++)
        while (queue->tail && ((Notice *)queue->tail->data)->notice.tick >= kept_steps)
            drop_notice(self, g_queue_pop_tail(queue));
}

RnChronicle *rn_chronicle_new(RnRecording *recording, const RnCatalog *catalog, size_t most_bytes) {
    RnChronicle *self = g_new(RnChronicle, 1);
    *self = (RnChronicle){
        .catalog = catalog,
        .most_bytes = most_bytes,
        .follower = {.list = rn_display_list_new(),
                     .notices = g_ptr_array_new(),
                     .noticed = g_hash_table_new(NULL, NULL)},
        .shelf = rn_shelf_new(),
    };
    g_mutex_init(&self->lock);
    g_cond_init(&self->wake);
    start(self, recording);
    return self;
}

void rn_chronicle_free(RnChronicle *self) {
    stop(self, 0);
    g_clear_pointer(&self->follower.trace, rn_trace_free);
    g_clear_pointer(&self->follower.moment, rn_moment_free);
    rn_display_list_free(self->follower.list);
    g_ptr_array_unref(self->follower.notices);
    g_hash_table_unref(self->follower.noticed);
    rn_shelf_free(self->shelf);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->wake);
    g_free(self);
}

void rn_chronicle_follow(RnChronicle *self) {
    if (G_LIKELY(!g_atomic_int_get(&self->needs_waking)))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_atomic_int_set(&self->needs_waking, false);
    self->wanted = PRESENT;
    g_cond_signal(&self->wake);
}

void rn_chronicle_branch(RnChronicle *self, RnRecording *recording) {
    stop(self, rn_recording_length(recording));
    start(self, recording);
}

RnMoment *rn_chronicle_get(RnChronicle *self, unsigned tick, double *progress) {
    g_return_val_if_fail(tick < rn_recording_length(self->recording), NULL);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    RnMoment *moment = rn_shelf_get(self->shelf, tick);
    if (progress)
        *progress = moment ? 1 : self->position > tick ? 0 : (double)self->position / (tick + 1);
    self->wanted = tick;
    g_atomic_int_set(&self->needs_waking, true);
    g_cond_signal(&self->wake);
    return moment;
}

unsigned rn_chronicle_length(RnChronicle *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->length;
}

size_t rn_chronicle_size(RnChronicle *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    size_t size = rn_shelf_size(self->shelf);
    for (unsigned kind = 0; kind < RN_NOTICE_KINDS; kind++)
        size += self->notice_bytes[kind];
    return size;
}

void rn_chronicle_visit(RnChronicle *self, unsigned first, unsigned last,
                        void (*visit)(void *context, const RnIncident *notice), void *context) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    for (unsigned kind = 0; kind < RN_NOTICE_KINDS; kind++) {
        for (const GList *link = self->notices[kind].head; link; link = link->next) {
            const RnIncident *each = &((Notice *)link->data)->notice;
            if (each->tick >= first && each->tick <= last)
                visit(context, each);
        }
    }
}
