/* Window: full screen and the window's size, which are the player's settings. */
#include "runtime/services/window.h"

#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#define FULLSCREEN "Window.fullscreen"
#define WIDTH "Window.width"
#define HEIGHT "Window.height"

enum {
    FULLSCREEN_CHANGED
};

enum {
    LEAST_SIDE = 64
};

typedef struct {
    bool is_fullscreen;
    RnWindowRequest request;
} Window;

extern const RnDescriptor rn_window_service;

static Window *window_of(const RnWorld *world) {
    return rn_world_service(world, &rn_window_service);
}

static void init(RnWorld *world, void *state) {
    Window *self = state;
    JsonNode *choice =
        rn_saves_get_setting(world->saves, FULLSCREEN) ?: rn_program_setting(&world->program, "fullscreen");
    RnVec2 size = {rn_saves_get_number(world->saves, WIDTH), rn_saves_get_number(world->saves, HEIGHT)};
    bool is_size = MIN(size.x, size.y) >= LEAST_SIDE && MAX(size.x, size.y) <= RN_MAX_IMAGE_SIDE;
    self->is_fullscreen = rn_json_is_bool(choice) && json_node_get_boolean(choice);
    self->request = (RnWindowRequest){true, self->is_fullscreen, is_size ? size : (RnVec2){0}};
}

RnWindowRequest rn_world_take_window_request(RnWorld *world) {
    RnWindowRequest request = window_of(world)->request;
    window_of(world)->request = (RnWindowRequest){0};
    return request;
}

void rn_window_hear_fullscreen(RnWorld *world, bool is_fullscreen, bool is_chosen) {
    if (is_chosen)
        rn_saves_set_setting(world->saves, FULLSCREEN, rn_json_new_bool(is_fullscreen));
    if (window_of(world)->is_fullscreen == is_fullscreen)
        return;
    window_of(world)->is_fullscreen = is_fullscreen;
    rn_service_emit(world, &rn_window_service, FULLSCREEN_CHANGED, RN_VALUES(RN_BOOL(is_fullscreen)));
}

static RnValue get_fullscreen(void *world) {
    return RN_BOOL(window_of(world)->is_fullscreen);
}

static void set_fullscreen(void *world, RnValue value) {
    RnWindowRequest *request = &window_of(world)->request;
    request->sets_fullscreen = true;
    request->is_fullscreen = value.number != 0;
    rn_window_hear_fullscreen(world, request->is_fullscreen, true);
}

static void set_size(RnCall *call) {
    RnWorld *world = call->context;
    if (!rn_call_check_finite(call))
        return;
    window_of(world)->request.size = (RnVec2){call->args[0].number, call->args[1].number};
    rn_saves_set_number(world->saves, WIDTH, call->args[0].number);
    rn_saves_set_number(world->saves, HEIGHT, call->args[1].number);
}

#define SIDE(id, label, initial)                                                                          \
    {                                                                                                     \
        id, label, NULL, &rn_type_number, RN_UNIT_PIXELS, RN_HINT_INTEGER, LEAST_SIDE, RN_MAX_IMAGE_SIDE, \
            .default_number = (initial)                                                                   \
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
    [FULLSCREEN_CHANGED] = {"fullscreenChanged", N_("Full Screen Changed"),
                            N_("The game began or ceased to fill the screen, by a graph’s doing or the player’s."),
                            "f11", RN_PARAMETERS({"fullscreen", N_("Full Screen"), NULL, &rn_type_bool})},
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
    .size = sizeof(Window),
    .service_hooks = &(const RnServiceHooks){.init = init},
};
