/* What graphs can ask of a camera. Moves and shakes take their course here too. */
#include "runtime/components/camera/camera.h"
#include "runtime/input/devices.h"
#include "runtime/world/state.h"

/* Events */

static void announce(RnCamera *self, RnCameraEvent event, const RnTween *tween, RnHandle target, const char *reason) {
    RnFraming framing = rn_camera_framing(self);
    RnText *text = rn_text_from_string(rn_component_heap(&self->base), reason);
    rn_component_emit(&self->base, event,
                      RN_VALUES(RN_OBJECT(self->base.object->handle), RN_OBJECT(target), RN_NUMBER(framing.center.x),
                                RN_NUMBER(framing.center.y), RN_NUMBER(framing.zoom),
                                RN_NUMBER((double)tween->length * 1000 / RN_TICKS_PER_SECOND), RN_TEXT(text)));
    rn_release(rn_component_heap(&self->base), text);
}

/* Moves */

static void cancel_move(RnCamera *self, const char *reason) {
    if (rn_tween_is_running(&self->move.tween))
        announce(self, RN_CAMERA_MOVE_CANCELLED, &self->move.tween, self->move.target, reason);
    rn_tween_cancel(&self->move.tween);
}

void rn_camera_step_move(RnCamera *camera) {
    RnCameraMove *move = &camera->move;
    if (!rn_tween_is_running(&move->tween))
        return;
    const RnObject *target = rn_world_find_object(camera->base.object->world, move->target);
    if (move->target.bits != 0 && !target) {
        cancel_move(camera, "targetGone");
        return;
    }
    if (target)
        move->to.center = rn_object_world_position(target);
    double progress = rn_tween_progress(&move->tween);
    camera->zoom = rn_tween_number(move->from.zoom, move->to.zoom, progress);
    if (move->pans)
        rn_camera_frame(camera,
                        (RnFraming){rn_tween_point(move->from.center, move->to.center, progress), camera->zoom});
    camera->zoom = CLAMP(camera->zoom, RN_LEAST_ZOOM, RN_MOST_ZOOM);
    if (rn_tween_is_due(&move->tween)) {
        announce(camera, RN_CAMERA_MOVE_COMPLETED, &move->tween, move->target, "completed");
        rn_tween_finish(&move->tween);
    }
}

/* `timing` is a zoom, a duration and an easing. */
static void begin_move(RnCamera *self, const RnVec2 *center, RnHandle target, const RnValue *timing) {
    RnCameraMove *move = &self->move;
    if (!self->base.active)
        return;
    cancel_move(self, "interrupted");
    self->following.is_on &= !center;
    move->from = rn_camera_framing(self);
    move->to = (RnFraming){center ? *center : move->from.center,
                           timing[0].number > 0 ? MAX(timing[0].number, RN_LEAST_ZOOM) : self->zoom};
    move->target = target;
    move->pans = center != NULL;
    rn_tween_start(&self->base, &move->tween, timing[1].number, (unsigned)timing[2].number);
    if (rn_tween_is_due(&move->tween)) {
        rn_camera_step_move(self);
        rn_camera_cut(self);
    }
}

const RnObject *rn_camera_need_target(const void *component, RnHandle handle) {
    RnWorld *world = ((const RnComponent *)component)->object->world;
    const RnObject *target = rn_world_find_object(world, handle);
    if (!target)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The camera’s target is none, or has been destroyed."));
    return target;
}

static void move_to(void *self, RnCall *call) {
    begin_move(self, &(RnVec2){call->args[0].number, call->args[1].number}, RN_NONE, call->args + 2);
}

static void focus(void *self, RnCall *call) {
    if (rn_camera_need_target(self, call->args[0].object))
        begin_move(self, &(RnVec2){0}, call->args[0].object, call->args + 1);
}

static void zoom_to(void *self, RnCall *call) {
    begin_move(self, NULL, RN_NONE, call->args);
}

void rn_camera_set_zoom(void *camera, RnValue zoom) {
    cancel_move(camera, "interrupted");
    ((RnCamera *)camera)->zoom = CLAMP(zoom.number, RN_LEAST_ZOOM, RN_MOST_ZOOM);
}

static void set_zoom(void *self, RnCall *call) {
    rn_camera_set_zoom(self, call->args[0]);
}

void rn_camera_take_over(RnCamera *camera) {
    cancel_move(camera, "interrupted");
    camera->following.is_on = false;
}

/* Following */

static void follow_object(void *holder, RnCall *call) {
    RnCamera *self = holder;
    if (!rn_camera_need_target(self, call->args[0].object))
        return;
    if (self->move.pans)
        cancel_move(self, "interrupted");
    rn_camera_clear_targets(self);
    self->following.target = call->args[0].object;
    self->following.is_on = call->args[1].number != 0;
}

static void add_target(void *holder, RnCall *call) {
    RnCamera *self = holder;
    if (!rn_camera_need_target(self, call->args[0].object))
        return;
    if (rn_camera_add_target(self, call->args[0].object, call->args[1].number))
        self->following.is_on = true;
    else
        rn_world_fail(self->base.object->world, _("The limit of %d targets for one camera has been reached."),
                      RN_MAX_CAMERA_TARGETS);
}

static void remove_target(void *self, RnCall *call) {
    rn_camera_remove_target(self, call->args[0].object);
}

static void clear_follow(void *holder, RnCall *call) {
    RnCamera *self = holder;
    cancel_move(self, "stopped");
    rn_camera_clear_targets(self);
    self->following.is_on = false;
}

static void snap(void *holder, RnCall *call) {
    RnCamera *self = holder;
    rn_tween_finish(&self->blend);
    rn_camera_follow(self, true);
    rn_camera_cut(self);
}

/* Shakes */

void rn_camera_step_shake(RnCamera *camera) {
    if (rn_tween_is_due(&camera->shake)) {
        announce(camera, RN_CAMERA_SHAKE_COMPLETED, &camera->shake, RN_NONE, "completed");
        rn_tween_finish(&camera->shake);
    }
}

static void shake(void *holder, RnCall *call) {
    RnCamera *self = holder;
    self->shake_reach = call->args[0].number;
    if (self->base.active)
        rn_tween_start(&self->base, &self->shake, call->args[1].number, 0);
    rn_camera_step_shake(self);
}

static void add_trauma(void *holder, RnCall *call) {
    RnCamera *self = holder;
    self->trauma = MIN(self->trauma + call->args[0].number, 1);
}

/* Stopping and showing */

void rn_camera_cancel(RnComponent *component) {
    RnCamera *self = (RnCamera *)component;
    cancel_move(self, "stopped");
    rn_tween_cancel(&self->shake);
}

static void stop_motion(void *holder, RnCall *call) {
    RnCamera *self = holder;
    rn_camera_cancel(&self->base);
    self->trauma = 0;
    self->following.is_on = false;
}

static void reset_camera(void *holder, RnCall *call) {
    RnCamera *self = holder;
    stop_motion(self, call);
    if (self->base.started)
        rn_camera_frame(self, self->home);
    rn_camera_cut(self);
}

static void activate(void *holder, RnCall *call) {
    RnCamera *self = holder;
    const GPtrArray *all = self->base.type->instances;
    if (!self->base.active)
        return;
    self->output_mode = RN_OUTPUT_PRIMARY;
    for (unsigned i = 0; i < all->len; i++) {
        const RnCamera *other = all->pdata[i];
        if (other != self && !other->base.removed && other->output_mode == RN_OUTPUT_PRIMARY)
            self->priority = MAX(self->priority, other->priority + 1);
    }
    self->base.object->world->heap.budget -= all->len;
    rn_cameras_direct(self->base.object->world);
}

/* Asking */

static void world_to_screen(void *self, RnCall *call) {
    RnProjection projection = rn_camera_project(self);
    call->results[0] =
        RN_VEC2(rn_projection_to_screen(&projection, (RnVec2){call->args[0].number, call->args[1].number}));
}

static void screen_to_world(void *self, RnCall *call) {
    RnProjection projection = rn_camera_project(self);
    call->results[0] =
        RN_VEC2(rn_projection_to_world(&projection, (RnVec2){call->args[0].number, call->args[1].number}));
}

static void is_default(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnCamera *)self)->is_default);
}

static void has_follow_target(void *self, RnCall *call) {
    rn_heap_charge(call->heap, RN_MAX_CAMERA_TARGETS);
    call->results[0] = RN_BOOL(rn_camera_has_target(self));
}

static void is_active(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_world_primary_camera(((RnComponent *)self)->object->world) == self);
}

static void is_shaking(void *holder, RnCall *call) {
    const RnCamera *self = holder;
    call->results[0] = RN_BOOL(self->trauma > 0 || rn_tween_is_running(&self->shake));
}

static void is_pointer_over(void *holder, RnCall *call) {
    const RnObject *object = ((RnComponent *)holder)->object;
    RnVec2 pointer = object->world->input->pointer;
    RnHandle camera;
    rn_world_point_at(object->world, pointer, &camera);
    call->results[0] =
        RN_BOOL(camera.bits == object->handle.bits && rn_bounds_hold(rn_camera_project(holder).area, pointer));
}

#define TARGET \
    { "targetId", N_("Target"), NULL, &rn_type_object }
#define ZOOM \
    { "value", N_("Zoom"), NULL, RN_CAMERA_ZOOM_RANGE(1) }
#define TIMING RN_PARAMETER_DURATION("duration", 500), RN_PARAMETER_EASING("easeInOutQuad")
#define POINT \
    { "point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS }

const RnMember rn_camera_members[] = {
    {"setZoom", N_("Set Zoom"), N_("Changes its zoom at once."), NULL, .parameters = RN_PARAMETERS(ZOOM),
     .act = set_zoom},
    {"zoomTo", N_("Zoom To"), N_("Eases to a zoom, and goes on following."), "camera", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(ZOOM, TIMING), .act = zoom_to},
    {"moveTo", N_("Move Camera To"), N_("Stops following, and glides to a point of the world."), "pan",
     .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), RN_PARAMETER_ZOOM_OR_KEEP, TIMING), .act = move_to},
    {"focus", N_("Focus Camera"), N_("Stops following, and glides to an object."), "look pan", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(TARGET, RN_PARAMETER_ZOOM_OR_KEEP, TIMING), .act = focus},
    {"followObject", N_("Follow Object"), N_("Makes an object its only target."), "camera track",
     .parameters = RN_PARAMETERS(TARGET, {"followInPlay", N_("Follow"), NULL, &rn_type_bool, .default_number = true}),
     .act = follow_object},
    {"addTarget", N_("Add Target"), N_("Follows one more object. A heavier one pulls the view further towards itself."),
     "camera follow",
     .parameters =
         RN_PARAMETERS(TARGET, {"weight", N_("Weight"), NULL, &rn_type_number, .maximum = 1000, .default_number = 1}),
     .act = add_target},
    {"removeTarget", N_("Remove Target"), N_("Stops following an object, unless that is in its group."), "camera",
     .parameters = RN_PARAMETERS(TARGET), .act = remove_target},
    {"clearFollow", N_("Clear Follow"), N_("Forgets its targets and its group, and stops its move."), "camera",
     .act = clear_follow},
    {"snap", N_("Snap Camera"), N_("Jumps to its targets and ends a blend, as after a teleport."), "cut", .act = snap},
    {"shake", N_("Shake Camera"), N_("Shakes the picture, less and less."), "screen quake", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(
         {"intensity", N_("Intensity"), NULL, &rn_type_number, RN_UNIT_PIXELS, .maximum = 1000, .default_number = 12},
         RN_PARAMETER_DURATION("duration", 300)),
     .act = shake},
    {"addTrauma", N_("Add Trauma"), N_("Adds to a shake that wears off. Small hits hardly show, and many add up."),
     "screen shake hit",
     .parameters = RN_PARAMETERS({"amount", N_("Amount"), NULL, &rn_type_number, .maximum = 1, .default_number = 0.4}),
     .act = add_trauma},
    {"stopMotion", N_("Stop Camera"), N_("Stops its move, its following and its shake where it is."), NULL,
     .act = stop_motion},
    {"resetCamera", N_("Reset Camera"), N_("Stops it, and puts it back where and as it started."), NULL,
     .act = reset_camera},
    {"activateCamera", N_("Activate Camera"),
     N_("Raises its priority above the others’, so that the view blends to it."), "switch cut", .act = activate},
    {"worldToScreen", N_("World to Screen"), N_("Where it shows a point of the world, in the stage’s pixels."),
     "project", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .results = RN_PARAMETERS(POINT),
     .act = world_to_screen},
    {"screenToWorld", N_("Screen to World"), N_("The point of the world that it shows at a point of the screen."),
     "unproject pointer", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)),
     .results = RN_PARAMETERS(POINT), .act = screen_to_world},
    {"isDefault", N_("Is Default Camera"), N_("Whether it is the scene’s default camera."), NULL, RN_MEMBER_CONDITION,
     .act = is_default},
    {"isActive", N_("Is Active Camera"), N_("Whether it gives the main view."), "primary", RN_MEMBER_CONDITION,
     .act = is_active},
    {"hasFollowTarget", N_("Has Target"), N_("Whether there is anything for it to follow."), NULL, RN_MEMBER_CONDITION,
     .act = has_follow_target},
    {"isShaking", N_("Is Shaking"), N_("Whether a shake or trauma has yet to wear off."), NULL, RN_MEMBER_CONDITION,
     .act = is_shaking},
    {"isPointerOver", N_("Pointer Is Over View"), N_("Whether the pointer looks into the world through this camera."),
     "mouse minimap", RN_MEMBER_CONDITION, .act = is_pointer_over},
    {0},
};

static const RnParameter ending[] = {
    {"cameraId", N_("Camera"), NULL, &rn_type_object},
    TARGET,
    RN_PARAMETERS_XY(RN_UNIT_PIXELS),
    {"zoom", N_("Zoom"), NULL, &rn_type_number, RN_UNIT_TIMES},
    RN_PARAMETER_DURATION("duration", 0),
    {"reason", N_("Reason"), N_("One of completed, interrupted, stopped and targetGone."), &rn_type_text},
    {0},
};

const RnEvent rn_camera_events[] = {
    [RN_CAMERA_MOVE_COMPLETED] = {"moveCompleted", N_("Camera Move Completed"),
                                  N_("A move, focus or zoom has arrived."), NULL, ending},
    [RN_CAMERA_MOVE_CANCELLED] = {"moveCancelled", N_("Camera Move Cancelled"),
                                  N_("A move, focus or zoom was cut short."), NULL, ending},
    [RN_CAMERA_SHAKE_COMPLETED] = {"shakeCompleted", N_("Camera Shake Completed"), N_("A timed shake has worn off."),
                                   NULL, ending},
    [RN_CAMERA_BECAME_ACTIVE] = {"becameActive", N_("Camera Became Active"), N_("It has begun to give the main view.")},
    [RN_CAMERA_BECAME_INACTIVE] = {"becameInactive", N_("Camera Became Inactive"),
                                   N_("It has ceased to give the main view.")},
    {0},
};
