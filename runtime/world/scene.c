/* Making objects from templates. */
#include "runtime/input/players.h"
#include "runtime/net/room.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

void rn_scene_init(RnScene *scene) {
    *scene = (RnScene){
        .templates = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_string_chunk_new(1024),
        .objects_by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .globals = g_hash_table_new(g_str_hash, g_str_equal),
    };
}

void rn_scene_forget_templates(RnWorld *world) {
    GHashTableIter iter;
    void *template;
    g_hash_table_iter_init(&iter, world->scene.templates);
    while (g_hash_table_iter_next(&iter, NULL, &template))
        rn_template_free(world, template);
    g_hash_table_remove_all(world->scene.templates);
    world->scene.next = NULL;
}

void rn_scene_clear(RnWorld *world) {
    rn_scene_forget_templates(world);
    g_string_chunk_free(world->scene.names);
    g_hash_table_unref(world->scene.templates);
    g_hash_table_unref(world->scene.objects_by_id);
    g_hash_table_unref(world->scene.globals);
}

bool rn_world_has_room(const RnWorld *world, unsigned count, size_t bytes, GError **error) {
    if (world->objects.all->len - world->objects.global_count + count > RN_MAX_OBJECTS)
        return rn_package_damaged(
            error, _("The limit of %d objects has been reached. Destroy those that are done with."), RN_MAX_OBJECTS);
    if (world->heap.used + bytes > world->heap.limit)
        return rn_package_damaged(error, _("The memory limit of %d MiB has been reached."), RN_MAX_VALUE_BYTES >> 20);
    return true;
}

static bool run_has_room(RnWorld *world, unsigned count, size_t bytes) {
    g_autoptr(GError) error = NULL;
    rn_heap_charge(&world->heap, bytes);
    if (rn_world_has_room(world, count, bytes, &error))
        return true;
    rn_world_fail(world, "%s", error->message);
    return false;
}

/* These three steps go through all that is made together in turn, so that each finds the others' fields set. Each
 * takes the component that was made from the first image. */

static RnComponent *copy_images(RnObject *object, const GPtrArray *images) {
    RnComponent *first = NULL;
    for (unsigned i = 0; i < images->len; i++) {
        RnComponent *component = rn_component_new(object, images->pdata[i]);
        first = first ? first : component;
    }
    return first;
}

static void link_components(RnComponent *component, const GPtrArray *images, GHashTable *ids) {
    for (unsigned i = 0; i < images->len; i++, component = component->next)
        rn_component_link(component, images->pdata[i], ids);
}

static void attach_components(RnComponent *component) {
    for (; component; component = component->next)
        rn_component_attach(component);
}

RnObject *rn_object_from_template(RnWorld *world, const RnObjectTemplate *source, RnObject *parent) {
    RnObject *object = rn_object_new(world, source->id, source->name, &source->fields, parent);
    object->source = source->source;
    for (unsigned i = 0; i < source->groups->len; i++)
        rn_object_join(object, source->groups->pdata[i]);
    copy_images(object, source->images);
    return object;
}

void rn_object_link_components(RnObject *object, const RnObjectTemplate *source) {
    link_components(object->components, source->images, NULL);
}

void rn_object_attach_components(RnObject *object) {
    attach_components(object->components);
}

/* Makes a template's objects, which are then the last in the world's list. Fills `ids` if it is given. */
static void instantiate(RnWorld *world, const RnSceneTemplate *template, GHashTable *ids, const RnVec2 *position) {
    const RnObjectTemplate *sources = (const RnObjectTemplate *)template->objects->data;
    const GPtrArray *all = world->objects.all;
    unsigned first = all->len, count = template->objects->len;
    for (unsigned i = 0; i < count; i++) {
        const RnObjectTemplate *source = &sources[i];
        RnObject *parent = source->parent < 0 ? NULL : all->pdata[first + source->parent];
        RnObject *object = rn_object_from_template(world, source, parent);
        if (position && !parent) {
            object->own.pose.x = position->x;
            object->own.pose.y = position->y;
        }
        if (ids)
            g_hash_table_replace(ids, (char *)object->id, object);
    }
    for (unsigned i = 0; template->names_objects && i < count; i++)
        link_components(((RnObject *)all->pdata[first + i])->components, sources[i].images, ids);
    for (unsigned i = 0; i < count; i++)
        attach_components(((RnObject *)all->pdata[first + i])->components);
}

RnObject *rn_world_spawn(RnWorld *world, const RnSceneTemplate *prefab, RnVec2 position) {
    const GPtrArray *all = world->objects.all;
    unsigned first = all->len;
    if (!run_has_room(world, prefab->objects->len, prefab->bytes))
        return NULL;
    g_autoptr(GHashTable) ids = prefab->names_objects ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    instantiate(world, prefab, ids, &position);
    for (unsigned i = first; i < all->len; i++)
        rn_object_queue_start(all->pdata[i]);
    return all->pdata[first];
}

static RnObject *create(RnWorld *world, const char *id, RnText *name) {
    RnTag *tag = rn_tag_hold(&world->heap, world->objects.names, name);
    if (!tag)
        return NULL;
    RnObjectFields fields = rn_object_default_fields(world);
    RnObject *object = rn_object_new(world, id, tag, &fields, NULL);
    rn_tag_release(&world->heap, tag);
    return object;
}

RnObject *rn_world_create(RnWorld *world, RnText *name, RnVec2 position) {
    RnObject *object = run_has_room(world, 1, 0) ? create(world, "", name) : NULL;
    if (object) {
        rn_object_set_world_position(object, position);
        rn_object_queue_start(object);
    }
    return object;
}

static void add_component(RnObject *object, RnComponentType *type, RnText *label) {
    RnWorld *world = object->world;
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    g_ptr_array_add(images, rn_image_new(world, type, label));
    rn_images_add_required(world, images, object);
    RnComponent *first = copy_images(object, images);
    link_components(first, images, NULL);
    attach_components(first);
    for (unsigned i = 0; i < images->len; i++)
        rn_image_free(world, images->pdata[i]);
}

void rn_object_add_component(RnObject *object, RnComponentType *type, RnText *label) {
    unsigned count = 0;
    for (const RnComponent *component = object->components; component; component = component->next)
        count++;
    if (count >= RN_MAX_COMPONENTS) {
        rn_world_fail(object->world, _("The limit of %d components on one object has been reached."),
                      RN_MAX_COMPONENTS);
    } else if (run_has_room(object->world, 0, rn_component_cost(type))) {
        add_component(object, type, label);
        rn_object_queue_start(object);
    }
}

bool rn_scene_add_globals(RnWorld *world, GError **error) {
    JsonObject *globals = rn_json_as_object(rn_program_setting(&world->program, "globals"));
    for (RnJsonMember member = rn_json_members(globals); world->vm && rn_json_next(&member);) {
        const char *graph = rn_json_as_string(member.value);
        RnComponentType *type = graph ? g_hash_table_lookup(world->components.by_id, graph) : NULL;
        if (!type || !type->graph || world->objects.global_count == RN_MAX_OBJECTS)
            return rn_package_damaged(error, _("The global “%s” has no graph."), member.key);
        RnText *name = rn_text_from_string(&world->heap, member.key);
        RnObject *object =
            rn_world_has_room(world, 0, rn_component_cost(type) + 1024, error) ? create(world, NULL, name) : NULL;
        rn_release(&world->heap, name);
        if (!object)
            return false;
        add_component(object, type, NULL);
        g_hash_table_insert(world->scene.globals, g_string_chunk_insert(world->scene.names, member.key), object);
    }
    return true;
}

bool rn_scene_enter(RnWorld *world, const RnSceneTemplate *scene, GError **error) {
    if (!rn_world_has_room(world, scene->objects->len, scene->bytes, error))
        return false;
    RnScene *self = &world->scene;
    bool is_first = !self->path;
    self->path = scene->path;
    self->size = scene->size;
    self->camera = self->previous_camera = (RnVec2){scene->size.x / 2, scene->size.y / 2};
    self->zoom = self->previous_zoom = 1;
    self->cameras = (RnCameras){0};
    self->background = scene->background;
    self->gravity = scene->gravity;
    rn_players_set_count(world, 1);
    if (world->is_guest)
        rn_room_enter_scene(world);
    else
        instantiate(world, scene, self->objects_by_id, NULL);
    /* A global's variables may name objects of the first scene, which did not exist when it was made. */
    for (unsigned i = 0; is_first && i < world->objects.global_count; i++) {
        RnComponent *script = ((RnObject *)world->objects.all->pdata[i])->components;
        rn_component_link(script, script->type->defaults, NULL);
    }
    return true;
}

void rn_scene_leave(RnWorld *world, bool globals_too) {
    const GPtrArray *all = world->objects.all;
    unsigned first = globals_too ? 0 : world->objects.global_count;
    /* With all of them doomed first, none is told of another's going. */
    for (unsigned i = first; i < all->len; i++) {
        RnObject *object = all->pdata[i];
        object->life = MAX(object->life, RN_LIFE_DOOMED);
    }
    for (unsigned i = first; i < all->len; i++)
        rn_object_retire(all->pdata[i]);
}
