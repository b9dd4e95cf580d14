/* One table in the forms that spreadsheets save and people type. */
#include "graph/sheets/rows.h"
#include "graph/sheets/translations.h"

#define EXPECTED "[{\"name\":\"Épée, \\\"big\\\"\\nsword\",\"price\":1200.5},{\"name\":\"Axe €\",\"price\":-0.25}]"

static const RnType item = {RN_TYPE_RECORD, 2, "Item",
                            .members = (const RnTypeMember[]){{"name", &rn_type_text}, {"price", &rn_type_number}}};

static void check_no_assets(const void *context, const RnType *type, JsonNode *literal, RnDiagnostics *diagnostics) {
}

/* The rows without blanks outside texts; or the first problem. */
static char *read_bytes(const char *data, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    RnRowShape shape = {&item, (JsonNode *[]){NULL, NULL}, check_no_assets};
    g_autoptr(JsonNode) rows = rn_rows_read(bytes, "a.csv", &shape, problems);
    g_autoptr(JsonObject) languages = json_object_new();
    rn_translations_add(languages, bytes, "a.csv", &(gint64){RN_SPREADSHEET_ROOM}, NULL);
    return problems->len > 0 ? rn_diagnostic_to_string(problems->pdata[0]) : json_to_string(rows, FALSE);
}

static char *read_in(const char *encoding, const char *text) {
    size_t size;
    g_autofree char *data = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    return read_bytes(data, size);
}

static void test_forms(void) {
    static const char *const forms[] = {
        "name,price\n\"Épée, \"\"big\"\"\nsword\",1200.5\nAxe €,-.25",
        "Name;PRICE (gold)\r\n\"Épée, \"\"big\"\"\r\nsword\";1.200,50\r\nAxe €;-0,25\r\n",
        "Price list, 2nd; draft\r\r price \t name \r1 200,5\t\"Épée, \"\"big\"\"\rsword\"\r\t\r-25%\tAxe €\r\x1a",
        "sep=|\n|name|price||\n|\"Épée, \"\"big\"\"\nsword\"|1,200.5||\n|name|price\n# Axes\n|Axe €|-2.5E-1\n",
        "\"name\", \"price\"\n \"Épée, \"\"big\"\"\nsword\" , \"1'200.5\"\n\n\n\"Axe €\", \"-0,25\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *marked = g_strconcat("\xef\xbb\xbf", forms[i], NULL);
        for (const char *const *encoding = RN_CHOICES("UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"); *encoding;
             encoding++) {
            g_autofree char *plain = read_in(*encoding, forms[i]);
            g_autofree char *with_mark = read_in(*encoding, **encoding == 'U' ? marked : forms[i]);
            g_assert_cmpstr(plain, ==, EXPECTED);
            g_assert_cmpstr(with_mark, ==, EXPECTED);
        }
    }
}

static void assert_gives(const char *text, const char *part) {
    g_autofree char *result = read_bytes(text, strlen(text));
    if (!strstr(result, part))
        g_error("%s gave %s, which lacks %s", text, result, part);
}

static void test_numbers_in_doubt(void) {
    assert_gives("name,price\na,1.250", ":1.25}");
    assert_gives("name;price\na;1,250", ":1.25}");
    assert_gives("name;price\na;1.250\nb;0,5", ":1250");
    assert_gives("name;price\na;1.250\nb;0.5", ":1.25}");
    assert_gives("name;price\na;1.250", "a.csv:2: error: Row 2, column B (price): “1.250” can be");
    assert_gives("name\tprice\na\t1,250", "can be a fraction");
    assert_gives("name,price\na,1,5", "Row 2, column C: This cell has no heading");
    assert_gives("name;price\na;1,2,3", "is not a number");
}

static void test_what_is_not_guessed(void) {
    assert_gives("name,price\n\"Run\" she said,1", "\\\"Run\\\" she said");
    /* Windows-1251, and UTF-8 with one stray byte. */
    assert_gives("name,price\n\xd2\xee\xef\xee\xf0,1", "a.csv:2: error: The byte 0xD2");
    assert_gives("name,price\nÉpée,1\nb\xe9t,2", "a.csv:3: error: The byte 0xE9");
}

/* Each language repeats the key, so a small file could make a game that is too large to load. */
static void test_what_swells_is_refused(void) {
    g_autofree char *key = g_strnfill(1 << 20, 'k');
    g_autoptr(GString) header = g_string_new("key"), row = g_string_new(key);
    for (int letter = 'a'; letter <= 'z'; letter++) {
        g_string_append_printf(header, ",a%c", letter);
        g_string_append(row, ",text");
    }
    g_string_append_printf(header, "\n%s", row->str);
    g_autoptr(GBytes) bytes = g_bytes_new(header->str, header->len);
    g_autoptr(JsonObject) languages = json_object_new();
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    rn_translations_add(languages, bytes, "a.csv", &(gint64){RN_SPREADSHEET_ROOM}, problems);
    g_assert_cmpuint(problems->len, ==, 1);
    g_assert_nonnull(strstr(((RnDiagnostic *)problems->pdata[0])->message, "16 MiB"));
    g_assert_cmpuint(json_object_get_size(json_object_get_object_member(languages, "az")), ==, 0);
}

static void test_noise(void) {
    const char *const *pieces = RN_CHOICES("name", "price", "key", "en", ",", ";", "\t", "\n", "\"", "1", ".", "é",
                                           "\xe9", " ", "sep=", "(", ")", "%", "-");
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    unsigned readable = 0;
    for (unsigned round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(round % 2 ? "name,price,key,en\n" : "");
        for (int count = g_rand_int_range(random, 0, 20); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, (int)g_strv_length((char **)pieces))]);
        g_autofree char *result = read_bytes(text->str, text->len);
        g_assert_true(g_utf8_validate(result, -1, NULL) && (*result == '[' || g_str_has_prefix(result, "a.csv:")));
        readable += *result == '[';
    }
    g_assert_cmpuint(readable, >, 300);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sheets/forms", test_forms);
    g_test_add_func("/sheets/numbers-in-doubt", test_numbers_in_doubt);
    g_test_add_func("/sheets/what-is-not-guessed", test_what_is_not_guessed);
    g_test_add_func("/sheets/what-swells-is-refused", test_what_swells_is_refused);
    g_test_add_func("/sheets/noise", test_noise);
    return g_test_run();
}
