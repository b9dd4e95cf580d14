/* All is GVariant. OSTree wants an object's numbers big-endian, and a delta's own as its metadata says. */
#include "graph/export/bundle.h"

#include <string.h>
#include <sys/stat.h>

#define FLATPAK_MAGIC 0xe5890001
#define NO_ATTRIBUTES g_variant_new_array(G_VARIANT_TYPE("(ayay)"), NULL, 0)

enum {
    DIGEST_SIZE = 32,
    /* The operation that makes a whole object from a stretch of the part's data. */
    OPEN_SPLICE_AND_CLOSE = 'S',
};

typedef enum {
    OBJECT_FILE = 1,
    OBJECT_FOLDER_TREE = 2,
    OBJECT_FOLDER_META = 3,
} ObjectType;

/* By whether the file is a program. */
static const guint32 file_modes[] = {S_IFREG | 0644, S_IFREG | 0755};

typedef struct {
    guint8 bytes[DIGEST_SIZE];
} Digest;

/* The delta's one part, which makes every object but the commit. */
typedef struct {
    GString *objects; /* A type and a digest for each. */
    GString *data, *operations;
    GHashTable *added; /* The same for each, as GBytes, since equal files are one object. */
    Digest folder_meta;
} Part;

static GVariant *new_bytes(const void *data, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static GVariant *new_digest(Digest digest) {
    return new_bytes(digest.bytes, DIGEST_SIZE);
}

static GVariant *share_bytes(GBytes *bytes) {
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

static GVariant *take_string(GString *string) {
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(string);
    return share_bytes(bytes);
}

/* Takes a floating value. */
static GBytes *serialise(GVariant *floating) {
    g_autoptr(GVariant) value = g_variant_ref_sink(floating);
    return g_variant_get_data_as_bytes(value);
}

/* `head` may be NULL. */
static Digest digest_of(const GString *head, GBytes *body) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (head)
        g_checksum_update(checksum, (const guint8 *)head->str, (gssize)head->len);
    g_checksum_update(checksum, g_bytes_get_data(body, NULL), (gssize)g_bytes_get_size(body));
    Digest digest;
    g_checksum_get_digest(checksum, digest.bytes, &(gsize){DIGEST_SIZE});
    return digest;
}

static void append_bytes(GString *out, GBytes *bytes) {
    g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* Seven bits a byte, the lowest first. */
static void append_varint(GString *out, guint64 number) {
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(out, (char)(number | 0x80));
    g_string_append_c(out, (char)number);
}

static void add_object(Part *part, ObjectType type, Digest digest, GBytes *content, bool is_program) {
    char name[1 + DIGEST_SIZE] = {(char)type};
    memcpy(name + 1, digest.bytes, DIGEST_SIZE);
    if (!g_hash_table_add(part->added, g_bytes_new(name, sizeof name)))
        return;
    g_string_append_len(part->objects, name, sizeof name);
    g_string_append_c(part->operations, OPEN_SPLICE_AND_CLOSE);
    if (type == OBJECT_FILE) {
        /* Indices into the part's tables of modes and of extended attributes. */
        append_varint(part->operations, is_program);
        append_varint(part->operations, 0);
    }
    append_varint(part->operations, g_bytes_get_size(content));
    append_varint(part->operations, part->data->len);
    append_bytes(part->data, content);
}

static Digest add_metadata(Part *part, ObjectType type, GVariant *floating) {
    g_autoptr(GBytes) content = serialise(floating);
    Digest digest = digest_of(NULL, content);
    add_object(part, type, digest, content, false);
    return digest;
}

/* A file's digest covers a header too: its size, padding, then the owner, group, mode, device, link and attributes. */
static Digest add_file(Part *part, const RnPayloadFile *file) {
    g_autoptr(GBytes) header = serialise(
        g_variant_new("(uuuus@a(ayay))", 0, 0, GUINT32_TO_BE(file_modes[file->is_program]), 0, "", NO_ATTRIBUTES));
    guint32 size[2] = {GUINT32_TO_BE(g_bytes_get_size(header))};
    g_autoptr(GString) head = g_string_new_len((const char *)size, sizeof size);
    append_bytes(head, header);
    Digest digest = digest_of(head, file->bytes);
    add_object(part, OBJECT_FILE, digest, file->bytes, file->is_program);
    return digest;
}

static int compare_first_children(const void *a, const void *b) {
    const char *first, *second;
    g_variant_get_child(*(GVariant *const *)a, 0, "&s", &first);
    g_variant_get_child(*(GVariant *const *)b, 0, "&s", &second);
    return strcmp(first, second);
}

static GVariant *sorted_by_name(GPtrArray *entries, const char *type) {
    g_ptr_array_sort(entries, compare_first_children);
    return g_variant_new_array(G_VARIANT_TYPE(type), (GVariant **)entries->pdata, entries->len);
}

/* Adds the paths from `*next` on that start with `folder`, which is empty or ends in a slash, and moves past them. */
static Digest add_folder(Part *part, const char *folder, GTreeNode **next) {
    g_autoptr(GPtrArray) files = g_ptr_array_new(), folders = g_ptr_array_new();
    while (*next && g_str_has_prefix(g_tree_node_key(*next), folder)) {
        const char *rest = (const char *)g_tree_node_key(*next) + strlen(folder);
        g_autofree char *name = g_strndup(rest, strcspn(rest, "/")), *inner = g_strconcat(folder, name, "/", NULL);
        if (strchr(rest, '/')) {
            GVariant *tree = new_digest(add_folder(part, inner, next));
            g_ptr_array_add(folders, g_variant_new("(s@ay@ay)", name, tree, new_digest(part->folder_meta)));
        } else {
            g_ptr_array_add(files, g_variant_new("(s@ay)", name, new_digest(add_file(part, g_tree_node_value(*next)))));
            *next = g_tree_node_next(*next);
        }
    }
    return add_metadata(
        part, OBJECT_FOLDER_TREE,
        g_variant_new("(@a(say)@a(sayay))", sorted_by_name(files, "(say)"), sorted_by_name(folders, "(sayay)")));
}

/* Takes the part's data and operations. */
static GBytes *finish_part(Part *part) {
    GVariantBuilder modes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uuu)"));
    for (size_t i = 0; i < G_N_ELEMENTS(file_modes); i++)
        g_variant_builder_add(&modes, "(uuu)", 0, 0, GUINT32_TO_BE(file_modes[i]));
    GVariant *attributes = g_variant_new_array(NULL, (GVariant *[]){NO_ATTRIBUTES}, 1);
    return serialise(g_variant_new("(a(uuu)@aa(ayay)@ay@ay)", &modes, attributes,
                                   take_string(g_steal_pointer(&part->data)),
                                   take_string(g_steal_pointer(&part->operations))));
}

static void add_entry(GVariantBuilder *table, const char *key, GVariant *value) {
    g_variant_builder_add(table, "{sv}", key, value);
}

/* It has no parent, and the time 0. */
static GVariant *new_commit(const RnBundle *bundle, const char *metadata, const Part *part, Digest root) {
    GVariantBuilder about = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    add_entry(&about, "ostree.ref-binding", g_variant_new_strv(&bundle->ref, 1));
    add_entry(&about, "xa.ref", g_variant_new_string(bundle->ref));
    add_entry(&about, "xa.metadata", g_variant_new_string(metadata));
    add_entry(&about, "xa.installed-size", g_variant_new_uint64(GUINT64_TO_BE(part->data->len)));
    return g_variant_ref_sink(g_variant_new("(a{sv}@aya(say)sst@ay@ay)", &about, new_bytes(NULL, 0), NULL,
                                            "Exported by Runnel", "", (guint64)0, new_digest(root),
                                            new_digest(part->folder_meta)));
}

/* A part that is inside its delta goes by the path that it would have in a repository. */
static char *name_part(Digest commit) {
    g_autofree char *name = g_strdelimit(g_base64_encode(commit.bytes, DIGEST_SIZE), "/", '_');
    name[strcspn(name, "=")] = '\0';
    return g_strdup_printf("deltas/%.2s/%s/0", name, name + 2);
}

GBytes *rn_bundle_write(const RnBundle *bundle) {
    g_autoptr(GHashTable) added =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Part part = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), added};
    part.folder_meta = add_metadata(&part, OBJECT_FOLDER_META,
                                    g_variant_new("(uuu@a(ayay))", 0, 0, GUINT32_TO_BE(S_IFDIR | 0755), NO_ATTRIBUTES));
    Digest root = add_folder(&part, "", &(GTreeNode *){g_tree_node_first(bundle->tree)});
    guint64 installed_size = part.data->len;

    GBytes *metadata_file = ((RnPayloadFile *)g_tree_lookup(bundle->tree, "metadata"))->bytes;
    g_autofree char *metadata = g_strndup(g_bytes_get_data(metadata_file, NULL), g_bytes_get_size(metadata_file));
    g_autoptr(GVariant) commit = new_commit(bundle, metadata, &part, root);
    g_autoptr(GBytes) commit_bytes = g_variant_get_data_as_bytes(commit);
    Digest commit_digest = digest_of(NULL, commit_bytes);

    /* The part starts with how it is compressed, and 0 is not at all: a game's pictures and sounds mostly are. */
    g_autoptr(GBytes) body = finish_part(&part);
    g_autoptr(GString) compression = g_string_new_len("", 1);
    GVariant *summary = g_variant_new("(u@aytt@ay)", 0, new_digest(digest_of(compression, body)),
                                      (guint64)g_bytes_get_size(body) + 1, installed_size, take_string(part.objects));

    /* The magic number comes first, so that a file manager knows the file by its start. */
    GVariantBuilder about = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autofree char *part_name = name_part(commit_digest);
    add_entry(&about, "flatpak", g_variant_new_uint32(FLATPAK_MAGIC));
    add_entry(&about, "ref", g_variant_new_string(bundle->ref));
    add_entry(&about, "metadata", g_variant_new_string(metadata));
    add_entry(&about, "appdata", share_bytes(bundle->catalog));
    add_entry(&about, "icon-64", share_bytes(bundle->icon_64));
    add_entry(&about, "icon-128", share_bytes(bundle->icon_128));
    add_entry(&about, "ostree.endianness", g_variant_new_byte(G_BYTE_ORDER == G_LITTLE_ENDIAN ? 'l' : 'B'));
    add_entry(&about, part_name, g_variant_new("(y@ay)", 0, share_bytes(body)));
    /* Metadata, time, from, to, the commit, deltas to apply first, parts, and objects to fetch apart. */
    return serialise(g_variant_new("(a{sv}t@ay@ay@*@ay@*a(yaytt))", &about, (guint64)0, new_bytes(NULL, 0),
                                   new_digest(commit_digest), commit, new_bytes(NULL, 0),
                                   g_variant_new_array(NULL, &summary, 1), NULL));
}
