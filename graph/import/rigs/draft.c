#include "graph/import/rigs/draft.h"

#include "graph/import/rigs/loose.h"
#include "graph/project/file-types.h"

#include <string.h>

void rn_rig_draft_init(RnRigDraft *self, RnConversion *conversion, const char *path) {
    *self = (RnRigDraft){.conversion = conversion,
                         .path = path,
                         .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
#define X(type, table, most) self->table = g_array_new(FALSE, FALSE, sizeof(type));
    RN_RIG_TABLES(X)
#undef X
    rn_rig_draft_add_letters(self, '\0');
    rn_rig_draft_add_skins(self, rn_rig_draft_name(self, "default"));
}

void rn_rig_draft_clear(RnRigDraft *self) {
#define X(type, table, most) g_array_unref(self->table);
    RN_RIG_TABLES(X)
#undef X
    g_hash_table_unref(self->names);
    g_hash_table_unref(self->pictures);
    g_clear_error(&self->error);
}

void rn_rig_draft_fail(RnRigDraft *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    if (!self->error)
        rn_conversion_fail(&self->error, "%s", message);
}

bool rn_rig_draft_finish(RnRigDraft *self, GError **error) {
    if (self->bones->len == 0)
        rn_rig_draft_fail(self, _("It has no bones."));
#define X(type, table, most) .table = (const type *)self->table->data, .table##_count = self->table->len,
    g_autoptr(GBytes) bytes = self->error ? NULL : rn_rig_write(&(RnRig){RN_RIG_TABLES(X)});
#undef X
    g_autoptr(RnRig) rig = rn_rig_read(bytes);
    if (!rig) {
        rn_rig_draft_fail(self, _("Its parts do not fit together. Export it again."));
        g_propagate_error(error, g_steal_pointer(&self->error));
        return false;
    }
    rn_conversion_put(self->conversion, self->path, bytes);
    return true;
}

static void add(RnRigDraft *self, GArray *table, const void *row, unsigned most, const char *name) {
    if (!self->error && table->len >= most)
        rn_rig_draft_fail(self, _("It is over the limit of %u for a skeleton’s “%s”."), most, name);
    if (!self->error)
        g_array_append_vals(table, row, 1);
}

#define X(type, table, most)                                    \
    void rn_rig_draft_add_##table(RnRigDraft *self, type row) { \
        add(self, self->table, &row, (most), #table);           \
    }
RN_RIG_TABLES(X)
#undef X

/* Names */

guint32 rn_rig_draft_name(RnRigDraft *self, const char *text) {
    if (!text || !*text || self->error)
        return 0;
    guint32 name = GPOINTER_TO_UINT(g_hash_table_lookup(self->names, text));
    if (name)
        return name;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    name = self->letters->len;
    for (size_t i = 0, length = strlen(valid); i <= length; i++)
        rn_rig_draft_add_letters(self, valid[i]);
    g_hash_table_insert(self->names, g_strdup(text), GUINT_TO_POINTER(name));
    return self->error ? 0 : name;
}

guint32 rn_rig_draft_find(const RnRigDraft *self, GArray *table, const char *name) {
    const guint32 wanted = name ? GPOINTER_TO_UINT(g_hash_table_lookup(self->names, name)) : 0;
    const size_t size = g_array_get_element_size(table);
    for (unsigned i = 0; wanted && i < table->len; i++)
        if (*(const guint32 *)(table->data + i * size) == wanted)
            return i;
    return RN_RIG_NONE;
}

guint32 rn_rig_draft_need(RnRigDraft *self, GArray *table, const char *name, const char *user) {
    const guint32 row = rn_rig_draft_find(self, table, name);
    if (row == RN_RIG_NONE)
        rn_rig_draft_fail(self,
                          table == self->bones
                              ? _("“%.100s” refers to the bone “%.100s”, which is not defined before it.")
                          : table == self->slots ? _("“%.100s” refers to the slot “%.100s”, which is not defined.")
                                                 : _("“%.100s” refers to “%.100s”, which is not defined."),
                          user, name ?: "");
    return row;
}

/* Animations */

void rn_rig_draft_end_track(RnRigDraft *self, RnRigTrackKind kind, guint32 target, unsigned first_key) {
    /* A key that is out of order takes effect with the one before it. */
    float latest = 0;
    for (unsigned i = first_key; i < self->keys->len; i++) {
        RnRigKey *key = &g_array_index(self->keys, RnRigKey, i);
        latest = key->time = MAX(key->time, latest);
    }
    if (self->keys->len > first_key)
        RN_RIG_DRAFT_ADD(self, tracks, kind, target, rn_rows_since(self->keys, first_key));
}

RnRigRange rn_rig_draft_take_numbers(RnRigDraft *self, JsonNode *array) {
    const unsigned first = self->numbers->len;
    RN_EACH_ITEM (self, number, array)
        rn_rig_draft_add_numbers(self, rn_loose_to_number(self, number, 0));
    return rn_rows_since(self->numbers, first);
}

RnRigRange rn_rig_draft_add_order(RnRigDraft *self, const GArray *moves) {
    const unsigned first = self->indices->len, count = self->slots->len;
    if (moves->len == 0 || self->error)
        return (RnRigRange){0};
    /* Each place has its slot, counted from 1. */
    g_autofree guint32 *places = g_new0(guint32, count + 1);
    g_autofree bool *has_moved = g_new0(bool, count + 1);
    for (unsigned i = 0; i + 1 < moves->len; i += 2) {
        const int slot = g_array_index(moves, int, i), to = slot + g_array_index(moves, int, i + 1);
        if (slot < 0 || slot >= (int)count || to < 0 || to >= (int)count || places[to] || has_moved[slot]) {
            rn_rig_draft_fail(self, _("A key of the draw order moves slot %d to place %d, which cannot be."), slot, to);
            return (RnRigRange){0};
        }
        places[to] = slot + 1;
        has_moved[slot] = true;
    }
    for (unsigned place = 0, next = 0; place < count; place++) {
        while (!places[place] && has_moved[next])
            next++;
        rn_rig_draft_add_indices(self, places[place] ? places[place] - 1 : next++);
    }
    return rn_rows_since(self->indices, first);
}
