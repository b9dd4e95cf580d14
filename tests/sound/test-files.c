/* Measuring, decoding and writing sound files. */
#include "runtime/audio/decode.h"
#include "runtime/audio/wav.h"
#include "runtime/schema/disk.h"
#include "tests/sound/studio.h"

static void test_formats(void) {
    /* MP3 comes in whole blocks, and has one of lead-in. The FLAC file does not say its length, having had no way back.
     */
    const struct {
        const char *encoder;
        unsigned rate, spare_frames;
    } formats[] = {{"wavenc", 22050},
                   {"vorbisenc ! oggmux", 44100},
                   {"opusenc ! oggmux", 48000},
                   {"flacenc blocksize=192", 44100},
                   {"flacenc ! oggmux", 8000},
                   {"lamemp3enc", 44100, 3 * 1152},
                   {"lamemp3enc ! id3v2mux", 16000, 3 * 576}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_test_message("%s", formats[i].encoder);
        unsigned frames = formats[i].rate * 3 / 4;
        g_autoptr(GBytes) wav = tone_wav(formats[i].rate, frames, 440, LEVEL);
        g_autoptr(GBytes) file = i == 0 ? g_bytes_ref(wav) : tone_encode(wav, formats[i].encoder);
        RnSoundLength length;
        g_assert_true(rn_sound_measure(file, &length, NULL));
        g_assert_cmpuint(length.rate, ==, formats[i].rate);
        g_assert_cmpuint(length.frames, >=, frames);
        g_assert_cmpuint(length.frames, <=, frames + formats[i].spare_frames);
        g_autoptr(GBytes) samples = rn_decode_whole(file, length);
        g_assert_cmpuint(g_bytes_get_size(samples), ==, length.frames * RN_FRAME_BYTES);

        /* No cut makes it read past the end, or makes the sound longer. */
        for (size_t size = 0; size < g_bytes_get_size(file); size += 1 + size / 8) {
            g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(file, NULL), size);
            RnSoundLength rest;
            g_assert_true(!rn_sound_measure(part, &rest, NULL) || rest.frames <= length.frames);
        }
    }
}

/* Three blocks of MPEG-1 at 128 kbit/s and 48 kHz. The first is LAME's, and tells of 576 and 1,000 frames of silence.
 */
static void test_mp3_padding(void) {
    guint8 blocks[3][384] = {{0xff, 0xfb, 0x94}, {0xff, 0xfb, 0x94}, {0xff, 0xfb, 0x94}};
    memcpy(&blocks[0][36], (const guint8[]){'I', 'n', 'f', 'o'}, 4);
    memcpy(&blocks[0][156], (const guint8[]){'L', 'A', 'M', 'E', [21] = 0x24, 0x03, 0xe8}, 24);
    g_autoptr(GBytes) file = g_bytes_new(blocks, sizeof blocks);
    RnSoundLength length;
    g_assert_true(rn_sound_measure(file, &length, NULL));
    g_assert_cmpuint(length.frames, ==, 2304 - 576 - 1000);
}

static void test_cut_short(void) {
    g_autoptr(GBytes) wav = tone_wav(22050, 22050, 0, LEVEL), half = g_bytes_new_from_bytes(wav, 0, 44 + 22050);
    RnSoundLength length;
    g_assert_true(rn_sound_measure(half, &length, NULL));
    g_autoptr(GBytes) samples = rn_decode_whole(half, length);
    g_assert_cmpuint(g_bytes_get_size(samples) / RN_FRAME_BYTES, ==, 11025);
}

static void test_longest(void) {
    const unsigned rate = 1000;
    g_autoptr(GBytes) outside = tone_wav(rate, rate * RN_MAX_SOUND_SECONDS + 1, 0, LEVEL);
    g_autoptr(GBytes) inside = g_bytes_new_from_bytes(outside, 0, g_bytes_get_size(outside) - 2);
    g_autoptr(GError) error = NULL;
    g_assert_false(rn_sound_check(outside, &error));
    g_assert_nonnull(strstr(error->message, "limit"));
    g_assert_true(rn_sound_check(inside, NULL));
}

static void test_garbage(void) {
    const char *const starts[] = {"", "RIFF", "OggS", "fLaC", "ID3", "<svg>"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < G_N_ELEMENTS(starts); i++) {
        GString *text = g_string_new(starts[i]);
        while (i > 0 && text->len < 5000)
            g_string_append_c(text, (char)g_rand_int(random));
        g_autoptr(GBytes) file = g_string_free_to_bytes(text);
        g_autoptr(GError) error = NULL;
        g_assert_false(rn_sound_check(file, &error));
        g_assert_nonnull(error);
    }
}

/* Both can be measured, but name a coding that there is no decoder for. */
static void test_undecodable(void) {
    RnPackage *package = studio_build("", "", "on start { Audio.play(\"hum.wav\"); Audio.playMusic(\"drone.wav\") }");
    for (const char *const *name = FILES("hum.wav", "drone.wav"); *name; name++) {
        GByteArray *bytes = g_bytes_unref_to_array(g_bytes_ref(rn_package_get(package, *name)));
        bytes->data[20] = bytes->data[21] = 0x77;
        g_autoptr(GBytes) spoilt = g_byte_array_free_to_bytes(bytes);
        rn_package_set(package, *name, spoilt);
    }
    g_autoptr(Studio) studio = studio_open(package);
    EXPECT_LEVELS(studio, 3, 0, 0);
    g_assert_cmpuint(studio->play->problems->len, ==, 2);
    g_assert_nonnull(strstr(((RnDiagnostic *)studio->play->problems->pdata[0])->message, "damaged"));
}

/* GStreamer reads back what was written. */
static void test_writing(void) {
    g_autofree char *folder = new_scratch_folder(), *path = g_build_filename(folder, "out.wav", NULL);
    Play *play = play_open(studio_build("", "", "on start { Audio.play(\"hum.wav\", pan: 0.5) }"), (RnWorldOptions){0});
    RnWav *wav = rn_wav_begin(play->world, path, NULL);
    for (unsigned i = 0; i < 31; i++) {
        play_step(play, 1);
        g_assert_true(rn_wav_add_tick(wav, NULL));
    }
    g_assert_true(rn_wav_finish(wav, NULL));
    play_free(play);
    rn_wav_free(wav);
    g_autoptr(GBytes) file = rn_read_file(path, NULL);
    g_autoptr(GBytes) samples = rn_decode_whole(file, (RnSoundLength){48000, 48000});
    const gint16 *data = g_bytes_get_data(samples, NULL), last[] = {4096, 8192, 0, 0};
    g_assert_cmpuint(g_bytes_get_size(samples) / RN_FRAME_BYTES, ==, 24800);
    g_assert_cmpmem(data + 47998, sizeof last, last, sizeof last);
    remove_tree(folder);
}

void add_file_tests(void) {
    g_test_add_func("/files/formats", test_formats);
    g_test_add_func("/files/mp3-padding", test_mp3_padding);
    g_test_add_func("/files/cut-short", test_cut_short);
    g_test_add_func("/files/longest", test_longest);
    g_test_add_func("/files/garbage", test_garbage);
    g_test_add_func("/files/undecodable", test_undecodable);
    g_test_add_func("/files/writing", test_writing);
}
