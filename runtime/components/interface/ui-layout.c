#include "runtime/interface/layout.h"
#include "runtime/interface/look.h"
#include "runtime/world/state.h"

#define BAR_WIDTH 4.0
#define BAR_MARGIN 3.0
#define SHORTEST_BAR 20.0
#define BAR_COLOR 0xffffff90

static void draw_bar(const RnLayout *self, RnDisplayList *list, RnBounds box) {
    RnVec2 axis = rn_layout_axis(self), across = {axis.y, axis.x};
    double range = rn_layout_scroll_range(self), view = rn_vec2_dot(rn_bounds_size(box), axis);
    double track = view - 2 * BAR_MARGIN, length = fmin(fmax(track * view / (view + range), SHORTEST_BAR), track);
    RnVec2 end = rn_vec2_subtract(rn_bounds_grow(box, -BAR_MARGIN).high,
                                  rn_vec2_scale(axis, (track - length) * (1 - self->scroll / range)));
    RnVec2 size = rn_vec2_add(rn_vec2_scale(axis, length), rn_vec2_scale(across, BAR_WIDTH));
    /* Half a step up puts it over the items of the same order, which are drawn later. */
    rn_draw_rounded_box(list, (RnBounds){rn_vec2_subtract(end, size), end}, BAR_WIDTH, BAR_COLOR,
                        self->render_order + 0.5);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnLayout *self = (const RnLayout *)component;
    RnBounds box = rn_widget_box(component);
    rn_draw_rounded_box(list, box, self->corner_radius, self->background, self->render_order);
    if (rn_layout_scroll_range(self) > 0)
        draw_bar(self, list, box);
}

static void add_item(void *holder, RnCall *call) {
    const RnSceneTemplate *prefab = rn_call_template(call, true);
    RnObject *item = prefab ? rn_world_spawn(call->context, prefab, (RnVec2){0}) : NULL;
    const char *problem = item ? rn_object_set_parent(item, ((RnComponent *)holder)->object, false) : NULL;
    call->results[0].object = rn_object_handle(item);
    if (problem)
        rn_world_fail(call->context, "%s", problem);
    else if (item && !item->is_anchored)
        rn_component_warn(holder, _("“%.100s” has no UI Element, so it is not laid out. Add one to its prefab."),
                          rn_object_name(item));
}

static void clear(void *holder, RnCall *call) {
    RN_FOR_EACH (link, &((RnComponent *)holder)->object->children) {
        RnObject *child = RN_CONTAINER(link, RnObject, sibling);
        call->heap->budget--;
        if (rn_element_of(child))
            rn_object_destroy(child);
    }
}

static RnValue get_scroll_range(void *self) {
    return RN_NUMBER(rn_layout_scroll_range(self));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"direction", N_("Direction"), N_("Its items go down, across, or in rows of equal cells."), &rn_type_text,
      .choices = RN_CHOICES("vertical", "horizontal", "grid")},
     .offset = offsetof(RnLayout, direction)},
    {{"columns", N_("Columns"), N_("How many cells each row of a grid has."), &rn_type_number, .hint = RN_HINT_INTEGER,
      .minimum = 1, .maximum = 1000, .default_number = 4},
     .offset = offsetof(RnLayout, columns)},
    {{"gap", N_("Gap"), N_("The space between two items."), &rn_type_number, RN_UNIT_PIXELS, .minimum = -10000,
      .maximum = 10000, .default_number = 8},
     .offset = offsetof(RnLayout, gap)},
    {{"padding", N_("Padding"), N_("The space around all of them."), &rn_type_number, RN_UNIT_PIXELS, .maximum = 10000},
     .offset = offsetof(RnLayout, padding)},
    {{"align", N_("Align"), N_("Where an item goes that is smaller than its row, column or cell."), &rn_type_text,
      .choices = RN_CHOICES("start", "center", "end")},
     .offset = offsetof(RnLayout, align)},
    {{"scrolls", N_("Scrolls"),
      N_("It keeps its object’s size and cuts off what does not fit. The wheel, a drag and the focus scroll it."),
      &rn_type_bool},
     N_("Scrolling"),
     offsetof(RnLayout, scrolls)},
    {{"scroll", N_("Scroll Position"), N_("How far it has been scrolled. A number past the end goes to the end."),
      &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY},
     N_("Scrolling"),
     offsetof(RnLayout, scroll)},
    {{"scrollRange", N_("Scroll Range"), N_("How far it can be scrolled."), &rn_type_number, RN_UNIT_PIXELS},
     .output = true,
     .get = get_scroll_range},
    RN_FIELD_COLOR(RnLayout, background, "background", N_("Background"), N_("The colour behind its items."),
                   "#00000000"),
    RN_FIELD_CORNER_RADIUS(RnLayout),
    RN_FIELD_RENDER_ORDER(RnLayout),
    {{0}},
};

static const RnMember members[] = {
    {"addItem", N_("Add Item"), N_("Spawns a prefab as its last item."), "list row append spawn",
     .parameters = RN_PARAMETERS({"prefab", N_("Prefab"), NULL, &rn_type_asset, .hint = RN_HINT_PREFAB}),
     .results = RN_PARAMETERS({"item", N_("Item"), NULL, &rn_type_object}), .act = add_item},
    {"clear", N_("Clear Items"), N_("Destroys all of its items."), "list empty remove", .act = clear},
    {0},
};

const RnDescriptor rn_ui_layout_component = {
    .id = "uiLayout",
    .label = N_("UI Layout"),
    .help =
        N_("Lines up the children that have a UI Element in a column, a row or a grid, and fits itself round them."),
    .category = N_("Interface"),
    .icon = "view-grid-symbolic",
    .fields = fields,
    .members = members,
    .requirements = (const RnRequirement[]){{"uiElement"}, {0}},
    .size = sizeof(RnLayout),
    .hooks = &(const RnComponentHooks){.draw = draw},
};
