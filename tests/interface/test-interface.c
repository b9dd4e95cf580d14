/* How the game's interface is painted, and what it keeps for the next play. */
#include "runtime/schema/json.h"
#include "tests/runtime/pictures.h"

#define FILLING "'anchor': 'center', 'stretch': 'both', 'interactive': true, 'focusable': true"

/* The scene is JSON with ' for ". */
static Play *play_scene(const char *scene, const char *code, JsonObject *saves) {
    g_autofree char *json = with_quotes(scene);
    Play *play = play_open(package_build(FILES("main.scene.json", json, "game.flow", code, "project.json",
                                               "{\"globals\": {\"Game\": \"game\"}}"),
                                         NULL),
                           (RnWorldOptions){.saves = saves});
    play_step(play, 3);
    g_assert_cmpuint(play->problems->len, ==, 0);
    return play;
}

static Picture *picture_after(const char *scene, const char *code) {
    g_autoptr(Play) play = play_scene(scene, code, NULL);
    return picture_of(play);
}

static void test_over_the_world(void) {
    const char *scene = STAGE(
        "{'id': 'a', 'width': 20, 'height': 20, 'components': {'uiElement': {'keepInside': true}, 'uiLayout': "
        "{'scrolls': true, 'gap': 0, 'scroll': 5, 'background': '#0000ff', 'cornerRadius': 0, 'renderOrder': -9}}, "
        "'children': [{'id': 'b', 'width': 10, 'height': 90, 'components': {'uiElement': {}, 'shape2d': "
        "{'fillColor': '#ff0000', 'collisionEnabled': false}}}]},"
        "{'id': 'c', 'width': 9000, 'height': 9000, 'components': {'shape2d': {'fillColor': '#00ff00', "
        "'renderOrder': 99}}}");
    g_autoptr(Picture) picture = picture_after(scene, "on start { View.center = vec2(900, 900); View.zoom = 3 }");
    assert_pixel(picture, 9, 19, RED);
    assert_pixel(picture, 11, 19, BLUE);
    assert_pixel(picture, 9, 20, GREEN);
    g_autoptr(Picture) larger = picture_after(scene, "on start { Accessibility.interfaceScale = 2 }");
    assert_pixel(larger, 19, 39, RED);
    assert_pixel(larger, 19, 40, GREEN);
}

static void test_button_states(void) {
    const char *scene =
        STAGE("{'id': 'a', 'width': 60, 'height': 60, 'components': {'uiElement': {'anchor': 'center', "
              "'interactive': true, 'focusable': true, 'backdrop': '#0000ff', 'focusColor': '#00ff00'}, "
              "'uiButton': {'label': '', 'color': '#c80000', 'cornerRadius': 30}}}");
    g_autoptr(Picture) resting = picture_after(scene, "");
    assert_pixel(resting, 50, 22, 0xc80000);
    assert_pixel(resting, 23, 23, BLUE);
    g_assert_cmpuint(count_pixels(resting, GREEN), ==, 0);
    g_autoptr(Picture) held =
        picture_after(scene, "on start { Input.movePointer(50, 50); Input.pressButton(\"left\") }");
    assert_pixel(held, 50, 50, 0x960000);
    g_autoptr(Picture) focused = picture_after(scene, "on start { find(\"a\").uiElement.focus() }");
    assert_pixel(focused, 50, 16, GREEN);
    g_autoptr(Picture) grey = picture_after(scene, "on start { find(\"a\").uiElement.interactive = false }");
    assert_pixel(grey, 50, 50, 0x500099);
}

static void test_control_colors(void) {
    g_autoptr(Picture) slider = picture_after(
        STAGE("{'id': 'a', 'components': {'uiElement': {" FILLING "}, 'uiSlider': {'width': 80, 'value': 0.25, "
              "'trackColor': '#0000ff', 'fillColor': '#00ff00', 'handleColor': '#ff0000'}}}"),
        "");
    assert_pixel(slider, 12, 50, GREEN);
    assert_pixel(slider, 30, 43, RED);
    assert_pixel(slider, 88, 50, BLUE);
    g_autoptr(Picture) toggle =
        picture_after(STAGE("{'id': 'a', 'components': {'uiElement': {" FILLING "}, 'uiToggle': {'size': 60, 'value': "
                            "true, 'color': '#0000ff', 'checkColor': '#00ff00'}}}"),
                      "");
    g_assert_cmpint(ink_of(toggle).width, ==, 60);
    assert_pixel(toggle, 30, 30, BLUE);
    assert_pixel(toggle, 45, 62, GREEN);
    g_autoptr(Picture) choice =
        picture_after(STAGE("{'id': 'a', 'components': {'uiElement': {" FILLING "}, 'uiChoice': "
                            "{'width': 60, 'names': [' '], 'arrowColor': '#00ff00'}}}"),
                      "");
    assert_pixel(choice, 29, 50, GREEN);
    assert_pixel(choice, 70, 50, GREEN);
    g_assert_cmpuint(count_pixels(choice, WHITE), ==, 0);
    g_autoptr(Picture) stick =
        picture_after(STAGE("{'id': 'a', 'components': {'uiElement': {" FILLING "}, 'touchStick': {'color': '#0000ff', "
                            "'knobColor': '#ff0000', 'renderOrder': 1}, 'shape2d': {'fillColor': '#00ff00'}}}"),
                      "on start { Input.touch(\"Touch1\", 99, 50) }");
    assert_pixel(stick, 80, 50, RED);
    assert_pixel(stick, 50, 50, BLUE);
    assert_pixel(stick, 2, 2, GREEN);
}

/* Each widget is over a shape of a lower order that was added later. What a player types is never a key. */
static void test_lettering(void) {
    static const char *const widgets[][2] = {
        {"uiButton", "'label': 'key'"},
        {"uiSlider", "'label': 'key', 'width': 1"},
        {"uiToggle", "'label': 'key', 'size': 1"},
        {"uiChoice", "'label': 'key', 'width': 48"},
        {"uiTextInput", "'value': 'HHHH', 'placeholder': 'key', 'color': '#ff0000', 'cornerRadius': 0"},
        {"touchButton", "'label': 'key', 'onlyForTouch': false, 'color': '#ff0000'"},
        {"dialogueBox", "'playOnStart': true, 'revealSpeed': 0, 'lines': [{'text': 'key'}], 'background': '#ff0000', "
                        "'accentColor': '#0000ff', 'cornerRadius': 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(widgets); i++) {
        unsigned inks[2];
        for (unsigned is_localized = 0; is_localized < 2; is_localized++) {
            g_autofree char *scene = g_strdup_printf(
                STAGE("{'id': 'a', 'width': 400, 'height': 100, 'components': {'uiElement': {'keepInside': true, "
                      "'interactive': true}, '%s': {%s, 'localized': %s, 'fontSize': 30, 'textColor': '#00ff00', "
                      "'font': 'none.ttf', 'renderOrder': 1}, 'shape2d': {'fillColor': '#0000ff'}}}"),
                widgets[i][0], widgets[i][1], is_localized ? "true" : "false");
            g_autoptr(Play) play =
                play_open(package_build(FILES("main.scene.json", g_strdelimit(scene, "'", '"'), "none.ttf", "no font",
                                              "locale/words.csv", "key,en\nkey,HHHHHHHHHHHHHHHH\n"),
                                        NULL),
                          (RnWorldOptions){0});
            play_step(play, 2);
            g_autoptr(Picture) picture = picture_of(play);
            inks[is_localized] = count_pixels(picture, GREEN);
        }
        g_test_message("%s: %u, %u", widgets[i][0], inks[0], inks[1]);
        g_assert_cmpuint(inks[1], >, 20);
        g_assert_true((inks[0] == inks[1]) == g_str_equal(widgets[i][0], "uiTextInput"));
    }
}

#define RICH(content, more)                                                                                            \
    STAGE("{'id': 'a', 'x': 50, 'y': 50, 'width': 96, 'components': {'text': {'richText': true, 'fontSize': 30, " more \
          "'content': '" content "'}}}")

static bool changes_with_time(const char *scene, const char *code) {
    g_autoptr(Play) play = play_scene(scene, code, NULL);
    g_autoptr(Picture) before = picture_of(play);
    play_step(play, 10);
    g_autoptr(Picture) after = picture_of(play);
    return !are_alike(before, after);
}

static void test_rich_text(void) {
    g_autoptr(Picture) plain = picture_after(RICH("H", ""), "");
    g_autoptr(Picture) nested = picture_after(RICH("[color=red]H[color=#00f]H[/color]H[/color]H", ""), "");
    g_assert_cmpuint(count_pixels(nested, BLUE), >, 20);
    g_assert_cmpuint(count_pixels(nested, WHITE), >, 20);
    g_assert_cmpuint(count_pixels(nested, RED), >, count_pixels(nested, BLUE) * 1.4);
    g_autoptr(Picture) large = picture_after(RICH("[size=60]H", ""), "");
    g_assert_cmpfloat_with_epsilon(ink_of(large).height, 2 * ink_of(plain).height, 3);
    g_autoptr(Picture) typed = picture_after(RICH("HHH", "'revealSpeed': 30, "), "");
    g_assert_cmpint(ink_of(typed).x, ==, ink_of(plain).x);
    g_assert_cmpint(ink_of(typed).width, ==, ink_of(plain).width);
    g_assert_false(changes_with_time(RICH("[b]H", ""), ""));
    g_assert_true(changes_with_time(RICH("[wave]H", ""), ""));
    g_assert_true(changes_with_time(RICH("[shake]H", ""), ""));
    g_assert_false(changes_with_time(RICH("[shake]H", ""), "on start { Accessibility.screenShake = 0 }"));
}

static void test_reduced_shake(void) {
    const char *scene = STAGE("{'id': 'a', 'x': 50, 'y': 50, 'components': {'shape2d': {}}}, {'id': 'eye', 'x': 50, "
                              "'y': 50, 'components': {'scene_camera': {}}}");
#define SHAKING "on Scene.entered { find(\"eye\").scene_camera.addTrauma(1) }"
    g_assert_true(changes_with_time(scene, SHAKING));
    g_assert_false(changes_with_time(scene, SHAKING "\non start { Accessibility.screenShake = 0 }"));
}

static guint32 filter_color(const char *filter, const char *color) {
    g_autofree char *code =
        g_strdup_printf("on start { Accessibility.colorFilter = \"%s\"; Scene.background = %s }", filter, color);
    g_autoptr(Picture) picture = picture_after(STAGE(""), code);
    return pixel(picture, 50, 50);
}

static void test_color_filters(void) {
    /* 0.2126 × 255 is 54. Of red, a deuteranope misses 0.633, so that green gains 0.163 and blue 0.455. */
    g_assert_cmphex(filter_color("grayscale", "#ff0000"), ==, 0x363636);
    g_assert_cmphex(filter_color("deuteranopia", "#ff0000"), ==, 0xff2a74);
    g_assert_cmphex(filter_color("protanopia", "#808080"), ==, 0x808080);
    g_assert_cmphex(filter_color("tritanopia", "#808080"), ==, 0x808080);
}

static void test_subtitles(void) {
#define SAYING "Scene.background = #ff0000; Subtitles.show(\"HH\") }"
    g_autoptr(Picture) usual = picture_after(STAGE(""), "on start { " SAYING);
    g_autoptr(Picture) large = picture_after(
        STAGE(""), "on start { Accessibility.subtitleSize = 3; Accessibility.subtitleBackdrop = 1; " SAYING);
    assert_pixel(usual, 50, 85, RED);
    g_assert_cmphex(pixel(usual, 50, 92), !=, RED);
    g_assert_cmpuint(count_pixels(usual, BLACK), ==, 0);
    assert_pixel(large, 41, 85, BLACK);
}

static void test_settings_are_kept(void) {
    g_autoptr(Play) first = play_scene(
        STAGE("{'id': 'a', 'components': {'uiSlider': {'setting': 'Audio.volume'}}}, {'id': 'b', 'components': "
              "{'uiChoice': {'setting': 'Game.level'}}}"),
        "var level: text = \"Easy\"\non start { find(\"a\").uiSlider.value = 0.25; find(\"b\").uiChoice.index = 2\n"
        "Accessibility.colorFilter = \"tritanopia\"; Accessibility.captions = false; Save.clear() }",
        NULL);
    g_autoptr(JsonObject) saves = rn_world_take_saves(first->world);
    const char *report = "var level: text = \"Easy\"\non start { print(\"{Audio.volume} {level} "
                         "{Accessibility.colorFilter} {Accessibility.captions} {Accessibility.interfaceScale}\") }";
    g_autoptr(Play) second = play_scene(STAGE(""), report, saves);
    play_expect(second, "0.25 Hard tritanopia false 1\n");

    JsonObject *settings = json_object_get_object_member(saves, ":settings");
    json_object_set_double_member(settings, "Accessibility.interfaceScale", 0);
    json_object_set_double_member(settings, "Accessibility.colorFilter", 99);
    json_object_set_string_member(settings, "Audio.volume", "loud");
    g_autoptr(Play) damaged = play_scene(STAGE(""), report, saves);
    play_expect(damaged, "1 Hard none false 0.5\n");
}

/* A second of silence, in 8 bits at 8,000 Hz. */
static GBytes *make_wave(void) {
    enum {
        HEADER = 44,
        RATE = 8000
    };
    static const char header[] =
        "RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\x40\x1f\0\0";
    char *bytes = memset(g_malloc(HEADER + RATE), 0x80, HEADER + RATE);
    return g_bytes_new_take(memcpy(bytes, header, HEADER), HEADER + RATE);
}

static void test_voices_and_captions(void) {
    const char *code = "on start {\n"
                       "  await self.dialogueBox.say(\"Hi\", voice: \"hi.wav\"); print(Time.tick)\n"
                       "  await self.dialogueBox.say(\"Hi\"); print(Time.tick)\n"
                       "  self.audioEmitter.play(); print(Subtitles.text)\n"
                       "  self.audioEmitter.stop(); print(Subtitles.count())\n"
                       "  await self.audioEmitter.play(); print(Subtitles.count())\n"
                       "  wait(1); print(Subtitles.count())\n"
                       "}";
    RnPackage *package = package_build(
        FILES(SCENE_WITH("\"dialogueBox\": {\"revealSpeed\": 0, \"autoAdvance\": 0.1}, \"audioEmitter\": {\"sound\": "
                         "\"hi.wav\", \"caption\": \"[hum]\"}, "),
              "main.flow", code, "hi.wav", ""),
        NULL);
    g_autoptr(GBytes) wave = make_wave();
    rn_package_set(package, "hi.wav", wave);
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    play_step(play, 200);
    play_expect(play, "60\n66\n[hum]\n0\n1\n0\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/interface/over-the-world", test_over_the_world);
    g_test_add_func("/interface/button-states", test_button_states);
    g_test_add_func("/interface/control-colors", test_control_colors);
    g_test_add_func("/interface/lettering", test_lettering);
    g_test_add_func("/interface/rich-text", test_rich_text);
    g_test_add_func("/interface/reduced-shake", test_reduced_shake);
    g_test_add_func("/interface/color-filters", test_color_filters);
    g_test_add_func("/interface/subtitles", test_subtitles);
    g_test_add_func("/interface/settings-are-kept", test_settings_are_kept);
    g_test_add_func("/interface/voices-and-captions", test_voices_and_captions);
    return g_test_run();
}
