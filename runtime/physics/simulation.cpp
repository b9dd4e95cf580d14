/* The simulation's step, and its bodies. */
#include "runtime/physics/simulation-private.h"
#include "runtime/schema/maxima.h"

using namespace rn_sim;

void rn_sim::wake_around(RnSimBody *self) {
    self->body->SetAwake(true);
    if (self->body->GetType() == b2_staticBody)
        visit_neighbours(self, [](b2Fixture *, b2Fixture *other) { other->GetBody()->SetAwake(true); });
}

void rn_sim::arrive(RnSimBody *self) {
    wake_around(self);
    visit_neighbours(self, [self](b2Fixture *own, b2Fixture *other) {
        self->simulation->new_pairs +=
            own->GetBody()->GetType() == b2_dynamicBody || other->GetBody()->GetType() == b2_dynamicBody;
    });
}

/* Fixtures have no density, which keeps Box2D from working masses out. */
b2Fixture *rn_sim::add_fixture(b2Body *body, const b2Shape &shape, RnSurface surface) {
    b2FixtureDef definition;
    definition.shape = &shape;
    definition.isSensor = surface.sensor;
    definition.friction = within(surface.friction, 0, 100);
    definition.restitution = within(surface.restitution, 0, 1);
    definition.userData.pointer = surface.one_way;
    b2Fixture *fixture = body->CreateFixture(&definition);
    body_of(fixture)->is_choosy |= surface.one_way;
    return fixture;
}

b2PolygonShape rn_sim::make_polygon(const RnVec2 *points, int count) {
    b2PolygonShape shape;
    shape.m_count = count;
    for (int i = 0; i < count; i++) {
        RnVec2 edge = {points[(i + 1) % count].x - points[i].x, points[(i + 1) % count].y - points[i].y};
        double length = std::hypot(edge.x, edge.y);
        shape.m_vertices[i] = to_metres(points[i]);
        shape.m_normals[i].Set(float(edge.y / length), float(-edge.x / length));
        shape.m_centroid += (1.0f / float(count)) * shape.m_vertices[i];
    }
    return shape;
}

namespace {

constexpr int velocity_iterations = 8, position_iterations = 3;
/* Overlaps that are left in a heap of balls go on prising it apart for seconds. Balls are cheap to part, and the solver
 * stops as soon as it has, so it may try for longer where most bodies are balls. */
constexpr int heap_position_iterations = 12, smallest_heap = 50;
constexpr RnOutlineMass no_geometry = {1, {0, 0}, 1};

void add_circle(b2Body *body, RnVec2 center, double radius, RnSurface surface) {
    b2CircleShape circle;
    circle.m_p = to_metres(center);
    circle.m_radius = float(radius / pixels_per_metre);
    add_fixture(body, circle, surface);
}

/* Box2D has no capsule. The box between the two circles is narrower by the skin that polygons have. */
void add_capsule(b2Body *body, const RnOutline &outline, RnSurface surface) {
    RnVec2 center = outline.center, spine = outline.spine;
    RnVec2 a = {center.x - spine.x, center.y - spine.y}, b = {center.x + spine.x, center.y + spine.y};
    double width = std::max(0.1, outline.radius - b2_polygonRadius * pixels_per_metre) / std::hypot(spine.x, spine.y);
    RnVec2 side = {spine.y * width, -spine.x * width};
    const RnVec2 corners[] = {{a.x + side.x, a.y + side.y},
                              {b.x + side.x, b.y + side.y},
                              {b.x - side.x, b.y - side.y},
                              {a.x - side.x, a.y - side.y}};
    add_circle(body, a, outline.radius, surface);
    add_circle(body, b, outline.radius, surface);
    add_fixture(body, make_polygon(corners, 4), surface);
}

void add_pieces(RnSimBody *self, const RnOutline &outline, RnSurface surface) {
    RnPieces pieces;
    rn_outline_split(&outline, b2_maxPolygonVertices, &pieces);
    for (const RnPiece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        RnVec2 points[b2_maxPolygonVertices];
        for (unsigned i = 0; i < piece->count; i++)
            points[i] = outline.points[piece->corners[i]];
        add_fixture(self->body, make_polygon(points, piece->count), surface);
    }
    for (unsigned i = 0; pieces.count > 1 && i < outline.point_count; i++)
        self->rim.push_back(to_metres(outline.points[i]));
    self->is_choosy |= pieces.count > 1;
}

void add_fixtures(RnSimBody *self, const RnOutline &outline, RnSurface surface) {
    if (outline.point_count == 0)
        add_circle(self->body, outline.center, outline.radius, surface);
    else if (outline.is_capsule)
        add_capsule(self->body, outline, surface);
    else
        add_pieces(self, outline, surface);
}

void apply_mass(RnSimBody *self) {
    const RnOutlineMass &geometry = self->geometry;
    b2MassData data;
    data.mass = float(rn_motion_mass(&self->motion, geometry.area));
    data.center = to_metres(geometry.centroid);
    /* Box2D takes the centre's share off again in floats, and asserts that something is left. */
    double offset = b2Dot(data.center, data.center);
    double gyration = std::max({1e-5, offset / 1000, geometry.gyration / (pixels_per_metre * pixels_per_metre)});
    data.I = float(data.mass * (gyration + offset));
    self->body->SetMassData(&data);
    fit_brake(self);
}

/* Box2D has no locks of its own for an axis, so a joint to the ground stands in. */
void apply_locks(RnSimBody *self) {
    b2World &world = self->simulation->world;
    const RnMotion &motion = self->motion;
    if (self->lock)
        world.DestroyJoint(self->lock);
    self->lock = nullptr;
    if (motion.type != RN_BODY_DYNAMIC || !self->body->IsEnabled() || (!motion.lock_x && !motion.lock_y))
        return;
    b2RevoluteJointDef pin;
    b2WheelJointDef rail;
    pin.Initialize(self->simulation->ground, self->body, self->body->GetWorldCenter());
    rail.Initialize(self->simulation->ground, self->body, self->body->GetWorldCenter(),
                    motion.lock_x ? b2Vec2(0, 1) : b2Vec2(1, 0));
    self->lock = motion.lock_x && motion.lock_y ? world.CreateJoint(&pin) : world.CreateJoint(&rail);
}

b2Vec2 unlocked(const RnSimBody *self, b2Vec2 vector) {
    return {self->motion.lock_x ? 0 : vector.x, self->motion.lock_y ? 0 : vector.y};
}

} // namespace

double rn_motion_mass(const RnMotion *motion, double area) {
    const double least = 1e-3, most = 1e9;
    return std::max(least, rn_physics_clamp(motion->mass > 0 ? motion->mass : motion->density * area, most));
}

RnSimulation *rn_simulation_new(RnContactListener listener, void *context) {
    auto *simulation = new RnSimulation;
    b2BodyDef ground;
    simulation->ground = simulation->world.CreateBody(&ground);
    simulation->listener = listener;
    simulation->context = context;
    simulation->world.SetContactListener(simulation);
    simulation->world.SetContactFilter(simulation);
    simulation->world.SetDestructionListener(simulation);
    return simulation;
}

void rn_simulation_free(RnSimulation *simulation) {
    delete simulation;
}

bool rn_simulation_is_overcrowded(const RnSimulation *simulation) {
    /* A pair may be counted from both sides, and for more than one change. */
    return simulation->world.GetContactCount() > RN_MAX_CONTACTS || simulation->new_pairs > 4L * RN_MAX_CONTACTS ||
           simulation->visits > 100L * RN_MAX_CONTACTS;
}

void rn_simulation_step(RnSimulation *simulation, RnVec2 gravity, double seconds) {
    if (rn_simulation_is_overcrowded(simulation))
        return;
    simulation->visits = simulation->new_pairs = 0;
    b2World &world = simulation->world;
    b2Vec2 pull = to_metres(gravity, 1e6);
    for (b2Body *body = world.GetBodyList(); body && pull != world.GetGravity(); body = body->GetNext())
        body->SetAwake(true);
    world.SetGravity(pull);
    put_drowsy_to_sleep(simulation);
    simulation->steps++;
    int balls = int(simulation->braked.size());
    bool has_heap = balls >= smallest_heap && 2 * balls > world.GetBodyCount();
    step_with_rescue(simulation, float(seconds), velocity_iterations,
                     has_heap ? heap_position_iterations : position_iterations);
    adjust_brakes(simulation, seconds);
    put_piles_to_sleep(simulation);
}

RnSimBody *rn_sim_body_new(RnSimulation *simulation, void *owner, RnVec2 position, double rotation) {
    b2BodyDef definition;
    definition.position = to_metres(position);
    definition.angle = to_radians(rotation);
    auto *body = new RnSimBody{simulation, owner, simulation->next_serial++};
    body->still_since = simulation->steps;
    definition.userData.pointer = reinterpret_cast<uintptr_t>(body);
    body->body = simulation->world.CreateBody(&definition);
    return body;
}

void rn_sim_body_free(RnSimBody *body) {
    std::vector<RnSimBody *> &drowsy = body->simulation->drowsy;
    drowsy.erase(std::remove(drowsy.begin(), drowsy.end(), body), drowsy.end());
    remove_brake(body);
    body->simulation->world.DestroyBody(body->body);
    delete body;
}

RnOutlineVerdict rn_sim_body_set_outline(RnSimBody *body, const RnOutline *outline, RnSurface surface) {
    b2Vec2 velocity = body->body->GetLinearVelocity();
    wake_around(body);
    while (b2Fixture *fixture = body->body->GetFixtureList())
        body->body->DestroyFixture(fixture);
    body->layers = surface.layers;
    body->rim.clear();
    body->is_choosy = false;
    RnOutline tidy = *outline;
    RnOutlineVerdict verdict = rn_outline_tidy(&tidy);
    body->geometry = verdict == RN_OUTLINE_FINE ? rn_outline_measure(&tidy) : no_geometry;
    body->ball_radius = verdict == RN_OUTLINE_FINE && tidy.point_count == 0 ? float(tidy.radius / pixels_per_metre) : 0;
    if (verdict == RN_OUTLINE_FINE && surface.collides)
        add_fixtures(body, tidy, surface);
    apply_mass(body);
    apply_locks(body);
    body->body->SetLinearVelocity(velocity);
    arrive(body);
    return verdict;
}

void rn_sim_body_set_motion(RnSimBody *body, const RnMotion *motion) {
    b2Body *inner = body->body;
    b2Vec2 velocity = inner->GetLinearVelocity();
    body->motion = *motion;
    inner->SetType(motion->type == RN_BODY_DYNAMIC ? b2_dynamicBody
                   : motion->type == RN_BODY_FIXED ? b2_staticBody
                                                   : b2_kinematicBody);
    inner->SetGravityScale(float(rn_physics_clamp(motion->gravity_scale, 1000)));
    inner->SetLinearDamping(within(motion->linear_damping, 0, 1e6));
    inner->SetAngularDamping(within(motion->angular_damping, 0, 1e6));
    inner->SetFixedRotation(motion->lock_rotation);
    inner->SetBullet(motion->continuous);
    apply_mass(body);
    apply_locks(body);
    inner->SetLinearVelocity(unlocked(body, velocity));
    arrive(body);
}

void rn_sim_body_set_enabled(RnSimBody *body, bool enabled) {
    if (body->body->IsEnabled() == enabled)
        return;
    body->body->SetEnabled(enabled);
    apply_locks(body);
    arrive(body);
}

RnBodyState rn_sim_body_state(const RnSimBody *body) {
    const b2Body *inner = body->body;
    return {to_pixels(inner->GetPosition()), to_pixels(inner->GetLinearVelocity()),
            inner->GetAngle() / radians_per_degree, inner->GetAngularVelocity() / radians_per_degree, inner->IsAwake()};
}

void rn_sim_body_place(RnSimBody *body, RnVec2 position, double rotation) {
    wake_around(body);
    body->body->SetTransform(to_metres(position), to_radians(rotation));
    apply_locks(body);
    arrive(body);
}

/* Box2D pairs each fixture with all that is in the box round its path. For the ends of a long, whirling body that is
 * everything, so such a turn is made as a jump. */
static bool is_whirl(const b2Body *body, double turn) {
    const double longest_sweep = 500;
    for (const b2Fixture *fixture = turn != 0 ? body->GetFixtureList() : nullptr; fixture;
         fixture = fixture->GetNext()) {
        b2AABB box;
        fixture->GetShape()->ComputeAABB(&box, b2Transform(b2Vec2(0, 0), b2Rot(0)), 0);
        RnVec2 end = to_pixels(b2Max(b2Abs(box.lowerBound), b2Abs(box.upperBound)));
        if (std::hypot(end.x, end.y) * std::abs(turn) * radians_per_degree > longest_sweep)
            return true;
    }
    return false;
}

void rn_sim_body_glide(RnSimBody *body, RnVec2 position, double rotation, double seconds) {
    b2Body *inner = body->body;
    RnVec2 step = to_pixels(to_metres(position) - inner->GetPosition());
    double turn = std::remainder(double(to_radians(rotation)) - inner->GetAngle(), 2 * M_PI) / radians_per_degree;
    bool is_near = std::hypot(step.x, step.y) < top_speed * seconds && std::abs(turn) < top_spin * seconds &&
                   !is_whirl(inner, turn);
    if (!is_near)
        rn_sim_body_place(body, position, rotation);
    inner->SetLinearVelocity(is_near ? to_metres({step.x / seconds, step.y / seconds}, top_speed) : b2Vec2(0, 0));
    inner->SetAngularVelocity(is_near ? to_radians(turn / seconds) : 0);
}

void rn_sim_body_set_velocity(RnSimBody *body, RnVec2 velocity) {
    body->body->SetLinearVelocity(unlocked(body, to_metres(velocity, top_speed)));
}

void rn_sim_body_set_angular_velocity(RnSimBody *body, double degrees_per_second) {
    if (!body->motion.lock_rotation)
        body->body->SetAngularVelocity(to_radians(rn_physics_clamp(degrees_per_second, top_spin)));
}

void rn_sim_body_set_awake(RnSimBody *body, bool awake) {
    body->body->SetAwake(awake);
}

void rn_sim_body_push(RnSimBody *body, RnVec2 impulse, const RnVec2 *point) {
    if (body->motion.type != RN_BODY_DYNAMIC)
        return;
    RnVec2 velocity = rn_sim_body_state(body).velocity, center = to_pixels(body->body->GetWorldCenter());
    double mass = body->body->GetMass();
    rn_sim_body_set_velocity(body, {velocity.x + impulse.x / mass, velocity.y + impulse.y / mass});
    if (point)
        rn_sim_body_twist(body,
                          ((point->x - center.x) * impulse.y - (point->y - center.y) * impulse.x) / radians_per_degree);
}

void rn_sim_body_twist(RnSimBody *body, double angular_impulse) {
    if (body->motion.type != RN_BODY_DYNAMIC)
        return;
    double inertia = body->body->GetMass() * body->geometry.gyration;
    rn_sim_body_set_angular_velocity(body, rn_sim_body_state(body).angular_velocity + angular_impulse / inertia);
}

void rn_sim_body_visit_shapes(const RnSimBody *body, RnShapeVisitor visit, void *context) {
    bool is_solid = false;
    for (const b2Fixture *fixture = body->body->GetFixtureList(); fixture; fixture = fixture->GetNext())
        is_solid |= !fixture->IsSensor();
    for (const b2Fixture *fixture = body->body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        /* The sensors inside a solid tile map are only its means of noticing what is buried in it. */
        if (is_solid && fixture->IsSensor())
            continue;
        const b2Shape *shape = fixture->GetShape();
        RnVec2 points[b2_maxPolygonVertices];
        unsigned count = 0;
        auto add = [&](b2Vec2 point) { points[count++] = to_pixels(body->body->GetWorldPoint(point)); };
        if (shape->m_type == b2Shape::e_circle) {
            add(static_cast<const b2CircleShape *>(shape)->m_p);
            add(static_cast<const b2CircleShape *>(shape)->m_p + b2Vec2(shape->m_radius, 0));
        } else if (shape->m_type == b2Shape::e_edge) {
            add(static_cast<const b2EdgeShape *>(shape)->m_vertex1);
            add(static_cast<const b2EdgeShape *>(shape)->m_vertex2);
        } else {
            const auto *polygon = static_cast<const b2PolygonShape *>(shape);
            std::for_each(polygon->m_vertices, polygon->m_vertices + polygon->m_count, add);
        }
        visit(context, points, count, shape->m_type == b2Shape::e_circle ? shape->m_radius * pixels_per_metre : 0);
    }
}
