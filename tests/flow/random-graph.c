#include "tests/flow/random-graph.h"

#include "graph/model/arena.h"
#include "runtime/schema/json.h"

#include <string.h>

typedef enum {
    NUMBER,
    BOOL,
    TEXT,
    VEC2,
    NUMBERS,
    GRID,
    TALLY,
    THING,
    THINGS,
    TYPE_COUNT
} Type;

static const struct {
    const char *name;
    const char *literals[4];
} types[] = {
    {"number", {"0", "1", "2", "-1.5"}},
    {"bool", {"true", "false", "true", "false"}},
    {"text", {"\"a\"", "\"b\"", "\"\"", "\"é{\\\"\\n\""}},
    {"vec2", {"[1, 2]", "[0, 0]", "[-3, 0.5]", "[2, 2]"}},
    {"list<number>", {"[1, 2, 3]", "[]", "[4, 0, 7, 1]", "[2, 1, 0]"}},
    {"list<list<number>>", {"[[1, 2], [3, 4]]", "[[], [5, 6]]", "[[0, 1, 2], [2, 1]]", "[[1, 1], [2, 2], [3, 3]]"}},
    {"map<number>", {"{\"a\": 1, \"b\": 2}", "{}", "{\"b\": 5, \"a\": 0}", "{\"\": 3, \"a\": 4, \"b\": 1}"}},
    {"Thing",
     {"{\"n\": 1, \"xs\": [1, 2]}", "{}", "{\"tag\": \"b\", \"at\": [3, 4], \"xs\": [0, 9]}", "{\"xs\": [5, 5]}"}},
    {"list<Thing>",
     {"[{\"n\": 1, \"xs\": [1, 2]}, {\"n\": 2, \"xs\": [3, 4]}]", "[]", "[{}, {\"tag\": \"a\"}]",
      "[{\"xs\": [7, 8]}, {}]"}},
};

/* The ways into a value: its type, the part's type, and the member's name, or NULL for an item. */
static const struct {
    Type whole, part;
    const char *member;
} parts[] = {
    {THING, NUMBER, "n"}, {THING, TEXT, "tag"}, {THING, VEC2, "at"}, {THING, NUMBERS, "xs"}, {VEC2, NUMBER, "x"},
    {VEC2, NUMBER, "y"},  {NUMBERS, NUMBER},    {GRID, NUMBERS},     {TALLY, NUMBER},        {THINGS, THING},
};

enum {
    THING_MEMBERS = 4,
    FUNCTIONS = 3
};

/* An output, or without a node, a literal. */
typedef struct {
    const RnNode *node;
    const char *pin;
    Type type;
    bool is_stored;
} Source;

typedef struct {
    GRand *random;
    RnArena *arena;
    RnGraph *graph;
    GArray *ready;      /* Of Source: what the next node can read. */
    GArray *ends;       /* Of Source: the exits that lead to it. */
    GPtrArray *earlier; /* Run nodes that a wire can go back or across to. */
    struct {
        Type parameters[2], results[2];
        bool is_pure;
    } functions[FUNCTIONS];
    unsigned function; /* That is being made; only earlier ones can be called. */
    unsigned loops;
    bool is_pure, may_wait;
} Maker;

static unsigned roll(Maker *maker, unsigned count) {
    return (unsigned)g_rand_int_range(maker->random, 0, (gint32)count);
}

#define PICK(maker, ...) ((const char *[]){__VA_ARGS__})[roll((maker), G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]
#define SAY(...) rn_arena_printf(maker->arena, __VA_ARGS__)

static Type any_type(Maker *maker) {
    return roll(maker, 3) == 0 ? NUMBER : roll(maker, TYPE_COUNT);
}

static RnNode *add_node(Maker *maker, const char *type, const char *subject) {
    RnNode *node = rn_node_new(SAY("n%u", maker->graph->nodes->len), type, subject);
    rn_graph_insert_node(maker->graph, -1, node);
    return node;
}

static void set_count(RnNode *node, unsigned count) {
    rn_settings_set(&node->settings, "count", rn_json_new_number(count));
}

static void give(Maker *maker, RnNode *node, const char *pin, Source source) {
    if (!source.node && source.type > TEXT) {
        RnNode *constant = add_node(maker, "constant", types[source.type].name);
        rn_node_set_literal(constant, "value", rn_json_parse(source.pin, NULL, NULL, NULL));
        source = (Source){constant, "value"};
    }
    if (source.node)
        rn_graph_add_wire(maker->graph, source.node->id, source.pin, node->id, pin);
    else
        rn_node_set_literal(node, pin, rn_json_parse(source.pin, NULL, NULL, NULL));
}

/* Values */

static Source value(Maker *maker, Type type, unsigned depth);

static Source literal(Maker *maker, Type type) {
    return (Source){NULL, types[type].literals[roll(maker, 4)], type};
}

static Source keep(Maker *maker, Source source) {
    g_array_append_val(maker->ready, source);
    return source;
}

/* Has a node, so that it decides the type of the pin that it goes to. */
static Source wired(Maker *maker, Type type, unsigned depth) {
    Source source = value(maker, type, depth);
    if (source.node)
        return source;
    RnNode *constant = add_node(maker, "constant", types[type].name);
    give(maker, constant, "value", source);
    return (Source){constant, "value", type};
}

static Source find_ready(Maker *maker, Type type, bool must_be_stored) {
    for (unsigned tries = 0; maker->ready->len > 0 && tries < 12; tries++) {
        Source source = g_array_index(maker->ready, Source, roll(maker, maker->ready->len));
        if (source.type == type && (source.is_stored || !must_be_stored))
            return source;
    }
    return (Source){add_node(maker, "get", SAY("v%d", type)), "value", type};
}

static Source binary(Maker *maker, const char *type, const char *subject, Type result, Type a, Type b, unsigned depth) {
    RnNode *node = add_node(maker, type, subject);
    give(maker, node, "a", value(maker, a, depth));
    if (b != TYPE_COUNT)
        give(maker, node, "b", value(maker, b, depth));
    return (Source){node, "value", result};
}

static Source part_of(Maker *maker, unsigned way, Source whole, unsigned depth) {
    RnNode *node = add_node(maker, parts[way].member ? "member" : "item", parts[way].member);
    give(maker, node, "of", whole);
    if (!parts[way].member && parts[way].whole == TALLY)
        give(maker, node, "index",
             roll(maker, 5) ? (Source){NULL, PICK(maker, "\"a\"", "\"b\""), TEXT} : value(maker, TEXT, depth));
    else if (!parts[way].member)
        give(maker, node, "index",
             roll(maker, 8) ? (Source){NULL, PICK(maker, "0", "1", "0.5")} : value(maker, NUMBER, depth));
    return (Source){node, "value", parts[way].part};
}

static RnNode *call(Maker *maker, unsigned function, unsigned depth) {
    RnNode *node = add_node(maker, "call", SAY("f%u", function));
    for (unsigned i = 0; i < 2; i++)
        give(maker, node, SAY("p%u", i), value(maker, maker->functions[function].parameters[i], depth));
    return node;
}

static Source counted(Maker *maker, const char *kind, Type result, Type item, unsigned depth) {
    RnNode *node = add_node(maker, kind, NULL);
    unsigned count = 2 + roll(maker, 2);
    set_count(node, count);
    for (unsigned i = 1; i <= count; i++) {
        if (result == TALLY)
            give(maker, node, SAY("key%u", i), value(maker, TEXT, depth));
        give(maker, node, SAY("item%u", i),
             result == TEXT ? wired(maker, any_type(maker), depth) : value(maker, item, depth));
    }
    return (Source){node, "value", result};
}

static Source number_node(Maker *maker, unsigned depth) {
    unsigned choice = roll(maker, 8);
    if (choice > 3)
        return binary(maker,
                      PICK(maker, "add", "add", "subtract", "subtract", "multiply", "multiply", "multiply", "divide",
                           "remainder"),
                      NULL, NUMBER, NUMBER, NUMBER, depth);
    if (choice == 3)
        return binary(maker, "negate", NULL, NUMBER, NUMBER, TYPE_COUNT, depth);
    if (choice == 2)
        return (Source){binary(maker, "call", PICK(maker, "Math.min", "Math.max"), NUMBER, NUMBER, NUMBER, depth).node,
                        "result"};
    RnNode *node = add_node(maker, "call", choice ? PICK(maker, "Math.abs", "Math.floor") : "List.length");
    give(maker, node, choice ? "value" : "list", value(maker, choice ? NUMBER : NUMBERS, depth));
    return (Source){node, "result"};
}

static Source bool_node(Maker *maker, unsigned depth) {
    Type type = any_type(maker);
    switch (roll(maker, 5)) {
    case 0:
        return binary(maker, PICK(maker, "and", "or"), NULL, BOOL, BOOL, BOOL, depth);
    case 1:
        return binary(maker, "not", NULL, BOOL, BOOL, TYPE_COUNT, depth);
    case 2:
        return binary(maker, PICK(maker, "equal", "notEqual"), NULL, BOOL, type, type, depth);
    default:
        return binary(maker, PICK(maker, "less", "atMost", "greater", "atLeast"), NULL, BOOL, NUMBER, NUMBER, depth);
    }
}

static Source own_node(Maker *maker, Type type, unsigned depth) {
    RnNode *node;
    switch (type) {
    case NUMBER:
        return number_node(maker, depth);
    case BOOL:
        return bool_node(maker, depth);
    case TEXT:
        return roll(maker, 2) ? counted(maker, "format", TEXT, TEXT, depth)
                              : binary(maker, "add", NULL, TEXT, TEXT, TEXT, depth);
    case VEC2:
        if (roll(maker, 2))
            return roll(maker, 2) ? binary(maker, PICK(maker, "add", "subtract"), NULL, VEC2, VEC2, VEC2, depth)
                                  : binary(maker, "multiply", NULL, VEC2, NUMBER, VEC2, depth);
        node = add_node(maker, "vec2", NULL);
        give(maker, node, "x", value(maker, NUMBER, depth));
        give(maker, node, "y", value(maker, NUMBER, depth));
        return (Source){node, "value", type};
    case THING:
        node = add_node(maker, "record", "Thing");
        for (unsigned i = 0; i < THING_MEMBERS; i++)
            give(maker, node, parts[i].member, value(maker, parts[i].part, depth));
        return (Source){node, "value", type};
    default:
        return counted(maker, type == TALLY ? "map" : "list", type,
                       type == GRID     ? NUMBERS
                       : type == THINGS ? THING
                                        : NUMBER,
                       depth);
    }
}

static Source value(Maker *maker, Type type, unsigned depth) {
    unsigned choice = roll(maker, depth > 0 ? 12 : 4), way = roll(maker, G_N_ELEMENTS(parts)),
             function = roll(maker, FUNCTIONS);
    if (choice < 4)
        return choice == 0 ? literal(maker, type) : find_ready(maker, type, false);
    if (choice < 8 && parts[way].part == type)
        return keep(maker, part_of(maker, way, value(maker, parts[way].whole, depth - 1), depth - 1));
    if (choice == 8) {
        RnNode *node = add_node(maker, "select", NULL);
        give(maker, node, "condition", value(maker, BOOL, depth - 1));
        give(maker, node, "yes", value(maker, type, depth - 1));
        give(maker, node, "no", value(maker, type, depth - 1));
        return keep(maker, (Source){node, "value", type});
    }
    for (unsigned i = 0; choice > 9 && i < 2 && function < maker->function && maker->functions[function].is_pure; i++)
        if (maker->functions[function].results[i] == type)
            return keep(maker, (Source){call(maker, function, depth - 1), SAY("r%u", i), type});
    return keep(maker, own_node(maker, type, depth - 1));
}

/* Actions */

static void block(Maker *maker, unsigned depth);

static void loosen(Maker *maker, const RnNode *node, const char *exit) {
    g_array_append_vals(maker->ends, &(Source){node, exit}, 1);
}

static void lead_to(Maker *maker, const RnNode *node) {
    for (unsigned i = 0; i < maker->ends->len; i++) {
        Source end = g_array_index(maker->ends, Source, i);
        rn_graph_add_wire(maker->graph, end.node->id, end.pin, node->id, RN_PIN_RUN);
    }
    g_array_set_size(maker->ends, 0);
}

static RnNode *run(Maker *maker, RnNode *node, bool goes_on) {
    lead_to(maker, node);
    g_ptr_array_add(maker->earlier, node);
    if (goes_on)
        loosen(maker, node, RN_PIN_THEN);
    return node;
}

static void print(Maker *maker, Source source) {
    give(maker, run(maker, add_node(maker, "call", "Debug.print"), true), "text", source);
}

static Source place(Maker *maker, Type type, unsigned depth) {
    unsigned way = roll(maker, G_N_ELEMENTS(parts));
    if (depth > 0 && parts[way].part == type)
        return part_of(maker, way, place(maker, parts[way].whole, depth - 1), 1);
    Source root = find_ready(maker, type, true);
    if (root.is_stored || !maker->is_pure)
        return root;
    RnNode *let = run(maker, add_node(maker, "let", NULL), true);
    give(maker, let, "value", root);
    return keep(maker, (Source){let, "value", type, true});
}

static void change(Maker *maker) {
    Type type = any_type(maker);
    if ((type == NUMBERS || type == GRID || type == THINGS) && roll(maker, 2)) {
        Source list = place(maker, type, 3);
        bool adds_all = roll(maker, 4) == 0;
        RnNode *add = run(maker, add_node(maker, "call", adds_all ? "List.addAll" : "List.add"), true);
        give(maker, add, "list", list);
        give(maker, add, adds_all ? "other" : "item",
             value(maker,
                   adds_all         ? type
                   : type == GRID   ? NUMBERS
                   : type == THINGS ? THING
                                    : NUMBER,
                   1));
        return;
    }
    bool is_variable = !maker->is_pure && roll(maker, 4) == 0;
    Source target = is_variable ? (Source){0} : place(maker, type, 3);
    RnNode *set = run(maker, add_node(maker, "set", is_variable ? SAY("v%d", type) : NULL), true);
    if (!is_variable)
        give(maker, set, "place", target);
    if ((type == NUMBER || type == VEC2) && roll(maker, 2))
        rn_settings_set(&set->settings, "operator", rn_json_new_string(PICK(maker, "+", "-", "*")));
    give(maker, set, "value", value(maker, type, 2));
}

static void arms(Maker *maker, RnNode *node, const char *const *exits, unsigned depth, bool all_join) {
    g_autoptr(GArray) done = g_array_new(FALSE, FALSE, sizeof(Source));
    run(maker, node, false);
    for (; *exits; exits++) {
        loosen(maker, node, *exits);
        block(maker, depth);
        if (all_join || !exits[1])
            g_array_append_vals(done, maker->ends->data, maker->ends->len);
        g_array_set_size(maker->ends, 0);
    }
    g_array_append_vals(maker->ends, done->data, done->len);
}

#define EXITS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void loop(Maker *maker, unsigned depth) {
    const char *kind = PICK(maker, "for", "forEach", "repeat", "while");
    RnNode *node = run(maker, add_node(maker, kind, NULL), false);
    unsigned list = (unsigned[]){6, 7, 9}[roll(maker, 3)];
    if (strcmp(kind, "for") == 0) {
        give(maker, node, "from", value(maker, NUMBER, 0));
        give(maker, node, "to", value(maker, NUMBER, 1));
        give(maker, node, "step",
             roll(maker, 4) ? (Source){NULL, PICK(maker, "1", "1", "-1", "0.5")} : value(maker, NUMBER, 0));
    } else if (strcmp(kind, "forEach") == 0) {
        give(maker, node, "list", value(maker, parts[list].whole, 1));
    } else {
        give(maker, node, *kind == 'w' ? "condition" : "count", value(maker, *kind == 'w' ? BOOL : NUMBER, 1));
    }
    unsigned mark = maker->ready->len;
    if (strcmp(kind, "forEach") == 0)
        keep(maker, (Source){node, "item", parts[list].part, true});
    if (*kind != 'w')
        keep(maker, (Source){node, "index", NUMBER, true});
    loosen(maker, node, ">body");
    maker->loops++;
    block(maker, depth);
    maker->loops--;
    if (*kind == 'w' && roll(maker, 4))
        run(maker, add_node(maker, "break", NULL), false);
    g_array_set_size(maker->ready, mark);
    g_array_set_size(maker->ends, 0);
    loosen(maker, node, RN_PIN_THEN);
}

static void control(Maker *maker, unsigned depth) {
    unsigned choice = roll(maker, maker->is_pure ? 7 : 9);
    Type type = any_type(maker);
    RnNode *node;
    if (choice < 2) {
        give(maker, node = add_node(maker, "branch", NULL), "condition", value(maker, BOOL, 2));
        arms(maker, node, EXITS(">yes", ">no"), depth, true);
    } else if (choice < 5) {
        loop(maker, depth);
    } else if (choice == 5) {
        node = add_node(maker, "switch", NULL);
        for (const char *const *pin = EXITS("value", "case1", "case2"); *pin; pin++)
            give(maker, node, *pin, value(maker, type, 1));
        arms(maker, node, EXITS(">case1", ">case2", ">default"), depth, true);
    } else if (choice == 6) {
        arms(maker, add_node(maker, "sequence", NULL), EXITS(">step1", ">step2"), depth, false);
    } else {
        arms(maker, add_node(maker, PICK(maker, "once", "doN", "flipFlop"), NULL), EXITS(">yes", ">no"), depth, true);
    }
}

static void give_results(Maker *maker) {
    bool in_function = maker->function < FUNCTIONS;
    RnNode *node = run(maker, add_node(maker, "return", in_function ? SAY("f%u", maker->function) : NULL), false);
    for (unsigned i = 0; in_function && i < 2; i++)
        give(maker, node, SAY("r%u", i), value(maker, maker->functions[maker->function].results[i], 2));
}

static void action(Maker *maker, unsigned depth) {
    unsigned choice = roll(maker, 12), function = roll(maker, FUNCTIONS);
    Type type = any_type(maker);
    if (choice < 3 && depth > 0) {
        control(maker, depth - 1);
    } else if (choice < 5 && !maker->is_pure) {
        print(maker, wired(maker, type, 3));
    } else if (choice == 5 && function < maker->function && !maker->is_pure && !maker->functions[function].is_pure) {
        RnNode *node = run(maker, call(maker, function, 2), true);
        for (unsigned i = 0; i < 2; i++)
            keep(maker, (Source){node, SAY("r%u", i), maker->functions[function].results[i], true});
    } else if (choice == 6 && maker->may_wait && !maker->is_pure) {
        give(maker, run(maker, add_node(maker, "call", "Flow.waitTicks"), true), "ticks", (Source){NULL, "1"});
    } else if (choice < 9) {
        RnNode *let = run(maker, add_node(maker, "let", NULL), true);
        give(maker, let, "value", value(maker, type, 3));
        keep(maker, (Source){let, "value", type, true});
    } else {
        change(maker);
    }
}

/* A wire to any earlier node, through a Do N so that it cannot loop for ever. */
static void stray_wire(Maker *maker) {
    const RnNode *target = maker->earlier->pdata[roll(maker, maker->earlier->len)];
    RnNode *limit = run(maker, add_node(maker, "doN", NULL), false);
    rn_graph_add_wire(maker->graph, limit->id, ">yes", target->id, RN_PIN_RUN);
    loosen(maker, limit, ">no");
}

static void block(Maker *maker, unsigned depth) {
    unsigned mark = maker->ready->len;
    for (unsigned count = roll(maker, 4); count > 0 && maker->ends->len > 0; count--)
        action(maker, depth);
    unsigned ending = maker->ends->len > 0 ? roll(maker, 16) : G_MAXUINT;
    if (ending < 2 && maker->loops > 0)
        run(maker, add_node(maker, ending ? "break" : "continue", NULL), false);
    else if (ending == 2)
        give_results(maker);
    else if (ending == 3 && maker->function == FUNCTIONS)
        g_array_set_size(maker->ends, 0);
    else if (ending < 7 && !maker->is_pure)
        stray_wire(maker);
    g_array_set_size(maker->ready, mark);
}

/* Entries */

static RnNode *start(Maker *maker, const char *type, const char *subject) {
    RnNode *entry = add_node(maker, type, subject);
    g_array_set_size(maker->ready, 0);
    g_array_set_size(maker->ends, 0);
    loosen(maker, entry, RN_PIN_THEN);
    return entry;
}

static RnDeclaration *declare(GPtrArray *list, RnDeclarationKind kind, const char *name, const char *type) {
    g_ptr_array_add(list, rn_declaration_new(kind, name, type));
    return list->pdata[list->len - 1];
}

static void make_function(Maker *maker) {
    RnDeclaration *declaration =
        declare(maker->graph->declarations, RN_DECLARATION_FUNCTION, SAY("f%u", maker->function), NULL);
    const RnNode *entry = start(maker, "function", declaration->name);
    maker->is_pure = maker->functions[maker->function].is_pure = roll(maker, 2);
    for (unsigned i = 0; i < 2; i++) {
        Type parameter = maker->functions[maker->function].parameters[i] = any_type(maker);
        Type result = maker->functions[maker->function].results[i] = any_type(maker);
        keep(maker,
             (Source){entry,
                      declare(declaration->members, RN_DECLARATION_MEMBER, SAY("p%u", i), types[parameter].name)->name,
                      parameter, true});
        declare(declaration->results, RN_DECLARATION_MEMBER, SAY("r%u", i), types[result].name);
    }
    if (!maker->is_pure)
        print(maker, wired(maker, NUMBER, 0));
    action(maker, 2);
    action(maker, 1);
    give_results(maker);
    g_ptr_array_set_size(maker->earlier, 0);
}

RnGraph *random_graph_new(guint32 seed) {
    g_autoptr(RnArena) arena = rn_arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) ready = g_array_new(FALSE, FALSE, sizeof(Source));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(Source));
    Maker *maker = &(Maker){
        random, arena, rn_graph_new("main.flow.json"), ready, ends, rn_arena_new_array(arena), .may_wait = seed % 2};
    RnDeclaration *thing = declare(maker->graph->declarations, RN_DECLARATION_RECORD, "Thing", NULL);
    for (unsigned i = 0; i < THING_MEMBERS; i++)
        declare(thing->members, RN_DECLARATION_MEMBER, parts[i].member, types[parts[i].part].name);
    for (Type type = 0; type < TYPE_COUNT; type++)
        declare(maker->graph->declarations, RN_DECLARATION_VARIABLE, SAY("v%d", type), types[type].name)->initial =
            rn_json_parse(types[type].literals[0], NULL, NULL, NULL);
    for (; maker->function < FUNCTIONS; maker->function++)
        make_function(maker);
    maker->is_pure = false;
    /* The walker plays one run at a time, so there are two only where neither waits. */
    for (unsigned runs = maker->may_wait ? 1 : 2; runs > 0; runs--) {
        start(maker, "on", "object.start");
        for (unsigned count = 6; count > 0 && ends->len > 0; count--)
            action(maker, 3);
        if (ends->len > 0 && roll(maker, 3) == 0)
            stray_wire(maker);
    }
    start(maker, "on", "object.start");
    give(maker, run(maker, add_node(maker, "call", "Flow.waitTicks"), true), "ticks",
         (Source){NULL, SAY("%d", RANDOM_GRAPH_LAST_TICK)});
    for (Type type = 0; type < TYPE_COUNT; type++)
        print(maker, find_ready(maker, type, false));
    return maker->graph;
}
