/* Another tool's file, through its reader. The bytes are any number of files, each of which is its path, a line end and
 * its content, with BORDER between them. The first is converted. With $RUNNEL_FUZZ_FORMAT, that is done only if its
 * format's name starts so. */
#include "tests/fuzz/fuzz.h"

#include "graph/import/conversion.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"
#include "runtime/schema/sprite-sheet.h"

#include <string.h>

#define BORDER "\n=====\n"

static bool has_file(const void *files, const char *path) {
    return g_hash_table_contains((GHashTable *)files, path);
}

static GBytes *read_file(const void *files, const char *path, GError **error) {
    if (has_file(files, path))
        return g_bytes_ref(g_hash_table_lookup((GHashTable *)files, path));
    rn_conversion_fail(error, "There is no such file.");
    return NULL;
}

/* Gives the first path, or NULL. Each content is a copy, so that a sanitizer sees its end. */
static char *split(const uint8_t *data, size_t size, GHashTable *files) {
    char *first = NULL;
    for (size_t start = 0, end; start < size; start = end + strlen(BORDER)) {
        const uint8_t *border = memmem(data + start, size - start, BORDER, strlen(BORDER));
        end = border ? (size_t)(border - data) : size;
        const uint8_t *line_end = memchr(data + start, '\n', end - start);
        g_autofree char *typed =
            line_end ? g_utf8_make_valid((const char *)data + start, line_end - data - (gssize)start) : NULL;
        char *path = typed ? rn_path_clean(typed) : NULL;
        if (!path)
            continue;
        first = first ?: g_strdup(path);
        g_hash_table_insert(files, path, g_bytes_new(line_end + 1, (size_t)(data + end - line_end - 1)));
    }
    return first;
}

static void check_sheet(const RnPackage *package, const char *path) {
    g_autofree char *name = g_strconcat(RN_SHEET_PREFIX, path, NULL);
    g_autofree char *text = rn_decode_text(rn_package_get(package, name), path, NULL);
    g_autoptr(JsonNode) entry = text ? rn_json_parse(text, path, NULL, NULL) : NULL;
    g_assert_nonnull(entry);
    g_autoptr(RnSpriteSheet) sheet =
        rn_sprite_sheet_new(json_node_get_object(entry), (RnVec2){RN_MAX_IMAGE_SIDE, RN_MAX_IMAGE_SIDE});
    g_assert_cmpuint(sheet->frame_count, >, 0);
    for (unsigned i = 0; i < sheet->clip_count; i++)
        g_assert_null(sheet->clips[i].unknown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *wanted = g_getenv("RUNNEL_FUZZ_FORMAT") ?: "";
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autofree char *path = split(data, size, files);
    const RnImportFormat *format = path ? rn_import_format_of(path, g_hash_table_lookup(files, path)) : NULL;
    if (!format || g_ascii_strncasecmp(format->name, wanted, strlen(wanted)) != 0)
        return -1;
    g_autoptr(RnPackage) package = rn_package_new();
    g_autoptr(RnDiagnostics) warnings = rn_diagnostics_new();
    g_autoptr(GError) error = NULL;
    const bool is_done =
        rn_convert(format, (RnFiles){has_file, read_file, files}, path, package, NULL, warnings, &error);
    g_autoptr(GPtrArray) made = rn_package_list(package);
    g_assert_true(is_done ? !error && rn_package_get(package, path) : error && made->len == 0);
    if (is_done && format->hint == RN_HINT_IMAGE)
        check_sheet(package, path);
    return 0;
}
