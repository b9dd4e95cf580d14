#include "tests/physics/bare-box2d.h"

#include <box2d/box2d.h>

namespace {

float metres(double pixels) {
    return float(pixels / 50);
}

} // namespace

struct BareWorld {
    b2World world{{0, metres(980)}};
};

BareWorld *bare_world_new(const Piece *pieces, unsigned count) {
    auto *self = new BareWorld;
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        b2BodyDef body;
        body.type = piece->is_fixed ? b2_staticBody : b2_dynamicBody;
        body.position.Set(metres(piece->x), metres(piece->y));
        b2CircleShape ball;
        ball.m_radius = metres(piece->width / 2);
        b2PolygonShape box;
        box.SetAsBox(metres(piece->width / 2), metres(piece->height / 2));
        b2FixtureDef fixture;
        fixture.shape = piece->is_ball ? static_cast<b2Shape *>(&ball) : &box;
        fixture.density = 50 * 50;
        fixture.friction = 0.7f;
        self->world.CreateBody(&body)->CreateFixture(&fixture);
    }
    return self;
}

void bare_world_free(BareWorld *self) {
    delete self;
}

void bare_world_step(BareWorld *self) {
    self->world.Step(1.0f / 60, 8, 3);
}

bool bare_world_is_asleep(const BareWorld *self) {
    for (const b2Body *body = self->world.GetBodyList(); body; body = body->GetNext())
        if (body->GetType() == b2_dynamicBody && body->IsAwake())
            return false;
    return true;
}
