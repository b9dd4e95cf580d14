#include "tests/editor/fixture.h"

#include "graph/build/build.h"
#include "graph/edit/fixes.h"
#include "graph/edit/nodes.h"
#include "graph/review/project-scope.h"
#include "runtime/catalog.h"
#include "runtime/world/world.h"

static void forget_check(Fixture *fixture) {
    g_clear_pointer(&fixture->analysis, rn_analysis_free);
    g_clear_pointer(&fixture->scope, rn_scope_free);
    g_clear_pointer(&fixture->problems, g_ptr_array_unref);
}

void fixture_check(Fixture *fixture) {
    forget_check(fixture);
    fixture->problems = rn_diagnostics_new();
    fixture->scope = rn_project_new_scope(fixture->project, rn_builtin_catalog(), fixture->problems);
    fixture->analysis = rn_analysis_new(fixture->scope, fixture->graph, fixture->problems);
}

Fixture *fixture_new(const char *name, ...) {
    Fixture *fixture = g_new0(Fixture, 1);
    fixture->folder = new_scratch_folder();
    bool is_brain = g_str_has_prefix(name, "main.brain");
    g_autofree char *scene = g_strdup_printf("{\"objects\": [{\"id\": \"hero\", \"components\": {%s}}]}",
                                             is_brain ? "\"aiBrain\": {\"behavior\": \"main.brain\"}" : "\"main\": {}");
    put_file(fixture->folder, RN_DEFAULT_SCENE, scene);
    va_list args;
    va_start(args, name);
    for (; name; name = va_arg(args, const char *))
        put_file(fixture->folder, name, va_arg(args, const char *));
    va_end(args);

    fixture->project = rn_project_open(fixture->folder, NULL);
    fixture->history = rn_history_new();
    fixture->document = rn_project_find_graph(fixture->project, is_brain ? "main.brain" : "main");
    fixture->graph = fixture->document->graph;
    g_assert_nonnull(fixture->graph);
    fixture_check(fixture);
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    g_ptr_array_extend(documents, (GPtrArray *)rn_project_documents(fixture->project), NULL, NULL);
    for (unsigned i = 0; i < documents->len; i++) {
        RnDocument *document = documents->pdata[i];
        if (!rn_document_is_whole(document))
            g_error("%s", diagnostics_to_string(fixture->problems));
        g_assert_true(document->kind != RN_FILE_TEXT_GRAPH ||
                      rn_project_convert_graph(fixture->project, document, NULL));
    }
    fixture_check(fixture);
    return fixture;
}

void fixture_free(Fixture *fixture) {
    forget_check(fixture);
    rn_history_free(fixture->history);
    rn_project_free(fixture->project);
    remove_tree(fixture->folder);
    g_free(fixture->folder);
    g_free(fixture);
}

RnEdit fixture_begin(Fixture *fixture) {
    return rn_history_begin(fixture->history, fixture->document, "Test", NULL);
}

void fixture_end(Fixture *fixture) {
    rn_history_end(fixture->history);
    fixture_check(fixture);
}

void fixture_make_formulas(Fixture *fixture) {
    const GPtrArray *documents = rn_project_documents(fixture->project);
    RnEdit edit = fixture_begin(fixture);
    for (unsigned d = 0; d < documents->len; d++) {
        edit.document = documents->pdata[d];
        for (unsigned i = 0; edit.document->graph && i < edit.document->graph->nodes->len; i++) {
            const RnNode *node = edit.document->graph->nodes->pdata[i];
            for (unsigned v = 0; node->values && v < node->values->len; v++) {
                const RnPinValue *value = &g_array_index(node->values, RnPinValue, v);
                const char *text = rn_json_as_string(value->literal);
                if (text && *text == '=')
                    rn_edit_set_formula(edit, node->id, value->pin, text + 1);
            }
        }
    }
    fixture_end(fixture);
}

void fixture_fix(Fixture *fixture, const char *label) {
    g_assert_cmpuint(fixture->problems->len, >, 0);
    assert_text(rn_fix_label(fixture->project, fixture->scope, fixture->problems->pdata[0]), label);
    rn_edit_fix(fixture_begin(fixture), fixture->project, fixture->scope, fixture->problems->pdata[0]);
    fixture_end(fixture);
    g_assert_cmpuint(fixture->problems->len, ==, 0);
}

char *fixture_bytes(Fixture *fixture) {
    GString *all = g_string_new(NULL);
    const GPtrArray *documents = rn_project_documents(fixture->project);
    for (unsigned i = 0; i < documents->len; i++) {
        g_autofree char *text = rn_document_to_text(documents->pdata[i]);
        g_string_append(all, text);
    }
    return g_string_free(all, FALSE);
}

char *fixture_play(Fixture *fixture) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build(fixture->project, rn_builtin_catalog(), NULL, problems);
    if (!package)
        g_error("%s%s", fixture_bytes(fixture), diagnostics_to_string(problems));
    GString *printed = g_string_new(NULL);
    g_autoptr(RnWorld) world =
        rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){.print = collect_line, .context = printed}, NULL);
    for (int tick = 0; tick < 5; tick++)
        rn_world_step(world);
    g_assert_cmpuint(rn_world_error_count(world), ==, 0);
    return g_string_free(printed, FALSE);
}

const char *fixture_node(Fixture *fixture, const char *type, const char *subject, unsigned nth) {
    for (unsigned i = 0; i < fixture->graph->nodes->len; i++) {
        const RnNode *node = fixture->graph->nodes->pdata[i];
        if (g_str_equal(node->type, type) && (!subject || g_strcmp0(node->subject, subject) == 0) && nth-- == 0)
            return g_intern_string(node->id);
    }
    g_error("There is no such %s node", type);
}

GHashTable *set_of(const char *id, ...) {
    GHashTable *set = rn_id_set_new();
    va_list args;
    va_start(args, id);
    for (; id; id = va_arg(args, const char *))
        g_hash_table_add(set, g_strdup(id));
    va_end(args);
    return set;
}
