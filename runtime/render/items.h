/* What a display list is made of, for the components that draw and the renderer that paints. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/raster/blobs.h"
#include "runtime/raster/ops.h"
#include "runtime/render/display-list.h"

typedef struct RnObject RnObject;

typedef enum {
    RN_ITEM_POLYGON,
    RN_ITEM_ELLIPSE,
    RN_ITEM_IMAGE,
    RN_ITEM_TEXT,
    RN_ITEM_TILES,
    RN_ITEM_LINE,
    RN_ITEM_RIBBON,
    RN_ITEM_PARTICLES,
    RN_ITEM_MOSAIC,
    RN_ITEM_MESH,
    RN_ITEM_LIQUID,
} RnItemKind;

typedef enum {
    RN_LINE_OPEN,
    RN_LINE_CLOSED,
    RN_LINE_CURVED, /* Open, with its corners rounded. */
} RnLineForm;

enum {
    RN_MAX_LINE_POINTS = 120,
    RN_MAX_CURVE_POINTS = RN_MAX_LINE_POINTS / 2, /* Rounding doubles them. */
};

typedef enum {
    RN_ALIGN_LEFT,
    RN_ALIGN_CENTER,
    RN_ALIGN_RIGHT,
} RnAlign;

typedef enum {
    RN_HANG_MIDDLE,
    RN_HANG_TOP,
    RN_HANG_BOTTOM,
} RnHang;

/* What becomes of a text that is larger than its box. */
typedef enum {
    RN_OVERFLOW_SHOW,
    RN_OVERFLOW_SHRINK,
    RN_OVERFLOW_SCROLL, /* It is cut off, and moved along so that its caret shows. */
} RnOverflow;

typedef struct {
    RnVec2 at;
    double width, opacity;
} RnRibbonPoint;

typedef enum {
    RN_PARTICLE_SOFT,
    RN_PARTICLE_CIRCLE,
    RN_PARTICLE_SQUARE,
    RN_PARTICLE_STAR,
} RnParticleShape;

typedef struct {
    float x, y, width, height, radians;
    RnColor color;
} RnParticle;

/* One piece of a mosaic. */
typedef struct {
    float xx, yx, xy, yy, x0, y0;   /* Leads from a square of side 1. */
    float left, top, right, bottom; /* Its part of the image, in shares of that one's sides. */
    guint32 pixel;                  /* Premultiplied. The image is multiplied by it. */
} RnTessera;

/* A corner of a mesh's triangle. `u` and `v` are shares of the sides of its image's part, which is clear beyond them.
 */
typedef struct {
    float x, y, u, v;
} RnMeshCorner;

/* What is done to the images of one object. Lengths are in its own pixels, and amounts go from 0 to 1. */
typedef struct {
    RnColor outline_color, flash_color;
    double outline_width, flash, grayscale, dissolve;
    guint64 dissolve_seed;
    double wave, wave_length, seconds;
} RnImageEffects;

/* Those of a nine-slice, in the image's pixels. */
typedef struct {
    float scale; /* The object's own pixels for each of those; 0 if it is no nine-slice. */
    guint16 left, top, right, bottom;
    guint16 width, height; /* Of the image. A bitmap of it may have more pixels, or fewer. */
    bool repeats;
} RnBorders;

/* Everything is in its object's own space. */
typedef struct {
    RnItemKind kind;
    double order;        /* Higher is drawn on top; among equals, the newer object is. */
    RnColor color;       /* Of a shape or text; or what an image is tinted with. */
    RnVec2 corner, size; /* The box that it fills or, for text, is aligned in. A size below zero mirrors an image. */
    const char *text;    /* The text itself, or an image's path. */
    union {
        struct {
            const RnVec2 *points;
            unsigned count;
        } polygon;
        /* It starts as a polygon does. Its points are multiplied by its object's scale, so that it is evenly wide. */
        struct {
            const RnVec2 *points;
            unsigned count;
            RnLineForm form;
            double width;
            RnVec2 scale;
        } line;
        struct {
            double opacity, tint_amount;
            bool smooth;
            RnBounds part; /* Of the image, in shares of its sides. All zero is the whole. */
            RnBorders borders;
            bool abuts; /* While it is upright its edges go to whole pixels, so that no seam shows. */
        } image;
        struct {
            const char *family;
            double size;
            double wrap_width; /* 0 for none. */
            RnAlign align;
            bool bold;
            const char *file; /* The path of a font in the package, which wins over the family. May be NULL. */
            double seconds;   /* Moves its waves and shakes. */
            RnColor backdrop; /* Behind each line. */
            unsigned typed;   /* How many letters show while it `is_typing`; or come before the caret. */
            RnHang hang : 8;
            RnOverflow overflow : 8;
            bool is_rich : 1, is_typing : 1, has_caret : 1;
        } font;
        const struct RnTilePicture *tiles;
        /* A line of any length, whose width and opacity may change along it. A round one must be opaque throughout. */
        struct {
            const RnRibbonPoint *points;
            unsigned count;
            bool is_closed, is_round;
        } ribbon;
        /* They are the image that `text` names, if any, and otherwise the shape. */
        struct {
            const RnParticle *all;
            unsigned count;
            RnParticleShape shape;
        } particles;
        /* Parts of the image that `text` names, or else plain boxes, which leave no seams where they meet. */
        struct {
            const RnTessera *all;
            unsigned count;
            RnVec2 image_size;
        } mosaic;
        /* Triangles of the image that `text` names, multiplied by `color`. Those that share corners leave no seam. */
        struct {
            const RnMeshCorner *corners; /* Three for each. */
            unsigned count;
            bool smooth;
            bool is_flat;  /* It is the whole part, laid as its first triangle is, and so can have smooth edges. */
            RnBounds part; /* As an image's. */
            guint32 tint;  /* Premultiplied. It is laid over the image, as an image's tint is. */
        } mesh;
        /* One smooth surface round some drops. */
        struct {
            const RnBlob *blobs;
            unsigned count;
            unsigned stopwatch; /* From rn_display_list_lend_stopwatch(), or 0. */
            float radius;       /* Of each blob. */
            float highlight;
            bool is_apart; /* Each blob is a disc instead. */
        } liquid;
    };
    RnBlend blend : 8;
    bool glows;       /* Light and dark leave it as it is. */
    bool is_detached; /* It is in the space that its object is placed in, and does not move with that. */
    /* The list fills these in. */
    unsigned placement, sequence;
    size_t shot; /* The one that it is for, counted from 1; or 0 for all. */
} RnItem;

static inline bool rn_item_has_points(const RnItem *item) {
    return item->kind == RN_ITEM_POLYGON || item->kind == RN_ITEM_LINE;
}

/* For a service: the items that follow belong to no object, and are in stage pixels on the screen or else in the world.
 */
void rn_display_list_begin_layer(RnDisplayList *list, bool on_screen);

/* For finding out what one object draws, without drawing the world. The second empties a list, after which the
 * object's `draw` hooks can add to it. A blend of 1 gives the same whether or not the world is drawn. */
RnPlacement rn_object_placement(const RnObject *object, double blend);
void rn_display_list_begin_alone(RnDisplayList *list, const RnView *view, const RnObject *object,
                                 const RnPlacement *placement);

/* For what is on the screen: makes it as large as the interface is shown. */
void rn_placement_enlarge(RnPlacement *placement, double scale);

/* What the player has asked for. */
typedef struct {
    double interface_scale;
    double shake; /* The share of it that is left. */
    RnColorFilter filter;
} RnAdaptation;

/* For a service, once every object has been drawn. */
void rn_display_list_adapt(RnDisplayList *list, RnAdaptation adaptation);

/* Orders on the screen that are above the designer's own, from back to front. */
#define RN_ORDER_SUBTITLES 1e300
#define RN_ORDER_TRANSITION 2e300

/* Adds a copy of an item to the object that is being drawn. */
void rn_display_list_add(RnDisplayList *list, const RnItem *item);

/* For markings, which must be seen in the dark: all that this `draw` hook goes on to add glows. */
void rn_display_list_glow(RnDisplayList *list);

/* These two are for the object that is being drawn. The effects reach all its images, whichever is added first. */
RnPlacement *rn_display_list_placement(RnDisplayList *list);
void rn_display_list_set_effects(RnDisplayList *list, const RnImageEffects *effects);
/* NULL if it has none. */
const RnImageEffects *rn_display_list_effects(const RnDisplayList *list, const RnPlacement *placement);
void rn_display_list_set_quality(RnDisplayList *list, RnQuality quality);

/* For an item whose painting is timed. The stopwatch is a g_atomic_rc_box, and gets the microseconds. A list that has
 * been saved and loaded has none, for which the second gives NULL. */
unsigned rn_display_list_lend_stopwatch(RnDisplayList *list, int *stopwatch);
int *rn_display_list_stopwatch(const RnDisplayList *list, unsigned number);

/* Adds tiles, a ribbon, particles, liquid, a mesh or a mosaic. Gives `size` bytes of zeros, to fill in with those at
 * once; or NULL if the list is too full. */
void *rn_display_list_add_with(RnDisplayList *list, const RnItem *item, size_t size);
/* For what is too large to draw whole. Each call gives a part of the world that will be shown, in the own space of the
 * object that is being drawn; items that are added until the next call show only there. Call it until it gives false.
 */
bool rn_display_list_next_sight(RnDisplayList *list, RnBounds *sight);
/* The shot that the latest sight is of, or NULL if that was everywhere. */
const RnShot *rn_display_list_sighted_shot(const RnDisplayList *list);

/* The items, from back to front. */
unsigned rn_display_list_length(const RnDisplayList *list);
RnItem rn_display_list_item(const RnDisplayList *list, unsigned index);

/* An item's place from back to front. */
typedef struct {
    double order, foot;
    unsigned sequence;
    unsigned index; /* Free for whoever sorts them. */
} RnDepth;

/* The bottom of its box, which sorting by y goes by. */
double rn_placement_foot(const RnPlacement *placement);
RnDepth rn_item_depth(const RnItem *item, const RnPlacement *placement, bool sorts_by_y);
int rn_depth_compare(const void *a, const void *b);

#define RN_FIELD_RENDER_ORDER_AT(place)                                                              \
    {                                                                                                \
        {"renderOrder", N_("Render Order"), N_("Higher numbers are drawn on top."), &rn_type_number, \
         .hint = RN_HINT_INTEGER},                                                                   \
            .offset = (place)                                                                        \
    }
#define RN_FIELD_BLEND_MODE(type, heading)                                                                      \
    {                                                                                                           \
        {"blendMode", N_("Blend Mode"), N_("How it mixes with what is behind. Additive suits fire and light."), \
         &rn_type_text, .choices = RN_BLEND_CHOICES},                                                           \
            heading, offsetof(type, blend)                                                                      \
    }
#define RN_FIELD_UNLIT(type)                                                                                \
    {                                                                                                       \
        {"unlit", N_("Unlit"), N_("It keeps its own colour in the dark and under lights."), &rn_type_bool}, \
            .offset = offsetof(type, is_unlit)                                                              \
    }
#define RN_FIELD_RENDER_ORDER(type) RN_FIELD_RENDER_ORDER_AT(offsetof(type, render_order))
