/* What every object has: its transform, name, groups, components and place in the hierarchy. */
#include "runtime/world/state.h"

#include <math.h>

static RnValue get_name(void *object) {
    return RN_TEXT(rn_retain(((RnObject *)object)->name->text));
}

static void set_name(void *object, RnValue name) {
    rn_object_rename(object, name.text);
}

static RnValue get_id(void *holder) {
    const RnObject *object = holder;
    return RN_TEXT(rn_text_from_string(&object->world->heap, object->id));
}

static RnValue get_groups(void *holder) {
    const RnObject *object = holder;
    RnList *groups = NULL;
    for (unsigned i = 0; i < object->group_count; i++)
        rn_list_append(&object->world->heap, &groups, &rn_type_text, RN_TEXT(object->groups[i]->text));
    return (RnValue){.list = groups};
}

static RnValue get_position(void *holder) {
    const RnPose *pose = &((RnObject *)holder)->own.pose;
    return (RnValue){.vec2 = {pose->x, pose->y}};
}

static void set_position(void *holder, RnValue position) {
    RnObject *object = holder;
    object->own.pose.x = position.vec2.x;
    object->own.pose.y = position.vec2.y;
    rn_object_moved(object);
}

static RnValue get_scale(void *holder) {
    const RnPose *pose = &((RnObject *)holder)->own.pose;
    return (RnValue){.vec2 = {pose->scale_x, pose->scale_y}};
}

static void set_scale(void *holder, RnValue scale) {
    RnObject *object = holder;
    object->own.pose.scale_x = scale.vec2.x;
    object->own.pose.scale_y = scale.vec2.y;
    rn_object_moved(object);
}

static RnValue get_world_position(void *object) {
    return RN_VEC2(rn_object_world_position(object));
}

static void set_world_position(void *object, RnValue position) {
    rn_object_set_world_position(object, position.vec2);
}

static RnValue get_world_rotation(void *object) {
    return RN_NUMBER(rn_object_world_rotation(object));
}

static void set_world_rotation(void *object, RnValue degrees) {
    rn_object_set_world_rotation(object, degrees.number);
}

static void set_enabled(void *object, RnValue value) {
    ((RnObject *)object)->own.enabled = value.number != 0;
    rn_object_refresh(object);
}

static void set_paused(void *object, RnValue value) {
    ((RnObject *)object)->own.paused = value.number != 0;
    rn_object_refresh(object);
}

static void set_runs_while_paused(void *object, RnValue value) {
    ((RnObject *)object)->own.runs_while_paused = value.number != 0;
    rn_object_refresh(object);
}

static void set_done(void *object, RnValue value) {
    rn_object_set_done(object, value.number != 0);
}

static RnValue get_parent(void *object) {
    return RN_OBJECT(rn_object_handle(((RnObject *)object)->parent));
}

static RnValue get_children(void *holder) {
    const RnObject *object = holder;
    RnList *children = NULL;
    RN_FOR_EACH (link, &object->children) {
        const RnObject *child = RN_CONTAINER(link, RnObject, sibling);
        object->world->heap.budget--;
        if (rn_object_exists(child))
            rn_list_append(&object->world->heap, &children, &rn_type_object, RN_OBJECT(child->handle));
    }
    return (RnValue){.list = children};
}

static void set_parent(void *object, RnCall *call) {
    rn_target_set_parent(object, call->args[0].object, call->args[1].number != 0);
}

static void find_child(void *object, RnCall *call) {
    call->results[0] = RN_OBJECT(rn_object_handle(rn_object_find_inside(object, rn_text_string(call->args[0].text))));
}

static void is_inside(void *object, RnCall *call) {
    const RnObject *above = ((RnObject *)object)->parent;
    while (above && above->handle.bits != call->args[0].object.bits)
        above = above->parent;
    call->results[0] = RN_BOOL(above);
}

static void is_active(void *object, RnCall *call) {
    call->results[0] = RN_BOOL(((RnObject *)object)->active);
}

static void is_in_group(void *object, RnCall *call) {
    call->results[0] = RN_BOOL(rn_object_in_group(object, call->args[0].text));
}

static void add_group(void *holder, RnCall *call) {
    RnObject *object = holder;
    if (object->group_count == RN_MAX_GROUPS && !rn_object_in_group(object, call->args[0].text)) {
        rn_world_fail(object->world, _("The limit of %d groups on one object has been reached."), RN_MAX_GROUPS);
        return;
    }
    RnTag *group = rn_tag_hold(call->heap, object->world->objects.groups, call->args[0].text);
    if (group)
        rn_object_join(object, group);
    rn_tag_release(call->heap, group);
}

static void remove_group(void *object, RnCall *call) {
    rn_object_leave(object, call->args[0].text);
}

static void has_component(void *object, RnCall *call) {
    RnText *label;
    const RnComponentType *type = rn_call_component_type(call, call->args[0].text, &label);
    call->results[0] = RN_BOOL(type && rn_object_find_component(object, type, label));
    rn_release(call->heap, label);
}

static void add_component(void *object, RnCall *call) {
    RnText *label;
    RnComponentType *type = rn_call_component_type(call, call->args[0].text, &label);
    if (type && !rn_object_find_component(object, type, label))
        rn_object_add_component(object, type, label);
    rn_release(call->heap, label);
}

static void remove_component(void *object, RnCall *call) {
    RnText *label;
    const RnComponentType *type = rn_call_component_type(call, call->args[0].text, &label);
    RnComponent *component = type ? rn_object_find_component(object, type, label) : NULL;
    if (component)
        rn_component_remove(component);
    rn_release(call->heap, label);
}

static void move_by(void *object, RnCall *call) {
    RnVec2 from = get_position(object).vec2, to = {from.x + call->args[0].vec2.x, from.y + call->args[0].vec2.y};
    if (isfinite(to.x) && isfinite(to.y))
        set_position(object, RN_VEC2(to));
    else
        rn_world_fail_not_finite(call->context, _("Position"));
}

static void look_at(void *object, RnCall *call) {
    RnVec2 from = rn_object_world_position(object), to = call->args[0].vec2;
    if (from.x != to.x || from.y != to.y)
        rn_object_set_world_rotation(object, atan2(to.y - from.y, to.x - from.x) * 180 / G_PI);
}

static void distance_to(void *object, RnCall *call) {
    const RnObject *other = rn_target_object(call->context, call->args[0].object, false);
    if (other) {
        RnVec2 from = rn_object_world_position(object), to = rn_object_world_position(other);
        call->results[0] = RN_NUMBER(hypot(to.x - from.x, to.y - from.y));
    }
}

static void to_world(void *object, RnCall *call) {
    cairo_matrix_t matrix = rn_object_matrix(object);
    RnVec2 point = call->args[0].vec2;
    cairo_matrix_transform_point(&matrix, &point.x, &point.y);
    call->results[0] = RN_VEC2(point);
}

static void to_local(void *object, RnCall *call) {
    RnVec2 local;
    if (rn_object_to_local(object, call->args[0].vec2, &local))
        call->results[0] = RN_VEC2(local);
}

static void contains_point(void *holder, RnCall *call) {
    const RnObject *object = holder;
    RnVec2 local;
    call->results[0] = RN_BOOL(rn_object_to_local(object, call->args[0].vec2, &local) &&
                               fabs(local.x) <= object->own.width / 2 && fabs(local.y) <= object->own.height / 2);
}

#define POSE(member) .group = N_("Transform"), .offset = offsetof(RnObject, own.member), .dirty_mask = RN_DIRTY_POSE
#define STATE(member) .group = N_("State"), .offset = offsetof(RnObject, own.member)

static const RnField fields[] = {
    {{"x", N_("X"), N_("How far right its centre is, from its parent’s."), &rn_type_number, RN_UNIT_PIXELS},
     POSE(pose.x)},
    {{"y", N_("Y"), N_("How far down its centre is, from its parent’s."), &rn_type_number, RN_UNIT_PIXELS},
     POSE(pose.y)},
    {{"rotation", N_("Rotation"), N_("How far it is turned clockwise."), &rn_type_number, RN_UNIT_DEGREES},
     POSE(pose.rotation)},
    {{"scaleX", N_("Scale X"), N_("Stretches it and its children sideways. Below zero mirrors them."), &rn_type_number,
      RN_UNIT_TIMES, .default_number = 1},
     POSE(pose.scale_x)},
    {{"scaleY", N_("Scale Y"), N_("Stretches it and its children up and down."), &rn_type_number, RN_UNIT_TIMES,
      .default_number = 1},
     POSE(pose.scale_y)},
    {{"width", N_("Width"), N_("The width of its box, before scaling."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY, .default_number = 32},
     POSE(width)},
    {{"height", N_("Height"), N_("The height of its box, before scaling."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY, .default_number = 32},
     POSE(height)},
    {{"visible", N_("Visible"), N_("Whether it and its children are drawn. What is hidden still plays."), &rn_type_bool,
      .default_number = true},
     STATE(visible)},
    {{"enabled", N_("Enabled"),
      N_("While this is off, it and its children are not drawn, do nothing and hear nothing."), &rn_type_bool,
      .default_number = true},
     STATE(enabled),
     .set = set_enabled},
    {{"paused", N_("Paused"), N_("Stops time for it and its children. They are still drawn, and hear messages."),
      &rn_type_bool},
     STATE(paused),
     .set = set_paused},
    {{"runWhilePaused", N_("Run While Paused"),
      N_("It and its children follow real time, whatever the game’s pause and time scale."), &rn_type_bool},
     STATE(runs_while_paused),
     .set = set_runs_while_paused},
    {{"done", N_("Done"), N_("It is out of play, like a collected coin, and collides with nothing."), &rn_type_bool},
     STATE(done),
     .hidden = true,
     .set = set_done},
    {{"name", N_("Name"), N_("What Find Object knows it by."), &rn_type_text},
     .hidden = true,
     .set = set_name,
     .get = get_name},
    {{"position", N_("Position"), N_("X and Y together."), &rn_type_vec2, RN_UNIT_PIXELS},
     .hidden = true,
     .set = set_position,
     .get = get_position},
    {{"scale", N_("Scale"), N_("Scale X and Scale Y together."), &rn_type_vec2, RN_UNIT_TIMES},
     .hidden = true,
     .set = set_scale,
     .get = get_scale},
    {{"worldPosition", N_("World Position"), N_("Where its centre is, with its parents counted."), &rn_type_vec2,
      RN_UNIT_PIXELS},
     .hidden = true,
     .set = set_world_position,
     .get = get_world_position},
    {{"worldRotation", N_("World Rotation"), N_("How far it is turned, with its parents counted."), &rn_type_number,
      RN_UNIT_DEGREES},
     .hidden = true,
     .set = set_world_rotation,
     .get = get_world_rotation},
    {{"id", N_("Id"), N_("Its id in its scene or prefab."), &rn_type_text},
     .output = true,
     .hidden = true,
     .get = get_id},
    {{"groups", N_("Groups"), N_("The groups that it is in."), RN_LIST_OF(&rn_type_text)},
     .output = true,
     .hidden = true,
     .get = get_groups},
    {{"parent", N_("Parent"), N_("The object that it is directly inside, or none."), &rn_type_object},
     .output = true,
     .hidden = true,
     .get = get_parent},
    {{"children", N_("Children"), N_("The objects directly inside it."), RN_LIST_OF(&rn_type_object)},
     .output = true,
     .hidden = true,
     .get = get_children},
    {{0}},
};

static const RnParameter one_group[] = {{"group", N_("Group"), NULL, &rn_type_text, .hint = RN_HINT_GROUP}, {0}};
static const RnParameter one_component[] = {
    {"component", N_("Component"), NULL, &rn_type_text, .hint = RN_HINT_COMPONENT}, {0}};
static const RnParameter one_point[] = {{"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}, {0}};
static const RnParameter point_result[] = {{"value", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}, {0}};
static const RnParameter one_other[] = {{"other", N_("Other"), NULL, &rn_type_object}, {0}};
static const RnParameter one_child[] = {{"child", N_("Child"), NULL, &rn_type_object}, {0}};

static const RnMember members[] = {
    {"moveBy", N_("Move By"), N_("Adds to its position."), "translate shift",
     .parameters = RN_PARAMETERS({"offset", N_("Offset"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}), .act = move_by},
    {"lookAt", N_("Look At"), N_("Turns its right side towards a point of the world."), "aim face rotate",
     .parameters = one_point, .act = look_at},
    {"distanceTo", N_("Distance to Object"), N_("How far its centre is from another’s."), "near far", RN_MEMBER_VALUE,
     .parameters = one_other,
     .results = RN_PARAMETERS({"distance", N_("Distance"), NULL, &rn_type_number, RN_UNIT_PIXELS}), .act = distance_to},
    {"toWorld", N_("Point to World"), N_("Where a point of its own space is in the world."), "transform global",
     RN_MEMBER_VALUE, .parameters = one_point, .results = point_result, .act = to_world},
    {"toLocal", N_("Point to Local"), N_("Where a point of the world is in its own space."), "transform",
     RN_MEMBER_VALUE, .parameters = one_point, .results = point_result, .act = to_local},
    {"containsPoint", N_("Contains Point"), N_("Whether its box holds a point of the world."), "hit click over",
     RN_MEMBER_CONDITION, .parameters = one_point, .act = contains_point},
    {"isActive", N_("Is Active"), N_("Whether it and all its parents are enabled."), NULL, RN_MEMBER_CONDITION,
     .act = is_active},
    {"isInGroup", N_("Is in Group"), N_("Whether it is in a group."), "tag has", RN_MEMBER_CONDITION,
     .parameters = one_group, .act = is_in_group},
    {"addGroup", N_("Add to Group"), N_("Puts it in a group."), "tag", .parameters = one_group, .act = add_group},
    {"removeGroup", N_("Remove from Group"), N_("Takes it out of a group."), "tag", .parameters = one_group,
     .act = remove_group},
    {"hasComponent", N_("Has Component"), N_("Whether it has a component or graph."), NULL, RN_MEMBER_CONDITION,
     .parameters = one_component, .act = has_component},
    {"addComponent", N_("Add Component"),
     N_("Gives it a component or graph, unless it has it. The fields can be set before it starts."), "attach",
     .parameters = one_component, .act = add_component},
    {"removeComponent", N_("Remove Component"), N_("Takes a component or graph off it, ending its waiting runs."),
     "detach", .parameters = one_component, .act = remove_component},
    {"setParent", N_("Set Parent"), N_("Moves it inside another object, or with none out of its parent."),
     "attach detach child hierarchy",
     .parameters = RN_PARAMETERS({"parent", N_("Parent"), NULL, &rn_type_object},
                                 {"keepPlace", N_("Keep Place"), N_("It stays where it is in the world."),
                                  &rn_type_bool, .default_number = true}),
     .act = set_parent},
    {"findChild", N_("Find Child"), N_("The first object of that name inside it, at any depth; or none."), "hierarchy",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS({"name", N_("Name"), NULL, &rn_type_text}), .results = one_child,
     .act = find_child},
    {"isInside", N_("Is Inside"), N_("Whether another object is its parent, or a parent of that."),
     "child descendant hierarchy", RN_MEMBER_CONDITION, .parameters = one_other, .act = is_inside},
    {0},
};

static const RnEvent events[] = {
    [RN_OBJECT_START] = {"start", N_("Start"), N_("The object has entered the game."), "begin ready play create"},
    [RN_OBJECT_STARTED] = {"started", N_("Started"), N_("Its start, and the events that this raised, are over."),
                           .hidden = true},
    [RN_OBJECT_TICK] = {"tick", N_("Tick"), N_("Time has moved on, as it does 60 times a second."), "update frame step",
                        RN_PARAMETERS({"dt", N_("Time Step"), NULL, &rn_type_number, RN_UNIT_SECONDS})},
    [RN_OBJECT_DESTROY] = {"destroy", N_("Destroy"),
                           N_("The object has been destroyed. A change of scene does not count."),
                           "end removed deleted"},
    [RN_OBJECT_CHILD_ADDED] = {"childAdded", N_("Child Added"), N_("An object was moved inside it."), "hierarchy",
                               one_child},
    [RN_OBJECT_CHILD_REMOVED] = {"childRemoved", N_("Child Removed"), N_("A child was moved out of it, or destroyed."),
                                 "hierarchy", one_child},
    [RN_OBJECT_PARENT_CHANGED] = {"parentChanged", N_("Parent Changed"), N_("It was moved into or out of an object."),
                                  "hierarchy",
                                  RN_PARAMETERS({"parent", N_("Parent"), NULL, &rn_type_object},
                                                {"previous", N_("Previous"), NULL, &rn_type_object})},
    {0},
};

const RnDescriptor rn_object_descriptor = {
    .id = RN_OBJECT_ID,
    .label = N_("Object"),
    .help = N_("What every object has: a place, a size, a name, groups and children."),
    .category = N_("Object"),
    .icon = "view-paged-symbolic",
    .kind = RN_DESCRIPTOR_OBJECT,
    .fields = fields,
    .members = members,
    .events = events,
};
