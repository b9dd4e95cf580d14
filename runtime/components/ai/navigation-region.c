#include "runtime/components/ai/navigation-region.h"

#include "runtime/movement/paths.h"
#include "runtime/physics/outline.h"
#include "runtime/world/state.h"

enum {
    DEFAULT_CELL_SIZE = 16,
    MOST_PATCHES = 256,
};

typedef struct {
    RnComponent base;
    double cell_size;
    bool follows_scenery;
    RnText *group;
    GArray *patches; /* NULL until there is one. */
    guint64 bakes, revision;
} Region;

extern const RnDescriptor rn_navigation_region_component;

/* Its object's box, kept upright. */
static RnBounds bounds_of(const Region *self) {
    const double farthest = 1e7;
    RnVec2 center = rn_object_world_position(self->base.object);
    return rn_bounds_around((RnVec2){rn_physics_clamp(center.x, farthest), rn_physics_clamp(center.y, farthest)},
                            rn_object_half_size(self->base.object));
}

static RnGrid *grid_of(const Region *self, double radius, bool afresh) {
    RnGridPlan plan = {bounds_of(self),        self->cell_size, ceil(radius),   self->group,  self->base.object->handle,
                       !self->follows_scenery, self->bakes,     self->revision, self->patches};
    return rn_world_grid(self->base.object->world, &plan, afresh);
}

RnGrid *rn_navigation_grid_at(RnWorld *world, RnVec2 point, double radius, bool afresh) {
    const GPtrArray *all = rn_world_instances(world, &rn_navigation_region_component);
    for (unsigned i = 0; i < all->len; i++) {
        const Region *region = all->pdata[i];
        if (region->base.active && rn_bounds_hold(bounds_of(region), point))
            return grid_of(region, radius, afresh);
    }
    return rn_world_grid(world, &(RnGridPlan){{.high = rn_world_stage_size(world)}, DEFAULT_CELL_SIZE, ceil(radius)},
                         afresh);
}

static void rebake(void *holder, RnCall *call) {
    Region *self = holder;
    self->bakes++;
    grid_of(self, 0, true);
}

static void set_blocked(void *holder, RnCall *call) {
    Region *self = holder;
    const RnValue *args = call->args;
    RnPatch patch = {
        rn_bounds_around((RnVec2){args[0].number, args[1].number}, (RnVec2){args[2].number / 2, args[3].number / 2}),
        args[4].number != 0};
    self->patches = self->patches ? self->patches : g_array_new(FALSE, FALSE, sizeof(RnPatch));
    /* A door that opens and shuts all game long takes one patch. */
    for (unsigned i = self->patches->len; i-- > 0;) {
        RnBounds old = g_array_index(self->patches, RnPatch, i).bounds;
        if (rn_bounds_hold(patch.bounds, old.low) && rn_bounds_hold(patch.bounds, old.high))
            g_array_remove_index(self->patches, i);
    }
    self->revision++;
    rn_heap_charge(call->heap, self->patches->len);
    if (self->patches->len < MOST_PATCHES)
        g_array_append_val(self->patches, patch);
    else
        rn_world_fail(call->context, _("The limit of %d blocked or opened areas in one region has been reached."),
                      MOST_PATCHES);
}

static void find_path(void *holder, RnCall *call) {
    const RnValue *args = call->args;
    if (((Region *)holder)->base.active)
        call->results[0].list =
            rn_grid_find_path(call->context, grid_of(holder, args[4].number, true),
                              (RnVec2){args[0].number, args[1].number}, (RnVec2){args[2].number, args[3].number});
}

static void is_walkable(void *holder, RnCall *call) {
    RnVec2 point = {call->args[0].number, call->args[1].number};
    const RnGrid *grid = ((Region *)holder)->base.active ? grid_of(holder, call->args[2].number, true) : NULL;
    call->results[0] = RN_BOOL(grid && rn_bounds_hold(grid->plan.bounds, point) &&
                               rn_grid_is_open(grid, rn_grid_cell_at(grid, point)));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(rn_hash_mix(hash, ((const Region *)component)->bakes), ((const Region *)component)->revision);
}

static void free_state(RnComponent *component) {
    g_clear_pointer(&((Region *)component)->patches, g_array_unref);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"cellSize", N_("Cell Size"), N_("Smaller cells find narrower ways, and take longer."), &rn_type_number,
      RN_UNIT_PIXELS, .minimum = 1, .maximum = 1e6, .default_number = DEFAULT_CELL_SIZE},
     .offset = offsetof(Region, cell_size)},
    {{"obstacleGroup", N_("Obstacle Group"), N_("Only this group is in the way. Empty means every collider."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     .offset = offsetof(Region, group)},
    {{"autoBake", N_("Follow Scenery"), N_("It notices colliders that move, come and go. Otherwise only Rebake does."),
      &rn_type_bool, .default_number = true},
     .offset = offsetof(Region, follows_scenery)},
    {{0}},
};

#define LENGTH(id, label, value) \
    { id, label, NULL, &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6, .default_number = (value) }
#define PLACE(id, label) \
    { id, label, NULL, &rn_type_number, RN_UNIT_PIXELS }

static const RnMember members[] = {
    {"rebake", N_("Rebake"), N_("Looks at the colliders again."), "update", .act = rebake},
    {"setBlocked", N_("Set Blocked"), N_("Shuts or opens a box around a point, whatever is in it."), "door",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), LENGTH("width", N_("Width"), 32),
                                 LENGTH("height", N_("Height"), 32),
                                 {"blocked", N_("Blocked"), NULL, &rn_type_bool, .default_number = true}),
     .act = set_blocked},
    {"findPath", N_("Find Path"),
     N_("The corners of the shortest way, from its start. The list is empty if there is none."), "route a*",
     .parameters = RN_PARAMETERS(PLACE("fromX", N_("From X")), PLACE("fromY", N_("From Y")), PLACE("toX", N_("To X")),
                                 PLACE("toY", N_("To Y")), LENGTH("radius", N_("Radius"), 0)),
     RN_PARAMETERS({"path", N_("Path"), NULL, RN_LIST_OF(&rn_type_vec2)}), find_path},
    {"isWalkable", N_("Is Walkable"), N_("Whether an agent can stand at a point."), "free", RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), LENGTH("radius", N_("Radius"), 0)),
     .act = is_walkable},
    {0},
};

const RnDescriptor rn_navigation_region_component = {
    .id = "navigationRegion",
    .label = N_("Navigation Region"),
    .help = N_("Finds ways round the colliders within its object’s box."),
    .category = N_("Control"),
    .icon = "view-grid-symbolic",
    .fields = fields,
    .members = members,
    .size = sizeof(Region),
    .hooks = &(const RnComponentHooks){.hash = hash_state, .free = free_state},
};
