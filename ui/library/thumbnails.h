/* Small pictures of a project's images, fonts, prefabs and scenes, each made on another thread when first asked for.
 *
 * Signal: changed (const char *path), when that file's picture has come; or with NULL, when any may be out of date. */
#pragma once

#include "graph/project/project.h"

#include <gtk/gtk.h>

#define RN_TYPE_THUMBNAILS (rn_thumbnails_get_type())
G_DECLARE_FINAL_TYPE(RnThumbnails, rn_thumbnails, RN, THUMBNAILS, GObject)

/* `owner` is the widget that keeps it. */
RnThumbnails *rn_thumbnails_new(GtkWidget *owner);
/* Tells it that the project, which must outlive it, is new to it or has changed. */
void rn_thumbnails_review(RnThumbnails *self, const RnProject *project);
/* Borrows the latest picture, or gives NULL if there is none, or none yet. */
GdkTexture *rn_thumbnails_get(RnThumbnails *self, const char *path);
