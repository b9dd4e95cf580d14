#include "runtime/input/bindings.h"

#include "runtime/input/players.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

static char *setting_of(const RnAction *action) {
    return g_strconcat("Controls.", rn_text_string(action->name), NULL);
}

/* -1 if it lacks the key. */
static int find_key(const RnAction *action, RnKey key) {
    for (unsigned i = 0; i < action->keys->len; i++)
        if (g_array_index(action->keys, RnKey, i) == key)
            return (int)i;
    return -1;
}

/* Loading */

/* Gives each action the keys that were kept for it, if any were. */
static void restore(RnWorld *world, RnInput *input) {
    for (unsigned i = 0; i < input->actions->len; i++) {
        RnAction *action = input->actions->pdata[i];
        g_autofree char *setting = setting_of(action);
        JsonArray *names = rn_json_as_array(rn_saves_get_setting(world->saves, setting));
        if (names)
            g_array_set_size(action->keys, 0);
        for (unsigned k = 0; names && k < json_array_get_length(names); k++) {
            RnKey key = rn_key_from_name(rn_json_as_string(json_array_get_element(names, k)) ?: "");
            if (key != RN_KEY_NONE && find_key(action, key) < 0)
                g_array_append_val(action->keys, key);
        }
    }
}

/* Finds it among the first `known` actions, or else adds it. */
static RnAction *add_action(RnWorld *world, RnInput *input, unsigned known, const char *name) {
    for (unsigned i = 0; i < known; i++)
        if (strcmp(rn_text_string(((RnAction *)input->actions->pdata[i])->name), name) == 0)
            return input->actions->pdata[i];
    RnAction *action = g_new(RnAction, 1);
    *action =
        (RnAction){.name = rn_text_from_string(&world->heap, name), .keys = g_array_new(FALSE, FALSE, sizeof(RnKey))};
    g_ptr_array_add(input->actions, action);
    return action;
}

static void bind_key(RnWorld *world, RnAction *action, const char *name) {
    RnKey key = name ? rn_key_from_name(name) : RN_KEY_NONE;
    if (key != RN_KEY_NONE)
        g_array_append_val(action->keys, key);
    else
        rn_world_report_place(world, RN_PROBLEM_BAD_VALUE, (RnPlace){"project.json"},
                              _("The input action “%s” names “%s”, which is not a key. Keys have names such as A, "
                                "Space, Left and MouseLeft."),
                              rn_text_string(action->name), name ? name : "");
}

void rn_bindings_load(RnWorld *world, RnInput *input) {
    unsigned known = input->actions->len;
    for (unsigned i = 0; i < known; i++)
        g_array_set_size(((RnAction *)input->actions->pdata[i])->keys, 0);
    JsonObject *own = rn_json_as_object(rn_program_setting(&world->program, "input"));
    for (const RnBuiltinAction *builtin = rn_builtin_actions; builtin->name; builtin++) {
        RnAction *action =
            own && json_object_has_member(own, builtin->name) ? NULL : add_action(world, input, known, builtin->name);
        for (const char *const *key = builtin->keys; action && *key; key++)
            bind_key(world, action, *key);
    }
    for (RnJsonMember member = rn_json_members(own); rn_json_next(&member);) {
        RnAction *action = add_action(world, input, known, member.key);
        JsonArray *keys = rn_json_as_array(member.value);
        for (unsigned i = 0; keys && i < json_array_get_length(keys); i++)
            bind_key(world, action, rn_json_as_string(json_array_get_element(keys, i)));
    }
    restore(world, input);
}

/* Changing */

void rn_bindings_keep(RnWorld *world, RnAction *action) {
    g_autofree char *setting = setting_of(action);
    JsonArray *names = json_array_new();
    for (unsigned i = 0; i < action->keys->len; i++)
        json_array_add_string_element(names, rn_key_name(g_array_index(action->keys, RnKey, i)));
    rn_saves_set_setting(world->saves, setting, rn_json_new_array(names));
    rn_players_update_action(world, action);
}

void rn_bindings_reset(RnWorld *world, const RnAction *action) {
    const GPtrArray *actions = world->input->actions;
    for (unsigned i = 0; i < actions->len; i++) {
        g_autofree char *setting = setting_of(actions->pdata[i]);
        if (!action || action == actions->pdata[i])
            rn_saves_set_setting(world->saves, setting, NULL);
    }
    rn_bindings_load(world, world->input);
    for (unsigned i = 0; i < actions->len; i++)
        rn_players_update_action(world, actions->pdata[i]);
}

/* Space both jumps and confirms, and no player should be left unable to work the menu that would mend that. */
static bool is_for_menus(const RnAction *action) {
    return g_strv_contains(RN_CHOICES("confirm", "cancel"), rn_text_string(action->name));
}

/* Puts `replacement` in the key's place; or takes the key away, if that is none or the action has it already. */
static void give_up(RnAction *action, RnKey key, RnKey replacement) {
    unsigned at = (unsigned)find_key(action, key);
    if (replacement == RN_KEY_NONE || find_key(action, replacement) >= 0)
        g_array_remove_index(action->keys, at);
    else
        g_array_index(action->keys, RnKey, at) = replacement;
}

/* Gives the first key that it has lost, or none. */
static RnKey place_key(RnAction *action, RnKey key, int index) {
    g_autoptr(GArray) old = g_array_copy(action->keys);
    RnKey lost = RN_KEY_NONE;
    int position = 0;
    for (unsigned i = 0; i < old->len; i++) {
        RnKey other = g_array_index(old, RnKey, i);
        if (rn_key_kind(other) != rn_key_kind(key) || (index >= 0 && position++ != index) || other == key)
            continue;
        give_up(action, other, key);
        lost = lost ?: other;
    }
    if (find_key(action, key) < 0)
        g_array_append_val(action->keys, key);
    return lost;
}

void rn_bindings_bind(RnWorld *world, RnAction *action, RnKey key, int index, RnConflict conflict) {
    const GPtrArray *actions = world->input->actions;
    RnKey lost = place_key(action, key, index);
    rn_bindings_keep(world, action);
    for (unsigned i = 0; conflict != RN_CONFLICT_ALLOW && i < actions->len; i++) {
        RnAction *other = actions->pdata[i];
        if (other == action || find_key(other, key) < 0 || is_for_menus(other) != is_for_menus(action))
            continue;
        give_up(other, key, conflict == RN_CONFLICT_SWAP ? lost : RN_KEY_NONE);
        rn_bindings_keep(world, other);
    }
}
