/* The tree that text parses into. It lasts only until it has been lowered into nodes. Lists are linked by `next`. */
#pragma once

#include "graph/check/node-types.h"
#include "graph/model/arena.h"

typedef enum {
    RN_EXPRESSION_LITERAL,
    RN_EXPRESSION_NAME,
    RN_EXPRESSION_MEMBER,   /* base.name */
    RN_EXPRESSION_INDEX,    /* base[items] */
    RN_EXPRESSION_CALL,     /* base(items) */
    RN_EXPRESSION_AWAIT,    /* await base(items) */
    RN_EXPRESSION_OPERATOR, /* On its items. */
    RN_EXPRESSION_FORMAT,
    RN_EXPRESSION_LIST,
    RN_EXPRESSION_MAP, /* Its items are keys and values in turn. */
} RnExpressionKind;

typedef struct RnExpression RnExpression;

struct RnExpression {
    RnExpressionKind kind;
    RnNodeKind operator_kind;
    unsigned line, depth;
    bool is_built_in; /* @name passes over the designer's own names. */
    bool is_changed;  /* It is, or holds, what an assignment or an action changes. */
    const char *name;
    const char *label; /* Of a named argument. */
    const char *alias; /* Of a payload entry: amount as hit. */
    const RnType *type;
    JsonNode *literal;
    RnExpression *base, *items, *next;
    const char *start, *end; /* Its spelling, if it is whole and in a brain, where it may become a formula. */
};

typedef enum {
    RN_STATEMENT_NODE, /* One of `node_kind`, whose inputs are `values` and whose outputs are `names`. */
    RN_STATEMENT_EXPRESSION,
    RN_STATEMENT_ASSIGN, /* `target`, by the arithmetic of `node_kind` or plainly. */
    RN_STATEMENT_VALUE,  /* Names a value node, so that several can read it. */
    RN_STATEMENT_LABEL,
    RN_STATEMENT_GOTO,
    RN_STATEMENT_END,
    RN_STATEMENT_PART,   /* Of a brain: one of `node_kind`, with an arm for each exit. */
    RN_STATEMENT_AHEAD,  /* At the top level: a result that is read before the text names it. */
    RN_STATEMENT_UNUSED, /* At the top level: nodes that nothing leads to. */
} RnStatementKind;

typedef struct RnStatement RnStatement;

/* A block, and the condition or case that leads to it. In a state, `test` names the tick's length. */
typedef struct RnArm {
    RnExpression *test;
    RnStatement *body;
    struct RnArm *next;
} RnArm;

struct RnStatement {
    RnStatementKind kind;
    RnNodeKind node_kind;
    unsigned line;
    const char *subject, *type, *comment;
    RnExpression *target, *values, *names;
    RnArm *arms;
    RnStatement *parts; /* Its children, in a brain. */
    /* Of an event. */
    const char *mode, *event_name;
    bool hears_any_object;
    RnStatement *next;
};

struct RnSyntax {
    RnArena *arena;
    RnStatement *entries;
};

/* NULL after reporting. */
RnExpression *rn_parse_formula(RnArena *arena, const char *formula, RnPlace place, RnDiagnostics *diagnostics);

/* How tightly operators bind. */
typedef enum {
    RN_BINDS_OR = 1,
    RN_BINDS_AND,
    RN_BINDS_NOT,
    RN_BINDS_COMPARISON,
    RN_BINDS_SUM,
    RN_BINDS_PRODUCT,
    RN_BINDS_SIGN,
    RN_BINDS_PRIMARY,
} RnBinding;

/* The word that a node of a tree or machine starts with. */
const char *rn_part_keyword(RnNodeKind kind);
RnBinding rn_operator_binding(RnNodeKind kind);
unsigned rn_expressions_count(const RnExpression *first);
void rn_expression_mark_changed(RnExpression *expression);
