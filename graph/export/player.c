#include "graph/export/player.h"

#include "graph/export/strip.h"
#include "graph/project/file-types.h"
#include "runtime/schema/descriptor.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/installation.h"

#include <link.h>

#define PLAYER "runnel-player"
/* The libraries of the player's that GNOME's runtime lacks. They have the same licence as Runnel. */
#define CARRIED_LIBRARIES RN_CHOICES("libbox2d.so", "libenet.so")
#define CARRIED_NOTICE                                                          \
    "This licence also covers Box2D, which is Copyright (c) 2019 Erin Catto,\n" \
    "and ENet, which is Copyright (c) 2002-2024 Lee Salzman."

static bool add_program(RnPayload *payload, const char *folder, const char *path, GError **error) {
    g_autoptr(GBytes) file = rn_read_file(path, NULL);
    GBytes *stripped = file ? rn_strip_program(file) : NULL;
    if (!stripped) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                    _("%s is missing or damaged, and the game needs it. Install Runnel again."), name);
        return false;
    }
    rn_payload_add(payload, stripped, true, "%s/%s", folder, rn_path_name(path));
    return true;
}

/* Whatever exports was linked against the same libraries as the player, so it has the right ones loaded. */
static int note_library(struct dl_phdr_info *library, size_t size, void *paths) {
    for (const char *const *name = CARRIED_LIBRARIES; *name; name++)
        if (g_str_has_prefix(rn_path_name(library->dlpi_name), *name))
            g_ptr_array_add(paths, g_strdup(library->dlpi_name));
    return 0;
}

static void add_translations(RnPayload *payload) {
    g_autofree char *folder = rn_locale_folder();
    g_autoptr(GDir) languages = g_dir_open(folder, 0, NULL);
    for (const char *language; languages && (language = g_dir_read_name(languages));) {
        g_autofree char *path = g_build_filename(language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
        g_autofree char *file = g_build_filename(folder, path, NULL);
        GBytes *messages = rn_read_file(file, NULL);
        if (messages)
            rn_payload_add(payload, messages, false, "share/locale/%s", path);
    }
}

bool rn_payload_add_player(RnPayload *payload, GError **error) {
    g_autofree char *folder = rn_program_folder(), *player = g_build_filename(folder, PLAYER, NULL);
    g_autoptr(GPtrArray) libraries = g_ptr_array_new_with_free_func(g_free);
    dl_iterate_phdr(note_library, libraries);
    if (!add_program(payload, "bin", player, error))
        return false;
    for (unsigned i = 0; i < libraries->len; i++)
        if (!add_program(payload, "lib", libraries->pdata[i], error))
            return false;
    add_translations(payload);
    g_autoptr(GBytes) licence = rn_export_text("LICENSE", NULL);
    rn_payload_add(payload,
                   rn_bytes_of_text(g_strconcat(g_bytes_get_data(licence, NULL), "\n" CARRIED_NOTICE "\n", NULL)),
                   false, "share/licenses/" PLAYER "/LICENSE");
    return true;
}
