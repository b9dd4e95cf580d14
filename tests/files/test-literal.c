#include "runtime/schema/choices.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <string.h>

static const RnParameter number = {.type = &rn_type_number}, flag = {.type = &rn_type_bool},
                         color = {.type = &rn_type_color}, point = {.type = &rn_type_vec2},
                         text = {.type = &rn_type_text}, asset = {.type = &rn_type_asset},
                         object = {.type = &rn_type_object}, gradient = {.type = &rn_type_gradient},
                         shape = {.type = &rn_type_text, .choices = RN_CHOICES("box", "circle")};

static void assert_cleans(const RnParameter *parameter, const char *typed, const char *expected) {
    g_autoptr(JsonNode) literal = rn_json_parse(typed, NULL, NULL, NULL);
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) clean = rn_literal_clean(parameter, literal, &problem);
    g_assert_cmpstr(problem, ==, NULL);
    g_autofree char *line = rn_json_to_line(clean);
    g_assert_cmpstr(line, ==, expected);
}

static void assert_refused(const RnParameter *parameter, const char *typed, const char *words) {
    g_autoptr(JsonNode) literal = rn_json_parse(typed, NULL, NULL, NULL);
    g_autofree char *problem = NULL;
    g_assert_null(rn_literal_clean(parameter, literal, &problem));
    if (!strstr(problem, words))
        g_error("expected “%s” in: %s", words, problem);
}

static void test_clean(void) {
    assert_cleans(&number, "\" 12.50 \"", "12.5");
    assert_cleans(&number, "\"−3\"", "-3");
    assert_cleans(&flag, "\"TRUE\"", "true");
    assert_cleans(&flag, "0", "false");
    assert_cleans(&color, "\"#F80\"", "\"#ff8800\"");
    assert_cleans(&color, "\"1A2B3CFF\"", "\"#1a2b3c\"");
    assert_cleans(&color, "\"#1A2B3C80\"", "\"#1a2b3c80\"");
    assert_cleans(&point, "{\"y\": \"2\", \"x\": 1}", "[1, 2]");
    assert_cleans(&text, "12", "\"12\"");
    assert_cleans(&shape, "\"Circle \"", "\"circle\"");
    assert_cleans(&asset, "\"./art\\\\old/..//a b.png\"", "\"art/a b.png\"");
    assert_cleans(&object, "\"\"", "null");
    assert_cleans(&gradient, "[{\"color\": \"#FFF\", \"at\": \"1\"}]", "[{ \"color\": \"#ffffff\", \"at\": 1 }]");
}

static void test_refused(void) {
    assert_refused(&number, "\"1,5\"", "decimal point");
    assert_refused(&number, "\"nan\"", "number");
    assert_refused(&number, "\"0x10\"", "number");
    assert_refused(&number, "\"1e999\"", "number");
    assert_refused(&number, "\"12px\"", "12px");
    assert_refused(&flag, "2", "true or false");
    assert_refused(&color, "\"#12345\"", "colour");
    assert_refused(&point, "[1, 2, 3]", "two numbers");
    assert_refused(&shape, "\"circel\"", "Did you mean “circle”");
    assert_refused(&shape, "\"star\"", "box, circle");
    assert_refused(&gradient, "[{\"colour\": \"#fff\"}]", "Did you mean “color”");
    assert_refused(&asset, "\"art/../../a.png\"", "outside");
    assert_refused(&asset, "\"/a.png\"", "outside");
    assert_refused(&asset, "\"C:\\\\a.png\"", "outside");
    assert_refused(&asset, "\"./:code\"", "outside");
}

static void assert_default(const RnParameter *parameter, const char *expected) {
    g_autoptr(JsonNode) literal = rn_literal_default(parameter);
    g_autofree char *line = rn_json_to_line(literal);
    g_assert_cmpstr(line, ==, expected);
}

static void test_defaults(void) {
    assert_default(&shape, "\"box\"");
    assert_default(&color, "\"#00000000\"");
    assert_default(&object, "null");
    assert_default(&gradient, "[]");
    assert_default(&(RnParameter){.type = &rn_type_bool, .default_number = 1}, "true");
    assert_default(&(RnParameter){.type = &rn_type_vec2, .default_text = "[0,980]"}, "[0, 980]");
}

static void test_choices_read_as_words(void) {
    const char *const labels[][2] = {{"wipeLeft", "Wipe Left"}, {"top-left", "Top Left"}, {"ai", "AI"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_autofree char *label = rn_choice_label(labels[i][0]);
        g_assert_cmpstr(label, ==, labels[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/literal/clean", test_clean);
    g_test_add_func("/literal/refused", test_refused);
    g_test_add_func("/literal/defaults", test_defaults);
    g_test_add_func("/literal/choices-read-as-words", test_choices_read_as_words);
    return g_test_run();
}
