#include "runtime/library/family.h"

/* With the sign of `divisor`, like Flow's %. */
static double modulo(double number, double divisor) {
    double rest = fmod(number, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static double wrap(double number, double low, double high) {
    double wrapped = low == high ? low : low + modulo(number - low, high - low);
    /* Rounding can reach the end that is left out. */
    return wrapped == high ? low : wrapped;
}

static double fraction_between(double from, double to, double number) {
    return from == to ? 0 : (number - from) / (to - from);
}

static double smooth_step(double from, double to, double number) {
    double t = from == to ? number >= to : rn_hold_between(fraction_between(from, to, number), 0, 1);
    return t * t * (3 - 2 * t);
}

double rn_round_to(double number, double places) {
    /* Dividing by a whole power of ten gives the nearest double; multiplying by 0.01 does not. */
    double scale = pow(10, fabs(trunc(places)));
    double rounded = places < 0 ? round(number / scale) * scale : round(number * scale) / scale;
    return isfinite(rounded) ? rounded : places < 0 ? 0 : number;
}

static double greatest_divisor(double a, double b) {
    if (!isfinite(a) || !isfinite(b))
        return NAN;
    for (a = fabs(round(a)), b = fabs(round(b)); b > 0;) {
        double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

FORMULA_1(math_abs, fabs(a))
FORMULA_1(math_sign, (a > 0) - (a < 0))
FORMULA_1(math_floor, floor(a))
FORMULA_1(math_ceil, ceil(a))
FORMULA_1(math_round, round(a))
FORMULA_1(math_trunc, trunc(a))
FORMULA_1(math_fraction, a - floor(a))
FORMULA_2(math_round_to, rn_round_to(a, b))
FORMULA_2(math_snap, b == 0 ? a : round(a / b) * b)
FORMULA_2(math_min, a < b ? a : b)
FORMULA_2(math_max, a > b ? a : b)
FORMULA_3(math_clamp, a<b ? b : a> c ? c : a)
FORMULA_3(math_wrap, wrap(a, b, c))
FORMULA_2(math_ping_pong, b == 0 ? 0 : fabs(b) - fabs(modulo(a, 2 * fabs(b)) - fabs(b)))
FORMULA_1(math_sqrt, sqrt(a))
FORMULA_2(math_pow, pow(a, b))
FORMULA_1(math_exp, exp(a))
FORMULA_1(math_ln, log(a))
FORMULA_2(math_log, b == 10 ? log10(a) : log2(a) / log2(b))
FORMULA_2(math_gcd, greatest_divisor(a, b))
FORMULA_3(math_lerp, rn_blend(a, b, c))
FORMULA_3(math_inverse_lerp, fraction_between(a, b, c))
FORMULA_3(math_smooth_step, smooth_step(a, b, c))
FORMULA_3(math_move_toward, fabs(b - a) <= c ? b : a + (b > a ? c : -c))
FORMULA_3(math_is_between, a >= fmin(b, c) && a <= fmax(b, c))
FORMULA_3(math_is_near, a == b || fabs(a - b) <= c)
FORMULA_1(math_is_whole, isfinite(a) && a == floor(a))
FORMULA_1(math_is_even, fmod(a, 2) == 0)
FORMULA_1(math_is_odd, fabs(fmod(a, 2)) == 1)
FORMULA_1(math_is_finite, isfinite(a) != 0)

static void math_remap(RnCall *call) {
    const RnValue *args = call->args;
    double amount = fraction_between(args[1].number, args[2].number, args[0].number);
    call->results[0].number =
        rn_blend(args[3].number, args[4].number, args[5].number != 0 ? rn_hold_between(amount, 0, 1) : amount);
}

static void math_damp(RnCall *call) {
    double half_life = call->args[2].number, seconds = call->args[3].number;
    double amount = half_life > 0 ? 1 - exp2(-seconds / half_life) : 1;
    call->results[0].number = rn_blend(call->args[0].number, call->args[1].number, amount);
}

static void math_pi(RnCall *call) {
    call->results[0].number = G_PI;
}

#define INPUT NUMBER("value", N_("Value"))
#define A_AND_B NUMBER("a", N_("A")), NUMBER("b", N_("B"))
#define FROM_AND_TO NUMBER("from", N_("From")), NUMBER("to", N_("To"), .default_number = 1)
#define MIN_AND_MAX NUMBER("min", N_("Minimum")), NUMBER("max", N_("Maximum"), .default_number = 1)
#define GIVES_NUMBER GIVES(&rn_type_number)

static const RnMember members[] = {
    VALUE("abs", math_abs, BARE, N_("Absolute"), N_("The number without its minus sign."), TAKES(INPUT), GIVES_NUMBER,
          .keywords = "size magnitude positive"),
    VALUE("sign", math_sign, BARE, N_("Sign"), N_("1 for a positive number, -1 for a negative one, and 0 for 0."),
          TAKES(INPUT), GIVES_NUMBER),
    VALUE("floor", math_floor, BARE, N_("Round Down"), N_("The nearest whole number that is not greater."),
          TAKES(INPUT), GIVES_NUMBER, .keywords = "integer"),
    VALUE("ceil", math_ceil, BARE, N_("Round Up"), N_("The nearest whole number that is not less."), TAKES(INPUT),
          GIVES_NUMBER, .keywords = "ceiling integer"),
    VALUE("round", math_round, BARE, N_("Round"), N_("The nearest whole number. Halves go away from zero."),
          TAKES(INPUT), GIVES_NUMBER, .keywords = "integer"),
    VALUE("trunc", math_trunc, BARE, N_("Whole Part"), N_("The number without its decimals."), TAKES(INPUT),
          GIVES_NUMBER, .keywords = "truncate integer"),
    VALUE("fraction", math_fraction, BARE, N_("Fraction"), N_("How far the number is above the whole number below it."),
          TAKES(INPUT), GIVES_NUMBER, .keywords = "fract decimals"),
    VALUE("roundTo", math_round_to, BARE, N_("Round to Decimals"),
          N_("Keeps that many decimals. A negative count rounds to tens, hundreds and so on."),
          TAKES(INPUT, WHOLE("decimals", N_("Decimals"), .default_number = 2)), GIVES_NUMBER),
    VALUE("snap", math_snap, BARE, N_("Snap"), N_("The nearest multiple of the step."),
          TAKES(INPUT, NUMBER("step", N_("Step"), .default_number = 1)), GIVES_NUMBER, .keywords = "grid round"),
    VALUE("min", math_min, BARE, N_("Smaller"), N_("The smaller of two numbers."), TAKES(A_AND_B), GIVES_NUMBER,
          .keywords = "minimum lowest"),
    VALUE("max", math_max, BARE, N_("Larger"), N_("The larger of two numbers."), TAKES(A_AND_B), GIVES_NUMBER,
          .keywords = "maximum highest"),
    VALUE("clamp", math_clamp, BARE, N_("Clamp"), N_("Holds a number between a minimum and a maximum."),
          TAKES(INPUT, MIN_AND_MAX), GIVES_NUMBER, .keywords = "limit range"),
    VALUE("wrap", math_wrap, BARE, N_("Wrap"), N_("Starts again at the minimum on reaching the maximum."),
          TAKES(INPUT, MIN_AND_MAX), GIVES_NUMBER, .keywords = "loop repeat cycle modulo"),
    VALUE("pingPong", math_ping_pong, BARE, N_("Ping-Pong"),
          N_("Goes from 0 to the length and back again as the value grows."),
          TAKES(INPUT, NUMBER("length", N_("Length"), .default_number = 1)), GIVES_NUMBER,
          .keywords = "bounce triangle"),
    VALUE("sqrt", math_sqrt, BARE, N_("Square Root"), N_("The number that gives this one when multiplied by itself."),
          TAKES(INPUT), GIVES_NUMBER),
    VALUE("pow", math_pow, BARE, N_("Power"), N_("Raises a number to a power."),
          TAKES(INPUT, NUMBER("exponent", N_("Exponent"), .default_number = 2)), GIVES_NUMBER, .keywords = "^ square"),
    VALUE("exp", math_exp, BARE, N_("Exponential"), N_("Raises e to a power."), TAKES(INPUT), GIVES_NUMBER),
    VALUE("ln", math_ln, BARE, N_("Natural Logarithm"), N_("The power of e that gives this number."), TAKES(INPUT),
          GIVES_NUMBER),
    VALUE("log", math_log, QUALIFIED, N_("Logarithm"), N_("The power of the base that gives this number."),
          TAKES(INPUT, NUMBER("base", N_("Base"), .default_number = 10)), GIVES_NUMBER),
    VALUE("gcd", math_gcd, QUALIFIED, N_("Greatest Common Divisor"), N_("The largest whole number that divides both."),
          TAKES(A_AND_B), GIVES_NUMBER),
    VALUE("pi", math_pi, BARE, N_("Pi"), N_("A circle’s circumference divided by its width."), GIVES_NUMBER),
    VALUE("lerp", math_lerp, BARE, N_("Blend Numbers"),
          N_("The first number at amount 0, the second at 1, and the line through them elsewhere."),
          TAKES(FROM_AND_TO, NUMBER("amount", N_("Amount"), .default_number = 0.5)), GIVES_NUMBER,
          .keywords = "mix interpolate"),
    VALUE("inverseLerp", math_inverse_lerp, BARE, N_("Progress Between"),
          N_("How far a value has come: 0 at the first number and 1 at the second."), TAKES(FROM_AND_TO, INPUT),
          GIVES_NUMBER, .keywords = "normalize percent"),
    VALUE("remap", math_remap, BARE, N_("Remap"), N_("Carries a value from one range over to another."),
          TAKES(INPUT, NUMBER("fromMin", N_("From Minimum")),
                NUMBER("fromMax", N_("From Maximum"), .default_number = 1), NUMBER("toMin", N_("To Minimum")),
                NUMBER("toMax", N_("To Maximum"), .default_number = 100), BOOL("clamped", N_("Clamped"))),
          GIVES_NUMBER, .keywords = "map scale range"),
    VALUE("smoothStep", math_smooth_step, BARE, N_("Smooth Step"),
          N_("Rises gently from 0 to 1 as a value goes from the first number to the second."),
          TAKES(FROM_AND_TO, INPUT), GIVES_NUMBER),
    VALUE("moveToward", math_move_toward, BARE, N_("Move Number Toward"),
          N_("Takes one step toward a target, without going past it."),
          TAKES(FROM_AND_TO, NUMBER("step", N_("Step"), .default_number = 1)), GIVES_NUMBER, .keywords = "approach"),
    VALUE("damp", math_damp, BARE, N_("Follow Smoothly"), N_("Closes half of the gap to a target in each half-life."),
          TAKES(FROM_AND_TO, NUMBER("halfLife", N_("Half-Life"), .unit = RN_UNIT_SECONDS, .default_number = 0.1),
                NUMBER("seconds", N_("Time Passed"), .unit = RN_UNIT_SECONDS, .default_number = 1.0 / 60)),
          GIVES_NUMBER, .keywords = "smooth decay"),
    CONDITION("isBetween", math_is_between, BARE, N_("Is Between"),
              N_("Whether a number is in a range, ends included."), TAKES(INPUT, MIN_AND_MAX),
              .keywords = "range within"),
    CONDITION("isNear", math_is_near, BARE, N_("Is Nearly Equal"),
              N_("Whether two numbers differ by no more than the tolerance."),
              TAKES(A_AND_B, NUMBER("tolerance", N_("Tolerance"), .default_number = 0.0001)),
              .keywords = "approximately"),
    CONDITION("isWhole", math_is_whole, BARE, N_("Is Whole"), N_("Whether a number has no decimals."), TAKES(INPUT),
              .keywords = "integer"),
    CONDITION("isEven", math_is_even, BARE, N_("Is Even"), N_("Whether a number is a multiple of 2."), TAKES(INPUT)),
    CONDITION("isOdd", math_is_odd, BARE, N_("Is Odd"), N_("Whether a number is whole but no multiple of 2."),
              TAKES(INPUT)),
    CONDITION("isFinite", math_is_finite, BARE, N_("Is Finite"),
              N_("Whether a number is an ordinary one, unlike infinity or the square root of -1."), TAKES(INPUT),
              .keywords = "nan valid"),
    {0},
};

const RnDescriptor rn_math_library = {
    .id = "Math",
    .label = N_("Maths"),
    .help = N_("Rounding, ranges, powers and blending."),
    .category = N_("Maths"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
