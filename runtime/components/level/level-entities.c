/* The objects that a level makes, and how its entities' fields become theirs. */
#include "runtime/components/combat/spawning.h"
#include "runtime/components/level/ladder.h"
#include "runtime/components/level/level.h"
#include "runtime/schema/json.h"
#include "runtime/world/field-path.h"
#include "runtime/world/state.h"

#include <string.h>

#define PREFAB_ENDING ".prefab.json"

/* Reading */

JsonNode *rn_level_member(JsonNode *object, const char *key) {
    return rn_json_as_object(object) ? json_object_get_member(rn_json_as_object(object), key) : NULL;
}

static JsonNode *item_of(JsonNode *node, unsigned index) {
    JsonArray *array = rn_json_as_array(node);
    return array && index < json_array_get_length(array) ? json_array_get_element(array, index) : NULL;
}

static const char *text_of(JsonNode *object, const char *key) {
    return rn_json_as_string(rn_level_member(object, key)) ?: "";
}

static double number_of(JsonNode *node) {
    return rn_json_is_number(node) ? fmax(fmin(json_node_get_double(node), RN_MAX_LEVEL_REACH), -RN_MAX_LEVEL_REACH)
                                   : 0;
}

static RnVec2 pair_of(JsonNode *object, const char *x, const char *y) {
    return (RnVec2){number_of(rn_level_member(object, x)), number_of(rn_level_member(object, y))};
}

JsonNode *rn_level_entity(const RnLevel *self, unsigned index) {
    return self->layout ? item_of(rn_level_member(self->layout->data, "entities"), index) : NULL;
}

static bool is_alike(const RnLevel *self, const char *name, const char *folded) {
    g_autofree char *own = rn_level_fold_name(name);
    rn_component_heap(&self->base)->budget -= (gint64)(8 + strlen(name));
    return strcmp(own, folded) == 0;
}

JsonNode *rn_level_find_field(const RnLevel *self, JsonNode *fields, const char *name) {
    if (rn_level_member(fields, name))
        return rn_level_member(fields, name);
    g_autofree char *folded = rn_level_fold_name(name);
    for (RnJsonMember member = rn_json_members(rn_json_as_object(fields)); rn_json_next(&member);)
        if (is_alike(self, member.key, folded))
            return member.value;
    return NULL;
}

JsonNode *rn_level_literal(const RnLevel *self, JsonNode *value) {
    JsonNode *point = rn_level_member(value, RN_LEVEL_POINT_KEY);
    rn_component_heap(&self->base)->budget -= 8;
    if (!point && !rn_json_as_array(value))
        return json_node_ref(value);
    JsonArray *items = json_array_new();
    for (unsigned i = 0; item_of(value, i); i++)
        json_array_add_element(items, rn_level_literal(self, item_of(value, i)));
    if (point) {
        const cairo_matrix_t matrix = rn_object_matrix(self->base.object);
        const RnVec2 at =
            rn_vec2_transform((RnVec2){number_of(item_of(point, 0)), number_of(item_of(point, 1))}, &matrix);
        json_array_add_double_element(items, isfinite(at.x) ? at.x : 0);
        json_array_add_double_element(items, isfinite(at.y) ? at.y : 0);
    }
    return rn_json_new_array(items);
}

RnHandle rn_level_find_spawned(void *level, const char *id) {
    const RnLevel *self = level;
    const unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, id));
    return number > 0 && number <= self->spawned->len ? g_array_index(self->spawned, RnHandle, number - 1) : RN_NONE;
}

/* Prefabs */

/* What has no class goes by its name. */
static const char *prefab_of(const RnLevel *self, JsonNode *entity) {
    g_autofree char *folded = rn_level_fold_name(text_of(entity, *text_of(entity, "class") ? "class" : "name"));
    return *folded ? g_hash_table_lookup(self->prefabs, folded) : NULL;
}

void rn_level_match_prefabs(RnLevel *self) {
    g_autoptr(GPtrArray) paths = rn_package_list(self->base.object->world->package);
    rn_component_heap(&self->base)->budget -= 8 * (gint64)paths->len;
    g_hash_table_remove_all(self->prefabs);
    g_hash_table_remove_all(self->numbers);
    for (unsigned i = paths->len; i-- > 0;) {
        const char *path = paths->pdata[i], *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
        if (!g_str_has_suffix(name, PREFAB_ENDING))
            continue;
        g_autofree char *title = g_strndup(name, strlen(name) - strlen(PREFAB_ENDING));
        g_hash_table_insert(self->prefabs, rn_level_fold_name(title), g_strdup(path));
    }
    g_byte_array_set_size(self->replaced, 0);
    for (unsigned i = 0; rn_level_entity(self, i); i++) {
        g_byte_array_append(self->replaced, &(guint8){prefab_of(self, rn_level_entity(self, i)) != NULL}, 1);
        g_hash_table_insert(self->numbers, g_strdup(text_of(rn_level_entity(self, i), "id")), GUINT_TO_POINTER(i + 1));
    }
    g_hash_table_remove(self->numbers, "");
}

/* Fields */

static bool find_in(const RnLevel *self, RnFieldPlace *place, const RnComponentType *type, void *holder,
                    const char *folded) {
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        if (rn_field_is_writable(field) && is_alike(self, field->about.id, folded)) {
            *place = (RnFieldPlace){self->base.object->world, type, field, holder};
            return true;
        }
    }
    return false;
}

/* A name is a field's path, or else is looked for in the object's graphs, its other components and itself, in turn. */
static bool find_place(const RnLevel *self, RnObject *object, const char *name, RnFieldPlace *place) {
    if (strchr(name, '.'))
        return rn_field_place_find(object->world, object, name, place) && place->holder != object->world;
    g_autofree char *folded = rn_level_fold_name(name);
    for (int wants_graph = 1; wants_graph >= 0; wants_graph--)
        for (RnComponent *component = object->components; component; component = component->next)
            if ((component->type->graph != NULL) == wants_graph &&
                find_in(self, place, component->type, component, folded))
                return true;
    return find_in(self, place, object->world->object_type, object, folded);
}

static void set_field(RnLevel *self, RnObject *object, const char *name, JsonNode *given) {
    RnFieldPlace place;
    if (!find_place(self, object, name, &place))
        return;
    RnHeap *heap = &object->world->heap;
    const RnParameter *about = &place.field->about;
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) literal = rn_level_literal(self, given), clean = rn_literal_clean(about, literal, &problem);
    if (!clean) {
        rn_component_warn(&self->base, _("The property “%.100s” of “%.100s” was not set. %s"), name,
                          rn_object_name(object), problem);
        return;
    }
    const RnValue value = rn_literal_to_value(heap, about->type, clean, rn_level_find_spawned, self);
    rn_field_place_write(&place, value);
    rn_value_release(heap, about->type, value);
}

/* The members of a property that is of a class are those of the component that has its name, if there is one. */
static void set_fields(RnLevel *self, RnObject *object, JsonNode *fields) {
    for (RnJsonMember field = rn_json_members(rn_json_as_object(fields));
         rn_json_next(&field) && object->world->heap.budget > 0;) {
        set_field(self, object, field.key, field.value);
        for (RnJsonMember member = rn_json_members(rn_json_as_object(field.value)); rn_json_next(&member);) {
            g_autofree char *path = g_strdup_printf("%.200s.%s", field.key, member.key);
            set_field(self, object, path, member.value);
        }
    }
}

/* Spawning */

static void join(RnObject *object, const char *group) {
    RnHeap *heap = &object->world->heap;
    RnText *name = rn_text_from_string(heap, group);
    RnTag *tag = name && object->group_count < RN_MAX_GROUPS && !rn_object_in_group(object, name)
                     ? rn_tag_hold(heap, object->world->objects.groups, name)
                     : NULL;
    if (tag) {
        rn_object_join(object, tag);
        rn_tag_release(heap, tag);
    }
    rn_release(heap, name);
}

/* Makes an object of a prefab, or with none a bare one, that has a box of the level's space. One of no size keeps its
 * own. */
static RnObject *make(const RnLevel *self, const char *prefab, const char *name, RnVec2 center, RnVec2 size) {
    RnWorld *world = self->base.object->world;
    const cairo_matrix_t matrix = rn_object_matrix(self->base.object);
    const RnVec2 at = rn_vec2_transform(center, &matrix),
                 scale = {hypot(matrix.xx, matrix.yx), hypot(matrix.xy, matrix.yy)};
    if (!isfinite(at.x + at.y) || !(scale.x + scale.y < RN_MAX_LEVEL_REACH))
        return NULL;
    RnText *path = rn_text_from_string(&world->heap, prefab), *title = rn_text_from_string(&world->heap, name);
    RnObject *object = prefab ? rn_component_spawn(&self->base, path, at, NULL) : rn_world_create(world, title, at);
    if (object && prefab && title)
        rn_object_rename(object, title);
    rn_release(&world->heap, path);
    rn_release(&world->heap, title);
    if (!object)
        return NULL;
    if (size.x > 0 && size.y > 0) {
        object->own.width = size.x;
        object->own.height = size.y;
    }
    object->own.pose.rotation += atan2(matrix.yx, matrix.xx) * 180 / G_PI;
    object->own.pose.scale_x *= scale.x;
    object->own.pose.scale_y *= rn_matrix_mirrors(&matrix) ? -scale.y : scale.y;
    rn_object_moved(object);
    return object;
}

static RnObject *spawn(const RnLevel *self, JsonNode *entity) {
    const char *prefab = prefab_of(self, entity), *name = text_of(entity, "name"), *class = text_of(entity, "class");
    RnObject *object = make(self, prefab, *name || prefab ? name : class, pair_of(entity, "x", "y"),
                            pair_of(entity, "width", "height"));
    if (!object)
        return NULL;
    object->own.pose.rotation += number_of(rn_level_member(entity, "rotation"));
    object->own.pose.scale_x *= rn_level_member(entity, "flipX") ? -1 : 1;
    object->own.pose.scale_y *= rn_level_member(entity, "flipY") ? -1 : 1;
    object->own.visible &= !rn_level_member(entity, "hidden");
    JsonNode *tags = rn_level_member(entity, "tags");
    for (unsigned i = 0; item_of(tags, i); i++)
        join(object, rn_json_as_string(item_of(tags, i)));
    return object;
}

static bool can_go_on(const RnLevel *self) {
    const RnWorld *world = self->base.object->world;
    return world->heap.budget > 0 && world->heap.used < world->heap.limit && world->objects.all->len < RN_MAX_OBJECTS;
}

/* They are all made before any gets its fields, since they may name each other. */
void rn_level_spawn_entities(RnLevel *self) {
    RnWorld *world = self->base.object->world;
    for (unsigned i = 0; rn_level_entity(self, i); i++) {
        if (!can_go_on(self)) {
            rn_component_warn(&self->base, _("There is no room for all of its entities."));
            break;
        }
        const RnHandle handle = rn_object_handle(spawn(self, rn_level_entity(self, i)));
        g_array_append_val(self->spawned, handle);
    }
    for (unsigned i = 0; i < self->spawned->len; i++) {
        JsonNode *entity = rn_level_entity(self, i);
        RnObject *object = rn_world_find_object(world, g_array_index(self->spawned, RnHandle, i));
        if (!object)
            continue;
        if (self->replaced->data[i])
            set_fields(self, object, rn_level_member(entity, "fields"));
        RnText *class = rn_text_from_string(&world->heap, text_of(entity, "class"));
        RnText *id = rn_text_from_string(&world->heap, text_of(entity, "id"));
        rn_component_emit(&self->base, RN_LEVEL_ENTITY_SPAWNED,
                          RN_VALUES(RN_TEXT(class), RN_OBJECT(object->handle), RN_TEXT(id)));
        rn_release(&world->heap, class);
        rn_release(&world->heap, id);
    }
}

void rn_level_spawn_ladders(RnLevel *self) {
    const GArray *boxes = self->colliders.ladders;
    RnComponentType *type = rn_world_type(self->base.object->world, &rn_ladder_component);
    for (unsigned i = 0; boxes && i < boxes->len && can_go_on(self); i++) {
        const RnBounds box = g_array_index(boxes, RnBounds, i);
        RnObject *ladder = make(self, NULL, "Ladder", rn_bounds_center(box), rn_bounds_size(box));
        if (!ladder)
            return;
        rn_object_add_component(ladder, type, NULL);
        g_array_append_val(self->ladders, ladder->handle);
    }
}

void rn_level_dismiss(const RnLevel *self, GArray *handles) {
    for (unsigned i = 0; i < handles->len; i++) {
        RnObject *object = rn_world_find_object(self->base.object->world, g_array_index(handles, RnHandle, i));
        if (object)
            rn_object_destroy(object);
    }
    g_array_set_size(handles, 0);
}
