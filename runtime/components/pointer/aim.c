#include "runtime/components/pointer/aim.h"

#include "runtime/components/pointer/interactable.h"
#include "runtime/components/pointer/masks.h"
#include "runtime/components/pointer/selectable.h"
#include "runtime/input/devices.h"
#include "runtime/interface/interface.h"
#include "runtime/particles/service.h"
#include "runtime/physics/bodies.h"
#include "runtime/render/hits.h"
#include "runtime/render/sorting.h"
#include "runtime/world/cameras.h"
#include "runtime/world/state.h"

enum {
    WORLD_LAYER,
    INSET_HUD_LAYER,
    FIRST_HUD_LAYER,
    INTERFACE_LAYER = FIRST_HUD_LAYER + RN_MAX_SHOTS,
};

/* What is fainter than this is not seen. */
#define LEAST_OPACITY 0.25

void rn_aim_init(RnAim *aim, RnWorld *world) {
    *aim = (RnAim){.world = world,
                   .masks = rn_masks_new(),
                   .scratch = rn_display_list_new(),
                   .picks = g_array_new(FALSE, FALSE, sizeof(RnPick))};
}

void rn_aim_clear(RnAim *aim) {
    rn_masks_free(aim->masks);
    rn_display_list_free(aim->scratch);
    g_array_unref(aim->picks);
}

void rn_aim_at(RnAim *aim, RnVec2 point) {
    RnVec2 window_size = aim->world->input->window_size;
    rn_world_view(aim->world, 1, &aim->view);
    aim->point = point;
    aim->shot = rn_view_shot_at(&aim->view, window_size, point);
    aim->projection = rn_shot_project(&aim->view.shots[aim->shot], aim->view.stage_size, window_size);
    aim->world_point = rn_projection_to_world(&aim->projection, point);
}

bool rn_object_is_shown(const RnObject *object) {
    bool is_shown = rn_object_is_searchable(object) && !object->own.done;
    for (; object && is_shown; object = object->parent)
        is_shown = object->own.visible;
    return is_shown;
}

/* Where objects are */

typedef struct {
    RnPlacement placement;
    cairo_matrix_t to_screen;
    unsigned shot, layer;
    RnVec2 point; /* The aim's, in the object's own space. */
} Sighting;

static bool locate(const RnAim *aim, const RnObject *object, Sighting *sighting) {
    const RnView *view = &aim->view;
    RnPlacement *placement = &sighting->placement;
    *sighting = (Sighting){rn_object_placement(object, 1), .shot = aim->shot};
    if (placement->on_screen) {
        rn_placement_enlarge(placement, rn_interface_scale(aim->world));
        sighting->shot = view->primary;
        sighting->layer = INTERFACE_LAYER;
    } else if (placement->camera.bits != 0) {
        unsigned shot = 0;
        while (shot < view->shot_count && view->shots[shot].camera.bits != placement->camera.bits)
            shot++;
        if (shot == view->shot_count)
            return false;
        sighting->shot = shot;
        sighting->layer = view->shots[shot].is_inset ? INSET_HUD_LAYER : FIRST_HUD_LAYER + shot;
    }
    return rn_placement_on_screen(placement, view, sighting->shot, aim->world->input->window_size,
                                  &sighting->to_screen);
}

bool rn_aim_to_screen(const RnAim *aim, const RnObject *object, cairo_matrix_t *matrix) {
    Sighting sighting;
    if (!locate(aim, object, &sighting))
        return false;
    *matrix = sighting.to_screen;
    return true;
}

/* A camera's child is pinned by its own position, so its parent's matrix would not do. Three trials give any. */
bool rn_aim_from_position(const RnAim *aim, const RnObject *object, cairo_matrix_t *matrix) {
    const double step = 1024;
    const RnVec2 trials[] = {{0, 0}, {step, 0}, {0, step}};
    cairo_matrix_t found[G_N_ELEMENTS(trials)];
    RnObject stand_in = *object;
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        stand_in.own.pose.x = trials[i].x;
        stand_in.own.pose.y = trials[i].y;
        if (!rn_aim_to_screen(aim, &stand_in, &found[i]))
            return false;
    }
    double x = found[0].x0, y = found[0].y0;
    cairo_matrix_init(matrix, (found[1].x0 - x) / step, (found[1].y0 - y) / step, (found[2].x0 - x) / step,
                      (found[2].y0 - y) / step, x, y);
    return true;
}

/* Returns false if the object could not show at the point, wherever it was. */
static bool sight(const RnAim *aim, const RnObject *object, Sighting *sighting) {
    if (!locate(aim, object, sighting))
        return false;
    bool is_in_view = sighting->layer >= FIRST_HUD_LAYER ||
                      (sighting->shot == aim->shot && rn_bounds_hold(aim->projection.area, aim->point));
    cairo_matrix_t inwards = sighting->to_screen;
    if (!is_in_view || (sighting->placement.on_screen && !rn_bounds_hold(sighting->placement.clip, aim->point)) ||
        cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return false;
    sighting->point = rn_vec2_transform(aim->point, &inwards);
    return true;
}

/* Shapes */

static bool item_holds(const RnAim *aim, const RnObject *object, const RnItem *item, RnVec2 point) {
    RnVec2 share = {(point.x - item->corner.x) / item->size.x, (point.y - item->corner.y) / item->size.y};
    bool is_in_box = rn_bounds_hold((RnBounds){.high = {1, 1}}, share);
    switch (item->kind) {
    case RN_ITEM_POLYGON:
        return rn_polygon_holds(item->polygon.points, item->polygon.count, point);
    case RN_ITEM_LINE:
        return rn_line_holds(item, point);
    case RN_ITEM_MESH:
        return rn_mesh_holds(item, point);
    case RN_ITEM_RIBBON:
        return rn_ribbon_holds(item, point, 0);
    case RN_ITEM_ELLIPSE:
        return rn_vec2_distance(share, (RnVec2){0.5, 0.5}) <= 0.5;
    case RN_ITEM_TILES:
        return rn_bounds_hold(rn_object_own_box(object), point);
    case RN_ITEM_IMAGE: {
        if (item->image.borders.scale > 0)
            return is_in_box;
        RnVec2 low = item->image.part.low, part = rn_bounds_size(item->image.part);
        share = part.x > 0 ? (RnVec2){low.x + share.x * part.x, low.y + share.y * part.y} : share;
        return is_in_box && rn_masks_is_solid(aim->masks, aim->world->package, item->text, share);
    }
    default:
        return is_in_box;
    }
}

static bool collider_holds(RnObject *object, RnVec2 point) {
    RnBodyPlan plan;
    rn_body_make_plan(object, &plan);
    const RnOutline *outline = &plan.outline;
    point = (RnVec2){point.x / plan.stretch.x, point.y / plan.stretch.y};
    if (plan.tiles)
        return rn_bounds_hold(rn_object_own_box(object), point);
    return outline->point_count > 0 ? rn_polygon_holds(outline->points, outline->point_count, point)
                                    : rn_vec2_distance(point, outline->center) <= outline->radius;
}

/* Pictures */

typedef struct {
    bool draws, is_hit, is_seen;
    RnPick top; /* Of all that is drawn. */
} Survey;

static double opacity_of(const RnItem *item) {
    return item->kind == RN_ITEM_IMAGE   ? item->image.opacity
           : item->kind == RN_ITEM_TILES ? 1
                                         : (item->color & 0xff) / 255.0;
}

/* Sparkles and markers are no part of what they adorn. */
static bool is_picture(const RnComponent *component) {
    const RnDescriptor *descriptor = component->type->descriptor;
    return component->active && component->type->hooks->draw && descriptor != &rn_interactable_component &&
           descriptor != &rn_selectable_component && descriptor != &rn_particle_emitter_component;
}

/* Creation order stands in for the sequence of items, which follows it. */
static RnPick depth_of(const RnAim *aim, const RnObject *object, const Sighting *sighting, const RnItem *item) {
    RnDepth depth = rn_item_depth(item, &sighting->placement, true);
    depth.sequence = (unsigned)object->serial;
    return (RnPick){NULL, sighting->layer, depth, object,
                    sighting->layer == WORLD_LAYER && aim->view.shots[aim->shot].sorts_by_y};
}

static RnDepthPath path_of(const RnPick *pick, RnDepth *groups) {
    bool sorts_by_y = pick->camera_sorts_by_y;
    RnDepthPath path = {groups, rn_object_group_depths(pick->drawer, 1, &sorts_by_y, groups), pick->depth};
    path.own.foot = sorts_by_y ? path.own.foot : 0;
    return path;
}

static int compare_depths(const RnPick *first, const RnPick *second) {
    RnDepth groups[2][RN_MAX_GROUP_DEPTHS];
    const RnDepthPath paths[] = {path_of(first, groups[0]), path_of(second, groups[1])};
    return rn_depth_path_compare(&paths[0], &paths[1]);
}

static void survey_own(RnAim *aim, const RnObject *object, const Sighting *sighting, Survey *survey) {
    rn_display_list_begin_alone(aim->scratch, &aim->view, object, &sighting->placement);
    for (const RnComponent *component = object->components; component; component = component->next)
        if (is_picture(component))
            component->type->hooks->draw(component, aim->scratch, 1);
    for (unsigned i = 0; i < rn_display_list_length(aim->scratch); i++) {
        RnItem item = rn_display_list_item(aim->scratch, i);
        if (item.is_detached || (item.shot != 0 && item.shot != aim->shot + 1))
            continue;
        RnPick depth = depth_of(aim, object, sighting, &item);
        bool is_hit = item_holds(aim, object, &item, sighting->point);
        survey->top = !survey->draws || compare_depths(&depth, &survey->top) > 0 ? depth : survey->top;
        survey->draws = true;
        survey->is_hit |= is_hit;
        survey->is_seen |= is_hit && opacity_of(&item) >= LEAST_OPACITY;
    }
}

static void survey_descendants(RnAim *aim, const RnObject *object, Survey *survey) {
    RN_FOR_EACH (link, &object->children) {
        const RnObject *child = RN_CONTAINER(link, RnObject, sibling);
        Sighting sighting;
        if (child->own.visible && rn_object_is_searchable(child) && sight(aim, child, &sighting)) {
            survey_own(aim, child, &sighting, survey);
            survey_descendants(aim, child, survey);
        }
    }
}

static Survey survey_object(RnAim *aim, RnObject *object, const Sighting *sighting, RnPick *pick) {
    Survey survey = {.top = depth_of(aim, object, sighting, &(RnItem){0})};
    survey_own(aim, object, sighting, &survey);
    if (!survey.draws)
        survey_descendants(aim, object, &survey);
    *pick = survey.top;
    pick->object = object;
    pick->layer = sighting->layer;
    return survey;
}

bool rn_aim_hits_box(RnAim *aim, RnObject *object, RnBounds box, RnPick *pick) {
    Sighting sighting;
    if (!sight(aim, object, &sighting) || !rn_bounds_hold(box, sighting.point))
        return false;
    survey_object(aim, object, &sighting, pick);
    return true;
}

bool rn_aim_hits(RnAim *aim, RnObject *object, RnHitArea area, RnPick *pick) {
    RnBounds box = rn_bounds_around((RnVec2){0}, (RnVec2){object->own.width / 2, object->own.height / 2});
    Sighting sighting;
    if (area == RN_HIT_BOX)
        return rn_aim_hits_box(aim, object, box, pick);
    if (!sight(aim, object, &sighting) || (area == RN_HIT_COLLIDER && !collider_holds(object, sighting.point)))
        return false;
    Survey survey = survey_object(aim, object, &sighting, pick);
    return area == RN_HIT_COLLIDER || (survey.draws ? survey.is_hit : rn_bounds_hold(box, sighting.point));
}

/* Of two that are as one, such as a group and the child that it is seen by, the newer is in front. */
bool rn_pick_is_in_front(const RnPick *pick, const RnPick *other) {
    if (!other->object || pick->layer != other->layer)
        return !other->object || pick->layer > other->layer;
    int order = compare_depths(pick, other);
    return order != 0 ? order > 0 : pick->object->serial > other->object->serial;
}

RnPick rn_aim_find_seen(RnAim *aim, bool in_world) {
    const GPtrArray *all = aim->world->objects.all;
    RnPick best = {0};
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *object = all->pdata[i];
        Sighting sighting;
        Survey survey = {0};
        if ((!in_world && rn_object_is_in_world(object)) || !rn_object_is_shown(object) ||
            !sight(aim, object, &sighting))
            continue;
        survey_own(aim, object, &sighting, &survey);
        RnPick pick = survey.top;
        pick.object = object;
        best = survey.is_seen && rn_pick_is_in_front(&pick, &best) ? pick : best;
    }
    return best;
}
