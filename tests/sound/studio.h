/* A small game that is listened to. It has these sounds, all at a quarter of full scale:
 *
 *   hum.wav    a constant level for half a second     drone.wav  the same for 6 s at 22,050 Hz, which is streamed
 *   tone.wav   1,000 Hz for a second                  click.wav  one frame */
#pragma once

#include "runtime/audio/audio.h"
#include "tests/runtime/play.h"
#include "tests/sound/tones.h"

#include <math.h>

#define LEVEL 0.25

typedef struct {
    Play *play;
    RnAudio *audio;
    GArray *samples; /* Of float: what the last studio_listen() heard. */
} Studio;

/* `settings` are the members of project.json, and `components` are the one object's besides its graph, with a comma
 * after each. Both have ' for ". The scene b.scene.json has a Soundtrack that takes a second to fade to drone.wav. */
RnPackage *studio_build(const char *settings, const char *components, const char *graph);
/* Takes the package. */
Studio *studio_open(RnPackage *package);
Studio *studio_new(const char *settings, const char *components, const char *graph);
void studio_free(Studio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_free)

/* Takes some steps, and mixes a tick's sound after each. */
void studio_listen(Studio *studio, unsigned steps);

static inline double studio_sample(const Studio *studio, size_t frame, unsigned side) {
    return g_array_index(studio->samples, float, 2 * frame + side);
}

/* The amplitude of a sine wave with the power that the left side has in some frames. */
double studio_amplitude(const Studio *studio, size_t first, size_t count);

/* Listens, and compares the last frame. */
#define EXPECT_LEVELS(studio, steps, left, right)                                                          \
    do {                                                                                                   \
        studio_listen(studio, steps);                                                                      \
        g_assert_cmpfloat_with_epsilon(studio_sample(studio, (steps)*RN_TICK_FRAMES - 1, 0), left, 2e-4);  \
        g_assert_cmpfloat_with_epsilon(studio_sample(studio, (steps)*RN_TICK_FRAMES - 1, 1), right, 2e-4); \
    } while (0)

void add_bus_tests(void);
void add_file_tests(void);
void add_music_tests(void);
void add_voice_tests(void);
