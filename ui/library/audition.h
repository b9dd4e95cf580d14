/* Plays one sound at a time for the designer.
 *
 * Signals: changed (const char *path), when that file starts or stops; failed (const char *message). */
#pragma once

#include <gtk/gtk.h>

#define RN_TYPE_AUDITION (rn_audition_get_type())
G_DECLARE_FINAL_TYPE(RnAudition, rn_audition, RN, AUDITION, GObject)

/* `owner` is the widget that keeps it. */
RnAudition *rn_audition_new(GtkWidget *owner);
/* Plays a project's file, or stops it if it is playing. */
void rn_audition_toggle_file(RnAudition *self, const char *root, const char *path);
/* Plays a file that is only in memory. */
void rn_audition_play(RnAudition *self, GBytes *file);
/* The project's file that is playing, or NULL. */
const char *rn_audition_path(RnAudition *self);
