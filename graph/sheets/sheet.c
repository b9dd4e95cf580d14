#include "graph/sheets/sheet.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

#define SEPARATORS ",;\t|"
#define SEPARATOR_LINE "sep="
#define END_OF_FILE_MARK '\x1a'

enum {
    HEADER_DEPTH = 100, /* The rows in which the header is looked for. */
    MOST_CELLS = 2000000,
    MOST_COMPLAINTS = 30,
    LONGEST_WESTERN_RUN = 3, /* Of letters in a row that are not ASCII. */
};

/* Decoding */

/* Nothing marks a legacy encoding. Other scripts give themselves away by long runs, and damaged UTF-8 by its rest. */
static bool looks_western(const char *data, size_t size) {
    unsigned run = 0, strays = 0, sequences = 0;
    for (size_t i = 0; i < size; i++) {
        run = data[i] & 0x80 ? run + 1 : 0;
        if (data[i] == '\0' || run > LONGEST_WESTERN_RUN)
            return false;
        if (run == 1)
            ++*(g_unichar_validate(g_utf8_get_char_validated(data + i, (gssize)(size - i))) ? &sequences : &strays);
    }
    return strays > sequences;
}

static char *decode(GBytes *bytes, const char *file, RnDiagnostics *diagnostics) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    bool is_legacy = size <= RN_MAX_FILE_BYTES && looks_western(data, size);
    char *converted = is_legacy ? g_convert(data, (gssize)size, "UTF-8", "WINDOWS-1252", NULL, &size, NULL) : NULL;
    g_autoptr(GBytes) unicode = converted ? g_bytes_new_take(converted, size) : g_bytes_ref(bytes);
    g_autofree char *text = rn_decode_text(unicode, file, diagnostics);
    if (text && *text && text[strlen(text) - 1] == END_OF_FILE_MARK)
        text[strlen(text) - 1] = '\0';
    return text ? g_utf8_normalize(text, -1, G_NORMALIZE_NFC) : NULL;
}

/* Splitting */

typedef struct {
    const char *at;
    char separator;
    unsigned line, row_count;
    unsigned unclosed_line; /* Of a quotation that never ends, or 0. */
} Reader;

static bool is_blank(const char *character) {
    return g_unichar_isspace(g_utf8_get_char(character)) || g_str_has_prefix(character, "\xef\xbb\xbf");
}

static char *strip(const char *start, const char *end) {
    while (start < end && is_blank(start))
        start = g_utf8_next_char(start);
    while (start < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (size_t)(end - start));
}

static const char *skip_spaces(const Reader *reader, const char *at) {
    return at + strspn(at, reader->separator == '\t' ? " " : " \t");
}

/* Gives NULL if the quotes turn out to be part of a typed text, as in: "Run", she said. */
static char *read_quoted(Reader *reader, const char *opening) {
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned line = reader->line;
    const char *at = opening + 1;
    for (; *at && (at[0] != '"' || at[1] == '"'); at += *at == '"' ? 2 : 1) {
        line += *at == '\n';
        g_string_append_c(text, *at);
    }
    const char *end = *at ? skip_spaces(reader, at + 1) : NULL;
    if (!end || (*end && *end != '\n' && *end != reader->separator)) {
        if (!reader->unclosed_line && (!end || line != reader->line))
            reader->unclosed_line = reader->line;
        return NULL;
    }
    reader->at = end;
    reader->line = line;
    return strip(text->str, text->str + text->len);
}

static char *read_cell(Reader *reader) {
    const char *start = skip_spaces(reader, reader->at);
    char *quoted = *start == '"' && !reader->unclosed_line ? read_quoted(reader, start) : NULL;
    if (quoted)
        return quoted;
    reader->at = start + strcspn(start, (char[]){reader->separator, '\n', '\0'});
    return strip(start, reader->at);
}

static RnSpreadsheetRow read_row(Reader *reader) {
    RnSpreadsheetRow row = {reader->line, ++reader->row_count, g_ptr_array_new_with_free_func(g_free)};
    unsigned length = 0;
    char end;
    do {
        char *cell = read_cell(reader);
        g_ptr_array_add(row.cells, cell);
        length = *cell ? row.cells->len : length;
        end = *reader->at;
        reader->at += end != '\0';
    } while (end == reader->separator && row.cells->len <= MOST_CELLS);
    reader->line++;
    g_ptr_array_set_size(row.cells, (int)length);
    return row;
}

static void clear_row(void *row) {
    g_ptr_array_unref(((RnSpreadsheetRow *)row)->cells);
}

/* Gives a reader that stands before the header, or one at NULL. Only the right separator makes a header of it. */
static Reader find_header(const char *text, const RnHeadings *headings) {
    g_autofree char *first = g_strndup(text + (*text == '"'), strlen(SEPARATOR_LINE) + 1);
    bool is_told = g_ascii_strncasecmp(first, SEPARATOR_LINE, strlen(SEPARATOR_LINE)) == 0 &&
                   strchr(SEPARATORS, first[strlen(SEPARATOR_LINE)]);
    const char *rest = is_told ? text + strcspn(text, "\n") : text;
    Reader best = {0};
    unsigned most = 0;
    for (const char *separator = is_told ? first + strlen(SEPARATOR_LINE) : SEPARATORS; *separator; separator++) {
        Reader reader = {rest + (is_told && *rest), *separator, 1 + is_told};
        while (*reader.at && reader.row_count < HEADER_DEPTH) {
            Reader before = reader;
            g_autoptr(GPtrArray) cells = read_row(&reader).cells;
            unsigned known = headings->count_known(cells, headings->context);
            best = known > most ? before : best;
            most = MAX(most, known);
        }
    }
    return best;
}

static bool is_of_no_account(const RnSpreadsheet *sheet, const RnSpreadsheetRow *row) {
    if (row->cells->len == 0 || g_str_has_prefix(rn_spreadsheet_cell(row, 0), "# "))
        return true;
    for (unsigned i = 0; i < MAX(row->cells->len, sheet->header.cells->len); i++)
        if (!g_str_equal(rn_spreadsheet_cell(row, i), rn_spreadsheet_cell(&sheet->header, i)))
            return false;
    return true;
}

static bool read_rows(RnSpreadsheet *sheet, Reader *reader) {
    size_t cell_count = 0;
    while (*reader->at && !reader->unclosed_line && cell_count <= MOST_CELLS) {
        RnSpreadsheetRow row = read_row(reader);
        cell_count += row.cells->len;
        if (row.cells->len > sheet->header.cells->len && !is_of_no_account(sheet, &row))
            rn_spreadsheet_complain(
                sheet, RN_PROBLEM_SYNTAX, &row, row.cells->len - 1,
                _("This cell has no heading. If a cell before it holds “%c”, put that cell in quotes."),
                sheet->separator);
        if (row.cells->len > sheet->header.cells->len || is_of_no_account(sheet, &row))
            clear_row(&row);
        else
            g_array_append_val(sheet->rows, row);
    }
    if (reader->unclosed_line)
        rn_report(sheet->diagnostics, RN_PROBLEM_SYNTAX, (RnPlace){sheet->file, reader->unclosed_line},
                  _("A quotation mark opens a cell here, and none closes it. Inside quotes, write it twice."));
    else if (cell_count > MOST_CELLS)
        rn_report(sheet->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){sheet->file, reader->line - 1},
                  _("This table is past the limit of %d cells. Split it into smaller ones."), MOST_CELLS);
    return !reader->unclosed_line && cell_count <= MOST_CELLS;
}

RnSpreadsheet *rn_spreadsheet_read(GBytes *bytes, const char *file, const RnHeadings *headings,
                                   RnDiagnostics *diagnostics) {
    g_autofree char *text = decode(bytes, file, diagnostics);
    Reader reader = text ? find_header(text, headings) : (Reader){0};
    if (text && !reader.at)
        rn_report(diagnostics, RN_PROBLEM_SYNTAX, (RnPlace){file, 1}, _("This table has no header. %s"),
                  headings->advice);
    if (!reader.at)
        return NULL;
    g_autoptr(RnSpreadsheet) sheet = g_new(RnSpreadsheet, 1);
    *sheet = (RnSpreadsheet){file, diagnostics, .separator = reader.separator};
    sheet->header = read_row(&reader);
    sheet->rows = g_array_new(FALSE, FALSE, sizeof(RnSpreadsheetRow));
    g_array_set_clear_func(sheet->rows, clear_row);
    return read_rows(sheet, &reader) ? g_steal_pointer(&sheet) : NULL;
}

void rn_spreadsheet_free(RnSpreadsheet *sheet) {
    clear_row(&sheet->header);
    g_array_unref(sheet->rows);
    g_free(sheet);
}

/* Problems */

/* A, B, … Z, AA. */
static char *spell_column(unsigned column) {
    GString *letters = g_string_new(NULL);
    for (unsigned rest = column + 1; rest > 0; rest = (rest - 1) / 26)
        g_string_prepend_c(letters, (char)('A' + (rest - 1) % 26));
    return g_string_free(letters, FALSE);
}

bool rn_spreadsheet_complain(RnSpreadsheet *sheet, RnProblem problem, const RnSpreadsheetRow *row, unsigned column,
                             const char *format, ...) {
    RnPlace place = {sheet->file, row->line};
    if (sheet->complaints++ == MOST_COMPLAINTS)
        rn_report(sheet->diagnostics, RN_PROBLEM_LIMIT, place, _("This table has more problems from here on."));
    if (sheet->complaints > MOST_COMPLAINTS)
        return false;
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args), *letters = spell_column(column);
    va_end(args);
    g_strdelimit(cause, "\n", ' ');
    const char *heading = row == &sheet->header ? "" : rn_spreadsheet_cell(&sheet->header, column);
    if (*heading)
        rn_report(sheet->diagnostics, problem, place, _("Row %1$u, column %2$s (%3$.60s): %4$s"), row->number, letters,
                  heading, cause);
    else
        rn_report(sheet->diagnostics, problem, place, _("Row %1$u, column %2$s: %3$s"), row->number, letters, cause);
    return true;
}

bool rn_spreadsheet_take_room(RnSpreadsheet *sheet, const RnSpreadsheetRow *row, const char *name, JsonNode *value,
                              gint64 *room) {
    if (*room < 0)
        return false;
    g_autoptr(GString) spelling = g_string_new(": , ");
    rn_json_append_string(spelling, name);
    rn_json_append(spelling, value);
    *room -= (gint64)spelling->len;
    if (*room < 0)
        rn_report(sheet->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){sheet->file, row->line},
                  _("From here on, this table is past the limit of %d MiB of values."), RN_SPREADSHEET_ROOM >> 20);
    return *room >= 0;
}

char *rn_heading_fold(const char *heading) {
    GString *folded = g_string_new(NULL);
    for (; *heading; heading = g_utf8_next_char(heading))
        if (g_unichar_isalnum(g_utf8_get_char(heading)))
            g_string_append_unichar(folded, g_unichar_tolower(g_utf8_get_char(heading)));
    return g_string_free(folded, FALSE);
}
