/* What the player does with a Selection Box: clicks, boxes, commands and control groups. */
#include "runtime/components/camera/camera.h"
#include "runtime/components/pointer/draggable.h"
#include "runtime/components/pointer/selection-box.h"
#include "runtime/components/pointer/targets.h"
#include "runtime/input/players.h"
#include "runtime/render/image-sizes.h"
#include "runtime/world/field-path.h"
#include "runtime/world/state.h"

/* Under the whole of the interface. */
#define BOX_ORDER (-1e300)
#define BOX_LINE_WIDTH 1.5

static RnWorld *world_of(const RnSelectionBox *self) {
    return self->base.object->world;
}

static bool heeds_player(const RnSelectionBox *self) {
    return self->is_controllable && self->base.active && rn_object_exists(self->base.object) &&
           rn_component_is_running(&self->base);
}

bool rn_selection_box_is_busy(const RnSelectionBox *self) {
    RnFieldPlace flag;
    if (self->is_busy ||
        !rn_field_place_find(world_of(self), self->base.object, rn_text_string(self->busy_flag), &flag))
        return self->is_busy;
    RnTypeKind kind = flag.field->about.type->kind;
    return (kind == RN_TYPE_BOOL || kind == RN_TYPE_NUMBER) && rn_field_place_read(&flag).number != 0;
}

static bool is_held(const RnSelectionBox *self, const RnText *binding) {
    return rn_player_binding(world_of(self)->input, 0, binding, RN_KEY_NONE).down;
}

/* Notes a click on a unit or a press of a group. Returns whether it is the second of a pair. */
static bool repeats(RnSelectionBox *self, RnHandle unit, unsigned group) {
    gint64 now = world_of(self)->time.now[RN_CLOCK_REAL];
    bool is_second = unit.bits == self->last_clicked.bits && group == self->last_group &&
                     now - self->last_time <= rn_ticks_from_seconds(self->double_click_seconds);
    self->last_clicked = is_second ? RN_NONE : unit;
    self->last_group = is_second ? 0 : group;
    self->last_time = now;
    return is_second;
}

/* What is under the pointer */

static RnSelectable *unit_around(const RnObject *object) {
    while (object && !rn_object_get_active(object, &rn_selectable_component))
        object = object->parent;
    return object ? rn_object_get_active(object, &rn_selectable_component) : NULL;
}

static bool can_click(const RnSelectionBox *self, const RnSelectable *unit) {
    return unit->is_clickable && rn_selection_box_manages(self, unit);
}

/* The unit on top, or a button of the world that belongs to no unit, or else the nearest unit within the click radius.
 * A command can land on any unit, and a click only on one that it could select. */
static RnObject *find_under(const RnSelectionBox *self, RnAim *aim, bool is_command) {
    const GPtrArray *units = rn_world_instances(aim->world, &rn_selectable_component);
    const GArray *buttons = rn_aim_find_targets(aim);
    RnPick top = buttons->len > 0 ? g_array_index(buttons, RnPick, 0) : (RnPick){0}, pick;
    const RnSelectable *owner = unit_around(top.object);
    if (owner)
        top.object = is_command || can_click(self, owner) ? owner->base.object : top.object;
    RnObject *nearest = NULL;
    double least = self->click_radius / aim->projection.scale;
    for (unsigned i = 0; i < units->len; i++) {
        const RnSelectable *unit = units->pdata[i];
        RnObject *object = unit->base.object;
        if (is_command ? !rn_selectable_is_present(unit) : !can_click(self, unit))
            continue;
        if (rn_aim_hits_box(aim, object, rn_selectable_area(unit), &pick) && rn_pick_is_in_front(&pick, &top))
            top = pick;
        double distance = rn_vec2_distance(rn_object_world_position(object), aim->world_point);
        if (nearest ? distance < least : distance <= least) {
            nearest = object;
            least = distance;
        }
    }
    return top.object ? top.object : nearest;
}

static bool is_over_world(RnAim *aim) {
    const GArray *buttons = rn_aim_find_targets(aim);
    return rn_bounds_hold(aim->projection.area, aim->point) &&
           (buttons->len == 0 || g_array_index(buttons, RnPick, 0).layer == 0) && !rn_aim_find_seen(aim, false).object;
}

static bool is_over_draggable(RnAim *aim) {
    const GArray *buttons = rn_aim_find_targets(aim);
    for (unsigned i = 0; i < buttons->len; i++)
        if (rn_object_get_running(g_array_index(buttons, RnPick, i).object, &rn_draggable_component))
            return true;
    return false;
}

/* Clicks and boxes */

/* A unit's area is a turned rectangle. The two are apart if they are so along the sides of either. */
static bool touches(const RnSelectable *unit, RnBounds box) {
    cairo_matrix_t matrix = rn_object_matrix(unit->base.object);
    RnBounds area = rn_selectable_area(unit);
    return rn_bounds_meet(rn_bounds_transform(area, &matrix), box) &&
           cairo_matrix_invert(&matrix) == CAIRO_STATUS_SUCCESS &&
           rn_bounds_meet(rn_bounds_transform(box, &matrix), area);
}

static bool is_boxed(const RnSelectable *unit, const void *box) {
    return unit->is_in_box && touches(unit, *(const RnBounds *)box);
}

static bool is_same(const RnSelectable *unit, const void *other) {
    return unit == other;
}

typedef struct {
    const RnSelectable *example;
    RnBounds view;
} Kindred;

static bool is_kindred(const RnSelectable *unit, const void *data) {
    const Kindred *kindred = data;
    return unit->is_clickable && rn_selectable_is_same_kind(unit, kindred->example) && touches(unit, kindred->view);
}

static void click(RnSelectionBox *self, RnAim *aim, bool adds) {
    const RnObject *object = find_under(self, aim, false);
    RnSelectable *unit = object ? rn_object_get(object, &rn_selectable_component) : NULL;
    if (!unit || !can_click(self, unit)) {
        self->last_clicked = RN_NONE;
        if (!object && !adds && self->clears_on_miss)
            rn_selection_box_choose(self, NULL, NULL, false);
    } else if (repeats(self, object->handle, 0)) {
        rn_selection_box_choose(self, is_kindred, &(Kindred){unit, rn_projection_visible(&aim->projection)}, adds);
    } else if (adds) {
        rn_selectable_set(unit, !unit->is_selected);
        rn_selection_box_announce(self);
    } else {
        rn_selection_box_choose(self, is_same, unit, false);
    }
}

/* The box in the world, through the view that it began in, whose edges it keeps within. */
static bool find_box(const RnSelectionBox *self, const RnView *view, RnBounds *box, RnProjection *projection) {
    const RnInput *input = world_of(self)->input;
    for (const RnShot *shot = view->shots; shot < view->shots + view->shot_count; shot++) {
        if (shot->camera.bits != self->sweep.camera.bits || !shot->shows_world)
            continue;
        *projection = rn_shot_project(shot, view->stage_size, input->window_size);
        RnVec2 corner =
            rn_projection_to_world(projection, rn_center_within(input->pointer, (RnVec2){0}, projection->area));
        *box = rn_bounds_join((RnBounds){corner, corner}, (RnBounds){self->sweep.anchor, self->sweep.anchor});
        return true;
    }
    return false;
}

static void begin_sweep(RnSelectionBox *self, const RnCue *cue, RnAim *aim) {
    rn_aim_at(aim, cue->point);
    if (is_over_world(aim))
        self->sweep = (RnSweep){true, false, cue->key, cue->point, aim->world_point, aim->view.shots[aim->shot].camera};
    self->sweep.can_box = self->sweep.is_down && !is_over_draggable(aim);
    self->box_image_size = rn_world_image_size(aim->world, self->box_image);
}

static void move_sweep(RnSweep *sweep, RnVec2 point, double threshold) {
    if (sweep->is_down && rn_vec2_distance(point, sweep->start) > threshold)
        sweep->is_down = sweep->is_box = sweep->can_box;
}

static void end_sweep(RnSelectionBox *self, RnAim *aim) {
    bool adds = is_held(self, self->add_binding);
    RnProjection projection;
    RnBounds box;
    rn_aim_at(aim, self->sweep.start);
    if (!self->sweep.is_box)
        click(self, aim, adds);
    else if (find_box(self, &aim->view, &box, &projection))
        rn_selection_box_choose(self, is_boxed, &box, adds);
    self->sweep = (RnSweep){0};
}

void rn_selection_box_draw(const RnSelectionBox *self, RnDisplayList *list) {
    RnProjection projection;
    RnBounds box;
    if (!self->sweep.is_box || !heeds_player(self) || rn_selection_box_is_busy(self) ||
        !find_box(self, rn_display_list_view(list), &box, &projection))
        return;
    box = (RnBounds){rn_projection_to_screen(&projection, box.low), rn_projection_to_screen(&projection, box.high)};
    box = rn_bounds_intersect(box, projection.area);
    rn_display_list_begin_layer(list, true);
    if (rn_length(self->box_image) > 0) {
        rn_draw_sliced(list, self->box_image, self->box_image_size, self->box_slice, box, BOX_ORDER);
        return;
    }
    RnVec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    RnColor faint = (self->box_color & ~0xffu) | (self->box_color & 0xff) / 6;
    rn_display_list_add(list, &(RnItem){RN_ITEM_POLYGON, BOX_ORDER, faint, box.low, rn_bounds_size(box),
                                        .polygon = {corners, G_N_ELEMENTS(corners)}});
    rn_draw_frame(list, box, (RnVec2){1, 1}, BOX_LINE_WIDTH, self->box_color, BOX_ORDER);
}

/* Commands and control groups */

static bool command(RnSelectionBox *self, const RnCue *cue, RnAim *aim) {
    rn_aim_at(aim, cue->point);
    if (rn_selection_box_count(self) == 0 || !is_over_world(aim))
        return false;
    rn_selection_box_command(self, aim->world_point, find_under(self, aim, true));
    return true;
}

/* Through the camera that it is on, if it is on one. */
static void look_at(const RnSelectionBox *self, RnVec2 point) {
    RnWorld *world = world_of(self);
    RnCamera *camera =
        rn_object_get_active(self->base.object, &rn_scene_camera_component) ?: rn_world_primary_camera(world);
    if (!isfinite(point.x) || !isfinite(point.y))
        return;
    if (camera) {
        rn_camera_take_over(camera);
        rn_camera_frame(camera, (RnFraming){point, camera->zoom});
        rn_camera_cut(camera);
    } else {
        world->scene.camera = world->scene.previous_camera = point;
    }
}

/* A number that holds nobody does nothing, so that a slip of the finger costs no selection. */
static void press_group(RnSelectionBox *self, unsigned group) {
    RnVec2 middle;
    if (is_held(self, self->assign_binding)) {
        rn_selection_box_keep_group(self, group);
    } else if (rn_selection_box_find_group(self, group, &middle)) {
        rn_selection_box_recall_group(self, group, is_held(self, self->add_binding));
        if (repeats(self, RN_NONE, group))
            look_at(self, middle);
    }
}

static bool is_of(const RnSelectionBox *self, const RnCue *cue, const RnText *binding) {
    return rn_cue_is(world_of(self), cue, rn_text_string(binding));
}

static bool hear_press(RnSelectionBox *self, const RnCue *cue, RnAim *aim) {
    for (unsigned group = 1; group <= RN_CONTROL_GROUPS; group++) {
        char action[sizeof "group_9"];
        g_snprintf(action, sizeof action, "group_%u", group);
        if (rn_cue_is(aim->world, cue, action))
            press_group(self, group);
    }
    if (rn_selection_box_is_busy(self))
        return false;
    if (is_of(self, cue, self->select_binding) && !self->sweep.is_down)
        begin_sweep(self, cue, aim);
    else if (is_of(self, cue, self->command_binding))
        return command(self, cue, aim);
    if (!is_of(self, cue, self->clear_binding) || (!self->sweep.is_box && rn_selection_box_count(self) == 0))
        return false;
    if (!self->sweep.is_box)
        rn_selection_box_choose(self, NULL, NULL, false);
    self->sweep = (RnSweep){0};
    return true;
}

bool rn_selection_box_hear(RnSelectionBox *self, const RnCue *cue, RnAim *aim) {
    bool listens = heeds_player(self);
    if (self->sweep.is_down && (!listens || cue->kind == RN_CUE_CANCEL || rn_selection_box_is_busy(self)))
        self->sweep = (RnSweep){0};
    if (cue->kind == RN_CUE_MOVE && cue->key == RN_KEY_NONE)
        move_sweep(&self->sweep, cue->point, self->drag_threshold);
    else if (cue->kind == RN_CUE_RELEASE && self->sweep.is_down && cue->key == self->sweep.key &&
             (cue->key != RN_KEY_NONE || is_of(self, cue, self->select_binding)))
        end_sweep(self, aim);
    return listens && cue->kind == RN_CUE_PRESS && hear_press(self, cue, aim);
}
