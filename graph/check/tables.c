#include "graph/check/tables.h"

#include "graph/sheets/rows.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

typedef struct {
    JsonNode *rows;
    RnDiagnostics *problems;
} Table;

static const char *file_of(const RnVertex *table) {
    return rn_json_as_string(table->inputs[0].literal) ?: "";
}

const char *rn_vertex_table_key(RnArena *arena, const RnVertex *table) {
    return rn_arena_printf(arena, "%s %s", table->form->type->name, file_of(table));
}

static void check_assets(const void *scope, const RnType *type, JsonNode *literal, RnDiagnostics *diagnostics) {
    rn_scope_check_assets(scope, type, literal, (RnPlace){0}, diagnostics);
}

static JsonNode **list_defaults(RnScope *scope, const RnType *record) {
    JsonNode **defaults = RN_NEW(scope->arena, JsonNode *, record->member_count);
    const RnShared *shared = g_hash_table_lookup(scope->types, record->name);
    for (unsigned i = 0; shared && shared->type == record && i < shared->declaration->members->len; i++) {
        const RnDeclaration *member = shared->declaration->members->pdata[i];
        int index = rn_type_find_member(record, member->name);
        if (member->initial && index >= 0)
            defaults[index] = rn_arena_keep_json(scope->arena, rn_literal_default(&shared->event.payload[index]));
    }
    return defaults;
}

static Table *read_table(RnScope *scope, const RnType *record, const char *file) {
    Table *table = RN_MAKE(scope->arena, Table, NULL,
                           rn_arena_keep(scope->arena, rn_diagnostics_new(), (GDestroyNotify)g_ptr_array_unref));
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = scope->read_file(scope->reader_context, file, &error);
    RnRowShape shape = {record, list_defaults(scope, record), check_assets, scope};
    if (bytes)
        table->rows = rn_arena_keep_json(scope->arena, rn_rows_read(bytes, file, &shape, table->problems));
    else
        rn_report(table->problems, RN_PROBLEM_UNREADABLE_FILE, (RnPlace){file}, "%s", error->message);
    return table;
}

static bool is_listed(const RnDiagnostics *diagnostics, const RnDiagnostic *problem) {
    for (unsigned i = 0; diagnostics && i < diagnostics->len; i++) {
        const RnDiagnostic *known = diagnostics->pdata[i];
        if (g_str_equal(known->message, problem->message) && g_strcmp0(known->place.file, problem->place.file) == 0)
            return true;
    }
    return false;
}

void rn_vertex_check_table(RnAnalysis *analysis, const RnVertex *vertex) {
    RnScope *scope = analysis->scope;
    const RnVertexInput *input = &vertex->inputs[0];
    if (input->from || (input->literal && !*file_of(vertex)))
        rn_vertex_report(analysis, vertex, vertex->form->inputs[0].id, RN_PROBLEM_MISSING_VALUE,
                         _("Choose the file of “%s” on the node itself. It is read before the game starts."),
                         vertex->form->signature.title);
    if (!scope->read_file || !g_hash_table_contains(scope->files, file_of(vertex)))
        return;
    if (!scope->tables)
        scope->tables = rn_arena_new_name_table(scope->arena);
    const char *key = rn_vertex_table_key(scope->arena, vertex);
    if (!g_hash_table_contains(scope->tables, key))
        g_hash_table_insert(scope->tables, (char *)key, read_table(scope, vertex->form->type, file_of(vertex)));
    const RnDiagnostics *problems = ((Table *)g_hash_table_lookup(scope->tables, key))->problems;
    for (unsigned i = 0; i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        if (!is_listed(analysis->diagnostics, problem))
            rn_report(analysis->diagnostics, problem->problem, problem->place, "%s", problem->message);
    }
}

JsonObject *rn_scope_list_tables(const RnScope *scope) {
    JsonObject *tables = json_object_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (scope->tables)
        rn_table_list_keys(scope->tables, keys);
    for (unsigned i = 0; i < keys->len; i++) {
        const Table *table = g_hash_table_lookup(scope->tables, keys->pdata[i]);
        if (table->rows)
            json_object_set_member(tables, keys->pdata[i], json_node_ref(table->rows));
    }
    return tables;
}
