/* Checks that the files which a literal names are in the project. */
#include "graph/check/names.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

void rn_scope_check_assets(const RnScope *scope, const RnType *type, JsonNode *literal, RnPlace place,
                           RnDiagnostics *diagnostics) {
    const char *path = rn_type_is_asset(type) ? rn_json_as_string(literal) : NULL;
    bool is_brain =
        path && rn_path_is_brain(path) && (rn_scope_find_brain(scope, path) || rn_scope_is_broken(scope, path));
    if (path && *path && !is_brain && !g_hash_table_contains(scope->files, path)) {
        rn_report(diagnostics, RN_PROBLEM_MISSING_ASSET, place, _("The project has no file “%s”."), path);
        if (rn_wants_suggestion(diagnostics)) {
            g_autoptr(GPtrArray) names = g_ptr_array_new();
            rn_table_list_keys(scope->files, names);
            rn_report_suggestion(diagnostics, path, names);
        }
    }
    JsonArray *items = type->kind == RN_TYPE_LIST ? rn_json_as_array(literal) : NULL;
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        rn_scope_check_assets(scope, type->item, json_array_get_element(items, i), place, diagnostics);
    for (RnJsonMember member = rn_json_members(rn_json_as_object(literal)); rn_json_next(&member);) {
        const RnType *part = type->item ? type->item : type->members[rn_type_find_member(type, member.key)].type;
        rn_scope_check_assets(scope, part, member.value, place, diagnostics);
    }
}
