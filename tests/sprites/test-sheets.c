/* Cutting, editing and keeping sheets. */
#include "graph/edit/files/borrow.h"
#include "graph/edit/files/sprite-sheets.h"
#include "tests/library/desk.h"
#include "tests/sprites/sprites.h"

static JsonNode *parse(const char *text) {
    g_autofree char *quoted = with_quotes(text);
    return rn_json_parse(quoted, "", NULL, NULL);
}

static RnSpriteSheet *cut(const char *entry, double width, double height) {
    g_autoptr(JsonNode) json = parse(entry);
    return rn_sprite_sheet_new(json_node_get_object(json), (RnVec2){width, height});
}

/* 2 + 10 + 3 + 10 + 3 + 10 + 2 is 40 across, and 2 + 8 + 3 + 8 + 2 is 23 down. */
static void test_grids(void) {
    for (const char *const *entry =
             RN_CHOICES("{'grid': 'size', 'cellWidth': 10, 'cellHeight': '8', 'margin': 2, 'spacing': 3}",
                        "{'grid': 'Count', 'columns': 3, 'rows': 2, 'margin': 2, 'spacing': 3}");
         *entry; entry++) {
        g_autoptr(RnSpriteSheet) sheet = cut(*entry, 40, 23);
        g_assert_cmpuint(sheet->frame_count, ==, 6);
        const RnSpriteFrame *last = rn_sprite_sheet_find_frame(sheet, "5");
        g_assert_true(last->corner.x == 28 && last->corner.y == 13 && last->size.x == 10 && last->size.y == 8);
    }
    g_autoptr(RnSpriteSheet) fine = cut("{'grid': 'size', 'cellWidth': 0, 'cellHeight': -1e300}", 16384, 16384);
    g_assert_cmpuint(fine->frame_count, ==, RN_MAX_SHEET_FRAMES);
    g_autoptr(RnSpriteSheet) odd = cut("{'grid': 'count', 'margin': 99, 'frames': [7, {'x': 500}], 'clips': [[], "
                                       "{'frames': '1-0,,0-,-1,99999999999999999999999'}]}",
                                       40, 23);
    g_assert_true(odd->frame_count == 2 && odd->frames[1].corner.x == 39 && odd->frames[1].size.x == 1);
    g_assert_cmpuint(odd->clips[1].step_count, ==, 2);
}

static void test_directions(void) {
    static const char *const expected[] = {"012", "210", "0121", "2101", "01210"};
    g_autoptr(RnSpriteSheet) sheet =
        cut("{'grid': 'count', 'clips': [{'frames': '0-2'}, {'frames': '0-2', 'direction': 'reverse'}, "
            "{'frames': '0-2', 'direction': 'pingPong'}, {'frames': '0-2', 'direction': 'pingPongReverse'}, {'frames': "
            "'0-2', 'direction': 'pingPong', 'loop': false}]}",
            40, 10);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autoptr(GString) steps = g_string_new(NULL);
        for (unsigned step = 0; step < sheet->clips[i].step_count; step++)
            g_string_append_printf(steps, "%u", sheet->clips[i].steps[step]);
        g_assert_cmpstr(steps->str, ==, expected[i]);
    }
}

static Desk *game_new(void) {
    return desk_new(FILES("art/a.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"40\" height=\"10\"/>",
                          "project.json",
                          "{'sheets': [{'image': 'art/a.svg', 'frames': [{'name': 'art'}, {'name': 'b'}], 'clips': "
                          "[{'name': 'idle', 'frames': 'art, b'}]}]}",
                          "main.scene.json",
                          "{'objects': [{'id': 'a', 'components': {'spriteRenderer': {'assetLibraryId': 'art/a.svg'}, "
                          "'spriteAnimator': {}, 'main': {}}}]}",
                          "main.flow", "on start { print(self.spriteRenderer.frame) }"));
}

static void test_moving(void) {
    g_autoptr(Desk) desk = game_new();
    desk_move(desk, "art/a.svg", "art/b.svg");
    desk_move(desk, "art", "pictures");
    g_assert_nonnull(rn_project_find_sheet(desk->project, "pictures/b.svg"));
    assert_text(desk_play(desk), "art\n");
    assert_text(desk_play_saved(desk), "art\n");
    desk_undo(desk);
    desk_undo(desk);
    assert_text(desk_play_saved(desk), "art\n");
}

static void test_shipping_and_borrowing(void) {
    g_autoptr(Desk) desk = game_new();
    g_autoptr(RnPackage) built = rn_build(desk->project, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(GBytes) file = rn_package_write(built);
    g_autoptr(Play) play = play_open(rn_package_read(file, NULL), (RnWorldOptions){0});
    play_step(play, 1);
    play_expect(play, "art\n");
    g_autoptr(Desk) other = desk_new(FILES("main.scene.json", "{}"));
    bool is_new;
    g_autofree char *path = rn_edit_borrow(desk_begin(other), other->project, rn_builtin_catalog(), desk->project,
                                           "art/a.svg", &is_new, NULL);
    desk_end(other);
    g_assert_nonnull(rn_project_find_sheet(other->project, path));
}

static void rename_frame(const Desk *desk, const char *values, GError **error) {
    g_autoptr(JsonNode) json = parse(values);
    rn_edit_set_sheet_part((RnEdit){desk_begin(desk), rn_project_settings(desk->project)},
                           (RnSheetPart){"art/a.svg", RN_KEY_FRAMES, 0}, json_node_get_object(json), error);
    rn_history_end(desk->history);
}

static void test_editing(void) {
    g_autoptr(Desk) desk = game_new();
    RnDocument *settings = rn_project_settings(desk->project);
    g_autofree char *before = rn_document_to_text(settings);
    GError *error = NULL;
    rename_frame(desk, "{'name': 'B'}", &error);
    assert_refused(&error, "already");
    rename_frame(desk, "{'name': '1-2'}", &error);
    assert_refused(&error, "numbers");
    rename_frame(desk, "{'name': 'sword'}", NULL);
    assert_text(desk_play(desk), "sword\n");
    rn_edit_remove_sheet_part((RnEdit){desk_begin(desk), settings}, (RnSheetPart){"art/a.svg", RN_KEY_FRAMES, 0});
    desk_end(desk);
    assert_text(desk_play(desk), "b\n");
    desk_undo(desk);
    desk_undo(desk);
    assert_text(rn_document_to_text(settings), before);
}

void add_sheet_tests(void) {
    g_test_add_func("/sheets/grids", test_grids);
    g_test_add_func("/sheets/directions", test_directions);
    g_test_add_func("/sheets/moving", test_moving);
    g_test_add_func("/sheets/shipping-and-borrowing", test_shipping_and_borrowing);
    g_test_add_func("/sheets/editing", test_editing);
}
