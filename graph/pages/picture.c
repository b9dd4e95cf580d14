#include "graph/pages/picture.h"

#include "graph/draw/painter.h"
#include "graph/pages/page-diagram.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <cairo-svg.h>

enum {
    MARGIN = 24,
    MAX_SIDE = 16384,
    MAX_PIXELS = 64 << 20,
};

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned length) {
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static RnRect bounds_with_words(const RnDiagram *diagram, RnLettering *lettering) {
    RnRect bounds = rn_diagram_bounds(diagram, NULL);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        RnRect rect = box->rect;
        if (box->is_initial)
            bounds = rn_rect_union(bounds, rn_rect_moved(rect, (RnVec2){0, -MARGIN}));
        if (box->comment)
            rect.width = MAX(rect.width, rn_lettering_measure(lettering, RN_FONT_NOTE, box->comment).x);
        if (box->note && box->mark != RN_MARK_WARNING) {
            RnVec2 size = rn_lettering_measure(lettering, RN_FONT_NOTE, box->note);
            rect.width = MAX(rect.width, size.x + MARGIN / 2.0);
            rect.height += size.y + MARGIN;
        }
        bounds = rn_rect_union(bounds, rect);
    }
    return rn_rect_grow(bounds, MARGIN);
}

/* Twice the canvas's size reads well on fine screens; a huge graph gets what memory allows. */
static double bitmap_zoom(RnRect bounds) {
    return fmin(fmin(2, MAX_SIDE / fmax(bounds.width, bounds.height)),
                sqrt(MAX_PIXELS / (bounds.width * bounds.height)));
}

typedef struct {
    RnDiagram *diagram;
    char *title; /* NULL for the first page. */
    RnRect bounds;
} Sheet;

static void sheet_clear(void *data) {
    rn_diagram_free(((Sheet *)data)->diagram);
    g_free(((Sheet *)data)->title);
}

struct RnGraphPicture {
    RnLettering *lettering;
    GArray *sheets; /* One under another. */
    RnVec2 size;
};

/* Takes the diagram and the title. */
static void add_sheet(RnGraphPicture *picture, RnDiagram *diagram, char *title) {
    Sheet sheet = {diagram, title, bounds_with_words(diagram, picture->lettering)};
    if (title)
        sheet.bounds = rn_rect_union(sheet.bounds, (RnRect){sheet.bounds.x, sheet.bounds.y - MARGIN, 1, 1});
    picture->size.x = MAX(picture->size.x, sheet.bounds.width);
    picture->size.y += sheet.bounds.height;
    g_array_append_val(picture->sheets, sheet);
}

static bool starts_flow(const RnGraph *graph, const RnNode *part) {
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        if (rn_pin_is_run(wire->from_pin) && g_str_equal(wire->from, part->id))
            return true;
    }
    return false;
}

static bool has_events(const RnGraph *graph) {
    for (unsigned i = 0; i < graph->nodes->len; i++)
        if (rn_node_kind_is_entry(rn_node_kind(graph->nodes->pdata[i])))
            return true;
    return false;
}

RnGraphPicture *rn_graph_picture_new(RnScope *scope, const RnGraph *graph, bool shows_flow) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, diagnostics);
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(graph);
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(RnPage));
    RnPage first = rn_page_first(anatomy), events = {RN_PAGE_FLOW};
    g_array_append_val(pages, first);
    for (unsigned i = 1; i < anatomy->parts->len; i++) {
        const RnNode *part = anatomy->parts->pdata[i];
        RnPage page = rn_page_of(anatomy, part), flow = {RN_PAGE_FLOW, part->id};
        if (g_strcmp0(page.node, part->id) == 0)
            g_array_append_val(pages, page);
        if (shows_flow && starts_flow(graph, part))
            g_array_append_val(pages, flow);
    }
    if (shows_flow && anatomy->root && has_events(graph))
        g_array_append_val(pages, events);

    RnGraphPicture *picture = g_new(RnGraphPicture, 1);
    *picture = (RnGraphPicture){rn_lettering_new(), g_array_new(FALSE, FALSE, sizeof(Sheet))};
    g_array_set_clear_func(picture->sheets, sheet_clear);
    for (unsigned i = 0; i < pages->len; i++) {
        RnPage page = g_array_index(pages, RnPage, i);
        add_sheet(picture, rn_page_diagram_new(anatomy, page, analysis, diagnostics, picture->lettering),
                  i > 0 ? rn_page_title(anatomy, analysis, page) : NULL);
    }
    return picture;
}

void rn_graph_picture_free(RnGraphPicture *picture) {
    g_array_unref(picture->sheets);
    rn_lettering_free(picture->lettering);
    g_free(picture);
}

RnVec2 rn_graph_picture_size(const RnGraphPicture *picture) {
    return picture->size;
}

void rn_graph_picture_paint(const RnGraphPicture *picture, cairo_t *cr, const RnTheme *theme) {
    for (unsigned i = 0; i < picture->sheets->len; i++) {
        const Sheet *sheet = &g_array_index(picture->sheets, Sheet, i);
        rn_set_source(cr, theme->dim_text);
        if (sheet->title)
            rn_lettering_draw(picture->lettering, cr, RN_FONT_HEADING, sheet->title, MARGIN, MARGIN);
        cairo_translate(cr, -sheet->bounds.x, -sheet->bounds.y);
        rn_paint_diagram(cr, sheet->diagram, theme, picture->lettering);
        cairo_translate(cr, sheet->bounds.x, sheet->bounds.y + sheet->bounds.height);
    }
}

bool rn_picture_write(RnScope *scope, const RnGraph *graph, const char *path, bool dark, GError **error) {
    g_autoptr(RnGraphPicture) picture = rn_graph_picture_new(scope, graph, false);
    RnRect bounds = {0, 0, picture->size.x, picture->size.y};

    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_svg = g_str_has_suffix(lower, ".svg");
    double zoom = is_svg ? 1 : bitmap_zoom(bounds);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_surface_t *surface =
        is_svg ? cairo_svg_surface_create_for_stream(append_bytes, bytes, bounds.width, bounds.height)
               : cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(bounds.width * zoom),
                                            (int)ceil(bounds.height * zoom));
    cairo_t *cr = cairo_create(surface);
    rn_set_source(cr, rn_theme_get(dark)->canvas);
    cairo_paint(cr);
    cairo_scale(cr, zoom, zoom);
    rn_graph_picture_paint(picture, cr, rn_theme_get(dark));
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    if (status == CAIRO_STATUS_SUCCESS && !is_svg)
        status = cairo_surface_write_to_png_stream(surface, append_bytes, bytes);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);

    if (status != CAIRO_STATUS_SUCCESS) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _("Cannot draw %s: %s"), graph->file,
                    cairo_status_to_string(status));
        return false;
    }
    return rn_write_file(path, bytes->data, bytes->len, error);
}
