/* DragonBones' skins: images, meshes, and armatures that are shown inside another. */
#include "graph/import/rigs/dragonbones.h"

#include <math.h>

enum {
    MOST_NESTING = 4,
    MOST_WORK = 1 << 22,
    POSE_NUMBERS = 7,  /* A bone's index and its matrix. */
    UNKNOWN_SIDE = 32, /* Of an image that is missing. */
};

/* Searches are linear, and armatures can show one another over and over, so all of them count. */
static JsonNode *find(RnDragonBones *self, JsonNode *holder, const char *key, const char *name) {
    self->work += 1 + rn_loose_length(rn_loose_get(holder, key));
    if (self->work > MOST_WORK)
        rn_rig_draft_fail(self->draft, _("Its skins and nested armatures are too many."));
    return self->draft->error ? NULL : rn_dragonbones_find(rn_loose_get(holder, key), name);
}

/* Puts the `transform` of a bone or display inside `outer`. */
static cairo_matrix_t place_within(RnRigDraft *draft, JsonNode *json, const cairo_matrix_t *outer) {
    float channels[RN_BONE_CHANNELS];
    rn_dragonbones_read_transform(draft, rn_loose_get(json, "transform"), channels);
    cairo_matrix_t matrix = RN_MATRIX_FROM_RIG(rn_bone_matrix(channels));
    cairo_matrix_multiply(&matrix, &matrix, outer);
    return matrix;
}

static RnRigBlend blend_of(RnRigDraft *draft, JsonNode *slot, RnRigBlend otherwise) {
    static const char *const names[] = {
        [RN_RIG_NORMAL] = "normal", [RN_RIG_ADD] = "add", [RN_RIG_MULTIPLY] = "multiply", [RN_RIG_SCREEN] = "screen"};
    const char *name = rn_loose_text(slot, "blendMode", names[otherwise]);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    rn_conversion_lack(draft->conversion, _("the blend mode “%.100s”"), name);
    return otherwise;
}

static const char *path_of(JsonNode *display) {
    const char *path = rn_loose_text(display, "path", "");
    return *path ? path : rn_loose_text(display, "name", "");
}

static void read_image(RnDragonBones *self, RnRigPiece piece, JsonNode *json, const cairo_matrix_t *outer) {
    const RnPicture *picture = rn_rig_draft_picture(self->draft, path_of(json), self->loose_folder);
    JsonNode *pivot = rn_loose_get(json, "pivot");
    cairo_matrix_t placed = place_within(self->draft, json, outer);
    cairo_matrix_scale(&placed, picture->width > 0 ? picture->width : UNKNOWN_SIDE,
                       picture->height > 0 ? picture->height : UNKNOWN_SIDE);
    cairo_matrix_translate(&placed, -rn_loose_number(self->draft, pivot, "x", 0.5f),
                           -rn_loose_number(self->draft, pivot, "y", 0.5f));
    rn_rig_draft_add_region(self->draft, piece, picture, &placed);
}

/* Meshes */

static cairo_matrix_t matrix_at(RnRigDraft *draft, JsonNode *numbers, unsigned at) {
    if (at + 6 > rn_loose_length(numbers))
        return (cairo_matrix_t){.xx = 1, .yy = 1};
    return (cairo_matrix_t){rn_loose_number_at(draft, numbers, at),     rn_loose_number_at(draft, numbers, at + 1),
                            rn_loose_number_at(draft, numbers, at + 2), rn_loose_number_at(draft, numbers, at + 3),
                            rn_loose_number_at(draft, numbers, at + 4), rn_loose_number_at(draft, numbers, at + 5)};
}

/* A bone that a mesh follows. `inward` leads from the space of the mesh's vertices to the bone's. */
typedef struct {
    guint32 bone;
    cairo_matrix_t inward;
    bool is_rigid; /* The mesh follows this bone alone, whatever its weights say. */
} Binding;

/* Gives them by the bone's place in the file. */
static GHashTable *read_bindings(RnDragonBones *self, JsonNode *mesh) {
    GHashTable *bindings = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    JsonNode *poses = rn_loose_get(mesh, "bonePose");
    const cairo_matrix_t slot = matrix_at(self->draft, rn_loose_get(mesh, "slotPose"), 0);
    for (unsigned at = 0; at + POSE_NUMBERS <= rn_loose_length(poses); at += POSE_NUMBERS) {
        const int index = (int)rn_loose_number_at(self->draft, poses, at);
        const char *name = rn_loose_text(rn_loose_at(rn_loose_get(self->armature, "bone"), index), "name", NULL);
        Binding binding = {rn_rig_draft_find(self->draft, self->draft->bones, name),
                           matrix_at(self->draft, poses, at + 1)};
        self->work += POSE_NUMBERS;
        if (binding.bone == RN_RIG_NONE || cairo_matrix_invert(&binding.inward) != CAIRO_STATUS_SUCCESS)
            continue;
        cairo_matrix_multiply(&binding.inward, &slot, &binding.inward);
        g_hash_table_insert(bindings, GINT_TO_POINTER(index), g_memdup2(&binding, sizeof binding));
    }
    return bindings;
}

static void add_weight(RnDragonBones *self, const Binding *binding, double x, double y, float share) {
    const unsigned index = self->draft->weights->len;
    g_array_index(g_array_set_size(self->inwards, index + 1), cairo_matrix_t, index) = binding->inward;
    cairo_matrix_transform_point(&binding->inward, &x, &y);
    RN_RIG_DRAFT_ADD(self->draft, weights, binding->bone, rn_rig_tame(x), rn_rig_tame(y), share);
}

/* `weights` has, for each vertex, how many bones it follows, and then a bone and a weight for each. */
static void read_mesh(RnDragonBones *self, RnRigPiece piece, const RnPicture *picture, JsonNode *json, Binding own) {
    RnRigDraft *draft = self->draft;
    JsonNode *points = rn_loose_get(json, "vertices"), *uvs = rn_loose_get(json, "uvs");
    JsonNode *weights = own.is_rigid ? NULL : rn_loose_get(json, "weights");
    g_autoptr(GHashTable) bindings = read_bindings(self, json);
    piece = rn_rig_draft_begin_mesh(draft, piece, picture);
    for (unsigned i = 0, at = 0; i + 1 < rn_loose_length(points) && !draft->error; i += 2) {
        const unsigned first = draft->weights->len;
        const double x = rn_loose_number_at(draft, points, i), y = rn_loose_number_at(draft, points, i + 1);
        if (rn_loose_length(weights) == 0)
            add_weight(self, &own, x, y, 1);
        for (int left = (int)rn_loose_number_at(draft, weights, at++); left > 0 && !draft->error; left--, at += 2) {
            const Binding *binding =
                g_hash_table_lookup(bindings, GINT_TO_POINTER((int)rn_loose_number_at(draft, weights, at)));
            if (binding && at + 2 <= rn_loose_length(weights))
                add_weight(self, binding, x, y, rn_loose_number_at(draft, weights, at + 1));
            else
                rn_rig_draft_fail(draft, _("The weights of the mesh “%.100s” do not fit its bones."), path_of(json));
        }
        rn_rig_draft_add_vertex(draft, &piece, picture, rn_loose_number_at(draft, uvs, i),
                                rn_loose_number_at(draft, uvs, i + 1), first);
    }
    rn_rig_draft_end_mesh(draft, piece, rn_loose_get(json, "triangles"));
}

static JsonNode *find_shared_mesh(RnDragonBones *self, JsonNode *armature, const char *name) {
    RN_EACH_ITEM (self->draft, skin, rn_loose_get(armature, "skin")) {
        self->work++;
        RN_EACH_ITEM (self->draft, slot, rn_loose_get(skin, "slot")) {
            JsonNode *display = find(self, slot, "display", name);
            if (rn_loose_get(display, "vertices"))
                return display;
        }
    }
    rn_rig_draft_fail(self->draft, _("A mesh shares the vertices of “%.100s”, which is not a mesh."), name);
    return NULL;
}

/* Lets deforming timelines find the latest piece. One that shares another's vertices is deformed with that. */
static void list_mesh(RnDragonBones *self, JsonNode *json, const char *share) {
    RnRigDraft *draft = self->draft;
    RnRigPiece *piece = &g_array_index(draft->pieces, RnRigPiece, draft->pieces->len - 1);
    const char *name =
        share && rn_loose_flag(draft, json, "inheritFFD", true) ? share : rn_loose_text(json, "name", "");
    g_autofree char *key = rn_dragonbones_mesh_key(piece->slot, name);
    const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(self->meshes, key));
    if (!known)
        g_hash_table_insert(self->meshes, g_steal_pointer(&key), GUINT_TO_POINTER(draft->pieces->len));
    else if (g_array_index(draft->pieces, RnRigPiece, known - 1).weights.count == piece->weights.count)
        piece->shape = known - 1;
}

/* Displays */

/* Where a display is, from the bone of the outermost slot. */
typedef struct {
    JsonNode *armature;
    cairo_matrix_t matrix;
    unsigned depth;
} Nest;

static void read_display(RnDragonBones *self, RnRigPiece piece, JsonNode *json, const Nest *nest);

static cairo_matrix_t place_nested_bone(RnDragonBones *self, JsonNode *armature, const char *name) {
    cairo_matrix_t matrix = {.xx = 1, .yy = 1};
    for (JsonNode *bone; (bone = find(self, armature, "bone", name)); name = rn_loose_text(bone, "parent", NULL)) {
        const cairo_matrix_t own = place_within(self->draft, bone, &(cairo_matrix_t){.xx = 1, .yy = 1});
        cairo_matrix_multiply(&matrix, &matrix, &own);
    }
    return matrix;
}

/* It becomes several pieces of one attachment, which stand in its setup pose. */
static void read_nested(RnDragonBones *self, RnRigPiece piece, JsonNode *json, const Nest *nest) {
    RnRigDraft *draft = self->draft;
    JsonNode *armature = find(self, self->root, "armature", path_of(json));
    if (!armature || nest->depth >= MOST_NESTING) {
        rn_conversion_lack(draft->conversion, _("the armature “%.100s” inside another"), path_of(json));
        return;
    }
    g_hash_table_add(self->nested, armature);
    if (rn_loose_length(rn_loose_get(armature, "animation")) > 0)
        rn_conversion_lack(draft->conversion, _("the animations of armatures inside another"));
    const cairo_matrix_t placed = place_within(draft, json, &nest->matrix);
    RN_EACH_ITEM (draft, slot, rn_loose_get(armature, "slot")) {
        JsonNode *shown =
            find(self, rn_loose_at(rn_loose_get(armature, "skin"), 0), "slot", rn_loose_text(slot, "name", ""));
        Nest inner = {armature, place_nested_bone(self, armature, rn_loose_text(slot, "parent", NULL)),
                      nest->depth + 1};
        cairo_matrix_multiply(&inner.matrix, &inner.matrix, &placed);
        RnRigPiece part = piece;
        part.blend = blend_of(draft, slot, piece.blend);
        rn_dragonbones_read_color(draft, rn_loose_get(slot, "color"), part.color);
        for (int i = 0; i < RN_SLOT_CHANNELS; i++)
            part.color[i] = rn_rig_tame((double)part.color[i] * piece.color[i]);
        read_display(self, part,
                     rn_loose_at(rn_loose_get(shown, "display"), (int)rn_loose_number(draft, slot, "displayIndex", 0)),
                     &inner);
    }
}

static void read_display(RnDragonBones *self, RnRigPiece piece, JsonNode *json, const Nest *nest) {
    RnRigDraft *draft = self->draft;
    const char *type = rn_loose_text(json, "type", "image"), *share = rn_loose_text(json, "share", NULL);
    if (!rn_json_as_object(json) || draft->error)
        return;
    if (g_str_equal(type, "image")) {
        read_image(self, piece, json, &nest->matrix);
    } else if (g_str_equal(type, "armature")) {
        read_nested(self, piece, json, nest);
    } else if (g_str_equal(type, "mesh")) {
        const Binding own = {g_array_index(draft->slots, RnRigSlot, piece.slot).bone,
                             place_within(draft, json, &nest->matrix), nest->depth > 0};
        read_mesh(self, piece, rn_rig_draft_picture(draft, path_of(json), self->loose_folder),
                  share ? find_shared_mesh(self, nest->armature, share) : json, own);
        if (!draft->error && nest->depth == 0)
            list_mesh(self, json, share);
    } else {
        rn_conversion_lack(draft->conversion, _("%.100s attachments"), type);
    }
}

void rn_dragonbones_read_skins(RnDragonBones *self) {
    RnRigDraft *draft = self->draft;
    RN_EACH_ITEM (draft, skin, rn_loose_get(self->armature, "skin")) {
        const char *given = rn_loose_text(skin, "name", ""), *name = *given ? given : "default";
        if (rn_rig_draft_find(draft, draft->skins, name) == RN_RIG_NONE)
            rn_rig_draft_add_skins(draft, rn_rig_draft_name(draft, name));
        RN_EACH_ITEM (draft, slot, rn_loose_get(skin, "slot")) {
            RnRigPiece piece = {rn_rig_draft_find(draft, draft->skins, name),
                                rn_rig_draft_need(draft, draft->slots, rn_loose_text(slot, "name", NULL), name),
                                .color = {1, 1, 1, 1}};
            piece.blend = blend_of(draft, rn_loose_at(rn_loose_get(self->armature, "slot"), piece.slot), RN_RIG_NORMAL);
            RN_EACH_ITEM (draft, display, rn_loose_get(slot, "display")) {
                piece.name = rn_dragonbones_display_name(draft, (float)display_index);
                read_display(self, piece, display, &(Nest){self->armature, {.xx = 1, .yy = 1}});
            }
        }
    }
}
