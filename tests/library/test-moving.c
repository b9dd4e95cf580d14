/* Adding, moving and removing files, with whatever names them. */
#include "graph/edit/files/buses.h"
#include "graph/edit/files/relocation.h"
#include "graph/edit/files/settings.h"
#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "tests/library/desk.h"

#include <glib/gstdio.h>
#include <string.h>

#define IMAGE "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"4\" height=\"4\"/>"
#define ODD "Héro <b> & \"co\" {1}"

/* The image and the graph "mover" are each named in every way that there is. */
#define GAME                                                                                                         \
    "art/a.svg", IMAGE, "project.json",                                                                              \
        "{'name': 'art/a.svg', 'icon': 'art/a.svg', 'include': ['art/a.svg'], 'globals': {'Boss': 'mover'}}",        \
        "main.scene.json",                                                                                           \
        "{'objects': [{'id': 'hero', 'name': 'mover', 'components': {'json': {}, 'words': {},"                       \
        "  'spriteRenderer': {'assetLibraryId': './art//a.svg'}, 'text': {'content': 'art/a.svg'},"                  \
        "  'mover': {'speed': 4, 'skins': ['art/a.svg']}}},"                                                         \
        " {'id': 'box', 'prefab': 'things/box.prefab.json', 'removed': ['mover'],"                                   \
        "  'overrides': {'lid': {'components': {'mover': {'speed': 7, 'skins': ['art/a.svg']}}}}},"                  \
        " {'id': 'guard', 'components': {'aiBrain': {'behavior': 'ai/guard.brain'}}}]}",                             \
        "things/box.prefab.json",                                                                                    \
        "{'object': {'id': 'box', 'components': {'mover': {}}, 'children': [{'id': 'lid', 'components': {'mover': "  \
        "{}}}]}}",                                                                                                   \
        "ai/guard.brain", "tree { subtree \"ai/look.brain\" }", "ai/look.brain",                                     \
        "tree { task { print(\"look\"); wait(9) } }", "rules/mover.flow",                                            \
        "property speed: number = 1\nproperty skins: list<asset>\n"                                                  \
        "function twice(): number { return speed * 2 }\non start { print(\"speed {speed}\") }",                      \
        "words.flow",                                                                                                \
        "// mover.speed and \"art/a.svg\" stay in a comment.\nvar skin: asset = \"art/a.svg\"\n"                     \
        "on start {\n  let mover = 5\n  print(\"mover {mover} {self.mover.twice()} "                                 \
        "{self.mover.skins[0] == \"art/a.svg\"} {skin == self.spriteRenderer.assetLibraryId}\")\n"                   \
        "  print(self.hasComponent(\"mover\"))\n}",                                                                  \
        "json.flow.json",                                                                                            \
        "{'declarations': [{'variable': 'skin', 'type': 'asset', 'default': 'art/a.svg'}], 'nodes': ["               \
        " {'id': 's', 'type': 'on', 'subject': 'object.start'},"                                                     \
        " {'id': 'a', 'type': 'set', 'subject': 'spriteRenderer.assetLibraryId', 'values': {'value': 'art/a.svg'}}," \
        " {'id': 'b', 'type': 'set', 'subject': 'mover.speed', 'formulas': {'value': 'self.mover.speed + 1'}},"      \
        " {'id': 'c', 'type': 'call', 'subject': 'Debug.print', 'formulas': {'text': 'skin == \\'art/a.svg\\''}}],"  \
        " 'wires': [['s', '>then', 'a', '>'], ['a', '>then', 'b', '>'], ['b', '>then', 'c', '>']]}"
#define PRINTED "speed 1\ntrue\nmover 5 10 true true\ntrue\nspeed 5\nspeed 7\nlook\n"

static void assert_plays(const Desk *desk) {
    assert_text(desk_play(desk), PRINTED);
    assert_text(desk_play_saved(desk), PRINTED);
    g_assert_false(rn_project_is_modified(desk->project));
}

static void test_asset(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    assert_plays(desk);
    desk_move(desk, "art/a.svg", "new/" ODD ".svg");
    assert_plays(desk);
    assert_text(desk_read(desk, "art/a.svg"), NULL);
    assert_text(desk_read(desk, "new/" ODD ".svg"), IMAGE);
    assert_has(desk_read(desk, "main.scene.json"), "\"content\": \"art/a.svg\"");
    assert_has(desk_read(desk, "project.json"), "\"name\": \"art/a.svg\"");
    assert_has(desk_read(desk, "words.flow"), "// mover.speed and \"art/a.svg\" stay in a comment.\n"
                                              "var skin: asset = \"new/Héro <b> & \\\"co\\\" \\{1\\}.svg\"");
    desk_move(desk, "new", "newer/art");
    assert_plays(desk);
    desk_undo(desk);
    desk_undo(desk);
    assert_text(desk_play(desk), PRINTED);
    assert_text(desk_play_saved(desk), PRINTED);
    assert_text(desk_read(desk, "art/a.svg"), IMAGE);
}

static void test_graph(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    g_autofree char *before = desk_dump(desk);
    desk_move(desk, "rules/mover.flow", "walker.flow");
    assert_plays(desk);
    assert_has(desk_read(desk, "main.scene.json"), "\"name\": \"mover\"");
    assert_has(desk_read(desk, "words.flow"), "print(\"mover {mover} {self.walker.twice()} ");
    desk_undo(desk);
    assert_plays(desk);
    assert_text(desk_dump(desk), before);
}

static void test_start_scene_without_settings(void) {
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{'objects': [{'id': 'a', 'components': {'hi': {}}}]}",
                                          "hi.flow", "on start { print(1) }"));
    desk_move(desk, "main.scene.json", "levels/One.scene.json");
    assert_text(desk_play_saved(desk), "1\n");
    desk_undo(desk);
    assert_text(desk_play_saved(desk), "1\n");
    g_assert_false(rn_project_is_modified(desk->project));
}

static void test_unsaved_edits_stay_unsaved(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_set(desk, "main.scene.json", "background", "#123456");
    desk_move(desk, "art/a.svg", "b.svg");
    assert_text(desk_play_saved(desk), PRINTED);
    g_autofree char *saved = desk_read(desk, "main.scene.json");
    g_assert_null(strstr(saved, "#123456"));
    g_assert_true(rn_project_save(desk->project, NULL));
    assert_has(desk_read(desk, "main.scene.json"), "#123456");
    assert_plays(desk);
}

/* Whatever is moved wherever, the game plays the same, and undoing it all leaves the files as they were. */
static void test_random_moves(void) {
    static const char *const folders[] = {"", "art/", "x/", "x/é y/", "<&>/"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_move(desk, "art/a.svg", "a.svg");
    g_autofree char *before = desk_dump(desk);
    unsigned count = 0;
    for (unsigned i = 0; i < 60; i++) {
        const GPtrArray *paths = i % 4 == 3 ? rn_project_folders(desk->project) : rn_project_files(desk->project);
        g_autofree char *from = g_strdup(paths->pdata[g_rand_int_range(dice, 0, (int)paths->len)]);
        g_autofree char *to = g_strdup_printf("%sn%u%s", folders[g_rand_int_range(dice, 0, G_N_ELEMENTS(folders))], i,
                                              rn_path_ending(from));
        if (g_str_equal(from, RN_SETTINGS_FILE) || rn_path_is_within(to, from))
            continue;
        desk_move(desk, from, to);
        assert_plays(desk);
        count++;
    }
    while (count-- > 0)
        desk_undo(desk);
    assert_plays(desk);
    assert_text(desk_dump(desk), before);
}

static void test_refusals(void) {
    static const char *const cases[][3] = {
        {"art/a.svg", "../a.svg", "inside the project"},
        {"art/a.svg", "art/.a.svg", "dot"},
        {"art/a.svg", "a.wav", "another kind"},
        {"art", "art/inner", "into itself"},
        {"art", "things", "already"},
        {"words.flow", "two words.flow", "one word"},
        {"words.flow", "x/mover.flow", "that name"},
        {"words.flow", "health.flow", "built in"},
        {"project.json", "x.json", "cannot be moved"},
        {"art", "art~", "leaves out"},
    };
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        rn_edit_move_file(desk_begin(desk), desk->project, rn_builtin_catalog(), cases[i][0], cases[i][1], &error);
        assert_refused(&error, cases[i][2]);
        g_assert_null(rn_history_end(desk->history));
    }
    rn_edit_remove_file(desk_begin(desk), desk->project, "main.scene.json", &error);
    assert_refused(&error, "start scene");
    desk_end(desk);

    desk_move(desk, "art/a.svg", "b.svg");
    desk_put(desk, "art/a.svg", "another");
    g_assert_false(rn_step_check_disk(rn_history_peek_undo(desk->history), &error));
    assert_refused(&error, "art/a.svg");
}

static char *list_uses(const Desk *desk, const char *path) {
    g_autoptr(GArray) uses = rn_find_file_uses(desk->project, rn_builtin_catalog(), path);
    GString *list = g_string_new(NULL);
    for (const RnUse *use = (RnUse *)uses->data; use < (RnUse *)uses->data + uses->len; use++)
        g_string_append_printf(list, "%s:%s ", use->document->path, use->item ? use->item : "");
    return g_string_free(list, FALSE);
}

static void test_uses(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    assert_text(list_uses(desk, "art/a.svg"), "json.flow.json:a json.flow.json:c json.flow.json: main.scene.json:hero "
                                              "main.scene.json:box project.json: words.flow: ");
    assert_text(list_uses(desk, "rules"), "json.flow.json:b main.scene.json:hero main.scene.json:box project.json: "
                                          "things/box.prefab.json:box things/box.prefab.json:lid words.flow: ");
    assert_text(list_uses(desk, "ai/look.brain"), "ai/guard.brain: ");
    assert_text(list_uses(desk, "ai"), "main.scene.json:guard ");
}

static void test_trash(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    g_autofree char *before = desk_dump(desk);
    desk_set(desk, "things/box.prefab.json", "note", "unsaved");
    g_assert_true(rn_edit_remove_file(desk_begin(desk), desk->project, "things", NULL));
    g_assert_true(rn_edit_remove_file(desk->history, desk->project, "art/a.svg", NULL));
    desk_end(desk);
    g_assert_null(rn_project_find(desk->project, "things/box.prefab.json"));
    assert_text(desk_read(desk, "art/a.svg"), NULL);
    g_autofree char *trashed = g_build_filename(g_get_user_data_dir(), "Trash", "files", "a.svg", NULL);
    g_assert_true(g_file_test(trashed, G_FILE_TEST_IS_REGULAR));
    desk_undo(desk);
    assert_text(desk_dump(desk), before);
    assert_has(rn_document_to_text(rn_project_find(desk->project, "things/box.prefab.json")), "unsaved");
}

static void test_disk_without_trash(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    g_autofree char *trash = g_build_filename(g_get_user_data_dir(), "Trash", NULL);
    g_autofree char *aside = g_strconcat(trash, " aside", NULL);
    g_rename(trash, aside);
    g_assert_true(g_file_set_contents(trash, "", 0, NULL));
    g_assert_true(rn_edit_remove_file(desk_begin(desk), desk->project, "art/a.svg", NULL));
    desk_end(desk);
    desk_undo(desk);
    desk_redo(desk);
    assert_text(desk_read(desk, ".trash/a.svg"), IMAGE);
    assert_text(desk_read(desk, ".trash/a 2.svg"), IMAGE);
    g_unlink(trash);
}

static void test_undoing_a_saved_document(void) {
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{}"));
    RnDocument *scene = rn_edit_add_document(desk_begin(desk), desk->project, "a/" ODD ".scene.json", NULL);
    desk_end(desk);
    assert_text(desk_read(desk, scene->path), NULL);
    g_assert_true(rn_project_save(desk->project, NULL));
    desk_undo(desk);
    assert_text(desk_read(desk, scene->path), NULL);
    g_assert_false(rn_project_has_document(desk->project, scene));
    desk_redo(desk);
    assert_has(desk_read(desk, scene->path), "objects");
    g_assert_true(rn_project_has_document(desk->project, scene));
}

static void test_undoing_a_move_after_conversion(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_move(desk, "rules/mover.flow", "walker.flow");
    assert_plays(desk);
    g_assert_true(rn_project_convert_graph(desk->project, rn_project_find(desk->project, "walker.flow"), NULL));
    desk_undo(desk);
    assert_has(desk_read(desk, "rules/mover.flow.json"), "twice");
    assert_plays(desk);
}

static void rename_entry(const Desk *desk, RnTable table, const char *name, const char *new_name) {
    RnEdit edit = {desk_begin(desk), rn_project_settings(desk->project)};
    g_assert_true(rn_edit_rename_entry(edit, desk->project, rn_builtin_catalog(), table, name, new_name, NULL));
    desk_end(desk);
}

static void test_renaming_settings(void) {
    g_autoptr(Desk) desk =
        desk_new(FILES("project.json", "{'globals': {'Game': 'game'}, 'input': {'zap': ['Z']}, 'layers': ['zap', 'b']}",
                       "main.scene.json",
                       "{'objects': [{'id': 'a', 'components': {'rule': {}, 'collider2d': {'layer': 'zap', "
                       "'collidesWith': ['zap']}}}, {'id': 'b', 'components': {'platformerController': "
                       "{'jumpKey': 'zap'}}}]}",
                       "game.flow", "var score = 3", "rule.flow.json",
                       "{'nodes': [{'id': 's', 'type': 'on', 'subject': 'object.start'},"
                       " {'id': 'k', 'type': 'on', 'subject': 'Input.pressed', 'values': {'action': 'zap'}},"
                       " {'id': 'p', 'type': 'call', 'subject': 'Debug.print', 'formulas':"
                       "  {'text': '\\'zap {Game.score} {Input.isDown(\\'zap\\')} {self.collider2d.layer}\\''}}],"
                       " 'wires': [['s', '>then', 'p', '>']]}"));
    rename_entry(desk, RN_TABLE_GLOBALS, "Game", "World");
    rename_entry(desk, RN_TABLE_INPUT, "zap", "<shoot>");
    rename_entry(desk, RN_TABLE_LAYERS, "zap", ODD);
    assert_text(desk_play(desk), "zap 3 false " ODD "\n");
    assert_has(rn_document_to_text(rn_project_find(desk->project, "rule.flow.json")), "\"action\": \"<shoot>\"");
    assert_has(rn_document_to_text(rn_project_find(desk->project, "main.scene.json")), "\"jumpKey\": \"<shoot>\"");
    g_autoptr(GError) error = NULL;
    rn_table_check_name(desk->project, RN_TABLE_INPUT, "jump", &error);
    assert_refused(&error, "already");
}

static void test_mixer(void) {
    g_autoptr(Desk) desk = desk_new(FILES(
        "project.json", "{'sounds': [{'file': 'a.wav', 'bus': 'cave', 'gain': -3}]}", "a.wav", "", "main.scene.json",
        "{'objects': [{'id': 'a', 'components': {'rule': {}, 'audioEmitter': {'bus': 'Cave'}}}]}", "rule.flow.json",
        "{'nodes': [{'id': 's', 'type': 'on', 'subject': 'object.start'},"
        " {'id': 'v', 'type': 'call', 'subject': 'Mixer.setVolume', 'values': {'bus': 'Cave', 'volume': 0.5}},"
        " {'id': 'p', 'type': 'call', 'subject': 'Debug.print', 'formulas':"
        "  {'text': '\\'{Mixer.volume(\\'Cave\\')} {self.audioEmitter.bus}\\''}}],"
        " 'wires': [['s', '>then', 'v', '>'], ['v', '>then', 'p', '>']]}"));
    RnDocument *settings = rn_project_settings(desk->project);
    RnEdit edit = rn_history_begin(desk->history, settings, "", NULL);
    g_assert_true(rn_edit_add_bus(edit, desk->project, "Cave", NULL));
    rn_edit_add_effect(edit, (RnMixerPart){"Cave", "delay"});
    rn_edit_add_effect(edit, (RnMixerPart){"Cave", "reverb"});
    rn_edit_add_effect(edit, (RnMixerPart){"Music", "limiter"});
    rn_edit_remove_effect(edit, (RnMixerPart){"Music", "limiter"});
    rn_edit_advance_effect(edit, (RnMixerPart){"Cave", "reverb"});
    g_assert_true(rn_edit_rename_bus(edit, desk->project, rn_builtin_catalog(), "Cave", ODD, NULL));
    desk_end(desk);
    assert_text(desk_play(desk), "0.5 " ODD "\n");
    JsonNode *buses = rn_project_setting(desk->project, RN_KEY_BUSES);
    g_assert_cmpuint(json_array_get_length(json_node_get_array(buses)), ==, 1);
    assert_has(rn_json_to_line(buses), "\"reverb\": {}, \"delay\": {}");
    g_autoptr(GError) error = NULL;
    rn_bus_check_name(desk->project, NULL, "sfx", &error);
    assert_refused(&error, "already");

    desk_move(desk, "a.wav", "sounds/b.wav");
    RnSoundSettings sound = rn_sound_settings_read(rn_project_setting(desk->project, RN_KEY_SOUNDS), "sounds/b.wav");
    g_assert_cmpstr(sound.bus, ==, ODD);
    g_assert_cmpfloat(sound.gain, ==, -3);

    rn_edit_remove_bus(rn_history_begin(desk->history, settings, "", NULL), ODD);
    desk_end(desk);
    g_assert_null(rn_project_setting(desk->project, RN_KEY_BUSES));
    g_assert_null(rn_mixer_value(desk->project, (RnMixerPart){.sound = "sounds/b.wav"}, rn_sound_parameters));
    desk_undo(desk);
    assert_text(desk_play(desk), "0.5 " ODD "\n");
}

int main(int argc, char **argv) {
    desk_init(&argc, &argv);
    g_test_add_func("/moving/asset", test_asset);
    g_test_add_func("/moving/graph", test_graph);
    g_test_add_func("/moving/start-scene-without-settings", test_start_scene_without_settings);
    g_test_add_func("/moving/unsaved-edits-stay-unsaved", test_unsaved_edits_stay_unsaved);
    g_test_add_func("/moving/random-moves", test_random_moves);
    g_test_add_func("/moving/refusals", test_refusals);
    g_test_add_func("/moving/uses", test_uses);
    g_test_add_func("/moving/trash", test_trash);
    g_test_add_func("/moving/disk-without-trash", test_disk_without_trash);
    g_test_add_func("/moving/undoing-a-saved-document", test_undoing_a_saved_document);
    g_test_add_func("/moving/undoing-a-move-after-conversion", test_undoing_a_move_after_conversion);
    g_test_add_func("/moving/renaming-settings", test_renaming_settings);
    g_test_add_func("/moving/mixer", test_mixer);
    return g_test_run();
}
