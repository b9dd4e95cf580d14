/* What graphs can ask of a level. */
#include "runtime/components/level/level.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/world/state.h"

#include <string.h>

static void load_level(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_level_go_to(self, call->args[0].text));
}

static void get_entities(void *holder, RnCall *call) {
    RnLevel *self = holder;
    g_autofree char *wanted = rn_level_fold_name(rn_text_string(call->args[0].text));
    call->heap->budget -= 8 * (gint64)self->spawned->len + rn_text_byte_count(call->args[0].text);
    for (unsigned i = 0; i < self->spawned->len; i++) {
        const RnHandle handle = g_array_index(self->spawned, RnHandle, i);
        g_autofree char *class =
            rn_level_fold_name(rn_json_as_string(rn_level_member(rn_level_entity(self, i), "class")) ?: "");
        if ((!*wanted || strcmp(class, wanted) == 0) && rn_world_find_object(self->base.object->world, handle))
            rn_list_append(call->heap, &call->results[0].list, &rn_type_object, RN_OBJECT(handle));
    }
}

/* A field may be of any type, so it is given as each that it can be read as. */
static void give_field(RnLevel *self, RnCall *call, JsonNode *fields) {
    rn_heap_charge(call->heap, 8 * (size_t)rn_text_byte_count(call->args[0].text));
    JsonNode *value = rn_level_find_field(self, fields, rn_text_string(call->args[0].text));
    if (!value)
        return;
    g_autoptr(JsonNode) literal = rn_level_literal(self, value);
    g_autofree char *text = rn_json_as_string(literal) ? json_node_dup_string(literal) : rn_json_to_line(literal);
    double number = strcmp(text, "true") == 0;
    call->results[0] = RN_TEXT(rn_text_from_string(call->heap, text));
    call->results[1] = RN_NUMBER(number != 0 || rn_number_parse(text, &number) ? number : 0);
    call->results[2] = RN_OBJECT(rn_json_as_string(literal) ? rn_level_find_spawned(self, text) : RN_NONE);
    call->results[3] = rn_literal_to_value(call->heap, &rn_type_vec2, literal, NULL, NULL);
}

static void get_level_field(void *holder, RnCall *call) {
    RnLevel *self = holder;
    give_field(self, call, rn_level_member(self->layout ? self->layout->data : NULL, "fields"));
}

static void get_entity_field(void *holder, RnCall *call) {
    RnLevel *self = holder;
    rn_heap_charge(call->heap, self->spawned->len);
    for (unsigned i = 0; i < self->spawned->len && call->args[1].object.bits != 0; i++)
        if (g_array_index(self->spawned, RnHandle, i).bits == call->args[1].object.bits)
            give_field(self, call, rn_level_member(rn_level_entity(self, i), "fields"));
}

/* `place` is a layer's name, x and y. */
static const RnLevelTile *find_tile(const RnLevel *self, const RnValue *place, bool (*test)(const RnLevelTile *tile)) {
    RnVec2 point;
    if (!self->layout || !rn_object_to_local(self->base.object, (RnVec2){place[1].number, place[2].number}, &point))
        return NULL;
    rn_heap_charge(self->layout->heap, 8 * (size_t)rn_text_byte_count(place[0].text));
    return rn_level_layout_tile_at(self->layout, rn_text_string(place[0].text), point, test);
}

static bool has_value(const RnLevelTile *tile) {
    return tile->value != 0;
}

static void get_int_grid(void *self, RnCall *call) {
    const RnLevelTile *tile = find_tile(self, call->args, has_value);
    call->results[0] = RN_NUMBER(tile ? tile->value : 0);
}

static bool has_fields(const RnLevelTile *tile) {
    return tile->fields != 0;
}

static void get_tile_field(void *holder, RnCall *call) {
    RnLevel *self = holder;
    const RnLevelTile *tile = find_tile(self, call->args + 1, has_fields);
    const char *text = tile ? rn_level_layout_string(self->layout, tile->fields) : "{}";
    rn_heap_charge(call->heap, 16 * strlen(text));
    g_autoptr(JsonNode) fields = rn_json_parse(text, "", NULL, NULL);
    give_field(self, call, fields);
}

#define NAME \
    { "name", N_("Name"), NULL, &rn_type_text }
#define PLACE {"layer", N_("Layer"), N_("Empty is any."), &rn_type_text}, RN_PARAMETERS_XY(RN_UNIT_PIXELS)

static const RnParameter field_results[] = {
    {"text", N_("Text"), N_("Empty if there is no such field."), &rn_type_text},
    {"number", N_("Number"), N_("Yes is 1."), &rn_type_number},
    {"object", N_("Object"), N_("The entity that it refers to."), &rn_type_object},
    {"point", N_("Point"), N_("In the world."), &rn_type_vec2, RN_UNIT_PIXELS},
    {0},
};

const RnMember rn_level_members[] = {
    {"loadLevel", N_("Load Level"),
     N_("Goes to a level of its file, or starts this one afresh. What the last one spawned is destroyed."),
     "room switch restart",
     .parameters =
         RN_PARAMETERS({"levelId", N_("Level"), N_("Empty is the first."), &rn_type_text, .hint = RN_HINT_LEVEL_ID}),
     .results = RN_PARAMETERS({"loaded", N_("Loaded"), N_("Whether the file has that level."), &rn_type_bool}),
     .act = load_level},
    {"getLevelField", N_("Get Level Field"),
     N_("A custom field or property of the level. A Tiled layer’s is “Layer.name”."), "property",
     .parameters = RN_PARAMETERS(NAME), .results = field_results, .act = get_level_field},
    {"getEntities", N_("Get Entities"), N_("The objects that it has spawned and that are still there."), "objects",
     .parameters = RN_PARAMETERS({"class", N_("Class"), N_("Empty is any."), &rn_type_text}),
     .results = RN_PARAMETERS({"entities", N_("Entities"), NULL, RN_LIST_OF(&rn_type_object)}), .act = get_entities},
    {"getEntityField", N_("Get Entity Field"),
     N_("A custom field or property that the file gives an object which it spawned."), "property",
     .parameters = RN_PARAMETERS(NAME, {"entity", N_("Entity"), NULL, &rn_type_object}), .results = field_results,
     .act = get_entity_field},
    {"getIntGrid", N_("Get IntGrid"),
     N_("The IntGrid value at a place in the world, or the number of the Tiled tile there."), "cell tile",
     .parameters = RN_PARAMETERS(PLACE),
     .results = RN_PARAMETERS({"value", N_("Value"), N_("An empty cell has 0."), &rn_type_number}),
     .act = get_int_grid},
    {"getTileField", N_("Get Tile Field"),
     N_("A custom property of the foremost tile with any at a place in the world."), "cell property",
     .parameters = RN_PARAMETERS(NAME, PLACE), .results = field_results, .act = get_tile_field},
    {0},
};
