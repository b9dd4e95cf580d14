/* Prints the line that each run node starts with. */
#include "graph/model/brain.h"
#include "graph/text/printer.h"
#include "runtime/schema/json.h"

#include <string.h>

static void print_input(RnTextPrinter *printer, const char *before, const RnVertexInput *input) {
    RN_PUT(printer, before);
    rn_print_input(printer, input, RN_BINDS_OR);
}

static void print_output(RnTextPrinter *printer, const char *before, const RnVertex *vertex, unsigned output) {
    const char *name = rn_declare_output(printer, vertex, output, false);
    if (strcmp(name, "_") != 0)
        RN_PRINT(printer, "%s%s", before, name);
}

static void print_event_name(RnTextPrinter *printer, const RnForm *form) {
    if (!form->owner.descriptor)
        RN_PUT(printer, "message ");
    else if (form->owner.descriptor->kind != RN_DESCRIPTOR_OBJECT)
        RN_PRINT(printer, "%s.", form->owner.key);
    RN_PUT(printer, form->event->id);
}

void rn_print_title(RnTextPrinter *printer, const char *before, const char *title) {
    const char *quote = rn_is_identifier(title) ? "" : "\"";
    RN_PRINT(printer, "%s%s", before, quote);
    rn_print_string(printer, title);
    RN_PUT(printer, quote);
}

/* Events */

static void print_heard_event(RnTextPrinter *printer, const RnVertex *event) {
    const RnForm *form = event->form;
    unsigned first_payload = form->output_count - rn_parameters_count(form->event->payload);
    print_event_name(printer, form);
    size_t length = printer->out->len;
    RN_PUT(printer, "(");
    rn_print_arguments(printer, event, form->has_target,
                       form->input_count > form->has_target && event->inputs[form->has_target].from);
    for (unsigned i = first_payload; i < form->output_count; i++) {
        const char *name = rn_declare_output(printer, event, i, false), *id = form->outputs[i].id;
        if (strcmp(name, "_") != 0)
            RN_PRINT(printer, "%s%s%s%s", printer->out->len > length + 1 ? ", " : "", id,
                     strcmp(name, id) != 0 ? " as " : "", strcmp(name, id) != 0 ? name : "");
    }
    if (printer->out->len > length + 1)
        RN_PUT(printer, ")");
    else
        g_string_truncate(printer->out, length);
    if (first_payload > 0) {
        const char *source = rn_declare_output(printer, event, 0, false);
        RN_PUT(printer, " of any");
        if (strcmp(source, "_") != 0)
            RN_PRINT(printer, "(%s)", source);
    } else if (form->has_target && event->inputs[0].is_set) {
        length = RN_PUT(printer, " of ")->len;
        print_input(printer, "", event->inputs);
        if (g_str_has_prefix(printer->out->str + length, "any"))
            g_string_append_c(g_string_insert_c(printer->out, (gssize)length, '('), ')');
    }
}

static void print_event(RnTextPrinter *printer, const RnVertex *event) {
    RnNodeKind kind = event->form->kind;
    RN_PUT(printer, kind == RN_NODE_WHEN ? "" : "on ");
    if (event->form->event)
        print_heard_event(printer, event);
    else
        print_input(printer,
                    kind == RN_NODE_WHEN    ? "when "
                    : kind == RN_NODE_EVERY ? "every "
                                            : "change ",
                    event->inputs);
    if (kind == RN_NODE_ON_CHANGE)
        print_output(printer, " from ", event, 0);
    const RnParameter *modes = rn_node_types[kind].settings;
    int mode = rn_parameter_find_choice(modes, rn_settings_get_string(event->node->settings, modes->id, ""));
    if (mode > 0)
        RN_PRINT(printer, " %s", modes->choices[mode]);
    const char *name = rn_settings_get_string(event->node->settings, "name", "");
    if (*name)
        rn_print_title(printer, " as ", name);
}

/* Actions */

static void print_call(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    if (!rn_node_kind_waits_for_event(form->kind)) {
        RN_PUT(printer, form->kind == RN_NODE_AWAIT ? "await " : "");
        rn_print_call(printer, vertex, true);
        return;
    }
    rn_print_built_in(printer, rn_node_kind_type(form->kind));
    RN_PUT(printer, "(");
    print_event_name(printer, form);
    size_t length = RN_PUT(printer, ", ")->len;
    rn_print_arguments(printer, vertex, 0, true);
    g_string_truncate(printer->out, printer->out->len > length ? printer->out->len : length - strlen(", "));
    RN_PUT(printer, ")");
}

/* The names come first in the text, but must be declared after the inputs have been printed. */
static void insert_let(RnTextPrinter *printer, size_t position, const RnVertex *vertex, bool needs_first,
                       const char *type) {
    g_autoptr(GString) names = g_string_new(NULL);
    size_t needed = 0;
    unsigned count = vertex->form->is_condition ? 0 : vertex->form->output_count, needed_count = 0;
    for (unsigned i = 0; i < count; i++) {
        const char *name = rn_declare_output(printer, vertex, i, i == 0 && needs_first);
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", name);
        if (strcmp(name, "_") != 0 || vertex->form->kind == RN_NODE_LET) {
            needed = names->len;
            needed_count = i + 1;
        }
    }
    if (needed_count == 0)
        return;
    g_autofree char *let = g_strdup_printf("let %s%.*s%s%s%s = ", needed_count > 1 ? "(" : "", (int)needed, names->str,
                                           needed_count > 1 ? ")" : "", type ? ": " : "", type ? type : "");
    g_string_insert(printer->out, (gssize)position, let);
}

static void print_let(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnVertexInput *input = vertex->inputs;
    bool is_typed = vertex->form->type || (input->literal && rn_literal_needs_type(input->type, input->literal));
    size_t position = printer->out->len;
    print_input(printer, "", input);
    insert_let(printer, position, vertex, false, is_typed ? rn_scope_spell_type(printer->scope, input->type) : NULL);
}

static void print_set(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    if (form->field)
        rn_print_access(printer, vertex);
    else
        rn_print_input(printer, vertex->inputs, RN_BINDS_PRIMARY);
    RN_PRINT(printer, " %s", form->combine == RN_NODE_SET ? "" : rn_node_types[form->combine].symbol);
    print_input(printer, "= ", &vertex->inputs[form->input_count - 1]);
}

static void print_return(RnTextPrinter *printer, const RnVertex *vertex) {
    RN_PUT(printer, "return");
    if (vertex->form->kind == RN_NODE_FINISH)
        printer->failed |= !rn_graph_is_brain(printer->analysis->graph->graph) || printer->function;
    else if (vertex->form->input_count > 0 && vertex->form->function != printer->function)
        RN_PRINT(printer, " in %s:", vertex->form->member->id);
    for (unsigned i = 0; i < vertex->form->input_count; i++)
        print_input(printer, i > 0 ? ", " : " ", &vertex->inputs[i]);
}

static void print_send(RnTextPrinter *printer, const RnVertex *vertex) {
    RN_PRINT(printer, "%s %s(", rn_node_kind_type(vertex->form->kind), vertex->form->event->id);
    rn_print_arguments(printer, vertex, vertex->form->has_target, false);
    RN_PUT(printer, ")");
    if (vertex->form->has_target)
        print_input(printer, " to ", vertex->inputs);
}

static void print_for(RnTextPrinter *printer, const RnVertex *vertex) {
    size_t position = RN_PUT(printer, "for ")->len;
    print_input(printer, vertex->form->kind == RN_NODE_FOR ? " from " : " in ", vertex->inputs);
    if (vertex->form->kind == RN_NODE_FOR) {
        print_input(printer, " to ", &vertex->inputs[1]);
        if (vertex->inputs[2].is_set)
            print_input(printer, " step ", &vertex->inputs[2]);
    }
    const char *first = rn_declare_output(printer, vertex, 0, false);
    const char *second = vertex->form->kind == RN_NODE_FOR ? "_" : rn_declare_output(printer, vertex, 1, false);
    g_autofree char *names = strcmp(second, "_") == 0 ? g_strdup(first) : g_strdup_printf("%s, %s", first, second);
    g_string_insert(printer->out, (gssize)position, names);
}

/* The node's type as a keyword, then its input and its name if it has them. */
static void print_plain(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    RN_PUT(printer, rn_node_kind_type(form->kind));
    if (form->input_count > 0)
        print_input(printer, " ", vertex->inputs);
    if (form->kind == RN_NODE_REPEAT)
        print_output(printer, " as ", vertex, 0);
    bool is_setter = rn_node_kind_sets_latch(form->kind);
    if (is_setter || (form->name && rn_node_kind_is_latch(form->kind))) {
        printer->failed |= !form->name || !rn_is_identifier(form->name);
        RN_PRINT(printer, "%s %s", is_setter ? "" : " as", form->name ? form->name : "");
    }
}

void rn_print_head(RnTextPrinter *printer, const RnVertex *vertex, bool forks) {
    RnNodeKind kind = vertex->form->kind;
    size_t position = printer->out->len;
    if (kind < RN_NODE_FUNCTION) {
        print_event(printer, vertex);
    } else if (kind == RN_NODE_CALL || kind == RN_NODE_AWAIT || rn_node_kind_waits_for_event(kind)) {
        print_call(printer, vertex);
        insert_let(printer, position, vertex, forks, NULL);
    } else if (kind == RN_NODE_SEND || kind == RN_NODE_BROADCAST) {
        print_send(printer, vertex);
    } else if (kind == RN_NODE_LET) {
        print_let(printer, vertex);
    } else if (kind == RN_NODE_SET) {
        print_set(printer, vertex);
    } else if (kind == RN_NODE_RETURN || kind == RN_NODE_FINISH) {
        print_return(printer, vertex);
    } else if (kind == RN_NODE_FOR || kind == RN_NODE_FOR_EACH) {
        print_for(printer, vertex);
    } else if (kind == RN_NODE_WAIT_UNTIL) {
        rn_print_built_in(printer, rn_node_kind_type(kind));
        print_input(printer, "(", vertex->inputs);
        RN_PUT(printer, ")");
    } else if (kind == RN_NODE_BRANCH) {
        print_input(printer, "", vertex->inputs);
    } else {
        print_plain(printer, vertex);
    }
}
