#include "tests/runtime/awkward.h"

#include "runtime/world/state.h"

#include <math.h>

const char awkward_functions[] =
    "function points(): list<vec2> {\n"
    "  let all: list<vec2> = []\n"
    "  let count = Random.item([0, 1, 2, 3, 3, 4, 8, 9, 15, 64, 65])\n"
    "  let size = vec2(n(), n()); let center = vec2(n(), 0); let turns = Random.item([0, 1, 1, 1, 2])\n"
    "  for i from 1 to count {\n"
    "    let angle = 360 * turns * i / count\n"
    "    if turns == 0 { all.add(vec2(n(), n())) }\n"
    "    else { all.add(center + vec2(size.x * cos(angle), size.y * sin(angle))) }\n"
    "  }\n"
    "  return all\n"
    "}\n"
    "function word(): text {\n"
    "  return Random.item([\"\", \"things\", \"health\", \"collider2d\", \"shape2d\", \"rigidBody2d\", \"timer#a\",\n"
    "                      \"pickup\", \"dot.svg\", \"%n ñ <b>\\n\", \"jump\"])\n"
    "}\n";

const char awkward_image[] = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle r='9'/></svg>";
const char awkward_rig[] =
    "{\"skeleton\": {\"spine\": \"4.2\"}, \"bones\": [{\"name\": \"a\"}, {\"name\": \"b\", \"parent\": \"a\", \"x\": "
    "9}],"
    "\"slots\": [{\"name\": \"a\", \"bone\": \"a\", \"attachment\": \"a\"}, {\"name\": \"b\", \"bone\": \"b\", "
    "\"attachment\": \"a\"}],"
    "\"skins\": [{\"attachments\": {\"a\": {\"a\": {\"path\": \"dot.svg\", \"width\": 9, \"height\": 9}},"
    "\"b\": {\"a\": {\"path\": \"dot.svg\", \"width\": 9, \"height\": 9}}}}],"
    "\"animations\": {\"a\": {\"events\": [{\"name\": \"a\", \"time\": 0.05}]}}}";

const char awkward_level[] =
    "<map orientation='isometric' width='9' height='9' tilewidth='32' tileheight='16'><objectgroup>"
    "<object id='1' type='wall' width='90' height='20'><ellipse/></object>"
    "<object id='2' type='one way' y='40'><polyline points='0,0 50,5 50,5'/></object>"
    "<object id='3' type='ladder' width='9' height='60'><properties><property name='a' type='object' value='3'/>"
    "</properties></object></objectgroup></map>";

const char awkward_timeline[] =
    "{\"frames\": 2, \"loop\": \"pingPong\", \"tracks\": ["
    "{\"field\": \"rotation\", \"relative\": true, \"keys\": [{\"value\": -1e308}, {\"frame\": 2, \"value\": 1e308}]},"
    "{\"field\": \"animationPlayer.speed\", \"keys\": [{\"value\": 1, \"easing\": \"easeInBack\"}, {\"frame\": 2, "
    "\"value\": 100}]},"
    "{\"field\": \"name\", \"keys\": [{\"value\": \"\"}, {\"frame\": 1, \"value\": \"b\"}]},"
    "{\"kind\": \"events\", \"keys\": [{\"frame\": 1, \"value\": \"a\"}]}]}";

static char *value_of_type(const RnType *type) {
    static const char *const plain[] = {
        [RN_TYPE_BOOL] = "Random.chance(0.7)",
        [RN_TYPE_NUMBER] = "n()",
        [RN_TYPE_COLOR] = "#ff000080",
        [RN_TYPE_OBJECT] = "thing()",
        [RN_TYPE_VEC2] = "vec2(n(), n())",
        [RN_TYPE_TEXT] = "word()",
        [RN_TYPE_ANY] = "n()",
    };
    if (type == &rn_type_gradient)
        return g_strdup("[GradientStop(at: n(), color: #ff0000), GradientStop(at: n(), color: #00ff0080)]");
    if (!type->item)
        return g_strdup(plain[type->kind]);
    if (type->kind == RN_TYPE_LIST && type->item->kind == RN_TYPE_VEC2)
        return g_strdup("points()");
    g_autofree char *item = value_of_type(type->item);
    if (!item)
        return NULL;
    return type->kind == RN_TYPE_MAP ? g_strdup_printf("{\"things\": %s}", item)
                                     : g_strdup_printf("[%s, %s]", item, item);
}

/* NULL for the records of a built-in component, which Flow can only pass on. */
static char *value_of(const RnParameter *parameter) {
    if (rn_hint_is_field(parameter->hint))
        return g_strdup("Random.item([word(), \"x\", \"width\", \"scale\", \"position\", \"shape2d.fillColor\"])");
    if (!parameter->choices)
        return value_of_type(parameter->type);
    g_autofree char *choices = g_strjoinv("\", \"", (char **)parameter->choices);
    return g_strdup_printf("Random.item([\"%s\"])", choices);
}

static char *owner_of(const RnDescriptor *descriptor) {
    if (descriptor->kind == RN_DESCRIPTOR_OBJECT)
        return g_strdup("self");
    return g_strconcat(descriptor->kind == RN_DESCRIPTOR_COMPONENT ? "self." : "", descriptor->id, NULL);
}

void awkward_add_writes(GPtrArray *statements, const RnDescriptor *descriptor) {
    g_autofree char *owner = owner_of(descriptor);
    for (const RnField *field = descriptor->fields; field && field->about.id; field++) {
        g_autofree char *place = g_strdup_printf("%s.%s", owner, field->about.id), *value = value_of(&field->about);
        if (rn_field_is_writable(field) && !field->sealed)
            g_ptr_array_add(statements, g_strdup_printf("%s = %s", place, value ? value : place));
    }
}

static bool names_a_record_member(const RnMember *member) {
    for (const RnParameter *parameter = member->parameters; parameter && parameter->id; parameter++)
        if (parameter->hint == RN_HINT_RECORD_MEMBER)
            return true;
    return false;
}

static char *call_of(const char *owner, const RnMember *member) {
    GString *call = g_string_new(NULL);
    for (const RnParameter *parameter = member->parameters; parameter && parameter->id; parameter++) {
        g_autofree char *value = value_of(parameter);
        if (names_a_record_member(member) && parameter == member->parameters)
            g_string_append(call, "let a0 = [GradientStop(at: n(), color: #ff0000), GradientStop(at: 1)]; ");
        else
            g_string_append_printf(call, "let a%td = %s; ", parameter - member->parameters, value);
    }
    g_string_append_printf(call, "%s%s%s.%s(", member->kind == RN_MEMBER_ACTION ? "" : "print(",
                           member->flags & RN_MEMBER_TIMED ? "await " : "", owner, member->id);
    for (unsigned i = 0; i < rn_parameters_count(member->parameters); i++) {
        g_string_append(call, i > 0 ? ", " : "");
        if (member->parameters[i].hint == RN_HINT_RECORD_MEMBER)
            g_string_append(call, "\"at\"");
        else
            g_string_append_printf(call, "a%u", i);
    }
    g_string_append(call, member->kind == RN_MEMBER_ACTION ? ")" : "))");
    return g_string_free(call, FALSE);
}

void awkward_add_calls(GPtrArray *statements, const RnDescriptor *descriptor) {
    g_autofree char *owner = owner_of(descriptor);
    for (const RnMember *member = descriptor->members; member && member->id; member++) {
        if (member->flags & RN_MEMBER_TIMED && descriptor->kind == RN_DESCRIPTOR_COMPONENT)
            g_assert_nonnull(descriptor->hooks->cancel);
        if (!(member->flags & RN_MEMBER_HIDDEN) && (member->parameters || descriptor->kind != RN_DESCRIPTOR_SERVICE))
            g_ptr_array_add(statements, call_of(owner, member));
    }
}

const char *awkward_starting_fields(const RnDescriptor *descriptor) {
    static const char *const fields[][2] = {
        {"spriteRenderer", "\"assetLibraryId\": \"dot.svg\""},
        {"spriteAnimator",
         "\"autoLocomotionStates\": true, \"stateSequences\": {\"idle\": [\"dot.svg\", \"dot.svg\"]}"},
        {"level", "\"source\": \"a.tmx\""},
        {"skeleton", "\"source\": \"a.json\", \"animation\": \"a\""},
        {"nineSlice", "\"sprite\": \"dot.svg\""},
        {"lineRenderer", "\"points\": [[0, 0], [40, 0], [40, 40]]"},
        {"fluidEmitter2d", "\"domain\": \"self\""},
        {"fluidDrain2d", "\"domain\": \"self\""},
        {"fluidProbe2d", "\"domain\": \"self\""},
        {"particleEmitter", "\"effect\": \"sparkle\""},
        {"animationPlayer", "\"defaultAnimation\": \"a.timeline.json\""},
        {"path", "\"points\": [[0, 0], [40, 0], [40, 40]]"},
        /* It does not collide at first, since it would take the place of its object's collider. */
        {"tileMap2d", "\"collisionEnabled\": false, \"autotile\": [0], "
                      "\"layers\": [{\"rows\": [\"0 0 . 50hd 51\", \"0*16\"]}], \"tiles\": [{\"shape\": \"solid\"}, "
                      "{\"tile\": 50, \"shape\": \"rampUpLow\"}, {\"tile\": 51, \"shape\": \"oneWay\"}]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (g_str_equal(descriptor->id, fields[i][0]))
            return fields[i][1];
    return "";
}

static void assert_fields_are_numbers(const RnComponentType *type, void *holder) {
    for (const RnField *field = type->descriptor->fields; !type->graph && field && field->about.id; field++) {
        RnTypeKind kind = field->about.type->kind;
        if (kind != RN_TYPE_NUMBER && kind != RN_TYPE_VEC2)
            continue;
        RnValue value = rn_field_read(type, field, holder);
        if (kind == RN_TYPE_NUMBER ? isnan(value.number) : isnan(value.vec2.x) || isnan(value.vec2.y))
            g_error("%s.%s is not a number", type->descriptor->id, field->about.id);
    }
}

void assert_world_is_sane(RnWorld *world) {
    for (unsigned i = 0; i < world->objects.all->len; i++) {
        RnObject *object = world->objects.all->pdata[i];
        const RnPose *pose = &object->own.pose;
        g_assert_true(isfinite(pose->x) && isfinite(pose->y) && isfinite(pose->rotation));
        g_assert_true(isfinite(pose->scale_x) && isfinite(pose->scale_y));
        for (RnComponent *component = object->components; component; component = component->next)
            assert_fields_are_numbers(component->type, component);
    }
}
