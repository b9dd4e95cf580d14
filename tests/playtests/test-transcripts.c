#include "graph/edit/playtest.h"
#include "runtime/playtest/transcript.h"
#include "tests/playtests/rig.h"

/* Each kind of input stirs the tick into `mix`, so a playtest that is one event or one tick out gets another. */
#define LISTENER                                                                                         \
    "var mix: number = 0\nvar word: text = \"\"\n"                                                       \
    "function stir(x: number) { mix = (mix * 31 + round(x * 8) + Time.realTick) % 1000003 }\n"           \
    "on start { word = Save.getText(\"w\\\"\", \"\"); stir(randomInt(0, 99999))\n"                       \
    "  stir(Save.get(\"l\", [0]).sum() + Save.peek(\"n\", 0, \"two\"))\n"                                \
    "  stir(Save.getNumber(\"n\", 0) + select(Save.getBool(\"b\", false), 1, 0)) }\n"                    \
    "on Input.keyPressed(key) { stir(key.codeAt(0)) }\non Input.keyReleased(key) { stir(key.length) }\n" \
    "on Input.pointerPressed(x) { stir(x) }\non Input.pointerMoved(x, y) { stir(x - y) }\n"              \
    "on tick { stir(Input.axis() * 99 + Input.padCount()) }\n"                                           \
    "on Input.scrolled(y) { stir(y) }\non Input.resized(width) { stir(width) }\n"

static RnTranscript *transcribe(RnDebugger *debugger, unsigned tick) {
    g_autoptr(GError) error = NULL;
    RnTranscript *transcript =
        rn_transcript_new(rn_debugger_recording(debugger), tick, RN_NONE, rn_builtin_catalog(), (RnHeadway){0}, &error);
    g_assert_no_error(error);
    return transcript;
}

static RnFact *find_fact(const RnTranscript *transcript, const char *title) {
    for (unsigned i = 0; i < transcript->facts->len; i++)
        if (g_str_equal(((RnFact *)transcript->facts->pdata[i])->title, title))
            return transcript->facts->pdata[i];
    g_error("There is no %s", title);
}

/* Makes the playtest as the editor does, and gives its first failure or else an empty text. */
static char *try_out(const char *folder, const RnTranscript *transcript) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnProject) project = rn_project_open(folder, NULL);
    g_autoptr(RnHistory) history = rn_history_new();
    g_autofree char *text = transcript ? rn_transcript_to_flow(transcript, NULL) : NULL;
    g_auto(GStrv) formulas = transcript ? rn_transcript_formulas(transcript) : NULL;
    rn_history_begin(history, NULL, "", NULL);
    rn_edit_add_playtest(history, project, rn_builtin_catalog(), "made", text, formulas, &error);
    g_assert_no_error(error);
    rn_history_end(history);
    rn_history_undo(history);
    g_assert_null(rn_project_find(project, "tests/made.flow.json"));
    rn_history_redo(history);
    g_autoptr(RnPlaytestResult) result = rig_run(project, "tests/made.flow.json", NULL);
    return g_strdup(result->problems->len > 0 ? ((RnDiagnostic *)result->problems->pdata[0])->message : "");
}

static void assert_passes(const char *folder, const RnTranscript *transcript) {
    g_autofree char *failure = try_out(folder, transcript);
    g_assert_cmpstr(failure, ==, "");
}

static void feed_at_random(RnDebugger *debugger, GRand *dice, unsigned rounds) {
    static const char *const keys[] = {"Left", "Right", "Up", "Down", "Space", "MouseLeft"};
    while (rounds-- > 0) {
        const char *key = keys[g_rand_int_range(dice, 0, G_N_ELEMENTS(keys))];
        int choice = g_rand_int_range(dice, 0, 13);
        if (choice < 6)
            rig_key(debugger, key, choice < 4);
        if (choice == 0) {
            rig_step(debugger, g_rand_int_range(dice, 0, 20));
            rig_key(debugger, key, false);
        }
        for (int moves = choice == 6 ? g_rand_int_range(dice, 1, 12) : 0; moves > 0; moves--) {
            rig_feed(debugger, RN_INPUT_POINTER, g_rand_double_range(dice, -9, 99), g_rand_double(dice));
            rig_step(debugger, g_rand_int_range(dice, 0, 6));
        }
        static const RnInputKind rare[] = {RN_INPUT_SCROLL, RN_INPUT_WINDOW, RN_INPUT_RELEASE_ALL, RN_INPUT_PAD_COUNT};
        RnInputEvent pushing = {choice == 11 ? RN_INPUT_PAD : RN_INPUT_TOUCH,
                                rn_key_from_name(choice == 11 ? "PadLeft" : "Touch1"),
                                {g_rand_double(dice), 7}};
        if (choice >= 11)
            rn_world_feed(rn_debugger_world(debugger), pushing);
        else if (choice >= 7)
            rig_feed(debugger, rare[choice - 7], g_rand_int_range(dice, 100, 900), g_rand_int_range(dice, 1, 9));
        rig_step(debugger, g_rand_int_range(dice, 0, 3) * g_rand_int_range(dice, 0, 9));
    }
}

static void test_any_input_comes_back_exactly(void) {
    g_autofree char *folder = rig_game(LISTENER);
    for (guint32 seed = 0; seed < 12; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(RnDebugger) debugger = rig_play(folder, G_MAXUINT64 - seed,
                                                  "{\"w\\\"\": \"{a}\\\\\\n\\\"é\", \"l\": [4, 5], \":slots\": "
                                                  "{\"two\": {\"n\": 6}}, \"n\": -2.5, \"b\": true}");
        feed_at_random(debugger, dice, 40);
        rig_step(debugger, 1);
        g_autoptr(RnTranscript) transcript = transcribe(debugger, seed % 2 ? RN_NEVER : 70);
        g_assert_true(find_fact(transcript, "Hero › hero › mix")->is_chosen);
        find_fact(transcript, "Hero › hero › word")->is_chosen = true;
        assert_passes(folder, transcript);
    }
}

static void test_every_value_of_a_template_holds(void) {
    for (const char *const *id = RN_CHOICES("coins", "stealth"); *id; id++) {
        g_autofree char *folder = rig_template(*id);
        g_autoptr(GRand) dice = g_rand_new_with_seed(5);
        g_autoptr(RnDebugger) debugger = rig_play(folder, 9, "{}");
        feed_at_random(debugger, dice, 50);
        g_autoptr(RnTranscript) transcript = transcribe(debugger, RN_NEVER);
        for (unsigned i = 0; i < transcript->facts->len; i++)
            ((RnFact *)transcript->facts->pdata[i])->is_chosen = true;
        assert_passes(folder, transcript);
    }
}

static void test_it_is_tidy_and_catches_a_change(void) {
    g_autofree char *folder = rig_template("coins");
    g_autoptr(RnDebugger) debugger = rig_play(folder, 1, "{}");
    rig_feed(debugger, RN_INPUT_WINDOW, 640, 480);
    rig_step(debugger, 10);
    rig_key(debugger, "Right", true);
    for (int tick = 0; tick < 30; tick++) {
        rig_feed(debugger, RN_INPUT_POINTER, tick, tick);
        rig_key(debugger, "Right", true);
        rig_step(debugger, 1);
    }
    rig_key(debugger, "Right", false);
    rig_key(debugger, "LeftAlt", true);
    rig_key(debugger, "RightControl", true);
    rig_step(debugger, 20);
    g_autoptr(RnTranscript) transcript = transcribe(debugger, RN_NEVER);
    g_autofree char *text = rn_transcript_to_flow(transcript, NULL);
    assert_contains(text, "{\nwaitTicks(10)\nhold(\"Right\", 30)\nwaitTicks(20)\nwaitForEvent(Time.tickEnded)\n}");
    g_assert_true(find_fact(transcript, "Game › score")->is_chosen);
    g_assert_cmpstr(find_fact(transcript, "Game › score")->value, ==, "10");
    g_assert_false(find_fact(transcript, "Spike 2 › X")->is_played);
    assert_passes(folder, transcript);

    put_file(folder, "project.json", "{\"globals\": {\"Game\": \"game\"}, \"input\": {\"move_right\": [\"D\"]}}");
    g_autofree char *failure = try_out(folder, transcript);
    assert_contains(failure, "Game › score should be 10, but is 0.");
}

static void test_the_last_tick_quits_or_changes_the_scene(void) {
    g_autofree char *folder = rig_game("on Input.keyPressed(\"Q\") { quit() }\non tick { self.x += 1 }\n"
                                       "on Input.keyPressed(\"N\") { Scene.change(\"two.scene.json\") }");
    put_file(folder, "two.scene.json", "{\"objects\": [{\"id\": \"b\", \"name\": \"A \\\"{boss}\\\"\"}]}");
    for (const char *const *key = RN_CHOICES("Q", "N"); *key; key++) {
        g_autoptr(RnDebugger) debugger = rig_play(folder, 0, "{}");
        rig_step(debugger, 5);
        rig_key(debugger, *key, true);
        rig_step(debugger, 1);
        g_autoptr(RnTranscript) transcript = transcribe(debugger, RN_NEVER);
        if (**key == 'Q')
            g_assert_cmpstr(find_fact(transcript, "Hero › X")->value, ==, "5");
        else
            g_assert_true(find_fact(transcript, "A \"{boss}\" › Exists")->is_chosen);
        assert_passes(folder, transcript);
    }
}

static void test_what_was_done_after_a_title_is_chosen(void) {
    g_autofree char *folder = rig_game("on Input.keyPressed(\"N\") { Scene.change(\"two.scene.json\") }");
    put_file(folder, "two.scene.json",
             "{\"objects\": [{\"id\": \"wall\"}, {\"id\": \"b\", \"components\": {\"tally\": {}}}]}");
    put_file(folder, "tally.flow", "var hits = 0\non Input.keyPressed(\"H\") { hits += 1 }");
    g_autoptr(RnDebugger) debugger = rig_play(folder, 0, "{}");
    for (const char *const *key = RN_CHOICES("N", "H"); *key; key++) {
        rig_step(debugger, 5);
        rig_key(debugger, *key, true);
    }
    rig_step(debugger, 5);
    g_autoptr(RnTranscript) transcript = transcribe(debugger, RN_NEVER);
    g_assert_true(find_fact(transcript, "b › tally › hits") == transcript->facts->pdata[0]);
    g_assert_false(((RnFact *)transcript->facts->pdata[1])->is_chosen);
    assert_passes(folder, transcript);
}

static void test_full_screen_is_left_out(void) {
    g_autofree char *folder = rig_game("");
    g_autoptr(RnDebugger) debugger = rig_play(folder, 3, "{}");
    rig_feed(debugger, RN_INPUT_FULLSCREEN, 1, 0);
    rig_step(debugger, 3);
    g_autoptr(RnTranscript) transcript = transcribe(debugger, 3);
    g_assert_cmpuint(transcript->inputs->len, ==, 0);
    assert_passes(folder, transcript);
}

static void test_a_new_playtest_fails_until_it_is_filled_in(void) {
    g_autofree char *folder = rig_game(""), *failure = try_out(folder, NULL);
    assert_contains(failure, "The condition is false.");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/transcripts/tidy", test_it_is_tidy_and_catches_a_change);
    g_test_add_func("/transcripts/last-tick", test_the_last_tick_quits_or_changes_the_scene);
    g_test_add_func("/transcripts/title", test_what_was_done_after_a_title_is_chosen);
    g_test_add_func("/transcripts/full-screen", test_full_screen_is_left_out);
    g_test_add_func("/transcripts/new", test_a_new_playtest_fails_until_it_is_filled_in);
    g_test_add_func("/transcripts/templates", test_every_value_of_a_template_holds);
    g_test_add_func("/transcripts/any-input", test_any_input_comes_back_exactly);
    return rig_run_tests();
}
