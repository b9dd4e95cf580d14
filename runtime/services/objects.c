/* Objects: finding, making and destroying them. */
#include "runtime/world/state.h"

#include <math.h>

static RnObjects *objects_of(const RnCall *call) {
    return &((RnWorld *)call->context)->objects;
}

/* The members of a name or group; or NULL. */
static const GPtrArray *members_of(RnCall *call, GHashTable *table) {
    const RnTag *tag = rn_tag_find(table, call->args[0].text);
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    return tag ? tag->members : NULL;
}

/* The empty group stands for everything. */
static const GPtrArray *group_members(RnCall *call) {
    return rn_length(call->args[0].text) == 0 ? objects_of(call)->all : members_of(call, objects_of(call)->groups);
}

static void find(RnCall *call) {
    const GPtrArray *named = members_of(call, objects_of(call)->names);
    unsigned i = 0;
    for (; named && i < named->len; i++) {
        const RnObject *object = named->pdata[i];
        if (rn_object_exists(object) && !object->global) {
            call->results[0].object = object->handle;
            break;
        }
    }
    rn_heap_charge(call->heap, i);
}

static bool any_object(const RnObject *object, const void *data) {
    return true;
}

static unsigned count_objects(RnCall *call, const GPtrArray *objects, RnObjectTest test, const void *data) {
    unsigned count = 0, length = objects ? objects->len : 0;
    rn_heap_charge(call->heap, 4 * (size_t)length);
    for (unsigned i = 0; i < length; i++)
        count += rn_object_is_searchable(objects->pdata[i]) && test(objects->pdata[i], data);
    return count;
}

/* Gives the searchable objects that pass, as a list. */
static void give_objects(RnCall *call, const GPtrArray *objects, RnObjectTest test, const void *data) {
    unsigned count = count_objects(call, objects, test, data);
    RnList *list = count > 0 ? rn_list_new(call->heap, &rn_type_object, count) : NULL;
    for (unsigned i = 0, filled = 0; list && filled < count; i++) {
        const RnObject *object = objects->pdata[i];
        if (rn_object_is_searchable(object) && test(object, data))
            list->items[filled++].object = object->handle;
    }
    call->results[0].list = list;
}

static void find_all(RnCall *call) {
    give_objects(call, group_members(call), any_object, NULL);
}

static void find_named(RnCall *call) {
    give_objects(call, members_of(call, objects_of(call)->names), any_object, NULL);
}

static void count_group(RnCall *call) {
    call->results[0].number = count_objects(call, group_members(call), any_object, NULL);
}

typedef struct {
    const RnComponentType *type;
    RnText *label;
} ComponentName;

static bool has_component(const RnObject *object, const void *data) {
    const ComponentName *name = data;
    return rn_object_find_component(object, name->type, name->label);
}

static void find_with(RnCall *call) {
    ComponentName name;
    name.type = rn_call_component_type(call, call->args[0].text, &name.label);
    if (name.type)
        give_objects(call, objects_of(call)->all, has_component, &name);
    rn_release(call->heap, name.label);
}

typedef struct {
    const RnText *group;
    RnHandle except;
} Wanted;

static bool is_wanted(const RnObject *object, const void *data) {
    const Wanted *wanted = data;
    return object->handle.bits != wanted->except.bits &&
           (rn_length(wanted->group) == 0 || rn_object_in_group(object, wanted->group));
}

static void find_near(RnCall *call) {
    Wanted wanted = {call->args[2].text, call->self->object};
    if (rn_call_check_finite(call))
        give_objects(call,
                     rn_world_find_within(call->context, call->args[0].vec2, call->args[1].number, is_wanted, &wanted),
                     any_object, NULL);
}

static void nearest(RnCall *call) {
    Wanted wanted = {call->args[1].text, call->self->object};
    double reach = call->args[2].number > 0 ? call->args[2].number : INFINITY;
    if (rn_call_check_finite(call))
        call->results[0].object =
            rn_object_handle(rn_world_find_nearest(call->context, call->args[0].vec2, reach, is_wanted, &wanted));
}

static void exists(RnCall *call) {
    call->results[0] = RN_BOOL(rn_world_find_object(call->context, call->args[0].object));
}

static void by_id(RnCall *call) {
    const RnScene *scene = &((RnWorld *)call->context)->scene;
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    call->results[0].object =
        rn_object_handle(g_hash_table_lookup(scene->objects_by_id, rn_text_string(call->args[0].text)));
}

static RnVec2 position_of(const RnCall *call) {
    return (RnVec2){call->args[1].number, call->args[2].number};
}

static void spawn(RnCall *call) {
    const RnSceneTemplate *prefab = rn_call_check_finite(call) ? rn_call_template(call, true) : NULL;
    if (prefab)
        call->results[0].object = rn_object_handle(rn_world_spawn(call->context, prefab, position_of(call)));
}

static void create(RnCall *call) {
    if (rn_call_check_finite(call))
        call->results[0].object =
            rn_object_handle(rn_world_create(call->context, call->args[0].text, position_of(call)));
}

/* Two runs that both destroy an object in one tick have done nothing wrong. */
static void destroy(RnCall *call) {
    RnObject *object = rn_target_object(call->context, call->args[0].object, false);
    if (object && object->global)
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET, _("A global graph cannot be destroyed."));
    else if (object)
        rn_object_destroy(object);
}

#define NAME \
    { "name", N_("Name"), NULL, &rn_type_text }
#define GROUP \
    { "group", N_("Group"), N_("Empty means any object."), &rn_type_text, .hint = RN_HINT_GROUP }
#define POINT \
    { "point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS }

static const RnParameter one_object[] = {{"object", N_("Object"), NULL, &rn_type_object}, {0}};
static const RnParameter object_list[] = {{"objects", N_("Objects"), NULL, RN_LIST_OF(&rn_type_object)}, {0}};

static const RnMember members[] = {
    {"find", N_("Find Object"), N_("The oldest object of that name, even a disabled one; or none."), "get search name",
     RN_MEMBER_VALUE, RN_MEMBER_BARE, RN_PARAMETERS(NAME), one_object, .call = find},
    {"findAll", N_("Find All in Group"), N_("The enabled objects of a group, oldest first."), "search tag every",
     RN_MEMBER_VALUE, RN_MEMBER_BARE, RN_PARAMETERS(GROUP), object_list, .call = find_all},
    {"findNamed", N_("Find All Named"), N_("The enabled objects of that name, oldest first."), "search every",
     RN_MEMBER_VALUE, RN_MEMBER_BARE, RN_PARAMETERS(NAME), object_list, .call = find_named},
    {"findWith", N_("Find All with Component"), N_("The enabled objects that have a component or graph, oldest first."),
     "search every", RN_MEMBER_VALUE, RN_MEMBER_BARE,
     RN_PARAMETERS({"component", N_("Component"), NULL, &rn_type_text, .hint = RN_HINT_COMPONENT}), object_list,
     .call = find_with},
    {"findNear", N_("Find All Near"),
     N_("The enabled objects, other than Self, whose centres are within a distance of a point, oldest first."),
     "search radius range around", RN_MEMBER_VALUE, RN_MEMBER_BARE,
     RN_PARAMETERS(
         POINT,
         {"radius", N_("Radius"), NULL, &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY, .default_number = 100},
         GROUP),
     object_list, .call = find_near},
    {"nearest", N_("Find Nearest"),
     N_("The enabled object, other than Self, whose centre is nearest a point; or none."), "search closest",
     RN_MEMBER_VALUE, RN_MEMBER_BARE,
     RN_PARAMETERS(
         POINT, GROUP,
         {"radius", N_("Radius"), N_("0 means any distance."), &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY}),
     one_object, .call = nearest},
    {"count", N_("Count Group"), N_("How many enabled objects a group has."), "number left remaining", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(GROUP), .results = RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number}),
     .call = count_group},
    {"exists", N_("Exists"), N_("Whether it is an object that has not been destroyed."), "valid alive none",
     RN_MEMBER_CONDITION, RN_MEMBER_BARE, one_object, .call = exists},
    {"spawn", N_("Spawn"), N_("Makes a copy of a prefab. Its fields can be set before it starts."),
     "create instantiate new", RN_MEMBER_ACTION, RN_MEMBER_BARE,
     RN_PARAMETERS({"prefab", N_("Prefab"), NULL, &rn_type_asset, .hint = RN_HINT_PREFAB}, RN_PARAMETERS_HERE),
     one_object, .call = spawn},
    {"create", N_("Create Empty Object"), N_("Makes an object with no components."), "new",
     .parameters = RN_PARAMETERS(NAME, RN_PARAMETERS_HERE), .results = one_object, .call = create},
    {"destroy", N_("Destroy"), N_("Removes an object and its children from the game."), "delete remove kill free",
     RN_MEMBER_ACTION, RN_MEMBER_BARE,
     RN_PARAMETERS({"object", N_("Object"), NULL, &rn_type_object, .default_text = "self"}), .call = destroy},
    {"byId", N_("Scene Object"), N_("The object that the scene gives an id to; or none."), NULL, RN_MEMBER_VALUE,
     RN_MEMBER_HIDDEN, RN_PARAMETERS({"id", N_("Id"), NULL, &rn_type_text}), one_object, .call = by_id},
    {0},
};

const RnDescriptor rn_objects_service = {
    .id = "Objects",
    .label = N_("Objects"),
    .help = N_("Finding, making and destroying objects."),
    .category = N_("Objects"),
    .icon = "edit-find-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
