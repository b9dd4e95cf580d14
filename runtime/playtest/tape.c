#include "runtime/playtest/tape.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

GQuark rn_tape_error_quark(void) {
    return g_quark_from_static_string("rn-tape-error");
}

unsigned rn_tape_hash_count(unsigned steps) {
    return steps / RN_TICKS_PER_SECOND + (steps % RN_TICKS_PER_SECOND > 0);
}

static bool is_hashed(const RnReplay *replay) {
    unsigned length = rn_recording_length(replay->recording);
    return replay->steps == length || (replay->steps < length && replay->steps % RN_TICKS_PER_SECOND == 0);
}

RnTape *rn_tape_new(RnRecording *recording, const RnCatalog *catalog, RnHeadway headway, GError **error) {
    unsigned length = rn_recording_length(recording);
    g_autoptr(RnTape) tape = g_new(RnTape, 1);
    *tape = (RnTape){rn_recording_copy(recording, length), NULL, g_array_new(FALSE, FALSE, sizeof(guint64))};
    g_autoptr(RnReplay) replay = rn_replay_new(tape->recording, catalog, NULL, error);
    if (!replay)
        return NULL;
    tape->scene = g_strdup(rn_world_scene(replay->world));
    while (replay->steps < length) {
        if (!rn_headway_report(headway, (double)replay->steps / length, error))
            return NULL;
        rn_replay_step(replay);
        if (is_hashed(replay))
            g_array_append_vals(tape->hashes, &(guint64){rn_world_hash(replay->world)}, 1);
    }
    return g_steal_pointer(&tape);
}

void rn_tape_free(RnTape *tape) {
    g_clear_pointer(&tape->recording, rn_recording_unref);
    g_array_unref(tape->hashes);
    g_free(tape->scene);
    g_free(tape);
}

bool rn_tape_step(const RnTape *tape, RnReplay *replay, GError **error) {
    rn_replay_step(replay);
    unsigned index = rn_tape_hash_count(replay->steps) - 1;
    if (!is_hashed(replay) || rn_world_hash(replay->world) == g_array_index(tape->hashes, guint64, index))
        return true;
    g_set_error(error, RN_TAPE_ERROR, RN_TAPE_ERROR_DIVERGED,
                _("The replay plays out differently from how it was recorded, between ticks %u and %u. It may come "
                  "from another version of Runnel or another kind of computer."),
                index * RN_TICKS_PER_SECOND, replay->steps - 1);
    return false;
}
