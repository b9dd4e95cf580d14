/* What watchable code has for a debugger: MARK instructions, which do nothing until they are probed.
 *
 * A mark belongs to the node that its origin names. Its label is a letter for its kind, and then a line for each name.
 * A node is open from its first mark to its exit, so whatever happens in between is its doing.
 *
 * A graph of the manifest also gains "nodeStates", which maps the id of each node that keeps state, such as Do Once, to
 * the first of its variables in the shape. That lets the state outlive an edit. */
#pragma once

typedef enum {
    /* A run is about to do the node. Names and values are the locals in view, the latest first. */
    RN_MARK_NODE = 'n',
    RN_MARK_EVENT = 'e',
    RN_MARK_STATE = 's',
    /* The node has these outputs. The names are pins' ids. */
    RN_MARK_VALUES = 'v',
    /* The node is done. If a run wire is taken, the one name is its exit's id. */
    RN_MARK_EXIT = 'x',
    /* It follows a call, and keeps the caller's locals for the call stack to show. */
    RN_MARK_CALLER = 'c',
    /* An event has been raised, and its filter is about to be asked. */
    RN_MARK_FILTER = 'f',
} RnMarkKind;

enum {
    RN_MAX_MARK_VALUES = 24
};

/* The message that the console's formulas and actions are compiled as handlers of. */
#define RN_CONSOLE_MESSAGE "runnelConsole"

typedef struct {
    const char *file; /* Of the graph that it is to be part of. */
    const char *text;
    /* For a formula, the locals that it may read, as in "i: number, item: Item". NULL makes the text statements. */
    const char *parameters;
} RnConsoleRequest;
