#include "graph/edit/change.h"

#include <string.h>

struct RnHistory {
    GPtrArray *done, *undone; /* Of RnStep, the latest last. */
    RnStep *open;
};

static void change_free(void *data) {
    RnChange *change = data;
    change->clear(change);
    g_free(change);
}

static void step_free(void *data) {
    RnStep *step = data;
    g_free(step->label);
    g_free(step->merge_key);
    g_ptr_array_unref(step->documents);
    g_ptr_array_unref(step->items);
    g_ptr_array_unref(step->changes);
    g_free(step);
}

static void step_swap(RnStep *step, bool backwards) {
    for (unsigned i = 0; i < step->changes->len; i++) {
        RnChange *change = step->changes->pdata[backwards ? step->changes->len - 1 - i : i];
        change->swap(change);
    }
}

static RnStep *last_of(const GPtrArray *steps) {
    return steps->len > 0 ? steps->pdata[steps->len - 1] : NULL;
}

RnHistory *rn_history_new(void) {
    RnHistory *history = g_new0(RnHistory, 1);
    history->done = g_ptr_array_new_with_free_func(step_free);
    history->undone = g_ptr_array_new_with_free_func(step_free);
    return history;
}

void rn_history_free(RnHistory *history) {
    g_clear_pointer(&history->open, step_free);
    g_ptr_array_unref(history->done);
    g_ptr_array_unref(history->undone);
    g_free(history);
}

RnEdit rn_history_begin(RnHistory *history, RnDocument *document, const char *label, const char *merge_key) {
    g_assert(!history->open);
    history->open = g_new(RnStep, 1);
    *history->open = (RnStep){
        .label = g_strdup(label),
        .documents = g_ptr_array_new(),
        .items = g_ptr_array_new_with_free_func(g_free),
        .only_moves = true,
        .changes = g_ptr_array_new_with_free_func(change_free),
        .merge_key = g_strdup(merge_key),
    };
    return (RnEdit){history, document};
}

void rn_history_apply(RnEdit edit, RnChange change, const char *item) {
    RnStep *step = edit.history->open;
    g_assert(step);
    change.document = edit.document;
    RnChange *kept = g_memdup2(&change, sizeof change);
    kept->swap(kept);
    g_ptr_array_add(step->changes, kept);
    step->only_moves &= change.is_move;
    if (edit.document && !g_ptr_array_find(step->documents, edit.document, NULL))
        g_ptr_array_add(step->documents, edit.document);
    if (item && edit.document && step->documents->pdata[0] == edit.document)
        g_ptr_array_add(step->items, g_strdup(item));
}

unsigned rn_history_mark(const RnHistory *history) {
    return history->open->changes->len;
}

void rn_history_return_to(RnHistory *history, unsigned mark) {
    GPtrArray *changes = history->open->changes;
    while (changes->len > mark) {
        RnChange *change = changes->pdata[changes->len - 1];
        change->swap(change);
        g_ptr_array_remove_index(changes, changes->len - 1);
    }
}

const RnStep *rn_history_peek_open(const RnHistory *history) {
    return history->open;
}

static bool can_merge(const RnStep *last, const RnStep *step) {
    return last && last->merge_key && g_strcmp0(last->merge_key, step->merge_key) == 0 && step->documents->len == 1 &&
           last->documents->len > 0 && last->documents->pdata[0] == step->documents->pdata[0];
}

const RnStep *rn_history_end(RnHistory *history) {
    RnStep *step = g_steal_pointer(&history->open), *last = last_of(history->done);
    if (step->changes->len == 0) {
        step_free(step);
        return NULL;
    }
    rn_history_drop_redo(history);
    if (!can_merge(last, step)) {
        g_ptr_array_add(history->done, step);
        return step;
    }
    last->only_moves &= step->only_moves;
    g_ptr_array_extend_and_steal(last->changes, g_steal_pointer(&step->changes));
    step->changes = g_ptr_array_new();
    step_free(step);
    return last;
}

void rn_history_cancel(RnHistory *history) {
    step_swap(history->open, true);
    g_clear_pointer(&history->open, step_free);
}

void rn_history_seal(RnHistory *history) {
    RnStep *last = last_of(history->done);
    if (last)
        g_clear_pointer(&last->merge_key, g_free);
}

static const RnStep *move_step(RnHistory *history, GPtrArray *from, GPtrArray *to) {
    g_assert(!history->open);
    if (from->len == 0)
        return NULL;
    rn_history_seal(history);
    RnStep *step = g_ptr_array_steal_index(from, from->len - 1);
    step_swap(step, from == history->done);
    g_ptr_array_add(to, step);
    rn_history_seal(history);
    return step;
}

const RnStep *rn_history_undo(RnHistory *history) {
    return move_step(history, history->done, history->undone);
}

const RnStep *rn_history_redo(RnHistory *history) {
    return move_step(history, history->undone, history->done);
}

const RnStep *rn_history_peek_undo(const RnHistory *history) {
    return last_of(history->done);
}

const RnStep *rn_history_peek_redo(const RnHistory *history) {
    return last_of(history->undone);
}

void rn_history_drop_redo(RnHistory *history) {
    g_ptr_array_set_size(history->undone, 0);
}

GQuark rn_edit_error_quark(void) {
    return g_quark_from_static_string("rn-edit-error");
}

bool rn_edit_refuse(GError **error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(RN_EDIT_ERROR, 0, format, args));
    va_end(args);
    return false;
}
