/* The inspector's page for a variable, property, function, message, record or enum. */
#include "ui/inspector/pages.h"

#include "graph/edit/nodes.h"
#include "graph/edit/rename.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "ui/values/choices.h"
#include "ui/values/declaration-kinds.h"

static RnDeclarationPath path_of(const RnTarget *target) {
    return (RnDeclarationPath){target->item, target->part, target->flag};
}

static void set_name(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                     GError **error) {
    const char *name = rn_change_text(change) ? rn_change_text(change) : "";
    const RnDeclaration *old = rn_graph_find_by_key(edit.document->graph, target->item);
    g_autofree char *key = old ? rn_declaration_key(old->kind, name) : NULL;
    if (rn_edit_rename(edit, rn_workspace_project(workspace), rn_workspace_scope(workspace), path_of(target), name,
                       error) &&
        !target->part)
        rn_workspace_select_declaration(workspace, edit.document, key);
}

static void set_type(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                     GError **error) {
    const char *type = rn_change_text(change) ? rn_change_text(change) : "";
    if (rn_scope_find_type(rn_workspace_scope(workspace), type))
        rn_edit_set_type(edit, path_of(target), type);
    else
        rn_edit_refuse(error, _("“%s” is not a type. Choose one from the list."), type);
}

static void set_initial(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                        GError **error) {
    rn_edit_set_initial(edit, path_of(target), change->literal);
}

static void set_help(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                     GError **error) {
    rn_edit_set_help(edit, path_of(target), rn_change_text(change));
}

static void set_option(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                       GError **error) {
    bool is_off = rn_json_is_bool(change->literal) && !json_node_get_boolean(change->literal);
    rn_edit_set_option(edit, path_of(target), target->key, is_off ? NULL : change->literal);
}

static void set_shown(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    rn_edit_set_shown(edit, target->item, change->literal && json_node_get_boolean(change->literal));
}

static void add_member(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                       GError **error) {
    const RnDeclaration *owner = rn_graph_find_by_key(edit.document->graph, target->item);
    const char *stem = target->flag ? "result" : owner->kind == RN_DECLARATION_ENUM ? "choice" : "value";
    g_autofree char *name = rn_unused_name(target->flag ? owner->results : owner->members, stem);
    rn_edit_add_member(edit, (RnDeclarationPath){target->item, name, target->flag});
}

static void remove_target(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                          GError **error) {
    if (target->part)
        rn_edit_remove_member(edit, rn_workspace_project(workspace), rn_workspace_scope(workspace), path_of(target));
    else
        rn_edit_remove_declaration(edit, target->item);
}

static RnTarget with_handler(RnTarget target, RnSheetHandler handler) {
    target.handle = handler;
    return target;
}

/* Its name, and its type and initial value if it has them. */
static void describe_basics(RnSheet *sheet, RnTarget target, const RnDeclaration *declaration,
                            const char *initial_label) {
    static const RnParameter name = {
        .label = N_("Name"), .type = &rn_type_text, .help = N_("Renaming follows every use in the project.")};
    static const RnParameter type = {.label = N_("Type"), .type = &rn_type_text};
    rn_sheet_string(sheet, (RnSheetValue){{&name}, .has_no_default = true, .target = with_handler(target, set_name)},
                    declaration->name);
    if (!declaration->type)
        return;
    rn_sheet_string(sheet,
                    (RnSheetValue){{&type, .suggest = rn_suggest_types},
                                   .has_no_default = true,
                                   .target = with_handler(target, set_type)},
                    declaration->type);
    if (!initial_label)
        return;

    /* A variable's field knows its unit, range and kind. */
    RnScope *scope = rn_workspace_scope(rn_sheet_workspace(sheet));
    const RnDescriptor *graph = target.part ? NULL : rn_scope_find_component(scope, target.document->graph->name);
    const RnField *field = graph ? rn_descriptor_find_field(graph, declaration->name) : NULL;
    RnParameter about = field ? field->about : (RnParameter){.type = rn_scope_find_type(scope, declaration->type)};
    about = (RnParameter){.label = initial_label,
                          .type = about.type,
                          .unit = about.unit,
                          .hint = about.hint,
                          .minimum = about.minimum,
                          .maximum = about.maximum};
    if (about.type)
        rn_sheet_value(sheet,
                       &(RnSheetValue){{&about}, declaration->initial, .target = with_handler(target, set_initial)});
}

static void describe_option(RnSheet *sheet, RnTarget target, const RnDeclaration *declaration, RnParameter about) {
    target.key = about.id;
    rn_sheet_value(
        sheet, &(RnSheetValue){{&about, .unset_text = _("None")},
                               declaration->settings ? json_object_get_member(declaration->settings, about.id) : NULL,
                               .target = with_handler(target, set_option)});
}

/* A mark that is out of place still shows, so that it can be taken off. */
static void describe_mark(RnSheet *sheet, RnTarget target, const RnDeclaration *declaration, RnParameter about) {
    const RnGraph *graph = target.document->graph;
    if ((!graph->is_local && !graph->is_library && !rn_graph_is_brain(graph)) ||
        rn_settings_get_bool(declaration->settings, about.id, false))
        describe_option(sheet, target, declaration, about);
}

static void describe_range(RnSheet *sheet, RnTarget target, const RnDeclaration *declaration) {
    describe_option(sheet, target, declaration, (RnParameter){"min", N_("Minimum"), .type = &rn_type_number});
    describe_option(sheet, target, declaration, (RnParameter){"max", N_("Maximum"), .type = &rn_type_number});
}

static bool hint_suits(RnHint hint, const RnType *type) {
    if (hint == RN_HINT_INTEGER || hint == RN_HINT_SLIDER)
        return type->kind == RN_TYPE_NUMBER;
    if (hint == RN_HINT_POINTS)
        return type->kind == RN_TYPE_VEC2;
    return type->kind == RN_TYPE_TEXT && rn_type_is_asset(type) == (hint >= RN_HINT_IMAGE && hint <= RN_HINT_PREFAB);
}

static void describe_kind(RnSheet *sheet, RnTarget target, const RnDeclaration *declaration, const RnType *type) {
    const char *kinds[G_N_ELEMENTS(rn_property_kinds) + 1] = {0};
    for (size_t hint = 0, count = 0; hint < G_N_ELEMENTS(rn_property_kinds); hint++)
        if (rn_property_kinds[hint] && hint_suits(hint, type))
            kinds[count++] = rn_property_kinds[hint];
    if (kinds[0])
        describe_option(sheet, target, declaration,
                        (RnParameter){"kind", N_("Kind"), .type = &rn_type_text, .choices = kinds});
}

static void describe_variable(RnSheet *sheet, RnTarget target, const RnDeclaration *declaration) {
#define X(name, id, symbol) id,
    static const char *const units[] = {RN_UNITS(X) NULL};
#undef X
    static const RnParameter shown = {.label = N_("In Inspector"),
                                      .type = &rn_type_bool,
                                      .help = N_("Makes it a property, which each object can set for itself.")};
    const RnType *type = rn_scope_find_type(rn_workspace_scope(rn_sheet_workspace(sheet)), declaration->type);
    g_autoptr(JsonNode) is_shown = rn_json_new_bool(declaration->kind == RN_DECLARATION_PROPERTY);
    rn_sheet_value(
        sheet, &(RnSheetValue){{&shown}, is_shown, .has_no_default = true, .target = with_handler(target, set_shown)});
    describe_mark(sheet, target, declaration,
                  (RnParameter){RN_SETTING_SHARED, N_("Shared"),
                                N_("Over a network, guests get its value from the host."), &rn_type_bool});
    if (declaration->kind != RN_DECLARATION_PROPERTY || !type)
        return;
    describe_option(sheet, target, declaration, (RnParameter){"label", N_("Label"), .type = &rn_type_text});
    describe_option(sheet, target, declaration, (RnParameter){"group", N_("Group"), .type = &rn_type_text});
    while (type->item)
        type = type->item;
    describe_kind(sheet, target, declaration, type);
    if (type->kind == RN_TYPE_NUMBER || type->kind == RN_TYPE_VEC2)
        describe_option(sheet, target, declaration,
                        (RnParameter){"unit", N_("Unit"), .type = &rn_type_text, .choices = units + 1});
    if (type->kind == RN_TYPE_NUMBER)
        describe_range(sheet, target, declaration);
}

static void describe_members(RnSheet *sheet, RnTarget target, const RnDeclaration *owner, const char *noun,
                             const char *add_label) {
    const GPtrArray *members = target.flag ? owner->results : owner->members;
    bool has_defaults =
        !target.flag && (owner->kind == RN_DECLARATION_FUNCTION || owner->kind == RN_DECLARATION_MESSAGE);
    RnTarget adder = with_handler(target, add_member);
    for (unsigned i = 0; i < members->len; i++) {
        const RnDeclaration *member = members->pdata[i];
        g_autofree char *title = g_strdup_printf("%s %u", noun, i + 1),
                        *remove = g_strdup_printf(_("Remove %s"), title);
        target.part = member->name;
        rn_sheet_heading(sheet, title, NULL,
                         RN_BUTTONS({remove, "user-trash-symbolic", with_handler(target, remove_target)}));
        describe_basics(sheet, target, member, has_defaults ? N_("Default") : NULL);
        if (rn_declaration_is_network_action(owner) && g_strcmp0(member->type, rn_type_number.name) == 0)
            describe_range(sheet, target, member);
    }
    rn_sheet_button(sheet, &(RnSheetButton){add_label, .target = adder});
}

void rn_describe_declaration(RnSheet *sheet, const RnSelection *selection) {
    static const RnParameter help = {.label = N_("Description"), .type = &rn_type_text};
    const RnDeclaration *declaration = rn_graph_find_by_key(selection->graph->graph, selection->declaration);
    const RnDeclarationLook *look = &rn_declaration_looks[declaration->kind];
    RnTarget target = {.document = selection->graph, .item = selection->declaration};
    g_autofree char *remove = g_strdup_printf(_("Delete %s"), _(look->label));
    rn_sheet_heading(sheet, _(look->label), look->icon,
                     RN_BUTTONS({_("Find Uses"), "edit-find-symbolic", .action = "win.find-uses"},
                                {remove, "user-trash-symbolic", with_handler(target, remove_target)}));
    rn_sheet_text(sheet, _(look->help), "dim-label");
    describe_basics(sheet, target, declaration, N_("Starts As"));
    rn_sheet_string(sheet, (RnSheetValue){{&help}, .target = with_handler(target, set_help)}, declaration->help);
    if (declaration->kind == RN_DECLARATION_FUNCTION)
        describe_mark(sheet, target, declaration,
                      (RnParameter){RN_SETTING_NETWORK, N_("Network Action"),
                                    N_("Lets a player’s local graph or a Network Input ask the host to run it."),
                                    &rn_type_bool});
    if (declaration->kind == RN_DECLARATION_VARIABLE || declaration->kind == RN_DECLARATION_PROPERTY)
        describe_variable(sheet, target, declaration);
    else
        describe_members(sheet, target, declaration, _(look->member), _(look->add_member));
    target.flag = true;
    if (declaration->kind == RN_DECLARATION_FUNCTION)
        describe_members(sheet, target, declaration, _("Result"), _("Add Result"));
}
