/* The way in, and what becomes of a file once it is in a project. */
#include "tests/imports/sheets.h"

#include "graph/assets/png.h"
#include "graph/project/file-types.h"
#include "graph/project/playtests.h"

#include <string.h>

#define SHEET_OF(image)                                                                                                \
    "{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}, 'b': {'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}}}," \
    " 'animations': {'idle': ['b', 'a']}, 'meta': {'image': '" image "'}}"

static char *import(const Desk *desk, const Desk *outside, const char *path, RnDiagnostics *warnings, GError **error) {
    g_autofree char *file = g_build_filename(outside->root, path, NULL), *top = NULL;
    char *own = rn_import_file(file, desk->root, "art", &top, NULL, warnings, error);
    if (own) {
        rn_edit_claim_folder(desk_begin(desk), desk->project, top);
        desk_end(desk);
    }
    return own;
}

/* Hidden ones too. */
static unsigned count_entries(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(entries))
        count++;
    return count;
}

static void test_one_step(void) {
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    g_autoptr(Desk) outside = desk_new(FILES("sheets/hero.json", SHEET_OF("../images/hero.png"), "unused.txt", ""));
    put_png(outside, "images/hero.png", "rg");
    assert_text(import(desk, outside, "sheets/hero.json", NULL, NULL), "art/hero/sheets/hero.json");
    g_assert_cmpuint(rn_project_files(desk->project)->len, ==, 3);
    g_assert_cmpint(rn_project_file_hint(desk->project, "art/hero/sheets/hero.json"), ==, RN_HINT_IMAGE);
    desk_undo(desk);
    g_assert_cmpuint(count_entries(desk->root), ==, 1);
    desk_redo(desk);
    g_auto(Sheet) sheet = sheet_of(desk, "art/hero/sheets/hero.json");
    assert_text(sheet_draw(&sheet, "b"), "g");
    assert_text(import(desk, outside, "sheets/hero.json", NULL, NULL), "art/hero 2/sheets/hero.json");
}

static void test_missing_image(void) {
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    g_autoptr(Desk) outside =
        desk_new(FILES("a.json", SHEET_OF("G:\\\\Art\\\\a.png"), "b.json", SHEET_OF("gone/b.png")));
    g_autoptr(RnDiagnostics) warnings = rn_diagnostics_new();
    put_png(outside, "a.png", "rg");
    g_free(import(desk, outside, "a.json", warnings, NULL));
    g_assert_cmpuint(warnings->len, ==, 0);
    g_assert_true(rn_project_has_file(desk->project, "art/a/a.png"));

    g_free(import(desk, outside, "b.json", warnings, NULL));
    g_assert_cmpuint(warnings->len, ==, 1);
    g_auto(Sheet) without = sheet_of(desk, "art/b/b.json");
    g_assert_cmpstr(without.problems, ==, "“gone/b.png” is missing. Put it beside b.json.\n");
    assert_text(sheet_steps(&without, "idle"), "1 0");
    put_png(desk, "art/b/b.png", "bw");
    g_auto(Sheet) with = sheet_of(desk, "art/b/b.json");
    g_assert_cmpstr(with.problems, ==, "");
    assert_text(sheet_draw(&with, "b"), "w");
}

static void test_failure_changes_nothing(void) {
    static const char *const refusals[][2] = {
        {"small.json", "“b” is not inside"},
        {"hidden.json", "cannot use the name"},
        {"cut.json", "cut.json"},
        {"other.json", "not a level"},
        {"lone.png", "not a level"},
        {"cut.aseprite", "not an Aseprite"},
    };
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    g_autoptr(Desk) outside =
        desk_new(FILES("small.json", SHEET_OF("lone.png"), "hidden.json", SHEET_OF(".cache/a.png"), "cut.json",
                       "{'frames': [{'frame': {}, 'sourceSize'", "other.json", "{'frames': 3}", "cut.aseprite", "12"));
    put_png(outside, "lone.png", "r");
    put_png(outside, ".cache/a.png", "rg");
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        GError *error = NULL;
        g_assert_null(import(desk, outside, refusals[i][0], NULL, &error));
        assert_refused(&error, refusals[i][1]);
        g_assert_cmpuint(count_entries(desk->root), ==, 1);
    }
}

static void test_paths_stay_inside(void) {
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    g_autoptr(Desk) outside = desk_new(FILES("a/b/c/up.json", SHEET_OF("../../../up.png")));
    put_png(outside, "up.png", "rg");
    g_autofree char *parent = g_path_get_dirname(desk->root);
    const unsigned before = count_entries(parent);
    assert_text(import(desk, outside, "a/b/c/up.json", NULL, NULL), "art/up/a/b/c/up.json");
    g_assert_true(rn_project_has_file(desk->project, "art/up/up.png"));
    g_assert_cmpuint(count_entries(parent), ==, before);

    /* Nor does a build read what is outside. */
    g_autofree char *text = g_strdup_printf(SHEET_OF("../%s/up.png"), rn_path_name(outside->root));
    desk_put(desk, "out.json", text);
    g_auto(Sheet) sheet = sheet_of(desk, "out.json");
    g_assert_nonnull(strstr(sheet.problems, "is missing"));
}

static void test_numbered_frames(void) {
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    g_autoptr(Desk) outside = desk_new(FILES("hero_notes.txt", ""));
    put_png(outside, "hero_walk_08.png", "r");
    put_png(outside, "hero_walk_09.png", "ggg/ggg");
    put_png(outside, "hero_walk_10.png", "b");
    put_png(outside, "hero_idle.png", "w");
    put_png(outside, "coin1.png", "k");
    assert_text(import(desk, outside, "hero_walk_09.png", NULL, NULL), "art/hero/hero.frames");
    g_assert_cmpuint(rn_project_files(desk->project)->len, ==, 6);
    g_auto(Sheet) sheet = sheet_of(desk, "art/hero/hero.frames");
    assert_text(sheet_steps(&sheet, "idle"), "0");
    assert_text(sheet_steps(&sheet, "walk"), "1 2 3");
    assert_text(sheet_draw(&sheet, "hero_walk_10"), ".../.b.");
    put_png(desk, "art/hero/hero_walk_12.png", "k");
    g_auto(Sheet) longer = sheet_of(desk, "art/hero/hero.frames");
    assert_text(sheet_steps(&longer, "walk"), "1 2 3 4");
}

static void test_reloading(void) {
    g_autoptr(Desk) desk = desk_new(FILES("a.frames", "{\"clips\": [{\"first\": \"a1.png\"}]}"));
    put_png(desk, "a1.png", "r");
    put_png(desk, "a2.png", "g");
    rescan(desk);
    g_autoptr(GBytes) first = rn_project_read_image(desk->project, "a.frames", NULL, NULL);
    g_autoptr(GBytes) again = rn_project_read_image(desk->project, "a.frames", NULL, NULL);
    g_assert_true(first && first == again);
    g_autoptr(RnProject) other = rn_project_open_folder(desk->root);
    g_autoptr(GBytes) afresh = rn_project_read_image(other, "a.frames", NULL, NULL);
    g_assert_true(g_bytes_equal(first, afresh));

    put_png(desk, "a2.png", "bb");
    g_auto(Sheet) repainted = sheet_of(desk, "a.frames");
    assert_text(sheet_draw(&repainted, "1"), "bb");
    desk_put(desk, "a.frames", "{\"clips\": [{\"first\": \"a2.png\", \"loop\": false}]}");
    g_auto(Sheet) rewritten = sheet_of(desk, "a.frames");
    assert_text(sheet_steps(&rewritten, "idle"), "0 once");
}

static bool is_not_second(const char *path, void *unused) {
    return !g_str_equal(path, "a2.png");
}

/* A build works on such a part, which shares what has been converted and is soon freed. */
static void test_part_of_a_project(void) {
    g_autoptr(Desk) desk = desk_new(FILES("a.frames", "{\"clips\": [{\"first\": \"a1.png\"}]}"));
    put_png(desk, "a1.png", "r");
    put_png(desk, "a2.png", "g");
    rescan(desk);
    g_autoptr(RnProject) part = rn_project_part(desk->project, is_not_second, NULL);
    g_bytes_unref(rn_project_read_image(part, "a.frames", NULL, NULL));
    g_auto(Sheet) sheet = sheet_of(desk, "a.frames");
    assert_text(sheet_steps(&sheet, "idle"), "0 1");
}

static void test_playing(void) {
    g_autoptr(Desk) desk = desk_new(FILES("a.json", SHEET_OF("a.png"), "main.flow",
                                          "on tick { print(self.spriteRenderer.frame)\n quit() }", "main.scene.json",
                                          "{'objects': [{'id': 'a', 'components': {'spriteRenderer': "
                                          "{'assetLibraryId': 'a.json'}, 'spriteAnimator': {}, 'main': {}}}]}"));
    put_png(desk, "a.png", "rg");
    assert_text(desk_play_saved(desk), "b\n");
}

/* A signature, a chunk of one byte, and the end. */
static void test_png_lengths(void) {
    char png[] = "\x89PNG\r\n\x1a\n\0\0\0\1tEXt.CRC!\0\0\0\0IENDCRC!";
    g_autoptr(GBytes) whole = g_bytes_new(png, sizeof png - 1), cut = g_bytes_new(png, sizeof png - 2);
    png[8] = 0x70;
    g_autoptr(GBytes) boastful = g_bytes_new(png, sizeof png - 1);
    g_assert_true(rn_png_is_whole(whole));
    g_assert_false(rn_png_is_whole(cut));
    g_assert_false(rn_png_is_whole(boastful));
}

int main(int argc, char **argv) {
    desk_init(&argc, &argv);
    g_test_add_func("/imports/png-lengths", test_png_lengths);
    g_test_add_func("/imports/one-step", test_one_step);
    g_test_add_func("/imports/missing-image", test_missing_image);
    g_test_add_func("/imports/failure-changes-nothing", test_failure_changes_nothing);
    g_test_add_func("/imports/paths-stay-inside", test_paths_stay_inside);
    g_test_add_func("/imports/numbered-frames", test_numbered_frames);
    g_test_add_func("/imports/reloading", test_reloading);
    g_test_add_func("/imports/part-of-a-project", test_part_of_a_project);
    g_test_add_func("/imports/playing", test_playing);
    add_aseprite_tests();
    add_packed_tests();
    add_corpus_tests();
    return g_test_run();
}
