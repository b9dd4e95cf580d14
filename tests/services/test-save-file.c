/* Save data on disk, and on its way into and out of a play. */
#include "runtime/saves/save-file.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "tests/runtime/play.h"

#include <glib/gstdio.h>

static void make_folder(char **folder, const void *unused) {
    *folder = new_scratch_folder();
}

static void remove_folder(char **folder, const void *unused) {
    remove_tree(*folder);
    g_free(*folder);
}

static void assert_file_holds(const char *path, const char *ending, const char *expected) {
    g_autofree char *whole = g_strconcat(path, ending, NULL), *text = NULL;
    g_assert_true(g_file_get_contents(whole, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static void put_best(RnSaveFile *file, double best) {
    g_autoptr(JsonObject) saves = json_object_new();
    json_object_set_double_member(saves, "best", best);
    rn_save_file_put(file, saves);
}

static void test_any_name_stays_in_the_folder(char **folder, const void *unused) {
    g_autofree char *very_long = g_strnfill(1000, 'x');
    const char *const names[] = {"Coins", "../../up", "a/b", "", very_long};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(RnSaveFile) file = rn_save_file_new(*folder, NULL, names[i], NULL, NULL);
        g_autofree char *parent = g_path_get_dirname(rn_save_file_path(file));
        g_autoptr(JsonObject) before = rn_save_file_read(file);
        g_assert_cmpstr(parent, ==, *folder);
        g_assert_cmpuint(json_object_get_size(before), ==, 0);
        put_best(file, 0.1 * (double)i);
        g_autoptr(JsonObject) back = rn_save_file_read(file);
        g_assert_cmpfloat(json_object_get_double_member(back, "best"), ==, 0.1 * (double)i);
    }
}

static void test_every_damaged_file_is_kept(char **folder, const void *unused) {
    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(RnSaveFile) file = rn_save_file_new(*folder, NULL, "Game", collect_line, complaints);
    const char *path = rn_save_file_path(file);
    for (const char *const *damage = RN_CHOICES("{\"best\": ", "[1]", ""); *damage; damage++) {
        put_best(file, 1);
        rn_save_file_flush(file);
        g_assert_true(g_file_set_contents(path, *damage, -1, NULL));
        g_autoptr(JsonObject) saves = rn_save_file_read(file);
        g_assert_cmpuint(json_object_get_size(saves), ==, 0);
    }
    assert_file_holds(path, ".damaged", "{\"best\": ");
    assert_file_holds(path, ".damaged2", "[1]");
    assert_file_holds(path, ".damaged3", "");
    g_assert_nonnull(strstr(complaints->str, "Game.json.damaged3\n"));
}

static void test_a_failed_write_is_told_once_and_tried_again(char **folder, const void *unused) {
    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(RnSaveFile) file = rn_save_file_new(*folder, NULL, "Game", collect_line, complaints);
    g_assert_cmpint(g_mkdir_with_parents(rn_save_file_path(file), 0700), ==, 0);
    put_best(file, 2);
    rn_save_file_flush(file);
    rn_save_file_flush(file);
    g_assert_true(strchr(complaints->str, '\n') == complaints->str + complaints->len - 1);
    g_rmdir(rn_save_file_path(file));
    rn_save_file_flush(file);
    g_autoptr(JsonObject) back = rn_save_file_read(file);
    g_assert_cmpfloat(json_object_get_double_member(back, "best"), ==, 2);
}

static Play *play_with(const char *saves, const char *flow) {
    g_autoptr(JsonNode) root = rn_json_parse(saves, NULL, NULL, NULL);
    RnPackage *package = package_build(FILES(SCENE_WITH(""), "main.flow", flow), NULL);
    GBytes *built = rn_package_get(package, RN_PACKAGE_MANIFEST);
    g_autofree char *manifest = g_strdup_printf(
        "%.*s, \"language\": \"en\", \"translations\": {\"en\": {}, \"de-CH\": {}, \"de\": {}, \"pt-BR\": {}}}",
        (int)g_bytes_get_size(built) - 1, (const char *)g_bytes_get_data(built, NULL));
    package_set_text(package, RN_PACKAGE_MANIFEST, manifest);
    Play *play = play_open(package, (RnWorldOptions){.saves = json_node_get_object(root)});
    play_step(play, 1);
    return play;
}

static void test_the_language_is_the_choice_or_else_the_systems(void) {
    static const char *const rounds[][2] = {
        {"{\":systemLanguages\": [\"ja_JP\", \"C\"]}", "en\n"},
        {"{\":systemLanguages\": [\"ja\", \"de_AT.UTF-8\", \"en\"]}", "de\n"},
        {"{\":systemLanguages\": [\"de_CH\"]}", "de-CH\n"},
        {"{\":systemLanguages\": [7, \"pt_PT\"]}", "pt-BR\n"},
        {"{\":systemLanguages\": [\"de\"], \":settings\": {\"Locale.language\": \"en\"}}", "en\n"},
        {"{\":systemLanguages\": [\"de\"], \":settings\": {\"Locale.language\": \"fr\"}}", "de\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
        g_autoptr(Play) play =
            play_with(rounds[i][0], "on start { print(Locale.language); Save.setBool(\"a\", true) }");
        play_expect(play, rounds[i][1]);
        g_autoptr(JsonObject) after = rn_world_take_saves(play->world);
        g_assert_false(json_object_has_member(after, RN_SAVES_SYSTEM_LANGUAGES));
    }
}

static void test_a_flush_is_asked_for_once(void) {
    g_autoptr(Play) play = play_with("{}", "on start { waitTicks(1); Save.flush() }");
    g_assert_false(rn_world_take_flush(play->world));
    play_step(play, 1);
    g_assert_true(rn_world_take_flush(play->world));
    g_assert_false(rn_world_take_flush(play->world));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/save-file/any-name-stays-in-the-folder", char *, NULL, make_folder, test_any_name_stays_in_the_folder,
               remove_folder);
    g_test_add("/save-file/every-damaged-file-is-kept", char *, NULL, make_folder, test_every_damaged_file_is_kept,
               remove_folder);
    g_test_add("/save-file/a-failed-write-is-tried-again", char *, NULL, make_folder,
               test_a_failed_write_is_told_once_and_tried_again, remove_folder);
    g_test_add_func("/saves/language", test_the_language_is_the_choice_or_else_the_systems);
    g_test_add_func("/saves/flush", test_a_flush_is_asked_for_once);
    return g_test_run();
}
