/* The Grid Controller component, for its own files and for crates, goals and the history of moves. */
#pragma once

#include "runtime/components/control/player.h"
#include "runtime/components/tiles/board.h"

enum {
    RN_MOST_PUSHED = 16
};

enum {
    RN_GRID_ARRIVED,
    RN_GRID_BLOCKED,
    RN_GRID_STEPPED,
    RN_GRID_PUSHED,
};

/* The glide from one cell to the next. Between steps a mover's cell is wherever it is, so graphs may move it. */
typedef struct {
    gint64 began, ticks; /* It has no ticks while there is no step. */
    RnHandle map;
    RnTileSpot cells[RN_MOST_PUSHED + 2]; /* The mover goes from the first to the second, and each crate one further. */
    RnHandle crates[RN_MOST_PUSHED];
    unsigned crate_count;
    bool is_diagonal; /* It then has the two cells that it passes between as well. */
    RnVec2 left_at;   /* Its own x and y after the last tick. Other ones mean that something else has moved it. */
} RnGridStep;

typedef struct {
    RnActivity activity;
    GArray *goals; /* Of RnTileSpot. They follow the target, if there is one. */
    RnHandle target;
    GArray *way; /* Of RnTileSpot: the latest plan, from the cell that it was made in. */
    bool is_waiting;
    gint64 waiting_since, next_try;
    RnHandle waits_for, yields_to;
} RnGridWalk;

typedef struct {
    gint64 pressed_at; /* On the real clock, so that a press is one cell however fast the game runs. */
    uint8_t order[4];  /* The keys, with the latest pressed first. */
    RnTileSpot queued; /* The way of a press that is yet to be taken, or zero. */
    bool is_players;   /* That press is, and not a graph's. */
    bool has_bumped;
} RnGridKeys;

typedef struct {
    RnComponent base;
    RnSeat seat;
    RnHandle map;
    RnText *destination, *bump_sound, *bindings[4];
    RnList *blocking_layers;
    double step_time, repeat_delay, give_way, pushes;
    bool repeats, diagonal, stays_on_map, flips_sprite;
    int facing; /* Among rn_facings. */
    RnGridKeys keys;
    RnGridStep step;
    RnGridWalk walk;
} RnGridController;

extern const RnDescriptor rn_grid_controller_component;

/* grid-steps.c */

/* What is in one mover's way, as things are now. */
typedef struct {
    RnGridController *mover;
    RnBoard board;
    RnTileSpot here;
    bool is_bounded; /* It may not leave the map. */
    RnCellWalls walls;
    GHashTable *occupants; /* From a cell's key to the crate or other mover that has it. */
} RnSurvey;

void rn_survey_init(RnSurvey *survey, RnGridController *mover);
void rn_survey_clear(RnSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RnSurvey, rn_survey_clear)
/* `*blocker` is given the object that is there, if any, unless `blocker` is NULL. */
bool rn_survey_blocks(const RnSurvey *survey, RnTileSpot spot, bool counts_movers, RnObject **blocker);

RnBoard rn_grid_board(const RnGridController *mover);
/* That of the scene's first mover, which crates and goals go by. Returns whether there is a mover. */
bool rn_grid_scene_board(RnWorld *world, RnBoard *board);
/* The object's active Grid Controller, or NULL, as it is for no object. */
RnGridController *rn_grid_mover_of(const RnObject *object);
/* The one that it is in, or is stepping into. */
RnTileSpot rn_grid_cell(const RnGridController *mover, const RnBoard *board);

void rn_grid_face(RnGridController *mover, int facing);
/* Turns that way, and sets off if it can, with the crates that it may push. Otherwise `*blocker` is as above. */
bool rn_grid_step_begin(const RnSurvey *survey, unsigned direction, unsigned most_crates, RnObject **blocker);
void rn_grid_step_advance(RnGridController *mover);
/* Puts it and its crates where the step would have, and raises nothing. */
void rn_grid_step_cut_short(RnGridController *mover);
void rn_grid_emit_blocked(const RnGridController *mover, RnTileSpot spot, const RnObject *blocker);

/* grid-walks.c */

/* Each replaces the walk that is under way. A text is as the Destination field has it. */
void rn_grid_walk_to_text(RnGridController *mover, RnText *destination);
void rn_grid_walk_to_cells(RnGridController *mover, const RnList *cells);
void rn_grid_walk_to_object(RnGridController *mover, const RnObject *target);
void rn_grid_walk_end(RnGridController *mover, bool has_arrived);
/* For a walker that is between steps: arrives, takes the next step or waits. */
void rn_grid_walk_on(RnGridController *mover);

/* move-history.c */

/* Notes the step that has just begun, before anything has moved. */
void rn_move_history_record(const RnGridController *mover, int old_facing);
