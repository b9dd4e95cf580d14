#include "runtime/components/rendering/sprite-renderer.h"

#include "runtime/components/simulation/soft-body2d.h"
#include "runtime/components/sprites/parallax.h"
#include "runtime/net/mirror.h"
#include "runtime/render/image-sizes.h"
#include "runtime/render/items.h"

#include <math.h>

enum {
    COLLECT_MILLISECONDS = 250
};

/* Appearing and vanishing each have their own list of styles, and both start with Fade. */
enum {
    FADE,
    POP = 1,
    SCALE,
    SHRINK = 1,
};

typedef struct {
    RnActivity activity;
    bool vanishes; /* With the activity over, this leaves the sprite unseen. */
    bool fades, scales, overshoots;
    bool hides, marks_done;
    int style;
    gint64 start, length; /* Ticks. */
} Animation;

typedef struct {
    RnComponent base;
    RnText *image, *frame;
    int blend; /* RnBlend. */
    double render_order, opacity, tint_amount;
    RnColor tint;
    RnVec2 pivot;
    bool flip_x, flip_y, smoothing;
    Animation animation;
} Sprite;

enum {
    APPEAR_COMPLETE,
    VANISH_COMPLETE,
};

static const RnSpriteSheet *sheet_of(const Sprite *self) {
    return rn_length(self->frame) > 0 ? rn_world_sprite_sheet(self->base.object->world, self->image) : NULL;
}

static const RnSpriteFrame *frame_of(const Sprite *self) {
    return rn_sprite_sheet_find_frame(sheet_of(self), rn_text_string(self->frame));
}

static void attach(RnComponent *component) {
    component->dirty = 1;
    rn_world_check_image(component->object->world, ((Sprite *)component)->image);
}

static void cancel(RnComponent *component) {
    Sprite *self = (Sprite *)component;
    rn_activity_end(&self->base, &self->animation.activity, false);
    self->animation = (Animation){0};
}

static void animate(Sprite *self, Animation animation, double duration_ms, double delay_ms) {
    cancel(&self->base);
    self->animation = animation;
    self->animation.start = rn_component_now(&self->base) + rn_ticks_from_seconds(delay_ms / 1000);
    self->animation.length = rn_ticks_from_seconds(duration_ms / 1000);
    rn_activity_begin(&self->base, &self->animation.activity);
}

static void appear(void *holder, RnCall *call) {
    Sprite *self = holder;
    int style = (int)call->args[0].number;
    self->base.object->own.visible = true;
    rn_object_set_done(self->base.object, false);
    animate(self,
            (Animation){.style = style, .fades = style == FADE, .scales = style != FADE, .overshoots = style == POP},
            call->args[1].number, call->args[2].number);
}

static void vanish(void *self, RnCall *call) {
    int style = (int)call->args[0].number;
    animate(self,
            (Animation){.vanishes = true,
                        .style = style,
                        .fades = style == FADE,
                        .scales = style == SHRINK,
                        .hides = call->args[3].number != 0,
                        .marks_done = call->args[4].number != 0},
            call->args[1].number, call->args[2].number);
}

static void begin_collect(Sprite *self, double duration_ms) {
    animate(self,
            (Animation){
                .vanishes = true, .style = SHRINK, .fades = true, .scales = true, .hides = true, .marks_done = true},
            duration_ms, 0);
}

static void collect(void *self, RnCall *call) {
    begin_collect(self, call->args[0].number);
}

bool rn_sprite_collect(RnObject *object) {
    Sprite *self = rn_object_get_active(object, &rn_sprite_renderer_component);
    if (self)
        begin_collect(self, COLLECT_MILLISECONDS);
    return self;
}

void rn_sprite_restore(RnObject *object) {
    Sprite *self = rn_object_get(object, &rn_sprite_renderer_component);
    if (self)
        cancel(&self->base);
}

static void tick(RnComponent *component) {
    Sprite *self = (Sprite *)component;
    Animation *animation = &self->animation;
    if (component->dirty && rn_length(self->frame) > 0 && !frame_of(self))
        rn_component_warn(component, _("%.200s has no frame “%.100s”, so all of it shows."),
                          rn_text_string(self->image), rn_text_string(self->frame));
    component->dirty = 0;
    if (!animation->activity.running || rn_component_now(component) < animation->start + animation->length)
        return;
    rn_component_emit(component, animation->vanishes ? VANISH_COMPLETE : APPEAR_COMPLETE,
                      RN_VALUES(RN_NUMBER(animation->style), RN_BOOL(animation->hides)));
    rn_activity_end(component, &animation->activity, true);
    if (animation->marks_done)
        rn_object_set_done(component->object, true);
    /* Once the object is hidden the sprite is whole again, so that showing the object shows it. */
    if (animation->hides) {
        component->object->own.visible = false;
        cancel(&self->base);
    }
}

/* How much of the sprite is there, from 0 to 1, and a little over in a pop. */
static double presence_of(const Sprite *self, double blend) {
    const Animation *animation = &self->animation;
    if (!animation->activity.running)
        return !animation->vanishes;
    double time = (double)(rn_component_now(&self->base) - animation->start) - (1 - blend);
    double part = CLAMP(time / (double)MAX(animation->length, 1), 0, 1), left = 1 - part;
    if (animation->vanishes)
        return 1 - part * part;
    const double overshoot = 1.7;
    return animation->overshoots ? 1 + left * left * (overshoot - (overshoot + 1) * left) : 1 - left * left;
}

/* The box stands for the frame as it was before it was trimmed. */
static void cut_out(RnItem *item, const RnSpriteFrame *frame, RnVec2 image_size) {
    const RnVec2 scale = {item->size.x / frame->full.x, item->size.y / frame->full.y};
    const RnVec2 far = rn_vec2_add(frame->corner, frame->size);
    item->corner.x =
        (isnan(frame->pivot.x) ? item->corner.x : -item->size.x * frame->pivot.x) + frame->offset.x * scale.x;
    item->corner.y =
        (isnan(frame->pivot.y) ? item->corner.y : -item->size.y * frame->pivot.y) + frame->offset.y * scale.y;
    item->size = (RnVec2){frame->size.x * scale.x, frame->size.y * scale.y};
    item->image.part = (RnBounds){{frame->corner.x / image_size.x, frame->corner.y / image_size.y},
                                  {far.x / image_size.x, far.y / image_size.y}};
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Sprite *self = (const Sprite *)component;
    const RnObjectFields *own = &component->object->own;
    double presence = presence_of(self, blend), scale = self->animation.scales ? presence : 1;
    RnVec2 size = {own->width * (self->flip_x ? -scale : scale), own->height * (self->flip_y ? -scale : scale)};
    if (rn_length(self->image) == 0 || presence <= 0)
        return;
    RnItem item = {
        .kind = RN_ITEM_IMAGE,
        .order = self->render_order,
        .color = self->tint,
        .corner = {-size.x * self->pivot.x, -size.y * self->pivot.y},
        .size = size,
        .text = rn_text_string(self->image),
        .image = {self->opacity * (self->animation.fades ? presence : 1), self->tint_amount, self->smoothing},
        .blend = self->blend,
    };
    const RnSpriteSheet *sheet = sheet_of(self);
    const RnSpriteFrame *frame = rn_sprite_sheet_find_frame(sheet, rn_text_string(self->frame));
    if (frame)
        cut_out(&item, frame, sheet->image_size);
    if (!rn_soft_body2d_stand_in(component->object, list, &item, blend) &&
        !rn_parallax_add(component->object, list, &item, (RnVec2){own->width, own->height}, blend))
        rn_display_list_add(list, &item);
}

static void mirror(RnComponent *component, RnMirror *mirror) {
    Animation *animation = &((Sprite *)component)->animation;
    bool *const flags[] = {&animation->activity.running, &animation->vanishes, &animation->fades, &animation->scales,
                           &animation->overshoots};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        rn_mirror_flag(mirror, flags[i]);
    rn_mirror_time(mirror, &animation->start);
    unsigned length = rn_mirror_count(mirror, (unsigned)MIN(animation->length, G_MAXINT), G_MAXINT);
    animation->length = mirror->reader ? length : animation->length;
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Animation *animation = &((const Sprite *)component)->animation;
    hash = rn_hash_mix(hash, animation->activity.running | animation->vanishes << 1 | animation->hides << 2 |
                                 animation->marks_done << 3 | animation->style << 4);
    return rn_hash_mix(hash, animation->start + animation->length);
}

static void set_sprite(void *holder, RnCall *call) {
    Sprite *self = holder;
    RnObject *object = self->base.object;
    rn_component_set_text(&self->base, &self->image, call->args[0].text);
    /* A frame's name is kept for a sheet that has it too, such as another colour of one character. */
    const RnSpriteFrame *frame = frame_of(self);
    if (!frame)
        rn_component_set_text(&self->base, &self->frame, NULL);
    RnVec2 size = frame ? frame->full : rn_world_image_size(object->world, self->image);
    if (call->args[1].number == 0 && size.x > 0) {
        object->own.width = size.x;
        object->own.height = size.y;
        rn_object_moved(object);
    }
}

RnText *rn_sprite_image(const RnObject *object) {
    const Sprite *self = rn_object_get(object, &rn_sprite_renderer_component);
    return self ? self->image : NULL;
}

void rn_sprite_show(RnObject *object, RnText *image, const char *frame) {
    Sprite *self = rn_object_get(object, &rn_sprite_renderer_component);
    if (!self)
        return;
    rn_component_set_text(&self->base, &self->image, image);
    if (g_str_equal(rn_text_string(self->frame), frame))
        return;
    rn_release(rn_component_heap(&self->base), self->frame);
    self->frame = rn_text_from_string(rn_component_heap(&self->base), frame);
}

void rn_sprite_set_flipped(RnObject *object, bool flipped) {
    Sprite *self = rn_object_get(object, &rn_sprite_renderer_component);
    if (self)
        self->flip_x = flipped;
}

bool rn_sprite_is_flipped(const RnObject *object) {
    const Sprite *self = rn_object_get(object, &rn_sprite_renderer_component);
    return self && self->flip_x;
}

static void set_flip(void *self, RnCall *call) {
    ((Sprite *)self)->flip_x = call->args[0].number != 0;
    ((Sprite *)self)->flip_y = call->args[1].number != 0;
}

static void set_alpha(void *self, RnCall *call) {
    ((Sprite *)self)->opacity = call->args[0].number;
}

static void set_tint(void *self, RnCall *call) {
    ((Sprite *)self)->tint = rn_color_from_number(call->args[0].number);
    ((Sprite *)self)->tint_amount = call->args[1].number;
}

static void has_sprite(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_length(((Sprite *)self)->image) > 0);
}

static void sprite_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_text_equal(((Sprite *)self)->image, call->args[0].text));
}

static void is_animating(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Sprite *)self)->animation.activity.running);
}

#define FRACTION(initial) &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = (initial)
#define MILLISECONDS(id, label, initial) \
    { id, label, NULL, &rn_type_number, RN_UNIT_MILLISECONDS, .maximum = INFINITY, .default_number = (initial) }
#define TIMING MILLISECONDS("durationMs", N_("Duration"), 300), MILLISECONDS("delayMs", N_("Delay"), 0)
#define APPEAR_STYLE \
    { "style", N_("Style"), NULL, &rn_type_text, .choices = RN_CHOICES("fade", "pop", "scale") }
#define VANISH_STYLE \
    { "style", N_("Style"), NULL, &rn_type_text, .choices = RN_CHOICES("fade", "shrink") }
#define IMAGE \
    { "assetId", N_("Image"), NULL, &rn_type_asset, .hint = RN_HINT_IMAGE }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"assetLibraryId", N_("Sprite"), N_("The image that fills the object’s box."), &rn_type_asset,
      .hint = RN_HINT_IMAGE},
     .offset = offsetof(Sprite, image),
     .dirty_mask = 1},
    {{"frame", N_("Sheet Frame"), N_("The name or number of a frame of the image’s sheet. With none, all of it shows."),
      &rn_type_text, .hint = RN_HINT_FRAME},
     .offset = offsetof(Sprite, frame),
     .dirty_mask = 1},
    RN_FIELD_RENDER_ORDER(Sprite),
    {{"smoothing", N_("Smoothing"), N_("Blends pixels when it is scaled or turned. Switch it off for pixel art."),
      &rn_type_bool, .default_number = true},
     .offset = offsetof(Sprite, smoothing)},
    {{"opacity", N_("Opacity"), N_("0 is invisible, and 1 is solid."), FRACTION(1)},
     N_("Colour"),
     offsetof(Sprite, opacity)},
    {{"tint", N_("Tint"), N_("A flat colour that is laid over the image."), &rn_type_color, .default_text = "#ffffff"},
     N_("Colour"),
     offsetof(Sprite, tint)},
    {{"tintAmount", N_("Tint Amount"), N_("0 shows the image, and 1 only the tint."), FRACTION(0)},
     N_("Colour"),
     offsetof(Sprite, tint_amount)},
    RN_FIELD_BLEND_MODE(Sprite, N_("Colour")),
    {{"flipX", N_("Flip X"), N_("Mirrors it left to right."), &rn_type_bool},
     N_("Placement"),
     offsetof(Sprite, flip_x)},
    {{"flipY", N_("Flip Y"), N_("Mirrors it top to bottom."), &rn_type_bool},
     N_("Placement"),
     offsetof(Sprite, flip_y)},
    {{"pivotX", N_("Pivot X"), N_("What part of the image is at the object’s position: 0 its left edge, 1 its right."),
      FRACTION(0.5)},
     N_("Placement"),
     offsetof(Sprite, pivot.x)},
    {{"pivotY", N_("Pivot Y"), N_("What part of the image is at the object’s position: 0 its top, 1 its bottom."),
      FRACTION(0.5)},
     N_("Placement"),
     offsetof(Sprite, pivot.y)},
    {{0}},
};

static const RnMember members[] = {
    {"appear", N_("Appear"), N_("Shows the object, with an animation."), "fade in show pop", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(APPEAR_STYLE, TIMING), .act = appear},
    {"vanish", N_("Vanish"), N_("Fades or shrinks the sprite away."), "fade out hide disappear",
     .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(
         VANISH_STYLE, TIMING,
         {"hide", N_("Hide"), N_("Hides the whole object at the end."), &rn_type_bool, .default_number = true},
         {"markDone", N_("Mark Done"), N_("From the end on, the object collides with nothing."), &rn_type_bool}),
     .act = vanish},
    {"collect", N_("Collect"), N_("Shrinks and fades it away, then hides the object and marks it done."), NULL,
     .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(MILLISECONDS("durationMs", N_("Duration"), COLLECT_MILLISECONDS)), .act = collect},
    {"setSprite", N_("Set Sprite"), N_("Shows another image."), "picture texture",
     .parameters =
         RN_PARAMETERS(IMAGE, {"preserveSize", N_("Keep Size"), N_("Otherwise the object takes the size of the image."),
                               &rn_type_bool, .default_number = true}),
     .act = set_sprite},
    {"setFlip", N_("Set Flip"), N_("Mirrors the image."), "face",
     .parameters = RN_PARAMETERS({"flipped", N_("Flip X"), NULL, &rn_type_bool, .default_number = true},
                                 {"flipY", N_("Flip Y"), NULL, &rn_type_bool}),
     .act = set_flip},
    {"setAlpha", N_("Set Opacity"), N_("Makes it more or less see-through."), "alpha transparent",
     .parameters = RN_PARAMETERS({"value", N_("Opacity"), NULL, FRACTION(1)}), .act = set_alpha},
    {"setTint", N_("Set Tint"), N_("Lays a flat colour over the image."), "flash color",
     .parameters = RN_PARAMETERS({"color", N_("Colour"), NULL, &rn_type_color, .default_text = "#ffffff"},
                                 {"amount", N_("Amount"), NULL, FRACTION(1)}),
     .act = set_tint},
    {"hasSprite", N_("Has Sprite"), N_("Whether an image has been chosen."), NULL, RN_MEMBER_CONDITION,
     .act = has_sprite},
    {"spriteIs", N_("Sprite Is"), N_("Whether it shows a certain image."), NULL, RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(IMAGE), .act = sprite_is},
    {"isAnimating", N_("Is Animating"), N_("Whether it is appearing or vanishing."), NULL, RN_MEMBER_CONDITION,
     .act = is_animating},
    {0},
};

static const RnEvent events[] = {
    [APPEAR_COMPLETE] = {"appearComplete", N_("Appear Complete"), N_("It has finished appearing."), NULL,
                         RN_PARAMETERS(APPEAR_STYLE)},
    [VANISH_COMPLETE] = {"vanishComplete", N_("Vanish Complete"), N_("It has finished vanishing, or being collected."),
                         NULL, RN_PARAMETERS(VANISH_STYLE, {"hidden", N_("Hidden"), NULL, &rn_type_bool})},
    {0},
};

const RnDescriptor rn_sprite_renderer_component = {
    .id = "spriteRenderer",
    .label = N_("Sprite Renderer"),
    .help = N_("Shows an image, and can fade, tint and flip it."),
    .category = N_("Rendering"),
    .icon = "image-x-generic-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .cautions = RN_CAUTIONS({N_("It has no image yet. Choose one, or drag one from the library onto the stage."),
                             "{\"assetLibraryId\": \"\"}"}),
    .size = sizeof(Sprite),
    .hooks =
        &(const RnComponentHooks){
            .attach = attach, .tick = tick, .cancel = cancel, .draw = draw, .hash = hash_state, .mirror = mirror},
};
