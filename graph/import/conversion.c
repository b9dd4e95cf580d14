#include "graph/import/conversion.h"

#include "graph/import/origins.h"
#include "graph/import/sheets/aseprite.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <gio/gio.h>
#include <string.h>

enum {
    /* Files can refer to one another over and over, so every reading counts. */
    MOST_READ_BYTES = 1 << 30,
    LEAST_COST = 16 << 10,
    LAYERED_IMAGE_COST = 8 << 20,
    MOST_WARNINGS = 100,
};

struct RnConversion {
    RnFiles files;
    const char *path;
    GHashTable *made; /* GBytes, by name. */
    GHashTable *used, *warned;
    RnDiagnostics *diagnostics;
    RnOrigins *origins;
    GHashTable *ignored; /* The values that have been reported, which may be read many times. */
    size_t read_bytes;
};

static bool has_ending_of(const RnImportFormat *format, const char *path) {
    const size_t length = strlen(path);
    for (const char *const *ending = format->endings; *ending; ending++)
        if (length >= strlen(*ending) && g_ascii_strcasecmp(path + length - strlen(*ending), *ending) == 0)
            return true;
    return false;
}

bool rn_import_may_know(const char *path) {
    for (const RnImportFormat *const *format = rn_import_formats; *format; format++)
        if (has_ending_of(*format, path))
            return true;
    return false;
}

const RnImportFormat *rn_import_format_of(const char *path, GBytes *bytes) {
    for (const RnImportFormat *const *format = rn_import_formats; *format; format++)
        if (has_ending_of(*format, path) && (!(*format)->recognizes || (*format)->recognizes(bytes)))
            return *format;
    return NULL;
}

bool rn_convert(const RnImportFormat *format, RnFiles files, const char *path, RnPackage *package, GHashTable *used,
                RnDiagnostics *diagnostics, GError **error) {
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(RnOrigins) origins = rn_origins_new();
    g_autoptr(GHashTable) ignored = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)json_node_unref, NULL);
    RnConversion self = {files, path, made, used, warned, diagnostics, origins, ignored};
    g_autoptr(GBytes) bytes = rn_conversion_read(&self, path, error);
    if (!bytes || !format->convert(&self, path, bytes, error))
        return false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, made);
    for (void *name, *contents; g_hash_table_iter_next(&each, &name, &contents);)
        rn_package_set(package, name, contents);
    return true;
}

bool rn_bytes_mention(GBytes *bytes, const char *key) {
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *quoted = g_strdup_printf("\"%s\"", key);
    /* Only UTF-16 has zeros, and only that is worth decoding for a look. */
    g_autofree char *decoded = size > 0 && memchr(data, '\0', MIN(size, 8)) ? rn_decode_text(bytes, "", NULL) : NULL;
    return decoded ? strstr(decoded, quoted) != NULL : size > 0 && g_strstr_len(data, (gssize)size, quoted) != NULL;
}

/* Takes the message. */
static void warn_once(RnConversion *self, RnProblem problem, char *message) {
    g_autofree char *taken = message;
    char *valid = g_utf8_make_valid(taken, -1);
    if (!g_hash_table_add(self->warned, valid))
        return;
    if (g_hash_table_size(self->warned) <= MOST_WARNINGS + 1)
        rn_report(self->diagnostics, problem, (RnPlace){.file = self->path}, "%s",
                  g_hash_table_size(self->warned) <= MOST_WARNINGS ? valid : _("It has further problems like these."));
}

bool rn_conversion_has(const RnConversion *self, const char *path) {
    return path && self->files.has(self->files.context, path);
}

char *rn_conversion_find(RnConversion *self, const char *from, const char *reference) {
    g_autofree char *folder = rn_path_folder(from), *typed = g_strdelimit(g_strdup(reference), "\\", '/');
    /* A project has to work wherever it is put, so an absolute path counts only for its name. */
    const char *const tried[] = {*typed == '/' ? rn_path_name(typed) : typed, rn_path_name(typed)};
    for (size_t i = 0; i < G_N_ELEMENTS(tried); i++) {
        g_autofree char *joined = g_build_filename(folder, tried[i], NULL), *path = rn_path_clean(joined);
        if (rn_conversion_has(self, path))
            return g_steal_pointer(&path);
    }
    warn_once(self, RN_PROBLEM_MISSING_REFERENCE,
              g_strdup_printf(_("“%.200s” is missing. Put it beside %s."), reference, rn_path_name(from)));
    return NULL;
}

GBytes *rn_conversion_read(RnConversion *self, const char *path, GError **error) {
    if (self->read_bytes > MOST_READ_BYTES) {
        rn_conversion_fail(error, _("It refers to more than %d MiB of files."), MOST_READ_BYTES >> 20);
        return NULL;
    }
    GBytes *bytes = self->files.read(self->files.context, path, error);
    self->read_bytes += MAX(bytes ? g_bytes_get_size(bytes) : 0, LEAST_COST);
    if (bytes && self->used)
        g_hash_table_add(self->used, g_strdup(path));
    if (!bytes && strcmp(path, self->path) != 0)
        g_prefix_error(error, "%s: ", rn_path_name(path));
    return bytes;
}

char *rn_conversion_take_image(RnConversion *self, const char *from, const char *reference) {
    const bool is_layered = has_ending_of(&rn_aseprite_format, reference);
    if (!is_layered && rn_asset_hint(reference) != RN_HINT_IMAGE) {
        rn_conversion_lack(self, _("images of the kind of “%.200s”"), reference);
        return NULL;
    }
    g_autofree char *path = rn_conversion_find(self, from, reference);
    if (!path || g_hash_table_contains(self->made, path))
        return g_steal_pointer(&path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = rn_conversion_read(self, path, &error);
    /* Each can take long to paint, so it counts for far more than its size. */
    self->read_bytes += is_layered ? LAYERED_IMAGE_COST : 0;
    if (bytes && is_layered && !rn_aseprite_format.convert(self, path, bytes, &error))
        g_prefix_error(&error, "%s: ", rn_path_name(path));
    if (error || !bytes) {
        warn_once(self, RN_PROBLEM_MISSING_REFERENCE, g_strdup(error->message));
        return NULL;
    }
    if (!is_layered)
        rn_conversion_put(self, path, bytes);
    return g_steal_pointer(&path);
}

void rn_conversion_put(RnConversion *self, const char *name, GBytes *bytes) {
    g_hash_table_insert(self->made, g_strdup(name), g_bytes_ref(bytes));
}

void rn_conversion_put_json(RnConversion *self, const char *name, JsonObject *json) {
    g_autoptr(JsonNode) node = rn_json_new_object(json);
    char *text = rn_json_to_line(node);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    rn_conversion_put(self, name, bytes);
}

void rn_conversion_lack(RnConversion *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *feature = g_strdup_vprintf(format, args);
    va_end(args);
    warn_once(self, RN_PROBLEM_LACKING_FEATURE, g_strdup_printf(_("Left out, since Runnel lacks it: %s."), feature));
}

void rn_conversion_miss(RnConversion *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    warn_once(self, RN_PROBLEM_MISSING_REFERENCE, g_strdup_vprintf(format, args));
    va_end(args);
}

RnOrigins *rn_conversion_origins(RnConversion *self) {
    return self->origins;
}

void rn_conversion_ignore(RnConversion *self, JsonNode *value, const char *format, ...) {
    if (g_hash_table_size(self->warned) > MOST_WARNINGS || !g_hash_table_add(self->ignored, json_node_ref(value)))
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    const RnPlace place = rn_origins_find(self->origins, value);
    warn_once(self, RN_PROBLEM_IGNORED_VALUE,
              place.file ? g_strdup_printf(_("%s, line %u: %s"), rn_path_name(place.file), place.line, cause)
                         : g_steal_pointer(&cause));
}

bool rn_conversion_fail(GError **error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args), *valid = g_utf8_make_valid(message, -1);
    va_end(args);
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, valid);
    return false;
}

GBytes *rn_inflate(const void *data, size_t data_size, size_t size) {
    const bool is_gzip = data_size >= 2 && memcmp(data, "\x1f\x8b", 2) == 0;
    g_autoptr(GZlibDecompressor) zlib =
        g_zlib_decompressor_new(is_gzip ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    /* The spare byte shows whether there is more than was promised. */
    g_autofree guint8 *bytes = size < MOST_READ_BYTES && data_size > 0 ? g_try_malloc(size + 1) : NULL;
    gsize taken, given;
    if (!bytes ||
        g_converter_convert(G_CONVERTER(zlib), data, data_size, bytes, size + 1, G_CONVERTER_INPUT_AT_END, &taken,
                            &given, NULL) != G_CONVERTER_FINISHED ||
        given != size)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), size);
}
