#include "graph/export/needs.h"

#include "graph/project/document.h"
#include "graph/project/file-types.h"
#include "runtime/schema/json.h"
#include "runtime/schema/keys.h"
#include "vm/module.h"

#include <string.h>

const RnPermission rn_permissions[] = {
    {RN_NEED_WINDOW, "socket", "sockets", "wayland"},
    {RN_NEED_WINDOW, "socket", "sockets", "fallback-x11"},
    {RN_NEED_WINDOW, "share", "shared", "ipc"},
    {RN_NEED_WINDOW, "device", "devices", "dri"},
    {RN_NEED_SOUND, "socket", "sockets", "pulseaudio"},
    {RN_NEED_GAMEPADS, "device", "devices", "input"},
    {0},
};

static bool may_be_gamepad(const RnParameter *parameter) {
    return parameter->hint == RN_HINT_INPUT_ACTION || parameter->hint == RN_HINT_BINDING;
}

/* Takes a component's key, or an import's or event's id, as package.h describes them. Whatever is about gamepads has
 * that word among its keywords. */
static bool reads_gamepads(const RnCatalog *catalog, const char *id) {
    const char *start = strchr(id, ':') ? strchr(id, ':') + 1 : id, *dot = strchr(start, '.');
    g_autofree char *name = g_strndup(start, strcspn(start, "#."));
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

static bool code_reads_gamepads(GBytes *code, const RnCatalog *catalog) {
    RnModule *module = rn_module_read(g_bytes_get_data(code, NULL), g_bytes_get_size(code), &(RnModuleError){0});
    bool reads = false;
    for (unsigned i = 0; module && i < module->import_count; i++)
        reads |= reads_gamepads(catalog, module->imports[i].id);
    for (unsigned i = 0; module && i < module->text_count; i++)
        reads |= rn_key_is_gamepad(rn_key_from_name(module->texts[i]));
    g_clear_pointer(&module, rn_module_free);
    return reads;
}

/* Looks at components and handlers' events, however deep. `key` is the node's own, and may be NULL. */
static bool json_reads_gamepads(const char *key, JsonNode *node, const RnCatalog *catalog) {
    const char *text = rn_json_as_string(node);
    if (text)
        return g_strcmp0(key, "event") == 0 ? reads_gamepads(catalog, text) : rn_key_is_gamepad(rn_key_from_name(text));
    JsonArray *items = rn_json_as_array(node);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        if (json_reads_gamepads(NULL, json_array_get_element(items, i), catalog))
            return true;
    bool has_components = g_strcmp0(key, "components") == 0;
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);)
        if ((has_components && reads_gamepads(catalog, member.key)) ||
            json_reads_gamepads(member.key, member.value, catalog))
            return true;
    return false;
}

static bool entry_reads_gamepads(const char *name, GBytes *bytes, const RnCatalog *catalog) {
    if (g_str_equal(name, RN_PACKAGE_CODE))
        return code_reads_gamepads(bytes, catalog);
    if (!g_str_equal(name, RN_PACKAGE_MANIFEST) && rn_file_kind(name) == RN_FILE_ASSET)
        return false;
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(JsonNode) root = rn_json_parse(text, name, NULL, NULL);
    return json_reads_gamepads(NULL, root, catalog);
}

RnNeeds rn_game_needs(const RnPackage *package, const RnCatalog *catalog) {
    RnNeeds needs = RN_NEED_WINDOW;
    g_autoptr(GPtrArray) names = rn_package_list(package);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (rn_file_hint(name) == RN_HINT_SOUND)
            needs |= RN_NEED_SOUND;
        if (!(needs & RN_NEED_GAMEPADS) && entry_reads_gamepads(name, rn_package_get(package, name), catalog))
            needs |= RN_NEED_GAMEPADS;
    }
    return needs;
}
