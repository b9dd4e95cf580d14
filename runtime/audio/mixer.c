#include "runtime/audio/mixer.h"

#include "runtime/audio/desk.h"
#include "runtime/audio/device.h"
#include "runtime/audio/voice.h"

enum {
    /* Those that are fading out have places of their own. */
    VOICE_PLACES = RN_MAX_VOICES + 16,
    /* Each has a decoder and its threads. */
    MOST_STREAMS = 8,
};

/* A loop that has lost its voice asks again and again, so without a margin two would keep taking it from each other. */
#define LOOP_MARGIN 1.5

struct RnAudio {
    GThread *opener;     /* It gives the device. */
    GThreadPool *loader; /* NULL if it is headless. */
    int is_closing;      /* Atomic. */
    GMutex lock;         /* Guards the rest. */
    RnVenue venue;
    RnVoice voices[VOICE_PLACES]; /* Oldest first. */
    unsigned voice_count;
    RnDesk desk;
    bool paused, is_silent;
};

#define LOCK(audio) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(audio)->lock)
#define FOR_EACH_VOICE(voice, audio) \
    for (RnVoice * (voice) = (audio)->voices; (voice) < (audio)->voices + (audio)->voice_count; (voice)++)

RnAudio *rn_audio_new_headless(void) {
    RnAudio *audio = g_new0(RnAudio, 1);
    g_mutex_init(&audio->lock);
    audio->venue = (RnVenue){.stream_threads = rn_stream_threads_new(), .waits = true};
    rn_buses_read(&audio->desk.buses, NULL);
    return audio;
}

static void load(void *sound, void *data) {
    RnAudio *audio = data;
    if (!g_atomic_int_get(&audio->is_closing))
        rn_sound_load(sound);
    rn_sound_unref(sound);
}

RnAudio *rn_audio_new_device(void) {
    RnAudio *audio = rn_audio_new_headless();
    audio->venue.waits = false;
    audio->loader = g_thread_pool_new(load, audio, 1, FALSE, NULL);
    return audio;
}

void rn_audio_free(RnAudio *audio) {
    if (!audio)
        return;
    g_atomic_int_set(&audio->is_closing, true);
    RnDevice *device = audio->opener ? g_thread_join(audio->opener) : NULL;
    g_clear_pointer(&device, rn_device_close);
    rn_audio_stop_all(audio);
    rn_desk_clear(&audio->desk);
    if (audio->loader)
        g_thread_pool_free(audio->loader, FALSE, TRUE);
    g_thread_pool_free(audio->venue.stream_threads, FALSE, TRUE);
    g_mutex_clear(&audio->lock);
    g_free(audio);
}

bool rn_audio_is_live(const RnAudio *audio) {
    return audio && audio->loader;
}

static void *open_device(void *audio) {
    return rn_device_open(audio);
}

void rn_audio_prepare(RnAudio *audio, RnSound *sound) {
    if (!rn_audio_is_live(audio))
        return;
    if (!audio->opener)
        audio->opener = g_thread_new("sound device", open_device, audio);
    if (!rn_sound_is_streamed(sound) && g_atomic_int_compare_and_exchange(&sound->is_queued, false, true))
        g_thread_pool_push(audio->loader, rn_sound_ref(sound), NULL);
}

/* Voices */

static void remove_voice(RnAudio *audio, RnVoice *voice) {
    rn_voice_clear(voice);
    audio->voice_count--;
    memmove(voice, voice + 1, (audio->voices + audio->voice_count - voice) * sizeof *voice);
}

static void stop_voice(RnAudio *audio, RnVoice *voice, double fade_seconds) {
    if (voice->has_begun)
        rn_voice_stop(voice, fade_seconds);
    else
        remove_voice(audio, voice);
}

static void route(const RnAudio *audio, RnVoice *voice) {
    int bus = rn_buses_find(&audio->desk.buses, voice->bus_name);
    if (bus < 0)
        bus = rn_buses_find(&audio->desk.buses, voice->sound->settings.bus);
    voice->bus = bus >= 0 ? (unsigned)bus : voice->owner == RN_VOICE_MUSIC ? RN_BUS_MUSIC : RN_BUS_SFX;
    voice->trim = rn_gain_from_decibels(voice->sound->settings.gain);
}

static void configure(const RnAudio *audio, RnVoice *voice, RnVoiceSettings settings) {
    g_strlcpy(voice->bus_name, settings.bus ? settings.bus : "", sizeof voice->bus_name);
    settings.bus = NULL;
    voice->settings = settings;
    route(audio, voice);
}

/* How much a voice would be missed: by how loud it is, and how much of it is still to come. */
static double worth_of(const RnAudio *audio, const RnVoice *voice) {
    if (voice->owner == RN_VOICE_MUSIC)
        return INFINITY;
    RnFrame gain = rn_voice_gain(voice, audio->venue.listener);
    return MAX(gain[0], gain[1]) * (voice->settings.loop ? 2 : 1 - voice->seconds / rn_sound_seconds(voice->sound));
}

typedef bool (*Rivalry)(const RnVoice *voice, const RnVoice *newcomer);

static bool is_same_effect(const RnVoice *voice, const RnVoice *newcomer) {
    return voice->owner == RN_VOICE_EFFECTS && voice->sound == newcomer->sound;
}

static bool is_stream(const RnVoice *voice, const RnVoice *newcomer) {
    return rn_sound_is_streamed(voice->sound);
}

static bool is_any(const RnVoice *voice, const RnVoice *newcomer) {
    return true;
}

/* Keeps to a limit on the voices of some kind. Returns false if it is the newcomer that has to go. */
static bool make_way(RnAudio *audio, const RnVoice *newcomer, Rivalry is_rival, unsigned limit) {
    RnVoice *least = NULL;
    double least_worth = INFINITY;
    unsigned count = 0;
    FOR_EACH_VOICE (voice, audio) {
        if (voice->is_stopping || !is_rival(voice, newcomer))
            continue;
        double worth = worth_of(audio, voice);
        if (count++ == 0 || worth < least_worth) {
            least = voice;
            least_worth = worth;
        }
    }
    if (!least || count < limit || !is_rival(newcomer, newcomer))
        return true;
    double worth = worth_of(audio, newcomer);
    if (newcomer->settings.loop ? worth <= least_worth * LOOP_MARGIN : worth < least_worth)
        return false;
    stop_voice(audio, least, 0);
    return true;
}

static void make_place(RnAudio *audio) {
    FOR_EACH_VOICE (voice, audio)
        if (audio->voice_count == VOICE_PLACES && voice->is_stopping)
            remove_voice(audio, voice);
}

void rn_audio_play(RnAudio *audio, guint64 owner, RnSound *sound, RnVoiceSettings settings) {
    if (!audio || g_atomic_int_get(&sound->is_damaged))
        return;
    rn_audio_prepare(audio, sound);
    if (audio->loader && !g_atomic_pointer_get(&sound->samples))
        g_thread_pool_move_to_front(audio->loader, sound);
    LOCK(audio);
    RnVoice voice = rn_voice_new(owner, sound, settings.fade);
    configure(audio, &voice, settings);
    if (!make_way(audio, &voice, is_same_effect, sound->settings.voices) ||
        !make_way(audio, &voice, is_stream, MOST_STREAMS) || !make_way(audio, &voice, is_any, RN_MAX_VOICES)) {
        rn_voice_clear(&voice);
        return;
    }
    make_place(audio);
    audio->voices[audio->voice_count++] = voice;
}

bool rn_audio_adjust(RnAudio *audio, guint64 owner, RnVoiceSettings settings) {
    if (!audio)
        return false;
    LOCK(audio);
    bool has_voice = false;
    FOR_EACH_VOICE (voice, audio) {
        if (voice->owner == owner && !voice->is_stopping) {
            configure(audio, voice, settings);
            has_voice = true;
        }
    }
    return has_voice;
}

void rn_audio_stop(RnAudio *audio, guint64 owner, double fade_seconds) {
    if (!audio)
        return;
    LOCK(audio);
    for (unsigned i = audio->voice_count; i-- > 0;)
        if (audio->voices[i].owner == owner)
            stop_voice(audio, &audio->voices[i], fade_seconds);
}

void rn_audio_stop_all(RnAudio *audio) {
    if (!audio)
        return;
    LOCK(audio);
    while (audio->voice_count > 0)
        remove_voice(audio, &audio->voices[audio->voice_count - 1]);
    rn_desk_silence(&audio->desk);
}

void rn_audio_retune(RnAudio *audio, RnSound *sound, const RnSoundSettings *settings) {
    if (!audio) {
        sound->settings = *settings;
        return;
    }
    LOCK(audio);
    sound->settings = *settings;
    FOR_EACH_VOICE (voice, audio)
        if (voice->sound == sound)
            route(audio, voice);
}

/* The whole */

void rn_audio_set_buses(RnAudio *audio, const RnBuses *buses) {
    if (!audio)
        return;
    LOCK(audio);
    rn_desk_set_buses(&audio->desk, buses);
    FOR_EACH_VOICE (voice, audio)
        route(audio, voice);
}

void rn_audio_set_listener(RnAudio *audio, RnVec2 position) {
    if (!audio)
        return;
    LOCK(audio);
    audio->venue.listener = position;
}

void rn_audio_set_paused(RnAudio *audio, bool paused) {
    LOCK(audio);
    audio->paused = paused;
}

void rn_audio_set_silent(RnAudio *audio, bool is_silent) {
    LOCK(audio);
    audio->is_silent = is_silent;
}

RnPeak rn_audio_take_peak(RnAudio *audio, const char *bus) {
    LOCK(audio);
    int index = rn_buses_find(&audio->desk.buses, bus);
    RnPeak peak = {0};
    if (index >= 0) {
        peak = audio->desk.channels[index].peak;
        audio->desk.channels[index].peak = (RnPeak){0};
    }
    return peak;
}

static void mix_block(RnAudio *audio, float *samples, size_t count) {
    LOCK(audio);
    if (audio->paused) {
        memset(samples, 0, 2 * count * sizeof *samples);
        return;
    }
    for (unsigned i = audio->voice_count; i-- > 0;) {
        RnVoice *voice = &audio->voices[i];
        if (!rn_voice_mix(voice, &audio->venue, audio->desk.channels[voice->bus].frames, count))
            remove_voice(audio, voice);
    }
    rn_desk_mix(&audio->desk, samples, count);
    if (audio->is_silent)
        memset(samples, 0, 2 * count * sizeof *samples);
}

void rn_audio_mix(RnAudio *audio, float *samples, size_t frames) {
    for (size_t done = 0; done < frames; done += RN_BLOCK_FRAMES)
        mix_block(audio, samples + 2 * done, MIN(frames - done, RN_BLOCK_FRAMES));
}
