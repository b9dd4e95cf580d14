#include "runtime/schema/tiles.h"

#include "runtime/schema/i18n.h"

#include <glib.h>
#include <string.h>

enum {
    SHORTEST_RUN = 4
};

RnVec2 rn_tile_grid_size(const RnTileGrid *grid) {
    RnVec2 cells = {grid->columns, grid->rows};
    if (grid->kind == RN_GRID_ISOMETRIC)
        cells.x = cells.y = (cells.x + cells.y) / 2;
    if (grid->kind == RN_GRID_HEX)
        cells = (RnVec2){cells.x + (grid->rows > 1 ? 0.5 : 0), 0.75 * cells.y + 0.25};
    return (RnVec2){cells.x * grid->cell.x, cells.y * grid->cell.y};
}

#define SHAPE_ID(name, id, label, left, right) id,
#define SHAPE_LABEL(name, id, label, left, right) label,

const char *const rn_tile_shape_ids[] = {RN_TILE_SHAPES(SHAPE_ID) NULL};

const char *rn_tile_shape_label(RnTileShape shape) {
    static const char *const labels[] = {RN_TILE_SHAPES(SHAPE_LABEL)};
    return _(labels[shape]);
}

/* Rows */

static const char flip_letters[] = "hvd";

/* Gives -1 if there are no digits, or they make `limit` or more. */
static int read_number(const char **at, int limit) {
    int number = g_ascii_isdigit(**at) ? 0 : limit;
    for (; g_ascii_isdigit(**at); ++*at)
        number = MIN(10 * number + (**at - '0'), limit);
    return number < limit ? number : -1;
}

static bool read_word(const char **at, RnCell *cell, int *run) {
    *cell = 0;
    *run = 1;
    if (**at == '.')
        ++*at;
    else if (!(*cell = rn_cell_of(read_number(at, RN_MAX_TILES), 0)))
        return false;
    for (; *cell && **at && strchr(flip_letters, **at); ++*at)
        *cell |= RN_CELL_FLIP_X << (strchr(flip_letters, **at) - flip_letters);
    if (**at == '*') {
        ++*at;
        *run = read_number(at, 1000 * RN_MAX_MAP_SIDE);
    }
    return *run > 0 && (!**at || **at == ' ');
}

const char *rn_tile_row_read(const char *text, RnCell *cells, int count) {
    memset(cells, 0, count * sizeof *cells);
    for (int column = 0; column < count;) {
        while (*text == ' ')
            text++;
        const char *word = text;
        RnCell cell;
        int run;
        if (!*word)
            break;
        if (!read_word(&text, &cell, &run))
            return word;
        while (run-- > 0 && column < count)
            cells[column++] = cell;
    }
    return NULL;
}

static void write_cell(GString *out, RnCell cell) {
    char digits[16], *first = digits + sizeof digits;
    for (int tile = rn_cell_tile(cell); cell && (tile > 0 || first == digits + sizeof digits); tile /= 10)
        *--first = (char)('0' + tile % 10);
    if (!cell)
        *--first = '.';
    g_string_append_len(out, first, digits + sizeof digits - first);
    for (unsigned i = 0; flip_letters[i]; i++)
        if (cell & RN_CELL_FLIP_X << i)
            g_string_append_c(out, flip_letters[i]);
}

char *rn_tile_row_write(const RnCell *cells, int count) {
    GString *out = g_string_new(NULL);
    while (count > 0 && !cells[count - 1])
        count--;
    for (int column = 0, run; column < count; column += run) {
        for (run = 1; column + run < count && cells[column + run] == cells[column];)
            run++;
        run = run < SHORTEST_RUN ? 1 : run;
        write_cell(column > 0 ? g_string_append_c(out, ' ') : out, cells[column]);
        if (run > 1)
            g_string_append_printf(out, "*%d", run);
    }
    return g_string_free(out, FALSE);
}
