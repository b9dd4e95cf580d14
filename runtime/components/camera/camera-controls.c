#include "runtime/components/camera/camera.h"
#include "runtime/components/control/player.h"
#include "runtime/input/devices.h"
#include "runtime/input/players.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

/* How near an edge of the view the pointer has to be to pan it, in stage pixels. */
#define EDGE 16.0

typedef enum {
    MIDDLE_OR_RIGHT,
    MIDDLE,
    RIGHT,
    LEFT,
    NO_BUTTON,
} DragButton;

typedef enum {
    FREE,      /* The player steers. */
    GLIDING,   /* The player may cut in. */
    FOCUSED,   /* The player waits until it is released… */
    RELEASING, /* …and has zoomed back. */
} Mode;

typedef struct {
    RnComponent base;
    double pan_speed, zoom_step, zoom_least, zoom_most, focus_seconds, focus_zoom;
    bool pans_with_keys, scrolls_at_edges;
    int drag_button;
    RnHandle stays_inside;
    RnText *bindings[4]; /* Left, right, up and down. */

    double wheel; /* As much of the input's as it has seen. */
    RnVec2 first_pointer;
    bool has_seen_pointer, is_dragging;
    RnVec2 grip; /* The point of the world that a drag holds under the pointer. */

    Mode mode;
    RnTween tween;
    RnFraming from, to;
    RnHandle target;
    double zoom_before; /* To go back to after a focus. */
} Controls;

static RnCamera *camera_of(const Controls *self) {
    return rn_object_get_active(self->base.object, &rn_scene_camera_component);
}

static const RnInput *input_of(const Controls *self) {
    return self->base.object->world->input;
}

/* Zooms in as far as it takes for the view to fit inside. */
static void frame_inside(const Controls *self, RnCamera *camera, RnFraming framing) {
    RnBounds limits = rn_object_extent(self->base.object->world, self->stays_inside);
    RnVec2 whole = rn_camera_visible_size(camera, 1), room = rn_bounds_size(limits);
    framing.zoom = fmin(fmax(framing.zoom, fmax(whole.x / room.x, whole.y / room.y)), RN_MOST_ZOOM);
    framing.center = rn_center_within(framing.center, rn_vec2_scale(whole, 1 / framing.zoom), limits);
    rn_camera_frame(camera, framing);
}

/* The player's steering */

static bool draws(const RnObject *object) {
    const RnComponent *component = object->components;
    while (component && !(component->active && component->type->hooks->draw))
        component = component->next;
    return component != NULL;
}

/* `point` is in the space of the object's parent. */
static bool covers(const RnObject *object, RnVec2 point) {
    cairo_matrix_t inwards = rn_pose_matrix(&object->own.pose);
    if (!object->own.visible || !rn_object_is_searchable(object) ||
        cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return false;
    cairo_matrix_transform_point(&inwards, &point.x, &point.y);
    RN_FOR_EACH (link, &object->children) {
        if (covers(RN_CONTAINER(link, RnObject, sibling), point))
            return true;
    }
    return fabs(point.x) <= object->own.width / 2 && fabs(point.y) <= object->own.height / 2 && draws(object);
}

static bool is_over_hud(const RnCamera *camera, RnVec2 pointer) {
    const RnWorld *world = camera->base.object->world;
    RnShot shot = rn_camera_shot(camera);
    RN_FOR_EACH (link, &camera->base.object->children) {
        const RnObject *child = RN_CONTAINER(link, RnObject, sibling);
        RnVec2 point = pointer, pin = {child->own.pose.x, child->own.pose.y};
        cairo_matrix_t inwards = rn_shot_hud_matrix(&shot, world->scene.size, world->input->window_size, pin);
        if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
            continue;
        cairo_matrix_transform_point(&inwards, &point.x, &point.y);
        if (covers(child, point))
            return true;
    }
    return false;
}

static double key_amount(const Controls *self, unsigned index) {
    return self->pans_with_keys ? rn_player_binding(input_of(self), 0, self->bindings[index], RN_KEY_NONE).amount : 0;
}

/* No longer than 1. */
static RnVec2 pan_direction(const Controls *self, RnBounds area, bool has_pointer) {
    RnVec2 direction = {key_amount(self, 1) - key_amount(self, 0), key_amount(self, 3) - key_amount(self, 2)};
    RnVec2 pointer = input_of(self)->pointer;
    if (self->scrolls_at_edges && has_pointer && self->has_seen_pointer && !self->is_dragging) {
        direction.x += (pointer.x >= area.high.x - EDGE) - (pointer.x <= area.low.x + EDGE);
        direction.y += (pointer.y >= area.high.y - EDGE) - (pointer.y <= area.low.y + EDGE);
    }
    return rn_vec2_length(direction) > 1 ? rn_vec2_direction(direction) : direction;
}

static void update_drag(Controls *self, const RnProjection *projection, bool has_pointer) {
    static const RnKey buttons[][2] = {[MIDDLE_OR_RIGHT] = {RN_KEY_MOUSE_MIDDLE, RN_KEY_MOUSE_RIGHT},
                                       [MIDDLE] = {RN_KEY_MOUSE_MIDDLE},
                                       [RIGHT] = {RN_KEY_MOUSE_RIGHT},
                                       [LEFT] = {RN_KEY_MOUSE_LEFT},
                                       [NO_BUTTON] = {RN_KEY_NONE}};
    const RnInput *input = input_of(self);
    const RnButton *first = &input->keys[buttons[self->drag_button][0]],
                   *second = &input->keys[buttons[self->drag_button][1]];
    if (!self->is_dragging && has_pointer && rn_edge_is_news(&self->base, first->pressed | second->pressed)) {
        self->is_dragging = true;
        self->grip = rn_projection_to_world(projection, input->pointer);
    }
    self->is_dragging &= first->down || second->down;
}

/* Returns whether the player did anything. */
static bool steer(Controls *self, RnCamera *camera, double notches) {
    RnVec2 pointer = input_of(self)->pointer;
    RnProjection projection = rn_camera_project(camera);
    RnHandle under;
    rn_world_point_at(self->base.object->world, pointer, &under);
    bool has_pointer =
        under.bits == self->base.object->handle.bits && camera->takes_pointer && !is_over_hud(camera, pointer);
    update_drag(self, &projection, has_pointer);
    RnVec2 direction = pan_direction(self, projection.area, has_pointer);
    notches = has_pointer ? notches : 0;
    if (!self->is_dragging && notches == 0 && rn_vec2_is_zero(direction))
        return false;

    /* The zoom is settled first, so that the point under the pointer stays there even when the zoom meets a limit. */
    RnVec2 held = self->is_dragging ? self->grip : rn_projection_to_world(&projection, pointer);
    rn_camera_take_over(camera);
    rn_tween_cancel(&camera->blend);
    if (notches != 0) {
        double zoom = fmax(fmin(camera->zoom * pow(self->zoom_step, -notches), self->zoom_most), self->zoom_least);
        frame_inside(self, camera, (RnFraming){projection.center, zoom});
    }
    projection = rn_camera_project(camera);
    RnVec2 center =
        rn_vec2_add(projection.center, rn_vec2_subtract(held, rn_projection_to_world(&projection, pointer)));
    double step = self->pan_speed * rn_bounds_size(projection.area).y / projection.scale / RN_TICKS_PER_SECOND;
    frame_inside(self, camera, (RnFraming){rn_vec2_add(center, rn_vec2_scale(direction, step)), camera->zoom});
    /* Where an edge stopped the view, the drag takes hold anew, so that dragging back moves it at once. */
    projection = rn_camera_project(camera);
    self->grip = rn_projection_to_world(&projection, pointer);
    return true;
}

/* Focusing and gliding */

static void set_free(Controls *self) {
    rn_tween_cancel(&self->tween);
    self->mode = FREE;
    self->target = RN_NONE;
}

static void step_tween(Controls *self, RnCamera *camera) {
    const RnObject *target = rn_world_find_object(self->base.object->world, self->target);
    double progress = rn_tween_progress(&self->tween);
    if (target)
        self->to.center = rn_object_world_position(target);
    frame_inside(self, camera,
                 (RnFraming){rn_tween_point(self->from.center, self->to.center, progress),
                             rn_tween_number(self->from.zoom, self->to.zoom, progress)});
    if (!rn_tween_is_due(&self->tween))
        return;
    rn_tween_finish(&self->tween);
    if (self->mode != FOCUSED)
        set_free(self);
}

static unsigned find_easing(const char *name) {
    return (unsigned)rn_parameter_find_choice(&(RnParameter){.choices = rn_easings}, name);
}

static void begin(Controls *self, Mode mode, RnHandle target, RnFraming to, double seconds) {
    RnCamera *camera = camera_of(self);
    if (!camera || !self->base.active)
        return;
    if (self->mode == FREE || self->mode == GLIDING)
        self->zoom_before = camera->zoom;
    rn_camera_take_over(camera);
    self->mode = mode;
    self->target = target;
    self->is_dragging = false;
    self->from = (RnFraming){rn_camera_project(camera).center, camera->zoom};
    self->to = (RnFraming){to.center, to.zoom > 0 ? MAX(to.zoom, RN_LEAST_ZOOM) : camera->zoom};
    rn_tween_start(&self->base, &self->tween, seconds * 1000, find_easing("easeInOutQuad"));
    if (rn_tween_is_due(&self->tween))
        step_tween(self, camera);
}

static void late_tick(RnComponent *component) {
    Controls *self = (Controls *)component;
    const RnInput *input = input_of(self);
    RnCamera *camera = camera_of(self);
    double notches = input->wheel - self->wheel;
    self->wheel = input->wheel;
    self->has_seen_pointer |= rn_vec2_distance(input->pointer, self->first_pointer) > 0;
    if (!camera)
        return;
    if ((self->mode == FREE || self->mode == GLIDING) && rn_camera_is_shown(camera) && steer(self, camera, notches))
        set_free(self);
    else if (self->mode != FREE)
        step_tween(self, camera);
    else if (self->stays_inside.bits != 0)
        frame_inside(self, camera, rn_camera_framing(camera));
}

/* What the player did while it was off or paused is not for it. */
static void catch_up(RnComponent *component) {
    Controls *self = (Controls *)component;
    self->wheel = input_of(self)->wheel;
    self->is_dragging = false;
}

/* Until the pointer first moves, it only seems to be in the corner. */
static void start(RnComponent *component) {
    Controls *self = (Controls *)component;
    RnCamera *camera = camera_of(self);
    catch_up(component);
    self->first_pointer = input_of(self)->pointer;
    if (camera)
        frame_inside(self, camera, rn_camera_framing(camera));
}

static void cancel(RnComponent *component) {
    set_free((Controls *)component);
}

static void focus(Controls *self, RnHandle target, RnVec2 point, double zoom) {
    begin(self, FOCUSED, target, (RnFraming){point, zoom > 0 ? zoom : self->focus_zoom}, self->focus_seconds);
}

/* `args` are a zoom and a time. */
static void glide(Controls *self, RnHandle target, RnVec2 point, const RnValue *args) {
    begin(self, GLIDING, target, (RnFraming){point, args[0].number},
          args[1].number > 0 ? args[1].number : self->focus_seconds);
}

static void focus_on(void *self, RnCall *call) {
    const RnObject *target = rn_camera_need_target(self, call->args[0].object);
    if (target)
        focus(self, target->handle, rn_object_world_position(target), call->args[1].number);
}

static void focus_on_point(void *self, RnCall *call) {
    focus(self, RN_NONE, (RnVec2){call->args[0].number, call->args[1].number}, call->args[2].number);
}

static void glide_to(void *self, RnCall *call) {
    const RnObject *target = rn_camera_need_target(self, call->args[0].object);
    if (target)
        glide(self, target->handle, rn_object_world_position(target), call->args + 1);
}

static void glide_to_point(void *self, RnCall *call) {
    glide(self, RN_NONE, (RnVec2){call->args[0].number, call->args[1].number}, call->args + 2);
}

static void release(void *holder, RnCall *call) {
    Controls *self = holder;
    if (self->mode == FOCUSED)
        begin(self, RELEASING, RN_NONE, (RnFraming){rn_object_world_position(self->base.object), self->zoom_before},
              self->focus_seconds);
}

static void is_dragging(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Controls *)self)->is_dragging);
}

static void is_focused(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Controls *)self)->mode == FOCUSED);
}

static void is_gliding(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Controls *)self)->mode == GLIDING);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Controls *self = (const Controls *)component;
    hash =
        rn_hash_mix(rn_tween_hash(&self->tween, hash), 4 * self->mode + 2 * self->is_dragging + self->has_seen_pointer);
    hash = rn_hash_point(rn_hash_point(rn_hash_point(hash, self->grip), self->from.center), self->to.center);
    return rn_hash_point(hash, (RnVec2){self->to.zoom, self->zoom_before});
}

#define AT(member) offsetof(Controls, member)
#define TARGET \
    { "target", N_("Target"), NULL, &rn_type_object }
#define FOCUS_ZOOM \
    { "zoom", N_("Zoom"), N_("0 takes its Focus Zoom."), &rn_type_number, RN_UNIT_TIMES, .maximum = RN_MOST_ZOOM }
#define SECONDS \
    { "seconds", N_("Duration"), N_("0 takes its Focus Time."), &rn_type_number, RN_UNIT_SECONDS, .maximum = 1e6 }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"stayInside", N_("Stay Inside"), N_("A tile map, backdrop or other object whose edges it never shows past."),
      &rn_type_object},
     .offset = AT(stays_inside)},
    {{"panSpeed", N_("Pan Speed"), N_("The heights of the view that the keys and the edges pan by in a second."),
      &rn_type_number, .maximum = 100, .default_number = 1},
     N_("Panning"),
     AT(pan_speed)},
    {{"panWithKeys", N_("Pan With Keys"), N_("The keys and the stick pan it."), &rn_type_bool, .default_number = true},
     N_("Panning"),
     AT(pans_with_keys)},
    {{"dragButton", N_("Drag Button"), N_("The pointer’s button that drags the world along."), &rn_type_text,
      .choices = RN_CHOICES("middleOrRight", "middle", "right", "left", "none")},
     N_("Panning"),
     AT(drag_button)},
    {{"edgeScroll", N_("Pan at the Edges"), N_("It pans while the pointer rests at an edge of the view."),
      &rn_type_bool},
     N_("Panning"),
     AT(scrolls_at_edges)},
    {{"zoomStep", N_("Zoom Step"), N_("How much each notch of the wheel zooms towards the pointer. 1 is not at all."),
      &rn_type_number, RN_UNIT_TIMES, .minimum = 1, .maximum = 4, .default_number = 1.15},
     N_("Zooming"),
     AT(zoom_step)},
    {{"zoomMin", N_("Least Zoom"), N_("How far it may zoom out."), RN_CAMERA_ZOOM_RANGE(0.5)},
     N_("Zooming"),
     AT(zoom_least)},
    {{"zoomMax", N_("Most Zoom"), N_("How far it may zoom in."), RN_CAMERA_ZOOM_RANGE(3)},
     N_("Zooming"),
     AT(zoom_most)},
    {{"focusSeconds", N_("Focus Time"), N_("How long it takes to glide to a focus, and to zoom back."), &rn_type_number,
      RN_UNIT_SECONDS, .maximum = 1e6, .default_number = 0.75},
     N_("Focusing"),
     AT(focus_seconds)},
    {{"focusZoom", N_("Focus Zoom"), N_("The zoom of a focus that gives none. 0 keeps the zoom."), &rn_type_number,
      RN_UNIT_TIMES, .maximum = RN_MOST_ZOOM},
     N_("Focusing"),
     AT(focus_zoom)},
    RN_DIRECTION_FIELDS(Controls, bindings),
    {{"focusTarget", N_("Focus Target"), N_("The object that it is focused on or gliding to, or none."),
      &rn_type_object},
     .offset = AT(target),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"focusOn", N_("Focus On"), N_("Glides to an object and keeps to it. The player waits until it is released."),
     "camera tour look", .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(TARGET, FOCUS_ZOOM), .act = focus_on},
    {"focusOnPoint", N_("Focus On Point"), N_("Glides to a point. The player waits until it is released."), "camera",
     .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), FOCUS_ZOOM),
     .act = focus_on_point},
    {"release", N_("Release Camera"),
     N_("Zooms back to what it was before the focus, and lets the player steer again."), NULL, .flags = RN_MEMBER_TIMED,
     .act = release},
    {"glideTo", N_("Glide To"), N_("Glides to an object, unless the player pans or zooms first."), "camera jump",
     .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(TARGET, RN_PARAMETER_ZOOM_OR_KEEP, SECONDS),
     .act = glide_to},
    {"glideToPoint", N_("Glide To Point"), N_("Glides to a point, unless the player pans or zooms first."),
     "camera minimap", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), RN_PARAMETER_ZOOM_OR_KEEP, SECONDS),
     .act = glide_to_point},
    {"isDragging", N_("Is Dragging"), N_("Whether the player is dragging the world along."), NULL, RN_MEMBER_CONDITION,
     .act = is_dragging},
    {"isFocused", N_("Is Focused"), N_("Whether it has been focused and not yet released."), NULL, RN_MEMBER_CONDITION,
     .act = is_focused},
    {"isGliding", N_("Is Gliding"), N_("Whether a Glide To is under way."), NULL, RN_MEMBER_CONDITION,
     .act = is_gliding},
    {0},
};

const RnDescriptor rn_camera_controls_component = {
    .id = "cameraControls",
    .label = N_("Camera Controls"),
    .help = N_("Lets the player pan and zoom a camera, as in a strategy game."),
    .category = N_("Scene"),
    .icon = "zoom-in-symbolic",
    .fields = fields,
    .members = members,
    .requirements = (const RnRequirement[]){{"scene_camera"}, {0}},
    .size = sizeof(Controls),
    .hooks =
        &(const RnComponentHooks){
            .start = start, .changed = catch_up, .late_tick = late_tick, .cancel = cancel, .hash = hash_state},
};
