/* The pixels of soft bodies. */
#include "tests/runtime/pictures.h"
#include "tests/soft/scenes.h"

#define SPACE(objects) \
    "{'width': 100, 'height': 100, 'background': '#000000', 'gravity': [0, 0], 'objects': [" objects "]}"
#define IN_THE_MIDDLE(pose, components) \
    "{'id': 'a', 'x': 50, 'y': 50, 'width': 60, 'height': 40, " pose "'components': {" components "}}"
#define ART(fields) "'spriteRenderer': {'assetLibraryId': 'flag.png'" fields "}"

static Play *open_with_flag(const char *scene, const guint32 *colors, unsigned count) {
    RnPackage *package = package_of_scene(scene);
    add_flag(package, colors, count, 6);
    package_set_text(package, "gray.svg",
                     "<svg xmlns='http://www.w3.org/2000/svg' width='6' height='6'><rect width='6' height='6' "
                     "fill='#808080'/></svg>");
    Play *play = play_open(package, (RnWorldOptions){0});
    play_step(play, 2);
    return play;
}

static Play *open_striped(const char *scene) {
    return open_with_flag(scene, (guint32[]){0xffff0000, 0xffff0000, 0xff00ff00, 0xff00ff00, 0xff0000ff, 0xff0000ff},
                          6);
}

/* At rest it looks as the sprite alone does, but for the way in which edges are smoothed. */
static void test_art_at_rest(void) {
    const char *const looks[][2] = {{"", ""},
                                    {"'rotation': 30, 'scaleX': -1.2, ", ""},
                                    {"'scaleY': -1, ", ", 'flipX': true, 'opacity': 0.5"},
                                    {"", ", 'pivotX': 0.2, 'tint': '#ffff00', 'tintAmount': 0.6"}};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        Picture *pictures[2];
        for (int is_soft = 0; is_soft < 2; is_soft++) {
            g_autofree char *scene =
                g_strdup_printf(SPACE(IN_THE_MIDDLE("%s", ART("%s") ", 'softBody2d': {'enabled': %s}")), looks[i][0],
                                looks[i][1], is_soft ? "true" : "false");
            g_autoptr(Play) play = open_striped(scene);
            pictures[is_soft] = picture_of(play);
        }
        int differing = 0;
        for (int at = 0; at < SIDE * SIDE; at++)
            for (int shift = 0; shift < 24; shift += 8)
                differing += abs((int)(pixel(pictures[0], at % SIDE, at / SIDE) >> shift & 0xff) -
                                 (int)(pixel(pictures[1], at % SIDE, at / SIDE) >> shift & 0xff)) > 40;
        g_assert_cmpint(ink_of(pictures[1]).width, >, 50);
        g_assert_cmpint(differing, <, 20);
        cairo_surface_destroy(pictures[0]);
        cairo_surface_destroy(pictures[1]);
    }
}

/* Turns the particles about the middle without the object's knowing, and shows them so. */
static void twist(Play *play, RnVec2 by) {
    RnSoftMesh *mesh = mesh_of(play, "a");
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++)
        particle->shown = rn_vec2_turn(particle->rest, by);
}

static void test_art_follows_the_mesh(void) {
    g_autoptr(Play) play = open_striped(SPACE(IN_THE_MIDDLE("", ART("") ", 'shape2d': {}, 'softBody2d': {}")));
    twist(play, (RnVec2){0, 1});
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 50, 26, RED);
    assert_pixel(picture, 50, 50, GREEN);
    assert_pixel(picture, 50, 74, BLUE);
    assert_pixel(picture, 24, 50, BLACK);
}

/* The map leans 45° to the right, so a lamp 45° up on that side falls squarely on it, and one opposite grazes it. */
static int relief(const char *pose, RnVec2 turn, int x, int y) {
    g_autofree char *scene = g_strdup_printf(
        SPACE(IN_THE_MIDDLE(
            "%s", "'spriteRenderer': {'assetLibraryId': 'gray.svg'}, 'softBody2d': {}, 'spriteMaterial2d': {'ambient': "
                  "0, 'normalMap': 'flag.png'}") ", {'id': 'lamp', 'x': %d, 'y': %d, 'components': {'light2d': "
                                                 "{'range': 100000, 'height': 1000, 'falloff': 0.25}}}"),
        pose, x, y);
    g_autoptr(Play) play = open_with_flag(scene, (guint32[]){0xffda80da}, 1);
    twist(play, turn);
    g_autoptr(Picture) picture = picture_of(play);
    return (int)(pixel(picture, 52, 49) >> 16);
}

static void test_normals_follow_the_mesh(void) {
    g_assert_cmpint(abs(relief("", (RnVec2){1, 0}, 1050, 50) - 128), <=, 2);
    g_assert_cmpint(abs(relief("", (RnVec2){0, 1}, 50, 1050) - 128), <=, 2);
    g_assert_cmpint(relief("", (RnVec2){0, 1}, 50, -950), <=, 2);
    g_assert_cmpint(abs(relief("'scaleX': -1, ", (RnVec2){1, 0}, -950, 50) - 128), <=, 2);
    g_assert_cmpint(abs(relief("'rotation': 90, ", (RnVec2){0, 1}, -950, 50) - 128), <=, 2);
}

static double ink_area(const char *fields, guint32 color) {
    g_autoptr(Play) play =
        open_scene(SPACE(IN_THE_MIDDLE("", "'shape2d': {}, 'softBody2d': {'color': '#00ff00'%s}")), fields);
    play_step(play, 1);
    g_autoptr(Picture) picture = picture_of(play);
    double area = 0;
    for (int at = 0; at < SIDE * SIDE; at++)
        area += (pixel(picture, at % SIDE, at / SIDE) & color) / (double)color;
    return area;
}

static void test_fill(void) {
    g_assert_cmpfloat_with_epsilon(ink_area("", GREEN), 60 * 40, 5);
    g_assert_cmpfloat(ink_area("", RED), ==, 0);
    g_assert_cmpfloat_with_epsilon(ink_area(", 'mode': 'cloth', 'shape': 'ellipse'", GREEN), 60 * 40, 5);
    g_assert_cmpfloat_with_epsilon(ink_area(", 'shape': 'ellipse', 'columns': 3, 'rows': 3", GREEN), G_PI * 30 * 20,
                                   60);
    g_assert_cmpfloat(ink_area(", 'showMesh': true", GREEN), <, 60 * 40 - 300);
}

static void test_between_ticks(void) {
    g_autoptr(Play) play =
        open_scene(SPACE("{'id': 'a', 'x': 50, 'y': 20, 'width': 40, 'height': 30, 'components': {'softBody2d': "
                         "{'mode': 'cloth', 'pinning': 'topEdge', 'stiffness': 0, 'damping': 0, 'linearDamping': 0, "
                         "'initialVy': 720}}}"));
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    cairo_surface_destroy(present(renderer, play, 1, SIDE));
    play_step(play, 1);
    /* The pinned edge stays, and the hem drops 12 px in the tick. */
    for (int part = 0; part <= 2; part++) {
        g_autoptr(Picture) picture = present(renderer, play, part / 2.0, SIDE);
        g_assert_cmpfloat_with_epsilon(ink_of(picture).y, 5, 1.01);
        g_assert_cmpfloat_with_epsilon(ink_of(picture).y + ink_of(picture).height, 35 + 6 * part, 1.01);
    }
}

void add_skin_tests(void) {
    g_test_add_func("/soft/skin/art-at-rest", test_art_at_rest);
    g_test_add_func("/soft/skin/art-follows-the-mesh", test_art_follows_the_mesh);
    g_test_add_func("/soft/skin/normals-follow-the-mesh", test_normals_follow_the_mesh);
    g_test_add_func("/soft/skin/fill", test_fill);
    g_test_add_func("/soft/skin/between-ticks", test_between_ticks);
}
