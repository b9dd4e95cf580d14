#include "runtime/components/tiles/grid-controller.h"

#include "runtime/components/audio/playing.h"
#include "runtime/components/control/controller.h"
#include "runtime/components/tiles/tile-map2d.h"
#include "runtime/physics/bodies.h"

/* In the order of the bindings. */
static const RnTileSpot ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static bool is_way(RnTileSpot way) {
    return way.column != 0 || way.row != 0;
}

/* The keys */

static void queue(RnGridController *self, RnTileSpot way, bool is_players) {
    rn_grid_walk_end(self, false);
    self->keys.is_players = is_players;
    self->keys.queued = way;
    self->keys.has_bumped = false;
}

static void put_first(uint8_t order[4], uint8_t key) {
    unsigned place = 0;
    while (order[place] != key)
        place++;
    memmove(order + 1, order, place);
    order[0] = key;
}

/* Notes presses, and gives the way that is held. The latest key wins, on each axis if it may go along both. */
static RnTileSpot read_keys(RnGridController *self) {
    bool is_held[4], is_pressed = false, has_any = false;
    for (uint8_t key = 0; key < 4; key++) {
        RnButton button = rn_seat_read(&self->base, &self->seat, self->bindings[key], RN_KEY_NONE);
        bool is_news = rn_edge_is_news(&self->base, button.pressed);
        if (is_news)
            put_first(self->keys.order, key);
        is_pressed |= is_news;
        has_any |= is_held[key] = button.down || is_news;
    }
    bool combines = has_any && (self->diagonal || rn_grid_board(self).grid.kind == RN_GRID_HEX);
    RnTileSpot way = {0};
    for (unsigned i = 0; i < 4 && (combines || !is_way(way)); i++) {
        RnTileSpot part = is_held[self->keys.order[i]] ? ways[self->keys.order[i]] : (RnTileSpot){0};
        way = (RnTileSpot){way.column ? way.column : part.column, way.row ? way.row : part.row};
    }
    if (is_pressed) {
        queue(self, way, true);
        self->keys.pressed_at = (gint64)rn_world_real_tick(self->base.object->world);
    }
    return way;
}

static bool is_repeating(const RnGridController *self) {
    gint64 held = (gint64)rn_world_real_tick(self->base.object->world) - self->keys.pressed_at;
    return self->repeats && held >= MAX(rn_ticks_from_seconds(self->repeat_delay), 1);
}

static void go(RnGridController *self, RnTileSpot way) {
    g_auto(RnSurvey) survey = {0};
    rn_survey_init(&survey, self);
    unsigned direction = rn_board_direction(&survey.board, survey.here, way);
    RnObject *blocker;
    if (rn_grid_step_begin(&survey, direction, (unsigned)self->pushes, &blocker) || self->keys.has_bumped)
        return;
    self->keys.has_bumped = true;
    rn_component_play_sound(&self->base, rn_text_string(self->bump_sound));
    rn_grid_emit_blocked(self, rn_board_neighbour(&survey.board, survey.here, direction), blocker);
}

/* Hooks */

static void tick(RnComponent *component) {
    RnGridController *self = (RnGridController *)component;
    RnTileSpot held = read_keys(self);
    if (self->step.ticks == 0) {
        RnTileSpot queued = self->keys.queued;
        self->keys.queued = (RnTileSpot){0};
        if (is_way(queued) && (self->seat.controllable || !self->keys.is_players))
            go(self, queued);
        else if (self->walk.activity.running)
            rn_grid_walk_on(self);
        else if (is_way(held) && is_repeating(self))
            go(self, held);
    }
    if (self->step.ticks > 0)
        rn_grid_step_advance(self);
}

static void attach(RnComponent *component) {
    RnGridController *self = (RnGridController *)component;
    self->keys = (RnGridKeys){(gint64)rn_world_real_tick(component->object->world), {0, 1, 2, 3}};
    self->walk.goals = g_array_new(FALSE, FALSE, sizeof(RnTileSpot));
    self->walk.way = g_array_new(FALSE, FALSE, sizeof(RnTileSpot));
    rn_seat_take(component, &self->seat);
}

static void free_state(RnComponent *component) {
    RnGridController *self = (RnGridController *)component;
    g_clear_pointer(&self->walk.goals, g_array_unref);
    g_clear_pointer(&self->walk.way, g_array_unref);
}

static void start(RnComponent *component) {
    RnGridController *self = (RnGridController *)component;
    const RnObject *map = rn_world_find_object(component->object->world, self->map);
    if (map && !rn_object_get(map, &rn_tile_map2d_component))
        rn_component_warn(component, _("Its map, %s, has no Tile Map 2D. Choose another, or none."),
                          rn_object_name(map));
    RnBoard board = rn_grid_board(self);
    rn_board_place(&board, component->object, rn_board_spot_of(&board, component->object));
    if (!self->walk.activity.running)
        rn_grid_walk_to_text(self, self->destination);
}

static void cancel(RnComponent *component) {
    rn_grid_walk_end((RnGridController *)component, false);
}

/* Crates are not left between cells, and a press is not kept for when it comes back. */
static void changed(RnComponent *component) {
    RnGridController *self = (RnGridController *)component;
    if (component->active)
        return;
    rn_grid_step_cut_short(self);
    self->keys.queued = (RnTileSpot){0};
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    plan->moves_itself = true;
    plan->surface.collides |= !plan->outliner;
}

static guint64 hash_spot(guint64 hash, RnTileSpot spot) {
    return rn_hash_mix(hash, (guint64)(guint)spot.column << 32 | (guint)spot.row);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnGridController *self = (const RnGridController *)component;
    const RnGridWalk *walk = &self->walk;
    hash = hash_spot(rn_hash_mix(hash, self->keys.pressed_at), self->keys.queued);
    hash = rn_hash_mix(hash, self->keys.order[0] << 1 | self->keys.has_bumped);
    if (self->step.ticks > 0)
        hash = hash_spot(rn_hash_mix(hash, self->step.began + self->step.ticks), self->step.cells[1]);
    hash = rn_hash_mix(hash, walk->is_waiting ? walk->waiting_since : -1);
    return rn_hash_mix(rn_hash_mix(hash, walk->next_try), walk->yields_to.bits != RN_NONE.bits);
}

/* Members */

static void set_destination(void *self, RnValue value) {
    rn_grid_walk_to_text(self, value.text);
}

static void walk_to(void *self, RnCall *call) {
    rn_grid_walk_to_text(self, call->args[0].text);
}

static void walk_to_cells(void *self, RnCall *call) {
    rn_grid_walk_to_cells(self, call->args[0].list);
}

static void walk_to_object(void *self, RnCall *call) {
    rn_grid_walk_to_object(self, rn_world_find_object(call->context, call->args[0].object));
}

static void stop_walking(void *self, RnCall *call) {
    rn_grid_walk_end(self, false);
}

static void step(void *self, RnCall *call) {
    queue(self, ways[(int)call->args[0].number], false);
}

static void place_at(void *holder, RnCall *call) {
    RnGridController *self = holder;
    RnBoard board = rn_grid_board(self);
    rn_grid_step_cut_short(self);
    rn_board_place(&board, self->base.object, rn_spot_from_numbers(call->args[0].number, call->args[1].number));
}

static void is_waiting(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnGridController *)self)->walk.is_waiting);
}

static void is_moving(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnGridController *)self)->step.ticks > 0);
}

static RnValue get_column(void *self) {
    RnBoard board = rn_grid_board(self);
    return RN_NUMBER(rn_grid_cell(self, &board).column);
}

static RnValue get_row(void *self) {
    RnBoard board = rn_grid_board(self);
    return RN_NUMBER(rn_grid_cell(self, &board).row);
}

#define IN(group, member) group, offsetof(RnGridController, member)
#define SECONDS(usual) &rn_type_number, RN_UNIT_SECONDS, .maximum = 60, .default_number = (usual)
#define DESTINATION                                                                                         \
    {                                                                                                       \
        "destination", N_("Destination"),                                                                   \
            N_("An object’s name, or cells as in “4 2; 5 2”, of which it takes the nearest that is free."), \
            &rn_type_text                                                                                   \
    }
#define WHOLE(id, label, help) \
    { id, label, help, &rn_type_number, .hint = RN_HINT_INTEGER }
#define SPOT WHOLE("column", N_("Column"), NULL), WHOLE("row", N_("Row"), NULL)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"map", N_("Tile Map"), N_("The tile map that it steps on. With none, that is the scene’s first."),
      &rn_type_object},
     IN(NULL, map)},
    {{"stepTime", N_("Step Time"), N_("How long it takes from one cell to the next."), SECONDS(0.15)},
     IN(NULL, step_time)},
    {{"diagonal", N_("Diagonal"), N_("It goes eight ways, though never across a wall’s corner."), &rn_type_bool},
     IN(NULL, diagonal)},
    {{"stayOnMap", N_("Stay on Map"), N_("The map’s edge stops it."), &rn_type_bool, .default_number = true},
     IN(NULL, stays_on_map)},
    {{"pushes", N_("Crates at Once"), N_("How many Pushables in a row it can push."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .maximum = RN_MOST_PUSHED, .default_number = 1},
     IN(NULL, pushes)},
    {{"blockingLayers", N_("Blocking Layers"), N_("If it names any, only colliders on these are in the way."),
      RN_LIST_OF(&rn_type_text), .hint = RN_HINT_LAYER},
     IN(NULL, blocking_layers)},
    {{"bumpSound", N_("Bump Sound"), N_("Plays once a press when something is in the way."), &rn_type_asset,
      .hint = RN_HINT_SOUND},
     IN(NULL, bump_sound)},
    RN_CONTROLLER_FLIP_FIELD(RnGridController),
    {DESTINATION, IN(N_("Walking"), destination), .set = set_destination},
    {{"giveWay", N_("Give Way"), N_("How long it waits for a walker that it meets head on, before stepping aside."),
      SECONDS(0.5)},
     IN(N_("Walking"), give_way)},
    RN_SEAT_FIELDS(RnGridController, seat),
    {{"repeat", N_("Repeat"), N_("Holding a key keeps it walking."), &rn_type_bool, .default_number = true},
     IN(N_("Input"), repeats)},
    {{"repeatDelay", N_("Repeat Delay"), N_("How long a key is held before it repeats."), SECONDS(0.2)},
     IN(N_("Input"), repeat_delay)},
    RN_DIRECTION_FIELDS(RnGridController, bindings),
    {WHOLE("column", N_("Column"), N_("That of the cell that it is in, or is stepping into.")), .output = true,
     .get = get_column},
    {WHOLE("row", N_("Row"), N_("That of the cell that it is in, or is stepping into.")), .output = true,
     .get = get_row},
    {{"facing", N_("Facing"), N_("The way that it last tried to go."), &rn_type_text, .choices = rn_facings},
     IN(NULL, facing),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"walkTo", N_("Walk To"), N_("Walks there by the shortest way, round walls, crates and other movers."),
     "go path destination", .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(DESTINATION), .act = walk_to},
    {"walkToCells", N_("Walk to Nearest Cell"), N_("Walks to the nearest of some cells that is free."), "go path",
     .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS({"cells", N_("Cells"), N_("Columns and rows."), RN_LIST_OF(&rn_type_vec2)}),
     .act = walk_to_cells},
    {"walkToObject", N_("Walk to Object"), N_("Walks onto an object’s cell, or next to it if that is taken."),
     "go path follow", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS({"object", N_("Object"), NULL, &rn_type_object}), .act = walk_to_object},
    {"stopWalking", N_("Stop Walking"), N_("Ends its walk, once it has finished the step that it is taking."), "halt",
     .act = stop_walking},
    {"step", N_("Step"), N_("Goes one cell, as a press of that key would make it."), "move push",
     .parameters = RN_PARAMETERS(
         {"direction", N_("Direction"), NULL, &rn_type_text, .choices = RN_CHOICES("left", "right", "up", "down")}),
     .act = step},
    {"placeAt", N_("Place in Cell"), N_("Puts it in a cell at once, whatever is there."), "teleport warp",
     .parameters = RN_PARAMETERS(SPOT), .act = place_at},
    RN_MEMBER_FOCUS,
    {"isWaiting", N_("Is Waiting"), N_("Whether something keeps it from going on with its walk."), "blocked stuck",
     RN_MEMBER_CONDITION, .act = is_waiting},
    {"isMoving", N_("Is Moving"), N_("Whether it is between two cells."), "stepping", RN_MEMBER_CONDITION,
     .act = is_moving},
    {0},
};

static const RnEvent events[] = {
    [RN_GRID_ARRIVED] = {"arrived", N_("Arrived"), N_("Its walk has reached its destination."), NULL,
                         RN_PARAMETERS(SPOT)},
    [RN_GRID_BLOCKED] = {"blocked", N_("Blocked"), N_("A press met something in the way, or its walk has to wait."),
                         "bump wall",
                         RN_PARAMETERS(SPOT, {"other", N_("Other"), N_("It is none for a tile or the map’s edge."),
                                              &rn_type_object})},
    [RN_GRID_STEPPED] = {"stepped", N_("Stepped"), N_("It has come to the middle of the next cell."), "move turn",
                         RN_PARAMETERS(SPOT)},
    [RN_GRID_PUSHED] = {"pushed", N_("Pushed"), N_("It began to push a crate."), "sokoban",
                        RN_PARAMETERS({"crate", N_("Crate"), NULL, &rn_type_object})},
    {0},
};

const RnDescriptor rn_grid_controller_component = {
    .id = "gridController",
    .label = N_("Grid Controller"),
    .help = N_("Moves an object from cell to cell of a tile map, by the keys or to a destination, and pushes crates."),
    .category = N_("Control"),
    .icon = "input-gaming-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(RnGridController),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .start = start,
                                       .changed = changed,
                                       .tick = tick,
                                       .cancel = cancel,
                                       .plan_body = plan_body,
                                       .hash = hash_state,
                                       .free = free_state,
                                       .is_character = true},
};
