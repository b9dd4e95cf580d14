/* The widget, its view and its painting. */
#include "ui/stage/stage-private.h"

#include "graph/draw/box.h"
#include "graph/project/settings.h"
#include "runtime/schema/literal.h"
#include "ui/composition/posing.h"
#include "ui/view/paint.h"

enum {
    MARGIN = 12,
    OBJECT_MARGIN = 48, /* Leaves room for grips and the tool bar. */
    /* The corner that the tool bar takes at its widest. Its real size follows the selection, and the view must not. */
    BAR_WIDTH = 184,
    BAR_HEIGHT = 54,
};

G_DEFINE_FINAL_TYPE(RnStage, rn_stage, RN_TYPE_PANEL)

static RnProject *project_of(RnStage *self) {
    return rn_workspace_project(rn_panel_workspace(self));
}

/* State */

static void switch_document(RnStage *self, RnDocument *document) {
    if (self->shown && self->navigator.was_moved)
        g_hash_table_insert(self->lenses, self->shown, g_memdup2(&self->navigator.lens, sizeof(RnLens)));
    else
        g_hash_table_remove(self->lenses, self->shown);
    const RnLens *lens = g_hash_table_lookup(self->lenses, document);
    self->navigator.was_moved = lens != NULL;
    if (lens)
        self->navigator.lens = *lens;
    self->shown = document;
    self->hold.kind = RN_HOLD_NOTHING;
    if (document && document->kind == RN_FILE_SCENE)
        self->last_scene = document;
}

RnSceneTree *rn_stage_tree(RnStage *self) {
    RnSceneTree *tree = rn_workspace_tree(rn_panel_workspace(self));
    if (rn_panel_selection(self)->scene != self->shown)
        switch_document(self, rn_panel_selection(self)->scene);
    if (tree && self->is_stale) {
        RnRect stage = tree->document->json ? rn_stage_bounds(self) : (RnRect){0};
        rn_scenery_set_stage_size(self->scenery, (RnVec2){stage.width, stage.height});
        self->is_posed = self->hold.kind != RN_HOLD_GRIP && rn_pose_is_shown(rn_panel_workspace(self));
        /* Only the picture takes the pose, so that no edit can start from it. */
        if (self->is_posed)
            rn_pose_try(rn_panel_workspace(self), tree);
        rn_scenery_follow(self->scenery, tree);
        if (self->is_posed)
            rn_scene_tree_try(tree, NULL);
    }
    self->is_stale = false;
    return tree && tree->document->json ? tree : NULL;
}

const RnGrips *rn_stage_grips(RnStage *self) {
    /* The grips of a drag stay as they were, since the tree then has its changes on trial. */
    if (self->grips && (self->grips_zoom == self->navigator.lens.zoom || self->hold.kind == RN_HOLD_GRIP))
        return self->grips;
    g_autoptr(GPtrArray) selected = rn_workspace_selected_objects(rn_panel_workspace(self));
    g_clear_pointer(&self->grips, rn_grips_free);
    self->grips_zoom = self->navigator.lens.zoom;
    self->grips = rn_grips_new(selected, self->grips_zoom);
    return self->grips;
}

static double scene_number(RnStage *self, const char *id) {
    g_autoptr(JsonNode) value = rn_scene_setting(project_of(self), rn_panel_selection(self)->scene, id);
    return json_node_get_double(value);
}

RnRect rn_stage_bounds(RnStage *self) {
    if (rn_panel_selection(self)->scene->kind == RN_FILE_PREFAB)
        return (RnRect){0};
    return (RnRect){0, 0, scene_number(self, "width"), scene_number(self, "height")};
}

static bool stage_option(RnStage *self, const char *action) {
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self->actions), action);
    return g_variant_get_boolean(state);
}

double rn_stage_grid(RnStage *self) {
    return stage_option(self, "snap") ? scene_number(self, "grid") : 0;
}

void rn_stage_select(RnStage *self, const GPtrArray *objects) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (unsigned i = 0; objects && i < objects->len; i++)
        g_ptr_array_add(ids, ((RnSceneObject *)objects->pdata[i])->id);
    g_clear_pointer(&self->grips, rn_grips_free);
    rn_workspace_select_objects(rn_panel_workspace(self), rn_panel_selection(self)->scene, ids);
}

/* The view */

static RnLens lens_within(RnRect rect, RnVec2 size, double margin, RnVec2 corner) {
    RnVec2 room = {MAX(size.x - corner.x - margin, 1), MAX(size.y - corner.y - margin, 1)};
    RnLens fitted = rn_navigator_lens_fitting(rect, room, 2);
    return (RnLens){rn_lens_to_diagram(fitted, (RnVec2){-corner.x, -corner.y}), fitted.zoom};
}

/* In the middle; or if the tool bar would cover a corner, beside or below that, whichever shows it larger. */
static RnLens lens_fitting(RnStage *self, RnRect rect, double margin) {
    RnVec2 size = rn_widget_size(self);
    size.x = fmax(size.x - rn_tile_painter_cover(self->painter), size.x / 2);
    margin = fmin(margin, fmin(size.x, size.y) / 4);
    RnLens middle = lens_within(rect, size, margin, (RnVec2){margin, margin});
    RnRect shown = rn_lens_rect_to_screen(middle, rect);
    if (shown.x >= BAR_WIDTH || shown.y >= BAR_HEIGHT || size.y <= BAR_HEIGHT + margin)
        return middle;
    RnLens beside = lens_within(rect, size, margin, (RnVec2){BAR_WIDTH, margin});
    RnLens below = lens_within(rect, size, margin, (RnVec2){margin, BAR_HEIGHT});
    beside.origin.x = rect.x - BAR_WIDTH / beside.zoom;
    return beside.zoom > below.zoom && gtk_widget_get_direction(GTK_WIDGET(self)) != GTK_TEXT_DIR_RTL ? beside : below;
}

static bool is_finite(RnRect rect) {
    return isfinite(rect.x + rect.y + rect.width + rect.height);
}

static void fit_prefab(RnStage *self, const RnSceneTree *tree) {
    RnRect all = rn_frame_bounds(rn_frame_of_objects(tree->objects));
    self->navigator.lens = lens_fitting(self, is_finite(all) ? all : (RnRect){0}, OBJECT_MARGIN);
    /* Following its bounds would shift the view under each edit. */
    self->navigator.was_moved = true;
}

void rn_stage_fit(RnStage *self, bool to_selection) {
    g_autoptr(GPtrArray) selected = rn_workspace_selected_objects(rn_panel_workspace(self));
    RnRect bounds = rn_frame_bounds(rn_frame_of_objects(selected));
    self->navigator.was_moved = to_selection && is_finite(bounds);
    rn_navigator_set(&self->navigator,
                     self->navigator.was_moved ? lens_fitting(self, bounds, OBJECT_MARGIN) : self->navigator.lens);
}

static void reveal_selection(RnStage *self) {
    RnSceneObject *object = rn_stage_tree(self) ? rn_workspace_selected_object(rn_panel_workspace(self)) : NULL;
    RnRect bounds = object ? rn_frame_bounds(rn_frame_of_object(object)) : (RnRect){0};
    if (!object || !is_finite(bounds) || gtk_widget_get_width(self->surface) == 0 ||
        rn_rect_overlaps(rn_rect_grow(bounds, 1), rn_navigator_visible(&self->navigator)) ||
        (!self->navigator.was_moved && rn_rect_overlaps(bounds, rn_stage_bounds(self))))
        return;
    self->navigator.was_moved = true;
    rn_navigator_set(&self->navigator, rn_navigator_lens_showing(&self->navigator, bounds));
}

/* Painting */

static char *describe_drag(const RnGripDrag *drag, const RnGrips *now) {
    RnSceneObject *object = now->objects->pdata[0];
    if (drag->grip.kind == RN_GRIP_TURN)
        return g_strdup_printf("%.6g°", rn_scene_object_number(object, NULL, "rotation", 0));
    if (drag->grip.kind == RN_GRIP_SIZE) {
        const cairo_matrix_t *matrix = &now->frame.matrix;
        return g_strdup_printf("%.0f × %.0f", now->frame.box.width * hypot(matrix->xx, matrix->yx),
                               now->frame.box.height * hypot(matrix->xy, matrix->yy));
    }
    if (drag->grip.kind == RN_GRIP_BODY)
        return g_strdup_printf("%.6g, %.6g", rn_scene_object_number(object, NULL, "x", 0),
                               rn_scene_object_number(object, NULL, "y", 0));
    const RnFigure *figure = drag->grip.figure;
    const RnParameter *about = drag->grip.handle == 1 && figure->second ? figure->second : figure->first;
    if (figure->gizmo.kind == RN_GIZMO_POINT || about->type->kind != RN_TYPE_NUMBER)
        return g_strdup(rn_translate(about->label));
    return g_strdup_printf("%s: %.6g %s", rn_translate(about->label),
                           rn_scene_object_number(object, figure->component, about->id, 0),
                           rn_unit_symbol(about->unit));
}

static void paint_note(RnStage *self, cairo_t *cr, const char *text, RnVec2 at) {
    rn_paint_note(cr, text, at, rn_current_theme()->accent, rn_current_theme(),
                  rn_workspace_lettering(rn_panel_workspace(self)));
}

static void paint_marks(RnStage *self, cairo_t *cr) {
    RnLens lens = self->navigator.lens;
    g_autoptr(GPtrArray) selected = rn_workspace_selected_objects(rn_panel_workspace(self));
    if (rn_tile_painter_paint_marks(self->painter, cr))
        return;
    if (rn_stage_grid(self) > 0)
        rn_paint_grid(cr, lens, rn_widget_size(self), rn_stage_grid(self));
    RnRect stage = rn_stage_bounds(self);
    if (stage.width > 0 && stage.height > 0)
        rn_scenery_paint_frames(self->scenery, cr, lens, (RnVec2){stage.width, stage.height});
    if (self->is_posed) {
        paint_note(self, cr, _("Timeline Preview"), (RnVec2){MARGIN, rn_widget_size(self).y - 32});
        return;
    }
    rn_paint_selected(cr, lens, self->scenery, selected);
    RnGripDrag drag;
    if (!rn_stage_get_drag(self, &drag)) {
        rn_paint_grips(cr, lens, rn_stage_grips(self), self->hot);
    } else if (rn_stage_drag_is_heavy(self)) {
        RnFrame frame = rn_stage_grips(self)->frame;
        frame.matrix = rn_matrix_then(frame.matrix, rn_drag_transform(rn_stage_grips(self), &drag));
        rn_paint_band(cr, lens, frame);
    } else {
        g_autoptr(RnGrips) now = rn_grips_new(selected, lens.zoom);
        g_autofree char *note = describe_drag(&drag, now);
        RnVec2 pointer = rn_lens_to_screen(lens, drag.to);
        rn_paint_grips(cr, lens, now, -1);
        paint_note(self, cr, note, (RnVec2){pointer.x + 18, fmin(pointer.y + 18, rn_widget_size(self).y - 32)});
    }
    if (self->hold.kind == RN_HOLD_BAND && self->hold.has_moved)
        rn_paint_band(cr, lens, (RnFrame){RN_IDENTITY, rn_rect_between(self->hold.from, self->hold.to)});
}

static gboolean repaint(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RN_STAGE(widget)->repaint_tick = 0;
    gtk_widget_queue_draw(widget);
    return G_SOURCE_REMOVE;
}

static void paint_scene(RnStage *self, const RnSceneTree *tree, cairo_surface_t *image, RnColor surround) {
    RnSceneryLook look = {.stage = rn_stage_bounds(self),
                          .surround = surround,
                          .shows_colliders = stage_option(self, "colliders"),
                          .hides_light = stage_option(self, "unlit")};
    if (!self->navigator.was_moved && tree->document->kind == RN_FILE_PREFAB)
        fit_prefab(self, tree);
    else if (!self->navigator.was_moved)
        self->navigator.lens = lens_fitting(self, look.stage, MARGIN);
    look.lens = self->navigator.lens;
    g_autoptr(JsonNode) background = rn_scene_setting(project_of(self), tree->document, "background");
    rn_color_parse(json_node_get_string(background), &look.background);
    if (tree->document->kind == RN_FILE_PREFAB)
        look.surround = look.background;
    bool is_dragging = self->hold.kind == RN_HOLD_GRIP && self->hold.has_moved;
    if (!rn_scenery_paint(self->scenery, image, &look, is_dragging) && !self->repaint_tick)
        self->repaint_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), repaint, NULL, NULL);
}

static void rn_stage_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    RnStage *self = RN_STAGE(widget);
    const RnTheme *theme = rn_current_theme();
    RnColor surround = rn_color_blend(theme->canvas, theme->text, 0.06);
    const RnSceneTree *tree = rn_stage_tree(self);
    cairo_surface_t *image = rn_widget_image_new(widget);
    if (tree)
        paint_scene(self, tree, image, surround);
    cairo_t *cr = cairo_create(image);
    if (tree) {
        paint_marks(self, cr);
    } else {
        rn_set_source(cr, surround);
        cairo_paint(cr);
        paint_note(self, cr, _("There is no scene to show. Problems says why."), (RnVec2){MARGIN, OBJECT_MARGIN});
    }
    cairo_destroy(cr);
    rn_widget_image_show(widget, snapshot, image);
    GTK_WIDGET_CLASS(rn_stage_parent_class)->snapshot(widget, snapshot);
}

/* The widget */

static void rn_stage_forget(RnPanel *panel) {
    RnStage *self = RN_STAGE(panel);
    g_clear_pointer(&self->grips, rn_grips_free);
    rn_tile_painter_drop_stroke(self->painter);
    self->is_stale = true;
}

static void rn_stage_refresh(RnPanel *panel, RnNews news) {
    RnStage *self = RN_STAGE(panel);
    const RnSelection *selection = rn_panel_selection(self);
    if (news & RN_NEWS_FILES) {
        rn_tile_painter_drop_stroke(self->painter);
        rn_scenery_check_assets(self->scenery);
        self->is_stale = true;
    }
    if (news & (RN_NEWS_PLAYHEAD | RN_NEWS_SELECTION) &&
        (self->is_posed || rn_pose_is_shown(rn_panel_workspace(self)))) {
        self->is_stale = true;
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
    if (news & RN_NEWS_REVEAL && selection->focus == RN_FOCUS_OBJECT)
        reveal_selection(self);
    if (!(news & (RN_NEWS_SCENE | RN_NEWS_GRAPH | RN_NEWS_SELECTION | RN_NEWS_FILES)))
        return;
    if (selection->scene)
        rn_scene_tree_try(rn_workspace_tree(rn_panel_workspace(self)), NULL);
    g_clear_pointer(&self->grips, rn_grips_free);
    self->hot = -1;
    bool is_prefab = selection->scene && selection->scene->kind == RN_FILE_PREFAB;
    g_autofree char *stem = is_prefab ? rn_file_stem(selection->scene->path) : NULL;
    g_autofree char *title = is_prefab ? g_strdup_printf(_("Prefab “%s”"), stem) : NULL;
    gtk_label_set_text(self->prefab_title, is_prefab ? title : "");
    gtk_widget_set_visible(self->prefab_bar, is_prefab);
    rn_stage_update_actions(self);
    rn_tile_painter_refresh(self->painter);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_stage_open(RnStage *self, RnWorkspace *workspace) {
    self->scenery = rn_scenery_new(rn_workspace_project(workspace));
    rn_stage_add_actions(self);
    rn_tile_painter_attach(self->painter, self);
    gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), "scene",
                                   G_ACTION_GROUP(self->actions));
    rn_panel_attach(RN_PANEL(self), workspace);
}

static void rename_object(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnStage *self = RN_STAGE(widget);
    RnSceneObject *object = rn_workspace_selected_object(rn_panel_workspace(self));
    if (!object)
        return;
    RnRect at = rn_lens_rect_to_screen(self->navigator.lens, rn_frame_bounds(rn_frame_of_object(object)));
    rn_ask_object_name(rn_panel_workspace(self), self->surface, is_finite(at) ? &at : NULL);
}

static void rn_stage_finalize(GObject *object) {
    RnStage *self = RN_STAGE(object);
    g_clear_pointer(&self->scenery, rn_scenery_free);
    g_clear_pointer(&self->grips, rn_grips_free);
    g_hash_table_unref(self->lenses);
    g_object_unref(self->actions);
    g_free(self->hold.clicked);
    G_OBJECT_CLASS(rn_stage_parent_class)->finalize(object);
}

static void rn_stage_class_init(RnStageClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = rn_stage_finalize;
    RN_PANEL_CLASS(class)->refresh = rn_stage_refresh;
    RN_PANEL_CLASS(class)->forget = rn_stage_forget;
    widget_class->snapshot = rn_stage_snapshot;
    gtk_widget_class_install_action(widget_class, "object.rename", NULL, rename_object);
    g_type_ensure(RN_TYPE_TILE_PAINTER);
    gtk_widget_class_set_template_from_resource(widget_class, RN_TEMPLATE("stage/stage"));
    RN_BIND(class, RnStage, surface);
    RN_BIND(class, RnStage, add_button);
    RN_BIND(class, RnStage, view_menu);
    RN_BIND(class, RnStage, prefab_bar);
    RN_BIND(class, RnStage, prefab_title);
    RN_BIND(class, RnStage, paint_button);
    RN_BIND(class, RnStage, painter);
}

static void rn_stage_init(RnStage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    self->lenses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->hot = -1;
    rn_widget_follow_theme(self);
    rn_navigator_init(&self->navigator, self->surface);
    GtkShortcutController *keys = rn_add_object_shortcuts(self->surface);
    rn_add_menu_shortcuts(keys, self->view_menu);
    rn_stage_listen(self);
    rn_stage_accept_drops(self);
}
