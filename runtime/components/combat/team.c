#include "runtime/components/combat/team.h"

#include "runtime/components/combat/health.h"
#include "runtime/geometry/vectors.h"
#include "runtime/world/state.h"

enum {
    MOST_OUTSIDERS = 64
};

/* When nearly everyone is on one team, a search by distance for its enemies would go through all of it for each of its
 * members. So once a tick, those who are not on the largest team are listed, if they are few. */
struct RnTeams {
    guint64 pass;
    RnHandle insider; /* One of the largest team. */
    unsigned count;   /* Above MOST_OUTSIDERS if there are too many. */
    RnHandle outsiders[MOST_OUTSIDERS];
};

extern const RnDescriptor rn_team_component;

char *rn_group_explain_absence(const RnObject *object, const RnText *name) {
    const GPtrArray *all = object->world->objects.all;
    for (unsigned i = 0; i < all->len; i++)
        if (rn_length(name) == 0 || (all->pdata[i] != object && rn_object_belongs_to(all->pdata[i], name)))
            return NULL;
    return g_strdup_printf(_("It looks for the group or team “%s”, and no other object is in that."),
                           rn_text_string(name));
}

bool rn_objects_are_sided(const RnObject *a, const RnObject *b, bool allies) {
    const RnText *own = rn_object_team(a), *other = rn_object_team(b);
    return own && other && rn_text_equal(own, other) == allies;
}

static const RnTeams *take_census(RnWorld *world) {
    RnTeams *teams = world->teams = world->teams ? world->teams : g_new0(RnTeams, 1);
    if (teams->pass == world->time.pass)
        return teams;
    const GPtrArray *all = rn_world_instances(world, &rn_team_component);
    /* Boyer and Moore's vote, which finds the team that has a majority if any has. */
    const RnTeam *leader = NULL;
    for (unsigned i = 0, lead = 0; i < all->len; i++) {
        const RnTeam *team = all->pdata[i];
        leader = lead == 0 ? team : leader;
        lead += rn_text_equal(team->name, leader->name) ? 1 : -1u;
    }
    *teams = (RnTeams){world->time.pass, leader ? leader->base.object->handle : RN_NONE};
    for (unsigned i = 0; leader && i < all->len && teams->count <= MOST_OUTSIDERS; i++) {
        const RnTeam *team = all->pdata[i];
        if (!rn_text_equal(team->name, leader->name) && teams->count++ < MOST_OUTSIDERS)
            teams->outsiders[teams->count - 1] = team->base.object->handle;
    }
    return teams;
}

typedef struct {
    const RnObject *seeker;
    bool allies;
} Side;

static bool is_on_side(const RnObject *object, const void *data) {
    const Side *side = data;
    return object != side->seeker && rn_objects_are_sided(side->seeker, object, side->allies) &&
           !rn_object_is_dead(object);
}

RnObject *rn_object_find_nearest_sided(const RnObject *object, bool allies, double radius) {
    RnWorld *world = object->world;
    const RnTeams *teams = take_census(world);
    const Side side = {object, allies};
    RnVec2 center = rn_object_world_position(object);
    RnObject *nearest = NULL;
    if (teams->count > MOST_OUTSIDERS ||
        !rn_objects_are_sided(object, rn_world_find_object(world, teams->insider), !allies))
        return rn_object_team(object) ? rn_world_find_nearest(world, center, radius, is_on_side, &side) : NULL;
    for (unsigned i = 0; i < teams->count; i++) {
        RnObject *other = rn_world_find_object(world, teams->outsiders[i]);
        double distance = other ? rn_vec2_distance(center, rn_object_world_position(other)) : INFINITY;
        if ((nearest ? distance < radius : distance <= radius) && other && rn_object_is_searchable(other) &&
            is_on_side(other, &side)) {
            nearest = other;
            radius = distance;
        }
    }
    return nearest;
}

static void free_state(RnComponent *component) {
    rn_tag_release(rn_component_heap(component), ((RnTeam *)component)->tag);
}

static void set_name(void *holder, RnValue name) {
    RnTeam *self = holder;
    RnWorld *world = self->base.object->world;
    RnTag *tag = name.text ? rn_tag_hold(&world->heap, world->objects.groups, name.text) : NULL;
    rn_component_set_text(&self->base, &self->name, tag ? tag->text : name.text);
    free_state(&self->base);
    self->tag = tag;
}

static void attach(RnComponent *component) {
    component->object->team = component;
    set_name(component, RN_TEXT(((RnTeam *)component)->name));
}

static void set_team(void *self, RnCall *call) {
    set_name(self, call->args[0]);
}

static void compare(const RnTeam *self, RnCall *call, bool wants_same) {
    const RnObject *object = self->base.object;
    call->results[0] =
        RN_BOOL(rn_objects_are_sided(object, rn_world_find_object(object->world, call->args[0].object), wants_same));
}

static void is_ally(void *self, RnCall *call) {
    compare(self, call, true);
}

static void is_enemy(void *self, RnCall *call) {
    compare(self, call, false);
}

static const RnParameter one_other[] = {{"other", N_("Other"), NULL, &rn_type_object}, {0}};

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"name", N_("Team"), N_("The side that it is on, such as player or enemy."), &rn_type_text,
      .default_text = "neutral"},
     .offset = offsetof(RnTeam, name),
     .set = set_name},
    {{0}},
};

static const RnMember members[] = {
    {"setTeam", N_("Set Team"), N_("Puts it on another side."), "faction",
     .parameters = RN_PARAMETERS({"value", N_("Team"), NULL, &rn_type_text}), .act = set_team},
    {"isAlly", N_("Is Ally"), N_("Whether another object is on the same team."), "friend", RN_MEMBER_CONDITION,
     .parameters = one_other, .act = is_ally},
    {"isEnemy", N_("Is Enemy"), N_("Whether another object is on a different team."), "foe", RN_MEMBER_CONDITION,
     .parameters = one_other, .act = is_enemy},
    {0},
};

const RnDescriptor rn_team_component = {
    .id = "team",
    .label = N_("Team"),
    .help = N_("The side that an object is on. Hazards and pickups take a team’s name wherever they take a group’s."),
    .category = N_("Combat"),
    .icon = "system-users-symbolic",
    .fields = fields,
    .members = members,
    .size = sizeof(RnTeam),
    .hooks = &(const RnComponentHooks){.attach = attach, .free = free_state},
};
