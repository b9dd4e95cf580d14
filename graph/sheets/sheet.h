/* Sheets: CSV files as spreadsheets save them, in any of their encodings and with any of their separators. */
#pragma once

#include "runtime/schema/json.h"

typedef struct {
    unsigned line;    /* Of the file, on which it starts. */
    unsigned number;  /* As a spreadsheet counts, which differs once a cell has several lines. */
    GPtrArray *cells; /* Texts without blanks around them. The last is not empty. */
} RnSpreadsheetRow;

typedef struct {
    const char *file;
    RnDiagnostics *diagnostics;
    unsigned complaints;
    char separator;
    RnSpreadsheetRow header;
    GArray *rows; /* Of RnSpreadsheetRow: those below the header, apart from blank ones, comments and repeats of it. */
} RnSpreadsheet;

/* What tells the header from a title or notes above it. */
typedef struct {
    /* How many of the cells are headings that the reader knows. The first row that has most is the header. */
    unsigned (*count_known)(const GPtrArray *cells, const void *context);
    const void *context;
    const char *advice; /* A sentence for when no row has any. */
} RnHeadings;

/* Gives NULL after reporting. It borrows `file`, which is what problems call it, and `diagnostics`. */
RnSpreadsheet *rn_spreadsheet_read(GBytes *bytes, const char *file, const RnHeadings *headings,
                                   RnDiagnostics *diagnostics);
void rn_spreadsheet_free(RnSpreadsheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnSpreadsheet, rn_spreadsheet_free)

/* Empty beyond the row's last. */
static inline const char *rn_spreadsheet_cell(const RnSpreadsheetRow *row, unsigned column) {
    return column < row->cells->len ? row->cells->pdata[column] : "";
}

/* Reports a problem in a cell. One slip can spoil every row, so after many it reports no more, and returns false. */
bool rn_spreadsheet_complain(RnSpreadsheet *sheet, RnProblem problem, const RnSpreadsheetRow *row, unsigned column,
                             const char *format, ...) G_GNUC_PRINTF(5, 6);

/* What a sheet is read into can be far larger than it, since each row repeats names and defaults. */
enum {
    RN_SPREADSHEET_ROOM = 16 << 20
};

/* Takes what a value and its name fill in a built game from `*room`. Once that is used up it reports so, and gives
 * false. */
bool rn_spreadsheet_take_room(RnSpreadsheet *sheet, const RnSpreadsheetRow *row, const char *name, JsonNode *value,
                              gint64 *room);

/* A heading's letters and digits in lower case, so that “Max HP” and “max_hp” are the same. */
char *rn_heading_fold(const char *heading);
