#include "runtime/audio/sounds.h"

#include "runtime/saves/saves.h"
#include "runtime/schema/asset-types.h"
#include "runtime/schema/json.h"
#include "runtime/world/cameras.h"
#include "runtime/world/state.h"

enum {
    /* So many frames of a game's short sounds are decoded as it starts, which take 16 MiB. */
    MOST_EARLY_FRAMES = 4 << 20
};

/* A failure is remembered too, so that it is not tried again at each play. */
typedef struct {
    RnSound *sound;
    GError *error;
    bool was_played;
} Known;

static void free_known(void *data) {
    Known *known = data;
    g_clear_pointer(&known->sound, rn_sound_unref);
    g_clear_error(&known->error);
    g_free(known);
}

RnSounds *rn_sounds_new(void) {
    RnSounds *sounds = g_new0(RnSounds, 1);
    sounds->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_known);
    sounds->unsure = g_ptr_array_new_with_free_func(g_free);
    sounds->last_owner = RN_VOICE_MUSIC;
    for (unsigned i = 0; i < G_N_ELEMENTS(sounds->volumes); i++)
        sounds->volumes[i] = 1;
    return sounds;
}

void rn_sounds_free(RnSounds *sounds) {
    rn_audio_stop_all(sounds->output);
    rn_music_clear(&sounds->music);
    g_ptr_array_unref(sounds->unsure);
    g_hash_table_unref(sounds->known);
    g_free(sounds);
}

RnSounds *rn_world_sounds(const RnWorld *world) {
    return world->sounds;
}

/* Files */

static void tune(RnWorld *world, const char *path, const Known *known) {
    RnSoundSettings settings = rn_sound_settings_read(rn_program_setting(&world->program, RN_KEY_SOUNDS), path);
    if (known->sound)
        rn_audio_retune(world->sounds->output, known->sound, &settings);
}

/* NULL if the game has no such file. */
static Known *look_up(RnWorld *world, const char *path) {
    Known *known = g_hash_table_lookup(world->sounds->known, path);
    GBytes *file = known ? NULL : rn_package_get(world->package, path);
    if (!file)
        return known;
    known = g_new0(Known, 1);
    known->sound = rn_sound_new(file, &known->error);
    tune(world, path, known);
    g_hash_table_insert(world->sounds->known, g_strdup(path), known);
    return known;
}

RnSound *rn_world_sound(RnWorld *world, const char *path, const char **problem) {
    Known *known = look_up(world, path);
    if (!known || !known->sound) {
        *problem = known   ? known->error->message
                   : *path ? _("The game has no such file.")
                           : _("No sound has been chosen.");
        return NULL;
    }
    if (!known->was_played && world->sounds->output)
        g_ptr_array_add(world->sounds->unsure, g_strdup(path));
    known->was_played = true;
    return known->sound;
}

static void report(RnWorld *world, const char *path, const char *problem) {
    rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The sound “%.200s” cannot be played. %s"), path, problem);
}

RnSound *rn_world_need_sound(RnWorld *world, const char *path, const char *bus) {
    const char *problem = NULL;
    RnSound *sound = rn_world_sound(world, path, &problem);
    if (!sound)
        report(world, path, problem);
    else if (bus && *bus)
        rn_world_need_bus(world, bus);
    return sound;
}

void rn_sounds_prepare(RnWorld *world, const char *path) {
    const Known *known = world->sounds->output ? look_up(world, path) : NULL;
    if (known && known->sound)
        rn_audio_prepare(world->sounds->output, known->sound);
}

static void prepare_early(RnWorld *world) {
    g_autoptr(GPtrArray) paths = rn_package_list(world->package);
    guint64 frames = 0;
    for (unsigned i = 0; i < paths->len && frames < MOST_EARLY_FRAMES; i++) {
        const Known *known = rn_asset_hint(paths->pdata[i]) == RN_HINT_SOUND ? look_up(world, paths->pdata[i]) : NULL;
        if (!known || !known->sound)
            continue;
        rn_audio_prepare(world->sounds->output, known->sound);
        frames += rn_sound_is_streamed(known->sound) ? 0 : known->sound->length.frames;
    }
}

static void report_damage(RnWorld *world) {
    GPtrArray *unsure = world->sounds->unsure;
    for (unsigned i = unsure->len; i-- > 0;) {
        const Known *known = g_hash_table_lookup(world->sounds->known, unsure->pdata[i]);
        RnSound *sound = known ? known->sound : NULL;
        bool is_settled = !sound || g_atomic_pointer_get(&sound->samples);
        g_autoptr(GError) damage = NULL;
        if (sound && g_atomic_int_get(&sound->is_damaged) && !rn_sound_damaged(&damage))
            report(world, unsure->pdata[i], damage->message);
        if (is_settled || damage)
            g_ptr_array_remove_index(unsure, i);
    }
}

/* Buses */

RnBus *rn_world_need_bus(RnWorld *world, const char *name) {
    int index = rn_buses_find(&world->sounds->buses, name);
    if (index < 0)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The project has no bus “%.100s”. Add it in the Mixer."),
                        name);
    return index < 0 ? NULL : &world->sounds->buses.items[index];
}

static bool are_effects_equal(const RnEffect *a, const RnEffect *b) {
    bool are_equal = a->kind == b->kind;
    for (unsigned i = 0; i < G_N_ELEMENTS(a->values); i++)
        are_equal &= a->values[i] == b->values[i];
    return are_equal;
}

static bool are_buses_equal(const RnBus *a, const RnBus *b) {
    bool are_equal = a->effect_count == b->effect_count && strcmp(a->setting, b->setting) == 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(a->values); i++)
        are_equal &= a->values[i] == b->values[i];
    for (unsigned i = 0; i < a->effect_count; i++)
        are_equal &= are_effects_equal(&a->effects[i], &b->effects[i]);
    return are_equal;
}

void rn_sounds_read_settings(RnWorld *world) {
    RnSounds *sounds = world->sounds;
    const RnBuses authored = sounds->authored, changed = sounds->buses;
    rn_buses_read(&sounds->authored, rn_program_setting(&world->program, RN_KEY_BUSES));
    sounds->buses = sounds->authored;
    for (RnBus *bus = sounds->buses.items; bus < sounds->buses.items + sounds->buses.count; bus++) {
        int before = rn_buses_find(&authored, bus->name);
        if (before >= 0 && are_buses_equal(bus, &authored.items[before]))
            *bus = changed.items[before];
    }
    sounds->are_buses_sent = false;
}

void rn_sounds_follow_edit(RnWorld *world, const RnPackage *before) {
    GHashTableIter iter;
    void *path, *known;
    for (g_hash_table_iter_init(&iter, world->sounds->known); g_hash_table_iter_next(&iter, &path, &known);) {
        if (rn_package_differs(before, world->package, path))
            g_hash_table_iter_remove(&iter);
        else
            tune(world, path, known);
    }
    rn_sounds_read_settings(world);
}

static double volume_of(const RnWorld *world, unsigned index) {
    const RnBus *bus = &world->sounds->buses.items[index];
    JsonNode *saved = *bus->setting ? rn_saves_get(world->saves, RN_FIRST_SLOT, bus->setting) : NULL;
    return bus->values[RN_BUS_VOLUME] * (index < RN_FIRST_OWN_BUS ? world->sounds->volumes[index] : 1) *
           (rn_json_is_number(saved) ? CLAMP(json_node_get_double(saved), 0, 1) : 1);
}

static void send_buses(RnWorld *world) {
    RnSounds *sounds = world->sounds;
    for (unsigned i = 0; i < sounds->buses.count; i++) {
        double volume = volume_of(world, i);
        sounds->are_buses_sent &= volume == sounds->sent_volumes[i];
        sounds->sent_volumes[i] = volume;
    }
    if (sounds->are_buses_sent)
        return;
    RnBuses heard = sounds->buses;
    for (unsigned i = 0; i < heard.count; i++)
        heard.items[i].values[RN_BUS_VOLUME] = sounds->sent_volumes[i];
    rn_audio_set_buses(sounds->output, &heard);
    sounds->are_buses_sent = true;
}

/* The output */

void rn_sounds_flush(RnWorld *world) {
    if (!world->sounds->output)
        return;
    const RnObject *listener = rn_world_find_object(world, world->sounds->listener);
    rn_audio_set_listener(world->sounds->output,
                          listener ? rn_object_world_position(listener) : rn_world_primary_projection(world).center);
    send_buses(world);
    report_damage(world);
}

RnAudio *rn_world_audio(const RnWorld *world) {
    return world->sounds->output;
}

void rn_world_set_audio(RnWorld *world, RnAudio *audio) {
    RnSounds *sounds = world->sounds;
    const RnMusic *music = &sounds->music;
    sounds->output = audio;
    sounds->are_buses_sent = false;
    send_buses(world);
    /* A world that has been rewound has played in silence so far. */
    if (music->sound && music->loop)
        rn_audio_play(audio, RN_VOICE_MUSIC, music->sound,
                      (RnVoiceSettings){music->volume, 1, .loop = true, .paused = music->paused, .bus = music->bus});
    if (rn_audio_is_live(audio))
        prepare_early(world);
}
