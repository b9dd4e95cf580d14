/* Spine 4's JSON: the skeleton and its skins. */
#include "graph/import/rigs/spine.h"

#include <string.h>

const RnSpineChannel rn_spine_channels[] = {
    [RN_BONE_X] = {"x", 1},
    [RN_BONE_Y] = {"y", -1},
    [RN_BONE_ROTATION] = {"rotation", -1},
    [RN_BONE_SCALE_X] = {"scaleX", 1},
    [RN_BONE_SCALE_Y] = {"scaleY", 1},
    [RN_BONE_SHEAR_X] = {"shearX", -1},
    [RN_BONE_SHEAR_Y] = {"shearY", -1},
};

void rn_spine_read_color(const char *text, float color[RN_SLOT_CHANNELS]) {
    for (int i = 0; i < RN_SLOT_CHANNELS; i++) {
        const bool is_given = g_ascii_isxdigit(text[0]) && g_ascii_isxdigit(text[1]);
        color[i] = is_given ? (float)(g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1])) / 255 : 1;
        text += is_given ? 2 : 0;
    }
}

static void read_transform(RnRigDraft *draft, JsonNode *json, float channels[RN_BONE_CHANNELS]) {
    for (int i = 0; i < RN_BONE_CHANNELS; i++)
        channels[i] = rn_spine_channels[i].sense * rn_loose_number(draft, json, rn_spine_channels[i].key,
                                                                   i == RN_BONE_SCALE_X || i == RN_BONE_SCALE_Y);
}

static guint32 read_inheritance(RnRigDraft *draft, JsonNode *json) {
    static const struct {
        const char *name;
        guint32 ignores;
    } modes[] = {
        {"normal", 0},
        {"onlyTranslation", RN_IGNORES_ROTATION | RN_IGNORES_SCALE | RN_IGNORES_REFLECTION},
        {"noRotationOrReflection", RN_IGNORES_ROTATION | RN_IGNORES_REFLECTION},
        {"noScale", RN_IGNORES_SCALE},
        {"noScaleOrReflection", RN_IGNORES_SCALE | RN_IGNORES_REFLECTION},
    };
    /* The key was renamed in 4.2. */
    const char *name = rn_loose_text(json, "inherit", rn_loose_text(json, "transform", "normal"));
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        if (g_ascii_strcasecmp(modes[i].name, name) == 0)
            return modes[i].ignores;
    rn_conversion_lack(draft->conversion, _("bones that inherit as “%.100s”"), name);
    return 0;
}

static void read_bone(RnRigDraft *draft, JsonNode *json) {
    const char *name = rn_loose_text(json, "name", ""), *parent = rn_loose_text(json, "parent", NULL);
    RnRigBone bone = {rn_rig_draft_name(draft, name),
                      parent ? rn_rig_draft_need(draft, draft->bones, parent, name) : RN_RIG_NONE,
                      read_inheritance(draft, json), rn_loose_number(draft, json, "length", 0)};
    read_transform(draft, json, bone.setup);
    rn_rig_draft_add_bones(draft, bone);
}

static void read_slot(RnRigDraft *draft, JsonNode *json) {
    const char *name = rn_loose_text(json, "name", "");
    RnRigSlot slot = {rn_rig_draft_name(draft, name),
                      rn_rig_draft_need(draft, draft->bones, rn_loose_text(json, "bone", ""), name),
                      rn_rig_draft_name(draft, rn_loose_text(json, "attachment", NULL))};
    rn_spine_read_color(rn_loose_text(json, "color", ""), slot.setup);
    if (!g_str_has_prefix(rn_loose_text(json, "dark", "000000"), "000000"))
        rn_conversion_lack(draft->conversion, _("tint black"));
    rn_rig_draft_add_slots(draft, slot);
}

/* Constraints */

static void read_ik(RnRigDraft *draft, JsonNode *json) {
    const char *name = rn_loose_text(json, "name", "");
    JsonNode *bones = rn_loose_get(json, "bones");
    const bool has_elbow = rn_loose_length(bones) > 1;
    const guint32 first = rn_rig_draft_need(draft, draft->bones, rn_json_as_string(rn_loose_at(bones, 0)), name);
    const guint32 last = rn_rig_draft_need(draft, draft->bones, rn_json_as_string(rn_loose_at(bones, has_elbow)), name);
    const guint32 target = rn_rig_draft_need(draft, draft->bones, rn_loose_text(json, "target", NULL), name);
    if (!draft->error && has_elbow && g_array_index(draft->bones, RnRigBone, last).parent != first)
        rn_rig_draft_fail(draft, _("The second bone of the IK constraint “%.100s” is not a child of its first."), name);
    if (rn_loose_number(draft, json, "softness", 0) != 0)
        rn_conversion_lack(draft->conversion, _("IK softness"));
    if (rn_loose_flag(draft, json, "stretch", false) || rn_loose_flag(draft, json, "compress", false))
        rn_conversion_lack(draft->conversion, _("IK that stretches or compresses"));
    if (rn_loose_flag(draft, json, "skin", false))
        rn_conversion_lack(draft->conversion, _("constraints that only some skins have"));
    RN_RIG_DRAFT_ADD(
        draft, iks, rn_rig_draft_name(draft, name), last, target, has_elbow,
        {rn_loose_number(draft, json, "mix", 1), rn_loose_flag(draft, json, "bendPositive", true) ? -1 : 1});
}

static int compare_orders(const void *a, const void *b, void *draft) {
    const float first = rn_loose_number(draft, *(JsonNode *const *)a, "order", 0);
    const float second = rn_loose_number(draft, *(JsonNode *const *)b, "order", 0);
    return (first > second) - (first < second);
}

static void lack_constraints(RnRigDraft *draft, const char *type) {
    rn_conversion_lack(draft->conversion, _("%.100s constraints"), type);
}

/* From 4.3 on they are all in one list, in their order. */
static void read_constraints(RnRigDraft *draft, JsonNode *root) {
    static const char *const others[] = {"transform", "path", "physics"};
    g_autoptr(GPtrArray) iks = g_ptr_array_new();
    RN_EACH_ITEM (draft, ik, rn_loose_get(root, "ik"))
        g_ptr_array_add(iks, ik);
    RN_EACH_ITEM (draft, constraint, rn_loose_get(root, "constraints")) {
        const char *type = rn_loose_text(constraint, "type", "");
        if (g_str_equal(type, "ik"))
            g_ptr_array_add(iks, constraint);
        else
            lack_constraints(draft, type);
    }
    g_ptr_array_sort_with_data(iks, compare_orders, draft);
    for (unsigned i = 0; i < iks->len && !draft->error; i++)
        read_ik(draft, iks->pdata[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (rn_loose_length(rn_loose_get(root, others[i])) > 0)
            lack_constraints(draft, others[i]);
}

/* Skins */

static void read_region(RnRigDraft *draft, RnRigPiece piece, const RnPicture *picture, JsonNode *json) {
    float channels[RN_BONE_CHANNELS];
    read_transform(draft, json, channels);
    cairo_matrix_t placed = RN_MATRIX_FROM_RIG(rn_bone_matrix(channels));
    cairo_matrix_scale(&placed, rn_loose_number(draft, json, "width", rn_rig_tame(picture->width)),
                       rn_loose_number(draft, json, "height", rn_rig_tame(picture->height)));
    cairo_matrix_translate(&placed, -0.5, -0.5);
    rn_rig_draft_add_region(draft, piece, picture, &placed);
}

/* A weighted vertex is how many bones it follows, and then a bone, x, y and a weight for each. */
static unsigned read_weights(RnRigDraft *draft, const RnRigPiece *piece, JsonNode *numbers, unsigned at) {
    const float count = rn_loose_number_at(draft, numbers, at++);
    for (int i = 0; i < MAX((int)count, 1) && !draft->error; i++, at += 4) {
        const float bone = rn_loose_number_at(draft, numbers, at);
        if (count < 1 || at + 4 > rn_loose_length(numbers) || bone < 0 || bone >= (float)draft->bones->len)
            rn_rig_draft_fail(draft, _("The weights of the mesh “%.100s” do not fit its bones."),
                              draft->letters->data + piece->name);
        else
            RN_RIG_DRAFT_ADD(draft, weights, (guint32)bone, rn_loose_number_at(draft, numbers, at + 1),
                             -rn_loose_number_at(draft, numbers, at + 2), rn_loose_number_at(draft, numbers, at + 3));
    }
    return at;
}

static void read_mesh(RnRigDraft *draft, RnRigPiece piece, const RnPicture *picture, JsonNode *json) {
    JsonNode *uvs = rn_loose_get(json, "uvs"), *numbers = rn_loose_get(json, "vertices");
    const guint32 bone = g_array_index(draft->slots, RnRigSlot, piece.slot).bone;
    piece = rn_rig_draft_begin_mesh(draft, piece, picture);
    for (unsigned i = 0, at = 0; i + 1 < rn_loose_length(uvs) && !draft->error; i += 2) {
        const unsigned first = draft->weights->len;
        if (rn_loose_length(numbers) != rn_loose_length(uvs))
            at = read_weights(draft, &piece, numbers, at);
        else
            RN_RIG_DRAFT_ADD(draft, weights, bone, rn_loose_number_at(draft, numbers, i),
                             -rn_loose_number_at(draft, numbers, i + 1), 1);
        rn_rig_draft_add_vertex(draft, &piece, picture, rn_loose_number_at(draft, uvs, i),
                                rn_loose_number_at(draft, uvs, i + 1), first);
    }
    rn_rig_draft_end_mesh(draft, piece, rn_loose_get(json, "triangles"));
}

typedef struct {
    RnRigDraft *draft;
    JsonNode *root;
    GHashTable *skins;  /* Their attachments' JSON, by name. */
    GHashTable *shapes; /* The first piece, counted from 1, that each mesh's JSON gave. */
} Skins;

/* A linked mesh is its parent with another picture, and unless it opts out is deformed with that. */
static void read_linked_mesh(Skins *self, RnRigPiece piece, const RnPicture *picture, JsonNode *json,
                             const char *slot) {
    RnRigDraft *draft = self->draft;
    const char *name = rn_loose_text(json, "parent", rn_loose_text(json, "source", ""));
    JsonNode *skin = g_hash_table_lookup(self->skins, rn_loose_text(json, "skin", "default"));
    JsonNode *parent = rn_loose_get(rn_loose_get(skin, slot), name);
    const unsigned shape = GPOINTER_TO_UINT(g_hash_table_lookup(self->shapes, parent));
    if (!shape)
        rn_rig_draft_fail(draft, _("The mesh “%.100s” is linked to “%.100s”, which is not a mesh."),
                          draft->letters->data + piece.name, name);
    read_mesh(draft, piece, picture, parent);
    if (!draft->error && rn_loose_flag(draft, json, "timelines", rn_loose_flag(draft, json, "deform", true)))
        g_array_index(draft->pieces, RnRigPiece, draft->pieces->len - 1).shape = shape - 1;
}

static RnRigBlend blend_of(RnRigDraft *draft, JsonNode *slot) {
    static const char *const names[] = {[RN_RIG_NORMAL] = "normal",
                                        [RN_RIG_ADD] = "additive",
                                        [RN_RIG_MULTIPLY] = "multiply",
                                        [RN_RIG_SCREEN] = "screen"};
    const char *name = rn_loose_text(slot, "blend", "normal");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    rn_conversion_lack(draft->conversion, _("the blend mode “%.100s”"), name);
    return RN_RIG_NORMAL;
}

/* Of a sequence, the frame that the setup shows. */
static const RnPicture *picture_of(Skins *self, JsonNode *json, const char *key) {
    const char *name = rn_loose_text(json, "path", rn_loose_text(json, "name", key));
    JsonNode *sequence = rn_loose_get(json, "sequence");
    const int digits = (int)rn_loose_number(self->draft, sequence, "digits", 0);
    const int frame =
        (int)(rn_loose_number(self->draft, sequence, "start", 1) + rn_loose_number(self->draft, sequence, "setup", 0));
    g_autofree char *numbered = g_strdup_printf("%s%0*d", name, CLAMP(digits, 0, 10), frame);
    const char *folder = rn_loose_text(rn_loose_get(self->root, "skeleton"), "images", "");
    /* The artist's own folder is not where the files are now. */
    const bool is_absolute = *folder == '/' || strchr(folder, ':');
    return rn_rig_draft_picture(self->draft, rn_json_as_object(sequence) ? numbered : name,
                                is_absolute || !*folder ? "images" : folder);
}

static void read_attachment(Skins *self, RnRigPiece piece, const char *slot, const RnJsonMember *entry,
                            bool are_links) {
    RnRigDraft *draft = self->draft;
    const char *type = rn_loose_text(entry->value, "type", "region");
    const bool is_region = g_str_equal(type, "region"), is_link = g_str_equal(type, "linkedmesh");
    if (is_link != are_links)
        return;
    if (!is_region && !is_link && !g_str_equal(type, "mesh")) {
        rn_conversion_lack(draft->conversion, _("%.100s attachments"), type);
        return;
    }
    const RnPicture *picture = picture_of(self, entry->value, entry->key);
    piece.name = rn_rig_draft_name(draft, entry->key);
    rn_spine_read_color(rn_loose_text(entry->value, "color", ""), piece.color);
    if (is_region) {
        read_region(draft, piece, picture, entry->value);
    } else if (is_link) {
        read_linked_mesh(self, piece, picture, entry->value, slot);
    } else {
        read_mesh(draft, piece, picture, entry->value);
        g_hash_table_insert(self->shapes, entry->value, GUINT_TO_POINTER(draft->pieces->len));
    }
}

static void read_skin(Skins *self, JsonNode *json, bool are_links) {
    RnRigDraft *draft = self->draft;
    const char *name = rn_loose_text(json, "name", "default");
    if (rn_rig_draft_find(draft, draft->skins, name) == RN_RIG_NONE)
        rn_rig_draft_add_skins(draft, rn_rig_draft_name(draft, name));
    g_hash_table_insert(self->skins, (char *)name, rn_loose_get(json, "attachments"));
    RN_EACH_MEMBER (draft, slot, rn_loose_get(json, "attachments")) {
        RnRigPiece piece = {rn_rig_draft_need(draft, draft->skins, name, name),
                            rn_rig_draft_need(draft, draft->slots, slot.key, name)};
        piece.blend = blend_of(draft, rn_loose_at(rn_loose_get(self->root, "slots"), piece.slot));
        RN_EACH_MEMBER (draft, entry, slot.value)
            read_attachment(self, piece, slot.key, &entry, are_links);
    }
}

/* A mesh may be linked to one that comes later, so links wait for a second pass. */
static void read_skins(RnRigDraft *draft, JsonNode *root) {
    g_autoptr(GHashTable) skins = g_hash_table_new(g_str_hash, g_str_equal), shapes = g_hash_table_new(NULL, NULL);
    Skins self = {draft, root, skins, shapes};
    for (int pass = 0; pass < 2; pass++) {
        RN_EACH_ITEM (draft, skin, rn_loose_get(root, "skins"))
            read_skin(&self, skin, pass > 0);
    }
}

/* The formats */

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_auto(RnRigDraft) draft;
    rn_rig_draft_init(&draft, conversion, path);
    g_autoptr(JsonNode) root = rn_rig_draft_parse(&draft, bytes, path);
    const char *version = rn_loose_text(rn_loose_get(root, "skeleton"), "spine", "4.");
    if (!g_str_has_prefix(version, "4."))
        rn_rig_draft_fail(&draft, _("It is from Spine %.20s, and Runnel reads Spine 4. Export it from that."), version);
    if (!draft.error)
        rn_spine_read_atlas(&draft);
    RN_EACH_ITEM (&draft, bone, rn_loose_get(root, "bones"))
        read_bone(&draft, bone);
    RN_EACH_ITEM (&draft, slot, rn_loose_get(root, "slots"))
        read_slot(&draft, slot);
    read_constraints(&draft, root);
    read_skins(&draft, root);
    rn_spine_read_animations(&draft, root);
    return rn_rig_draft_finish(&draft, error);
}

static bool recognizes(GBytes *bytes) {
    return rn_bytes_mention(bytes, "skeleton") && rn_bytes_mention(bytes, "bones") && rn_bytes_mention(bytes, "spine");
}

static bool refuse_binary(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    return rn_conversion_fail(error, _("Runnel reads Spine’s JSON, and not its binary files. Export it as JSON."));
}

const RnImportFormat rn_spine_format = {N_("Spine skeleton"), (const char *const[]){".json", NULL}, recognizes, convert,
                                        RN_HINT_RIG};
const RnImportFormat rn_spine_binary_format = {N_("Binary Spine skeleton"), (const char *const[]){".skel", NULL}, NULL,
                                               refuse_binary, RN_HINT_RIG};
