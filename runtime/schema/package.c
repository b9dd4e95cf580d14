/* The stored form, with numbers in little-endian order:
 *
 *   magic, u32 version, entries, the SHA-256 of all that came before
 *   entry: name, NUL, u64 size, bytes        in the order of their names
 */
#include "runtime/schema/package.h"

#include "runtime/schema/disk.h"
#include "runtime/schema/encoding.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

#include <string.h>

/* The line end shows a transfer that treated the file as text. */
static const char magic[8] = {'R', 'U', 'N', 'N', 'E', 'L', '\r', '\n'};

enum {
    VERSION = 1,
    VERSION_SIZE = 4,
    LENGTH_SIZE = 8,
    HEADER_SIZE = sizeof magic + VERSION_SIZE,
    DIGEST_SIZE = 32,
};

struct RnPackage {
    GTree *entries; /* From names to GBytes. */
};

GQuark rn_package_error_quark(void) {
    return g_quark_from_static_string("rn-package-error");
}

static int compare_names(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

RnPackage *rn_package_new(void) {
    RnPackage *package = g_atomic_rc_box_new(RnPackage);
    package->entries = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    return package;
}

RnPackage *rn_package_ref(RnPackage *package) {
    return g_atomic_rc_box_acquire(package);
}

static void package_clear(void *data) {
    g_tree_unref(((RnPackage *)data)->entries);
}

void rn_package_unref(RnPackage *package) {
    g_atomic_rc_box_release_full(package, package_clear);
}

void rn_package_set(RnPackage *package, const char *name, GBytes *bytes) {
    g_tree_insert(package->entries, g_strdup(name), g_bytes_ref(bytes));
}

GBytes *rn_package_get(const RnPackage *package, const char *name) {
    return g_tree_lookup(package->entries, name);
}

bool rn_package_differs(const RnPackage *a, const RnPackage *b, const char *name) {
    GBytes *first = rn_package_get(a, name), *second = rn_package_get(b, name);
    return first != second && (!first || !second || !g_bytes_equal(first, second));
}

GPtrArray *rn_package_list(const RnPackage *package) {
    GPtrArray *names = g_ptr_array_new();
    for (GTreeNode *entry = g_tree_node_first(package->entries); entry; entry = g_tree_node_next(entry))
        g_ptr_array_add(names, g_tree_node_key(entry));
    return names;
}

bool rn_package_damaged(GError **error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *valid = g_utf8_make_valid(cause, -1);
    g_set_error_literal(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_DAMAGED, valid);
    return false;
}

JsonNode *rn_package_parse(const RnPackage *package, const char *name, GError **error) {
    GBytes *bytes = rn_package_get(package, name);
    if (!bytes) {
        rn_package_damaged(error, _("The game has no “%.200s”."), name);
        return NULL;
    }
    g_autofree char *text = rn_decode_text(bytes, name, NULL);
    g_autoptr(JsonNode) root = text ? rn_json_parse(text, name, NULL, NULL) : NULL;
    if (!rn_json_as_object(root)) {
        rn_package_damaged(error, _("The game’s “%.200s” is damaged, or is another kind of file."), name);
        return NULL;
    }
    return g_steal_pointer(&root);
}

static void compute_digest(const char *data, size_t size, guint8 digest[DIGEST_SIZE]) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guint8 *)data, (gssize)size);
    g_checksum_get_digest(checksum, digest, &(gsize){DIGEST_SIZE});
}

static void append_number(GString *out, guint64 number, int size) {
    for (int i = 0; i < size; i++)
        g_string_append_c(out, (char)(number >> 8 * i));
}

static guint64 read_number(const char *data, int size) {
    guint64 number = 0;
    for (int i = 0; i < size; i++)
        number |= (guint64)(guint8)data[i] << 8 * i;
    return number;
}

GBytes *rn_package_write(const RnPackage *package) {
    GString *out = g_string_new_len(magic, sizeof magic);
    append_number(out, VERSION, VERSION_SIZE);
    for (GTreeNode *entry = g_tree_node_first(package->entries); entry; entry = g_tree_node_next(entry)) {
        size_t size;
        const char *data = g_bytes_get_data(g_tree_node_value(entry), &size);
        g_string_append_c(g_string_append(out, g_tree_node_key(entry)), '\0');
        append_number(out, size, LENGTH_SIZE);
        g_string_append_len(out, data, (gssize)size);
    }
    guint8 digest[DIGEST_SIZE];
    compute_digest(out->str, out->len, digest);
    return g_string_free_to_bytes(g_string_append_len(out, (const char *)digest, DIGEST_SIZE));
}

/* The entries lie between the header and `end`. */
static bool read_entries(RnPackage *package, GBytes *bytes, size_t end) {
    const char *data = g_bytes_get_data(bytes, NULL);
    const char *previous = "";
    for (size_t at = HEADER_SIZE; at < end;) {
        const char *name = data + at;
        size_t length = strnlen(name, end - at);
        if (end - at - length < 1 + LENGTH_SIZE || !g_utf8_validate(name, -1, NULL) || strcmp(previous, name) >= 0)
            return false;
        guint64 size = read_number(name + length + 1, LENGTH_SIZE);
        at += length + 1 + LENGTH_SIZE;
        if (size > end - at)
            return false;
        g_autoptr(GBytes) entry = g_bytes_new_from_bytes(bytes, at, size);
        rn_package_set(package, name, entry);
        at += size;
        previous = name;
    }
    return true;
}

static bool is_intact(const char *data, size_t size) {
    if (size < HEADER_SIZE + DIGEST_SIZE)
        return false;
    guint8 digest[DIGEST_SIZE];
    compute_digest(data, size - DIGEST_SIZE, digest);
    return memcmp(digest, data + size - DIGEST_SIZE, DIGEST_SIZE) == 0;
}

RnPackage *rn_package_read(GBytes *bytes, GError **error) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size < sizeof magic || memcmp(data, magic, sizeof magic) != 0) {
        g_set_error_literal(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_DAMAGED,
                            _("This file is not a Runnel game, or its start is damaged."));
        return NULL;
    }
    /* A later format may be checksummed differently, so its number comes first. */
    unsigned version = size >= HEADER_SIZE ? (unsigned)read_number(data + sizeof magic, VERSION_SIZE) : 0;
    if (version > VERSION) {
        g_set_error(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_NEWER,
                    _("This game has the newer format %u, and this Runnel plays format %d. Update Runnel."), version,
                    VERSION);
        return NULL;
    }
    g_autoptr(RnPackage) package = rn_package_new();
    if (version == 0 || !is_intact(data, size) || !read_entries(package, bytes, size - DIGEST_SIZE)) {
        g_set_error_literal(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_DAMAGED,
                            _("This game is damaged or was cut short. Copy or build it again."));
        return NULL;
    }
    return g_steal_pointer(&package);
}

RnPackage *rn_package_open(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = rn_read_file(path, error);
    RnPackage *package = bytes ? rn_package_read(bytes, error) : NULL;
    if (!package) {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", name);
    }
    return package;
}
