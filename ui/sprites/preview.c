/* Plays the chosen clip, or shows the chosen frame. */
#include "ui/sprites/editor-private.h"

/* A clip that does not loop rests on its last frame for this long, and then plays again. */
#define REST_SECONDS 0.8

static const RnSpriteFrame *shown_frame(RnSheetEditor *self) {
    const RnSpriteClip *clip = rn_sheet_editor_clip(self);
    if (clip)
        return clip->step_count > 0 ? &self->sheet->frames[clip->steps[self->step % clip->step_count]] : NULL;
    return rn_sheet_editor_frame(self) ?: self->sheet->frame_count > 0 ? &self->sheet->frames[0] : NULL;
}

static void advance(RnSheetEditor *self, const RnSpriteClip *clip, gint64 now) {
    self->step %= clip->step_count;
    self->step_began =
        now - self->step_began > (gint64)3601 * G_USEC_PER_SEC || self->step_began == 0 ? now : self->step_began;
    for (unsigned i = 0; i < clip->step_count; i++) {
        const bool rests = !clip->loops && self->step + 1 == clip->step_count;
        const double seconds = rn_sprite_frame_seconds(shown_frame(self), clip->fps) + (rests ? REST_SECONDS : 0);
        if ((double)(now - self->step_began) < seconds * G_USEC_PER_SEC)
            return;
        self->step_began += (gint64)(seconds * G_USEC_PER_SEC);
        self->step = (self->step + 1) % clip->step_count;
        gtk_widget_queue_draw(GTK_WIDGET(self->preview));
    }
    self->step_began = now;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *data) {
    RnSheetEditor *self = data;
    const RnSpriteClip *clip = rn_sheet_editor_clip(self);
    if (clip && clip->step_count > 0)
        advance(self, clip, gdk_frame_clock_get_frame_time(clock));
    const RnSpriteFrame *frame = shown_frame(self);
    g_autofree char *caption =
        frame ? g_strdup_printf(_("Frame %.30s, %.0f × %.0f px"), frame->name, frame->full.x, frame->full.y) : NULL;
    rn_label_show(self->caption, caption);
    return G_SOURCE_CONTINUE;
}

/* As in the game, a frame's pivot stays where it is. */
static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    const double margin = 12;
    RnSheetEditor *self = data;
    const RnSpriteFrame *frame = shown_frame(self);
    rn_paint_chequers(cr, (RnRect){0, 0, width, height});
    if (!frame)
        return;
    double zoom = fmin((width - 2 * margin) / frame->full.x, (height - 2 * margin) / frame->full.y);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    const RnVec2 pivot = {isnan(frame->pivot.x) ? 0.5 : frame->pivot.x, isnan(frame->pivot.y) ? 0.5 : frame->pivot.y};
    zoom /= 2 * fmax(fmax(pivot.x, 1 - pivot.x), fmax(pivot.y, 1 - pivot.y));
    cairo_translate(cr, round(width / 2.0 - frame->full.x * pivot.x * zoom),
                    round(height / 2.0 - frame->full.y * pivot.y * zoom));
    cairo_scale(cr, zoom, zoom);
    cairo_translate(cr, frame->offset.x - frame->corner.x, frame->offset.y - frame->corner.y);
    rn_sheet_editor_paint(self, cr, (RnRect){frame->corner.x, frame->corner.y, frame->size.x, frame->size.y});
}

void rn_sheet_editor_init_preview(RnSheetEditor *self) {
    gtk_drawing_area_set_draw_func(self->preview, draw, self, NULL);
    gtk_widget_add_tick_callback(GTK_WIDGET(self->preview), on_tick, self, NULL);
    rn_widget_follow_theme(self->preview);
}
