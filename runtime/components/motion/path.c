#include "runtime/components/motion/path.h"

#include "runtime/movement/tween.h"
#include "runtime/schema/spline.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

enum {
    MOST_POINTS = 10000
};

/* Points are held within this, so that no length overflows. */
#define FARTHEST 1e9

/* A corner of the line that stands for the path. */
typedef struct {
    RnVec2 point;
    double distance;
} Station;

struct RnPath {
    RnComponent base;
    RnList *points;
    bool closed, smooth;
    GArray *stations; /* Made on first use. No two in a row are in one place, and there is always one. */
    bool is_anchored;
    RnPose anchor;
};

extern const RnDescriptor rn_path_component;

RnPath *rn_object_path(const RnObject *object) {
    return object ? rn_object_get_active(object, &rn_path_component) : NULL;
}

static void add_station(GArray *stations, RnVec2 point) {
    Station station = {{fmin(fmax(point.x, -FARTHEST), FARTHEST), fmin(fmax(point.y, -FARTHEST), FARTHEST)}};
    if (stations->len > 0) {
        const Station *last = &g_array_index(stations, Station, stations->len - 1);
        station.distance = last->distance + rn_vec2_distance(last->point, station.point);
        if (station.distance == last->distance)
            return;
    }
    g_array_append_val(stations, station);
}

static const GArray *stations_of(RnPath *self) {
    if (self->stations && !self->base.dirty)
        return self->stations;
    if (!self->stations)
        self->stations = g_array_new(FALSE, FALSE, sizeof(Station));
    g_array_set_size(self->stations, 0);
    self->base.dirty = 0;
    size_t count = MIN(rn_length(self->points), MOST_POINTS);
    const RnVec2 *points = count > 0 ? (const RnVec2 *)self->points->items : NULL;
    add_station(self->stations, points ? points[0] : (RnVec2){0});
    for (size_t i = 0; points && i + !self->closed < count; i++) {
        for (unsigned piece = 1; self->smooth && piece < RN_SPLINE_PIECES; piece++)
            add_station(self->stations,
                        rn_spline_point(points, count, self->closed, i, (double)piece / RN_SPLINE_PIECES));
        add_station(self->stations, points[(i + 1) % count]);
    }
    rn_component_heap(&self->base)->budget -= (gint64)count * (self->smooth ? RN_SPLINE_PIECES : 1);
    return self->stations;
}

double rn_path_length(RnPath *path) {
    const GArray *stations = stations_of(path);
    return g_array_index(stations, Station, stations->len - 1).distance;
}

bool rn_path_is_closed(const RnPath *path) {
    return path->closed;
}

void rn_path_anchor(RnPath *path) {
    if (!path->is_anchored)
        path->anchor = path->base.object->own.pose;
    path->is_anchored = true;
}

static cairo_matrix_t matrix_of(const RnPath *self) {
    const RnObject *object = self->base.object;
    cairo_matrix_t matrix = rn_pose_matrix(self->is_anchored ? &self->anchor : &object->own.pose);
    cairo_matrix_t above = rn_object_matrix(object->parent);
    cairo_matrix_multiply(&matrix, &matrix, &above);
    return matrix;
}

/* The first of the two stations that a distance lies between. There must be two. */
static const Station *find_station(const GArray *stations, double distance) {
    unsigned low = 0, high = stations->len - 1;
    while (high - low > 1) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(stations, Station, middle).distance <= distance)
            low = middle;
        else
            high = middle;
    }
    return &g_array_index(stations, Station, low);
}

RnPathSpot rn_path_spot(RnPath *path, double distance) {
    const GArray *stations = stations_of(path);
    double length = rn_path_length(path);
    RnPathSpot spot = {g_array_index(stations, Station, 0).point, {1, 0}};
    if (length > 0) {
        if (path->closed && (distance < 0 || distance > length))
            distance -= length * floor(distance / length);
        distance = fmin(fmax(distance, 0), length);
        const Station *from = find_station(stations, distance), *to = from + 1;
        spot.point =
            rn_tween_point(from->point, to->point, (distance - from->distance) / (to->distance - from->distance));
        spot.direction = rn_vec2_subtract(to->point, from->point);
    }
    cairo_matrix_t matrix = matrix_of(path);
    cairo_matrix_transform_point(&matrix, &spot.point.x, &spot.point.y);
    cairo_matrix_transform_distance(&matrix, &spot.direction.x, &spot.direction.y);
    spot.direction = rn_vec2_direction(spot.direction);
    return spot;
}

static RnValue get_length(void *self) {
    return RN_NUMBER(rn_path_length(self));
}

static void point_at(void *self, RnCall *call) {
    RnPathSpot spot = rn_path_spot(self, call->args[0].number);
    call->results[0] = RN_VEC2(spot.point);
    call->results[1] = RN_NUMBER(rn_direction_degrees(spot.direction.x, spot.direction.y));
}

static void closest_offset(void *self, RnCall *call) {
    const GArray *stations = stations_of(self);
    cairo_matrix_t matrix = matrix_of(self);
    RnVec2 point = {call->args[0].number, call->args[1].number};
    double nearest = INFINITY, offset = 0;
    for (unsigned i = 0; i + 1 < stations->len; i++) {
        Station from = g_array_index(stations, Station, i), to = g_array_index(stations, Station, i + 1);
        cairo_matrix_transform_point(&matrix, &from.point.x, &from.point.y);
        cairo_matrix_transform_point(&matrix, &to.point.x, &to.point.y);
        double share = rn_segment_share(from.point, to.point, point);
        double gap = rn_vec2_distance(point, rn_tween_point(from.point, to.point, share));
        if (gap < nearest) {
            nearest = gap;
            offset = rn_tween_number(from.distance, to.distance, share);
        }
    }
    rn_heap_charge(call->heap, stations->len);
    call->results[0] = RN_NUMBER(offset);
}

static void add_point(void *holder, RnCall *call) {
    RnPath *self = holder;
    if (rn_length(self->points) >= MOST_POINTS) {
        rn_world_fail(self->base.object->world, _("The limit of %d points on one path has been reached."), MOST_POINTS);
        return;
    }
    rn_list_append(call->heap, &self->points, &rn_type_vec2,
                   RN_VEC2(((RnVec2){call->args[0].number, call->args[1].number})));
    self->base.dirty = 1;
}

/* Fails the run if the first argument is no point's index. */
static bool has_point(const RnPath *self, const RnCall *call) {
    double index = call->args[0].number;
    if (index >= 0 && index < rn_length(self->points))
        return true;
    rn_world_fail(self->base.object->world, _("The path has no point %g. It has %u, counted from 0."), index,
                  (unsigned)rn_length(self->points));
    return false;
}

static void set_point(void *holder, RnCall *call) {
    RnPath *self = holder;
    if (has_point(self, call) && rn_list_own(call->heap, &self->points))
        ((RnVec2 *)self->points->items)[(size_t)call->args[0].number] =
            (RnVec2){call->args[1].number, call->args[2].number};
    self->base.dirty = 1;
}

static void remove_point(void *holder, RnCall *call) {
    RnPath *self = holder;
    if (has_point(self, call))
        rn_list_remove(call->heap, &self->points, (size_t)call->args[0].number, 1);
    self->base.dirty = 1;
}

static void clear(void *holder, RnCall *call) {
    RnPath *self = holder;
    rn_release(call->heap, g_steal_pointer(&self->points));
    self->base.dirty = 1;
}

static void start(RnComponent *component) {
    if (rn_length(((RnPath *)component)->points) > MOST_POINTS)
        rn_component_warn(component, _("Only the first %d points of a path count."), MOST_POINTS);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnPose *anchor = &((const RnPath *)component)->anchor;
    return rn_hash_number(rn_hash_point(hash, (RnVec2){anchor->x, anchor->y}), anchor->rotation);
}

static void free_stations(RnComponent *component) {
    g_clear_pointer(&((RnPath *)component)->stations, g_array_unref);
}

#define INDEX \
    { "index", N_("Index"), N_("The first point is 0."), &rn_type_number, .hint = RN_HINT_INTEGER }
#define DISTANCE \
    { "distance", N_("Distance"), N_("From its start, along it."), &rn_type_number, RN_UNIT_PIXELS }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"points", N_("Points"), N_("What it passes through, measured from its object."), RN_LIST_OF(&rn_type_vec2),
      RN_UNIT_PIXELS, RN_HINT_POINTS, .default_text = "[[0, 0], [192, 0]]"},
     .offset = offsetof(RnPath, points),
     .dirty_mask = 1},
    {{"closed", N_("Closed"), N_("It leads from its last point back to its first."), &rn_type_bool},
     .offset = offsetof(RnPath, closed),
     .dirty_mask = 1},
    {{"smooth", N_("Smooth"), N_("It curves through its points, with no corners."), &rn_type_bool},
     .offset = offsetof(RnPath, smooth),
     .dirty_mask = 1},
    {{"length", N_("Length"), N_("How long it is, before its object’s scale."), &rn_type_number, RN_UNIT_PIXELS},
     .output = true,
     .get = get_length},
    {{0}},
};

static const RnMember members[] = {
    {"pointAt", N_("Point on Path"), N_("Where in the world it is after a distance, and which way it leads there."),
     "sample position", .parameters = RN_PARAMETERS(DISTANCE),
     .results = RN_PARAMETERS({"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS},
                              {"direction", N_("Direction"), NULL, &rn_type_number, RN_UNIT_DEGREES}),
     .act = point_at},
    {"closestOffset", N_("Nearest Distance on Path"), N_("How far along it comes nearest to a point of the world."),
     "closest offset project", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)),
     .results = RN_PARAMETERS(DISTANCE), .act = closest_offset},
    {"addPoint", N_("Add Point"), N_("Adds a point at its end, measured from its object."), "append",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = add_point},
    {"setPoint", N_("Set Point"), N_("Moves one of its points."), NULL,
     .parameters = RN_PARAMETERS(INDEX, RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = set_point},
    {"removePoint", N_("Remove Point"), N_("Takes one of its points away."), "delete",
     .parameters = RN_PARAMETERS(INDEX), .act = remove_point},
    {"clear", N_("Clear Path"), N_("Takes all its points away."), "empty", .act = clear},
    {0},
};

const RnDescriptor rn_path_component = {
    .id = "path",
    .label = N_("Path"),
    .help = N_("A line or curve through points that you drag on the stage, for a Path Follower to travel along."),
    .category = N_("Motion"),
    .icon = "rn-path-symbolic",
    .fields = fields,
    .members = members,
    .gizmos = RN_GIZMOS(
        {"points", NULL, RN_GIZMO_PATH, RN_SPACE_OBJECT, .when = "{\"closed\": false}", .smooth = "smooth"},
        {"points", NULL, RN_GIZMO_POLYGON, RN_SPACE_OBJECT, .when = "{\"closed\": true}", .smooth = "smooth"}),
    .size = sizeof(RnPath),
    .hooks = &(const RnComponentHooks){.start = start, .hash = hash_state, .free = free_stations},
};
