/* A chunk is the border of its solid cells, as edges that know their neighbours, so nothing catches where two meet.
 * Edges have no inside, so a little within them are sensors, which notice what has jumped clean into a wall. */
#include "runtime/physics/tile-bodies.h"

#include "runtime/physics/simulation-tiles.h"
#include "runtime/tiles/pieces.h"
#include "runtime/world/state.h"

enum {
    CHUNK_SIDE = 16,
    REACH = 128, /* In px: further than a body can go in a step. */
    CHUNK_COST = 20000,
};

typedef struct {
    GPtrArray *fixtures; /* NULL until it is first needed. */
    bool is_stale;
    guint64 built_in; /* Which supply. */
} Chunk;

struct RnTileBody {
    RnBody *body;
    RnTileMap *map;
    RnSurface surface;
    RnTileGrid grid; /* As it was planned. */
    int columns;
    Chunk *chunks;
    unsigned chunk_count, build_count;
    guint64 supply;
    bool has_changed; /* Since the last supply. */
    RnVec2 position;  /* At the last supply. */
    double rotation;
    struct RnTileBody *next;
};

void rn_tile_body_forget(RnBody *body) {
    struct RnTileBody *self = g_steal_pointer(&body->tiles);
    if (!self)
        return;
    struct RnTileBody **link = &rn_world_physics(body->object->world)->tile_bodies;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    for (unsigned i = 0; i < self->chunk_count; i++)
        g_clear_pointer(&self->chunks[i].fixtures, g_ptr_array_unref);
    rn_tile_map_unref(self->map);
    g_free(self->chunks);
    g_free(self);
}

void rn_tile_body_plan(RnBody *body, const RnBodyPlan *plan) {
    rn_tile_body_forget(body);
    if (!plan->tiles)
        return;
    RnPhysics *physics = rn_world_physics(body->object->world);
    RnTileGrid grid = plan->tiles->grid;
    int columns = (grid.columns + CHUNK_SIDE - 1) / CHUNK_SIDE, rows = (grid.rows + CHUNK_SIDE - 1) / CHUNK_SIDE;
    unsigned count = columns * rows;
    body->tiles = g_new(struct RnTileBody, 1);
    *body->tiles = (struct RnTileBody){body,
                                       rn_tile_map_ref(plan->tiles),
                                       plan->surface,
                                       grid,
                                       columns,
                                       g_new0(Chunk, count),
                                       count,
                                       .has_changed = true,
                                       .next = physics->tile_bodies};
    physics->tile_bodies = body->tiles;
    body->object->world->heap.budget -= count;
}

static RnSpan chunks_of(const struct RnTileBody *self, RnSpan cells) {
    cells = rn_tile_grid_clip(&self->grid, cells);
    return rn_span_is_empty(cells) ? (RnSpan){0, 0, -1, -1}
                                   : (RnSpan){cells.left / CHUNK_SIDE, cells.top / CHUNK_SIDE, cells.right / CHUNK_SIDE,
                                              cells.bottom / CHUNK_SIDE};
}

void rn_tile_body_invalidate(RnObject *object, RnSpan span) {
    struct RnTileBody *self = object->body ? object->body->tiles : NULL;
    if (!self)
        return;
    /* The cells beside a change have other edges too. */
    span = chunks_of(self, (RnSpan){span.left - 1, span.top - 1, span.right + 1, span.bottom + 1});
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++)
            self->chunks[row * self->columns + column].is_stale = true;
    self->has_changed = true;
}

/* Building */

/* From the map's space to its body's, which is turned but not scaled. */
static cairo_matrix_t shape_of(const RnBody *body) {
    return (cairo_matrix_t){body->x_axis.x, body->x_axis.y, body->y_axis.x, body->y_axis.y};
}

static RnVec2 place(const struct RnTileBody *self, RnKnot knot) {
    cairo_matrix_t shape = shape_of(self->body);
    return rn_vec2_transform(rn_tile_grid_place(&self->grid, knot), &shape);
}

typedef struct {
    const struct RnTileBody *self;
    GPtrArray *fixtures;
} Builder;

static void keep(const Builder *builder, RnSimFixture *fixture) {
    if (fixture)
        g_ptr_array_add(builder->fixtures, fixture);
}

static void add_edge(const Builder *builder, const RnTileEdge *edge) {
    const struct RnTileBody *self = builder->self;
    const RnBody *body = self->body;
    const RnKnot knots[] = {edge->before, edge->from, edge->to, edge->after};
    bool is_mirrored = body->x_axis.x * body->y_axis.y < body->x_axis.y * body->y_axis.x;
    RnVec2 points[G_N_ELEMENTS(knots)];
    for (unsigned i = 0; i < G_N_ELEMENTS(knots); i++)
        points[i] = place(self, knots[is_mirrored ? G_N_ELEMENTS(knots) - 1 - i : i]);
    RnSurface surface = self->surface;
    surface.one_way = edge->is_one_way;
    keep(builder, rn_sim_body_add_edge(body->sim, points, surface, self->map->skin));
}

static bool add_inside(void *context, const RnTilePiece *piece) {
    const Builder *builder = context;
    RnOutline outline = {piece->count};
    for (unsigned i = 0; i < piece->count; i++)
        outline.points[i] = place(builder->self, piece->corners[i]);
    if (!piece->is_one_way)
        keep(builder, rn_sim_body_add_inside(builder->self->body->sim, &outline));
    return true;
}

static void build(struct RnTileBody *self, Chunk *chunk, int column, int row) {
    bool is_change = chunk->fixtures != NULL;
    Builder builder = {self, chunk->fixtures = is_change ? chunk->fixtures : g_ptr_array_new()};
    /* Box2D finds the newest soonest. */
    while (chunk->fixtures->len > 0)
        rn_sim_fixture_free(g_ptr_array_steal_index(chunk->fixtures, chunk->fixtures->len - 1));
    RnSpan span = rn_tile_grid_clip(&self->grid, (RnSpan){column * CHUNK_SIDE, row * CHUNK_SIDE,
                                                          (column + 1) * CHUNK_SIDE - 1, (row + 1) * CHUNK_SIDE - 1});
    g_autoptr(GArray) edges = rn_tile_map_list_edges(self->map, span);
    rn_tile_map_visit_pieces(self->map, span, add_inside, &builder);
    for (unsigned i = 0; i < edges->len; i++)
        add_edge(&builder, &g_array_index(edges, RnTileEdge, i));
    for (unsigned i = 0; is_change && i < chunk->fixtures->len; i++)
        rn_sim_fixture_wake_around(chunk->fixtures->pdata[i]);
    chunk->is_stale = false;
    chunk->built_in = self->supply;
    self->build_count++;
}

/* Supplying */

/* False if the map is not in play as it was planned, or has no area. */
static bool find_way_in(const struct RnTileBody *self, cairo_matrix_t *inwards) {
    const RnBody *body = self->body;
    const RnTileGrid *now = &self->map->grid;
    cairo_matrix_t shape = shape_of(body);
    cairo_matrix_t pose = rn_pose_matrix(&(RnPose){body->position.x, body->position.y, body->rotation, 1, 1});
    cairo_matrix_multiply(inwards, &shape, &pose);
    return body->enabled && now->kind == self->grid.kind && cairo_matrix_invert(inwards) == CAIRO_STATUS_SUCCESS;
}

/* Returns how many of the chunks there have been built in this supply. */
static unsigned supply_within(struct RnTileBody *self, const cairo_matrix_t *inwards, RnBounds bounds) {
    unsigned fresh = 0;
    RnSpan span = chunks_of(self, rn_tile_grid_span(&self->grid, rn_bounds_transform(bounds, inwards)));
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            Chunk *chunk = &self->chunks[row * self->columns + column];
            if (!chunk->fixtures || chunk->is_stale)
                build(self, chunk, column, row);
            fresh += chunk->built_in == self->supply;
        }
    }
    return fresh;
}

/* Two things that have never moved touch only if one is a sensor. */
static bool may_come_near(const struct RnTileBody *self, const RnBody *other, bool has_map_changed) {
    if (!other->sim || !other->enabled || other->tiles || !(other->has_moved || other->sensor || self->body->has_moved))
        return false;
    return has_map_changed || other->needs_overlaps || (other->type != RN_BODY_FIXED && other->start.awake);
}

static void supply(RnPhysics *physics, struct RnTileBody *self) {
    const RnBody *body = self->body;
    cairo_matrix_t inwards;
    if (!find_way_in(self, &inwards))
        return;
    bool has_changed = self->has_changed || body->position.x != self->position.x ||
                       body->position.y != self->position.y || body->rotation != self->rotation;
    RN_FOR_EACH (link, &physics->bodies) {
        RnBody *other = RN_CONTAINER(link, RnBody, link);
        RnBounds bounds;
        if (may_come_near(self, other, has_changed) && rn_sim_body_measure(other->sim, &bounds.low, &bounds.high))
            other->needs_overlaps |= supply_within(self, &inwards, rn_bounds_grow(bounds, REACH)) > 0;
    }
    RN_FOR_EACH (link, &physics->limbs) {
        RnBounds bounds;
        if (rn_sim_body_measure(RN_CONTAINER(link, RnBody, link)->sim, &bounds.low, &bounds.high))
            supply_within(self, &inwards, rn_bounds_grow(bounds, REACH));
    }
    self->supply++;
    self->has_changed = false;
    self->position = body->position;
    self->rotation = body->rotation;
}

void rn_tile_bodies_supply(RnPhysics *physics) {
    for (struct RnTileBody *self = physics->tile_bodies; self; self = self->next)
        supply(physics, self);
}

size_t rn_tile_bodies_supply_within(RnPhysics *physics, RnBounds bounds) {
    size_t work = 0;
    cairo_matrix_t inwards;
    for (struct RnTileBody *self = physics->tile_bodies; self; self = self->next) {
        unsigned before = self->build_count;
        if (find_way_in(self, &inwards))
            supply_within(self, &inwards, bounds);
        work += (size_t)CHUNK_COST * (self->build_count - before);
    }
    return work;
}
