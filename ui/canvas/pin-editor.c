/* Changing the value that an input shows: a click edits it in place, and a drag scrubs a number. */
#include "ui/canvas/canvas-private.h"

#include "graph/draw/flow-diagram.h"
#include "runtime/schema/literal.h"
#include "ui/canvas/brain/brain.h"
#include "ui/values/choices.h"
#include "ui/widgets/picker.h"

/* An input, held by name since every edit replaces the diagram. */
typedef struct {
    RnCanvas *canvas;
    char *node, *pin;
    RnRect area; /* Of its chip, in the widget. */
} Input;

/* The `number` of the rows that are no plain value. */
enum {
    PICK_SELF = 1,
    PICK_FORMULA,
};

static void input_free(void *data) {
    Input *input = data;
    g_free(input->node);
    g_free(input->pin);
    g_free(input);
}

static Input *input_copy(Input input) {
    return g_memdup2(&(Input){input.canvas, g_strdup(input.node), g_strdup(input.pin), input.area}, sizeof input);
}

static const RnPin *pin_of(const Input *input) {
    const RnSignature *signature =
        rn_analysis_signature(rn_workspace_analysis(input->canvas->workspace, input->canvas->document), input->node);
    return signature ? rn_signature_find_input(signature, input->pin) : NULL;
}

static const RnPinValue *value_of(const Input *input) {
    const RnNode *node = rn_graph_find_node(input->canvas->document->graph, input->node);
    return node ? rn_node_get_value(node, input->pin) : NULL;
}

static void on_changed(const Input *input, const RnValueChange *change) {
    RnCanvas *canvas = input->canvas;
    RnEdit edit = rn_canvas_begin_merging(canvas, _("Change Value"), change->is_live ? "pin" : NULL);
    if (change->formula)
        rn_edit_set_formula(edit, input->node, input->pin, change->formula);
    else
        rn_edit_set_literal(edit, input->node, input->pin, change->literal);
    rn_canvas_end(canvas, NULL);
}

static void adopt(Input *input, void *popover) {
    g_object_set_data_full(popover, "rn-input", input, input_free);
    rn_canvas_adopt_popover(input->canvas, popover);
}

/* This and show_choices() take the input. */
static void show_editor(Input *input, bool wants_formula) {
    RnParameter about = rn_pin_parameter(pin_of(input));
    RnValueEditor *editor = rn_value_editor_new(
        input->canvas->workspace,
        &(RnValueSpec){&about, .takes_formula = true, rn_pin_unset_text(pin_of(input)), .is_expanded = true});
    const RnPinValue *value = value_of(input);
    rn_value_editor_set_pin(editor, input->node, input->pin);
    rn_value_editor_show(editor, value ? value->literal : NULL, value ? value->formula : NULL);
    gtk_widget_set_size_request(GTK_WIDGET(editor), 260, -1);

    GtkWidget *child = GTK_WIDGET(editor);
    if (about.type->item || about.type->kind == RN_TYPE_RECORD)
        child = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", editor, "hscrollbar-policy", GTK_POLICY_NEVER,
                             "propagate-natural-height", TRUE, "max-content-height", 320, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", child, NULL);
    g_signal_connect_swapped(editor, "changed", G_CALLBACK(on_changed), input);
    g_signal_connect_swapped(editor, "done", G_CALLBACK(gtk_popover_popdown), popover);
    g_signal_connect_swapped(popover, "closed", G_CALLBACK(rn_value_editor_flush), editor);
    rn_popover_show(popover, gtk_widget_get_parent(GTK_WIDGET(input->canvas)), &input->area);
    if (wants_formula)
        rn_value_editor_start_formula(editor);
    rn_value_editor_focus(editor);
    adopt(input, popover);
}

static void on_picked(void *data, const RnRowData *row) {
    const Input *input = data;
    if (!pin_of(input))
        return;
    RnParameter about = rn_pin_parameter(pin_of(input));
    g_autoptr(JsonNode) literal = rn_choice_literal(&about, row->item);
    if (row->number == PICK_FORMULA)
        show_editor(input_copy(*input), true);
    else
        on_changed(input, row->number == PICK_SELF ? &(RnValueChange){.formula = "self"} : &(RnValueChange){literal});
}

static void show_choices(Input *input, GPtrArray *rows) {
    const RnPin *pin = pin_of(input);
    const RnParameter about = rn_pin_parameter(pin);
    if (pin->type->kind == RN_TYPE_OBJECT && !rn_parameter_defaults_to_self(&about))
        rn_rows_add(rows, .title = _("Self"), .icon = "go-home-symbolic", .number = PICK_SELF, .rank = 1);
    else if (pin->is_optional && rn_row_data(rows->pdata[0])->item)
        rn_rows_add(rows, .title = rn_pin_unset_text(pin), .rank = 1);
    rn_rows_add(rows, .title = _("Formula…"), .keywords = "=", .icon = "document-edit-symbolic",
                .number = PICK_FORMULA);
    adopt(input, rn_picker_show(gtk_widget_get_parent(GTK_WIDGET(input->canvas)), &input->area,
                                *pin->label ? pin->label : _("Value"), rows, on_picked, input));
}

void rn_canvas_edit_pin(RnCanvas *self, const RnPort *port) {
    Input input = {self, (char *)port->box->id, (char *)port->id,
                   rn_lens_rect_to_screen(self->navigator.lens, rn_port_chip_rect(port))};
    if (port->chip.kind == RN_CHIP_LINK) {
        rn_brain_follow_link(self, port);
        return;
    }
    rn_workspace_select_node(self->workspace, self->document, input.node);
    RnParameter about = rn_pin_parameter(pin_of(&input));
    g_autoptr(GPtrArray) rows = port->chip.kind == RN_CHIP_TEXT ? rn_list_choices(self->workspace, &about) : NULL;
    g_autoptr(JsonNode) opposite = rn_json_new_bool(!port->chip.is_on);
    if (port->chip.kind == RN_CHIP_TOGGLE)
        on_changed(&input, &(RnValueChange){opposite});
    else if (rows && rows->len > 0)
        show_choices(input_copy(input), rows);
    else
        show_editor(input_copy(input), port->chip.kind == RN_CHIP_FORMULA);
}

/* The tool. It holds `port` only until the first move, and then the number that it began at. */

static void scrub(RnCanvas *canvas, RnGesture *gesture) {
    Input input = {canvas, gesture->node, gesture->pin};
    const RnPinValue *value = value_of(&input);
    if (rn_graph_find_wire(canvas->document->graph, input.node, input.pin, false) || !pin_of(&input) ||
        pin_of(&input)->type->kind != RN_TYPE_NUMBER || (value && !rn_json_is_number(value->literal)))
        return;
    RnParameter about = rn_pin_parameter(pin_of(&input));
    if (g_steal_pointer(&gesture->port)) {
        gesture->number = value ? json_node_get_double(value->literal) : about.default_number;
        rn_workspace_select_node(canvas->workspace, canvas->document, gesture->node);
    }
    g_autoptr(JsonNode) number =
        rn_json_new_number(rn_number_scrub(&about, gesture->number, gesture->widget_at.x - gesture->widget_press.x));
    /* A text graph's first edit opens a dialog, and one is enough. */
    if (canvas->document->kind == RN_FILE_GRAPH)
        on_changed(&input, &(RnValueChange){number, .is_live = true});
}

static void click_chip(RnCanvas *canvas, RnGesture *gesture) {
    const RnPort *port =
        rn_box_find_port(rn_diagram_find(rn_canvas_diagram(canvas), gesture->node), gesture->pin, false);
    if (port && port->chip.kind != RN_CHIP_NONE)
        rn_canvas_edit_pin(canvas, port);
}

const RnTool rn_chip_tool = {scrub, .click = click_chip, .is_lasting = true};
