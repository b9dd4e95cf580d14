/* Turns the graphs' declarations into types and descriptors. What is wrong is reported and left out, or given no type,
 * so that its users do not report it again. */
#include "graph/check/names.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <math.h>
#include <string.h>

enum {
    MOST_DEFAULT_BYTES = 1 << 20
};

const char *const rn_property_kinds[RN_HINT_POINTS + 1] = {
    [RN_HINT_INTEGER] = "integer",     [RN_HINT_SLIDER] = "slider", [RN_HINT_MULTILINE] = "multiline",
    [RN_HINT_IMAGE] = "image",         [RN_HINT_SOUND] = "sound",   [RN_HINT_FONT] = "font",
    [RN_HINT_SCENE] = "scene",         [RN_HINT_PREFAB] = "prefab", [RN_HINT_GROUP] = "group",
    [RN_HINT_INPUT_ACTION] = "action", [RN_HINT_KEY] = "key",       [RN_HINT_COMPONENT] = "component",
    [RN_HINT_POINTS] = "points",
};

static RnPlace place_of(const RnGraph *graph, const RnDeclaration *declaration) {
    return (RnPlace){graph->file, declaration->line};
}

#define COMPLAIN(problem, ...) \
    rn_report(scope->diagnostics, RN_PROBLEM_##problem, place_of(graph, declaration), __VA_ARGS__)

static bool check_name(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration, GHashTable *taken) {
    if (!rn_is_identifier(declaration->name))
        COMPLAIN(BAD_DECLARATION, _("“%s” cannot be a name. Use one word of letters, digits and _."),
                 declaration->name);
    else if (!g_hash_table_add(taken, declaration->name))
        COMPLAIN(DUPLICATE_NAME, _("The name “%s” is used twice. Rename one of them."), declaration->name);
    else
        return true;
    return false;
}

static RnHint find_hint(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration) {
    const char *kind = rn_settings_get_string(declaration->settings, "kind", NULL);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    for (RnHint hint = 0; kind && hint < G_N_ELEMENTS(rn_property_kinds); hint++) {
        if (rn_property_kinds[hint] && g_ascii_strcasecmp(rn_property_kinds[hint], kind) == 0)
            return hint;
        if (rn_property_kinds[hint])
            g_ptr_array_add(kinds, (char *)rn_property_kinds[hint]);
    }
    if (kind) {
        COMPLAIN(UNKNOWN_KEY, _("“%s” is not a kind of property."), kind);
        rn_report_suggestion(scope->diagnostics, kind, kinds);
    }
    return RN_HINT_NONE;
}

/* In text, Item() means the same in a declaration as anywhere else. In a literal a missing member is empty, so the
 * defaults are written in. Defaults can hold defaults and so double at each step, which is why they are counted. */
static void add_member_defaults(RnScope *scope, const RnType *type, JsonNode *literal) {
    JsonArray *items = type->kind == RN_TYPE_LIST ? rn_json_as_array(literal) : NULL;
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        add_member_defaults(scope, type->item, json_array_get_element(items, i));
    JsonObject *object = rn_json_as_object(literal);
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);)
        add_member_defaults(scope, type->item ? type->item : type->members[rn_type_find_member(type, member.key)].type,
                            member.value);
    const RnShared *record = type->kind == RN_TYPE_RECORD ? g_hash_table_lookup(scope->types, type->name) : NULL;
    for (const RnParameter *member = record && record->type == type ? record->event.payload : NULL;
         member && member->id; member++) {
        if ((!member->default_text && member->default_number == 0) || json_object_has_member(object, member->id))
            continue;
        scope->default_bytes += 1 + (member->default_text ? strlen(member->default_text) : 0);
        if (scope->default_bytes <= MOST_DEFAULT_BYTES)
            json_object_set_member(object, member->id, rn_literal_default(member));
    }
}

static void describe_default(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration,
                             RnParameter *about) {
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) clean = rn_literal_clean(about, declaration->initial, &problem);
    if (!clean) {
        COMPLAIN(WRONG_TYPE, _("The first value of “%s” does not fit its type. %s"), declaration->name, problem);
        return;
    }
    if (graph->syntax && rn_type_is_ref(about->type)) {
        add_member_defaults(scope, about->type, clean);
        json_node_unref(declaration->initial);
        ((RnDeclaration *)declaration)->initial = json_node_ref(clean);
        if (scope->default_bytes > MOST_DEFAULT_BYTES)
            COMPLAIN(LIMIT, _("The first value of “%s” is past the limit of how many defaults can be filled in."),
                     declaration->name);
    }
    rn_scope_check_assets(scope, about->type, clean, place_of(graph, declaration), scope->diagnostics);
    if (rn_json_is_number(clean))
        about->default_number = json_node_get_double(clean);
    else if (rn_json_is_bool(clean))
        about->default_number = json_node_get_boolean(clean);
    else if (!JSON_NODE_HOLDS_NULL(clean))
        about->default_text = rn_arena_keep(
            scope->arena, rn_json_as_string(clean) ? json_node_dup_string(clean) : rn_json_to_line(clean), g_free);
}

/* Its type is rn_type_any if that is wrong. */
static RnParameter describe(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration) {
    JsonObject *settings = declaration->settings;
    const char *label = rn_settings_get_string(settings, "label", NULL);
    RnParameter about = {
        .id = declaration->name,
        .label = label ? label : rn_arena_keep(scope->arena, rn_label_from_id(declaration->name), g_free),
        .help = declaration->help,
        .type = rn_scope_find_type(scope, declaration->type),
        .hint = find_hint(scope, graph, declaration),
        .minimum = rn_settings_get_number(settings, "min", -INFINITY),
        .maximum = rn_settings_get_number(settings, "max", INFINITY),
    };
    if (about.minimum > about.maximum)
        COMPLAIN(BAD_DECLARATION, _("The minimum of “%s” is above its maximum."), declaration->name);
    if (about.minimum > about.maximum || (isinf(about.minimum) && isinf(about.maximum)))
        about.minimum = about.maximum = 0;
    const char *unit = rn_settings_get_string(settings, "unit", "");
    if (!rn_unit_from_id(unit, &about.unit))
        COMPLAIN(UNKNOWN_KEY, _("“%s” is not a unit. Try px, px/s, deg, s or ms."), unit);
    if (!about.type) {
        if (declaration->type && *declaration->type)
            rn_scope_report_type(scope, declaration->type, place_of(graph, declaration), scope->diagnostics);
        else
            COMPLAIN(BAD_DECLARATION, _("“%s” needs a type, such as number or text."), declaration->name);
        about.type = &rn_type_any;
    } else if (declaration->initial) {
        describe_default(scope, graph, declaration, &about);
    }
    return about;
}

static const RnParameter *describe_all(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration,
                                       const GPtrArray *members, unsigned most) {
    if (members->len > most)
        COMPLAIN(LIMIT, _("“%s” is past the limit of %u parameters, results or members."), declaration->name, most);
    RnParameter *all = RN_NEW(scope->arena, RnParameter, MIN(members->len, most) + 1), *next = all;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < MIN(members->len, most); i++)
        if (check_name(scope, graph, members->pdata[i], taken))
            *next++ = describe(scope, graph, members->pdata[i]);
    return all;
}

/* Records and enums */

static const RnType *make_enum(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration) {
    RnTypeMember *members = RN_NEW(scope->arena, RnTypeMember, declaration->members->len);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t count = 0;
    for (unsigned i = 0; i < declaration->members->len; i++)
        if (check_name(scope, graph, declaration->members->pdata[i], taken))
            members[count++].name = ((RnDeclaration *)declaration->members->pdata[i])->name;
    if (count > 0 && count <= RN_MAX_TYPE_SIZE)
        return RN_MAKE(scope->arena, RnType, RN_TYPE_ENUM, count, declaration->name, NULL, members);
    COMPLAIN(BAD_DECLARATION, _("The enum “%s” needs from 1 to %d choices."), declaration->name, RN_MAX_TYPE_SIZE);
    return NULL;
}

static const RnType *make_record(RnScope *scope, RnShared *shared) {
    const RnGraph *graph = shared->graph;
    const RnDeclaration *declaration = shared->declaration;
    const RnParameter *about = describe_all(scope, graph, declaration, declaration->members, RN_MAX_RECORD_MEMBERS);
    uint32_t count = rn_parameters_count(about);
    RnTypeMember *members = RN_NEW(scope->arena, RnTypeMember, count);
    for (uint32_t i = 0; i < count; i++) {
        if (about[i].type == &rn_type_any)
            return NULL;
        members[i] = (RnTypeMember){about[i].id, about[i].type};
    }
    shared->event.payload = about;
    const RnType *type = RN_MAKE(scope->arena, RnType, RN_TYPE_RECORD, count, declaration->name, NULL, members);
    RnTypeExtent extent = rn_type_extent(type);
    if (extent.depth <= RN_MAX_TYPE_DEPTH && extent.size <= RN_MAX_TYPE_SIZE)
        return type;
    COMPLAIN(LIMIT, _("The record “%s” is past the limit of %d members in all, or of nesting %d deep."),
             declaration->name, RN_MAX_TYPE_SIZE, RN_MAX_TYPE_DEPTH);
    return NULL;
}

const RnType *rn_scope_resolve_shared(RnScope *scope, RnShared *shared) {
    const RnGraph *graph = shared->graph;
    const RnDeclaration *declaration = shared->declaration;
    if (shared->is_resolved)
        return shared->type;
    shared->is_resolved = shared->is_resolving || scope->resolving_depth > RN_MAX_TYPE_DEPTH;
    if (shared->is_resolving)
        COMPLAIN(BAD_DECLARATION, _("The record “%s” holds itself. Let it hold an index or a name instead."),
                 declaration->name);
    else if (shared->is_resolved)
        COMPLAIN(LIMIT, _("The record “%s” is inside others, past the nesting limit of %d."), declaration->name,
                 RN_MAX_TYPE_DEPTH);
    if (shared->is_resolved)
        return NULL;
    shared->is_resolving = true;
    scope->resolving_depth++;
    shared->type =
        declaration->kind == RN_DECLARATION_ENUM ? make_enum(scope, graph, declaration) : make_record(scope, shared);
    scope->resolving_depth--;
    shared->is_resolved = true;
    return shared->type;
}

static bool spellings_agree(const char *a, const char *b) {
    for (a = a ? a : "", b = b ? b : "";; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool declarations_agree(const RnDeclaration *a, const RnDeclaration *b) {
    if (a->kind != b->kind || strcmp(a->name, b->name) != 0 || !spellings_agree(a->type, b->type) ||
        a->members->len != b->members->len)
        return false;
    for (unsigned i = 0; i < a->members->len; i++)
        if (!declarations_agree(a->members->pdata[i], b->members->pdata[i]))
            return false;
    return true;
}

static void share(RnScope *scope, const RnGraph *graph, const RnDeclaration *declaration, GPtrArray *all) {
    bool is_message = declaration->kind == RN_DECLARATION_MESSAGE;
    GHashTable *table = is_message ? scope->messages : scope->types;
    const RnShared *earlier = g_hash_table_lookup(table, declaration->name);
    if (!is_message && rn_plain_type(declaration->name)) {
        COMPLAIN(BAD_DECLARATION, _("“%s” is one of Flow’s own types. Choose another name."), declaration->name);
    } else if (!rn_is_identifier(declaration->name)) {
        COMPLAIN(BAD_DECLARATION, _("“%s” cannot be a name. Use one word of letters, digits and _."),
                 declaration->name);
    } else if (!earlier) {
        RnShared *shared = RN_MAKE(scope->arena, RnShared, .declaration = declaration, .graph = graph);
        shared->event =
            (RnEvent){declaration->name, rn_arena_keep(scope->arena, rn_label_from_id(declaration->name), g_free),
                      declaration->help};
        g_hash_table_insert(table, declaration->name, shared);
        g_ptr_array_add(all, shared);
    } else if (!declarations_agree(earlier->declaration, declaration)) {
        COMPLAIN(DUPLICATE_NAME, _("“%s” is declared differently in %s. Make the two the same, or rename one."),
                 declaration->name, earlier->graph->file);
    }
}

static void declare_shared(RnScope *scope) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (unsigned i = 0; i < scope->scope_graphs->len; i++) {
        const RnGraph *graph = ((RnScopeGraph *)scope->scope_graphs->pdata[i])->graph;
        for (unsigned j = 0; j < graph->declarations->len; j++) {
            const RnDeclaration *declaration = graph->declarations->pdata[j];
            if (declaration->kind == RN_DECLARATION_MESSAGE || declaration->kind == RN_DECLARATION_RECORD ||
                declaration->kind == RN_DECLARATION_ENUM)
                share(scope, graph, declaration, all);
        }
    }
    for (unsigned i = 0; i < all->len; i++) {
        RnShared *shared = all->pdata[i];
        if (shared->declaration->kind != RN_DECLARATION_MESSAGE) {
            rn_scope_resolve_shared(scope, shared);
            continue;
        }
        /* Waiting for a message gives two results before its payload. */
        shared->event.payload = describe_all(scope, shared->graph, shared->declaration, shared->declaration->members,
                                             RN_MAX_PARAMETERS - 2);
    }
}

/* Graphs */

static void declare_variable(RnScope *scope, RnScopeGraph *self, const RnDeclaration *declaration, RnField *field) {
    const RnGraph *graph = self->graph;
    if (graph->is_library)
        COMPLAIN(BAD_DECLARATION, _("A library cannot have variables. Move “%s” to a global graph."),
                 declaration->name);
    *field = (RnField){
        .about = describe(scope, graph, declaration),
        .group = rn_settings_get_string(declaration->settings, "group", NULL),
        .offset = self->slot_count,
        .hidden = declaration->kind == RN_DECLARATION_VARIABLE,
    };
    self->slot_count += rn_type_width(field->about.type);
    self->variables[self->variable_count++] = declaration;
    g_hash_table_insert(self->fields, declaration->name, field);
}

static void declare_function(RnScope *scope, RnScopeGraph *self, const RnDeclaration *declaration, RnMember *member) {
    const RnGraph *graph = self->graph;
    *member = (RnMember){
        .id = declaration->name,
        .label = rn_arena_keep(scope->arena, rn_label_from_id(declaration->name), g_free),
        .help = declaration->help,
        .kind = declaration->results->len > 0 ? RN_MEMBER_VALUE : RN_MEMBER_ACTION,
        .parameters = describe_all(scope, graph, declaration, declaration->members, RN_MAX_PARAMETERS),
        .results = describe_all(scope, graph, declaration, declaration->results, RN_MAX_PARAMETERS),
    };
    RnUserFunction *function =
        RN_MAKE(scope->arena, RnUserFunction, member, self, declaration, scope->function_count++);
    g_hash_table_insert(self->functions, declaration->name, function);
    g_ptr_array_add(self->function_list, function);
    const RnUserFunction *other = graph->is_library ? g_hash_table_lookup(scope->library, declaration->name) : NULL;
    if (other)
        COMPLAIN(DUPLICATE_NAME, _("The library %s has a function “%s” too. Rename one of them."),
                 other->owner->graph->file, declaration->name);
    else if (graph->is_library)
        g_hash_table_insert(scope->library, declaration->name, function);
}

static bool is_variable(const RnDeclaration *declaration) {
    return declaration->kind == RN_DECLARATION_VARIABLE || declaration->kind == RN_DECLARATION_PROPERTY;
}

static void declare_graph(RnScope *scope, RnScopeGraph *self) {
    const RnGraph *graph = self->graph;
    unsigned count = graph->declarations->len;
    RnField *fields = RN_NEW(scope->arena, RnField, count + 2);
    RnMember *members = RN_NEW(scope->arena, RnMember, count + 1);
    g_autofree char *base = g_path_get_basename(graph->name);
    g_autofree char *stem = g_strndup(base, strcspn(base, "."));
    self->variables = RN_NEW(scope->arena, const RnDeclaration *, count);
    self->descriptor = (RnDescriptor){
        .id = graph->name,
        .label = rn_arena_keep(scope->arena, rn_label_from_id(stem), g_free),
        .help = graph->help,
        .category = N_("Graphs"),
        .fields = fields,
        .members = members,
    };
    const RnDeclaration *own_enabled = rn_graph_find_declaration(graph, "enabled");
    if (!graph->is_library && !rn_graph_is_brain(graph) && !(own_enabled && is_variable(own_enabled))) {
        *fields =
            (RnField){{"enabled", N_("Enabled"), N_("Whether its events fire."), &rn_type_bool, .default_number = 1}};
        g_hash_table_insert(self->fields, (char *)fields->about.id, fields);
        self->first_variable = 1;
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < count; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        if (is_variable(declaration) && check_name(scope, graph, declaration, taken))
            declare_variable(scope, self, declaration, &fields[self->first_variable + self->variable_count]);
        else if (declaration->kind == RN_DECLARATION_FUNCTION && check_name(scope, graph, declaration, taken))
            declare_function(scope, self, declaration, members++);
    }
    rn_scope_check_network(scope, self);
}

static void admit_graph(RnScope *scope, RnGraph *graph) {
    RnPlace place = {graph->file};
    GHashTable *names = rn_graph_is_brain(graph) ? scope->brains : scope->graphs_by_name;
    const RnScopeGraph *earlier = g_hash_table_lookup(names, graph->name);
    const RnDescriptor *built_in = g_hash_table_lookup(scope->descriptors, graph->name);
    if (earlier)
        rn_report(scope->diagnostics, RN_PROBLEM_DUPLICATE_NAME, place,
                  _("%s is called “%s” too. Rename one of the two files."), earlier->graph->file, graph->name);
    else if (names == scope->brains && (graph->is_library || strchr(graph->name, '#')))
        rn_report(scope->diagnostics, RN_PROBLEM_BAD_DECLARATION, place,
                  graph->is_library ? _("A brain cannot be a library.") : _("A brain’s path cannot have a # in it."));
    else if ((names != scope->brains && !rn_is_identifier(graph->name)) ||
             (built_in && built_in->kind == RN_DESCRIPTOR_OBJECT))
        rn_report(scope->diagnostics, RN_PROBLEM_BAD_DECLARATION, place,
                  _("“%s” cannot be a graph’s name. Rename the file to one word of letters, digits and _ that Flow "
                    "does not use."),
                  graph->name);
    else if (built_in && !graph->is_library)
        rn_report(scope->diagnostics, RN_PROBLEM_SHADOWS_COMPONENT, place,
                  _("This graph hides the built-in “%s”. Rename it to use both."), graph->name);
    RnScopeGraph *self = rn_scope_graph_new(scope, graph);
    g_ptr_array_add(scope->scope_graphs, self);
    if (!earlier)
        g_hash_table_insert(names, graph->name, self);
}

void rn_scope_declare(RnScope *scope) {
    for (unsigned i = 0; i < scope->graphs->len; i++)
        admit_graph(scope, scope->graphs->pdata[i]);
    declare_shared(scope);
    for (unsigned i = 0; i < scope->scope_graphs->len; i++)
        declare_graph(scope, scope->scope_graphs->pdata[i]);
}
