/* The kinds of node that the language has. Components' and services' nodes are all of a few of them: on, call, await,
 * get and set. docs/graph-files.md lists the pins. */
#pragma once

#include "graph/check/signature.h"

/* X(name, type in files). The tests below rely on the order. */
// clang-format off
#define RN_NODE_KINDS(X) \
    X(ON, "on") X(ON_MESSAGE, "onMessage") X(WHEN, "when") X(ON_CHANGE, "onChange") X(EVERY, "every") \
    X(FUNCTION, "function") \
    X(CALL, "call") X(AWAIT, "await") X(SEND, "send") X(BROADCAST, "broadcast") X(SET, "set") X(LET, "let") \
    X(RETURN, "return") X(FINISH, "finish") \
    X(BRANCH, "branch") X(SWITCH, "switch") X(SEQUENCE, "sequence") \
    X(REPEAT, "repeat") X(FOR, "for") X(FOR_EACH, "forEach") X(WHILE, "while") X(BREAK, "break") \
    X(CONTINUE, "continue") \
    X(ONCE, "once") X(DO_N, "doN") X(FLIP_FLOP, "flipFlop") X(GATE, "gate") X(THROTTLE, "throttle") \
    X(RESET, "reset") X(OPEN_GATE, "openGate") X(CLOSE_GATE, "closeGate") X(TOGGLE_GATE, "toggleGate") \
    X(WAIT_UNTIL, "waitUntil") X(WAIT_FOR_EVENT, "waitForEvent") X(WAIT_FOR_ANY, "waitForAny") \
    X(WAIT_FOR_ALL, "waitForAll") X(REROUTE_RUN, "rerouteRun") \
    X(GET, "get") X(CONSTANT, "constant") X(SELF, "self") \
    X(ADD, "add") X(SUBTRACT, "subtract") X(MULTIPLY, "multiply") X(DIVIDE, "divide") X(REMAINDER, "remainder") \
    X(EQUAL, "equal") X(NOT_EQUAL, "notEqual") X(LESS, "less") X(AT_MOST, "atMost") X(GREATER, "greater") \
    X(AT_LEAST, "atLeast") \
    X(AND, "and") X(OR, "or") X(NEGATE, "negate") X(NOT, "not") X(SELECT, "select") \
    X(VEC2, "vec2") X(FORMAT, "format") X(LIST, "list") X(MAP, "map") X(RECORD, "record") X(MEMBER, "member") \
    X(ITEM, "item") X(TABLE, "table") \
    X(REROUTE, "reroute") X(FRAME, "frame") \
    X(MACHINE, "machine") X(STATE, "machine.state") X(TRANSITION, "machine.transition") X(TREE, "tree") \
    X(IN_ORDER, "tree.sequence") X(SELECTOR, "tree.selector") \
    X(REACTIVE_SEQUENCE, "tree.reactiveSequence") X(REACTIVE_SELECTOR, "tree.reactiveSelector") \
    X(RANDOM_SEQUENCE, "tree.randomSequence") X(RANDOM_SELECTOR, "tree.randomSelector") \
    X(UTILITY_SELECTOR, "tree.utilitySelector") X(PARALLEL, "tree.parallel") \
    X(INVERT, "tree.invert") X(SUCCEED, "tree.succeed") X(FAIL, "tree.fail") X(AGAIN, "tree.repeat") \
    X(RETRY, "tree.retry") X(UNTIL, "tree.until") X(COOLDOWN, "tree.cooldown") X(TIME_LIMIT, "tree.timeLimit") \
    X(DELAY, "tree.delay") X(CHANCE, "tree.chance") X(SCORE, "tree.score") \
    X(CHECK, "tree.check") X(TASK, "tree.task") X(RECEIVE, "tree.receive") X(SUBTREE, "tree.subtree")
// clang-format on

typedef enum {
#define X(name, type) RN_NODE_##name,
    RN_NODE_KINDS(X)
#undef X
    RN_NODE_UNKNOWN
} RnNodeKind;

enum {
    RN_MAX_PINS = 1000 /* That a "count" setting may ask for. */
};

/* What all nodes of a kind share. Their subjects and settings add the rest. */
typedef struct {
    RnNodeRole role;
    const char *title, *help;
    const char *category; /* NULL unless the palette offers it without a subject. */
    const char *keywords;
    const char *symbol; /* Of an operator, in text. */
    const RnParameter *exits, *inputs, *outputs, *settings;
    bool has_effect; /* Beyond the run that it is in. */
} RnNodeType;

extern const RnNodeType rn_node_types[RN_NODE_UNKNOWN + 1];

RnNodeKind rn_node_kind_from_type(const char *type);
const char *rn_node_kind_type(RnNodeKind kind);

static inline bool rn_node_kind_is_entry(RnNodeKind kind) {
    return kind <= RN_NODE_FUNCTION;
}

/* The nodes that only a brain has. */
static inline bool rn_node_kind_is_part_of_brain(RnNodeKind kind) {
    return kind >= RN_NODE_MACHINE && kind <= RN_NODE_SUBTREE;
}

/* What a brain can have at its top. */
static inline bool rn_node_kind_is_root(RnNodeKind kind) {
    return kind == RN_NODE_TREE || kind == RN_NODE_MACHINE;
}

static inline bool rn_node_kind_is_composite(RnNodeKind kind) {
    return kind >= RN_NODE_IN_ORDER && kind <= RN_NODE_PARALLEL;
}

static inline bool rn_node_kind_is_decorator(RnNodeKind kind) {
    return kind >= RN_NODE_INVERT && kind <= RN_NODE_SCORE;
}

/* The Flow nodes that can be leaves of a tree by themselves. A call must be of an action or a condition. */
static inline bool rn_node_kind_is_flow_leaf(RnNodeKind kind) {
    return (kind >= RN_NODE_CALL && kind <= RN_NODE_SET) ||
           (kind >= RN_NODE_WAIT_UNTIL && kind <= RN_NODE_WAIT_FOR_ALL);
}

/* Whether one node of a brain can be another's parent. */
bool rn_node_kind_can_hold(RnNodeKind parent, RnNodeKind child);

/* The run exits of a task and a state, and the inputs of a state and a transition, in order. */
enum {
    RN_TASK_RUN,
    RN_TASK_ABORTED,
};

enum {
    RN_STATE_ENTER,
    RN_STATE_TICK,
    RN_STATE_EXIT,
    RN_MOST_BODIES,
};

enum {
    RN_STATE_MINIMUM_TIME,
    RN_STATE_INTERRUPTIBLE,
    RN_STATE_CAN_ENTER,
    RN_STATE_CAN_LEAVE,
};

enum {
    RN_TRANSITION_ON,
    RN_TRANSITION_AFTER,
    RN_TRANSITION_TRIGGER,
    RN_TRANSITION_OUTCOME,
    RN_TRANSITION_WHEN,
};

static inline bool rn_node_kind_is_loop(RnNodeKind kind) {
    return kind >= RN_NODE_REPEAT && kind <= RN_NODE_WHILE;
}

/* Do Once and its kin, which remember something for each object. */
static inline bool rn_node_kind_is_latch(RnNodeKind kind) {
    return kind >= RN_NODE_ONCE && kind <= RN_NODE_THROTTLE;
}

static inline bool rn_node_kind_sets_latch(RnNodeKind kind) {
    return kind >= RN_NODE_RESET && kind <= RN_NODE_TOGGLE_GATE;
}

static inline bool rn_node_kind_waits_for_event(RnNodeKind kind) {
    return kind >= RN_NODE_WAIT_FOR_EVENT && kind <= RN_NODE_WAIT_FOR_ALL;
}

static inline bool rn_node_kind_is_arithmetic(RnNodeKind kind) {
    return kind >= RN_NODE_ADD && kind <= RN_NODE_REMAINDER;
}

static inline bool rn_node_kind_is_comparison(RnNodeKind kind) {
    return kind >= RN_NODE_EQUAL && kind <= RN_NODE_AT_LEAST;
}

/* What an arithmetic node gives, exactly as play would. NaN where play would fault, and for other kinds. */
double rn_fold_arithmetic(RnNodeKind kind, double a, double b);

/* A comparison, And, Or or Not. */
static inline bool rn_node_kind_is_test(RnNodeKind kind) {
    return (kind >= RN_NODE_EQUAL && kind <= RN_NODE_OR) || kind == RN_NODE_NOT;
}
