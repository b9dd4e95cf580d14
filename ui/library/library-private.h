/* What the files of the library share. A path leads from the project's root, whose own is "". */
#pragma once

#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "ui/library/audition.h"
#include "ui/library/library.h"
#include "ui/library/thumbnails.h"
#include "ui/widgets/row.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/files.h"

struct _RnLibrary {
    RnPanel parent;
    GListStore *rows;
    GtkSingleSelection *selection;
    GHashTable *openness; /* From the paths of folders to whether each is open. */
    char *wanted;         /* What is to be selected at the next refresh, or NULL. */
    RnThumbnails *thumbnails;
    RnAudition *audition;
    GActionMap *actions;

    GtkListView *view;
    GtkEditable *search;
    GtkToggleButton *search_button;
    GtkWidget *placeholder, *area;
    GMenuModel *file_menu, *add_menu;
};

/* library.c */
RnProject *rn_library_project(RnLibrary *self);
/* NULL if nothing is selected. It lasts until the next refresh. */
const char *rn_library_selected(RnLibrary *self);
/* Selects a file or folder that is listed now. */
void rn_library_select(RnLibrary *self, const char *path);
/* Selects a file or folder at the next refresh, and brings it into view. */
void rn_library_reveal(RnLibrary *self, const char *path);
/* Opens a document or an image's sheet, plays a sound, or opens or closes a folder. */
void rn_library_open(RnLibrary *self, const char *path);
/* `at` is in the library's coordinates. A NULL path is the empty space. */
void rn_library_show_menu(RnLibrary *self, const char *path, RnVec2 at);
/* Where a new file of a kind goes: into the selected folder, or else where most such files are. */
char *rn_library_home_for(RnLibrary *self, RnHint hint);

/* tree.c. A row's `item` is its path, and its `number` one of these. */
enum {
    RN_ROW_FILE,
    RN_ROW_CLOSED_FOLDER,
    RN_ROW_OPEN_FOLDER,
};
/* The open folders' contents; or if there are words to search for, the files that have them all. */
GPtrArray *rn_library_list_rows(const RnProject *project, GHashTable *openness, const char *search);

/* file-row.c */
#define RN_TYPE_FILE_ROW (rn_file_row_get_type())
G_DECLARE_FINAL_TYPE(RnFileRow, rn_file_row, RN, FILE_ROW, GtkBox)
GtkWidget *rn_file_row_new(RnLibrary *library);
void rn_file_row_show(RnFileRow *self, RnRow *row);
/* Lets a widget take files that are dragged from the library or from outside. A row takes them for its folder. */
void rn_library_accept_drops(RnLibrary *self, GtkWidget *widget);

/* commands.c */
void rn_library_update_actions(RnLibrary *self);
void rn_library_move(RnLibrary *self, const char *path, const char *folder);
G_GNUC_PRINTF(2, 3) void rn_library_say(RnLibrary *self, const char *format, ...);
/* Whether a new file or folder may be called `name` + `ending` in a folder. Gives its path if so. */
char *rn_library_check_name(RnLibrary *self, const char *folder, const char *name, const char *ending, GError **error);
char *rn_library_join(const char *folder, const char *name, const char *ending);
/* A step of undo. Ending it returns whether it stands, and then shows the file `result`. */
RnHistory *rn_library_begin(RnLibrary *self, const char *label);
bool rn_library_end(RnLibrary *self, const char *result, const GError *error);
/* What a picker points at. */
RnRect rn_library_header(RnLibrary *self);

/* making.c. It ends with a NULL name. */
extern const GActionEntry rn_library_making_actions[];

/* import.c */
void rn_library_ask_to_import(RnLibrary *self);

/* sound-maker.c */
void rn_library_make_sound(RnLibrary *self);
