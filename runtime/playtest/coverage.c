#include "runtime/playtest/coverage.h"

#include "runtime/debug/legend.h"
#include "runtime/world/inspect.h"

struct RnCoverage {
    GHashTable *files;
    RnWorld *world;
    RnLegend *legend;
};

RnCoverage *rn_coverage_new(void) {
    RnCoverage *coverage = g_new0(RnCoverage, 1);
    coverage->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return coverage;
}

void rn_coverage_free(RnCoverage *coverage) {
    g_hash_table_unref(coverage->files);
    g_free(coverage);
}

GHashTable *rn_coverage_of(const RnCoverage *coverage, const char *file) {
    return g_hash_table_lookup(coverage->files, file);
}

/* Returns whether the node has run. */
static bool note(RnCoverage *coverage, const RnOrigin *origin, bool has_run) {
    GHashTable *nodes = rn_coverage_of(coverage, origin->file);
    if (!nodes) {
        nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(coverage->files, g_strdup(origin->file), nodes);
    }
    has_run = has_run || g_hash_table_lookup(nodes, origin->node);
    g_hash_table_insert(nodes, g_strdup(origin->node), GINT_TO_POINTER(has_run));
    return has_run;
}

/* Each probe is needed only once, so the play soon runs at its full speed. */
static bool on_probe(void *data, const RnCallFrame *frame) {
    RnCoverage *coverage = data;
    note(coverage, rn_legend_mark_from(coverage->legend, frame->instruction)->origin, true);
    rn_world_set_probe(coverage->world, frame->instruction, false);
    return false;
}

void rn_coverage_follow(RnCoverage *coverage, RnWorld *world) {
    g_clear_pointer(&coverage->legend, rn_legend_unref);
    coverage->world = world;
    if (!world)
        return;
    coverage->legend = rn_legend_new(world);
    rn_world_observe(world, (RnObserver){.probe = on_probe, .context = coverage});
    for (uint32_t i = 0; i < coverage->legend->mark_count; i++) {
        const RnMark *mark = &coverage->legend->marks[i];
        bool tells = (rn_mark_is_arrival(mark) || mark->kind == RN_MARK_VALUES) && mark->origin->node;
        if (tells && !note(coverage, mark->origin, false))
            rn_world_set_probe(world, mark->instruction, true);
    }
}
