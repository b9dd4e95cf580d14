/* Debug: printing, logging and expecting. */
#include "runtime/world/state.h"

/* A line costs the console far more than a loop pass costs the VM, and an endless loop of them has to end soon too. */
enum {
    LINE_COST = 50
};

static void print(RnCall *call) {
    const RnWorldOptions *options = &((RnWorld *)call->context)->options;
    call->heap->budget -= LINE_COST + rn_text_byte_count(call->args[0].text);
    if (options->print)
        options->print(options->context, rn_text_string(call->args[0].text));
}

static void log_warning(RnCall *call) {
    rn_world_report(call->context, RN_PROBLEM_LOGGED_WARNING, "%s", rn_text_string(call->args[0].text));
}

static void log_error(RnCall *call) {
    rn_world_report(call->context, RN_PROBLEM_LOGGED_ERROR, "%s", rn_text_string(call->args[0].text));
}

static void expect(RnCall *call) {
    const RnText *message = call->args[1].text;
    if (call->args[0].number == 0)
        rn_world_report(call->context, RN_PROBLEM_LOGGED_ERROR, "%s",
                        rn_length(message) > 0 ? rn_text_string(message) : _("The condition is false."));
}

static const RnParameter one_text[] = {{"text", N_("Text"), NULL, &rn_type_text, .hint = RN_HINT_PRINTED}, {0}};

static const RnMember members[] = {
    {"print", N_("Print"), N_("Writes a line to the console."), "log say show debug", RN_MEMBER_ACTION, RN_MEMBER_BARE,
     one_text, .call = print},
    {"warn", N_("Log Warning"), N_("Reports a warning at this node, the first time that it runs."), NULL,
     .parameters = one_text, .call = log_warning},
    {"error", N_("Log Error"), N_("Reports an error at this node, the first time that it runs. The run goes on."),
     "fail", .parameters = one_text, .call = log_error},
    {"expect", N_("Expect"),
     N_("Reports an error at this node if the condition is false, which makes a playtest fail. The run goes on."),
     "playtest assert check test", RN_MEMBER_ACTION, RN_MEMBER_BARE,
     RN_PARAMETERS({"condition", N_("Condition"), NULL, &rn_type_bool},
                   {"message", N_("Message"), N_("What to say if it is false."), &rn_type_text}),
     .call = expect},
    {0},
};

const RnDescriptor rn_debug_service = {
    .id = "Debug",
    .label = N_("Debug"),
    .help = N_("Messages for whoever is making the game."),
    .category = N_("Debug"),
    .icon = "utilities-terminal-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
