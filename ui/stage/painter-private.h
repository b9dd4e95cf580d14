/* What the files of the tile painter share. */
#pragma once

#include "graph/edit/scene/tiles.h"
#include "ui/stage/stage-private.h"

typedef enum {
    RN_TOOL_BRUSH,
    RN_TOOL_RECTANGLE,
    RN_TOOL_FILL,
    RN_TOOL_PICK,
    RN_TOOL_ERASE,
} RnTileTool;

/* A stroke changes the scenery's own map as it goes, and the document once, at its end. */
typedef struct {
    const RnTileView *target; /* NULL while there is none; else `view`, which holds its map. */
    RnTileTool tool;
    bool erases;
    unsigned layer;
    RnTileSpot start, last;
    GArray *undone; /* Of RnCellChange: what each cell was, in the order in which they were changed. */
    RnTileView view;
} RnStroke;

struct _RnTilePainter {
    GtkBox parent;
    RnStage *stage;
    GtkWidget *palette, *scroller, *layer_button;
    GtkLabel *layer_label, *shape_label;
    GMenuModel *layer_menu, *shape_menu, *key_menu;
    GMenu *layer_list, *shape_list;
    GSimpleActionGroup *actions;
    char *object; /* The id of the one that is being painted. */
    RnTileTool tool;
    unsigned layer, layer_count;
    RnTileSpot anchor, corner; /* Of the block of the palette that is chosen. */
    unsigned flips;
    RnTileSpot cursor;
    bool has_cursor;
    RnStroke stroke;
    RnTileView view;
};

/* painter.c */
/* The selected tile map while it is open; else NULL. */
RnTileView *rn_tile_painter_target(RnTilePainter *self);
void rn_tile_painter_set_tool(RnTilePainter *self, RnTileTool tool);

/* painter-strokes.c */
void rn_tile_painter_listen(RnTilePainter *self);

/* palette.c */
void rn_palette_set_up(RnTilePainter *self);
void rn_palette_refresh(RnTilePainter *self, const RnTileView *target);
/* How many tiles it has across, and down. */
RnTileSpot rn_palette_extent(const RnTileView *target);
void rn_palette_choose(RnTilePainter *self, const RnTileView *target, int tile);
/* The chosen block's first tile, or that of the autotile set which it is in. */
int rn_palette_first(RnTilePainter *self, const RnTileView *target);
/* A new array of the chosen tiles, as ints. */
GArray *rn_palette_list_chosen(RnTilePainter *self, const RnTileView *target);
/* How many cells the brush covers, and what it has in one of them. It repeats beyond that. */
RnTileSpot rn_palette_brush_size(RnTilePainter *self, const RnTileView *target);
RnCell rn_palette_brush_cell(RnTilePainter *self, const RnTileView *target, RnTileSpot offset);
