#include "runtime/debug/profile.h"

#include <time.h>

typedef struct {
    gint64 nanoseconds, runs;
} Tally;

struct RnProfile {
    RnLegend *legend;
    Tally *marks;
    GHashTable *turns; /* From titles to Tally. */
    Tally *turn;       /* NULL between steps. */
    RnBlame blame;
    gint64 last_time;
    unsigned tick_count;
};

RnProfile *rn_profile_new(RnLegend *legend) {
    RnProfile *profile = g_new(RnProfile, 1);
    *profile = (RnProfile){rn_legend_ref(legend), g_new0(Tally, legend->mark_count + 1),
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return profile;
}

void rn_profile_free(RnProfile *profile) {
    rn_legend_unref(profile->legend);
    g_free(profile->marks);
    g_hash_table_unref(profile->turns);
    g_free(profile);
}

/* GLib's clock counts only microseconds. */
static gint64 now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * G_GINT64_CONSTANT(1000000000) + time.tv_nsec;
}

static void charge(RnProfile *profile, const RnMark *culprit) {
    Tally *tally = culprit ? &profile->marks[culprit - profile->legend->marks] : profile->turn;
    gint64 time = now();
    if (tally)
        tally->nanoseconds += time - profile->last_time;
    profile->last_time = time;
}

void rn_profile_pass(RnProfile *profile, const RnMark *mark) {
    charge(profile, rn_blame_pass(&profile->blame, mark));
    profile->marks[mark - profile->legend->marks].runs++;
}

void rn_profile_turn(RnProfile *profile, const char *title) {
    charge(profile, profile->blame.open);
    if (title != profile->blame.turn) {
        profile->turn = title ? g_hash_table_lookup(profile->turns, title) : NULL;
        if (title && !profile->turn)
            g_hash_table_insert(profile->turns, (char *)title, profile->turn = g_new0(Tally, 1));
    }
    profile->blame = (RnBlame){.turn = title};
    if (profile->turn)
        profile->turn->runs++;
}

void rn_profile_resume(RnProfile *profile) {
    profile->last_time = now();
}

void rn_profile_count_tick(RnProfile *profile) {
    profile->tick_count++;
}

static RnCost *get_cost(GArray *costs, GHashTable *indexes, const void *key, RnCost blank) {
    if (!g_hash_table_contains(indexes, key))
        g_hash_table_insert(indexes, (void *)key, GUINT_TO_POINTER(g_array_append_val(costs, blank)->len - 1));
    return &g_array_index(costs, RnCost, GPOINTER_TO_UINT(g_hash_table_lookup(indexes, key)));
}

static guint hash_origin(const void *origin) {
    return g_str_hash(((const RnOrigin *)origin)->node);
}

/* Each use of a subtree has origins of its own. */
static gboolean is_same_node(const void *a, const void *b) {
    const RnOrigin *first = a, *second = b;
    return strcmp(first->node, second->node) == 0 && strcmp(first->file, second->file) == 0;
}

static void add_marks(const RnProfile *profile, GArray *costs) {
    g_autoptr(GHashTable) nodes = g_hash_table_new(hash_origin, is_same_node);
    g_autoptr(GHashTable) graphs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) arrivals = g_hash_table_new(hash_origin, is_same_node);
    const RnMark *marks = profile->legend->marks;
    for (uint32_t i = 0; i < profile->legend->mark_count; i++)
        if (rn_mark_is_arrival(&marks[i]))
            g_hash_table_add(arrivals, (void *)marks[i].origin);
    for (uint32_t i = 0; i < profile->legend->mark_count; i++) {
        const RnOrigin *origin = marks[i].origin;
        Tally tally = profile->marks[i];
        if (tally.runs == 0)
            continue;
        bool counts =
            g_hash_table_contains(arrivals, origin) ? rn_mark_is_arrival(&marks[i]) : marks[i].kind == RN_MARK_VALUES;
        RnCost *cost =
            get_cost(costs, nodes, origin, (RnCost){RN_COST_NODE, origin->title, origin->file, origin->node});
        cost->seconds += (double)tally.nanoseconds;
        cost->runs += counts ? (double)tally.runs : 0;
        cost = get_cost(costs, graphs, origin->file, (RnCost){RN_COST_GRAPH, origin->file, origin->file});
        cost->seconds += (double)tally.nanoseconds;
        cost->runs += marks[i].kind == RN_MARK_EVENT ? (double)tally.runs : 0;
    }
}

static int compare_costs(const void *a, const void *b) {
    double first = ((const RnCost *)a)->seconds, second = ((const RnCost *)b)->seconds;
    return (first < second) - (first > second);
}

GArray *rn_profile_list(const RnProfile *profile) {
    GArray *costs = g_array_new(FALSE, FALSE, sizeof(RnCost));
    add_marks(profile, costs);
    GHashTableIter iter;
    void *title, *tally;
    for (g_hash_table_iter_init(&iter, profile->turns); g_hash_table_iter_next(&iter, &title, &tally);) {
        RnCost cost = {RN_COST_TURN, rn_translate(title), .seconds = (double)((Tally *)tally)->nanoseconds,
                       .runs = (double)((Tally *)tally)->runs};
        g_array_append_val(costs, cost);
    }
    for (unsigned i = 0; i < costs->len; i++) {
        g_array_index(costs, RnCost, i).seconds /= 1e9 * MAX(profile->tick_count, 1);
        g_array_index(costs, RnCost, i).runs /= MAX(profile->tick_count, 1);
    }
    g_array_sort(costs, compare_costs);
    return costs;
}
