/* Reads moments. */
#include "runtime/debug/moment-private.h"
#include "runtime/schema/json.h"

RnMoment *rn_moment_new(RnLegend *legend) {
    RnMoment *moment = g_new0(RnMoment, 1);
    moment->legend = rn_legend_ref(legend);
    for (unsigned i = 0; i < RN_PART_COUNT; i++)
        moment->parts[i] = g_byte_array_new();
    return moment;
}

void rn_moment_free(RnMoment *moment) {
    for (unsigned i = 0; i < RN_PART_COUNT; i++)
        g_byte_array_unref(moment->parts[i]);
    g_clear_pointer(&moment->objects, g_array_unref);
    g_clear_pointer(&moment->records, g_ptr_array_unref);
    g_clear_pointer(&moment->indexes, g_hash_table_unref);
    rn_legend_unref(moment->legend);
    g_free(moment);
}

unsigned rn_moment_tick(const RnMoment *moment) {
    return moment->head.tick;
}

RnPackage *rn_moment_package(const RnMoment *moment) {
    return moment->legend->package;
}

bool rn_moment_draw(const RnMoment *moment, RnDisplayList *list) {
    if (moment->parts[RN_PART_PICTURE]->len == 0)
        return false;
    rn_display_list_load(list, &moment->parts[RN_PART_PICTURE]);
    return true;
}

/* Objects */

static const char *take_string(const RnCapsule **capsule) {
    const char *string = (const char *)(*capsule)->payload;
    *capsule = rn_capsule_next(*capsule);
    return string;
}

static void index_objects(RnMoment *moment) {
    if (moment->objects)
        return;
    moment->objects = g_array_new(FALSE, FALSE, sizeof(RnSeenObject));
    moment->records = g_ptr_array_new();
    moment->indexes = g_hash_table_new(g_int64_hash, g_int64_equal);
    RN_FOR_EACH_IN_PART(RnObjectRecord, record, moment, RN_PART_OBJECTS) {
        const RnCapsule *capsule = (const RnCapsule *)(record + 1);
        RnSeenObject object = {record->handle, record->parent, .is_global = record->is_global,
                               .is_active = record->is_active};
        object.name = take_string(&capsule);
        object.source = take_string(&capsule);
        object.id = take_string(&capsule);
        g_array_append_val(moment->objects, object);
        g_ptr_array_add(moment->records, (void *)record);
        g_hash_table_insert(moment->indexes, (void *)&record->handle.bits, GUINT_TO_POINTER(moment->objects->len));
    }
}

const RnSeenObject *rn_moment_objects(RnMoment *moment, unsigned *count) {
    index_objects(moment);
    *count = moment->objects->len;
    return (const RnSeenObject *)moment->objects->data;
}

const RnSeenObject *rn_moment_find_object(RnMoment *moment, RnHandle handle) {
    index_objects(moment);
    unsigned found = GPOINTER_TO_UINT(g_hash_table_lookup(moment->indexes, &handle.bits));
    return found ? &g_array_index(moment->objects, RnSeenObject, found - 1) : NULL;
}

static const char *name_object(void *moment, RnHandle handle) {
    const RnSeenObject *object = rn_moment_find_object(moment, handle);
    return object ? object->name : NULL;
}

static const RnObjectRecord *record_of(const RnMoment *moment, const RnSeenObject *object) {
    return moment->records->pdata[object - (const RnSeenObject *)moment->objects->data];
}

#define FOR_EACH_HOLDER(holder, record)                                                                      \
    RN_FOR_EACH_RECORD(RnHolderRecord, holder,                                                               \
                       rn_capsule_next(rn_capsule_next(rn_capsule_next((const RnCapsule *)((record) + 1)))), \
                       (const char *)(record) + (record)->size)

static const char *graph_string(const RnHolderKind *kind, const char *key) {
    const char *string = kind->graph ? rn_json_as_string(json_object_get_member(kind->graph, key)) : NULL;
    return string ? string : "";
}

GPtrArray *rn_moment_users(RnMoment *moment, const char *file) {
    g_autoptr(GHashTable) runners = g_hash_table_new(g_int64_hash, g_int64_equal), kinds = g_hash_table_new(NULL, NULL);
    RN_FOR_EACH_IN_PART(RnPassage, passage, moment, RN_PART_PASSAGES)
    if (rn_mark_is_of(&moment->legend->marks[passage->mark], file, NULL))
        g_hash_table_add(runners, (void *)&passage->object.bits);
    GPtrArray *users = g_ptr_array_new();
    unsigned count;
    const RnSeenObject *objects = rn_moment_objects(moment, &count);
    for (const RnSeenObject *object = objects; count-- > 0; object++) {
        bool is_user = g_hash_table_contains(runners, &object->handle.bits);
        FOR_EACH_HOLDER(holder, record_of(moment, object)) {
            RnHolderKind *kind = &moment->legend->kinds[holder->kind];
            if (!g_hash_table_contains(kinds, kind))
                g_hash_table_insert(kinds, kind, rn_holder_kind_runs(kind, file) ? kind : NULL);
            is_user = is_user || g_hash_table_lookup(kinds, kind);
        }
        if (is_user)
            g_ptr_array_add(users, (void *)object);
    }
    return users;
}

/* Fields */

char *rn_holder_key(const RnHolderKind *kind, const RnCapsule *label) {
    const char *text = (const char *)label->payload;
    return g_strconcat(kind->graph ? graph_string(kind, "name") : kind->descriptor->id, *text ? "#" : "", text, NULL);
}

static void read_fields(RnMoment *moment, const RnDescriptor *descriptor, const RnCapsule *capsule, const void *end,
                        GPtrArray *values) {
    for (const RnField *field = descriptor->fields; (const void *)capsule < end; field++) {
        if (!rn_field_is_recorded(descriptor, field))
            continue;
        RnSeenValue *value = rn_capsule_read(capsule, field->about.id, name_object, moment);
        value->field = field;
        g_ptr_array_add(values, value);
        capsule = rn_capsule_next(capsule);
    }
}

static void read_variables(RnMoment *moment, JsonObject *graph, const RnCapsule *capsule, const void *end,
                           GPtrArray *values) {
    JsonArray *variables = rn_json_as_array(json_object_get_member(graph, "variables"));
    for (unsigned i = 0; (const void *)capsule < end; i++, capsule = rn_capsule_next(capsule)) {
        bool is_variable = variables && i < json_array_get_length(variables);
        const char *id = is_variable
                             ? json_object_get_string_member(json_array_get_object_element(variables, i), "name")
                             : "enabled";
        g_ptr_array_add(values, rn_capsule_read(capsule, id, name_object, moment));
    }
}

static void free_component(void *data) {
    RnSeenComponent *component = data;
    g_free(component->key);
    g_ptr_array_unref(component->values);
    g_free(component);
}

GPtrArray *rn_moment_components(RnMoment *moment, RnHandle object) {
    GPtrArray *components = g_ptr_array_new_with_free_func(free_component);
    const RnSeenObject *seen = rn_moment_find_object(moment, object);
    if (!seen)
        return components;
    FOR_EACH_HOLDER(holder, record_of(moment, seen)) {
        const RnHolderKind *kind = &moment->legend->kinds[holder->kind];
        const RnCapsule *label = (const RnCapsule *)(holder + 1);
        const void *end = (const char *)holder + holder->size;
        RnSeenComponent component = {rn_holder_key(kind, label), kind->descriptor,
                                     kind->graph ? graph_string(kind, "file") : NULL,
                                     g_ptr_array_new_with_free_func(rn_seen_value_free)};
        if (kind->graph)
            read_variables(moment, kind->graph, rn_capsule_next(label), end, component.values);
        else
            read_fields(moment, kind->descriptor, rn_capsule_next(label), end, component.values);
        g_ptr_array_add(components, g_memdup2(&component, sizeof component));
    }
    return components;
}

/* Nodes */

static void free_node(void *data) {
    RnSeenNode *node = data;
    g_hash_table_unref(node->exits);
    g_hash_table_unref(node->values);
    g_free(node);
}

static RnSeenNode *get_node(GHashTable *nodes, const RnOrigin *origin) {
    RnSeenNode *node = g_hash_table_lookup(nodes, origin->node);
    if (!node) {
        node = g_new(RnSeenNode, 1);
        *node =
            (RnSeenNode){RN_NEVER, g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, rn_seen_value_free), .seconds_left = -1};
        g_hash_table_insert(nodes, (char *)origin->node, node);
    }
    return node;
}

static void add_passage(RnMoment *moment, RnSeenNode *node, const RnMark *mark, const RnPassage *passage) {
    unsigned age = moment->head.trace_now - passage->when;
    if (mark->kind == RN_MARK_EXIT) {
        g_hash_table_insert(node->exits, mark->names[0], GUINT_TO_POINTER(age));
        return;
    }
    node->age = age;
    char **name = mark->names;
    RN_FOR_EACH_RECORD(RnCapsule, capsule, passage + 1, (const char *)passage + passage->size) {
        if (*name) {
            g_hash_table_insert(node->values, *name, rn_capsule_read(capsule, *name, name_object, moment));
            name++;
        }
    }
}

static int compare_passages(const void *a, const void *b) {
    uint32_t first = (*(RnPassage *const *)a)->when, second = (*(RnPassage *const *)b)->when;
    return (first > second) - (first < second);
}

/* A run that is due in the next tick may only be looking again, as Wait Until does, so it is given no time. */
static double seconds_left(const RnMoment *moment, const RnWaitRecord *wait) {
    gint64 ticks = wait->deadline - moment->head.tick;
    return ticks > 1 ? (double)ticks / RN_TICKS_PER_SECOND : -1;
}

GHashTable *rn_moment_nodes(RnMoment *moment, RnHandle object, const char *file) {
    GHashTable *nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_node);
    const RnLegend *legend = moment->legend;
    /* A node has a mark for each way to it, and the latest has the last word. */
    g_autoptr(GPtrArray) passages = g_ptr_array_new();
    RN_FOR_EACH_IN_PART(RnPassage, passage, moment, RN_PART_PASSAGES)
    if (passage->object.bits == object.bits && rn_mark_is_of(&legend->marks[passage->mark], file, NULL))
        g_ptr_array_add(passages, (void *)passage);
    g_ptr_array_sort(passages, compare_passages);
    for (unsigned i = 0; i < passages->len; i++) {
        const RnMark *mark = &legend->marks[((const RnPassage *)passages->pdata[i])->mark];
        add_passage(moment, get_node(nodes, mark->origin), mark, passages->pdata[i]);
    }
    RN_FOR_EACH_IN_PART(RnWaitRecord, wait, moment, RN_PART_WAITS) {
        const RnOrigin *origin = rn_module_origin(legend->module, wait->instruction);
        if (wait->object.bits != object.bits || !origin || g_strcmp0(origin->file, file) != 0)
            continue;
        RnSeenNode *node = get_node(nodes, origin);
        double left = seconds_left(moment, wait);
        node->wait_count++;
        if (left >= 0 && (node->seconds_left < 0 || left < node->seconds_left))
            node->seconds_left = left;
    }
    return nodes;
}

GArray *rn_moment_waits(RnMoment *moment, unsigned *total) {
    GArray *waits = g_array_new(FALSE, FALSE, sizeof(RnSeenWait));
    *total = moment->head.wait_total;
    RN_FOR_EACH_IN_PART(RnWaitRecord, wait, moment, RN_PART_WAITS) {
        RnSeenWait seen = {wait->object, rn_module_origin(moment->legend->module, wait->instruction),
                           seconds_left(moment, wait)};
        if (wait->is_innermost && seen.origin)
            g_array_append_val(waits, seen);
    }
    return waits;
}
