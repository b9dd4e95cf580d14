#include "tests/fuzz/fuzz.h"

#include "graph/check/analysis.h"
#include "graph/text/text.h"
#include "runtime/schema/json.h"

char *fuzz_decode(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    return rn_decode_text(bytes, "main.flow", NULL);
}

static void ask_as_an_editor(RnScope *scope, const RnGraph *graph) {
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, NULL);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        g_assert_nonnull(rn_analysis_signature(analysis, ((RnNode *)graph->nodes->pdata[i])->id));
    for (unsigned i = 1; i < graph->wires->len; i++) {
        const RnWire *a = graph->wires->pdata[i - 1], *b = graph->wires->pdata[i];
        rn_analysis_can_wire(analysis, &(RnWire){b->from, b->from_pin, a->to, a->to_pin}, NULL);
    }
}

void fuzz_graph(RnGraph *graph) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnScope) scope = lone_scope(graph, problems);
    ask_as_an_editor(scope, graph);
    g_autofree char *text = rn_text_print(scope, graph, NULL);
    g_autoptr(RnCompiled) compiled =
        rn_compile(scope, &(RnCompileOptions){.watchable = graph->nodes->len % 2}, problems);
    g_assert_true((compiled != NULL) == (rn_diagnostics_count(problems, RN_SEVERITY_ERROR) == 0));
    if (!compiled)
        return;
    RnModuleError error;
    RnModule *module = rn_module_read(g_bytes_get_data(compiled->code, NULL), g_bytes_get_size(compiled->code), &error);
    if (!module)
        g_error("The verifier refused compiled code: %s", error.message);
    rn_module_free(module);
    g_autoptr(RnPackage) package = lone_package(compiled);
    g_autofree char *printed = lone_play(package, FUZZ_TICKS, FUZZ_BUDGET);
    g_assert_nonnull(printed);
    if (problems->len > 0)
        return;
    g_assert_nonnull(text);
    g_autoptr(RnGraph) again = rn_text_parse(text, graph->file, problems);
    g_autoptr(RnCompiled) compiled_again = again ? lone_compile(again, (RnCompileOptions){0}, problems) : NULL;
    if (!compiled_again)
        g_error("The printed text does not compile:\n%s\n%s", text, diagnostics_to_string(problems));
}
