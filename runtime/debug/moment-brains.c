/* Reads what brains were doing out of a moment. */
#include "runtime/debug/moment-private.h"
#include "runtime/schema/json.h"

typedef struct {
    const RnBrainRecord *record;
    const RnVerdictNote *notes; /* By node, and then by state. */
    JsonArray *nodes, *states;
} Reading;

static const char *or_empty(JsonNode *node) {
    return rn_json_as_string(node) ? rn_json_as_string(node) : "";
}

/* A node's file for 0, or its id for 1. */
static const char *node_text(JsonArray *nodes, uint32_t node, unsigned part) {
    JsonArray *pair = rn_json_as_array(json_array_get_element(nodes, node));
    return pair && json_array_get_length(pair) == 2 ? or_empty(json_array_get_element(pair, part)) : "";
}

bool rn_holder_kind_runs(const RnHolderKind *kind, const char *file) {
    if (!kind->graph)
        return false;
    JsonArray *nodes = rn_json_as_array(json_object_get_member(kind->graph, "nodes"));
    for (uint32_t i = 0; nodes && i < json_array_get_length(nodes); i++)
        if (strcmp(node_text(nodes, i, 0), file) == 0)
            return true;
    return strcmp(or_empty(json_object_get_member(kind->graph, "file")), file) == 0;
}

/* State 0 is the machine itself. Loading has checked the others. */
static JsonNode *state_member(const Reading *reading, uint32_t state, const char *key) {
    return state > 0 ? json_object_get_member(json_array_get_object_element(reading->states, state - 1), key) : NULL;
}

static gint64 entered_at(const Reading *reading, uint32_t state) {
    return reading->notes[reading->record->node_count + state].tick;
}

static char *describe_excuse(const Reading *reading, const RnVerdictNote *note) {
    const char *excuse = rn_verdict_excuse(note->verdict);
    if (!excuse)
        return NULL;
    GString *text = g_string_new(rn_translate(excuse));
    g_string_replace(text, "%s", or_empty(state_member(reading, note->state, "name")), 1);
    if (note->verdict == RN_VERDICT_TOO_EARLY || note->verdict == RN_VERDICT_MINIMUM_TIME)
        g_string_append_printf(g_string_append_c(text, ' '), _("So far: %.2f s."),
                               (double)(note->tick - entered_at(reading, note->state)) / RN_TICKS_PER_SECOND);
    return g_string_free(text, FALSE);
}

static void add_verdict(GHashTable *nodes, const char *id, RnSeenVerdict verdict) {
    g_hash_table_insert(nodes, (char *)id, g_memdup2(&verdict, sizeof verdict));
}

static void add_nodes(const Reading *reading, const char *file, GHashTable *nodes) {
    for (uint32_t i = 0; i < reading->record->node_count; i++) {
        const RnVerdictNote *note = &reading->notes[i];
        const char *id = node_text(reading->nodes, i, 1);
        const RnSeenVerdict *other_use = g_hash_table_lookup(nodes, id);
        gint64 age = reading->record->last_tick - note->tick;
        if (note->verdict == RN_VERDICT_NONE || strcmp(node_text(reading->nodes, i, 0), file) != 0 ||
            (other_use && other_use->age <= age))
            continue;
        /* A node that runs is noted each tick, so one that stopped without an ending was aborted. */
        bool was_aborted = note->verdict == RN_VERDICT_RUNNING && age > 0;
        add_verdict(nodes, id,
                    (RnSeenVerdict){was_aborted ? RN_VERDICT_ABORTED : note->verdict, age - was_aborted,
                                    describe_excuse(reading, note)});
    }
}

static void add_active_states(const Reading *reading, GHashTable *nodes) {
    for (uint32_t state = reading->record->machine.state; state > 0;
         state = (uint32_t)json_node_get_double(state_member(reading, state, "parent")))
        add_verdict(nodes, or_empty(state_member(reading, state, "id")),
                    (RnSeenVerdict){RN_VERDICT_RUNNING, reading->record->last_tick - entered_at(reading, state)});
}

static void add_history(const Reading *reading, GArray *history) {
    const RnMachine *machine = &reading->record->machine;
    for (unsigned i = 0; i < rn_machine_change_count(machine); i++) {
        const RnStateChange *made = rn_machine_change(machine, i);
        RnSeenChange change = {
            or_empty(state_member(reading, made->from, "name")),
            or_empty(state_member(reading, made->to, "name")),
            rn_reason_name(made->reason),
            made->node > 0 ? node_text(reading->nodes, made->node - 1, 1) : NULL,
            (double)made->tick / RN_TICKS_PER_SECOND,
        };
        g_array_append_val(history, change);
    }
}

static void free_verdict(void *verdict) {
    g_free(((RnSeenVerdict *)verdict)->excuse);
    g_free(verdict);
}

static void clear_change(void *change) {
    g_free(((RnSeenChange *)change)->why);
}

static void free_brain(void *data) {
    RnSeenBrain *brain = data;
    g_free(brain->key);
    g_hash_table_unref(brain->nodes);
    g_array_unref(brain->history);
    g_free(brain);
}

GPtrArray *rn_moment_brains(RnMoment *moment, RnHandle object, const char *file) {
    GPtrArray *brains = g_ptr_array_new_with_free_func(free_brain);
    RN_FOR_EACH_IN_PART(RnBrainRecord, record, moment, RN_PART_BRAINS) {
        const RnHolderKind *kind = &moment->legend->kinds[record->kind];
        if (record->object.bits != object.bits || !rn_holder_kind_runs(kind, file))
            continue;
        const RnCapsule *label = (const RnCapsule *)(record + 1);
        Reading reading = {record, (const RnVerdictNote *)rn_capsule_next(label),
                           rn_json_as_array(json_object_get_member(kind->graph, "nodes")),
                           rn_json_as_array(json_object_get_member(kind->graph, "states"))};
        RnSeenBrain brain = {rn_holder_key(kind, label),
                             g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_verdict),
                             g_array_new(FALSE, FALSE, sizeof(RnSeenChange))};
        g_array_set_clear_func(brain.history, clear_change);
        add_nodes(&reading, file, brain.nodes);
        if (strcmp(or_empty(json_object_get_member(kind->graph, "file")), file) == 0)
            add_active_states(&reading, brain.nodes);
        add_history(&reading, brain.history);
        g_ptr_array_add(brains, g_memdup2(&brain, sizeof brain));
    }
    return brains;
}
