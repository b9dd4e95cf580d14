#include "ui/inspector/live.h"

#include "graph/pages/page.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"
#include "ui/workspace/play/words.h"

static RnPlay *play_of(RnSheet *sheet) {
    return rn_workspace_play(rn_sheet_workspace(sheet));
}

static const char *title_of(const RnSeenValue *value) {
    return value->field ? rn_translate(value->field->about.label) : value->id;
}

static void describe_value(RnSheet *sheet, RnHandle object, const RnSeenComponent *component, const RnSeenValue *value,
                           const char *title) {
    g_autofree char *text = rn_describe_seen_value(value), *why = rn_spell_why(object, component->key, value->id);
    g_autofree char *label = g_strdup_printf(_("What Changed %s?"), title);
    bool is_long = strlen(value->text) > 16;
    rn_sheet_line(sheet, &(RnSheetLine){title, text,
                                        is_long || !value->field ? value->text : rn_translate(value->field->about.help),
                                        RN_BUTTONS({label, RN_WHY_ICON, .action = "win.why", .parameter = why}),
                                        .is_live = true});
}

/* Objects of the scene */

/* A graph's plain variables count, and so does where the object is. */
static bool is_output(const RnDescriptor *descriptor, const RnField *field) {
    if (descriptor->kind == RN_DESCRIPTOR_OBJECT)
        return g_str_equal(field->about.id, "x") || g_str_equal(field->about.id, "y");
    return descriptor->size == 0 ? field->hidden : field->output && !field->hidden;
}

/* A setting of another kind has no spelling in common with a file's, and is taken to be unchanged. */
static bool differs(const RnSeenValue *value, const RnField *field, JsonNode *literal) {
    g_autoptr(JsonNode) otherwise = literal ? NULL : rn_literal_default(&field->about);
    literal = literal ? literal : otherwise;
    if (value->kind == RN_TYPE_NUMBER && rn_json_is_number(literal))
        return value->scalar.number != json_node_get_double(literal);
    if (value->kind == RN_TYPE_BOOL && rn_json_is_bool(literal))
        return (value->scalar.number != 0) != json_node_get_boolean(literal);
    if (value->kind == RN_TYPE_OBJECT)
        return value->scalar.object.bits != 0 && !(rn_json_as_string(literal) && *rn_json_as_string(literal));
    JsonArray *pair = value->kind == RN_TYPE_VEC2 ? rn_json_as_array(literal) : NULL;
    if (pair && json_array_get_length(pair) == 2 && rn_json_is_number(json_array_get_element(pair, 0)) &&
        rn_json_is_number(json_array_get_element(pair, 1)))
        return value->scalar.vec2.x != json_array_get_double_element(pair, 0) ||
               value->scalar.vec2.y != json_array_get_double_element(pair, 1);
    if (value->kind == RN_TYPE_COLOR && rn_json_as_string(literal))
        return g_ascii_strncasecmp(value->text, rn_json_as_string(literal), strlen("#rrggbb")) != 0;
    return value->kind == RN_TYPE_TEXT && rn_json_as_string(literal) &&
           g_strcmp0(value->text, rn_json_as_string(literal)) != 0;
}

static bool has_changed(const RnLiveObject *live, const RnSceneObject *object, const char *key, const RnField *field,
                        const RnSeenValue *value) {
    if (!value || field->hidden || field->output || (!key && g_str_equal(value->id, "name")))
        return false;
    g_autofree char *name = g_strjoin(".", value->id, key, NULL);
    bool is_listed = g_hash_table_contains(live->changed, name);
    if (is_listed || !differs(value, field, rn_scene_object_get(object, key, value->id)))
        return is_listed;
    return g_hash_table_add(live->changed, g_steal_pointer(&name));
}

static const RnSeenComponent *find_component(const RnLiveObject *live, const char *key) {
    for (unsigned i = 0; live && i < live->components->len; i++)
        if (g_str_equal(((RnSeenComponent *)live->components->pdata[i])->key, key ? key : RN_OBJECT_ID))
            return live->components->pdata[i];
    return NULL;
}

void rn_describe_outputs(RnSheet *sheet, const RnLiveObject *live, const RnSceneObject *object, const char *key,
                         const RnDescriptor *descriptor) {
    const RnSeenComponent *component = find_component(live, key);
    bool has_heading = false;
    for (const RnField *field = descriptor->fields; field && field->about.id; field++) {
        const RnSeenValue *value = rn_find_seen_value(component, field->about.id);
        bool is_own = descriptor->size == 0 && key && value && rn_is_telling(value);
        bool is_listed = is_output(descriptor, field) ? value || (key && !component)
                                                      : is_own || has_changed(live, object, key, field, value);
        if (!is_listed)
            continue;
        /* Another title is another heading, which starts open whatever was done to the first. */
        if (!has_heading && !rn_sheet_group(sheet, live ? _("Now") : _("While Playing"), live))
            return;
        has_heading = true;
        if (value)
            describe_value(sheet, live->object, component, value, rn_translate(field->about.label));
        else
            rn_sheet_line(sheet,
                          &(RnSheetLine){rn_translate(field->about.label), "–", rn_translate(field->about.help)});
    }
}

/* Other objects */

static void describe_values(RnSheet *sheet, RnHandle object, const RnSeenComponent *component) {
    for (unsigned i = 0; i < component->values->len; i++)
        if (rn_is_telling(component->values->pdata[i]))
            describe_value(sheet, object, component, component->values->pdata[i],
                           title_of(component->values->pdata[i]));
}

static void describe_component_heading(RnSheet *sheet, const RnSeenComponent *component) {
    const char *label = strchr(component->key, '#');
    g_autofree char *title =
        component->descriptor && !component->file
            ? g_strjoin(" · ", rn_translate(component->descriptor->label), label ? label + 1 : NULL, NULL)
            : g_strdup(component->key);
    g_autofree char *open = g_strdup_printf(_("Open %s"), title);
    const RnSheetButton *buttons =
        RN_BUTTONS({open, "document-edit-symbolic", .action = "win.show-file", .parameter = component->file});
    rn_sheet_heading(sheet, title, component->file ? "rn-graph-symbolic" : rn_icon_of_component(component->descriptor),
                     component->file ? buttons : NULL);
}

void rn_describe_live_object(RnSheet *sheet, const RnLiveObject *live) {
    const RnSeenObject *seen = rn_moment_find_object(rn_play_moment(play_of(sheet)), live->object);
    rn_sheet_heading(sheet, seen ? seen->name : _("No Object"), "rn-object-symbolic", NULL);
    rn_sheet_text(sheet,
                  !seen             ? _("It is not in the game at this tick.")
                  : seen->is_global ? _("This is a global, which lasts from scene to scene.")
                                    : _("This was made in play. The console can change it."),
                  "dim-label");
    if (seen && rn_file_kind(seen->source) == RN_FILE_PREFAB)
        rn_sheet_button(sheet,
                        &(RnSheetButton){_("Edit Prefab"), .action = "win.show-file", .parameter = seen->source});
    for (unsigned i = 0; i < live->components->len; i++) {
        const RnSeenComponent *component = live->components->pdata[i];
        if (!g_str_equal(component->key, RN_OBJECT_ID))
            describe_component_heading(sheet, component);
        describe_values(sheet, live->object, component);
    }
}

/* Graphs */

void rn_describe_live_graph(RnSheet *sheet, const RnDocument *graph) {
    RnPlay *play = play_of(sheet);
    if (!rn_play_moment(play))
        return;
    g_autoptr(GPtrArray) components = rn_moment_components(rn_play_moment(play), rn_play_watched(play));
    const RnSeenComponent *component = rn_find_seen_graph(components, graph->path);
    if (!component || component->values->len == 0 || !rn_is_telling(component->values->pdata[0]))
        return;
    g_autofree char *title =
        g_strdup_printf(_("Variables of %s"), rn_name_object(rn_play_moment(play), rn_play_watched(play)));
    rn_sheet_heading(sheet, title, "rn-variable-symbolic", NULL);
    describe_values(sheet, rn_play_watched(play), component);
}

static char *describe_age(RnPlay *play, unsigned age) {
    if (age == RN_NEVER)
        return g_strdup(rn_play_state(play) >= RN_PLAY_PAST ? _("Not in this tick") : _("Not while watched"));
    return age == 0 ? g_strdup(_("In this tick")) : g_strdup_printf(_("%.2f s ago"), (double)age / RN_TICKS_PER_SECOND);
}

static void describe_doings(RnSheet *sheet, RnDocument *graph, const RnNode *node) {
    RnPlay *play = play_of(sheet);
    g_autoptr(GHashTable) nodes = rn_moment_nodes(rn_play_moment(play), rn_play_watched(play), graph->path);
    const RnSeenNode *seen = g_hash_table_lookup(nodes, node->id);
    g_autofree char *age = describe_age(play, seen ? seen->age : RN_NEVER);
    bool is_stop = rn_play_is_stopped_at(play, graph->path, node->id);
    rn_sheet_line(sheet, &(RnSheetLine){_("Last Ran"), is_stop ? _("Stopped here") : age, .is_live = true});
    const RnSignature *signature =
        rn_analysis_signature(rn_workspace_analysis(rn_sheet_workspace(sheet), graph), node->id);
    for (unsigned i = 0; seen && i < signature->output_count; i++) {
        const RnPin *pin = &signature->outputs[i];
        const RnSeenValue *value = g_hash_table_lookup(seen->values, pin->id);
        g_autofree char *text = value ? rn_describe_seen_value(value) : NULL;
        if (value)
            rn_sheet_line(sheet,
                          &(RnSheetLine){*pin->label ? pin->label : _("Value"), text, value->text, .is_live = true});
    }
    if (rn_node_kind(node) < RN_NODE_FUNCTION)
        rn_sheet_button(sheet, &(RnSheetButton){_("Why Has It Not Fired?"), .action = "graph.why"});
}

void rn_describe_live_node(RnSheet *sheet, RnDocument *graph, const RnNode *node) {
    const RnBreakpoint *breakpoint = rn_traps_find(rn_play_traps(play_of(sheet)), graph, node->id);
    bool is_playing = rn_play_moment(play_of(sheet)) && rn_node_takes_breakpoint(node);
    if (!is_playing && !breakpoint)
        return;
    rn_sheet_heading(sheet, _("In Play"), "rn-debug-symbolic", NULL);
    if (is_playing)
        describe_doings(sheet, graph, node);
    if (!breakpoint) {
        rn_sheet_button(sheet, &(RnSheetButton){_("Add Breakpoint"), .action = "graph.toggle-breakpoint"});
        return;
    }
    const char *when = !breakpoint->is_on ? _("Off") : *breakpoint->condition ? breakpoint->condition : _("Always");
    rn_sheet_line(
        sheet, &(RnSheetLine){
                   _("Breakpoint"), when, when,
                   RN_BUTTONS({_("Edit Condition"), "document-edit-symbolic", .action = "graph.edit-breakpoint"},
                              {_("Remove Breakpoint"), "user-trash-symbolic", .action = "graph.toggle-breakpoint"})});
}
