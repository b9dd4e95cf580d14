/* What the files of the window share. Each of them adds one group of "win" actions. */
#pragma once

#include "runtime/saves/save-file.h"
#include "runtime/schema/i18n.h"
#include "ui/canvas/graph-tabs.h"
#include "ui/debugger/panels.h"
#include "ui/inspector/inspector.h"
#include "ui/library/library.h"
#include "ui/mixer/mixer.h"
#include "ui/outline/outline.h"
#include "ui/panels/panels.h"
#include "ui/playtests/playtests.h"
#include "ui/stage/stage.h"
#include "ui/view/viewport.h"
#include "ui/widgets/lull.h"
#include "ui/widgets/widgets.h"
#include "ui/window/draft-keeper.h"
#include "ui/window/watcher.h"
#include "ui/window/window.h"

struct _RnWindow {
    AdwApplicationWindow parent;
    RnWorkspace *workspace; /* NULL on the welcome page. */
    RnSaveFile *save_file;  /* The game's; NULL until it is played. */
    AdwToast *toast;        /* The latest, while it shows. */
    RnLull title_lull;
    bool is_discarding, is_disposed;
    bool is_building;       /* On another thread. */
    RnCompany company;      /* For the play that is being built. */
    int small_stage_height; /* While the stage is enlarged; else 0. */
    RnDraftKeeper *drafts;
    RnWatcher *watcher;

    AdwToastOverlay *toasts;
    GtkStack *pages, *stage_stack, *drawer;
    GtkWidget *undo_button, *redo_button, *search_button, *sidebar, *stage_area, *drawer_area;
    AdwButtonContent *play_content, *problems_content;
    GtkPaned *sidebar_paned, *inspector_paned, *library_paned, *stage_paned;
    RnPanel *outline, *library, *problems, *variables, *run_panel, *timeline, *profiler, *mixer, *banner, *answer;
    RnPlaytests *playtests;
    RnConsole *console;
    RnInspector *inspector;
    RnGraphTabs *tabs;
    RnStage *stage;
    RnSeats *seats;
    RnViewport *viewport;
};

/* window.c */
RnApplication *rn_window_application(RnWindow *self);
void rn_window_say(RnWindow *self, const char *message);
/* Shows a dialog of dialogs.ui, and calls the handler with the window, the response and the dialog. */
AdwMessageDialog *rn_window_ask(RnWindow *self, const char *dialog, GCallback on_response);
/* Commits any value that is half typed, here or in a window over this one, such as Project Settings. */
void rn_window_commit_values(RnWindow *self);
/* That, and the Text view too. Returns false, having shown why, if some of it has an error. */
bool rn_window_commit_typing(RnWindow *self);
void rn_window_show_project(RnWindow *self, RnProject *project);

/* layout.c */
void rn_window_add_pane_actions(RnWindow *self);
void rn_window_restore_layout(RnWindow *self);
void rn_window_store_layout(RnWindow *self);
/* A name that is no page closes it. */
void rn_window_open_drawer(RnWindow *self, const char *page);

/* save-data.c */
void rn_window_add_save_data_actions(RnWindow *self);
JsonObject *rn_window_read_saves(RnWindow *self);

/* opening.c */
void rn_window_add_open_actions(RnWindow *self);
/* Where new projects go unless the designer says otherwise. */
char *rn_projects_folder(void);

/* new-project.c */
void rn_window_ask_for_new_project(RnWindow *window);

/* saving.c */
void rn_window_add_save_actions(RnWindow *self);
/* Whether it must stay open for now, because it has asked about unsaved work. */
bool rn_window_guard_close(RnWindow *self);

/* building.c. Builds the game as it stands, starting at `scene` unless that is NULL, and lends it to `done`; or shows
 * its problems. A large project is built on another thread. */
typedef void (*RnBuildHandler)(RnWindow *self, RnPackage *package, const char *scene);
void rn_window_build(RnWindow *self, const char *scene, RnBuildHandler done);

/* play.c */
void rn_window_add_play_actions(RnWindow *self);
void rn_window_update_play_actions(RnWindow *self);

/* playtests-link.c. Tells the playtests about the play. They must be attached. */
void rn_window_link_playtests(RnWindow *self);

/* editing.c */
void rn_window_add_edit_actions(RnWindow *self);
void rn_window_update_edit_actions(RnWindow *self);
void rn_window_ask_to_convert(RnWindow *self);

/* new-graph.c */
void rn_window_add_new_graph_action(RnWindow *self);

/* help.c */
void rn_window_add_help_actions(RnWindow *self);

/* search.c */
void rn_window_add_search_actions(RnWindow *self);
