#include "runtime/components/tiles/grid-controller.h"

enum {
    MOST_PLACES = 20000 /* At this, the older half is forgotten. */
};

/* Where something was before a move. A move is its mover's place, and then one for each crate. */
typedef struct {
    RnHandle object;
    RnVec2 position; /* Its own x and y, so that a board may move with all that is on it. */
    int facing;      /* Below 0 for a crate. */
} Place;

typedef struct {
    RnComponent base;
    RnText *binding;
    double moves;
    GArray *places;
} History;

enum {
    MOVED,
    UNDONE
};

extern const RnDescriptor rn_move_history_component;

/* The nearest on its own object or a parent; or else the scene's first that is not another mover's own. */
static History *history_of(const RnGridController *mover) {
    History *history = NULL;
    for (const RnObject *object = mover->base.object; object && !history; object = object->parent)
        history = rn_object_get_active(object, &rn_move_history_component);
    const GPtrArray *all = rn_world_instances(mover->base.object->world, &rn_move_history_component);
    for (unsigned i = 0; i < all->len && !history; i++) {
        History *other = all->pdata[i];
        history = other->base.active && !rn_grid_mover_of(other->base.object) ? other : NULL;
    }
    return history;
}

static void note(History *self, const RnObject *object, int facing) {
    Place place = {object->handle, {object->own.pose.x, object->own.pose.y}, facing};
    g_array_append_val(self->places, place);
}

void rn_move_history_record(const RnGridController *mover, int old_facing) {
    History *self = mover->seat.controllable ? history_of(mover) : NULL;
    if (!self)
        return;
    if (self->places->len >= MOST_PLACES) {
        unsigned count = MOST_PLACES / 2;
        while (g_array_index(self->places, Place, count).facing < 0)
            count++;
        g_array_remove_range(self->places, 0, count);
    }
    RnObject *object = mover->base.object;
    note(self, object, old_facing);
    for (unsigned i = 0; i < mover->step.crate_count; i++)
        note(self, rn_world_find_object(object->world, mover->step.crates[i]), -1);
    rn_component_emit(&self->base, MOVED, RN_VALUES(RN_NUMBER(++self->moves)));
}

static void put_back(RnWorld *world, Place place) {
    RnObject *object = rn_world_find_object(world, place.object);
    RnGridController *mover = place.facing >= 0 ? rn_grid_mover_of(object) : NULL;
    if (mover) {
        rn_grid_step_cut_short(mover);
        rn_grid_walk_end(mover, false);
        rn_grid_face(mover, place.facing);
        mover->keys.queued = (RnTileSpot){0};
    }
    if (object) {
        object->own.pose.x = place.position.x;
        object->own.pose.y = place.position.y;
        rn_object_moved(object);
    }
}

static void undo(void *holder, RnCall *call) {
    History *self = holder;
    if (self->places->len == 0)
        return;
    unsigned first = self->places->len - 1;
    while (g_array_index(self->places, Place, first).facing < 0)
        first--;
    for (unsigned i = first; i < self->places->len; i++)
        put_back(self->base.object->world, g_array_index(self->places, Place, i));
    g_array_set_size(self->places, first);
    rn_component_emit(&self->base, UNDONE, RN_VALUES(RN_NUMBER(--self->moves)));
}

static void clear(void *holder, RnCall *call) {
    History *self = holder;
    g_array_set_size(self->places, 0);
    self->moves = 0;
}

static void can_undo(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((History *)self)->places->len > 0);
}

static void tick(RnComponent *component) {
    History *self = (History *)component;
    const GPtrArray *movers = rn_world_instances(component->object->world, &rn_grid_controller_component);
    for (unsigned i = 0; self->places->len > 0 && i < movers->len; i++) {
        const RnGridController *mover = movers->pdata[i];
        if (mover->base.active &&
            rn_edge_is_news(component, rn_seat_read(&mover->base, &mover->seat, self->binding, RN_KEY_NONE).pressed) &&
            history_of(mover) == self) {
            undo(self, NULL);
            return;
        }
    }
}

static void attach(RnComponent *component) {
    ((History *)component)->places = g_array_new(FALSE, FALSE, sizeof(Place));
}

static void free_state(RnComponent *component) {
    g_clear_pointer(&((History *)component)->places, g_array_unref);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, ((const History *)component)->places->len);
}

#define MOVES(help) \
    { "moves", N_("Moves"), help, &rn_type_number, .hint = RN_HINT_INTEGER }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"undoKey", N_("Undo"), N_("An input action or a key."), &rn_type_text, .hint = RN_HINT_BINDING,
      .default_text = "undo"},
     .offset = offsetof(History, binding)},
    {MOVES(N_("How many steps have been taken, and not undone.")), .offset = offsetof(History, moves), .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"undo", N_("Undo Move"), N_("Takes back the last step, and the crates that it pushed."), "sokoban back",
     .act = undo},
    {"clear", N_("Clear"), N_("Forgets every move, and counts from 0 again."), "reset", .act = clear},
    {"canUndo", N_("Can Undo"), N_("Whether there is a move to take back."), NULL, RN_MEMBER_CONDITION,
     .act = can_undo},
    {0},
};

const RnDescriptor rn_move_history_component = {
    .id = "moveHistory",
    .label = N_("Move History"),
    .help = N_("Counts the steps of players on a grid, and takes them back when Undo is pressed."),
    .category = N_("Level"),
    .icon = "edit-undo-symbolic",
    .fields = fields,
    .members = members,
    .events =
        (const RnEvent[]){
            [MOVED] = {"moved", N_("Moved"), N_("A player began a step."), "turn", RN_PARAMETERS(MOVES(NULL))},
            [UNDONE] = {"undone", N_("Undone"), N_("A step was taken back."), NULL, RN_PARAMETERS(MOVES(NULL))},
            {0}},
    .size = sizeof(History),
    .hooks = &(const RnComponentHooks){.attach = attach, .tick = tick, .hash = hash_state, .free = free_state},
};
