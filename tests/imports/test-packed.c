/* The JSON of TexturePacker and of Aseprite. */
#include "tests/imports/sheets.h"

#define BOX(x, y, w, h) "{'x': " #x ", 'y': " #y ", 'w': " #w ", 'h': " #h "}"

static void test_multipack(void) {
    g_autoptr(Desk) desk =
        desk_new(FILES("a-0.json",
                       "{'frames': {'turned': {'frame': " BOX(1, 0, 3, 2) ", 'rotated': true, 'spriteSourceSize': " BOX(
                           1, 1, 3, 2) ","
                                       " 'sourceSize': {'w': 5, 'h': 3}, 'pivot': {'x': 0.25, 'y': 1}}}, 'animations': "
                                       "{'spin': ['plain', 'lost', 'turned']},"
                                       " 'meta': {'image': 'a-0.png', 'related_multi_packs': ['a-1.json']}}",
                       "a-1.json",
                       "{'frames': [{'filename': 'plain', 'frame': " BOX(
                           0, 0, 2, 1) ", 'vertices': []}],"
                                       " 'meta': {'image': 'a-1.png', 'related_multi_packs': ['a-0.json']}}"));
    put_png(desk, "a-0.png", "kwr/k.g/kkb");
    put_png(desk, "a-1.png", "gw");
    g_auto(Sheet) sheet = sheet_of(desk, "a-0.json");
    assert_text(sheet_draw(&sheet, "turned"), "...../.rgb./.w.k.");
    assert_text(sheet_draw(&sheet, "plain"), "gw");
    assert_text(sheet_steps(&sheet, "spin"), "1 0");
    g_assert_cmpfloat(sheet.sheet->frames[0].pivot.x, ==, 0.25);
    g_assert_true(g_pattern_match_simple("*polygon packing*\n*“spin” goes without “lost”*", sheet.problems));
}

static void test_textures(void) {
    g_autoptr(Desk) desk = desk_new(FILES(
        "a.json",
        "{'textures': [{'image': 'x.png', 'frames': [{'filename': 'run/10.png', 'frame': " BOX(
            0, 0, 1, 1) "}]},"
                        " {'image': 'y.png', 'frames': [{'filename': 'run/9.png', 'frame': " BOX(0, 0, 1, 1) "}]}]}"));
    put_png(desk, "x.png", "r");
    put_png(desk, "y.png", "g");
    g_auto(Sheet) sheet = sheet_of(desk, "a.json");
    assert_text(sheet_steps(&sheet, "run"), "1 0");
    assert_text(sheet_draw(&sheet, "run/9.png"), "g");
}

static void test_tags_and_slices(void) {
    g_autoptr(Desk) desk = desk_new(FILES(
        "a.json",
        "{'frames': {'z': {'frame': " BOX(0, 0, 2, 1) ", 'duration': 250}, 'y': {'frame': " BOX(
            2, 0, 2, 1) "},"
                        " 'x': {'frame': " BOX(4, 0, 1, 1) ", 'spriteSourceSize': " BOX(
                            1, 0, 1,
                            1) ", 'sourceSize': {'w': 2, 'h': 1}}},"
                               " 'meta': {'image': 'a.png', 'frameTags': [{'name': 'back', 'from': 0, 'to': 2, "
                               "'direction': 'reverse'},"
                               " {'name': 'swing', 'from': 0, 'to': 2, 'direction': 'Ping-Pong'},"
                               " {'name': 'swing', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse', 'repeat': '3'},"
                               " {'name': 'late', 'from': 2, 'to': 3, 'direction': 'up'}], 'slices': ["
                               " {'name': 'eye', 'keys': [{'frame': 1, 'bounds': " BOX(
                                   1, 0, 1, 1) "}]},"
                                               " {'name': 'hand', 'keys': [{'frame': 0, 'bounds': " BOX(
                                                   1, 0, 1, 1) "}, {'frame': 1, 'bounds': " BOX(0, 0, 1, 1) "}]}]}}"));
    put_png(desk, "a.png", "rgbwk");
    g_auto(Sheet) sheet = sheet_of(desk, "a.json");
    g_assert_cmpfloat(sheet.sheet->frames[0].seconds, ==, 0.25);
    assert_text(sheet_steps(&sheet, "back"), "2 1 0");
    assert_text(sheet_steps(&sheet, "swing"), "0 1 2 1");
    assert_text(sheet_steps(&sheet, "swing 2"), "2 1 0 1 2 1 0 once");
    g_assert_cmpstr(sheet.problems, ==,
                    "Left out, since Runnel lacks it: the direction “up” of tags.\n"
                    "The tag “late” is left out, since the sheet lacks its frames.\n");
    assert_text(sheet_draw(&sheet, "x"), ".k");
    assert_text(sheet_draw(&sheet, "eye"), "w");
    assert_text(sheet_steps(&sheet, "hand"), "4 5 6");
    assert_text(sheet_draw(&sheet, "4"), "g");
    assert_text(sheet_draw(&sheet, "5"), "b");
    assert_text(sheet_draw(&sheet, "6"), ".");
}

void add_packed_tests(void) {
    g_test_add_func("/packed/multipack", test_multipack);
    g_test_add_func("/packed/textures", test_textures);
    g_test_add_func("/packed/tags-and-slices", test_tags_and_slices);
}
