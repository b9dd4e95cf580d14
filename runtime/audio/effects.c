#include "runtime/audio/effects.h"

enum {
    EQ_BANDS = 3,
    DELAY_FRAMES = RN_MAX_DELAY_SECONDS * RN_AUDIO_RATE,
    REVERB_LINES = 8,
    REVERB_LINE_SIZE = 4096,
};

/* Feeding this back keeps a tail that dies away from becoming subnormal numbers, which processors are slow at. */
#define FLOOR 1e-20f

typedef double Pair __attribute__((vector_size(2 * sizeof(double))));

struct RnEffectState {
    Pair filters[EQ_BANDS][4]; /* The last two inputs and outputs of each. */
    float envelope, reduction;
    float damped[REVERB_LINES];
    size_t cursor;
    float lines[];
};

/* Filters. The coefficients are the bilinear transforms of the usual second-order prototypes. */

typedef struct {
    double b0, b1, b2, a0, a1, a2;
} Biquad;

static void filter(Biquad by, Pair past[4], RnFrame *frames, size_t count) {
    double scale = 1 / by.a0;
    for (size_t i = 0; i < count; i++) {
        Pair in = {frames[i][0], frames[i][1]};
        Pair out = (by.b0 * in + by.b1 * past[0] + by.b2 * past[1] - by.a1 * past[2] - by.a2 * past[3]) * scale + FLOOR;
        past[1] = past[0];
        past[0] = in;
        past[3] = past[2];
        past[2] = out;
        frames[i] = (RnFrame){(float)out[0], (float)out[1]};
    }
}

static double angle_of(double hertz) {
    return 2 * G_PI * hertz / RN_AUDIO_RATE;
}

/* `side` is 1 for the frequencies below, and -1 for those above. */
static Biquad design_pass(double side, double hertz, double resonance) {
    double cosine = cos(angle_of(hertz)), width = sin(angle_of(hertz)) / (2 * resonance),
           edge = (1 - side * cosine) / 2;
    return (Biquad){edge, 2 * side * edge, edge, 1 + width, -2 * cosine, 1 - width};
}

static Biquad design_shelf(double side, double hertz, double decibels) {
    double root = rn_gain_from_decibels(decibels / 2), more = root + 1, less = root - 1;
    double cosine = side * cos(angle_of(hertz)), width = sqrt(2 * root) * sin(angle_of(hertz));
    return (Biquad){root * (more - less * cosine + width), 2 * side * root * (less - more * cosine),
                    root * (more - less * cosine - width), more + less * cosine + width,
                    -2 * side * (less + more * cosine),    more + less * cosine - width};
}

static Biquad design_peak(double hertz, double decibels) {
    double root = rn_gain_from_decibels(decibels / 2), cosine = cos(angle_of(hertz));
    double width = sin(angle_of(hertz)) / G_SQRT2;
    return (Biquad){1 + width * root, -2 * cosine, 1 - width * root, 1 + width / root, -2 * cosine, 1 - width / root};
}

static void low_pass(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    filter(design_pass(1, values[0], values[1]), state->filters[0], frames, count);
}

static void high_pass(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    filter(design_pass(-1, values[0], values[1]), state->filters[0], frames, count);
}

static void equalize(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    filter(design_shelf(1, 250, values[0]), state->filters[0], frames, count);
    filter(design_peak(1000, values[1]), state->filters[1], frames, count);
    filter(design_shelf(-1, 4000, values[2]), state->filters[2], frames, count);
}

/* Dynamics */

/* What is left after one frame of something that falls to 1/e in the given time. */
static float decay_of(double milliseconds) {
    return (float)exp(-1000 / (milliseconds * RN_AUDIO_RATE));
}

/* Rises to each peak at once. Both sides share it, so that sounds keep their places. */
static float follow_peaks(RnEffectState *state, RnFrame frame, float release) {
    float peak = MAX(fabsf(frame[0]), fabsf(frame[1])), fallen = state->envelope * release + FLOOR;
    return state->envelope = MAX(peak, fallen);
}

static void compress(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    float threshold = (float)rn_gain_from_decibels(values[0]), slope = (float)(1 - 1 / values[1]);
    float attack = decay_of(values[2]), release = decay_of(values[3]), gain = (float)rn_gain_from_decibels(values[4]);
    for (size_t i = 0; i < count; i++) {
        float level = follow_peaks(state, frames[i], release);
        float wanted = level > threshold ? 1 - powf(threshold / level, slope) : FLOOR;
        state->reduction = wanted + (state->reduction - wanted) * attack;
        frames[i] *= gain * (1 - state->reduction);
    }
}

static void limit(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    float ceiling = (float)rn_gain_from_decibels(values[0]), release = decay_of(values[1]);
    for (size_t i = 0; i < count; i++) {
        float level = follow_peaks(state, frames[i], release);
        if (level > ceiling)
            frames[i] *= ceiling / level;
    }
}

static void distort(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    float drive = (float)rn_gain_from_decibels(values[0]), mix = (float)values[1];
    for (size_t i = 0; i < count; i++) {
        RnFrame bent = {tanhf(drive * frames[i][0]), tanhf(drive * frames[i][1])};
        frames[i] += mix * (bent - frames[i]);
    }
}

/* Echoes */

static void delay(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    size_t length = (size_t)lround(values[0] * RN_AUDIO_RATE);
    float feedback = (float)values[1], mix = (float)values[2];
    for (size_t i = 0; i < count; i++) {
        size_t from = (state->cursor + DELAY_FRAMES - length) % DELAY_FRAMES;
        for (size_t side = 0; side < 2; side++) {
            float echo = state->lines[2 * from + side];
            state->lines[2 * state->cursor + side] = frames[i][side] + feedback * echo + FLOOR;
            frames[i][side] += mix * echo;
        }
        state->cursor = (state->cursor + 1) % DELAY_FRAMES;
    }
}

/* A Hadamard transform, which spreads each value over all of them and keeps their energy. */
static void scatter(float values[REVERB_LINES]) {
    for (unsigned half = 1; half < REVERB_LINES; half *= 2) {
        for (unsigned i = 0; i < REVERB_LINES; i = (i + 1 + half) & ~half) {
            float a = values[i], b = values[i + half];
            values[i] = (a + b) * (float)(G_SQRT2 / 2);
            values[i + half] = (a - b) * (float)(G_SQRT2 / 2);
        }
    }
}

/* A feedback delay network. Each line loses as much as makes all of them fall by 60 dB in the decay time. */
static void reverberate(const double *values, RnEffectState *state, RnFrame *frames, size_t count) {
    /* They are primes, so that echoes do not coincide. */
    static const size_t lengths[REVERB_LINES] = {1031, 1327, 1523, 1871, 2053, 2411, 2789, 3203};
    float mix = (float)values[0], damping = (float)values[2], kept[REVERB_LINES], echoes[REVERB_LINES];
    for (size_t line = 0; line < REVERB_LINES; line++)
        kept[line] = (float)rn_gain_from_decibels(-60 * (double)lengths[line] / (values[1] * RN_AUDIO_RATE));
    for (size_t i = 0; i < count; i++, state->cursor++) {
        RnFrame wet = {0};
        for (size_t line = 0; line < REVERB_LINES; line++) {
            float echo = state->lines[(state->cursor - lengths[line]) % REVERB_LINE_SIZE * REVERB_LINES + line];
            state->damped[line] = echo + damping * (state->damped[line] - echo);
            echoes[line] = kept[line] * state->damped[line];
        }
        for (size_t line = 0; line < REVERB_LINES; line += 2)
            wet += (RnFrame){echoes[line], echoes[line + 1]};
        scatter(echoes);
        for (size_t line = 0; line < REVERB_LINES; line++)
            state->lines[state->cursor % REVERB_LINE_SIZE * REVERB_LINES + line] =
                echoes[line] + frames[i][line % 2] / 2 + FLOOR;
        frames[i] += mix * (wet / 2 - frames[i]);
    }
}

static const struct {
    /* It gets the values that follow "enabled". */
    void (*apply)(const double *values, RnEffectState *state, RnFrame *frames, size_t count);
    size_t line_floats;
} kinds[RN_EFFECT_KINDS] = {
    [RN_EFFECT_LOW_PASS] = {low_pass},
    [RN_EFFECT_HIGH_PASS] = {high_pass},
    [RN_EFFECT_EQ] = {equalize},
    [RN_EFFECT_COMPRESSOR] = {compress},
    [RN_EFFECT_LIMITER] = {limit},
    [RN_EFFECT_DELAY] = {delay, (size_t)2 * DELAY_FRAMES},
    [RN_EFFECT_REVERB] = {reverberate, (size_t)REVERB_LINES *REVERB_LINE_SIZE},
    [RN_EFFECT_DISTORTION] = {distort},
};

RnEffectState *rn_effect_state_new(RnEffectKind kind) {
    return g_malloc0(sizeof(RnEffectState) + kinds[kind].line_floats * sizeof(float));
}

void rn_effect_apply(const RnEffect *effect, RnEffectState *state, RnFrame *frames, size_t count) {
    kinds[effect->kind].apply(effect->values + 1, state, frames, count);
}
