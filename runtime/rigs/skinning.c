/* Where a pose's pictures are, and drawing them. */
#include "runtime/rigs/pose.h"

const RnRigPiece *rn_rig_pose_next_piece(const RnRigPose *pose, guint32 slot, const RnRigPiece *piece) {
    const RnRig *rig = pose->rig;
    if (!piece)
        return pose->shown[slot] == RN_RIG_NONE ? NULL : &rig->pieces[pose->shown[slot]];
    const RnRigPiece *next = piece + 1;
    return next < rig->pieces + rig->pieces_count && next->slot == slot && next->skin == piece->skin &&
                   next->name == piece->name
               ? next
               : NULL;
}

static RnVec2 offset_at(const RnRig *rig, const RnRigKey *key, guint32 weight) {
    /* An index before the first wraps round, to where there is none. */
    const guint64 x = (guint64)weight * 2 - key->skip, y = x + 1;
    return (RnVec2){x < key->data.count ? rig->numbers[key->data.first + x] : 0,
                    y < key->data.count ? rig->numbers[key->data.first + y] : 0};
}

RnVec2 rn_rig_pose_vertex(const RnRigPose *pose, const cairo_matrix_t *bones, const RnRigPiece *piece, guint32 vertex) {
    const RnRig *rig = pose->rig;
    const RnRigRange range = rig->vertices[piece->vertices.first + vertex].weights;
    const RnDeform *deform = &pose->deforms[piece->shape];
    RnVec2 sum = {0};
    for (guint32 i = range.first; i < range.first + range.count; i++) {
        const RnRigWeight *weight = &rig->weights[piece->weights.first + i];
        RnVec2 point = {weight->x, weight->y};
        if (deform->from)
            point = rn_vec2_add(
                point, rn_vec2_mix(offset_at(rig, deform->from, i), offset_at(rig, deform->to, i), deform->share));
        sum = rn_vec2_add(sum, rn_vec2_scale(rn_vec2_transform(point, &bones[weight->bone]), weight->share));
    }
    return sum;
}

guint32 rn_rig_vertex_bone(const RnRig *rig, const RnRigPiece *piece, guint32 vertex) {
    const RnRigRange range = rig->vertices[piece->vertices.first + vertex].weights;
    const RnRigWeight *best = NULL;
    for (guint32 i = 0; i < range.count; i++) {
        const RnRigWeight *weight = &rig->weights[piece->weights.first + range.first + i];
        best = !best || weight->share > best->share ? weight : best;
    }
    return best ? best->bone : rig->slots[piece->slot].bone;
}

void rn_rig_pose_find_carriers(const RnRigPose *pose, bool *carries) {
    for (guint32 slot = 0; slot < pose->rig->slots_count; slot++)
        for (const RnRigPiece *piece = NULL; (piece = rn_rig_pose_next_piece(pose, slot, piece));)
            for (guint32 i = 0; piece->blend == RN_RIG_NORMAL && i < piece->vertices.count; i++)
                carries[rn_rig_vertex_bone(pose->rig, piece, i)] = true;
}

static RnColor color_of(const RnRigPose *pose, const RnRigPiece *piece, RnColor tint) {
    const float *slot = pose->channels + rn_rig_slot_channel(pose->rig->bones_count, piece->slot);
    RnColor color = 0;
    for (int i = 0, shift = 24; i < RN_SLOT_CHANNELS; i++, shift -= 8)
        color |= (RnColor)lround(fmin(fmax((double)slot[i] * piece->color[i], 0), 1) * (tint >> shift & 0xff)) << shift;
    return color;
}

static void draw_piece(const RnRigPose *pose, const cairo_matrix_t *bones, const RnRigPiece *piece, RnItem item,
                       RnDisplayList *list) {
    static const RnBlend blends[] = {[RN_RIG_NORMAL] = RN_BLEND_NORMAL,
                                     [RN_RIG_ADD] = RN_BLEND_ADD,
                                     [RN_RIG_MULTIPLY] = RN_BLEND_MULTIPLY,
                                     [RN_RIG_SCREEN] = RN_BLEND_SCREEN};
    const RnRig *rig = pose->rig;
    item.color = color_of(pose, piece, item.color);
    if ((item.color & 0xff) == 0 || piece->corners.count == 0)
        return;
    RnVec2 *points = pose->points;
    RnBounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (guint32 i = 0; i < piece->vertices.count; i++) {
        points[i] = rn_rig_pose_vertex(pose, bones, piece, i);
        box = rn_bounds_join(box, (RnBounds){points[i], points[i]});
    }
    item.kind = RN_ITEM_MESH;
    item.corner = box.low;
    item.size = rn_bounds_size(box);
    item.text = rn_rig_name(rig, piece->image);
    item.blend = blends[piece->blend];
    item.mesh.count = piece->corners.count;
    item.mesh.is_flat = piece->is_region;
    item.mesh.part = (RnBounds){{piece->part[0], piece->part[1]}, {piece->part[2], piece->part[3]}};
    RnMeshCorner *corners = rn_display_list_add_with(list, &item, item.mesh.count * sizeof *corners);
    for (guint32 i = 0; corners && i < item.mesh.count; i++) {
        const guint32 index = rig->indices[piece->corners.first + i];
        const RnRigVertex *vertex = &rig->vertices[piece->vertices.first + index];
        corners[i] = (RnMeshCorner){(float)points[index].x, (float)points[index].y, vertex->u, vertex->v};
    }
}

void rn_rig_pose_draw(const RnRigPose *pose, const cairo_matrix_t *bones, const RnItem *look, RnDisplayList *list) {
    for (guint32 i = 0; i < pose->rig->slots_count; i++)
        for (const RnRigPiece *piece = NULL;
             (piece = rn_rig_pose_next_piece(pose, pose->order ? pose->order[i] : i, piece));)
            draw_piece(pose, bones, piece, *look, list);
}
