/* Moving and renaming. */
#include "graph/edit/change.h"
#include "graph/edit/files/file-change.h"
#include "graph/edit/files/relocation.h"
#include "graph/project/file-types.h"
#include "graph/project/listing.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    RnFileChange base;
    const RnCatalog *catalog;
    char *paths[2];       /* Where it is while undone, and while done. */
    RnDocument *document; /* If it is one. */
    bool is_folder;
} Move;

static const char *present_path(const Move *self) {
    return self->paths[self->base.is_done];
}

static const char *other_path(const Move *self) {
    return self->paths[!self->base.is_done];
}

/* Following */

static char *respell(const RnMention *mention, void *relocation) {
    char *spelling = rn_relocate(relocation, mention);
    if (g_strcmp0(spelling, mention->text) == 0)
        g_clear_pointer(&spelling, g_free);
    return spelling;
}

/* The default start scene is named by saying nothing. */
static void follow_start_scene(RnEdit edit, const RnRelocation *relocation) {
    const char *start = rn_settings_get_string(edit.document->json, "startScene", "");
    g_autofree char *moved = respell(&(RnMention){*start ? start : RN_DEFAULT_SCENE}, (void *)relocation);
    if (!moved)
        return;
    rn_change_json_object(edit, edit.document->json, NULL);
    rn_settings_set(&edit.document->json, "startScene",
                    g_str_equal(moved, RN_DEFAULT_SCENE) ? NULL : rn_json_new_string(moved));
}

static void follow(RnEdit edit, const RnMentionWalk *walk) {
    if (edit.document->kind == RN_FILE_SETTINGS && edit.document->json)
        follow_start_scene(edit, walk->context);
    rn_edit_mentions(edit, walk);
}

/* Reading a large scene takes long enough to be worth avoiding. Escapes could hide the name. */
static bool may_mention(const RnDocument *document, const RnRelocation *relocation) {
    g_autofree char *name = rn_file_stem(relocation->from);
    return document->kind == RN_FILE_SETTINGS || strstr(document->stored_text, name) ||
           strchr(document->stored_text, '\\');
}

static char *follow_in_text(const RnDocument *document, const RnMentionWalk *walk) {
    if (document->kind != RN_FILE_SETTINGS)
        return rn_respell_file(document->path, document->stored_text, walk);
    g_autoptr(RnDocument) stored = rn_document_parse(document->path, document->stored_text);
    g_autoptr(RnHistory) scratch = rn_history_new();
    follow(rn_history_begin(scratch, stored, "", NULL), walk);
    return rn_history_end(scratch) ? rn_document_to_text(stored) : NULL;
}

/* A file that has changed outside, or cannot be written, is left. Its document then has an unsaved edit, or a problem
 * if it is a text graph. */
static void follow_on_disk(RnProject *project, RnDocument *document, const RnMentionWalk *walk) {
    g_autofree char *text =
        document->stored_text && may_mention(document, walk->context) ? follow_in_text(document, walk) : NULL;
    if (!text)
        return;
    g_autofree char *file = g_build_filename(rn_project_root(project), document->path, NULL);
    g_autofree char *current = rn_read_text(file, document->path, NULL);
    bool is_known = current ? g_str_equal(current, document->stored_text)
                            : document->kind == RN_FILE_SETTINGS && !g_file_test(file, G_FILE_TEST_EXISTS);
    if (!is_known || !rn_write_file(file, text, strlen(text), NULL))
        return;
    rn_document_set_stored(document, text);
    if (document->kind == RN_FILE_TEXT_GRAPH)
        rn_document_swap_content(document, rn_project_adopt(project, rn_document_parse(document->path, text)));
}

/* The change */

/* A text graph may have been converted since. */
static void catch_up(Move *self) {
    if (!self->document || self->document->kind == rn_file_kind(self->paths[0]))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(self->paths); i++) {
        g_autofree char *old = self->paths[i];
        self->paths[i] = g_strconcat(old, ".json", NULL);
    }
}

static void update_memory(RnFileChange *change) {
    Move *self = (Move *)change;
    catch_up(self);
    rn_project_relist(change->project, other_path(self), present_path(self));
}

static bool check(RnFileChange *change, GError **error) {
    Move *self = (Move *)change;
    catch_up(self);
    return rn_project_check_path_is_free(change->project, other_path(self), error);
}

static bool update_disk(RnFileChange *change, GError **error) {
    const Move *self = (Move *)change;
    RnProject *project = change->project;
    g_autofree char *from = g_build_filename(rn_project_root(project), other_path(self), NULL);
    g_autofree char *to = g_build_filename(rn_project_root(project), present_path(self), NULL);
    g_autofree char *folder = g_path_get_dirname(to);
    if (g_file_test(from, G_FILE_TEST_EXISTS) && (g_mkdir_with_parents(folder, 0777) != 0 || g_rename(from, to) != 0))
        return rn_set_file_error(error, from, errno);
    RnRelocation relocation = {other_path(self), present_path(self), self->is_folder,
                               self->document ? self->document->graph : NULL};
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++)
        follow_on_disk(project, documents->pdata[i], &(RnMentionWalk){project, self->catalog, respell, &relocation});
    return true;
}

static void clear(RnFileChange *change) {
    g_free(((Move *)change)->paths[0]);
    g_free(((Move *)change)->paths[1]);
}

/* The command */

static bool check_move(const RnProject *project, const RnCatalog *catalog, const char *from, const char *to,
                       GError **error) {
    bool is_folder = rn_project_has_folder(project, from);
    if (rn_file_kind(from) == RN_FILE_SETTINGS || (!is_folder && !rn_project_has_file(project, from)))
        return rn_edit_refuse(error, _("“%s” cannot be moved."), from);
    if (to && rn_path_is_within(to, from))
        return rn_edit_refuse(error, _("A folder cannot go into itself."));
    if (!rn_project_check_new_path(project, to, rn_project_find(project, from), error))
        return false;
    if (!is_folder && (g_strcmp0(rn_document_ending(from), rn_document_ending(to)) != 0 ||
                       rn_file_hint(from) != rn_file_hint(to) || rn_file_kind(from) != rn_file_kind(to)))
        return rn_edit_refuse(error, _("With that name it would be another kind of file."));
    g_autofree char *old_name = rn_file_stem(from), *name = rn_file_stem(to);
    if (!is_folder && rn_file_is_component(to) && !g_str_equal(name, old_name) && rn_catalog_find(catalog, name))
        return rn_edit_refuse(error, _("Something built in is called “%s” already."), name);
    return true;
}

bool rn_edit_move_file(RnHistory *history, RnProject *project, const RnCatalog *catalog, const char *from,
                       const char *to, GError **error) {
    static const RnFileChangeKind kind = {update_memory, check, update_disk, clear};
    g_autofree char *clean = rn_path_clean(to);
    if (g_strcmp0(clean, from) == 0)
        return true;
    if (!check_move(project, catalog, from, clean, error))
        return false;
    RnRelocation relocation = rn_relocation_of(project, from, clean);
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++)
        follow((RnEdit){history, documents->pdata[i]}, &(RnMentionWalk){project, catalog, respell, &relocation});
    Move move = {{&kind, project},
                 catalog,
                 {g_strdup(from), g_strdup(clean)},
                 rn_project_find(project, from),
                 relocation.is_folder};
    rn_file_change_apply((RnEdit){history}, g_memdup2(&move, sizeof move), clean);
    return true;
}
