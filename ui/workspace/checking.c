/* Keeping the problems up to date. A small project is checked whole at each edit. In a large one, what does not fit
 * waits for a lull, and is then done in slices between frames. */
#include "ui/workspace/workspace-private.h"

enum {
    LULL_MS = 300
};

RnScope *rn_workspace_scope(RnWorkspace *self) {
    return rn_review_scope(self->review);
}

const RnDiagnostics *rn_workspace_problems(RnWorkspace *self) {
    return self->problems;
}

const RnAnalysis *rn_workspace_analysis(RnWorkspace *self, RnDocument *graph) {
    return rn_review_analysis(self->review, graph);
}

static bool is_same_problem(const RnDiagnostic *a, const RnDiagnostic *b) {
    return a->severity == b->severity && g_str_equal(a->message, b->message) &&
           g_strcmp0(a->place.file, b->place.file) == 0 && g_strcmp0(a->place.node, b->place.node) == 0 &&
           g_strcmp0(a->place.object, b->place.object) == 0;
}

static bool are_same_problems(const RnDiagnostics *a, const RnDiagnostics *b) {
    for (unsigned i = 0; i < MIN(a->len, b->len); i++)
        if (!is_same_problem(a->pdata[i], b->pdata[i]))
            return false;
    return a->len == b->len;
}

static void publish(RnWorkspace *self, bool only_if_new) {
    g_autoptr(RnDiagnostics) problems = rn_review_problems(self->review);
    rn_repeat_problems(self->faults, problems);
    if (only_if_new && are_same_problems(problems, self->problems))
        return;
    g_ptr_array_unref(self->problems);
    self->problems = g_steal_pointer(&problems);
    rn_workspace_redraw(self, RN_NEWS_PROBLEMS);
}

static gboolean check_slice(void *data) {
    RnWorkspace *self = data;
    if (rn_review_advance(self->review, RN_LIGHT_WEIGHT, true))
        return G_SOURCE_CONTINUE;
    self->review_source = 0;
    publish(self, true);
    return G_SOURCE_REMOVE;
}

static gboolean on_lull(void *data) {
    RnWorkspace *self = data;
    if (rn_review_catch_up(self->review))
        publish(self, false);
    self->review_source = g_idle_add_full(G_PRIORITY_LOW, check_slice, self, NULL);
    return G_SOURCE_REMOVE;
}

void rn_workspace_start_checking(RnWorkspace *self) {
    g_clear_handle_id(&self->review_source, g_source_remove);
    if (rn_review_advance(self->review, RN_LIGHT_WEIGHT, false) && !self->is_closed)
        self->review_source = g_timeout_add(LULL_MS, on_lull, self);
    publish(self, false);
}

void rn_workspace_recheck(RnWorkspace *self, const GPtrArray *edited) {
    g_ptr_array_set_size(self->faults, 0);
    rn_workspace_announce(self, RN_NEWS_EDIT);
    rn_review_restart(self->review, edited);
    rn_workspace_start_checking(self);
}

void rn_workspace_check(RnWorkspace *self) {
    rn_workspace_recheck(self, NULL);
}

void rn_workspace_add_problem(RnWorkspace *self, const RnDiagnostic *problem) {
    for (unsigned i = 0; i < self->problems->len; i++)
        if (is_same_problem(self->problems->pdata[i], problem))
            return;
    rn_report(self->faults, problem->problem, problem->place, "%s", problem->message);
    publish(self, false);
}

void rn_workspace_forget_faults(RnWorkspace *self) {
    g_ptr_array_set_size(self->faults, 0);
    publish(self, true);
}
