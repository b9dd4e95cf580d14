#include "tests/flow/walker.h"

#include "tests/flow/walker-values.h"

#include <math.h>
#include <string.h>

enum {
    MOST_WORK = 5000
};

typedef struct {
    RnArena *arena;
    const RnGraph *graph;
    GHashTable *wires, *variables, *latches; /* Wires are found by the end that takes only one. */
    GString *printed;
    double ticks_left;
    long work_left;
    bool faulted; /* Values are then meaningless, and the run ends. */
} Walker;

/* A loop or sequence that is under way. */
typedef struct {
    const RnNode *node;
    double index, last, step;
    const Value *list;
} Construct;

typedef struct {
    Walker *walker;
    GHashTable *outputs;
    GArray *constructs;
    const Value *results;
} Run;

#define IS(type_name) (strcmp(node->type, (type_name)) == 0)
#define SAY(...) rn_arena_printf(run->walker->arena, __VA_ARGS__)

static const Value *evaluate(Run *run, const RnNode *node, const char *pin);
static const Value *call(Run *caller, const RnNode *node);

static const Value *scalar(Run *run, Kind kind, double number) {
    return value_scalar(run->walker->arena, kind, number);
}

static const Value *empty(Run *run, Kind kind, const char *name) {
    return RN_MAKE(run->walker->arena, Value, kind, .text = name);
}

static const Value *with(Run *run, const Value *whole, unsigned index, const char *key, const Value *item) {
    run->walker->work_left -= whole->count / 8;
    return value_with(run->walker->arena, whole, index, key, item);
}

static const Value *fault(Run *run) {
    run->walker->faulted = true;
    return empty(run, NUMBER, "");
}

static bool is_over(const Run *run) {
    return run->walker->faulted || run->walker->work_left < 0;
}

static const RnWire *wire_at(Run *run, const RnNode *node, const char *pin) {
    return g_hash_table_lookup(run->walker->wires, SAY("%s %s", node->id, pin));
}

static const Value *input(Run *run, const RnNode *node, const char *pin) {
    const RnWire *wire = wire_at(run, node, pin);
    const RnNode *source = wire ? rn_graph_find_node(run->walker->graph, wire->from) : NULL;
    if (--run->walker->work_left < 0 || is_over(run))
        return fault(run);
    const Value *value =
        source ? evaluate(run, source, wire->from_pin)
               : value_from_literal(run->walker->arena, run->walker->graph, IS("constant") ? node->subject : NULL,
                                    rn_node_get_value(node, pin)->literal);
    return is_over(run) ? fault(run) : value;
}

static unsigned count_of(const RnNode *node) {
    return (unsigned)rn_settings_get_number(node->settings, "count", 2);
}

/* Values */

static const Value *join(Run *run, const Value *text, const Value *more) {
    g_autoptr(GString) joined = g_string_new(text->text);
    value_print(joined, more);
    run->walker->work_left -= (long)joined->len / 8;
    return value_text(run->walker->arena, joined->str);
}

static const Value *arithmetic(Run *run, char symbol, const Value *a, const Value *b) {
    if (a->kind == TEXT)
        return join(run, a, b);
    if (a->kind == VEC2 || b->kind == VEC2) {
        const Value *result = a->kind == VEC2 ? a : b;
        for (unsigned i = 0; i < 2; i++)
            result =
                with(run, result, i, i ? "y" : "x",
                     arithmetic(run, symbol, a->kind == VEC2 ? a->items[i] : a, b->kind == VEC2 ? b->items[i] : b));
        return result;
    }
    double x = a->number, y = b->number, rest = fmod(x, y);
    if (symbol == '/' || symbol == '%')
        return y == 0 ? fault(run)
                      : scalar(run, NUMBER,
                               symbol == '/'                        ? x / y
                               : rest != 0 && (rest < 0) != (y < 0) ? rest + y
                                                                    : rest);
    return scalar(run, NUMBER, symbol == '+' ? x + y : symbol == '-' ? x - y : x * y);
}

/* Where a Member or Item node points in `whole`; its count or more if nowhere. */
static unsigned locate(Run *run, const RnNode *node, const Value *whole, const char **key) {
    const Value *index = IS("item") ? input(run, node, "index") : NULL;
    *key = index ? index->text : node->subject;
    if (is_over(run))
        return G_MAXUINT;
    if (whole->kind != LIST)
        return value_find(whole, *key);
    return index->number >= 0 && index->number < whole->count ? (unsigned)index->number : G_MAXUINT;
}

static const Value *operate(Run *run, const RnNode *node) {
    const Value *a = input(run, node, "a");
    if (IS("not") || IS("negate"))
        return IS("not") ? scalar(run, BOOL, !a->number) : scalar(run, NUMBER, -a->number);
    if (IS("and") || IS("or"))
        return (a->number != 0) == IS("or") ? a : input(run, node, "b");
    const Value *b = input(run, node, "b");
    double x = a->number, y = b->number;
    if (is_over(run))
        return b;
    if (IS("call"))
        return (strcmp(node->subject, "Math.min") == 0 ? x < y : x > y) ? a : b;
    if (IS("equal") || IS("notEqual"))
        return scalar(run, BOOL, value_equal(a, b) == IS("equal"));
    if (IS("less") || IS("atMost") || IS("greater") || IS("atLeast"))
        return scalar(run, BOOL, IS("less") ? x < y : IS("atMost") ? x <= y : IS("greater") ? x > y : x >= y);
    return arithmetic(run,
                      IS("add")        ? '+'
                      : IS("subtract") ? '-'
                      : IS("multiply") ? '*'
                      : IS("divide")   ? '/'
                                       : '%',
                      a, b);
}

static const Value *assemble(Run *run, const RnNode *node) {
    if (IS("vec2") || IS("record")) {
        const Value *whole =
            value_from_literal(run->walker->arena, run->walker->graph, IS("vec2") ? "vec2" : node->subject, NULL);
        for (unsigned i = 0; i < whole->count; i++)
            whole = with(run, whole, i, whole->keys[i], input(run, node, whole->keys[i]));
        return whole;
    }
    const Value *whole = empty(run, IS("list") ? LIST : IS("map") ? MAP : TEXT, "");
    for (unsigned i = 1; i <= count_of(node); i++) {
        const char *key = IS("map") ? input(run, node, SAY("key%u", i))->text : NULL;
        const Value *item = input(run, node, SAY("item%u", i));
        whole = IS("format") ? join(run, whole, item)
                             : with(run, whole, key ? value_find(whole, key) : whole->count, key, item);
    }
    return whole;
}

static const Value *evaluate(Run *run, const RnNode *node, const char *pin) {
    const Value *stored = g_hash_table_lookup(run->outputs, SAY("%s %s", node->id, pin));
    if (stored)
        return stored;
    /* The checker has promised that no result is read before it is there. */
    g_assert_false(IS("let") || IS("function") || IS("for") || IS("forEach") || IS("repeat") ||
                   wire_at(run, node, RN_PIN_THEN));
    if (IS("get"))
        return g_hash_table_lookup(run->walker->variables, node->subject);
    if (IS("constant"))
        return input(run, node, "value");
    if (IS("select"))
        return input(run, node, input(run, node, "condition")->number ? "yes" : "no");
    if (IS("member") || IS("item")) {
        const char *key;
        const Value *whole = input(run, node, "of");
        unsigned index = locate(run, node, whole, &key);
        return index < whole->count ? whole->items[index] : fault(run);
    }
    if (IS("vec2") || IS("record") || IS("list") || IS("map") || IS("format"))
        return assemble(run, node);
    if (IS("call") && !strchr(node->subject, '.')) {
        const Value *results = call(run, node);
        return is_over(run) ? fault(run) : results->items[value_find(results, pin)];
    }
    if (g_strcmp0(node->subject, "List.length") == 0)
        return scalar(run, NUMBER, input(run, node, "list")->count);
    if (g_strcmp0(node->subject, "Math.abs") == 0 || g_strcmp0(node->subject, "Math.floor") == 0)
        return scalar(run, NUMBER,
                      (strcmp(node->subject, "Math.abs") == 0 ? fabs : floor)(input(run, node, "value")->number));
    return operate(run, node);
}

/* Actions */

static void set_output(Run *run, const RnNode *node, const char *pin, const Value *value) {
    g_hash_table_insert(run->outputs, SAY("%s %s", node->id, pin), (void *)value);
}

static void assign(Run *run, const RnWire *place, const Value *value) {
    const RnNode *node = rn_graph_find_node(run->walker->graph, place->from);
    if (is_over(run))
        return;
    if (IS("get")) {
        g_hash_table_insert(run->walker->variables, node->subject, (void *)value);
    } else if (IS("member") || IS("item")) {
        const char *key;
        const Value *whole = input(run, node, "of");
        unsigned index = locate(run, node, whole, &key);
        assign(run, wire_at(run, node, "of"), index == G_MAXUINT ? fault(run) : with(run, whole, index, key, value));
    } else {
        set_output(run, node, place->from_pin, value);
    }
}

static void do_set(Run *run, const RnNode *node) {
    const char *symbol = rn_settings_get_string(node->settings, "operator", NULL);
    const Value *value = input(run, node, "value");
    if (symbol)
        value = arithmetic(run, *symbol,
                           node->subject ? g_hash_table_lookup(run->walker->variables, node->subject)
                                         : input(run, node, "place"),
                           value);
    if (!node->subject)
        assign(run, wire_at(run, node, "place"), value);
    else if (!is_over(run))
        g_hash_table_insert(run->walker->variables, node->subject, (void *)value);
}

static void do_call(Run *run, const RnNode *node) {
    if (strcmp(node->subject, "Debug.print") == 0) {
        const Value *line = join(run, empty(run, TEXT, ""), input(run, node, "text"));
        if (!is_over(run))
            g_string_append_printf(run->walker->printed, "%s\n", line->text);
    } else if (strcmp(node->subject, "Flow.waitTicks") == 0) {
        run->walker->ticks_left -= input(run, node, "ticks")->number;
    } else if (g_str_has_prefix(node->subject, "List.add")) {
        const Value *list = input(run, node, "list");
        const Value *more = wire_at(run, node, "other")
                                ? input(run, node, "other")
                                : with(run, empty(run, LIST, ""), 0, NULL, input(run, node, "item"));
        for (unsigned i = 0; i < more->count && !is_over(run); i++)
            list = with(run, list, list->count, NULL, more->items[i]);
        assign(run, wire_at(run, node, "list"), list);
    } else {
        const Value *results = call(run, node);
        for (unsigned i = 0; !is_over(run) && i < results->count; i++)
            set_output(run, node, results->keys[i], results->items[i]);
    }
}

/* Goes on with the innermost construct. Gives the exit of its node to leave by. */
static const char *next_pass(Run *run) {
    Construct *construct = &g_array_index(run->constructs, Construct, run->constructs->len - 1);
    const RnNode *node = construct->node;
    double index = construct->index;
    construct->index += construct->step;
    bool goes_on = IS("while")           ? input(run, node, "condition")->number != 0
                   : construct->step > 0 ? index <= construct->last
                                         : index >= construct->last;
    if (!goes_on)
        g_array_set_size(run->constructs, run->constructs->len - 1);
    if (IS("sequence"))
        return SAY(">step%g", index + 1);
    if (goes_on)
        set_output(run, node, "index", scalar(run, NUMBER, index));
    if (goes_on && construct->list)
        set_output(run, node, "item", construct->list->items[(unsigned)index]);
    return goes_on ? ">body" : RN_PIN_THEN;
}

static const char *begin_construct(Run *run, const RnNode *node) {
    for (unsigned i = 0; i < run->constructs->len; i++)
        if (g_array_index(run->constructs, Construct, i).node == node)
            g_array_set_size(run->constructs, i);
    /* A sequence is done with itself when it starts its last step. */
    Construct construct = {node, 0, count_of(node) - 2.0, 1};
    if (IS("for"))
        construct = (Construct){node, input(run, node, "from")->number, input(run, node, "to")->number,
                                input(run, node, "step")->number};
    else if (IS("repeat"))
        construct.last = input(run, node, "count")->number - 1;
    else if (IS("forEach"))
        construct.last = (construct.list = input(run, node, "list"))->count - 1.0;
    if (IS("for"))
        construct.last += construct.step * 1e-9;
    if (construct.step == 0 || isnan(construct.step))
        fault(run);
    g_array_append_val(run->constructs, construct);
    return next_pass(run);
}

/* Gives the exit to leave `*at` by, or NULL to go on as at a dead end. */
static const char *act(Run *run, const RnNode **at) {
    const RnNode *node = *at;
    if (IS("for") || IS("forEach") || IS("repeat") || IS("while") || IS("sequence"))
        return begin_construct(run, node);
    if (IS("break") || IS("continue")) {
        GArray *constructs = run->constructs;
        while (strcmp((*at = g_array_index(constructs, Construct, constructs->len - 1).node)->type, "sequence") == 0)
            g_array_set_size(constructs, constructs->len - 1);
        g_array_set_size(constructs, constructs->len - IS("break"));
        return IS("break") ? RN_PIN_THEN : NULL;
    }
    if (IS("branch"))
        return input(run, node, "condition")->number ? ">yes" : ">no";
    if (IS("once") || IS("doN") || IS("flipFlop")) {
        unsigned visits = GPOINTER_TO_UINT(g_hash_table_lookup(run->walker->latches, node));
        g_hash_table_insert(run->walker->latches, (void *)node, GUINT_TO_POINTER(visits + 1));
        return (IS("once") ? visits == 0 : IS("doN") ? visits < 3 : visits % 2 == 0) ? ">yes" : ">no";
    }
    for (unsigned i = 1; IS("switch") && i <= count_of(node); i++) {
        const Value *value = input(run, node, "value"), *other = input(run, node, SAY("case%u", i));
        if (is_over(run) || value_equal(value, other))
            return SAY(">case%u", i);
    }
    if (IS("return")) {
        run->results = empty(run, MAP, "");
        for (unsigned i = 0; node->subject && i < 2; i++)
            run->results = with(run, run->results, i, SAY("r%u", i), input(run, node, SAY("r%u", i)));
    } else if (IS("let")) {
        set_output(run, node, "value", input(run, node, "value"));
    } else if (IS("set")) {
        do_set(run, node);
    } else if (IS("call")) {
        do_call(run, node);
    }
    return IS("switch") ? ">default" : RN_PIN_THEN;
}

static void walk(Run *run, const RnNode *node) {
    g_autoptr(GArray) constructs = run->constructs = g_array_new(FALSE, FALSE, sizeof(Construct));
    for (const char *exit = RN_PIN_THEN; !is_over(run) && !run->results; run->walker->work_left--) {
        const RnWire *wire = exit ? wire_at(run, node, exit) : NULL;
        if (!wire && constructs->len == 0)
            return;
        node = wire ? rn_graph_find_node(run->walker->graph, wire->to)
                    : g_array_index(constructs, Construct, constructs->len - 1).node;
        exit = wire ? act(run, &node) : next_pass(run);
    }
}

static const Value *call(Run *caller, const RnNode *node) {
    const RnGraph *graph = caller->walker->graph;
    Run *run = &(Run){caller->walker, rn_arena_new_name_table(caller->walker->arena)};
    const RnNode *const *entry = (const RnNode *const *)graph->nodes->pdata;
    while (strcmp((*entry)->type, "function") != 0 || strcmp((*entry)->subject, node->subject) != 0)
        entry++;
    for (unsigned i = 0; i < 2; i++)
        set_output(run, *entry, SAY("p%u", i), input(caller, node, SAY("p%u", i)));
    walk(run, *entry);
    return run->results;
}

char *walk_graph(const RnGraph *graph, unsigned ticks) {
    g_autoptr(RnArena) arena = rn_arena_new();
    g_autoptr(GString) printed = g_string_new(NULL);
    Walker walker = {arena,
                     graph,
                     rn_arena_new_name_table(arena),
                     rn_arena_new_name_table(arena),
                     rn_arena_new_pointer_table(arena),
                     printed,
                     ticks,
                     MOST_WORK};
    for (unsigned i = 0; i < graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i];
        bool is_run = rn_pin_is_run(wire->from_pin);
        g_hash_table_insert(
            walker.wires,
            rn_arena_printf(arena, "%s %s", is_run ? wire->from : wire->to, is_run ? wire->from_pin : wire->to_pin),
            wire);
    }
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        if (declaration->kind == RN_DECLARATION_VARIABLE)
            g_hash_table_insert(walker.variables, declaration->name,
                                (void *)value_from_literal(arena, graph, declaration->type, declaration->initial));
    }
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (!IS("on"))
            continue;
        if (walker.ticks_left <= 0)
            return NULL;
        walker.faulted = false;
        walk(&(Run){&walker, rn_arena_new_name_table(arena)}, node);
    }
    return walker.work_left < 0 ? NULL : g_strdup(printed->str);
}
