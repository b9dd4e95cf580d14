#include "runtime/components/combat/team.h"
#include "runtime/library/library.h"
#include "runtime/movement/solids.h"
#include "runtime/world/state.h"

typedef struct {
    RnComponent base;
    double radius, angle;
    RnText *group, *component;
    bool needs_sight;
    RnList *targets; /* In creation order. */
    RnHandle nearest;
    /* What `component` last was, and its two parts. A graph's type would not outlast a live edit. */
    RnText *resolved, *id, *label;
} Sensor;

enum {
    ENTERED,
    EXITED,
    NEAREST_CHANGED
};

typedef struct {
    const Sensor *sensor;
    RnVec2 center, facing;
    double least_cosine;
} Cone;

static bool has_component(const Sensor *self, const RnObject *object) {
    for (const RnComponent *component = object->components; component; component = component->next)
        if (component->active && strcmp(component->type->descriptor->id, rn_text_string(self->id)) == 0 &&
            (!self->label || rn_text_equal(component->label, self->label)))
            return true;
    return false;
}

static bool is_sensed(const RnObject *object, const void *data) {
    const Cone *cone = data;
    const Sensor *self = cone->sensor;
    if (object == self->base.object || !rn_object_belongs_to(object, self->group) ||
        (rn_length(self->component) > 0 && !has_component(self, object)))
        return false;
    RnVec2 position = rn_object_world_position(object), way = rn_vec2_subtract(position, cone->center);
    if (self->angle < 360 && rn_vec2_dot(way, cone->facing) < cone->least_cosine * rn_vec2_length(way) - 1e-9)
        return false;
    return !self->needs_sight || rn_solids_is_clear(rn_world_solids(object->world, false), cone->center, position, 0,
                                                    &(RnSolidFilter){{self->base.object, object}});
}

static void resolve_component(Sensor *self) {
    if (rn_text_equal(self->resolved, self->component))
        return;
    rn_component_set_text(&self->base, &self->resolved, self->component);
    RnHeap *heap = rn_component_heap(&self->base);
    const char *key = rn_text_string(self->component);
    rn_release(heap, self->id);
    rn_release(heap, self->label);
    self->id = rn_text_new(heap, key, strcspn(key, "#"));
    if (!rn_components_parse(self->base.object->world, key, strlen(key), &self->label) &&
        rn_length(self->component) > 0)
        rn_component_warn(&self->base, _("There is no component called “%.100s”, so it senses nothing."),
                          rn_text_string(self->component));
}

/* Raises an event for each of the `own` objects that the `other` list lacks. Both are in creation order. */
static void announce_difference(const Sensor *self, const RnList *own, const RnList *other, unsigned event) {
    const RnWorld *world = self->base.object->world;
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < rn_length(own); i++) {
        const RnObject *object = rn_world_find_object(world, own->items[i].object);
        for (; object && cursor < rn_length(other); cursor++) {
            const RnObject *next = rn_world_find_object(world, other->items[cursor].object);
            if (next && next->serial >= object->serial)
                break;
        }
        if (cursor == rn_length(other) || other->items[cursor].object.bits != own->items[i].object.bits)
            rn_component_emit(&self->base, event, RN_VALUES(RN_OBJECT(own->items[i].object)));
    }
}

static void set_targets(Sensor *self, RnObject *const *found, unsigned count, RnVec2 center) {
    RnHeap *heap = rn_component_heap(&self->base);
    RnList *old = self->targets;
    RnHandle previous = self->nearest;
    double least = INFINITY;
    bool is_same = count == rn_length(old);
    self->nearest = RN_NONE;
    for (unsigned i = 0; i < count; i++) {
        double distance = rn_vec2_distance(center, rn_object_world_position(found[i]));
        self->nearest = i == 0 || distance < least ? found[i]->handle : self->nearest;
        least = MIN(least, distance);
        is_same = is_same && old->items[i].object.bits == found[i]->handle.bits;
    }
    if (!is_same) {
        self->targets = count > 0 ? rn_list_new(heap, &rn_type_object, count) : NULL;
        for (unsigned i = 0; i < rn_length(self->targets); i++)
            self->targets->items[i].object = found[i]->handle;
        announce_difference(self, old, self->targets, EXITED);
        announce_difference(self, self->targets, old, ENTERED);
        rn_release(heap, old);
    }
    if (previous.bits != self->nearest.bits)
        rn_component_emit(&self->base, NEAREST_CHANGED, RN_VALUES(RN_OBJECT(previous), RN_OBJECT(self->nearest)));
}

static void tick(RnComponent *component) {
    Sensor *self = (Sensor *)component;
    cairo_matrix_t matrix = rn_object_matrix(component->object);
    Cone cone = {self,
                 {matrix.x0, matrix.y0},
                 rn_vec2_direction((RnVec2){matrix.xx, matrix.yx}),
                 rn_cos_degrees(self->angle / 2)};
    resolve_component(self);
    const GPtrArray *found =
        rn_world_find_within(component->object->world, cone.center, self->radius, is_sensed, &cone);
    set_targets(self, (RnObject *const *)found->pdata, found->len, cone.center);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Sensor *self = (const Sensor *)component;
    if (event == EXITED && rn_length(self->targets) > 0)
        return g_strdup(_("What it senses has not left."));
    char *problem = rn_group_explain_absence(component->object, self->group);
    return problem ? problem
                   : g_strdup_printf(self->needs_sight
                                         ? _("Nothing that it senses has come within %g px and into its sight.")
                                         : _("Nothing that it senses has come within %g px."),
                                     self->radius);
}

static void changed(RnComponent *component) {
    if (!component->active)
        set_targets((Sensor *)component, NULL, 0, (RnVec2){0});
}

static void free_state(RnComponent *component) {
    Sensor *self = (Sensor *)component;
    rn_release(rn_component_heap(component), self->resolved);
    rn_release(rn_component_heap(component), self->id);
    rn_release(rn_component_heap(component), self->label);
}

static RnValue get_count(void *self) {
    return RN_NUMBER(rn_length(((Sensor *)self)->targets));
}

static void has_targets(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(get_count(self).number > 0);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"radius", N_("Radius"), N_("How far it senses, from centre to centre."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY, .default_number = 128},
     .offset = offsetof(Sensor, radius)},
    {{"angle", N_("Angle"), N_("How wide it senses, around the object’s own right. 360 is all round."), &rn_type_number,
      RN_UNIT_DEGREES, .maximum = 360, .default_number = 360},
     .offset = offsetof(Sensor, angle)},
    {{"group", N_("Group"), N_("It senses only this group or team. Empty means everything."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     .offset = offsetof(Sensor, group)},
    {{"component", N_("Component"), N_("It senses only objects that have this component switched on."), &rn_type_text,
      .hint = RN_HINT_COMPONENT},
     .offset = offsetof(Sensor, component)},
    {{"lineOfSight", N_("Line of Sight"), N_("It does not sense through colliders."), &rn_type_bool},
     .offset = offsetof(Sensor, needs_sight)},
    {{"nearestId", N_("Nearest"), N_("The nearest object that it senses."), &rn_type_object},
     .offset = offsetof(Sensor, nearest),
     .output = true},
    {{"count", N_("Count"), N_("How many objects it senses."), &rn_type_number, .hint = RN_HINT_INTEGER},
     .output = true,
     .get = get_count},
    {{"targets", N_("Targets"), N_("The objects that it senses, oldest first."), RN_LIST_OF(&rn_type_object)},
     .offset = offsetof(Sensor, targets),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    RN_MEMBER_SET_ENABLED,
    {"hasTargets", N_("Has Targets"), N_("Whether it senses anything."), "sees hears near", RN_MEMBER_CONDITION,
     .act = has_targets},
    {0},
};

static const RnParameter one_object[] = {{"objectId", N_("Object"), NULL, &rn_type_object}, {0}};

const RnDescriptor rn_proximity_sensor_component = {
    .id = "proximitySensor",
    .label = N_("Proximity Sensor"),
    .help = N_("Senses the objects within a circle or cone."),
    .category = N_("Control"),
    .icon = "view-reveal-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events =
        (const RnEvent[]){
            [ENTERED] = {"entered", N_("Entered"), N_("It has begun to sense an object."), "spotted seen", one_object},
            [EXITED] = {"exited", N_("Exited"), N_("It no longer senses an object."), "lost left", one_object},
            [NEAREST_CHANGED] = {"nearestChanged", N_("Nearest Changed"),
                                 N_("Another object, or none, is now the nearest."), NULL,
                                 RN_PARAMETERS({"previousId", N_("Previous"), NULL, &rn_type_object},
                                               {"nearestId", N_("Nearest"), NULL, &rn_type_object})},
            {0}},
    .gizmos = RN_GIZMOS({"radius", "angle", RN_GIZMO_CONE, RN_SPACE_FACING}),
    .size = sizeof(Sensor),
    .hooks =
        &(const RnComponentHooks){
            .changed = changed, .tick = tick, .explain_silence = explain_silence, .free = free_state},
};
