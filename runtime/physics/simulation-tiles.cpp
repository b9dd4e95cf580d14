#include "runtime/physics/simulation-tiles.h"

#include "runtime/physics/simulation-private.h"

using namespace rn_sim;

namespace {

RnSimFixture *wrap(b2Fixture *fixture) {
    return reinterpret_cast<RnSimFixture *>(fixture);
}

b2Fixture *unwrap(RnSimFixture *fixture) {
    return reinterpret_cast<b2Fixture *>(fixture);
}

b2AABB box_of(const b2Fixture *fixture) {
    b2AABB box;
    fixture->GetShape()->ComputeAABB(&box, fixture->GetBody()->GetTransform(), 0);
    return box;
}

} // namespace

RnSimFixture *rn_sim_body_add_edge(RnSimBody *body, const RnVec2 points[4], RnSurface surface, double skin) {
    b2EdgeShape edge;
    edge.SetOneSided(to_metres(points[0]), to_metres(points[1]), to_metres(points[2]), to_metres(points[3]));
    edge.m_radius += float(skin / pixels_per_metre);
    bool is_long_enough = b2Distance(edge.m_vertex1, edge.m_vertex2) > b2_linearSlop;
    return is_long_enough ? wrap(add_fixture(body->body, edge, surface)) : nullptr;
}

RnSimFixture *rn_sim_body_add_inside(RnSimBody *body, const RnOutline *outline) {
    /* Deeper than the solver lets a body sink, so that the edge always tells of a touch first. */
    const double inset = 1.5, least_gyration = 8;
    RnOutline inner = *outline;
    if (rn_outline_tidy(&inner) != RN_OUTLINE_FINE || rn_outline_measure(&inner).gyration < least_gyration)
        return nullptr;
    const b2PolygonShape outer = make_polygon(inner.points, int(inner.point_count));
    for (int i = 0; i < outer.m_count; i++) {
        b2Vec2 before = outer.m_normals[(i + outer.m_count - 1) % outer.m_count], after = outer.m_normals[i];
        double reach_in = inset / std::max(1.0f + b2Dot(before, after), 0.1f);
        inner.points[i].x -= (before.x + after.x) * reach_in;
        inner.points[i].y -= (before.y + after.y) * reach_in;
    }
    if (rn_outline_tidy(&inner) != RN_OUTLINE_FINE)
        return nullptr;
    RnSurface surface = {};
    surface.sensor = true;
    return wrap(add_fixture(body->body, make_polygon(inner.points, int(inner.point_count)), surface));
}

void rn_sim_fixture_free(RnSimFixture *fixture) {
    unwrap(fixture)->GetBody()->DestroyFixture(unwrap(fixture));
}

void rn_sim_fixture_wake_around(RnSimFixture *fixture) {
    struct Waker : b2QueryCallback {
        bool ReportFixture(b2Fixture *other) override {
            other->GetBody()->SetAwake(true);
            return true;
        }
    } waker;
    unwrap(fixture)->GetBody()->GetWorld()->QueryAABB(&waker, box_of(unwrap(fixture)));
}

bool rn_sim_body_measure(const RnSimBody *body, RnVec2 *low, RnVec2 *high) {
    const b2Fixture *fixture = body->body->GetFixtureList();
    if (!fixture)
        return false;
    b2AABB all = box_of(fixture);
    while ((fixture = fixture->GetNext()))
        all.Combine(box_of(fixture));
    *low = to_pixels(all.lowerBound);
    *high = to_pixels(all.upperBound);
    return true;
}
