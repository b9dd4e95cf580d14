/* Every field and action of the catalog gets every bad value in turn. test-hostile.c mixes them at random instead.
 *
 * A round is a small play in which each statement has two objects of its own, one of them a dynamic body. They stand in
 * a row on a floor. Each first runs a few other statements with ordinary values, so that it is in the middle of
 * something, then its own with the round's bad value, and then a few more. `-m thorough` tries many more seeds. */
#include "runtime/catalog.h"
#include "tests/runtime/awkward.h"
#include "tests/runtime/pictures.h"
#include "tests/support/rounds.h"

#include <math.h>

enum {
    BAD_VALUES = 12, /* As many as `bad` has. */
    CRASH_ROUNDS = 4,
    ROUND_TICKS = 10,
};

static const char thing_graph[] =
    "var big: number = 1e308\n"
    "var hostile: bool\n"
    "var gone: object\n"
    "function bad(): number {\n"
    "  return [0, -1, 1e-300, 1e-6, 1e6, -3e9, 4e38, big, -big, big * 10, -big * 10, big * 10 - big * "
    "10][Round.value]\n"
    "}\n"
    /* With several parameters, one bad value would keep the rest from being looked at. */
    "function n(): number {\n"
    "  if hostile and (Round.seed == 1 or Random.chance(0.5)) { return bad() }\n"
    "  return Random.item([1, 2, random(0, 1), random(-100, 100), random(0, 500)])\n"
    "}\n"
    "function neighbor(): object { return Random.item(findNear(vec2(clamp(self.x, 0, 9999), 300), 99).concat([self])) "
    "}\n"
    "function thing(): object {\n"
    "  if hostile { return [self, gone, none, find(\"doomed\")][Round.value % 4] }\n"
    "  return neighbor()\n"
    "}\n"
    "function stir() { for i from 1 to 4 { poke(randomInt(Round.first, Round.last), false) } }\n"
    "function crash(other: object) {\n"
    "  if not Round.crashes { return }\n"
    "  print(\"crashed\"); let roll = randomInt(0, 5)\n"
    "  if roll < 2 { destroy(self) }\n"
    "  if roll == 1 or roll == 2 { destroy(other) }\n"
    "  if roll == 3 { other.removeComponent(Random.item([\"collider2d\", \"rigidBody2d\", subject])) }\n"
    "  if roll == 4 { other.enabled = false }\n"
    "  stir()\n"
    "}\n"
    "message begin(which: number)\n"
    "on message begin(which) {\n"
    "  gone = Objects.create(\"gone\", 0, 0); destroy(gone)\n"
    "  if Round.seed > 1 { stir(); waitTicks(2) }\n"
    "  poke(which, not Round.crashes); waitTicks(3); stir()\n"
    "}\n"
    "on collider2d.collisionStart(otherId) { crash(otherId) }\n"
    "on collider2d.collisionEnd(otherId) { crash(otherId) }\n";

static const char round_graph[] =
    "var first: number\nvar last: number\nvar value: number\nvar seed: number\nvar crashes: bool\n"
    "on start {\n"
    "  first = Save.getNumber(\"first\"); last = Save.getNumber(\"last\"); seed = Save.getNumber(\"seed\")\n"
    "  crashes = Save.getNumber(\"value\") < 0; value = max(Save.getNumber(\"value\"), 0)\n"
    "  let staggered = Save.getNumber(\"staggered\") > 0\n"
    "  for which from first to last {\n"
    "    let x = 62 * (which - first)\n"
    "    send begin(which) to spawn(\"bare.prefab.json\", x, 300)\n"
    "    send begin(which) to spawn(\"body.prefab.json\", x + 31, 300)\n"
    "    if staggered { waitTicks(1) }\n"
    "  }\n"
    "  Input.press(\"move_right\"); Input.press(\"jump\")\n"
    "  waitTicks(4); destroy(find(\"doomed\"))\n"
    "}\n";

#define FLOOR "{\"id\": \"floor\", \"y\": 332, \"width\": 20000, \"components\": {\"shape2d\": {}}}"

static const char scene[] = "{\"objects\": [" FLOOR ", {\"id\": \"doomed\", \"y\": 200, \"groups\": [\"things\"], "
                            "\"components\": {\"collider2d\": {}, \"rigidBody2d\": {}}}]}";

/* The members of an object's "components". */
static char *components_with(const RnDescriptor *subject, const char *fields, bool is_body) {
    GString *json = g_string_new(NULL);
    if (subject->kind == RN_DESCRIPTOR_COMPONENT)
        g_string_append_printf(json, "\"%s\": {%s}, ", subject->id, fields);
    if (rn_descriptor_find_field(subject, "domain"))
        g_string_append(json, "\"fluid2d\": {\"maxParticles\": 64}, ");
    for (const char *const *id = RN_CHOICES("collider2d", "rigidBody2d"); is_body && *id; id++)
        if (!g_str_equal(*id, subject->id))
            g_string_append_printf(json, "\"%s\": {}, ", *id);
    return g_string_free(json, FALSE);
}

static char *prefab_with(const RnDescriptor *subject, bool is_body) {
    g_autofree char *components = components_with(subject, awkward_starting_fields(subject), is_body);
    return g_strdup_printf("{\"object\": {\"id\": \"a\", \"groups\": [\"things\"], \"components\": {%s\"thing\": {}}}}",
                           components);
}

/* Each statement has an event of its own, since a fault ends the run that it is in. */
static RnPackage *build_game(const RnDescriptor *subject, const GPtrArray *statements) {
    g_autoptr(GString) graph = g_string_new(thing_graph);
    g_string_append_printf(graph, "%svar subject: text = \"%s\"\n", awkward_functions, subject->id);
    g_string_append(graph, "function poke(which: number, badly: bool) {\n");
    for (unsigned i = 0; i < statements->len; i++)
        g_string_append_printf(graph, "  if which == %u { send try%u(badly) to self }\n", i, i);
    g_string_append(graph, "}\n");
    for (unsigned i = 0; i < statements->len; i++)
        g_string_append_printf(graph,
                               "message try%u(badly: bool)\n"
                               "on message try%u(badly) { hostile = badly; if badly { print(\"tried %u\") }; %s }\n",
                               i, i, i, (char *)statements->pdata[i]);
    for (const RnEvent *event = subject->events; event && event->id; event++)
        if (subject->kind == RN_DESCRIPTOR_COMPONENT && !event->hidden)
            g_string_append_printf(graph, "on %s.%s { crash(neighbor()) }\n", subject->id, event->id);
    g_autofree char *bare = prefab_with(subject, false), *body = prefab_with(subject, true);
    return package_build(FILES("project.json", "{\"globals\": {\"Round\": \"round\"}}", "main.scene.json", scene,
                               "round.flow", round_graph, "thing.flow", graph->str, "bare.prefab.json", bare,
                               "body.prefab.json", body, "dot.svg", awkward_image, "a.tmx", awkward_level, "a.json",
                               awkward_rig, "a.timeline.json", awkward_timeline),
                         NULL);
}

static void play_through(Play *play, unsigned ticks) {
    play_step(play, ticks);
    assert_world_is_sane(play->world);
    cairo_surface_destroy(picture_of(play));
}

/* A negative `value` makes a round in which objects are destroyed inside collisions and the subject's events. */
static void play_round(RnPackage *package, unsigned first, unsigned last, int value, unsigned seed, bool is_staggered) {
    g_autoptr(JsonObject) saves = json_object_new();
    json_object_set_double_member(saves, "first", first);
    json_object_set_double_member(saves, "last", last);
    json_object_set_double_member(saves, "value", value);
    json_object_set_double_member(saves, "seed", seed);
    json_object_set_double_member(saves, "staggered", is_staggered);
    if (g_test_verbose())
        g_test_message("statements %u to %u, value %d, seed %u", first, last, value, seed);
    g_autoptr(Play) play = play_open(rn_package_ref(package),
                                     (RnWorldOptions){.seed = seed * 100 + value, .budget = 1000000, .saves = saves});
    play_through(play, ROUND_TICKS + (is_staggered ? last - first : 0));
    if (value < 0)
        g_assert_nonnull(strstr(play->printed->str, "crashed\n"));
    /* With the first seed nothing comes before the bad value, so nothing can keep it from being tried. */
    for (unsigned which = first; seed == 1 && value >= 0 && which <= last; which++) {
        g_autofree char *line = g_strdup_printf("tried %u\n", which);
        g_assert_nonnull(strstr(play->printed->str, line));
    }
}

static void test_in_play(const void *data) {
    const RnDescriptor *subject = data;
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    awkward_add_writes(statements, subject);
    awkward_add_calls(statements, subject);
    if (subject->kind == RN_DESCRIPTOR_COMPONENT)
        awkward_add_writes(statements, rn_catalog_find(rn_builtin_catalog(), RN_OBJECT_ID));
    g_autoptr(RnPackage) package = build_game(subject, statements);
    /* What one statement did to a service, such as pausing, would hide what the others do. Those of a service
     * without fields share a round, but have a tick each, since any of them may use up the budget. */
    bool is_service = subject->kind == RN_DESCRIPTOR_SERVICE;
    /* What is on the screen collides with nothing. interface/destroying.case destroys it inside its own events. */
    const char *own_or_brought = subject->requirements ? subject->requirements->id : subject->id;
    bool can_crash = !is_service && !g_str_equal(own_or_brought, "uiElement");
    unsigned batch = is_service && subject->fields ? 1 : statements->len;
    for (unsigned seed = 1; seed <= (g_test_thorough() ? 30 : ROUNDS(2)); seed++)
        for (unsigned first = 0; first < statements->len; first += batch)
            for (int value = can_crash ? -CRASH_ROUNDS : 0; value < BAD_VALUES; value++)
                play_round(package, first, first + batch - 1, value, seed, is_service);
}

/* A file's values bypass the setters, and are there before the component starts. The reader keeps them in range. */
static void test_in_a_file(const void *data) {
    const RnDescriptor *subject = data;
    static const double values[] = {0, 1e-300, -1e308, 1e308};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autoptr(GString) json = g_string_new("{\"objects\": [" FLOOR);
        unsigned count = 0;
        for (const RnField *field = subject->fields; field->about.id; field++) {
            const RnParameter *about = &field->about;
            if (about->type->kind != RN_TYPE_NUMBER || !rn_field_is_writable(field))
                continue;
            double value = rn_parameter_has_range(about) ? CLAMP(values[i], about->minimum, about->maximum) : values[i];
            const char *others = awkward_starting_fields(subject);
            g_autofree char *fields = g_strdup_printf("\"%s\": %.17g, %s", about->id,
                                                      about->hint == RN_HINT_INTEGER ? trunc(value) : value, others);
            for (int is_body = 0; is_body < 2; is_body++, count++) {
                g_autofree char *components = components_with(subject, fields, is_body);
                g_string_append_printf(json, ", {\"id\": \"o%u\", \"x\": %u, \"y\": 300, \"components\": {%s}}", count,
                                       31 * count, components);
            }
        }
        g_string_append(json, "]}");
        g_autoptr(Play) play =
            play_new(FILES("main.scene.json", json->str, "dot.svg", awkward_image, "a.tmx", awkward_level, "a.json",
                           awkward_rig, "a.timeline.json", awkward_timeline));
        play_through(play, ROUND_TICKS);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (const RnDescriptor *const *subject = rn_builtin_catalog()->descriptors; *subject; subject++) {
        g_autofree char *in_play = g_strdup_printf("/bad-input/%s/in-play", (*subject)->id);
        g_autofree char *in_a_file = g_strdup_printf("/bad-input/%s/in-a-file", (*subject)->id);
        g_test_add_data_func(in_play, *subject, test_in_play);
        if ((*subject)->kind == RN_DESCRIPTOR_COMPONENT)
            g_test_add_data_func(in_a_file, *subject, test_in_a_file);
    }
    return g_test_run();
}
