/* Taking in images, sounds and fonts, and making sounds. */
#include "graph/assets/synth.h"
#include "graph/build/build.h"
#include "graph/project/file-types.h"
#include "graph/project/scan.h"
#include "graph/project/template.h"
#include "runtime/audio/sound.h"
#include "runtime/schema/disk.h"
#include "tests/library/desk.h"
#include "ui/library/intake.h"
#include "ui/view/picture.h"

#include <glib/gstdio.h>
#include <gst/gst.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

#define IMAGE "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"4\" height=\"4\"/>"

static char *take_in(const Desk *desk, const char *path, bool *is_new, GError **error) {
    g_autofree char *file = g_build_filename(desk->root, path, NULL);
    return rn_intake_asset(file, desk->root, "in", is_new, error);
}

static void test_names(void) {
    g_autoptr(Desk) desk =
        desk_new(FILES("a/é <&\"'>.svg", IMAGE, "b/e\u0301 <&\"'>.svg", IMAGE "\n", ".C:\\a\xff.SVG", IMAGE));
    bool is_new = false;
    assert_text(take_in(desk, "a/é <&\"'>.svg", &is_new, NULL), "in/é <&\"'>.svg");
    assert_text(take_in(desk, "b/e\u0301 <&\"'>.svg", &is_new, NULL), "in/é <&\"'> 2.svg");
    g_assert_true(is_new);
    assert_text(take_in(desk, "b/e\u0301 <&\"'>.svg", &is_new, NULL), "in/é <&\"'> 2.svg");
    g_assert_false(is_new);
    g_autofree char *mended = take_in(desk, ".C:\\a\xff.SVG", &is_new, NULL);
    g_autoptr(RnProject) project = rn_project_open_folder(desk->root);
    g_assert_true(rn_project_has_file(project, mended));
}

static void test_refusals(void) {
    static const char *const cases[][3] = {
        {"a.png", "\x89PNG\r\n\x1a\n and no more", "damaged"},
        {"a.jpg", "", "damaged"},
        {"a.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"20000\" height=\"4\"/>", "limit of 16384"},
        {"a.ogg", "OggS and no more", "damaged"},
        {"a.ttf", "no font", "damaged"},
        {"a.psd", "8BPS", "not an image"},
    };
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{}"));
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bool is_new = false;
        desk_put(desk, cases[i][0], cases[i][1]);
        assert_text(take_in(desk, cases[i][0], &is_new, &error), NULL);
        assert_refused(&error, cases[i][2]);
    }
    g_autofree char *folder = g_build_filename(desk->root, "in", NULL);
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

/* Each is taken in, and an image that is cut short is refused. */
static void test_corpus(const void *name) {
    const char *corpus = find_corpus();
    if (!corpus)
        return;
    g_autofree char *folder = g_build_filename(corpus, name, NULL);
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{}"));
    g_autoptr(RnProject) samples = rn_project_open_folder(folder);
    unsigned count = 0;
    for (unsigned i = 0; i < rn_project_files(samples)->len; i++) {
        const char *path = rn_project_files(samples)->pdata[i];
        if (rn_file_hint(path) == RN_HINT_NONE)
            continue;
        g_autofree char *file = g_build_filename(folder, path, NULL);
        g_autoptr(GError) error = NULL;
        bool is_new = false;
        g_autofree char *own = rn_intake_asset(file, desk->root, "", &is_new, &error);
        if (!own)
            g_error("%s: %s", file, error->message);
        g_autoptr(GBytes) whole = rn_read_file(file, NULL);
        g_autoptr(GBytes) half = g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) / 2);
        g_autoptr(GdkTexture) picture = rn_file_hint(path) == RN_HINT_IMAGE ? rn_picture_of_image(half, 8) : NULL;
        if (picture)
            g_error("half of %s was taken for an image", file);
        count++;
    }
    g_test_message("%u files", count);
    g_assert_cmpuint(count, >, 0);
}

/* The corpus has neither of these two formats. */
static void test_jpeg_and_opus(void) {
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{}"));
    g_autofree char *photo = g_build_filename(desk->root, "a.jpeg", NULL);
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, false, 8, 24, 16);
    gdk_pixbuf_fill(pixels, 0x3060c0ff);
    g_assert_true(gdk_pixbuf_save(pixels, photo, "jpeg", NULL, NULL));

    gst_init(NULL, NULL);
    g_autofree char *tone = g_build_filename(desk->root, "a.opus", NULL);
    g_autoptr(GstElement) pipeline = gst_parse_launch("audiotestsrc num-buffers=5 samplesperbuffer=4800 ! "
                                                      "audio/x-raw,rate=48000 ! opusenc ! oggmux ! filesink name=out",
                                                      NULL);
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "out");
    g_object_set(sink, "location", tone, NULL);
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    gst_message_unref(
        gst_bus_poll(GST_ELEMENT_BUS(pipeline), GST_MESSAGE_EOS | GST_MESSAGE_ERROR, GST_CLOCK_TIME_NONE));
    gst_element_set_state(pipeline, GST_STATE_NULL);

    bool is_new = false;
    assert_text(take_in(desk, "a.jpeg", &is_new, NULL), "in/a.jpeg");
    assert_text(take_in(desk, "a.opus", &is_new, NULL), "in/a.opus");
    g_autoptr(GBytes) jpeg = rn_read_file(photo, NULL), opus = rn_read_file(tone, NULL);
    g_autoptr(GdkTexture) picture = rn_picture_of_image(jpeg, 24);
    g_assert_cmpint(gdk_texture_get_height(picture), ==, 16);
    g_autoptr(RnSound) sound = rn_sound_new(opus, NULL);
    g_assert_cmpfloat_with_epsilon(rn_sound_seconds(sound), 0.5, 0.02);
}

/* Fonts */

static GBytes *read_installed_font(const char *family) {
    g_autoptr(PangoFontDescription) wanted = pango_font_description_from_string(family);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    g_autoptr(PangoFont) font = pango_context_load_font(context, wanted);
    FcChar8 *file = NULL;
    FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_FILE, 0, &file);
    g_object_unref(context);
    return rn_read_file((char *)file, NULL);
}

/* Through a built game's bytes, so that nothing of the project is at hand. */
static GBytes *paint_sign(const char *fields, GBytes *font) {
    g_autofree char *scene = g_strdup_printf("{'width': 200, 'height': 60, 'objects': [{'id': 'a', 'x': 30, 'y': 30, "
                                             "'components': {'text': {'content': 'Wig é', 'fontSize': 40, %s}}}]}",
                                             fields);
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", scene, "é <&>.ttf", ""));
    g_autofree char *file = g_build_filename(desk->root, "é <&>.ttf", NULL);
    g_assert_true(rn_write_bytes(file, font, NULL));
    g_autoptr(RnPackage) built = rn_build(desk->project, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(GBytes) game = rn_package_write(built);
    g_unlink(file);
    g_autoptr(RnPackage) package = rn_package_read(game, NULL);
    g_autoptr(GdkTexture) picture = rn_picture_of_game(package, 200);
    return gdk_texture_save_to_png_bytes(picture);
}

static void test_font_in_a_built_game(void) {
    g_autoptr(GBytes) font = read_installed_font("Monospace 12"), no_font = g_bytes_new_static("no font", 7);
    g_autoptr(GBytes) own = paint_sign("'font': 'é <&>.ttf'", font);
    g_autoptr(GBytes) installed = paint_sign("'fontFamily': 'Monospace'", font);
    g_autoptr(GBytes) plain = paint_sign("'bold': false", font);
    g_autoptr(GBytes) damaged = paint_sign("'font': 'é <&>.ttf'", no_font);
    g_assert_true(g_bytes_equal(own, installed));
    g_assert_false(g_bytes_equal(own, plain));
    g_assert_true(g_bytes_equal(damaged, plain));
}

static void test_template_pictures(void) {
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++) {
        g_autoptr(RnProject) project = rn_template_open(entry);
        g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, NULL);
        g_autoptr(GdkTexture) picture = rn_picture_of_game(package, 64);
        g_assert_cmpint(gdk_texture_get_width(picture), ==, 64);
    }
}

static GdkTexture *picture_two_boxes(int apart) {
    g_autoptr(RnProject) project = rn_template_open(rn_template_find("empty"));
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, NULL);
    char *text = g_strdup_printf("{\"objects\": [{\"id\": \"a\", \"components\": {\"shape2d\": {}}},"
                                 "{\"id\": \"b\", \"x\": %d, \"y\": %d, \"components\": {\"shape2d\": {}}}]}",
                                 apart, apart);
    g_autoptr(GBytes) scene = g_bytes_new_take(text, strlen(text));
    rn_package_set(package, "main.scene.json", scene);
    return rn_picture_of_objects(package, 128);
}

static void test_a_picture_that_would_look_blank_is_left_out(void) {
    g_autoptr(GdkTexture) close = picture_two_boxes(40);
    g_assert_nonnull(close);
    g_assert_null(picture_two_boxes(600));
}

/* The sound maker */

static GBytes *make_wav(RnSoundRecipe recipe) {
    g_autoptr(GArray) samples = rn_synth_render(&recipe);
    return rn_synth_to_wav(samples);
}

static void test_presets(void) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (unsigned i = 0; rn_sound_preset(i); i++) {
        RnSoundRecipe recipe = {rn_sound_preset(i), 12, 0, 1, 0.5};
        g_string_append_printf(ids, "%s ", rn_sound_preset_id(recipe.preset));
        g_autoptr(GArray) samples = rn_synth_render(&recipe);
        int peak = 0;
        for (unsigned s = 0; s < samples->len; s++)
            peak = MAX(peak, ABS(g_array_index(samples, gint16, s)));
        g_assert_cmpint(peak, ==, 16384);
        g_assert_cmpint(g_array_index(samples, gint16, 0), ==, 0);
        g_assert_cmpint(g_array_index(samples, gint16, samples->len - 1), ==, 0);

        g_autoptr(GBytes) wav = make_wav(recipe), again = make_wav(recipe);
        g_autoptr(GBytes) other = make_wav((RnSoundRecipe){recipe.preset, 13, 0, 1, 0.5});
        g_assert_true(g_bytes_equal(wav, again));
        g_assert_false(g_bytes_equal(wav, other));
        g_autoptr(RnSound) sound = rn_sound_new(wav, NULL);
        g_assert_cmpfloat_with_epsilon(rn_sound_seconds(sound), (double)samples->len / RN_SYNTH_RATE, 0.002);
    }
    g_assert_cmpstr(ids->str, ==, "coin jump hit laser power-up explosion blip ");
}

/* In one of a sound's thirds. */
static double count_cycles(RnSoundRecipe recipe, unsigned third) {
    g_autoptr(GArray) samples = rn_synth_render(&recipe);
    unsigned count = 0;
    for (unsigned i = samples->len * third / 3 + 1; i < samples->len * (third + 1) / 3; i++)
        count += g_array_index(samples, gint16, i - 1) < 0 && g_array_index(samples, gint16, i) >= 0;
    return count;
}

static void test_pitch(void) {
    RnSoundRecipe jump = {rn_sound_preset(1), 1, 0, 1, 1}, laser = {rn_sound_preset(3), 1, 0, 1, 1};
    g_assert_cmpfloat(count_cycles(jump, 1), >, count_cycles(jump, 0) * 1.2);
    g_assert_cmpfloat(count_cycles(laser, 1), <, count_cycles(laser, 0) / 1.2);
    g_assert_cmpfloat_with_epsilon(count_cycles((RnSoundRecipe){laser.preset, 1, 12, 1, 1}, 0) / count_cycles(laser, 0),
                                   2, 0.1);
    g_assert_cmpfloat_with_epsilon(count_cycles((RnSoundRecipe){laser.preset, 1, 0, 3, 1}, 0) / count_cycles(laser, 0),
                                   3, 0.1);
}

int main(int argc, char **argv) {
    desk_init(&argc, &argv);
    g_test_add_func("/assets/names", test_names);
    g_test_add_func("/assets/refusals", test_refusals);
    g_test_add_data_func("/assets/corpus/png", "png", test_corpus);
    g_test_add_data_func("/assets/corpus/sprites", "sprites", test_corpus);
    g_test_add_data_func("/assets/corpus/audio", "audio", test_corpus);
    g_test_add_func("/assets/jpeg-and-opus", test_jpeg_and_opus);
    g_test_add_func("/assets/font-in-a-built-game", test_font_in_a_built_game);
    g_test_add_func("/assets/blank-pictures", test_a_picture_that_would_look_blank_is_left_out);
    g_test_add_func("/assets/template-pictures", test_template_pictures);
    g_test_add_func("/assets/presets", test_presets);
    g_test_add_func("/assets/pitch", test_pitch);
    return g_test_run();
}
