/* Joints between bodies of very unlike mass, or on very long levers, can make the solver's floats run away. */
#include "runtime/physics/simulation-private.h"

namespace rn_sim {

/* In metres and radians. No joint that is being solved has any reason to move a body so far in a step. */
constexpr float wildest_leap = float(4 * reach / pixels_per_metre), wildest_turn = 1e4;

/* Contacts and brakes only ever correct a little. */
static bool can_run_away(const RnSimulation *simulation) {
    return size_t(simulation->world.GetJointCount()) > simulation->braked.size();
}

void step_with_rescue(RnSimulation *simulation, float seconds, int velocity_iterations, int position_iterations) {
    b2World &world = simulation->world;
    simulation->departures.clear();
    for (b2Body *body = can_run_away(simulation) ? world.GetBodyList() : nullptr; body; body = body->GetNext())
        if (body->GetType() == b2_dynamicBody)
            simulation->departures.push_back({body, body->GetPosition(), body->GetAngle()});
    world.Step(seconds, velocity_iterations, position_iterations);
    world.SetWarmStarting(true);
    for (auto [body, position, angle] : simulation->departures) {
        if ((body->GetPosition() - position).LengthSquared() <= wildest_leap * wildest_leap &&
            std::abs(body->GetAngle() - angle) <= wildest_turn && body->GetLinearVelocity().IsValid() &&
            b2IsValid(body->GetAngularVelocity()))
            continue;
        body->SetTransform(position, angle);
        body->SetLinearVelocity({0, 0});
        body->SetAngularVelocity(0);
        /* The impulses that the next step would start from are as wild. */
        world.SetWarmStarting(false);
    }
}

} // namespace rn_sim
