/* What levels look like, how they follow live edits and stand damage, and the real files of the corpus. */
#include "graph/import/conversion.h"
#include "runtime/debug/edit.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/level-form.h"
#include "tests/runtime/pictures.h"

#include <string.h>

/* Three tiles of 20 pixels. The first is red with a white top left quarter and a blue top right one. */
#define ATLAS                                                                                                          \
    "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='20'><path d='M0 0h20v20H0' fill='#f00'/>"              \
    "<path d='M0 0h10v10H0' fill='#fff'/><path d='M10 0h10v10H10' fill='#00f'/><path d='M20 0h20v20H20' fill='#0f0'/>" \
    "<path d='M40 0h20v20H40' fill='#fff'/></svg>"
#define TILESET(tiles)                                                                                          \
    "<tileset firstgid='1' tilewidth='20' tileheight='20'><image source='a.svg' width='60' height='20'/>" tiles \
    "</tileset>"
#define MAP(attributes, inside) "<map " attributes ">" inside "</map>"
#define SQUARES "orientation='orthogonal' width='5' height='5' tilewidth='20' tileheight='20'"
#define CELLS(attributes, width, height, cells) \
    "<layer " attributes " width='" #width "' height='" #height "'><data encoding='csv'>" cells "</data></layer>"

/* `fields` follow the level's source, and `objects` the level. */
static RnPackage *build(const char *name, const char *map, const char *fields, const char *objects) {
    g_autofree char *scene =
        g_strdup_printf(STAGE("{'id': 'map', 'components': {'level': {'source': '%s'%s}}}%s"), name, fields, objects);
    return package_build(FILES("main.scene.json", g_strdelimit(scene, "'", '"'), name, map, "a.svg", ATLAS,
                               "coin.prefab.json", "{\"object\": {\"id\": \"coin\", \"components\": {\"coin\": {}}}}",
                               "coin.flow", "on start { print(self.x) }"),
                         NULL);
}

static Play *start(RnPackage *package) {
    Play *play = play_open(package, (RnWorldOptions){0});
    play_step(play, 1);
    return play;
}

static Picture *paint_map(const char *map, const char *objects) {
    g_autoptr(Play) play = start(build("a.tmx", map, "", objects));
    return picture_of(play);
}

static void test_flips(void) {
    /* Plain, mirrored, upside down, swapped, and turned clockwise. */
    g_autoptr(Picture) picture =
        paint_map(MAP(SQUARES, TILESET("") CELLS("", 5, 1, "1,2147483649,1073741825,536870913,2684354561")), "");
    static const guint32 quarters[][4] = {{WHITE, BLUE, RED, RED},
                                          {BLUE, WHITE, RED, RED},
                                          {RED, RED, WHITE, BLUE},
                                          {WHITE, RED, BLUE, RED},
                                          {RED, WHITE, RED, BLUE}};
    for (int x = 0; x < SIDE; x++)
        for (int y = 0; y < 21; y++)
            assert_pixel(picture, x, y, y == 20 ? BLACK : quarters[x / 20][x / 10 % 2 + y / 10 * 2]);
}

/* The tile is larger than its cell, whose bottom left corner it stands on. */
static void test_grids(void) {
#define GRID(attributes)                                                   \
    MAP(attributes " width='2' height='2' tilewidth='16' tileheight='12'", \
        TILESET("") CELLS("offsety='30'", 2, 2, "0,0,0,2"))
    static const struct {
        const char *map;
        int left, bottom;
    } grids[] = {
        {GRID("orientation='orthogonal'"), 16, 24},
        {GRID("orientation='isometric'"), 8, 24},
        {GRID("orientation='staggered' staggeraxis='y' staggerindex='odd'"), 24, 18},
        {GRID("orientation='staggered' staggeraxis='x' staggerindex='even'"), 8, 24},
        {GRID("orientation='hexagonal' hexsidelength='6' staggeraxis='y' staggerindex='even'"), 16, 21},
        {GRID("orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='odd'"), 12, 30},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(grids); i++) {
        g_autoptr(Picture) picture = paint_map(grids[i].map, "");
        const cairo_rectangle_int_t ink = ink_of(picture), expected = {grids[i].left, 10 + grids[i].bottom, 20, 20};
        g_assert_cmpmem(&ink, sizeof ink, &expected, sizeof expected);
    }
}

static void test_layers(void) {
    g_autoptr(Picture) picture = paint_map(
        MAP(SQUARES " backgroundcolor='#000080'",
            TILESET("") "<group offsetx='20' opacity='0.5' tintcolor='#ffff00'>" CELLS(
                "tintcolor='#00ffff'", 1, 1,
                "3") "</group>"
                     "<group visible='0'>" CELLS("", 1, 1, "3") "</group>" CELLS(
                         "offsetx='40' mode='add'", 1, 1,
                         "2") "<imagelayer offsetx='10' offsety='80' repeatx='1'><image source='a.svg'/></imagelayer>"),
        "");
    assert_pixel(picture, 10, 10, 0x000080);
    assert_pixel(picture, 30, 10, 0x008040);
    assert_pixel(picture, 50, 10, 0x00ff80);
    assert_pixel(picture, 5, 95, WHITE);
    assert_pixel(picture, 40, 95, GREEN);
    assert_pixel(picture, 75, 95, RED);
}

/* These are the greys that tmxrasterizer gives. */
static void test_opacity(void) {
    g_autoptr(Picture) picture =
        paint_map(MAP(SQUARES, TILESET("") CELLS("opacity='0.5'", 1, 1, "3") CELLS("opacity='0.9'", 2, 1, "0,3")), "");
    g_assert_cmphex(pixel(picture, 10, 10), ==, 0x7f7f7f);
    g_assert_cmphex(pixel(picture, 30, 10), ==, 0xe5e5e5);
}

/* Objects go between the layers behind and in front of the one that has entities. */
static void test_order(void) {
    static const char map[] = MAP(
        SQUARES,
        TILESET("") CELLS("", 2, 1, "2,2") "<objectgroup><object id='1' x='80' y='80' width='9' height='9'/>"
                                           "<object gid='3' x='0' y='60' width='40' height='10'/></objectgroup>" CELLS(
                                               "", 2, 1, "0,3"));
    static const char box[] = ", {'id': 'box', 'x': 20, 'y': 10, 'components': {'shape2d': {'fillColor': '#0000ff'}}}";
    g_autoptr(Picture) picture = paint_map(map, box);
    assert_pixel(picture, 15, 10, BLUE);
    assert_pixel(picture, 25, 10, WHITE);
    assert_pixel(picture, 38, 51, WHITE);
    assert_pixel(picture, 38, 49, BLACK);
    assert_pixel(picture, 84, 84, BLACK);
    g_autoptr(Play) play = start(build("a.tmx", map, ", 'renderOrder': 1", box));
    g_autoptr(Picture) raised = picture_of(play);
    assert_pixel(raised, 15, 10, GREEN);
}

static void test_animation(void) {
    g_autoptr(Play) play =
        start(build("a.tmx",
                    MAP(SQUARES, TILESET("<tile id='0'><animation><frame tileid='1' duration='100'/>"
                                         "<frame tileid='2' duration='200'/></animation></tile>") CELLS("", 1, 1, "1")),
                    "", ""));
    for (int tick = 0; tick < 24; tick++, play_step(play, 1)) {
        g_autoptr(Picture) picture = picture_of(play);
        assert_pixel(picture, 5, 15, tick % 18 < 6 ? GREEN : WHITE);
    }
}

/* The camera is 1,000 pixels right of the origin, so the far layer has come 500 of them. */
static void test_parallax(void) {
    g_autoptr(Picture) picture = paint_map(MAP(SQUARES, TILESET("") CELLS("offsetx='500' parallaxx='0.5'", 1, 1, "2")),
                                           ", {'id': 'eye', 'x': 1000, 'y': 50, 'components': {'scene_camera': {}}}");
    assert_pixel(picture, 60, 10, GREEN);
    g_assert_cmphex(pixel(picture, 49, 10), !=, GREEN);
}

static void test_shadows(void) {
    g_autoptr(Picture) picture =
        paint_map(MAP(SQUARES " backgroundcolor='#ffffff'",
                      "<objectgroup><object type='wall' x='40' y='0' width='8' height='50'/></objectgroup>"),
                  ", {'id': 'eye', 'x': 50, 'y': 50, 'components': {'scene_camera': {'ambientLight': 0}}}"
                  ", {'id': 'lamp', 'x': 10, 'y': 50, 'components': {'light2d': {'shadows': true}}}");
    assert_pixel(picture, 80, 20, BLACK);
    g_assert_cmphex(pixel(picture, 80, 80) >> 16, >, 0x20);
}

#define LDTK                                                                                                           \
    "{'defs': {'tilesets': [{'uid': 1, 'relPath': 'a.svg', 'tileGridSize': 20}], 'layers': [{'uid': 2, "               \
    "'intGridValues': "                                                                                                \
    "[{'value': 1, 'identifier': 'wall', 'color': '#ff00ff'}]}]}, 'levels': [{'identifier': 'A', 'pxWid': 80, "        \
    "'pxHei': 80, '__bgColor': '#000080', "                                                                            \
    "'layerInstances': [{'__tilesetDefUid': '1', '__pxTotalOffsetX': 20, 'gridTiles': [{'px': [0, 0], 'src': [0, 0], " \
    "'f': 3}, "                                                                                                        \
    "{'px': [20, 0], 'src': [20, 0], 'a': 0.5}], 'entityInstances': [{'__identifier': 'Coin', 'px': [0, 60], "         \
    "'width': 9, 'height': 9}]}, "                                                                                     \
    "{'layerDefUid': 2, '__cWid': 2, '__gridSize': 20, 'intGridCsv': [1, 1, 0, 1]}]}]}"

static RnPackage *build_ldtk(void) {
    g_autofree char *project = with_quotes(LDTK);
    return build("a.ldtk", project, "",
                 ", {'id': 'ball', 'x': 30, 'y': -200, 'components': {'rigidBody2d': {}, 'collider2d': {}}}");
}

static void test_ldtk(void) {
    g_autoptr(Play) play = start(build_ldtk());
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 5, 5, 0xff00ff);
    assert_pixel(picture, 5, 25, 0x000080);
    assert_pixel(picture, 25, 15, BLUE);
    assert_pixel(picture, 35, 15, WHITE);
    assert_pixel(picture, 50, 10, 0x008040);
    assert_pixel(picture, 90, 90, BLACK);
}

static bool is_in_package(const void *package, const char *path) {
    return rn_package_get(package, path) != NULL;
}

static GBytes *read_from_package(const void *package, const char *path, GError **error) {
    return g_bytes_ref(rn_package_get(package, path));
}

/* The image's own size counts, and not the one that the map has noted. */
static void test_transparent_color(void) {
    RnPackage *package = package_of_scene(STAGE("{'id': 'map', 'components': {'level': {'source': 'a.tmx'}}}"));
    add_flag(package, (guint32[]){0xffff0000, 0xffff00ff}, 2, 8);
    package_set_text(package, "a.tmx",
                     MAP(SQUARES, "<tileset firstgid='1'><tile id='0'><image source='flag.png' trans='ff00ff' "
                                  "width='3' height='3'/></tile></tileset>" CELLS("", 1, 1, "1")));
    g_assert_true(rn_convert(rn_import_format_of("a.tmx", rn_package_get(package, "a.tmx")),
                             (RnFiles){is_in_package, read_from_package, package}, "a.tmx", package, NULL, NULL, NULL));
    g_autoptr(Play) play = start(package);
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 6, 12, RED);
    assert_pixel(picture, 7, 12, BLACK);
}

static void test_utf16(void) {
    static const char *const texts[] = {"\ufeff{\"orientation\": 1, \"tilewidth\": 1, \"tilesets\": []}",
                                        "\ufeff{\"jsonVersion\": 1, \"defaultGridSize\": 1}"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        size_t size;
        char *wide = g_convert(texts[i], -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
        g_autoptr(GBytes) bytes = g_bytes_new_take(wide, size);
        const RnImportFormat *format = rn_import_format_of("a.json", bytes);
        g_assert_cmpstr(format ? format->name : NULL, ==, i == 0 ? "Tiled map" : "LDtk project");
    }
}

static void edit(Play *play, const char *map, const char *printed) {
    g_autoptr(RnPackage) package = build("a.tmx", map, "", "");
    g_assert_true(rn_world_edit(play->world, package, RN_NONE, NULL));
    play_step(play, 2);
    play_expect(play, printed);
}

static void test_live_edits(void) {
#define WITH_COIN(tile, x) \
    MAP(SQUARES,           \
        TILESET("") CELLS("", 1, 1, #tile) "<objectgroup><object id='1' type='Coin' x='" #x "'/></objectgroup>")
    g_autoptr(Play) play = start(build("a.tmx", WITH_COIN(2, 7), "", ""));
    play_expect(play, "7\n");
    edit(play, WITH_COIN(3, 7), "");
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 10, 10, WHITE);
    edit(play, WITH_COIN(3, 9), "9\n");
}

/* Whatever word of the form is wrong, it is refused with a warning or plays on. */
static void test_damage(void) {
    static const guint32 words[] = {0, 2, 0x4a000000, 0x7fc00000, G_MAXUINT32};
    g_autoptr(RnPackage) package = build_ldtk();
    g_autoptr(GBytes) whole = g_bytes_ref(rn_package_get(package, "a.ldtk"));
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    const size_t size = g_bytes_get_size(whole);
    unsigned refused = 0, count = 0;
    for (size_t at = 0; at + sizeof *words <= size; at += sizeof *words, count++) {
        char *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        memcpy(data + at, &words[count % G_N_ELEMENTS(words)], sizeof *words);
        g_autoptr(GBytes) damaged = g_bytes_new_take(data, size);
        g_autoptr(RnLevelFile) file = rn_level_file_read(damaged);
        rn_package_set(package, "a.ldtk", damaged);
        g_autoptr(Play) play = start(rn_package_ref(package));
        play_step(play, 2);
        cairo_surface_destroy(present(renderer, play, 1, SIDE));
        g_assert_true(file || play->problems->len > 0);
        refused += !file;
    }
    g_assert_cmpuint(refused, >, 0);
    g_assert_cmpuint(refused, <, count);
}

/* The corpus */

static bool is_in_corpus(const void *root, const char *path) {
    g_autofree char *file = g_build_filename(root, path, NULL);
    return g_file_test(file, G_FILE_TEST_IS_REGULAR);
}

static GBytes *read_from_corpus(const void *root, const char *path, GError **error) {
    g_autofree char *file = g_build_filename(root, path, NULL);
    return rn_read_file(file, error);
}

static const char *true_refusal(const char *path) {
    return g_str_has_suffix(path, "/tiled_oblique.tmx")     ? "“oblique”"
           : g_str_has_suffix(path, "/world_basic.world")   ? "None of the world’s maps"
           : g_str_has_suffix(path, "/world_pattern.world") ? "None of the world’s maps"
                                                            : NULL;
}

static bool try_file(const char *root, const char *path) {
    g_autoptr(GBytes) bytes = rn_import_may_know(path) ? read_from_corpus(root, path, NULL) : NULL;
    const RnImportFormat *format = bytes ? rn_import_format_of(path, bytes) : NULL;
    if (!format || format->hint != RN_HINT_LEVEL)
        return false;
    g_autofree char *scene = g_strdup_printf(STAGE("{'id': 'map', 'components': {'level': {'source': '%s'}}}"), path);
    g_autoptr(RnPackage) package = package_of_scene(scene);
    g_autoptr(RnDiagnostics) warnings = rn_diagnostics_new();
    g_autoptr(GError) error = NULL;
    g_test_message("%s", path);
    rn_convert(format, (RnFiles){is_in_corpus, read_from_corpus, root}, path, package, NULL, warnings, &error);
    if (true_refusal(path)) {
        g_assert_nonnull(error);
        g_assert_nonnull(strstr(error->message, true_refusal(path)));
        return true;
    }
    g_assert_no_error(error);
    const bool has_gaps = strstr(path, "without-atlas") || strstr(path, "pymunk_test_map");
    for (unsigned i = 0; i < warnings->len; i++) {
        const RnDiagnostic *warning = warnings->pdata[i];
        g_test_message("  %s", warning->message);
        g_assert_true(has_gaps || warning->problem == RN_PROBLEM_LACKING_FEATURE);
    }
    g_autoptr(Play) play = start(g_steal_pointer(&package));
    g_assert_cmpuint(play->problems->len, ==, 0);
    return true;
}

static unsigned try_folder(const char *root, const char *folder) {
    g_autofree char *file = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(file, 0, NULL);
    unsigned count = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        count += is_in_corpus(root, path) ? try_file(root, path) : try_folder(root, path);
    }
    return count;
}

static void test_corpus(void) {
    const char *root = find_corpus();
    if (!root)
        return;
    g_assert_cmpuint(try_folder(root, "tiled"), >=, 90);
    g_assert_cmpuint(try_folder(root, "ldtk"), >=, 11);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/levels/flips", test_flips);
    g_test_add_func("/levels/grids", test_grids);
    g_test_add_func("/levels/layers", test_layers);
    g_test_add_func("/levels/opacity", test_opacity);
    g_test_add_func("/levels/utf-16", test_utf16);
    g_test_add_func("/levels/order", test_order);
    g_test_add_func("/levels/animation", test_animation);
    g_test_add_func("/levels/parallax", test_parallax);
    g_test_add_func("/levels/shadows", test_shadows);
    g_test_add_func("/levels/ldtk", test_ldtk);
    g_test_add_func("/levels/transparent-color", test_transparent_color);
    g_test_add_func("/levels/live-edits", test_live_edits);
    g_test_add_func("/levels/damage", test_damage);
    g_test_add_func("/levels/corpus", test_corpus);
    return g_test_run();
}
