/* View: the main view, whichever camera gives it. */
#include "runtime/components/camera/camera.h"
#include "runtime/components/camera/visibility-notifier.h"
#include "runtime/world/state.h"

static RnValue get_center(void *world) {
    return RN_VEC2(rn_world_primary_projection(world).center);
}

static void set_center(void *holder, RnValue center) {
    RnWorld *world = holder;
    RnCamera *camera = rn_world_primary_camera(world);
    world->scene.camera = center.vec2;
    if (camera)
        rn_camera_frame(camera, (RnFraming){center.vec2, camera->zoom});
}

static RnValue get_zoom(void *holder) {
    const RnWorld *world = holder;
    const RnCamera *camera = rn_world_primary_camera(world);
    return RN_NUMBER(camera ? rn_camera_shot(camera).framing.zoom : world->scene.zoom);
}

static void set_zoom(void *holder, RnValue zoom) {
    RnWorld *world = holder;
    RnCamera *camera = rn_world_primary_camera(world);
    if (camera)
        rn_camera_set_zoom(camera, zoom);
    else
        world->scene.zoom = zoom.number;
}

static RnValue get_camera(void *world) {
    const RnCamera *camera = rn_world_primary_camera(world);
    return RN_OBJECT(camera ? camera->base.object->handle : RN_NONE);
}

static RnValue get_visible_corner(void *world) {
    RnProjection projection = rn_world_primary_projection(world);
    return RN_VEC2(rn_projection_visible(&projection).low);
}

static RnValue get_visible_size(void *world) {
    RnProjection projection = rn_world_primary_projection(world);
    return RN_VEC2(rn_vec2_scale(rn_bounds_size(projection.area), 1 / projection.scale));
}

static void world_to_screen(RnCall *call) {
    RnProjection projection = rn_world_primary_projection(call->context);
    call->results[0] =
        RN_VEC2(rn_projection_to_screen(&projection, (RnVec2){call->args[0].number, call->args[1].number}));
}

static void screen_to_world(RnCall *call) {
    RnProjection projection = rn_world_primary_projection(call->context);
    call->results[0] =
        RN_VEC2(rn_projection_to_world(&projection, (RnVec2){call->args[0].number, call->args[1].number}));
}

static const RnField fields[] = {
    {{"center", N_("View Centre"), N_("The point of the world in the middle of the view."), &rn_type_vec2,
      RN_UNIT_PIXELS},
     .get = get_center,
     .set = set_center},
    {{"zoom", N_("View Zoom"), N_("How much the world is magnified. A camera keeps this between 0.35 and 4."),
      &rn_type_number, RN_UNIT_TIMES, .minimum = 0.01, .maximum = 100, .default_number = 1},
     .get = get_zoom,
     .set = set_zoom},
    {{"camera", N_("Active Camera"), N_("The object whose camera gives the view, or none."), &rn_type_object},
     .output = true,
     .get = get_camera},
    {{"visibleCorner", N_("Visible Corner"), N_("The top left corner of the part of the world that it shows."),
      &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_visible_corner},
    {{"visibleSize", N_("Visible Size"), N_("The size of the part of the world that it shows."), &rn_type_vec2,
      RN_UNIT_PIXELS},
     .output = true,
     .get = get_visible_size},
    {{0}},
};

static const RnParameter x_and_y[] = {RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};
static const RnParameter point[] = {{"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}, {0}};

static const RnMember members[] = {
    {"worldToScreen", N_("World to Screen"), N_("Where it shows a point of the world, in the stage’s pixels."),
     "project", RN_MEMBER_VALUE, .parameters = x_and_y, .results = point, .call = world_to_screen},
    {"screenToWorld", N_("Screen to World"), N_("The point of the world that it shows at a point of the screen."),
     "unproject", RN_MEMBER_VALUE, .parameters = x_and_y, .results = point, .call = screen_to_world},
    {0},
};

const RnDescriptor rn_view_service = {
    .id = "View",
    .label = N_("View"),
    .help =
        N_("The main view, which the active camera gives. A scene with no camera starts with the view on its stage."),
    .category = N_("Scene"),
    .icon = "camera-video-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .service_hooks = &(const RnServiceHooks){.tick = rn_visibility_notifiers_watch},
};
