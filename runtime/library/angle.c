#include "runtime/library/family.h"

#define DEGREES_PER_RADIAN (180 / G_PI)

/* Whole quarter turns are taken off exactly first, or the cosine of 90° would be 6e-17. */
static double sine_after_quarters(double degrees, unsigned extra_quarters) {
    int quarters = 0;
    double radians = remquo(degrees, 90, &quarters) / DEGREES_PER_RADIAN;
    unsigned quarter = ((unsigned)quarters + extra_quarters) % 4;
    double size = quarter % 2 == 0 ? sin(radians) : cos(radians);
    return quarter < 2 ? size : 0 - size;
}

double rn_sin_degrees(double degrees) {
    return sine_after_quarters(degrees, 0);
}

double rn_cos_degrees(double degrees) {
    return sine_after_quarters(degrees, 1);
}

double rn_direction_degrees(double x, double y) {
    /* Adding zero drops the sign of a zero, which would otherwise choose between 180° and -180°. */
    return atan2(y + 0.0, x + 0.0) * DEGREES_PER_RADIAN;
}

double rn_angle_difference(double from, double to) {
    double turn = remainder(to - from, 360);
    return turn == -180 ? 180 : turn;
}

static double normalize(double degrees) {
    double rest = fmod(degrees, 360);
    double positive = rest < 0 ? rest + 360 : rest;
    return positive == 360 ? 0 : positive;
}

static double turn_toward(double from, double to, double step) {
    double turn = rn_angle_difference(from, to);
    return from + (fabs(turn) <= step ? turn : turn > 0 ? step : -step);
}

FORMULA_1(angle_sin, rn_sin_degrees(a))
FORMULA_1(angle_cos, rn_cos_degrees(a))
FORMULA_1(angle_tan, rn_sin_degrees(a) / rn_cos_degrees(a))
FORMULA_1(angle_asin, asin(rn_hold_between(a, -1, 1)) * DEGREES_PER_RADIAN)
FORMULA_1(angle_acos, acos(rn_hold_between(a, -1, 1)) * DEGREES_PER_RADIAN)
FORMULA_1(angle_atan, atan(a) * DEGREES_PER_RADIAN)
FORMULA_2(angle_atan2, rn_direction_degrees(b, a))
FORMULA_1(angle_to_radians, a / DEGREES_PER_RADIAN)
FORMULA_1(angle_from_radians, a *DEGREES_PER_RADIAN)
FORMULA_1(angle_normalize, normalize(a))
FORMULA_1(angle_signed, rn_angle_difference(0, a))
FORMULA_2(angle_difference, rn_angle_difference(a, b))
FORMULA_3(angle_lerp, a + rn_angle_difference(a, b) * c)
FORMULA_3(angle_turn_toward, turn_toward(a, b, c))
FORMULA_3(angle_is_within, fabs(rn_angle_difference(a, b)) <= c)

#define ANGLE DEGREES("angle", N_("Angle"))
#define FROM_AND_TO DEGREES("from", N_("From")), DEGREES("to", N_("To"))
#define RATIO NUMBER("value", N_("Value"))
#define GIVES_NUMBER GIVES(&rn_type_number)
#define GIVES_ANGLE .results = RN_PARAMETERS(DEGREES("result", N_("Result")))

static const RnMember members[] = {
    VALUE("sin", angle_sin, BARE, N_("Sine"), N_("Swings between -1 and 1 once in 360°, starting at 0."), TAKES(ANGLE),
          GIVES_NUMBER, .keywords = "wave"),
    VALUE("cos", angle_cos, BARE, N_("Cosine"), N_("Swings between -1 and 1 once in 360°, starting at 1."),
          TAKES(ANGLE), GIVES_NUMBER, .keywords = "wave"),
    VALUE("tan", angle_tan, BARE, N_("Tangent"), N_("The slope of a line at this angle."), TAKES(ANGLE), GIVES_NUMBER),
    VALUE("asin", angle_asin, BARE, N_("Arc Sine"), N_("The angle from -90° to 90° that has this sine."), TAKES(RATIO),
          GIVES_ANGLE),
    VALUE("acos", angle_acos, BARE, N_("Arc Cosine"), N_("The angle from 0° to 180° that has this cosine."),
          TAKES(RATIO), GIVES_ANGLE),
    VALUE("atan", angle_atan, BARE, N_("Arc Tangent"), N_("The angle of a line with this slope."), TAKES(RATIO),
          GIVES_ANGLE),
    VALUE("atan2", angle_atan2, BARE, N_("Angle of Y and X"),
          N_("The direction of a step: 0° is right and 90° is down."),
          TAKES(NUMBER("y", N_("Y")), NUMBER("x", N_("X"))), GIVES_ANGLE),
    VALUE("toRadians", angle_to_radians, BARE, N_("To Radians"), N_("Turns degrees into radians."), TAKES(ANGLE),
          GIVES_NUMBER),
    VALUE("fromRadians", angle_from_radians, BARE, N_("From Radians"), N_("Turns radians into degrees."),
          TAKES(NUMBER("radians", N_("Radians"))), GIVES_ANGLE),
    VALUE("normalize", angle_normalize, QUALIFIED, N_("Angle from 0° to 360°"),
          N_("The same direction as an angle of at least 0° and under 360°."), TAKES(ANGLE), GIVES_ANGLE,
          .keywords = "wrap"),
    VALUE("signed", angle_signed, QUALIFIED, N_("Angle from -180° to 180°"),
          N_("The same direction as an angle over -180° and at most 180°."), TAKES(ANGLE), GIVES_ANGLE,
          .keywords = "wrap"),
    VALUE("difference", angle_difference, QUALIFIED, N_("Angle Difference"),
          N_("The shorter turn from one angle to another. Clockwise is positive."), TAKES(FROM_AND_TO), GIVES_ANGLE,
          .keywords = "delta"),
    VALUE("lerp", angle_lerp, QUALIFIED, N_("Blend Angles"),
          N_("Goes part of the shorter way from one angle to another."),
          TAKES(FROM_AND_TO, NUMBER("amount", N_("Amount"), .default_number = 0.5)), GIVES_ANGLE,
          .keywords = "mix interpolate"),
    VALUE("turnToward", angle_turn_toward, BARE, N_("Turn Angle Toward"),
          N_("Turns one step the shorter way toward an angle, without going past it."),
          TAKES(FROM_AND_TO, DEGREES("step", N_("Step"), .default_number = 5)), GIVES_ANGLE, .keywords = "rotate aim"),
    CONDITION("isWithin", angle_is_within, QUALIFIED, N_("Is Angle Within"),
              N_("Whether two directions differ by no more than the spread."),
              TAKES(FROM_AND_TO, DEGREES("spread", N_("Spread"), .default_number = 45)), .keywords = "cone facing"),
    {0},
};

const RnDescriptor rn_angle_library = {
    .id = "Angle",
    .label = N_("Angles"),
    .help = N_("Angles are in degrees, clockwise from the right."),
    .category = N_("Maths"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
