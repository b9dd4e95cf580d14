/* Register allocation by linear scan. Code is laid out so that only loops go backwards, and nothing is read before it
 * is written. So a register is live at most from its first mention to its last, or to the end of a loop that it enters.
 *
 * A reference is emptied when it dies. A stale holder would make the next change to a list copy it. */
#include "graph/compile/code.h"

#define NONE UINT_MAX

typedef struct {
    unsigned start, end;                 /* Positions, counted from 1. Parameters start at 0. */
    unsigned next_to_start, next_to_end; /* Registers with the same start, or end. */
    unsigned slot;
} Interval;

/* A loop, together with those that start inside it. */
typedef struct {
    unsigned start, end;
} Region;

typedef struct {
    RnCode *code;
    unsigned length;
    Interval *intervals;
    unsigned *starting, *ending; /* By position: the first register of each list. */
    GHashTable *free_slots;      /* By type. */
    RnBanks banks;
} Allocator;

static void measure(Allocator *allocator) {
    const RnCode *code = allocator->code;
    for (unsigned i = 0; i < code->registers->len; i++)
        allocator->intervals[i] = (Interval){i < code->parameter_count ? 0 : NONE};
    /* What a chain reads stays until the chain ends, since nothing can be put between its instructions. */
    for (unsigned position = allocator->length, chain_end = position; position > 0; position--) {
        RnIr *ir = rn_code_at(code, position - 1);
        chain_end = rn_opcode_gives_place(ir->opcode) ? chain_end : position;
        for (RnRegisterUse use = {ir}; rn_next_use(&use);) {
            Interval *interval = &allocator->intervals[use.arg->index];
            interval->start = MIN(interval->start, position);
            interval->end = MAX(interval->end, chain_end);
        }
    }
    for (unsigned position = 0; position <= allocator->length; position++)
        allocator->starting[position] = allocator->ending[position] = NONE;
    for (unsigned i = code->registers->len; i-- > 0;) {
        Interval *interval = &allocator->intervals[i];
        if (interval->start == NONE)
            continue;
        interval->next_to_start = allocator->starting[interval->start];
        allocator->starting[interval->start] = i;
    }
}

/* The regions do not overlap, and are in descending order. */
static unsigned end_of_region_around(const GArray *regions, unsigned position) {
    unsigned low = 0, high = regions->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(regions, Region, middle).start <= position)
            high = middle;
        else
            low = middle + 1;
    }
    return low < regions->len ? MAX(position, g_array_index(regions, Region, low).end) : position;
}

/* Works from the end, so that when a register's start is reached, the regions are the loops that start after it. */
static void extend_over_loops(Allocator *allocator) {
    g_autofree unsigned *loop_ends = g_new0(unsigned, allocator->code->label_count + 1);
    g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(Region));
    for (unsigned position = allocator->length + 1; position-- > 0;) {
        for (unsigned i = allocator->starting[position]; i != NONE; i = allocator->intervals[i].next_to_start) {
            Interval *interval = &allocator->intervals[i];
            interval->end = end_of_region_around(regions, interval->end);
            interval->next_to_end = allocator->ending[interval->end];
            allocator->ending[interval->end] = i;
        }
        RnIr *ir = position > 0 ? rn_code_at(allocator->code, position - 1) : NULL;
        const RnArg *target = ir ? rn_ir_target(ir) : NULL;
        if (target && loop_ends[target->index] == 0)
            loop_ends[target->index] = position;
        Region loop = {position, ir && ir->opcode == RN_IR_LABEL ? loop_ends[ir->args[0].index] : 0};
        while (regions->len > 0 && g_array_index(regions, Region, regions->len - 1).start <= loop.end) {
            loop.end = MAX(loop.end, g_array_index(regions, Region, regions->len - 1).end);
            g_array_set_size(regions, regions->len - 1);
        }
        if (loop.end > 0)
            g_array_append_val(regions, loop);
    }
}

static GArray *free_slots_of(Allocator *allocator, unsigned index) {
    void *type = allocator->code->registers->pdata[index];
    GArray *slots = g_hash_table_lookup(allocator->free_slots, type);
    if (!slots)
        g_hash_table_insert(allocator->free_slots, type, slots = g_array_new(FALSE, FALSE, sizeof(unsigned)));
    return slots;
}

static unsigned take_slot(Allocator *allocator, unsigned index) {
    GArray *slots = free_slots_of(allocator, index);
    void *type = allocator->code->registers->pdata[index];
    if (slots->len > 0) {
        unsigned slot = g_array_index(slots, unsigned, slots->len - 1);
        g_array_set_size(slots, slots->len - 1);
        return slot;
    }
    if (!type)
        return allocator->banks.scalar_count++;
    g_ptr_array_add(allocator->banks.refs, type);
    return allocator->banks.refs->len - 1;
}

static void assign(Allocator *allocator, unsigned position, GArray *drops, uint32_t origin) {
    for (unsigned i = allocator->starting[position]; i != NONE; i = allocator->intervals[i].next_to_start)
        allocator->intervals[i].slot = take_slot(allocator, i);
    for (unsigned i = allocator->ending[position]; i != NONE; i = allocator->intervals[i].next_to_end) {
        const RnType *type = allocator->code->registers->pdata[i];
        g_array_append_val(free_slots_of(allocator, i), allocator->intervals[i].slot);
        /* Nothing changes a text in place, and a parameter that is never used has its caller as a holder anyway. */
        if (type && type->kind != RN_TYPE_TEXT && position > 0)
            g_array_append_vals(
                drops, &(RnIr){RN_OP_DROP, origin, {{RN_ARG_REGISTER, allocator->intervals[i].slot, .type = type}}}, 1);
    }
}

static void flush(GArray *drops, GArray *instructions, const RnIr *next) {
    if (next->opcode != RN_OP_RETURN)
        g_array_append_vals(instructions, drops->data, drops->len);
    g_array_set_size(drops, 0);
}

RnBanks rn_code_allocate(RnCode *code) {
    unsigned length = code->instructions->len;
    g_autofree Interval *intervals = g_new(Interval, code->registers->len + 1);
    g_autofree unsigned *lists = g_new(unsigned, 2 * (length + 1));
    g_autoptr(GHashTable) free_slots = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Allocator allocator = {code, length, intervals, lists, lists + length + 1, free_slots, {0, g_ptr_array_new()}};
    measure(&allocator);
    extend_over_loops(&allocator);

    g_autoptr(GArray) old = code->instructions;
    g_autoptr(GArray) drops = g_array_new(FALSE, FALSE, sizeof(RnIr));
    code->instructions = g_array_sized_new(FALSE, FALSE, sizeof(RnIr), length);
    assign(&allocator, 0, drops, 0);
    for (unsigned position = 1; position <= length; position++) {
        RnIr *ir = &g_array_index(old, RnIr, position - 1);
        /* After a jump, the drops wait for the labels that lead past it. */
        if (position > 1 && (rn_ir_is_real(ir) || (rn_ir_is_real(ir - 1) && !rn_opcode_leaves(ir[-1].opcode))))
            flush(drops, code->instructions, ir);
        assign(&allocator, position, drops, ir->origin);
        for (RnRegisterUse use = {ir}; rn_next_use(&use);)
            *use.arg = (RnArg){RN_ARG_REGISTER, intervals[use.arg->index].slot,
                               .type = code->registers->pdata[use.arg->index]};
        g_array_append_vals(code->instructions, ir, 1);
    }
    return allocator.banks;
}
