#include "runtime/audio/desk.h"

static void clear_channel(RnChannel *channel) {
    for (RnEffectKind kind = 0; kind < RN_EFFECT_KINDS; kind++)
        g_free(channel->effects[kind]);
    *channel = (RnChannel){0};
}

static void fit_effects(RnChannel *channel, RnBus *bus) {
    for (RnEffectKind kind = 0; kind < RN_EFFECT_KINDS; kind++) {
        const RnEffect *effect = rn_bus_find_effect(bus, kind);
        if (!effect || effect->values[0] == 0)
            g_clear_pointer(&channel->effects[kind], g_free);
        else if (!channel->effects[kind])
            channel->effects[kind] = rn_effect_state_new(kind);
    }
}

void rn_desk_set_buses(RnDesk *desk, const RnBuses *buses) {
    for (unsigned i = 0; i < desk->buses.count; i++)
        if (i >= buses->count || strcmp(desk->buses.items[i].name, buses->items[i].name) != 0)
            clear_channel(&desk->channels[i]);
    desk->buses = *buses;
    for (unsigned i = 0; i < buses->count; i++)
        fit_effects(&desk->channels[i], &desk->buses.items[i]);
}

void rn_desk_clear(RnDesk *desk) {
    for (unsigned i = 0; i < desk->buses.count; i++)
        clear_channel(&desk->channels[i]);
}

void rn_desk_silence(RnDesk *desk) {
    rn_desk_clear(desk);
    for (unsigned i = 0; i < desk->buses.count; i++)
        fit_effects(&desk->channels[i], &desk->buses.items[i]);
}

/* Whether the voices of a bus are heard, given that some bus is soloed. */
static bool is_in_solo(const RnBuses *buses, unsigned bus) {
    return buses->items[bus].values[RN_BUS_SOLO] != 0 ||
           (bus != RN_BUS_MASTER && is_in_solo(buses, rn_buses_output(buses, bus)));
}

static void amplify(RnChannel *channel, RnFrame *gain, RnFrame target, size_t count) {
    RnFrame start = channel->has_gains ? *gain : target, slope = (target - start) / (float)count;
    for (size_t i = 0; i < count; i++)
        channel->frames[i] *= start + slope * (float)(i + 1);
    *gain = target;
}

static void process(RnChannel *channel, const RnBus *bus, size_t count) {
    for (const RnEffect *effect = bus->effects; effect < bus->effects + bus->effect_count; effect++)
        if (channel->effects[effect->kind])
            rn_effect_apply(effect, channel->effects[effect->kind], channel->frames, count);
    double volume = bus->values[RN_BUS_MUTE] != 0 ? 0 : bus->values[RN_BUS_VOLUME];
    amplify(channel, &channel->gain, rn_panned(volume, bus->values[RN_BUS_PAN]), count);
    channel->has_gains = true;
    for (size_t i = 0; i < count; i++) {
        channel->peak.left = MAX(channel->peak.left, fabsf(channel->frames[i][0]));
        channel->peak.right = MAX(channel->peak.right, fabsf(channel->frames[i][1]));
    }
}

void rn_desk_mix(RnDesk *desk, float *samples, size_t count) {
    const RnBuses *buses = &desk->buses;
    bool has_solo = false;
    for (unsigned bus = 0; bus < buses->count; bus++)
        has_solo |= buses->items[bus].values[RN_BUS_SOLO] != 0;
    /* So far a channel holds only its own voices. What a soloed bus sends through it stays. */
    for (unsigned bus = 0; bus < buses->count; bus++)
        amplify(&desk->channels[bus], &desk->channels[bus].input_gain,
                rn_panned(!has_solo || is_in_solo(buses, bus), 0), count);
    /* Each bus comes after the one that it feeds. */
    for (unsigned bus = buses->count; bus-- > 0;) {
        RnFrame *frames = desk->channels[bus].frames, *output = desk->channels[rn_buses_output(buses, bus)].frames;
        process(&desk->channels[bus], &buses->items[bus], count);
        for (size_t i = 0; bus != RN_BUS_MASTER && i < count; i++)
            output[i] += frames[i];
        for (size_t i = 0; bus == RN_BUS_MASTER && i < 2 * count; i++)
            samples[i] = CLAMP(frames[i / 2][i % 2], -1, 1);
        memset(frames, 0, count * sizeof *frames);
    }
}
