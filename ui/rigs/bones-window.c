/* The view for marking physics bones: the rig in its setup pose with bones to click, beside a list of them. */
#include "ui/rigs/rigs.h"

#include "graph/edit/scene/fields.h"
#include "graph/scene/assets.h"
#include "runtime/render/easel.h"
#include "runtime/render/renderer.h"
#include "runtime/rigs/pose.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "ui/values/assets.h"
#include "ui/values/sheet.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

enum {
    MARGIN = 32,
    REACH = 12,
    JOINT_RADIUS = 5,
    LIMIT_RADIUS = 22,
};

#define BACKGROUND 0x2b2b33ff
#define MARKED_COLOR 0xffa348ff
#define PLAIN_COLOR 0xffffffb0

typedef struct {
    RnWorkspace *workspace;
    /* It has the object. `part` is the component and `key` the field, both interned; `item` is for a bone. */
    RnTarget target;
    GtkWidget *view;
    RnSheet *sheet;
    RnRigPose *pose; /* NULL if there is no rig. */
    RnRenderer *renderer;
    RnDisplayList *list;
    JsonArray *marks;
    cairo_matrix_t lens;
} Bones;

static const RnParameter limits[] = {
    {"low", N_("From"), N_("How far it can turn anticlockwise."), &rn_type_number, RN_UNIT_DEGREES, .minimum = -180},
    {"high", N_("To"), N_("How far it can turn clockwise."), &rn_type_number, RN_UNIT_DEGREES, .maximum = 180},
};

/* Marks */

static RnSceneObject *find_object(RnWorkspace *workspace, const char *id) {
    RnSceneTree *tree = rn_workspace_tree(workspace);
    return tree ? rn_scene_tree_find(tree, id) : NULL;
}

static RnRigPose *load_pose(const RnSceneObject *object, RnPackage *package) {
    g_autoptr(RnRig) rig =
        object ? rn_load_rig(object->tree->project, rn_scene_object_rig_source(object), package) : NULL;
    RnRigPose *pose = rig ? rn_rig_pose_new(rig) : NULL;
    /* Some rigs have all their pictures in skins. */
    if (pose && rig->skins_count > 1) {
        pose->skin = 1;
        rn_rig_pose_dress(pose);
    }
    return pose;
}

static const char *name_of(const RnRigPose *pose, guint32 bone) {
    return rn_rig_name(pose->rig, pose->rig->bones[bone].name);
}

static void add_mark(JsonArray *marks, const char *bone) {
    JsonObject *mark = json_object_new();
    json_object_set_string_member(mark, "bone", bone);
    json_object_set_double_member(mark, limits[0].id, -RN_USUAL_BONE_LIMIT);
    json_object_set_double_member(mark, limits[1].id, RN_USUAL_BONE_LIMIT);
    json_array_add_object_element(marks, mark);
}

static JsonObject *find_mark(JsonArray *marks, const char *bone, unsigned *index) {
    for (*index = 0; *index < json_array_get_length(marks); ++*index) {
        JsonObject *mark = rn_json_as_object(json_array_get_element(marks, *index));
        if (mark && g_strcmp0(rn_json_as_string(json_object_get_member(mark, "bone")), bone) == 0)
            return mark;
    }
    return NULL;
}

/* A copy of the field; or if that is empty, what play would choose. */
static JsonArray *read_marks(const RnSceneObject *object, const RnTarget *target, const RnRigPose *pose) {
    JsonNode *given = rn_scene_object_get(object, target->part, target->key);
    if (rn_json_as_array(given) && json_array_get_length(rn_json_as_array(given)) > 0) {
        g_autoptr(JsonNode) copy = rn_json_copy(given);
        return json_node_dup_array(copy);
    }
    JsonArray *marks = json_array_new();
    g_autofree bool *carries = g_new0(bool, pose->rig->bones_count + 1);
    rn_rig_pose_find_carriers(pose, carries);
    for (guint32 i = 0; i < pose->rig->bones_count; i++)
        if (carries[i])
            add_mark(marks, name_of(pose, i));
    return marks;
}

/* Sets a bone's limit, or with no `limit` marks or unmarks it. */
static void change_mark(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const char *bone,
                        const RnParameter *limit, JsonNode *value) {
    RnSceneObject *object = find_object(workspace, target->objects->pdata[0]);
    g_autoptr(RnPackage) package = rn_package_new();
    g_autoptr(RnRigPose) pose = load_pose(object, package);
    if (!pose)
        return;
    g_autoptr(JsonNode) marks = rn_json_new_array(read_marks(object, target, pose));
    unsigned index;
    JsonObject *mark = find_mark(rn_json_as_array(marks), bone, &index);
    if (limit && mark)
        json_object_set_double_member(mark, limit->id, rn_json_is_number(value) ? json_node_get_double(value) : 0);
    else if (mark)
        json_array_remove_element(rn_json_as_array(marks), index);
    else
        add_mark(rn_json_as_array(marks), bone);
    rn_edit_set_field(edit, object, target->part, target->key, marks);
}

static void toggle(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                   GError **error) {
    change_mark(workspace, edit, target, target->item, NULL, NULL);
}

static void set_limit(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    change_mark(workspace, edit, target, target->item, &limits[target->flag], change->literal);
}

/* The list */

static void describe_bone(const Bones *self, const char *name) {
    unsigned index;
    JsonObject *mark = find_mark(self->marks, name, &index);
    RnTarget target = self->target;
    target.item = name;
    target.handle = toggle;
    g_autofree char *label = g_strdup_printf(mark ? _("Unmark %s") : _("Mark %s"), name);
    rn_sheet_line(
        self->sheet,
        &(RnSheetLine){name, .icon = mark ? "rn-bone-symbolic" : NULL,
                       .buttons = RN_BUTTONS({label, mark ? "list-remove-symbolic" : "list-add-symbolic", target})});
    RnSheetValue values[G_N_ELEMENTS(limits)];
    target.handle = set_limit;
    for (size_t i = 0; mark && i < G_N_ELEMENTS(limits); i++) {
        target.flag = i;
        values[i] = (RnSheetValue){
            {&limits[i]}, json_object_get_member(mark, limits[i].id), .has_no_default = true, .target = target};
    }
    if (mark)
        rn_sheet_pair(self->sheet, &values[0], &values[1]);
}

static void forget_rig(Bones *self) {
    g_clear_pointer(&self->pose, rn_rig_pose_free);
    g_clear_pointer(&self->marks, json_array_unref);
    g_clear_pointer(&self->list, rn_display_list_free);
    g_clear_pointer(&self->renderer, rn_renderer_free);
}

static void refresh(GtkWidget *view) {
    Bones *self = g_object_get_data(G_OBJECT(view), "rn-bones");
    const RnSceneObject *object = find_object(self->workspace, self->target.objects->pdata[0]);
    if (!object || object->tree->document != self->target.document || !rn_scene_object_has(object, self->target.part)) {
        gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(view)));
        return;
    }
    g_autoptr(RnPackage) package = rn_package_new();
    forget_rig(self);
    self->pose = load_pose(object, package);
    rn_sheet_begin(self->sheet);
    rn_sheet_text(self->sheet,
                  self->pose
                      ? _("Click a bone to give it a body, or to take that away. The others follow their parents.")
                      : _("Give the object’s Skeleton a source first."),
                  "dim-label");
    if (self->pose) {
        self->marks = read_marks(object, &self->target, self->pose);
        self->renderer = rn_renderer_new(package);
        self->list = rn_display_list_new();
        rn_display_list_keep_all(self->list);
        rn_display_list_begin_layer(self->list, false);
        rn_rig_pose_draw(self->pose, self->pose->bones, &(RnItem){.color = 0xffffffa0, .mesh.smooth = true},
                         self->list);
        for (guint32 i = 0; i < self->pose->rig->bones_count; i++)
            describe_bone(self, name_of(self->pose, i));
    }
    rn_sheet_end(self->sheet);
    gtk_widget_queue_draw(view);
}

/* The picture */

static RnVec2 along_bone(const Bones *self, guint32 bone, double share) {
    const RnVec2 point = {self->pose->rig->bones[bone].length * share, 0};
    return rn_vec2_transform(rn_vec2_transform(point, &self->pose->bones[bone]), &self->lens);
}

static void fit(Bones *self, RnVec2 room) {
    RnBounds box = {{-1, -1}, {1, 1}};
    for (unsigned i = 0; i < rn_display_list_length(self->list); i++) {
        const RnItem item = rn_display_list_item(self->list, i);
        box = rn_bounds_join(box, (RnBounds){item.corner, rn_vec2_add(item.corner, item.size)});
    }
    for (guint32 i = 0; i < self->pose->rig->bones_count; i++) {
        const RnVec2 tip = rn_vec2_transform((RnVec2){self->pose->rig->bones[i].length, 0}, &self->pose->bones[i]);
        box = rn_bounds_join(box, rn_bounds_around(rn_matrix_origin(&self->pose->bones[i]), (RnVec2){0}));
        box = rn_bounds_join(box, rn_bounds_around(tip, (RnVec2){0}));
    }
    const RnVec2 size = rn_bounds_size(box), center = rn_bounds_center(box);
    const double zoom = fmax(fmin((room.x - 2 * MARGIN) / size.x, (room.y - 2 * MARGIN) / size.y), 1e-6);
    self->lens = (cairo_matrix_t){zoom, 0, 0, zoom, room.x / 2 - center.x * zoom, room.y / 2 - center.y * zoom};
}

static void paint_pictures(const Bones *self, cairo_t *cr, int width, int height) {
    const int scale = gtk_widget_get_scale_factor(self->view);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale);
    cairo_t *own = cairo_create(image);
    cairo_scale(own, scale, scale);
    cairo_transform(own, &self->lens);
    rn_renderer_paint(self->renderer, self->list, own);
    cairo_destroy(own);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

static double limit_radians(JsonObject *mark, int index) {
    JsonNode *degrees = json_object_get_member(mark, limits[index].id);
    return rn_json_is_number(degrees) ? fmin(fmax(json_node_get_double(degrees), -180), 180) * G_PI / 180 : 0;
}

static void paint_bone(const Bones *self, cairo_t *cr, guint32 bone) {
    unsigned index;
    JsonObject *mark = find_mark(self->marks, name_of(self->pose, bone), &index);
    const RnVec2 from = along_bone(self, bone, 0), to = along_bone(self, bone, 1);
    const double angle = atan2(self->pose->bones[bone].yx, self->pose->bones[bone].xx);
    if (mark) {
        cairo_move_to(cr, from.x, from.y);
        cairo_arc(cr, from.x, from.y, LIMIT_RADIUS, angle + fmin(limit_radians(mark, 0), 0),
                  angle + fmax(limit_radians(mark, 1), 0));
        rn_cairo_set_color(cr, MARKED_COLOR, 0.35);
        cairo_fill(cr);
    }
    rn_cairo_set_color(cr, mark ? MARKED_COLOR : PLAIN_COLOR, 1);
    cairo_move_to(cr, to.x, to.y);
    cairo_arc(cr, from.x, from.y, JOINT_RADIUS, angle + G_PI / 2, angle + 3 * G_PI / 2);
    cairo_close_path(cr);
    cairo_set_line_width(cr, 1.25);
    (mark ? cairo_fill : cairo_stroke)(cr);
}

static void paint(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    Bones *self = data;
    rn_cairo_set_color(cr, BACKGROUND, 1);
    cairo_paint(cr);
    if (!self->pose)
        return;
    fit(self, (RnVec2){width, height});
    paint_pictures(self, cr, width, height);
    for (guint32 i = 0; i < self->pose->rig->bones_count; i++)
        paint_bone(self, cr, i);
}

static void on_pressed(Bones *self, int count, double x, double y) {
    const RnVec2 point = {x, y};
    g_autofree char *nearest = NULL;
    double least = REACH;
    for (guint32 i = 0; self->pose && i < self->pose->rig->bones_count; i++) {
        const RnVec2 from = along_bone(self, i, 0), to = along_bone(self, i, 1);
        const double distance = rn_vec2_distance(rn_vec2_mix(from, to, rn_segment_share(from, to, point)), point);
        if (distance <= least) {
            least = distance;
            g_free(nearest);
            nearest = g_strdup(name_of(self->pose, i));
        }
    }
    if (!nearest)
        return;
    change_mark(self->workspace,
                rn_workspace_begin(self->workspace, self->target.document, _("Mark Physics Bone"), NULL), &self->target,
                nearest, NULL, NULL);
    rn_workspace_end(self->workspace);
}

static gboolean on_close_request(GtkWindow *window) {
    rn_value_editor_flush_focused(window);
    return GDK_EVENT_PROPAGATE;
}

/* The view can outlast its window, and the list beside it. */
static void on_unrealized(GtkWidget *view, RnWorkspace *workspace) {
    g_signal_handlers_disconnect_by_data(workspace, view);
}

static void free_bones(void *data) {
    Bones *self = data;
    forget_rig(self);
    g_ptr_array_unref(self->target.objects);
    g_free(self);
}

void rn_show_physics_bones(RnWorkspace *workspace, RnDocument *scene, const char *id, const char *component,
                           const char *field) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("rigs/bones-window"));
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    GtkWindow *editor = gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default()));
    Bones *self = g_new(Bones, 1);
    *self = (Bones){workspace,
                    {.document = scene,
                     .part = g_intern_string(component),
                     .key = g_intern_string(field),
                     .objects = g_ptr_array_new_with_free_func(g_free)},
                    GTK_WIDGET(gtk_builder_get_object(builder, "view")),
                    rn_sheet_new(GTK_BOX(gtk_builder_get_object(builder, "form")), workspace)};
    g_ptr_array_add(self->target.objects, g_strdup(id));
    g_object_set_data_full(G_OBJECT(self->view), "rn-bones", self, free_bones);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->view), paint, self, NULL);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "click"), "pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(refresh), self->view, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->view, "unrealize", G_CALLBACK(on_unrealized), workspace, 0);
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "editor", G_ACTION_GROUP(editor));
    gtk_window_set_transient_for(window, editor);
    refresh(self->view);
    gtk_window_present(window);
}
