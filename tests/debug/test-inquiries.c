/* Why a value is what it is, and why an event does not fire. */
#include "runtime/catalog.h"
#include "tests/debug/lab.h"

#define SCENE(objects) "main.scene.json", "{\"objects\": [" objects "]}"

/* Takes the inquiry. Gives its text, and the line of the node that it leads to or 0. */
static char *answer_of(Lab *lab, RnInquiry *inquiry) {
    const RnAnswer *answer;
    while (!(answer = rn_inquiry_work(inquiry, 100, &(double){0})))
        continue;
    const RnNode *node =
        answer->node ? rn_graph_find_node(rn_project_find(lab->project, answer->file)->graph, answer->node) : NULL;
    char *text = g_strdup_printf("%s @%u", answer->text, node ? node->line : 0);
    rn_inquiry_free(inquiry);
    return text;
}

#define expect_change(lab, name, key, field, pattern)                                                                \
    do {                                                                                                             \
        g_autofree char *text =                                                                                      \
            answer_of(lab, rn_inquire_change(rn_debugger_recording((lab)->debugger), rn_builtin_catalog(),           \
                                             rn_debugger_spot((lab)->debugger), lab_object(lab, name), key, field)); \
        assert_matches(text, pattern);                                                                               \
    } while (false)

#define expect_silence(lab, file, line, pattern)                                                            \
    do {                                                                                                    \
        g_autofree char *text =                                                                             \
            answer_of(lab, rn_inquire_silence(rn_debugger_recording((lab)->debugger), rn_builtin_catalog(), \
                                              rn_debugger_spot((lab)->debugger), RN_NONE, file,             \
                                              lab_node(lab, file, line, "*")));                             \
        assert_matches(text, pattern);                                                                      \
    } while (false)

#define CHANGERS                                                                                              \
    SCENE("{\"id\": \"a\", \"components\": {\"main\": {}, \"health\": {\"maxHp\": 10}, \"rigidBody2d\": {}, " \
          "\"collider2d\": {}}},"                                                                             \
          "{\"id\": \"b\", \"x\": 500, \"components\": {\"other\": {}}}"),                                    \
        "other.flow", "on start { waitTicks(4)\nfind(\"a\").health.damage(3)\nfind(\"a\").main.word = \"hit\" }"

#define MAIN(extra)                                                                    \
    "main.flow", "var word: text\nvar bag: list<number>\nproperty still: number = 2\n" \
                 "on tick {\n still = still\n if Time.tick == 2 {\n bag.add(5) } }\n"  \
                 "on start { waitTicks(8); for i from 1 to 5 {\n bag[0] = i\n self.width = 1 } }" extra

static void test_changes(void) {
    g_autoptr(Lab) lab = lab_new(FILES(CHANGERS, MAIN("")));
    lab_step(lab, 7);
    expect_change(lab, "a", "health", "hp", "b › Damage changed it from 10 to 7 at tick 4. @2");
    expect_change(lab, "a", "main", "word", "b › Set* changed it from “” to “hit” at tick 4. @3");
    expect_change(lab, "a", "main", "bag", "a › Add* changed it from [] to [5] at tick 2. @7");
    expect_change(lab, "a", "main", "still", "Nothing has changed it. It began as 2. @0");
    expect_change(lab, "a", RN_OBJECT_ID, "y", "Physics changed it from * at tick 6. @0");
    expect_change(lab, "b", "health", "hp", "It is not in the game*");

    rn_debugger_add_breakpoint(lab->debugger, "main.flow", lab_node(lab, "main.flow", 10, "Set*"), "i == 3");
    lab_step(lab, 1);
    g_assert_cmpint(rn_debugger_step(lab->debugger), ==, RN_HALT_STOPPED);
    expect_change(lab, "a", "main", "bag", "a › Set* changed it from [2] to [3] at tick 8. @9");
}

static void test_change_by_an_edit(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", "property speed: number = 1"));
    lab_step(lab, 4);
    lab_edit(lab, FILES(SCENE("{\"id\": \"a\", \"components\": {\"main\": {\"speed\": 5}}}")));
    expect_change(lab, "a", "main", "speed", "An edit changed it from 1 to 5 at tick 3. @0");
}

static void test_silence(void) {
    g_autoptr(Lab) lab = lab_new(FILES(
        SCENE("{\"id\": \"a\", \"components\": {\"main\": {}, \"health\": {}, \"timer\": {\"autoStart\": false},"
              " \"hazard\": {\"enabled\": false}, \"pickup\": {\"collectorGroup\": \"heroes\"}, \"collider2d\": {}}},"
              "{\"id\": \"b\", \"components\": {\"off\": {\"enabled\": false}}},"
              "{\"id\": \"c\", \"enabled\": false, \"components\": {\"asleep\": {}}},"
              "{\"id\": \"d\", \"paused\": true, \"components\": {\"frozen\": {}}}"),
        "unused.flow", "on tick { }", "off.flow", "on tick { }", "asleep.flow", "on tick { }", "frozen.flow",
        "on tick { }", "main.flow",
        "message lost()\nmessage late()\nmessage astray()\n"
        "on message lost { }\n"
        "on message late { }\n"
        "on message astray { }\n"
        "on start { send astray() to find(\"b\"); Input.press(\"fire\"); wait(9)\n"
        "  broadcast late() }\n"
        "on Input.pressed(\"jump\") { }\n"
        "when false { }\n"
        "on timer.completed { }\n"
        "on hazard.hurtSomething { }\n"
        "on proximitySensor.entered { }\n"
        "on pickup.collected { }\n"
        "on collider2d.collisionStart { }\n"
        "on health.died { }\n"
        "on tick { }\n"));
    lab_step(lab, 4);
    expect_silence(lab, "unused.flow", 1, "No object in the game has this graph*");
    expect_silence(lab, "off.flow", 1, "This graph is disabled on b*");
    expect_silence(lab, "asleep.flow", 1, "c, or an object above it, is disabled*");
    expect_silence(lab, "frozen.flow", 1, "d is paused*");
    expect_silence(lab, "main.flow", 4, "No node sends or broadcasts “lost”. @0");
    expect_silence(lab, "main.flow", 5, "No node that sends “late” has run* @8");
    expect_silence(lab, "main.flow", 6, "“astray” has been sent, but not to a * @7");
    expect_silence(lab, "main.flow", 9, "The event has happened 1 time, but not with the values*");
    expect_silence(lab, "main.flow", 10, "It has looked 3 times*");
    expect_silence(lab, "main.flow", 11, "The timer is not running*");
    expect_silence(lab, "main.flow", 12, "a’s Hazard is disabled*");
    expect_silence(lab, "main.flow", 13, "a has no Proximity Sensor*");
    expect_silence(lab, "main.flow", 14, "*“heroes”*");
    expect_silence(lab, "main.flow", 15, "No other object has a collider*");
    expect_silence(lab, "main.flow", 16, "Nothing is missing*");
    expect_silence(lab, "main.flow", 17, "It has fired 3 times, last at tick 3*");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inquiries/changes", test_changes);
    g_test_add_func("/inquiries/change-by-an-edit", test_change_by_an_edit);
    g_test_add_func("/inquiries/silence", test_silence);
    return g_test_run();
}
