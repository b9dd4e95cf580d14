/* Importing from another project. */
#include "graph/edit/files/borrow.h"
#include "tests/library/desk.h"

#define SOURCE                                                                                                         \
    "project.json",                                                                                                    \
        "{'globals': {'Game': 'game', 'Other': 'unused'}, 'input': {'zap': ['Z'], 'b': ['B']},"                        \
        " 'layers': ['loot', 'c']}",                                                                                   \
        "main.scene.json", "{}", "chest.prefab.json",                                                                  \
        "{'object': {'id': 'chest', 'children': [{'id': 'c', 'prefab': 'coin.prefab.json'}]}}", "coin.prefab.json",    \
        "{'object': {'id': 'coin', 'components': {'coin': {'note': 'notes/a.txt'}, 'collider2d': {'layer': "           \
        "'loot'}}}}",                                                                                                  \
        "notes/a.txt", "theirs", "notes/b.txt", "b", "notes/unused.txt", "u", "unused.flow", "var x = 1", "game.flow", \
        "var score = 40", "types.flow", "enum Metal { Gold }", "maths.flow",                                           \
        "library\nfunction triple(x: number): number { return x * 3 }", "coin.flow",                                   \
        "property note: asset\nvar metal: Metal\nvar other: asset = \"notes/b.txt\"\n"                                 \
        "on start { print(\"{triple(Game.score)} {metal} {note} {Input.isDown(\"zap\")}\") }"

static char *borrow(const Desk *desk, const Desk *source, const char *path, bool expects_new) {
    g_autoptr(GError) error = NULL;
    bool is_new = !expects_new;
    char *own =
        rn_edit_borrow(desk_begin(desk), desk->project, rn_builtin_catalog(), source->project, path, &is_new, &error);
    g_assert_no_error(error);
    g_assert_cmpint(is_new, ==, expects_new);
    desk_end(desk);
    return own;
}

static char *list_files(const Desk *desk) {
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < rn_project_files(desk->project)->len; i++)
        g_string_append_printf(list, "%s|", (char *)rn_project_files(desk->project)->pdata[i]);
    return g_string_free(list, FALSE);
}

static void test_needs(void) {
    g_autoptr(Desk) source = desk_new(FILES(SOURCE));
    g_autoptr(Desk) desk =
        desk_new(FILES("main.scene.json", "{'objects': [{'id': 'a', 'prefab': 'chest.prefab.json'}]}"));
    g_autofree char *before = desk_dump(desk);
    assert_text(borrow(desk, source, "chest.prefab.json", true), "chest.prefab.json");
    assert_text(list_files(desk), "chest.prefab.json|coin.flow|coin.prefab.json|game.flow|main.scene.json|maths.flow|"
                                  "notes/a.txt|notes/b.txt|project.json|types.flow|");
    assert_text(desk_play(desk), "120 Gold notes/a.txt false\n");
    assert_text(borrow(desk, source, "coin.prefab.json", false), "coin.prefab.json");
    desk_undo(desk);
    assert_text(desk_dump(desk), before);
    g_assert_false(rn_project_is_modified(desk->project));
}

static void test_clashes(void) {
    g_autoptr(Desk) source = desk_new(FILES(SOURCE));
    g_autoptr(Desk) desk = desk_new(FILES(
        "project.json", "{'globals': {'Game': 'game'}}", "main.scene.json",
        "{'objects': [{'id': 'a', 'prefab': 'coin.prefab.json'}, {'id': 'b', 'prefab': 'coin 2.prefab.json'}]}",
        "coin.prefab.json", "{'object': {'id': 'coin', 'components': {'coin': {}}}}", "mine/coin.flow",
        "on start { print(Game.lives) }", "game.flow", "var lives = 3", "notes/a.txt", "mine", "notes/b.txt", "b"));
    assert_text(borrow(desk, source, "coin.prefab.json", true), "coin 2.prefab.json");
    assert_text(desk_play(desk), "3\n120 Gold notes/a 2.txt false\n");
    assert_text(desk_read(desk, "notes/a.txt"), "mine");
    assert_text(desk_read(desk, "notes/a 2.txt"), "theirs");
    assert_text(desk_read(desk, "notes/b 2.txt"), NULL);
    assert_has(desk_read(desk, "coin2.flow"), "Game2.score");
}

#define CAVE                                                                                                         \
    "main.scene.json", "{}", "cave.prefab.json",                                                                     \
        "{'object': {'id': 'cave', 'components': {'level': {'source': 'art/maps/cave.tmx'}}}}", "art/maps/cave.tmx", \
        "<map orientation='orthogonal' tilewidth='8' tileheight='8'><tileset source='../rock.tsx'/></map>",          \
        "art/rock.tsx", "<tileset><image source='rock.svg'/></tileset>", "art/rock.svg", "theirs", "art/unused.svg", \
        "u"

static void test_other_tools_files(void) {
    g_autoptr(Desk) source = desk_new(FILES(CAVE));
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{}"));
    assert_text(borrow(desk, source, "cave.prefab.json", true), "cave.prefab.json");
    assert_text(list_files(desk),
                "art/maps/cave.tmx|art/rock.svg|art/rock.tsx|cave.prefab.json|main.scene.json|project.json|");

    g_autoptr(Desk) taken = desk_new(FILES("main.scene.json", "{}", "art/rock.svg", "mine"));
    assert_text(borrow(taken, source, "cave.prefab.json", true), "cave.prefab.json");
    assert_has(desk_read(taken, "cave.prefab.json"), "\"art 2/maps/cave.tmx\"");
    assert_has(desk_read(taken, "art 2/rock.tsx"), "rock.svg");
    assert_text(desk_read(taken, "art 2/rock.svg"), "theirs");
    assert_text(desk_read(taken, "art/rock.svg"), "mine");
    assert_text(borrow(taken, source, "art/maps/cave.tmx", false), "art 2/maps/cave.tmx");
}

static void test_damaged_need(void) {
    g_autoptr(Desk) source = desk_new(FILES(SOURCE, "game.flow", "var score = ("));
    g_autoptr(Desk) desk = desk_new(FILES("main.scene.json", "{}"));
    g_autoptr(GError) error = NULL;
    bool is_new = false;
    rn_edit_borrow(desk_begin(desk), desk->project, rn_builtin_catalog(), source->project, "coin.flow", &is_new,
                   &error);
    assert_refused(&error, "game.flow is damaged");
    g_assert_null(rn_history_end(desk->history));
    assert_text(list_files(desk), "main.scene.json|project.json|");
}

int main(int argc, char **argv) {
    desk_init(&argc, &argv);
    g_test_add_func("/borrowing/needs", test_needs);
    g_test_add_func("/borrowing/clashes", test_clashes);
    g_test_add_func("/borrowing/other-tools-files", test_other_tools_files);
    g_test_add_func("/borrowing/damaged-need", test_damaged_need);
    return g_test_run();
}
