/* Importing: assets are checked and copied on another thread, and then join the project in one step of undo, together
 * with any documents from other projects. */
#include "ui/library/library-private.h"

#include "graph/edit/files/borrow.h"
#include "graph/edit/files/files.h"
#include "graph/import/import.h"
#include "graph/import/sheets/frame-lists.h"
#include "graph/project/scan.h"
#include "runtime/catalog.h"
#include "ui/library/intake.h"
#include "ui/widgets/progress.h"

#include <stdlib.h>
#include <string.h>

static const RnHint asset_hints[] = {RN_HINT_IMAGE, RN_HINT_SOUND, RN_HINT_FONT, RN_HINT_TABLE};

typedef struct {
    char *file;
    char *inner_folder; /* Where it is within a folder that was dropped, with that folder's name; or NULL. */
    /* What has come of it. */
    char *path;
    bool is_new;
    char *top;         /* For another tool's file, the folder that was made for it and what it uses. */
    RnProject *source; /* For a document, which `path` is then in. */
    GError *error;
} Arrival;

typedef struct {
    char *root;
    char *folder; /* Or NULL. */
    char *homes[G_N_ELEMENTS(asset_hints)];
    /* What needs no copying of its own: unpacked folders, and what other tools' files have brought. */
    GHashTable *copied;
    RnDiagnostics *warnings;
    GArray *arrivals;
    GHashTable *sources; /* Other projects, by their roots. */
} Import;

static void clear_arrival(void *data) {
    Arrival *arrival = data;
    g_free(arrival->file);
    g_free(arrival->inner_folder);
    g_free(arrival->path);
    g_free(arrival->top);
    g_clear_error(&arrival->error);
}

static void free_import(void *data) {
    Import *self = data;
    g_free(self->root);
    g_free(self->folder);
    for (size_t i = 0; i < G_N_ELEMENTS(self->homes); i++)
        g_free(self->homes[i]);
    g_array_unref(self->arrivals);
    g_hash_table_unref(self->sources);
    g_hash_table_unref(self->copied);
    g_ptr_array_unref(self->warnings);
    g_free(self);
}

/* On the other thread */

static void refuse(Arrival *arrival, const char *why) {
    g_set_error_literal(&arrival->error, G_FILE_ERROR, G_FILE_ERROR_INVAL, why);
}

/* A folder brings the assets in it. Returns how many. */
static unsigned unpack_folder(Import *self, const char *folder) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) stamps = rn_stamps_new();
    g_autofree char *name = rn_intake_name(folder);
    rn_scan(&(RnScan){folder, files, folders, stamps});
    unsigned before = self->arrivals->len;
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *inner = rn_path_folder(files->pdata[i]);
        g_autofree char *file = g_build_filename(folder, files->pdata[i], NULL);
        if (rn_asset_endings(rn_file_hint(file)) || rn_import_format_on_disk(file))
            g_array_append_val(self->arrivals,
                               ((Arrival){g_steal_pointer(&file), g_build_filename(name, inner, NULL)}));
    }
    return self->arrivals->len - before;
}

/* A document that is in no project is taken with the folder that it is in. */
static void find_source(Import *self, Arrival *arrival, const char *file) {
    g_autofree char *root = rn_project_find_root(file);
    if (!root)
        root = g_path_get_dirname(file);
    if (!g_hash_table_contains(self->sources, root))
        g_hash_table_insert(self->sources, g_strdup(root), rn_project_open_folder(root));
    RnProject *source = g_hash_table_lookup(self->sources, root);
    const RnDocument *document = rn_project_find(source, file + strlen(root) + !g_str_has_suffix(root, "/"));
    if (!document) {
        refuse(arrival, _("A project cannot use this file’s name. Rename it."));
    } else if (rn_document_is_broken(document)) {
        refuse(arrival, ((RnDiagnostic *)document->problems->pdata[0])->message);
    } else {
        arrival->source = source;
        arrival->path = g_strdup(document->path);
    }
}

static char *choose_folder(const Import *self, const Arrival *arrival, RnHint hint) {
    if (self->folder || arrival->inner_folder)
        return g_build_filename(self->folder ? self->folder : "", arrival->inner_folder, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(asset_hints); i++)
        if (hint == asset_hints[i])
            return g_strdup(self->homes[i]);
    return g_strdup(hint == RN_HINT_LEVEL ? "levels" : hint == RN_HINT_RIG ? "skeletons" : "");
}

static void take_foreign(Import *self, Arrival *arrival, const RnImportFormat *format) {
    g_autofree char *folder = choose_folder(self, arrival, format->hint);
    RnDiagnostics *warnings = rn_diagnostics_new();
    arrival->path =
        rn_import_file(arrival->file, self->root, folder, &arrival->top, self->copied, warnings, &arrival->error);
    arrival->is_new = arrival->path != NULL;
    rn_diagnostics_absorb(arrival->path ? self->warnings : NULL, warnings);
}

/* Takes anything but a plain asset. */
static void take_in(Import *self, unsigned index) {
    Arrival *arrival = &g_array_index(self->arrivals, Arrival, index);
    g_autofree char *real = realpath(arrival->file, NULL);
    if (!real || g_hash_table_contains(self->copied, arrival->file))
        return;
    const RnImportFormat *format = rn_import_format_on_disk(arrival->file);
    if (rn_path_is_within(real, self->root) && !strstr(real + strlen(self->root), "/."))
        refuse(arrival, _("It is in this project already."));
    else if (rn_document_ending(real))
        find_source(self, arrival, real);
    else if (format)
        take_foreign(self, arrival, format);
    else if (g_file_test(real, G_FILE_TEST_IS_DIR) && unpack_folder(self, real) > 0)
        g_hash_table_add(self->copied, g_strdup(g_array_index(self->arrivals, Arrival, index).file));
    else if (g_file_test(real, G_FILE_TEST_IS_DIR))
        refuse(arrival, _("It has no images, sounds, fonts or tables in it."));
}

static void take_asset(Import *self, unsigned index) {
    Arrival *arrival = &g_array_index(self->arrivals, Arrival, index);
    g_autofree char *folder = choose_folder(self, arrival, rn_file_hint(arrival->file));
    if (!arrival->path && !arrival->error && !g_hash_table_contains(self->copied, arrival->file))
        arrival->path = rn_intake_asset(arrival->file, self->root, folder, &arrival->is_new, &arrival->error);
}

/* `first` is one of the images, which are in one folder. */
static void add_frame_lists(Import *self, const Arrival *first, const char *const *images) {
    g_autofree char *folder = rn_path_folder(first->path), *origin = g_path_get_dirname(first->file);
    g_autofree char *origin_name = rn_intake_name(origin);
    g_autoptr(GPtrArray) lists = rn_frame_lists_new(images, origin_name);
    for (unsigned i = 0; i < lists->len; i++) {
        const RnFrameList *list = lists->pdata[i];
        Arrival arrival = {g_build_filename(folder, list->name, NULL)};
        arrival.path = rn_intake_bytes(list->bytes, self->root, arrival.file, &arrival.is_new, &arrival.error);
        g_array_append_val(self->arrivals, arrival);
    }
}

/* Numbered images stay images, and get a list that makes a sheet of them too. */
static void list_frames(Import *self) {
    g_autoptr(GHashTable) by_folder =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(Arrival));
    for (unsigned i = 0; i < self->arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(self->arrivals, Arrival, i);
        if (!arrival->path || rn_file_hint(arrival->path) != RN_HINT_IMAGE)
            continue;
        g_autofree char *folder = rn_path_folder(arrival->path);
        if (!g_hash_table_contains(by_folder, folder)) {
            g_hash_table_insert(by_folder, g_strdup(folder), g_ptr_array_new_null_terminated(0, NULL, TRUE));
            g_array_append_val(firsts, *arrival);
        }
        g_ptr_array_add(g_hash_table_lookup(by_folder, folder), (char *)rn_path_name(arrival->path));
    }
    for (unsigned i = 0; i < firsts->len; i++) {
        const Arrival *first = &g_array_index(firsts, Arrival, i);
        g_autofree char *folder = rn_path_folder(first->path);
        add_frame_lists(self, first, (const char *const *)((GPtrArray *)g_hash_table_lookup(by_folder, folder))->pdata);
    }
}

/* Plain assets go last, so that an image that is dropped with its sheet or map comes only once. */
static void take_all_in(RnJob *job, void *data) {
    static void (*const rounds[])(Import *, unsigned) = {take_in, take_asset};
    const unsigned round_count = G_N_ELEMENTS(rounds);
    Import *self = data;
    for (unsigned round = 0; round < round_count; round++) {
        for (unsigned i = 0; i < self->arrivals->len && !rn_job_is_cancelled(job); i++) {
            if (self->arrivals->len > 1)
                rn_job_report(job, (round + (double)i / self->arrivals->len) / round_count);
            rounds[round](self, i);
        }
    }
    list_frames(self);
}

/* Back on the main thread */

static void borrow(RnLibrary *library, RnHistory *history, Arrival *arrival) {
    g_autofree char *theirs = g_steal_pointer(&arrival->path);
    arrival->path = rn_edit_borrow(history, rn_library_project(library), rn_builtin_catalog(), arrival->source, theirs,
                                   &arrival->is_new, &arrival->error);
}

static void report(RnLibrary *library, const Import *self) {
    RnLines remarks = {0};
    const Arrival *last = NULL;
    unsigned count = 0;
    for (unsigned i = 0; i < self->arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(self->arrivals, Arrival, i);
        if (arrival->error)
            rn_lines_add(&remarks, "%s: %s", rn_path_name(arrival->file), arrival->error->message);
        count += arrival->path && arrival->is_new;
        last = arrival->path && (arrival->is_new || count == 0) ? arrival : last;
    }
    const bool has_refusals = remarks.count > 0;
    for (unsigned i = 0; i < self->warnings->len; i++) {
        const RnDiagnostic *warning = self->warnings->pdata[i];
        g_autofree char *name = g_filename_display_basename(warning->place.file);
        rn_lines_add(&remarks, "%s: %s", name, warning->message);
    }
    if (last)
        rn_library_reveal(library, last->path);
    if (count > 1)
        rn_library_say(library, g_dngettext(GETTEXT_PACKAGE, "Imported %u file", "Imported %u files", count), count);
    else if (last)
        rn_library_say(library, count ? _("Imported “%s”") : _("The project has “%s” already"), last->path);
    g_autofree char *text = rn_lines_end(&remarks);
    if (*text)
        rn_alert(library,
                 !last          ? _("Cannot Import")
                 : has_refusals ? _("Some Files Were Not Imported")
                                : _("Imported, but Not All of It"),
                 text);
}

static void join_project(void *library, RnJob *job, void *data) {
    Import *self = data;
    RnHistory *history = rn_library_begin(library, _("Import"));
    for (unsigned i = 0; i < self->arrivals->len; i++) {
        Arrival *arrival = &g_array_index(self->arrivals, Arrival, i);
        if (arrival->source)
            borrow(library, history, arrival);
        else if (arrival->top)
            rn_edit_claim_folder(history, rn_library_project(library), arrival->top);
        else if (arrival->path && arrival->is_new)
            rn_edit_claim_file(history, rn_library_project(library), arrival->path);
    }
    if (rn_workspace_end_unless(rn_panel_workspace(library), NULL))
        report(library, self);
}

void rn_library_import(RnLibrary *self, GSList *files, const char *folder) {
    static const RnJobKind kind = {take_all_in, join_project, free_import};
    if (rn_project_is_lone_graph(rn_library_project(self))) {
        rn_library_say(self, _("This graph was opened alone. Open a project to add files to it."));
        return;
    }
    Import *import = g_new(Import, 1);
    *import =
        (Import){g_strdup(rn_project_root(rn_library_project(self))),
                 g_strdup(folder),
                 .copied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .warnings = rn_diagnostics_new(),
                 .arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival)),
                 .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rn_project_free)};
    g_array_set_clear_func(import->arrivals, clear_arrival);
    for (size_t i = 0; i < G_N_ELEMENTS(asset_hints); i++)
        import->homes[i] = rn_library_home_for(self, asset_hints[i]);
    for (GSList *each = files; each; each = each->next) {
        char *file = g_file_peek_path(each->data) ? g_file_get_path(each->data) : g_file_get_uri(each->data);
        g_array_append_val(import->arrivals, ((Arrival){file}));
    }
    rn_progress_start(_("Importing…"), &kind, self, import);
}

static void on_chosen(void *self, GSList *files) {
    rn_library_import(self, files, NULL);
}

void rn_library_ask_to_import(RnLibrary *self) {
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("Files That Can Be Imported"));
    for (size_t i = 0; i < G_N_ELEMENTS(asset_hints); i++)
        for (const char *const *ending = rn_asset_endings(asset_hints[i]); *ending; ending++)
            gtk_file_filter_add_suffix(filter, *ending + 1);
    for (const RnImportFormat *const *format = rn_import_formats; *format; format++)
        for (const char *const *ending = (*format)->endings; *ending; ending++)
            gtk_file_filter_add_suffix(filter, strrchr(*ending, '.') + 1);
    for (unsigned i = 0; rn_document_endings(i); i++)
        gtk_file_filter_add_suffix(filter, rn_document_endings(i) + 1);
    rn_choose_files(self, _("Import"), filter, on_chosen);
}
