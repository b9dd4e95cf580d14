/* The music belongs to the world, so it plays on when this has gone, until the next scene's takes over. */
#include "runtime/audio/sounds.h"
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    RnText *sound, *bus;
    double volume, fade;
    bool loop;
} Soundtrack;

static void start(RnComponent *component) {
    const Soundtrack *self = (Soundtrack *)component;
    RnWorld *world = component->object->world;
    if (rn_length(self->sound) == 0)
        rn_music_stop(world, self->fade);
    else
        rn_music_play(world, rn_text_string(self->sound),
                      (RnVoiceSettings){self->volume, 1, .loop = self->loop, .fade = self->fade,
                                        .bus = rn_text_string(self->bus)});
}

static void play(void *holder, RnCall *call) {
    Soundtrack *self = holder;
    call->heap->budget -= RN_PLAY_COST + rn_text_byte_count(self->sound);
    if (self->base.active)
        start(&self->base);
}

static void set_volume(void *holder, RnValue volume) {
    Soundtrack *self = holder;
    RnWorld *world = self->base.object->world;
    self->volume = volume.number;
    if (self->base.active && g_strcmp0(rn_world_sounds(world)->music.path, rn_text_string(self->sound)) == 0)
        rn_music_fade(world, self->volume, 0);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"sound", N_("Music"), N_("With none, the music that was playing fades out."), &rn_type_asset,
      .hint = RN_HINT_SOUND},
     .offset = offsetof(Soundtrack, sound)},
    {RN_PARAMETER_VOLUME, .offset = offsetof(Soundtrack, volume), .set = set_volume},
    {RN_PARAMETER_MUSIC_LOOP, .offset = offsetof(Soundtrack, loop)},
    {RN_PARAMETER_FADE(1), .offset = offsetof(Soundtrack, fade)},
    {RN_PARAMETER_BUS, .offset = offsetof(Soundtrack, bus)},
    {{0}},
};

const RnDescriptor rn_soundtrack_component = {
    .id = "soundtrack",
    .label = N_("Soundtrack"),
    .help = N_("Crossfades to its music when it starts. Scenes that have the same loop play it without a break."),
    .category = N_("Audio"),
    .icon = "emblem-music-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members =
        (const RnMember[]){
            {"play", N_("Play Soundtrack"), N_("Crossfades to its music."), "song music audio", .act = play}, {0}},
    .size = sizeof(Soundtrack),
    .hooks = &(const RnComponentHooks){.start = start},
};
