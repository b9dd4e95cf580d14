/* Cover. Each tick it checks every claim, so that none can outlive its claimant. */
#include "runtime/components/ai/cover.h"

#include "runtime/components/combat/health.h"
#include "runtime/world/spatial.h"

enum {
    MOST_PLACES = 32,
    ARRIVAL_DISTANCE = 32, /* From its spot, within which a claimant has arrived. */
};

typedef struct {
    RnHandle claimant; /* None if the place is free. */
    RnVec2 spot;
    gint64 since;
    bool has_arrived;
} Place;

typedef struct {
    RnComponent base;
    double capacity, standoff, spacing, release_distance, timeout, quality;
    double occupants;
    Place places[MOST_PLACES];
} Cover;

enum {
    CLAIMED,
    RELEASED
};

static Cover *cover_of(const RnObject *object) {
    return object ? rn_object_get_active(object, &rn_cover_component) : NULL;
}

/* With none, a free place. */
static Place *find_place(Cover *self, RnHandle claimant) {
    for (Place *place = self->places; place < self->places + (claimant.bits ? MOST_PLACES : (int)self->capacity);
         place++)
        if (place->claimant.bits == claimant.bits)
            return place;
    return NULL;
}

static bool is_full(const Cover *self) {
    return self->occupants >= self->capacity;
}

static void vacate(Cover *self, Place *place) {
    if (!place || place->claimant.bits == 0)
        return;
    RnHandle claimant = place->claimant;
    *place = (Place){0};
    rn_component_emit(&self->base, RELEASED, RN_VALUES(RN_OBJECT(claimant), RN_NUMBER(--self->occupants)));
}

RnVec2 rn_spot_behind(const RnHull *hull, RnVec2 position, RnVec2 threat, double standoff) {
    RnVec2 middle = rn_bounds_center(hull->bounds);
    RnVec2 away = rn_vec2_direction(rn_vec2_subtract(rn_vec2_add(position, middle), threat));
    away = rn_vec2_is_zero(away) ? (RnVec2){1, 0} : away;
    /* Where a line from the middle leaves the hull once each edge is moved out by the standoff. */
    double distance = INFINITY;
    for (const RnCorner *corner = hull->corners; corner < hull->corners + hull->count; corner++) {
        double speed = rn_vec2_dot(away, corner->normal);
        if (speed > 1e-9)
            distance = MIN(distance,
                           (rn_vec2_dot(rn_vec2_subtract(corner->point, middle), corner->normal) + standoff) / speed);
    }
    return rn_vec2_add(rn_vec2_add(position, middle), rn_vec2_scale(away, distance));
}

static RnVec2 find_spot(const Cover *self, const Place *place, RnVec2 threat) {
    RnObject *object = self->base.object;
    const RnSolid *solid = rn_solids_follow(rn_world_solids(object->world, false), object);
    RnCorner corners[4];
    RnHull hull = solid ? solid->hull : rn_hull_of_box(rn_object_half_size(object), corners);
    RnVec2 position = rn_object_world_position(object), spot = rn_spot_behind(&hull, position, threat, self->standoff);
    RnVec2 away = rn_vec2_direction(rn_vec2_subtract(spot, position));
    double aside = ((double)(place - self->places) - (self->capacity - 1) / 2) * self->spacing;
    spot = rn_vec2_add(spot, rn_vec2_scale((RnVec2){-away.y, away.x}, aside));
    return isfinite(spot.x) && isfinite(spot.y) ? spot : threat;
}

bool rn_cover_claim(RnObject *cover, const RnObject *claimant, RnVec2 threat, RnVec2 *spot) {
    Cover *self = cover_of(cover);
    Place *place = self && claimant ? find_place(self, claimant->handle) : NULL;
    if (!place && self && claimant && !is_full(self) && !rn_object_is_dead(claimant)) {
        place = find_place(self, RN_NONE);
        *place = (Place){claimant->handle, .since = rn_component_now(&self->base)};
        rn_component_emit(&self->base, CLAIMED, RN_VALUES(RN_OBJECT(claimant->handle), RN_NUMBER(++self->occupants)));
    }
    if (place)
        *spot = place->spot = find_spot(self, place, threat);
    return place != NULL;
}

bool rn_cover_is_claimed_by(const RnObject *cover, const RnObject *claimant) {
    return cover_of(cover) && find_place(cover_of(cover), claimant->handle);
}

void rn_cover_release(RnObject *cover, const RnObject *claimant) {
    if (cover_of(cover))
        vacate(cover_of(cover), find_place(cover_of(cover), claimant->handle));
}

static bool has_room_for(const RnObject *object, const void *seeker) {
    const Cover *self = cover_of(object);
    return self && object != seeker && !is_full(self);
}

RnObject *rn_cover_find(const RnObject *seeker, double radius) {
    RnVec2 position = rn_object_world_position(seeker);
    const GPtrArray *found = rn_world_find_within(seeker->world, position, radius, has_room_for, seeker);
    RnObject *best = NULL;
    double best_worth = 0;
    for (unsigned i = 0; i < found->len; i++) {
        double worth = cover_of(found->pdata[i])->quality /
                       (1 + rn_vec2_distance(position, rn_object_world_position(found->pdata[i])));
        if (!best || worth > best_worth) {
            best = found->pdata[i];
            best_worth = worth;
        }
    }
    return best;
}

static bool still_holds(const Cover *self, Place *place) {
    const RnObject *claimant = rn_world_find_object(self->base.object->world, place->claimant);
    if (!claimant || !claimant->active || rn_object_is_dead(claimant) ||
        (double)(place - self->places) >= self->capacity)
        return false;
    RnVec2 position = rn_object_world_position(claimant);
    double distance = rn_vec2_distance(position, place->spot);
    place->has_arrived |= distance <= ARRIVAL_DISTANCE;
    if (place->has_arrived)
        return self->release_distance == 0 || distance <= MAX(self->release_distance, ARRIVAL_DISTANCE);
    return self->timeout == 0 || rn_component_now(&self->base) < place->since + rn_ticks_from_seconds(self->timeout);
}

static void tick(RnComponent *component) {
    Cover *self = (Cover *)component;
    for (Place *place = self->places; self->occupants > 0 && place < self->places + MOST_PLACES; place++)
        if (place->claimant.bits != 0 && !still_holds(self, place))
            vacate(self, place);
}

static void release_all(void *holder, RnCall *call) {
    Cover *self = holder;
    for (Place *place = self->places; place < self->places + MOST_PLACES; place++)
        vacate(self, place);
}

static void changed(RnComponent *component) {
    if (!component->active)
        release_all(component, NULL);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Cover *self = (const Cover *)component;
    for (const Place *place = self->places; place < self->places + MOST_PLACES; place++)
        if (place->claimant.bits != 0)
            hash = rn_hash_mix(rn_hash_mix(hash, place->claimant.bits), place->has_arrived ? 0 : (guint64)place->since);
    return hash;
}

static void claim(void *holder, RnCall *call) {
    RnObject *object = ((Cover *)holder)->base.object;
    call->results[0] =
        RN_BOOL(rn_cover_claim(object, rn_world_find_object(object->world, call->args[0].object),
                               (RnVec2){call->args[1].number, call->args[2].number}, &call->results[1].vec2));
}

static void release(void *self, RnCall *call) {
    if (call->args[0].object.bits != 0)
        vacate(self, find_place(self, call->args[0].object));
}

static RnValue get_full(void *self) {
    return RN_BOOL(is_full(self));
}

static void test_full(void *self, RnCall *call) {
    call->results[0] = get_full(self);
}

static void has_room(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(!is_full(self) && ((RnComponent *)self)->active);
}

#define PIXELS(value) &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6, .default_number = (value)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"capacity", N_("Capacity"), N_("How many can shelter here at once. They line up along its back."),
      &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = MOST_PLACES, .default_number = 1},
     .offset = offsetof(Cover, capacity)},
    {{"standoff", N_("Standoff"), N_("How far from its edge they stand."), PIXELS(26)},
     .offset = offsetof(Cover, standoff)},
    {{"slotSpacing", N_("Spacing"), N_("How far apart they stand."), PIXELS(30)}, .offset = offsetof(Cover, spacing)},
    {{"releaseDistance", N_("Release Distance"),
      N_("One who has arrived loses the place by going this far. 0 means never."), PIXELS(260)},
     .offset = offsetof(Cover, release_distance)},
    {{"claimTimeout", N_("Claim Time-out"),
      N_("One who has not arrived loses the place after this long. 0 means never."), &rn_type_number, RN_UNIT_SECONDS,
      .maximum = INFINITY, .default_number = 8},
     .offset = offsetof(Cover, timeout)},
    {{"quality", N_("Quality"), N_("Cover that is twice as good is worth going twice as far for."), &rn_type_number,
      .maximum = 1e6, .default_number = 1},
     .offset = offsetof(Cover, quality)},
    {{"occupants", N_("Occupants"), N_("How many places are claimed."), &rn_type_number},
     .offset = offsetof(Cover, occupants),
     .output = true},
    {{"isFull", N_("Full"), N_("Whether every place is claimed."), &rn_type_bool}, .output = true, .get = get_full},
    {{0}},
};

#define CLAIMANT \
    { "claimantId", N_("Claimant"), NULL, &rn_type_object, .default_text = "self" }

static const RnMember members[] = {
    {"claim", N_("Claim"), N_("Reserves a place on the side away from a threat, and gives where to stand."),
     "reserve hide",
     .parameters = RN_PARAMETERS(CLAIMANT, {"threatX", N_("Threat X"), NULL, &rn_type_number, RN_UNIT_PIXELS},
                                 {"threatY", N_("Threat Y"), NULL, &rn_type_number, RN_UNIT_PIXELS}),
     RN_PARAMETERS({"ok", N_("Claimed"), NULL, &rn_type_bool},
                   {"position", N_("Position"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}),
     claim},
    {"release", N_("Release"), N_("Gives a place up."), .parameters = RN_PARAMETERS(CLAIMANT), .act = release},
    {"releaseAll", N_("Release All"), N_("Frees every place."), .act = release_all},
    {"isFull", N_("Is Full"), N_("Whether every place is claimed."), NULL, RN_MEMBER_CONDITION, .act = test_full},
    {"hasRoom", N_("Has Room"), N_("Whether a place can be claimed."), NULL, RN_MEMBER_CONDITION, .act = has_room},
    {0},
};

static const RnParameter payload[] = {
    {"claimantId", N_("Claimant"), NULL, &rn_type_object}, {"occupants", N_("Occupants"), NULL, &rn_type_number}, {0}};

const RnDescriptor rn_cover_component = {
    .id = "cover",
    .label = N_("Cover"),
    .help = N_("Something to hide behind. It hands out places on the side away from a threat."),
    .category = N_("Combat"),
    .icon = "security-high-symbolic",
    .fields = fields,
    .members = members,
    .events = (const RnEvent[]){[CLAIMED] = {"claimed", N_("Claimed"), N_("Someone has taken a place."), NULL, payload},
                                [RELEASED] = {"released", N_("Released"), N_("A place is free again."), NULL, payload},
                                {0}},
    .size = sizeof(Cover),
    .hooks = &(const RnComponentHooks){.changed = changed, .tick = tick, .hash = hash_state},
};
