/* Interface: gives the game's interface its input, before the world has it, and keeps it laid out. */
#include "runtime/interface/interface.h"

#include "runtime/interface/layout.h"
#include "runtime/interface/settings.h"
#include "runtime/render/markup.h"
#include "runtime/services/accessibility.h"
#include "runtime/world/state.h"

static void init(RnWorld *world, void *state) {
    rn_settings_restore(world);
    ((RnInterface *)state)->scale = rn_world_accessibility(world)->interface_scale;
}

static bool hear(RnWorld *world, void *state, const RnCue *cue) {
    RnInterface *self = state;
    bool is_key = cue->key < RN_KEY_MOUSE_LEFT || rn_key_is_gamepad(cue->key);
    if (cue->kind == RN_CUE_PRESS && cue->key != RN_KEY_NONE && (is_key || cue->key >= RN_KEY_TOUCH))
        self->uses_touch = !is_key;
    if (is_key && (cue->kind == RN_CUE_PRESS || cue->kind == RN_CUE_RELEASE || cue->kind == RN_CUE_LETTER))
        return rn_focus_hear(world, self, cue);
    return rn_pointing_hear(world, self, cue);
}

static void tick(RnWorld *world, void *state) {
    if (!(world->time.advancing & 1u << RN_CLOCK_REAL))
        return;
    rn_pointing_tick(world, state);
    rn_focus_tick(world, state);
}

static void arrange(RnWorld *world, void *state) {
    RnInterface *self = state;
    bool is_held = false;
    for (unsigned i = 0; i < G_N_ELEMENTS(self->grips); i++)
        is_held |= self->grips[i].element.bits != 0;
    if (!is_held)
        self->scale = rn_world_accessibility(world)->interface_scale;
    rn_interface_arrange(world, self->scale);
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const RnInterface *self = state;
    for (unsigned i = 0; i < G_N_ELEMENTS(self->grips); i++)
        if (self->grips[i].element.bits != 0)
            hash = rn_hash_mix(rn_hash_mix(hash, self->grips[i].element.bits), 2 * i + self->grips[i].scrolls);
    return rn_hash_mix(hash, self->next_repeat);
}

static RnValue get_focus(void *world) {
    return RN_OBJECT(rn_object_handle(rn_world_find_object(world, rn_world_interface(world)->focus)));
}

static RnValue get_hovered(void *world) {
    return RN_OBJECT(rn_object_handle(rn_world_find_object(world, rn_world_interface(world)->hovered)));
}

static void clear_focus(RnCall *call) {
    rn_focus_set(call->context, NULL);
}

static void escape(RnCall *call) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    rn_markup_escape(escaped, rn_text_string(call->args[0].text));
    call->results[0].text = rn_text_new(call->heap, escaped->str, escaped->len);
}

static const RnField fields[] = {
    {{"focus", N_("Focused Element"), N_("The object that keys and gamepads act on, or none."), &rn_type_object},
     .output = true,
     .get = get_focus},
    {{"hovered", N_("Hovered Element"), N_("The interactive object of the interface under the pointer, or none."),
      &rn_type_object},
     .output = true,
     .get = get_hovered},
    {{0}},
};

static const RnMember members[] = {
    {"clearFocus", N_("Clear the Focus"), N_("Gives the arrows and the confirm action back to the game."), "blur",
     .call = clear_focus},
    {"plain", N_("Plain Text"), N_("Makes a text, such as a player’s name, safe to put inside rich text."),
     "escape markup brackets", RN_MEMBER_VALUE, .parameters = RN_PARAMETERS({"text", N_("Text"), NULL, &rn_type_text}),
     .results = RN_PARAMETERS({"value", N_("Text"), NULL, &rn_type_text}), .call = escape},
    {0},
};

const RnDescriptor rn_interface_service = {
    .id = "Interface",
    .label = N_("Interface"),
    .help = N_("The game’s menus and displays as a whole."),
    .category = N_("Interface"),
    .icon = "view-pin-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .size = sizeof(RnInterface),
    .service_hooks =
        &(const RnServiceHooks){.init = init, .hear = hear, .tick = tick, .arrange = arrange, .hash = hash_state},
};
