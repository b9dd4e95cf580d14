#include "runtime/input/window.h"

#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#define FULLSCREEN "Window.fullscreen"
#define WIDTH "Window.width"
#define HEIGHT "Window.height"

static RnWindowState *window_of(const RnWorld *world) {
    return rn_world_service(world, &rn_window_service);
}

void rn_window_restore(RnWorld *world) {
    RnWindowState *self = window_of(world);
    JsonNode *choice =
        rn_saves_get_setting(world->saves, FULLSCREEN) ?: rn_program_setting(&world->program, "fullscreen");
    RnVec2 size = {rn_saves_get_number(world->saves, WIDTH), rn_saves_get_number(world->saves, HEIGHT)};
    bool is_size = MIN(size.x, size.y) >= RN_LEAST_WINDOW_SIDE && MAX(size.x, size.y) <= RN_MAX_IMAGE_SIDE;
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
    rn_service_emit(world, &rn_window_service, RN_WINDOW_FULLSCREEN_CHANGED, RN_VALUES(RN_BOOL(is_fullscreen)));
}

bool rn_window_is_fullscreen(const RnWorld *world) {
    return window_of(world)->is_fullscreen;
}

void rn_window_ask_for_fullscreen(RnWorld *world, bool is_fullscreen) {
    RnWindowRequest *request = &window_of(world)->request;
    request->sets_fullscreen = true;
    request->is_fullscreen = is_fullscreen;
    rn_window_hear_fullscreen(world, is_fullscreen, true);
}

void rn_window_ask_for_size(RnWorld *world, RnVec2 size) {
    window_of(world)->request.size = size;
    rn_saves_set_number(world->saves, WIDTH, size.x);
    rn_saves_set_number(world->saves, HEIGHT, size.y);
}
