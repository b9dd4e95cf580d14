/* Plans a brain, compiles its bodies, and puts its decision together. */
#include "graph/compile/brain.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <string.h>

/* Planning */

typedef struct {
    RnBrainPlan *plan;
    const RnAnalysis *const *analyses;
    size_t size; /* In nodes and variables, with each use of a subtree counted. */
    bool is_too_deep;
} Planner;

static RnBrainLimb *limb_new(Planner *planner, RnNodeKind kind, const RnBranch *branch, const RnGraphCopy *copy,
                             RnBrainLimb *parent) {
    RnArena *arena = planner->plan->emitter->arena;
    RnBrainLimb *limb =
        RN_MAKE(arena, RnBrainLimb, kind, branch, copy, parent, rn_arena_new_array(arena),
                parent ? parent->children->len : 0, .number = planner->plan->limbs->len, .handlers = {-1, -1, -1});
    if (parent)
        g_ptr_array_add(parent->children, limb);
    g_ptr_array_add(planner->plan->limbs, limb);
    return limb;
}

/* A subtree's variable is its user's, if that has one of the name. Its properties are always its own. */
static RnGraphCopy *copy_subtree(Planner *planner, const RnScopeGraph *subtree, const RnGraphCopy *user) {
    RnEmitter *emitter = planner->plan->emitter;
    RnGraphCopy *copy = rn_graph_copy_new(emitter->arena, planner->analyses[subtree->index]);
    uint32_t *slots = RN_NEW(emitter->arena, uint32_t, subtree->variable_count);
    g_ptr_array_add(planner->plan->copies, copy);
    for (unsigned i = 0; i < subtree->variable_count; i++) {
        const RnDeclaration *variable = subtree->variables[i];
        const RnField *shared = g_hash_table_lookup(user->analysis->graph->fields, variable->name);
        if (shared && variable->kind == RN_DECLARATION_VARIABLE)
            slots[i] = rn_variable_slot(user, shared);
        else
            slots[i] = rn_add_named_variable(emitter, subtree, i,
                                             rn_arena_printf(emitter->arena, "%s %u: %s", subtree->descriptor.label,
                                                             planner->plan->copies->len, variable->name));
    }
    copy->slots = slots;
    planner->size += copy->analysis->vertices->len + subtree->variable_count;
    return copy;
}

static RnBrainLimb *expand(Planner *planner, const RnBranch *branch, const RnGraphCopy *copy, RnBrainLimb *parent,
                           unsigned depth) {
    const RnForm *form = branch->vertex->form;
    RnBrainLimb *limb = limb_new(planner, form->is_condition ? RN_NODE_CHECK : form->kind, branch, copy, parent),
                *holder = limb;
    planner->is_too_deep |= depth > RN_MAX_NESTING;
    if (planner->is_too_deep || planner->size > RN_MAX_NODES)
        return limb;
    if (form->subtree) {
        const RnGraphCopy *inner = copy_subtree(planner, form->subtree, copy);
        expand(planner, inner->analysis->root, inner, limb, depth + 1);
    }
    if ((form->kind == RN_NODE_TREE || rn_node_kind_is_decorator(form->kind)) && branch->children->len != 1) {
        holder = limb_new(planner, RN_NODE_IN_ORDER, branch, copy, limb);
        holder->is_implied = true;
    }
    for (unsigned i = 0; i < branch->children->len; i++)
        expand(planner, branch->children->pdata[i], copy, holder, depth + 1);
    return limb;
}

RnBrainPlan *rn_plan_brain(RnEmitter *emitter, const RnAnalysis *const *analyses) {
    const RnAnalysis *analysis = emitter->copy->analysis;
    RnBrainPlan *plan = RN_MAKE(emitter->arena, RnBrainPlan, emitter, .limbs = rn_arena_new_array(emitter->arena),
                                .copies = rn_arena_new_array(emitter->arena));
    Planner planner = {plan, analyses};
    plan->root = expand(&planner, analysis->root, emitter->copy, NULL, 0);
    if (!planner.is_too_deep && planner.size <= RN_MAX_NODES)
        return plan;
    rn_report(emitter->diagnostics, RN_PROBLEM_LIMIT, rn_vertex_place(analysis, analysis->root->vertex, NULL),
              _("With its subtrees, this brain is past the limit of %d nodes, or of nesting %d deep."), RN_MAX_NODES,
              RN_MAX_NESTING);
    return NULL;
}

/* Pieces of code */

void rn_limb_enter(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    plan->emitter->copy = limb->copy;
    plan->emitter->vertex = limb->branch->vertex;
    rn_begin_action(plan->emitter);
}

RnHeld rn_limb_input(const RnBrainPlan *plan, const RnBrainLimb *limb, unsigned input) {
    rn_limb_enter(plan, limb);
    return rn_emit_input(plan->emitter, &limb->branch->vertex->inputs[input]);
}

void rn_limb_test_choice(const RnBrainPlan *plan, const RnBrainLimb *limb, unsigned input, const char *choice,
                         bool wanted, RnArg label) {
    RnHeld given = rn_limb_input(plan, limb, input), text = {&rn_type_text, {{RN_ARG_TEXT, .text = choice}}};
    if (!rn_held_is_constant(given))
        rn_emit_comparison(plan->emitter, RN_NODE_EQUAL, given, text, wanted, label);
    else if ((strcmp(given.parts[0].text, choice) == 0) == wanted)
        RN_EMIT(plan->emitter, JUMP, label);
}

void rn_limb_mark(const RnBrainPlan *plan, const RnBrainLimb *limb, RnHeld verdict, RnHeld state) {
    if (plan->traces && !limb->is_implied)
        rn_emit_host(plan->emitter, RN_BRAIN_PREFIX "mark", (RnArg){0},
                     (RnHeld[]){rn_held_plain(limb->number), verdict, state}, 3, NULL, 0);
}

RnHeld rn_limb_start(const RnBrainPlan *plan, const RnBrainLimb *limb, unsigned body) {
    RnHeld handler = rn_held_plain(limb->handlers[body]);
    rn_limb_enter(plan, limb);
    return limb->handlers[body] < 0 ? rn_held_plain(RN_VERDICT_SUCCEEDED)
                                    : rn_emit_brain_call(plan->emitter, "start", &handler, &rn_type_number);
}

RnHeld rn_emit_brain_call(RnEmitter *emitter, const char *name, const RnHeld *arg, const RnType *result) {
    RnHeld held = result ? rn_held_new(emitter, result) : (RnHeld){0};
    rn_emit_host(emitter, rn_arena_printf(emitter->arena, RN_BRAIN_PREFIX "%s", name), (RnArg){0}, arg, arg != NULL,
                 &held, result != NULL);
    return held;
}

RnHeld rn_emit_get_number(RnEmitter *emitter, uint32_t slot) {
    return rn_emit_get_variable(emitter, slot, &rn_type_number);
}

void rn_emit_jump_if(RnEmitter *emitter, RnHeld value, RnNodeKind comparison, double number, RnArg label) {
    rn_emit_comparison(emitter, comparison, value, rn_held_plain(number), true, label);
}

RnHeld rn_emit_deadline(RnEmitter *emitter, RnHeld start, RnHeld seconds) {
    /* Ticks are whole, so one is at or past this just when it is at or past the rounded time. */
    RnHeld ticks = rn_emit_arithmetic(emitter, RN_NODE_MULTIPLY, seconds, rn_held_plain(RN_TICKS_PER_SECOND));
    return rn_emit_arithmetic(emitter, RN_NODE_ADD, start,
                              rn_emit_arithmetic(emitter, RN_NODE_SUBTRACT, ticks, rn_held_plain(0.5 - 1e-6)));
}

RnHeld rn_emit_now(RnEmitter *emitter) {
    return rn_emit_service(emitter, RN_IMPORT_CLOCK, NULL, &rn_type_number);
}

/* Functions */

static void compile_body(const RnBrainPlan *plan, RnBrainLimb *limb, unsigned body) {
    RnEmitter *emitter = plan->emitter;
    const RnFlow *flow = limb->branch->bodies[body];
    const RnVertex *entry = flow->entry;
    RnHeld success = rn_held_number(&rn_type_bool, true);
    emitter->copy = limb->copy;
    rn_begin_function(emitter, entry, flow->step_count);
    const RnHeld *outputs = rn_stored_outputs(emitter, entry);
    /* A leaf that gives a bool first, as waits and awaits do, fails by giving false. */
    emitter->ending = entry->form->output_count > 0 && outputs->type->kind == RN_TYPE_BOOL ? outputs : &success;
    if (limb->kind == RN_NODE_STATE)
        rn_emit_move(emitter, *outputs, rn_held_plain(RN_STEP_SECONDS));
    rn_emit_flow(emitter, flow);
    int function = rn_end_function(emitter, entry, (RnTypeList){0}, (RnTypeList){1, (const RnType *[]){&rn_type_bool}});
    limb->handlers[body] = (int)json_array_get_length(emitter->handlers);
    JsonObject *handler = rn_add_handler(emitter, RN_BRAIN_PREFIX "body", function);
    if (body == 0 && limb->branch->waits)
        json_object_set_int_member(handler, "lane", limb->lane);
}

static void compile_subtrees(const RnBrainPlan *plan) {
    for (unsigned i = 0; i < plan->copies->len; i++) {
        RnGraphCopy *copy = plan->copies->pdata[i];
        const GPtrArray *functions = copy->analysis->graph->function_list;
        if (functions->len > 0)
            copy->function_shift =
                rn_assembler_function_count(plan->emitter->assembler) - ((RnUserFunction *)functions->pdata[0])->index;
        plan->emitter->copy = copy;
        rn_compile_functions(plan->emitter);
    }
}

/* They come last, so that adding one in play renumbers nothing of the brain's own. */
static void compile_events(const RnBrainPlan *plan) {
    for (unsigned i = 0; i <= plan->copies->len; i++) {
        plan->emitter->copy = i == 0 ? plan->root->copy : plan->copies->pdata[i - 1];
        rn_compile_events(plan->emitter);
    }
}

static int compile_decision(RnBrainPlan *plan, const RnMachinePlan *machine, uint32_t verdict_slot) {
    const RnVertex *root = plan->root->branch->vertex;
    plan->emitter->copy = plan->root->copy;
    rn_begin_function(plan->emitter, root, 0);
    if (machine)
        rn_emit_machine(machine);
    else
        rn_emit_tree(plan, plan->root, verdict_slot);
    rn_limb_enter(plan, plan->root);
    rn_emit_return(plan->emitter, NULL, 0);
    return rn_end_function(plan->emitter, root, (RnTypeList){0}, (RnTypeList){0});
}

static JsonArray *describe_nodes(const GPtrArray *limbs) {
    JsonArray *nodes = json_array_new();
    for (unsigned i = 0; i < limbs->len; i++) {
        const RnBrainLimb *limb = limbs->pdata[i];
        JsonArray *node = json_array_new();
        json_array_add_string_element(node, limb->copy->analysis->graph->graph->file);
        json_array_add_string_element(node, limb->is_implied ? "" : limb->branch->vertex->node->id);
        json_array_add_array_element(nodes, node);
    }
    return nodes;
}

void rn_compile_brain(RnBrainPlan *plan, JsonObject *entry, bool strip) {
    RnMachinePlan *machine = plan->root->kind == RN_NODE_MACHINE ? rn_lay_out_machine(plan, entry) : NULL;
    uint32_t verdict_slot = machine ? 0 : rn_add_slot(plan->emitter, &rn_type_number);
    if (!machine)
        rn_lay_out_tree(plan, plan->root, 0);
    compile_subtrees(plan);
    for (unsigned i = 0; i < plan->limbs->len; i++)
        for (unsigned body = 0; body < RN_MOST_BODIES; body++)
            if (((RnBrainLimb *)plan->limbs->pdata[i])->branch->bodies[body])
                compile_body(plan, plan->limbs->pdata[i], body);
    rn_compile_aborts(plan, plan->root);
    if (machine)
        rn_compile_changes(machine);
    JsonObject *handler =
        rn_add_handler(plan->emitter, RN_BRAIN_PREFIX "decide", compile_decision(plan, machine, verdict_slot));
    plan->traces = !strip;
    if (plan->traces) {
        json_object_set_int_member(handler, "traced", compile_decision(plan, machine, verdict_slot));
        json_object_set_array_member(entry, "nodes", describe_nodes(plan->limbs));
    }
    compile_events(plan);
}
