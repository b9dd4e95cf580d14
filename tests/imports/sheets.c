#include "tests/imports/sheets.h"

#include "graph/project/rescan.h"
#include "runtime/render/images.h"
#include "runtime/schema/maxima.h"
#include "tests/support/png.h"

#include <string.h>

static const char letters[] = ".rgbwk";
static const guint32 colors[] = {0, 0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff, 0xff000000};

void rescan(const Desk *desk) {
    g_autoptr(GPtrArray) outdated = g_ptr_array_new_with_free_func(g_free);
    rn_project_rescan(desk->project, outdated);
}

Sheet sheet_of(const Desk *desk, const char *path) {
    rescan(desk);
    g_autoptr(RnPackage) package = rn_package_new();
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    rn_project_pack_asset(desk->project, path, package, problems);
    GString *lines = g_string_new("");
    for (unsigned i = 0; i < problems->len; i++)
        g_string_append_printf(lines, "%s\n", ((RnDiagnostic *)problems->pdata[i])->message);
    g_autoptr(JsonObject) entry = NULL;
    g_autoptr(GBytes) file = rn_project_read_image(desk->project, path, &entry, NULL);
    return (Sheet){file ? rn_sprite_sheet_new(entry, rn_image_measure(file)) : NULL,
                   file ? rn_image_load_within(file, RN_MAX_IMAGE_SIDE, NULL) : NULL, g_string_free(lines, FALSE)};
}

void sheet_clear(Sheet *sheet) {
    rn_sprite_sheet_free(sheet->sheet);
    cairo_surface_destroy(sheet->picture);
    g_free(sheet->problems);
}

static guint32 *pixel_of(cairo_surface_t *surface, int x, int y) {
    return (guint32 *)(cairo_image_surface_get_data(surface) + (size_t)y * cairo_image_surface_get_stride(surface)) + x;
}

guint32 sheet_pixel(const Sheet *sheet, const RnSpriteFrame *frame, int x, int y) {
    x -= (int)frame->offset.x;
    y -= (int)frame->offset.y;
    if (x < 0 || y < 0 || x >= frame->size.x || y >= frame->size.y)
        return 0;
    return *pixel_of(sheet->picture, (int)frame->corner.x + x, (int)frame->corner.y + y);
}

char *sheet_draw(const Sheet *sheet, const char *name) {
    const RnSpriteFrame *frame = rn_sprite_sheet_find_frame(sheet->sheet, name);
    if (!frame)
        g_error("There is no frame %s. %s", name, sheet->problems);
    GString *text = g_string_new("");
    for (int y = 0; y < frame->full.y; y++) {
        g_string_append(text, y > 0 ? "/" : "");
        for (int x = 0; x < frame->full.x; x++) {
            char letter = '?';
            for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
                if (colors[i] == sheet_pixel(sheet, frame, x, y))
                    letter = letters[i];
            g_string_append_c(text, letter);
        }
    }
    return g_string_free(text, FALSE);
}

char *sheet_steps(const Sheet *sheet, const char *name) {
    const RnSpriteClip *clip = rn_sprite_sheet_find_clip(sheet->sheet, name);
    g_assert_nonnull(clip);
    GString *text = g_string_new("");
    for (unsigned i = 0; i < clip->step_count; i++)
        g_string_append_printf(text, "%s%u", i > 0 ? " " : "", clip->steps[i]);
    return g_string_free(g_string_append(text, clip->loops ? "" : " once"), FALSE);
}

void put_png(const Desk *desk, const char *path, const char *picture) {
    g_auto(GStrv) rows = g_strsplit(picture, "/", -1);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)strlen(*rows), (int)g_strv_length(rows));
    for (int y = 0; rows[y]; y++)
        for (int x = 0; rows[y][x]; x++)
            *pixel_of(surface, x, y) = colors[strchr(letters, rows[y][x]) - letters];
    cairo_surface_mark_dirty(surface);
    g_autoptr(GBytes) png = png_of(surface);
    cairo_surface_destroy(surface);
    put_data(desk->root, path, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}
