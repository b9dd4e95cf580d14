#include "runtime/schema/level-form.h"

#include <math.h>
#include <string.h>

const RnLevelRow rn_level_rows[] = {
#define X(name, row, floats) {sizeof(row), floats},
    RN_LEVEL_TABLES(X)
#undef X
};

static bool has_sound_numbers(const RnLevelFile *file, RnLevelTable table) {
    const RnLevelRow row = rn_level_rows[table];
    for (size_t i = 0; i < file->counts[table]; i++) {
        const float *numbers = (const float *)((const char *)file->tables[table] + i * row.size);
        for (size_t k = 0; k < row.float_count; k++)
            if (!(fabsf(numbers[k]) <= RN_MAX_LEVEL_REACH))
                return false;
    }
    return true;
}

typedef struct {
    guint64 sum, most;
} Column;

static Column survey(const RnLevelFile *file, RnLevelTable table, size_t offset) {
    Column column = {0};
    for (size_t i = 0; i < file->counts[table]; i++) {
        guint32 word = *(const guint32 *)((const char *)file->tables[table] + i * rn_level_rows[table].size + offset);
        column = (Column){column.sum + word, MAX(column.most, word)};
    }
    return column;
}

#define COLUMN(table, row, member) survey(file, RN_LEVEL_##table, offsetof(row, member))
#define IS_STRING(...) (COLUMN(__VA_ARGS__).most < file->string_count)
#define IS_TILE(table, row) \
    (file->counts[RN_LEVEL_##table] == 0 || COLUMN(table, row, tile).most < file->counts[RN_LEVEL_TILES])
#define OWNS(owned, ...) (COLUMN(__VA_ARGS__).sum == file->counts[RN_LEVEL_##owned])

static bool has_sound_indices(const RnLevelFile *file) {
    return IS_STRING(SHAPES, RnLevelShape, names) && IS_STRING(TILES, RnLevelTile, image) &&
           IS_STRING(TILES, RnLevelTile, fields) && IS_STRING(LAYERS, RnLevelLayer, names) &&
           IS_STRING(LAYERS, RnLevelLayer, blend) && IS_STRING(HEADERS, RnLevelHeader, id) &&
           IS_STRING(HEADERS, RnLevelHeader, data) && IS_TILE(FRAMES, RnLevelFrame) && IS_TILE(PLACED, RnLevelPlaced) &&
           OWNS(POINTS, SHAPES, RnLevelShape, point_count) && OWNS(SHAPES, TILES, RnLevelTile, shape_count) &&
           OWNS(FRAMES, TILES, RnLevelTile, frame_count) && OWNS(PLACED, LAYERS, RnLevelLayer, placed_count) &&
           OWNS(LAYERS, HEADERS, RnLevelHeader, layer_count) &&
           COLUMN(SHAPES, RnLevelShape, point_count).most <= RN_MAX_LEVEL_SHAPE_POINTS;
}

RnLevelFile *rn_level_file_read(GBytes *bytes) {
    if (!bytes || g_bytes_get_size(bytes) > RN_MAX_LEVEL_BYTES)
        return NULL;
    g_autoptr(RnLevelFile) file = g_new0(RnLevelFile, 1);
    file->whole = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RN_LEVEL_FORM), bytes, FALSE));
    if (!g_variant_is_normal_form(file->whole))
        return NULL;
    g_autoptr(GVariant) strings = g_variant_get_child_value(file->whole, 0);
    g_autoptr(GVariant) tables = g_variant_get_child_value(file->whole, 1);
    if (g_variant_n_children(tables) != RN_LEVEL_TABLE_COUNT)
        return NULL;
    /* What these give lies in the bytes of the whole. */
    file->strings = g_variant_get_strv(strings, &file->string_count);
    for (RnLevelTable table = 0; table < RN_LEVEL_TABLE_COUNT; table++) {
        g_autoptr(GVariant) words = g_variant_get_child_value(tables, table);
        size_t count;
        file->tables[table] = g_variant_get_fixed_array(words, &count, sizeof(guint32));
        file->counts[table] = count * sizeof(guint32) / rn_level_rows[table].size;
        if (!has_sound_numbers(file, table))
            return NULL;
    }
    return has_sound_indices(file) ? g_steal_pointer(&file) : NULL;
}

void rn_level_file_free(RnLevelFile *file) {
    g_free((void *)file->strings);
    g_variant_unref(file->whole);
    g_free(file);
}

int rn_level_file_find(const RnLevelFile *file, const char *id) {
    const RnLevelHeader *headers = file->tables[RN_LEVEL_HEADERS];
    int found = -1;
    for (int i = 0; i < (int)file->counts[RN_LEVEL_HEADERS]; i++) {
        const char *own = file->strings[headers[i].id], *slash = strchr(own, '/');
        if (!*id || strcmp(own, id) == 0)
            return i;
        if (found < 0 && slash && strcmp(slash + 1, id) == 0)
            found = i;
    }
    return found;
}

char *rn_level_fold_name(const char *name) {
    char *folded = g_utf8_casefold(name, -1), *end = folded;
    for (const char *at = folded; *at; at++)
        if (!g_ascii_ispunct(*at) && *at != ' ')
            *end++ = *at;
    *end = '\0';
    return folded;
}
