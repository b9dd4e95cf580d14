#pragma once

#include <gtk/gtk.h>

/* Guards every widget against faults of GTK 4.8 that show when one is taken away. Call it once, after GTK has started.
 */
void rn_work_around_gtk(void);

/* Has a click activate an action, without the button following whether that is enabled. For buttons that come and go:
 * GTK 4.8 keeps an entry for each one that has followed an action, until the window closes. */
void rn_button_set_plain_action(GtkButton *button, const char *action, const char *parameter);
