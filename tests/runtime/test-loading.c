/* A package is not trusted: one whose parts disagree is refused before anything runs. */
#include "runtime/catalog.h"
#include "runtime/schema/json.h"
#include "tests/runtime/play.h"

static const char *const *const game =
    FILES("project.json", "{\"globals\": {\"Game\": \"game\"}}", SCENE_WITH("\"health\": {}, \"timer\": {},"),
          "game.flow", "var score: number = 0\nfunction add(word: text) { score += word.length }", "main.flow",
          "message say(word: text, times: number)\nvar words: list<text> = [\"a\"]\nproperty other: object = \"a\"\n"
          "on start { send say(\"b\", 1) to self; broadcast say(\"c\", 2); self.health.damage(self.x + 1, self); "
          "words.shuffle() }\n"
          "on message say(word, times) queue { words.add(word); Game.add(word); print(Random.item(words)); wait(times "
          "/ 60) }\n"
          "on health.damaged(amount) of other { print(amount + self.health.hp); await self.timer.restart() }\n"
          "when Game.score > 0 { let (heard, word) = waitForEvent(message say); print(word); waitForAny(health.died, "
          "[self]) }\n"
          "on Input.pressed(\"jump\") ignore { print(self.health.isDead()) }");

/* Returns whether it loads, having played it if so. */
static bool loads(RnPackage *package) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){.budget = 10000}, &error);
    g_assert_true(world ? !error : error->domain == RN_PACKAGE_ERROR && g_utf8_validate(error->message, -1, NULL));
    for (unsigned tick = 0; world && tick < 6; tick++)
        rn_world_step(world);
    return world;
}

static JsonNode *read_entry(RnPackage *package, const char *name) {
    g_autofree char *text = rn_decode_text(rn_package_get(package, name), name, NULL);
    return rn_json_parse(text, name, NULL, NULL);
}

static void write_entry(RnPackage *package, const char *name, JsonNode *root) {
    g_autofree char *text = rn_json_to_line(root);
    package_set_text(package, name, text);
}

/* Whether the game loads with one key of its graph "main", or of one of that graph's handlers, replaced. */
static bool loads_with(int handler, const char *key, const char *value) {
    g_autoptr(RnPackage) package = package_build(game, NULL);
    g_autoptr(JsonNode) manifest = read_entry(package, RN_PACKAGE_MANIFEST);
    JsonObject *target =
        json_array_get_object_element(json_object_get_array_member(json_node_get_object(manifest), "graphs"), 1);
    g_assert_cmpstr(json_object_get_string_member(target, "name"), ==, "main");
    if (handler >= 0)
        target = json_array_get_object_element(json_object_get_array_member(target, "handlers"), handler);
    json_object_set_member(target, key, rn_json_parse(value, NULL, NULL, NULL));
    write_entry(package, RN_PACKAGE_MANIFEST, manifest);
    return loads(package);
}

static void test_manifest(void) {
    g_assert_true(loads_with(0, "mode", "\"ignore\""));
    g_assert_false(loads_with(0, "mode", "\"sideways\""));
    g_assert_false(loads_with(0, "body", "999"));
    g_assert_false(loads_with(0, "body", "0.5"));
    g_assert_false(loads_with(0, "filter", "0"));
    g_assert_false(loads_with(0, "event", "\"health.exploded\""));
    g_assert_false(loads_with(1, "event", "\"health.damaged\""));
    g_assert_false(loads_with(1, "event", "\"object.start\""));
    g_assert_false(loads_with(1, "anyObject", "true"));
    g_assert_false(loads_with(-1, "shape", "0"));
    g_assert_false(loads_with(-1, "shape", "99"));
    g_assert_false(loads_with(-1, "name", "\"game\""));
    g_assert_false(loads_with(-1, "name", "\"object\""));
    g_assert_false(loads_with(-1, "variables", "[1]"));
}

/* Copies a node, with `other` in place of the value that `*countdown` reaches zero at. */
static JsonNode *copy_replacing(JsonNode *node, int *countdown, const char *other) {
    if ((*countdown)-- == 0)
        return rn_json_parse(other, NULL, NULL, NULL);
    JsonArray *array = rn_json_as_array(node);
    if (array) {
        JsonArray *copy = json_array_new();
        for (unsigned i = 0; i < json_array_get_length(array); i++)
            json_array_add_element(copy, copy_replacing(json_array_get_element(array, i), countdown, other));
        return rn_json_new_array(copy);
    }
    if (!rn_json_as_object(node))
        return rn_json_copy(node);
    JsonObject *copy = json_object_new();
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);)
        json_object_set_member(copy, member.key, copy_replacing(member.value, countdown, other));
    return rn_json_new_object(copy);
}

/* Replaces each value of an entry in turn, by each of a few others. */
static void test_every_value(const void *name) {
    const char *const others[] = {"-1",
                                  "0",
                                  "1",
                                  "2",
                                  "3",
                                  "4",
                                  "5",
                                  "6",
                                  "7",
                                  "1e300",
                                  "null",
                                  "true",
                                  "[]",
                                  "{}",
                                  "\"\"",
                                  "\"object.tick\"",
                                  "\"message:say\"",
                                  "\"timer#x.completed\"",
                                  "\"main\"",
                                  "\"Input.pressed\""};
    g_autoptr(RnPackage) package = package_build(game, NULL);
    g_autoptr(JsonNode) original = read_entry(package, name);
    unsigned loaded = 0, refused = 0;
    for (int index = 0, countdown = -1; countdown < 0; index++) {
        for (unsigned i = 0; i < G_N_ELEMENTS(others); i++) {
            countdown = index;
            g_autoptr(JsonNode) root = copy_replacing(original, &countdown, others[i]);
            write_entry(package, name, root);
            *(loads(package) ? &loaded : &refused) += 1;
        }
    }
    g_assert_cmpuint(loaded, >, 0);
    g_assert_cmpuint(refused, >, 0);
}

/* Whether the game loads when the import or field `id` is given another id and keeps its types. */
static bool loads_renamed(RnPackage *original, const char *id, const char *other) {
    GBytes *code = rn_package_get(original, RN_PACKAGE_CODE);
    RnModuleError error;
    RnModule *module = rn_module_read(g_bytes_get_data(code, NULL), g_bytes_get_size(code), &error);
    unsigned renamed = 0;
    for (uint32_t i = 0; i < module->import_count + module->field_count; i++) {
        const char *const *place =
            i < module->import_count ? &module->imports[i].id : &module->fields[i - module->import_count].id;
        if (strcmp(*place, id) == 0) {
            *(const char **)place = other;
            renamed++;
        }
    }
    g_assert_cmpuint(renamed, >, 0);
    size_t size;
    void *bytes = rn_module_write(module, false, &size);
    g_autoptr(GBytes) changed = g_bytes_new_with_free_func(bytes, size, free, bytes), kept = g_bytes_ref(code);
    rn_module_free(module);
    rn_package_set(original, RN_PACKAGE_CODE, changed);
    bool result = loads(original);
    rn_package_set(original, RN_PACKAGE_CODE, kept);
    return result;
}

static void test_imports(void) {
    g_autoptr(RnPackage) package = package_build(game, NULL);
    g_assert_true(loads_renamed(package, "health.damage", "health#other.damage"));
    /* An older game names fewer parameters and results than a member has come to have. */
    g_assert_true(loads_renamed(package, "Debug.print", "Objects.create"));
    g_assert_false(loads_renamed(package, "Debug.print", "Save.keys"));
    g_assert_false(loads_renamed(package, "Debug.print", "Flow.wait"));
    g_assert_false(loads_renamed(package, "Debug.print", "Debug.shout"));
    g_assert_false(loads_renamed(package, "Debug.print", "await:Debug.print"));
    g_assert_false(loads_renamed(package, "Debug.print", "waitForEvent:message:say"));
    g_assert_false(loads_renamed(package, "Flow.wait", "send:say"));
    g_assert_false(loads_renamed(package, "Random.item", "Random.shuffle"));
    g_assert_false(loads_renamed(package, "await:timer.restart", "await:timer.stop"));
    g_assert_false(loads_renamed(package, "await:timer.restart", "Random.item"));
    g_assert_false(loads_renamed(package, "global:Game", "global:Other"));
    g_assert_false(loads_renamed(package, "health.hp", "team.name"));
    g_assert_false(loads_renamed(package, "object.x", "object.parent"));
    g_assert_false(loads_renamed(package, "object.x", "x"));
}

static void test_missing_parts(void) {
    const char *const parts[] = {RN_PACKAGE_MANIFEST, RN_PACKAGE_CODE, "main.scene.json"};
    for (unsigned i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(RnPackage) package = package_build(game, NULL);
        package_set_text(package, parts[i], "\xff garbage");
        g_assert_false(loads(package));
    }
    g_autoptr(RnPackage) empty = rn_package_new();
    g_assert_false(loads(empty));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/loading/manifest", test_manifest);
    g_test_add_data_func("/loading/every-value/manifest", RN_PACKAGE_MANIFEST, test_every_value);
    g_test_add_data_func("/loading/every-value/scene", "main.scene.json", test_every_value);
    g_test_add_func("/loading/imports", test_imports);
    g_test_add_func("/loading/missing-parts", test_missing_parts);
    return g_test_run();
}
