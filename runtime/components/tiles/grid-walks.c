/* A Grid Controller's walks: reading a destination, planning at each cell, waiting, and giving way. */
#include "runtime/components/tiles/grid-controller.h"
#include "runtime/movement/grids.h"
#include "runtime/world/state.h"

enum {
    MARGIN = 16, /* How far a way may stray outside the map and its own ends, in cells. */
    LARGEST_RING = 32,
    CELLS_PER_TICK = 512, /* A walker that waits looks again each tick, unless looking costs more than this. */
};

/* Beginning and ending */

void rn_grid_walk_end(RnGridController *mover, bool has_arrived) {
    RnGridWalk *walk = &mover->walk;
    rn_activity_end(&mover->base, &walk->activity, has_arrived);
    rn_component_set_text(&mover->base, &mover->destination, NULL);
    *walk = (RnGridWalk){walk->activity, g_array_set_size(walk->goals, 0), .way = g_array_set_size(walk->way, 0)};
}

static void begin(RnGridController *mover, RnText *destination) {
    rn_component_set_text(&mover->base, &mover->destination, destination);
    rn_activity_begin(&mover->base, &mover->walk.activity);
}

static bool read_cells(const char *text, GArray *cells) {
    g_auto(GStrv) pairs = g_strsplit(text, ";", -1);
    for (char **pair = pairs; *pair; pair++) {
        char *first = g_strstrip(g_strdelimit(*pair, ",", ' ')), *second, *end;
        if (*first == '\0')
            continue;
        double column = (double)g_ascii_strtoll(first, &second, 10), row = (double)g_ascii_strtoll(second, &end, 10);
        if (end == second || *end != '\0' || *second != ' ')
            return false;
        RnTileSpot spot = rn_spot_from_numbers(column, row);
        g_array_append_val(cells, spot);
    }
    return cells->len > 0;
}

static const RnObject *find_named(RnWorld *world, const RnText *name) {
    const RnTag *tag = rn_tag_find(world->objects.names, name);
    for (unsigned i = 0; tag && i < tag->members->len; i++)
        if (rn_object_is_searchable(tag->members->pdata[i]))
            return tag->members->pdata[i];
    return NULL;
}

void rn_grid_walk_to_text(RnGridController *mover, RnText *destination) {
    RnHeap *heap = rn_component_heap(&mover->base);
    /* It may be the field's own text, which ending the old walk lets go of. */
    rn_retain(destination);
    rn_grid_walk_end(mover, false);
    rn_heap_charge(heap, 8 * (size_t)rn_text_byte_count(destination));
    const char *text = rn_text_string(destination);
    bool has_cells = read_cells(text, mover->walk.goals);
    mover->walk.target = has_cells ? RN_NONE : rn_object_handle(find_named(mover->base.object->world, destination));
    if (has_cells || mover->walk.target.bits != RN_NONE.bits)
        begin(mover, destination);
    else if (*text != '\0')
        rn_component_warn(&mover->base,
                          _("The destination “%.200s” is no object’s name. Cells are written like “4 2; 5 2”."), text);
    rn_release(heap, destination);
}

void rn_grid_walk_to_cells(RnGridController *mover, const RnList *cells) {
    RnHeap *heap = rn_component_heap(&mover->base);
    g_autoptr(GString) words = g_string_new(NULL);
    for (unsigned i = 0; i < rn_length(cells); i++) {
        RnTileSpot spot = rn_spot_from_numbers(rn_list_get(cells, i).vec2.x, rn_list_get(cells, i).vec2.y);
        g_string_append_printf(words, "%s%d %d", i > 0 ? "; " : "", spot.column, spot.row);
    }
    RnText *text = rn_text_new(heap, words->str, words->len);
    rn_grid_walk_to_text(mover, text);
    rn_release(heap, text);
}

void rn_grid_walk_to_object(RnGridController *mover, const RnObject *target) {
    rn_grid_walk_end(mover, false);
    mover->walk.target = rn_object_handle(target);
    if (target)
        begin(mover, target->name->text);
}

/* Planning */

typedef struct {
    RnSurvey survey;
    bool counts_movers;
    GHashTable *shunned; /* The cells of the way that it is to get off. */
    gint64 work;
} Planner;

static bool is_blocked(void *context, RnTileSpot spot) {
    Planner *self = context;
    self->work++;
    return rn_survey_blocks(&self->survey, spot, self->counts_movers, NULL);
}

static bool is_refuge(void *context, RnTileSpot spot) {
    return !g_hash_table_contains(((Planner *)context)->shunned, rn_spot_key(spot));
}

static RnSpan take_in(RnSpan span, RnTileSpot spot) {
    return (RnSpan){MIN(span.left, spot.column - MARGIN), MIN(span.top, spot.row - MARGIN),
                    MAX(span.right, spot.column + MARGIN), MAX(span.bottom, spot.row + MARGIN)};
}

static RnSpan area_of(const RnSurvey *survey) {
    const int reach = RN_MAX_MAP_SIDE / 2 - 1;
    const GArray *goals = survey->mover->walk.goals;
    RnTileSpot here = survey->here, last = {survey->board.grid.columns - 1, survey->board.grid.rows - 1};
    if (survey->is_bounded)
        return rn_span_between((RnTileSpot){0}, last);
    RnSpan span = take_in(rn_span_between(here, here), here);
    if (survey->board.map)
        span = take_in(take_in(span, last), (RnTileSpot){0});
    for (unsigned i = 0; i < goals->len; i++)
        span = take_in(span, g_array_index(goals, RnTileSpot, i));
    return (RnSpan){MAX(span.left, here.column - reach), MAX(span.top, here.row - reach),
                    MIN(span.right, here.column + reach), MIN(span.bottom, here.row + reach)};
}

/* To its goals, or if `goals` is NULL, to a refuge. */
static bool search(Planner *self, const GArray *goals, bool counts_movers, GArray *way) {
    const RnSurvey *survey = &self->survey;
    RnStepSearch search = {&survey->board.grid, area_of(survey), survey->mover->diagonal, is_blocked, .context = self};
    if (goals) {
        search.goals = (const RnTileSpot *)goals->data;
        search.goal_count = goals->len;
    } else {
        search.is_goal = is_refuge;
    }
    self->counts_movers = counts_movers;
    rn_world_find_steps(survey->board.world, &search, survey->here, way);
    return way->len > 0;
}

static bool find_refuge(Planner *self, const RnGridController *other, GArray *way) {
    g_autoptr(GHashTable) shunned = self->shunned = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < other->walk.way->len; i++)
        g_hash_table_add(shunned, rn_spot_key(g_array_index(other->walk.way, RnTileSpot, i)));
    return search(self, NULL, true, way);
}

static void aim_at(const RnSurvey *survey, const RnObject *target, GArray *goals) {
    const RnGridController *other = rn_grid_mover_of(target);
    RnTileSpot spots[RN_MAX_NEIGHBOURS] = {other ? rn_grid_cell(other, &survey->board)
                                                 : rn_board_spot_of(&survey->board, target)};
    unsigned count = rn_survey_blocks(survey, spots[0], true, NULL)
                         ? rn_tile_grid_neighbours(&survey->board.grid, spots[0], survey->mover->diagonal, spots)
                         : 1;
    g_array_append_vals(g_array_set_size(goals, 0), spots, count);
}

/* Waiting and giving way */

static void wait_for(Planner *self, RnTileSpot spot, const RnObject *blocker) {
    RnGridController *mover = self->survey.mover;
    RnGridWalk *walk = &mover->walk;
    gint64 now = rn_component_now(&mover->base);
    if (!walk->is_waiting) {
        walk->waiting_since = now;
        rn_grid_emit_blocked(mover, spot, blocker);
    }
    walk->is_waiting = true;
    walk->waits_for = rn_object_handle(blocker);
    walk->next_try = now + MIN(self->work / CELLS_PER_TICK, RN_TICKS_PER_SECOND);
}

/* Takes the first step of a way, or waits for what is there. */
static void follow(Planner *self, const GArray *way) {
    const RnSurvey *survey = &self->survey;
    RnTileSpot next = g_array_index(way, RnTileSpot, 1);
    unsigned direction = 0;
    while (!rn_spot_equal(rn_board_neighbour(&survey->board, survey->here, direction), next))
        direction++;
    RnObject *blocker;
    if (rn_grid_step_begin(survey, direction, 0, &blocker)) {
        survey->mover->walk.is_waiting = false;
        survey->mover->walk.waits_for = RN_NONE;
        return;
    }
    /* Keeping behind one that is on the move is not being blocked. */
    const RnGridController *other = rn_grid_mover_of(blocker);
    if (!other || other->step.ticks == 0)
        wait_for(self, next, blocker);
}

static RnGridController *walker_of(RnWorld *world, RnHandle handle) {
    RnGridController *mover = rn_grid_mover_of(rn_world_find_object(world, handle));
    return mover && mover->walk.activity.running ? mover : NULL;
}

static RnGridController *occupant_of(const Planner *self, RnTileSpot spot) {
    return rn_grid_mover_of(g_hash_table_lookup(self->survey.occupants, rn_spot_key(spot)));
}

static bool is_on_way(const Planner *self, const RnGridController *other) {
    const GArray *way = self->survey.mover->walk.way;
    for (unsigned i = 0; i < way->len; i++)
        if (occupant_of(self, g_array_index(way, RnTileSpot, i)) == other)
            return true;
    return false;
}

static bool has_refuge(RnGridController *mover, const RnGridController *from, GArray *way) {
    Planner planner = {0};
    rn_survey_init(&planner.survey, mover);
    bool has_one = find_refuge(&planner, from, way);
    rn_survey_clear(&planner.survey);
    return has_one;
}

/* The walker that it has met head on and should make room for, or NULL. */
static RnGridController *find_rival(const Planner *self, GArray *scratch) {
    const RnGridController *mover = self->survey.mover;
    RnGridController *other = walker_of(self->survey.board.world, mover->walk.waits_for);
    if (!other || other->walk.waits_for.bits != mover->base.object->handle.bits ||
        other->walk.yields_to.bits == mover->base.object->handle.bits ||
        rn_component_now(&mover->base) - mover->walk.waiting_since < rn_ticks_from_seconds(mover->give_way))
        return NULL;
    return mover->base.object->serial > other->base.object->serial || !has_refuge(other, mover, scratch) ? other : NULL;
}

static bool passes(const RnGridController *walker, RnTileSpot spot) {
    for (unsigned i = 0; i < walker->walk.way->len; i++)
        if (rn_spot_equal(g_array_index(walker->walk.way, RnTileSpot, i), spot))
            return true;
    return false;
}

/* The one that waits for it, if it is in a ring of three or more that each wait for the next. */
static RnGridController *find_in_ring(const RnGridController *mover) {
    RnGridController *other = walker_of(mover->base.object->world, mover->walk.waits_for);
    for (unsigned count = 2; other && count <= LARGEST_RING; count++) {
        if (other->walk.waits_for.bits == mover->base.object->handle.bits)
            return count > 2 ? other : NULL;
        other = walker_of(mover->base.object->world, other->walk.waits_for);
    }
    return NULL;
}

/* Two that have met may be hemmed in by those behind them. So one that has waited twice as long in such a queue makes
 * room for the first that is waiting to come the other way. */
static RnGridController *find_oncoming(const Planner *self) {
    const RnGridController *mover = self->survey.mover;
    const RnGridWalk *walk = &mover->walk;
    gint64 patience = 2 * MAX(rn_ticks_from_seconds(mover->give_way), 1);
    if (!walk->is_waiting || rn_component_now(&mover->base) - walk->waiting_since < patience)
        return NULL;
    for (unsigned i = 1; i < walk->way->len; i++) {
        RnGridController *other = occupant_of(self, g_array_index(walk->way, RnTileSpot, i));
        if (other && other->walk.is_waiting && other->base.object->handle.bits != walk->waits_for.bits &&
            passes(other, self->survey.here))
            return other;
    }
    return find_in_ring(mover);
}

/* Returns whether it is making room for another walker, and so must not go its own way. */
static bool give_way(Planner *self) {
    RnGridWalk *walk = &self->survey.mover->walk;
    g_autoptr(GArray) aside = g_array_new(FALSE, FALSE, sizeof(RnTileSpot));
    const RnGridController *other = walker_of(self->survey.board.world, walk->yields_to);
    if (!other || !is_on_way(self, other))
        other = find_rival(self, aside);
    if (!other)
        other = find_oncoming(self);
    walk->yields_to = RN_NONE;
    if (!other || !find_refuge(self, other, aside))
        return false;
    walk->yields_to = other->base.object->handle;
    if (aside->len > 1)
        follow(self, aside);
    else
        walk->is_waiting = true;
    return true;
}

static void plan(Planner *self) {
    RnGridController *mover = self->survey.mover;
    RnGridWalk *walk = &mover->walk;
    RnTileSpot here = self->survey.here;
    bool is_clear = search(self, walk->goals, true, walk->way);
    if (is_clear)
        walk->yields_to = RN_NONE;
    if (!is_clear && !search(self, walk->goals, false, walk->way)) {
        wait_for(self, g_array_index(walk->goals, RnTileSpot, 0), NULL);
    } else if (walk->way->len == 1) {
        rn_component_emit(&mover->base, RN_GRID_ARRIVED, RN_VALUES(RN_NUMBER(here.column), RN_NUMBER(here.row)));
        rn_grid_walk_end(mover, true);
    } else if (is_clear || !give_way(self)) {
        follow(self, walk->way);
    }
}

void rn_grid_walk_on(RnGridController *mover) {
    RnGridWalk *walk = &mover->walk;
    RnWorld *world = mover->base.object->world;
    const RnObject *target = rn_world_find_object(world, walk->target);
    if (!target && walk->target.bits != RN_NONE.bits) {
        rn_grid_walk_end(mover, false);
        return;
    }
    if (rn_component_now(&mover->base) < walk->next_try || !rn_grids_have_time(world))
        return;
    Planner planner = {0};
    rn_survey_init(&planner.survey, mover);
    if (target)
        aim_at(&planner.survey, target, walk->goals);
    plan(&planner);
    rn_survey_clear(&planner.survey);
}
