/* The node reference, docs/nodes.md. Like the other pages, its own words are in English only. */
#include "app/cli/cli.h"
#include "graph/check/signature.h"
#include "runtime/schema/literal.h"

#include <math.h>
#include <string.h>

static const char introduction[] =
    "# Nodes\n\n"
    "Every built-in node, with its spelling in [Flow text](language.md). `./run generate` writes this page from the\n"
    "descriptors, through `runnel-cli catalog --markdown`.\n\n"
    "`anything` is one type throughout a node. An omitted parameter has the value after its `=`, or else is empty.\n"
    "Any service's member can also be spelled in full, as in `Math.abs(-1)`. `o` is any object, such as `self`.\n\n";

/* Keeps text from being read as markup, or as the end of a table's cell. */
static void append_text(GString *out, const char *text) {
    for (; text && *text; text++) {
        if (strchr("\\`*_<>[]|", *text))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text == '\n' ? ' ' : *text);
    }
}

static void start_row(GString *out, const char *label, const char *id) {
    g_autofree char *fallback = rn_label_from_id(id);
    append_text(g_string_append(out, "| "), *label ? label : fallback);
    g_string_append(out, " | ");
}

static void append_default(GString *out, const RnParameter *about) {
    g_autoptr(JsonNode) literal = rn_literal_default(about);
    if (about->type->kind == RN_TYPE_OBJECT)
        g_string_append(out, about->default_text ? about->default_text : "none");
    else
        rn_json_append(out, literal);
}

static void append_parameters(GString *out, const RnParameter *parameters, bool are_inputs) {
    for (const RnParameter *about = parameters; about && about->id; about++) {
        g_string_append_printf(out, "%s%s: %s", about > parameters ? ", " : "", about->id, RN_TYPE_NAME(about->type));
        if (are_inputs && (about->default_number != 0 || (about->default_text && !about->type->item)))
            append_default(g_string_append(out, " = "), about);
    }
}

/* The unit, range and choices, as a sentence about `subject`, which may be NULL. */
static void append_bounds(GString *out, const RnParameter *about, const char *subject) {
    bool has_minimum = rn_parameter_has_range(about) && isfinite(about->minimum);
    bool has_maximum = rn_parameter_has_range(about) && isfinite(about->maximum);
    if (!has_minimum && !has_maximum && !about->choices && about->unit == RN_UNIT_NONE)
        return;
    g_string_append_printf(out, subject ? " `%s`:" : " Is", subject);
    if (has_minimum)
        rn_json_append_number(g_string_append(out, has_maximum ? " " : " at least "), about->minimum);
    if (has_maximum)
        rn_json_append_number(g_string_append(out, has_minimum ? " to " : " at most "), about->maximum);
    if (about->unit != RN_UNIT_NONE)
        g_string_append_printf(out, "%s %s", has_minimum || has_maximum ? "" : " in", rn_unit_id(about->unit));
    for (const char *const *choice = about->choices; choice && *choice; choice++)
        g_string_append_printf(out, "%s`%s`", choice == about->choices ? " " : choice[1] ? ", " : " or ", *choice);
    g_string_append_c(out, '.');
}

static void end_row(GString *out, const char *help, const RnParameter *parameters) {
    append_text(g_string_append(out, "` | "), help);
    for (const RnParameter *about = parameters; about && about->id; about++) {
        if (about->help)
            append_text(g_string_append(g_string_append(g_string_append(out, " `"), about->id), "`: "),
                        rn_translate(about->help));
        append_bounds(out, about, about->id);
    }
    g_string_append(out, " |\n");
}

static void append_owner(GString *out, const RnDescriptor *descriptor, const char *object_prefix) {
    if (descriptor->kind != RN_DESCRIPTOR_SERVICE)
        g_string_append(out, object_prefix);
    if (descriptor->kind != RN_DESCRIPTOR_OBJECT)
        g_string_append_printf(out, "%s.", descriptor->id);
}

static void append_fields(GString *out, const RnDescriptor *descriptor) {
    if (!descriptor->fields || !descriptor->fields->about.id)
        return;
    g_string_append(out, "\n| field | text | default | meaning |\n| --- | --- | --- | --- |\n");
    for (const RnField *field = descriptor->fields; field->about.id; field++) {
        start_row(out, rn_translate(field->about.label), field->about.id);
        g_string_append(out, field->sealed ? "only in the inspector: `" : "`");
        if (!field->sealed)
            append_owner(out, descriptor, "o.");
        g_string_append_printf(out, "%s: %s` | ", field->about.id, RN_TYPE_NAME(field->about.type));
        if (!field->output)
            append_default(g_string_append(out, "`"), &field->about);
        append_text(g_string_append(out, field->output ? "read only | " : "` | "), rn_translate(field->about.help));
        append_bounds(out, &field->about, NULL);
        g_string_append(out, " |\n");
    }
}

static void append_member(GString *out, const RnDescriptor *descriptor, const RnMember *member) {
    bool is_bare = member->flags & RN_MEMBER_BARE;
    bool has_receiver = !is_bare && member->flags & (RN_MEMBER_METHOD | RN_MEMBER_PROPERTY) && member->parameters;
    start_row(out, rn_translate(member->label), member->id);
    g_string_append(out, member->flags & RN_MEMBER_TIMED ? "`[await] " : "`");
    if (has_receiver)
        g_string_append_printf(out, "(%s).", RN_TYPE_NAME(member->parameters->type));
    else if (!is_bare)
        append_owner(out, descriptor, "o.");
    g_string_append(out, member->id);
    if (!has_receiver || !(member->flags & RN_MEMBER_PROPERTY)) {
        append_parameters(g_string_append(out, "("), member->parameters ? member->parameters + has_receiver : NULL,
                          true);
        g_string_append(out, ")");
    }
    unsigned result_count = rn_parameters_count(member->results);
    if (result_count == 1)
        g_string_append_printf(out, ": %s", RN_TYPE_NAME(member->results->type));
    if (result_count > 1) {
        append_parameters(g_string_append(out, ": ("), member->results, false);
        g_string_append(out, ")");
    }
    end_row(out, rn_translate(member->help), member->parameters);
}

static void start_table(GString *out, const char **heading) {
    if (*heading)
        g_string_append_printf(out, "\n| %s | text | meaning |\n| --- | --- | --- |\n", *heading);
    *heading = NULL;
}

static void append_members(GString *out, const RnDescriptor *descriptor, RnMemberKind kind, const char *heading) {
    for (const RnMember *member = descriptor->members; member && member->id; member++) {
        if (member->kind != kind || member->flags & RN_MEMBER_HIDDEN)
            continue;
        start_table(out, &heading);
        append_member(out, descriptor, member);
    }
}

static void append_events(GString *out, const RnDescriptor *descriptor) {
    const char *heading = "event";
    for (const RnEvent *event = descriptor->events; event && event->id; event++) {
        if (event->hidden)
            continue;
        start_table(out, &heading);
        start_row(out, rn_translate(event->label), event->id);
        append_owner(g_string_append(out, "`on "), descriptor, "");
        append_parameters(g_string_append(g_string_append(out, event->id), event->payload ? "(" : ""), event->payload,
                          false);
        end_row(g_string_append(out, event->payload ? ")" : ""), rn_translate(event->help), event->payload);
    }
}

static void append_descriptor(GString *out, const RnDescriptor *descriptor) {
    g_string_append_printf(out, "\n### %s\n\n**", descriptor->id);
    append_text(out, rn_translate(descriptor->label));
    append_text(g_string_append(out, ".** "), rn_translate(descriptor->help));
    if (descriptor->several)
        g_string_append_printf(out, " An object can have several, as in `%s#label`.", descriptor->id);
    for (const RnRequirement *needed = descriptor->requirements; needed && needed->id; needed++)
        g_string_append_printf(out, " It brings `%s` along.", needed->id);
    g_string_append_c(out, '\n');
    append_fields(out, descriptor);
    append_events(out, descriptor);
    append_members(out, descriptor, RN_MEMBER_ACTION, "action");
    append_members(out, descriptor, RN_MEMBER_CONDITION, "condition");
    append_members(out, descriptor, RN_MEMBER_VALUE, "value");
}

static void append_pins(GString *out, const RnPin *pins, unsigned count) {
    const char *separator = "";
    for (unsigned i = 0; i < count; i++) {
        if (!pins[i].type && !*pins[i].label)
            continue;
        append_text(g_string_append(out, separator), *pins[i].label ? pins[i].label : pins[i].id);
        if (pins[i].type)
            g_string_append_printf(out, " `%s`", RN_TYPE_NAME(pins[i].type));
        separator = ", ";
    }
    g_string_append(out, " | ");
}

static void append_language(GString *out, const GArray *nodes) {
    g_string_append(out, "\n## The language\n\n| node | `type` in a file | inputs | exits and outputs | meaning |\n"
                         "| --- | --- | --- | --- | --- |\n");
    for (unsigned i = 0; i < nodes->len; i++) {
        const RnOffer *offer = &g_array_index(nodes, RnOffer, i);
        start_row(out, offer->signature->title, offer->type);
        g_string_append_printf(out, "`%s` | ", offer->type);
        append_pins(out, offer->signature->inputs, offer->signature->input_count);
        append_pins(out, offer->signature->outputs, offer->signature->output_count);
        append_text(out, offer->signature->help);
        g_string_append(out, " |\n");
    }
}

static void append_link(GString *out, const RnDescriptor *descriptor, GHashTable *anchors) {
    /* Renderers number the anchors of headings that differ only in letter case, such as text and Text. */
    char *anchor = g_ascii_strdown(descriptor->id, -1);
    g_string_append_printf(out, " [%s](#%s%s)", descriptor->id, anchor,
                           g_hash_table_contains(anchors, anchor) ? "-1" : "");
    g_hash_table_add(anchors, anchor);
}

char *rn_catalog_to_markdown(const RnCatalog *catalog, const GArray *nodes) {
    static const char *const sections[] = {"Components", "Services"};
    GString *out = g_string_new(introduction);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_string_append(out, "- [The language](#the-language)\n");
    append_language(body, nodes);
    for (int is_service = 0; is_service < 2; is_service++) {
        g_string_append_printf(out, "- %s:", sections[is_service]);
        g_string_append_printf(body, "\n## %s\n", sections[is_service]);
        for (const RnDescriptor *const *descriptor = catalog->descriptors; *descriptor; descriptor++) {
            if (((*descriptor)->kind == RN_DESCRIPTOR_SERVICE) != is_service)
                continue;
            append_link(out, *descriptor, anchors);
            append_descriptor(body, *descriptor);
        }
        g_string_append_c(out, '\n');
    }
    return g_string_free(g_string_append(out, body->str), FALSE);
}
