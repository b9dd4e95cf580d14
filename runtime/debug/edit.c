#include "runtime/debug/edit.h"

#include "runtime/audio/sounds.h"
#include "runtime/input/devices.h"
#include "runtime/net/room.h"
#include "runtime/schema/json.h"
#include "runtime/schema/marks.h"
#include "runtime/world/state.h"

static char *spell_globals(const RnWorld *world) {
    JsonNode *globals = rn_program_setting(&world->program, "globals");
    return globals ? rn_json_to_line(globals) : g_strdup("{}");
}

/* Loading it elsewhere first means that nothing can fail once the world has been taken apart. */
static bool can_edit(const RnWorld *world, RnPackage *package, GError **error) {
    g_autoptr(RnWorld) trial = rn_world_new_empty(package, world->catalog, NULL, error);
    if (!trial || !rn_scene_add_globals(trial, error))
        return false;
    g_autofree char *old = spell_globals(world), *new = spell_globals(trial);
    if (strcmp(old, new) != 0)
        return rn_package_damaged(error, _("The project’s globals have changed. Stop, and play again."));
    if (!world->vm || !trial->vm || !rn_world_is_between_steps(world))
        return rn_package_damaged(error, _("This play cannot be edited."));
    return true;
}

static void run_action(RnWorld *world, RnObject *runner) {
    const RnTopic *topic = g_hash_table_lookup(world->program.topics_by_name, "message:" RN_CONSOLE_MESSAGE);
    for (RnScript *script = topic ? runner->scripts : NULL; script; script = script->next) {
        const RnHandler *handler = script->handlers_by_topic[topic->index];
        if (handler) {
            rn_world_post(world, RN_DELIVER_FIRE, script, (RnSlot){.bits = handler - world->program.handlers});
            return;
        }
    }
}

static void follow_files(const RnWorld *world, const RnPackage *before) {
    for (unsigned i = 0; i < world->components.types->len; i++) {
        const RnComponentType *type = world->components.types->pdata[i];
        for (unsigned k = 0, count = type->hooks->follow_files ? type->instances->len : 0; k < count; k++)
            if (!((RnComponent *)type->instances->pdata[k])->removed)
                type->hooks->follow_files(type->instances->pdata[k], before);
    }
}

bool rn_world_edit(RnWorld *world, RnPackage *package, RnHandle runner, GError **error) {
    if (!can_edit(world, package, error))
        return false;
    rn_room_prepare_edit(world);
    g_autoptr(RnPackage) before = world->package;
    world->package = rn_package_ref(package);
    g_autofree char *next_scene = world->scene.next ? g_strdup(world->scene.next->path) : NULL;
    rn_budget_begin_tick(world);
    rn_scene_forget_templates(world);
    rn_world_replace_code(world);
    rn_input_reload(world);
    rn_sounds_follow_edit(world, before);
    g_hash_table_remove_all(world->image_sizes);
    follow_files(world, before);
    rn_world_follow_scenes(world, before);
    if (next_scene)
        world->scene.next = rn_template_get(world, next_scene, false, NULL);
    if (rn_world_find_object(world, runner))
        run_action(world, rn_world_find_object(world, runner));
    rn_world_begin_interlude(world);
    if (world->observer.edited)
        world->observer.edited(world->observer.context);
    return true;
}
