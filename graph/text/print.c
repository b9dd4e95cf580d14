/* Prints a graph's run wires as blocks. A node that one wire leads to is printed there. One that several lead to
 * follows the statement that dominates it, which gives `if` its usual shape. Any other wire becomes a goto. */
#include "graph/text/printer.h"
#include "graph/text/text.h"
#include "runtime/schema/i18n.h"

enum {
    /* Deeper blocks are moved to the end of their entry, which keeps the text inside the nesting limit. */
    DEEPEST = 50
};

typedef struct {
    unsigned forward_wires;
    unsigned label; /* 0 unless a goto leads here. */
    bool is_placed;
} Spot;

typedef struct RnBlocks {
    RnTextPrinter *printer;
    RnFlowStep *steps; /* By vertex. */
    RnFlowStep *root;  /* Leads to every entry, and to the nodes that nothing else does. */
    Spot *spots;       /* By step. */
    unsigned label_count;
    GQueue deferred;
} Blocks;

/* What follows a statement: the next node to print in line, and whether the text runs on into what comes next. */
typedef struct {
    RnFlowStep *step;
    bool falls;
} Tail;

static bool print_block(Blocks *blocks, const RnFlowStep *from, RnFlowStep *first, const RnFlowStep *follower);

static void print_line(RnTextPrinter *printer, const char *text) {
    rn_print_indent(printer);
    RN_PRINT(printer, "%s\n", text);
}

static bool is_in_line(const Blocks *blocks, const RnFlowStep *from, const RnFlowStep *to) {
    return to && to->dominator == from && blocks->spots[to->index].forward_wires == 1 &&
           blocks->printer->indent < DEEPEST;
}

/* Follows a wire, where running off the end of the block would lead to `follower`. */
static Tail follow(Blocks *blocks, const RnFlowStep *from, RnFlowStep *to, const RnFlowStep *follower) {
    RnTextPrinter *printer = blocks->printer;
    if (to == follower)
        return (Tail){NULL, true};
    if (is_in_line(blocks, from, to))
        return (Tail){to, true};
    rn_print_indent(printer);
    if (!to) {
        RN_PUT(printer, "end\n");
        return (Tail){0};
    }
    Spot *spot = &blocks->spots[to->index];
    spot->label = spot->label ? spot->label : ++blocks->label_count;
    RN_PRINT(printer, "goto place%u\n", spot->label);
    if (!spot->is_placed) {
        spot->is_placed = true;
        g_queue_push_tail(&blocks->deferred, to);
    }
    return (Tail){0};
}

static bool print_arm(Blocks *blocks, const RnFlowStep *step, unsigned exit, const RnFlowStep *follower) {
    RnTextPrinter *printer = blocks->printer;
    RN_PUT(printer, " {\n");
    printer->indent++;
    bool falls = print_block(blocks, step, step->next[exit], follower);
    printer->indent--;
    rn_print_indent(printer);
    RN_PUT(printer, "}");
    return falls;
}

static bool is_test(const RnFlowStep *step) {
    return step->vertex->form->kind == RN_NODE_BRANCH || step->vertex->form->is_condition;
}

static const char *comment_of(const RnVertex *vertex) {
    return rn_settings_get_string(vertex->node->settings, "comment", NULL);
}

/* Whether the step can be the test of an `else if`: nothing may have to be printed before or after it. */
static bool can_chain(Blocks *blocks, const RnFlowStep *from, const RnFlowStep *step) {
    if (!is_in_line(blocks, from, step) || !is_test(step) || blocks->spots[step->index].label ||
        comment_of(step->vertex))
        return false;
    for (const RnFlowStep *inner = step->first_dominated; inner; inner = inner->next_dominated)
        if (blocks->spots[inner->index].forward_wires > 1)
            return false;
    return true;
}

/* Prints " else if …" for a test, unless its inputs need statements of their own, which then open an `else` block. */
static bool print_else_if(Blocks *blocks, const RnFlowStep *step) {
    RnTextPrinter *printer = blocks->printer;
    if (rn_has_shared_values(printer, step->vertex))
        return false;
    blocks->spots[step->index].is_placed = true;
    RN_PUT(printer, " else if ");
    rn_print_head(printer, step->vertex, false);
    return true;
}

/* The head has been printed. */
static Tail print_two_ways(Blocks *blocks, const RnFlowStep *step, const RnFlowStep *follower) {
    RnTextPrinter *printer = blocks->printer;
    bool falls = print_arm(blocks, step, 0, follower);
    while (falls && is_test(step) && can_chain(blocks, step, step->next[1]) && print_else_if(blocks, step->next[1])) {
        step = step->next[1];
        print_arm(blocks, step, 0, follower);
    }
    if (falls && step->next[1] != follower) {
        RN_PUT(printer, " else");
        print_arm(blocks, step, 1, follower);
    }
    RN_PUT(printer, "\n");
    return falls ? (Tail){NULL, true} : follow(blocks, step, step->next[1], follower);
}

static Tail print_switch(Blocks *blocks, const RnFlowStep *step, const RnFlowStep *follower) {
    RnTextPrinter *printer = blocks->printer;
    unsigned last = step->next_count - 1;
    bool falls = step->next[last] == follower;
    RN_PUT(printer, " {\n");
    printer->indent++;
    for (unsigned i = 0; i < last + (step->next[last] != follower); i++) {
        rn_print_indent(printer);
        RN_PUT(printer, i < last ? "case " : "else");
        if (i < last)
            rn_print_input(printer, &step->vertex->inputs[i + 1], RN_BINDS_OR);
        falls |= print_arm(blocks, step, i, follower);
        RN_PUT(printer, "\n");
    }
    printer->indent--;
    print_line(printer, "}");
    return (Tail){NULL, falls};
}

static Tail print_statement(Blocks *blocks, const RnFlowStep *step, const RnFlowStep *follower) {
    RnTextPrinter *printer = blocks->printer;
    const RnVertex *vertex = step->vertex;
    RnNodeKind kind = vertex->form->kind;
    if (kind == RN_NODE_REROUTE_RUN) {
        /* A label needs a node, or a loop of nothing but bends would be lost. */
        if (blocks->spots[step->index].label)
            print_line(printer, "sequence { }");
        return follow(blocks, step, step->next[0], follower);
    }
    bool has_blocks = kind == RN_NODE_BRANCH || kind == RN_NODE_SWITCH || kind == RN_NODE_SEQUENCE ||
                      rn_node_kind_is_loop(kind) || rn_node_kind_is_latch(kind);
    bool forks = !has_blocks && step->next_count == 2 && step->next[0] != step->next[1];
    rn_print_shared_values(printer, vertex);
    rn_print_comment(printer, "///", comment_of(vertex));
    rn_print_indent(printer);
    RN_PUT(printer, is_test(step) && (has_blocks || forks) ? "if " : "");
    rn_print_head(printer, vertex, forks);
    if (forks && !is_test(step)) {
        RN_PUT(printer, "\n");
        rn_print_indent(printer);
        RN_PRINT(printer, "if %s", rn_declare_output(printer, vertex, 0, true));
    }
    if (kind == RN_NODE_SWITCH)
        return print_switch(blocks, step, follower);
    if (forks || kind == RN_NODE_BRANCH || rn_node_kind_is_latch(kind))
        return print_two_ways(blocks, step, follower);
    bool falls = false;
    for (unsigned i = 0; has_blocks && i < (kind == RN_NODE_SEQUENCE ? step->next_count : 1); i++)
        falls = print_arm(blocks, step, i, kind == RN_NODE_SEQUENCE && i == step->next_count - 1 ? follower : NULL);
    RN_PUT(printer, "\n");
    if (step->next_count == 0 || kind == RN_NODE_SEQUENCE)
        return (Tail){NULL, falls};
    return follow(blocks, step, step->next[step->next_count - 1], follower);
}

/* The joins that a step dominates are printed after it, the earliest first. */
static void push_joins(Blocks *blocks, const RnFlowStep *step, GPtrArray *joins) {
    unsigned position = joins->len;
    for (RnFlowStep *inner = step->first_dominated; inner; inner = inner->next_dominated) {
        if (blocks->spots[inner->index].forward_wires > 1) {
            blocks->spots[inner->index].is_placed = true;
            g_ptr_array_insert(joins, (int)position, inner);
        }
    }
}

/* Returns whether the text can run off its end. */
static bool print_from(Blocks *blocks, Tail tail, const RnFlowStep *follower) {
    g_autoptr(GPtrArray) joins = g_ptr_array_new();
    while (tail.step || joins->len > 0) {
        const RnFlowStep *step = tail.step ? tail.step : g_ptr_array_steal_index(joins, joins->len - 1);
        Spot *spot = &blocks->spots[step->index];
        spot->is_placed = true;
        if (spot->label) {
            rn_print_indent(blocks->printer);
            RN_PRINT(blocks->printer, "label place%u\n", spot->label);
        }
        push_joins(blocks, step, joins);
        tail = print_statement(blocks, step, joins->len > 0 ? joins->pdata[joins->len - 1] : follower);
    }
    return tail.falls;
}

static bool print_block(Blocks *blocks, const RnFlowStep *from, RnFlowStep *first, const RnFlowStep *follower) {
    return print_from(blocks, follow(blocks, from, first, follower), follower);
}

/* Entries */

void rn_begin_printing_entry(RnTextPrinter *printer, const RnUserFunction *function) {
    printer->entry++;
    printer->function = function;
    if (!printer->shares_names)
        g_hash_table_remove_all(printer->taken);
}

static void begin_entry(RnTextPrinter *printer, const RnUserFunction *function) {
    rn_begin_printing_entry(printer, function);
    RN_PUT(printer, printer->out->len > 0 ? "\n" : "");
}

void rn_print_values_ahead(RnTextPrinter *printer, const RnVertex *vertex) {
    if (!rn_has_shared_values(printer, vertex))
        return;
    RN_PUT(printer, "unused {\n");
    printer->indent++;
    rn_print_shared_values(printer, vertex);
    printer->indent--;
    RN_PUT(printer, "}\n");
}

static void print_entry_head(RnTextPrinter *printer, const RnVertex *entry) {
    if (entry->form->kind == RN_NODE_FUNCTION) {
        rn_print_function_head(printer, entry->form->function);
        rn_declare_parameters(printer, entry);
        return;
    }
    rn_print_values_ahead(printer, entry);
    rn_print_comment(printer, "///", comment_of(entry));
    rn_print_head(printer, entry, false);
}

/* Prints what was put off while a block was printed, and closes the block. */
static void close_entry(Blocks *blocks, bool falls) {
    RnTextPrinter *printer = blocks->printer;
    while (!g_queue_is_empty(&blocks->deferred)) {
        if (falls)
            print_line(printer, "end");
        falls = print_from(blocks, (Tail){g_queue_pop_head(&blocks->deferred)}, NULL);
    }
    printer->indent--;
    rn_print_indent(printer);
    RN_PUT(printer, "}\n");
}

void rn_print_body(RnTextPrinter *printer, const RnVertex *vertex, unsigned exit) {
    const RnFlowStep *step = &printer->blocks->steps[vertex->index];
    RN_PUT(printer, " {\n");
    printer->indent++;
    close_entry(printer->blocks, print_block(printer->blocks, step, step->next[exit], NULL));
}

static void print_entry(Blocks *blocks, RnFlowStep *step) {
    RnTextPrinter *printer = blocks->printer;
    const RnForm *form = step->vertex->form;
    begin_entry(printer, form->kind == RN_NODE_FUNCTION ? form->function : NULL);
    if (rn_node_kind_is_entry(form->kind)) {
        print_entry_head(printer, step->vertex);
        rn_print_body(printer, step->vertex, 0);
        return;
    }
    RN_PUT(printer, "unused {\n");
    printer->indent++;
    close_entry(blocks, print_from(blocks, (Tail){step}, NULL));
}

static void print_unused_values(RnTextPrinter *printer) {
    for (unsigned i = 0; i < printer->analysis->graph->graph->nodes->len; i++) {
        RnVertex *vertex = printer->analysis->vertices->pdata[i];
        unsigned readers = 0;
        for (unsigned output = 0; output < vertex->form->output_count; output++)
            readers += vertex->outputs[output].readers;
        if (vertex->form->runs || vertex->branch || vertex->form->output_count == 0 || readers > 0)
            continue;
        begin_entry(printer, NULL);
        RN_PUT(printer, "unused {\n");
        printer->indent++;
        rn_print_shared_values(printer, vertex);
        rn_print_indent(printer);
        RN_PUT(printer, "value _ = ");
        rn_print_input(printer, &(RnVertexInput){.from = vertex}, RN_BINDS_OR);
        printer->indent--;
        RN_PUT(printer, "\n}\n");
    }
}

static void print_graph(Blocks *blocks, unsigned step_count) {
    RnTextPrinter *printer = blocks->printer;
    g_string_truncate(printer->out, 0);
    g_string_truncate(printer->aheads, 0);
    g_hash_table_remove_all(printer->names);
    g_hash_table_remove_all(printer->taken);
    printer->function = NULL;
    const GPtrArray *functions = printer->analysis->graph->function_list;
    for (unsigned i = 0; i < functions->len; i++)
        for (const RnParameter *parameter = ((RnUserFunction *)functions->pdata[i])->member->parameters; parameter->id;
             parameter++)
            g_hash_table_insert(printer->taken, (char *)parameter->id, NULL);
    for (unsigned i = 0; i < step_count; i++)
        blocks->spots[i].is_placed = false;
    rn_print_declarations(printer);
    size_t declared = printer->out->len;
    rn_print_brain(printer);
    for (unsigned i = 0; i < blocks->root->next_count; i++)
        if (!blocks->spots[blocks->root->next[i]->index].is_placed && !blocks->root->next[i]->vertex->branch)
            print_entry(blocks, blocks->root->next[i]);
    print_unused_values(printer);
    g_string_insert(printer->out, (gssize)declared, printer->aheads->str);
}

static void flood(RnFlowStep *first, bool *is_reached) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, first); pending->len > 0;) {
        const RnFlowStep *step = g_ptr_array_steal_index(pending, pending->len - 1);
        for (unsigned i = 0; step && !is_reached[step->vertex->index] && i < step->next_count; i++)
            g_ptr_array_add(pending, step->next[i]);
        if (step)
            is_reached[step->vertex->index] = true;
    }
}

/* One step for each run node, joined as the wires are. */
static void make_steps(Blocks *blocks, RnArena *arena, const GPtrArray *vertices) {
    RnFlowStep *steps = blocks->steps = RN_NEW(arena, RnFlowStep, vertices->len);
    RnFlowStep *root = blocks->root = RN_MAKE(arena, RnFlowStep, .next = RN_NEW(arena, RnFlowStep *, vertices->len));
    for (unsigned i = 0; i < vertices->len; i++) {
        RnVertex *vertex = vertices->pdata[i];
        steps[i] = (RnFlowStep){vertex, .next_count = vertex->form->exit_count,
                                RN_NEW(arena, RnFlowStep *, vertex->form->exit_count)};
        for (unsigned exit = 0; exit < vertex->form->exit_count; exit++)
            steps[i].next[exit] = vertex->exits[exit] ? &steps[vertex->exits[exit]->index] : NULL;
    }
    bool *is_reached = RN_NEW(arena, bool, vertices->len);
    /* Entries, then the starts of unused rows, then any node of an unused circle. */
    for (unsigned round = 0; round < 3; round++) {
        for (unsigned i = 0; i < vertices->len; i++) {
            const RnVertex *vertex = vertices->pdata[i];
            bool is_due = round == 0 ? rn_node_kind_is_entry(vertex->form->kind) || vertex->branch
                                     : round == 2 || vertex->run_wire_count == 0;
            if (vertex->form->runs && is_due && !is_reached[i]) {
                root->next[root->next_count++] = &steps[i];
                flood(&steps[i], is_reached);
            }
        }
    }
}

static bool is_unspellable(const RnDiagnostic *diagnostic) {
    return diagnostic->problem == RN_PROBLEM_BAD_WIRE || diagnostic->problem == RN_PROBLEM_LIMIT;
}

static bool can_spell(const RnAnalysis *analysis, const RnDiagnostics *problems) {
    for (unsigned i = 0; i < analysis->vertices->len; i++)
        if (((RnVertex *)analysis->vertices->pdata[i])->form->kind == RN_NODE_UNKNOWN)
            return false;
    for (unsigned i = 0; i < problems->len; i++)
        if (is_unspellable(problems->pdata[i]))
            return false;
    return !analysis->graph->is_partial;
}

char *rn_text_print(RnScope *scope, const RnGraph *graph, RnDiagnostics *diagnostics) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, problems);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) aheads = g_string_new(NULL);
    RnArena *arena = analysis->arena;
    RnTextPrinter printer = {analysis,
                             scope,
                             arena,
                             out,
                             aheads,
                             .failed = !can_spell(analysis, problems),
                             .names = rn_arena_new_pointer_table(arena),
                             .taken = rn_arena_new_name_table(arena)};
    if (!printer.failed) {
        Blocks blocks = {&printer};
        printer.blocks = &blocks;
        make_steps(&blocks, arena, analysis->vertices);
        const RnFlow *flow = rn_flow_search(arena, blocks.root, NULL, NULL);
        blocks.spots = RN_NEW(arena, Spot, flow->step_count);
        for (unsigned i = 0; i < flow->step_count; i++)
            for (const RnEdge *edge = flow->steps[i]->predecessors; edge; edge = edge->next)
                blocks.spots[i].forward_wires += edge->from->index < i;
        /* A try shows which nodes need labels and whether entries share names, and those change the next try. */
        for (bool is_settled = false; !is_settled;) {
            unsigned label_count = blocks.label_count;
            printer.shares_names = printer.should_share_names;
            print_graph(&blocks, flow->step_count);
            is_settled = label_count == blocks.label_count && printer.shares_names == printer.should_share_names;
        }
    }
    if (!printer.failed)
        return g_string_free(g_steal_pointer(&out), FALSE);
    rn_diagnostics_absorb(diagnostics, g_steal_pointer(&problems));
    rn_report(diagnostics, RN_PROBLEM_UNKNOWN_NODE, (RnPlace){graph->file},
              _("This graph has parts that mean nothing, so it cannot be written as text. Mend its problems first."));
    return NULL;
}
