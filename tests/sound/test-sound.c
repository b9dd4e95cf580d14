/* What games sound like, sample by sample. The tests are in the other files of this folder. */
#include "tests/sound/studio.h"

static void add_tone(RnPackage *package, const char *name, unsigned rate, unsigned frames, double hertz) {
    g_autoptr(GBytes) wav = tone_wav(rate, frames, hertz, LEVEL);
    rn_package_set(package, name, wav);
}

RnPackage *studio_build(const char *settings, const char *components, const char *graph) {
    g_autofree char *project = g_strdelimit(g_strdup_printf("{%s}", settings), "'", '"');
    g_autofree char *scene = g_strdelimit(
        g_strdup_printf("{'objects': [{'id': 'a', 'components': {%s 'main': {}}}]}", components), "'", '"');
    RnPackage *package = package_build(
        FILES("project.json", project, "main.scene.json", scene, "main.flow", graph, "b.scene.json",
              "{\"objects\": [{\"id\": \"b\", \"components\": {\"soundtrack\": {\"sound\": \"drone.wav\"}}}]}",
              "hum.wav", "", "drone.wav", "", "tone.wav", "", "click.wav", ""),
        NULL);
    add_tone(package, "hum.wav", RN_AUDIO_RATE, RN_AUDIO_RATE / 2, 0);
    add_tone(package, "drone.wav", 22050, 6 * 22050, 0);
    add_tone(package, "tone.wav", RN_AUDIO_RATE, RN_AUDIO_RATE, 1000);
    add_tone(package, "click.wav", RN_AUDIO_RATE, 1, 0);
    return package;
}

Studio *studio_open(RnPackage *package) {
    Studio *studio = g_new(Studio, 1);
    *studio = (Studio){play_open(package, (RnWorldOptions){0}), rn_audio_new_headless(),
                       g_array_new(FALSE, FALSE, sizeof(float))};
    rn_world_set_audio(studio->play->world, studio->audio);
    return studio;
}

Studio *studio_new(const char *settings, const char *components, const char *graph) {
    return studio_open(studio_build(settings, components, graph));
}

void studio_free(Studio *studio) {
    g_clear_pointer(&studio->play, play_free);
    rn_audio_free(studio->audio);
    g_array_unref(studio->samples);
    g_free(studio);
}

void studio_listen(Studio *studio, unsigned steps) {
    g_array_set_size(studio->samples, steps * 2 * RN_TICK_FRAMES);
    for (size_t i = 0; i < steps; i++) {
        play_step(studio->play, 1);
        rn_audio_mix(studio->audio, &g_array_index(studio->samples, float, i * 2 * RN_TICK_FRAMES), RN_TICK_FRAMES);
    }
}

double studio_amplitude(const Studio *studio, size_t first, size_t count) {
    double energy = 0;
    for (size_t frame = first; frame < first + count; frame++)
        energy += pow(studio_sample(studio, frame, 0), 2);
    return sqrt(2 * energy / (double)count);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_file_tests();
    add_voice_tests();
    add_music_tests();
    add_bus_tests();
    return g_test_run();
}
