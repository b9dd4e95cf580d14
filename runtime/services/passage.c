#include "runtime/services/passage.h"

#include "runtime/input/devices.h"
#include "runtime/net/room.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

/* Steps are fractions, so their sum may fall just short of a whole. */
#define SLACK 1e-9

void rn_passage_init(RnScenePassage *passage) {
    *passage = (RnScenePassage){.preloads = rn_preloads_new()};
}

void rn_passage_clear(RnScenePassage *passage) {
    rn_passage_abandon(passage);
    rn_preloads_free(passage->preloads);
}

void rn_passage_abandon(RnScenePassage *passage) {
    g_clear_pointer(&passage->target, g_free);
    g_clear_pointer(&passage->stop, g_free);
    passage->is_at_stop = false;
    if (passage->phase != RN_PASSAGE_NONE)
        passage->phase = RN_PASSAGE_OPENING;
}

void rn_passage_begin(RnScenePassage *passage, RnWorld *world, const RnPassagePlan *plan) {
    rn_passage_abandon(passage);
    passage->phase = RN_PASSAGE_CLOSING;
    passage->curtain = (RnCurtain){plan->style, plan->color, passage->curtain.cover};
    passage->step = 1.0 / (double)MAX(rn_ticks_from_seconds(plan->seconds / 2), 1);
    passage->target = g_strdup(plan->target);
    passage->stop = g_strdup(plan->loading_scene);
    passage->least_ticks = rn_ticks_from_seconds(plan->least_seconds);
    passage->ticks_at_stop = 0;
    rn_preloads_add(passage->preloads, world, passage->stop ?: passage->target);
}

double rn_passage_progress(const RnScenePassage *passage) {
    if (!passage->target)
        return 1;
    double loaded = rn_preloads_progress(passage->preloads, passage->target);
    bool is_timed = passage->least_ticks > passage->ticks_at_stop;
    return is_timed ? MIN(loaded, (double)passage->ticks_at_stop / (double)passage->least_ticks) : loaded;
}

/* Returns whether it has come to its end. */
static bool move_curtain(RnScenePassage *passage, double end) {
    double *cover = &passage->curtain.cover, left = end - *cover;
    *cover = fabs(left) <= passage->step + SLACK ? end : *cover + copysign(passage->step, left);
    return *cover == end;
}

static void cross(RnScenePassage *passage, RnWorld *world) {
    passage->is_at_stop = passage->stop != NULL;
    g_autofree char *path = passage->is_at_stop ? g_steal_pointer(&passage->stop) : g_steal_pointer(&passage->target);
    passage->phase = RN_PASSAGE_OPENING;
    passage->curtain.is_opening = true;
    /* Only a live edit can have taken it away. */
    world->scene.next = rn_template_get(world, path, false, NULL);
    if (passage->is_at_stop)
        rn_preloads_add(passage->preloads, world, passage->target);
}

bool rn_passage_advance(RnScenePassage *passage, RnWorld *world) {
    const char *next = passage->stop ?: passage->target;
    passage->previous_cover = passage->curtain.cover;
    rn_preloads_advance(passage->preloads, world, next);
    switch (passage->phase) {
    case RN_PASSAGE_CLOSING:
        if (move_curtain(passage, 1) && rn_preloads_progress(passage->preloads, next) >= 1)
            cross(passage, world);
        break;
    case RN_PASSAGE_OPENING:
        if (move_curtain(passage, 0))
            passage->phase = passage->is_at_stop ? RN_PASSAGE_LOADING : RN_PASSAGE_NONE;
        return passage->phase == RN_PASSAGE_NONE;
    case RN_PASSAGE_LOADING:
        passage->ticks_at_stop++;
        passage->curtain.is_opening = false;
        if (rn_passage_progress(passage) >= 1)
            passage->phase = RN_PASSAGE_CLOSING;
        break;
    case RN_PASSAGE_NONE:
        /* A guest's curtain is the host's, and must not stay shut when that has gone. */
        if (rn_world_status(world) != RN_STATUS_JOINED)
            passage->curtain.cover = 0;
        break;
    }
    return false;
}

void rn_passage_draw(const RnScenePassage *passage, const RnWorld *world, RnDisplayList *list, double blend) {
    RnCurtain curtain = passage->curtain;
    /* The tick that shuts it also changes the scene, none of which may show. */
    if (curtain.cover < 1)
        curtain.cover = passage->previous_cover + (curtain.cover - passage->previous_cover) * blend;
    if (curtain.cover > 0)
        rn_curtain_draw(curtain, world->scene.size, world->input->window_size, list);
}

guint64 rn_passage_hash(const RnScenePassage *passage, guint64 hash) {
    hash = rn_hash_number(rn_hash_mix(hash, passage->phase), passage->curtain.cover);
    return rn_preloads_hash(passage->preloads, hash);
}
