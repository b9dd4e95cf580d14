/* The marks of watchable code. They read registers as any instruction does, so the optimiser and the allocator keep
 * what they show without knowing of them. */
#include "graph/compile/emitter.h"

#include <string.h>

struct RnMarkedLocal {
    const char *name;
    const RnHeld *held;
    const RnMarkedLocal *earlier;
};

typedef struct {
    GString *label;
    RnArg items[3 * RN_MAX_MARK_VALUES];
    unsigned item_count, value_count;
} Mark;

static Mark begin_mark(RnMarkKind kind) {
    return (Mark){g_string_append_c(g_string_new(NULL), (char)kind)};
}

static void add_name(Mark *mark, const char *name) {
    g_string_append(g_string_append_c(mark->label, '\n'), name);
}

static void add_value(Mark *mark, const char *name, RnHeld value) {
    add_name(mark, name);
    if (!rn_type_is_ref(value.type) && value.type->kind != RN_TYPE_NUMBER)
        mark->items[mark->item_count++] = (RnArg){RN_ARG_TYPE, .type = value.type};
    for (uint32_t part = 0; part < rn_type_width(value.type); part++)
        mark->items[mark->item_count++] = value.parts[part];
    mark->value_count++;
}

static void end_mark(RnEmitter *emitter, Mark *mark) {
    RnArg label = {RN_ARG_TEXT, .text = rn_arena_strndup(emitter->arena, mark->label->str, mark->label->len)};
    RN_EMIT(emitter, MARK, label,
            {RN_ARG_LIST, mark->item_count,
             .items = rn_arena_copy(emitter->arena, mark->items, mark->item_count * sizeof *mark->items)});
    g_string_free(mark->label, TRUE);
}

static bool is_shadowed(const RnMarkedLocal *latest, const RnMarkedLocal *local) {
    while (latest != local && strcmp(latest->name, local->name) != 0)
        latest = latest->earlier;
    return latest != local;
}

void rn_emit_mark(RnEmitter *emitter, RnMarkKind kind) {
    if (!emitter->marks)
        return;
    Mark mark = begin_mark(kind);
    const RnMarkedLocal *local = emitter->locals;
    for (unsigned i = 0; local && i < RN_MAX_MARK_VALUES; i++, local = local->earlier)
        if (!is_shadowed(emitter->locals, local))
            add_value(&mark, local->name, *local->held);
    end_mark(emitter, &mark);
}

void rn_mark_outputs(RnEmitter *emitter, const RnHeld *outputs) {
    const RnForm *form = emitter->vertex->form;
    /* The parts of a formula have no wires. */
    if (!emitter->marks || emitter->vertex->formula_pin || form->output_count == 0)
        return;
    Mark mark = begin_mark(RN_MARK_VALUES);
    for (unsigned i = 0; i < MIN(form->output_count, RN_MAX_MARK_VALUES); i++)
        add_value(&mark, form->outputs[i].id, outputs[i]);
    end_mark(emitter, &mark);
}

void rn_mark_exit(RnEmitter *emitter, const char *exit) {
    if (!emitter->marks)
        return;
    Mark mark = begin_mark(RN_MARK_EXIT);
    if (exit)
        add_name(&mark, exit);
    end_mark(emitter, &mark);
}

const RnMarkedLocal *rn_locals_after(RnEmitter *emitter, const RnFlowStep *step, const RnMarkedLocal *before) {
    const RnVertex *vertex = step->vertex;
    for (unsigned i = 0; rn_step_sets_outputs(step) && i < vertex->form->output_count; i++) {
        const char *name = rn_vertex_result_name(vertex, i);
        if (name && rn_is_identifier(name))
            before = RN_MAKE(emitter->arena, RnMarkedLocal, name, &rn_stored_outputs(emitter, vertex)[i], before);
    }
    return before;
}

/* The exit whose wire leads to a step's successor, or NULL if a dead end does. */
static const char *find_exit(const RnFlowStep *step, unsigned successor) {
    const RnVertex *vertex = step->vertex;
    const RnFlowStep *next = step->next[successor];
    unsigned count = next->phase == RN_PHASE_NODE && next->sequence_step == 0 ? vertex->form->exit_count : 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned exit = (successor + step->sequence_step + i) % count;
        if (vertex->exits[exit] == next->vertex)
            return vertex->form->exits[exit].id;
    }
    return NULL;
}

void rn_mark_exits(RnEmitter *emitter, const RnFlowStep *step, unsigned first) {
    if (!emitter->marks || step->phase == RN_PHASE_END)
        return;
    g_autoptr(GHashTable) detours = g_hash_table_new(NULL, NULL);
    unsigned end = emitter->code.instructions->len;
    for (unsigned i = 0; i < step->next_count; i++) {
        const RnFlowStep *next = step->next[i];
        /* A loop's own instruction has to go straight to its next pass. */
        if (!next || next->phase == RN_PHASE_PASS || g_hash_table_contains(detours, GUINT_TO_POINTER(next->index)))
            continue;
        RnArg detour = rn_label_new(&emitter->code);
        g_hash_table_insert(detours, GUINT_TO_POINTER(next->index), GUINT_TO_POINTER(detour.index));
        rn_emit_label(emitter, detour);
        rn_mark_exit(emitter, find_exit(step, i));
        RN_EMIT(emitter, JUMP, rn_index_arg(next->index));
    }
    for (unsigned i = first; i < end; i++) {
        RnArg *target = rn_ir_target(rn_code_at(&emitter->code, i));
        void *detour = target ? g_hash_table_lookup(detours, GUINT_TO_POINTER(target->index)) : NULL;
        if (detour)
            target->index = GPOINTER_TO_UINT(detour);
    }
}
