#include "runtime/audio/sounds.h"
#include "runtime/input/devices.h"
#include "runtime/movement/grids.h"
#include "runtime/physics/bodies.h"
#include "runtime/render/image-sizes.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

RnWorld *rn_world_new_empty(RnPackage *package, const RnCatalog *catalog, const RnWorldOptions *options,
                            GError **error) {
    g_return_val_if_fail(rn_catalog_find(catalog, RN_OBJECT_ID) == &rn_object_descriptor, NULL);
    g_autoptr(RnWorld) world = g_new0(RnWorld, 1);
    if (options)
        world->options = *options;
    world->package = rn_package_ref(package);
    world->catalog = catalog;
    world->budget.size = world->options.budget > 0 ? MIN(world->options.budget, G_MAXINT64 / 4) : RN_DEFAULT_BUDGET;
    world->time.scale = RN_TICK_PARTS;
    world->random = world->options.seed;
    rn_heap_init(&world->heap, RN_MAX_VALUE_BYTES);
    rn_queue_init(&world->queue);
    rn_waits_init(&world->waits);
    rn_objects_init(&world->objects);
    rn_scene_init(&world->scene);
    rn_components_init(&world->components, catalog);
    world->object_type = rn_world_type(world, &rn_object_descriptor);
    world->saves = rn_saves_new(g_steal_pointer(&world->options.saves));
    world->sounds = rn_sounds_new();
    world->image_sizes = rn_image_sizes_new();
    return rn_program_load(world, error) ? g_steal_pointer(&world) : NULL;
}

RnWorld *rn_world_new(RnPackage *package, const RnCatalog *catalog, const RnWorldOptions *options, GError **error) {
    g_autoptr(RnWorld) world = rn_world_new_empty(package, catalog, options, error);
    if (!world || !rn_scene_add_globals(world, error))
        return NULL;
    world->input = rn_input_new(world);
    rn_services_init(world);
    const char *path = g_steal_pointer(&world->options.scene);
    if (!path)
        path = rn_json_as_string(rn_program_setting(&world->program, "startScene"));
    const RnSceneTemplate *scene = rn_template_get(world, path ? path : "main.scene.json", false, error);
    return scene && rn_scene_enter(world, scene, error) ? g_steal_pointer(&world) : NULL;
}

void rn_world_free(RnWorld *world) {
    if (!world)
        return;
    world->options.report = NULL;
    if (world->current.stopped) {
        rn_fiber_free(world->vm, g_steal_pointer(&world->current.fiber));
        world->current = (RnCurrent){0};
        rn_thought_drop(world);
    }
    rn_scene_leave(world, true);
    rn_queue_clear(world);
    rn_world_sweep(world);
    rn_services_clear(world);
    g_clear_pointer(&world->spatial, rn_spatial_free);
    g_clear_pointer(&world->solids, rn_solids_free);
    g_free(world->teams);
    rn_grids_free(world);
    g_clear_pointer(&world->physics, rn_physics_free);
    rn_input_free(world);
    rn_sounds_free(world->sounds);
    g_hash_table_unref(world->image_sizes);
    rn_saves_free(world->saves);
    rn_scene_clear(world);
    rn_components_clear(world);
    rn_vm_free(world->vm);
    rn_program_clear(world, &world->program);
    rn_objects_clear(&world->objects);
    rn_pool_clear(&world->waits.pool);
    rn_faults_clear(&world->faults);
    g_warn_if_fail(world->heap.used == 0);
    rn_heap_clear(&world->heap);
    rn_package_unref(world->package);
    g_free(world);
}

/* SplitMix64. Replays rely on it. */
double rn_world_roll(RnWorld *world) {
    guint64 bits = world->random += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

bool rn_world_is_over(const RnWorld *world) {
    return world->over;
}

unsigned rn_world_error_count(const RnWorld *world) {
    return world->faults.error_count;
}

guint64 rn_world_real_tick(const RnWorld *world) {
    return world->time.now[RN_CLOCK_REAL];
}

const char *rn_world_name(const RnWorld *world) {
    const char *name = rn_json_as_string(rn_program_setting(&world->program, "name"));
    return name ? name : "";
}

const char *rn_world_scene(const RnWorld *world) {
    return world->scene.path;
}

RnVec2 rn_world_stage_size(const RnWorld *world) {
    return world->scene.size;
}
