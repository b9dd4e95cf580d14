/* Finds the facts of a play, and the input that they depend on. Much of what is recorded, such as a pointer drifting
 * over a game that is played by keys, has no bearing. That is found by replaying without it. */
#include "runtime/playtest/transcript.h"

#include "runtime/debug/moment-private.h"
#include "runtime/debug/replay.h"
#include "runtime/world/state.h"

#include <math.h>

/* How the play stands at the end of a tick. */
typedef struct {
    RnMoment *moment;
    GPtrArray *facts;
    unsigned quit_step; /* RN_NEVER unless the game has quit. */
    unsigned arrival;   /* The step that brought it to its scene from another, or 0. */
    bool has_changed_scene;
} Outcome;

static void clear_outcome(Outcome *outcome) {
    g_clear_pointer(&outcome->facts, g_ptr_array_unref);
    g_clear_pointer(&outcome->moment, rn_moment_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, clear_outcome)

typedef struct {
    RnTranscript *transcript;
    RnHandle favourite;
    const RnCatalog *catalog;
    RnHeadway headway;
    double plays_done, play_count;
} Scribe;

static GArray *inputs_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(RnRecordedInput));
}

static RnRecording *record(const RnTranscript *transcript, const GArray *inputs, unsigned tick) {
    RnRecording *recording = rn_recording_copy(transcript->recording, 0);
    RnRecordedEdit edit;
    for (unsigned step = 0, next_input = 0, next_edit = 0; step <= tick; step++) {
        for (; rn_recording_get_edit(transcript->recording, next_edit, &edit) && edit.step == step; next_edit++)
            rn_recording_add_edit(recording, edit.package, edit.runner);
        while (next_input < inputs->len && g_array_index(inputs, RnRecordedInput, next_input).step == step)
            rn_recording_add_input(recording, &g_array_index(inputs, RnRecordedInput, next_input++).event, 1);
        rn_recording_end_step(recording);
    }
    return recording;
}

static RnMoment *take_moment(RnWorld *world) {
    g_autoptr(RnLegend) legend = rn_legend_new(world);
    RnTrace *trace = rn_trace_new(legend, true);
    RnMoment *moment = rn_moment_new(legend);
    rn_moment_capture(moment, world, trace, RN_NONE, NULL);
    rn_trace_free(trace);
    return moment;
}

static bool play(Scribe *self, const GArray *inputs, unsigned tick, Outcome *outcome, GError **error) {
    g_autoptr(RnRecording) recording = record(self->transcript, inputs, tick);
    g_autoptr(RnReplay) replay = rn_replay_new(recording, self->catalog, NULL, error);
    if (!replay)
        return false;
    RnWorld *world = replay->world;
    if (!self->transcript->scene)
        self->transcript->scene = g_strdup(rn_world_scene(world));
    g_autofree char *scene = g_strdup(rn_world_scene(world));
    unsigned arrival = 0;
    while (replay->steps <= tick && !world->over) {
        double done = self->plays_done + (double)replay->steps / (tick + 1);
        if (!rn_headway_report(self->headway, fmin(done / self->play_count, 1), error))
            return false;
        rn_replay_step(replay);
        if (g_strcmp0(scene, rn_world_scene(world)) != 0) {
            g_free(scene);
            scene = g_strdup(rn_world_scene(world));
            arrival = replay->steps - 1;
        }
    }
    self->plays_done++;
    clear_outcome(outcome);
    outcome->moment = take_moment(world);
    outcome->facts = rn_facts_new(outcome->moment, rn_world_scene(world), self->favourite);
    outcome->quit_step = world->over ? replay->steps - 1 : RN_NEVER;
    outcome->arrival = arrival;
    outcome->has_changed_scene = !world->cursor.may_change_scene;
    return true;
}

/* A playtest looks at a tick before any change of scene, and cannot look at one that quits. */
static bool find_last_tick(Scribe *self, Outcome *outcome, GError **error) {
    RnTranscript *transcript = self->transcript;
    if (!play(self, transcript->inputs, transcript->tick, outcome, error))
        return false;
    if (outcome->quit_step <= 1) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("The game quit before there was anything to test."));
        return false;
    }
    if (outcome->quit_step == RN_NEVER && !outcome->has_changed_scene)
        return true;
    transcript->tick = outcome->quit_step == RN_NEVER ? transcript->tick + 1 : outcome->quit_step - 1;
    while (transcript->inputs->len > 0 &&
           g_array_index(transcript->inputs, RnRecordedInput, transcript->inputs->len - 1).step > transcript->tick)
        g_array_set_size(transcript->inputs, transcript->inputs->len - 1);
    return play(self, transcript->inputs, transcript->tick, outcome, error);
}

/* Trims. Each may change an input, and returns whether it stays. `next` is NULL for the last. */

typedef bool (*Trim)(RnRecordedInput *input, const RnRecordedInput *next);

static bool drop_window(RnRecordedInput *input, const RnRecordedInput *next) {
    return input->event.kind != RN_INPUT_WINDOW;
}

static bool drop_pad_count(RnRecordedInput *input, const RnRecordedInput *next) {
    return input->event.kind != RN_INPUT_PAD_COUNT;
}

/* The game sees the start of the editor's shortcuts. */
static bool drop_modifiers(RnRecordedInput *input, const RnRecordedInput *next) {
    const char *name = rn_key_name(input->event.key);
    return !name || !(g_str_has_suffix(name, "Alt") || g_str_has_suffix(name, "Control"));
}

static bool drop_scrolling(RnRecordedInput *input, const RnRecordedInput *next) {
    return input->event.kind != RN_INPUT_SCROLL;
}

static bool drop_pointer(RnRecordedInput *input, const RnRecordedInput *next) {
    return input->event.kind != RN_INPUT_POINTER && !rn_key_is_pointer_button(input->event.key);
}

static bool drop_travel(RnRecordedInput *input, const RnRecordedInput *next) {
    return input->event.kind != RN_INPUT_POINTER || !next || next->event.kind != RN_INPUT_POINTER;
}

static bool drop_travel_within_ticks(RnRecordedInput *input, const RnRecordedInput *next) {
    return drop_travel(input, next) || next->step != input->step;
}

static bool round_pointer(RnRecordedInput *input, const RnRecordedInput *next) {
    if (input->event.kind == RN_INPUT_POINTER)
        input->event.point = (RnVec2){round(input->event.point.x), round(input->event.point.y)};
    return true;
}

static const Trim trims[] = {drop_window,  drop_pad_count, drop_modifiers,           drop_scrolling,
                             drop_pointer, drop_travel,    drop_travel_within_ticks, round_pointer};

static bool try_trim(Scribe *self, Trim trim, const Outcome *wanted, GError **error) {
    const GArray *inputs = self->transcript->inputs;
    g_autoptr(GArray) trimmed = inputs_new();
    bool differs = false;
    for (unsigned i = 0; i < inputs->len; i++) {
        const RnRecordedInput *original = &g_array_index(inputs, RnRecordedInput, i);
        RnRecordedInput input = *original;
        bool stays = trim(&input, i + 1 < inputs->len ? original + 1 : NULL);
        if (stays)
            g_array_append_val(trimmed, input);
        differs |=
            !stays || input.event.point.x != original->event.point.x || input.event.point.y != original->event.point.y;
    }
    g_auto(Outcome) outcome = {0};
    if (differs && !play(self, trimmed, self->transcript->tick, &outcome, error))
        return false;
    if (differs && outcome.quit_step == RN_NEVER && rn_facts_equal(outcome.facts, wanted->facts)) {
        g_array_unref(self->transcript->inputs);
        self->transcript->inputs = g_steal_pointer(&trimmed);
    }
    return true;
}

/* Leaves out what a playtest cannot simulate, and presses and releases that change nothing. It spells a loss of the
 * focus as releases. */
static GArray *list_inputs(RnRecording *recording, unsigned tick) {
    GArray *inputs = inputs_new();
    bool is_held[RN_KEY_LIMIT] = {0};
    RnRecordedInput input;
    for (unsigned i = 0; rn_recording_get_input(recording, i, &input) && input.step <= tick; i++) {
        RnInputKind kind = input.event.kind;
        for (RnKey key = 0; kind == RN_INPUT_RELEASE_ALL && key < RN_KEY_LIMIT; key++) {
            if (is_held[key])
                g_array_append_vals(inputs, &(RnRecordedInput){input.step, {RN_INPUT_RELEASE, key}}, 1);
            is_held[key] = false;
        }
        bool is_edge = kind == RN_INPUT_PRESS || kind == RN_INPUT_RELEASE;
        if (kind == RN_INPUT_RELEASE_ALL || kind == RN_INPUT_NETWORK || kind == RN_INPUT_FULLSCREEN ||
            (is_edge && is_held[input.event.key] == (kind == RN_INPUT_PRESS)))
            continue;
        if (input.event.key != RN_KEY_NONE)
            is_held[input.event.key] = kind != RN_INPUT_RELEASE;
        g_array_append_val(inputs, input);
    }
    return inputs;
}

/* What would have come of doing nothing. A player who never left the title would differ in everything, so this one
 * gets as far as the last scene and lets go there, unless that ends like the play itself. */
static bool play_idly(Scribe *self, const Outcome *played, Outcome *idle, GError **error) {
    const RnTranscript *transcript = self->transcript;
    g_autoptr(GArray) inputs = inputs_new();
    for (unsigned i = 0; played->arrival > 0 && i < transcript->inputs->len; i++) {
        const RnRecordedInput *input = &g_array_index(transcript->inputs, RnRecordedInput, i);
        if (input->step <= played->arrival || input->event.kind == RN_INPUT_RELEASE)
            g_array_append_vals(inputs, input, 1);
    }
    if (inputs->len > 0) {
        if (!play(self, inputs, transcript->tick, idle, error))
            return false;
        if (!rn_facts_equal(idle->facts, played->facts))
            return true;
        g_array_set_size(inputs, 0);
    }
    /* Where the player did nothing, what has changed since the start is of most interest. */
    return play(self, inputs, transcript->inputs->len > 0 ? transcript->tick : 0, idle, error);
}

RnTranscript *rn_transcript_new(RnRecording *recording, unsigned tick, RnHandle favourite, const RnCatalog *catalog,
                                RnHeadway headway, GError **error) {
    tick = MIN(MAX(tick, 1), MAX(rn_recording_length(recording), 2) - 1);
    g_autoptr(RnTranscript) transcript = g_new(RnTranscript, 1);
    *transcript = (RnTranscript){rn_recording_copy(recording, tick + 1), NULL, tick, list_inputs(recording, tick)};
    transcript->was_edited = rn_recording_get_edit(transcript->recording, 0, &(RnRecordedEdit){0});
    const size_t play_count = G_N_ELEMENTS(trims) + 2;
    Scribe self = {transcript, favourite, catalog, headway, .play_count = (double)play_count};
    g_auto(Outcome) played = {0}, idle = {0};
    if (!find_last_tick(&self, &played, error))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(trims); i++)
        if (!try_trim(&self, trims[i], &played, error))
            return NULL;
    if (!play_idly(&self, &played, &idle, error))
        return NULL;
    rn_facts_rank(played.facts, played.moment, idle.facts, idle.moment);
    transcript->facts = g_steal_pointer(&played.facts);
    return g_steal_pointer(&transcript);
}

void rn_transcript_free(RnTranscript *transcript) {
    rn_recording_unref(transcript->recording);
    g_free(transcript->scene);
    g_array_unref(transcript->inputs);
    g_clear_pointer(&transcript->facts, g_ptr_array_unref);
    g_free(transcript);
}
