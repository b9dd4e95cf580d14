#include "graph/sheets/translations.h"

#include "runtime/schema/descriptor.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/languages.h"

#include <string.h>

enum {
    MOST_LANGUAGES = 250
};

/* -1 if there is none. `id` is also Indonesian, so it is the key only where it comes first. */
static int find_key_column(const GPtrArray *cells) {
    int first = -1;
    for (unsigned i = 0; i < cells->len; i++) {
        g_autofree char *heading = rn_heading_fold(cells->pdata[i]);
        if (g_str_equal(heading, "key") || g_str_equal(heading, "keys"))
            return (int)i;
        first = first < 0 && *heading ? (int)i : first;
    }
    return first >= 0 && g_ascii_strcasecmp(cells->pdata[first], "id") == 0 ? first : -1;
}

/* Of “fr” or “French (fr)”; or NULL. */
static char *language_of(const char *heading) {
    const char *opening = g_str_has_suffix(heading, ")") ? strrchr(heading, '(') : NULL;
    g_autofree char *code = opening ? g_strndup(opening + 1, strlen(opening) - 2) : g_strdup(heading);
    return rn_language_clean(code);
}

static unsigned count_known(const GPtrArray *cells, const void *unused) {
    int key = find_key_column(cells);
    unsigned count = 0;
    for (unsigned i = 0; key >= 0 && i < cells->len; i++) {
        g_autofree char *language = (int)i == key ? NULL : language_of(cells->pdata[i]);
        count += language != NULL;
    }
    return count;
}

static bool is_for_translators(const char *heading) {
    g_autofree char *word = rn_heading_fold(heading);
    return *heading == '_' || *heading == '#' ||
           g_strv_contains(RN_CHOICES("note", "notes", "comment", "comments", "context", "description"), word);
}

/* The texts of a column's language, or NULL if it has none. */
static JsonObject *open_column(RnSpreadsheet *sheet, unsigned column, JsonObject *languages, GHashTable *seen) {
    const char *heading = rn_spreadsheet_cell(&sheet->header, column);
    if (!*heading || is_for_translators(heading))
        return NULL;
    g_autofree char *language = language_of(heading);
    if (!language) {
        rn_spreadsheet_complain(
            sheet, RN_PROBLEM_IGNORED_VALUE, &sheet->header, column,
            _("“%.60s” is not a language code such as en or pt-BR, so this column is left out. If it "
              "holds notes, start its heading with _."),
            heading);
        return NULL;
    }
    if (!g_hash_table_add(seen, g_strdup(language))) {
        rn_spreadsheet_complain(sheet, RN_PROBLEM_DUPLICATE_NAME, &sheet->header, column,
                                _("The language “%s” has a column already."), language);
        return NULL;
    }
    if (!json_object_has_member(languages, language) && json_object_get_size(languages) == MOST_LANGUAGES) {
        rn_spreadsheet_complain(sheet, RN_PROBLEM_LIMIT, &sheet->header, column,
                                _("This is past the limit of %d languages."), MOST_LANGUAGES);
        return NULL;
    }
    if (!json_object_has_member(languages, language))
        json_object_set_object_member(languages, language, json_object_new());
    return json_object_get_object_member(languages, language);
}

static void add_row(RnSpreadsheet *sheet, const RnSpreadsheetRow *row, unsigned key_column, JsonObject *const *columns,
                    gint64 *room) {
    const char *key = rn_spreadsheet_cell(row, key_column);
    for (unsigned i = 0; i < row->cells->len; i++) {
        const char *text = rn_spreadsheet_cell(row, i);
        if (!columns[i] || !*text)
            continue;
        const char *earlier = rn_json_as_string(json_object_get_member(columns[i], key));
        g_autoptr(JsonNode) value = rn_json_new_string(text);
        if (!*key) {
            rn_spreadsheet_complain(sheet, RN_PROBLEM_MISSING_VALUE, row, key_column,
                                    _("This row has texts, but no key."));
            return;
        }
        if (earlier && !g_str_equal(earlier, text))
            rn_spreadsheet_complain(sheet, RN_PROBLEM_DUPLICATE_NAME, row, i,
                                    _("The key “%.60s” has the text “%.60s” already. Remove one of the two."), key,
                                    earlier);
        else if (!earlier && rn_spreadsheet_take_room(sheet, row, key, value, room))
            json_object_set_member(columns[i], key, g_steal_pointer(&value));
    }
}

void rn_translations_add(JsonObject *languages, GBytes *bytes, const char *file, gint64 *room,
                         RnDiagnostics *diagnostics) {
    const RnHeadings headings = {count_known, NULL, _("It needs a row with “key” and language codes: key,en,fr")};
    g_autoptr(RnSpreadsheet) sheet = rn_spreadsheet_read(bytes, file, &headings, diagnostics);
    if (!sheet)
        return;
    unsigned key_column = (unsigned)find_key_column(sheet->header.cells), width = sheet->header.cells->len;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree JsonObject **columns = g_new0(JsonObject *, width);
    for (unsigned i = 0; i < width; i++)
        columns[i] = i == key_column ? NULL : open_column(sheet, i, languages, seen);
    for (unsigned i = 0; i < sheet->rows->len; i++)
        add_row(sheet, &g_array_index(sheet->rows, RnSpreadsheetRow, i), key_column, columns, room);
}
