#include "runtime/schema/rig.h"

#include <math.h>
#include <string.h>

#define COUNT_ONE(type, table, most) +1 /* NOLINT(bugprone-macro-parentheses) */

enum {
    WORD = sizeof(guint32),
    HEADER_WORDS = 1 RN_RIG_TABLES(COUNT_ONE),
};

/* The letters come last, and are no words. */
static void swap_words(guint32 *words, size_t count) {
    for (size_t i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < count; i++)
        words[i] = GUINT32_SWAP_LE_BE(words[i]);
}

GBytes *rn_rig_write(const RnRig *rig) {
#define X(type, table, most) , rig->table##_count
    const guint32 header[] = {RN_RIG_MAGIC RN_RIG_TABLES(X)};
#undef X
    GByteArray *out = g_byte_array_append(g_byte_array_new(), (const guint8 *)header, sizeof header);
#define X(type, table, most) \
    if (rig->table##_count)  \
        g_byte_array_append(out, (const guint8 *)rig->table, rig->table##_count * sizeof(type));
    RN_RIG_TABLES(X)
#undef X
    swap_words((guint32 *)out->data, (out->len - rig->letters_count) / WORD);
    return g_byte_array_free_to_bytes(out);
}

/* Checking */

static bool fits(RnRigRange range, unsigned count) {
    return range.first <= count && range.count <= count - range.first;
}

static bool are_tame(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(numbers[i]) <= RN_RIG_LARGEST))
            return false;
    return true;
}

static bool are_below(const RnRig *rig, RnRigRange indices, unsigned limit) {
    if (!fits(indices, rig->indices_count))
        return false;
    for (unsigned i = 0; i < indices.count; i++)
        if (rig->indices[indices.first + i] >= limit)
            return false;
    return true;
}

static bool is_name(const RnRig *rig, guint32 name) {
    return name < rig->letters_count && (name == 0 || rig->letters[name - 1] == '\0');
}

static bool has_sound_names(const RnRig *rig) {
    if (rig->letters_count == 0 || rig->letters[0] || rig->letters[rig->letters_count - 1])
        return false;
    for (const char *name = rig->letters; name < rig->letters + rig->letters_count; name += strlen(name) + 1)
        if (!g_utf8_validate(name, -1, NULL))
            return false;
    for (unsigned i = 0; i < rig->skins_count; i++)
        if (!is_name(rig, rig->skins[i]))
            return false;
    return rig->skins_count > 0;
}

static bool has_sound_skeleton(const RnRig *rig) {
    for (const RnRigBone *bone = rig->bones; bone < rig->bones + rig->bones_count; bone++)
        if (!is_name(rig, bone->name) || (bone->parent != RN_RIG_NONE && bone->parent >= bone - rig->bones) ||
            !are_tame(&bone->length, 1) || !are_tame(bone->setup, RN_BONE_CHANNELS))
            return false;
    for (const RnRigSlot *slot = rig->slots; slot < rig->slots + rig->slots_count; slot++)
        if (!is_name(rig, slot->name) || !is_name(rig, slot->attachment) || slot->bone >= rig->bones_count ||
            !are_tame(slot->setup, RN_SLOT_CHANNELS))
            return false;
    for (const RnRigIk *ik = rig->iks; ik < rig->iks + rig->iks_count; ik++)
        if (!is_name(rig, ik->name) || ik->bone >= rig->bones_count || ik->target >= rig->bones_count ||
            (ik->has_elbow && rig->bones[ik->bone].parent == RN_RIG_NONE) || !are_tame(ik->setup, RN_IK_CHANNELS))
            return false;
    return true;
}

static bool is_sound_piece(const RnRig *rig, const RnRigPiece *piece) {
    if (piece->skin >= rig->skins_count || piece->slot >= rig->slots_count || !is_name(rig, piece->name) ||
        !is_name(rig, piece->image) || piece->blend > RN_RIG_SCREEN || !are_tame(piece->part, 4) ||
        !are_tame(piece->color, RN_SLOT_CHANNELS) || !fits(piece->vertices, rig->vertices_count) ||
        !fits(piece->weights, rig->weights_count) || piece->corners.count % 3 != 0 ||
        piece->shape >= rig->pieces_count || piece->vertices.count > RN_MAX_PIECE_VERTICES ||
        piece->corners.count > RN_MAX_PIECE_CORNERS || !are_below(rig, piece->corners, piece->vertices.count))
        return false;
    for (unsigned i = 0; i < piece->vertices.count; i++) {
        const RnRigVertex *vertex = &rig->vertices[piece->vertices.first + i];
        if (!fits(vertex->weights, piece->weights.count) || vertex->weights.count > RN_MAX_VERTEX_WEIGHTS ||
            !are_tame((const float[]){vertex->u, vertex->v}, 2))
            return false;
    }
    return true;
}

/* Rows are never shared, or a small file could ask for work by the square of its size. */
static bool claim(RnRigRange range, guint64 *claimed, unsigned count) {
    *claimed += range.count;
    return fits(range, count) && *claimed <= count;
}

static bool has_sound_pieces(const RnRig *rig, guint64 *indices) {
    guint64 vertices = 0;
    for (const RnRigWeight *weight = rig->weights; weight < rig->weights + rig->weights_count; weight++)
        if (weight->bone >= rig->bones_count || !are_tame((const float[]){weight->x, weight->y, weight->share}, 3))
            return false;
    for (const RnRigPiece *piece = rig->pieces; piece < rig->pieces + rig->pieces_count; piece++)
        if (!claim(piece->vertices, &vertices, rig->vertices_count) ||
            !claim(piece->corners, indices, rig->indices_count) || !is_sound_piece(rig, piece))
            return false;
    return true;
}

static bool is_sound_key(const RnRig *rig, const RnRigTrack *track, const RnRigKey *key, guint64 *indices) {
    if (!is_name(rig, key->name) || !is_name(rig, key->text) || !are_tame((const float[]){key->time, key->value}, 2) ||
        !fits(key->curve, rig->numbers_count) || key->curve.count > RN_MAX_CURVE_NUMBERS ||
        (key->curve.count > 0 && key->curve.count % 6 != 4))
        return false;
    if (track->kind != RN_RIG_TRACK_ORDER)
        return fits(key->data, rig->numbers_count);
    return (key->data.count == 0 || key->data.count == rig->slots_count) &&
           claim(key->data, indices, rig->indices_count) && are_below(rig, key->data, rig->slots_count);
}

static bool has_sound_animations(const RnRig *rig, guint64 *indices) {
    guint64 keys = 0;
    for (const RnRigAnimation *each = rig->animations; each < rig->animations + rig->animations_count; each++)
        if (!is_name(rig, each->name) || !fits(each->tracks, rig->tracks_count) || !are_tame(&each->seconds, 1) ||
            each->seconds < 0)
            return false;
    for (const RnRigTrack *track = rig->tracks; track < rig->tracks + rig->tracks_count; track++) {
        const unsigned targets = track->kind == RN_RIG_TRACK_CHANNEL      ? rn_rig_channel_count(rig)
                                 : track->kind == RN_RIG_TRACK_ATTACHMENT ? rig->slots_count
                                 : track->kind == RN_RIG_TRACK_DEFORM     ? rig->pieces_count
                                                                          : 1;
        if (track->kind > RN_RIG_TRACK_EVENT || track->target >= targets || !claim(track->keys, &keys, rig->keys_count))
            return false;
        const RnRigKey *own = rig->keys + track->keys.first;
        for (unsigned i = 0; i < track->keys.count; i++)
            if (!is_sound_key(rig, track, &own[i], indices) || own[i].time < (i > 0 ? own[i - 1].time : 0))
                return false;
    }
    return are_tame(rig->numbers, rig->numbers_count);
}

static bool find_tables(RnRig *rig, size_t size) {
    guint32 *words = rig->words, *counts = words + 1;
    size_t offset = (size_t)HEADER_WORDS * WORD;
    if (size < offset)
        return false;
    swap_words(words, HEADER_WORDS);
#define X(type, table, most)                                                              \
    rig->table##_count = *counts++;                                                       \
    if (rig->table##_count > (most) || rig->table##_count * sizeof(type) > size - offset) \
        return false;                                                                     \
    rig->table = (const type *)((const char *)words + offset);                            \
    offset += rig->table##_count * sizeof(type);
    RN_RIG_TABLES(X)
#undef X
    swap_words(words + HEADER_WORDS, (offset - rig->letters_count) / WORD - HEADER_WORDS);
    return words[0] == RN_RIG_MAGIC && offset == size;
}

RnRig *rn_rig_read(GBytes *bytes) {
    if (!bytes)
        return NULL;
    g_autoptr(RnRig) rig = g_rc_box_new0(RnRig);
    guint64 indices = 0;
    rig->bytes = g_bytes_ref(bytes);
    /* A package's entries are not aligned. */
    rig->words = g_memdup2(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return find_tables(rig, g_bytes_get_size(bytes)) && has_sound_names(rig) && has_sound_skeleton(rig) &&
                   has_sound_pieces(rig, &indices) && has_sound_animations(rig, &indices)
               ? g_steal_pointer(&rig)
               : NULL;
}

RnRig *rn_rig_ref(RnRig *rig) {
    return g_rc_box_acquire(rig);
}

static void clear(void *data) {
    RnRig *rig = data;
    g_bytes_unref(rig->bytes);
    g_free(rig->words);
}

void rn_rig_unref(RnRig *rig) {
    g_rc_box_release_full(rig, clear);
}

/* Asking */

/* Each row starts with its name. */
static guint32 find(const RnRig *rig, const void *rows, size_t size, unsigned count, const char *name) {
    for (unsigned i = 0; i < count; i++)
        if (g_str_equal(rn_rig_name(rig, *(const guint32 *)((const char *)rows + i * size)), name))
            return i;
    return RN_RIG_NONE;
}

guint32 rn_rig_find_bone(const RnRig *rig, const char *name) {
    return find(rig, rig->bones, sizeof *rig->bones, rig->bones_count, name);
}

guint32 rn_rig_find_skin(const RnRig *rig, const char *name) {
    return find(rig, rig->skins, sizeof *rig->skins, rig->skins_count, name);
}

guint32 rn_rig_find_animation(const RnRig *rig, const char *name) {
    return find(rig, rig->animations, sizeof *rig->animations, rig->animations_count, name);
}

RnRigMatrix rn_bone_matrix(const float *channels) {
    const double across = ((double)channels[RN_BONE_ROTATION] + channels[RN_BONE_SHEAR_X]) * G_PI / 180;
    const double down = ((double)channels[RN_BONE_ROTATION] + channels[RN_BONE_SHEAR_Y]) * G_PI / 180;
    const double scale_x = channels[RN_BONE_SCALE_X], scale_y = channels[RN_BONE_SCALE_Y];
    return (RnRigMatrix){cos(across) * scale_x, sin(across) * scale_x, -sin(down) * scale_y,
                         cos(down) * scale_y,   channels[RN_BONE_X],   channels[RN_BONE_Y]};
}
