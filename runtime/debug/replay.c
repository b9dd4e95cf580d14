#include "runtime/debug/replay.h"

#include "runtime/debug/edit.h"
#include "runtime/schema/json.h"

/* Some checks are made only for a world that has someone to tell, and a replay has to make the same ones. */
static void ignore(void *context, const RnDiagnostic *diagnostic) {
}

RnReplay *rn_replay_new(RnRecording *recording, const RnCatalog *catalog, const RnWorldOptions *listeners,
                        GError **error) {
    const RnOutset *outset = rn_recording_outset(recording);
    g_autoptr(JsonNode) saves = rn_json_parse(outset->saves, NULL, NULL, NULL);
    RnWorldOptions options = listeners ? *listeners : (RnWorldOptions){0};
    options.seed = outset->seed;
    options.budget = outset->budget;
    options.scene = outset->scene;
    options.saves = rn_json_as_object(saves);
    options.report = options.report ? options.report : ignore;
    RnWorld *world = rn_world_new(outset->package, catalog, &options, error);
    return world ? g_memdup2(&(RnReplay){rn_recording_ref(recording), world}, sizeof(RnReplay)) : NULL;
}

void rn_replay_free(RnReplay *replay) {
    rn_world_free(replay->world);
    rn_recording_unref(replay->recording);
    g_free(replay);
}

RnStepStatus rn_replay_edit(RnReplay *replay) {
    RnRecordedEdit edit;
    while (rn_recording_get_edit(replay->recording, replay->next_edit, &edit) && edit.step <= replay->steps) {
        replay->next_edit++;
        if (rn_world_edit(replay->world, edit.package, edit.runner, NULL) &&
            rn_world_step(replay->world) == RN_STEP_STOPPED)
            return RN_STEP_STOPPED;
    }
    return RN_STEP_DONE;
}

RnStepStatus rn_replay_step(RnReplay *replay) {
    if (rn_replay_edit(replay) == RN_STEP_STOPPED)
        return RN_STEP_STOPPED;
    RnRecordedInput input;
    for (; rn_recording_get_input(replay->recording, replay->next_input, &input) && input.step <= replay->steps;
         replay->next_input++)
        rn_world_feed(replay->world, input.event);
    RnStepStatus status = rn_world_step(replay->world);
    replay->steps += status == RN_STEP_DONE;
    return status;
}
