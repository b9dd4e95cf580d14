/* Draws a soft body. Its particles lie a radius inside its box, so its skin is the mesh with the rim moved outwards. */
#include "runtime/physics/bodies.h"
#include "runtime/render/easel.h"
#include "runtime/render/pen.h"
#include "runtime/soft/body.h"

/* In px. An image's skin reaches this far beyond it, where it is clear, and so has smooth edges. */
#define MARGIN 2.0
#define WIRE_COLOR 0x241f31c0

enum {
    CURVE_STEPS = 4
};

typedef struct {
    const RnSoftMesh *mesh;
    /* In the object's own space. */
    RnVec2 particles[RN_SOFT_MOST_PARTICLES], points[RN_SOFT_MOST_PARTICLES], rests[RN_SOFT_MOST_PARTICLES];
    RnBounds bounds;
} Skin;

static RnVec2 times(RnVec2 a, RnVec2 b) {
    return (RnVec2){a.x * b.x, a.y * b.y};
}

/* A point of the rim keeps its distances along the rim and outwards, whichever ways those now lead. */
static RnVec2 carry_out(const Skin *skin, int place, RnVec2 offset) {
    const RnSoftMesh *mesh = skin->mesh;
    const int index = mesh->rim[place], next = mesh->rim[(place + 1) % mesh->rim_count];
    const int last = mesh->rim[(place + mesh->rim_count - 1) % mesh->rim_count];
    const int inner = CLAMP(index / mesh->columns, 1, mesh->rows - 2) * mesh->columns +
                      CLAMP(index % mesh->columns, 1, mesh->columns - 2);
    const RnSoftParticle *all = mesh->particles;
    const RnVec2 along = rn_vec2_direction(rn_vec2_subtract(all[next].rest, all[last].rest));
    const RnVec2 out = rn_vec2_direction(rn_vec2_subtract(all[index].rest, all[inner].rest));
    const double square = rn_vec2_cross(along, out);
    RnVec2 point = skin->particles[index];
    if (all[index].freedom == 0 || fabs(square) < 1e-3)
        return rn_vec2_add(point, offset);
    rn_vec2_move(&point, rn_vec2_direction(rn_vec2_subtract(skin->particles[next], skin->particles[last])),
                 rn_vec2_cross(offset, out) / square);
    rn_vec2_move(&point, rn_vec2_direction(rn_vec2_subtract(skin->particles[index], skin->particles[inner])),
                 rn_vec2_cross(along, offset) / square);
    return point;
}

/* At rest its rim is on `cover`, or on the ellipse in that. It is worked out in the world's pixels. */
static void stretch_skin(Skin *skin, const RnSoftBody *body, RnBounds cover, double blend) {
    const RnSoftMesh *mesh = skin->mesh = body->mesh;
    const RnVec2 size = {body->object->own.width, body->object->own.height};
    const RnVec2 to_own = {size.x / mesh->size.x, size.y / mesh->size.y}, from_own = {1 / to_own.x, 1 / to_own.y};
    for (int i = 0; i < mesh->count; i++) {
        const RnSoftParticle *particle = &mesh->particles[i];
        skin->points[i] = skin->particles[i] =
            blend < 1 ? rn_vec2_mix(particle->last_shown, particle->shown, blend) : particle->shown;
        skin->rests[i] = particle->rest;
    }
    for (int place = 0; place < mesh->rim_count; place++) {
        const int i = mesh->rim[place];
        RnVec2 rest = rn_bounds_center(cover);
        rn_vec2_move(&rest, times(rn_soft_mesh_unit(mesh, i), rn_bounds_size(cover)), 0.5);
        skin->rests[i] = times(rest, from_own);
        skin->points[i] = carry_out(skin, place, rn_vec2_subtract(skin->rests[i], mesh->particles[i].rest));
    }
    skin->bounds = (RnBounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < mesh->count; i++) {
        skin->particles[i] = times(skin->particles[i], to_own);
        skin->rests[i] = times(skin->rests[i], to_own);
        skin->points[i] = times(skin->points[i], to_own);
        skin->bounds = rn_bounds_join(skin->bounds, (RnBounds){skin->points[i], skin->points[i]});
    }
}

static void add_triangles(const Skin *skin, RnDisplayList *list, const RnItem *flat) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    RnItem item = {RN_ITEM_MESH,
                   flat->order,
                   flat->color,
                   skin->bounds.low,
                   rn_bounds_size(skin->bounds),
                   .mesh.count = 6 * skin->mesh->cell_count,
                   .blend = flat->blend,
                   .glows = flat->glows};
    if (flat->kind == RN_ITEM_IMAGE) {
        item.text = flat->text;
        item.color = 0xffffff00 | (RnColor)lround(CLAMP(flat->image.opacity, 0, 1) * 255);
        item.mesh.smooth = flat->image.smooth;
        item.mesh.part = flat->image.part;
        item.mesh.tint = rn_pixel_from_color(flat->color, flat->image.tint_amount);
    }
    RnMeshCorner *corners = rn_display_list_add_with(list, &item, item.mesh.count * sizeof *corners);
    for (unsigned i = 0; corners && i < item.mesh.count; i++) {
        const int index = skin->mesh->cells[i / 6].corners[order[i % 6]];
        const RnVec2 point = skin->points[index], place = rn_vec2_subtract(skin->rests[index], flat->corner);
        corners[i] = (RnMeshCorner){(float)point.x, (float)point.y, (float)(place.x / flat->size.x),
                                    (float)(place.y / flat->size.y)};
    }
}

static bool is_corner(const RnSoftMesh *mesh, int index) {
    return !mesh->is_round && index % mesh->columns % (mesh->columns - 1) == 0 &&
           index / mesh->columns % (mesh->rows - 1) == 0;
}

/* A curve through the rim's points, which keeps a box's corners. */
static void add_outline(const Skin *skin, RnDisplayList *list, RnItem item) {
    const RnSoftMesh *mesh = skin->mesh;
    RnVec2 curve[CURVE_STEPS * RN_SOFT_MOST_RIM];
    RnBounds bounds = skin->bounds;
    const int count = CURVE_STEPS * mesh->rim_count;
    for (int i = 0; i < count; i++) {
        int near[4];
        for (int k = 0; k < 4; k++)
            near[k] = mesh->rim[(i / CURVE_STEPS + k + mesh->rim_count - 1) % mesh->rim_count];
        const double share = (double)(i % CURVE_STEPS) / CURVE_STEPS;
        const RnVec2 from = skin->points[near[1]], to = skin->points[near[2]], side = rn_vec2_subtract(to, from);
        curve[i] = rn_vec2_mix(from, to, share);
        /* It bows by as much as the rim turns at each end. */
        for (int end = 0; end < 2; end++) {
            const RnVec2 beyond = rn_vec2_subtract(skin->points[near[end ? 3 : 1]], skin->points[near[end ? 2 : 0]]);
            const double turn = rn_vec2_cross(rn_vec2_direction(side), rn_vec2_direction(beyond));
            if (!is_corner(mesh, near[1 + end]))
                rn_vec2_move(&curve[i], (RnVec2){side.y, -side.x},
                             turn * share * (1 - share) * (end ? share : share - 1) / 2);
        }
        bounds = rn_bounds_join(bounds, (RnBounds){curve[i], curve[i]});
    }
    rn_display_list_add(list, &(RnItem){RN_ITEM_POLYGON, item.order, item.color, bounds.low, rn_bounds_size(bounds),
                                        .polygon = {curve, count}, .glows = item.glows});
}

static void add_wires(const Skin *skin, RnDisplayList *list, double order) {
    const RnSoftMesh *mesh = skin->mesh;
    const RnPen pen = {list, {.xx = 1, .yy = 1}, {1, 1}, WIRE_COLOR, 1, order};
    for (int line = 0; line < mesh->rows + mesh->columns; line++) {
        const bool is_row = line < mesh->rows;
        const int count = is_row ? mesh->columns : mesh->rows;
        RnVec2 points[RN_SOFT_MOST_SIDE];
        for (int i = 0; i < count; i++)
            points[i] = skin->particles[is_row ? line * mesh->columns + i : i * mesh->columns + line - mesh->rows];
        rn_pen_stroke(&pen, points, count, RN_LINE_OPEN);
    }
}

void rn_soft_body_draw(const RnSoftBody *body, RnDisplayList *list, RnItem item, bool shows_mesh, double blend) {
    const RnSoftMesh *mesh = body->mesh;
    const RnVec2 half = {body->object->own.width / 2, body->object->own.height / 2};
    RnBounds cover = rn_bounds_around((RnVec2){0}, half);
    Skin skin;
    if (item.kind == RN_ITEM_IMAGE) {
        /* A pivot may put the image outside the box, and a polygon has to go round an ellipse to hold all of it. */
        const RnVec2 far = rn_vec2_add(item.corner, item.size);
        const double growth = mesh->is_round ? 1 / cos(G_PI / 4 / (MIN(mesh->columns, mesh->rows) - 1)) : 1;
        cover = rn_bounds_join(rn_bounds_around((RnVec2){0}, rn_vec2_scale(half, growth)),
                               rn_bounds_join((RnBounds){item.corner, item.corner}, (RnBounds){far, far}));
        cover = rn_bounds_grow(cover, MARGIN);
    }
    stretch_skin(&skin, body, cover, body->is_joined && !rn_physics_is_paused(body->object->world) ? blend : 1);
    if (item.kind == RN_ITEM_IMAGE || mesh->is_cloth)
        add_triangles(&skin, list, &item);
    else
        add_outline(&skin, list, item);
    if (shows_mesh)
        add_wires(&skin, list, item.order);
}
