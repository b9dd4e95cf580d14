/* What a page of help lists: a node's pins, a component's fields and nodes, and where to read on. */
#include "graph/help/help-private.h"

#include "graph/check/form.h"
#include "graph/draw/flow-diagram.h"
#include "graph/project/summary.h"
#include "runtime/schema/i18n.h"

#include <string.h>

static void line_clear(void *line) {
    g_free(((RnHelpLine *)line)->facts);
}

static void add_line(GArray *lines, RnHelpLine line) {
    g_array_append_val(lines, line);
}

static void add_link(GArray *lines, const char *section, const RnHelpTopic *topic) {
    add_line(lines, (RnHelpLine){section, topic->title, topic->summary, NULL, topic});
}

/* Limits from here on only keep the arithmetic safe, and mean nothing to a designer. */
#define HUGE_LIMIT 1e9

static void append_range(GString *out, const RnParameter *about) {
    bool has_least = about->minimum > -HUGE_LIMIT, has_most = about->maximum < HUGE_LIMIT;
    if (has_least && has_most)
        g_string_append_printf(g_string_append(out, " · "), _("%.10g to %.10g"), about->minimum, about->maximum);
    else if (has_least || has_most)
        g_string_append_printf(out, " · %s %.10g", has_least ? "≥" : "≤", has_least ? about->minimum : about->maximum);
}

static char *list_facts(const RnParameter *about, bool has_default) {
    char type[64];
    GString *out = g_string_new(about->choices ? NULL : rn_type_spell(about->type, type, sizeof type));
    for (const char *const *choice = about->choices; choice && *choice; choice++) {
        g_autoptr(JsonNode) literal = rn_json_new_string(*choice);
        g_autofree char *label = rn_literal_summary(about, literal);
        g_string_append_printf(out, "%s%s", out->len > 0 ? ", " : "", label);
    }
    if (about->unit != RN_UNIT_NONE)
        g_string_append_printf(out, " · %s", rn_unit_symbol(about->unit));
    if (rn_parameter_has_range(about))
        append_range(out, about);
    bool is_plain = about->type->kind == RN_TYPE_NUMBER || about->type->kind == RN_TYPE_BOOL || about->choices;
    if (has_default && (is_plain || (about->default_text && *about->default_text))) {
        g_autofree char *value = rn_literal_summary(about, NULL);
        g_string_append(out, " · ");
        g_string_append_printf(out, _("default %s"), value);
    }
    return g_string_free(out, FALSE);
}

static void add_pins(GArray *lines, const char *section, const RnPin *pins, unsigned count, bool are_inputs) {
    for (const RnPin *pin = pins; pin < pins + count; pin++) {
        if (!pin->type && *pin->label)
            add_line(lines, (RnHelpLine){section, pin->label, NULL, g_strdup(_("run wire"))});
        if (!pin->type)
            continue;
        RnParameter about = rn_pin_parameter(pin);
        add_line(lines, (RnHelpLine){section, *pin->label ? pin->label : _("Value"), rn_translate(about.help),
                                     list_facts(&about, are_inputs && !pin->is_optional)});
    }
}

static void add_signature(GArray *lines, const RnSignature *signature) {
    add_pins(lines, _("Inputs"), signature->inputs, signature->input_count, true);
    add_pins(lines, _("Outputs"), signature->outputs, signature->output_count, false);
    for (const RnParameter *setting = signature->settings; setting && setting->id; setting++)
        add_line(lines, (RnHelpLine){_("Settings"), rn_translate(setting->label), rn_translate(setting->help),
                                     list_facts(setting, true)});
}

static void add_parts(GArray *lines, const RnHelp *help, const RnDescriptor *owner) {
    const struct {
        const char *title;
        RnNodeRole role;
    } sections[] = {{_("Events"), RN_ROLE_EVENT},
                    {_("Actions"), RN_ROLE_ACTION},
                    {_("Actions"), RN_ROLE_CONTROL},
                    {_("Conditions"), RN_ROLE_CONDITION},
                    {_("Values"), RN_ROLE_VALUE}};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        for (unsigned j = 0; j < help->topics->len; j++) {
            const RnHelpTopic *topic = help->topics->pdata[j];
            RnNodeKind kind = topic->owner == owner ? rn_topic_kind(topic) : RN_NODE_UNKNOWN;
            if ((kind == RN_NODE_ON || kind == RN_NODE_CALL) && topic->role == sections[i].role)
                add_link(lines, sections[i].title, topic);
        }
    }
}

static void add_descriptor(GArray *lines, const RnHelp *help, const RnDescriptor *owner) {
    for (const RnRequirement *need = owner->requirements; need && need->id; need++)
        add_link(lines, _("Brings Along"), rn_help_find(help, RN_TOPIC_COMPONENT, need->id));
    add_parts(lines, help, owner);
    for (const RnField *field = owner->fields; field && field->about.id; field++) {
        g_autofree char *subject = g_strjoin(".", owner->id, field->about.id, NULL);
        bool is_writable = rn_field_is_writable(field);
        add_line(lines, (RnHelpLine){_("Fields"), rn_translate(field->about.label), rn_translate(field->about.help),
                                     list_facts(&field->about, is_writable),
                                     field->sealed ? NULL : rn_help_find(help, is_writable ? "set" : "get", subject)});
    }
}

/* Other nodes for the same part, and its siblings of the same role that are next to it in the catalog. */
static void add_relatives(GArray *lines, const RnHelp *help, const RnHelpTopic *topic) {
    enum {
        REACH = 3
    };
    const char *part = rn_topic_part(topic);
    if (topic->owner)
        add_link(lines, _("See Also"), rn_help_find(help, RN_TOPIC_COMPONENT, topic->owner->id));
    unsigned place = 0;
    g_ptr_array_find(help->topics, topic, &place);
    for (unsigned i = 0; i < help->topics->len; i++) {
        const RnHelpTopic *other = help->topics->pdata[i];
        if (other == topic || other->owner != topic->owner || !g_str_equal(other->group, topic->group))
            continue;
        bool is_near = i + REACH >= place && i <= place + REACH && other->role == topic->role;
        if (is_near || (part && g_strcmp0(rn_topic_part(other), part) == 0))
            add_link(lines, _("See Also"), other);
    }
}

GArray *rn_help_list_lines(const RnHelp *help, const RnHelpTopic *topic, const RnExample *example, RnScope *scope) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(RnHelpLine));
    g_array_set_clear_func(lines, line_clear);
    const RnNode *node = rn_example_find_node(example, topic);
    if (node)
        add_signature(
            lines, &rn_form_of_node(scope, rn_scope_graph_of(scope, example->document->graph), node, false)->signature);
    if (rn_topic_kind(topic) != RN_NODE_UNKNOWN)
        add_relatives(lines, help, topic);
    else if (topic->owner)
        add_descriptor(lines, help, topic->owner);
    return lines;
}
