/* Which contacts count, and telling the listener of them. */
#include "runtime/physics/simulation-private.h"

using namespace rn_sim;

namespace {

/* In metres. What is further than this into a one-way surface has not come down on it. */
constexpr float landing_depth = 2 / pixels_per_metre;
/* A contact has no room for data of ours, so a one-way contact that holds is marked by a threshold for bouncing that
 * is a hair above the usual one. */
constexpr float usual_threshold = 1, holding_threshold = 1.000001f;

/* Shapes that only overlap have no manifold, so this takes the middle of what their boxes share. */
RnSimContact describe_overlap(b2Fixture *first, b2Fixture *second) {
    b2AABB a, b;
    first->GetShape()->ComputeAABB(&a, first->GetBody()->GetTransform(), 0);
    second->GetShape()->ComputeAABB(&b, second->GetBody()->GetTransform(), 0);
    b2Vec2 normal = b.GetCenter() - a.GetCenter();
    normal.Normalize();
    b2Vec2 point = 0.5f * (b2Max(a.lowerBound, b.lowerBound) + b2Min(a.upperBound, b.upperBound));
    return {body_of(first)->owner, body_of(second)->owner, true, to_pixels(point), {normal.x, normal.y}};
}

void note_strike(RnSimBody *self, const RnSimBody *other) {
    if (self->struck_step == self->simulation->steps)
        return;
    self->struck_step = self->simulation->steps;
    self->struck_serial = other->serial;
    self->struck_pose = b2MulT(other->body->GetTransform(), self->body->GetTransform());
}

void report(const RnSimulation *simulation, b2Contact *contact, bool begins) {
    RnSimContact news = {body_of(contact->GetFixtureA())->owner, body_of(contact->GetFixtureB())->owner, begins};
    int count = contact->GetManifold()->pointCount;
    if (begins && count > 0) {
        note_strike(body_of(contact->GetFixtureA()), body_of(contact->GetFixtureB()));
        note_strike(body_of(contact->GetFixtureB()), body_of(contact->GetFixtureA()));
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        news.point = to_pixels(0.5f * (manifold.points[0] + manifold.points[count - 1]));
        news.normal = {manifold.normal.x, manifold.normal.y};
    } else if (begins) {
        news = describe_overlap(contact->GetFixtureA(), contact->GetFixtureB());
    }
    simulation->listener(simulation->context, &news);
}

bool is_one_way_pair(b2Fixture *first, b2Fixture *second) {
    return (is_one_way(first) || is_one_way(second)) && !first->IsSensor() && !second->IsSensor();
}

bool is_holding(const b2Contact *contact) {
    return contact->GetRestitutionThreshold() == holding_threshold;
}

/* `normal` points from the surface to the body. */
bool rests_on(b2Fixture *surface, b2Fixture *other, b2Vec2 normal, const b2WorldManifold &manifold,
              const b2Contact *contact) {
    if (!is_one_way(surface))
        return true;
    if (normal.y > -0.5f)
        return false;
    bool lands = false;
    for (int i = 0; i < contact->GetManifold()->pointCount; i++) {
        float rising = b2Dot(normal, other->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[i]) -
                                         surface->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[i]));
        /* A loose surface is met only after the step that took the body into it. */
        float allowed = landing_depth + (surface->GetBody()->GetType() == b2_dynamicBody ? -rising / 60 : 0);
        if (manifold.separations[i] < -allowed)
            return is_holding(contact);
        lands |= rising < 0.1f;
    }
    return lands || is_holding(contact);
}

/* Whether the whole outline could push this way where one of its pieces does. If not, the push comes from a join
 * between two pieces, which would catch what slides over it. */
bool is_true_to_rim(b2Fixture *fixture, b2Vec2 normal) {
    const float tolerance = 0.1f;
    const std::vector<b2Vec2> &rim = body_of(fixture)->rim;
    if (rim.empty())
        return true;
    const auto *piece = static_cast<const b2PolygonShape *>(fixture->GetShape());
    normal = b2MulT(fixture->GetBody()->GetTransform().q, normal);
    b2Vec2 corner = *std::max_element(piece->m_vertices, piece->m_vertices + piece->m_count,
                                      [&](b2Vec2 a, b2Vec2 b) { return b2Dot(a, normal) < b2Dot(b, normal); });
    size_t index = std::find(rim.begin(), rim.end(), corner) - rim.begin();
    b2Vec2 back = rim[(index + rim.size() - 1) % rim.size()] - corner, on = rim[(index + 1) % rim.size()] - corner;
    back.Normalize();
    on.Normalize();
    auto faces = [&](b2Vec2 edge) { return std::abs(b2Dot(edge, normal)) < tolerance && b2Cross(normal, edge) > 0; };
    return faces(on) || faces(-back) || (b2Dot(back, normal) < tolerance && b2Dot(on, normal) < tolerance);
}

} // namespace

bool rn_sim::overlaps(b2Fixture *first, b2Fixture *second, b2Vec2 shift) {
    b2Transform moved = first->GetBody()->GetTransform();
    moved.p += shift;
    return b2TestOverlap(first->GetShape(), 0, second->GetShape(), 0, moved, second->GetBody()->GetTransform());
}

/* Box2D's own filter has only 16 layers. */
bool RnSimulation::ShouldCollide(b2Fixture *first, b2Fixture *second) {
    return can_meet(first, second);
}

/* Passing through a one-way surface is not touching it. */
void RnSimulation::BeginContact(b2Contact *contact) {
    if (!is_one_way_pair(contact->GetFixtureA(), contact->GetFixtureB()))
        report(this, contact, true);
}

void RnSimulation::EndContact(b2Contact *contact) {
    if (!is_one_way_pair(contact->GetFixtureA(), contact->GetFixtureB()) || is_holding(contact))
        report(this, contact, false);
    contact->SetRestitutionThreshold(usual_threshold);
}

void RnSimulation::PreSolve(b2Contact *contact, const b2Manifold *) {
    b2Fixture *first = contact->GetFixtureA(), *second = contact->GetFixtureB();
    if (!body_of(first)->is_choosy && !body_of(second)->is_choosy)
        return;
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    bool holds = is_true_to_rim(first, manifold.normal) && is_true_to_rim(second, -manifold.normal) &&
                 rests_on(first, second, manifold.normal, manifold, contact) &&
                 rests_on(second, first, -manifold.normal, manifold, contact);
    contact->SetEnabled(holds);
    if (is_one_way_pair(first, second) && holds != is_holding(contact)) {
        contact->SetRestitutionThreshold(holds ? holding_threshold : usual_threshold);
        report(this, contact, holds);
    }
}

void RnSimulation::PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) {
    if (braked.empty())
        return;
    /* A ball touches at one point. */
    body_of(contact->GetFixtureA())->load += impulse->normalImpulses[0];
    body_of(contact->GetFixtureB())->load += impulse->normalImpulses[0];
}

void rn_sim_body_return_to_strike(RnSimBody *body, const RnSimBody *other) {
    if (body->struck_step != body->simulation->steps || body->struck_serial != other->serial)
        return;
    b2Transform pose = b2Mul(other->body->GetTransform(), body->struck_pose);
    double now = body->body->GetAngle(), angle = now + std::remainder(pose.q.GetAngle() - now, 2 * M_PI);
    rn_sim_body_place(body, to_pixels(pose.p), angle / radians_per_degree);
}

void rn_sim_body_find_overlaps(RnSimBody *body, RnContactListener listener, void *context) {
    if (body->motion.type == RN_BODY_DYNAMIC)
        return;
    visit_neighbours(body, [&](b2Fixture *own, b2Fixture *other) {
        if (other->GetBody()->GetType() == b2_dynamicBody || !overlaps(own, other, {0, 0}))
            return;
        /* Only what a small lift would clear of a one-way surface is standing on it. */
        b2Vec2 lift(0, is_one_way(other) ? -landing_depth : landing_depth);
        if (is_one_way_pair(own, other) && overlaps(own, other, lift))
            return;
        RnSimContact news = describe_overlap(own, other);
        listener(context, &news);
    });
}

void rn_sim_body_visit_contacts(const RnSimBody *body, RnContactListener visit, void *context) {
    for (const b2ContactEdge *edge = body->body->GetContactList(); edge; edge = edge->next) {
        b2Contact *contact = edge->contact;
        if (!contact->IsTouching() || !contact->IsEnabled() || body_of(contact->GetFixtureB()) != body)
            continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        for (int i = 0; i < contact->GetManifold()->pointCount; i++) {
            RnSimContact news = {body_of(contact->GetFixtureA())->owner,
                                 body->owner,
                                 true,
                                 to_pixels(manifold.points[i]),
                                 {manifold.normal.x, manifold.normal.y}};
            visit(context, &news);
        }
    }
}
