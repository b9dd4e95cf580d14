#include "ui/workspace/play/words.h"

#include "graph/pages/page-diagram.h"
#include "runtime/schema/excerpts.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/row.h"

enum {
    MOST_CHARACTERS = 200
};

char *rn_describe_tick(unsigned tick) {
    return g_strdup_printf(_("%.2f s (tick %u)"), (double)tick / RN_TICKS_PER_SECOND, tick);
}

char *rn_describe_duration(double seconds) {
    if (seconds < 1e-3)
        return g_strdup_printf(_("%.*f µs"), seconds < 1e-6 ? 2 : seconds < 1e-4, seconds * 1e6);
    return seconds < 0.1 ? g_strdup_printf(_("%.1f ms"), seconds * 1e3) : g_strdup_printf(_("%.1f s"), seconds);
}

/* Rounds up, since a run that waits has some left. */
char *rn_describe_time_left(double seconds) {
    return g_strdup_printf(_("%.1f s left"), ceil(seconds * 10 - 1e-6) / 10);
}

/* Keeps two decimals, or three digits of a small number. */
static GString *append_rounded(GString *out, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    bool is_small = fabs(number) < 1;
    return g_string_append(out, g_ascii_formatd(digits, sizeof digits, is_small ? "%.3g" : "%.15g",
                                                is_small ? number + 0.0 : round(number * 100) / 100));
}

char *rn_describe_seen_value(const RnSeenValue *value) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (value->kind == RN_TYPE_NUMBER && fabs(value->scalar.number) < 1e12) {
        append_rounded(out, value->scalar.number);
    } else if (value->kind == RN_TYPE_VEC2 && fabs(value->scalar.vec2.x) + fabs(value->scalar.vec2.y) < 1e12) {
        append_rounded(g_string_append(out, "("), value->scalar.vec2.x);
        g_string_append(append_rounded(g_string_append(out, ", "), value->scalar.vec2.y), ")");
    } else {
        g_autofree char *valid = g_utf8_make_valid(value->text, -1);
        g_autofree char *start = rn_string_start(valid, MOST_CHARACTERS);
        bool is_quoted = value->kind == RN_TYPE_TEXT && !(value->field && value->field->about.choices);
        g_string_printf(out, is_quoted ? "“%s%s”" : "%s%s", start, strlen(start) < strlen(valid) ? "…" : "");
    }
    if (value->field && *rn_unit_symbol(value->field->about.unit))
        g_string_append_printf(out, " %s", rn_unit_symbol(value->field->about.unit));
    return g_strdup(out->str);
}

const char *rn_name_object(RnMoment *moment, RnHandle object) {
    const RnSeenObject *seen = moment ? rn_moment_find_object(moment, object) : NULL;
    return seen ? seen->name : _("a destroyed object");
}

const char *rn_title_node(RnWorkspace *workspace, const char *file, const char *id) {
    RnDocument *document = rn_project_find(rn_workspace_project(workspace), file);
    const RnNode *node = document && document->graph ? rn_graph_find_node(document->graph, id) : NULL;
    if (!node)
        return _("a deleted node");
    const RnAnalysis *analysis = rn_workspace_analysis(workspace, document);
    return rn_node_is_part(node) ? rn_part_title(analysis, node) : rn_analysis_signature(analysis, id)->title;
}

char *rn_handle_to_text(RnHandle object) {
    return g_strdup_printf("%" G_GINT64_MODIFIER "x", (guint64)object.bits);
}

RnHandle rn_handle_from_text(const char *text) {
    return (RnHandle){.bits = text ? g_ascii_strtoull(text, NULL, 16) : 0};
}

char *rn_spell_why(RnHandle object, const char *key, const char *field) {
    g_autofree char *handle = rn_handle_to_text(object);
    return g_strjoin("\n", handle, field, key, NULL);
}

bool rn_is_telling(const RnSeenValue *value) {
    if (value->field && value->field->hidden)
        return false;
    return !g_str_equal(value->id, "enabled") || value->kind != RN_TYPE_BOOL || value->scalar.number == 0;
}

void rn_add_variable_rows(GPtrArray *rows, const char *heading, RnHandle object, const RnSeenComponent *graph) {
    for (unsigned i = 0, count = 0; i < graph->values->len; i++) {
        const RnSeenValue *variable = graph->values->pdata[i];
        if (!rn_is_telling(variable))
            continue;
        if (count++ == 0)
            rn_rows_add(rows, .title = heading, .is_heading = true);
        g_autofree char *value = rn_describe_seen_value(variable),
                        *why = rn_spell_why(object, graph->key, variable->id);
        rn_rows_add(rows, .title = variable->id, .detail = value, .help = variable->text, .keywords = why,
                    .button = _("Why?"), .button_icon = RN_WHY_ICON);
    }
}

const RnSeenComponent *rn_find_seen_graph(const GPtrArray *components, const char *file) {
    for (unsigned i = 0; i < components->len; i++)
        if (g_strcmp0(((RnSeenComponent *)components->pdata[i])->file, file) == 0)
            return components->pdata[i];
    return NULL;
}

const RnSeenValue *rn_find_seen_value(const RnSeenComponent *component, const char *id) {
    for (unsigned i = 0; component && i < component->values->len; i++)
        if (g_str_equal(((RnSeenValue *)component->values->pdata[i])->id, id))
            return component->values->pdata[i];
    return NULL;
}
