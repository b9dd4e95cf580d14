#include "runtime/components/pointer/draggable.h"

#include "runtime/components/motion/motion.h"
#include "runtime/components/pointer/drop-zone.h"
#include "runtime/components/pointer/interactable.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/hash.h"

enum {
    FREE,
    ONLY_X,
    ONLY_Y,
    X_OR_Y,
};

enum {
    ANYWHERE,
    ON_STAGE,
};

enum {
    DRAG_STARTED,
    DRAG_MOVED,
    DRAG_ENDED,
    DROPPED,
};

static RnVec2 position_of(const RnDraggable *self) {
    return (RnVec2){self->base.object->own.pose.x, self->base.object->own.pose.y};
}

/* A body is held still, or it would gather speed in the hand. */
static void put(RnObject *object, RnVec2 position) {
    RnSimBody *body = rn_body_mass(object) > 0 ? rn_body_prepare(object) : NULL;
    if (body) {
        rn_sim_body_set_velocity(body, (RnVec2){0});
        rn_sim_body_set_angular_velocity(body, 0);
    }
    object->own.pose.x = position.x;
    object->own.pose.y = position.y;
    rn_object_carried(object);
}

static void send_to(RnObject *object, RnVec2 position) {
    if (!rn_motion_spring_to(object, position))
        put(object, position);
}

static bool find_position(const RnDraggable *self, const RnAim *aim, RnVec2 on_screen, RnVec2 *position) {
    cairo_matrix_t matrix;
    if (!rn_aim_from_position(aim, self->base.object, &matrix) || cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS)
        return false;
    *position = rn_vec2_transform(on_screen, &matrix);
    return isfinite(position->x) && isfinite(position->y);
}

bool rn_draggable_find_pointer(const RnDraggable *self, const RnAim *aim, RnVec2 *point) {
    return find_position(self, aim, aim->point, point);
}

/* Zones */

static RnDropZone *zone_of(const RnDraggable *self) {
    const RnObject *zone = rn_world_find_object(self->base.object->world, self->drag.zone);
    return zone ? rn_object_get(zone, &rn_drop_zone_component) : NULL;
}

static void set_zone(RnDraggable *self, const RnDropZone *zone) {
    const RnValue *payload = RN_VALUES(RN_OBJECT(self->base.object->handle), RN_VEC2(self->drag.pointer));
    const RnDropZone *last = zone_of(self);
    self->drag.zone = zone ? zone->base.object->handle : RN_NONE;
    if (last && last != zone)
        rn_component_emit(&last->base, RN_ZONE_EXITED, payload);
    if (zone && last != zone)
        rn_component_emit(&zone->base, RN_ZONE_ENTERED, payload);
}

/* Dragging */

void rn_draggable_pick_up(RnDraggable *self, const RnAim *aim, RnKey key, RnVec2 grip) {
    RnObject *object = self->base.object;
    RnInteractable *tappable = rn_object_get(object, &rn_interactable_component);
    if (tappable)
        rn_reaction_stop(tappable);
    rn_motion_set_dragging(object, true);
    RnVec2 plain = {object->own.pose.scale_x, object->own.pose.scale_y};
    RnVec2 held = rn_vec2_scale(plain, self->pick_up_scale);
    held = isfinite(held.x) && isfinite(held.y) ? held : plain;
    self->drag = (RnDrag){
        key, rn_object_handle(object->parent), position_of(self), position_of(self), grip, aim->world_point, plain,
        held};
    object->own.pose.scale_x = held.x;
    object->own.pose.scale_y = held.y;
    object->is_lifted = self->comes_to_front;
    rn_object_carried(object);
    rn_component_emit(&self->base, DRAG_STARTED, RN_VALUES(RN_VEC2(aim->world_point)));
}

/* For a HUD or the interface, the stage is the one that the screen is measured by. */
static RnVec2 keep_on_stage(const RnDraggable *self, const RnAim *aim, RnVec2 position) {
    const RnObject *object = self->base.object;
    cairo_matrix_t to_stage = rn_object_matrix(object->parent), own = rn_object_matrix(object);
    RnPlacement placement = rn_object_placement(object, 1);
    if (!rn_placement_is_in_world(&placement) &&
        !(rn_aim_from_position(aim, object, &to_stage) && rn_aim_to_screen(aim, object, &own)))
        return position;
    RnVec2 size = rn_bounds_size(rn_bounds_transform(rn_object_own_box(object), &own));
    RnVec2 free = rn_vec2_transform(position, &to_stage);
    RnVec2 kept = rn_center_within(free, size, (RnBounds){.high = aim->view.stage_size});
    if (rn_vec2_distance(free, kept) == 0 || cairo_matrix_invert(&to_stage) != CAIRO_STATUS_SUCCESS)
        return position;
    return rn_vec2_transform(kept, &to_stage);
}

static RnVec2 constrain(const RnDraggable *self, const RnAim *aim, RnVec2 position) {
    RnVec2 home = self->drag.home;
    position = self->bounds == ON_STAGE ? keep_on_stage(self, aim, position) : position;
    RnVec2 way = rn_vec2_subtract(position, home);
    int axis = self->axis != X_OR_Y ? self->axis : fabs(way.x) >= fabs(way.y) ? ONLY_X : ONLY_Y;
    position = (RnVec2){axis == ONLY_Y ? home.x : position.x, axis == ONLY_X ? home.y : position.y};
    way = rn_vec2_subtract(position, home);
    if (self->reach > 0 && rn_vec2_length(way) > self->reach)
        return rn_vec2_add(home, rn_vec2_scale(rn_vec2_direction(way), self->reach));
    return position;
}

void rn_draggable_follow(RnDraggable *self, const RnAim *aim) {
    RnObject *object = self->base.object;
    RnDrag *drag = &self->drag;
    RnVec2 pointer;
    cairo_matrix_t to_screen;
    drag->pointer = aim->world_point;
    if (!rn_draggable_find_pointer(self, aim, &pointer) || !rn_aim_from_position(aim, object, &to_screen))
        return;
    /* A card is often taken out of its hand as the drag starts. */
    if (drag->parent.bits != rn_object_handle(object->parent).bits) {
        drag->parent = rn_object_handle(object->parent);
        drag->home = drag->goal = position_of(self);
        drag->grip = rn_vec2_subtract(drag->home, pointer);
        rn_motion_set_dragging(object, true);
    }
    RnVec2 goal = constrain(self, aim, rn_vec2_add(pointer, drag->grip)), step = rn_vec2_subtract(goal, drag->goal);
    if (!isfinite(step.x) || !isfinite(step.y))
        return;
    drag->goal = goal;
    if (rn_vec2_distance(goal, position_of(self)) > 0)
        send_to(object, goal);
    if (!rn_vec2_is_zero(step))
        rn_component_emit(&self->base, DRAG_MOVED,
                          RN_VALUES(RN_VEC2(drag->pointer), RN_NUMBER(step.x), RN_NUMBER(step.y)));
    set_zone(self, rn_drop_zone_find(aim, object, rn_vec2_transform(goal, &to_screen)));
}

static void let_go(RnDraggable *self, const RnDropZone *zone) {
    RnObject *object = self->base.object;
    RnPose *pose = &object->own.pose;
    RnDrag *drag = &self->drag;
    drag->key = RN_KEY_NONE;
    object->is_lifted = false;
    if (!rn_object_exists(object))
        return;
    rn_motion_set_dragging(object, false);
    pose->scale_x = rn_scale_unswell(pose->scale_x, drag->held_scale.x, drag->plain_scale.x);
    pose->scale_y = rn_scale_unswell(pose->scale_y, drag->held_scale.y, drag->plain_scale.y);
    rn_object_carried(object);
    rn_component_emit(&self->base, DRAG_ENDED,
                      RN_VALUES(RN_VEC2(drag->pointer), RN_OBJECT(zone ? zone->base.object->handle : RN_NONE)));
}

static void land_on(RnDraggable *self, const RnAim *aim, const RnDropZone *zone) {
    RnObject *object = self->base.object;
    RnValue own = RN_OBJECT(object->handle), other = RN_OBJECT(zone->base.object->handle);
    RnVec2 at = rn_object_world_position(object), center;
    cairo_matrix_t to_screen;
    rn_component_emit(&self->base, DROPPED, RN_VALUES(other, other, RN_NUMBER(at.x), RN_NUMBER(at.y)));
    rn_component_emit(&zone->base, RN_ZONE_DROPPED_ON, RN_VALUES(own, own, RN_NUMBER(at.x), RN_NUMBER(at.y)));
    if (zone->snaps && rn_aim_to_screen(aim, zone->base.object, &to_screen) &&
        find_position(self, aim, (RnVec2){to_screen.x0, to_screen.y0}, &center))
        send_to(object, center);
}

/* A spring may trail the pointer, but a drop is where the player meant it. */
void rn_draggable_drop(RnDraggable *self, const RnAim *aim) {
    rn_draggable_follow(self, aim);
    const RnDropZone *zone = zone_of(self);
    let_go(self, zone);
    put(self->base.object, self->drag.goal);
    if (zone)
        land_on(self, aim, zone);
    else if (self->returns_on_miss)
        send_to(self->base.object, self->drag.home);
    set_zone(self, NULL);
}

/* It jumps back, since in a pause no spring would move it. */
void rn_draggable_cancel(RnDraggable *self) {
    RnObject *object = self->base.object;
    if (self->drag.key == RN_KEY_NONE)
        return;
    let_go(self, NULL);
    if (rn_object_exists(object) && self->drag.parent.bits == rn_object_handle(object->parent).bits) {
        put(object, self->drag.home);
        object->has_previous_pose = false;
    }
    set_zone(self, NULL);
}

static void changed(RnComponent *component) {
    if (!component->active || !rn_component_is_running(component))
        rn_draggable_cancel((RnDraggable *)component);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnDrag *drag = &((const RnDraggable *)component)->drag;
    if (drag->key == RN_KEY_NONE)
        return hash;
    hash = rn_hash_point(rn_hash_point(rn_hash_point(hash, drag->home), drag->goal), drag->grip);
    return rn_hash_mix(rn_hash_mix(rn_hash_point(hash, drag->plain_scale), drag->key), drag->zone.bits);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const RnDraggable *self = (const RnDraggable *)component;
    char *cause = rn_explain_unreachable(component);
    if (cause)
        return cause;
    if (event == DROPPED)
        return g_strdup(_("It has to be let go over a Drop Zone that accepts it. Drag Ended comes wherever it is."));
    return self->drag.key != RN_KEY_NONE
               ? g_strdup(_("It is still being held."))
               : g_strdup_printf(_("It has to be pressed, and the pointer then moved by %g px."), self->threshold);
}

/* Nodes */

static void set_axis(void *self, RnCall *call) {
    ((RnDraggable *)self)->axis = (int)call->args[0].number;
}

static void set_bounds(void *self, RnCall *call) {
    ((RnDraggable *)self)->bounds = (int)call->args[0].number;
}

static void set_pick_up_scale(void *self, RnCall *call) {
    ((RnDraggable *)self)->pick_up_scale = call->args[0].number;
}

static void cancel_drag(void *self, RnCall *call) {
    rn_draggable_cancel(self);
}

static void is_dragging(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnDraggable *)self)->drag.key != RN_KEY_NONE);
}

static void is_kept_on_stage(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnDraggable *)self)->bounds == ON_STAGE);
}

static void axis_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnDraggable *)self)->axis == (int)call->args[0].number);
}

#define AT(member) offsetof(RnDraggable, member)
#define AXES &rn_type_text, .choices = RN_CHOICES("free", "x", "y", "xOrY")
#define BOUNDS &rn_type_text, .choices = RN_CHOICES("none", "stage")
#define SCALE &rn_type_number, RN_UNIT_TIMES, .minimum = 0.01, .maximum = 100, .default_number = 1.12
#define POINTER \
    { "pointer", N_("Pointer"), N_("Where it is in the world."), &rn_type_vec2, RN_UNIT_PIXELS }
#define PIXELS(id, label) \
    { (id), (label), NULL, &rn_type_number, RN_UNIT_PIXELS }

static const RnParameter one_axis[] = {{"axis", N_("Axis"), NULL, AXES}, {0}};

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"axis", N_("Axis"), N_("The way that it can go. X or Y takes whichever the pointer has gone further along."),
      AXES},
     .offset = AT(axis)},
    {{"bounds", N_("Bounds"), N_("What its box keeps inside."), BOUNDS}, .offset = AT(bounds)},
    {{"reach", N_("Reach"), N_("How far it can go from where it was picked up. 0 is any distance."), &rn_type_number,
      RN_UNIT_PIXELS, .maximum = INFINITY},
     .offset = AT(reach)},
    {{"moveThreshold", N_("Threshold"), N_("How far the pointer moves on the screen before a press is a drag."),
      &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY, .default_number = 6},
     .offset = AT(threshold)},
    {{"pickUpScale", N_("Pick-up Scale"), N_("How much larger it is while it is held."), SCALE},
     .offset = AT(pick_up_scale)},
    {{"bringToFront", N_("Bring to Front"), N_("It is drawn over the rest while it is held."), &rn_type_bool,
      .default_number = true},
     .offset = AT(comes_to_front)},
    {{"returnOnMiss", N_("Return on Miss"), N_("It goes back if it is let go away from any Drop Zone."), &rn_type_bool},
     .offset = AT(returns_on_miss)},
    {{0}},
};

static const RnMember members[] = {
    {"setDragAxis", N_("Set Drag Axis"), N_("Limits the way that it can be dragged."), NULL, .parameters = one_axis,
     .act = set_axis},
    {"setDragBounds", N_("Set Drag Bounds"), N_("Keeps it on the stage, or lets it off."), NULL,
     .parameters = RN_PARAMETERS({"bounds", N_("Bounds"), NULL, BOUNDS}), .act = set_bounds},
    {"setPickUpScale", N_("Set Pick-up Scale"), N_("Changes how much larger it is in later drags."), NULL,
     .parameters = RN_PARAMETERS({"value", N_("Scale"), NULL, SCALE}), .act = set_pick_up_scale},
    {"cancelDrag", N_("Cancel Drag"), N_("Takes it out of the player’s hand, and puts it back."), "stop",
     .act = cancel_drag},
    {"isDragging", N_("Is Being Dragged"), N_("Whether the player is holding it."), "dragging", RN_MEMBER_CONDITION,
     .act = is_dragging},
    {"constrainedToStage", N_("Is Kept on Stage"), N_("Whether its Bounds is Stage."), NULL, RN_MEMBER_CONDITION,
     .act = is_kept_on_stage},
    {"axisIs", N_("Drag Axis Is"), N_("Whether it has a certain axis."), NULL, RN_MEMBER_CONDITION,
     .parameters = one_axis, .act = axis_is},
    {0},
};

static const RnEvent events[] = {
    [DRAG_STARTED] = {"dragStarted", N_("Drag Started"), N_("It has been picked up."), "grab", RN_PARAMETERS(POINTER)},
    [DRAG_MOVED] = {"dragMoved", N_("Drag Moved"), N_("The drag has moved it."), NULL,
                    RN_PARAMETERS(POINTER, PIXELS("deltaX", N_("Moved X")), PIXELS("deltaY", N_("Moved Y")))},
    [DRAG_ENDED] = {"dragEnded", N_("Drag Ended"), N_("It has been let go, or the drag was cut short."), "release",
                    RN_PARAMETERS(POINTER, {"targetId", N_("Zone"), N_("The Drop Zone that it is dropped on, or none."),
                                            &rn_type_object})},
    [DROPPED] = {"dropped", N_("Dropped"), N_("It has been let go on a Drop Zone."), NULL,
                 RN_PARAMETERS({"otherId", N_("Other"), N_("The Drop Zone."), &rn_type_object},
                               {"targetId", N_("Zone"), N_("The same."), &rn_type_object}, PIXELS("dropX", N_("X")),
                               PIXELS("dropY", N_("Y")))},
    {0},
};

const RnDescriptor rn_draggable_component = {
    .id = "draggable",
    .label = N_("Draggable"),
    .help = N_("Lets the player drag it, and drop it on Drop Zones. With a Motion, it springs after the pointer."),
    .category = N_("Input"),
    .icon = "list-drag-handle-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"reach", .kind = RN_GIZMO_CIRCLE, .space = RN_SPACE_UPRIGHT}),
    .size = sizeof(RnDraggable),
    .hooks = &(const RnComponentHooks){.changed = changed, .hash = hash_state, .explain_silence = explain_silence},
};
