#include "runtime/playtest/facts.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

#include <math.h>

enum {
    MOST_OBJECTS = 1000,
    MOST_CHOSEN = 5,
};

enum {
    WEIGHT_DETAIL = 1,
    WEIGHT_POSITION,
    WEIGHT_COUNT,
    WEIGHT_PRESENCE,
    WEIGHT_TEXT,
    WEIGHT_VARIABLE,
    WEIGHT_GLOBAL,
};

void rn_flow_append_text(GString *out, const char *text) {
    for (; *text; text++) {
        if ((guchar)*text < ' ')
            g_string_append_printf(out, "\\u%04x", *text);
        else
            g_string_append_c(strchr("\"\\{}", *text) ? g_string_append_c(out, '\\') : out, *text);
    }
}

static char *quote(const char *before, const char *text, const char *after) {
    GString *out = g_string_append_c(g_string_new(before), '"');
    rn_flow_append_text(out, text);
    return g_string_free(g_string_append(g_string_append_c(out, '"'), after), FALSE);
}

static void free_fact(void *data) {
    RnFact *fact = data;
    g_free(fact->title);
    g_free(fact->value);
    g_free(fact->reading);
    g_free(fact->condition);
    g_free(fact);
}

/* Takes its strings. */
static void add(GPtrArray *facts, RnFact fact) {
    g_ptr_array_add(facts, g_memdup2(&fact, sizeof fact));
}

/* These two fill in a fact that has its reading. */

static void state_number(RnFact *fact, double number) {
    bool is_whole = number == floor(number);
    GString *shown = g_string_new(NULL);
    rn_json_append_number(shown, is_whole ? number : round(number * 100) / 100);
    fact->value = g_string_free(shown, FALSE);
    fact->condition = g_strdup_printf(is_whole ? "%s == %s" : "abs(%s - %s) < 0.01", fact->reading, fact->value);
    fact->weight = is_whole ? WEIGHT_COUNT : WEIGHT_DETAIL;
}

static void state(RnFact *fact, const RnSeenValue *value) {
    if (value->kind == RN_TYPE_NUMBER && isfinite(value->scalar.number)) {
        state_number(fact, value->scalar.number);
        return;
    }
    fact->value = g_strdup(value->text);
    fact->is_bool = value->kind == RN_TYPE_BOOL;
    if (fact->is_bool) {
        fact->condition = g_strconcat(value->scalar.number != 0 ? "" : "not ", fact->reading, NULL);
        fact->weight = WEIGHT_COUNT;
    } else {
        /* Any other type is compared as it prints. */
        bool is_text = value->kind == RN_TYPE_TEXT;
        g_autofree char *start = g_strdup_printf(is_text ? "%s == " : "\"{%s}\" == ", fact->reading);
        fact->condition = quote(start, value->text, "");
        fact->weight = is_text ? WEIGHT_TEXT : WEIGHT_DETAIL;
    }
}

static void add_component(GPtrArray *facts, const RnSeenObject *object, const RnSeenComponent *component,
                          bool is_favourite) {
    bool is_own = g_str_equal(component->key, RN_OBJECT_ID), is_direct = is_own || object->is_global;
    const char *label = strchr(component->key, '#');
    g_autofree char *finding = object->is_global ? g_strdup(object->name) : quote("find(", object->name, ")");
    g_autofree char *holder = g_strjoin(".", finding, is_direct ? NULL : component->key, NULL);
    g_autofree char *part = component->descriptor
                                ? g_strjoin(" ", rn_translate(component->descriptor->label), label, NULL)
                                : g_strdup(component->key);
    g_autofree char *heading = g_strjoin(" › ", object->name, is_direct ? NULL : part, NULL);
    for (unsigned i = 0; i < component->values->len; i++) {
        const RnSeenValue *value = component->values->pdata[i];
        if (!value->is_whole || (value->field && value->field->hidden))
            continue;
        RnFact fact = {.reading = g_strjoin(".", holder, value->id, NULL)};
        state(&fact, value);
        fact.title =
            g_strjoin(" › ", heading, value->field ? rn_translate(value->field->about.label) : value->id, NULL);
        if (is_own && (g_str_equal(value->id, "x") || g_str_equal(value->id, "y")))
            fact.weight = is_favourite ? WEIGHT_GLOBAL : WEIGHT_POSITION;
        /* What a designer's own graph counts says more than the workings of a component. */
        if (!is_own && !component->descriptor && fact.weight > WEIGHT_DETAIL)
            fact.weight = WEIGHT_VARIABLE;
        if (object->is_global)
            fact.weight = WEIGHT_GLOBAL;
        add(facts, fact);
    }
}

static void add_object(GPtrArray *facts, RnMoment *moment, const RnSeenObject *object, bool is_favourite) {
    g_autoptr(GPtrArray) components = rn_moment_components(moment, object->handle);
    for (unsigned i = 0; i < components->len; i++) {
        const RnSeenComponent *component = components->pdata[i];
        /* A brain's blackboard goes by its path, and is no component that Flow can name. */
        if (component->descriptor || !strchr(component->key, '.'))
            add_component(facts, object, component, is_favourite);
    }
}

GPtrArray *rn_facts_new(RnMoment *moment, const char *scene, RnHandle favourite) {
    GPtrArray *facts = g_ptr_array_new_with_free_func(free_fact);
    add(facts, (RnFact){g_strdup(_("Current Scene")), g_strdup(scene), g_strdup("Scene.path"),
                        quote("Scene.path == ", scene, ""), .weight = WEIGHT_GLOBAL});
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned count;
    const RnSeenObject *objects = rn_moment_objects(moment, &count);
    for (unsigned i = 0; i < count; i++) {
        bool is_favourite = objects[i].handle.bits == favourite.bits;
        bool is_found = objects[i].is_global || g_hash_table_add(names, (char *)objects[i].name);
        if (is_found && (is_favourite || g_hash_table_size(names) <= MOST_OBJECTS))
            add_object(facts, moment, &objects[i], is_favourite);
    }
    return facts;
}

bool rn_facts_equal(const GPtrArray *a, const GPtrArray *b) {
    for (unsigned i = 0; i < MIN(a->len, b->len); i++) {
        const RnFact *first = a->pdata[i], *second = b->pdata[i];
        if (!g_str_equal(first->condition, second->condition))
            return false;
    }
    return a->len == b->len;
}

static GHashTable *list_names(RnMoment *moment) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned count;
    for (const RnSeenObject *object = rn_moment_objects(moment, &count); count-- > 0; object++)
        if (!object->is_global)
            g_hash_table_add(names, (char *)object->name);
    return names;
}

/* For each name that is in `moment` and not in `other`. */
static void add_presences(GPtrArray *facts, RnMoment *moment, RnMoment *other, bool exists) {
    g_autoptr(GHashTable) names = list_names(other);
    unsigned count, room = MOST_OBJECTS;
    for (const RnSeenObject *object = rn_moment_objects(moment, &count); count-- > 0 && room > 0; object++) {
        if (object->is_global || !g_hash_table_add(names, (char *)object->name))
            continue;
        add(facts, (RnFact){g_strjoin(" › ", object->name, _("Exists"), NULL), g_strdup(exists ? "true" : "false"),
                            quote("exists(find(", object->name, "))"),
                            quote(exists ? "exists(find(" : "not exists(find(", object->name, "))"), true,
                            WEIGHT_PRESENCE, true});
        room--;
    }
}

static int compare_facts(const void *a, const void *b) {
    const RnFact *first = *(RnFact *const *)a, *second = *(RnFact *const *)b;
    return (int)(second->is_played * second->weight) - (int)(first->is_played * first->weight);
}

void rn_facts_rank(GPtrArray *facts, RnMoment *moment, const GPtrArray *idle_facts, RnMoment *idle_moment) {
    g_autoptr(GHashTable) idle = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < idle_facts->len; i++)
        g_hash_table_insert(idle, ((RnFact *)idle_facts->pdata[i])->reading, idle_facts->pdata[i]);
    for (unsigned i = 0; i < facts->len; i++) {
        RnFact *fact = facts->pdata[i];
        const RnFact *otherwise = g_hash_table_lookup(idle, fact->reading);
        fact->is_played = otherwise && !g_str_equal(fact->condition, otherwise->condition);
    }
    add_presences(facts, moment, idle_moment, true);
    add_presences(facts, idle_moment, moment, false);
    g_ptr_array_sort(facts, compare_facts);
    /* There is always one, so that the playtest expects something. */
    for (unsigned i = 0; i < MIN(facts->len, MOST_CHOSEN); i++) {
        RnFact *fact = facts->pdata[i];
        fact->is_chosen = i == 0 || (fact->is_played && fact->weight > WEIGHT_DETAIL);
    }
}
