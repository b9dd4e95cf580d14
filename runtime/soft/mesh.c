#include "runtime/soft/mesh.h"

static bool is_pinned(const RnSoftMesh *mesh, int column, int row) {
    const bool is_side = column == 0 || column == mesh->columns - 1;
    switch (mesh->form.pinning) {
    case RN_PIN_TOP_CORNERS:
        return is_side && row == 0;
    case RN_PIN_TOP_EDGE:
        return row == 0;
    case RN_PIN_LEFT_EDGE:
        return column == 0;
    case RN_PIN_CORNERS:
        return is_side && (row == 0 || row == mesh->rows - 1);
    default:
        return false;
    }
}

/* Springs that follow one another share no particle, so the processor can work on several at once, and no side of the
 * body is always served first. */
static void add_springs(RnSoftMesh *mesh) {
    static const struct {
        int across, down;
        RnSpringKind kind;
    } ways[] = {{2, 0, RN_SPRING_BEND},      {0, 2, RN_SPRING_BEND}, {1, 1, RN_SPRING_DIAGONAL},
                {-1, 1, RN_SPRING_DIAGONAL}, {1, 0, RN_SPRING_EDGE}, {0, 1, RN_SPRING_EDGE}};
    for (size_t pass = 0; pass < 2 * G_N_ELEMENTS(ways); pass++) {
        const int across = ways[pass / 2].across, down = ways[pass / 2].down;
        for (int i = 0; i < mesh->count; i++) {
            const int column = i % mesh->columns, row = i / mesh->columns;
            if ((down > 0 ? row / down : column / across) % 2 == (int)(pass % 2) && row + down < mesh->rows &&
                column + across >= 0 && column + across < mesh->columns)
                mesh->springs[mesh->spring_count++] =
                    (RnSoftSpring){i, i + across + down * mesh->columns, ways[pass / 2].kind};
        }
    }
}

/* Cells are split along lines that lead away from the centre, which leaves an ellipse with no slivers. */
static void add_cells(RnSoftMesh *mesh) {
    const int columns = mesh->columns;
    for (int pass = 0; pass < 4; pass++) {
        for (int row = pass / 2; row + 1 < mesh->rows; row += 2) {
            for (int column = pass % 2; column + 1 < columns; column += 2) {
                const int i = row * columns + column, first = (2 * column + 1 < columns) != (2 * row + 1 < mesh->rows);
                const int around[] = {i, i + 1, i + 1 + columns, i + columns, i};
                for (int k = 0; k < 4; k++)
                    mesh->cells[mesh->cell_count].corners[k] = around[first + k];
                mesh->cell_count++;
            }
        }
    }
}

RnSoftMesh *rn_soft_mesh_new(const RnSoftForm *form) {
    const int columns = (int)lround(form->columns), rows = (int)lround(form->rows), count = columns * rows;
    RnSoftMesh *mesh =
        g_malloc0(sizeof *mesh + count * (sizeof(RnSoftParticle) + 6 * sizeof(RnSoftSpring) + sizeof(RnSoftCell)));
    const bool is_cloth = form->mode == RN_SOFT_CLOTH;
    *mesh = (RnSoftMesh){*form, is_cloth, !is_cloth && form->shape == RN_SOFT_ELLIPSE, columns, rows, count};
    mesh->cells = (RnSoftCell *)(mesh->particles + count);
    mesh->springs = (RnSoftSpring *)(mesh->cells + count);
    for (int i = 0; i < count; i++) {
        mesh->particles[i].freedom = !is_pinned(mesh, i % columns, i / columns);
        mesh->free_count += mesh->particles[i].freedom > 0;
    }
    const int strides[] = {1, columns, -1, -columns};
    for (int side = 0, at = 0; side < 4; side++)
        for (int i = 1; i < (side % 2 ? rows : columns); i++, at += strides[side])
            mesh->rim[mesh->rim_count++] = at;
    add_springs(mesh);
    add_cells(mesh);
    return mesh;
}

/* For an ellipse, the grid's nested squares become rings. */
RnVec2 rn_soft_mesh_unit(const RnSoftMesh *mesh, int index) {
    const int column = index % mesh->columns, row = index / mesh->columns;
    const double x = 2.0 * column / (mesh->columns - 1) - 1, y = 2.0 * row / (mesh->rows - 1) - 1;
    if (!mesh->is_round || (x == 0 && y == 0))
        return (RnVec2){x, y};
    const bool is_beside = fabs(x) > fabs(y);
    const double angle = G_PI / 4 * (is_beside ? y / x : x / y), along = cos(angle), aside = sin(angle);
    return is_beside ? (RnVec2){x * along, x * aside} : (RnVec2){y * aside, y * along};
}

void rn_soft_mesh_fit(RnSoftMesh *mesh, RnVec2 size, double scale) {
    const double most = MIN(size.x / mesh->columns, size.y / mesh->rows) / 2, wanted = mesh->form.radius * scale;
    RnSoftParticle *all = mesh->particles;
    mesh->size = size;
    mesh->radius = wanted > 0 && wanted < most ? wanted : most;
    mesh->area = 0;
    for (int i = 0; i < mesh->count; i++) {
        const RnVec2 unit = rn_soft_mesh_unit(mesh, i);
        all[i].rest = (RnVec2){unit.x * (size.x / 2 - mesh->radius), unit.y * (size.y / 2 - mesh->radius)};
    }
    for (RnSoftSpring *spring = mesh->springs; spring < mesh->springs + mesh->spring_count; spring++)
        spring->length = rn_vec2_distance(all[spring->a].rest, all[spring->b].rest);
    for (RnSoftCell *cell = mesh->cells; cell < mesh->cells + mesh->cell_count; cell++) {
        for (int i = 0; i < 2; i++) {
            const RnVec2 origin = all[cell->corners[0]].rest;
            cell->areas[i] = rn_vec2_cross(rn_vec2_subtract(all[cell->corners[i + 1]].rest, origin),
                                           rn_vec2_subtract(all[cell->corners[i + 2]].rest, origin)) /
                             2;
            mesh->area += cell->areas[i];
        }
    }
}

RnVec2 rn_soft_mesh_center(const RnSoftMesh *mesh) {
    RnVec2 sum = {0};
    for (int i = 0; i < mesh->count; i++)
        sum = rn_vec2_add(sum, mesh->particles[i].at);
    return (RnVec2){sum.x / mesh->count, sum.y / mesh->count};
}

RnVec2 rn_soft_mesh_velocity(const RnSoftMesh *mesh) {
    RnVec2 sum = {0};
    for (int i = 0; i < mesh->count; i++)
        sum = rn_vec2_add(sum, mesh->particles[i].velocity);
    return (RnVec2){sum.x / mesh->free_count, sum.y / mesh->free_count};
}

void rn_soft_mesh_accelerate(RnSoftMesh *mesh, double kept, RnVec2 gained) {
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        const RnVec2 velocity = rn_vec2_add(rn_vec2_scale(particle->velocity, kept), gained);
        particle->velocity = (RnVec2){particle->freedom * CLAMP(velocity.x, -RN_SOFT_TOP_SPEED, RN_SOFT_TOP_SPEED),
                                      particle->freedom * CLAMP(velocity.y, -RN_SOFT_TOP_SPEED, RN_SOFT_TOP_SPEED)};
    }
}

double rn_soft_mesh_strain(const RnSoftMesh *mesh) {
    double sum = 0;
    int count = 0;
    for (const RnSoftSpring *spring = mesh->springs; spring < mesh->springs + mesh->spring_count; spring++) {
        if (spring->kind != RN_SPRING_EDGE)
            continue;
        sum +=
            fabs(rn_vec2_distance(mesh->particles[spring->a].at, mesh->particles[spring->b].at) / spring->length - 1);
        count++;
    }
    return sum / count;
}
