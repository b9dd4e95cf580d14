/* Code that reads and changes variables, fields and parts of values. A path into a value becomes one chain of
 * instructions, so that reading counts no references and a change is made in place. */
#include "graph/compile/emitter.h"

#include <string.h>

typedef struct Step {
    unsigned opcode; /* AT_ITEM, AT_ENTRY or AT_MEMBER. */
    RnArg arg;
    const struct Step *previous;
} Step;

typedef struct {
    const RnForm *access; /* The Get or Set of the variable or field that it starts at; or NULL, and then `root`. */
    RnArg target;
    RnHeld root;
    const Step *last;
    const RnType *type; /* Of where the steps end. */
    int part;           /* Of the vector there, or -1 for the whole. */
} Path;

static bool is_variable(const Path *path) {
    return path->access && !path->access->owner.descriptor;
}

static RnArg variable_of(const RnEmitter *emitter, const Path *path) {
    return rn_index_arg(rn_variable_slot(emitter->copy, path->access->field) +
                        (uint32_t)(path->last ? 0 : MAX(path->part, 0)));
}

static RnArg field_of(RnEmitter *emitter, const Path *path) {
    return rn_index_arg(rn_assembler_field(emitter->assembler, path->access->host_id, path->access->field->about.type));
}

static bool is_one_scalar(const RnType *type) {
    return type->kind < RN_TYPE_VEC2;
}

static bool is_scalar_item(const Path *path) {
    return path->last && !path->last->previous && path->last->opcode == RN_OP_AT_ITEM && is_one_scalar(path->type);
}

/* Finding the path, which works out its indexes and keys */

static Path trace_node(RnEmitter *emitter, const RnVertex *vertex, bool is_changed);

/* A variable that a path only passes through is read for its wire to show, and let go of before anything changes it. */
static void mark_variable(RnEmitter *emitter, const RnVertex *vertex) {
    const RnField *field = vertex->form->field;
    const RnVertex *reader = emitter->vertex;
    if (!emitter->marks || !field || vertex->form->owner.descriptor || vertex->formula_pin)
        return;
    emitter->vertex = vertex;
    rn_mark_outputs(
        emitter, (RnHeld[]){rn_emit_get_variable(emitter, rn_variable_slot(emitter->copy, field), field->about.type)});
    emitter->vertex = reader;
}

static Path trace(RnEmitter *emitter, const RnVertexInput *input, bool is_changed) {
    RnNodeKind kind = rn_input_kind(input);
    bool is_part = kind == RN_NODE_ITEM || kind == RN_NODE_MEMBER;
    bool is_read_here =
        input->from && !rn_is_worked_out(emitter, input->from) && (!is_part || input->from->outputs[0].readers == 1);
    if ((is_part || kind == RN_NODE_GET) && (is_changed || is_read_here)) {
        mark_variable(emitter, input->from);
        return trace_node(emitter, input->from, is_changed);
    }
    RnHeld root = rn_emit_input(emitter, input);
    return (Path){.root = root, .type = root.type, .part = -1};
}

static Path trace_node(RnEmitter *emitter, const RnVertex *vertex, bool is_changed) {
    const RnForm *form = vertex->form;
    if (form->field)
        return (Path){form, rn_emit_target(emitter, vertex), .type = form->field->about.type, .part = -1};
    Path path = trace(emitter, &vertex->inputs[0], is_changed);
    if (path.type->kind == RN_TYPE_VEC2) {
        path.part = strcmp(form->name, "y") == 0;
        return path;
    }
    Step step = {RN_OP_AT_MEMBER, .previous = path.last};
    if (form->kind == RN_NODE_MEMBER) {
        step.arg = rn_index_arg((uint32_t)rn_type_find_member(path.type, form->name));
    } else {
        step.opcode = path.type->kind == RN_TYPE_LIST ? RN_OP_AT_ITEM : RN_OP_AT_ENTRY;
        step.arg = rn_in_register(emitter, rn_emit_input(emitter, &vertex->inputs[1]).parts[0]);
    }
    path.last = rn_arena_copy(emitter->arena, &step, sizeof step);
    path.type = vertex->outputs[0].type;
    return path;
}

static void emit_chain(RnEmitter *emitter, const Path *path, const Step *step, bool adds_entry) {
    if (step) {
        emit_chain(emitter, path, step->previous, false);
        rn_emit_ir(emitter, (RnIr){adds_entry && step->opcode == RN_OP_AT_ENTRY ? RN_OP_AT_NEW_ENTRY : step->opcode,
                                   .args = {step->arg}});
    } else if (!path->access) {
        RN_EMIT(emitter, AT_REGISTER, path->root.parts[0]);
    } else if (is_variable(path)) {
        RN_EMIT(emitter, AT_VARIABLE, variable_of(emitter, path));
    } else {
        RN_EMIT(emitter, AT_FIELD, path->target, field_of(emitter, path));
    }
}

/* Reading */

static RnHeld read_whole(RnEmitter *emitter, const Path *path) {
    const Step *step = path->last;
    if (!step && !path->access)
        return path->root;
    if (!step && is_variable(path))
        return rn_emit_get_variable(emitter, rn_variable_slot(emitter->copy, path->access->field), path->type);
    RnHeld value = rn_held_new(emitter, path->type);
    if (!step) {
        RN_EMIT(emitter, READ_FIELD, rn_list_arg(emitter, &value, 1), path->target, field_of(emitter, path));
    } else if (is_scalar_item(path) && is_variable(path)) {
        RN_EMIT(emitter, GET_VARIABLE_ITEM, value.parts[0], variable_of(emitter, path), step->arg);
    } else if (is_scalar_item(path) && !path->access) {
        RN_EMIT(emitter, GET_ITEM, value.parts[0], path->root.parts[0], step->arg);
    } else if (!step->previous && !path->access) {
        unsigned opcode = step->opcode == RN_OP_AT_ITEM    ? RN_OP_READ_ITEM
                          : step->opcode == RN_OP_AT_ENTRY ? RN_OP_READ_ENTRY
                                                           : RN_OP_READ_MEMBER;
        rn_emit_ir(emitter, (RnIr){opcode, .args = {rn_list_arg(emitter, &value, 1), path->root.parts[0], step->arg}});
    } else {
        emit_chain(emitter, path, step, false);
        RN_EMIT(emitter, FETCH, rn_list_arg(emitter, &value, 1));
    }
    return value;
}

static RnHeld part_of(const Path *path, RnHeld whole) {
    return path->part < 0 ? whole : (RnHeld){&rn_type_number, {whole.parts[path->part]}};
}

RnHeld rn_emit_read(RnEmitter *emitter, const RnVertex *vertex) {
    Path path = trace_node(emitter, vertex, false);
    return part_of(&path, read_whole(emitter, &path));
}

RnHeld rn_emit_length(RnEmitter *emitter, const RnVertexInput *input) {
    Path path = trace(emitter, input, false);
    RnHeld length = rn_held_new(emitter, &rn_type_number);
    if (path.access || path.last) {
        emit_chain(emitter, &path, path.last, false);
        RN_EMIT(emitter, FETCH_LENGTH, length.parts[0]);
    } else {
        RN_EMIT(emitter, LENGTH, length.parts[0], rn_in_register(emitter, path.root.parts[0]));
    }
    return length;
}

RnHeld rn_emit_has(RnEmitter *emitter, const RnVertexInput *map, const RnVertexInput *key) {
    Path path = trace(emitter, map, false);
    RnArg in_register = rn_in_register(emitter, rn_emit_input(emitter, key).parts[0]);
    RnHeld answer = rn_held_new(emitter, &rn_type_bool);
    emit_chain(emitter, &path, path.last, false);
    RN_EMIT(emitter, FETCH_HAS, answer.parts[0], in_register);
    return answer;
}

/* Changing */

static void write_whole(RnEmitter *emitter, const Path *path, RnHeld value) {
    const Step *step = path->last;
    if (!step && !path->access) {
        rn_emit_move(emitter, path->root, value);
    } else if (!step && is_variable(path)) {
        rn_emit_set_variable(emitter, variable_of(emitter, path).index, value);
    } else if (!step) {
        RN_EMIT(emitter, WRITE_FIELD, path->target, field_of(emitter, path), rn_list_arg(emitter, &value, 1));
    } else if (is_scalar_item(path) && is_variable(path)) {
        RN_EMIT(emitter, SET_VARIABLE_ITEM, variable_of(emitter, path), step->arg,
                rn_in_register(emitter, value.parts[0]));
    } else if (is_scalar_item(path) && !path->access) {
        RN_EMIT(emitter, SET_ITEM, path->root.parts[0], step->arg, rn_in_register(emitter, value.parts[0]));
    } else {
        emit_chain(emitter, path, step, true);
        RN_EMIT(emitter, STORE, rn_list_arg(emitter, &value, 1));
    }
}

static bool add_to_variable(RnEmitter *emitter, const Path *path, RnNodeKind combine, RnHeld amount) {
    RnArg arg = amount.parts[0];
    bool is_constant = arg.kind == RN_ARG_NUMBER;
    if (!is_variable(path) || path->last || amount.type->kind != RN_TYPE_NUMBER ||
        !(combine == RN_NODE_ADD || (combine == RN_NODE_SUBTRACT && is_constant)))
        return false;
    if (is_constant)
        RN_EMIT(emitter, ADD_TO_VARIABLE_K, variable_of(emitter, path),
                rn_number_arg(combine == RN_NODE_ADD ? arg.number : -arg.number));
    else
        RN_EMIT(emitter, ADD_TO_VARIABLE, variable_of(emitter, path), arg);
    return true;
}

/* Follows the path once, where reading and then writing would follow it twice. */
static bool add_to_part(RnEmitter *emitter, const Path *path, RnNodeKind combine, RnHeld amount) {
    if (!path->last || path->type->kind != RN_TYPE_NUMBER || (combine != RN_NODE_ADD && combine != RN_NODE_SUBTRACT))
        return false;
    if (combine == RN_NODE_SUBTRACT)
        amount = rn_emit_arithmetic(emitter, RN_NODE_MULTIPLY, amount, rn_held_number(amount.type, -1));
    RnArg in_register = rn_in_register(emitter, amount.parts[0]);
    emit_chain(emitter, path, path->last, false);
    RN_EMIT(emitter, ADD_TO_PLACE, in_register);
    return true;
}

void rn_emit_set(RnEmitter *emitter, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    Path path = form->field ? trace_node(emitter, vertex, true) : trace(emitter, vertex->inputs, true);
    RnHeld value = rn_emit_input(emitter, &vertex->inputs[form->input_count - 1]);
    if (add_to_variable(emitter, &path, form->combine, value) || add_to_part(emitter, &path, form->combine, value))
        return;
    RnHeld old = form->combine != RN_NODE_SET || path.part >= 0 ? read_whole(emitter, &path) : value;
    if (form->combine != RN_NODE_SET)
        value = rn_emit_arithmetic(emitter, form->combine, part_of(&path, old), value);
    /* A variable's halves are slots of their own. Anywhere else, a vector is written whole. */
    if (path.part >= 0 && (path.last || !is_variable(&path))) {
        old.parts[path.part] = value.parts[0];
        value = old;
    }
    write_whole(emitter, &path, value);
}

void rn_emit_store(RnEmitter *emitter, const RnVertexInput *place, RnHeld value) {
    Path path = trace(emitter, place, true);
    write_whole(emitter, &path, value);
}

void rn_emit_update(RnEmitter *emitter, const RnVertex *vertex, const RnHeld *results) {
    const RnForm *form = vertex->form;
    Path path = trace(emitter, vertex->inputs, true);
    const RnHeld *args = rn_emit_arguments(emitter, vertex, 1);
    bool appends = strcmp(form->host_id, "List.add") == 0;
    if (appends && !path.access && !path.last && is_one_scalar(args->type)) {
        RN_EMIT(emitter, ADD_ITEM, path.root.parts[0], rn_in_register(emitter, args->parts[0]));
        return;
    }
    emit_chain(emitter, &path, path.last, false);
    if (appends) {
        RN_EMIT(emitter, APPEND, rn_list_arg(emitter, args, 1));
        return;
    }
    const RnType **types = RN_NEW(emitter->arena, const RnType *, form->input_count);
    for (unsigned i = 0; i < form->input_count; i++)
        types[i] = vertex->inputs[i].type;
    uint32_t import = rn_assembler_import(emitter->assembler, form->host_id, (RnTypeList){form->input_count, types},
                                          rn_types_of(emitter, results, form->output_count));
    RN_EMIT(emitter, UPDATE, rn_list_arg(emitter, results, form->output_count), rn_index_arg(import),
            rn_list_arg(emitter, args, form->input_count - 1));
}
