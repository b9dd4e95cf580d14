/* Each shape is written once, as it eases in. Easing out, and in and out, are its reflections. */
#include "runtime/library/family.h"

static double sine(double t) {
    return 1 - rn_cos_degrees(90 * t);
}

static double quad(double t) {
    return t * t;
}

static double cubic(double t) {
    return t * t * t;
}

static double quart(double t) {
    return t * t * t * t;
}

static double quint(double t) {
    return t * t * t * t * t;
}

static double expo(double t) {
    return exp2(10 * t - 10);
}

static double circ(double t) {
    return 1 - sqrt(1 - t * t);
}

static double back(double t) {
    static const double overshoot = 1.70158; /* Goes back by a tenth. */
    return t * t * ((overshoot + 1) * t - overshoot);
}

static double elastic(double t) {
    static const double period = 0.3;
    return expo(t) * rn_cos_degrees(360 * (1 - t) / period);
}

/* Parabolas of one width, each a quarter as high as the one before. The first is cut in half. */
static double bounce(double t) {
    double time = (1 - t) * 2.75, peak = 0, half_span = 1;
    for (int bounces = 0; bounces < 3 && time > peak + half_span; bounces++) {
        peak += 1.5 * half_span;
        half_span /= 2;
    }
    return half_span * half_span - (time - peak) * (time - peak);
}

#define FUNCTION(name, shape) shape,

enum {
    LINEAR,
    CONSTANT,
    FIRST_SHAPED,
};

enum {
    IN,
    OUT,
    IN_OUT,
    DIRECTION_COUNT,
};

static double (*const shapes[])(double) = {RN_EASING_SHAPES(FUNCTION)};

enum {
    EASING_COUNT = FIRST_SHAPED + DIRECTION_COUNT * G_N_ELEMENTS(shapes)
};

double rn_ease(unsigned easing, double t) {
    t = rn_hold_between(t, 0, 1);
    if (easing == CONSTANT)
        return floor(t);
    if (easing == LINEAR || easing >= EASING_COUNT || t == 0 || t == 1)
        return t;
    double (*shape)(double) = shapes[(easing - FIRST_SHAPED) / DIRECTION_COUNT];
    switch ((easing - FIRST_SHAPED) % DIRECTION_COUNT) {
    case IN:
        return shape(t);
    case OUT:
        return 1 - shape(1 - t);
    default:
        return t < 0.5 ? shape(2 * t) / 2 : 1 - shape(2 - 2 * t) / 2;
    }
}

static double ease(double t, double easing) {
    return rn_ease((unsigned)rn_count(easing, EASING_COUNT), t);
}

FORMULA_2(easing_ease, ease(a, b))

static void easing_between(RnCall *call) {
    const RnValue *args = call->args;
    call->results[0].number = rn_blend(args[0].number, args[1].number, ease(args[2].number, args[3].number));
}

static void easing_between_points(RnCall *call) {
    RnVec2 from = call->args[0].vec2, to = call->args[1].vec2;
    double amount = ease(call->args[2].number, call->args[3].number);
    call->results[0].vec2 = (RnVec2){rn_blend(from.x, to.x, amount), rn_blend(from.y, to.y, amount)};
}

#define PROGRESS FRACTION("progress", N_("Progress"))
#define EASING TEXT("easing", N_("Easing"), .choices = rn_easings, .default_text = "easeOutQuad")

static const RnMember members[] = {
    VALUE("ease", easing_ease, BARE, N_("Ease"),
          N_("Bends an even progress from 0 to 1 so that it speeds up or slows down."), TAKES(PROGRESS, EASING),
          GIVES(&rn_type_number), .keywords = "tween smooth"),
    VALUE("between", easing_between, QUALIFIED, N_("Ease Between Numbers"),
          N_("Goes from one number to another as the progress goes from 0 to 1."),
          TAKES(NUMBER("from", N_("From")), NUMBER("to", N_("To"), .default_number = 1), PROGRESS, EASING),
          GIVES(&rn_type_number), .keywords = "tween"),
    VALUE("betweenPoints", easing_between_points, QUALIFIED, N_("Ease Between Points"),
          N_("Goes from one point to another as the progress goes from 0 to 1."),
          TAKES(VEC2("from", N_("From")), VEC2("to", N_("To")), PROGRESS, EASING), GIVES(&rn_type_vec2),
          .keywords = "tween"),
    {0},
};

const RnDescriptor rn_easing_library = {
    .id = "Easing",
    .label = N_("Easing"),
    .help = N_("Movement that starts or ends gently, overshoots or bounces."),
    .category = N_("Maths"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
