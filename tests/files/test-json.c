#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <math.h>
#include <string.h>

static void assert_reads_as(const char *typed, const char *clean) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(RnJsonLines) lines = NULL;
    g_autoptr(JsonNode) node = rn_json_parse(typed, "a.json", &lines, diagnostics);
    if (!node)
        g_error("%s: %s", typed, rn_diagnostic_to_string(diagnostics->pdata[0]));
    g_autoptr(JsonNode) copy = rn_json_copy(node);
    g_autofree char *line = rn_json_to_line(copy);
    g_assert_cmpstr(line, ==, clean);
}

static void assert_one_problem(RnDiagnostics *diagnostics, unsigned line, const char *words) {
    g_assert_cmpuint(diagnostics->len, ==, 1);
    const RnDiagnostic *diagnostic = diagnostics->pdata[0];
    if (diagnostic->place.line != line || !strstr(diagnostic->message, words))
        g_error("expected “%s” on line %u, got %s", words, line, rn_diagnostic_to_string(diagnostic));
    g_assert_cmpstr(diagnostic->place.file, ==, "a.json");
}

static void assert_refused(const char *typed, unsigned line, const char *words) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_assert_null(rn_json_parse(typed, "a.json", NULL, diagnostics));
    assert_one_problem(diagnostics, line, words);
}

static void test_typed(void) {
    assert_reads_as("// Hi\n{\"b\": [1, 2,], /* x\n*/ \"a\": True,}\n// Bye", "{ \"b\": [1, 2], \"a\": true }");
    assert_reads_as("[+1, .5, 1., -0, -0.0, 1E2, 0.10]", "[1, 0.5, 1, 0, 0, 100, 0.1]");
    assert_reads_as("{\u00a0\"\":\u200b{}, \"x\": [[], null]}", "{ \"\": {}, \"x\": [[], null] }");
    assert_reads_as("\"a\t\\u00e9\\ud83d\\ude00\\/\\\\\\\"\\u0001 // b\"", "\"a\\té😀/\\\\\\\"\\u0001 // b\"");
    assert_reads_as("[123456789012345678, -12345678901234567890123]", "[123456789012345678, -1.2345678901234568e22]");
    assert_reads_as("[1e17, 1e-7, 0.30000000000000004]", "[1e17, 1e-7, 0.30000000000000004]");
    assert_reads_as("-5", "-5");
}

static void test_refused(void) {
    assert_refused("", 1, "empty");
    assert_refused("{}\n{}", 2, "end of the file");
    assert_refused("{\"a\": 1,\n\"\\u0061\": 2}", 2, "twice");
    assert_refused("[\n010]", 2, "zero");
    assert_refused("[1E400]", 1, "too large");
    assert_refused("[1.2.3]", 1, "1.2.3");
    assert_refused("[-]", 1, "a number");
    assert_refused("[-inf]", 1, "a number");
    assert_refused("[0x10]", 1, "x10");
    assert_refused("[NaN]", 1, "NaN");
    assert_refused("[\"\\u0000\"]", 1, "\\u0000");
    assert_refused("[\"\\ud83d\"]", 1, "\\ud83d");
    assert_refused("[\"art\\hero.png\"]", 1, "backslash");
    assert_refused("[\"abc\n]", 1, "closing quote");
    assert_refused("{\"a\": 1\n\"b\": 2}", 2, "comma");
    assert_refused("{“a”: 1}", 1, "straight");
    assert_refused("{'a': 1}", 1, "straight");
    assert_refused("{a: 1}", 1, "key in double quotes");
    assert_refused("[1,,2]", 1, "a value");
    assert_refused("[\n\n{\"a\":", 3, "cut short");
    assert_refused("[1 /* x", 1, "never ends");
    assert_refused("[1,\n<<<<<<< HEAD\n", 2, "merge");
}

static void test_nesting_limit(void) {
    for (size_t depth = RN_MAX_NESTING; depth <= RN_MAX_NESTING + 1; depth++) {
        g_autofree char *text = g_strnfill(2 * depth, ']');
        memset(text, '[', depth);
        if (depth == RN_MAX_NESTING)
            assert_reads_as(text, text);
        else
            assert_refused(text, 1, "nesting limit of 200");
    }
}

static void test_lines(void) {
    g_autoptr(RnJsonLines) lines = NULL;
    g_autoptr(JsonNode) root = rn_json_parse("\n{\"z\": [1,\n/*\n*/ 2],\n\"a\": null}", "a.json", &lines, NULL);
    JsonObject *object = json_node_get_object(root);
    g_assert_cmpuint(rn_json_line(lines, root), ==, 2);
    g_assert_cmpuint(rn_json_line(lines, json_array_get_element(json_object_get_array_member(object, "z"), 1)), ==, 4);
    g_assert_cmpuint(rn_json_line(lines, json_object_get_member(object, "a")), ==, 5);
    json_object_set_int_member(object, "a", 1);
    g_assert_cmpuint(rn_json_line(lines, json_object_get_member(object, "a")), ==, 0);
}

static void test_numbers_read_back(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        guint64 bits = (guint64)g_rand_int(random) << 32 | g_rand_int(random);
        double number;
        memcpy(&number, &bits, sizeof number);
        if (!isfinite(number))
            continue;
        g_autoptr(JsonNode) node = rn_json_new_number(number);
        g_autofree char *line = rn_json_to_line(node);
        g_autoptr(JsonNode) back = rn_json_parse(line, "a.json", NULL, NULL);
        g_assert_cmpfloat(json_node_get_double(back), ==, number);
    }
}

static void test_encodings(void) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    static const char *const texts[] = {"{é\n😀\n", "\ufeff{é\r\n😀\r\n", "{é\r😀\r"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++) {
            size_t size;
            char *data = g_convert(texts[j], -1, encodings[i], "UTF-8", NULL, &size, NULL);
            g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
            g_autofree char *text = rn_decode_text(bytes, "a.json", NULL);
            g_assert_cmpstr(text, ==, texts[0]);
        }
    }
}

static void assert_undecodable(const char *data, size_t size, unsigned line, const char *words) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_assert_null(rn_decode_text(bytes, "a.json", diagnostics));
    assert_one_problem(diagnostics, line, words);
}

static void test_bad_encodings(void) {
    assert_undecodable("{\r\n\"caf\xe9\"", 9, 2, "0xE9");
    assert_undecodable("{\n\n\0}", 5, 3, "zero byte");
    assert_undecodable("\xff\xfe{\0}", 5, 0, "UTF-16");
}

static void test_size_limit(void) {
    g_autofree char *blanks = g_strnfill(RN_MAX_FILE_BYTES + 1, ' ');
    g_autoptr(GBytes) inside = g_bytes_new_static(blanks, RN_MAX_FILE_BYTES);
    g_autofree char *text = rn_decode_text(inside, "a.json", NULL);
    g_assert_cmpuint(strlen(text), ==, RN_MAX_FILE_BYTES);
    assert_undecodable(blanks, RN_MAX_FILE_BYTES + 1, 0, "limit of 32 MiB");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json/typed", test_typed);
    g_test_add_func("/json/refused", test_refused);
    g_test_add_func("/json/nesting-limit", test_nesting_limit);
    g_test_add_func("/json/lines", test_lines);
    g_test_add_func("/json/numbers-read-back", test_numbers_read_back);
    g_test_add_func("/json/encodings", test_encodings);
    g_test_add_func("/json/bad-encodings", test_bad_encodings);
    g_test_add_func("/json/size-limit", test_size_limit);
    return g_test_run();
}
