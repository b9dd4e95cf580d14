/* DragonBones 5's JSON: the armature and its atlas. Its axes are ours. */
#include "graph/import/rigs/dragonbones.h"

#include "graph/import/origins.h"
#include "graph/project/file-types.h"

#include <string.h>

guint32 rn_dragonbones_display_name(RnRigDraft *draft, float index) {
    g_autofree char *name = index >= 0 ? g_strdup_printf("%d", (int)index) : NULL;
    return rn_rig_draft_name(draft, name);
}

/* skY turns the x axis, and skX the y axis. */
void rn_dragonbones_read_transform(RnRigDraft *draft, JsonNode *json, float channels[RN_BONE_CHANNELS]) {
    const float rotation = rn_loose_number(draft, json, "rotate", rn_loose_number(draft, json, "skY", 0));
    const float skew =
        rn_loose_get(json, "rotate") ? 0 : rn_rig_tame(rn_loose_number(draft, json, "skX", 0) - rotation);
    channels[RN_BONE_X] = rn_loose_number(draft, json, "x", 0);
    channels[RN_BONE_Y] = rn_loose_number(draft, json, "y", 0);
    channels[RN_BONE_ROTATION] = rotation;
    channels[RN_BONE_SCALE_X] = rn_loose_number(draft, json, "scX", 1);
    channels[RN_BONE_SCALE_Y] = rn_loose_number(draft, json, "scY", 1);
    channels[RN_BONE_SHEAR_X] = 0;
    channels[RN_BONE_SHEAR_Y] = rn_loose_number(draft, json, "skew", skew);
}

void rn_dragonbones_read_color(RnRigDraft *draft, JsonNode *json, float color[RN_SLOT_CHANNELS]) {
    for (int i = 0; i < RN_SLOT_CHANNELS; i++) {
        color[i] = rn_loose_number(draft, json, (const char[]){"rgba"[i], 'M', '\0'}, 100) / 100;
        if (rn_loose_number(draft, json, (const char[]){"rgba"[i], 'O', '\0'}, 0) != 0)
            rn_conversion_lack(draft->conversion, _("colour offsets"));
    }
}

JsonNode *rn_dragonbones_find(JsonNode *array, const char *name) {
    for (unsigned i = 0; name && i < rn_loose_length(array); i++)
        if (g_str_equal(rn_loose_text(rn_loose_at(array, i), "name", ""), name))
            return rn_loose_at(array, i);
    return NULL;
}

/* The atlas */

static void read_atlas(RnRigDraft *draft, const char *path, JsonNode *json) {
    g_autofree char *title = rn_path_title(path), *usual = g_strconcat(title, ".png", NULL);
    g_autofree char *page = rn_conversion_take_image(draft->conversion, path, rn_loose_text(json, "imagePath", usual));
    double size[] = {rn_loose_number(draft, json, "width", 0), rn_loose_number(draft, json, "height", 0)};
    if (size[0] < 1 || size[1] < 1)
        rn_rig_draft_measure(draft, page, size);
    const double scale = MAX(rn_loose_number(draft, json, "scale", 1), 0.001);
    RN_EACH_ITEM (draft, region, rn_loose_get(json, "SubTexture")) {
        const char *name = rn_loose_text(region, "name", "");
        rn_rig_draft_pack(
            draft, name, page, size,
            (RnPacking){rn_loose_number(draft, region, "x", 0), rn_loose_number(draft, region, "y", 0),
                        rn_loose_number(draft, region, "width", 0), rn_loose_number(draft, region, "height", 0),
                        rn_loose_flag(draft, region, "rotated", false), -rn_loose_number(draft, region, "frameX", 0),
                        -rn_loose_number(draft, region, "frameY", 0), rn_loose_number(draft, region, "frameWidth", 0),
                        rn_loose_number(draft, region, "frameHeight", 0)});
        RnPicture *picture = g_hash_table_lookup(draft->pictures, name);
        picture->width /= scale;
        picture->height /= scale;
    }
}

/* Takes the path. */
static bool try_atlas(RnRigDraft *draft, char *guess) {
    g_autofree char *path = guess;
    if (draft->error || !rn_conversion_has(draft->conversion, path))
        return false;
    g_autoptr(GBytes) bytes = rn_conversion_read(draft->conversion, path, &draft->error);
    g_autoptr(JsonNode) json = bytes ? rn_rig_draft_parse(draft, bytes, path) : NULL;
    if (json) {
        read_atlas(draft, path, json);
        rn_origins_forget_last_file(rn_conversion_origins(draft->conversion));
    }
    return true;
}

/* NAME_ske.json goes with NAME_tex.json, with NAME_tex_0.json and so on, or with the folder NAME_texture. */
static void read_atlases(RnDragonBones *self) {
    RnRigDraft *draft = self->draft;
    g_autofree char *stem = g_strndup(draft->path, (size_t)(rn_path_ending(draft->path) - draft->path));
    if (g_str_has_suffix(stem, "_ske"))
        stem[strlen(stem) - strlen("_ske")] = '\0';
    self->loose_folder = g_strconcat(rn_path_name(stem), "_texture", NULL);
    bool is_found = try_atlas(draft, g_strconcat(stem, "_tex.json", NULL));
    for (unsigned page = 0; try_atlas(draft, g_strdup_printf("%s_tex_%u.json", stem, page)); page++)
        is_found = true;
    if (!is_found)
        try_atlas(draft, g_strdup_printf("%.*stexture.json", (int)(rn_path_name(stem) - stem), stem));
}

/* The armature */

void rn_dragonbones_list_ignored(RnRigDraft *draft, JsonNode *json) {
    for (const char *const *key = RN_CHOICES("defaultActions", "actions", "playTimes", "fadeInTime", "userData"); *key;
         key++)
        if (rn_loose_get(json, *key))
            rn_conversion_lack(draft->conversion, _("the setting “%s”"), *key);
}

static void add_bone(RnRigDraft *draft, JsonNode *json, guint32 parent) {
    RnRigBone bone = {rn_rig_draft_name(draft, rn_loose_text(json, "name", "")), parent,
                      (rn_loose_flag(draft, json, "inheritTranslation", true) ? 0 : RN_IGNORES_POSITION) |
                          (rn_loose_flag(draft, json, "inheritRotation", true) ? 0 : RN_IGNORES_ROTATION) |
                          (rn_loose_flag(draft, json, "inheritScale", true) ? 0 : RN_IGNORES_SCALE) |
                          (rn_loose_flag(draft, json, "inheritReflection", true) ? 0 : RN_IGNORES_REFLECTION),
                      rn_loose_number(draft, json, "length", 0)};
    rn_dragonbones_list_ignored(draft, json);
    if (!g_str_equal(rn_loose_text(json, "type", "bone"), "bone"))
        rn_conversion_lack(draft->conversion, _("bones of the type “%.100s”"), rn_loose_text(json, "type", ""));
    rn_dragonbones_read_transform(draft, rn_loose_get(json, "transform"), bone.setup);
    rn_rig_draft_add_bones(draft, bone);
}

/* A bone may come before its parent, and then waits for it. */
static void read_bones(RnRigDraft *draft, JsonNode *bones) {
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    RN_EACH_ITEM (draft, json, bones) {
        const char *parent = rn_loose_text(json, "parent", "");
        if (*parent && !g_hash_table_contains(waiting, parent))
            g_hash_table_insert(waiting, (char *)parent, g_ptr_array_new());
        g_ptr_array_add(*parent ? g_hash_table_lookup(waiting, parent) : ready, json);
    }
    for (unsigned i = 0; i < ready->len && !draft->error; i++) {
        const char *name = rn_loose_text(ready->pdata[i], "name", "");
        add_bone(draft, ready->pdata[i],
                 rn_rig_draft_find(draft, draft->bones, rn_loose_text(ready->pdata[i], "parent", "")));
        if (g_hash_table_contains(waiting, name))
            g_ptr_array_extend(ready, g_hash_table_lookup(waiting, name), NULL, NULL);
        g_hash_table_remove(waiting, name);
    }
    RN_EACH_ITEM (draft, json, bones) {
        if (g_hash_table_contains(waiting, rn_loose_text(json, "parent", "")))
            rn_rig_draft_need(draft, draft->bones, rn_loose_text(json, "parent", ""), rn_loose_text(json, "name", ""));
    }
}

static void read_slot(RnRigDraft *draft, JsonNode *json) {
    rn_dragonbones_list_ignored(draft, json);
    const char *name = rn_loose_text(json, "name", "");
    RnRigSlot slot = {rn_rig_draft_name(draft, name),
                      rn_rig_draft_need(draft, draft->bones, rn_loose_text(json, "parent", NULL), name),
                      rn_dragonbones_display_name(draft, rn_loose_number(draft, json, "displayIndex", 0))};
    rn_dragonbones_read_color(draft, rn_loose_get(json, "color"), slot.setup);
    rn_rig_draft_add_slots(draft, slot);
}

static void read_ik(RnRigDraft *draft, JsonNode *json) {
    const char *name = rn_loose_text(json, "name", "");
    const guint32 bone = rn_rig_draft_need(draft, draft->bones, rn_loose_text(json, "bone", NULL), name);
    const guint32 target = rn_rig_draft_need(draft, draft->bones, rn_loose_text(json, "target", NULL), name);
    const float chain = rn_loose_number(draft, json, "chain", 0);
    if (chain > 1)
        rn_conversion_lack(draft->conversion, _("IK over more than two bones"));
    if (!draft->error)
        RN_RIG_DRAFT_ADD(
            draft, iks, rn_rig_draft_name(draft, name), bone, target,
            chain > 0 && g_array_index(draft->bones, RnRigBone, bone).parent != RN_RIG_NONE,
            {rn_loose_number(draft, json, "weight", 1), rn_loose_flag(draft, json, "bendPositive", true) ? 1 : -1});
}

static void read_armature(RnDragonBones *self) {
    RnRigDraft *draft = self->draft;
    rn_dragonbones_list_ignored(draft, self->root);
    rn_dragonbones_list_ignored(draft, self->armature);
    read_bones(draft, rn_loose_get(self->armature, "bone"));
    RN_EACH_ITEM (draft, slot, rn_loose_get(self->armature, "slot"))
        read_slot(draft, slot);
    RN_EACH_ITEM (draft, ik, rn_loose_get(self->armature, "ik"))
        read_ik(draft, ik);
    if (rn_loose_length(rn_loose_get(self->armature, "path")) > 0)
        rn_conversion_lack(draft->conversion, _("%.100s constraints"), "path");
    rn_dragonbones_read_skins(self);
    RN_EACH_ITEM (draft, animation, rn_loose_get(self->armature, "animation"))
        rn_dragonbones_read_animation(self, animation);
}

/* The one that has the file's name, or else the most bones. */
static JsonNode *choose_armature(JsonNode *root) {
    JsonNode *all = rn_loose_get(root, "armature"), *largest = rn_loose_at(all, 0);
    for (unsigned i = 1; i < rn_loose_length(all); i++)
        if (rn_loose_length(rn_loose_get(rn_loose_at(all, i), "bone")) > rn_loose_length(rn_loose_get(largest, "bone")))
            largest = rn_loose_at(all, i);
    return rn_dragonbones_find(all, rn_loose_text(root, "name", NULL)) ?: largest;
}

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_auto(RnRigDraft) draft;
    rn_rig_draft_init(&draft, conversion, path);
    g_autoptr(JsonNode) root = rn_rig_draft_parse(&draft, bytes, path);
    const char *version = rn_loose_text(root, "version", "5.");
    if (!g_str_has_prefix(version, "5.") && !g_str_has_prefix(rn_loose_text(root, "compatibleVersion", ""), "5."))
        rn_rig_draft_fail(&draft, _("It is in DragonBones’ format %.20s, and Runnel reads format 5. Export it as 5.5."),
                          version);
    g_autoptr(GHashTable) nested = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) inwards = g_array_new(FALSE, TRUE, sizeof(cairo_matrix_t));
    RnDragonBones self = {&draft, root, choose_armature(root), .nested = nested, .meshes = meshes, .inwards = inwards};
    read_atlases(&self);
    read_armature(&self);
    g_free(self.loose_folder);
    RN_EACH_ITEM (&draft, other, rn_loose_get(root, "armature")) {
        if (other != self.armature && !g_hash_table_contains(nested, other))
            rn_conversion_lack(conversion, _("a second armature in one file (“%.100s”)"),
                               rn_loose_text(other, "name", ""));
    }
    return rn_rig_draft_finish(&draft, error);
}

static bool recognizes(GBytes *bytes) {
    return rn_bytes_mention(bytes, "armature") && rn_bytes_mention(bytes, "version");
}

static bool refuse_binary(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    return rn_conversion_fail(error, _("Runnel reads DragonBones’ JSON, and not its binary files. Export it as JSON."));
}

const RnImportFormat rn_dragonbones_format = {N_("DragonBones skeleton"), (const char *const[]){".json", NULL},
                                              recognizes, convert, RN_HINT_RIG};
const RnImportFormat rn_dragonbones_binary_format = {
    N_("Binary DragonBones skeleton"), (const char *const[]){".dbbin", NULL}, NULL, refuse_binary, RN_HINT_RIG};
