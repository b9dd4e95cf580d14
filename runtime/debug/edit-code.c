/* Puts new code in a world. Every script is made anew, and takes over the variables and the runs that still fit. */
#include "runtime/debug/edit.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"
#include "vm/debug.h"

#define NOWHERE UINT32_MAX

/* An old graph, and what has become of it. */
typedef struct {
    const RnGraphCode *old;
    RnGraphCode *new; /* NULL if it has gone. */
    RnTypeList old_types, new_types;
    uint32_t *old_slots, *new_slots; /* By variable. */
    uint32_t *moved_slots;           /* By old slot. */
    RnHandler **handlers;            /* By old handler: a new one that is the same, or NULL. */
    bool *is_kept;                   /* By new handler. */
    bool is_same_brain;
} Pairing;

typedef struct {
    RnWorld *world;
    RnProgram old;
    RnVm *old_vm;
    RnMove *move;
    Pairing *pairings;   /* By old shape. */
    GHashTable *scripts; /* From the old to the new. */
    GPtrArray *retired;  /* Every old script. */
    GPtrArray *to_cancel;
} Swap;

/* Variables */

static uint32_t *list_slots(RnTypeList types) {
    uint32_t *slots = g_new0(uint32_t, types.count + 1);
    for (uint32_t i = 0; i < types.count; i++)
        slots[i + 1] = slots[i] + rn_type_width(types.types[i]);
    return slots;
}

/* Returns whether the types agree. */
static bool pair_variable(Pairing *pairing, uint32_t old, uint32_t new) {
    if (old >= pairing->old_types.count || new >= pairing->new_types.count ||
        !rn_type_equal(pairing->old_types.types[old], pairing->new_types.types[new]))
        return false;
    for (uint32_t part = 0; part < rn_type_width(pairing->old_types.types[old]); part++)
        pairing->moved_slots[pairing->old_slots[old] + part] = pairing->new_slots[new] + part;
    return true;
}

static JsonArray *variables_of(const RnGraphCode *graph) {
    return rn_json_as_array(json_object_get_member(graph->entry, "variables"));
}

static unsigned count_variables(const RnGraphCode *graph) {
    return variables_of(graph) ? json_array_get_length(variables_of(graph)) : 0;
}

static const char *variable_id(const RnGraphCode *graph, unsigned index) {
    JsonNode *id = json_object_get_member(json_array_get_object_element(variables_of(graph), index), "id");
    return rn_json_as_string(id) ? rn_json_as_string(id) : graph->descriptor.fields[index].about.id;
}

static void pair_named_variables(const Swap *swap, Pairing *pairing) {
    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < count_variables(pairing->new); i++)
        g_hash_table_insert(indexes, (char *)variable_id(pairing->new, i), GUINT_TO_POINTER(i + 1));
    for (unsigned i = 0; i < count_variables(pairing->old); i++) {
        unsigned found = GPOINTER_TO_UINT(g_hash_table_lookup(indexes, variable_id(pairing->old, i)));
        if (found && !pair_variable(pairing, i, found - 1) && pairing->old->type->instances->len > 0)
            rn_world_report_place(swap->world, RN_PROBLEM_LIVE_EDIT, (RnPlace){pairing->new->file},
                                  _("“%s” has another type now, so it is back at its first value."),
                                  pairing->new->descriptor.fields[found - 1].about.id);
    }
}

/* For each variable that a node's state starts at, the node. */
static const char **list_state_owners(const RnGraphCode *graph, uint32_t count) {
    const char **owners = g_new0(const char *, count + 1);
    uint32_t index;
    for (RnJsonMember state = rn_json_members(rn_json_as_object(json_object_get_member(graph->entry, "nodeStates")));
         rn_json_next(&state);)
        if (rn_program_read_index(state.value, count, &index))
            owners[index] = state.key;
    return owners;
}

/* A brain's own state has no names, and is good only while its code stays the same. */
static void pair_hidden_variables(Pairing *pairing) {
    g_autofree const char **owners = list_state_owners(pairing->old, pairing->old_types.count);
    JsonObject *states = rn_json_as_object(json_object_get_member(pairing->new->entry, "nodeStates"));
    uint32_t new = pairing->old->brain ? count_variables(pairing->new) : NOWHERE;
    for (uint32_t old = count_variables(pairing->old); old < pairing->old_types.count; old++) {
        if (owners[old] &&
            !(states && rn_program_read_index(json_object_get_member(states, owners[old]), NOWHERE, &new)))
            new = NOWHERE;
        if (new != NOWHERE)
            pair_variable(pairing, old, new ++);
    }
}

static uint32_t move_slot(void *swap, uint32_t shape, uint32_t slot) {
    const uint32_t *slots = ((Swap *)swap)->pairings[shape].moved_slots;
    return slots ? slots[slot] : NOWHERE;
}

/* Handlers */

static bool is_same_handler(const Swap *swap, const RnHandler *old, const RnHandler *new) {
    return old->role == new->role && old->mode == new->mode && old->any_object == new->any_object &&
           (old->mode != RN_MODE_TASK || old->lane == new->lane) && strcmp(old->topic->name, new->topic->name) == 0 &&
           rn_move_is_same(swap->move, old->body, new->body);
}

static const char *node_of(const RnModule *module, const RnHandler *handler) {
    const RnOrigin *origin = rn_module_origin(module, module->functions[handler->body].first);
    return origin && origin->node ? origin->node : "";
}

static void pair_handler(const Swap *swap, Pairing *pairing, unsigned old, unsigned new) {
    RnHandler *handler = &pairing->new->handlers[new];
    if (pairing->handlers[old] || pairing->is_kept[new] ||
        !is_same_handler(swap, &pairing->old->handlers[old], handler))
        return;
    pairing->handlers[old] = handler;
    pairing->is_kept[new] = true;
}

/* A node of a text file has another id once a line is added above it, so the code alone decides in the end. */
static void pair_handlers(const Swap *swap, Pairing *pairing) {
    const RnGraphCode *old = pairing->old, *new = pairing->new;
    for (unsigned i = 0; i < old->handler_count; i++) {
        const char *node = node_of(swap->old.module, &old->handlers[i]);
        for (unsigned k = 0; k < new->handler_count && !pairing->handlers[i]; k++) {
            unsigned near = (i + k) % new->handler_count;
            if (strcmp(node, node_of(swap->world->program.module, &new->handlers[near])) == 0)
                pair_handler(swap, pairing, i, near);
        }
    }
    for (unsigned i = 0; i < old->handler_count; i++)
        for (unsigned k = 0; k < new->handler_count && !pairing->handlers[i]; k++)
            pair_handler(swap, pairing, i, k);
}

/* The functions of a brain, leaving out those of its event nodes. */
static GArray *list_brain_functions(const RnModule *module, const RnGraphCode *graph) {
    g_autofree bool *is_event = g_new0(bool, module->function_count);
    for (const RnHandler *handler = graph->handlers; handler < graph->handlers + graph->handler_count; handler++) {
        is_event[handler->body] = handler->role == RN_ROLE_OF_EVENT;
        if (handler->filter != RN_NO_FILTER)
            is_event[handler->filter] = true;
    }
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < module->function_count; i++)
        if (module->functions[i].shape == graph->shape && !is_event[i])
            g_array_append_val(functions, i);
    return functions;
}

static bool is_same_brain(const Swap *swap, const Pairing *pairing) {
    const RnBrainCode *a = pairing->old->brain, *b = pairing->new->brain;
    g_autoptr(GArray) old = list_brain_functions(swap->old.module, pairing->old);
    g_autoptr(GArray) new = list_brain_functions(swap->world->program.module, pairing->new);
    bool is_same = old->len == new->len && a->state_count == b->state_count && a->node_count == b->node_count;
    for (unsigned i = 0; is_same && i < old->len; i++)
        is_same = rn_move_is_same(swap->move, g_array_index(old, uint32_t, i), g_array_index(new, uint32_t, i));
    return is_same;
}

static void pair_graph(const Swap *swap, const RnGraphCode *old) {
    const RnComponentType *type = g_hash_table_lookup(swap->world->components.by_id, old->descriptor.id);
    Pairing *pairing = &swap->pairings[old->shape];
    *pairing = (Pairing){old, type ? type->graph : NULL, .handlers = g_new0(RnHandler *, old->handler_count + 1)};
    if (!pairing->new)
        return;
    pairing->old_types = swap->old.module->shapes[old->shape].variables;
    pairing->new_types = swap->world->program.module->shapes[pairing->new->shape].variables;
    pairing->old_slots = list_slots(pairing->old_types);
    pairing->new_slots = list_slots(pairing->new_types);
    pairing->is_kept = g_new0(bool, pairing->new->handler_count + 1);
    uint32_t width = pairing->old_slots[pairing->old_types.count];
    pairing->moved_slots = memset(g_new(uint32_t, width + 1), 0xff, (width + 1) * sizeof(uint32_t));
    pair_named_variables(swap, pairing);
    pair_hidden_variables(pairing);
    pairing->is_same_brain = old->brain && is_same_brain(swap, pairing);
    if (!old->brain || pairing->is_same_brain)
        pair_handlers(swap, pairing);
}

static void clear_pairing(Pairing *pairing) {
    g_free(pairing->old_slots);
    g_free(pairing->new_slots);
    g_free(pairing->moved_slots);
    g_free(pairing->handlers);
    g_free(pairing->is_kept);
}

/* Scripts */

static void copy_variables(RnHeap *heap, const Pairing *pairing, const RnScript *from, RnScript *to) {
    bool keeps_hidden = !pairing->old->brain || pairing->is_same_brain;
    uint32_t count = keeps_hidden ? pairing->old_types.count : count_variables(pairing->old);
    for (uint32_t i = 0; i < count; i++) {
        const RnType *type = pairing->old_types.types[i];
        uint32_t slot = pairing->moved_slots[pairing->old_slots[i]];
        if (slot != NOWHERE)
            rn_value_store(heap, type, &to->variables[slot],
                           rn_value_load(&from->variables[pairing->old_slots[i]], rn_type_width(type)));
    }
}

/* A new On Change or Every has missed the start, at which it would have taken its first value. */
static void take_first_looks(RnWorld *world, const Pairing *pairing, RnScript *script) {
    const RnHandler *handler = script->handlers_by_topic[world->program.started->index];
    for (; handler && script->settled; handler = handler->next)
        if (!pairing->is_kept[handler - pairing->new->handlers])
            rn_world_post(world, RN_DELIVER_FIRE, script, (RnSlot){.bits = handler - world->program.handlers});
}

static void remake_script(Swap *swap, RnScript *old) {
    const Pairing *pairing = &swap->pairings[old->graph->shape];
    g_ptr_array_add(swap->retired, old);
    if (!pairing->new)
        return;
    RnImage *image = rn_image_new(swap->world, pairing->new->type, old->base.label);
    RnScript *script = (RnScript *)rn_component_new(old->base.object, image);
    rn_component_link(&script->base, image, NULL);
    rn_image_free(swap->world, image);
    script->base = old->base;
    script->base.type = pairing->new->type;
    script->base.next = NULL;
    script->hears = old->hears;
    script->settled = old->settled;
    script->visited = old->visited;
    copy_variables(&swap->world->heap, pairing, old, script);
    take_first_looks(swap->world, pairing, script);
    g_hash_table_insert(swap->scripts, old, script);
}

/* Puts an object's components back on it one by one, so that each new script has its forerunner's place. */
static void remake_scripts(Swap *swap, RnObject *object) {
    RnComponent *component = g_steal_pointer(&object->components), **last = &object->components;
    object->scripts = NULL;
    for (RnComponent *next; component; component = next) {
        next = g_steal_pointer(&component->next);
        if (component->type->graph)
            remake_script(swap, (RnScript *)component);
        else
            *last = component;
        last = *last ? &(*last)->next : last;
    }
}

/* Runs */

static RnInstance *move_instance(void *swap, RnInstance *instance, uint32_t shape) {
    RnScript *script = g_hash_table_lookup(((Swap *)swap)->scripts, rn_script_of(instance));
    return script && (shape == RN_NO_SHAPE || shape == script->graph->shape) ? &script->instance : NULL;
}

static void end_run(const Swap *swap, RnRun *run, GHashTable *noted) {
    uint32_t instruction = rn_fiber_instruction(swap->old_vm, run->fiber);
    const RnOrigin *origin = rn_module_origin(swap->old.module, instruction);
    const RnActivity *activity = run->is_task ? rn_run_awaited_activity(run) : NULL;
    if (activity)
        g_ptr_array_add(swap->to_cancel, (void *)activity);
    if (origin && g_hash_table_add(noted, (void *)origin))
        rn_world_report_place(swap->world, RN_PROBLEM_LIVE_EDIT, (RnPlace){origin->file, origin->line, origin->node},
                              _("%s › %s: The run that waited here has ended, because its nodes were changed."),
                              run->script->graph->descriptor.id, origin->title);
    rn_run_discard(swap->world, swap->old_vm, run);
}

static void move_run(RnWorld *world, RnRun *run, const RnHandler *old, RnScript *script, const RnHandler *handler) {
    if (handler->mode != RN_MODE_PARALLEL) {
        RnLane *lane = rn_script_lane(script, handler->lane), *old_lane = rn_script_lane(run->script, old->lane);
        *lane = (RnLane){run};
        if (old->topic->width == handler->topic->width && old->topic->ref_slots == handler->topic->ref_slots &&
            rn_topic_agree(handler->topic, (RnTypeList){old->topic->payload_count, old->topic->payload}, 0))
            *lane = (RnLane){run, g_steal_pointer(&old_lane->first), old_lane->last};
    }
    run->script = script;
    run->handler = handler - world->program.handlers;
    rn_link_remove(&run->sibling);
    rn_link_append(&script->runs, &run->sibling);
    rn_run_move_watch(world, run);
}

static void move_runs(const Swap *swap, RnScript *old, GHashTable *noted) {
    const RnGraphCode *graph = old->graph;
    RN_FOR_EACH (link, &old->runs) {
        RnRun *run = RN_CONTAINER(link, RnRun, sibling);
        const RnHandler *old_handler = &swap->old.handlers[run->handler];
        const RnHandler *handler = swap->pairings[graph->shape].handlers[old_handler - graph->handlers];
        if (handler && rn_move_fiber(swap->move, run->fiber, handler->body))
            move_run(swap->world, run, old_handler, g_hash_table_lookup(swap->scripts, old), handler);
        else
            end_run(swap, run, noted);
    }
    for (const RnHandler *handler = graph->handlers; handler < graph->handlers + graph->handler_count; handler++) {
        if (handler->mode != RN_MODE_PARALLEL) {
            rn_script_lane(old, handler->lane)->run = NULL;
            rn_lane_clear(swap->world, rn_script_lane(old, handler->lane), handler);
        }
    }
}

static void move_brains(const Swap *swap) {
    const GPtrArray *brains = rn_world_instances(swap->world, &rn_ai_brain_component);
    for (unsigned i = 0; i < brains->len; i++) {
        RnBrain *brain = brains->pdata[i];
        if (brain->script)
            rn_brain_move(brain, g_hash_table_lookup(swap->scripts, brain->script),
                          swap->pairings[brain->script->graph->shape].is_same_brain);
    }
}

static void carry_over(Swap *swap) {
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    const GPtrArray *objects = swap->world->objects.all;
    for (unsigned i = 0; i < swap->old.graphs->len; i++)
        pair_graph(swap, swap->old.graphs->pdata[i]);
    for (unsigned i = 0; i < objects->len; i++)
        if (((RnObject *)objects->pdata[i])->scripts)
            remake_scripts(swap, objects->pdata[i]);
    for (unsigned i = 0; i < swap->retired->len; i++)
        move_runs(swap, swap->retired->pdata[i], noted);
    move_brains(swap);
    for (unsigned i = 0; i < swap->to_cancel->len; i++)
        rn_activity_cancel(swap->world, swap->to_cancel->pdata[i]);
    for (unsigned i = 0; i < swap->retired->len; i++)
        rn_component_free(swap->world, swap->retired->pdata[i]);
}

void rn_world_replace_code(RnWorld *world) {
    g_autoptr(GHashTable) scripts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) retired = g_ptr_array_new(), to_cancel = g_ptr_array_new();
    g_autoptr(GPtrArray) old_types = rn_components_take_graphs(&world->components);
    g_autofree Pairing *pairings = g_new0(Pairing, world->program.module->shape_count + 1);
    Swap swap = {world, world->program, g_steal_pointer(&world->vm), NULL, pairings, scripts, retired, to_cancel};
    /* For a moment there are two of everything. */
    world->heap.limit = SIZE_MAX;
    if (!rn_program_load(world, NULL) ||
        !(swap.move = rn_move_new(swap.old_vm, world->vm, &(RnMoveHost){&swap, move_slot, move_instance})))
        g_error("Out of memory");
    rn_faults_clear(&world->faults);
    carry_over(&swap);

    rn_move_free(swap.move);
    for (uint32_t i = 0; i < swap.old.module->shape_count; i++)
        clear_pairing(&pairings[i]);
    for (unsigned i = 0; i < old_types->len; i++)
        rn_component_type_free(world, old_types->pdata[i]);
    rn_vm_free(swap.old_vm);
    rn_program_clear(world, &swap.old);
    world->heap.limit = RN_MAX_VALUE_BYTES;
}
