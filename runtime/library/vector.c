#include "runtime/library/family.h"

static RnVec2 subtract(RnVec2 a, RnVec2 b) {
    return (RnVec2){a.x - b.x, a.y - b.y};
}

static RnVec2 scale(RnVec2 v, double factor) {
    return (RnVec2){v.x * factor, v.y * factor};
}

static double dot(RnVec2 a, RnVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static double cross(RnVec2 a, RnVec2 b) {
    return a.x * b.y - a.y * b.x;
}

static double length(RnVec2 v) {
    return hypot(v.x, v.y);
}

static double angle(RnVec2 v) {
    return rn_direction_degrees(v.x, v.y);
}

/* A vector of no length has no direction, and stays as it is. */
static RnVec2 normalized(RnVec2 v) {
    double size = length(v);
    return size > 0 ? (RnVec2){v.x / size, v.y / size} : v;
}

static RnVec2 limited(RnVec2 v, double most) {
    return length(v) > most ? scale(normalized(v), fmax(most, 0)) : v;
}

static RnVec2 rotated(RnVec2 v, double degrees) {
    double sine = rn_sin_degrees(degrees), cosine = rn_cos_degrees(degrees);
    return (RnVec2){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

static RnVec2 projected(RnVec2 v, RnVec2 onto) {
    return scale(onto, dot(onto, onto) > 0 ? dot(v, onto) / dot(onto, onto) : 0);
}

static RnVec2 blend(RnVec2 from, RnVec2 to, double amount) {
    return (RnVec2){rn_blend(from.x, to.x, amount), rn_blend(from.y, to.y, amount)};
}

static RnVec2 move_toward(RnVec2 from, RnVec2 to, double step) {
    RnVec2 back = subtract(from, to);
    return length(back) <= step ? to : subtract(from, scale(normalized(back), step));
}

static RnVec2 nearest_on_segment(RnVec2 point, RnVec2 from, RnVec2 to) {
    RnVec2 along = subtract(to, from);
    return blend(from, to, rn_hold_between(dot(subtract(point, from), along) / dot(along, along), 0, 1));
}

static RnVec2 clamped(RnVec2 v, RnVec2 low, RnVec2 high) {
    return (RnVec2){rn_hold_between(v.x, low.x, high.x), rn_hold_between(v.y, low.y, high.y)};
}

static double snap(double number, double step) {
    return step == 0 ? number : round(number / step) * step;
}

static bool is_in_box(RnVec2 point, RnVec2 center, RnVec2 size) {
    return fabs(point.x - center.x) <= fabs(size.x) / 2 && fabs(point.y - center.y) <= fabs(size.y) / 2;
}

/* In a formula, V(i) and N(i) are the arguments as vectors and as numbers. */
#define V(index) (call->args[index].vec2)
#define N(index) (call->args[index].number)
#define FORMULA(name, part, ...)             \
    static void name(RnCall *call) {         \
        call->results[0].part = __VA_ARGS__; \
    }

FORMULA(vector_length, number, length(V(0)))
FORMULA(vector_length_squared, number, dot(V(0), V(0)))
FORMULA(vector_angle, number, angle(V(0)))
FORMULA(vector_normalized, vec2, normalized(V(0)))
FORMULA(vector_perpendicular, vec2, (RnVec2){-V(0).y, V(0).x})
FORMULA(vector_from_angle, vec2, rotated((RnVec2){N(1), 0}, N(0)))
FORMULA(vector_distance, number, length(subtract(V(1), V(0))))
FORMULA(vector_direction_to, vec2, normalized(subtract(V(1), V(0))))
FORMULA(vector_angle_to, number, angle(subtract(V(1), V(0))))
FORMULA(vector_angle_between, number, rn_direction_degrees(dot(V(0), V(1)), cross(V(0), V(1))))
FORMULA(vector_dot, number, dot(V(0), V(1)))
FORMULA(vector_cross, number, cross(V(0), V(1)))
FORMULA(vector_rotated, vec2, rotated(V(0), N(1)))
FORMULA(vector_with_length, vec2, scale(normalized(V(0)), N(1)))
FORMULA(vector_limited, vec2, limited(V(0), N(1)))
FORMULA(vector_projected, vec2, projected(V(0), V(1)))
FORMULA(vector_slid, vec2, subtract(V(0), projected(V(0), V(1))))
FORMULA(vector_bounced, vec2, subtract(V(0), scale(projected(V(0), V(1)), 2)))
FORMULA(vector_lerp, vec2, blend(V(0), V(1), N(2)))
FORMULA(vector_move_toward, vec2, move_toward(V(0), V(1), N(2)))
FORMULA(vector_bezier, vec2, blend(blend(V(0), V(1), N(3)), blend(V(1), V(2), N(3)), N(3)))
FORMULA(vector_nearest_on_segment, vec2, nearest_on_segment(V(0), V(1), V(2)))
FORMULA(vector_clamp, vec2, clamped(V(0), V(1), V(2)))
FORMULA(vector_snap, vec2, (RnVec2){snap(V(0).x, N(1)), snap(V(0).y, N(1))})
FORMULA(vector_abs, vec2, (RnVec2){fabs(V(0).x), fabs(V(0).y)})
FORMULA(vector_floor, vec2, (RnVec2){floor(V(0).x), floor(V(0).y)})
FORMULA(vector_round, vec2, (RnVec2){round(V(0).x), round(V(0).y)})
FORMULA(vector_is_near, number, length(subtract(V(1), V(0))) <= N(2))
FORMULA(vector_is_in_box, number, is_in_box(V(0), V(1), V(2)))

/* A ray from the point crosses the outline an odd number of times if it starts inside. */
static void vector_is_in_polygon(RnCall *call) {
    const RnList *corners = call->args[1].list;
    RnVec2 point = V(0);
    size_t count = rn_spend(call, rn_length(corners)) ? rn_length(corners) : 0;
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        RnVec2 a = rn_list_get(corners, i).vec2, b = rn_list_get(corners, (i + 1) % count).vec2;
        if ((a.y > point.y) != (b.y > point.y) && point.x < rn_blend(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            is_inside = !is_inside;
    }
    call->results[0].number = is_inside;
}

#define VECTOR VEC2("vector", N_("Vector"))
#define POINT VEC2("point", N_("Point"))
#define NORMAL \
    VEC2("normal", N_("Normal"), .help = N_("Points straight out of the surface."), .default_text = "[0, -1]")
#define A_AND_B VEC2("a", N_("A")), VEC2("b", N_("B"))
#define FROM_AND_TO VEC2("from", N_("From")), VEC2("to", N_("To"))
#define LENGTH NUMBER("length", N_("Length"), .default_number = 1)
#define AMOUNT NUMBER("amount", N_("Amount"), .default_number = 0.5)
#define GIVES_NUMBER GIVES(&rn_type_number)
#define GIVES_VECTOR GIVES(&rn_type_vec2)
#define GIVES_ANGLE .results = RN_PARAMETERS(DEGREES("result", N_("Result")))

static const RnMember members[] = {
    VALUE("length", vector_length, PROPERTY, N_("Vector Length"), N_("How long a vector is."), TAKES(VECTOR),
          GIVES_NUMBER, .keywords = "magnitude size speed"),
    VALUE("lengthSquared", vector_length_squared, PROPERTY, N_("Length Squared"), N_("The length times itself."),
          TAKES(VECTOR), GIVES_NUMBER),
    VALUE("angle", vector_angle, PROPERTY, N_("Vector Angle"),
          N_("Where a vector points: 0° is right and 90° is down."), TAKES(VECTOR), GIVES_ANGLE,
          .keywords = "direction heading"),
    VALUE("normalized", vector_normalized, PROPERTY | METHOD, N_("Direction"),
          N_("The vector with a length of 1. One of no length stays as it is."), TAKES(VECTOR), GIVES_VECTOR,
          .keywords = "unit normalize"),
    VALUE("perpendicular", vector_perpendicular, PROPERTY | METHOD, N_("Perpendicular"),
          N_("The vector after a quarter turn clockwise."), TAKES(VECTOR), GIVES_VECTOR),
    VALUE("fromAngle", vector_from_angle, QUALIFIED, N_("Vector from Angle"),
          N_("A vector with this direction and length."), TAKES(DEGREES("angle", N_("Angle")), LENGTH), GIVES_VECTOR,
          .keywords = "polar forward"),
    VALUE("distance", vector_distance, BARE | METHOD, N_("Distance Between Points"),
          N_("How far apart two points are."), TAKES(FROM_AND_TO), GIVES_NUMBER),
    VALUE("directionTo", vector_direction_to, METHOD, N_("Direction to Point"),
          N_("The vector of length 1 that leads from one point toward another."), TAKES(FROM_AND_TO), GIVES_VECTOR),
    VALUE("angleTo", vector_angle_to, METHOD, N_("Angle to Point"), N_("The angle at which one point sees another."),
          TAKES(FROM_AND_TO), GIVES_ANGLE, .keywords = "aim look"),
    VALUE("angleBetween", vector_angle_between, METHOD, N_("Angle Between Vectors"),
          N_("The shorter turn from one vector to another. Clockwise is positive."), TAKES(FROM_AND_TO), GIVES_ANGLE),
    VALUE("dot", vector_dot, BARE | METHOD, N_("Dot Product"),
          N_("Positive if two vectors point the same way, and 0 if they are at a right angle."), TAKES(A_AND_B),
          GIVES_NUMBER),
    VALUE("cross", vector_cross, BARE | METHOD, N_("Cross Product"),
          N_("Positive if the second vector is clockwise from the first."), TAKES(A_AND_B), GIVES_NUMBER),
    VALUE("rotated", vector_rotated, METHOD, N_("Rotate Vector"), N_("The vector after turning clockwise."),
          TAKES(VECTOR, DEGREES("angle", N_("Angle"))), GIVES_VECTOR, .keywords = "turn"),
    VALUE("withLength", vector_with_length, METHOD, N_("With Length"), N_("The same direction with another length."),
          TAKES(VECTOR, LENGTH), GIVES_VECTOR, .keywords = "resize"),
    VALUE("limited", vector_limited, METHOD, N_("Limit Length"), N_("The vector, shortened if it is over this length."),
          TAKES(VECTOR, LENGTH), GIVES_VECTOR, .keywords = "clamp maximum speed"),
    VALUE("projected", vector_projected, METHOD, N_("Project"), N_("The part of a vector that goes along another."),
          TAKES(VECTOR, VEC2("onto", N_("Onto"), .default_text = "[1, 0]")), GIVES_VECTOR),
    VALUE("slid", vector_slid, METHOD, N_("Slide"), N_("The part of a vector that goes along a surface."),
          TAKES(VECTOR, NORMAL), GIVES_VECTOR),
    VALUE("bounced", vector_bounced, METHOD, N_("Bounce"), N_("The vector after bouncing off a surface."),
          TAKES(VECTOR, NORMAL), GIVES_VECTOR, .keywords = "reflect"),
    VALUE("lerp", vector_lerp, BARE | METHOD, N_("Blend Vectors"),
          N_("The first vector at amount 0, and the second at 1."), TAKES(FROM_AND_TO, AMOUNT), GIVES_VECTOR,
          .keywords = "mix interpolate"),
    VALUE("moveToward", vector_move_toward, BARE | METHOD, N_("Move Point Toward"),
          N_("Takes one step toward a point, without going past it."),
          TAKES(FROM_AND_TO, NUMBER("step", N_("Step"), .default_number = 1)), GIVES_VECTOR, .keywords = "approach"),
    VALUE("bezier", vector_bezier, QUALIFIED, N_("Point on Arc"),
          N_("A point on the curve that leaves one point toward a control point and ends at another."),
          TAKES(VEC2("from", N_("From")), VEC2("control", N_("Control")), VEC2("to", N_("To")), AMOUNT), GIVES_VECTOR),
    VALUE("nearestOnSegment", vector_nearest_on_segment, METHOD, N_("Nearest Point on Line"),
          N_("The point between two ends that is nearest to this one."), TAKES(POINT, FROM_AND_TO), GIVES_VECTOR,
          .keywords = "closest"),
    VALUE("clamp", vector_clamp, BARE | METHOD, N_("Clamp Point"), N_("Holds a point between two corners."),
          TAKES(POINT, VEC2("min", N_("Minimum")), VEC2("max", N_("Maximum"), .default_text = "[1, 1]")), GIVES_VECTOR,
          .keywords = "limit bounds"),
    VALUE("snap", vector_snap, BARE | METHOD, N_("Snap Point"), N_("The nearest crossing of a grid."),
          TAKES(POINT, NUMBER("step", N_("Step"), .default_number = 32)), GIVES_VECTOR),
    VALUE("abs", vector_abs, BARE | METHOD, N_("Absolute Vector"), N_("Both parts without their minus signs."),
          TAKES(VECTOR), GIVES_VECTOR),
    VALUE("floor", vector_floor, BARE | METHOD, N_("Round Vector Down"), N_("Both parts rounded down."), TAKES(VECTOR),
          GIVES_VECTOR),
    VALUE("round", vector_round, BARE | METHOD, N_("Round Vector"), N_("Both parts rounded to whole numbers."),
          TAKES(VECTOR), GIVES_VECTOR),
    CONDITION("isNear", vector_is_near, BARE | METHOD, N_("Is Point Near"),
              N_("Whether two points are no further apart than the distance."),
              TAKES(A_AND_B, NUMBER("distance", N_("Distance"), .default_number = 0.0001)),
              .keywords = "circle radius"),
    CONDITION("isInBox", vector_is_in_box, METHOD, N_("Is Point in Box"),
              N_("Whether a point is in a box or on its edge."),
              TAKES(POINT, VEC2("center", N_("Centre")), VEC2("size", N_("Size"), .default_text = "[32, 32]")),
              .keywords = "rectangle inside"),
    CONDITION("isInPolygon", vector_is_in_polygon, METHOD, N_("Is Point in Polygon"),
              N_("Whether a point is inside an outline."),
              TAKES(POINT, TYPED(RN_LIST_OF(&rn_type_vec2), "corners", N_("Corners"), .hint = RN_HINT_POINTS))),
    {0},
};

const RnDescriptor rn_vector_library = {
    .id = "Vector",
    .label = N_("Vectors"),
    .help = N_("Points and directions. X goes right and Y goes down."),
    .category = N_("Maths"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
