#include "runtime/debug/trace.h"

#include "runtime/world/state.h"

enum {
    TEXT_ROOM = 56, /* A wire shows no more. */
    /* Printing a list at each pass of a hot loop would slow the loop a hundredfold. */
    MOST_PRINTS_A_TICK = 8,
    MOST_BYTES = 4 << 20,
};

RnTrace *rn_trace_new(RnLegend *legend, bool keeps_all) {
    RnTrace *trace = g_new(RnTrace, 1);
    *trace =
        (RnTrace){rn_legend_ref(legend), g_byte_array_new(), g_new0(uint32_t, 2 * legend->mark_count + 1), keeps_all};
    return trace;
}

void rn_trace_free(RnTrace *trace) {
    rn_legend_unref(trace->legend);
    g_byte_array_unref(trace->passages);
    g_free(trace->latest);
    g_free(trace);
}

static RnPassage *passage_at(const RnTrace *trace, uint32_t offset) {
    return (RnPassage *)(trace->passages->data + offset);
}

void rn_trace_clear(RnTrace *trace) {
    for (uint32_t at = 0; at < trace->passages->len; at += passage_at(trace, at)->size)
        memset(&trace->latest[(size_t)2 * passage_at(trace, at)->mark], 0, 2 * sizeof *trace->latest);
    g_byte_array_set_size(trace->passages, 0);
}

void rn_trace_favour(RnTrace *trace, RnHandle object) {
    if (object.bits == trace->favourite.bits)
        return;
    trace->favourite = object;
    for (uint32_t *pair = trace->latest; pair < trace->latest + (size_t)2 * trace->legend->mark_count; pair += 2) {
        uint32_t other = pair[1];
        if (other && passage_at(trace, other - 1)->object.bits == object.bits) {
            pair[1] = pair[0];
            pair[0] = other;
        }
    }
}

bool rn_mark_is_traced(const RnMark *mark) {
    return rn_mark_is_arrival(mark) || mark->kind == RN_MARK_VALUES || (mark->kind == RN_MARK_EXIT && mark->names[0]);
}

static uint32_t add_passage(RnTrace *trace, uint32_t mark, const RnTypedValue *values, uint32_t count) {
    uint32_t offset = trace->passages->len;
    rn_bytes_extend(trace->passages, sizeof(RnPassage));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = rn_capsule_size(values[i].type, TEXT_ROOM);
        ((RnCapsule *)rn_bytes_extend(trace->passages, size))->size = size;
    }
    *passage_at(trace, offset) = (RnPassage){trace->passages->len - offset, mark};
    return offset;
}

void rn_trace_pass(RnTrace *trace, RnWorld *world, const RnMark *mark, const RnCallFrame *frame) {
    RnTypedValue values[RN_MAX_MARK_VALUES];
    uint32_t count = 0, index = (uint32_t)(mark - trace->legend->marks);
    if (mark->kind == RN_MARK_VALUES)
        count = rn_frame_read_mark(world->vm, frame, mark->instruction, values, RN_MAX_MARK_VALUES);
    RnHandle object = frame->self->object;
    uint32_t *latest = &trace->latest[2 * index + (object.bits != trace->favourite.bits)];
    if (*latest == 0 || (trace->keeps_all && passage_at(trace, *latest - 1)->object.bits != object.bits)) {
        if (trace->passages->len > MOST_BYTES)
            return;
        *latest = add_passage(trace, index, values, count) + 1;
    }
    RnPassage *passage = passage_at(trace, *latest - 1);
    passage->count = passage->when == trace->now && passage->object.bits == object.bits ? passage->count + 1 : 1;
    passage->when = trace->now;
    passage->object = object;
    RnCapsule *capsule = (RnCapsule *)(passage + 1);
    for (uint32_t i = 0; i < count; i++, capsule = (RnCapsule *)rn_capsule_next(capsule)) {
        if (values[i].type->item && passage->count > MOST_PRINTS_A_TICK)
            rn_capsule_fill_length(capsule, values[i]);
        else
            rn_capsule_fill(capsule, world, values[i]);
    }
}
