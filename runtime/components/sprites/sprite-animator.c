#include "runtime/components/sprites/animator.h"

#include "runtime/world/brains.h"
#include "runtime/world/hash.h"

/* Bounds the frames that one tick goes through. */
#define SHORTEST_FRAME 0.001

enum {
    STATE_CHANGED,
    LOCOMOTION_STATES_READY,
    ANIMATION_COMPLETE,
    FRAME_SHOWN,
};

static const char *const roles[] = {
#define X(name, id, stand_in) id,
    RN_ROLES(X)
#undef X
        NULL};

/* Playing */

static RnReel current_reel(RnAnimator *self) {
    RnReel reel = rn_reel_find(self, rn_text_string(self->shown));
    self->step = self->step < reel.count ? self->step : 0;
    return reel;
}

static void emit_step(const RnAnimator *self) {
    if (self->base.started)
        rn_component_emit(&self->base, FRAME_SHOWN, RN_VALUES(RN_TEXT(self->shown), RN_NUMBER(self->step)));
}

static void rewind_to(RnAnimator *self, RnText *name) {
    rn_component_set_text(&self->base, &self->shown, name);
    self->step = 0;
    self->seconds = 0;
    self->began = rn_component_now(&self->base);
    self->is_playing |= self->is_finished;
    self->is_finished = false;
    RnReel reel = current_reel(self);
    if (reel.count > 0) {
        rn_reel_show(&reel, self);
        emit_step(self);
    }
}

static void cancel(RnComponent *component) {
    RnAnimator *self = (RnAnimator *)component;
    if (!self->interlude.running)
        return;
    rn_activity_end(component, &self->interlude, false);
    rewind_to(self, self->state);
}

static void finish(RnAnimator *self) {
    const bool restores = self->interlude.running && self->restores;
    self->is_finished = true;
    self->is_playing = false;
    rn_component_emit(&self->base, ANIMATION_COMPLETE, RN_VALUES(RN_TEXT(self->shown)));
    rn_activity_end(&self->base, &self->interlude, true);
    if (restores)
        rewind_to(self, self->state);
}

static void advance(RnAnimator *self) {
    const double hair = 1e-9;
    const RnReel reel = current_reel(self);
    const bool loops = self->interlude.running ? self->interlude_loops : reel.loops;
    if (reel.count == 0) {
        cancel(&self->base);
        return;
    }
    bool has_ended = false;
    self->seconds += self->speed / RN_TICKS_PER_SECOND;
    /* A clip that has become faster does not rush to catch up. */
    self->seconds = fmin(self->seconds, rn_reel_seconds(&reel, self) + self->speed / RN_TICKS_PER_SECOND);
    while (!has_ended) {
        const double length = fmax(rn_reel_seconds(&reel, self), SHORTEST_FRAME);
        if (self->seconds + hair < length)
            break;
        self->seconds -= length;
        has_ended = !loops && self->step + 1 == reel.count;
        if (!has_ended) {
            self->step = (self->step + 1) % reel.count;
            emit_step(self);
        }
    }
    rn_reel_show(&reel, self);
    if (has_ended)
        finish(self);
}

/* States */

static bool is_same_name(const RnText *a, const RnText *b) {
    return g_ascii_strcasecmp(rn_text_string(a), rn_text_string(b)) == 0;
}

static bool check_name(RnAnimator *self, const RnText *name) {
    const bool has_pictures = rn_reel_find(self, rn_text_string(name)).count > 0;
    if (!has_pictures)
        rn_component_warn(&self->base, _("There is no clip “%.100s” with frames. Add it to the sprite’s sheet."),
                          rn_text_string(name));
    return has_pictures;
}

/* Returns whether it is another than before. */
static bool note_state(RnAnimator *self, RnText *state) {
    if (is_same_name(self->state, state))
        return false;
    rn_component_emit(&self->base, STATE_CHANGED, RN_VALUES(RN_TEXT(self->state), RN_TEXT(state)));
    rn_component_set_text(&self->base, &self->state, state);
    return true;
}

/* For a graph, which may ask for the same state at every tick. */
static void switch_to(RnAnimator *self, RnText *state) {
    if (!note_state(self, state) && is_same_name(self->shown, state))
        return;
    check_name(self, state);
    rn_activity_end(&self->base, &self->interlude, false);
    rewind_to(self, state);
}

/* For a brain or a controller, which let an animation that plays once run to its end. */
static void drift_to(RnAnimator *self, RnText *state, bool restarts) {
    if ((!note_state(self, state) && !restarts) || (self->interlude.running && !self->interlude_loops))
        return;
    rn_activity_end(&self->base, &self->interlude, false);
    rewind_to(self, state);
}

/* The innermost of the brain's current states that has pictures wins. Returns whether there is one. */
static bool follow_brain(RnAnimator *self) {
    const RnBrain *brain = rn_object_get_active(self->base.object, &rn_ai_brain_component);
    const RnBrainCode *code = brain && brain->machine ? rn_brain_code(brain) : NULL;
    if (!code)
        return false;
    if (brain->machine->change_count == self->brain_changes && !self->must_choose)
        return self->is_brains;
    self->brain_changes = brain->machine->change_count;
    for (uint32_t state = brain->machine->state; state != 0; state = code->states[state].parent) {
        if (rn_reel_find(self, rn_text_string(code->states[state].name)).count > 0) {
            drift_to(self, code->states[state].name, state == brain->machine->state);
            return true;
        }
    }
    return false;
}

static void follow(RnAnimator *self) {
    const RnLocomotion before = self->locomotion;
    const bool was_brains = self->is_brains;
    if (self->follows_controller)
        rn_locomotion_read(self);
    const RnLocomotion *now = &self->locomotion;
    self->is_brains = self->follows_brain && follow_brain(self);
    if (self->follows_controller && !self->is_brains &&
        (self->must_choose || was_brains || now->role != before.role || now->facing != before.facing)) {
        RnText *state = rn_locomotion_choose(self, now->role);
        drift_to(self, state, false);
        rn_release(rn_component_heap(&self->base), state);
    }
    self->must_choose = false;
}

/* Hooks */

/* The stage shows the first frame too. */
static void attach(RnComponent *component) {
    RnAnimator *self = (RnAnimator *)component;
    RnText *first = self->follows_controller && is_same_name(self->state, self->role_states[RN_ROLE_IDLE])
                        ? rn_locomotion_choose(self, RN_ROLE_IDLE)
                        : rn_retain(self->state);
    rn_component_set_text(component, &self->shown, first);
    rn_release(rn_component_heap(component), first);
    RnReel reel = current_reel(self);
    if (reel.count > 0 && component->enabled)
        rn_reel_show(&reel, self);
}

static void start(RnComponent *component) {
    RnAnimator *self = (RnAnimator *)component;
    self->locomotion.position = (RnVec2){component->object->own.pose.x, component->object->own.pose.y};
    self->must_choose = true;
    self->began = rn_component_now(component);
    /* One that only plays animations on demand need have no clip for the default state. */
    if (!is_same_name(self->state, self->role_states[RN_ROLE_IDLE]))
        check_name(self, self->state);
}

static void tick(RnComponent *component) {
    RnAnimator *self = (RnAnimator *)component;
    self->must_choose |= component->dirty != 0;
    component->dirty = 0;
    if (self->is_playing || self->is_finished)
        follow(self);
    const bool hangs =
        self->follows_controller && self->locomotion.is_still && !self->is_brains && !self->interlude.running;
    if (self->is_playing && !hangs && self->began != rn_component_now(component))
        advance(self);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnAnimator *self = (const RnAnimator *)component;
    hash = rn_value_hash(rn_component_heap(component), &rn_type_text, RN_TEXT(self->shown), hash);
    hash = rn_hash_number(hash, self->seconds);
    return rn_hash_mix(hash, (guint64)self->step << 8 | self->locomotion.role << 2 | self->interlude.running << 1 |
                                 self->is_finished);
}

static void free_names(RnComponent *component) {
    RnAnimator *self = (RnAnimator *)component;
    rn_release(rn_component_heap(component), self->shown);
    rn_release(rn_component_heap(component), self->home);
    rn_release(rn_component_heap(component), self->put_image);
}

/* Members */

static void write_state(void *self, RnValue value) {
    switch_to(self, value.text);
}

static void write_playing(void *holder, RnValue value) {
    RnAnimator *self = holder;
    if (value.number != 0 && self->is_finished)
        rewind_to(self, self->shown);
    self->is_playing = value.number != 0;
}

static void set_state(void *self, RnCall *call) {
    switch_to(self, call->args[0].text);
}

static void play_animation(void *holder, RnCall *call) {
    RnAnimator *self = holder;
    if (!check_name(self, call->args[0].text))
        return;
    rn_activity_end(&self->base, &self->interlude, false);
    self->interlude_loops = call->args[1].number != 0;
    self->restores = call->args[2].number != 0;
    self->is_playing = true;
    rn_activity_begin(&self->base, &self->interlude);
    rewind_to(self, call->args[0].text);
}

static void switch_role(RnAnimator *self, RnRole role) {
    self->locomotion.role = role;
    RnText *state = rn_locomotion_choose(self, role);
    switch_to(self, state);
    rn_release(rn_component_heap(&self->base), state);
}

static void set_role(void *self, RnCall *call) {
    switch_role(self, (RnRole)call->args[0].number);
}

/* Returns whether it was given anything. */
static bool bind_role(RnAnimator *self, RnRole role, RnText *sprite, RnText *sequence) {
    RnHeap *heap = rn_component_heap(&self->base);
    if (rn_length(sequence) > 0)
        rn_component_set_text(&self->base, &self->role_states[role], sequence);
    RnSlot *slot =
        rn_length(sprite) > 0 ? rn_map_entry(heap, &self->sprites, &rn_type_asset, self->role_states[role]) : NULL;
    if (slot)
        rn_value_store(heap, &rn_type_asset, slot, RN_TEXT(sprite));
    self->must_choose = true;
    return rn_length(sequence) > 0 || rn_length(sprite) > 0;
}

static void set_role_state(RnAnimator *self, RnRole role, const RnCall *call) {
    bind_role(self, role, call->args[0].text, call->args[1].text);
    if (call->args[2].number != 0)
        switch_role(self, role);
}

#define DEFINE_SETTER(name, role)                \
    static void name(void *self, RnCall *call) { \
        set_role_state(self, role, call);        \
    }
DEFINE_SETTER(set_idle, RN_ROLE_IDLE)
DEFINE_SETTER(set_walk, RN_ROLE_WALK)
DEFINE_SETTER(set_run, RN_ROLE_RUN)
DEFINE_SETTER(set_jump, RN_ROLE_JUMP)
DEFINE_SETTER(set_fall, RN_ROLE_FALL)
DEFINE_SETTER(set_landing, RN_ROLE_LANDING)

static void configure(void *holder, RnCall *call) {
    RnAnimator *self = holder;
    unsigned count = 0;
    for (RnRole role = RN_ROLE_IDLE; role <= RN_ROLE_LANDING; role++)
        count += bind_role(self, role, call->args[RN_ROLE_LANDING + 1 + role].text, call->args[role].text);
    switch_role(self, self->locomotion.role);
    rn_component_emit(&self->base, LOCOMOTION_STATES_READY,
                      RN_VALUES(RN_NUMBER(count), RN_NUMBER(self->locomotion.role)));
}

static void set_automatic(void *holder, RnCall *call) {
    RnAnimator *self = holder;
    self->must_choose |= !self->follows_controller;
    self->follows_controller = call->args[0].number != 0;
}

static void state_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(is_same_name(((RnAnimator *)self)->state, call->args[0].text));
}

static void role_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnAnimator *)self)->locomotion.role == (RnRole)call->args[0].number);
}

static void is_finished(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnAnimator *)self)->is_finished);
}

#define AT(member) offsetof(RnAnimator, member)
#define CLIP(id, label) \
    { id, label, NULL, &rn_type_text, .hint = RN_HINT_CLIP }
#define IMAGE(id, label) \
    { id, label, NULL, &rn_type_asset, .hint = RN_HINT_IMAGE }
#define ROLE \
    { "role", N_("Role"), NULL, &rn_type_text, .choices = roles }
#define ROLE_FIELD(id, label, role)                                                                              \
    {                                                                                                            \
        {id "State",        label, N_("The state for this way of moving."), &rn_type_text, .hint = RN_HINT_CLIP, \
         .default_text = id},                                                                                    \
            N_("Locomotion"), AT(role_states[role]), .dirty_mask = 1                                             \
    }
#define ROLE_SETTER(id, label, function)                                                              \
    {                                                                                                 \
        id, label, N_("Gives this way of moving a clip, an image of its own, or both."), "animation", \
            .parameters = RN_PARAMETERS(IMAGE("sprite", N_("Image")), CLIP("sequence", N_("Clip")),   \
                                        {"autoApply", N_("Switch to It"), NULL, &rn_type_bool}),      \
            .act = (function)                                                                         \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"activeState", N_("State"), N_("It plays the clip of this name from the sprite’s sheet."), &rn_type_text,
      .hint = RN_HINT_CLIP, .default_text = "idle"},
     .offset = AT(state),
     .set = write_state},
    {{"autoLocomotionStates", N_("Follow Movement"), N_("Chooses its state by how the object moves and faces."),
      &rn_type_bool},
     .offset = AT(follows_controller),
     .dirty_mask = 1},
    {{"followBrain", N_("Follow Brain"),
      N_("Plays the clip that is named after the state machine’s current state, if there is one."), &rn_type_bool},
     .offset = AT(follows_brain),
     .dirty_mask = 1},
    {{"playing", N_("Playing"), N_("Switch it off to freeze the frame. The end of a clip does so too."), &rn_type_bool,
      .default_number = true},
     N_("Timing"),
     AT(is_playing),
     .set = write_playing},
    {{"speed", N_("Speed"), N_("Makes every clip faster or slower."), &rn_type_number, RN_UNIT_TIMES, .maximum = 20,
      .default_number = 1},
     N_("Timing"),
     AT(speed)},
    {{"fps", N_("Frames a Second"), N_("0 leaves it to each clip."), &rn_type_number, .maximum = 240},
     N_("Timing"),
     AT(fps)},
    ROLE_FIELD("idle", N_("Idle"), RN_ROLE_IDLE),
    ROLE_FIELD("walk", N_("Walk"), RN_ROLE_WALK),
    ROLE_FIELD("run", N_("Run"), RN_ROLE_RUN),
    ROLE_FIELD("jump", N_("Jump"), RN_ROLE_JUMP),
    ROLE_FIELD("fall", N_("Fall"), RN_ROLE_FALL),
    ROLE_FIELD("landing", N_("Landing"), RN_ROLE_LANDING),
    ROLE_FIELD("climb", N_("Climb"), RN_ROLE_CLIMB),
    ROLE_FIELD("dash", N_("Dash"), RN_ROLE_DASH),
    ROLE_FIELD("wallSlide", N_("Wall Slide"), RN_ROLE_WALL_SLIDE),
    {{"landingStateDurationMs", N_("Landing Time"), N_("How long the landing state lasts."), &rn_type_number,
      RN_UNIT_MILLISECONDS, .maximum = INFINITY, .default_number = 150},
     N_("Locomotion"),
     AT(landing_ms)},
    {{"runThreshold", N_("Runs From"), N_("The share of its top speed at which a walk becomes a run."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 0.6},
     N_("Locomotion"),
     AT(run_share)},
    {{"stateSprites", N_("State Images"), N_("An image or sheet for a state, in place of the sprite’s own."),
      RN_MAP_OF(&rn_type_asset), .hint = RN_HINT_IMAGE},
     N_("Other Images"),
     AT(sprites),
     .dirty_mask = 1},
    {{"stateSequences", N_("State Sequences"), N_("For a state whose frames are separate files: those, in order."),
      RN_MAP_OF(RN_LIST_OF(&rn_type_asset)), .hint = RN_HINT_IMAGE},
     N_("Other Images"),
     AT(sequences),
     .dirty_mask = 1},
    {{0}},
};

static const RnMember members[] = {
    {"playAnimation", N_("Play Animation"), N_("Plays a clip from its start, over whatever state it is in."),
     "clip attack once", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(CLIP("sequence", N_("Clip")),
                                 {"loop", N_("Loop"), N_("It goes on until the state changes."), &rn_type_bool},
                                 {"restore", N_("Then Go Back"), N_("Otherwise it stays on its last frame."),
                                  &rn_type_bool, .default_number = true}),
     .act = play_animation},
    {"setAnimationState", N_("Set Animation State"), N_("Switches to a state, unless it is showing that already."),
     "clip", .parameters = RN_PARAMETERS(CLIP("state", N_("State"))), .act = set_state},
    {"setLocomotionState", N_("Set Locomotion State"), N_("Switches to the state for a way of moving."), "animation",
     .parameters = RN_PARAMETERS(ROLE), .act = set_role},
    {"setAutomaticLocomotionStates", N_("Set Follow Movement"),
     N_("Has the object’s movement choose the state, or not."), "automatic locomotion",
     .parameters = RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}),
     .act = set_automatic},
    {"configureLocomotionStates", N_("Configure Locomotion States"),
     N_("Gives several ways of moving their clips or images. What is left empty stays as it is."), "animation",
     .parameters = RN_PARAMETERS(CLIP("idle", N_("Idle")), CLIP("walk", N_("Walk")), CLIP("run", N_("Run")),
                                 CLIP("jump", N_("Jump")), CLIP("fall", N_("Fall")), CLIP("landing", N_("Landing")),
                                 IMAGE("idleSprite", N_("Idle Image")), IMAGE("walkSprite", N_("Walk Image")),
                                 IMAGE("runSprite", N_("Run Image")), IMAGE("jumpSprite", N_("Jump Image")),
                                 IMAGE("fallSprite", N_("Fall Image")), IMAGE("landingSprite", N_("Landing Image"))),
     .act = configure},
    ROLE_SETTER("setIdleState", N_("Set Idle State"), set_idle),
    ROLE_SETTER("setWalkState", N_("Set Walk State"), set_walk),
    ROLE_SETTER("setRunState", N_("Set Run State"), set_run),
    ROLE_SETTER("setJumpState", N_("Set Jump State"), set_jump),
    ROLE_SETTER("setFallState", N_("Set Fall State"), set_fall),
    ROLE_SETTER("setLandingState", N_("Set Landing State"), set_landing),
    {"animationStateIs", N_("Animation State Is"), N_("Whether it is in a certain state."), NULL, RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(CLIP("state", N_("State"))), .act = state_is},
    {"locomotionStateIs", N_("Locomotion State Is"), N_("Whether it takes the object to be moving in a certain way."),
     NULL, RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(ROLE), .act = role_is},
    {"isFinished", N_("Animation Finished"), N_("Whether it has stopped at the end of a clip that does not loop."),
     NULL, RN_MEMBER_CONDITION, .act = is_finished},
    {0},
};

static const RnEvent events[] = {
    [STATE_CHANGED] = {"stateChanged", N_("Animation State Changed"), N_("It is in another state."), NULL,
                       RN_PARAMETERS(CLIP("oldValue", N_("Old State")), CLIP("newValue", N_("New State")))},
    [LOCOMOTION_STATES_READY] = {"locomotionStatesReady", N_("Locomotion States Ready"),
                                 N_("Configure Locomotion States has taken effect."), NULL,
                                 RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number}, ROLE)},
    [ANIMATION_COMPLETE] = {"animationComplete", N_("Animation Complete"), N_("A clip that does not loop has ended."),
                            NULL, RN_PARAMETERS(CLIP("name", N_("Clip"))), 1},
    [FRAME_SHOWN] = {"frameShown", N_("Frame Shown"), N_("A clip has come to a step, counted from 0."), "footstep",
                     RN_PARAMETERS(CLIP("name", N_("Clip")),
                                   {"step", N_("Step"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER}),
                     2},
    {0},
};

const RnDescriptor rn_sprite_animator_component = {
    .id = "spriteAnimator",
    .label = N_("Sprite Animator"),
    .help = N_("Plays the clips of a sprite sheet: by name, by how the object moves, or by its brain’s state."),
    .category = N_("Rendering"),
    .icon = "video-x-generic-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .requirements = (const RnRequirement[]){{"spriteRenderer"}, {0}},
    .size = sizeof(RnAnimator),
    .hooks =
        &(const RnComponentHooks){
            .attach = attach, .start = start, .tick = tick, .cancel = cancel, .hash = hash_state, .free = free_names},
};
