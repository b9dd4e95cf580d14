#include "graph/project/sprite-sheets.h"

#include "graph/project/settings.h"
#include "runtime/schema/literal.h"

#include <string.h>

int rn_sheets_find(JsonNode *list, const char *image) {
    JsonArray *entries = rn_json_as_array(list);
    for (unsigned i = 0; entries && i < json_array_get_length(entries); i++) {
        JsonObject *entry = rn_json_as_object(json_array_get_element(entries, i));
        g_autofree char *path = rn_path_clean(rn_settings_get_string(entry, RN_KEY_IMAGE, ""));
        if (entry && g_strcmp0(path, image) == 0)
            return (int)i;
    }
    return -1;
}

static JsonNode *find_entry(const RnProject *project, const char *image) {
    JsonNode *list = rn_project_setting(project, RN_KEY_SHEETS);
    int index = rn_sheets_find(list, image);
    return index < 0 ? NULL : json_array_get_element(json_node_get_array(list), index);
}

JsonObject *rn_project_find_sheet(const RnProject *project, const char *image) {
    return rn_json_as_object(find_entry(project, image));
}

void rn_project_pack_sheet(const RnProject *project, const char *image, RnPackage *package) {
    JsonNode *entry = find_entry(project, image);
    if (!entry)
        return;
    char *text = rn_json_to_line(entry);
    g_autofree char *name = g_strconcat(RN_SHEET_PREFIX, image, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    rn_package_set(package, name, bytes);
}
