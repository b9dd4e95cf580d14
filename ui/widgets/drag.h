/* Things that can be dragged onto the canvas to get their node. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    char *subject; /* Of the nodes that suit it: "score", "health.hp". With a value, that value's type. */
    char *value;   /* An object's id or an asset's path, which gives a constant; or NULL. */
} RnDragged;

#define RN_TYPE_DRAGGED (rn_dragged_get_type())
GType rn_dragged_get_type(void);

/* Makes a widget a source of these, or with a NULL subject no longer one. */
void rn_drag_offer(GtkWidget *widget, const char *subject, const char *value);
/* For a source's "drag-begin": a picture of its widget follows the pointer. */
void rn_drag_show_widget(GtkDragSource *source);
/* Takes copies of `type`, and lets go of each drag when that ends. */
GtkDropTarget *rn_drop_target_new(GType type);
