#include "runtime/components/legacy/turn-queue.h"

#include "runtime/components/combat/health.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/legacy/stats.h"
#include "runtime/world/state.h"

enum {
    REGISTERED,
    FASTEST_FIRST,
    RANDOM
};

enum {
    TURN_START,
    TURN_END,
    ROUND_START,
    QUEUE_EMPTY,
    BATTLE_END
};

typedef struct {
    RnComponent base;
    RnText *group;
    int order;
    bool skips_defeated, stops_at_one_team;
    bool is_new_round; /* The queue has been built, and no one in it has had a turn. */
    bool is_battle;    /* It has seen more than one team. */
    bool is_over;
    RnHandle active, indicator;
    double indicator_offset;
    RnList *waiting;
} Queue;

extern const RnDescriptor rn_turn_queue_component;

static RnWorld *world_of(const Queue *self) {
    return self->base.object->world;
}

static bool is_member(const Queue *self, const RnObject *object) {
    return rn_object_is_searchable(object) && object->own.visible && rn_object_in_group(object, self->group);
}

static bool may_act(const Queue *self, const RnObject *object) {
    return object && is_member(self, object) && !(self->skips_defeated && rn_object_is_dead(object));
}

static const GPtrArray *find_group(const Queue *self) {
    static const GPtrArray nobody;
    const RnTag *tag = rn_tag_find(world_of(self)->objects.groups, self->group);
    world_of(self)->heap.budget -= tag ? 8 * (gint64)tag->members->len : 0;
    return tag ? tag->members : &nobody;
}

/* Returns whether the members, or only the living, are on several teams. `first` is given one of those, or NULL. */
static bool has_rivals(const Queue *self, bool only_living, RnText **first) {
    const GPtrArray *group = find_group(self);
    *first = NULL;
    for (unsigned i = 0; i < group->len; i++) {
        const RnObject *object = group->pdata[i];
        RnText *team =
            is_member(self, object) && !(only_living && rn_object_is_dead(object)) ? rn_object_team(object) : NULL;
        if (team && *first && !rn_text_equal(team, *first))
            return true;
        *first = *first ? *first : team;
    }
    return false;
}

/* The list is in order but for its last, which goes ahead of all that are slower. */
static void move_up_by_speed(RnWorld *world, RnList *list) {
    RnSlot *place = &list->items[rn_length(list) - 1], last = *place;
    double speed = rn_object_stat(rn_world_find_object(world, last.object), RN_STAT_SPEED);
    for (; place > list->items && rn_object_stat(rn_world_find_object(world, place[-1].object), RN_STAT_SPEED) < speed;
         place--) {
        *place = place[-1];
        world->heap.budget--;
    }
    *place = last;
}

static void build(Queue *self) {
    RnWorld *world = world_of(self);
    const GPtrArray *group = find_group(self);
    RnText *team;
    rn_release(&world->heap, g_steal_pointer(&self->waiting));
    for (unsigned i = 0; i < group->len && world->heap.budget > 0; i++)
        if (may_act(self, group->pdata[i]) &&
            rn_list_append(&world->heap, &self->waiting, &rn_type_object,
                           RN_OBJECT(rn_object_handle(group->pdata[i]))) &&
            self->order == FASTEST_FIRST)
            move_up_by_speed(world, self->waiting);
    for (uint32_t i = rn_length(self->waiting); self->order == RANDOM && i > 1; i--) {
        RnSlot *drawn = &self->waiting->items[(uint32_t)(rn_world_roll(world) * i)], last = self->waiting->items[i - 1];
        self->waiting->items[i - 1] = *drawn;
        *drawn = last;
    }
    self->is_new_round = true;
    self->is_battle |= has_rivals(self, false, &team);
}

/* Takes the first who may act out of the queue, with those before; or gives NULL. */
static RnObject *take_actor(Queue *self) {
    RnObject *actor = NULL;
    uint32_t taken = 0;
    while (!actor && taken < rn_length(self->waiting)) {
        actor = rn_world_find_object(world_of(self), self->waiting->items[taken++].object);
        actor = may_act(self, actor) ? actor : NULL;
    }
    if (taken > 0)
        rn_list_remove(&world_of(self)->heap, &self->waiting, 0, taken);
    return actor;
}

static void place_marker(const Queue *self, RnHandle handle, double offset) {
    RnObject *marker = rn_world_find_object(world_of(self), handle);
    const RnObject *actor = rn_world_find_object(world_of(self), self->active);
    if (marker && actor)
        rn_object_set_world_position(marker, rn_vec2_add(rn_object_world_position(actor), (RnVec2){0, offset}));
}

static void next(void *holder, RnCall *call) {
    Queue *self = holder;
    RnText *winner;
    if (!self->base.active || self->is_over)
        return;
    if (self->active.bits != 0)
        rn_component_emit(&self->base, TURN_END, RN_VALUES(RN_OBJECT(self->active)));
    self->active = RN_NONE;
    RnObject *actor = take_actor(self);
    if (!actor) {
        build(self);
        actor = take_actor(self);
    }
    self->is_over = self->stops_at_one_team && self->is_battle && !has_rivals(self, true, &winner);
    if (self->is_over) {
        rn_release(&world_of(self)->heap, g_steal_pointer(&self->waiting));
        rn_component_emit(&self->base, BATTLE_END, RN_VALUES(RN_TEXT(winner)));
    } else if (!actor) {
        rn_component_emit(&self->base, QUEUE_EMPTY, NULL);
    } else {
        if (self->is_new_round)
            rn_component_emit(&self->base, ROUND_START, NULL);
        self->is_new_round = false;
        self->active = actor->handle;
        place_marker(self, self->indicator, self->indicator_offset);
        rn_component_emit(&self->base, TURN_START, RN_VALUES(RN_OBJECT(self->active)));
    }
}

void rn_turn_queue_end_turn(const RnObject *queue, const RnObject *actor) {
    const GPtrArray *all = rn_world_instances(actor->world, &rn_turn_queue_component);
    rn_heap_charge(&actor->world->heap, all->len);
    for (unsigned i = 0; i < all->len; i++) {
        Queue *self = all->pdata[i];
        if (self->base.active && (queue ? self->base.object == queue : self->active.bits == actor->handle.bits)) {
            next(self, NULL);
            return;
        }
    }
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Queue *self = (const Queue *)component;
    if (self->is_over)
        return g_strdup(_("The battle is over. Use Rebuild Turns to begin another."));
    return g_strdup(find_group(self)->len == 0 ? _("No object is in its Group.")
                                               : _("The turns move on only when Next Turn is used."));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Queue *self = (const Queue *)component;
    return rn_hash_mix(hash, 4 * self->is_new_round + 2 * self->is_battle + self->is_over);
}

static void rebuild(void *holder, RnCall *call) {
    Queue *self = holder;
    self->is_battle = self->is_over = false;
    build(self);
}

static void position_indicator(void *holder, RnCall *call) {
    const Queue *self = holder;
    place_marker(self, call->args[0].object.bits != 0 ? call->args[0].object : self->indicator, call->args[1].number);
}

static void is_active(void *self, RnCall *call) {
    call->results[0] =
        RN_BOOL(call->args[0].object.bits != 0 && call->args[0].object.bits == ((Queue *)self)->active.bits);
}

#define AT(member) .offset = offsetof(Queue, member)
#define OFFSET(id)                                                                                                \
    {                                                                                                             \
        id, N_("Marker Offset"), N_("How far below the actor the marker goes."), &rn_type_number, RN_UNIT_PIXELS, \
            .default_number = -48                                                                                 \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"group", N_("Group"), N_("The visible objects of this group take turns."), &rn_type_text, .hint = RN_HINT_GROUP},
     AT(group)},
    {{"order", N_("Order"), N_("The scene’s order, the fastest first, or at random."), &rn_type_text,
      .choices = RN_CHOICES("registered", "speedDesc", "random")},
     AT(order)},
    {{"skipDefeated", N_("Skip Defeated"), N_("Those with no hit points get no turn."), &rn_type_bool,
      .default_number = true},
     AT(skips_defeated)},
    {{"stopWhenOneTeam", N_("Stop at One Team"), N_("A battle of several teams ends when only one is left standing."),
      &rn_type_bool, .default_number = true},
     AT(stops_at_one_team)},
    {{"indicatorId", N_("Marker"), N_("An object that is moved to whoever’s turn it is."), &rn_type_object},
     AT(indicator)},
    {OFFSET("indicatorOffsetY"), AT(indicator_offset)},
    {{"activeId", N_("Actor"), N_("Whose turn it is, or none."), &rn_type_object}, AT(active), .output = true},
    {{"queue", N_("Waiting"), N_("Who has yet to act in this round, in order."), RN_LIST_OF(&rn_type_object)},
     AT(waiting),
     .output = true},
    {{0}},
};

static const RnParameter one_actor[] = {{"actorId", N_("Actor"), NULL, &rn_type_object}, {0}};

static const RnMember members[] = {
    {"rebuild", N_("Rebuild Turns"), N_("Lines the group up for a new round, which Next Turn begins."), NULL,
     .act = rebuild},
    {"next", N_("Next Turn"), N_("Ends this turn and begins the next, with a new round if need be."), NULL,
     .act = next},
    {"positionIndicator", N_("Position Marker"), N_("Moves a marker to whoever’s turn it is."), NULL,
     .parameters =
         RN_PARAMETERS({"marker", N_("Marker"), N_("None means its own."), &rn_type_object}, OFFSET("offsetY")),
     .act = position_indicator},
    {"isActive", N_("Is Its Turn"), N_("Whether it is an object’s turn."), NULL, RN_MEMBER_CONDITION,
     .parameters = one_actor, .act = is_active},
    {0},
};

static const RnEvent events[] = {
    [TURN_START] = {"turnStart", N_("Turn Started"), N_("A turn has begun."), NULL, one_actor},
    [TURN_END] = {"turnEnd", N_("Turn Ended"), N_("A turn has ended."), NULL, one_actor},
    [ROUND_START] = {"roundStart", N_("Round Started"), N_("The first turn of a round is about to begin.")},
    [QUEUE_EMPTY] = {"queueEmpty", N_("Queue Empty"), N_("There is nobody to give a turn to.")},
    [BATTLE_END] = {"battleEnd", N_("Battle Ended"), N_("At most one team is left standing."), "victory",
                    RN_PARAMETERS({"winningTeam", N_("Winning Team"), N_("It is empty for a draw."), &rn_type_text})},
    {0},
};

const RnDescriptor rn_turn_queue_component = {
    .id = "turnQueue",
    .label = N_("Turn Queue"),
    .help = N_("Gives a group’s fighters their turns, until one team is left."),
    .category = N_("Combat"),
    .icon = "view-list-ordered-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .legacy = N_("Use a Sequence Queue, and say in a graph who may act and who has won."),
    .size = sizeof(Queue),
    .hooks = &(const RnComponentHooks){.hash = hash_state, .explain_silence = explain_silence},
};
