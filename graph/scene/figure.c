#include "graph/scene/figure.h"

#include "graph/project/settings.h"
#include "graph/scene/values.h"
#include "runtime/schema/spline.h"

enum {
    ARC_STEPS = 64,
    STRIDE = 48, /* How far beyond a path's end its next point is offered. */
    MOST_HANDLES = 1000,
};

static RnVec2 point_at(const GArray *points, unsigned index) {
    return g_array_index(points, RnVec2, index);
}

static RnRect bounds_of(const GArray *points) {
    RnVec2 low = point_at(points, 0), high = low;
    for (unsigned i = 1; i < points->len; i++) {
        low = (RnVec2){fmin(low.x, point_at(points, i).x), fmin(low.y, point_at(points, i).y)};
        high = (RnVec2){fmax(high.x, point_at(points, i).x), fmax(high.y, point_at(points, i).y)};
    }
    return rn_rect_between(low, high);
}

/* Reading */

static const RnParameter *find_field(const RnFigure *figure, const char *id) {
    const RnDescriptor *descriptor = rn_scene_object_descriptor(figure->object, figure->component);
    return id ? &rn_descriptor_find_field(descriptor, id)->about : NULL;
}

static double read_number(const RnFigure *figure, const RnParameter *about) {
    if (about && about->choices) {
        g_autoptr(JsonNode) choice = rn_scene_object_read(figure->object, figure->component, about);
        return rn_parameter_find_choice(about, json_node_get_string(choice));
    }
    return about ? rn_scene_object_number(figure->object, figure->component, about->id, about->default_number) : 0;
}

static RnVec2 vec2_of(JsonNode *literal) {
    JsonArray *pair = json_node_get_array(literal);
    return (RnVec2){json_array_get_double_element(pair, 0), json_array_get_double_element(pair, 1)};
}

static cairo_matrix_t matrix_of_space(const RnSceneObject *object, RnSpace space) {
    if (space == RN_SPACE_WORLD || space == RN_SPACE_PARENT)
        return rn_scene_object_matrix(space == RN_SPACE_PARENT ? object->parent : NULL);
    cairo_matrix_t own = rn_scene_object_matrix(object), shift = rn_matrix_shift((RnVec2){own.x0, own.y0});
    if (space == RN_SPACE_FACING)
        return rn_matrix_then(rn_matrix_rotation(atan2(own.yx, own.xx) * 180 / G_PI), shift);
    return space == RN_SPACE_UPRIGHT ? shift : own;
}

static void fit_points(GArray *points, RnVec2 size) {
    RnRect box = bounds_of(points);
    for (unsigned i = 0; i < points->len; i++) {
        RnVec2 *point = &g_array_index(points, RnVec2, i);
        *point = (RnVec2){box.width > 0 ? ((point->x - box.x) / box.width - 0.5) * size.x : 0,
                          box.height > 0 ? ((point->y - box.y) / box.height - 0.5) * size.y : 0};
    }
}

static void read_values(RnFigure *figure) {
    if (figure->first->type->kind == RN_TYPE_NUMBER) {
        figure->values = (RnVec2){read_number(figure, figure->first), read_number(figure, figure->second)};
        return;
    }
    g_autoptr(JsonNode) literal = rn_scene_object_read(figure->object, figure->component, figure->first);
    if (figure->first->type->kind == RN_TYPE_VEC2) {
        figure->values = vec2_of(literal);
        return;
    }
    JsonArray *items = json_node_get_array(literal);
    figure->points = g_array_new(FALSE, FALSE, sizeof(RnVec2));
    for (unsigned i = 0; i < json_array_get_length(items); i++) {
        RnVec2 point = vec2_of(json_array_get_element(items, i));
        g_array_append_val(figure->points, point);
    }
    if (figure->gizmo.space == RN_SPACE_FITTED && figure->points->len > 0)
        fit_points(figure->points, rn_scene_object_size(figure->object));
}

/* The object whose space it is in, or NULL if it names none. */
static const RnSceneObject *find_host(const RnFigure *figure) {
    if (!figure->gizmo.on)
        return figure->object;
    JsonNode *id = rn_scene_object_get(figure->object, figure->component, figure->gizmo.on);
    return rn_scene_tree_find(figure->object->tree, rn_json_as_string(id));
}

static RnVec2 find_far_point(const RnFigure *figure) {
    const char *const *fields = figure->gizmo.far;
    JsonNode *id = rn_scene_object_get(figure->object, figure->component, fields[0]);
    cairo_matrix_t matrix = rn_scene_object_matrix(rn_scene_tree_find(figure->object->tree, rn_json_as_string(id)));
    return rn_matrix_apply(&matrix, (RnVec2){read_number(figure, find_field(figure, fields[1])),
                                             read_number(figure, find_field(figure, fields[2]))});
}

static bool is_smooth(const RnFigure *figure) {
    if (!figure->gizmo.smooth || 2 * figure->points->len > MOST_HANDLES)
        return false;
    g_autoptr(JsonNode) literal =
        rn_scene_object_read(figure->object, figure->component, find_field(figure, figure->gizmo.smooth));
    return json_node_get_boolean(literal);
}

/* The point of its line that is a share of the way from one of its points to the next. */
static RnVec2 point_after(const RnFigure *figure, unsigned index, double share) {
    const GArray *points = figure->points;
    if (figure->is_smooth)
        return rn_spline_point((const RnVec2 *)points->data, points->len, figure->gizmo.kind == RN_GIZMO_POLYGON, index,
                               share);
    RnVec2 here = point_at(points, index), next = point_at(points, (index + 1) % points->len);
    return (RnVec2){here.x * (1 - share) + next.x * share, here.y * (1 - share) + next.y * share};
}

static void add_figure(GArray *figures, RnSceneObject *object, const char *component, RnGizmo gizmo) {
    RnFigure figure = {object, g_intern_string(component), gizmo};
    const RnSceneObject *host = find_host(&figure);
    if (!host || !rn_scene_object_meets(object, component, gizmo.when))
        return;
    figure.first = find_field(&figure, gizmo.field);
    figure.second = find_field(&figure, gizmo.second);
    figure.origin = (RnVec2){read_number(&figure, find_field(&figure, gizmo.x)),
                             read_number(&figure, find_field(&figure, gizmo.y))};
    cairo_matrix_t turn = rn_matrix_rotation(gizmo.turn + read_number(&figure, find_field(&figure, gizmo.direction)));
    figure.matrix =
        rn_matrix_then(rn_matrix_then(turn, rn_matrix_shift(figure.origin)), matrix_of_space(host, gizmo.space));
    read_values(&figure);
    for (unsigned i = 0; gizmo.curve && i < RN_MAX_CURVE_FIELDS; i++)
        figure.curve_values[i] = read_number(&figure, find_field(&figure, gizmo.curve->fields[i]));
    if (gizmo.kind == RN_GIZMO_SLACK)
        figure.far = find_far_point(&figure);
    figure.is_smooth = figure.points && is_smooth(&figure);
    g_array_append_val(figures, figure);
}

static bool needs_default_gizmo(const RnDescriptor *descriptor, const RnField *field) {
    const RnType *type = field->about.type;
    if (field->about.hint != RN_HINT_POINTS || field->hidden || field->output || type->kind != RN_TYPE_LIST ||
        type->item->kind != RN_TYPE_VEC2)
        return false;
    for (const RnGizmo *gizmo = descriptor->gizmos; gizmo && gizmo->field; gizmo++)
        if (g_str_equal(gizmo->field, field->about.id))
            return false;
    return true;
}

static void clear_figure(void *figure) {
    g_clear_pointer(&((RnFigure *)figure)->points, g_array_unref);
}

GArray *rn_figures_of(RnSceneObject *object) {
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(RnFigure));
    g_array_set_clear_func(figures, clear_figure);
    for (RnJsonMember each = rn_json_members(rn_object_components(rn_scene_object_values(object)));
         rn_json_next(&each);) {
        const RnDescriptor *descriptor = rn_scene_object_descriptor(object, each.key);
        for (const RnGizmo *gizmo = descriptor ? descriptor->gizmos : NULL; gizmo && gizmo->field; gizmo++)
            add_figure(figures, object, each.key, *gizmo);
        for (const RnField *field = descriptor ? descriptor->fields : NULL; field && field->about.id; field++)
            if (needs_default_gizmo(descriptor, field))
                add_figure(figures, object, each.key, (RnGizmo){field->about.id, NULL, RN_GIZMO_PATH, RN_SPACE_WORLD});
    }
    return figures;
}

/* Outlines */

static RnVec2 polar(double length, double degrees) {
    return (RnVec2){length * cos(degrees * G_PI / 180), length * sin(degrees * G_PI / 180)};
}

static void add_point(GArray *line, const RnFigure *figure, double x, double y) {
    RnVec2 point = rn_matrix_apply(&figure->matrix, (RnVec2){x, y});
    g_array_append_val(line, point);
}

static RnVec2 stage_size(const RnSceneTree *tree) {
    if (tree->document->kind == RN_FILE_PREFAB)
        return rn_project_stage_size(tree->project);
    g_autoptr(JsonNode) width = rn_scene_setting(tree->project, tree->document, "width");
    g_autoptr(JsonNode) height = rn_scene_setting(tree->project, tree->document, "height");
    return (RnVec2){json_node_get_double(width), json_node_get_double(height)};
}

static RnVec2 world_size(const RnFigure *figure) {
    if (figure->gizmo.of_stage)
        return stage_size(figure->object->tree);
    cairo_matrix_t own = rn_scene_object_matrix(figure->object);
    RnVec2 size = rn_scene_object_size(figure->object);
    return (RnVec2){size.x * hypot(own.xx, own.yx), size.y * hypot(own.xy, own.yy)};
}

static RnVec2 curve_point(const RnFigure *figure, double share) {
    return figure->gizmo.curve->point(figure->curve_values, world_size(figure), share);
}

/* The lowest point of the ellipse that a line of its length can reach, where a ring on it would hang. */
static RnVec2 slack_point(const RnFigure *figure) {
    RnVec2 from = {figure->matrix.x0, figure->matrix.y0}, to = figure->far;
    double run = to.x - from.x, fall = to.y - from.y, length = figure->values.x;
    RnVec2 middle = {from.x + run / 2, from.y + fall / 2};
    if (length <= hypot(run, fall) + 1e-6)
        return middle;
    double depth = sqrt(length * length - run * run);
    return (RnVec2){middle.x + run * fall / (2 * depth), middle.y + depth / 2};
}

static void add_arc(GArray *line, const RnFigure *figure, double opening) {
    if (opening < 360)
        add_point(line, figure, 0, 0);
    for (int step = 0; step <= ARC_STEPS; step++) {
        RnVec2 point = polar(figure->values.x, fmin(opening, 360) * ((double)step / ARC_STEPS - 0.5));
        add_point(line, figure, point.x, point.y);
    }
    if (opening < 360)
        add_point(line, figure, 0, 0);
}

GArray *rn_figure_outline(const RnFigure *figure) {
    GArray *line = g_array_new(FALSE, FALSE, sizeof(RnVec2));
    RnVec2 values = figure->values;
    RnGizmoKind kind = figure->gizmo.kind;
    if (kind == RN_GIZMO_CIRCLE || kind == RN_GIZMO_CONE) {
        add_arc(line, figure, kind == RN_GIZMO_CONE ? values.y : 360);
    } else if (kind == RN_GIZMO_RAY || kind == RN_GIZMO_SPAN) {
        add_point(line, figure, kind == RN_GIZMO_SPAN ? -values.x : 0, 0);
        add_point(line, figure, values.x, 0);
    } else if (kind == RN_GIZMO_BOX || kind == RN_GIZMO_AREA) {
        double origin = kind == RN_GIZMO_BOX ? 0.5 : 0;
        for (int corner = 0; corner <= 4; corner++)
            add_point(line, figure, values.x * ((corner == 1 || corner == 2) - origin),
                      values.y * ((corner == 2 || corner == 3) - origin));
    } else if (kind == RN_GIZMO_SLACK) {
        add_point(line, figure, 0, 0);
        g_array_append_vals(line, ((RnVec2[]){slack_point(figure), figure->far}), 2);
    } else if (kind == RN_GIZMO_CURVE) {
        for (int step = 0; step <= ARC_STEPS; step++) {
            RnVec2 point = curve_point(figure, (double)step / ARC_STEPS);
            add_point(line, figure, point.x, point.y);
        }
    } else if (kind == RN_GIZMO_POINT) {
        cairo_matrix_t own = rn_scene_object_matrix(find_host(figure));
        g_array_append_vals(line, &(RnVec2){own.x0, own.y0}, 1);
        add_point(line, figure, values.x, values.y);
    }
    unsigned count = figure->points ? figure->points->len : 0;
    unsigned pieces = figure->is_smooth ? RN_SPLINE_PIECES : 1;
    for (unsigned i = 0; count > 0 && i <= (count - (kind != RN_GIZMO_POLYGON)) * pieces; i++) {
        RnVec2 point = point_after(figure, i / pieces % count, (double)(i % pieces) / pieces);
        add_point(line, figure, point.x, point.y);
    }
    return line;
}

/* Handles */

unsigned rn_figure_count_handles(const RnFigure *figure) {
    if (figure->points)
        return 2 * figure->points->len > MOST_HANDLES ? 0 : MAX(2 * figure->points->len, 1);
    RnGizmoKind kind = figure->gizmo.kind;
    if (kind == RN_GIZMO_AREA)
        return 3;
    return kind == RN_GIZMO_CONE || kind == RN_GIZMO_SPAN || kind == RN_GIZMO_BOX ? 2 : 1;
}

/* Where a point would go after the one at `index`. */
static RnVec2 offer_after(const RnFigure *figure, unsigned index) {
    const GArray *points = figure->points;
    RnVec2 here = point_at(points, index);
    if (index + 1 < points->len || (figure->gizmo.kind == RN_GIZMO_POLYGON && index > 1))
        return point_after(figure, index, 0.5);
    RnVec2 before = point_at(points, index > 0 ? index - 1 : 0);
    RnVec2 stride = polar(STRIDE, atan2(here.y - before.y, here.x - before.x) * 180 / G_PI);
    return (RnVec2){here.x + stride.x, here.y + stride.y};
}

RnVec2 rn_figure_handle(const RnFigure *figure, unsigned handle) {
    RnVec2 values = figure->values, at = {values.x, 0};
    unsigned count = figure->points ? figure->points->len : 0;
    if (figure->gizmo.kind == RN_GIZMO_SLACK)
        return slack_point(figure);
    if (figure->points && count == 0) {
        cairo_matrix_t own = rn_scene_object_matrix(figure->object);
        return (RnVec2){own.x0 + STRIDE, own.y0};
    }
    if (figure->points)
        at = handle < count ? point_at(figure->points, handle) : offer_after(figure, handle - count);
    else if (figure->gizmo.kind == RN_GIZMO_POINT)
        at = values;
    else if (figure->gizmo.kind == RN_GIZMO_CURVE)
        at = curve_point(figure, figure->gizmo.curve->handle);
    else if (figure->gizmo.kind == RN_GIZMO_BOX)
        at = handle == 0 ? (RnVec2){values.x / 2, 0} : (RnVec2){0, values.y / 2};
    else if (figure->gizmo.kind == RN_GIZMO_AREA)
        at = (RnVec2[]){{values.x, values.y / 2}, {values.x / 2, values.y}, {0, 0}}[handle];
    else if (handle == 1)
        at = figure->gizmo.kind == RN_GIZMO_CONE ? polar(values.x, fmin(values.y, 360) / 2) : (RnVec2){-values.x, 0};
    return rn_matrix_apply(&figure->matrix, at);
}

/* Changing */

static void set_number(const RnFigure *figure, const RnParameter *about, double number, GArray *changes) {
    /* Whole numbers would be too coarse for a share or a factor. */
    double steps = rn_parameter_has_range(about) && about->maximum <= 10 && about->hint != RN_HINT_INTEGER ? 100 : 1;
    number = round(number * steps) / steps + 0.0;
    if (rn_parameter_has_range(about))
        number = CLAMP(number, about->minimum, about->maximum);
    rn_field_changes_add(changes, figure->object, figure->component, about->id, rn_json_new_number(number));
}

static JsonNode *literal_of(RnVec2 point) {
    return rn_vec2_to_literal((RnVec2){rn_tidy_number(point.x), rn_tidy_number(point.y)});
}

/* Points that are stretched to fill the box stay where they were put only if the box is made to fit them. */
static RnVec2 fit_box(const RnFigure *figure, const GArray *points, GArray *changes) {
    RnSceneObject *object = figure->object;
    RnRect box = bounds_of(points);
    cairo_matrix_t moved = rn_matrix_then(rn_matrix_shift(rn_rect_center(box)), figure->matrix);
    rn_changes_set_number(changes, object, "width", box.width);
    rn_changes_set_number(changes, object, "height", box.height);
    rn_changes_place(changes, object, moved, rn_scene_object_matrix(object->parent));
    for (unsigned i = object->index + 1; i < object->end; i = rn_scene_tree_at(object->tree, i)->end) {
        RnSceneObject *child = rn_scene_tree_at(object->tree, i);
        rn_changes_place(changes, child, rn_scene_object_matrix(child), moved);
    }
    return rn_rect_center(box);
}

static void set_points(const RnFigure *figure, const GArray *points, GArray *changes) {
    bool is_fitted = figure->gizmo.space == RN_SPACE_FITTED && points->len > 0;
    RnVec2 origin = is_fitted ? fit_box(figure, points, changes) : (RnVec2){0};
    JsonArray *items = json_array_new();
    for (unsigned i = 0; i < points->len; i++)
        json_array_add_element(
            items, literal_of((RnVec2){point_at(points, i).x - origin.x, point_at(points, i).y - origin.y}));
    rn_field_changes_add(changes, figure->object, figure->component, figure->first->id, rn_json_new_array(items));
}

static void drag_point(const RnFigure *figure, unsigned handle, RnVec2 to, GArray *changes) {
    g_autoptr(GArray) points = g_array_copy(figure->points);
    if (handle < points->len)
        g_array_index(points, RnVec2, handle) = to;
    else
        g_array_insert_val(points, points->len > 0 ? handle - points->len + 1 : 0, to);
    set_points(figure, points, changes);
}

/* The corner's handle leaves the far edges where they are. */
static void drag_area(const RnFigure *figure, unsigned handle, RnVec2 to, GArray *changes) {
    if (handle < 2) {
        set_number(figure, handle == 0 ? figure->first : figure->second, handle == 0 ? to.x : to.y, changes);
        return;
    }
    const RnParameter *x = find_field(figure, figure->gizmo.x), *y = find_field(figure, figure->gizmo.y);
    to = (RnVec2){round(fmin(to.x, figure->values.x)), round(fmin(to.y, figure->values.y))};
    set_number(figure, x, figure->origin.x + to.x, changes);
    set_number(figure, y, figure->origin.y + to.y, changes);
    set_number(figure, figure->first, figure->values.x - to.x, changes);
    set_number(figure, figure->second, figure->values.y - to.y, changes);
}

static void drag_curve(const RnFigure *figure, RnVec2 to, GArray *changes) {
    const RnGizmoCurve *curve = figure->gizmo.curve;
    double values[RN_MAX_CURVE_FIELDS];
    if (!curve->drag) {
        set_number(figure, figure->first, curve->solve(figure->curve_values, world_size(figure), to), changes);
        return;
    }
    curve->drag(memcpy(values, figure->curve_values, sizeof values), to);
    for (unsigned i = 0; i < RN_MAX_CURVE_FIELDS && curve->fields[i]; i++)
        rn_field_changes_add(changes, figure->object, figure->component, curve->fields[i],
                             rn_json_new_number(values[i] + 0.0));
}

/* Above its ends, it is as long as they are apart. */
static void drag_slack(const RnFigure *figure, RnVec2 to, GArray *changes) {
    RnVec2 from = {figure->matrix.x0, figure->matrix.y0}, far = figure->far;
    double length = hypot(to.x - from.x, to.y - from.y) + hypot(to.x - far.x, to.y - far.y);
    set_number(figure, figure->first, to.y > (from.y + far.y) / 2 && isfinite(length) ? length : 0, changes);
}

void rn_figure_drag(const RnFigure *figure, unsigned handle, RnVec2 to, GArray *changes) {
    if (figure->gizmo.kind == RN_GIZMO_SLACK) {
        drag_slack(figure, to, changes);
        return;
    }
    cairo_matrix_t inwards = figure->matrix;
    if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return;
    to = rn_matrix_apply(&inwards, to);
    RnGizmoKind kind = figure->gizmo.kind;
    if (!isfinite(4 * (fabs(to.x) + fabs(to.y))))
        return;
    if (figure->points) {
        drag_point(figure, handle, to, changes);
    } else if (kind == RN_GIZMO_POINT && !figure->second) {
        rn_field_changes_add(changes, figure->object, figure->component, figure->first->id, literal_of(to));
    } else if (kind == RN_GIZMO_POINT) {
        set_number(figure, figure->first, to.x, changes);
        set_number(figure, figure->second, to.y, changes);
    } else if (kind == RN_GIZMO_CURVE) {
        drag_curve(figure, to, changes);
    } else if (kind == RN_GIZMO_BOX) {
        set_number(figure, handle == 0 ? figure->first : figure->second, 2 * fabs(handle == 0 ? to.x : to.y), changes);
    } else if (kind == RN_GIZMO_AREA) {
        drag_area(figure, handle, to, changes);
    } else if (kind == RN_GIZMO_CONE && handle == 1) {
        set_number(figure, figure->second, fabs(atan2(to.y, to.x)) * 360 / G_PI, changes);
    } else {
        double reach = kind == RN_GIZMO_RAY ? to.x : kind == RN_GIZMO_SPAN ? fabs(to.x) : hypot(to.x, to.y);
        set_number(figure, figure->first, reach, changes);
    }
}

void rn_figure_remove_point(const RnFigure *figure, unsigned handle, GArray *changes) {
    if (!figure->points || handle >= figure->points->len ||
        (figure->gizmo.kind == RN_GIZMO_POLYGON && figure->points->len <= 3))
        return;
    g_autoptr(GArray) points = g_array_copy(figure->points);
    set_points(figure, g_array_remove_index(points, handle), changes);
}
