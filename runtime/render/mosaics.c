/* Paints mosaics. */
#include "runtime/render/painting.h"

/* Pieces that are shrunk further than this are blended, since picking single pixels would make them glitter. */
#define LEAST_CRISP_SCALE 0.75

/* Puts the edges of a piece that is upright, or turned by a right angle, on whole pixels. */
static void snap(cairo_matrix_t *placed) {
    const bool is_upright = placed->xy == 0 && placed->yx == 0;
    if (!is_upright && (placed->xx != 0 || placed->yy != 0))
        return;
    double *width = is_upright ? &placed->xx : &placed->xy, *height = is_upright ? &placed->yy : &placed->yx;
    *width = rn_nearest_pixel(placed->x0 + *width) - rn_nearest_pixel(placed->x0);
    *height = rn_nearest_pixel(placed->y0 + *height) - rn_nearest_pixel(placed->y0);
    placed->x0 = rn_nearest_pixel(placed->x0);
    placed->y0 = rn_nearest_pixel(placed->y0);
}

static RnBitmap cut(RnBitmap image, const RnTessera *piece) {
    const int left = (int)fmin(roundf(piece->left * (float)image.width), image.width - 1);
    const int top = (int)fmin(roundf(piece->top * (float)image.height), image.height - 1);
    return rn_bitmap_part(image, (RnPixelBox){left, top, (int)fmax(roundf(piece->right * (float)image.width), left + 1),
                                              (int)fmax(roundf(piece->bottom * (float)image.height), top + 1)});
}

void rn_paint_mosaic(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    const RnEasel *easel = &painting->easel;
    if (!rn_easel_shows(easel, matrix, item->corner, item->size))
        return;
    const RnVec2 scales = rn_matrix_scales(matrix);
    const double scale = fmax(scales.x, scales.y);
    RnBrush brush = {0, item->blend, item->glows, scale < LEAST_CRISP_SCALE && !painting->is_crisp};
    const RnBitmap image =
        *item->text ? rn_images_get_bitmap(painting->renderer->images, item->text,
                                           rn_vec2_scale(item->mosaic.image_size, brush.is_smooth ? scale : 1))
                    : (RnBitmap){0};
    for (const RnTessera *piece = item->mosaic.all; piece < item->mosaic.all + item->mosaic.count; piece++) {
        cairo_matrix_t placed = {piece->xx, piece->yx, piece->xy, piece->yy, piece->x0, piece->y0};
        cairo_matrix_multiply(&placed, &placed, matrix);
        snap(&placed);
        if (!rn_easel_shows(easel, &placed, (RnVec2){0}, (RnVec2){1, 1}))
            continue;
        brush.color = piece->pixel;
        if (image.pixels) {
            const RnBitmap part = cut(image, piece);
            rn_easel_put_bitmap(easel, part,
                                &(cairo_matrix_t){placed.xx / part.width, placed.yx / part.width,
                                                  placed.xy / part.height, placed.yy / part.height, placed.x0,
                                                  placed.y0},
                                &brush);
        } else if (!*item->text) {
            rn_easel_add_box(easel, &placed, (RnVec2){0}, (RnVec2){1, 1});
            rn_easel_fill(easel, &brush);
        }
    }
}
