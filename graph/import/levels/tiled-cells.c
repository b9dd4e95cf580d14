/* Tiled's grids, and the encodings of its tile layers. */
#include "graph/import/levels/tiled.h"
#include "runtime/schema/descriptor.h"
#include "runtime/schema/i18n.h"

#include <math.h>
#include <string.h>
#include <zstd.h>

/* Grids */

/* Staggered maps are hexagonal ones whose sides have no length. */
typedef struct {
    RnTiled *tiled;
    bool staggers_x, staggers_even;
    RnVec2 side, stride; /* The straight sides, and how far one staggered column or row is from the next. */
} Grid;

static Grid grid_of(RnTiled *self) {
    const bool staggers_x = rn_member_is(self->map, "staggeraxis", "x");
    const double length =
        self->orientation == RN_TILED_HEXAGONAL ? rn_member_number(self->conversion, self->map, "hexsidelength", 0) : 0;
    const RnVec2 side = {staggers_x ? length : 0, staggers_x ? 0 : length};
    return (Grid){self,
                  staggers_x,
                  rn_member_is(self->map, "staggerindex", "even"),
                  side,
                  {trunc((self->cell.x - side.x) / 2) + side.x, trunc((self->cell.y - side.y) / 2) + side.y}};
}

/* The top left corner of the box around a cell. */
static RnVec2 corner_of(const Grid *grid, int column, int row) {
    const RnTiled *self = grid->tiled;
    const RnVec2 cell = self->cell;
    if (self->orientation == RN_TILED_ORTHOGONAL)
        return (RnVec2){column * cell.x, row * cell.y};
    if (self->orientation == RN_TILED_ISOMETRIC)
        return (RnVec2){(column - row - 1.0) * cell.x / 2 + self->projection.x0, ((double)column + row) * cell.y / 2};
    const bool is_shifted = ((grid->staggers_x ? column : row) & 1) != grid->staggers_even;
    return grid->staggers_x ? (RnVec2){column * grid->stride.x, row * cell.y + is_shifted * grid->stride.y}
                            : (RnVec2){column * cell.x + is_shifted * grid->stride.x, row * grid->stride.y};
}

static void take_in(RnTiled *self, RnVec2 corner) {
    self->low = (RnVec2){fmin(self->low.x, corner.x), fmin(self->low.y, corner.y)};
    self->high = (RnVec2){fmax(self->high.x, corner.x + self->cell.x), fmax(self->high.y, corner.y + self->cell.y)};
}

/* Staggering makes the second row or column reach further than the first. */
static void measure_finite(RnTiled *self, int columns, int rows) {
    const Grid grid = grid_of(self);
    const int across[] = {0, MIN(1, columns - 1), columns - 1}, down[] = {0, MIN(1, rows - 1), rows - 1};
    for (unsigned i = 0; i < G_N_ELEMENTS(across); i++)
        for (unsigned k = 0; k < G_N_ELEMENTS(down); k++)
            take_in(self, corner_of(&grid, across[i], down[k]));
}

bool rn_tiled_read_grid(RnTiled *self) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const RnVec2 size = rn_member_pair(self->conversion, self->map, "width", "height", 0);
    unsigned found = 0;
    while (found < G_N_ELEMENTS(orientations) && !rn_member_is(self->map, "orientation", orientations[found]))
        found++;
    self->cell = rn_member_pair(self->conversion, self->map, "tilewidth", "tileheight", 0);
    if (!rn_member(self->map, "orientation") || self->cell.x < 1 || self->cell.y < 1)
        rn_tiled_fail(self, _("It is no Tiled map, since it lacks an orientation or a size of tiles."));
    else if (found == G_N_ELEMENTS(orientations))
        rn_tiled_fail(
            self, _("Its orientation is “%.50s”. Runnel reads orthogonal, isometric, staggered and hexagonal maps."),
            rn_member_text(self->map, "orientation"));
    if (self->error)
        return false;
    self->orientation = (RnTiledOrientation)found;
    /* Tiled rounds these down to even sizes. */
    if (self->orientation >= RN_TILED_STAGGERED)
        self->cell = (RnVec2){2 * fmax(floor(self->cell.x / 2), 1), 2 * fmax(floor(self->cell.y / 2), 1)};
    self->projection = self->orientation == RN_TILED_ISOMETRIC
                           ? rn_tiled_isometry(self->cell, (RnVec2){floor(size.y * self->cell.x / 2), 0})
                           : (cairo_matrix_t){.xx = 1, .yy = 1};
    self->low = (RnVec2){INFINITY, INFINITY};
    self->high = (RnVec2){-INFINITY, -INFINITY};
    if (!rn_member_flag(self->conversion, self->map, "infinite", false) && size.x >= 1 && size.y >= 1)
        measure_finite(self, (int)size.x, (int)size.y);
    return true;
}

static void add_cell_outline(const Grid *grid, RnLevelTile *tile, guint32 names) {
    const RnVec2 cell = grid->tiled->cell, side = grid->tiled->orientation == RN_TILED_ORTHOGONAL ? cell : grid->side;
    const double left = (cell.x - side.x) / 2, top = (cell.y - side.y) / 2;
    const RnVec2 corners[] = {
        {left, 0},      {left + side.x, 0}, {cell.x, top}, {cell.x, top + side.y}, {left + side.x, cell.y},
        {left, cell.y}, {0, top + side.y},  {0, top}};
    RnVec2 points[G_N_ELEMENTS(corners)];
    unsigned count = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(corners); i++) {
        const RnVec2 next = corners[(i + 1) % G_N_ELEMENTS(corners)];
        if (corners[i].x != next.x || corners[i].y != next.y)
            points[count++] = corners[i];
    }
    rn_level_writer_add_shape(grid->tiled->writer, tile, points, count, names, false);
}

static guint32 tile_for(const Grid *grid, guint32 number) {
    const size_t tile_cost = 256;
    RnTiled *self = grid->tiled;
    void *known;
    if (g_hash_table_lookup_extended(self->cell_tiles, GUINT_TO_POINTER(number), NULL, &known))
        return GPOINTER_TO_UINT(known);
    const RnTiledTile tile = rn_tiled_find_tile(self, number);
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(JsonObject) fields = json_object_new();
    RnLevelTile made = rn_tiled_begin_tile(self, tile, NULL, &(cairo_matrix_t){.xx = 1, .yy = 1, .y0 = self->cell.y});
    rn_tiled_add_names(self, names, rn_tiled_tile_data(tile));
    add_cell_outline(grid, &made, rn_level_writer_string(self->writer, names->str));
    rn_tiled_tile_properties(self, tile, fields);
    made.fields = rn_level_writer_json(self->writer, fields);
    made.value = number & ~RN_TILED_FLAGS;
    const guint32 index = rn_level_writer_add_tile(self->writer, &made);
    g_hash_table_insert(self->cell_tiles, GUINT_TO_POINTER(number), GUINT_TO_POINTER(index));
    rn_tiled_spend(self, tile_cost);
    return index;
}

/* Encodings. Each gives exactly `count` little-endian numbers, or NULL. */

static GBytes *read_array(RnTiled *self, RnEach cells, size_t count) {
    if (cells.count != count)
        return NULL;
    guint32 *numbers = g_new(guint32, count);
    while (rn_each_next(&cells))
        numbers[cells.taken - 1] = GUINT32_TO_LE(rn_node_word(self->conversion, cells.node, "data"));
    return g_bytes_new_take(numbers, count * sizeof *numbers);
}

static GBytes *read_csv(const char *text, size_t count) {
    static const char gaps[] = ", \t\n\r";
    g_autofree guint32 *numbers = g_new(guint32, count);
    for (size_t i = 0; i < count; i++) {
        char *end;
        text += strspn(text, gaps);
        const guint64 number = g_ascii_strtoull(text, &end, 10);
        if (end == text || number > G_MAXUINT32)
            return NULL;
        numbers[i] = GUINT32_TO_LE((guint32)number);
        text = end;
    }
    return text[strspn(text, gaps)] ? NULL : g_bytes_new_take(g_steal_pointer(&numbers), count * sizeof(guint32));
}

static GBytes *read_base64(const char *text, const char *compression, size_t count) {
    const size_t size = count * sizeof(guint32);
    size_t length;
    g_autofree guchar *data = g_base64_decode(text, &length);
    if (!*compression)
        return length == size ? g_bytes_new(data, size) : NULL;
    if (strcmp(compression, "zstd") != 0)
        return rn_inflate(data, length, size);
    g_autofree void *cells = g_malloc(size);
    return ZSTD_decompress(cells, size, data, length) == size ? g_bytes_new_take(g_steal_pointer(&cells), size) : NULL;
}

static GBytes *decode(RnTiled *self, JsonObject *layer, JsonObject *chunk, size_t count) {
    const char *text = rn_json_as_string(rn_member(chunk, "data")), *compression = rn_member_text(layer, "compression");
    if (!g_strv_contains(RN_CHOICES("", "zlib", "gzip", "zstd"), compression)) {
        rn_tiled_fail(self, _("The layer “%.100s” has the unknown compression “%.50s”."), rn_member_text(layer, "name"),
                      compression);
        return NULL;
    }
    GBytes *cells = !text                                       ? read_array(self, rn_each(chunk, "data"), count)
                    : rn_member_is(layer, "encoding", "base64") ? read_base64(text, compression, count)
                                                                : read_csv(text, count);
    if (!cells)
        rn_tiled_fail(self, _("The layer “%.100s” is damaged: its data is not the %zu cells that its size calls for."),
                      rn_member_text(layer, "name"), count);
    return cells;
}

/* Layers */

static void read_chunk(const Grid *grid, JsonObject *layer, JsonObject *chunk, GArray *placed) {
    RnTiled *self = grid->tiled;
    const RnVec2 first = rn_member_pair(self->conversion, chunk, "x", "y", 0),
                 size = rn_member_pair(self->conversion, chunk, "width", "height", 0);
    const size_t columns = (size_t)fmax(size.x, 0), count = columns * (size_t)fmax(size.y, 0);
    const size_t spelled = strlen(rn_member_text(chunk, "data"));
    g_autoptr(GBytes) cells =
        count > 0 && rn_tiled_spend(self, MAX(2 * count, spelled)) ? decode(self, layer, chunk, count) : NULL;
    const guint32 *numbers = cells ? g_bytes_get_data(cells, NULL) : NULL;
    for (size_t i = 0; numbers && i < count; i++) {
        const guint32 number = GUINT32_FROM_LE(numbers[i]);
        if ((number & ~RN_TILED_FLAGS) == 0)
            continue;
        if (!rn_tiled_spend(self, sizeof(RnLevelPlaced)))
            return;
        const RnVec2 corner = corner_of(grid, (int)first.x + (int)(i % columns), (int)first.y + (int)(i / columns));
        const RnLevelPlaced cell = {{(float)corner.x, (float)corner.y}, tile_for(grid, number)};
        g_array_append_val(placed, cell);
        take_in(self, corner);
    }
}

static int by_render_order(const void *a, const void *b, void *way) {
    const RnLevelPoint first = ((const RnLevelPlaced *)a)->at, second = ((const RnLevelPlaced *)b)->at;
    const double gap =
        first.y != second.y ? (first.y - second.y) * ((RnVec2 *)way)->y : (first.x - second.x) * ((RnVec2 *)way)->x;
    return (gap > 0) - (gap < 0);
}

void rn_tiled_read_cells(RnTiled *self, JsonObject *layer, RnVec2 offset) {
    const Grid grid = grid_of(self);
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(RnLevelPlaced));
    for (RnEach chunk = rn_each(layer, "chunks"); rn_each_next(&chunk) && rn_tiled_spend(self, sizeof chunk);)
        read_chunk(&grid, layer, chunk.object, placed);
    if (!rn_member(layer, "chunks") && !rn_member_flag(self->conversion, self->map, "infinite", false))
        read_chunk(&grid, layer, layer, placed);
    if (!rn_tiled_spend(self, 0))
        return;
    const char *order = self->orientation == RN_TILED_ORTHOGONAL ? rn_member_text(self->map, "renderorder") : "";
    g_array_sort_with_data(placed, by_render_order,
                           &(RnVec2){g_str_has_prefix(order, "left") ? -1 : 1, g_str_has_suffix(order, "up") ? -1 : 1});
    for (unsigned i = 0; i < placed->len; i++) {
        const RnLevelPlaced cell = g_array_index(placed, RnLevelPlaced, i);
        rn_level_writer_place(self->writer, cell.tile, (RnVec2){cell.at.x + offset.x, cell.at.y + offset.y});
    }
}
