/* Window: full screen and the window's size, which are the player's settings. */
#include "runtime/input/window.h"
#include "runtime/world/state.h"

static void init(RnWorld *world, void *state) {
    rn_window_restore(world);
}

static RnValue get_fullscreen(void *world) {
    return RN_BOOL(rn_window_is_fullscreen(world));
}

static void set_fullscreen(void *world, RnValue value) {
    rn_window_ask_for_fullscreen(world, value.number != 0);
}

static void set_size(RnCall *call) {
    if (rn_call_check_finite(call))
        rn_window_ask_for_size(call->context, (RnVec2){call->args[0].number, call->args[1].number});
}

#define SIDE(id, label, initial)                                                                                    \
    {                                                                                                               \
        id, label, NULL, &rn_type_number, RN_UNIT_PIXELS, RN_HINT_INTEGER, RN_LEAST_WINDOW_SIDE, RN_MAX_IMAGE_SIDE, \
            .default_number = (initial)                                                                             \
    }

static const RnField fields[] = {
    {{"fullscreen", N_("Full Screen"), N_("Whether the game fills the screen. A change is kept for later plays."),
      &rn_type_bool},
     .set = set_fullscreen,
     .get = get_fullscreen},
    {{0}},
};

static const RnMember members[] = {
    {"setSize", N_("Set Window Size"),
     N_("Asks for a size, in this play and later ones. Window Resized tells what the desktop made of it."),
     "resolution resize",
     .parameters = RN_PARAMETERS(SIDE("width", N_("Width"), 1280), SIDE("height", N_("Height"), 720)),
     .call = set_size},
    {0},
};

static const RnEvent events[] = {
    [RN_WINDOW_FULLSCREEN_CHANGED] =
        {"fullscreenChanged", N_("Full Screen Changed"),
         N_("The game began or ceased to fill the screen, by a graph’s doing or the player’s."), "f11",
         RN_PARAMETERS({"fullscreen", N_("Full Screen"), NULL, &rn_type_bool})},
    {0},
};

const RnDescriptor rn_window_service = {
    .id = "Window",
    .label = N_("Window"),
    .help = N_("The player’s window. The editor’s stays as it is."),
    .category = N_("Window"),
    .icon = "view-fullscreen-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(RnWindowState),
    .service_hooks = &(const RnServiceHooks){.init = init},
};
