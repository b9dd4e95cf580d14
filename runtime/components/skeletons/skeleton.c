#include "runtime/components/skeletons/skeleton.h"

#include "runtime/net/mirror.h"
#include "runtime/world/component-types.h"
#include "runtime/world/hash.h"

/* Where it is in one animation. */
typedef struct {
    guint32 animation;
    double ticks;
    bool loops;
} Cursor;

/* A rotation that a graph has given a bone. */
typedef struct {
    double degrees;
    bool is_set, in_world;
} Aim;

typedef struct {
    RnComponent base;
    RnText *source, *skin, *animation;
    bool loop, smoothing, is_unlit;
    double speed, render_order;
    RnColor color;

    RnRigPose *pose;                    /* NULL if it has no rig. These arrays are for that. */
    cairo_matrix_t *previous, *between; /* Its bones a tick ago; and room for where they are drawn. */
    float *mixed_from;
    Aim *aims;

    Cursor now, before; /* If that has no animation, `mixed_from` stands still. */
    double mix_ticks, mix_left;
    RnActivity playing;
    bool is_fresh; /* The keys at its very start have yet to be announced. */
    bool is_limp;
    bool is_held; /* Its pose is not that of its cursor. */
    bool aims_in_world;
} Skeleton;

enum {
    SKELETON_EVENT,
    ANIMATION_FINISHED,
};

enum {
    POSING_COST = 20, /* For each bone. */
    MOST_TICK_EVENTS = 256,
};

/* Posing */

static double seconds_of(const Cursor *cursor) {
    return cursor->ticks / RN_TICKS_PER_SECOND;
}

static void apply_aims(Skeleton *self) {
    cairo_matrix_t inward = self->aims_in_world ? rn_object_matrix(self->base.object) : (cairo_matrix_t){0};
    const bool has_inward = cairo_matrix_invert(&inward) == CAIRO_STATUS_SUCCESS;
    bool has_changed = false;
    for (guint32 i = 0; i < self->pose->rig->bones_count; i++) {
        const Aim *aim = &self->aims[i];
        const double radians = aim->degrees * G_PI / 180;
        if (aim->is_set && !aim->in_world)
            rn_rig_pose_bone(self->pose, i)[RN_BONE_ROTATION] = (float)aim->degrees;
        else if (aim->is_set && has_inward)
            rn_rig_pose_aim(self->pose, i, rn_matrix_turn(&inward, (RnVec2){cos(radians), sin(radians)}));
        has_changed |= aim->is_set;
        if (has_changed)
            rn_rig_pose_place(self->pose, i);
    }
}

static void keep_channels(Skeleton *self) {
    for (unsigned i = 0; i < rn_rig_channel_count(self->pose->rig); i++)
        self->mixed_from[i] = self->pose->channels[i];
}

static void strike_pose(Skeleton *self) {
    if (self->is_limp)
        return;
    if (!self->is_held) {
        if (self->mix_left > 0 && self->before.animation != RN_RIG_NONE) {
            rn_rig_pose_sample(self->pose, self->before.animation, seconds_of(&self->before));
            keep_channels(self);
        }
        rn_rig_pose_sample(self->pose, self->now.animation, seconds_of(&self->now));
        if (self->mix_left > 0)
            rn_rig_pose_mix(self->pose, self->mixed_from, self->mix_left / self->mix_ticks);
        rn_rig_pose_solve(self->pose);
    }
    apply_aims(self);
}

static void pose_for_graph(Skeleton *self) {
    const RnRig *rig = self->pose->rig;
    const unsigned tracks = self->now.animation == RN_RIG_NONE ? 0 : rig->animations[self->now.animation].tracks.count;
    rn_component_heap(&self->base)->budget -=
        POSING_COST * (rig->bones_count * (1 + rig->iks_count) + tracks) + rig->pieces_count;
    strike_pose(self);
}

static void remember_bones(Skeleton *self) {
    for (unsigned i = 0; i < self->pose->rig->bones_count; i++)
        self->previous[i] = self->pose->bones[i];
}

/* Playing */

/* Returns whether the rig has it. An empty name is the setup pose. */
static bool begin(Skeleton *self, const RnText *name, bool loops, double mix_seconds) {
    const guint32 found = name ? rn_rig_find_animation(self->pose->rig, rn_text_string(name)) : RN_RIG_NONE;
    if (found == RN_RIG_NONE && *rn_text_string(name)) {
        rn_component_warn(&self->base, _("The skeleton has no animation “%.100s”."), rn_text_string(name));
        return false;
    }
    /* One that is still being mixed into, or that stands still, is left as it looks now. */
    self->before = self->playing.running && self->mix_left <= 0 ? self->now : (Cursor){RN_RIG_NONE};
    keep_channels(self);
    rn_activity_end(&self->base, &self->playing, false);
    self->now = (Cursor){found, 0, loops};
    self->mix_left = self->mix_ticks = (double)rn_ticks_from_seconds(mix_seconds);
    self->is_fresh = true;
    self->is_held = false;
    return true;
}

static void wear(Skeleton *self) {
    const char *name = rn_text_string(self->skin);
    const guint32 skin = *name ? rn_rig_find_skin(self->pose->rig, name) : 0;
    if (skin == RN_RIG_NONE)
        rn_component_warn(&self->base, _("The skeleton has no skin “%.100s”."), name);
    else
        self->pose->skin = skin;
    rn_rig_pose_dress(self->pose);
}

static void unload(RnComponent *component) {
    Skeleton *self = (Skeleton *)component;
    g_clear_pointer(&self->pose, rn_rig_pose_free);
    g_clear_pointer(&self->previous, g_free);
    g_clear_pointer(&self->between, g_free);
    g_clear_pointer(&self->mixed_from, g_free);
    g_clear_pointer(&self->aims, g_free);
}

/* Skeletons with one source share its rig. */
static RnRig *find_rig(const Skeleton *self, GBytes *bytes) {
    const GPtrArray *all = self->base.type->instances;
    for (unsigned i = bytes ? all->len : 0; i-- > 0;) {
        const Skeleton *other = all->pdata[i];
        if (other->pose && other->pose->rig->bytes == bytes)
            return rn_rig_ref(other->pose->rig);
    }
    rn_component_heap(&self->base)->budget -= bytes ? (gint64)g_bytes_get_size(bytes) / POSING_COST : 0;
    return rn_rig_read(bytes);
}

static void load(RnComponent *component) {
    Skeleton *self = (Skeleton *)component;
    g_autoptr(RnRig) rig = find_rig(self, rn_component_asset(component, self->source));
    unload(component);
    rn_activity_end(component, &self->playing, false);
    self->now = (Cursor){RN_RIG_NONE};
    self->mix_left = 0;
    self->is_limp = self->is_held = false;
    if (!rig) {
        if (*rn_text_string(self->source))
            rn_component_warn(component, _("“%s” is not a skeleton that Runnel can read."),
                              rn_text_string(self->source));
        return;
    }
    self->pose = rn_rig_pose_new(rig);
    self->previous = g_new(cairo_matrix_t, rig->bones_count);
    self->between = g_new(cairo_matrix_t, rig->bones_count);
    self->mixed_from = g_new(float, rn_rig_channel_count(rig));
    self->aims = g_new0(Aim, rig->bones_count);
    wear(self);
    begin(self, self->animation, self->loop, 0);
    pose_for_graph(self);
    remember_bones(self);
}

static void run(RnComponent *component) {
    Skeleton *self = (Skeleton *)component;
    if (self->pose && self->now.animation != RN_RIG_NONE && self->is_fresh && !self->playing.running)
        rn_activity_begin(component, &self->playing);
}

static void announce_key(const Skeleton *self, const RnRigKey *key) {
    RnHeap *heap = rn_component_heap(&self->base);
    RnText *name = rn_text_from_string(heap, rn_rig_name(self->pose->rig, key->name));
    RnText *text = rn_text_from_string(heap, rn_rig_name(self->pose->rig, key->text));
    rn_component_emit(&self->base, SKELETON_EVENT, RN_VALUES(RN_TEXT(name), RN_NUMBER(key->value), RN_TEXT(text)));
    rn_release(heap, name);
    rn_release(heap, text);
}

/* Those after one time, up to another. */
static void announce_keys(const Skeleton *self, double from, double to) {
    const RnRig *rig = self->pose->rig;
    const RnRigRange tracks = rig->animations[self->now.animation].tracks;
    unsigned count = 0;
    for (guint32 i = tracks.first; i < tracks.first + tracks.count; i++) {
        for (guint32 k = 0; rig->tracks[i].kind == RN_RIG_TRACK_EVENT && k < rig->tracks[i].keys.count; k++) {
            const RnRigKey *key = &rig->keys[rig->tracks[i].keys.first + k];
            if (key->time > from + RN_RIG_TIME_SLACK && key->time <= to + RN_RIG_TIME_SLACK &&
                count++ < MOST_TICK_EVENTS)
                announce_key(self, key);
        }
    }
}

/* Returns whether it has come to its end, or round to its start. */
static bool advance(const Skeleton *self, Cursor *cursor) {
    const double length = (double)self->pose->rig->animations[cursor->animation].seconds * RN_TICKS_PER_SECOND;
    const double slack = RN_RIG_TIME_SLACK * RN_TICKS_PER_SECOND;
    cursor->ticks += self->speed;
    if (cursor->ticks < length - slack)
        return false;
    const double over = cursor->ticks - length;
    cursor->ticks = !cursor->loops || length <= slack ? length : over > slack ? fmod(over, length) : 0;
    return true;
}

static void play_on(Skeleton *self) {
    const double from = self->is_fresh ? -1 : seconds_of(&self->now);
    const double length = self->pose->rig->animations[self->now.animation].seconds;
    const bool has_ended = advance(self, &self->now);
    self->is_fresh = false;
    announce_keys(self, from, has_ended ? length : seconds_of(&self->now));
    if (has_ended && self->now.loops && length > RN_RIG_TIME_SLACK)
        announce_keys(self, -1, seconds_of(&self->now));
    if (has_ended && !self->now.loops) {
        rn_component_emit(&self->base, ANIMATION_FINISHED, RN_VALUES(RN_TEXT(self->animation)));
        rn_activity_end(&self->base, &self->playing, true);
    }
}

static void tick(RnComponent *component) {
    Skeleton *self = (Skeleton *)component;
    /* A live edit has brought another version of the file. */
    if (self->pose && self->pose->rig->bytes != rn_component_asset(component, self->source)) {
        load(component);
        run(component);
    }
    if (!self->pose)
        return;
    remember_bones(self);
    if (!self->playing.running && self->mix_left <= 0 && !self->aims_in_world)
        return;
    if (self->mix_left > 0 && self->before.animation != RN_RIG_NONE)
        advance(self, &self->before);
    self->mix_left = fmax(self->mix_left - 1, 0);
    if (self->playing.running)
        play_on(self);
    strike_pose(self);
}

static void cancel(RnComponent *component) {
    Skeleton *self = (Skeleton *)component;
    rn_activity_end(component, &self->playing, false);
    self->is_fresh = false;
    self->is_held |= self->mix_left > 0;
    self->mix_left = 0;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Skeleton *self = (const Skeleton *)component;
    if (!self->pose)
        return;
    const double back = rn_component_is_running(component) ? 1 - blend : 0;
    cairo_matrix_t *bones = self->between;
    for (unsigned i = 0; i < self->pose->rig->bones_count; i++) {
        const cairo_matrix_t *a = &self->pose->bones[i], *b = &self->previous[i];
        bones[i] = (cairo_matrix_t){a->xx + (b->xx - a->xx) * back, a->yx + (b->yx - a->yx) * back,
                                    a->xy + (b->xy - a->xy) * back, a->yy + (b->yy - a->yy) * back,
                                    a->x0 + (b->x0 - a->x0) * back, a->y0 + (b->y0 - a->y0) * back};
    }
    rn_rig_pose_draw(self->pose, bones,
                     &(RnItem){RN_ITEM_MESH, self->render_order, self->color, .mesh.smooth = self->smoothing,
                               .glows = self->is_unlit},
                     list);
}

static void mirror_bones(Skeleton *self, RnMirror *mirror) {
    const double gain = 256; /* So that an axis is passed as finely as a point. */
    const unsigned own = self->pose ? self->pose->rig->bones_count : 0;
    const bool agrees = rn_mirror_count(mirror, own, G_MAXINT) == own;
    for (unsigned i = 0; agrees && i < own; i++) {
        cairo_matrix_t *bone = &self->pose->bones[i];
        RnVec2 columns[] = {
            {bone->xx * gain, bone->yx * gain}, {bone->xy * gain, bone->yy * gain}, {bone->x0, bone->y0}};
        for (size_t k = 0; k < G_N_ELEMENTS(columns); k++)
            rn_mirror_point(mirror, &columns[k]);
        if (mirror->reader)
            *bone = (cairo_matrix_t){columns[0].x / gain, columns[0].y / gain, columns[1].x / gain,
                                     columns[1].y / gain, columns[2].x,        columns[2].y};
    }
}

/* Guests play its animations themselves, and need only to know how far one has got, and where a ragdoll lies. */
static void mirror(RnComponent *component, RnMirror *mirror) {
    Skeleton *self = (Skeleton *)component;
    const bool is_limp = rn_mirror_count(mirror, self->is_limp, 1);
    if (is_limp != self->is_limp)
        rn_skeleton_set_limp(component->object, is_limp);
    if (mirror->is_whole) {
        const bool has_animation = self->pose && self->now.animation != RN_RIG_NONE;
        rn_mirror_number(mirror, &self->now.ticks, 0,
                         has_animation ? self->pose->rig->animations[self->now.animation].seconds * RN_TICKS_PER_SECOND
                                       : 0);
    }
    if (is_limp)
        mirror_bones(self, mirror);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Skeleton *self = (const Skeleton *)component;
    const double numbers[] = {self->now.ticks, self->now.loops, self->mix_left, self->playing.running, self->is_held};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        hash = rn_hash_number(hash, numbers[i]);
    for (unsigned i = 0; self->pose && i < rn_rig_channel_count(self->pose->rig); i++)
        hash = rn_hash_number(hash, self->pose->channels[i]);
    return hash;
}

/* For other components */

RnRigPose *rn_skeleton_pose(const RnObject *object) {
    const Skeleton *self = rn_object_get_active(object, &rn_skeleton_component);
    return self ? self->pose : NULL;
}

void rn_skeleton_set_limp(const RnObject *object, bool is_limp) {
    Skeleton *self = rn_object_get(object, &rn_skeleton_component);
    if (!self || !self->pose)
        return;
    self->is_limp = is_limp;
    if (!is_limp)
        return;
    const RnRig *rig = self->pose->rig;
    cancel(&self->base);
    self->is_held = true;
    /* IK comes back by degrees, when it is mixed out of this pose. */
    for (unsigned i = 0; i < rig->iks_count; i++)
        self->pose->channels[rn_rig_ik_channel(rig->bones_count, rig->slots_count, i) + RN_IK_MIX] = 0;
}

guint32 rn_skeleton_need_bone(const RnComponent *asker, const RnRigPose *pose, const RnText *name) {
    const guint32 bone = pose ? rn_rig_find_bone(pose->rig, rn_text_string(name)) : RN_RIG_NONE;
    if (pose && bone == RN_RIG_NONE)
        rn_component_warn(asker, _("The skeleton has no bone “%.100s”."), rn_text_string(name));
    return bone;
}

/* Members */

static void start_playing(Skeleton *self, RnText *name, bool loops, double mix_seconds) {
    if (self->is_limp)
        rn_component_warn(&self->base, _("It cannot play while it is limp. Deactivate its Ragdoll first."));
    if (self->is_limp || (self->pose && !begin(self, name, loops, mix_seconds)))
        return;
    rn_component_set_text(&self->base, &self->animation, name);
    self->loop = loops;
    run(&self->base);
    if (self->pose)
        pose_for_graph(self);
}

static void play(void *self, RnCall *call) {
    start_playing(self, call->args[0].text, call->args[1].number != 0, call->args[2].number);
}

static void set_animation(void *holder, RnValue value) {
    Skeleton *self = holder;
    if (!rn_text_equal(self->animation, value.text))
        start_playing(self, value.text, self->loop, 0);
}

static void set_loop(void *holder, RnValue value) {
    Skeleton *self = holder;
    self->now.loops = self->loop = value.number != 0;
}

static void stop(void *self, RnCall *call) {
    cancel(self);
}

static void set_source(void *holder, RnValue value) {
    Skeleton *self = holder;
    rn_component_set_text(&self->base, &self->source, value.text);
    load(holder);
    run(holder);
}

static void set_skin(void *holder, RnValue value) {
    Skeleton *self = holder;
    rn_component_set_text(&self->base, &self->skin, value.text);
    if (self->pose)
        wear(self);
}

static void act_set_skin(void *self, RnCall *call) {
    set_skin(self, call->args[0]);
}

static void bone_position(void *holder, RnCall *call) {
    const Skeleton *self = holder;
    const guint32 bone = rn_skeleton_need_bone(&self->base, self->pose, call->args[0].text);
    const cairo_matrix_t outward = rn_object_matrix(self->base.object);
    call->results[0].vec2 =
        rn_vec2_transform(bone == RN_RIG_NONE ? (RnVec2){0} : rn_matrix_origin(&self->pose->bones[bone]), &outward);
}

static void set_aim(Skeleton *self, const RnText *name, Aim aim) {
    const guint32 bone = rn_skeleton_need_bone(&self->base, self->pose, name);
    if (bone == RN_RIG_NONE)
        return;
    self->aims[bone] = aim;
    self->aims_in_world |= aim.in_world;
    pose_for_graph(self);
}

static void set_bone_rotation(void *self, RnCall *call) {
    const RnValue *arguments = call->args;
    set_aim(self, arguments[0].text, (Aim){remainder(arguments[1].number, 360), true, arguments[2].number != 0});
}

static void clear_bone_rotation(void *self, RnCall *call) {
    set_aim(self, call->args[0].text, (Aim){0});
}

static void is_playing(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Skeleton *)self)->playing.running);
}

static void list_animations(void *holder, RnCall *call) {
    const RnRigPose *pose = ((Skeleton *)holder)->pose;
    const unsigned count = pose ? pose->rig->animations_count : 0;
    RnList *names = call->results[0].list = count > 0 ? rn_list_new(call->heap, &rn_type_text, count) : NULL;
    for (unsigned i = 0; names && i < count; i++)
        names->items[i].text = rn_text_from_string(call->heap, rn_rig_name(pose->rig, pose->rig->animations[i].name));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"source", N_("Source"), N_("A DragonBones 5 or Spine 4 skeleton, as JSON."), &rn_type_asset, .hint = RN_HINT_RIG},
     .offset = offsetof(Skeleton, source),
     .set = set_source},
    {{"skin", N_("Skin"), N_("Which set of pictures it wears. Empty is the default one."), &rn_type_text,
      .hint = RN_HINT_RIG_SKIN},
     .offset = offsetof(Skeleton, skin),
     .set = set_skin},
    {{"animation", N_("Animation"), N_("What it plays. Empty is the setup pose."), &rn_type_text,
      .hint = RN_HINT_RIG_ANIMATION},
     .offset = offsetof(Skeleton, animation),
     .set = set_animation},
    {{"loop", N_("Loop"), N_("The animation starts again at its end."), &rn_type_bool, .default_number = true},
     .offset = offsetof(Skeleton, loop),
     .set = set_loop},
    {{"speed", N_("Speed"), N_("How fast animations play."), &rn_type_number, RN_UNIT_TIMES, .maximum = 100,
      .default_number = 1},
     .offset = offsetof(Skeleton, speed)},
    {{"color", N_("Colour"), N_("Multiplies its pictures. Lower its alpha to fade them."), &rn_type_color,
      .default_text = "#ffffff"},
     .offset = offsetof(Skeleton, color)},
    {{"smoothing", N_("Smoothing"), N_("Turn this off for pixel art."), &rn_type_bool, .default_number = true},
     .offset = offsetof(Skeleton, smoothing)},
    RN_FIELD_UNLIT(Skeleton),
    RN_FIELD_RENDER_ORDER(Skeleton),
    {{0}},
};

#define ANIMATION \
    { "animation", N_("Animation"), NULL, &rn_type_text, .hint = RN_HINT_RIG_ANIMATION }

static const RnMember members[] = {
    {"play", N_("Play"), N_("Plays an animation from its start, fading from the present pose."),
     .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(ANIMATION, {"loop", N_("Loop"), NULL, &rn_type_bool, .default_number = true},
                                 {"mix", N_("Mix"), N_("How long the fade takes."), &rn_type_number, RN_UNIT_SECONDS,
                                  .maximum = 60, .default_number = 0.2}),
     .act = play},
    {"stop", N_("Stop"), N_("Holds the pose that it is in."), .act = stop},
    {"setSkin", N_("Set Skin"), N_("Changes which set of pictures it wears."),
     .parameters = RN_PARAMETERS({"skin", N_("Skin"), NULL, &rn_type_text, .hint = RN_HINT_RIG_SKIN}),
     .act = act_set_skin},
    {"bonePosition", N_("Bone Position"), N_("Where a bone starts, in the world."),
     .parameters = RN_PARAMETERS(RN_PARAMETER_BONE("bone")),
     .results = RN_PARAMETERS({"position", N_("Position"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}), .act = bone_position},
    {"setBoneRotation", N_("Set Bone Rotation"), N_("Holds a bone at an angle, whatever is playing."), "aim look",
     .parameters = RN_PARAMETERS(
         RN_PARAMETER_BONE("bone"), {"degrees", N_("Angle"), NULL, &rn_type_number, RN_UNIT_DEGREES},
         {"inWorld", N_("In the World"), N_("Measures it in the world, and not from its parent."), &rn_type_bool}),
     .act = set_bone_rotation},
    {"clearBoneRotation", N_("Clear Bone Rotation"), N_("Gives a bone back to the animation."),
     .parameters = RN_PARAMETERS(RN_PARAMETER_BONE("bone")), .act = clear_bone_rotation},
    {"isPlaying", N_("Is Playing"), N_("Whether an animation is playing."), .kind = RN_MEMBER_CONDITION,
     .act = is_playing},
    {"animations", N_("Animations"), N_("The names of all its animations."), .kind = RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"names", N_("Names"), NULL, RN_LIST_OF(&rn_type_text)}), .act = list_animations},
    {0},
};

static const RnEvent events[] = {
    [SKELETON_EVENT] = {"skeletonEvent", N_("Skeleton Event"),
                        N_("The animation has come to an event, such as a footstep."),
                        .payload = RN_PARAMETERS({"name", N_("Name"), NULL, &rn_type_text},
                                                 {"number", N_("Number"), NULL, &rn_type_number},
                                                 {"text", N_("Text"), NULL, &rn_type_text}),
                        .filter_count = 1},
    [ANIMATION_FINISHED] = {"animationFinished", N_("Animation Finished"),
                            N_("An animation that does not loop has ended."), .payload = RN_PARAMETERS(ANIMATION),
                            .filter_count = 1},
    {0},
};

const RnDescriptor rn_skeleton_component = {
    .id = "skeleton",
    .label = N_("Skeleton"),
    .help = N_("Shows and animates a DragonBones or Spine skeleton."),
    .category = N_("Rendering"),
    .icon = "rn-bone-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Skeleton),
    .hooks = &(const RnComponentHooks){.attach = load,
                                       .start = run,
                                       .tick = tick,
                                       .cancel = cancel,
                                       .draw = draw,
                                       .hash = hash_state,
                                       .mirror = mirror,
                                       .free = unload},
};
