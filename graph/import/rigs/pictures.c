/* A draft's pictures, and the pieces that show them. */
#include "graph/import/rigs/draft.h"

#include "graph/assets/png.h"
#include "graph/import/rigs/loose.h"
#include "graph/project/file-types.h"
#include "runtime/schema/asset-types.h"

#include <math.h>
#include <string.h>

void rn_rig_draft_measure(RnRigDraft *self, const char *path, double size[2]) {
    g_autoptr(GBytes) bytes = path ? rn_conversion_read(self->conversion, path, NULL) : NULL;
    guint32 sides[2];
    if (!rn_png_measure(bytes, sides))
        return;
    size[0] = sides[0];
    size[1] = sides[1];
}

static RnPicture *add_picture(RnRigDraft *self, const char *name, const char *image) {
    RnPicture *picture = g_new(RnPicture, 1);
    *picture = (RnPicture){rn_rig_draft_name(self, image), {0, 0, 1, 1}, .inward = {.xx = 1, .yy = 1}};
    g_hash_table_insert(self->pictures, g_strdup(name), picture);
    return picture;
}

void rn_rig_draft_pack(RnRigDraft *self, const char *name, const char *page, const double page_size[2],
                       RnPacking packing) {
    static const cairo_matrix_t turns[] = {
        {1, 0, 0, 1, 0, 0}, {0, 1, -1, 0, 1, 0}, {-1, 0, 0, -1, 1, 1}, {0, -1, 1, 0, 0, 1}};
    const bool has_size = page_size[0] >= 1 && page_size[1] >= 1, is_sideways = packing.quarter_turns & 1;
    const double width = fmax(is_sideways ? packing.height : packing.width, 1);
    const double height = fmax(is_sideways ? packing.width : packing.height, 1);
    if (page && !has_size)
        rn_rig_draft_fail(self, _("The atlas does not say how large “%.200s” is."), rn_path_name(page));
    RnPicture *picture = add_picture(self, name, page);
    const double edges[] = {packing.x, packing.y, packing.x + packing.width, packing.y + packing.height};
    for (size_t i = 0; has_size && i < G_N_ELEMENTS(edges); i++)
        picture->part[i] = rn_rig_tame(edges[i] / page_size[i % 2]);
    picture->width = packing.full_width >= 1 ? packing.full_width : width;
    picture->height = packing.full_height >= 1 ? packing.full_height : height;
    cairo_matrix_multiply(&picture->inward,
                          &(cairo_matrix_t){picture->width / width, 0, 0, picture->height / height,
                                            -packing.left / width, -packing.top / height},
                          &turns[packing.quarter_turns & 3]);
}

const RnPicture *rn_rig_draft_picture(RnRigDraft *self, const char *name, const char *folder) {
    const RnPicture *known = g_hash_table_lookup(self->pictures, name);
    if (known)
        return known;
    g_autofree char *file = g_strconcat(name, rn_asset_hint(name) == RN_HINT_IMAGE ? "" : ".png", NULL);
    g_autofree char *reference = g_build_filename(*folder ? folder : ".", file, NULL);
    g_autofree char *path = rn_conversion_take_image(self->conversion, self->path, reference);
    RnPicture *picture = add_picture(self, name, path);
    double size[2] = {0};
    rn_rig_draft_measure(self, path, size);
    picture->width = size[0];
    picture->height = size[1];
    return picture;
}

RnRigPiece rn_rig_draft_begin_mesh(const RnRigDraft *self, RnRigPiece piece, const RnPicture *picture) {
    piece.image = picture->image;
    piece.shape = self->pieces->len;
    piece.vertices.first = self->vertices->len;
    piece.weights.first = self->weights->len;
    piece.corners.first = self->indices->len;
    memcpy(piece.part, picture->part, sizeof piece.part);
    return piece;
}

void rn_rig_draft_add_vertex(RnRigDraft *self, const RnRigPiece *piece, const RnPicture *picture, double u, double v,
                             unsigned first_weight) {
    const unsigned count = self->weights->len - first_weight;
    if (count > RN_MAX_VERTEX_WEIGHTS)
        rn_rig_draft_fail(self, _("A vertex of “%.100s” follows more than %d bones."),
                          self->letters->data + piece->name, RN_MAX_VERTEX_WEIGHTS);
    cairo_matrix_transform_point(&picture->inward, &u, &v);
    RN_RIG_DRAFT_ADD(self, vertices, {first_weight - piece->weights.first, count}, rn_rig_tame(u), rn_rig_tame(v));
}

static void end_piece(RnRigDraft *self, RnRigPiece piece) {
    piece.vertices = rn_rows_since(self->vertices, piece.vertices.first);
    piece.weights = rn_rows_since(self->weights, piece.weights.first);
    piece.corners = rn_rows_since(self->indices, piece.corners.first);
    rn_rig_draft_add_pieces(self, piece);
}

void rn_rig_draft_end_mesh(RnRigDraft *self, RnRigPiece piece, JsonNode *triangles) {
    const char *name = self->letters->data + piece.name;
    if (rn_loose_length(triangles) > RN_MAX_PIECE_CORNERS)
        rn_rig_draft_fail(self, _("The mesh “%.100s” has more than %d triangles."), name, RN_MAX_PIECE_CORNERS / 3);
    if (self->vertices->len - piece.vertices.first > RN_MAX_PIECE_VERTICES)
        rn_rig_draft_fail(self, _("The mesh “%.100s” has more than %d vertices."), name, RN_MAX_PIECE_VERTICES);
    RN_EACH_ITEM (self, corner, triangles) {
        const float vertex = rn_loose_to_number(self, corner, -1);
        if (vertex < 0 || vertex >= (float)(self->vertices->len - piece.vertices.first) ||
            rn_loose_length(triangles) % 3 != 0)
            rn_rig_draft_fail(self, _("The triangles of the mesh “%.100s” do not fit its vertices."), name);
        else
            rn_rig_draft_add_indices(self, (guint32)vertex);
    }
    end_piece(self, piece);
}

void rn_rig_draft_add_region(RnRigDraft *self, RnRigPiece piece, const RnPicture *picture,
                             const cairo_matrix_t *placed) {
    static const guint32 corners[] = {0, 1, 2, 2, 1, 3};
    cairo_matrix_t outward = picture->inward;
    if (self->error || cairo_matrix_invert(&outward) != CAIRO_STATUS_SUCCESS)
        return;
    cairo_matrix_multiply(&outward, &outward, placed);
    piece = rn_rig_draft_begin_mesh(self, piece, picture);
    piece.is_region = true;
    for (unsigned i = 0; i < 4; i++) {
        const float u = (float)(i & 1), v = (float)(i >> 1);
        double x = u, y = v;
        cairo_matrix_transform_point(&outward, &x, &y);
        RN_RIG_DRAFT_ADD(self, weights, g_array_index(self->slots, RnRigSlot, piece.slot).bone, rn_rig_tame(x),
                         rn_rig_tame(y), 1);
        RN_RIG_DRAFT_ADD(self, vertices, {i, 1}, u, v);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        rn_rig_draft_add_indices(self, corners[i]);
    end_piece(self, piece);
}
