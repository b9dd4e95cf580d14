#include "runtime/components/pointer/interactable.h"

#include "runtime/components/pointer/aim.h"
#include "runtime/movement/tween.h"
#include "runtime/world/state.h"

enum {
    TAPPED,
    DOUBLE_TAPPED,
    LONG_PRESSED,
};

void rn_interactable_tap(RnInteractable *self, RnVec2 pointer, RnVec2 own_point, gint64 double_ticks) {
    gint64 now = self->base.object->world->time.now[RN_CLOCK_REAL];
    bool is_double = self->double_taps && self->has_first_tap && now - self->first_tap <= double_ticks;
    self->has_first_tap = !is_double;
    self->first_tap = now;
    rn_component_emit(&self->base, TAPPED, RN_VALUES(RN_VEC2(pointer)));
    if (is_double)
        rn_component_emit(&self->base, DOUBLE_TAPPED, RN_VALUES(RN_VEC2(pointer)));
    rn_reaction_start(self, own_point);
}

bool rn_interactable_long_press(RnInteractable *self, RnVec2 pointer) {
    if (self->long_presses) {
        self->has_first_tap = false;
        rn_component_emit(&self->base, LONG_PRESSED, RN_VALUES(RN_VEC2(pointer)));
    }
    return self->long_presses;
}

static void changed(RnComponent *component) {
    if (!component->active)
        rn_reaction_stop((RnInteractable *)component);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnInteractable *self = (const RnInteractable *)component;
    hash = rn_hash_mix(hash, self->has_first_tap ? self->first_tap : -1);
    return rn_hash_mix(rn_hash_mix(hash, self->reaction.kind), self->reaction.began);
}

char *rn_explain_unreachable(const RnComponent *component) {
    if (component->object->own.done)
        return g_strdup(_("It is marked as done, so the pointer passes through it."));
    if (!rn_object_is_shown(component->object))
        return g_strdup(_("It is hidden, so the pointer passes through it."));
    if (!rn_component_is_running(component))
        return g_strdup(_("It is paused. Switch on Run While Paused to use it in a pause."));
    return NULL;
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const RnInteractable *self = (const RnInteractable *)component;
    if (event == DOUBLE_TAPPED && !self->double_taps)
        return g_strdup(_("Its Double Tap is off."));
    if (event == LONG_PRESSED && !self->long_presses)
        return g_strdup(_("Its Long Press is off."));
    return rn_explain_unreachable(component)
               ?: g_strdup(_("It needs a press inside its Hit Area, with no Interactable or Draggable in front of it "
                             "that blocks."));
}

static void set_tap_action(void *self, RnCall *call) {
    ((RnInteractable *)self)->tap_action = (int)call->args[0].number;
}

static void clear_tap_action(void *self, RnCall *call) {
    ((RnInteractable *)self)->tap_action = RN_REACTION_NONE;
}

static void is_tappable(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnComponent *)self)->enabled);
}

static void has_action(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnInteractable *)self)->tap_action != RN_REACTION_NONE);
}

static void action_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnInteractable *)self)->tap_action == (int)call->args[0].number);
}

static const char *const reactions[] = {"none", "bounce", "sparkle", "sound", "spin", "collect", "toggle", NULL};
static const RnParameter one_reaction[] = {
    {"action", N_("Reaction"), NULL, &rn_type_text, .choices = reactions, .default_text = "bounce"}, {0}};
static const RnParameter one_pointer[] = {
    {"pointer", N_("Pointer"), N_("Where it is in the world."), &rn_type_vec2, RN_UNIT_PIXELS}, {0}};

#define AT(member) offsetof(RnInteractable, member)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"hitArea", N_("Hit Area"), N_("The solid pixels of what it draws, its whole box, or its collider’s shape."),
      &rn_type_text, .choices = RN_CHOICES("sprite", "bounds", "collider")},
     .offset = AT(hit_area)},
    {{"blocksBehind", N_("Blocks Behind"), N_("While this is off, a tap also reaches what is behind it."),
      &rn_type_bool, .default_number = true},
     .offset = AT(blocks_behind)},
    {{"tapOnly", N_("Quick Press Is a Tap"),
      N_("With a Draggable, a quick press is a tap even if it slips. It has to be held before it can be dragged."),
      &rn_type_bool},
     N_("Gestures"),
     AT(tap_only)},
    {{"longPress", N_("Long Press"), N_("Holding it raises Long Pressed, and is then no tap."), &rn_type_bool,
      .default_number = true},
     N_("Gestures"),
     AT(long_presses)},
    {{"doubleTap", N_("Double Tap"), N_("A second tap soon after the first also raises Double Tapped."), &rn_type_bool,
      .default_number = true},
     N_("Gestures"),
     AT(double_taps)},
    {{"tapAction", N_("Reaction"), N_("What a tap does with no graph."), &rn_type_text, .choices = reactions},
     N_("Reaction"),
     AT(tap_action)},
    {{"tapSound", N_("Sound"), N_("What the reaction Sound plays. With none, it is a short pop."), &rn_type_asset,
      .hint = RN_HINT_SOUND},
     N_("Reaction"),
     AT(sound)},
    {{"sparkleColor", N_("Sparkle Colour"), N_("Of the stars of the reaction Sparkle."), &rn_type_color,
      .default_text = "#ffe27a"},
     N_("Reaction"),
     AT(sparkle_color)},
    {{"toggleTarget", N_("Toggles"),
      N_("What the reaction Toggle shows and hides. With none it is this object, which can still be tapped."),
      &rn_type_object},
     N_("Reaction"),
     AT(toggled)},
    {{0}},
};

static const RnMember members[] = {
    {"setTapAction", N_("Set Tap Reaction"), N_("Chooses what a tap does with no graph."), "action",
     .parameters = one_reaction, .act = set_tap_action},
    {"clearTapAction", N_("Clear Tap Reaction"), N_("Leaves taps to graphs."), "action", .act = clear_tap_action},
    {"setTappable", N_("Set Tappable"), N_("Has it take taps, or let them through."), "enable click",
     .parameters = RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}),
     .act = rn_component_act_set_enabled},
    {"isTappable", N_("Is Tappable"), N_("Whether it is switched on."), NULL, RN_MEMBER_CONDITION, .act = is_tappable},
    {"hasAction", N_("Has Tap Reaction"), N_("Whether a reaction has been chosen."), "action", RN_MEMBER_CONDITION,
     .act = has_action},
    {"actionIs", N_("Tap Reaction Is"), N_("Whether it has a certain reaction."), "action", RN_MEMBER_CONDITION,
     .parameters = one_reaction, .act = action_is},
    {0},
};

static const RnEvent events[] = {
    [TAPPED] = {"tapped", N_("Tap"), N_("It was pressed and let go, with the left button or a finger."),
                "tapped click clicked press touch", one_pointer},
    [DOUBLE_TAPPED] = {"doubleTapped", N_("Double Tapped"), N_("It was tapped twice in quick succession."), "click",
                       one_pointer},
    [LONG_PRESSED] = {"longPressed", N_("Long Pressed"), N_("It has been held for a while without moving."), "hold",
                      one_pointer},
    {0},
};

const RnDescriptor rn_interactable_component = {
    .id = "interactable",
    .label = N_("Interactable"),
    .help = N_("Takes taps and clicks, and can react to them with no graph."),
    .category = N_("Input"),
    .icon = "input-mouse-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .cautions = RN_CAUTIONS(
        {N_("It has no collider, so its whole box takes taps."), "{\"hitArea\": \"collider\"}",
         RN_CHOICES("collider2d", "shape2d", "tileMap2d")},
        {N_("Quick Press Is a Tap matters only with a Draggable."), "{\"tapOnly\": true}", RN_CHOICES("draggable")}),
    .size = sizeof(RnInteractable),
    .hooks =
        &(const RnComponentHooks){
            .changed = changed, .tick = rn_reaction_tick, .hash = hash_state, .explain_silence = explain_silence},
};
