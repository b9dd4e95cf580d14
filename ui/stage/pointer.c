/* The pointer and the arrow keys. A drag only tries its changes on the tree, and edits the document when it ends. */
#include "ui/stage/stage-private.h"

enum {
    DRAG_THRESHOLD = 3,
    GRIP_REACH = 7,
    PICK_REACH = 4,
    MOST_DRAWN_IN_DRAG = 300,
};

static RnVec2 to_world(RnStage *self, double x, double y) {
    return rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
}

static int find_grip(RnStage *self, RnVec2 point) {
    const RnGrips *grips = rn_stage_grips(self);
    const RnStageGrip *grip = rn_grips_find(grips, point, GRIP_REACH / self->navigator.lens.zoom);
    return grip ? (int)(grip - (const RnStageGrip *)grips->grips->data) : -1;
}

/* A click takes a whole instance, and with Ctrl the part itself. */
static RnSceneObject *pick(RnStage *self, RnVec2 point, GdkModifierType keys) {
    RnSceneObject *object =
        rn_scenery_pick(self->scenery, rn_stage_tree(self), point, PICK_REACH / self->navigator.lens.zoom);
    RnSceneObject *selected = rn_workspace_selected_object(rn_panel_workspace(self));
    return object && object->instance && object != selected && !(keys & GDK_CONTROL_MASK) ? object->instance : object;
}

/* Whether it moves with the selection. A backdrop that holds other things does not take their place, as a group does.
 */
static bool is_in_selection(RnStage *self, RnSceneObject *object) {
    g_autoptr(GPtrArray) selected = rn_workspace_selected_objects(rn_panel_workspace(self));
    for (unsigned i = 0; i < selected->len; i++)
        if (selected->pdata[i] == object ||
            (rn_scene_object_is_inside(object, selected->pdata[i]) && rn_scene_object_is_group(selected->pdata[i])))
            return true;
    return false;
}

static void select_one(RnStage *self, RnSceneObject *object) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    if (object)
        g_ptr_array_add(objects, object);
    rn_stage_select(self, objects);
}

/* Dragging */

bool rn_stage_get_drag(RnStage *self, RnGripDrag *drag) {
    const RnStageHold *hold = &self->hold;
    if (hold->kind != RN_HOLD_GRIP || !hold->has_moved)
        return false;
    const RnGrips *grips = rn_stage_grips(self);
    if (grips->objects->len == 0 || hold->grip >= (int)grips->grips->len)
        return false;
    *drag = (RnGripDrag){
        .grip = hold->grip < 0 ? (RnStageGrip){RN_GRIP_BODY} : g_array_index(grips->grips, RnStageGrip, hold->grip),
        .from = hold->from,
        .to = hold->to,
        .grid = hold->keys & GDK_ALT_MASK ? 0 : rn_stage_grid(self),
        .is_constrained = hold->keys & GDK_SHIFT_MASK,
        .scales = hold->keys & GDK_CONTROL_MASK,
    };
    return true;
}

bool rn_stage_drag_is_heavy(RnStage *self) {
    return rn_stage_grips(self)->weight > MOST_DRAWN_IN_DRAG;
}

static void try_changes(RnStage *self, const GArray *changes) {
    RnSceneTree *tree = rn_workspace_tree(rn_panel_workspace(self));
    if (tree)
        rn_scene_tree_try(tree, changes);
    self->is_stale = true;
}

static void on_press(RnStage *self, double x, double y, GtkEventController *gesture) {
    gtk_widget_grab_focus(self->surface);
    self->has_menu_point = false;
    g_free(self->hold.clicked);
    self->hold =
        (RnStageHold){.from = to_world(self, x, y), .keys = gtk_event_controller_get_current_event_state(gesture)};
    RnStageHold *hold = &self->hold;
    if (!rn_stage_tree(self) || rn_tile_painter_is_open(self->painter))
        return;
    hold->grip = find_grip(self, hold->from);
    RnSceneObject *object = hold->grip < 0 ? pick(self, hold->from, hold->keys) : NULL;
    bool is_selected = object && is_in_selection(self, object), extends = hold->keys & GDK_SHIFT_MASK;
    if (object && !is_selected && !extends)
        select_one(self, object);
    else if (object)
        hold->clicked = g_strdup(object->id);
    hold->kind = hold->grip >= 0 || (object && (is_selected || !extends)) ? RN_HOLD_GRIP : RN_HOLD_BAND;
}

static void on_drag(RnStage *self, double x, double y, GtkGestureDrag *gesture) {
    RnStageHold *hold = &self->hold;
    RnVec2 start;
    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    hold->to = to_world(self, start.x + x, start.y + y);
    hold->keys = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    hold->has_moved |= hypot(x, y) >= DRAG_THRESHOLD;
    RnGripDrag drag;
    if (rn_stage_get_drag(self, &drag) && !rn_stage_drag_is_heavy(self)) {
        try_changes(self, NULL);
        g_autoptr(GArray) changes = rn_drag_changes(rn_stage_grips(self), &drag);
        try_changes(self, changes);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void finish_drag(RnStage *self, const RnGripDrag *drag) {
    static const char *const labels[] = {
        [RN_GRIP_BODY] = N_("Move"), [RN_GRIP_SIZE] = N_("Resize"), [RN_GRIP_TURN] = N_("Rotate")};
    try_changes(self, NULL);
    g_autofree char *label = drag->grip.figure
                                 ? g_strdup_printf(_("Change %s"), rn_translate(drag->grip.figure->first->label))
                                 : g_strdup(_(labels[drag->grip.kind]));
    rn_stage_change(self, label, NULL, rn_drag_changes(rn_stage_grips(self), drag));
}

static void finish_band(RnStage *self) {
    g_autoptr(GPtrArray) inside =
        rn_scenery_list_inside(self->scenery, rn_stage_tree(self), rn_rect_between(self->hold.from, self->hold.to));
    g_autoptr(GPtrArray) objects =
        self->hold.keys & GDK_SHIFT_MASK ? rn_workspace_selected_objects(rn_panel_workspace(self)) : g_ptr_array_new();
    for (unsigned i = 0; i < inside->len; i++) {
        RnSceneObject *object = inside->pdata[i];
        g_ptr_array_add(objects, object->instance ? object->instance : object);
    }
    rn_stage_select(self, objects);
}

static void finish_click(RnStage *self) {
    RnSceneObject *object = rn_scene_tree_find(rn_stage_tree(self), self->hold.clicked);
    g_autoptr(GPtrArray) selected = rn_workspace_selected_objects(rn_panel_workspace(self));
    if (!(self->hold.keys & GDK_SHIFT_MASK)) {
        if (object || self->hold.kind == RN_HOLD_BAND)
            select_one(self, object);
    } else if (object) {
        if (!g_ptr_array_remove(selected, object))
            g_ptr_array_add(selected, object);
        rn_stage_select(self, selected);
    }
}

static void let_go(RnStage *self) {
    if (self->hold.kind == RN_HOLD_GRIP && self->hold.has_moved)
        try_changes(self, NULL);
    self->hold.kind = RN_HOLD_NOTHING;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_release(RnStage *self) {
    RnGripDrag drag;
    if (self->hold.kind == RN_HOLD_NOTHING || !rn_stage_tree(self))
        return;
    if (rn_stage_get_drag(self, &drag))
        finish_drag(self, &drag);
    else if (!self->hold.has_moved)
        finish_click(self);
    else if (self->hold.kind == RN_HOLD_BAND)
        finish_band(self);
    let_go(self);
}

/* Clicking and hovering */

/* Returns whether there is a point of a figure there. */
static bool remove_point(RnStage *self, RnVec2 at) {
    int index = find_grip(self, at);
    const RnStageGrip *grip = index >= 0 ? &g_array_index(rn_stage_grips(self)->grips, RnStageGrip, index) : NULL;
    if (!grip || !grip->figure || !grip->figure->points || rn_figure_handle_adds(grip->figure, grip->handle))
        return false;
    GArray *changes = rn_field_changes_new();
    rn_figure_remove_point(grip->figure, grip->handle, changes);
    if (changes->len == 0)
        rn_workspace_say(rn_panel_workspace(self), _("A polygon needs at least three points"));
    rn_stage_change(self, _("Remove Point"), NULL, changes);
    return true;
}

static void on_click(RnStage *self, int count, double x, double y) {
    if (count == 2 && rn_stage_tree(self) && !rn_tile_painter_is_open(self->painter) && !self->hold.has_moved &&
        find_grip(self, to_world(self, x, y)) < 0 && !(self->hold.keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)))
        gtk_widget_activate_action(self->surface, "scene.open", NULL);
}

static void on_secondary_click(RnStage *self, int count, double x, double y) {
    RnVec2 at = to_world(self, x, y);
    gtk_widget_grab_focus(self->surface);
    let_go(self);
    if (!rn_stage_tree(self) || rn_tile_painter_is_open(self->painter) || remove_point(self, at))
        return;
    RnSceneObject *object = pick(self, at, 0);
    if (!object || !is_in_selection(self, object))
        select_one(self, object);
    rn_stage_update_actions(self);
    self->menu_point = at;
    self->has_menu_point = true;
    rn_show_object_menu(self->surface, (RnVec2){x, y});
}

static const char *cursor_of(const RnGrips *grips, const RnStageGrip *grip) {
    static const char *const by_eighth[] = {"ew-resize", "nwse-resize", "ns-resize", "nesw-resize"};
    if (grip->kind != RN_GRIP_SIZE)
        return grip->kind == RN_GRIP_TURN ? "grab" : "crosshair";
    const cairo_matrix_t *matrix = &grips->frame.matrix;
    double across = atan2(matrix->yx, matrix->xx), down = atan2(matrix->yy, matrix->xy);
    double angle = atan2(grip->side.x * sin(across) + grip->side.y * sin(down),
                         grip->side.x * cos(across) + grip->side.y * cos(down));
    return by_eighth[(lround(angle / G_PI_4) + 8) % 4];
}

static void on_motion(RnStage *self, double x, double y) {
    if (self->hold.kind != RN_HOLD_NOTHING || !rn_panel_workspace(self) || rn_tile_painter_is_open(self->painter))
        return;
    int hot = find_grip(self, to_world(self, x, y));
    const RnGrips *grips = rn_stage_grips(self);
    gtk_widget_set_cursor_from_name(self->surface,
                                    hot < 0 ? NULL : cursor_of(grips, &g_array_index(grips->grips, RnStageGrip, hot)));
    if (hot != self->hot)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hot = hot;
}

/* Keys */

static void nudge(RnStage *self, RnVec2 way, bool is_far) {
    double step = fmax(rn_stage_grid(self), 1) * (is_far ? 10 : 1);
    GArray *changes = rn_field_changes_new();
    rn_changes_transform(changes, rn_stage_grips(self)->objects, rn_matrix_shift((RnVec2){way.x * step, way.y * step}));
    rn_stage_change(self, _("Move"), "nudge", changes);
}

static gboolean on_key(RnStage *self, unsigned key, unsigned code, GdkModifierType state) {
    RnVec2 way = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    bool is_holding = self->hold.kind != RN_HOLD_NOTHING;
    if (rn_tile_painter_take_key(self->painter, key, state))
        return TRUE;
    if (key == GDK_KEY_Escape && is_holding)
        let_go(self);
    else if (key == GDK_KEY_Escape)
        select_one(self, NULL);
    else if (is_holding || (way.x == 0 && way.y == 0) || !rn_stage_tree(self))
        return is_holding;
    else if (state & GDK_ALT_MASK || !rn_panel_selection(self)->object)
        rn_navigator_pan(&self->navigator, (RnVec2){way.x * 60, way.y * 60});
    else
        nudge(self, way, state & GDK_SHIFT_MASK);
    return TRUE;
}

void rn_stage_listen(RnStage *self) {
    void *drag = rn_widget_listen(self->surface, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_release), self);
    rn_widget_listen(self->surface, gtk_gesture_click_new(), "released", G_CALLBACK(on_click), self);
    gtk_gesture_single_set_button(
        rn_widget_listen(self->surface, gtk_gesture_click_new(), "released", G_CALLBACK(on_secondary_click), self),
        GDK_BUTTON_SECONDARY);
    rn_widget_listen(self->surface, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), self);
    rn_widget_listen(self->surface, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
}
