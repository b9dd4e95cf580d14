/* What skeletons look like, damaged rigs, and other people's files. */
#include "graph/import/conversion.h"
#include "runtime/raster/raster.h"
#include "runtime/rigs/pose.h"
#include "tests/runtime/pictures.h"

#include <glob.h>
#include <string.h>

/* Red and green over blue and white. */
#define QUADS                                                                                               \
    "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'><path d='M0 0h20v20H0z' fill='white'/>" \
    "<path d='M0 0h10v10H0z' fill='red'/><path d='M10 0h10v10H10z' fill='lime'/><path d='M0 10h10v10H0z' "  \
    "fill='blue'/></svg>"
#define ATLAS                                                                                                 \
    "quads.svg\nsize: 20, 20\nturned\nbounds: 0, 0, 20, 20\nrotate: 90\nwhite\nbounds: 10, 10, 10, 10\nred\n" \
    "bounds: 0, 0, 10, 10\ntrimmed\nbounds: 10, 0, 10, 10\noffsets: 10, 0, 20, 20\n"
#define TEXTURES                                                                                         \
    "{'imagePath': 'quads.svg', 'width': 20, 'height': 20, 'SubTexture': [{'name': 'all', 'width': 20, " \
    "'height': 20}, {'name': 'turned', 'width': 20, 'height': 20, 'rotated': true}]}"
#define SPINE(rest) "{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'root'}], " rest "}"
#define ONE_SLOT(attachment)                                                                                         \
    "'slots': [{'name': 's', 'bone': 'root', 'attachment': 'a'}], 'skins': [{'attachments': {'s': {'a': " attachment \
    "}}}]"

/* The rig stands in the middle of the stage. JSON has ' for ". */
static Play *play_rig(const char *rig, const char *fields, int rotation) {
    g_autofree char *scene = g_strdup_printf(STAGE("{'id': 'a', 'x': 50, 'y': 50, 'rotation': %d, 'components': "
                                                   "{'skeleton': {'source': 'a.json'%s}}}"),
                                             rotation, fields);
    g_autofree char *own = with_quotes(rig), *textures = with_quotes(TEXTURES);
    Play *play = play_new(FILES("main.scene.json", g_strdelimit(scene, "'", '"'), "a.json", own, "a.atlas", ATLAS,
                                "a_tex.json", textures, "quads.svg", QUADS));
    play_step(play, 2);
    return play;
}

static Picture *paint_rig(const char *rig, const char *fields) {
    g_autoptr(Play) play = play_rig(rig, fields, 0);
    return picture_of(play);
}

static void test_atlases(void) {
    /* Spine lays a turned picture anticlockwise, and DragonBones clockwise. */
    g_autoptr(Picture) spine = paint_rig(SPINE(ONE_SLOT("{'path': 'turned', 'width': 40, 'height': 40}")), "");
    assert_pixel(spine, 40, 40, BLUE);
    assert_pixel(spine, 60, 40, RED);
    g_autoptr(Picture) dragon =
        paint_rig("{'version': '5.5', 'armature': [{'bone': [{'name': 'b'}], 'slot': [{'name': 's', "
                  "'parent': 'b'}], 'skin': [{'slot': [{'name': 's', 'display': [{'name': 'turned'}]}]}]}]}",
                  "");
    assert_pixel(dragon, 45, 45, GREEN);
    assert_pixel(dragon, 45, 55, RED);
    /* What was kept is the bottom right quarter. */
    g_autoptr(Picture) trimmed = paint_rig(SPINE(ONE_SLOT("{'path': 'trimmed', 'width': 40, 'height': 40}")), "");
    const cairo_rectangle_int_t ink = ink_of(trimmed);
    g_assert_true(ink.x == 50 && ink.y == 50 && ink.width == 20 && ink.height == 20);
    assert_pixel(trimmed, 50, 69, GREEN);
}

static void test_slots(void) {
    const char *rig =
        SPINE("'slots': [{'name': 'back', 'bone': 'root', 'attachment': 'white'}, {'name': 'front', 'bone': 'root', "
              "'attachment': 'red'}], 'skins': [{'attachments': {'back': {'white': {}}, 'front': {'red': {}}}}, "
              "{'name': 'pale', "
              "'attachments': {'front': {'red': {'path': 'white', 'color': '00ff00ff'}}}}], 'animations': {"
              "'swap': {'drawOrder': [{'offsets': [{'slot': 'back', 'offset': 1}]}]}, 'bare': {'slots': {'front': "
              "{'attachment': [{}]}, 'back': {'rgba': [{'color': '0000ffff'}]}}}}");
    const struct {
        const char *fields;
        guint32 color;
    } looks[] = {
        {"", RED}, {", 'skin': 'pale'", GREEN}, {", 'animation': 'swap'", WHITE}, {", 'animation': 'bare'", BLUE}};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_autoptr(Picture) picture = paint_rig(rig, looks[i].fields);
        assert_pixel(picture, 50, 50, looks[i].color);
    }
}

/* In the dark, a lamp shows the near end of a white bar and not the far one. */
static void test_light(void) {
    g_autofree char *rig = with_quotes(SPINE(ONE_SLOT("{'path': 'white', 'width': 90, 'height': 20}")));
    g_autofree char *scene =
        with_quotes(STAGE("{'id': 'a', 'x': 50, 'y': 50, 'components': {'skeleton': {'source': 'a.json'}, "
                          "'scene_camera': {'ambientLight': 0}}}, "
                          "{'id': 'lamp', 'x': 10, 'y': 50, 'components': {'light2d': {'range': 50}}}"));
    g_autoptr(Play) play =
        play_new(FILES("main.scene.json", scene, "a.json", rig, "a.atlas", ATLAS, "quads.svg", QUADS));
    play_step(play, 2);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmphex(pixel(picture, 12, 50) >> 16, >, 0xa0);
    assert_pixel(picture, 90, 50, BLACK);
}

/* A gap between triangles would be darker than half of white, and an overlap lighter. */
static void test_no_seams(void) {
    for (int rotation = 0; rotation < 360; rotation += 37) {
        g_autoptr(Play) play = play_rig(
            SPINE(ONE_SLOT(
                "{'type': 'mesh', 'path': 'white', 'color': 'ffffff80', 'uvs': [0,0, 1,0, 1,1, 0,1, 0.5,0.5], "
                "'vertices': [-30,30, 30,30, 30,-30, -30,-30, 0.5,-0.5], 'triangles': [0,1,4, 1,2,4, 4,3,2, 3,0,4]}")),
            "", rotation);
        g_autoptr(Picture) picture = picture_of(play);
        for (int i = 0; i < 40 * 40; i++)
            assert_pixel(picture, 30 + i % 40, 30 + i / 40, 0x808080);
    }
}

/* The right edge follows a bone that moves 20 px, and the left is deformed by 10. */
static void test_weights(void) {
    const char *rig =
        "{'version': '5.5', 'armature': [{'bone': [{'name': 'a'}, {'name': 'b', 'parent': 'a', 'transform': {'x': "
        "10}}], "
        "'slot': [{'name': 's', 'parent': 'a'}], 'skin': [{'slot': [{'name': 's', 'display': [{'name': 'all', 'type': "
        "'mesh', "
        "'vertices': [-10,-10, 10,-10, 10,10, -10,10], 'uvs': [0,0, 1,0, 1,1, 0,1], 'triangles': [0,1,2, 2,3,0], "
        "'weights': [1,0,1, 1,1,1, 1,1,1, 1,0,1], 'bonePose': [0, 1,0,0,1,0,0, 1, 1,0,0,1,10,0]}]}]}], 'animation': [{"
        "'name': 'wide', 'bone': [{'name': 'b', 'translateFrame': [{'x': 20}]}], 'ffd': [{'name': 'all', 'slot': 's', "
        "'frame': [{'vertices': [-10,0, 0,0, 0,0, -10,0]}]}]}]}]}";
    g_autoptr(Picture) picture = paint_rig(rig, ", 'animation': 'wide'");
    const cairo_rectangle_int_t ink = ink_of(picture);
    g_assert_true(ink.x == 30 && ink.y == 40 && ink.width == 50 && ink.height == 20);
    assert_pixel(picture, 52, 45, RED);
    assert_pixel(picture, 58, 55, WHITE);

    g_autoptr(Play) play = play_rig(rig, ", 'animation': 'wide'", 23);
    g_autoptr(Picture) usual = picture_of(play);
    for (const RnKernels *const *kernels = rn_kernels_available(); *kernels; kernels++) {
        g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
        rn_raster_configure(rn_renderer_raster(renderer), *kernels, 1);
        g_autoptr(Picture) other = present(renderer, play, 1, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++)
            g_assert_cmphex(pixel(other, i % SIDE, i / SIDE), ==, pixel(usual, i % SIDE, i / SIDE));
    }
}

/* Returns how many items it drew. */
static unsigned play_all(RnRig *rig) {
    g_autoptr(RnRigPose) pose = rn_rig_pose_new(rig);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    rn_display_list_keep_all(list);
    rn_display_list_begin_layer(list, false);
    pose->skin = rig->skins_count - 1;
    for (guint32 i = 0; i <= 3 * rig->animations_count; i++) {
        const bool is_setup = i / 3 == rig->animations_count;
        rn_rig_pose_sample(pose, is_setup ? RN_RIG_NONE : i / 3,
                           is_setup ? 0 : rig->animations[i / 3].seconds * (i % 3) / 2.5);
        rn_rig_pose_solve(pose);
        for (guint32 bone = 0; bone < rig->bones_count; bone++)
            g_assert_true(isfinite(pose->bones[bone].x0 + pose->bones[bone].xx));
        rn_rig_pose_draw(pose, pose->bones, &(RnItem){.color = 0xffffffff}, list);
    }
    return rn_display_list_length(list);
}

/* Whatever is done to a word of a rig, it is refused or is safe to play. */
static void test_damage(void) {
    g_autoptr(Play) play =
        play_rig(SPINE(ONE_SLOT("{'path': 'red'}") ", 'animations': {'a': {'bones': {'root': {'rotate': "
                                                   "[{'curve': [0, 0, 1, 9]}, {'time': 1, 'value': 9}]}}}}"),
                 "", 0);
    gsize size;
    const void *sound = g_bytes_get_data(rn_package_get(play->package, "a.json"), &size);
    const guint32 harms[] = {0, 1, 5, 0x7fc00000, 0x7fffffff, 0xffffffff};
    unsigned refused = 0;
    for (size_t i = 0; i < size / 4 * G_N_ELEMENTS(harms); i++) {
        guint32 *words = g_memdup2(sound, size);
        words[i / G_N_ELEMENTS(harms)] = harms[i % G_N_ELEMENTS(harms)];
        g_autoptr(GBytes) bytes = g_bytes_new_take(words, size);
        g_autoptr(RnRig) rig = rn_rig_read(bytes);
        refused += !rig;
        if (rig)
            play_all(rig);
    }
    g_assert_cmpuint(refused, >, size / 4);
}

static bool disk_has(const void *root, const char *path) {
    g_autofree char *full = g_build_filename(root, path, NULL);
    return g_file_test(full, G_FILE_TEST_IS_REGULAR);
}

static GBytes *disk_read(const void *root, const char *path, GError **error) {
    g_autofree char *full = g_build_filename(root, path, NULL);
    char *contents;
    gsize size;
    return g_file_get_contents(full, &contents, &size, error) ? g_bytes_new_take(contents, size) : NULL;
}

static void test_corpus(void) {
    const char *root = find_corpus();
    if (!root)
        return;
    g_autofree char *pattern = g_build_filename(root, "{dragonbones/*/*/*_ske.*,spine/*/*.json}", NULL);
    glob_t found;
    g_assert_cmpint(glob(pattern, GLOB_BRACE, NULL, &found), ==, 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i] + strlen(root) + 1;
        g_autoptr(GBytes) bytes = disk_read(root, path, NULL);
        g_autoptr(RnPackage) package = rn_package_new();
        g_autoptr(GPtrArray) problems = rn_diagnostics_new();
        g_autoptr(GError) error = NULL;
        const RnImportFormat *format = rn_import_format_of(path, bytes);
        g_assert_true(format && format->hint == RN_HINT_RIG);
        rn_convert(format, (RnFiles){disk_has, disk_read, root}, path, package, NULL, problems, &error);
        if (g_str_has_suffix(path, ".dbbin")) {
            g_assert_true(error && strstr(error->message, "binary"));
            continue;
        }
        g_assert_no_error(error);
        g_autoptr(RnRig) rig = rn_rig_read(rn_package_get(package, path));
        g_assert_cmpuint(play_all(rig), >, 0);
    }
    globfree(&found);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/skeletons/atlases", test_atlases);
    g_test_add_func("/skeletons/slots", test_slots);
    g_test_add_func("/skeletons/light", test_light);
    g_test_add_func("/skeletons/no-seams", test_no_seams);
    g_test_add_func("/skeletons/weights", test_weights);
    g_test_add_func("/skeletons/damage", test_damage);
    g_test_add_func("/skeletons/corpus", test_corpus);
    return g_test_run();
}
