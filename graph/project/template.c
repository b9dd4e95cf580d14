#include "graph/project/template.h"

#include "graph/project/project-private.h"
#include "graph/project/template-resources.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <errno.h>
#include <string.h>

/* Each id is a folder of data/templates. */
static const RnTemplate templates[] = {
    {RN_DEFAULT_TEMPLATE, N_("Empty"), N_("One scene with nothing in it.")},
    {"coins", N_("Coins"), N_("Steer around a meadow, collect every coin and keep off the spikes.")},
    {"platformer", N_("Platformer"), N_("Run, jump, climb and swing through three levels.")},
    {"stealth", N_("Stealth"), N_("Steal a gem from guards who patrol, listen and give chase.")},
    {"shooter", N_("Shooter"), N_("Fly through five waves, gather gifts and shoot the mothership down.")},
    {"squad", N_("Squad"), N_("Lead four soldiers from cover to cover, and take the enemy’s camp.")},
    {"dungeon", N_("Dungeon"), N_("Light four braziers in the dark, keep clear of the slimes, and find the way out.")},
    {"sokoban", N_("Sokoban"), N_("Push every crate onto a mark before the moves run out, in four levels.")},
    {"match", N_("Match"), N_("Drag gems into lines of three, and reach the score before the moves run out.")},
    {"battle", N_("Battle"), N_("Take turns against three waves, with fighters, moves and two languages in tables.")},
    {"contraption", N_("Contraption"), N_("Cart a load of balls over a rope bridge and a seesaw without spilling it.")},
    {"playground", N_("Playground"), N_("Pour water, float crates, poke jelly and wave a flag, to reach three stars.")},
    {"crew", N_("Crew"), N_("Gather a moon’s crystals against the clock, alone or with friends over a network.")},
    {0},
};

const RnTemplate *rn_templates(void) {
    return templates;
}

const RnTemplate *rn_template_find(const char *id) {
    for (const RnTemplate *entry = templates; entry->id; entry++)
        if (strcmp(entry->id, id) == 0)
            return entry;
    return NULL;
}

bool rn_template_check_id(const char *id, GError **error) {
    if (rn_template_find(id))
        return true;
    g_autoptr(GString) ids = g_string_new(NULL);
    for (const RnTemplate *entry = templates; entry->id; entry++)
        g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", entry->id);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("There is no template “%s”. Choose one of: %s."), id,
                ids->str);
    return false;
}

static bool make_empty_folder(const char *folder, GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return rn_set_file_error(error, folder, errno);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries)
        return false;
    /* Hidden files do not count, so that a project can start in a fresh clone. */
    for (const char *entry; (entry = g_dir_read_name(entries));) {
        if (*entry == '.')
            continue;
        g_autofree char *name = g_filename_display_name(folder);
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST, _("%s has files in it. Choose a new or empty folder."),
                    name);
        return false;
    }
    return true;
}

typedef bool (*FileVisitor)(const char *path, GBytes *bytes, void *context, GError **error);

/* `path` leads from the template's folder. That of a folder is empty or ends in a slash. */
static bool visit_files(const char *id, const char *path, FileVisitor visit, void *context, GError **error) {
    GResource *bundle = rn_template_get_resource();
    g_autofree char *resource = g_strconcat("/io/github/runnel/Runnel/templates/", id, "/", path, NULL);
    if (!g_str_has_suffix(resource, "/")) {
        g_autoptr(GBytes) bytes = g_resource_lookup_data(bundle, resource, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
        return bytes && visit(path, bytes, context, error);
    }
    g_auto(GStrv) names = g_resource_enumerate_children(bundle, resource, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
    for (char **name = names; name && *name; name++) {
        g_autofree char *child = g_strconcat(path, *name, NULL);
        if (!visit_files(id, child, visit, context, error))
            return false;
    }
    return names != NULL;
}

static bool copy_file(const char *path, GBytes *bytes, void *folder, GError **error) {
    g_autofree char *file = g_build_filename(folder, path, NULL);
    return rn_write_bytes(file, bytes, error);
}

bool rn_template_create(const char *id, const char *folder, GError **error) {
    return rn_template_check_id(id, error) && make_empty_folder(folder, error) &&
           visit_files(id, "", copy_file, (char *)folder, error);
}

bool rn_template_create_named(const char *id, const char *folder, const char *name, GError **error) {
    if (!rn_template_create(id, folder, error))
        return false;
    g_autoptr(RnDocument) settings = rn_document_read(folder, RN_SETTINGS_FILE);
    if (settings->json)
        json_object_set_string_member(settings->json, "name", name);
    return rn_document_save(settings, folder, error);
}

char *rn_template_spare_folder(const char *above, const char *name) {
    char *folder = g_build_filename(above, name, NULL);
    for (unsigned number = 2; g_file_test(folder, G_FILE_TEST_EXISTS); number++) {
        g_autofree char *numbered = g_strdup_printf("%s %u", name, number);
        g_free(folder);
        folder = g_build_filename(above, numbered, NULL);
    }
    return folder;
}

static bool embed_file(const char *path, GBytes *bytes, void *project, GError **error) {
    /* A resource's data ends with a zero byte. */
    if (rn_file_kind(path) == RN_FILE_ASSET)
        rn_project_embed_asset(project, path, bytes);
    else
        rn_project_include(project, rn_document_parse(path, g_bytes_get_data(bytes, NULL)));
    return true;
}

RnProject *rn_template_open(const RnTemplate *entry) {
    RnProject *project = rn_project_new("", entry->id);
    visit_files(entry->id, "", embed_file, project, NULL);
    if (!rn_project_settings(project))
        rn_project_include(project, rn_document_new(RN_SETTINGS_FILE));
    return project;
}
