/* What the files of the scenery share. */
#pragma once

#include "runtime/preview/preview.h"
#include "runtime/render/items.h"
#include "runtime/render/renderer.h"
#include "ui/stage/backing.h"
#include "ui/stage/scenery.h"
#include "ui/stage/tracing.h"

/* What an object last looked like. */
typedef struct {
    guint64 version;
    double drawing; /* A checksum of its items, which can depend on other objects, as a cone of sight does on walls. */
    cairo_matrix_t transform;
    RnRect bounds; /* Of all that is painted for it. */
    bool is_visible, is_group;
} RnSceneryRecord;

struct RnScenery {
    const RnProject *project;
    RnPackage *package; /* Has the assets that objects have named so far. */
    GHashTable *assets; /* Their paths. */
    guint lighting;     /* A hash of the light that the backing was painted in. */
    bool must_check_assets;
    char *language;   /* As the settings had it when the package was made. */
    JsonNode *sheets; /* The same. */
    RnPreview *preview;
    RnRenderer *renderer;
    RnDisplayList *list;
    GArray *records;
    RnBacking backing;
    RnSceneryLook look;
    RnVec2 stage_size;
    bool is_retouched;
};

/* Gives a new object in the form that a game ships, and loads the assets that it names. */
JsonObject *rn_scenery_take_in(RnScenery *self, RnSceneObject *object);
const RnPlacement *rn_scenery_placement_at(const RnScenery *self, unsigned index);
/* A text is not laid out for this, so it allows for the widest letters. */
RnRect rn_scenery_item_box(const RnItem *item);
