#include "graph/edit/files/homes.h"

#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "graph/project/languages.h"
#include "runtime/schema/excerpts.h"
#include "runtime/schema/playtest.h"

#include <string.h>

enum {
    LONGEST_NAME = 48
};

static const char *usual_folder(RnHint hint) {
    static const char *const folders[] = {
        [RN_HINT_IMAGE] = "art",           [RN_HINT_SOUND] = "sounds",   [RN_HINT_FONT] = "fonts",
        [RN_HINT_TABLE] = "tables",        [RN_HINT_PREFAB] = "prefabs", [RN_HINT_EFFECT] = "effects",
        [RN_HINT_TIMELINE] = "animations",
    };
    return hint < G_N_ELEMENTS(folders) && folders[hint] ? folders[hint] : "";
}

/* A new set of the paths that other tools' files refer to. It borrows them. */
static GHashTable *list_spoken_for(const RnProject *project) {
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *files = rn_project_files(project);
    for (unsigned i = 0; i < files->len; i++) {
        g_autoptr(GPtrArray) used = rn_project_list_used_files(project, files->pdata[i]);
        for (unsigned k = 0; k < used->len; k++)
            g_hash_table_add(paths, used->pdata[k]);
    }
    return paths;
}

/* A file that joined the playtests or the translations would become one. */
static bool is_set_apart(const char *path) {
    return rn_path_is_for_tests(path) || rn_path_is_within(path, RN_LOCALE_FOLDER);
}

char *rn_project_home_for(const RnProject *project, RnHint hint) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* A level's tilesets do not make its folder the place for art. */
    g_autoptr(GHashTable) spoken_for = hint == RN_HINT_IMAGE ? list_spoken_for(project) : NULL;
    const GPtrArray *files = rn_project_files(project);
    const char *best = NULL;
    for (unsigned i = 0, most = 0; i < files->len && hint != RN_HINT_NONE; i++) {
        const char *path = files->pdata[i];
        if (rn_file_hint(path) != hint || is_set_apart(path) || (spoken_for && g_hash_table_contains(spoken_for, path)))
            continue;
        char *folder = rn_path_folder(path);
        const unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, folder)) + 1;
        g_hash_table_insert(counts, folder, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            best = path;
        }
    }
    return best ? rn_path_folder(best) : g_strdup(usual_folder(hint));
}

char *rn_project_path_for(const RnProject *project, const char *title, const char *ending) {
    g_autofree char *name = g_strstrip(g_strdelimit(rn_string_start(title, LONGEST_NAME), "./\\:\n\r\t", ' '));
    g_autofree char *kind = g_strndup(ending + 1, strcspn(ending + 1, "."));
    g_autofree char *file = g_strconcat(*name ? name : kind, ending, NULL);
    g_autofree char *folder = rn_project_home_for(project, rn_file_hint(file));
    g_autofree char *wanted = g_build_filename(folder, file, NULL);
    return rn_project_spare_path(project, wanted);
}
