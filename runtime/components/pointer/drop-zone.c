#include "runtime/components/pointer/drop-zone.h"

#include "runtime/components/combat/team.h"
#include "runtime/components/pointer/targets.h"

static bool takes(const RnDropZone *self, const RnObject *dragged) {
    const RnObject *object = self->base.object;
    if (!self->base.active || !rn_object_exists(object) || object->own.done || self->radius <= 0 ||
        !rn_component_is_running(&self->base))
        return false;
    return !rn_object_is_within(object, dragged) && rn_object_belongs_to(dragged, self->accepted);
}

/* Distances are taken on the screen, so that a card of the HUD can be dropped on something in the world. */
RnDropZone *rn_drop_zone_find(const RnAim *aim, const RnObject *dragged, RnVec2 point) {
    const GPtrArray *zones = rn_world_instances(aim->world, &rn_drop_zone_component);
    RnDropZone *best = NULL;
    double nearest = INFINITY;
    for (unsigned i = 0; i < zones->len; i++) {
        RnDropZone *zone = zones->pdata[i];
        cairo_matrix_t to_screen;
        if (!takes(zone, dragged) || !rn_aim_to_screen(aim, zone->base.object, &to_screen))
            continue;
        /* The radius is in the pixels of its world, HUD or interface, whatever its own scale. */
        cairo_matrix_t own = rn_object_placement(zone->base.object, 1).transform;
        double zoom = hypot(to_screen.xx, to_screen.yx) / hypot(own.xx, own.yx);
        double distance = rn_vec2_distance(point, (RnVec2){to_screen.x0, to_screen.y0});
        if (distance <= zone->radius * zoom && distance < nearest) {
            best = zone;
            nearest = distance;
        }
    }
    return best;
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const RnDropZone *self = (const RnDropZone *)component;
    if (self->radius <= 0)
        return g_strdup(_("Its Radius is 0."));
    return rn_group_explain_absence(component->object, self->accepted)
               ?: g_strdup(_("It needs the centre of a dragged object within its Radius, and no other zone nearer."));
}

static void set_radius(void *self, RnCall *call) {
    ((RnDropZone *)self)->radius = call->args[0].number;
}

static void has_radius(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnDropZone *)self)->radius > 0);
}

static void radius_at_least(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnDropZone *)self)->radius >= call->args[0].number);
}

#define RADIUS &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY, .default_number = 110
#define OTHER \
    { "otherId", N_("Other"), N_("The dragged object."), &rn_type_object }

static const RnParameter one_radius[] = {{"value", N_("Radius"), NULL, RADIUS}, {0}};
static const RnParameter visit[] = {
    OTHER, {"pointer", N_("Pointer"), N_("Where it is in the world."), &rn_type_vec2, RN_UNIT_PIXELS}, {0}};

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"radius", N_("Radius"), N_("How near its centre that of a dragged object has to be."), RADIUS},
     .offset = offsetof(RnDropZone, radius)},
    {{"accepts", N_("Accepts"), N_("The group or team that it takes. Empty means any."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     .offset = offsetof(RnDropZone, accepted)},
    {{"snap", N_("Snap"), N_("What is dropped on it moves to its centre."), &rn_type_bool},
     .offset = offsetof(RnDropZone, snaps)},
    {{0}},
};

static const RnMember members[] = {
    {"setRadius", N_("Set Drop Radius"), N_("Changes how near a drop has to be."), NULL, .parameters = one_radius,
     .act = set_radius},
    {"hasRadius", N_("Has Drop Radius"), N_("Whether its radius is above 0, so that it takes drops."), NULL,
     RN_MEMBER_CONDITION, .act = has_radius},
    {"radiusAtLeast", N_("Drop Radius at Least"), N_("Whether its radius is so large, or larger."), NULL,
     RN_MEMBER_CONDITION, .parameters = one_radius, .act = radius_at_least},
    {0},
};

static const RnEvent events[] = {
    [RN_ZONE_ENTERED] = {"entered", N_("Drag Entered"), N_("A dragged object would now be dropped on it."),
                         "hover over", visit},
    [RN_ZONE_EXITED] = {"exited", N_("Drag Exited"), N_("That object has moved on, or its drag has ended."), "leave",
                        visit},
    [RN_ZONE_DROPPED_ON] = {"droppedOn", N_("Dropped On"), N_("An object has been dropped on it."), "receive",
                            RN_PARAMETERS(OTHER, {"droppedId", N_("Dropped"), N_("The same."), &rn_type_object},
                                          {"dropX", N_("X"), NULL, &rn_type_number, RN_UNIT_PIXELS},
                                          {"dropY", N_("Y"), NULL, &rn_type_number, RN_UNIT_PIXELS})},
    {0},
};

const RnDescriptor rn_drop_zone_component = {
    .id = "dropZone",
    .label = N_("Drop Zone"),
    .help = N_("A place that Draggables can be dropped on."),
    .category = N_("Input"),
    .icon = "folder-download-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"radius", .kind = RN_GIZMO_CIRCLE, .space = RN_SPACE_UPRIGHT}),
    .cautions = RN_CAUTIONS({N_("With a Radius of 0, nothing can be dropped on it."), "{\"radius\": 0}"}),
    .size = sizeof(RnDropZone),
    .hooks = &(const RnComponentHooks){.explain_silence = explain_silence},
};
