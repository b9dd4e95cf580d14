/* What the other tools' files in a project come to. The stage, the pickers and every build ask again and again, so a
 * conversion is kept until something that it looked at is different. */
#include "graph/import/import.h"

#include "graph/project/assets.h"
#include "graph/project/file-types.h"
#include "graph/project/sprite-sheets.h"

#define FORMAT_NOTE "format"
#define CONVERTED_NOTE "converted"

typedef struct {
    const RnProject *project; /* The one that is asking. Parts of a project share its assets, and so share this. */
    GHashTable *presences;    /* Whether each path that was asked about had a file. */
    GHashTable *readings;     /* What each that was read gave: GBytes, or NULL. */
    RnPackage *package;
    RnDiagnostics *diagnostics;
    GError *error;
    RnLevelFile *levels; /* NULL until they are asked for. */
} Converted;

static void free_converted(void *data) {
    Converted *self = data;
    g_hash_table_unref(self->presences);
    g_hash_table_unref(self->readings);
    rn_package_unref(self->package);
    g_ptr_array_unref(self->diagnostics);
    g_clear_error(&self->error);
    g_clear_pointer(&self->levels, rn_level_file_free);
    g_free(self);
}

const RnImportFormat *rn_project_format_of(const RnProject *project, const char *path) {
    const bool is_candidate =
        rn_import_may_know(path) && rn_file_kind(path) == RN_FILE_ASSET && rn_project_has_file(project, path);
    g_autoptr(GBytes) bytes = is_candidate ? rn_project_read_asset(project, path, NULL) : NULL;
    if (!bytes)
        return NULL;
    GData **notes = rn_project_asset_notes(project, path);
    const RnImportFormat **known = g_datalist_get_data(notes, FORMAT_NOTE);
    if (!known) {
        known = g_new(const RnImportFormat *, 1);
        *known = rn_import_format_of(path, bytes);
        g_datalist_set_data_full(notes, FORMAT_NOTE, known, g_free);
    }
    return *known;
}

RnHint rn_project_file_hint(const RnProject *project, const char *path) {
    const RnImportFormat *format = rn_project_format_of(project, path);
    return format ? format->hint : rn_file_hint(path);
}

static bool note_presence(const void *context, const char *path) {
    const Converted *self = context;
    const bool is_there = rn_project_has_file(self->project, path);
    g_hash_table_insert(self->presences, g_strdup(path), GINT_TO_POINTER(is_there));
    return is_there;
}

static GBytes *note_reading(const void *context, const char *path, GError **error) {
    const Converted *self = context;
    GBytes *bytes = rn_project_read_asset(self->project, path, error);
    g_hash_table_insert(self->readings, g_strdup(path), bytes ? g_bytes_ref(bytes) : NULL);
    return bytes;
}

static bool is_current(const Converted *self) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->presences);
    for (void *path, *was_there; g_hash_table_iter_next(&each, &path, &was_there);)
        if (rn_project_has_file(self->project, path) != (was_there != NULL))
            return false;
    g_hash_table_iter_init(&each, self->readings);
    for (void *path, *before; g_hash_table_iter_next(&each, &path, &before);) {
        g_autoptr(GBytes) now = rn_project_read_asset(self->project, path, NULL);
        if (now != before)
            return false;
    }
    return true;
}

/* Borrows it until the project is next asked for an asset. */
static Converted *convert(const RnProject *project, const char *path, const RnImportFormat *format) {
    /* It is taken out of its list, which ends if checking it finds that the source has changed. */
    Converted *self = g_datalist_remove_no_notify(rn_project_asset_notes(project, path), CONVERTED_NOTE);
    /* A part of a project shares its notes, and the one that made this may be gone. */
    if (self)
        self->project = project;
    if (self && !is_current(self))
        g_clear_pointer(&self, free_converted);
    if (!self) {
        self = g_new(Converted, 1);
        *self = (Converted){project, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
                            rn_package_new(), rn_diagnostics_new()};
        rn_convert(format, (RnFiles){note_presence, note_reading, self}, path, self->package, NULL, self->diagnostics,
                   &self->error);
    }
    g_datalist_set_data_full(rn_project_asset_notes(project, path), CONVERTED_NOTE, self, free_converted);
    return self;
}

GPtrArray *rn_project_list_used_files(const RnProject *project, const char *path) {
    const RnImportFormat *format = rn_project_format_of(project, path);
    const Converted *converted = format ? convert(project, path, format) : NULL;
    const GPtrArray *files = rn_project_files(project);
    GPtrArray *used = g_ptr_array_new();
    for (unsigned i = 0; converted && i < files->len; i++)
        if (!g_str_equal(files->pdata[i], path) && g_hash_table_lookup(converted->readings, files->pdata[i]))
            g_ptr_array_add(used, files->pdata[i]);
    return used;
}

const RnLevelFile *rn_project_read_levels(const RnProject *project, const char *path) {
    const RnImportFormat *format = rn_project_format_of(project, path);
    if (!format || format->hint != RN_HINT_LEVEL)
        return NULL;
    Converted *converted = convert(project, path, format);
    if (!converted->levels)
        converted->levels = rn_level_file_read(rn_package_get(converted->package, path));
    return converted->levels;
}

static bool pack(const RnProject *project, const char *path, RnPackage *package, RnDiagnostics *diagnostics,
                 GError **error) {
    const RnImportFormat *format = rn_project_format_of(project, path);
    if (!format) {
        g_autoptr(GBytes) bytes = rn_project_read_asset(project, path, error);
        if (bytes)
            rn_package_set(package, path, bytes);
        rn_project_pack_sheet(project, path, package);
        return bytes != NULL;
    }
    const Converted *converted = convert(project, path, format);
    g_autoptr(GPtrArray) names = rn_package_list(converted->package);
    for (unsigned i = 0; i < names->len; i++)
        rn_package_set(package, names->pdata[i], rn_package_get(converted->package, names->pdata[i]));
    rn_repeat_problems(converted->diagnostics, diagnostics);
    if (converted->error)
        g_propagate_error(error, g_error_copy(converted->error));
    return !converted->error;
}

void rn_project_pack_asset(const RnProject *project, const char *path, RnPackage *package, RnDiagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    if (!pack(project, path, package, diagnostics, &error))
        rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, (RnPlace){.file = path}, "%s", error->message);
}

GBytes *rn_project_read_image(const RnProject *project, const char *path, JsonObject **sheet, GError **error) {
    g_autoptr(RnPackage) package = rn_package_new();
    g_autofree char *name = g_strconcat(RN_SHEET_PREFIX, path, NULL);
    if (!pack(project, path, package, NULL, error))
        return NULL;
    GBytes *stored = sheet ? rn_package_get(package, name) : NULL, *image = rn_package_get(package, path);
    g_autofree char *text = stored ? rn_decode_text(stored, path, NULL) : NULL;
    g_autoptr(JsonNode) json = text ? rn_json_parse(text, path, NULL, NULL) : NULL;
    if (sheet)
        *sheet = json ? json_node_dup_object(json) : NULL;
    return image ? g_bytes_ref(image) : g_bytes_new(NULL, 0);
}
