/* A project as it is open in a window: its documents with their history, what the checker makes of them, and what is
 * selected. Panels know this and not one another.
 *
 * Signals:
 *   changed ()            at once, whenever the scope, analyses, diagrams or tree have been replaced
 *   settled (RnNews)      before the next frame, with all that has happened since the last; safe for rebuilding widgets
 *   said (RnRemark *)     something for the designer to read
 *   conversion-needed ()  an edit to a text graph is held back until rn_workspace_finish_conversion() */
#pragma once

#include "graph/check/analysis.h"
#include "graph/draw/diagram.h"
#include "graph/edit/history.h"
#include "graph/scene/values.h"
#include "ui/workspace/play/play.h"

typedef enum {
    RN_NEWS_SCENE = 1 << 0,    /* The current scene is another, or a document that is no graph has changed. */
    RN_NEWS_GRAPH = 1 << 1,    /* The same for graphs. */
    RN_NEWS_PROBLEMS = 1 << 2, /* The project was checked again. */
    RN_NEWS_SELECTION = 1 << 3,
    RN_NEWS_FILES = 1 << 4, /* The project has other files. */
    RN_NEWS_ALL = 0x1f,
    RN_NEWS_REVEAL = 1 << 5, /* The selection should be scrolled into view. */
    RN_NEWS_EDIT = 1 << 6,   /* A build might come out differently. */
    RN_NEWS_PLAYHEAD = 1 << 7,
} RnNews;

/* Which part of the selection was chosen last, and so shows in the inspector. */
typedef enum {
    RN_FOCUS_SCENE,
    RN_FOCUS_OBJECT,
    RN_FOCUS_COMPOSITION,
    RN_FOCUS_GRAPH,
    RN_FOCUS_NODES,
    RN_FOCUS_DECLARATION,
} RnFocus;

typedef struct {
    RnFocus focus;
    RnDocument *scene;  /* A scene or prefab that is not broken, or NULL. */
    GPtrArray *objects; /* In that: ids, in the order in which they were chosen. */
    const char *object; /* The last of those, or NULL. */
    RnDocument *graph;  /* Not broken, or NULL. */
    GHashTable *nodes;  /* In that: a set of ids. */
    char *declaration;  /* In that: what rn_declaration_key() gives, or NULL. */
    /* An effect or timeline that is not broken, which has the graph's place; or NULL. */
    RnDocument *composition;
    unsigned part; /* In that: an emitter or a track. */
    double frame;  /* The playhead. */
} RnSelection;

typedef struct {
    const char *message;
    const char *button, *action, *parameter; /* An offer: a label, and a named action that takes a string. Or NULL. */
} RnRemark;

#define RN_TYPE_WORKSPACE (rn_workspace_get_type())
G_DECLARE_FINAL_TYPE(RnWorkspace, rn_workspace, RN, WORKSPACE, GObject)

/* Takes the project. */
RnWorkspace *rn_workspace_new(RnProject *project);
/* Stops it from settling again, since the widgets that it would refresh are going. */
void rn_workspace_close(RnWorkspace *self);

RnProject *rn_workspace_project(RnWorkspace *self);
RnHistory *rn_workspace_history(RnWorkspace *self);
RnLettering *rn_workspace_lettering(RnWorkspace *self);
RnPlay *rn_workspace_play(RnWorkspace *self);
/* These last until the next "changed". The last two take a graph that is not broken. */
RnScope *rn_workspace_scope(RnWorkspace *self);
const RnDiagnostics *rn_workspace_problems(RnWorkspace *self);
const RnAnalysis *rn_workspace_analysis(RnWorkspace *self, RnDocument *graph);
RnDiagram *rn_workspace_diagram(RnWorkspace *self, RnDocument *graph);

/* Checks everything again, for when the project has gained a document. */
void rn_workspace_check(RnWorkspace *self);
/* Shows a problem that the checker cannot know of, such as a fault in play, until the next check. */
void rn_workspace_add_problem(RnWorkspace *self, const RnDiagnostic *problem);
void rn_workspace_announce(RnWorkspace *self, RnNews news);
void rn_workspace_say(RnWorkspace *self, const char *message);
void rn_workspace_offer(RnWorkspace *self, const RnRemark *remark);

/* Editing. Commands of graph/edit go between a begin and one of the ends. */
RnEdit rn_workspace_begin(RnWorkspace *self, RnDocument *document, const char *label, const char *merge_key);
void rn_workspace_end(RnWorkspace *self);
/* Ends the step, or takes it back and says why if `error` is set. Returns whether it stands, in memory and on disk. */
bool rn_workspace_end_unless(RnWorkspace *self, const GError *error);
void rn_workspace_undo(RnWorkspace *self);
void rn_workspace_redo(RnWorkspace *self);
bool rn_workspace_awaits_conversion(RnWorkspace *self);
void rn_workspace_finish_conversion(RnWorkspace *self, bool is_accepted);

/* Selecting. Each makes its document the current one. A NULL object, node set or key selects the document itself. */
const RnSelection *rn_workspace_selection(RnWorkspace *self);
void rn_workspace_select_object(RnWorkspace *self, RnDocument *scene, const char *object);
void rn_workspace_select_objects(RnWorkspace *self, RnDocument *scene, const GPtrArray *ids);
void rn_workspace_select_nodes(RnWorkspace *self, RnDocument *graph, GHashTable *nodes);
void rn_workspace_select_node(RnWorkspace *self, RnDocument *graph, const char *node);
void rn_workspace_select_declaration(RnWorkspace *self, RnDocument *graph, const char *key);
/* A part past the last selects that. */
void rn_workspace_select_part(RnWorkspace *self, RnDocument *composition, unsigned part);
void rn_workspace_set_playhead(RnWorkspace *self, double frame);
/* The current scene's objects, or NULL if there is no scene. They last until the next "changed", or another scene. */
RnSceneTree *rn_workspace_tree(RnWorkspace *self);
/* A new array of RnSceneObject; and the last of them, or NULL. */
GPtrArray *rn_workspace_selected_objects(RnWorkspace *self);
RnSceneObject *rn_workspace_selected_object(RnWorkspace *self);
/* The one selected node, or NULL if there are none or several. */
const RnNode *rn_workspace_selected_node(RnWorkspace *self);
/* Selects a node or object, which may be NULL, and brings it into view. For a broken file it says what is wrong. */
void rn_workspace_reveal(RnWorkspace *self, const char *file, const char *item);
