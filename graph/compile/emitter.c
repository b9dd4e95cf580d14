#include "graph/compile/emitter.h"

#include <string.h>

enum {
    /* Each takes a slot of the frame, which a waiting run keeps. */
    MOST_HOISTED = 16
};

static uint32_t current_origin(RnEmitter *emitter) {
    const RnVertex *vertex = emitter->vertex;
    if (vertex->formula_pin)
        vertex = g_hash_table_lookup(emitter->copy->analysis->by_id, vertex->node->id);
    RnVertexNote *note = rn_note(emitter, vertex);
    if (note->origin == 0) {
        RnOrigin origin = {emitter->copy->analysis->graph->graph->file, vertex->node->id, vertex->form->signature.title,
                           vertex->node->line};
        note->origin = rn_assembler_add_origin(emitter->assembler, origin) + 1;
    }
    return note->origin - 1;
}

void rn_emit_ir(RnEmitter *emitter, RnIr ir) {
    if (*emitter->room == 0)
        return;
    --*emitter->room;
    ir.origin = current_origin(emitter);
    g_array_append_val(emitter->code.instructions, ir);
}

void rn_emit_label(RnEmitter *emitter, RnArg label) {
    g_array_append_vals(emitter->code.instructions, &(RnIr){RN_IR_LABEL, .args = {label}}, 1);
}

static RnArg register_new(RnEmitter *emitter, const RnType *type) {
    g_ptr_array_add(emitter->code.registers, type ? (void *)rn_assembler_type(emitter->assembler, type) : NULL);
    return (RnArg){RN_ARG_REGISTER, emitter->code.registers->len - 1};
}

RnArg rn_scalar_new(RnEmitter *emitter) {
    return register_new(emitter, NULL);
}

RnHeld rn_held_new(RnEmitter *emitter, const RnType *type) {
    RnHeld held = {type};
    for (uint32_t part = 0; part < rn_type_width(type); part++)
        held.parts[part] = register_new(emitter, rn_type_is_ref(type) ? type : NULL);
    return held;
}

bool rn_held_is_constant(RnHeld held) {
    return held.parts[0].kind != RN_ARG_REGISTER && held.parts[1].kind != RN_ARG_REGISTER;
}

RnArg rn_in_register(RnEmitter *emitter, RnArg arg) {
    if (arg.kind == RN_ARG_REGISTER)
        return arg;
    if (arg.kind == RN_ARG_TEXT) {
        RnArg text = register_new(emitter, &rn_type_text);
        RN_EMIT(emitter, LOAD_TEXT, text, arg);
        return text;
    }
    for (unsigned i = 0; i < emitter->hoisted->len; i++) {
        const RnIr *load = &g_array_index(emitter->hoisted, RnIr, i);
        if ((RnSlot){.number = load->args[1].number}.bits == (RnSlot){.number = arg.number}.bits)
            return load->args[0];
    }
    RnIr load = {RN_OP_LOAD, current_origin(emitter), {rn_scalar_new(emitter), arg}};
    if (emitter->is_in_loop && emitter->hoisted->len < MOST_HOISTED)
        g_array_append_val(emitter->hoisted, load);
    else
        rn_emit_ir(emitter, load);
    return load.args[0];
}

void rn_emit_move(RnEmitter *emitter, RnHeld to, RnHeld from) {
    /* As in v = vec2(v.y, v.x). */
    if (from.parts[1].kind == RN_ARG_REGISTER && from.parts[1].index == to.parts[0].index) {
        from.parts[1] = rn_scalar_new(emitter);
        RN_EMIT(emitter, MOVE, from.parts[1], to.parts[0]);
    }
    for (uint32_t part = 0; part < rn_type_width(to.type); part++) {
        RnArg source = from.parts[part];
        unsigned opcode = rn_type_is_ref(to.type) ? RN_OP_MOVE_REF : RN_OP_MOVE;
        if (source.kind != RN_ARG_REGISTER)
            opcode = source.kind == RN_ARG_TEXT ? RN_OP_LOAD_TEXT : RN_OP_LOAD;
        else if (source.index == to.parts[part].index)
            continue;
        rn_emit_ir(emitter, (RnIr){opcode, .args = {to.parts[part], source}});
    }
}

RnArg rn_list_arg(RnEmitter *emitter, const RnHeld *values, unsigned count) {
    uint32_t width = 0;
    for (unsigned i = 0; i < count; i++)
        width += rn_type_width(values[i].type);
    RnArg list = {RN_ARG_LIST, 0, .items = RN_NEW(emitter->arena, RnArg, width)};
    for (unsigned i = 0; i < count; i++)
        for (uint32_t part = 0; part < rn_type_width(values[i].type); part++)
            list.items[list.index++] = values[i].parts[part];
    return list;
}

RnTypeList rn_types_of(RnEmitter *emitter, const RnHeld *values, unsigned count) {
    const RnType **types = RN_NEW(emitter->arena, const RnType *, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = values[i].type;
    return (RnTypeList){count, types};
}

uint32_t rn_add_slot(RnEmitter *emitter, const RnType *type) {
    g_ptr_array_add(emitter->variables, (void *)type);
    emitter->slot_count += rn_type_width(type);
    return emitter->slot_count - rn_type_width(type);
}

uint32_t rn_variable_slot(const RnGraphCopy *copy, const RnField *field) {
    const RnScopeGraph *graph = copy->analysis->graph;
    return copy->slots ? copy->slots[field - graph->descriptor.fields - graph->first_variable]
                       : (uint32_t)field->offset;
}

uint32_t rn_state_slot(RnEmitter *emitter, const RnVertex *vertex, const RnType *type, bool pair) {
    RnVertexNote *note = rn_note(emitter, vertex);
    if (note->state == 0) {
        json_object_set_int_member(emitter->states, vertex->node->id, emitter->variables->len);
        note->state = rn_add_slot(emitter, type) + 1;
        if (pair)
            rn_add_slot(emitter, type);
    }
    return note->state - 1;
}

RnHeld rn_emit_get_variable(RnEmitter *emitter, uint32_t slot, const RnType *type) {
    RnHeld value = rn_held_new(emitter, type);
    for (uint32_t part = 0; part < rn_type_width(type); part++)
        rn_emit_ir(emitter, (RnIr){rn_type_is_ref(type) ? RN_OP_GET_VARIABLE_REF : RN_OP_GET_VARIABLE,
                                   .args = {value.parts[part], rn_index_arg(slot + part)}});
    return value;
}

void rn_emit_set_variable(RnEmitter *emitter, uint32_t slot, RnHeld value) {
    for (uint32_t part = 0; part < rn_type_width(value.type); part++)
        rn_emit_ir(emitter, (RnIr){rn_type_is_ref(value.type) ? RN_OP_SET_VARIABLE_REF : RN_OP_SET_VARIABLE,
                                   .args = {rn_index_arg(slot + part), rn_in_register(emitter, value.parts[part])}});
}

void rn_emit_host(RnEmitter *emitter, const char *id, RnArg target, const RnHeld *args, unsigned arg_count,
                  const RnHeld *results, unsigned result_count) {
    RnTypeList parameters = rn_types_of(emitter, args, arg_count);
    uint32_t import =
        rn_assembler_import(emitter->assembler, id, parameters, rn_types_of(emitter, results, result_count));
    RN_EMIT(emitter, HOST, rn_list_arg(emitter, results, result_count), target, rn_index_arg(import),
            rn_list_arg(emitter, args, arg_count));
}

RnHeld rn_emit_service(RnEmitter *emitter, const char *id, const RnHeld *arg, const RnType *result) {
    RnHeld held = rn_held_new(emitter, result);
    rn_emit_host(emitter, id, (RnArg){0}, arg, arg != NULL, &held, 1);
    return held;
}

void rn_emit_return(RnEmitter *emitter, const RnHeld *values, unsigned count) {
    RN_EMIT(emitter, RETURN, rn_list_arg(emitter, values, count));
}

void rn_begin_action(RnEmitter *emitter) {
    emitter->action_stamp = ++emitter->last_stamp;
    g_ptr_array_set_size(emitter->worked_out, 0);
}

unsigned rn_begin_optional(const RnEmitter *emitter) {
    return emitter->worked_out->len;
}

void rn_end_optional(RnEmitter *emitter, unsigned mark) {
    while (emitter->worked_out->len > mark)
        ((RnVertexNote *)g_ptr_array_steal_index(emitter->worked_out, emitter->worked_out->len - 1))->stamp = 0;
}

bool rn_is_worked_out(const RnEmitter *emitter, const RnVertex *vertex) {
    return rn_note(emitter, vertex)->stamp == emitter->action_stamp;
}

RnHeld *rn_stored_outputs(RnEmitter *emitter, const RnVertex *vertex) {
    RnVertexNote *note = rn_note(emitter, vertex);
    if (note->stamp != emitter->function_stamp) {
        note->stamp = emitter->function_stamp;
        note->outputs = RN_NEW(emitter->arena, RnHeld, vertex->form->output_count);
        memset(note->loop, 0, sizeof note->loop);
        for (unsigned i = 0; i < vertex->form->output_count; i++)
            note->outputs[i] = rn_held_new(emitter, vertex->outputs[i].type);
    }
    return note->outputs;
}
