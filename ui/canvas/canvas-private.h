/* What the parts of the canvas share. Points are the diagram's unless they are called the widget's. */
#pragma once

#include "graph/edit/nodes.h"
#include "graph/pages/page.h"
#include "runtime/schema/i18n.h"
#include "ui/canvas/canvas.h"
#include "ui/widgets/navigator.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/row.h"
#include "ui/widgets/widgets.h"

typedef struct RnGesture RnGesture;

/* What a press of the pointer turns out to be. Any function may be NULL. */
typedef struct {
    void (*move)(RnCanvas *canvas, RnGesture *gesture);
    void (*drop)(RnCanvas *canvas, RnGesture *gesture);
    void (*click)(RnCanvas *canvas, RnGesture *gesture); /* In place of `drop`, if the pointer never moved. */
    void (*cancel)(RnCanvas *canvas, RnGesture *gesture);
    void (*paint)(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr);
    bool scrolls;    /* When the pointer nears an edge. */
    bool is_lasting; /* It holds nothing of the diagram, so it goes on when that is replaced. */
} RnTool;

struct RnGesture {
    const RnTool *tool; /* NULL between gestures. */
    RnVec2 press, at;
    RnVec2 widget_press, widget_at;
    GdkModifierType state;
    bool has_moved;
    /* The rest are the tool's. */
    RnBox *box;
    RnPort *port, *target;
    const RnPortLink *link;
    GArray *array;
    GHashTable *table;
    char *node, *pin, *reason;
    double number;
};

extern const RnTool rn_move_tool, rn_resize_tool, rn_select_tool, rn_cut_tool, rn_pan_tool, rn_minimap_tool,
    rn_wire_tool, rn_chip_tool, rn_click_tool;

struct _RnCanvas {
    GtkWidget parent;
    RnWorkspace *workspace;
    RnDocument *document;
    RnNavigator navigator;
    RnPainter *painter;
    RnGesture gesture;
    unsigned scroll_callback, sharpen_source;
    bool wants_reveal, has_popover;
    bool is_lively;        /* Play is changing how some node looks. */
    RnDiagram *comparison; /* While it is set it shows in the graph's place, and nothing can be edited. */
    /* Only a brain has these. The page owns its node's id, and the anatomy and diagram are made when asked for. */
    RnPage page;
    bool has_page, needs_start;
    RnAnatomy *anatomy;
    RnDiagram *diagram;
    GHashTable *lenses;    /* Of the pages that have been left. */
    GHashTable *old_nodes; /* The ids that there were when the open step began. */
    /* The pin that the keyboard is on, of the one selected node; or NULL. */
    char *cursor_node, *cursor_pin;
    bool cursor_is_output;
    /* What screen readers see. */
    GHashTable *proxies;
    unsigned proxy_source;
    RnLens proxy_lens;
    RnVec2 proxy_size;
    bool proxies_are_stale;
};

/* canvas.c */
/* NULL unless this is the current graph. */
GHashTable *rn_canvas_selected(RnCanvas *self);
bool rn_canvas_is_selected(RnCanvas *self, const char *node);
/* A set to add to: a copy of what is selected on this page if `is_kept`, or else empty. */
GHashTable *rn_canvas_copy_selection(RnCanvas *self, bool is_kept);
/* The same copy, without the part whose page of Flow this is. */
GHashTable *rn_canvas_copy_movable(RnCanvas *self);
/* The one selected box, or NULL. */
RnBox *rn_canvas_selected_box(RnCanvas *self);
/* Under the pointer, or else in the middle. */
RnVec2 rn_canvas_insertion_point(RnCanvas *self);
void rn_canvas_fit(RnCanvas *self, GHashTable *only);
/* Hands the focus back when a popover closes. */
void rn_canvas_adopt_popover(RnCanvas *self, void *popover);
/* Opens a list to pick from at a point. `free_context`, which may be NULL, is called once that has gone. */
void rn_canvas_pick(RnCanvas *self, RnVec2 at, const char *prompt, GPtrArray *rows, RnPickHandler pick, void *context,
                    GDestroyNotify free_context);
/* For when the boxes look or read differently. */
void rn_canvas_redraw(RnCanvas *self);
/* Rings the box that a drag would end on. */
void rn_canvas_paint_target(cairo_t *cr, const RnBox *box);

/* pages.c */
RnDiagram *rn_canvas_diagram(RnCanvas *self);
/* NULL unless the graph is a brain. */
const RnAnatomy *rn_canvas_anatomy(RnCanvas *self);
RnPage rn_canvas_page(RnCanvas *self);
void rn_canvas_forget_diagram(RnCanvas *self);
void rn_canvas_turn_to(RnCanvas *self, RnPage page);
void rn_canvas_go_back(RnCanvas *self);
/* A step of the canvas's. The Flow nodes that it adds go on this page. With an error, ending takes it back. */
RnEdit rn_canvas_begin(RnCanvas *self, const char *label);
RnEdit rn_canvas_begin_merging(RnCanvas *self, const char *label, const char *key);
void rn_canvas_end(RnCanvas *self, const GError *error);
/* Makes the graph's positions the diagram's, in an open step. */
void rn_canvas_commit_positions(RnCanvas *self, RnEdit edit);
/* A new node's size is known only once it is in the diagram. So a step that adds some begins and ends, the caller moves
 * their boxes, and keeping or finishing makes those moves part of the same step. */
RnEdit rn_canvas_begin_placing(RnCanvas *self, const char *label);
void rn_canvas_keep_placing(RnCanvas *self);
void rn_canvas_finish_placing(RnCanvas *self);
/* Shows a page that exists, and leaves the selection as it is. */
void rn_canvas_show_page(RnCanvas *self, RnPage page);

/* pointer.c */
void rn_canvas_listen_to_pointer(RnCanvas *self);
/* `is_intact` says that the diagram is still the one that the gesture began on. */
void rn_canvas_cancel_gesture(RnCanvas *self, bool is_intact);

/* tools.c */
void rn_canvas_click_box(RnCanvas *canvas, RnGesture *gesture);
void rn_canvas_show_menu(RnCanvas *self, RnVec2 at);

/* minimap.c. Its rectangle is the widget's, and is empty while it is hidden. */
RnRect rn_canvas_minimap_rect(RnCanvas *self);
void rn_canvas_paint_minimap(RnCanvas *self, cairo_t *cr);

/* wiring.c. The ports may be either way round. */
RnWire rn_wire_between(const RnPort *a, const RnPort *b);
void rn_canvas_add_reroute(RnCanvas *self, const RnPortLink *link, RnVec2 at);
/* The link that a box is over and could be put into, with the ports that would take it; or NULL. */
const RnPortLink *rn_canvas_find_splice(RnCanvas *self, RnBox *box, RnPort **input, RnPort **output);
/* Lists the pins that a wire from this one could go to. */
void rn_canvas_choose_connection(RnCanvas *self, RnPort *port);

/* palette.c. A node is wired to `port`, and must be about `subject`; either may be NULL. */
void rn_canvas_show_palette(RnCanvas *self, RnVec2 at, const RnPort *port, const char *subject);
void rn_canvas_add_offer_row(RnCanvas *self, GPtrArray *rows, const RnOffer *offer, GHashTable *own_components,
                             int bonus);
/* The offer that such a row stands for, which becomes a recent one; or NULL. */
const RnOffer *rn_canvas_take_offer(RnCanvas *self, const GArray *offers, const RnRowData *row);
/* Offers to add a component to the graph's objects, if they lack it. */
void rn_canvas_offer_component(RnCanvas *self, const char *component);

/* drops.c */
void rn_canvas_accept_drops(RnCanvas *self);

/* pin-editor.c */
void rn_canvas_edit_pin(RnCanvas *self, const RnPort *port);

/* keyboard.c */
void rn_canvas_listen_to_keys(RnCanvas *self);
RnPort *rn_canvas_cursor_port(RnCanvas *self);
void rn_canvas_set_cursor(RnCanvas *self, const RnPort *port);
void rn_canvas_go_to(RnCanvas *self, const RnBox *box, const RnPort *port, bool extends);

/* commands.c */
typedef enum {
    RN_NEED_NOTHING,
    RN_NEED_EDITING, /* Not while comparing; nor are the rest, which count the selected nodes. */
    RN_NEED_SOME,
    RN_NEED_ONE,
    RN_NEED_SEVERAL,
} RnNeed;

#define RN_ON(kind) (1U << (kind))
#define RN_ON_ANY (RN_ON(RN_PAGE_FLOW) | RN_ON(RN_PAGE_TREE) | RN_ON(RN_PAGE_MACHINE))

/* One action can have a command for each kind of page. */
typedef struct {
    const char *name;
    void (*run)(RnCanvas *self);
    RnNeed need;
    const char *keys; /* As gtk_shortcut_trigger_parse_string() takes them, or NULL. */
    unsigned pages;
    bool (*applies)(RnCanvas *self); /* Asked once the need is met. May be NULL. */
} RnCommand;

/* Does nothing if the command is not possible now. */
void rn_canvas_run(RnCanvas *self, const char *name);
void rn_canvas_go_to_definition(RnCanvas *self);
void rn_canvas_add_shortcuts(RnCanvas *self);

/* clipboard.c */
void rn_canvas_copy(RnCanvas *self);
void rn_canvas_copy_fragment(RnCanvas *self, const RnGraph *fragment);
void rn_canvas_paste(RnCanvas *self);
/* `error` may be NULL. */
void rn_canvas_refuse_paste(RnCanvas *self, const GError *error);
void rn_canvas_duplicate(RnCanvas *self);

/* comparison.c */
void rn_canvas_toggle_comparison(RnCanvas *self);

/* watching.c */
void rn_canvas_follow_play(RnCanvas *self, unsigned news);
void rn_canvas_paint_play(RnCanvas *self, cairo_t *cr);
/* What rn_moment_nodes() gives for the watched object. It is empty while there is no game. */
GHashTable *rn_canvas_see_nodes(RnCanvas *self);
/* The same in words: an output's last value or NULL, and new strings for what shows on a box. */
char *rn_canvas_describe_output(GHashTable *seen, const RnPort *port);
void rn_canvas_describe_play(RnCanvas *self, GHashTable *seen, const RnBox *box, GPtrArray *facts);
bool rn_canvas_can_break(RnCanvas *self);
void rn_canvas_toggle_breakpoint(RnCanvas *self);
void rn_canvas_edit_breakpoint(RnCanvas *self);
bool rn_canvas_can_ask_why(RnCanvas *self);
void rn_canvas_ask_why(RnCanvas *self);

/* proxies.c */
void rn_canvas_update_proxies(RnCanvas *self);
void rn_canvas_allocate_proxies(RnCanvas *self);
/* Moves the focus to the proxy of the cursor's pin or the selected node, so that it is read aloud. */
void rn_canvas_focus_proxy(RnCanvas *self);
