#include "graph/sheets/rows.h"

#include "graph/sheets/cells.h"
#include "graph/sheets/sheet.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

#include <string.h>

enum {
    NO_COLUMN = -1
};

typedef struct {
    const RnRowShape *shape;
    GHashTable *members; /* From each folded name to its member's index plus 1. */
    RnSpreadsheet *sheet;
    int *columns; /* By member. */
    RnNumberStyle style;
    gint64 room;
} Reader;

/* The header */

/* -1 if there is none. A heading may end with a unit or a note in brackets: “Speed (px/s)”. */
static int find_member(const Reader *self, const char *heading) {
    g_autofree char *name = g_strndup(heading, strcspn(heading, "(["));
    g_autofree char *folded = rn_heading_fold(name);
    int exact = rn_type_find_member(self->shape->record, heading);
    if (exact >= 0 || !*folded || *heading == '_')
        return exact;
    return GPOINTER_TO_INT(g_hash_table_lookup(self->members, folded)) - 1;
}

static unsigned count_known(const GPtrArray *cells, const void *reader) {
    unsigned count = 0;
    for (unsigned i = 0; i < cells->len; i++)
        count += find_member(reader, cells->pdata[i]) >= 0;
    return count;
}

/* Other columns are the designer's own business, unless one looks like a slip for a member that has none. */
static void report_missing_column(const Reader *self, unsigned member, const GPtrArray *spare_headings) {
    const RnType *record = self->shape->record;
    const char *name = record->members[member].name, *nearest = rn_nearest_name(name, spare_headings);
    RnPlace place = {self->sheet->file, self->sheet->header.line};
    if (nearest)
        rn_report(self->sheet->diagnostics,
                  self->shape->defaults[member] ? RN_PROBLEM_DOUBTFUL_VALUE : RN_PROBLEM_MISSING_VALUE, place,
                  _("There is no column for “%1$s” of %2$s. Is “%3$.60s” meant to be it?"), name, record->name,
                  nearest);
    else if (!self->shape->defaults[member])
        rn_report(self->sheet->diagnostics, RN_PROBLEM_MISSING_VALUE, place,
                  _("There is no column for “%1$s” of %2$s. Add one, or give that member a default."), name,
                  record->name);
}

static void match_columns(Reader *self) {
    const RnType *record = self->shape->record;
    const RnSpreadsheetRow *header = &self->sheet->header;
    g_autoptr(GPtrArray) spare_headings = g_ptr_array_new();
    for (unsigned i = 0; i < record->member_count; i++)
        self->columns[i] = NO_COLUMN;
    for (unsigned column = 0; column < header->cells->len; column++) {
        const char *heading = rn_spreadsheet_cell(header, column);
        int member = find_member(self, heading);
        if (member >= 0 && self->columns[member] != NO_COLUMN)
            rn_spreadsheet_complain(self->sheet, RN_PROBLEM_DUPLICATE_NAME, header, column,
                                    _("“%s” has a column already."), record->members[member].name);
        else if (member >= 0)
            self->columns[member] = (int)column;
        else if (*heading && *heading != '_')
            g_ptr_array_add(spare_headings, (char *)heading);
    }
    for (unsigned i = 0; i < record->member_count; i++)
        if (self->columns[i] == NO_COLUMN)
            report_missing_column(self, i, spare_headings);
}

/* The rows */

static const char *cell_of(const Reader *self, const RnSpreadsheetRow *row, unsigned member) {
    return self->columns[member] == NO_COLUMN ? "" : rn_spreadsheet_cell(row, (unsigned)self->columns[member]);
}

static void learn_number_style(Reader *self) {
    const RnType *record = self->shape->record;
    self->style.separator = self->sheet->separator;
    for (unsigned member = 0; member < record->member_count; member++)
        for (unsigned i = 0; record->members[member].type->kind == RN_TYPE_NUMBER && i < self->sheet->rows->len; i++)
            rn_number_style_learn(&self->style,
                                  cell_of(self, &g_array_index(self->sheet->rows, RnSpreadsheetRow, i), member));
}

static JsonNode *read_cell(const Reader *self, const RnSpreadsheetRow *row, unsigned member) {
    const RnType *type = self->shape->record->members[member].type;
    unsigned column = (unsigned)self->columns[member];
    g_autofree char *problem = NULL;
    JsonNode *value = rn_cell_to_literal(cell_of(self, row, member), type, &self->style, &problem);
    if (!value) {
        rn_spreadsheet_complain(self->sheet, RN_PROBLEM_BAD_VALUE, row, column, "%s", problem);
        return NULL;
    }
    g_autoptr(RnDiagnostics) missing = rn_diagnostics_new();
    self->shape->check_assets(self->shape->context, type, value, missing);
    if (missing->len > 0)
        rn_spreadsheet_complain(self->sheet, RN_PROBLEM_MISSING_ASSET, row, column, "%s",
                                ((RnDiagnostic *)missing->pdata[0])->message);
    return value;
}

/* Gives NULL for a row that has only cells of the designer's own. */
static JsonObject *read_row(Reader *self, const RnSpreadsheetRow *row) {
    const RnType *record = self->shape->record;
    g_autoptr(JsonObject) members = json_object_new();
    bool has_any = false;
    for (unsigned i = 0; i < record->member_count; i++) {
        bool is_given = *cell_of(self, row, i);
        JsonNode *fallback = self->shape->defaults[i];
        g_autoptr(JsonNode) value = is_given ? read_cell(self, row, i) : fallback ? json_node_copy(fallback) : NULL;
        if (value && rn_spreadsheet_take_room(self->sheet, row, record->members[i].name, value, &self->room))
            json_object_set_member(members, record->members[i].name, g_steal_pointer(&value));
        has_any |= is_given;
    }
    return has_any ? g_steal_pointer(&members) : NULL;
}

static void warn_of_totals(RnSpreadsheet *sheet) {
    const RnSpreadsheetRow *last =
        sheet->rows->len > 1 ? &g_array_index(sheet->rows, RnSpreadsheetRow, sheet->rows->len - 1) : NULL;
    g_autofree char *word = rn_heading_fold(last ? rn_spreadsheet_cell(last, 0) : "");
    if (g_strv_contains(RN_CHOICES("total", "totals", "grandtotal", "sum"), word))
        rn_spreadsheet_complain(sheet, RN_PROBLEM_DOUBTFUL_VALUE, last, 0,
                                _("This row is read like any other. If it only adds them up, start it with “# ”."));
}

JsonNode *rn_rows_read(GBytes *bytes, const char *file, const RnRowShape *shape, RnDiagnostics *diagnostics) {
    const RnType *record = shape->record;
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < record->member_count; i++) {
        g_hash_table_insert(members, rn_heading_fold(record->members[i].name), GUINT_TO_POINTER(i + 1));
        g_string_append_printf(names, "%s%s", i > 0 ? "," : "", record->members[i].name);
    }
    g_autofree int *columns = g_new(int, record->member_count);
    g_autofree char *advice = g_strdup_printf(_("It needs a row with the members of %s: %s"), record->name, names->str);
    Reader self = {shape, members, .columns = columns, .room = RN_SPREADSHEET_ROOM};
    g_autoptr(RnSpreadsheet) sheet =
        rn_spreadsheet_read(bytes, file, &(RnHeadings){count_known, &self, advice}, diagnostics);
    JsonArray *list = json_array_new();
    if (!sheet)
        return rn_json_new_array(list);
    self.sheet = sheet;
    match_columns(&self);
    learn_number_style(&self);
    warn_of_totals(sheet);
    for (unsigned i = 0; i < sheet->rows->len && self.room >= 0; i++) {
        JsonObject *row = read_row(&self, &g_array_index(sheet->rows, RnSpreadsheetRow, i));
        if (row)
            json_array_add_object_element(list, row);
    }
    return rn_json_new_array(list);
}
