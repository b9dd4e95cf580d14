/* Selection Box: the selection and its control groups. What the player does with them is in selecting.c. */
#include "runtime/components/pointer/selection-box.h"

#include "runtime/components/combat/team.h"
#include "runtime/components/control/player.h"
#include "runtime/components/pointer/targets.h"
#include "runtime/world/hash.h"
#include "vm/collections.h"

enum {
    SELECTION_CHANGED,
    COMMAND_ISSUED,
};

/* It is charged to the budget, for when a graph asks. */
static const GPtrArray *all_units(const RnSelectionBox *self) {
    const GPtrArray *units = rn_world_instances(self->base.object->world, &rn_selectable_component);
    rn_heap_charge(rn_component_heap(&self->base), 8 * (size_t)units->len);
    return units;
}

bool rn_selection_box_manages(const RnSelectionBox *self, const RnSelectable *unit) {
    return rn_selectable_is_present(unit) && rn_object_belongs_to(unit->base.object, self->group) &&
           rn_object_belongs_to(unit->base.object, self->team);
}

static bool has_selected(const RnSelectionBox *self, const RnSelectable *unit) {
    return unit->is_selected && rn_selection_box_manages(self, unit);
}

unsigned rn_selection_box_count(const RnSelectionBox *self) {
    const GPtrArray *units = all_units(self);
    unsigned count = 0;
    for (unsigned i = 0; i < units->len; i++)
        count += has_selected(self, units->pdata[i]);
    return count;
}

/* Returns whether that changed it. */
static bool copy_selection(const RnSelectionBox *self, GArray **handles) {
    const GPtrArray *units = all_units(self);
    GArray *copy = *handles = *handles ?: g_array_new(FALSE, TRUE, sizeof(RnHandle));
    unsigned count = 0;
    bool has_changed = false;
    for (unsigned i = 0; i < units->len; i++) {
        const RnSelectable *unit = units->pdata[i];
        if (!has_selected(self, unit))
            continue;
        if (count == copy->len)
            g_array_set_size(copy, count + 1);
        has_changed |= g_array_index(copy, RnHandle, count).bits != unit->base.object->handle.bits;
        g_array_index(copy, RnHandle, count++) = unit->base.object->handle;
    }
    has_changed |= count != copy->len;
    g_array_set_size(copy, count);
    return has_changed;
}

static RnList *list_selection(const RnSelectionBox *self) {
    const GPtrArray *units = all_units(self);
    RnList *list = NULL;
    for (unsigned i = 0; i < units->len; i++)
        if (has_selected(self, units->pdata[i]))
            rn_list_append(rn_component_heap(&self->base), &list, &rn_type_object,
                           RN_OBJECT(((RnComponent *)units->pdata[i])->object->handle));
    return list;
}

void rn_selection_box_announce(RnSelectionBox *self) {
    if (!copy_selection(self, &self->announced))
        return;
    RnList *list = list_selection(self);
    rn_component_emit(&self->base, SELECTION_CHANGED, RN_VALUES(RN_NUMBER(rn_length(list)), {.list = list}));
    rn_release(rn_component_heap(&self->base), list);
}

void rn_selection_box_command(RnSelectionBox *self, RnVec2 point, const RnObject *target) {
    RnList *list = list_selection(self);
    rn_component_emit(&self->base, COMMAND_ISSUED,
                      RN_VALUES(RN_NUMBER(point.x), RN_NUMBER(point.y), RN_OBJECT(rn_object_handle(target)),
                                RN_NUMBER(rn_length(list)), {.list = list}));
    rn_release(rn_component_heap(&self->base), list);
}

/* Every Deselected comes before any Selected, so that a panel that both write to ends up showing the new unit. */
void rn_selection_box_choose(RnSelectionBox *self, RnUnitTest test, const void *data, bool adds) {
    const GPtrArray *units = all_units(self);
    for (unsigned i = 0; !adds && i < units->len; i++)
        if (has_selected(self, units->pdata[i]) && !(test && test(units->pdata[i], data)))
            rn_selectable_set(units->pdata[i], false);
    for (unsigned i = 0; test && i < units->len; i++)
        if (rn_selection_box_manages(self, units->pdata[i]) && test(units->pdata[i], data))
            rn_selectable_set(units->pdata[i], true);
    rn_selection_box_announce(self);
}

/* Control groups */

static int compare_handles(const void *a, const void *b) {
    return (((const RnHandle *)a)->bits > ((const RnHandle *)b)->bits) -
           (((const RnHandle *)a)->bits < ((const RnHandle *)b)->bits);
}

/* Groups are kept sorted for this. */
static bool is_in_group(const RnSelectable *unit, const void *group) {
    const GArray *handles = group;
    return handles && handles->len > 0 &&
           bsearch(&unit->base.object->handle, handles->data, handles->len, sizeof(RnHandle), compare_handles);
}

void rn_selection_box_keep_group(RnSelectionBox *self, unsigned group) {
    copy_selection(self, &self->groups[group - 1]);
    g_array_sort(self->groups[group - 1], compare_handles);
}

void rn_selection_box_recall_group(RnSelectionBox *self, unsigned group, bool adds) {
    rn_selection_box_choose(self, is_in_group, self->groups[group - 1], adds);
}

bool rn_selection_box_find_group(const RnSelectionBox *self, unsigned group, RnVec2 *middle) {
    const GPtrArray *units = all_units(self);
    unsigned count = 0;
    *middle = (RnVec2){0};
    for (unsigned i = 0; i < units->len; i++) {
        const RnSelectable *unit = units->pdata[i];
        if (is_in_group(unit, self->groups[group - 1]) && rn_selection_box_manages(self, unit))
            *middle = rn_vec2_mix(*middle, rn_object_world_position(unit->base.object), 1.0 / ++count);
    }
    return count > 0;
}

/* Hooks */

/* A unit that is paused cannot notice for itself that it has been hidden. */
static void tick(RnComponent *component) {
    RnSelectionBox *self = (RnSelectionBox *)component;
    const GPtrArray *units = all_units(self);
    for (unsigned i = 0; i < units->len; i++)
        if (((RnSelectable *)units->pdata[i])->is_selected)
            rn_selectable_set(units->pdata[i], true);
    rn_selection_box_announce(self);
}

static void free_state(RnComponent *component) {
    RnSelectionBox *self = (RnSelectionBox *)component;
    g_clear_pointer(&self->announced, g_array_unref);
    for (unsigned i = 0; i < RN_CONTROL_GROUPS; i++)
        g_clear_pointer(&self->groups[i], g_array_unref);
}

static guint64 hash_handles(guint64 hash, const GArray *handles) {
    for (unsigned i = 0; handles && i < handles->len; i++)
        hash = rn_hash_mix(hash, g_array_index(handles, RnHandle, i).bits);
    return rn_hash_mix(hash, 0);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnSelectionBox *self = (const RnSelectionBox *)component;
    for (unsigned i = 0; i < RN_CONTROL_GROUPS; i++)
        hash = hash_handles(hash, self->groups[i]);
    hash = rn_hash_mix(rn_hash_point(hash, self->sweep.anchor), 2 * self->sweep.is_down + self->sweep.is_box);
    hash = rn_hash_mix(rn_hash_mix(rn_hash_mix(hash, self->last_clicked.bits), self->last_group), self->last_time);
    return hash_handles(hash, self->announced);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const RnSelectionBox *self = (const RnSelectionBox *)component;
    const GPtrArray *units = rn_world_instances(component->object->world, &rn_selectable_component);
    bool manages_any = false;
    for (unsigned i = 0; i < units->len; i++)
        manages_any |= rn_selection_box_manages(self, units->pdata[i]);
    if (!self->is_controllable)
        return g_strdup(_("Its Controllable is off."));
    if (rn_selection_box_is_busy(self))
        return g_strdup(_("It is busy, so it leaves the pointer alone."));
    if (!manages_any)
        return g_strdup(_("No visible object of its group and team has a Selectable."));
    if (event == COMMAND_ISSUED && rn_selection_box_count(self) == 0)
        return g_strdup(_("Nothing is selected."));
    return NULL;
}

/* Nodes */

static bool is_any(const RnSelectable *unit, const void *data) {
    return true;
}

static bool is_object(const RnSelectable *unit, const void *handle) {
    return unit->base.object->handle.bits == ((const RnHandle *)handle)->bits;
}

static void clear_selection(void *self, RnCall *call) {
    rn_selection_box_choose(self, NULL, NULL, false);
}

static void select_all(void *self, RnCall *call) {
    rn_selection_box_choose(self, is_any, NULL, true);
}

static void select_only(void *self, RnCall *call) {
    rn_selection_box_choose(self, is_object, &call->args[0].object, false);
}

static void add(void *self, RnCall *call) {
    rn_selection_box_choose(self, is_object, &call->args[0].object, true);
}

static void take_out(void *self, RnCall *call) {
    const RnObject *object = rn_world_find_object(call->context, call->args[0].object);
    RnSelectable *unit = object ? rn_object_get(object, &rn_selectable_component) : NULL;
    if (unit && has_selected(self, unit))
        rn_selectable_set(unit, false);
    rn_selection_box_announce(self);
}

static void set_group(void *holder, RnCall *call) {
    GArray **group = &((RnSelectionBox *)holder)->groups[(unsigned)call->args[0].number - 1];
    const RnList *objects = call->args[1].list;
    *group = g_array_set_size(*group ?: g_array_new(FALSE, TRUE, sizeof(RnHandle)), 0);
    rn_heap_charge(call->heap, 64 * (size_t)rn_length(objects));
    for (unsigned i = 0; i < rn_length(objects) && (*group)->len < RN_MAX_OBJECTS; i++)
        if (rn_world_find_object(call->context, objects->items[i].object))
            g_array_append_val(*group, objects->items[i].object);
    g_array_sort(*group, compare_handles);
}

static void select_group(void *self, RnCall *call) {
    rn_selection_box_recall_group(self, (unsigned)call->args[0].number, call->args[1].number != 0);
}

static void get_group(void *holder, RnCall *call) {
    const RnSelectionBox *self = holder;
    const GPtrArray *units = all_units(self);
    RnList *list = NULL;
    for (unsigned i = 0; i < units->len; i++) {
        const RnSelectable *unit = units->pdata[i];
        if (is_in_group(unit, self->groups[(unsigned)call->args[0].number - 1]) && rn_selection_box_manages(self, unit))
            rn_list_append(call->heap, &list, &rn_type_object, RN_OBJECT(unit->base.object->handle));
    }
    call->results[0].list = list;
}

static void has_selection(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_selection_box_count(self) > 0);
}

static RnValue get_count(void *self) {
    return RN_NUMBER(rn_selection_box_count(self));
}

static RnValue get_selected(void *self) {
    return (RnValue){.list = list_selection(self)};
}

#define AT(member) offsetof(RnSelectionBox, member)
#define PIXELS(initial) &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6, .default_number = (initial)
#define NUMBER                                                                                           \
    {                                                                                                    \
        "number", N_("Number"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1,            \
                                                       .maximum = RN_CONTROL_GROUPS, .default_number = 1 \
    }
#define UNITS(id) \
    { (id), N_("Units"), NULL, RN_LIST_OF(&rn_type_object) }
#define COUNT \
    { "count", N_("Count"), NULL, &rn_type_number }

static const RnParameter one_unit[] = {{"unit", N_("Unit"), NULL, &rn_type_object}, {0}};

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"selectGroup", N_("Group"), N_("It selects only units of this group. Empty means any."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     .offset = AT(group)},
    {{"selectTeam", N_("Team"), N_("It selects only units of this team. Empty means any."), &rn_type_text},
     .offset = AT(team)},
    {{"clearOnMiss", N_("Clear on Miss"), N_("A click on nothing clears the selection."), &rn_type_bool,
      .default_number = true},
     .offset = AT(clears_on_miss)},
    {{"clickRadius", N_("Click Radius"), N_("A click that misses every unit takes one whose centre is this near."),
      PIXELS(12)},
     .offset = AT(click_radius)},
    {{"doubleClickSeconds", N_("Double Click Time"), N_("How soon a second click, or press of a group, has to come."),
      &rn_type_number, RN_UNIT_SECONDS, .maximum = 10, .default_number = 0.3},
     .offset = AT(double_click_seconds)},
    {{"dragThreshold", N_("Threshold"), N_("How far the pointer moves before a click is a box."), PIXELS(6)},
     N_("Box"),
     AT(drag_threshold)},
    {{"boxColor", N_("Box Colour"), N_("Of the box that the player drags."), &rn_type_color, .default_text = "#5fe0cf"},
     N_("Box"),
     AT(box_color)},
    {{"boxImage", N_("Box Image"), N_("Is stretched over the box, in place of its colour."), &rn_type_asset,
      .hint = RN_HINT_IMAGE},
     N_("Box"),
     AT(box_image)},
    {{"boxSlice", N_("Box Slice"), N_("The rim of that image whose corners are not stretched."), PIXELS(0)},
     N_("Box"),
     AT(box_slice)},
    RN_BINDING_FIELD(RnSelectionBox, select_binding, "selectBinding", N_("Select"), "select"),
    RN_BINDING_FIELD(RnSelectionBox, add_binding, "addBinding", N_("Add to Selection"), "add_to_selection"),
    RN_BINDING_FIELD(RnSelectionBox, command_binding, "commandBinding", N_("Command"), "command"),
    RN_BINDING_FIELD(RnSelectionBox, clear_binding, "clearBinding", N_("Clear"), "cancel"),
    RN_BINDING_FIELD(RnSelectionBox, assign_binding, "assignBinding", N_("Assign Group"), "assign_group"),
    {{"controllable", N_("Controllable"), N_("While this is off it ignores the player, and the selection stays."),
      &rn_type_bool, .default_number = true},
     N_("Input"),
     AT(is_controllable)},
    {{"busy", N_("Busy"), N_("While this is on it leaves the pointer and Clear to the game, as for a building tool."),
      &rn_type_bool},
     N_("Input"),
     AT(is_busy)},
    {{"busyFlag", N_("Busy Flag"), N_("A field, such as a global’s variable, that also makes it busy while it is on."),
      &rn_type_text, .hint = RN_HINT_FIELD},
     N_("Input"),
     AT(busy_flag)},
    {{"selectedCount", N_("Selected Count"), N_("How many units are selected."), &rn_type_number},
     .output = true,
     .get = get_count},
    {{"selected", N_("Selected Units"), N_("Those units, oldest first."), RN_LIST_OF(&rn_type_object)},
     .output = true,
     .get = get_selected},
    {{0}},
};

static const RnMember members[] = {
    RN_MEMBER_FOCUS,
    {"clearSelection", N_("Clear Selection"), N_("Deselects all of its units."), NULL, .act = clear_selection},
    {"selectAll", N_("Select All"), N_("Selects every unit of its group and team."), NULL, .act = select_all},
    {"select", N_("Select Only"), N_("Selects one unit, and deselects the rest."), NULL, .parameters = one_unit,
     .act = select_only},
    {"add", N_("Add to Selection"), N_("Selects one more unit."), NULL, .parameters = one_unit, .act = add},
    {"remove", N_("Remove from Selection"), N_("Deselects one unit."), NULL, .parameters = one_unit, .act = take_out},
    {"setGroup", N_("Set Control Group"), N_("Keeps some units under a number."), "assign",
     .parameters = RN_PARAMETERS(NUMBER, UNITS("units")), .act = set_group},
    {"selectControlGroup", N_("Select Control Group"), N_("Selects the units that are kept under a number."), NULL,
     .parameters = RN_PARAMETERS(NUMBER, {"add", N_("Add to Selection"), N_("The rest stay selected."), &rn_type_bool}),
     .act = select_group},
    {"controlGroup", N_("Control Group"), N_("The units that are kept under a number, and can still be selected."),
     NULL, RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(NUMBER), .results = RN_PARAMETERS(UNITS("units")),
     .act = get_group},
    {"hasSelection", N_("Has Selection"), N_("Whether any of its units is selected."), NULL, RN_MEMBER_CONDITION,
     .act = has_selection},
    {0},
};

static const RnEvent events[] = {
    [SELECTION_CHANGED] = {"selectionChanged", N_("Selection Changed"),
                           N_("Other units are selected than before, for whatever reason."), NULL,
                           RN_PARAMETERS(COUNT, UNITS("ids"))},
    [COMMAND_ISSUED] = {"commandIssued", N_("Command Issued"), N_("The player has given the selected units an order."),
                        "right click move attack",
                        RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS),
                                      {"targetId", N_("Target"),
                                       N_("The Selectable or Interactable that it landed on, or none for the ground."),
                                       &rn_type_object},
                                      COUNT, UNITS("ids"))},
    {0},
};

const RnDescriptor rn_selection_box_component = {
    .id = "selectionBox",
    .label = N_("Selection Box"),
    .help = N_("Lets the player select Selectables with a click or a box, and give them orders. A scene needs one."),
    .category = N_("Input"),
    .icon = "edit-select-all-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(RnSelectionBox),
    .hooks =
        &(const RnComponentHooks){
            .tick = tick, .hash = hash_state, .explain_silence = explain_silence, .free = free_state},
};
