#include "graph/export/store.h"

#include "graph/export/desktop.h"
#include "runtime/schema/installation.h"
#include "runtime/schema/json.h"
#include "target.h"

char *rn_flatpak_own_runtime(void) {
    g_autoptr(GKeyFile) sandbox = g_key_file_new();
    g_key_file_load_from_file(sandbox, RN_SANDBOX_INFO, G_KEY_FILE_NONE, NULL);
    g_autofree char *ref = g_key_file_get_string(sandbox, "Application", "runtime", NULL);
    /* runtime/NAME/ARCH/VERSION */
    g_auto(GStrv) parts = g_strsplit(ref ? ref : "", "/", -1);
    return g_strv_length(parts) == 4 ? g_strconcat(parts[1], "//", parts[3], NULL) : g_strdup(RN_FLATPAK_RUNTIME);
}

bool rn_flatpak_is_runtime(const char *text) {
    return g_str_is_ascii(text) &&
           g_regex_match_simple("^\\w+(\\.[\\w-]+){2,}//\\w[\\w.-]*$", text, G_REGEX_DOLLAR_ENDONLY, 0);
}

/* Every family of runtimes pairs NAME.Platform with NAME.Sdk. */
static char *sdk_of(const char *platform) {
    GString *name = g_string_new(platform);
    g_string_replace(name, ".Platform", ".Sdk", 1);
    return g_string_free(name, FALSE);
}

GBytes *rn_flatpak_metadata(const RnSandbox *sandbox) {
    g_auto(GStrv) parts = g_strsplit(sandbox->runtime, "//", 2);
    g_autofree char *runtime = g_strjoin("/", parts[0], RN_FLATPAK_ARCH, parts[1], NULL), *sdk = sdk_of(runtime);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, "Application", "name", sandbox->id);
    g_key_file_set_string(file, "Application", "runtime", runtime);
    g_key_file_set_string(file, "Application", "sdk", sdk);
    g_key_file_set_string(file, "Application", "command", RN_SANDBOX_COMMAND);
    for (const RnPermission *permission = rn_permissions; permission->option; permission++) {
        g_autofree char *old = g_key_file_get_value(file, "Context", permission->key, NULL);
        g_autofree char *list = g_strconcat(old ? old : "", permission->value, ";", NULL);
        if (sandbox->needs & permission->need)
            g_key_file_set_value(file, "Context", permission->key, list);
    }
    return rn_bytes_of_text(g_key_file_to_data(file, NULL, NULL));
}

/* Takes the text. */
static void add_text(JsonBuilder *json, char *text) {
    json_builder_add_string_value(json, text);
    g_free(text);
}

static void set_text(JsonBuilder *json, const char *key, const char *text) {
    json_builder_add_string_value(json_builder_set_member_name(json, key), text);
}

static void begin_list(JsonBuilder *json, const char *key) {
    json_builder_begin_array(json_builder_set_member_name(json, key));
}

static void add_module(JsonBuilder *json, RnPayload *files) {
    json_builder_begin_object(json);
    set_text(json, "name", "game");
    set_text(json, "buildsystem", "simple");
    begin_list(json, "only-arches");
    json_builder_end_array(json_builder_add_string_value(json, RN_FLATPAK_ARCH));
    begin_list(json, "build-commands");
    for (GTreeNode *each = g_tree_node_first(files); each; each = g_tree_node_next(each)) {
        const RnPayloadFile *file = g_tree_node_value(each);
        g_autofree char *path = g_shell_quote(g_tree_node_key(each));
        add_text(json, g_strdup_printf("install -Dm%s %s /app/%s", file->is_program ? "755" : "644", path, path));
    }
    json_builder_end_array(json);
    begin_list(json, "sources");
    json_builder_begin_object(json);
    set_text(json, "type", "dir");
    set_text(json, "path", RN_FLATPAK_FILES);
    json_builder_end_object(json_builder_end_array(json_builder_end_object(json)));
}

GBytes *rn_flatpak_manifest(const RnSandbox *sandbox, RnPayload *files) {
    g_auto(GStrv) runtime = g_strsplit(sandbox->runtime, "//", 2);
    g_autofree char *sdk = sdk_of(runtime[0]);
    g_autoptr(JsonBuilder) json = json_builder_new();
    json_builder_begin_object(json);
    set_text(json, "id", sandbox->id);
    set_text(json, "default-branch", RN_FLATPAK_BRANCH);
    set_text(json, "runtime", runtime[0]);
    set_text(json, "runtime-version", runtime[1]);
    set_text(json, "sdk", sdk);
    set_text(json, "command", RN_SANDBOX_COMMAND);
    /* The programs are stripped already, and have no sections for the builder to take apart. */
    json_builder_begin_object(json_builder_set_member_name(json, "build-options"));
    json_builder_end_object(json_builder_add_boolean_value(json_builder_set_member_name(json, "no-debuginfo"), TRUE));
    begin_list(json, "finish-args");
    for (const RnPermission *permission = rn_permissions; permission->option; permission++)
        if (sandbox->needs & permission->need)
            add_text(json, g_strdup_printf("--%s=%s", permission->option, permission->value));
    json_builder_end_array(json);
    begin_list(json, "modules");
    add_module(json, files);
    json_builder_end_object(json_builder_end_array(json));

    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *text = json_to_string(root, TRUE);
    return rn_bytes_of_text(g_strconcat(text, "\n", NULL));
}
