#include "graph/export/needs.h"

#include "graph/model/graph.h"
#include "graph/project/document.h"
#include "graph/project/file-types.h"
#include "runtime/schema/json.h"
#include "runtime/schema/keys.h"
#include "vm/module.h"

#include <string.h>

const RnPermission rn_permissions[] = {
    {RN_NEED_WINDOW, "socket", "sockets", "wayland"},   {RN_NEED_WINDOW, "socket", "sockets", "fallback-x11"},
    {RN_NEED_WINDOW, "share", "shared", "ipc"},         {RN_NEED_WINDOW, "device", "devices", "dri"},
    {RN_NEED_SOUND, "socket", "sockets", "pulseaudio"}, {RN_NEED_GAMEPADS, "device", "devices", "input"},
    {RN_NEED_NETWORK, "share", "shared", "network"},    {0},
};

static bool may_be_gamepad(const RnParameter *parameter) {
    return parameter->hint == RN_HINT_INPUT_ACTION || parameter->hint == RN_HINT_BINDING;
}

/* Takes a component's key, or an import's or event's id, as package.h describes them. */
static char *owner_of(const char *id) {
    const char *start = strchr(id, ':') ? strchr(id, ':') + 1 : id;
    return g_strndup(start, strcspn(start, "#."));
}

/* Whatever is about gamepads has that word among its keywords. */
static bool reads_gamepads(const RnCatalog *catalog, const char *id) {
    const char *dot = strchr(id, '.');
    g_autofree char *name = owner_of(id);
    const RnDescriptor *owner = rn_catalog_find(catalog, name);
    for (const RnField *field = owner ? owner->fields : NULL; field && field->about.id; field++)
        if (may_be_gamepad(&field->about))
            return true;
    const RnMember *member = owner && dot ? rn_descriptor_find_member(owner, dot + 1) : NULL;
    const RnEvent *event = owner && dot ? rn_descriptor_find_event(owner, dot + 1) : NULL;
    const RnParameter *parameter = member ? member->parameters : event ? event->payload : NULL;
    for (; parameter && parameter->id; parameter++)
        if (may_be_gamepad(parameter))
            return true;
    const char *keywords = member ? member->keywords : event ? event->keywords : NULL;
    return keywords && strstr(keywords, "gamepad");
}

/* A game that only asks about the room, such as whether it is the host, has no use for one. */
static bool uses_network(const RnCatalog *catalog, const char *id) {
    g_autofree char *name = owner_of(id);
    const RnDescriptor *owner = rn_catalog_find(catalog, name);
    return g_str_has_prefix(id, RN_REQUEST_PREFIX) || g_str_equal(id, "Network.host") ||
           g_str_equal(id, "Network.join") ||
           (owner && owner->kind == RN_DESCRIPTOR_COMPONENT && g_str_has_prefix(owner->id, "network"));
}

static RnNeeds needs_of_id(const RnCatalog *catalog, const char *id) {
    return (reads_gamepads(catalog, id) ? RN_NEED_GAMEPADS : 0) | (uses_network(catalog, id) ? RN_NEED_NETWORK : 0);
}

static RnNeeds needs_of_text(const char *text) {
    return rn_key_is_gamepad(rn_key_from_name(text)) ? RN_NEED_GAMEPADS : 0;
}

static RnNeeds needs_of_code(GBytes *code, const RnCatalog *catalog) {
    RnModule *module = rn_module_read(g_bytes_get_data(code, NULL), g_bytes_get_size(code), &(RnModuleError){0});
    RnNeeds needs = 0;
    for (unsigned i = 0; module && i < module->import_count; i++)
        needs |= needs_of_id(catalog, module->imports[i].id);
    for (unsigned i = 0; module && i < module->text_count; i++)
        needs |= needs_of_text(module->texts[i]);
    g_clear_pointer(&module, rn_module_free);
    return needs;
}

/* Looks at components and handlers' events, however deep. `key` is the node's own, and may be NULL. */
static RnNeeds needs_of_json(const char *key, JsonNode *node, const RnCatalog *catalog) {
    const char *text = rn_json_as_string(node);
    if (text)
        return g_strcmp0(key, "event") == 0 ? needs_of_id(catalog, text) : needs_of_text(text);
    RnNeeds needs = 0;
    JsonArray *items = rn_json_as_array(node);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        needs |= needs_of_json(NULL, json_array_get_element(items, i), catalog);
    bool has_components = g_strcmp0(key, "components") == 0;
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);)
        needs |=
            (has_components ? needs_of_id(catalog, member.key) : 0) | needs_of_json(member.key, member.value, catalog);
    return needs;
}

/* Whether an item of a list of the manifest's has a mark. */
static bool has_marked(JsonArray *items, const char *mark) {
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        if (rn_settings_get_bool(rn_json_as_object(json_array_get_element(items, i)), mark, false))
            return true;
    return false;
}

static bool marks_graphs_for_network(JsonObject *manifest) {
    JsonArray *graphs = rn_json_as_array(json_object_get_member(manifest, "graphs"));
    for (unsigned i = 0; graphs && i < json_array_get_length(graphs); i++)
        if (has_marked(rn_json_as_array(json_object_get_member(json_array_get_object_element(graphs, i), "variables")),
                       "shared"))
            return true;
    return has_marked(graphs, "local");
}

static RnNeeds needs_of_entry(const char *name, GBytes *bytes, const RnCatalog *catalog) {
    bool is_manifest = g_str_equal(name, RN_PACKAGE_MANIFEST);
    if (g_str_equal(name, RN_PACKAGE_CODE))
        return needs_of_code(bytes, catalog);
    if (!is_manifest && rn_file_kind(name) == RN_FILE_ASSET)
        return rn_file_hint(name) == RN_HINT_SOUND ? RN_NEED_SOUND : 0;
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(JsonNode) root = rn_json_parse(text, name, NULL, NULL);
    bool is_marked = is_manifest && marks_graphs_for_network(rn_json_as_object(root));
    return needs_of_json(NULL, root, catalog) | (is_marked ? RN_NEED_NETWORK : 0);
}

RnNeeds rn_game_needs(const RnPackage *package, const RnCatalog *catalog) {
    RnNeeds needs = RN_NEED_WINDOW;
    g_autoptr(GPtrArray) names = rn_package_list(package);
    for (unsigned i = 0; i < names->len; i++)
        needs |= needs_of_entry(names->pdata[i], rn_package_get(package, names->pdata[i]), catalog);
    return needs;
}
