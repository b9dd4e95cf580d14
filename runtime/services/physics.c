/* Physics: asking what is where, and the simulation's settings. */
#include "runtime/physics/contacts.h"
#include "runtime/physics/layers.h"
#include "runtime/physics/queries.h"
#include "runtime/world/state.h"

#define LARGEST 1e6

/* The four parameters that every query ends with. */
static RnSolidFilter read_filter(RnCall *call, const RnValue *args, RnLayerFilter *layers) {
    *layers = rn_layers_select(call->context, args[0].list);
    return (RnSolidFilter){{rn_world_find_object(call->context, args[3].object)},
                           args[1].text,
                           layers,
                           .with_sensors = args[2].number != 0};
}

static RnProbe box_of(RnVec2 size) {
    return (RnProbe){{fmin(fabs(size.x), LARGEST) / 2, fmin(fabs(size.y), LARGEST) / 2}};
}

static void cast(RnCall *call, RnProbe probe, unsigned filter_index) {
    if (!rn_call_check_finite(call))
        return;
    RnSolids *solids = rn_world_solids(call->context, true);
    RnLayerFilter layers;
    RnVec2 from = call->args[0].vec2, to = call->args[1].vec2;
    RnHit hit = rn_query_cast(solids, probe, from, to, read_filter(call, &call->args[filter_index], &layers));
    /* The work grows with the ground that it sweeps. */
    double swept = (rn_vec2_distance(from, to) + 1) * (1 + (probe.radius + rn_vec2_length(probe.half_size)) / 32);
    rn_heap_charge(call->heap, (size_t)fmin(swept, 1e7));
    call->results[0] = RN_BOOL(hit.object);
    call->results[1] = RN_OBJECT(rn_object_handle(hit.object));
    call->results[2] = RN_VEC2(hit.point);
    call->results[3] = RN_VEC2(hit.normal);
    call->results[4] = RN_NUMBER(hit.fraction);
}

static void cast_ray(RnCall *call) {
    cast(call, (RnProbe){0}, 2);
}

static void cast_circle(RnCall *call) {
    cast(call, (RnProbe){.radius = call->args[2].number}, 3);
}

static void cast_box(RnCall *call) {
    cast(call, box_of(call->args[2].vec2), 3);
}

static void overlap(RnCall *call, RnProbe probe, unsigned filter_index) {
    if (!rn_call_check_finite(call))
        return;
    RnSolids *solids = rn_world_solids(call->context, true);
    RnLayerFilter layers;
    RnSolidFilter filter = read_filter(call, &call->args[filter_index], &layers);
    const GPtrArray *found = rn_query_overlaps(call->context, solids, probe, call->args[0].vec2, &filter);
    RnList *list = found->len > 0 ? rn_list_new(call->heap, &rn_type_object, found->len) : NULL;
    for (unsigned i = 0; list && i < found->len; i++)
        list->items[i].object = ((RnObject *)found->pdata[i])->handle;
    call->results[0].list = list;
}

static void overlap_point(RnCall *call) {
    overlap(call, (RnProbe){0}, 1);
}

static void overlap_circle(RnCall *call) {
    overlap(call, (RnProbe){.radius = call->args[1].number}, 2);
}

static void overlap_box(RnCall *call) {
    overlap(call, box_of(call->args[1].vec2), 2);
}

static RnValue get_paused(void *world) {
    return RN_BOOL(rn_physics_is_paused(world));
}

static void set_paused(void *world, RnValue value) {
    rn_world_physics(world)->is_paused = value.number != 0;
}

static RnValue get_debug_draw(void *world) {
    return RN_BOOL(rn_physics_shows_overlay(world));
}

static void set_debug_draw(void *world, RnValue value) {
    rn_world_physics(world)->shows_overlay = value.number != 0;
}

static const RnField fields[] = {
    {{"gravity", N_("Physics Gravity"), N_("How bodies and ropes fall. It is the scene’s gravity."), &rn_type_vec2,
      RN_UNIT_PIXELS_PER_SECOND_SQUARED},
     .offset = offsetof(RnWorld, scene.gravity)},
    {{"paused", N_("Physics Paused"), N_("Bodies, joints and ropes stand still while the rest of the game goes on."),
      &rn_type_bool},
     .set = set_paused,
     .get = get_paused},
    {{"debugDraw", N_("Show Physics"), N_("Draws colliders, contacts, joints and rays over the game."), &rn_type_bool},
     .set = set_debug_draw,
     .get = get_debug_draw},
    {{0}},
};

// clang-format off
#define PLACE(id, label) {id, label, NULL, &rn_type_vec2, RN_UNIT_PIXELS}
#define WAY PLACE("start", N_("From")), PLACE("end", N_("To"))
#define RADIUS {"radius", N_("Radius"), NULL, &rn_type_number, RN_UNIT_PIXELS, .maximum = LARGEST, .default_number = 16}
#define SIZE {"size", N_("Size"), NULL, &rn_type_vec2, RN_UNIT_PIXELS, .default_text = "[32, 32]"}
#define FILTER \
    {"layers", N_("Layers"), N_("The collision layers that count. With none, all do."), RN_LIST_OF(&rn_type_text), \
     .hint = RN_HINT_LAYER}, \
    {"group", N_("Group"), N_("If it is given, only this group or team counts."), &rn_type_text, .hint = RN_HINT_GROUP}, \
    {"sensors", N_("Sensors"), N_("Whether sensors count."), &rn_type_bool}, \
    {"ignore", N_("Ignore"), N_("Neither this object nor its children count."), &rn_type_object, .default_text = "self"}
// clang-format on

static const RnParameter hit[] = {
    {"hit", N_("Hit"), NULL, &rn_type_bool},
    {"object", N_("Object"), NULL, &rn_type_object},
    {"point", N_("Point"), N_("Where they touch; or the end of the way."), &rn_type_vec2, RN_UNIT_PIXELS},
    {"normal", N_("Normal"), N_("The direction straight out of the surface."), &rn_type_vec2},
    {"fraction", N_("Fraction Covered"), N_("How much of the way it got, from 0 to 1."), &rn_type_number},
    {0},
};

static const RnParameter objects[] = {{"objects", N_("Objects"), NULL, RN_LIST_OF(&rn_type_object)}, {0}};

static const RnMember members[] = {
    {"raycast", N_("Cast Ray"), N_("Finds the first collider or tile on a line."), "line trace sight hitscan",
     .flags = RN_MEMBER_HARMLESS, RN_PARAMETERS(WAY, FILTER), .results = hit, .call = cast_ray},
    {"castCircle", N_("Cast Circle"), N_("Finds the first collider or tile that a circle would meet on its way."),
     "shape sweep", .flags = RN_MEMBER_HARMLESS, RN_PARAMETERS(WAY, RADIUS, FILTER), .results = hit,
     .call = cast_circle},
    {"castBox", N_("Cast Box"), N_("Finds the first collider or tile that an upright box would meet on its way."),
     "shape sweep", .flags = RN_MEMBER_HARMLESS, RN_PARAMETERS(WAY, SIZE, FILTER), .results = hit, .call = cast_box},
    {"overlapPoint", N_("Colliders at Point"), N_("The objects whose colliders or tiles cover a point."),
     "overlap query pick", RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(PLACE("point", N_("Point")), FILTER),
     .results = objects, .call = overlap_point},
    {"overlapCircle", N_("Colliders in Circle"), N_("The objects whose colliders or tiles overlap a circle."),
     "overlap query area blast", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(PLACE("center", N_("Centre")), RADIUS, FILTER), .results = objects,
     .call = overlap_circle},
    {"overlapBox", N_("Colliders in Box"), N_("The objects whose colliders or tiles overlap an upright box."),
     "overlap query area", RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(PLACE("center", N_("Centre")), SIZE, FILTER),
     .results = objects, .call = overlap_box},
    {0},
};

const RnDescriptor rn_physics_service = {
    .id = "Physics",
    .label = N_("Physics"),
    .help = N_("Rays and searches among colliders, gravity, and pausing the simulation."),
    .category = N_("Physics"),
    .icon = "go-bottom-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_SHARED,
    .fields = fields,
    .members = members,
};
