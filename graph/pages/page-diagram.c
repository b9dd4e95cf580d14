#include "graph/pages/page-diagram.h"

#include "graph/draw/flow-diagram.h"
#include "graph/draw/glyph.h"
#include "graph/layout/brain-layout.h"
#include "graph/layout/layout.h"
#include "graph/model/brain.h"
#include "graph/project/summary.h"
#include "runtime/schema/i18n.h"

#include <string.h>

enum {
    MOST_STEPS_NAMED = 3,
    MOST_ROWS = 8,
};

typedef struct {
    RnDiagram *diagram;
    const RnAnatomy *anatomy;
    const RnAnalysis *analysis;
    GHashTable *wires; /* See rn_wire_index_new(). */
} Maker;

/* Words */

static const char *name_of(const RnNode *part) {
    const char *name = rn_settings_get_string(part->settings, "name", "");
    return *name ? name : NULL;
}

const char *rn_part_title(const RnAnalysis *analysis, const RnNode *part) {
    return name_of(part) ? name_of(part) : rn_analysis_signature(analysis, part->id)->title;
}

bool rn_pin_is_test(const RnNode *part, const RnPin *pin) {
    RnNodeKind kind = rn_node_kind(part);
    return pin->type && pin->type->kind == RN_TYPE_BOOL && !g_str_equal(pin->id, "interruptible") &&
           (kind == RN_NODE_CHECK || kind == RN_NODE_TRANSITION || kind == RN_NODE_STATE || kind == RN_NODE_WAIT_UNTIL);
}

/* The node at the far end of a pin's wire, or NULL. */
static const char *follow(const Maker *maker, const char *node, const char *pin) {
    const RnWire *wire = rn_wire_index_find(maker->wires, node, pin);
    const char *far = !wire ? NULL : rn_pin_is_run(pin) ? wire->to : wire->from;
    return far && rn_analysis_signature(maker->analysis, far) ? far : NULL;
}

/* On a label, room is short and Self goes without saying. */
static char *shorten_formula(const char *formula) {
    GString *text = g_string_new(g_str_has_prefix(formula, "self.") ? formula + strlen("self.") : formula);
    g_string_replace(text, " self.", " ", 0);
    g_string_replace(text, "(self.", "(", 0);
    return g_string_free(text, FALSE);
}

static char *summarise_transition(const Maker *maker, const RnNode *transition) {
    static const char *const formats[] = {
        [RN_TRANSITION_ON] = N_("on %s"),           [RN_TRANSITION_AFTER] = N_("after %s"),
        [RN_TRANSITION_TRIGGER] = N_("trigger %s"), [RN_TRANSITION_OUTCOME] = N_("on %s"),
        [RN_TRANSITION_WHEN] = N_("when %s"),
    };
    const RnSignature *signature = rn_analysis_signature(maker->analysis, transition->id);
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(signature->input_count, G_N_ELEMENTS(formats)); i++) {
        const char *source = follow(maker, transition->id, signature->inputs[i].id);
        const RnPinValue *value = rn_node_get_value(transition, signature->inputs[i].id);
        if (!source && !value)
            continue;
        RnParameter about = rn_pin_parameter(&signature->inputs[i]);
        g_autofree char *what = source           ? g_strdup(rn_analysis_signature(maker->analysis, source)->title)
                                : value->formula ? shorten_formula(value->formula)
                                                 : rn_literal_summary(&about, value->literal);
        g_autoptr(GString) phrase = g_string_new(_(formats[i]));
        g_string_replace(phrase, "%s", what, 1);
        g_string_append_printf(words, "%s%s", words->len > 0 ? ", " : "", phrase->str);
    }
    return g_string_free(words->len > 0 ? words : g_string_append(words, _("at once")), FALSE);
}

char *rn_transition_summary(const RnGraph *graph, const RnAnalysis *analysis, const RnNode *transition) {
    g_autoptr(GHashTable) wires = rn_wire_index_new(graph);
    return summarise_transition(&(Maker){.analysis = analysis, .wires = wires}, transition);
}

char *rn_page_title(const RnAnatomy *anatomy, const RnAnalysis *analysis, RnPage page) {
    const RnNode *node = page.node ? rn_graph_find_node(anatomy->graph, page.node) : NULL;
    if (!node)
        return g_strdup(_("Functions and Events"));
    if (page.kind == RN_PAGE_FLOW)
        return g_strdup(rn_part_title(analysis, node));
    if (node == anatomy->root)
        return g_strdup(page.kind == RN_PAGE_TREE ? _("Tree") : _("Machine"));
    return g_strdup_printf(_("Tree of %s"), rn_part_title(analysis, rn_anatomy_parent(anatomy, node)));
}

/* The first few nodes of a run. */
static const char *summarise_run(const Maker *maker, const char *first) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (unsigned count = 0; first; count++) {
        const RnSignature *signature = rn_analysis_signature(maker->analysis, first);
        g_string_append_printf(words, "%s%s", count > 0 ? ", " : "", count < MOST_STEPS_NAMED ? signature->title : "…");
        bool goes_on = count < MOST_STEPS_NAMED && signature->output_count > 0 && !signature->outputs[0].type;
        first = goes_on ? follow(maker, first, signature->outputs[0].id) : NULL;
    }
    return rn_diagram_keep(maker->diagram, words->str);
}

/* The boxes of parts */

typedef struct {
    RnPort ports[MOST_ROWS + RN_MOST_BODIES + 2];
    unsigned count;
} Rows;

static void add_row(const Maker *maker, Rows *rows, const char *id, const char *label, RnChip chip) {
    rows->ports[rows->count++] = (RnPort){.id = rn_diagram_keep(maker->diagram, id),
                                          .label = rn_diagram_keep(maker->diagram, label),
                                          .glyph = RN_GLYPH_NONE,
                                          .chip = chip};
}

/* A part shows the values that are set. A tree's node shows its first one anyway, as that is what it is about. */
static void add_inputs(const Maker *maker, Rows *rows, const RnNode *part, const RnSignature *signature) {
    RnNodeKind kind = rn_node_kind(part);
    bool wants_one = kind != RN_NODE_STATE;
    for (unsigned i = 0; i < signature->input_count && rows->count < MOST_ROWS; i++) {
        const RnPin *pin = &signature->inputs[i];
        const RnPinValue *value = rn_node_get_value(part, pin->id);
        const char *source = pin->type ? follow(maker, part->id, pin->id) : NULL;
        bool is_wanted = (wants_one || kind == RN_NODE_PARALLEL) && pin->id[0] != '@';
        if (!pin->type || (!value && !source && !is_wanted))
            continue;
        wants_one &= !is_wanted;
        RnChip chip = rn_chip_of_pin(maker->diagram, pin, value);
        if (source)
            chip = (RnChip){RN_CHIP_LINK,
                            rn_diagram_keep(maker->diagram, rn_analysis_signature(maker->analysis, source)->title)};
        else if (!value && rn_pin_is_test(part, pin))
            chip = (RnChip){RN_CHIP_FORMULA, _("condition…"), .is_default = true};
        add_row(maker, rows, pin->id, pin->label, chip);
        rows->ports[rows->count - 1].is_label_hidden = kind == RN_NODE_CHECK || kind == RN_NODE_WAIT_UNTIL;
    }
}

static void add_bodies(const Maker *maker, Rows *rows, const RnNode *part, const RnSignature *signature) {
    RnNodeKind kind = rn_node_kind(part);
    for (unsigned i = 0; (kind == RN_NODE_TASK || kind == RN_NODE_STATE) && i < signature->output_count; i++) {
        const RnPin *exit = &signature->outputs[i];
        const char *first = exit->type ? NULL : follow(maker, part->id, exit->id);
        if (first || (kind == RN_NODE_TASK && i == 0))
            add_row(maker, rows, exit->id, exit->label,
                    (RnChip){RN_CHIP_LINK, first ? summarise_run(maker, first) : _("Open…"), .is_default = !first});
        if (kind == RN_NODE_TASK && i == 0)
            rows->ports[rows->count - 1].is_label_hidden = true;
    }
    const RnNode *tree = kind == RN_NODE_STATE ? rn_anatomy_first_child(maker->anatomy, part, RN_NODE_TREE) : NULL;
    const GPtrArray *below = rn_anatomy_children(maker->anatomy, tree);
    if (tree)
        add_row(maker, rows, RN_PORT_TREE, _("Tree"),
                (RnChip){RN_CHIP_LINK,
                         below->len > 0
                             ? rn_diagram_keep(maker->diagram, rn_part_title(maker->analysis, below->pdata[0]))
                             : _("Open…"),
                         .is_default = below->len == 0});
}

static RnHue hue_of(RnNodeKind kind, RnNodeRole role) {
    if (kind == RN_NODE_STATE || kind == RN_NODE_MACHINE)
        return kind == RN_NODE_STATE ? RN_HUE_TEAL : RN_HUE_GREY;
    /* Waits are control nodes in Flow, but in a tree they are leaves like any action. */
    return rn_node_kind_is_decorator(kind)                              ? RN_HUE_ORANGE
           : role == RN_ROLE_CONTROL && rn_node_kind_is_flow_leaf(kind) ? RN_HUE_BLUE
                                                                        : rn_hue_of_role(role);
}

static RnBox *add_part(const Maker *maker, const RnNode *part) {
    RnDiagram *diagram = maker->diagram;
    const RnSignature *signature = rn_analysis_signature(maker->analysis, part->id);
    RnNodeKind kind = rn_node_kind(part);
    bool in_machine = kind == RN_NODE_STATE || kind == RN_NODE_MACHINE;
    Rows rows = {0};
    add_inputs(maker, &rows, part, signature);
    add_bodies(maker, &rows, part, signature);
    if (in_machine || rn_node_kind_can_hold(kind, RN_NODE_TASK))
        rows.ports[rows.count++] = (RnPort){.id = RN_PORT_ADD,
                                            .label = in_machine ? _("Add Transition") : _("Add Child"),
                                            .glyph = in_machine ? RN_GLYPH_ARROW : RN_GLYPH_PLUS,
                                            .hue = hue_of(kind, signature->role),
                                            .is_output = true,
                                            .is_label_hidden = true};
    RnBox *box = rn_diagram_add_box(diagram, part->id, rows.count);
    for (unsigned i = 0; i < rows.count; i++) {
        box->ports[i] = rows.ports[i];
        box->ports[i].box = box;
    }
    const char *comment = rn_settings_get_string(part->settings, "comment", "");
    box->title = rn_diagram_keep(diagram, rn_part_title(maker->analysis, part));
    box->subtitle =
        kind == RN_NODE_STATE ? "" : rn_diagram_keep(diagram, name_of(part) ? signature->title : signature->subtitle);
    box->footnote = *comment ? rn_diagram_keep(diagram, comment) : NULL;
    box->hue = hue_of(kind, signature->role);
    return box;
}

static RnBox *box_above(const Maker *maker, const RnNode *part) {
    const RnNode *parent = rn_anatomy_parent(maker->anatomy, part);
    return parent ? rn_diagram_find(maker->diagram, parent->id) : NULL;
}

/* Trees */

static bool has_priorities(RnNodeKind kind) {
    return kind != RN_NODE_RANDOM_SEQUENCE && kind != RN_NODE_RANDOM_SELECTOR && kind != RN_NODE_UTILITY_SELECTOR &&
           kind != RN_NODE_PARALLEL;
}

static void add_tree(const Maker *maker, const GPtrArray *parts) {
    for (unsigned i = 0; i < parts->len; i++) {
        RnBox *box = add_part(maker, parts->pdata[i]);
        box->parent = box_above(maker, parts->pdata[i]);
        box->is_fixed = true;
    }
    for (unsigned i = 0; i < parts->len; i++) {
        const GPtrArray *children = rn_anatomy_children(maker->anatomy, parts->pdata[i]);
        for (unsigned c = 0; children->len > 1 && has_priorities(rn_node_kind(parts->pdata[i])) && c < children->len;
             c++) {
            RnBox *box = rn_diagram_find(maker->diagram, ((RnNode *)children->pdata[c])->id);
            if (box)
                box->rank = c + 1;
        }
    }
}

/* Machines */

static void add_state(const Maker *maker, const RnNode *part) {
    RnBox *box = add_part(maker, part), *above = box_above(maker, part);
    const RnNode *parent = rn_anatomy_parent(maker->anatomy, part);
    box->parent = rn_node_kind(parent) == RN_NODE_STATE ? above : NULL;
    if (box->parent)
        box->parent->kind = RN_BOX_NEST;
    box->is_initial = parent && rn_anatomy_first_child(maker->anatomy, parent, RN_NODE_STATE) == part;
    box->placed = part->placed;
    box->rect = (RnRect){rn_within_reach(part->x), rn_within_reach(part->y)};
}

static void add_transitions(const Maker *maker, const RnNode *state) {
    const GPtrArray *children = rn_anatomy_children(maker->anatomy, state);
    RnBox *first = NULL;
    for (unsigned i = 0, rank = 0; i < children->len; i++) {
        const RnNode *transition = children->pdata[i];
        if (rn_node_kind(transition) != RN_NODE_TRANSITION)
            continue;
        const char *to = rn_settings_get_string(transition->settings, RN_SETTING_TO, "");
        g_autofree char *summary = summarise_transition(maker, transition);
        RnBox *label = rn_diagram_add_box(maker->diagram, transition->id, 0);
        RnArrow arrow = {rn_diagram_find(maker->diagram, state->id), NULL, label};
        if (rn_node_kind(rn_graph_find_node(maker->anatomy->graph, to)) == RN_NODE_STATE)
            arrow.to = rn_diagram_find(maker->diagram, to);
        label->kind = RN_BOX_LABEL;
        label->hue = RN_HUE_INK;
        /* A comment says it better than a formula can. */
        const char *comment = rn_settings_get_string(transition->settings, "comment", "");
        label->title = rn_diagram_keep(maker->diagram, *comment ? comment : summary);
        label->footnote = *comment ? rn_diagram_keep(maker->diagram, summary) : NULL;
        label->placed = transition->placed;
        if (transition->placed)
            arrow.bend = (RnVec2){rn_within_reach(transition->x), rn_within_reach(transition->y)};
        first = first ? first : label;
        if (++rank > 1) {
            first->rank = 1;
            label->rank = rank;
        }
        g_array_append_val(maker->diagram->arrows, arrow);
    }
}

static void add_machine(const Maker *maker, const GPtrArray *parts) {
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    for (unsigned i = 0; i < parts->len; i++) {
        if (rn_node_kind(parts->pdata[i]) == RN_NODE_TRANSITION && box_above(maker, parts->pdata[i]))
            continue;
        add_state(maker, parts->pdata[i]);
        g_ptr_array_add(states, parts->pdata[i]);
    }
    for (unsigned i = 0; i < states->len; i++)
        add_transitions(maker, states->pdata[i]);
}

/* Problems */

RnBox *rn_page_find_way_to(const RnDiagram *diagram, const RnAnatomy *anatomy, const char *id) {
    const RnNode *node = id ? rn_graph_find_node(anatomy->graph, id) : NULL;
    if (node && !rn_diagram_find(diagram, id) && rn_anatomy_owner(anatomy, node))
        node = rn_anatomy_owner(anatomy, node);
    while (node && !rn_diagram_find(diagram, node->id))
        node = rn_anatomy_parent(anatomy, node);
    return rn_diagram_find(diagram, node ? node->id : id);
}

static void add_problem(const Maker *maker, const RnDiagnostic *problem) {
    RnBox *box = rn_page_find_way_to(maker->diagram, maker->anatomy, problem->place.node);
    if (box)
        rn_box_add_problem(maker->diagram, box, problem, g_str_equal(box->id, problem->place.node));
}

static RnDiagram *new_flow_page(const RnAnatomy *anatomy, RnPage page, const RnAnalysis *analysis,
                                const RnDiagnostics *diagnostics, RnLettering *lettering) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    if (page.node)
        g_ptr_array_add(nodes, rn_graph_find_node(anatomy->graph, page.node));
    for (unsigned i = 0; i < anatomy->graph->nodes->len; i++)
        if (!anatomy->root || rn_page_equal(rn_page_of(anatomy, anatomy->graph->nodes->pdata[i]), page))
            g_ptr_array_add(nodes, anatomy->graph->nodes->pdata[i]);
    RnDiagram *diagram = rn_flow_diagram_of(anatomy->graph, nodes, analysis, diagnostics, lettering);
    /* A part's own place is the one in its machine, so here it stays at the origin. */
    RnBox *owner = rn_diagram_find(diagram, page.node);
    if (owner) {
        owner->title = rn_diagram_keep(diagram, rn_part_title(analysis, nodes->pdata[0]));
        owner->rect = (RnRect){0};
        owner->placed = owner->is_fixed = true;
        rn_box_measure(owner, lettering);
    }
    rn_layout_fill(diagram);
    return diagram;
}

RnDiagram *rn_page_diagram_new(const RnAnatomy *anatomy, RnPage page, const RnAnalysis *analysis,
                               const RnDiagnostics *diagnostics, RnLettering *lettering) {
    if (page.kind == RN_PAGE_FLOW)
        return new_flow_page(anatomy, page, analysis, diagnostics, lettering);
    g_autoptr(GHashTable) wires = rn_wire_index_new(anatomy->graph);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (unsigned i = 0; i < anatomy->parts->len; i++)
        if (rn_page_equal(rn_page_of(anatomy, anatomy->parts->pdata[i]), page))
            g_ptr_array_add(parts, anatomy->parts->pdata[i]);
    Maker maker = {rn_diagram_new(), anatomy, analysis, wires};
    (page.kind == RN_PAGE_TREE ? add_tree : add_machine)(&maker, parts);
    for (unsigned i = 0; diagnostics && i < diagnostics->len; i++) {
        const RnDiagnostic *problem = diagnostics->pdata[i];
        if (problem->place.node && g_strcmp0(problem->place.file, anatomy->graph->file) == 0)
            add_problem(&maker, problem);
    }
    for (unsigned i = 0; i < maker.diagram->boxes->len; i++)
        rn_box_measure(maker.diagram->boxes->pdata[i], lettering);
    (page.kind == RN_PAGE_TREE ? rn_layout_tree : rn_layout_machine)(maker.diagram);
    return maker.diagram;
}
