#include "graph/project/languages.h"

#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "graph/sheets/translations.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/languages.h"

/* Borrows its name from `languages`. Gives NULL if there are none. */
static const char *find_starting_language(const RnProject *project, JsonObject *languages, RnDiagnostics *diagnostics) {
    JsonNode *setting = rn_project_setting(project, "language");
    const char *typed = rn_json_as_string(setting), *first = NULL;
    g_autofree char *wanted = typed ? rn_language_clean(typed) : NULL;
    for (RnJsonMember language = rn_json_members(languages); rn_json_next(&language);) {
        if (g_strcmp0(language.key, wanted) == 0)
            return language.key;
        first = first ?: language.key;
    }
    if (typed && *typed)
        rn_report(diagnostics, RN_PROBLEM_MISSING_REFERENCE,
                  (RnPlace){RN_SETTINGS_FILE, rn_json_line(rn_project_settings(project)->lines, setting)},
                  _("No table in the locale folder has a column for the language “%.60s”."), typed);
    return first;
}

JsonObject *rn_project_translations(const RnProject *project, RnDiagnostics *diagnostics) {
    JsonObject *languages = json_object_new();
    gint64 room = RN_SPREADSHEET_ROOM;
    const GPtrArray *files = rn_project_files(project);
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (!rn_path_is_within(path, RN_LOCALE_FOLDER) || rn_file_hint(path) != RN_HINT_TABLE)
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = rn_project_read_asset(project, path, &error);
        /* Excel keeps a lock file, whose name starts so, beside one that it has open. */
        if (g_str_has_prefix(rn_path_name(path), "~$"))
            continue;
        if (bytes)
            rn_translations_add(languages, bytes, path, &room, diagnostics);
        else
            rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, (RnPlace){path}, "%s", error->message);
    }
    find_starting_language(project, languages, diagnostics);
    return languages;
}

void rn_project_add_languages(const RnProject *project, JsonObject *manifest, RnDiagnostics *diagnostics) {
    g_autoptr(JsonObject) languages = rn_project_translations(project, diagnostics);
    const char *starting = find_starting_language(project, languages, NULL);
    if (!starting)
        return;
    json_object_set_string_member(manifest, RN_MANIFEST_LANGUAGE, starting);
    json_object_set_object_member(manifest, RN_MANIFEST_TRANSLATIONS, g_steal_pointer(&languages));
}
