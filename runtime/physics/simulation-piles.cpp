/* Putting piles to sleep. Box2D waits until every body of one has been slower than half a pixel a second for half a
 * second, but a deep pile goes on trembling and creeping long after it has settled, only because the solver's few
 * iterations never quite carry its weight down. So a pile is judged by how far its bodies get instead. */
#include "runtime/physics/simulation-private.h"

namespace rn_sim {

namespace {

constexpr long steps_between_looks = 10, steps_to_settle = 30;
/* Fewer bodies than this are solved well, so if they move slowly it is because they are meant to. */
constexpr unsigned smallest_pile = 8;
/* How far it may get from one look to the next, and how fast it may be at a look. What has begun to topple
 * doubles its speed in a fraction of a second, so it does not keep within these for long. */
constexpr float leeway = 0.75 / pixels_per_metre, tremble_speed = 10 / pixels_per_metre;

RnSimBody *wrapper_of(b2Body *body) {
    return reinterpret_cast<RnSimBody *>(body->GetUserData().pointer);
}

/* Turning counts by how far it takes the body's mass. */
void note_stillness(RnSimBody *self) {
    const b2Body *body = self->body;
    float arm = float(std::sqrt(self->geometry.gyration) / pixels_per_metre);
    float way =
        b2Distance(body->GetPosition(), self->looked_position) + arm * std::abs(body->GetAngle() - self->looked_angle);
    float speed = body->GetLinearVelocity().Length() + arm * std::abs(body->GetAngularVelocity());
    if (!body->IsAwake() || way > leeway || speed > tremble_speed)
        self->still_since = self->simulation->steps;
    self->looked_position = body->GetPosition();
    self->looked_angle = body->GetAngle();
}

bool is_still(const RnSimBody *self) {
    return self->simulation->steps - self->still_since >= steps_to_settle;
}

/* A mechanism may be slow on purpose. */
bool is_jointed(const RnSimBody *self) {
    for (const b2JointEdge *edge = self->body->GetJointList(); edge; edge = edge->next)
        if (edge->joint != self->brake && edge->joint != self->lock)
            return true;
    return false;
}

bool is_pressing(const b2Contact *contact) {
    return contact->IsTouching() && contact->IsEnabled() && !contact->GetFixtureA()->IsSensor() &&
           !contact->GetFixtureB()->IsSensor();
}

/* Links up all that leans on `first`, however indirectly. Returns whether that is a pile that has settled on something
 * which stands still. */
bool gather_pile(RnSimBody *first) {
    RnSimBody *last = first;
    unsigned count = 0;
    bool is_settled = true, is_grounded = false;
    first->gathered_step = first->simulation->steps;
    first->next_in_pile = nullptr;
    for (RnSimBody *self = first; self; self = self->next_in_pile, count++) {
        is_settled &= is_still(self) && !is_jointed(self);
        for (const b2ContactEdge *edge = self->body->GetContactList(); edge; edge = edge->next) {
            if (!is_pressing(edge->contact))
                continue;
            RnSimBody *other = wrapper_of(edge->other);
            if (edge->other->GetType() != b2_dynamicBody) {
                is_grounded = true;
                is_settled &=
                    edge->other->GetLinearVelocity() == b2Vec2(0, 0) && edge->other->GetAngularVelocity() == 0;
            } else if (other->gathered_step != first->gathered_step) {
                other->gathered_step = first->gathered_step;
                other->next_in_pile = nullptr;
                last = last->next_in_pile = other;
            }
        }
    }
    return is_settled && is_grounded && count >= smallest_pile;
}

} // namespace

void put_piles_to_sleep(RnSimulation *simulation) {
    if (simulation->steps % steps_between_looks != 0)
        return;
    for (b2Body *body = simulation->world.GetBodyList(); body; body = body->GetNext())
        if (body->GetType() == b2_dynamicBody)
            note_stillness(wrapper_of(body));
    for (b2Body *body = simulation->world.GetBodyList(); body; body = body->GetNext()) {
        RnSimBody *self = wrapper_of(body);
        if (body->GetType() != b2_dynamicBody || !is_still(self) || self->gathered_step == simulation->steps)
            continue;
        for (RnSimBody *member = gather_pile(self) ? self : nullptr; member; member = member->next_in_pile)
            member->body->SetAwake(false);
    }
}

} // namespace rn_sim
