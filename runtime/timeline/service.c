#include "runtime/timeline/service.h"

#include "runtime/schema/json.h"
#include "runtime/world/state.h"

typedef struct {
    RnAnimation *animation;
    GBytes *file;
} Known;

typedef struct {
    GHashTable *known; /* By path. */
} Timelines;

extern const RnDescriptor rn_timelines_service;

static void free_known(void *data) {
    Known *known = data;
    rn_animation_unref(known->animation);
    g_bytes_unref(known->file);
    g_free(known);
}

static void follow_package(void *path, void *data, void *world) {
    Known *known = data;
    GBytes *file = rn_package_get(((const RnWorld *)world)->package, path);
    if (!file || file == known->file)
        return;
    if (!known->file || !g_bytes_equal(file, known->file)) {
        g_autofree char *text = rn_decode_text(file, path, NULL);
        g_clear_pointer(&known->animation, rn_animation_unref);
        known->animation = rn_animation_new(text ? rn_json_parse(text, path, NULL, NULL) : NULL);
    }
    g_bytes_unref(known->file);
    known->file = g_bytes_ref(file);
}

RnAnimation *const *rn_world_animation(const RnWorld *world, const char *path) {
    const Timelines *self = rn_world_service(world, &rn_timelines_service);
    Known *known = g_hash_table_lookup(self->known, path);
    if (!known && g_str_has_suffix(path, RN_TIMELINE_ENDING) && rn_package_get(world->package, path)) {
        known = g_new0(Known, 1);
        follow_package((void *)path, known, (void *)world);
        g_hash_table_insert(self->known, g_strdup(path), known);
    }
    return known ? &known->animation : NULL;
}

static void init(RnWorld *world, void *state) {
    ((Timelines *)state)->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_known);
}

static void arrange(RnWorld *world, void *state) {
    g_hash_table_foreach(((Timelines *)state)->known, follow_package, world);
}

static void free_state(RnWorld *world, void *state) {
    g_hash_table_unref(((Timelines *)state)->known);
}

static void length(RnCall *call) {
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    RnAnimation *const *found = rn_world_animation(call->context, rn_text_string(call->args[0].text));
    call->results[0] = RN_NUMBER(found ? (*found)->frames / (*found)->fps : 0);
}

static const RnMember members[] = {
    {"length", N_("Animation Length"), N_("How long a timeline takes to play through, at its own frame rate."),
     "timeline duration", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(RN_PARAMETER_ANIMATION("animation", N_("Animation"), NULL)),
     .results = RN_PARAMETERS({"seconds", N_("Duration"), NULL, &rn_type_number, RN_UNIT_SECONDS}), .call = length},
    {0},
};

const RnDescriptor rn_timelines_service = {
    .id = "Timelines",
    .label = N_("Timelines"),
    .help = N_("Tells about the keyframe animations that an Animation Player plays."),
    .category = N_("Motion"),
    .icon = "camera-video-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
    .size = sizeof(Timelines),
    .service_hooks = &(const RnServiceHooks){.init = init, .arrange = arrange, .free = free_state},
};
