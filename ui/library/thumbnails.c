#include "ui/library/thumbnails.h"

#include "graph/build/build.h"
#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "graph/project/scan.h"
#include "runtime/catalog.h"
#include "runtime/render/images.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/sprite-sheet.h"
#include "ui/view/picture.h"
#include "ui/widgets/job.h"
#include "ui/widgets/lull.h"

#include <math.h>

enum {
    SIDE = 128,
    LULL_MS = 600,
    MOST_WEIGHT = 100000, /* A larger scene would hold up the window while it was built. */
};

typedef struct {
    GdkTexture *texture; /* Or NULL. */
    RnStamp stamp;
    GBytes *converted; /* For another tool's sheet, the image that it was made from. */
    bool is_current, is_queued;
} Thumbnail;

struct _RnThumbnails {
    GObject parent;
    GtkWidget *owner;
    const RnProject *project;
    GHashTable *by_path;
    GQueue queue; /* Of paths. They are made one at a time, so that other jobs need not wait. */
    bool is_busy;
    RnLull lull;
};

G_DEFINE_FINAL_TYPE(RnThumbnails, rn_thumbnails, G_TYPE_OBJECT)

typedef struct {
    RnThumbnails *thumbnails;
    char *path, *file;
    RnPackage *package; /* For a scene or prefab. */
    GBytes *converted;  /* For another tool's sheet, with its entry. */
    JsonObject *sheet;
    GdkTexture *texture;
} Order;

/* A world starts only at a scene. */
static void turn_into_scene(RnPackage *package, const char *prefab) {
    g_autofree char *text = rn_decode_text(rn_package_get(package, prefab), prefab, NULL);
    g_autoptr(JsonNode) json = text ? rn_json_parse(text, prefab, NULL, NULL) : NULL;
    JsonNode *object = json ? json_object_get_member(json_node_get_object(json), "object") : NULL;
    GString *scene = g_string_new("{\"objects\": [");
    if (object)
        rn_json_append(scene, object);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append(scene, "]}"));
    rn_package_set(package, prefab, bytes);
}

static GdkTexture *picture_first_frame(GBytes *file, JsonObject *entry) {
    const RnVec2 size = rn_image_measure(file);
    g_autoptr(RnSpriteSheet) sheet = size.x > 0 ? rn_sprite_sheet_new(entry, size) : NULL;
    if (!sheet || sheet->frame_count == 0)
        return NULL;
    const RnSpriteFrame *frame = sheet->frames;
    const double wanted = MIN(SIDE / MAX(frame->size.x, frame->size.y), 1);
    cairo_surface_t *all = rn_image_load_within(file, (int)ceil(MAX(size.x, size.y) * wanted), NULL);
    if (!all)
        return NULL;
    const double scale = cairo_image_surface_get_width(all) / size.x;
    cairo_surface_t *part = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)MAX(frame->size.x * scale, 1),
                                                       (int)MAX(frame->size.y * scale, 1));
    cairo_t *cr = cairo_create(part);
    cairo_set_source_surface(cr, all, -round(frame->corner.x * scale), -round(frame->corner.y * scale));
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(all);
    return rn_picture_from_surface(part);
}

static void paint(RnJob *job, void *data) {
    Order *order = data;
    RnHint hint = rn_file_hint(order->path);
    g_autoptr(GBytes) bytes = hint == RN_HINT_IMAGE || hint == RN_HINT_FONT ? rn_read_file(order->file, NULL) : NULL;
    if (order->package && hint == RN_HINT_PREFAB)
        turn_into_scene(order->package, order->path);
    if (order->package)
        order->texture = (hint == RN_HINT_SCENE ? rn_picture_of_game : rn_picture_of_objects)(order->package, SIDE);
    else if (order->converted)
        order->texture = picture_first_frame(order->converted, order->sheet);
    else if (bytes)
        order->texture = (hint == RN_HINT_FONT ? rn_picture_of_font : rn_picture_of_image)(bytes, SIDE);
}

static void start_next(RnThumbnails *self);

static void deliver(void *owner, RnJob *job, void *data) {
    const Order *order = data;
    RnThumbnails *self = order->thumbnails;
    Thumbnail *thumbnail = g_hash_table_lookup(self->by_path, order->path);
    g_set_object(&thumbnail->texture, order->texture);
    self->is_busy = false;
    g_signal_emit_by_name(self, "changed", order->path);
    start_next(self);
}

static void free_order(void *data) {
    Order *order = data;
    g_free(order->path);
    g_free(order->file);
    g_clear_pointer(&order->package, rn_package_unref);
    g_bytes_unref(order->converted);
    g_clear_pointer(&order->sheet, json_object_unref);
    g_clear_object(&order->texture);
    g_free(order);
}

static GBytes *convert_sheet(const RnProject *project, const char *path, JsonObject **sheet) {
    const RnImportFormat *format = rn_project_format_of(project, path);
    return format && format->hint == RN_HINT_IMAGE ? rn_project_read_image(project, path, sheet, NULL) : NULL;
}

static void start_next(RnThumbnails *self) {
    static const RnJobKind kind = {paint, deliver, free_order};
    if (self->is_busy || g_queue_is_empty(&self->queue))
        return;
    Order *order = g_memdup2(&(Order){self, g_queue_pop_head(&self->queue)}, sizeof *order);
    order->file = g_build_filename(rn_project_root(self->project), order->path, NULL);
    const RnDocument *document = rn_project_find(self->project, order->path);
    if (document && document->json && rn_document_weight(document) <= MOST_WEIGHT)
        order->package = rn_build_scenery(self->project, rn_builtin_catalog(), order->path);
    Thumbnail *thumbnail = g_hash_table_lookup(self->by_path, order->path);
    order->converted = convert_sheet(self->project, order->path, &order->sheet);
    g_bytes_unref(thumbnail->converted);
    *thumbnail = (Thumbnail){thumbnail->texture, rn_stamp_of(order->file),
                             order->converted ? g_bytes_ref(order->converted) : NULL, .is_current = true};
    self->is_busy = true;
    rn_job_start(&kind, self->owner, order);
}

GdkTexture *rn_thumbnails_get(RnThumbnails *self, const char *path) {
    RnHint hint = rn_project_file_hint(self->project, path);
    if (hint != RN_HINT_IMAGE && hint != RN_HINT_FONT && hint != RN_HINT_PREFAB && hint != RN_HINT_SCENE)
        return NULL;
    Thumbnail *thumbnail = g_hash_table_lookup(self->by_path, path);
    if (!thumbnail) {
        thumbnail = g_new0(Thumbnail, 1);
        g_hash_table_insert(self->by_path, g_strdup(path), thumbnail);
    }
    if (!thumbnail->is_current && !thumbnail->is_queued) {
        thumbnail->is_queued = true;
        g_queue_push_tail(&self->queue, g_strdup(path));
        start_next(self);
    }
    return thumbnail->texture;
}

/* A scene or prefab can change with any image or other prefab. */
static void check_thumbnail(void *path, void *data, void *project) {
    Thumbnail *thumbnail = data;
    g_autofree char *file = g_build_filename(rn_project_root(project), path, NULL);
    RnStamp stamp = rn_stamp_of(file);
    g_autoptr(GBytes) converted = convert_sheet(project, path, NULL);
    thumbnail->is_current &= converted == thumbnail->converted && rn_file_kind(path) == RN_FILE_ASSET &&
                             rn_stamps_equal(&stamp, &thumbnail->stamp);
}

static void on_lull(void *data) {
    RnThumbnails *self = data;
    g_hash_table_foreach(self->by_path, check_thumbnail, (void *)self->project);
    g_signal_emit_by_name(self, "changed", NULL);
}

void rn_thumbnails_review(RnThumbnails *self, const RnProject *project) {
    if (self->project)
        rn_lull_await(&self->lull);
    self->project = project;
}

/* The object */

static void free_thumbnail(void *thumbnail) {
    g_clear_object(&((Thumbnail *)thumbnail)->texture);
    g_bytes_unref(((Thumbnail *)thumbnail)->converted);
    g_free(thumbnail);
}

RnThumbnails *rn_thumbnails_new(GtkWidget *owner) {
    RnThumbnails *self = g_object_new(RN_TYPE_THUMBNAILS, NULL);
    self->owner = owner;
    return self;
}

static void rn_thumbnails_finalize(GObject *object) {
    RnThumbnails *self = RN_THUMBNAILS(object);
    rn_lull_cancel(&self->lull);
    g_queue_clear_full(&self->queue, g_free);
    g_hash_table_unref(self->by_path);
    G_OBJECT_CLASS(rn_thumbnails_parent_class)->finalize(object);
}

static void rn_thumbnails_class_init(RnThumbnailsClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_thumbnails_finalize;
    g_signal_new("changed", RN_TYPE_THUMBNAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void rn_thumbnails_init(RnThumbnails *self) {
    self->lull = (RnLull){on_lull, self, LULL_MS};
    self->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_thumbnail);
}
