#include "runtime/render/items.h"
#include "runtime/schema/colors.h"
#include "runtime/world/component.h"

enum {
    MOST_DRAWN_POINTS = 16384
};

typedef struct {
    RnComponent base;
    RnList *points;
    double width, opacity, render_order;
    RnColor color;
    int blend; /* RnBlend. */
    bool closed, is_round;
} Line;

static RnVec2 point_at(const Line *self, unsigned index) {
    return rn_list_get(self->points, index).vec2;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Line *self = (const Line *)component;
    const unsigned count = MIN(rn_length(self->points), MOST_DRAWN_POINTS);
    if (count < 2 || self->width == 0)
        return;
    RnBounds box = {point_at(self, 0), point_at(self, 0)};
    for (unsigned i = 1; i < count; i++)
        box = rn_bounds_join(box, (RnBounds){point_at(self, i), point_at(self, i)});
    /* A mitre reaches out by as much as the whole width. */
    box = rn_bounds_grow(box, self->width);
    RnRibbonPoint *points = rn_display_list_add_with(
        list,
        &(RnItem){
            .kind = RN_ITEM_RIBBON,
            .order = self->render_order,
            .color = rn_color_fade(self->color, self->opacity),
            .corner = box.low,
            .size = rn_bounds_size(box),
            .ribbon = {.count = count, .is_closed = self->closed && count > 2, .is_round = self->is_round},
            .blend = self->blend,
        },
        count * sizeof *points);
    for (unsigned i = 0; points && i < count; i++)
        points[i] = (RnRibbonPoint){point_at(self, i), self->width, 1};
}

static void replace_points(Line *self, RnList *points) {
    RnList *old = self->points;
    self->points = rn_retain(points);
    rn_release(rn_component_heap(&self->base), old);
}

static void set_points(void *self, RnCall *call) {
    replace_points(self, call->args[0].list);
}

static void add_point(void *holder, RnCall *call) {
    Line *self = holder;
    rn_list_append(rn_component_heap(&self->base), &self->points, &rn_type_vec2,
                   RN_VEC2(((RnVec2){call->args[0].number, call->args[1].number})));
}

static void clear(void *self, RnCall *call) {
    replace_points(self, NULL);
}

#define POINTS                                                                                                      \
    {                                                                                                               \
        "points", N_("Points"), N_("What it passes through, measured from its object."), RN_LIST_OF(&rn_type_vec2), \
            RN_UNIT_PIXELS, RN_HINT_POINTS                                                                          \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {POINTS, .offset = offsetof(Line, points)},
    {{"width", N_("Width"), N_("How thick it is."), &rn_type_number, RN_UNIT_PIXELS, .maximum = 10000,
      .default_number = 2},
     .offset = offsetof(Line, width)},
    {{"color", N_("Colour"), N_("What it is drawn in."), &rn_type_color, .default_text = "#ffffff"},
     .offset = offsetof(Line, color)},
    {{"closed", N_("Closed"), N_("It leads from its last point back to its first."), &rn_type_bool},
     .offset = offsetof(Line, closed)},
    {{"rounded", N_("Rounded"), N_("Its corners and ends are round."), &rn_type_bool, .default_number = true},
     .offset = offsetof(Line, is_round)},
    {{"opacity", N_("Opacity"), N_("0 is invisible, and 1 is solid."), &rn_type_number, .hint = RN_HINT_SLIDER,
      .maximum = 1, .default_number = 1},
     .offset = offsetof(Line, opacity)},
    RN_FIELD_BLEND_MODE(Line, NULL),
    RN_FIELD_RENDER_ORDER(Line),
    {{0}},
};

static const RnMember members[] = {
    {"setPoints", N_("Set Points"), N_("Replaces all its points."), "laser beam", .parameters = RN_PARAMETERS(POINTS),
     .act = set_points},
    {"addPoint", N_("Add Point"), N_("Leads it on to a point, measured from its object."), "draw extend",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = add_point},
    {"clear", N_("Clear"), N_("Removes all its points."), "erase", .act = clear},
    {0},
};

const RnDescriptor rn_line_renderer_component = {
    .id = "lineRenderer",
    .label = N_("Line"),
    .help = N_("Draws a line through points that you drag on the stage, or that a graph gives it."),
    .category = N_("Rendering"),
    .icon = "rn-path-symbolic",
    .fields = fields,
    .members = members,
    .gizmos = RN_GIZMOS({"points", NULL, RN_GIZMO_PATH, RN_SPACE_OBJECT, .when = "{\"closed\": false}"},
                        {"points", NULL, RN_GIZMO_POLYGON, RN_SPACE_OBJECT, .when = "{\"closed\": true}"}),
    .size = sizeof(Line),
    .hooks = &(const RnComponentHooks){.draw = draw},
};
