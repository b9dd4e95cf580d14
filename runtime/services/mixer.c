/* Mixer: changes to the buses, which last until the play ends. Graphs cannot read the meters, since those depend on how
 * far the device has come. */
#include "runtime/audio/sounds.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

/* Every member's first argument is the bus. Gives NULL after reporting. */
static RnBus *bus_of(const RnCall *call) {
    return rn_world_need_bus(call->context, rn_text_string(call->args[0].text));
}

static RnBus *bus_to_change(const RnCall *call) {
    rn_world_sounds(call->context)->are_buses_sent = false;
    return bus_of(call);
}

static void set_value(const RnCall *call, unsigned index) {
    RnBus *bus = bus_to_change(call);
    if (bus)
        bus->values[index] = rn_parameter_fit(&rn_bus_parameters[index], call->args[1].number);
}

static void get_value(RnCall *call, unsigned index) {
    const RnBus *bus = bus_of(call);
    call->results[0] = RN_NUMBER(bus ? bus->values[index] : 0);
}

static void set_volume(RnCall *call) {
    set_value(call, RN_BUS_VOLUME);
}

static void set_pan(RnCall *call) {
    set_value(call, RN_BUS_PAN);
}

static void set_muted(RnCall *call) {
    set_value(call, RN_BUS_MUTE);
}

static void set_solo(RnCall *call) {
    set_value(call, RN_BUS_SOLO);
}

static void get_volume(RnCall *call) {
    get_value(call, RN_BUS_VOLUME);
}

static void is_muted(RnCall *call) {
    get_value(call, RN_BUS_MUTE);
}

static void list_buses(RnCall *call) {
    const RnBuses *buses = &rn_world_sounds(call->context)->buses;
    for (unsigned i = 0; i < buses->count; i++)
        rn_list_append_string(call->heap, &call->results[0].list, buses->items[i].name);
}

/* Effects */

static void report_parameter(RnWorld *world, RnEffectKind kind, const char *id) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (const RnParameter *about = rn_effect_types[kind].parameters + 1; about->id; about++)
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", about->id);
    rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The effect %s has no “%.100s”. It has: %s."),
                    rn_effect_ids[kind], id, known->str);
}

static void set_effect(RnCall *call) {
    if (!rn_call_check_finite(call))
        return;
    RnBus *bus = bus_to_change(call);
    RnEffectKind kind = (RnEffectKind)call->args[1].number;
    const RnParameter *parameters = rn_effect_types[kind].parameters;
    const char *id = rn_text_string(call->args[2].text);
    unsigned index = 1;
    while (parameters[index].id && g_ascii_strcasecmp(parameters[index].id, id) != 0)
        index++;
    if (!parameters[index].id)
        report_parameter(call->context, kind, id);
    else if (bus)
        rn_bus_add_effect(bus, kind)->values[index] = rn_parameter_fit(&parameters[index], call->args[3].number);
}

static void set_effect_enabled(RnCall *call) {
    RnBus *bus = bus_to_change(call);
    if (bus)
        rn_bus_add_effect(bus, (RnEffectKind)call->args[1].number)->values[0] = call->args[2].number;
}

static guint64 hash_numbers(guint64 hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = rn_hash_number(hash, numbers[i]);
    return hash;
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const RnBuses *buses = &rn_world_sounds(world)->buses;
    for (const RnBus *bus = buses->items; bus < buses->items + buses->count; bus++) {
        hash = hash_numbers(hash, bus->values, G_N_ELEMENTS(bus->values));
        for (const RnEffect *effect = bus->effects; effect < bus->effects + bus->effect_count; effect++)
            hash = hash_numbers(rn_hash_mix(hash, effect->kind), effect->values, G_N_ELEMENTS(effect->values));
    }
    return hash;
}

#define BUS \
    { "bus", N_("Bus"), NULL, &rn_type_text, .hint = RN_HINT_BUS, .default_text = "Master" }
#define EFFECT \
    { "effect", N_("Effect"), NULL, &rn_type_text, .choices = rn_effect_ids, .default_text = "lowPass" }
#define SWITCH(id, label) \
    { id, label, NULL, &rn_type_bool, .default_number = true }

static const RnMember members[] = {
    {"setVolume", N_("Set Bus Volume"), N_("Changes how loud a bus is. The player’s volumes scale this."),
     "audio sound", .parameters = RN_PARAMETERS(BUS, RN_PARAMETER_VOLUME), .call = set_volume},
    {"setPan", N_("Set Bus Pan"), N_("Moves a bus to the left or right."), "audio sound balance",
     .parameters = RN_PARAMETERS(BUS, RN_PARAMETER_PAN), .call = set_pan},
    {"setMuted", N_("Mute Bus"), N_("Silences a bus, or lets it be heard again."), "audio sound",
     .parameters = RN_PARAMETERS(BUS, SWITCH("muted", N_("Mute"))), .call = set_muted},
    {"setSolo", N_("Solo Bus"), N_("While any bus is soloed, the others are silent."), "audio sound",
     .parameters = RN_PARAMETERS(BUS, SWITCH("solo", N_("Solo"))), .call = set_solo},
    {"setEffect", N_("Set Bus Effect"), N_("Changes a number of an effect, which the bus gains if it lacks it."),
     "audio sound filter muffle reverb echo",
     .parameters = RN_PARAMETERS(
         BUS, EFFECT,
         {"parameter", N_("Parameter"), N_("Such as cutoff, mix or decay."), &rn_type_text, .default_text = "cutoff"},
         {"value", N_("Value"), NULL, &rn_type_number, .default_number = 800}),
     .call = set_effect},
    {"setEffectEnabled", N_("Switch Bus Effect"), N_("Turns an effect on or off. The bus gains it if it lacks it."),
     "audio sound filter muffle reverb echo bypass",
     .parameters = RN_PARAMETERS(BUS, EFFECT, SWITCH("enabled", N_("Enabled"))), .call = set_effect_enabled},
    {"volume", N_("Bus Volume"), N_("How loud a bus is, apart from the player’s volumes."), "audio sound",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(BUS), .results = RN_PARAMETERS(RN_PARAMETER_VOLUME),
     .call = get_volume},
    {"isMuted", N_("Bus Is Muted"), N_("Whether a bus has been silenced."), "audio sound", RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(BUS), .call = is_muted},
    {"buses", N_("Buses"), N_("The names of all the buses."), "audio sound", RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"names", N_("Names"), NULL, RN_LIST_OF(&rn_type_text)}), .call = list_buses},
    {0},
};

const RnDescriptor rn_mixer_service = {
    .id = "Mixer",
    .label = N_("Mixer"),
    .help = N_("The buses that sounds play through, and their effects."),
    .category = N_("Audio"),
    .icon = "audio-card-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_ALL,
    .members = members,
    .service_hooks = &(const RnServiceHooks){.hash = hash_state},
};
