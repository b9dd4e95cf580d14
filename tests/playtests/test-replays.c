#include "runtime/playtest/video.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/sprite-sheet.h"
#include "runtime/world/identity.h"
#include "tests/playtests/rig.h"

#include <gst/app/gstappsink.h>
#include <math.h>
#include <sys/wait.h>

#define JUMPER(height)                                                         \
    "on start { print(Save.getNumber(\"best\", 0)); self.x = random(0, 9) }\n" \
    "on Input.pressed(\"jump\") { once { self.y += " height " }; print(\"{Time.tick}: {self.y}\") }"

static void jump(RnDebugger *debugger) {
    rig_key(debugger, "Space", true);
    rig_step(debugger, 10);
    rig_key(debugger, "Space", false);
    rig_step(debugger, 60);
}

static RnTape *tape_of(RnDebugger *debugger) {
    return rn_tape_new(rn_debugger_recording(debugger), rn_builtin_catalog(), (RnHeadway){0}, NULL);
}

/* The file is beside the project. */
static void save(const RnTape *tape, const char *folder) {
    g_autoptr(GBytes) bytes = rn_tape_write(tape);
    g_autofree char *path = g_strconcat(folder, RN_TAPE_SUFFIX, NULL);
    g_assert_true(rn_write_bytes(path, bytes, NULL));
}

/* Each @ in the command stands for the project's folder. Gives all that it wrote. */
static char *cli(const char *folder, int status, const char *command) {
    g_autoptr(GString) line = g_string_new(command);
    g_autofree char *quoted = g_shell_quote(folder), *program = g_shell_quote(g_getenv("RUNNEL_CLI"));
    g_string_replace(line, "@", quoted, 0);
    g_string_prepend(g_string_prepend_c(line, ' '), program);
    g_autofree char *output = NULL, *errors = NULL;
    int outcome;
    g_assert_true(g_spawn_command_line_sync(line->str, &output, &errors, &outcome, NULL));
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status)
        g_error("%s gave %d: %s", command, outcome, errors);
    return g_strconcat(output, errors, NULL);
}

static void assert_says(const char *folder, int status, const char *command, const char *words) {
    g_autofree char *said = cli(folder, status, command);
    assert_contains(said, words);
}

static void assert_replays(const char *folder, RnDebugger *debugger, const char *printed) {
    g_autofree char *expected =
        g_strdup_printf("%s%016" G_GINT64_MODIFIER "x\n", printed, rn_world_hash(rn_debugger_world(debugger)));
    assert_says(folder, 0, "run @ --replay @.replay --hash", expected);
    g_free(cli(folder, 0, "build @ --strip -o @.runnel"));
    assert_says(folder, 0, "run @.runnel --replay @.replay --hash", expected);
}

static void test_it_fits_every_build_of_the_same_source(void) {
    g_autofree char *folder = rig_game(JUMPER("5"));
    g_autoptr(RnDebugger) debugger = rig_play(folder, G_MAXUINT64, "{\"best\": 7}");
    jump(debugger);
    jump(debugger);
    g_autoptr(RnTape) tape = tape_of(debugger);
    save(tape, folder);
    put_file(folder, "hero.flow", "//! Help.\n\n/// A comment.\n" JUMPER("5"));
    put_file(folder, "tests/new.flow", "on start { }");
    put_file(folder, "project.json", "{\"name\": \"Renamed\", \"startScene\": \"main.scene.json\"}");
    assert_replays(folder, debugger, "7\n1: 5\n71: 5\n");
    g_autofree char *start = cli(folder, 0, "run @ --replay @.replay --ticks 70");
    g_assert_cmpstr(start, ==, "7\n1: 5\n");

    g_free(cli(folder, 0, "convert --tidy @/hero.flow @/hero.flow.json"));
    g_autofree char *text = g_build_filename(folder, "hero.flow", NULL);
    g_assert_cmpint(remove(text), ==, 0);
    assert_replays(folder, debugger, "71: 5\n");
}

static void test_live_edits(void) {
    g_autofree char *folder = rig_game(JUMPER("5"));
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
    jump(debugger);
    put_file(folder, "hero.flow", JUMPER("5") "\non Input.released(\"jump\") { self.y *= 3 }");
    put_file(folder, "two.scene.json", "{}");
    g_autoptr(RnPackage) edited = rig_build(folder, (RnCompileOptions){.watchable = true});
    rn_debugger_edit(debugger, edited);
    jump(debugger);
    jump(debugger);
    g_autoptr(RnTape) tape = tape_of(debugger);
    save(tape, folder);
    /* The Do Once stays done across the edit, which only watchable code can manage. */
    assert_replays(folder, debugger, "1: 5\n71: 5\n141: 15\n");
    put_file(folder, "hero.flow", JUMPER("6"));
    assert_says(folder, 1, "run @ --replay @.replay", "The graph “hero” has changed.");
    put_file(folder, "hero.flow", JUMPER("5"));
    g_autofree char *scene = g_build_filename(folder, "two.scene.json", NULL);
    g_assert_cmpint(remove(scene), ==, 0);
    assert_replays(folder, debugger, "141: 15\n");
}

static void test_another_build_is_refused(void) {
    static const char *const changes[][3] = {
        {"hero.flow", JUMPER("6"), "different build of the game. The graph “hero” has changed."},
        {"main.scene.json", "{}", "The file “main.scene.json” has changed."},
        {"two.scene.json", "{}", "The game has gained “two.scene.json”."},
        {"project.json", "{\"input\": {\"jump\": [\"J\"]}}", "input actions have changed"},
        {"project.json", "{\"buses\": [{\"name\": \"Cave\"}]}", "“project.json” has changed"},
        {"project.json", "{\"fullscreen\": true}", "“project.json” has changed"},
        {"locale/a.csv", "key,en", "translations or language have changed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *folder = rig_game(JUMPER("5"));
        g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
        g_autoptr(RnTape) tape = tape_of(debugger);
        save(tape, folder);
        put_file(folder, changes[i][0], changes[i][1]);
        assert_says(folder, 1, "run @ --replay @.replay", changes[i][2]);
    }
}

static void test_a_sprite_sheet_is_part_of_the_build(void) {
    g_autoptr(RnPackage) game = rn_package_new();
    g_autoptr(GVariant) before = rn_identity_new(game);
    g_autoptr(GBytes) sheet = g_bytes_new_static("{}", 2);
    rn_package_set(game, RN_SHEET_PREFIX "hero.png", sheet);
    g_autoptr(GVariant) after = rn_identity_new(game);
    g_autofree char *difference = rn_identity_compare(before, after);
    g_assert_cmpstr(difference, ==, "The file “project.json” has changed.");
}

static void test_playing_out_differently_is_refused(void) {
    g_autofree char *folder = rig_game(JUMPER("5"));
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
    rig_step(debugger, 125);
    g_autoptr(RnTape) tape = tape_of(debugger);
    g_array_index(tape->hashes, guint64, 2)++;
    save(tape, folder);
    assert_says(folder, 1, "run @ --replay @.replay",
                "differently from how it was recorded, between ticks 120 and 125");
    g_array_index(tape->hashes, guint64, 0)++;
    save(tape, folder);
    put_file(folder, "old.webm", "kept");
    assert_says(folder, 1, "render @ --replay @.replay -o @/old.webm", "between ticks 0 and 59");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_assert_false(g_str_has_prefix(name, "."));
    g_autofree char *path = g_build_filename(folder, "old.webm", NULL);
    g_autoptr(GBytes) kept = rn_read_file(path, NULL);
    g_assert_cmpuint(g_bytes_get_size(kept), ==, strlen("kept"));
}

static void test_quitting_too_soon_is_refused(void) {
    g_autofree char *folder = rig_game("on start { if random(0, 1) < Save.getNumber(\"risk\", 0) { quit() } }");
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}"), quitter = rig_play(folder, 3, "{\"risk\": 1}");
    rig_step(debugger, 9);
    g_autoptr(RnTape) tape = tape_of(debugger);
    rn_recording_unref(tape->recording);
    tape->recording = rn_recording_copy(rn_debugger_recording(quitter), 0);
    while (rn_recording_length(tape->recording) < 10)
        rn_recording_end_step(tape->recording);
    save(tape, folder);
    assert_says(folder, 1, "run @ --replay @.replay", "between ticks 0 and 9");
}

static void test_input_that_no_device_gives_is_refused(void) {
    const RnInputEvent events[] = {{RN_INPUT_NETWORK + 1}, {RN_INPUT_PRESS}, {RN_INPUT_POINTER, .point = {NAN}}};
    g_autofree char *folder = rig_game("");
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        g_autoptr(RnTape) tape = tape_of(debugger);
        rn_recording_add_input(tape->recording, &events[i], 1);
        rn_recording_end_step(tape->recording);
        g_autoptr(GBytes) bytes = rn_tape_write(tape);
        g_autoptr(GError) error = NULL;
        g_assert_null(rn_tape_read(bytes, rn_debugger_package(debugger), &error));
        g_assert_error(error, RN_TAPE_ERROR, RN_TAPE_ERROR_DAMAGED);
    }
}

static void test_damage_is_refused(void) {
    g_autofree char *folder = rig_game(JUMPER("5"));
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
    jump(debugger);
    RnPackage *game = rn_debugger_package(debugger);
    g_autoptr(RnTape) tape = tape_of(debugger);
    g_autoptr(GBytes) whole = rn_tape_write(tape);
    size_t size = g_bytes_get_size(whole);
    for (size_t i = 0; i < 2 * size; i++) {
        guint8 *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        data[i % size] ^= 0x10;
        g_autoptr(GBytes) damaged = g_bytes_new_take(data, i < size ? size : i - size);
        g_autoptr(GError) error = NULL;
        g_assert_null(rn_tape_read(damaged, game, &error));
        g_assert_true(error->code == RN_TAPE_ERROR_DAMAGED || error->code == RN_TAPE_ERROR_NEWER);
    }

    /* With a sound checksum, anything may be inside. */
    g_autoptr(RnPackage) file = rn_package_read(whole, NULL);
    g_autoptr(GBytes) play = g_bytes_ref(rn_package_get(file, ":play"));
    for (size_t i = 0; i < g_bytes_get_size(play); i++) {
        guint8 *data = g_memdup2(g_bytes_get_data(play, NULL), g_bytes_get_size(play));
        data[i] ^= 1 << i % 8;
        g_autoptr(GBytes) entry = g_bytes_new_take(data, g_bytes_get_size(play));
        rn_package_set(file, ":play", entry);
        g_autoptr(GBytes) forged = rn_package_write(file);
        g_autoptr(GError) error = NULL;
        g_autoptr(RnTape) read = rn_tape_read(forged, game, &error);
        g_autoptr(RnReplay) replay = read ? rn_replay_new(read->recording, rn_builtin_catalog(), NULL, &error) : NULL;
        while (!error && replay->steps < rn_recording_length(read->recording))
            rn_tape_step(read, replay, &error);
        g_assert_true(error || rn_world_hash(replay->world) == rn_world_hash(rn_debugger_world(debugger)));
    }
    g_free(cli(folder, 0, "build @ -o @.runnel"));
    assert_says(folder, 1, "run @ --replay @.runnel", "a game, not a replay");
    assert_says(folder, 1, "run @ --replay @/hero.flow", "hero.flow: This replay is damaged");
}

/* Of GstSample. */
static GPtrArray *decode(const char *folder, const char *decoder) {
    g_autofree char *description = g_strdup_printf(
        "filesrc location=\"%s.webm\" ! matroskademux ! %s ! appsink name=out sync=false", folder, decoder);
    gst_init(NULL, NULL);
    g_autoptr(GstElement) pipeline = gst_object_ref_sink(gst_parse_launch(description, NULL));
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "out");
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)gst_sample_unref);
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    for (GstSample *sample; (sample = gst_app_sink_try_pull_sample(GST_APP_SINK(sink), 60 * GST_SECOND));)
        g_ptr_array_add(samples, sample);
    gst_element_set_state(pipeline, GST_STATE_NULL);
    return samples;
}

static void assert_color(GstSample *frame, int red, int blue) {
    guint8 pixel[3];
    g_assert_cmpuint(gst_buffer_get_size(gst_sample_get_buffer(frame)), ==, sizeof pixel * 160 * 120);
    gst_buffer_extract(gst_sample_get_buffer(frame), sizeof pixel * (60 * 160 + 80), pixel, sizeof pixel);
    g_assert_cmpint(abs(pixel[0] - red) + pixel[1] + abs(pixel[2] - blue), <, 30);
}

/* In seconds. */
static double find_first_sound(const GPtrArray *samples) {
    for (unsigned i = 0; i < samples->len; i++) {
        GstBuffer *buffer = gst_sample_get_buffer(samples->pdata[i]);
        gint16 level;
        for (size_t at = 0; gst_buffer_extract(buffer, at * sizeof level, &level, sizeof level) > 0; at++)
            if (abs(level) > 1000)
                return (double)GST_BUFFER_PTS(buffer) / GST_SECOND + (double)at / 48000;
    }
    return NAN;
}

static void test_video(void) {
    g_autofree char *folder = rig_template("coins");
    put_file(folder, "main.scene.json",
             "{\"width\": 160, \"height\": 120, \"background\": \"#0000ff\", \"objects\": [{\"id\": \"a\", "
             "\"components\": {\"flash\": {}}}]}");
    put_file(folder, "flash.flow",
             "on Input.pressed(\"jump\") { Scene.background = #ff0000; Audio.play(\"sounds/hurt.wav\") }");
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
    rig_step(debugger, 29);
    jump(debugger);
    g_autoptr(RnTape) tape = tape_of(debugger);
    save(tape, folder);
    g_free(cli(folder, 0, "render @ --replay @.replay -o @.webm"));
    g_autoptr(GPtrArray) frames = decode(folder, "vp8dec ! videoconvert ! video/x-raw,format=RGB");
    g_assert_cmpuint(frames->len, ==, 100);
    assert_color(frames->pdata[29], 0, 255);
    assert_color(frames->pdata[30], 255, 0);
    g_autoptr(GPtrArray) sound = decode(folder, "opusdec ! audioconvert ! audio/x-raw,format=S16LE,channels=1");
    g_assert_cmpfloat_with_epsilon(find_first_sound(sound), 0.5, 1.0 / 60);
    assert_says(folder, 1, "render @ --replay @.replay -o @/flash.flow/a.webm", "a.webm: ");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_test_add_func("/replays/same-source", test_it_fits_every_build_of_the_same_source);
    g_test_add_func("/replays/live-edits", test_live_edits);
    g_test_add_func("/replays/another-build", test_another_build_is_refused);
    g_test_add_func("/replays/sprite-sheet", test_a_sprite_sheet_is_part_of_the_build);
    g_test_add_func("/replays/diverging", test_playing_out_differently_is_refused);
    g_test_add_func("/replays/quitting", test_quitting_too_soon_is_refused);
    g_test_add_func("/replays/unsound-input", test_input_that_no_device_gives_is_refused);
    g_test_add_func("/replays/damage", test_damage_is_refused);
    g_test_add_func("/replays/video", test_video);
    return rig_run_tests();
}
