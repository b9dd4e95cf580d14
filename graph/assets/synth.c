#include "graph/assets/synth.h"

#include "runtime/schema/i18n.h"

#include <math.h>

#define ATTACK_SECONDS 0.003 /* Long enough not to click. */

typedef enum {
    WAVE_SQUARE,
    WAVE_SAW,
    WAVE_TRIANGLE,
} Wave;

/* The seed picks a number from it. */
typedef struct {
    double low, high;
} Range;

struct RnSoundPreset {
    const char *id, *label;
    Wave wave;
    Range hertz, seconds;
    Range slide;   /* Octaves over the whole sound. */
    Range hold;    /* The share of it that passes before it fades. */
    Range noise;   /* The share of noise, which follows the pitch. */
    Range step;    /* Semitones that it jumps up by. */
    double notes;  /* How many of those jumps would fit into it. */
    int top_note;  /* How many it makes. */
    double cutoff; /* In hertz. Takes the edge off. */
};

static const RnSoundPreset presets[] = {
    {"coin",
     N_("Coin"),
     WAVE_SQUARE,
     {780, 1200},
     {0.25, 0.42},
     .hold = {0.2, 0.35},
     .step = {4.5, 7.5},
     .notes = 5,
     .top_note = 1,
     .cutoff = 7000},
    {"jump", N_("Jump"), WAVE_SQUARE, {170, 330}, {0.16, 0.3}, {1, 1.9}, {0.2, 0.5}, .cutoff = 4000},
    {"hit", N_("Hit"), WAVE_SAW, {240, 480}, {0.1, 0.2}, {-2.6, -1.6}, {0, 0.2}, {0.35, 0.65}, .cutoff = 4500},
    {"laser", N_("Laser"), WAVE_SAW, {1200, 2400}, {0.14, 0.32}, {-3.6, -2.2}, {0.1, 0.4}, .cutoff = 8000},
    {"power-up",
     N_("Power-Up"),
     WAVE_TRIANGLE,
     {260, 440},
     {0.45, 0.7},
     .hold = {0.6, 0.8},
     .step = {2.5, 5.4},
     .notes = 8,
     .top_note = 6,
     .cutoff = 9000},
    {"explosion",
     N_("Explosion"),
     WAVE_TRIANGLE,
     {70, 170},
     {0.6, 1.1},
     {-2.6, -1.4},
     {0.03, 0.15},
     {0.85, 1},
     .cutoff = 1600},
    {"blip", N_("Blip"), WAVE_SQUARE, {480, 1100}, {0.05, 0.1}, .hold = {0.4, 0.7}, .cutoff = 5000},
};

const RnSoundPreset *rn_sound_preset(unsigned index) {
    return index < G_N_ELEMENTS(presets) ? &presets[index] : NULL;
}

const char *rn_sound_preset_id(const RnSoundPreset *preset) {
    return preset->id;
}

const char *rn_sound_preset_label(const RnSoundPreset *preset) {
    return _(preset->label);
}

/* Rendering */

static double pick(GRand *dice, Range range) {
    return range.low + (range.high - range.low) * g_rand_double(dice);
}

/* The pulse is shifted so that it averages zero whatever its width. */
static double wave_at(Wave wave, double phase, double pulse_width) {
    if (wave == WAVE_SQUARE)
        return phase < pulse_width ? 2 - 2 * pulse_width : -2 * pulse_width;
    return wave == WAVE_SAW ? 2 * phase - 1 : 4 * fabs(phase - 0.5) - 1;
}

static double loudness_at(double along, double seconds, double hold) {
    double left = MIN(1, (1 - along) / (1 - hold));
    return MIN(1, along * seconds / ATTACK_SECONDS) * left * left;
}

static GArray *render_raw(const RnSoundRecipe *recipe) {
    const unsigned noise_values_per_cycle = 16;
    const RnSoundPreset *preset = recipe->preset;
    g_autoptr(GRand) dice = g_rand_new_with_seed(recipe->seed);
    double hertz = pick(dice, preset->hertz) * exp2(CLAMP(recipe->pitch, -24, 24) / 12);
    double seconds = pick(dice, preset->seconds) * CLAMP(recipe->length, 0.25, 4);
    double slide = pick(dice, preset->slide), hold = pick(dice, preset->hold), noise_share = pick(dice, preset->noise);
    double step = round(pick(dice, preset->step)), pulse_width = pick(dice, (Range){0.25, 0.5});
    double smoothing = 1 - exp(-2 * G_PI * preset->cutoff / RN_SYNTH_RATE);

    unsigned count = (unsigned)(seconds * RN_SYNTH_RATE);
    GArray *samples = g_array_sized_new(FALSE, FALSE, sizeof(double), count);
    double cycles = 0, noise_until = 0, noise = 0, smooth = 0;
    for (unsigned i = 0; i < count; i++) {
        double along = (double)i / (count - 1), note = MIN(floor(along * preset->notes), preset->top_note);
        cycles += hertz * exp2(slide * along + note * step / 12) / RN_SYNTH_RATE;
        if (cycles >= noise_until) {
            noise = pick(dice, (Range){-1, 1});
            noise_until = cycles + 1.0 / noise_values_per_cycle;
        }
        double tone = wave_at(preset->wave, cycles - floor(cycles), pulse_width);
        smooth += (tone + (noise - tone) * noise_share - smooth) * smoothing;
        double sample = smooth * loudness_at(along, seconds, hold);
        g_array_append_val(samples, sample);
    }
    return samples;
}

GArray *rn_synth_render(const RnSoundRecipe *recipe) {
    g_autoptr(GArray) raw = render_raw(recipe);
    double peak = 0;
    for (unsigned i = 0; i < raw->len; i++)
        peak = MAX(peak, fabs(g_array_index(raw, double, i)));
    GArray *samples = g_array_sized_new(FALSE, FALSE, sizeof(gint16), raw->len);
    for (unsigned i = 0; i < raw->len; i++) {
        gint16 sample = (gint16)lround(g_array_index(raw, double, i) / peak * CLAMP(recipe->volume, 0, 1) * G_MAXINT16);
        g_array_append_val(samples, sample);
    }
    return samples;
}

/* WAV files */

static void append_number(GString *file, guint32 number, unsigned size) {
    for (unsigned i = 0; i < size; i++)
        g_string_append_c(file, (char)(number >> 8 * i));
}

GBytes *rn_synth_to_wav(const GArray *samples) {
    const guint32 rest_of_header = 36, format_size = 16, plain_pcm = 1, channels = 1, sample_size = sizeof(gint16);
    GString *file = g_string_new("RIFF");
    append_number(file, rest_of_header + samples->len * sample_size, 4);
    g_string_append(file, "WAVEfmt ");
    append_number(file, format_size, 4);
    append_number(file, plain_pcm, 2);
    append_number(file, channels, 2);
    append_number(file, RN_SYNTH_RATE, 4);
    append_number(file, RN_SYNTH_RATE * sample_size, 4);
    append_number(file, sample_size, 2);
    append_number(file, 8 * sample_size, 2);
    g_string_append(file, "data");
    append_number(file, samples->len * sample_size, 4);
    for (unsigned i = 0; i < samples->len; i++)
        append_number(file, (guint16)g_array_index(samples, gint16, i), sample_size);
    return g_string_free_to_bytes(file);
}
