/* Real sheets, where $RUNNEL_CORPUS has them. */
#include "tests/imports/sheets.h"

#include "graph/project/file-types.h"

#include <string.h>

static Sheet import(const Desk *desk, const char *file) {
    g_autoptr(GError) error = NULL;
    g_autofree char *top = NULL, *path = rn_import_file(file, desk->root, "", &top, NULL, NULL, &error);
    if (!path)
        g_error("%s: %s", file, error->message);
    Sheet sheet = sheet_of(desk, path);
    g_assert_nonnull(sheet.picture);
    g_assert_null(strstr(sheet.problems, "missing"));
    return sheet;
}

/* Aseprite made the one from the other. */
static void compare(const Sheet *native, const Sheet *exported) {
    g_assert_cmpuint(native->sheet->frame_count, ==, exported->sheet->frame_count);
    g_assert_cmpuint(native->sheet->clip_count, ==, exported->sheet->clip_count);
    for (unsigned i = 0; i < native->sheet->clip_count; i++) {
        g_autofree char *steps = sheet_steps(exported, native->sheet->clips[i].name);
        assert_text(sheet_steps(native, native->sheet->clips[i].name), steps);
    }
    for (unsigned i = 0; i < native->sheet->frame_count; i++) {
        const RnSpriteFrame *ours = &native->sheet->frames[i], *theirs = &exported->sheet->frames[i];
        g_assert_true(ours->full.x == theirs->full.x && ours->full.y == theirs->full.y);
        g_assert_cmpfloat(ours->seconds, ==, theirs->seconds);
        for (int y = 0; y < ours->full.y; y++)
            for (int x = 0; x < ours->full.x; x++)
                g_assert_cmphex(sheet_pixel(native, ours, x, y), ==, sheet_pixel(exported, theirs, x, y));
    }
}

static void test_folder(const void *name) {
    const char *root = find_corpus();
    if (!root)
        return;
    g_autofree char *folder = g_build_filename(root, name, NULL);
    g_autoptr(RnProject) corpus = rn_project_open_folder(folder);
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    const GPtrArray *files = rn_project_files(corpus);
    unsigned count = 0;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        const bool is_native = g_str_has_suffix(path, ".aseprite");
        const bool is_sheet = g_str_equal(name, "sprites") ? g_str_has_suffix(path, "1.png")
                                                           : is_native || g_str_has_suffix(path, ".json");
        if (!is_sheet || rn_file_kind(path) != RN_FILE_ASSET)
            continue;
        g_test_message("%s", path);
        g_autofree char *file = g_build_filename(folder, path, NULL);
        g_autofree char *twin = g_strdup_printf("%.*s.json", (int)(rn_path_ending(file) - file), file);
        g_auto(Sheet) sheet = import(desk, file);
        count++;
        if (is_native && g_file_test(twin, G_FILE_TEST_EXISTS)) {
            g_auto(Sheet) exported = import(desk, twin);
            compare(&sheet, &exported);
        }
    }
    g_assert_cmpuint(count, >, 0);
}

void add_corpus_tests(void) {
    g_test_add_data_func("/corpus/aseprite", "aseprite", test_folder);
    g_test_add_data_func("/corpus/texturepacker", "texturepacker", test_folder);
    g_test_add_data_func("/corpus/numbered", "sprites", test_folder);
}
