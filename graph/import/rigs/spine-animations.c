/* Spine's animations. A key's curve has four numbers for each of its values: the time and value of two handles. */
#include "graph/import/rigs/spine.h"

#include <math.h>
#include <string.h>

/* One of the values of a timeline's keys, and how it becomes a channel's: base + value × factor. */
typedef struct {
    guint32 channel;
    const char *key;
    unsigned index; /* Among the timeline's values. */
    float otherwise, base, factor;
} Strand;

static RnRigKey begin_key(RnRigDraft *draft, JsonNode *json, JsonNode *next, const Strand *strand) {
    RnRigKey key = {.time = rn_loose_number(draft, json, "time", 0),
                    .is_stepped = g_str_equal(rn_loose_text(json, "curve", ""), "stepped")};
    JsonNode *curve = rn_loose_get(json, "curve");
    const double seconds = (double)rn_loose_number(draft, next, "time", 0) - key.time;
    const unsigned first = draft->numbers->len, at = 4 * strand->index;
    for (unsigned i = at; seconds > 0 && at + 4 <= rn_loose_length(curve) && i < at + 4; i += 2) {
        rn_rig_draft_add_numbers(draft, rn_rig_tame((rn_loose_number_at(draft, curve, i) - key.time) / seconds));
        rn_rig_draft_add_numbers(
            draft, rn_rig_tame(strand->base + (double)strand->factor * rn_loose_number_at(draft, curve, i + 1)));
    }
    key.curve = rn_rows_since(draft->numbers, first);
    return key;
}

static void read_strand(RnRigDraft *draft, JsonNode *keys, Strand strand) {
    const unsigned first = draft->keys->len;
    RN_EACH_ITEM (draft, json, keys) {
        RnRigKey key = begin_key(draft, json, rn_loose_at(keys, json_index + 1), &strand);
        const char *text = rn_loose_text(json, strand.key, NULL);
        float color[RN_SLOT_CHANNELS];
        rn_spine_read_color(text ?: "", color);
        const double value = text ? color[strand.index] : rn_loose_number(draft, json, strand.key, strand.otherwise);
        key.value = rn_rig_tame(strand.base + strand.factor * value);
        rn_rig_draft_add_keys(draft, key);
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_CHANNEL, strand.channel, first);
}

static void lack_timelines(RnRigDraft *draft, const char *kind) {
    rn_conversion_lack(draft->conversion, _("“%.100s” timelines"), kind);
}

static void read_bone_timeline(RnRigDraft *draft, guint32 bone, const char *kind, JsonNode *keys) {
    static const struct {
        const char *kind;
        unsigned channel, count;
    } timelines[] = {{"rotate", RN_BONE_ROTATION, 1}, {"translate", RN_BONE_X, 2},   {"translatex", RN_BONE_X, 1},
                     {"translatey", RN_BONE_Y, 1},    {"scale", RN_BONE_SCALE_X, 2}, {"scalex", RN_BONE_SCALE_X, 1},
                     {"scaley", RN_BONE_SCALE_Y, 1},  {"shear", RN_BONE_SHEAR_X, 2}, {"shearx", RN_BONE_SHEAR_X, 1},
                     {"sheary", RN_BONE_SHEAR_Y, 1}};
    size_t row = 0;
    while (row < G_N_ELEMENTS(timelines) && !g_str_equal(timelines[row].kind, kind))
        row++;
    if (row == G_N_ELEMENTS(timelines)) {
        lack_timelines(draft, kind);
        return;
    }
    for (unsigned i = 0; i < timelines[row].count; i++) {
        const unsigned channel = timelines[row].channel + i;
        const float setup = g_array_index(draft->bones, RnRigBone, bone).setup[channel];
        const bool is_scale = g_str_has_prefix(kind, "scale");
        read_strand(draft, keys,
                    (Strand){bone * RN_BONE_CHANNELS + channel,
                             timelines[row].count == 1 ? "value"
                             : i == 0                  ? "x"
                                                       : "y",
                             i, is_scale, is_scale ? 0 : setup, is_scale ? setup : rn_spine_channels[channel].sense});
    }
}

static void read_slot_timeline(RnRigDraft *draft, guint32 slot, const char *kind, JsonNode *keys) {
    const unsigned channel = rn_rig_slot_channel(draft->bones->len, slot), first = draft->keys->len;
    if (g_str_equal(kind, "attachment")) {
        RN_EACH_ITEM (draft, json, keys)
            RN_RIG_DRAFT_ADD(draft, keys, rn_rig_draft_name(draft, rn_loose_text(json, "name", NULL)),
                             .time = rn_loose_number(draft, json, "time", 0));
        rn_rig_draft_end_track(draft, RN_RIG_TRACK_ATTACHMENT, slot, first);
    } else if (g_str_equal(kind, "alpha")) {
        read_strand(draft, keys, (Strand){channel + RN_SLOT_ALPHA, "value", .factor = 1});
    } else if (g_strv_contains((const char *const[]){"rgb", "rgba", "rgb2", "rgba2", NULL}, kind)) {
        for (unsigned i = 0; i < strspn(kind, "rgba"); i++)
            read_strand(draft, keys, (Strand){channel + i, strchr(kind, '2') ? "light" : "color", i, 1, 0, 1});
        RN_EACH_ITEM (draft, json, keys) {
            if (!g_str_has_prefix(rn_loose_text(json, "dark", "000000"), "000000"))
                rn_conversion_lack(draft->conversion, _("tint black"));
        }
    } else {
        lack_timelines(draft, kind);
    }
}

static void read_ik_timeline(RnRigDraft *draft, guint32 ik, JsonNode *keys) {
    const unsigned channel = rn_rig_ik_channel(draft->bones->len, draft->slots->len, ik);
    read_strand(draft, keys, (Strand){channel + RN_IK_MIX, "mix", .otherwise = 1, .factor = 1});
    const unsigned first = draft->keys->len;
    RN_EACH_ITEM (draft, json, keys) {
        RN_RIG_DRAFT_ADD(draft, keys, .is_stepped = true, .time = rn_loose_number(draft, json, "time", 0),
                         .value = rn_loose_flag(draft, json, "bendPositive", true) ? -1 : 1);
        if (rn_loose_number(draft, json, "softness", 0) != 0)
            rn_conversion_lack(draft->conversion, _("IK softness"));
        if (rn_loose_flag(draft, json, "stretch", false) || rn_loose_flag(draft, json, "compress", false))
            rn_conversion_lack(draft->conversion, _("IK that stretches or compresses"));
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_CHANNEL, channel + RN_IK_BEND, first);
}

static void read_deform(RnRigDraft *draft, guint32 shape, JsonNode *keys) {
    const unsigned first = draft->keys->len;
    RN_EACH_ITEM (draft, json, keys) {
        RnRigKey key = begin_key(draft, json, rn_loose_at(keys, json_index + 1), &(Strand){.factor = 1});
        const float skip = rn_loose_number(draft, json, "offset", 0);
        key.skip = (guint32)MAX(skip, 0);
        key.data = rn_rig_draft_take_numbers(draft, rn_loose_get(json, "vertices"));
        for (unsigned i = 1 - key.skip % 2; i < key.data.count; i += 2)
            g_array_index(draft->numbers, float, key.data.first + i) *= -1;
        rn_rig_draft_add_keys(draft, key);
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_DEFORM, shape, first);
}

/* In 4.0 an attachment has the keys of its deforming; since then it has timelines by kind. */
static void read_attachment_timelines(RnRigDraft *draft, RnRigPiece wanted, JsonNode *json) {
    const RnRigPiece *piece = (const RnRigPiece *)draft->pieces->data;
    unsigned left = draft->pieces->len;
    while (left > 0 && (piece->skin != wanted.skin || piece->slot != wanted.slot || piece->name != wanted.name)) {
        piece++;
        left--;
    }
    /* One that is of a lacking kind has been reported. */
    if (left > 0)
        read_deform(draft, piece->shape, rn_loose_get(json, "deform") ?: json);
    RN_EACH_MEMBER (draft, timeline, json) {
        if (!g_str_equal(timeline.key, "deform"))
            lack_timelines(draft, timeline.key);
    }
}

static void read_attachments(RnRigDraft *draft, JsonNode *skins, const char *animation) {
    RN_EACH_MEMBER (draft, skin, skins) {
        RN_EACH_MEMBER (draft, slot, skin.value) {
            RN_EACH_MEMBER (draft, attachment, slot.value)
                read_attachment_timelines(draft,
                                          (RnRigPiece){rn_rig_draft_need(draft, draft->skins, skin.key, animation),
                                                       rn_rig_draft_need(draft, draft->slots, slot.key, animation),
                                                       rn_rig_draft_name(draft, attachment.key)},
                                          attachment.value);
        }
    }
}

static void read_order(RnRigDraft *draft, JsonNode *keys, const char *animation) {
    const unsigned first = draft->keys->len;
    RN_EACH_ITEM (draft, json, keys) {
        g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(int));
        RN_EACH_ITEM (draft, move, rn_loose_get(json, "offsets")) {
            const int pair[] = {
                (int)rn_rig_draft_need(draft, draft->slots, rn_loose_text(move, "slot", NULL), animation),
                (int)rn_loose_number(draft, move, "offset", 0)};
            g_array_append_vals(moves, pair, 2);
        }
        RN_RIG_DRAFT_ADD(draft, keys, .data = rn_rig_draft_add_order(draft, moves),
                         .time = rn_loose_number(draft, json, "time", 0));
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_ORDER, 0, first);
}

static void read_events(RnRigDraft *draft, JsonNode *keys, JsonNode *defaults) {
    const unsigned first = draft->keys->len;
    RN_EACH_ITEM (draft, json, keys) {
        const char *name = rn_loose_text(json, "name", "");
        JsonNode *usual = rn_loose_get(defaults, name);
        const float whole = rn_loose_number(draft, json, "int", rn_loose_number(draft, usual, "int", 0));
        const float real = rn_loose_number(draft, json, "float", rn_loose_number(draft, usual, "float", 0));
        if (whole != 0 && real != 0)
            rn_conversion_lack(draft->conversion, _("an event’s further numbers and texts"));
        if (*rn_loose_text(usual, "audio", ""))
            rn_conversion_lack(draft->conversion, _("sounds that events play by themselves"));
        RN_RIG_DRAFT_ADD(draft, keys, rn_rig_draft_name(draft, name),
                         rn_rig_draft_name(draft, rn_loose_text(json, "string", rn_loose_text(usual, "string", NULL))),
                         .time = rn_loose_number(draft, json, "time", 0), .value = real != 0 ? real : whole);
    }
    rn_rig_draft_end_track(draft, RN_RIG_TRACK_EVENT, 0, first);
}

static void read_group(RnRigDraft *draft, JsonNode *root, const char *animation, const char *kind, JsonNode *json) {
    const bool are_bones = g_str_equal(kind, "bones");
    if (are_bones || g_str_equal(kind, "slots")) {
        RN_EACH_MEMBER (draft, target, json) {
            const guint32 row =
                rn_rig_draft_need(draft, are_bones ? draft->bones : draft->slots, target.key, animation);
            RN_EACH_MEMBER (draft, timeline, target.value)
                (are_bones ? read_bone_timeline : read_slot_timeline)(draft, row, timeline.key, timeline.value);
        }
    } else if (g_str_equal(kind, "ik")) {
        RN_EACH_MEMBER (draft, ik, json)
            read_ik_timeline(draft, rn_rig_draft_need(draft, draft->iks, ik.key, animation), ik.value);
    } else if (g_str_equal(kind, "attachments") || g_str_equal(kind, "deform")) {
        read_attachments(draft, json, animation);
    } else if (g_ascii_strcasecmp(kind, "drawOrder") == 0) {
        read_order(draft, json, animation);
    } else if (g_str_equal(kind, "events")) {
        read_events(draft, json, rn_loose_get(root, "events"));
    } else if (!g_strv_contains((const char *const[]){"transform", "path", "physics", NULL}, kind)) {
        /* Those three have been reported with their constraints. */
        lack_timelines(draft, kind);
    }
}

/* An animation lasts until its last key, even one that is left out. */
static float latest_time(RnRigDraft *draft, JsonNode *json) {
    float latest = rn_loose_number(draft, json, "time", 0);
    RN_EACH_MEMBER (draft, member, json)
        latest = fmaxf(latest, latest_time(draft, member.value));
    JsonNode *last = rn_loose_at(json, rn_loose_length(json) - 1);
    return fmaxf(latest, fmaxf(rn_loose_number(draft, last, "time", 0), 0));
}

void rn_spine_read_animations(RnRigDraft *draft, JsonNode *root) {
    RN_EACH_MEMBER (draft, animation, rn_loose_get(root, "animations")) {
        const unsigned first = draft->tracks->len;
        RN_EACH_MEMBER (draft, group, animation.value)
            read_group(draft, root, animation.key, group.key, group.value);
        RN_RIG_DRAFT_ADD(draft, animations, rn_rig_draft_name(draft, animation.key),
                         rn_rows_since(draft->tracks, first), latest_time(draft, animation.value));
    }
}
