#include "graph/draw/flow-diagram.h"

#include "graph/draw/glyph.h"
#include "graph/project/summary.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <string.h>

const char *const rn_frame_colors[] = {"grey", "red", "orange", "yellow", "green", "teal", "blue", "purple", NULL};

RnHue rn_hue_of_role(RnNodeRole role) {
    static const RnHue hues[] = {
        [RN_ROLE_EVENT] = RN_HUE_RED,      [RN_ROLE_CONDITION] = RN_HUE_YELLOW, [RN_ROLE_ACTION] = RN_HUE_BLUE,
        [RN_ROLE_CONTROL] = RN_HUE_PURPLE, [RN_ROLE_VALUE] = RN_HUE_GREEN,      [RN_ROLE_UNKNOWN] = RN_HUE_GREY,
    };
    return hues[role];
}

RnParameter rn_pin_parameter(const RnPin *pin) {
    RnParameter parameter = pin->about ? *pin->about : (RnParameter){.id = pin->id};
    parameter.type = pin->type;
    return parameter;
}

const char *rn_pin_unset_text(const RnPin *pin) {
    return pin->is_optional ? _("Any") : pin->is_place ? "…" : NULL;
}

/* Boxes */

/* Shows a sound bool or colour as itself. */
static void picture_chip(RnChip *chip, const RnParameter *parameter, JsonNode *literal) {
    if (parameter->type->kind != RN_TYPE_BOOL && parameter->type->kind != RN_TYPE_COLOR)
        return;
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) clean =
        literal ? rn_literal_clean(parameter, literal, &problem) : rn_literal_default(parameter);
    if (clean && parameter->type->kind == RN_TYPE_BOOL) {
        chip->kind = RN_CHIP_TOGGLE;
        chip->is_on = json_node_get_boolean(clean);
    } else if (clean && rn_color_parse(json_node_get_string(clean), &chip->color)) {
        chip->kind = RN_CHIP_COLOR;
    }
}

RnChip rn_chip_of_pin(RnDiagram *diagram, const RnPin *pin, const RnPinValue *value) {
    if (value && value->formula)
        return (RnChip){.kind = RN_CHIP_FORMULA, .text = rn_diagram_keep(diagram, value->formula)};
    RnChip chip = {.kind = RN_CHIP_TEXT, .is_default = !value};
    if (!value && rn_pin_unset_text(pin)) {
        chip.text = rn_pin_unset_text(pin);
        return chip;
    }
    RnParameter parameter = rn_pin_parameter(pin);
    g_autofree char *summary = rn_literal_summary(&parameter, value ? value->literal : NULL);
    chip.text = rn_diagram_keep(diagram, summary);
    picture_chip(&chip, &parameter, value ? value->literal : NULL);
    return chip;
}

static void describe_port(RnDiagram *diagram, RnPort *port, const RnPin *pin, const RnNode *node, bool is_output) {
    /* An output goes by the name that formulas know it by, unless that is only the id behind its label. */
    const char *name = is_output ? rn_node_get_output_name(node, pin->id) : NULL;
    port->id = rn_diagram_keep(diagram, pin->id);
    port->label = rn_diagram_keep(diagram, name && !g_str_equal(name, pin->id) ? name : pin->label);
    port->glyph = rn_glyph_of_type(pin->type);
    port->hue = rn_hue_of_type(pin->type);
    port->is_output = is_output;
    if (!is_output && pin->type)
        port->chip = rn_chip_of_pin(diagram, pin, rn_node_get_value(node, pin->id));
}

static void describe_frame(RnBox *box, const RnNode *node) {
    static const RnHue hues[] = {RN_HUE_GREY,  RN_HUE_RED,  RN_HUE_ORANGE, RN_HUE_YELLOW,
                                 RN_HUE_GREEN, RN_HUE_TEAL, RN_HUE_BLUE,   RN_HUE_PURPLE};
    G_STATIC_ASSERT(G_N_ELEMENTS(hues) + 1 == G_N_ELEMENTS(rn_frame_colors));
    int choice = rn_parameter_find_choice(&(RnParameter){.choices = rn_frame_colors},
                                          rn_settings_get_string(node->settings, "color", ""));
    box->kind = RN_BOX_FRAME;
    box->hue = hues[MAX(choice, 0)];
    box->title = box->comment ? box->comment : C_("canvas", "Frame");
    box->comment = NULL;
    box->rect.width = rn_within_reach(fmax(rn_settings_get_number(node->settings, "width", 320), 96));
    box->rect.height = rn_within_reach(fmax(rn_settings_get_number(node->settings, "height", 200), 64));
}

/* A function's description stands in for a comment on its entry, so that it is written once. */
static const char *comment_of(const RnGraph *graph, const RnNode *node) {
    const char *comment = rn_settings_get_string(node->settings, "comment", "");
    if (*comment || strcmp(node->type, "function") != 0 || !node->subject)
        return comment;
    const RnDeclaration *function = rn_graph_find_declaration(graph, node->subject);
    return function && function->help ? function->help : "";
}

static void add_node(RnDiagram *diagram, const RnGraph *graph, const RnNode *node, const RnSignature *signature) {
    RnBox *box = rn_diagram_add_box(diagram, node->id, signature->input_count + signature->output_count);
    const char *comment = comment_of(graph, node);
    box->title = rn_diagram_keep(diagram, signature->title);
    box->subtitle = rn_diagram_keep(diagram, signature->subtitle ? signature->subtitle : "");
    if (signature->mark) {
        g_autofree char *marked = g_strconcat(box->subtitle, *box->subtitle ? " · " : "", signature->mark, NULL);
        box->subtitle = rn_diagram_keep(diagram, marked);
    }
    box->comment = *comment ? rn_diagram_keep(diagram, comment) : NULL;
    box->hue = rn_hue_of_role(signature->role);
    box->placed = node->placed;
    if (node->placed)
        box->rect = (RnRect){rn_within_reach(node->x), rn_within_reach(node->y)};
    for (unsigned i = 0; i < signature->input_count; i++)
        describe_port(diagram, &box->ports[i], &signature->inputs[i], node, false);
    for (unsigned i = 0; i < signature->output_count; i++)
        describe_port(diagram, &box->ports[signature->input_count + i], &signature->outputs[i], node, true);
    if (strcmp(node->type, "frame") == 0)
        describe_frame(box, node);
    else if (g_str_has_prefix(node->type, "reroute") && box->port_count == 2)
        box->kind = RN_BOX_DOT;
}

RnDiagram *rn_flow_diagram_new(const RnGraph *graph, const RnAnalysis *analysis, const RnDiagnostics *diagnostics,
                               RnLettering *lettering) {
    return rn_flow_diagram_of(graph, graph->nodes, analysis, diagnostics, lettering);
}

RnDiagram *rn_flow_diagram_of(const RnGraph *graph, const GPtrArray *nodes, const RnAnalysis *analysis,
                              const RnDiagnostics *diagnostics, RnLettering *lettering) {
    RnDiagram *diagram = rn_diagram_new();
    for (unsigned i = 0; i < nodes->len; i++) {
        const RnNode *node = nodes->pdata[i];
        add_node(diagram, graph, node, rn_analysis_signature(analysis, node->id));
    }
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        RnPort *from = rn_box_find_port(rn_diagram_find(diagram, wire->from), wire->from_pin, true);
        RnPort *to = rn_box_find_port(rn_diagram_find(diagram, wire->to), wire->to_pin, false);
        if (from && to)
            rn_diagram_add_link(diagram, from, to);
    }
    for (unsigned i = 0; diagnostics && i < diagnostics->len; i++) {
        const RnDiagnostic *diagnostic = diagnostics->pdata[i];
        RnBox *box = rn_diagram_find(diagram, diagnostic->place.node);
        if (box && g_strcmp0(diagnostic->place.file, graph->file) == 0)
            rn_box_add_problem(diagram, box, diagnostic, true);
    }
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        rn_box_measure(diagram->boxes->pdata[i], lettering);
    return diagram;
}
