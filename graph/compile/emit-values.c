/* Code for value nodes, folding what is constant. */
#include "graph/check/tables.h"
#include "graph/compile/emitter.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/tables.h"
#include "vm/arithmetic.h"

#include <string.h>

static RnHeld held_text(const char *text) {
    return (RnHeld){&rn_type_text, {{RN_ARG_TEXT, .text = text ? text : ""}}};
}

static bool is_number(RnArg arg) {
    return arg.kind == RN_ARG_NUMBER;
}

/* Collections */

static RnHeld make_of(RnEmitter *emitter, const RnType *type, const RnHeld *parts, unsigned count) {
    RnHeld whole = rn_held_new(emitter, type);
    if (count == 0)
        RN_EMIT(emitter, DROP, whole.parts[0]);
    else
        rn_emit_ir(emitter, (RnIr){type->kind == RN_TYPE_LIST ? RN_OP_MAKE_LIST : RN_OP_MAKE_RECORD,
                                   .args = {whole.parts[0], rn_list_arg(emitter, parts, count)}});
    return whole;
}

static void put_entry(RnEmitter *emitter, RnHeld map, RnHeld key, RnHeld item) {
    RnArg in_register = rn_in_register(emitter, key.parts[0]);
    RN_EMIT(emitter, AT_REGISTER, map.parts[0]);
    RN_EMIT(emitter, AT_NEW_ENTRY, in_register);
    RN_EMIT(emitter, STORE, rn_list_arg(emitter, &item, 1));
}

static RnHeld emit_literal(RnEmitter *emitter, const RnType *type, JsonNode *literal);

static RnHeld emit_list_literal(RnEmitter *emitter, const RnType *type, JsonArray *array) {
    unsigned count = array ? json_array_get_length(array) : 0;
    /* Items that need registers go in one by one, since there can be more of them than a function has registers. */
    bool is_direct = type->item->kind <= RN_TYPE_TEXT && type->item->kind != RN_TYPE_OBJECT;
    RnHeld *items = RN_NEW(emitter->arena, RnHeld, is_direct ? count : 0);
    for (unsigned i = 0; is_direct && i < count; i++)
        items[i] = emit_literal(emitter, type->item, json_array_get_element(array, i));
    RnHeld list = make_of(emitter, type, items, is_direct ? count : 0);
    for (unsigned i = 0; !is_direct && i < count; i++) {
        RnHeld item = emit_literal(emitter, type->item, json_array_get_element(array, i));
        RN_EMIT(emitter, AT_REGISTER, list.parts[0]);
        RN_EMIT(emitter, APPEND, rn_list_arg(emitter, &item, 1));
    }
    return list;
}

static RnHeld emit_members_literal(RnEmitter *emitter, const RnType *type, JsonObject *object) {
    if (type->kind == RN_TYPE_MAP) {
        RnHeld map = make_of(emitter, type, NULL, 0);
        for (RnJsonMember entry = rn_json_members(object); rn_json_next(&entry);)
            put_entry(emitter, map, held_text(entry.key), emit_literal(emitter, type->item, entry.value));
        return map;
    }
    unsigned count = object && json_object_get_size(object) > 0 ? type->member_count : 0;
    RnHeld *members = RN_NEW(emitter->arena, RnHeld, count);
    for (unsigned i = 0; i < count; i++)
        members[i] =
            emit_literal(emitter, type->members[i].type, json_object_get_member(object, type->members[i].name));
    return make_of(emitter, type, members, count);
}

static RnHeld emit_literal(RnEmitter *emitter, const RnType *type, JsonNode *literal) {
    const char *text = rn_json_as_string(literal);
    if (type->kind == RN_TYPE_TEXT)
        return held_text(text);
    if (type->kind == RN_TYPE_LIST)
        return emit_list_literal(emitter, type, rn_json_as_array(literal));
    if (rn_type_is_ref(type))
        return emit_members_literal(emitter, type, rn_json_as_object(literal));
    if (type->kind == RN_TYPE_OBJECT && text) {
        RnHeld id = held_text(text);
        return rn_emit_service(emitter, RN_IMPORT_OBJECT_BY_ID, &id, type);
    }
    RnValue value = literal ? rn_literal_to_value(NULL, type, literal, NULL, NULL) : (RnValue){0};
    RnHeld held = {type};
    for (uint32_t part = 0; part < rn_type_width(type); part++)
        held.parts[part] = rn_number_arg(value.slots[part].number);
    return held;
}

/* Texts */

static RnHeld emit_format(RnEmitter *emitter, const RnHeld *values, unsigned count) {
    RnArg list = {RN_ARG_LIST, 0, .items = RN_NEW(emitter->arena, RnArg, 3 * count)};
    for (const RnHeld *value = values; value < values + count; value++) {
        RnArg first = value->parts[0], *last = list.index > 0 ? &list.items[list.index - 1] : NULL;
        char digits[RN_NUMBER_TEXT_SIZE];
        if (value->type->kind == RN_TYPE_NUMBER && is_number(first))
            first = held_text(rn_arena_strndup(emitter->arena, digits, rn_number_print(first.number, digits))).parts[0];
        if (first.kind == RN_ARG_TEXT && !*first.text)
            continue;
        /* Only short texts are joined here: a row of nodes can double one at each step. */
        if (first.kind == RN_ARG_TEXT && last && last->kind == RN_ARG_TEXT &&
            strnlen(first.text, 256) + strnlen(last->text, 256) < 256) {
            last->text = rn_arena_printf(emitter->arena, "%s%s", last->text, first.text);
            continue;
        }
        if (!rn_type_is_ref(value->type) && value->type->kind != RN_TYPE_NUMBER)
            list.items[list.index++] = (RnArg){RN_ARG_TYPE, .type = value->type};
        list.items[list.index++] = first;
        if (rn_type_width(value->type) == 2)
            list.items[list.index++] = value->parts[1];
    }
    if (list.index == 0 || (list.index == 1 && list.items[0].kind == RN_ARG_TEXT))
        return held_text(list.items[0].text);
    if (count == 1 && values->type->kind == RN_TYPE_TEXT)
        return *values;
    RnHeld text = rn_held_new(emitter, &rn_type_text);
    RN_EMIT(emitter, FORMAT, text.parts[0], list);
    return text;
}

/* Arithmetic */

static RnArg emit_unary(RnEmitter *emitter, unsigned opcode, RnArg a, RnArg constant) {
    RnArg result = rn_scalar_new(emitter);
    rn_emit_ir(emitter, (RnIr){opcode, .args = {result, a, constant}});
    return result;
}

static RnArg emit_binary(RnEmitter *emitter, unsigned opcode, RnArg a, RnArg b) {
    a = rn_in_register(emitter, a);
    return emit_unary(emitter, opcode, a, rn_in_register(emitter, b));
}

static RnArg emit_scalar_arithmetic(RnEmitter *emitter, RnNodeKind kind, RnArg a, RnArg b) {
    double folded = is_number(a) && is_number(b) ? rn_fold_arithmetic(kind, a.number, b.number) : NAN;
    if (!isnan(folded))
        return rn_number_arg(folded);
    if (is_number(a) && !is_number(b) && kind <= RN_NODE_MULTIPLY)
        return emit_unary(emitter, RN_OP_ADD_K + (kind - RN_NODE_ADD), b, a);
    if (is_number(a) || !is_number(b) || (kind >= RN_NODE_DIVIDE && b.number == 0))
        return emit_binary(emitter, RN_OP_ADD + (kind - RN_NODE_ADD), a, b);
    if (kind == RN_NODE_SUBTRACT)
        return emit_unary(emitter, RN_OP_ADD_K, a, rn_number_arg(-b.number));
    /* The reciprocal of a power of two is exact. */
    int exponent;
    if (kind == RN_NODE_DIVIDE && fabs(frexp(b.number, &exponent)) == 0.5 && isnormal(1 / b.number))
        return emit_unary(emitter, RN_OP_MULTIPLY_K, a, rn_number_arg(1 / b.number));
    return emit_unary(emitter, RN_OP_ADD_K + (kind - RN_NODE_ADD), a, b);
}

RnHeld rn_emit_arithmetic(RnEmitter *emitter, RnNodeKind kind, RnHeld a, RnHeld b) {
    if (a.type->kind == RN_TYPE_TEXT)
        return emit_format(emitter, (RnHeld[]){a, b}, 2);
    RnHeld result = {rn_type_width(a.type) == 2 ? a.type : b.type};
    for (uint32_t part = 0; part < rn_type_width(result.type); part++)
        result.parts[part] = emit_scalar_arithmetic(emitter, kind, a.parts[part % rn_type_width(a.type)],
                                                    b.parts[part % rn_type_width(b.type)]);
    return result;
}

/* Calls */

RnHeld *rn_emit_arguments(RnEmitter *emitter, const RnVertex *vertex, unsigned first) {
    RnHeld *values = RN_NEW(emitter->arena, RnHeld, vertex->form->input_count - first);
    for (unsigned i = first; i < vertex->form->input_count; i++) {
        values[i - first] = rn_emit_input(emitter, &vertex->inputs[i]);
        if (vertex->form->inputs[i].about->hint == RN_HINT_PRINTED && vertex->form->kind != RN_NODE_FORMAT)
            values[i - first] = emit_format(emitter, &values[i - first], 1);
    }
    return values;
}

RnArg rn_emit_target(RnEmitter *emitter, const RnVertex *vertex) {
    const char *global = vertex->form->owner.global;
    if (global)
        return rn_emit_service(emitter, rn_arena_printf(emitter->arena, "global:%s", global), NULL, &rn_type_object)
            .parts[0];
    if (!vertex->form->has_target || !vertex->inputs[0].is_set || rn_input_kind(vertex->inputs) == RN_NODE_SELF)
        return (RnArg){0};
    return rn_in_register(emitter, rn_emit_input(emitter, vertex->inputs).parts[0]);
}

static RnArg emit_maths(RnEmitter *emitter, unsigned opcode, RnArg a, RnArg b) {
    if (!is_number(a) || b.kind == RN_ARG_REGISTER || (opcode == RN_OP_SQRT && a.number < 0))
        return b.kind == RN_ARG_NONE ? emit_unary(emitter, opcode, rn_in_register(emitter, a), b)
                                     : emit_binary(emitter, opcode, a, b);
    if (opcode == RN_OP_MIN || opcode == RN_OP_MAX)
        return rn_number_arg((opcode == RN_OP_MIN ? rn_min : rn_max)(a.number, b.number));
    return rn_number_arg((opcode == RN_OP_ABS ? fabs : opcode == RN_OP_FLOOR ? floor : sqrt)(a.number));
}

/* Some of the library's functions are instructions. */
static bool emit_intrinsic(RnEmitter *emitter, const RnVertex *vertex, RnHeld *result) {
    static const struct {
        const char *id;
        unsigned opcode;
    } intrinsics[] = {
        {"Math.abs", RN_OP_ABS},       {"Math.floor", RN_OP_FLOOR},  {"Math.sqrt", RN_OP_SQRT},
        {"Math.min", RN_OP_MIN},       {"Math.max", RN_OP_MAX},      {"List.length", RN_OP_LENGTH},
        {"Text.length", RN_OP_LENGTH}, {"Map.length", RN_OP_LENGTH}, {"Map.has", RN_OP_FETCH_HAS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(intrinsics); i++) {
        if (strcmp(intrinsics[i].id, vertex->form->host_id) != 0)
            continue;
        RnHeld value = {&rn_type_number};
        if (intrinsics[i].opcode == RN_OP_LENGTH) {
            value = rn_emit_length(emitter, vertex->inputs);
        } else if (intrinsics[i].opcode == RN_OP_FETCH_HAS) {
            value = rn_emit_has(emitter, &vertex->inputs[0], &vertex->inputs[1]);
        } else {
            const RnHeld *args = rn_emit_arguments(emitter, vertex, 0);
            value.parts[0] = emit_maths(emitter, intrinsics[i].opcode, args[0].parts[0],
                                        vertex->form->input_count > 1 ? args[1].parts[0] : (RnArg){0});
        }
        if (result->type)
            rn_emit_move(emitter, *result, value);
        else
            *result = value;
        return true;
    }
    return false;
}

void rn_emit_call(RnEmitter *emitter, const RnVertex *vertex, RnHeld *results) {
    const RnForm *form = vertex->form;
    if (!form->function && form->kind == RN_NODE_CALL && emit_intrinsic(emitter, vertex, results))
        return;
    for (unsigned i = 0; i < form->output_count; i++)
        results[i] = results[i].type ? results[i] : rn_held_new(emitter, vertex->outputs[i].type);
    if (form->input_count > 0 && form->inputs[0].is_place) {
        rn_emit_update(emitter, vertex, results);
        return;
    }
    RnArg target = rn_emit_target(emitter, vertex);
    unsigned count = form->input_count - form->has_target;
    const RnHeld *args = rn_emit_arguments(emitter, vertex, form->has_target);
    if (!form->function) {
        rn_emit_host(emitter, form->host_id, target, args, count, results, form->output_count);
        return;
    }
    if (rn_call_is_request(emitter->copy->analysis->graph, form->function)) {
        rn_emit_host(emitter, rn_request_id(emitter, form->function), target, args, count, NULL, 0);
        return;
    }
    unsigned shift = form->function->owner == emitter->copy->analysis->graph ? emitter->copy->function_shift : 0;
    RnArg outputs = rn_list_arg(emitter, results, form->output_count),
          function = rn_index_arg(form->function->index + shift);
    if (form->has_target || form->owner.global)
        RN_EMIT(emitter, CALL_ON, outputs, target, function, rn_list_arg(emitter, args, count));
    else
        RN_EMIT(emitter, CALL, outputs, function, rn_list_arg(emitter, args, count));
    rn_emit_mark(emitter, RN_MARK_CALLER);
}

/* Nodes */

static RnHeld emit_self(RnEmitter *emitter) {
    RnHeld self = rn_held_new(emitter, &rn_type_object);
    RN_EMIT(emitter, SELF, self.parts[0]);
    return self;
}

static RnHeld emit_select(RnEmitter *emitter, const RnVertex *vertex) {
    RnHeld result = rn_held_new(emitter, vertex->outputs[0].type);
    RnArg otherwise = rn_label_new(&emitter->code), done = rn_label_new(&emitter->code);
    rn_emit_test(emitter, &vertex->inputs[0], false, otherwise);
    for (unsigned side = 1; side <= 2; side++) {
        unsigned mark = rn_begin_optional(emitter);
        rn_emit_move(emitter, result, rn_emit_input(emitter, &vertex->inputs[side]));
        rn_end_optional(emitter, mark);
        if (side == 1)
            RN_EMIT(emitter, JUMP, done);
        rn_emit_label(emitter, side == 1 ? otherwise : done);
    }
    return result;
}

static RnHeld emit_table(RnEmitter *emitter, const RnVertex *vertex) {
    const char *id = rn_arena_printf(emitter->arena, RN_TABLE_PREFIX "%s", rn_vertex_table_key(emitter->arena, vertex));
    return rn_emit_service(emitter, id, NULL, vertex->outputs[0].type);
}

static RnHeld emit_from_inputs(RnEmitter *emitter, const RnVertex *vertex) {
    const RnType *type = vertex->outputs[0].type;
    const RnHeld *values = rn_emit_arguments(emitter, vertex, 0);
    unsigned count = vertex->form->input_count;
    switch (vertex->form->kind) {
    case RN_NODE_NEGATE:
        return rn_emit_arithmetic(emitter, RN_NODE_MULTIPLY, values[0], rn_held_number(&rn_type_number, -1));
    case RN_NODE_VEC2:
        return (RnHeld){type, {values[0].parts[0], values[1].parts[0]}};
    case RN_NODE_FORMAT:
        return emit_format(emitter, values, count);
    case RN_NODE_LIST:
    case RN_NODE_RECORD:
        return make_of(emitter, type, values, count);
    case RN_NODE_MAP: {
        RnHeld map = make_of(emitter, type, NULL, 0);
        for (unsigned i = 0; i < count; i += 2)
            put_entry(emitter, map, values[i], values[i + 1]);
        return map;
    }
    case RN_NODE_CONSTANT:
    case RN_NODE_REROUTE:
        return values[0];
    default:
        return rn_emit_arithmetic(emitter, vertex->form->kind, values[0], values[1]);
    }
}

static void emit_value(RnEmitter *emitter, const RnVertex *vertex, RnHeld *outputs) {
    RnNodeKind kind = vertex->form->kind;
    if (kind == RN_NODE_CALL)
        rn_emit_call(emitter, vertex, outputs);
    else if (kind == RN_NODE_GET || kind == RN_NODE_ITEM || kind == RN_NODE_MEMBER)
        *outputs = rn_emit_read(emitter, vertex);
    else if (kind == RN_NODE_SELF)
        *outputs = emit_self(emitter);
    else if (kind == RN_NODE_SELECT)
        *outputs = emit_select(emitter, vertex);
    else if (kind == RN_NODE_TABLE)
        *outputs = emit_table(emitter, vertex);
    else if (rn_node_kind_is_test(kind))
        *outputs = rn_emit_answer(emitter, vertex);
    else
        *outputs = emit_from_inputs(emitter, vertex);
}

RnHeld rn_emit_input(RnEmitter *emitter, const RnVertexInput *input) {
    const RnVertex *source = input->from;
    if (!source)
        return input->literal ? emit_literal(emitter, input->literal_type, input->literal) : emit_self(emitter);
    if (rn_form_stores_outputs(source->form))
        return rn_stored_outputs(emitter, source)[input->output];
    if (*emitter->room == 0)
        return (RnHeld){source->outputs[input->output].type, {{RN_ARG_REGISTER}, {RN_ARG_REGISTER}}};
    RnVertexNote *note = rn_note(emitter, source);
    if (!rn_is_worked_out(emitter, source)) {
        const RnVertex *reader = emitter->vertex;
        /* Folding emits nothing, but takes time all the same. */
        --*emitter->room;
        emitter->vertex = source;
        note->outputs = RN_NEW(emitter->arena, RnHeld, source->form->output_count);
        emit_value(emitter, source, note->outputs);
        rn_mark_outputs(emitter, note->outputs);
        emitter->vertex = reader;
        note->stamp = emitter->action_stamp;
        g_ptr_array_add(emitter->worked_out, note);
    }
    return note->outputs[input->output];
}
