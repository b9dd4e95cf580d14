#include "graph/build/digest.h"

#include "graph/model/brain.h"
#include "runtime/schema/json.h"

enum {
    DIGEST_DIGITS = 16
};

/* Each word has an end, so that no two lists of them run together in the same way. */
static void add_word(GString *out, const char *word) {
    g_string_append_c(g_string_append(out, word ? word : ""), '\0');
}

static void add_literal(GString *out, JsonNode *literal) {
    if (literal)
        rn_json_append(out, literal);
    add_word(out, NULL);
}

static void add_declarations(GString *out, const GPtrArray *declarations) {
    for (unsigned i = 0; declarations && i < declarations->len; i++) {
        const RnDeclaration *declaration = declarations->pdata[i];
        g_string_append_c(out, (char)('0' + declaration->kind));
        add_word(out, declaration->name);
        add_word(out, declaration->type);
        add_literal(out, declaration->initial);
        if (rn_declaration_is_shared(declaration) || rn_declaration_is_network_action(declaration))
            g_string_append_c(out, '!');
        add_declarations(out, declaration->members);
        add_declarations(out, declaration->results);
    }
    add_word(out, NULL);
}

static void add_node(GString *out, const RnNode *node) {
    add_word(out, node->id);
    add_word(out, node->type);
    add_word(out, node->subject);
    for (unsigned i = 0; node->values && i < node->values->len; i++) {
        const RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        add_word(out, value->pin);
        add_word(out, value->formula);
        add_literal(out, value->literal);
    }
    for (RnJsonMember setting = rn_json_members(node->settings); rn_json_next(&setting);) {
        if (g_str_equal(setting.key, "comment") || g_str_equal(setting.key, RN_SETTING_IN))
            continue;
        add_word(out, setting.key);
        add_literal(out, setting.value);
    }
    add_word(out, NULL);
}

char *rn_graph_digest(const RnGraph *graph) {
    g_autoptr(GString) out = g_string_new(graph->is_library ? "library" : graph->is_local ? "local" : "");
    add_declarations(out, graph->declarations);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        if (!g_str_equal(((RnNode *)graph->nodes->pdata[i])->type, "frame"))
            add_node(out, graph->nodes->pdata[i]);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        add_word(out, wire->from);
        add_word(out, wire->from_pin);
        add_word(out, wire->to);
        add_word(out, wire->to_pin);
    }
    char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)out->str, out->len);
    digest[DIGEST_DIGITS] = '\0';
    return digest;
}
