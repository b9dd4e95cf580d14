/* Recording, scrubbing and rewinding. */
#include "graph/project/template.h"
#include "runtime/catalog.h"
#include "runtime/render/renderer.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"
#include "tests/debug/lab.h"

enum {
    TICKS = 700
};

static void feed_tick(RnWorld *world, unsigned tick) {
    g_autoptr(GRand) random = g_rand_new_with_seed(tick);
    feed_at_random(world, random);
}

/* The straight run is of the code that ships. */
static void test_rewinds_reach_the_same_hash(const void *template) {
    g_autoptr(Lab) lab = lab_of_project(rn_template_open(template), (RnDebuggerOptions){.world.seed = 11});
    g_autoptr(RnPackage) package =
        rn_build(lab->project, rn_builtin_catalog(), &(RnCompileOptions){.strip = true}, NULL);
    g_autoptr(RnWorld) straight = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){.seed = 11}, NULL);
    guint64 hashes[TICKS];
    for (unsigned tick = 0; tick < TICKS; tick++) {
        feed_tick(straight, tick);
        rn_world_step(straight);
        hashes[tick] = rn_world_hash(straight);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    unsigned rewinds = 0;
    for (unsigned tick = 0; tick < TICKS; tick++) {
        feed_tick(rn_debugger_world(lab->debugger), tick);
        lab_step(lab, 1);
        if (tick > 1 && rewinds < 8 && g_rand_int_range(random, 0, 150) == 0) {
            tick = g_rand_int_range(random, 1, (int)tick + 1);
            lab_rewind(lab, tick);
            rewinds++;
        }
        g_assert_cmphex(lab_hash(lab), ==, hashes[tick]);
    }
    g_assert_cmpuint(rewinds, >, 2);
}

static GBytes *paint(RnPackage *package, const RnDisplayList *list) {
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 256, 180);
    cairo_t *cr = cairo_create(image);
    rn_renderer_present(renderer, list, cr, (RnVec2){256, 180});
    cairo_destroy(cr);
    cairo_surface_flush(image);
    GBytes *pixels =
        g_bytes_new(cairo_image_surface_get_data(image), (size_t)cairo_image_surface_get_stride(image) * 180);
    cairo_surface_destroy(image);
    return pixels;
}

static void test_pictures(void) {
    g_autoptr(Lab) lab = lab_of_project(rn_template_open(rn_template_find("stealth")), (RnDebuggerOptions){0});
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (unsigned i = 0; i < 4; i++) {
        lab_step(lab, 50);
        rn_world_draw(rn_debugger_world(lab->debugger), 1, list);
        g_ptr_array_add(pictures, paint(rn_debugger_package(lab->debugger), list));
    }
    g_assert_false(g_bytes_equal(pictures->pdata[0], pictures->pdata[1]));
    for (unsigned i = 4; i-- > 0;) {
        g_autoptr(RnMoment) moment = lab_past(lab, 50 * i + 49);
        g_assert_true(rn_moment_draw(moment, list));
        g_autoptr(GBytes) pixels = paint(rn_moment_package(moment), list);
        g_assert_true(g_bytes_equal(pixels, pictures->pdata[i]));
    }
}

/* Scrubbing is instant only among the ticks that are kept. The notices have a part of the memory too. */
static void test_a_minute_fits(void) {
    const unsigned ticks = 5 * RN_TICKS_PER_SECOND;
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++) {
        g_autoptr(Lab) lab = lab_of_project(rn_template_open(entry), (RnDebuggerOptions){0});
        for (unsigned tick = 0; tick <= ticks; tick++) {
            feed_tick(rn_debugger_world(lab->debugger), tick);
            lab_step(lab, 1);
        }
        rn_moment_free(lab_past(lab, ticks));
        g_assert_cmpuint(12 * rn_chronicle_size(rn_debugger_chronicle(lab->debugger)), <,
                         RN_DEFAULT_HISTORY_BYTES / 4 * 3);
    }
}

#define BUSY                                                                            \
    SCENE_WITH("\"shape2d\": {}, "), "imp.prefab.json",                                 \
        "{\"object\": {\"id\": \"imp\", \"components\": {\"imp\": {}}}}", "imp.flow",   \
        "on start { waitTicks(9); destroy(self) }", "main.flow",                        \
        "var word: text\non tick {\n self.x = Time.tick * 2; word = \"w{Time.tick}\"\n" \
        " if Time.tick % 5 == 0 {\n spawn(\"imp.prefab.json\", 0, 0) } }"

static void check_busy_moment(Lab *lab, unsigned tick) {
    g_autoptr(RnMoment) moment = lab_past(lab, tick);
    RnHandle object = lab_object(lab, "a");
    g_autofree char *x = moment_value(moment, object, RN_OBJECT_ID, "x"),
                    *word = moment_value(moment, object, "main", "word");
    g_assert_cmpuint(rn_moment_tick(moment), ==, tick);
    g_assert_cmpuint(g_ascii_strtoull(x, NULL, 10), ==, (guint64)tick * 2);
    g_assert_cmpuint(g_ascii_strtoull(word + 1, NULL, 10), ==, tick);
    unsigned count;
    rn_moment_objects(moment, &count);
    g_assert_cmpuint(count, ==, tick % 5 == 4 ? 2 : 3);
    g_autoptr(GHashTable) nodes = rn_moment_nodes(moment, object, "main.flow");
    g_assert_true(g_hash_table_contains(nodes, lab_node(lab, "main.flow", 5, "Spawn*")) == (tick % 5 == 0));
}

static void test_bounded(void) {
    const size_t most = 200000;
    g_autoptr(Lab) lab = lab_new_with(FILES(BUSY), (RnDebuggerOptions){.history_bytes = most});
    RnChronicle *chronicle = rn_debugger_chronicle(lab->debugger);
    lab_step(lab, 4000);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    check_busy_moment(lab, 3999);
    for (unsigned i = 0; i < 12; i++) {
        check_busy_moment(lab, g_rand_int_range(random, 10, 4000));
        g_assert_cmpuint(rn_chronicle_size(chronicle), <=, most);
        g_assert_cmpuint(rn_chronicle_size(chronicle), >, most / 2);
    }
    lab_step(lab, 10);
    for (unsigned tick = 4009; tick > 3950; tick--)
        check_busy_moment(lab, tick);
}

static void describe_notice(void *text, const RnIncident *notice) {
    g_string_append_printf(text, "%u: %s ×%u\n", notice->tick, notice->text, notice->count);
}

static char *describe_notices(Lab *lab) {
    rn_moment_free(lab_past(lab, rn_recording_length(rn_debugger_recording(lab->debugger)) - 1));
    GString *text = g_string_new(NULL);
    rn_chronicle_visit(rn_debugger_chronicle(lab->debugger), 1, G_MAXUINT, describe_notice, text);
    return g_string_free(text, FALSE);
}

#define EVENTFUL(formula)                                                                                            \
    "message poke()\nvar zero: number\non tick { if Time.tick == 2 { send poke() to self; send poke() to self } }\n" \
    "on message poke { }\nwhen Time.tick == 6 { print(" formula ") }"

static void test_notices_and_branching(void) {
    g_autoptr(Lab) lab =
        lab_new(FILES(SCENE_WITH("\"aiBrain\": {\"behavior\": \"g.brain\"}, "), "main.flow", EVENTFUL("1 / zero"),
                      "g.brain", "machine { state A { to B after 0.05 } state B { } }"));
    lab_step(lab, 8);
    lab_edit(lab, FILES("main.flow", EVENTFUL("4 + zero")));
    lab_step(lab, 1);
    g_autofree char *before = describe_notices(lab);
    assert_matches(before, "2: a › On*oke ×2\n6: a › When ×1\n1: a › A ×1\n4: a › B ×1\n"
                           "6: a › main › Divide: This is a division by zero* ×1\n8: Edited while playing ×1\n");
    g_string_truncate(lab->printed, 0);

    /* The mended graph meets the same situation. */
    lab_rewind(lab, 4);
    lab_expect(lab, "");
    lab_step(lab, 3);
    lab_expect(lab, "4\n");
    g_autofree char *after = describe_notices(lab);
    assert_matches(after, "2: * ×2\n6: a › When ×1\n1: a › A ×1\n4: a › B ×1\n5: Edited while playing ×1\n");
    guint64 hash = lab_hash(lab);
    lab_rewind(lab, 7);
    g_assert_cmphex(lab_hash(lab), ==, hash);
}

static void test_saves_are_recorded(void) {
    g_autoptr(JsonNode) saves = rn_json_parse("{\"best\": 41}", NULL, NULL, NULL);
    g_autoptr(Lab) lab = lab_new_with(
        FILES(SCENE_WITH(""), "main.flow", "on tick { Save.setNumber(\"best\", Save.getNumber(\"best\", 0) + 1) }"),
        (RnDebuggerOptions){.world.saves = json_node_get_object(saves)});
    lab_step(lab, 10);
    lab_rewind(lab, 2);
    lab_expect_value(lab, "Save.getNumber(\"best\", 0)", "43");
}

static void test_rewinding_from_the_end(void) {
    g_autoptr(Lab) lab =
        lab_new(FILES(SCENE_WITH(""), "main.flow", "on tick { print(Time.tick); if Time.tick == 3 { quit() } }"));
    lab_step(lab, 9);
    g_assert_cmpuint(rn_recording_length(rn_debugger_recording(lab->debugger)), ==, 4);
    rn_moment_free(lab_past(lab, 3));
    rn_debugger_begin_rewind(lab->debugger, 0);
    rn_debugger_cancel_rewind(lab->debugger);
    g_assert_true(rn_world_is_over(rn_debugger_world(lab->debugger)));
    lab_rewind(lab, 1);
    lab_step(lab, 1);
    lab_expect(lab, "1\n2\n3\n2\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (const RnTemplate *template = rn_templates(); template->id; template ++) {
        g_autofree char *path = g_strconcat("/history/rewinds-reach-the-same-hash/", template->id, NULL);
        g_test_add_data_func(path, template, test_rewinds_reach_the_same_hash);
    }
    g_test_add_func("/history/pictures", test_pictures);
    g_test_add_func("/history/a-minute-fits", test_a_minute_fits);
    g_test_add_func("/history/bounded", test_bounded);
    g_test_add_func("/history/notices-and-branching", test_notices_and_branching);
    g_test_add_func("/history/saves-are-recorded", test_saves_are_recorded);
    g_test_add_func("/history/rewinding-from-the-end", test_rewinding_from_the_end);
    return g_test_run();
}
