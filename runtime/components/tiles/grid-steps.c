/* One step of a Grid Controller: what is in its way, the crates that it pushes, and the glide. */
#include "runtime/components/control/controller.h"
#include "runtime/components/level/pushable.h"
#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/components/tiles/grid-controller.h"
#include "runtime/movement/grids.h"

RnGridController *rn_grid_mover_of(const RnObject *object) {
    return object ? rn_object_get_active(object, &rn_grid_controller_component) : NULL;
}

RnBoard rn_grid_board(const RnGridController *mover) {
    RnWorld *world = mover->base.object->world;
    return rn_board_of(world, rn_world_find_object(world, mover->map));
}

bool rn_grid_scene_board(RnWorld *world, RnBoard *board) {
    const GPtrArray *movers = rn_world_instances(world, &rn_grid_controller_component);
    for (unsigned i = 0; i < movers->len; i++) {
        const RnGridController *mover = movers->pdata[i];
        if (!mover->base.removed) {
            *board = rn_grid_board(mover);
            return true;
        }
    }
    *board = rn_board_of(world, NULL);
    return false;
}

static bool steps_on(const RnGridController *mover, const RnBoard *board) {
    return mover->step.ticks > 0 && mover->step.map.bits == board->owner.bits;
}

RnTileSpot rn_grid_cell(const RnGridController *mover, const RnBoard *board) {
    return steps_on(mover, board) ? mover->step.cells[1] : rn_board_spot_of(board, mover->base.object);
}

/* Looking */

/* These have whole cells, so their colliders, which may be between two, do not count. */
static bool is_part_of_piece(const RnObject *object) {
    while (object && !rn_grid_mover_of(object) && !rn_object_get_active(object, &rn_pushable_component))
        object = object->parent;
    return object != NULL;
}

static bool is_in_play(const RnComponent *piece) {
    return piece->active && rn_object_exists(piece->object) && !piece->object->own.done;
}

/* Movers come last and have the cells of the crates that they push, so that nobody else pushes those. */
static GHashTable *find_occupants(const RnBoard *board, const RnObject *except) {
    GHashTable *occupants = g_hash_table_new(NULL, NULL);
    const GPtrArray *crates = rn_world_instances(board->world, &rn_pushable_component);
    const GPtrArray *movers = rn_world_instances(board->world, &rn_grid_controller_component);
    for (unsigned i = 0; i < crates->len; i++) {
        const RnComponent *crate = crates->pdata[i];
        if (is_in_play(crate) && crate->object != except)
            g_hash_table_insert(occupants, rn_spot_key(rn_board_spot_of(board, crate->object)), crate->object);
    }
    for (unsigned i = 0; i < movers->len; i++) {
        const RnGridController *mover = movers->pdata[i];
        RnObject *object = mover->base.object;
        if (!is_in_play(&mover->base) || object == except)
            continue;
        g_hash_table_insert(occupants, rn_spot_key(rn_grid_cell(mover, board)), object);
        for (unsigned j = 0; steps_on(mover, board) && j < mover->step.crate_count + 2; j++)
            g_hash_table_insert(occupants, rn_spot_key(mover->step.cells[j]), object);
        for (unsigned j = 0; steps_on(mover, board) && mover->step.is_diagonal && j < 2; j++) {
            RnTileSpot side = {mover->step.cells[j].column, mover->step.cells[1 - j].row};
            g_hash_table_insert(occupants, rn_spot_key(side), object);
        }
    }
    rn_grids_spend(board->world, crates->len + movers->len);
    return occupants;
}

void rn_survey_init(RnSurvey *survey, RnGridController *mover) {
    RnObject *object = mover->base.object;
    RnSolids *solids = rn_world_solids(object->world, false);
    const RnSolid *own = rn_solids_follow(solids, object);
    const RnBoard *board = &survey->board;
    *survey = (RnSurvey){mover, rn_grid_board(mover)};
    survey->here = rn_board_spot_of(board, object);
    survey->is_bounded = mover->stays_on_map && rn_tile_grid_holds(&board->grid, survey->here);
    survey->walls = (RnCellWalls){
        solids,
        &board->grid,
        board->map,
        board->matrix,
        rn_cell_walls_layers(&mover->base, mover->blocking_layers, own ? own->layers : (RnLayerFilter){0}),
        .walker = object,
        .is_exempt = is_part_of_piece};
    survey->occupants = find_occupants(board, object);
}

void rn_survey_clear(RnSurvey *survey) {
    g_clear_pointer(&survey->occupants, g_hash_table_unref);
}

static bool is_walled(const RnSurvey *survey, RnTileSpot spot, RnObject **blocker) {
    return (survey->is_bounded && !rn_tile_grid_holds(&survey->board.grid, spot)) ||
           rn_cell_walls_block(&survey->walls, spot, blocker);
}

bool rn_survey_blocks(const RnSurvey *survey, RnTileSpot spot, bool counts_movers, RnObject **blocker) {
    RnObject *occupant = g_hash_table_lookup(survey->occupants, rn_spot_key(spot));
    if (!counts_movers && rn_grid_mover_of(occupant))
        occupant = NULL;
    if (blocker)
        *blocker = occupant;
    return occupant || is_walled(survey, spot, blocker);
}

/* Stepping */

void rn_grid_face(RnGridController *mover, int facing) {
    mover->facing = facing;
    if (mover->flips_sprite && facing % 4 != 2)
        rn_sprite_set_flipped(mover->base.object, facing > 2 && facing < 6);
}

void rn_grid_emit_blocked(const RnGridController *mover, RnTileSpot spot, const RnObject *blocker) {
    rn_component_emit(&mover->base, RN_GRID_BLOCKED,
                      RN_VALUES(RN_NUMBER(spot.column), RN_NUMBER(spot.row), RN_OBJECT(rn_object_handle(blocker))));
}

static bool cuts_corner(const RnSurvey *survey, RnTileSpot to, RnObject **blocker) {
    return rn_survey_blocks(survey, (RnTileSpot){to.column, survey->here.row}, true, blocker) ||
           rn_survey_blocks(survey, (RnTileSpot){survey->here.column, to.row}, true, blocker);
}

/* Fills in the row of crates ahead, and returns whether there is room at its end. */
static bool line_up(const RnSurvey *survey, RnGridStep *step, unsigned direction, unsigned most_crates,
                    RnObject **blocker) {
    RnObject *next;
    *blocker = NULL;
    while (rn_survey_blocks(survey, step->cells[step->crate_count + 1], true, &next)) {
        RnTileSpot spot = step->cells[step->crate_count + 1];
        *blocker = step->crate_count == 0 ? next : *blocker;
        if (step->crate_count == most_crates || !next || rn_grid_mover_of(next) ||
            !rn_object_get_active(next, &rn_pushable_component) || is_walled(survey, spot, NULL))
            return false;
        step->crates[step->crate_count++] = next->handle;
        step->cells[step->crate_count + 1] = rn_board_neighbour(&survey->board, spot, direction);
    }
    return true;
}

bool rn_grid_step_begin(const RnSurvey *survey, unsigned direction, unsigned most_crates, RnObject **blocker) {
    RnGridController *mover = survey->mover;
    const RnBoard *board = &survey->board;
    const RnPose *pose = &mover->base.object->own.pose;
    RnTileSpot to = rn_board_neighbour(board, survey->here, direction);
    RnGridStep step = {rn_component_now(&mover->base),
                       MAX(rn_ticks_from_seconds(mover->step_time), 1),
                       board->owner,
                       {survey->here, to},
                       .left_at = {pose->x, pose->y}};
    int old_facing = mover->facing;
    bool is_diagonal = step.is_diagonal = rn_board_is_diagonal(board, direction);
    rn_grid_face(mover,
                 rn_facing_of(rn_vec2_subtract(rn_board_center(board, to), rn_board_center(board, survey->here))));
    if (!line_up(survey, &step, direction, is_diagonal ? 0 : most_crates, blocker) ||
        (is_diagonal && cuts_corner(survey, to, blocker)))
        return false;
    mover->step = step;
    rn_move_history_record(mover, old_facing);
    for (unsigned i = 0; i < step.crate_count; i++)
        rn_component_emit(&mover->base, RN_GRID_PUSHED, RN_VALUES(RN_OBJECT(step.crates[i])));
    return true;
}

static bool was_moved(const RnGridController *mover) {
    const RnPose *pose = &mover->base.object->own.pose;
    return pose->x != mover->step.left_at.x || pose->y != mover->step.left_at.y;
}

static void glide(RnGridController *mover, double progress) {
    RnGridStep *step = &mover->step;
    RnObject *object = mover->base.object;
    RnBoard board = rn_board_of(object->world, rn_world_find_object(object->world, step->map));
    /* The cells mean nothing once their map has gone. */
    for (unsigned i = was_moved(mover); board.owner.bits == step->map.bits && i <= step->crate_count; i++) {
        RnObject *piece = i == 0 ? object : rn_world_find_object(object->world, step->crates[i - 1]);
        RnVec2 from = rn_board_center(&board, step->cells[i]), to = rn_board_center(&board, step->cells[i + 1]);
        RnVec2 place = rn_vec2_add(to, rn_vec2_scale(rn_vec2_subtract(from, to), 1 - progress));
        if (piece && isfinite(place.x + place.y))
            rn_object_set_world_position(piece, place);
    }
    step->left_at = (RnVec2){object->own.pose.x, object->own.pose.y};
}

void rn_grid_step_cut_short(RnGridController *mover) {
    if (mover->step.ticks > 0)
        glide(mover, 1);
    mover->step.ticks = 0;
}

void rn_grid_step_advance(RnGridController *mover) {
    RnGridStep *step = &mover->step;
    gint64 done = rn_component_now(&mover->base) - step->began + 1;
    bool is_displaced = was_moved(mover);
    if (done < step->ticks && !is_displaced) {
        glide(mover, (double)done / (double)step->ticks);
        return;
    }
    rn_grid_step_cut_short(mover);
    if (!is_displaced)
        rn_component_emit(&mover->base, RN_GRID_STEPPED,
                          RN_VALUES(RN_NUMBER(step->cells[1].column), RN_NUMBER(step->cells[1].row)));
}
