/* A rig in the making, and what the readers of skeletons share. */
#pragma once

#include "graph/import/conversion.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/rig.h"

#include <cairo.h>

/* Where a picture is. */
typedef struct {
    guint32 image;
    float part[4];
    double width, height;  /* Before any trimming; or 0 if they are unknown. */
    cairo_matrix_t inward; /* From shares of those to shares of the part. */
} RnPicture;

/* A picture's place on a page of an atlas, in pixels. */
typedef struct {
    double x, y, width, height;                /* As it lies there. */
    int quarter_turns;                         /* Clockwise, that it was given to lie so. */
    double left, top, full_width, full_height; /* Where what was kept is in the whole. The sizes may be 0. */
} RnPacking;

typedef struct {
#define X(type, table, most) GArray *table;
    RN_RIG_TABLES(X)
#undef X
    RnConversion *conversion;
    const char *path;
    GHashTable *names;    /* Offsets, by text. */
    GHashTable *pictures; /* By name. */
    GError *error;        /* The first. From then on nothing is added, and a reader need only come to an end. */
} RnRigDraft;

void rn_rig_draft_init(RnRigDraft *self, RnConversion *conversion, const char *path);
void rn_rig_draft_clear(RnRigDraft *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RnRigDraft, rn_rig_draft_clear)
/* Puts the rig into the package, or hands over the error. */
bool rn_rig_draft_finish(RnRigDraft *self, GError **error);
void rn_rig_draft_fail(RnRigDraft *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a row to a table, given as an initialiser. */
#define RN_RIG_DRAFT_ADD(draft, table, ...) \
    rn_rig_draft_add_##table((draft), (typeof(*((RnRig *)0)->table)){__VA_ARGS__})
#define X(type, table, most) void rn_rig_draft_add_##table(RnRigDraft *self, type row);
RN_RIG_TABLES(X)
#undef X
/* The rows of a table from `first` on. */
static inline RnRigRange rn_rows_since(const GArray *table, unsigned first) {
    return (RnRigRange){first, table->len - first};
}

/* Brings any number within RN_RIG_LARGEST. */
static inline float rn_rig_tame(double number) {
    return number > -RN_RIG_LARGEST ? (float)MIN(number, RN_RIG_LARGEST) : (float)-RN_RIG_LARGEST;
}

/* NULL counts as empty. */
guint32 rn_rig_draft_name(RnRigDraft *self, const char *text);
/* The row that has a name, in a table whose rows start with theirs; or RN_RIG_NONE. */
guint32 rn_rig_draft_find(const RnRigDraft *self, GArray *table, const char *name);
/* The same, but it fails the draft for an unknown name, saying that `user` needs it. */
guint32 rn_rig_draft_need(RnRigDraft *self, GArray *table, const char *name, const char *user);

/* Ends a track whose keys have been added from `first_key` on. */
void rn_rig_draft_end_track(RnRigDraft *self, RnRigTrackKind kind, guint32 target, unsigned first_key);
/* Adds every number of an array. */
RnRigRange rn_rig_draft_take_numbers(RnRigDraft *self, JsonNode *array);
/* Adds an order of drawing, given how far some slots move: `moves` has a slot and an offset for each. */
RnRigRange rn_rig_draft_add_order(RnRigDraft *self, const GArray *moves);

/* pictures.c */
/* `page` is the image's path, or NULL if that is missing. */
void rn_rig_draft_pack(RnRigDraft *self, const char *name, const char *page, const double page_size[2],
                       RnPacking packing);
/* Leaves `size` as it is unless the file is a PNG. */
void rn_rig_draft_measure(RnRigDraft *self, const char *path, double size[2]);
/* From the atlas; or else the loose image NAME.png in `folder`, which is relative to the skeleton's file. */
const RnPicture *rn_rig_draft_picture(RnRigDraft *self, const char *name, const char *folder);
/* `piece` says whose it is. `placed` leads from shares of the picture's sides to the space of the slot's bone. */
void rn_rig_draft_add_region(RnRigDraft *self, RnRigPiece piece, const RnPicture *picture,
                             const cairo_matrix_t *placed);
/* A mesh's piece is begun before its weights and vertices are added. A vertex has the weights from `first_weight` on.
 */
RnRigPiece rn_rig_draft_begin_mesh(const RnRigDraft *self, RnRigPiece piece, const RnPicture *picture);
void rn_rig_draft_add_vertex(RnRigDraft *self, const RnRigPiece *piece, const RnPicture *picture, double u, double v,
                             unsigned first_weight);
void rn_rig_draft_end_mesh(RnRigDraft *self, RnRigPiece piece, JsonNode *triangles);
