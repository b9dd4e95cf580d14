/* Times the stage's work on scenes of 10,000 sprites with 500 images, all in view at 1280 x 720, beside loading and
 * painting the whole scene anew. It leaves out what GTK takes to put the finished image on the screen. */
#include "tests/scenes/scene-fixture.h"

#include "graph/build/build.h"
#include "graph/edit/files/files.h"
#include "runtime/catalog.h"
#include "runtime/render/renderer.h"
#include "tests/support/clocks.h"
#include "tests/support/png.h"
#include "ui/outline/listing.h"
#include "ui/stage/marks.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    COLUMNS = 125,
    ROWS = 80,
    PITCH = 36,
    IMAGES = 500,
    ROUNDS = 5,
    FRAMES = 30,
};

typedef struct {
    Scene *scene;
    RnScenery *scenery;
    cairo_surface_t *image;
    RnSceneryLook look;
    unsigned count; /* How many objects a drag holds. */
    GPtrArray *held;
    RnGrips *grips;
} Bench;

static void add_file(Scene *scene, const char *path, const void *data, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_assert_true(rn_edit_add_file(scene->fixture->history, scene->fixture->project, path, bytes, NULL));
    put_data(scene->fixture->folder, path, data, size);
}

static void add_image(Scene *scene, unsigned number) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 32, 32);
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgb(cr, number % 8 / 7.0, (number >> 3) % 8 / 7.0, (number >> 6) / 7.0);
    cairo_arc(cr, 16, 16, 15, 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_destroy(cr);
    g_autoptr(GBytes) png = png_of(surface);
    cairo_surface_destroy(surface);
    g_autofree char *path = g_strdup_printf("%u.png", number);
    add_file(scene, path, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

#define COMPONENTS \
    "\"components\": {\"spriteRenderer\": {\"assetLibraryId\": \"%u.png\"}, \"collider2d\": {}, \"main\": {}}"

static Scene *make_scene(bool has_instances) {
    g_autoptr(GString) objects = g_string_new(NULL);
    for (unsigned i = 0; i < COLUMNS * ROWS; i++) {
        g_string_append_printf(objects, "%s{'id': 'o%u', 'x': %u, 'y': %u, ", i ? "," : "", i, i % COLUMNS * PITCH,
                               i / COLUMNS * PITCH);
        g_string_append_printf(objects, has_instances ? "'prefab': '%u.prefab.json'}" : COMPONENTS "}", i % IMAGES);
    }
    Scene *scene = scene_new(objects->str, NULL);
    scene_begin(scene);
    for (unsigned i = 0; i < IMAGES; i++) {
        g_autofree char *path = g_strdup_printf("%u.prefab.json", i);
        g_autofree char *prefab = g_strdup_printf("{\"object\": {\"id\": \"thing\", " COMPONENTS "}}", i);
        add_image(scene, i);
        if (has_instances)
            add_file(scene, path, prefab, strlen(prefab));
    }
    scene_end(scene, NULL);
    return scene;
}

/* Each of these does the work of one frame. */

static void paint(Bench *bench, bool must_finish) {
    rn_scenery_paint(bench->scenery, bench->image, &bench->look, must_finish);
}

static void drag(Bench *bench, int frame) {
    RnSceneTree *tree = bench->scene->tree;
    rn_scene_tree_try(tree, NULL);
    if (frame == 0) {
        g_ptr_array_set_size(bench->held, 0);
        for (unsigned i = 0; i < bench->count; i++)
            g_ptr_array_add(bench->held, rn_scene_tree_at(tree, (30 + i / 10) * COLUMNS + 50 + i % 10));
        g_clear_pointer(&bench->grips, rn_grips_free);
        bench->grips = rn_grips_new(bench->held, bench->look.lens.zoom);
    }
    g_autoptr(GArray) changes = rn_drag_changes(bench->grips, &(RnGripDrag){.to = {frame * 21, frame * 13}});
    rn_scene_tree_try(tree, changes);
    rn_scenery_follow(bench->scenery, tree);
    paint(bench, true);
    g_autoptr(RnGrips) moved = rn_grips_new(bench->held, bench->look.lens.zoom);
    cairo_t *cr = cairo_create(bench->image);
    rn_paint_selected(cr, bench->look.lens, bench->scenery, bench->held);
    rn_paint_grips(cr, bench->look.lens, moved, -1);
    cairo_destroy(cr);
}

static void pan(Bench *bench, int frame) {
    bench->look.lens.origin.x += (frame < FRAMES / 2 ? 12 : -12) / bench->look.lens.zoom;
    paint(bench, true);
}

static void edit(Bench *bench, int frame) {
    g_autofree char *number = g_strdup_printf("%d", 10 + frame);
    scene_set(bench->scene, "o5000", NULL, "rotation", number);
    rn_scenery_follow(bench->scenery, bench->scene->tree);
    g_autoptr(GHashTable) flipped = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_unref(rn_outline_list(bench->scene->tree, flipped, ""));
    paint(bench, true);
}

static void search(Bench *bench, int frame) {
    g_ptr_array_unref(rn_outline_list(bench->scene->tree, NULL, "o99"));
}

static void reload(Bench *bench, int frame) {
    g_autoptr(RnPackage) package =
        rn_build_scenery(bench->scene->fixture->project, rn_builtin_catalog(), RN_DEFAULT_SCENE);
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){0}, NULL);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    rn_world_draw(world, 1, list);
    cairo_t *cr = cairo_create(bench->image);
    rn_lens_apply(bench->look.lens, cr);
    rn_renderer_paint(renderer, list, cr);
    cairo_destroy(cr);
}

/* The mean frame of the best round. */
static void measure(Bench *bench, const char *name, void (*work)(Bench *, int), int frames) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = process_ms();
        for (int frame = 0; frame < frames; frame++)
            work(bench, frame);
        best = fmin(best, (process_ms() - start) / frames);
    }
    rn_scene_tree_try(bench->scene->tree, NULL);
    g_print("  %-44s %7.2f ms\n", name, best);
}

static void run(bool has_instances) {
    g_autoptr(Scene) scene = make_scene(has_instances);
    g_autoptr(RnScenery) scenery = rn_scenery_new(scene->fixture->project);
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    Bench bench = {scene,
                   scenery,
                   cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT),
                   {{{-200, -20}, (double)HEIGHT / ((ROWS + 1) * PITCH)},
                    {0, 0, COLUMNS * PITCH, ROWS * PITCH},
                    0x1e2230ff,
                    0xeeeeeeff},
                   1,
                   held};
    g_print("10,000 %s, each with a sprite, a collider and a graph\n",
            has_instances ? "instances of 500 prefabs" : "objects");
    rn_scenery_follow(scenery, scene->tree);
    paint(&bench, true);
    measure(&bench, "drag one, a frame", drag, FRAMES);
    bench.count = 100;
    measure(&bench, "drag 100, a frame", drag, FRAMES);
    measure(&bench, "pan, a frame", pan, FRAMES);
    g_clear_pointer(&bench.grips, rn_grips_free);
    measure(&bench, "change a field: scope, tree, outline, picture", edit, 4);
    measure(&bench, "search the outline", search, 4);
    measure(&bench, "baseline: load and paint the scene anew", reload, 1);
    cairo_surface_destroy(bench.image);
}

int main(void) {
    run(false);
    run(true);
    return 0;
}
