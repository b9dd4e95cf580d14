/* Puts the form of runtime/schema/level-form.h together, and keeps a reader's work within bounds. */
#pragma once

#include "graph/import/members.h"
#include "runtime/schema/level-form.h"

#include <cairo.h>

#define RN_LEVEL_WHITE 0xffffffff
/* Stands in for a picture that is missing. */
#define RN_LEVEL_STAND_IN 0xc061cb80

typedef struct RnLevelWriter RnLevelWriter;

RnLevelWriter *rn_level_writer_new(void);
void rn_level_writer_free(RnLevelWriter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnLevelWriter, rn_level_writer_free)

/* Counts work that is worth so many bytes. Once it gives false the conversion will fail, so a reader should stop. */
bool rn_level_writer_spend(RnLevelWriter *self, size_t bytes);

/* These give an index. The second gives 0 for an empty object. */
guint32 rn_level_writer_string(RnLevelWriter *self, const char *string);
guint32 rn_level_writer_json(RnLevelWriter *self, JsonObject *json);

/* A tile that shows a part of an image, or with none a plain box, as a matrix places that part's pixels. */
RnLevelTile rn_level_picture(guint32 image, RnVec2 corner, RnVec2 size, const cairo_matrix_t *matrix);
RnColor rn_level_fade(RnColor color, double opacity);
/* A new value for a field that is a place. */
JsonNode *rn_level_point_new(RnVec2 point);

/* A tile's shapes and frames come first, and then the tile, before anything of another that has any. */
void rn_level_writer_add_shape(RnLevelWriter *self, RnLevelTile *tile, const RnVec2 *points, unsigned count,
                               guint32 names, bool is_solid);
void rn_level_writer_add_frame(RnLevelWriter *self, RnLevelTile *tile, RnLevelFrame frame);
guint32 rn_level_writer_add_tile(RnLevelWriter *self, const RnLevelTile *tile);

/* Likewise what is on a layer comes before its end, and a level's layers before its end. */
void rn_level_writer_place(RnLevelWriter *self, guint32 tile, RnVec2 at);
/* Takes the entity, adds the box to it, and gives its number. */
guint32 rn_level_writer_add_entity(RnLevelWriter *self, JsonObject *entity, RnVec2 center, RnVec2 size);
void rn_level_writer_end_layer(RnLevelWriter *self, RnLevelLayer layer);
void rn_level_writer_end_level(RnLevelWriter *self, RnLevelHeader header, JsonObject *fields);

bool rn_level_writer_finish(RnLevelWriter *self, RnConversion *conversion, const char *path, GError **error);
