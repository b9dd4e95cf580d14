#include "ui/view/paint.h"

#include "ui/view/picture.h"

cairo_surface_t *rn_widget_image_new(GtkWidget *widget) {
    int scale = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, MAX(gtk_widget_get_width(widget), 1) * scale,
                                   MAX(gtk_widget_get_height(widget), 1) * scale);
    cairo_surface_set_device_scale(image, scale, scale);
    return image;
}

void rn_widget_image_show(GtkWidget *widget, GtkSnapshot *snapshot, cairo_surface_t *image) {
    /* GTK's software renderer would convert a texture's every pixel before it painted any. */
    if (GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
        cairo_t *cr = gtk_snapshot_append_cairo(
            snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
        cairo_set_source_surface(cr, image, 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
        cairo_surface_destroy(image);
        return;
    }
    g_autoptr(GdkTexture) texture = rn_picture_from_surface(image);
    gtk_snapshot_append_texture(snapshot, texture,
                                &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
}
