/* Curves and gradients: values that change along a line, through points that a designer placed. */
#include "runtime/library/family.h"

enum {
    STOP_AT,
    STOP_COLOR,
};

/* The points on either side of a position, and how far it is from the one to the other. */
typedef struct {
    RnValue before, after;
    double amount;
    bool is_inside; /* Otherwise both are the nearest end. */
} Span;

static double time_of_point(RnValue point) {
    return point.vec2.x;
}

static double position_of_stop(RnValue stop) {
    return rn_record_get(stop.record, rn_type_gradient.item, STOP_AT).number;
}

static RnColor color_of_stop(RnValue stop) {
    return rn_color_from_number(rn_record_get(stop.record, rn_type_gradient.item, STOP_COLOR).number);
}

/* Of points at one position, the first is approached and the last is left, which makes a sharp step. */
static Span find_span(const RnList *points, double (*position_of)(RnValue), double position) {
    Span span = {0};
    double start = NAN, end = NAN;
    for (size_t i = 0; i < rn_length(points); i++) {
        RnValue point = rn_list_get(points, i);
        double at = position_of(point);
        if (at <= position && !(at < start)) {
            start = at;
            span.before = point;
        } else if (at > position && !(at >= end)) {
            end = at;
            span.after = point;
        }
    }
    span.is_inside = !isnan(start) && !isnan(end);
    if (span.is_inside)
        span.amount = (position - start) / (end - start);
    else
        span.before = span.after = isnan(start) ? span.after : span.before;
    return span;
}

double rn_curve_sample(const RnList *curve, double time) {
    Span span = find_span(curve, time_of_point, time);
    return rn_blend(span.before.vec2.y, span.after.vec2.y, span.amount);
}

RnColor rn_gradient_sample(const RnList *gradient, double at) {
    Span span = find_span(gradient, position_of_stop, at);
    return rn_color_mix(color_of_stop(span.before), color_of_stop(span.after), span.amount);
}

/* The first argument, or nothing if there is no budget to go through it. */
static const RnList *take_points(RnCall *call) {
    return rn_spend(call, rn_length(call->args[0].list)) ? call->args[0].list : NULL;
}

static void curve_sample(RnCall *call) {
    call->results[0].number = rn_curve_sample(take_points(call), call->args[1].number);
}

static void curve_sample_smooth(RnCall *call) {
    Span span = find_span(take_points(call), time_of_point, call->args[1].number);
    double t = span.amount;
    call->results[0].number = rn_blend(span.before.vec2.y, span.after.vec2.y, t * t * (3 - 2 * t));
}

static void curve_sample_stepped(RnCall *call) {
    call->results[0].number = find_span(take_points(call), time_of_point, call->args[1].number).before.vec2.y;
}

static void curve_slope(RnCall *call) {
    Span span = find_span(take_points(call), time_of_point, call->args[1].number);
    RnVec2 before = span.before.vec2, after = span.after.vec2;
    call->results[0].number = span.is_inside ? (after.y - before.y) / (after.x - before.x) : 0;
}

static void curve_end_time(RnCall *call) {
    call->results[0].number = find_span(take_points(call), time_of_point, INFINITY).before.vec2.x;
}

static double spread_evenly(size_t index, size_t count) {
    return count > 1 ? (double)index / (double)(count - 1) : 0;
}

static void curve_from_values(RnCall *call) {
    const RnList *values = take_points(call);
    RnList *curve = call->results[0].list = rn_list_new(call->heap, &rn_type_vec2, rn_length(values));
    for (size_t i = 0; i < rn_length(curve); i++) {
        RnValue point = {.vec2 = {spread_evenly(i, rn_length(curve)), rn_list_get(values, i).number}};
        rn_value_store(call->heap, &rn_type_vec2, rn_list_slots(curve, i), point);
    }
}

static void gradient_sample(RnCall *call) {
    call->results[0].number = rn_gradient_sample(take_points(call), call->args[1].number);
}

static void gradient_sample_stepped(RnCall *call) {
    call->results[0].number =
        color_of_stop(find_span(take_points(call), position_of_stop, call->args[1].number).before);
}

static void gradient_from_colors(RnCall *call) {
    const RnList *colors = take_points(call);
    const RnType *stop = rn_type_gradient.item;
    RnList *gradient = call->results[0].list = rn_list_new(call->heap, stop, rn_length(colors));
    for (size_t i = 0; i < rn_length(gradient); i++) {
        RnSlot *slots = rn_record_own(call->heap, &gradient->items[i].record, stop);
        if (!slots)
            return;
        slots[rn_record_slot(stop, STOP_AT)].number = spread_evenly(i, rn_length(gradient));
        slots[rn_record_slot(stop, STOP_COLOR)].number = rn_list_get(colors, i).number;
    }
}

#define CURVE TYPED(&rn_type_curve, "curve", N_("Curve"), .default_text = "[[0, 0], [1, 1]]")
#define TIME NUMBER("time", N_("Time"))

static const RnMember curve_members[] = {
    VALUE("sample", curve_sample, METHOD, N_("Sample Curve"),
          N_("The curve’s value at a time, on straight lines between its points."), TAKES(CURVE, TIME),
          GIVES(&rn_type_number), .keywords = "evaluate"),
    VALUE("sampleSmooth", curve_sample_smooth, METHOD, N_("Sample Curve Smoothly"),
          N_("The curve’s value at a time, easing out of each point and into the next."), TAKES(CURVE, TIME),
          GIVES(&rn_type_number)),
    VALUE("sampleStepped", curve_sample_stepped, METHOD, N_("Sample Curve in Steps"),
          N_("The value of the last point that has been reached."), TAKES(CURVE, TIME), GIVES(&rn_type_number)),
    VALUE("slope", curve_slope, METHOD, N_("Curve Slope"), N_("How fast the curve’s value is changing at a time."),
          TAKES(CURVE, TIME), GIVES(&rn_type_number)),
    VALUE("endTime", curve_end_time, PROPERTY, N_("Curve End Time"), N_("The time of the latest point."), TAKES(CURVE),
          GIVES(&rn_type_number), .keywords = "duration"),
    VALUE("fromValues", curve_from_values, QUALIFIED, N_("Curve from Values"),
          N_("A curve with these values spread evenly from time 0 to 1."),
          TAKES(TYPED(RN_LIST_OF(&rn_type_number), "values", N_("Values"))), GIVES(&rn_type_curve)),
    {0},
};

const RnDescriptor rn_curve_library = {
    .id = "Curve",
    .label = N_("Curves"),
    .help = N_("A number that changes with time. Beyond its ends, a curve keeps their values."),
    .category = N_("Maths"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = curve_members,
};

#define GRADIENT                                         \
    TYPED(&rn_type_gradient, "gradient", N_("Gradient"), \
          .default_text = "[{\"at\": 0, \"color\": \"#000000\"}, {\"at\": 1, \"color\": \"#ffffff\"}]")
#define POSITION NUMBER("at", N_("At"))

static const RnMember gradient_members[] = {
    VALUE("sample", gradient_sample, METHOD, N_("Sample Gradient"), N_("The gradient’s colour at a position."),
          TAKES(GRADIENT, POSITION), GIVES(&rn_type_color), .keywords = "color ramp evaluate"),
    VALUE("sampleStepped", gradient_sample_stepped, METHOD, N_("Sample Gradient in Bands"),
          N_("The colour of the last stop that has been reached."), TAKES(GRADIENT, POSITION), GIVES(&rn_type_color)),
    VALUE("fromColors", gradient_from_colors, QUALIFIED, N_("Gradient from Colours"),
          N_("A gradient with these colours spread evenly from 0 to 1."),
          TAKES(TYPED(RN_LIST_OF(&rn_type_color), "colors", N_("Colours"))), GIVES(&rn_type_gradient)),
    {0},
};

const RnDescriptor rn_gradient_library = {
    .id = "Gradient",
    .label = N_("Gradients"),
    .help = N_("A colour that changes along a line. Beyond its ends, a gradient keeps their colours."),
    .category = N_("Colour"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = gradient_members,
};
