/* Small things that many widgets need. */
#pragma once

#include "graph/draw/geometry.h"
#include "graph/draw/theme.h"

#include <adwaita.h>

/* Gives a widget its accessible name. */
void rn_widget_set_label(void *widget, const char *label);
void rn_widget_set_class(void *widget, const char *css_class, bool is_set);
/* Takes any bytes, or NULL, and spares a new layout if the label has them already. */
void rn_label_show(GtkLabel *label, const char *text);
/* A flat button whose label is both its tooltip and its accessible name. */
GtkWidget *rn_icon_button_new(const char *icon, const char *label);
/* Connects a handler, which gets `data` first, and gives the controller to the widget. Returns the controller. */
void *rn_widget_listen(void *widget, void *controller, const char *signal, GCallback handler, void *data);
RnVec2 rn_widget_size(void *widget);
/* Brings a row into view once the list has been laid out, if it still has that many. The latest call counts. */
void rn_list_scroll_to(GtkListView *view, unsigned position);
/* Takes any bytes, and shows them as text. */
AdwToast *rn_toast_new(const char *message);

/* These take a GActionMap that has a GSimpleAction of that name. The second does not run the action's handler. */
void rn_action_enable(void *map, const char *name, bool is_enabled);
void rn_action_show_state(void *map, const char *name, GVariant *state);

/* If the focus is in the widget, moves it to the nearest one above that can take it. */
void rn_widget_give_up_focus(GtkWidget *widget);
/* Shows a popover once, and frees it when it closes. `at` is in the parent's coordinates, or NULL for all of it. */
void rn_popover_show(void *popover, void *parent, const RnRect *at);

/* The theme that matches the window's. */
const RnTheme *rn_current_theme(void);
/* Redraws the widget whenever that changes. */
void rn_widget_follow_theme(void *widget);

/* Shows the message dialog `id` of a .ui resource over the window that `owner` is in. The handler, which may be NULL,
 * gets the owner, the response and the dialog. */
AdwMessageDialog *rn_dialog_show(void *owner, const char *resource, const char *id, GCallback on_response);
/* For what must not be missed. The body need not be valid UTF-8. */
void rn_alert(void *owner, const char *heading, const char *body);
/* Adds a line to a list for a dialog's body. From the seventh on it only counts them, until rn_lines_end(). */
typedef struct {
    GString *text;
    unsigned count;
} RnLines;
void rn_lines_add(RnLines *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *rn_lines_end(RnLines *lines);

/* Asks for a file or folder. `done` is not called if the designer cancels. `start`, which may be NULL, is for saving
 * the path to suggest, and otherwise the folder to show. */
typedef void (*RnPathHandler)(GtkWindow *parent, const char *path);
void rn_choose_path(GtkWindow *parent, GtkFileChooserAction action, const char *title, const char *start,
                    RnPathHandler done);
/* The same for any number of files, as a list of GFile. Takes the filter. */
typedef void (*RnFilesHandler)(void *owner, GSList *files);
void rn_choose_files(void *owner, const char *title, GtkFileFilter *filter, RnFilesHandler done);
/* Opens a file or folder in the program that the desktop has for it. */
void rn_show_outside(void *owner, const char *path);
/* A path on disk as valid text, with ~ for the home folder. */
char *rn_path_to_show(const char *path);
