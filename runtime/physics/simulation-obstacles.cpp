#include "runtime/physics/simulation-obstacles.h"

#include "runtime/physics/simulation-private.h"

using namespace rn_sim;

namespace {

constexpr double square_metre = pixels_per_metre * pixels_per_metre;

RnObstacleBody describe_body(RnSimBody *self) {
    const b2Body *body = self->body;
    const RnMotion &motion = self->motion;
    double inverse = motion.type == RN_BODY_DYNAMIC ? 1.0 / body->GetMass() : 0;
    return {self,
            self->owner,
            self->serial,
            nullptr,
            motion.type,
            self->layers,
            body->IsAwake(),
            to_pixels(body->GetWorldCenter()),
            to_pixels(body->GetLinearVelocity()),
            body->GetAngularVelocity(),
            {motion.lock_x ? 0 : inverse, motion.lock_y ? 0 : inverse},
            motion.lock_rotation ? 0 : inverse / std::max(self->geometry.gyration, 1e-5 * square_metre),
            self->geometry.area,
            body->GetGravityScale()};
}

RnObstaclePiece describe_piece(b2Fixture *fixture) {
    const b2Transform &pose = fixture->GetBody()->GetTransform();
    const b2Shape *shape = fixture->GetShape();
    RnObstaclePiece piece = {};
    auto add = [&](b2Vec2 point, b2Vec2 normal) {
        normal = b2Mul(pose.q, normal);
        piece.normals[piece.count] = {normal.x, normal.y};
        piece.points[piece.count++] = to_pixels(b2Mul(pose, point));
    };
    /* The skin that Box2D gives to every polygon and edge is no part of what is drawn. */
    piece.radius = (shape->m_radius - (shape->m_type == b2Shape::e_circle ? 0 : b2_polygonRadius)) * pixels_per_metre;
    if (shape->m_type == b2Shape::e_circle) {
        add(static_cast<const b2CircleShape *>(shape)->m_p, {0, -1});
    } else if (shape->m_type == b2Shape::e_edge) {
        const auto *edge = static_cast<const b2EdgeShape *>(shape);
        b2Vec2 normal = b2Cross(edge->m_vertex2 - edge->m_vertex1, 1);
        normal.Normalize();
        add(edge->m_vertex1, normal);
        add(edge->m_vertex2, -normal);
    } else {
        const auto *polygon = static_cast<const b2PolygonShape *>(shape);
        for (int i = 0; i < polygon->m_count; i++)
            add(polygon->m_vertices[i], polygon->m_normals[i]);
    }
    b2AABB box;
    shape->ComputeAABB(&box, pose, 0);
    piece.low = to_pixels(box.lowerBound);
    piece.high = to_pixels(box.upperBound);
    piece.sensor = fixture->IsSensor();
    piece.one_way = is_one_way(fixture);
    piece.friction = fixture->GetFriction();
    piece.restitution = fixture->GetRestitution();
    return piece;
}

} // namespace

void rn_simulation_visit_obstacles(RnSimulation *simulation, RnVec2 low, RnVec2 high, RnObstacleVisitor visit,
                                   void *context) {
    struct Query : b2QueryCallback {
        RnObstacleVisitor visit = nullptr;
        void *context = nullptr;
        bool ReportFixture(b2Fixture *fixture) override {
            const RnObstaclePiece piece = describe_piece(fixture);
            const RnObstacleBody body = describe_body(body_of(fixture));
            return visit(context, &piece, &body);
        }
    } query;
    query.visit = visit;
    query.context = context;
    simulation->world.QueryAABB(&query, {to_metres(low), to_metres(high)});
}

void rn_sim_body_nudge(RnSimBody *body, RnVec2 impulse, double angular_impulse, double waking_speed) {
    b2Body *inner = body->body;
    if (body->motion.type != RN_BODY_DYNAMIC)
        return;
    const RnObstacleBody state = describe_body(body);
    b2Vec2 change = to_metres({impulse.x * state.inverse_mass.x, impulse.y * state.inverse_mass.y}, top_speed);
    double turn = rn_physics_clamp(angular_impulse * state.inverse_inertia, top_spin * radians_per_degree);
    bool wakes =
        change.Length() * pixels_per_metre + std::abs(turn) * std::sqrt(body->geometry.gyration) > waking_speed;
    inner->ApplyLinearImpulseToCenter(inner->GetMass() * change, wakes);
    float own_inertia = inner->GetInertia() - inner->GetMass() * inner->GetLocalCenter().LengthSquared();
    inner->ApplyAngularImpulse(float(turn) * own_inertia, wakes);
}
