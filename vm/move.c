/* Moving runs to edited code. Functions that are the same have the same frames, so a fiber needs only new addresses. */
#include "vm/debug.h"
#include "vm/machine.h"

#include <stdlib.h>
#include <string.h>

/* The latest comparison of an old function. Many runs wait in one function, and each asks the same. */
typedef struct {
    uint32_t other; /* Plus one. */
    bool is_same;
} Finding;

struct RnMove {
    const RnVm *from, *to;
    const RnModule *old, *new;
    RnMoveHost host;
    Finding findings[];
};

RnMove *rn_move_new(const RnVm *from, const RnVm *to, const RnMoveHost *host) {
    RnMove *move = calloc(1, sizeof *move + from->module->function_count * sizeof(Finding));
    if (move)
        *move = (RnMove){from, to, from->module, to->module, *host};
    return move;
}

void rn_move_free(RnMove *move) {
    free(move);
}

static bool same_types(RnTypeList a, RnTypeList b) {
    for (uint32_t i = 0; i < a.count && a.count == b.count; i++)
        if (!rn_type_equal(a.types[i], b.types[i]))
            return false;
    return a.count == b.count;
}

static const char *shape_name(const RnModule *module, const RnFunction *function) {
    return function->shape == RN_NO_SHAPE ? "" : module->shapes[function->shape].name;
}

static const char *title_of(const RnModule *module, const RnFunction *function) {
    const RnOrigin *origin = rn_module_origin(module, function->first);
    return origin && origin->title ? origin->title : "";
}

static bool same_head(const RnMove *move, const RnFunction *a, const RnFunction *b) {
    return same_types(a->parameters, b->parameters) && same_types(a->results, b->results) &&
           strcmp(shape_name(move->old, a), shape_name(move->new, b)) == 0;
}

static bool same_argument(const RnMove *move, RnArgumentKind kind, uint32_t a, uint32_t b) {
    switch (kind) {
    case RN_ARGUMENT_NUMBER:
        return (RnSlot){.number = move->old->numbers[a]}.bits == (RnSlot){.number = move->new->numbers[b]}.bits;
    case RN_ARGUMENT_TEXT:
        return strcmp(move->old->texts[a], move->new->texts[b]) == 0;
    case RN_ARGUMENT_TYPE:
        return rn_type_equal(&move->old->types[a], &move->new->types[b]);
    default:
        return a == b;
    }
}

static bool same_list(const RnMove *move, const RnArgument *a, const RnArgument *b) {
    for (; a->kind == b->kind && a->kind != RN_ARGUMENT_END; a++, b++)
        if (!same_argument(move, a->kind, a->index, b->index))
            return false;
    return a->kind == b->kind;
}

static bool same_import(const RnImport *a, const RnImport *b) {
    return strcmp(a->id, b->id) == 0 && same_types(a->parameters, b->parameters) && same_types(a->results, b->results);
}

static bool same_operand(const RnMove *move, uint32_t shape, char letter, uint32_t a, uint32_t b) {
    const RnModule *old = move->old, *new = move->new;
    switch (letter) {
    case 'k':
        return same_argument(move, RN_ARGUMENT_NUMBER, a, b);
    case 't':
        return same_argument(move, RN_ARGUMENT_TEXT, a, b);
    case 'v':
        return move->host.move_slot(move->host.context, shape, a) == b;
    case 'f':
        return strcmp(old->fields[a].id, new->fields[b].id) == 0 &&
               rn_type_equal(old->fields[a].type, new->fields[b].type);
    case 'h':
        return same_import(&old->imports[a], &new->imports[b]);
    case 'F':
        return same_head(move, &old->functions[a], &new->functions[b]) &&
               strcmp(title_of(old, &old->functions[a]), title_of(new, &new->functions[b])) == 0;
    case 'l':
    case 'o':
        return same_list(move, &old->arguments[a], &new->arguments[b]);
    default:
        return a == b;
    }
}

static bool compare(const RnMove *move, const RnFunction *a, const RnFunction *b) {
    if (a->length != b->length || a->scalar_count != b->scalar_count || !same_types(a->refs, b->refs) ||
        !same_head(move, a, b))
        return false;
    for (uint32_t at = 0; at < a->length; at++) {
        const RnInstruction *first = &move->old->code[a->first + at], *second = &move->new->code[b->first + at];
        const char *signature = rn_opcodes[first->opcode].signature;
        if (first->opcode != second->opcode)
            return false;
        for (size_t i = 0; signature[i]; i++)
            if (!same_operand(move, a->shape, signature[i], first->operands[i], second->operands[i]))
                return false;
    }
    return true;
}

bool rn_move_is_same(RnMove *move, uint32_t old_function, uint32_t new_function) {
    Finding *finding = &move->findings[old_function];
    if (finding->other != new_function + 1)
        *finding = (Finding){new_function + 1,
                             compare(move, &move->old->functions[old_function], &move->new->functions[new_function])};
    return finding->is_same;
}

/* Gives a frame, which is to be of `function`, its new instruction and instance. */
static bool move_frame(RnMove *move, RnCallFrame *frame, uint32_t function) {
    uint32_t old_function = move->from->notes[frame->instruction].function;
    const RnFunction *new = &move->new->functions[function];
    frame->instruction += new->first - move->old->functions[old_function].first;
    frame->self = move->host.move_instance(move->host.context, frame->self, new->shape);
    return frame->self && rn_move_is_same(move, old_function, function);
}

bool rn_move_fiber(RnMove *move, RnFiber *fiber, uint32_t function) {
    RnCallFrame frames[RN_MAX_CALL_DEPTH + 1];
    size_t count = 1;
    frames[0] = rn_fiber_frame(move->from, fiber);
    for (RnCallFrame frame = frames[0]; rn_frame_leave(move->from, &frame);)
        frames[count++] = frame;
    for (size_t i = count; i-- > 0;) {
        if (!move_frame(move, &frames[i], function))
            return false;
        if (i > 0)
            function = (uint32_t)(move->to->code[frames[i].instruction].site->routine - move->to->routines);
    }
    fiber->instruction = frames[0].instruction;
    fiber->self = frames[0].self;
    for (size_t i = 1; i < count; i++)
        *rn_frame_header(frames[i - 1].slots) = (RnFrameHeader){&move->to->code[frames[i].instruction], frames[i].self};
    return true;
}
