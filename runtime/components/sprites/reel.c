/* What a state of a Sprite Animator looks like. */
#include "runtime/components/sprites/animator.h"

#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/render/image-sizes.h"

/* As with clips, the letter case is free. */
static RnValue look_up(const RnMap *map, const char *state) {
    RnText *key;
    RnValue value;
    for (uint32_t cursor = 0; map && rn_map_next(map, &cursor, &key, &value);)
        if (g_ascii_strcasecmp(rn_text_string(key), state) == 0)
            return value;
    return (RnValue){0};
}

static RnText *find_home(RnAnimator *animator) {
    RnText *image = rn_sprite_image(animator->base.object);
    if (!rn_text_equal(image, animator->put_image)) {
        rn_component_set_text(&animator->base, &animator->home, image);
        rn_component_set_text(&animator->base, &animator->put_image, image);
    }
    return animator->home;
}

RnReel rn_reel_find(RnAnimator *animator, const char *state) {
    RnText *home = find_home(animator), *own = look_up(animator->sprites, state).text;
    const RnList *images = look_up(animator->sequences, state).list;
    if (rn_length(images) > 0)
        return (RnReel){rn_length(images), true, images};
    RnReel reel = {.loops = true, .image = rn_length(own) > 0 ? own : home};
    reel.sheet = rn_world_sprite_sheet(animator->base.object->world, reel.image);
    reel.clip = rn_sprite_sheet_find_clip(reel.sheet, state);
    if (reel.clip) {
        reel.count = reel.clip->step_count;
        reel.loops = reel.clip->loops;
    } else if (rn_length(own) > 0) {
        reel.count = reel.sheet ? MAX(reel.sheet->frame_count, 1) : 1;
    }
    return reel;
}

static const RnSpriteFrame *frame_at(const RnReel *reel, unsigned step) {
    if (!reel->sheet || reel->sheet->frame_count == 0)
        return NULL;
    return &reel->sheet->frames[reel->clip ? reel->clip->steps[step] : step];
}

double rn_reel_seconds(const RnReel *reel, const RnAnimator *animator) {
    const RnSpriteFrame *frame = frame_at(reel, animator->step);
    const double fps = reel->clip ? reel->clip->fps : RN_DEFAULT_FPS;
    return animator->fps > 0 ? 1 / animator->fps : frame ? rn_sprite_frame_seconds(frame, fps) : 1 / fps;
}

void rn_reel_show(const RnReel *reel, RnAnimator *animator) {
    const RnSpriteFrame *frame = frame_at(reel, animator->step);
    RnText *image = reel->images ? rn_list_get(reel->images, animator->step).text : reel->image;
    if (frame && reel->clip && reel->clip->unknown)
        rn_component_warn(&animator->base, _("The clip “%.100s” lists “%.100s”, which is no frame of %.200s."),
                          reel->clip->name, reel->clip->unknown, rn_text_string(image));
    rn_component_set_text(&animator->base, &animator->put_image, image);
    rn_sprite_show(animator->base.object, image, frame ? frame->name : "");
}
