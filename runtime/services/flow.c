/* Flow: waiting, and ending runs and the play. */
#include "runtime/world/state.h"

#include <math.h>

static void wait_seconds(RnCall *call) {
    if (isnan(call->args[0].number))
        rn_world_fail_not_finite(call->context, _("Seconds"));
    else
        rn_wait_ticks(call, rn_ticks_from_seconds(call->args[0].number));
}

static void wait_ticks(RnCall *call) {
    if (G_UNLIKELY(isnan(call->args[0].number)))
        rn_world_fail_not_finite(call->context, _("Ticks"));
    else
        rn_wait_ticks(call, rn_ticks_round(call->args[0].number));
}

static void quit(RnCall *call) {
    rn_world_end(call->context);
    call->status = RN_RUN_ENDED;
}

static void stop_runs(RnCall *call) {
    const RnText *name = call->args[0].text;
    rn_script_stop_runs(rn_script_of(call->self), rn_length(name) > 0 ? rn_text_string(name) : NULL);
}

static void get_clock(RnCall *call) {
    call->results[0].number = (double)rn_component_now(&rn_script_of(call->self)->base);
}

static void get_deadline(RnCall *call) {
    get_clock(call);
    call->results[0].number += (double)MAX(rn_ticks_from_seconds(call->args[0].number), 1);
}

static const RnParameter one_duration[] = {
    {"seconds", N_("Seconds"), NULL, &rn_type_number, RN_UNIT_SECONDS, .default_number = 1}, {0}};
static const RnParameter one_tick[] = {{"tick", N_("Tick"), NULL, &rn_type_number, RN_UNIT_TICKS}, {0}};

static const RnMember members[] = {
    {"wait", N_("Wait"), N_("Holds this run for a time, and for one tick at least. Other runs go on."),
     "delay sleep pause seconds", RN_MEMBER_ACTION, RN_MEMBER_BARE | RN_MEMBER_WAITS, one_duration,
     .call = wait_seconds},
    {"waitTicks", N_("Wait Ticks"), N_("Holds this run for some ticks, and for one at least."), "delay frames next",
     RN_MEMBER_ACTION, RN_MEMBER_BARE | RN_MEMBER_WAITS,
     RN_PARAMETERS({"ticks", N_("Ticks"), NULL, &rn_type_number, RN_UNIT_TICKS, .default_number = 1}),
     .call = wait_ticks},
    {"stopRuns", N_("Stop Runs"), N_("Ends the waiting runs of this graph on this object. This run goes on."),
     "cancel abort", RN_MEMBER_ACTION, RN_MEMBER_BARE,
     RN_PARAMETERS({"name", N_("Event Name"), N_("The name given to an event node. Empty means all of them."),
                    &rn_type_text, .hint = RN_HINT_EVENT_NAME}),
     .call = stop_runs},
    {"quit", N_("Quit"), N_("Ends the game at once."), "exit close", RN_MEMBER_ACTION, RN_MEMBER_BARE, .call = quit},
    {"clock", N_("Clock"), N_("The tick on the clock of the running graph."), NULL, RN_MEMBER_VALUE, RN_MEMBER_HIDDEN,
     .results = one_tick, .call = get_clock},
    {"deadline", N_("Deadline"), N_("The tick on that clock at which a time that starts now ends."), NULL,
     RN_MEMBER_VALUE, RN_MEMBER_HIDDEN, one_duration, one_tick, .call = get_deadline},
    {0},
};

const RnDescriptor rn_flow_service = {
    .id = "Flow",
    .label = N_("Flow"),
    .help = N_("Waiting, and ending runs and the game."),
    .category = N_("Flow"),
    .icon = "media-playlist-consecutive-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
