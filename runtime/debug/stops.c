/* The debugger's probes: breakpoints, strides and the call stack. */
#include "runtime/debug/debugger-private.h"
#include "runtime/world/state.h"

void rn_debugger_add_breakpoint(RnDebugger *self, const char *file, const char *node, const char *condition) {
    GHashTable *nodes = g_hash_table_lookup(self->breakpoints, file);
    if (!nodes)
        g_hash_table_insert(self->breakpoints, g_strdup(file),
                            nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free));
    g_hash_table_insert(nodes, g_strdup(node), g_strstrip(g_strdup(condition ? condition : "")));
    self->has_stale_probes = true;
}

void rn_debugger_clear_breakpoints(RnDebugger *self) {
    g_hash_table_remove_all(self->breakpoints);
    self->has_stale_probes = true;
}

/* NULL if the mark's node has no breakpoint, and empty if that has no condition. */
static const char *condition_of(const RnDebugger *self, const RnMark *mark) {
    GHashTable *nodes = g_hash_table_lookup(self->breakpoints, mark->origin->file);
    return nodes ? g_hash_table_lookup(nodes, mark->origin->node) : NULL;
}

void rn_debugger_set_probes(RnDebugger *self) {
    const RnMark *marks = self->legend->marks;
    bool needs_all = self->stride != RN_STRIDE_NONE || g_hash_table_size(self->breakpoints) > 0 || self->profile;
    guint8 tracing = RN_USE_TRACE | (needs_all ? 0 : RN_USE_SAMPLE);
    g_autoptr(GHashTable) arrivals = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < self->legend->mark_count; i++)
        if (rn_mark_is_arrival(&marks[i]) && condition_of(self, &marks[i]))
            g_hash_table_add(arrivals, (void *)marks[i].origin);
    for (uint32_t i = 0; i < self->legend->mark_count; i++) {
        const RnMark *mark = &marks[i];
        bool is_shown = self->stride != RN_STRIDE_NONE || rn_mark_is_of(mark, self->watched_file, NULL) ||
                        g_hash_table_contains(self->breakpoints, mark->origin->file);
        bool can_break =
            g_hash_table_contains(arrivals, mark->origin) ? rn_mark_is_arrival(mark) : mark->kind == RN_MARK_VALUES;
        self->uses[i] = (is_shown && rn_mark_is_traced(mark) ? tracing : 0) |
                        (can_break && condition_of(self, mark) ? RN_USE_BREAK : 0);
        rn_world_set_probe(self->world, mark->instruction, self->uses[i] || self->profile);
    }
    self->narrowed_count = 0;
    self->has_stale_probes = false;
}

static void narrow_probe(RnDebugger *self, uint32_t index, RnHandle sample) {
    self->uses[index] &= ~RN_USE_SAMPLE;
    self->narrowed[self->narrowed_count++] = index;
    rn_vm_narrow_probe(self->world->vm, self->legend->marks[index].instruction, self->trace->favourite, sample);
}

void rn_debugger_widen_probes(RnDebugger *self) {
    while (self->narrowed_count > 0) {
        uint32_t index = self->narrowed[--self->narrowed_count];
        self->uses[index] |= RN_USE_SAMPLE;
        rn_vm_set_probe(self->world->vm, self->legend->marks[index].instruction, true);
    }
}

/* To a designer a brain's decision is one level, whatever functions it has, and its bodies are inside it. */
static unsigned depth_of(const RnWorld *world, RnCallFrame frame) {
    unsigned depth = world->thought.decision != NULL;
    while ((!world->thought.brain || world->thought.decision) && rn_frame_leave(world->vm, &frame))
        depth++;
    return depth;
}

static bool ends_stride(const RnDebugger *self, const RnCallFrame *frame) {
    const RnWorld *world = self->world;
    if (!world->current.is_followed && !(world->current.run && world->current.run == world->followed))
        return false;
    unsigned depth = depth_of(world, *frame);
    return self->stride == RN_STRIDE_INTO || depth + (self->stride == RN_STRIDE_OUT) <= self->stride_depth;
}

bool rn_debugger_probe(void *debugger, const RnCallFrame *frame) {
    RnDebugger *self = debugger;
    uint32_t index = self->legend->marks_before[frame->instruction];
    const RnMark *mark = &self->legend->marks[index];
    if (self->profile)
        rn_profile_pass(self->profile, mark);
    if (self->uses[index] & RN_USE_TRACE)
        rn_trace_pass(self->trace, self->world, mark, frame);
    if (self->uses[index] & RN_USE_SAMPLE && frame->self->object.bits != self->trace->favourite.bits)
        narrow_probe(self, index, frame->self->object);
    self->stride_has_ended = self->stride != RN_STRIDE_NONE && rn_mark_is_arrival(mark) && ends_stride(self, frame);
    return self->stride_has_ended || self->uses[index] & RN_USE_BREAK;
}

bool rn_debugger_confirm_stop(RnDebugger *self) {
    const RnWorld *world = self->world;
    const RnMark *mark = rn_legend_mark_from(self->legend, rn_fiber_instruction(world->vm, world->current.fiber));
    const char *condition = self->stride_has_ended ? "" : condition_of(self, mark);
    g_autoptr(GError) error = NULL;
    g_autofree char *value = *condition ? rn_debugger_evaluate(self, condition, 0, &error) : g_strdup("true");
    if (g_strcmp0(value, "false") == 0)
        return false;
    g_clear_pointer(&self->stop_problem, g_free);
    if (g_strcmp0(value, "true") != 0)
        self->stop_problem = error
                                 ? g_strdup(error->message)
                                 : g_strdup_printf(_("A condition must be true or false, and this one is %s."), value);
    rn_debugger_set_stride(self, RN_STRIDE_NONE);
    self->is_stopped = true;
    return true;
}

const char *rn_debugger_stop_problem(const RnDebugger *self) {
    return self->is_stopped ? self->stop_problem : NULL;
}

void rn_debugger_set_stride(RnDebugger *self, RnStride stride) {
    RnWorld *world = self->world;
    stride = self->is_stopped ? stride : RN_STRIDE_NONE;
    self->has_stale_probes |= stride != self->stride;
    self->stride = stride;
    world->followed = NULL;
    world->current.is_followed = stride != RN_STRIDE_NONE;
    if (stride != RN_STRIDE_NONE)
        self->stride_depth = depth_of(world, rn_fiber_frame(world->vm, world->current.fiber));
}

/* The stack */

/* A value node's mark has its outputs instead. */
static const RnMark *find_locals(const RnDebugger *self, const RnCallFrame *frame, bool is_innermost) {
    const RnMark *mark = rn_legend_mark_from(self->legend, frame->instruction);
    if (!is_innermost)
        return mark && mark->kind == RN_MARK_CALLER ? mark : NULL;
    return rn_mark_is_arrival(mark) ? mark : NULL;
}

static GArray *list_calls(const RnDebugger *self, unsigned most) {
    const RnWorld *world = self->world;
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(RnStoppedCall));
    if (!world->current.stopped)
        return calls;
    RnCallFrame frame = rn_fiber_frame(world->vm, world->current.fiber);
    do
        g_array_append_vals(calls, &(RnStoppedCall){frame, find_locals(self, &frame, calls->len == 0)}, 1);
    while (calls->len < most && rn_frame_leave(world->vm, &frame));
    if (world->thought.decision)
        g_array_append_vals(calls, &(RnStoppedCall){rn_fiber_frame(world->vm, world->thought.decision)}, 1);
    return calls;
}

bool rn_debugger_find_call(RnDebugger *self, unsigned entry, RnStoppedCall *call) {
    g_autoptr(GArray) calls = list_calls(self, entry + 1);
    if (entry < calls->len)
        *call = g_array_index(calls, RnStoppedCall, entry);
    return entry < calls->len;
}

uint32_t rn_debugger_read_locals(const RnDebugger *self, const RnStoppedCall *call,
                                 RnTypedValue locals[RN_MAX_MARK_VALUES]) {
    return call->mark ? rn_frame_read_mark(self->world->vm, &call->frame, call->mark->instruction, locals,
                                           MIN(g_strv_length(call->mark->names), RN_MAX_MARK_VALUES))
                      : 0;
}

static void free_entry(void *entry) {
    g_ptr_array_unref(((RnStackEntry *)entry)->locals);
    g_free(entry);
}

GPtrArray *rn_debugger_stack(RnDebugger *self) {
    GPtrArray *stack = g_ptr_array_new_with_free_func(free_entry);
    g_autoptr(GArray) calls = list_calls(self, G_MAXUINT);
    for (unsigned i = 0; self->is_stopped && i < calls->len; i++) {
        const RnStoppedCall *call = &g_array_index(calls, RnStoppedCall, i);
        RnStackEntry entry = {call->frame.self->object, rn_module_origin(self->legend->module, call->frame.instruction),
                              g_ptr_array_new_with_free_func(rn_seen_value_free)};
        RnTypedValue locals[RN_MAX_MARK_VALUES];
        for (uint32_t k = 0, count = rn_debugger_read_locals(self, call, locals); k < count; k++)
            g_ptr_array_add(entry.locals, rn_seen_value_new(self->world, call->mark->names[k], locals[k]));
        g_ptr_array_add(stack, g_memdup2(&entry, sizeof entry));
    }
    return stack;
}
