/* DragonBones' animations. A frame lasts for a number of ticks of the armature's rate, and a bone's values are relative
 * to its setup. Format 5.0 has one list of frames for a bone or slot, where 5.5 has one for each kind of value. */
#include "graph/import/rigs/dragonbones.h"

#include <math.h>

typedef struct {
    RnDragonBones *file;
    RnRigDraft *draft;
    const char *name;
    double rate, length; /* In frames. */
} Animation;

/* A walk through some frames, which makes a track of them. */
typedef struct {
    Animation *animation;
    JsonNode *frames, *frame;
    unsigned index, first_key;
    double position;
} Walk;

static Walk walk(Animation *self, JsonNode *frames) {
    return (Walk){self, frames, .first_key = self->draft->keys->len};
}

static bool step(Walk *self) {
    if (self->frame)
        self->position += fmax(rn_loose_number(self->animation->draft, self->frame, "duration", 1), 0);
    self->frame = rn_loose_at(self->frames, self->index++);
    return self->frame && !self->animation->draft->error;
}

static float time_of(const Walk *self) {
    return rn_rig_tame(self->position / self->animation->rate);
}

/* Gives the key of a frame that goes from one value to another. With neither a curve nor an easing it holds. */
static RnRigKey tween(const Walk *self, double from, double to) {
    RnRigDraft *draft = self->animation->draft;
    JsonNode *curve = rn_loose_get(self->frame, "curve"), *easing = rn_loose_get(self->frame, "tweenEasing");
    const unsigned first = draft->numbers->len, count = rn_loose_length(curve);
    const bool is_curved = count % 6 == 4 && count <= RN_MAX_CURVE_NUMBERS;
    /* DragonBones writes "NaN" for a frame that does not tween. */
    const bool is_eased = easing && !JSON_NODE_HOLDS_NULL(easing) && g_strcmp0(rn_json_as_string(easing), "NaN") != 0;
    const double ease = is_eased ? rn_loose_number(draft, self->frame, "tweenEasing", 0) : 0;
    /* Below zero it eases in, up to 1 out, and beyond that both ways; each by so much. */
    const double start = ease <= 1 ? ease : 1 - ease, end = ease <= 1 ? ease : ease - 1;
    const double eased[] = {1.0 / 3, (1 + start) / 3, 2.0 / 3, (2 + end) / 3};
    if (count > 0 && !is_curved)
        rn_conversion_lack(draft->conversion, _("curves of %u numbers"), count);
    for (unsigned i = 0; i < (is_curved ? count : ease != 0 ? G_N_ELEMENTS(eased) : 0); i++) {
        const double share = is_curved ? rn_loose_number_at(draft, curve, i) : eased[i];
        rn_rig_draft_add_numbers(draft, rn_rig_tame(i % 2 == 0 ? share : from + (to - from) * share));
    }
    return (RnRigKey){.is_stepped = count == 0 && !is_eased,
                      .curve = rn_rows_since(draft->numbers, first),
                      .time = time_of(self),
                      .value = rn_rig_tame(from)};
}

/* Gives a channel's value at a frame. */
typedef double (*Reader)(RnRigDraft *draft, JsonNode *frame, unsigned channel);

typedef struct {
    Reader read;
    unsigned first, channel; /* The first of its owner's channels, and which of those it is. */
    double base, factor;
    bool is_angle;
} Strand;

/* The shortest way, unless the frame says which way round to go and how often. */
static double turn(RnRigDraft *draft, JsonNode *frame, double from, double to) {
    const double rounds =
        truncf(rn_loose_number(draft, frame, "clockwise", rn_loose_number(draft, frame, "tweenRotate", 0)));
    const double shortest = remainder(to - from, 360), sense = copysign(360, rounds);
    if (rounds == 0)
        return from + shortest;
    return from + shortest + (shortest * rounds < 0 ? sense : 0) + 360 * rounds - sense;
}

/* A last frame that has a length leads back to the first. */
static void read_strand(Animation *self, JsonNode *frames, Strand strand) {
    RnRigDraft *draft = self->draft;
    Walk each = walk(self, frames);
    double value = strand.base + strand.factor * strand.read(draft, rn_loose_at(frames, 0), strand.channel);
    bool is_stepped = true;
    while (step(&each)) {
        JsonNode *next = rn_loose_at(frames, each.index) ?: rn_loose_at(frames, 0);
        double to = strand.base + strand.factor * strand.read(draft, next, strand.channel);
        if (strand.is_angle)
            to = turn(draft, strand.channel == RN_BONE_ROTATION ? each.frame : NULL, value, to);
        const RnRigKey key = tween(&each, value, to);
        rn_rig_draft_add_keys(draft, key);
        is_stepped = key.is_stepped || each.position >= self->length;
        value = to;
    }
    if (!is_stepped)
        RN_RIG_DRAFT_ADD(draft, keys, .time = rn_rig_tame(self->length / self->rate), .value = rn_rig_tame(value));
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_CHANNEL, strand.first + strand.channel, each.first_key);
}

/* Bones */

static const struct {
    const char *list, *key;
} bone_strands[RN_BONE_CHANNELS] = {
    [RN_BONE_X] = {"translateFrame", "x"},          [RN_BONE_Y] = {"translateFrame", "y"},
    [RN_BONE_ROTATION] = {"rotateFrame", "rotate"}, [RN_BONE_SHEAR_Y] = {"rotateFrame", "skew"},
    [RN_BONE_SCALE_X] = {"scaleFrame", "x"},        [RN_BONE_SCALE_Y] = {"scaleFrame", "y"},
};

static bool is_scale(unsigned channel) {
    return channel == RN_BONE_SCALE_X || channel == RN_BONE_SCALE_Y;
}

static double read_bone_value(RnRigDraft *draft, JsonNode *frame, unsigned channel) {
    float channels[RN_BONE_CHANNELS];
    rn_dragonbones_read_transform(draft, rn_loose_get(frame, "transform"), channels);
    return rn_loose_number(draft, frame, bone_strands[channel].key, channels[channel]);
}

static void check_timeline(Animation *self, JsonNode *json) {
    if (rn_loose_number(self->draft, json, "scale", 1) != 1 || rn_loose_number(self->draft, json, "offset", 0) != 0)
        rn_conversion_lack(self->draft->conversion, _("timelines with a speed or offset of their own"));
}

static void read_bone(Animation *self, JsonNode *json) {
    const guint32 bone =
        rn_rig_draft_need(self->draft, self->draft->bones, rn_loose_text(json, "name", NULL), self->name);
    check_timeline(self, json);
    for (unsigned i = 0; i < RN_BONE_CHANNELS && !self->draft->error; i++) {
        const double setup = g_array_index(self->draft->bones, RnRigBone, bone).setup[i];
        if (bone_strands[i].list)
            read_strand(self, rn_loose_get(json, bone_strands[i].list) ?: rn_loose_get(json, "frame"),
                        (Strand){read_bone_value, bone * RN_BONE_CHANNELS, i, is_scale(i) ? 0 : setup,
                                 is_scale(i) ? setup : 1, i == RN_BONE_ROTATION || i == RN_BONE_SHEAR_Y});
    }
}

/* Slots and IK */

static double read_color_value(RnRigDraft *draft, JsonNode *frame, unsigned channel) {
    float color[RN_SLOT_CHANNELS];
    rn_dragonbones_read_color(draft, rn_loose_get(frame, "value") ?: rn_loose_get(frame, "color"), color);
    return color[channel];
}

static void read_slot(Animation *self, JsonNode *json) {
    RnRigDraft *draft = self->draft;
    const guint32 slot = rn_rig_draft_need(draft, draft->slots, rn_loose_text(json, "name", NULL), self->name);
    JsonNode *both = rn_loose_get(json, "frame");
    Walk each = walk(self, rn_loose_get(json, "displayFrame") ?: both);
    check_timeline(self, json);
    while (step(&each)) {
        const float index =
            rn_loose_number(draft, each.frame, "value", rn_loose_number(draft, each.frame, "displayIndex", 0));
        RN_RIG_DRAFT_ADD(draft, keys, rn_dragonbones_display_name(draft, index), .time = time_of(&each));
        rn_dragonbones_list_ignored(draft, each.frame);
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_ATTACHMENT, slot, each.first_key);
    for (unsigned i = 0; i < RN_SLOT_CHANNELS; i++)
        read_strand(self, rn_loose_get(json, "colorFrame") ?: both,
                    (Strand){read_color_value, rn_rig_slot_channel(draft->bones->len, slot), i, 0, 1});
}

static double read_weight(RnRigDraft *draft, JsonNode *frame, unsigned channel) {
    return rn_loose_number(draft, frame, "weight", 1);
}

static void read_ik(Animation *self, JsonNode *json) {
    RnRigDraft *draft = self->draft;
    const guint32 ik = rn_rig_draft_need(draft, draft->iks, rn_loose_text(json, "name", NULL), self->name);
    const unsigned first = rn_rig_ik_channel(draft->bones->len, draft->slots->len, ik);
    read_strand(self, rn_loose_get(json, "frame"), (Strand){read_weight, first, RN_IK_MIX, 0, 1});
    Walk each = walk(self, rn_loose_get(json, "frame"));
    while (step(&each))
        RN_RIG_DRAFT_ADD(draft, keys, .is_stepped = true, .time = time_of(&each),
                         .value = rn_loose_flag(draft, each.frame, "bendPositive", true) ? 1 : -1);
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_CHANNEL, first + RN_IK_BEND, each.first_key);
}

/* Meshes */

/* The file moves vertices, and a rig moves each of their weights, in its own bone's space. */
static RnRigRange add_offsets(Animation *self, const RnRigPiece *piece, JsonNode *frame) {
    RnRigDraft *draft = self->draft;
    JsonNode *offsets = rn_loose_get(frame, "vertices");
    const unsigned first = draft->numbers->len, skip = (unsigned)fmax(rn_loose_number(draft, frame, "offset", 0), 0);
    for (unsigned i = 0; rn_loose_length(offsets) > 0 && i < piece->vertices.count; i++) {
        const RnRigRange weights = g_array_index(draft->vertices, RnRigVertex, piece->vertices.first + i).weights;
        for (unsigned k = 0; k < weights.count; k++) {
            /* An index before the first wraps round, to where there is none. */
            double x = rn_loose_number_at(draft, offsets, 2 * i - skip),
                   y = rn_loose_number_at(draft, offsets, 2 * i + 1 - skip);
            cairo_matrix_transform_distance(
                &g_array_index(self->file->inwards, cairo_matrix_t, piece->weights.first + weights.first + k), &x, &y);
            rn_rig_draft_add_numbers(draft, rn_rig_tame(x));
            rn_rig_draft_add_numbers(draft, rn_rig_tame(y));
        }
    }
    return rn_rows_since(draft->numbers, first);
}

static void read_deform(Animation *self, JsonNode *json) {
    RnRigDraft *draft = self->draft;
    const char *name = rn_loose_text(json, "name", "");
    g_autofree char *mesh =
        rn_dragonbones_mesh_key(rn_rig_draft_find(draft, draft->slots, rn_loose_text(json, "slot", NULL)), name);
    const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(self->file->meshes, mesh));
    if (!known) {
        rn_conversion_lack(draft->conversion, _("deforming “%.100s”, which is not a mesh"), name);
        return;
    }
    Walk each = walk(self, rn_loose_get(json, "frame"));
    while (step(&each)) {
        RnRigKey key = tween(&each, 0, 1);
        key.data = add_offsets(self, &g_array_index(draft->pieces, RnRigPiece, known - 1), each.frame);
        rn_rig_draft_add_keys(draft, key);
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_DEFORM, known - 1, each.first_key);
}

/* The whole armature */

static void read_order(Animation *self, JsonNode *frames) {
    Walk each = walk(self, frames);
    while (step(&each)) {
        g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(int));
        RN_EACH_ITEM (self->draft, number, rn_loose_get(each.frame, "zOrder"))
            g_array_append_vals(moves, &(int){(int)rn_loose_to_number(self->draft, number, 0)}, 1);
        RN_RIG_DRAFT_ADD(self->draft, keys, .data = rn_rig_draft_add_order(self->draft, moves), .time = time_of(&each));
    }
    rn_rig_draft_end_track(self->draft, RN_RIG_TRACK_ORDER, 0, each.first_key);
}

/* It is a name alone, or an object that has one. */
static void add_event(const Walk *each, JsonNode *json) {
    RnRigDraft *draft = each->animation->draft;
    JsonNode *ints = rn_loose_get(json, "ints"), *floats = rn_loose_get(json, "floats");
    JsonNode *strings = rn_loose_get(json, "strings");
    const char *name = rn_loose_text(json, "name", rn_json_as_string(json));
    if (rn_loose_length(ints) + rn_loose_length(floats) > 1 || rn_loose_length(strings) > 1)
        rn_conversion_lack(draft->conversion, _("an event’s further numbers and texts"));
    if (name && *name)
        RN_RIG_DRAFT_ADD(draft, keys, rn_rig_draft_name(draft, name),
                         rn_rig_draft_name(draft, rn_json_as_string(rn_loose_at(strings, 0))), .time = time_of(each),
                         .value = rn_loose_number_at(draft, rn_loose_length(floats) > 0 ? floats : ints, 0));
}

static void read_events(Animation *self, JsonNode *frames) {
    RnRigDraft *draft = self->draft;
    Walk each = walk(self, frames);
    while (step(&each)) {
        bool plays = *rn_loose_text(each.frame, "action", "");
        add_event(&each, rn_loose_get(each.frame, "event"));
        add_event(&each, rn_loose_get(each.frame, "sound"));
        RN_EACH_ITEM (draft, event, rn_loose_get(each.frame, "events"))
            add_event(&each, event);
        RN_EACH_ITEM (draft, action, rn_loose_get(each.frame, "actions")) {
            if (rn_loose_number(draft, action, "type", 0) == 0)
                plays = true;
            else
                add_event(&each, action);
        }
        if (plays)
            rn_conversion_lack(draft->conversion, _("frames that start another animation"));
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_EVENT, 0, each.first_key);
}

void rn_dragonbones_read_animation(RnDragonBones *file, JsonNode *json) {
    RnRigDraft *draft = file->draft;
    const unsigned first = draft->tracks->len;
    const double rate =
        rn_loose_number(draft, file->armature, "frameRate", 0) ?: rn_loose_number(draft, file->root, "frameRate", 24);
    /* Its scale stretches its time. */
    Animation self = {file, draft, rn_loose_text(json, "name", ""),
                      (rate > 0 ? rate : 24) / fmax(rn_loose_number(draft, json, "scale", 1), 0.001),
                      fmax(rn_loose_number(draft, json, "duration", 1), 0)};
    rn_dragonbones_list_ignored(draft, json);
    RN_EACH_ITEM (draft, bone, rn_loose_get(json, "bone")) {
        read_bone(&self, bone);
        read_events(&self, rn_loose_get(bone, "frame"));
    }
    RN_EACH_ITEM (draft, slot, rn_loose_get(json, "slot"))
        read_slot(&self, slot);
    RN_EACH_ITEM (draft, ik, rn_loose_get(json, "ik"))
        read_ik(&self, ik);
    RN_EACH_ITEM (draft, mesh, rn_loose_get(json, "ffd"))
        read_deform(&self, mesh);
    read_order(&self, rn_loose_get(rn_loose_get(json, "zOrder"), "frame"));
    read_events(&self, rn_loose_get(json, "frame"));
    if (rn_loose_length(rn_loose_get(json, "timeline")) > 0)
        rn_conversion_lack(draft->conversion, _("the general timelines of format 5.6"));
    RN_RIG_DRAFT_ADD(draft, animations, rn_rig_draft_name(draft, self.name), rn_rows_since(draft->tracks, first),
                     rn_rig_tame(self.length / self.rate));
}
