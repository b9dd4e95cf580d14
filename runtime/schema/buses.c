#include "runtime/schema/buses.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

const char *const rn_builtin_buses[] = {
    [RN_BUS_MASTER] = "Master", [RN_BUS_MUSIC] = "Music", [RN_BUS_SFX] = "SFX", NULL};

const char *const rn_effect_ids[] = {
    [RN_EFFECT_LOW_PASS] = "lowPass",      [RN_EFFECT_HIGH_PASS] = "highPass",    [RN_EFFECT_EQ] = "equalizer",
    [RN_EFFECT_COMPRESSOR] = "compressor", [RN_EFFECT_LIMITER] = "limiter",       [RN_EFFECT_DELAY] = "delay",
    [RN_EFFECT_REVERB] = "reverb",         [RN_EFFECT_DISTORTION] = "distortion", NULL,
};

#define NUMBER(id, label, help, unit, least, most, usual) \
    { id, label, help, &rn_type_number, RN_UNIT_##unit, RN_HINT_SLIDER, least, most, .default_number = (usual) }
#define EFFECT(...) RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}, __VA_ARGS__)
#define CUTOFF(usual) NUMBER("cutoff", N_("Cutoff"), N_("Where it begins to cut."), HERTZ, 20, 20000, usual)
#define RESONANCE NUMBER("resonance", N_("Resonance"), N_("The gain at the cutoff."), TIMES, 0.1, 10, 0.707)
#define RELEASE NUMBER("release", N_("Release Time"), N_("How slowly it lets go."), MILLISECONDS, 1, 1000, 100)
#define MIX(usual) NUMBER("mix", N_("Mix"), N_("How much of the effect is heard."), NONE, 0, 1, usual)

const RnParameter rn_bus_parameters[] = {
    [RN_BUS_VOLUME] = NUMBER("volume", N_("Volume"), N_("How loud it is."), TIMES, 0, 2, 1),
    [RN_BUS_PAN] =
        NUMBER("pan", N_("Stereo Pan"), N_("−1 is all on the left, and 1 all on the right."), NONE, -1, 1, 0),
    [RN_BUS_MUTE] = {"mute", N_("Mute"), N_("It is silent."), &rn_type_bool},
    [RN_BUS_SOLO] = {"solo", N_("Solo"), N_("Only the buses that have this are heard."), &rn_type_bool},
    [RN_BUS_OUTPUT] = {"output", N_("Output"), N_("The bus that it plays into."), &rn_type_text,
                       .choices = rn_builtin_buses, .default_text = "SFX"},
    [RN_BUS_SETTING] = {"setting", N_("Slider Setting"),
                        N_("A name with no dot. A Slider that has the same Setting turns this bus down."),
                        &rn_type_text},
    [RN_BUS_NAME] = {"name", N_("Name"), NULL, &rn_type_text},
    {0},
};

const RnParameter rn_sound_parameters[] = {
    [RN_SOUND_BUS] = {"bus", N_("Bus"), N_("Where it plays, unless what plays it names a bus."), &rn_type_text,
                      .hint = RN_HINT_BUS},
    [RN_SOUND_GAIN] = NUMBER("gain", N_("Gain"), N_("Makes it louder or quieter everywhere."), DECIBELS, -40, 12, 0),
    [RN_SOUND_VOICES] = {"voices", N_("Voices"), N_("How many times Play Sound can play it over itself."),
                         &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = RN_MAX_VOICES,
                         .default_number = 4},
    /* It is no asset, since having settings is no reason to ship a file. */
    [RN_SOUND_FILE] = {"file", N_("File"), NULL, &rn_type_text},
    {0},
};

const RnEffectType rn_effect_types[] = {
    [RN_EFFECT_LOW_PASS] = {N_("Muffles, as if under water or behind a wall."), EFFECT(CUTOFF(800), RESONANCE)},
    [RN_EFFECT_HIGH_PASS] = {N_("Thins, like a telephone."), EFFECT(CUTOFF(400), RESONANCE)},
    [RN_EFFECT_EQ] = {N_("Raises or lowers the bass, middle and treble."),
                      EFFECT(NUMBER("low", N_("Bass"), N_("Below 250 Hz."), DECIBELS, -24, 12, 0),
                             NUMBER("middle", N_("Middle"), N_("Around 1,000 Hz."), DECIBELS, -24, 12, 0),
                             NUMBER("high", N_("Treble"), N_("Above 4,000 Hz."), DECIBELS, -24, 12, 0))},
    [RN_EFFECT_COMPRESSOR] =
        {N_("Evens out loud and quiet."),
         EFFECT(NUMBER("threshold", N_("Threshold"), N_("What is louder is turned down."), DECIBELS, -60, 0, -18),
                NUMBER("ratio", N_("Ratio"), N_("What the excess is divided by."), NONE, 1, 20, 4),
                NUMBER("attack", N_("Attack Time"), N_("How slowly it takes hold."), MILLISECONDS, 0.1, 200, 10),
                RELEASE, NUMBER("gain", N_("Gain"), N_("Makes up for what is lost."), DECIBELS, 0, 24, 0))},
    [RN_EFFECT_LIMITER] = {N_("Keeps loud moments from crackling."),
                           EFFECT(NUMBER("ceiling", N_("Ceiling"), N_("Nothing gets louder."), DECIBELS, -24, 0, -1),
                                  RELEASE)},
    [RN_EFFECT_DELAY] = {N_("Echoes."), EFFECT(NUMBER("time", N_("Time"), N_("The time between echoes."), SECONDS, 0.01,
                                                      RN_MAX_DELAY_SECONDS, 0.25),
                                               NUMBER("feedback", N_("Feedback"),
                                                      N_("What each echo keeps of the last."), NONE, 0, 0.95, 0.4),
                                               MIX(0.4))},
    [RN_EFFECT_REVERB] = {N_("Sounds like a room, a hall or a cave."),
                          EFFECT(
                              MIX(0.3),
                              NUMBER("decay", N_("Decay"), N_("How long it takes to die away."), SECONDS, 0.1, 10, 1.5),
                              NUMBER("damping", N_("Damping"), N_("How soft the walls are."), NONE, 0, 0.9, 0.3))},
    [RN_EFFECT_DISTORTION] = {N_("Roughens, like an overloaded speaker."),
                              EFFECT(NUMBER("drive", N_("Drive"), N_("How hard it is pushed."), DECIBELS, 0, 40, 18),
                                     MIX(1))},
};

/* One that does not fit comes out empty. */
static void read_name(JsonObject *entry, const RnParameter *about, char name[RN_BUS_NAME_SIZE]) {
    JsonNode *typed = rn_json_get(entry, about->id);
    g_autoptr(JsonNode) clean = typed ? rn_literal_clean(about, typed, NULL) : NULL;
    const char *text = rn_json_as_string(clean);
    g_strlcpy(name, text && strlen(text) < RN_BUS_NAME_SIZE ? text : "", RN_BUS_NAME_SIZE);
}

static void read_effect(RnEffect *effect, JsonObject *entry) {
    const RnParameter *parameters = rn_effect_types[effect->kind].parameters;
    for (unsigned i = 0; parameters[i].id; i++)
        effect->values[i] = rn_parameter_read(&parameters[i], entry);
}

static void read_bus(RnBus *bus, const char *name, JsonObject *entry) {
    memset(bus, 0, sizeof *bus);
    g_strlcpy(bus->name, name, sizeof bus->name);
    read_name(entry, &rn_bus_parameters[RN_BUS_SETTING], bus->setting);
    for (unsigned i = 0; i < G_N_ELEMENTS(bus->values); i++)
        bus->values[i] = rn_parameter_read(&rn_bus_parameters[i], entry);
    JsonObject *effects = rn_json_as_object(rn_json_get(entry, RN_KEY_EFFECTS));
    for (RnJsonMember effect = rn_json_members(effects); rn_json_next(&effect);)
        if (rn_effect_kind_find(effect.key) >= 0)
            read_effect(rn_bus_add_effect(bus, rn_effect_kind_find(effect.key)), rn_json_as_object(effect.value));
}

static JsonObject *find_entry(JsonNode *list, const RnParameter *key, const char *name) {
    int place = rn_mixer_entry_find(list, key, name);
    return place < 0 ? NULL : json_array_get_object_element(json_node_get_array(list), place);
}

void rn_buses_read(RnBuses *buses, JsonNode *list) {
    const RnParameter *key = &rn_bus_parameters[RN_BUS_NAME];
    for (unsigned i = 0; i < RN_FIRST_OWN_BUS; i++)
        read_bus(&buses->items[i], rn_builtin_buses[i], find_entry(list, key, rn_builtin_buses[i]));
    buses->count = RN_FIRST_OWN_BUS;
    JsonArray *entries = rn_json_as_array(list);
    for (unsigned i = 0; entries && i < json_array_get_length(entries) && buses->count < RN_MAX_BUSES; i++) {
        JsonObject *entry = rn_json_as_object(json_array_get_element(entries, i));
        char name[RN_BUS_NAME_SIZE];
        read_name(entry, key, name);
        if (*name && rn_buses_find(buses, name) < 0)
            read_bus(&buses->items[buses->count++], name, entry);
    }
}

RnSoundSettings rn_sound_settings_read(JsonNode *list, const char *path) {
    JsonObject *entry = find_entry(list, &rn_sound_parameters[RN_SOUND_FILE], path);
    RnSoundSettings settings = {.gain = rn_parameter_read(&rn_sound_parameters[RN_SOUND_GAIN], entry),
                                .voices = (unsigned)rn_parameter_read(&rn_sound_parameters[RN_SOUND_VOICES], entry)};
    read_name(entry, &rn_sound_parameters[RN_SOUND_BUS], settings.bus);
    return settings;
}

int rn_buses_find(const RnBuses *buses, const char *name) {
    for (unsigned i = 0; i < buses->count; i++)
        if (g_ascii_strcasecmp(buses->items[i].name, name) == 0)
            return (int)i;
    return -1;
}

int rn_effect_kind_find(const char *id) {
    return rn_parameter_find_choice(&(RnParameter){.choices = rn_effect_ids}, id);
}

int rn_mixer_entry_find(JsonNode *list, const RnParameter *key, const char *name) {
    JsonArray *entries = rn_json_as_array(list);
    bool is_bus = key == &rn_bus_parameters[RN_BUS_NAME];
    for (unsigned i = 0; entries && i < json_array_get_length(entries); i++) {
        JsonObject *entry = rn_json_as_object(json_array_get_element(entries, i));
        const char *own = rn_json_as_string(rn_json_get(entry, key->id));
        if (own && (is_bus ? g_ascii_strcasecmp(own, name) : strcmp(own, name)) == 0)
            return (int)i;
    }
    return -1;
}

RnEffect *rn_bus_find_effect(RnBus *bus, RnEffectKind kind) {
    for (unsigned i = 0; i < bus->effect_count; i++)
        if (bus->effects[i].kind == kind)
            return &bus->effects[i];
    return NULL;
}

RnEffect *rn_bus_add_effect(RnBus *bus, RnEffectKind kind) {
    RnEffect *effect = rn_bus_find_effect(bus, kind);
    if (effect)
        return effect;
    effect = &bus->effects[bus->effect_count++];
    effect->kind = kind;
    read_effect(effect, NULL);
    return effect;
}
