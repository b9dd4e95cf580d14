/* Times the canvas's work on a graph of 2,000 nodes and 3,700 wires, at 1280 x 720, beside plain Cairo drawing of the
 * same picture. It leaves out what GTK takes to put the finished image on the screen. */
#include "tests/editor/fixture.h"

#include "graph/draw/flow-diagram.h"
#include "graph/draw/painter.h"
#include "graph/edit/match.h"
#include "graph/edit/nodes.h"
#include "graph/layout/layout.h"
#include "graph/pages/page-diagram.h"
#include "graph/review/project-scope.h"
#include "runtime/catalog.h"
#include "tests/support/clocks.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    RULES = 100,
    ROUNDS = 5,
    FRAMES = 40,
};

typedef enum {
    PAN,
    ZOOM,
    DRAG,
} Motion;

typedef struct {
    RnLettering *lettering;
    RnDiagram *diagram;
    cairo_surface_t *image;
} Bench;

/* Each rule has 20 nodes and 37 wires. Its numbers are its own, so that few nodes look alike. */
static char *write_rules(void) {
    GString *text = g_string_new("var total: number\n");
    for (int rule = 0; rule < RULES; rule++)
        g_string_append_printf(text,
                               "on tick(dt) { let a = dt * dt + %d; let b = a * dt - a; let c = clamp(b, a, dt)\n"
                               "if c > a * %d.5 { total = lerp(a, b, c); self.x = b / c; self.y = c + a }\n"
                               "else { wait(%d.25); self.rotation = a } }\n",
                               rule, rule, rule);
    return g_string_free(text, FALSE);
}

/* Lays the rules out side by side, as tightly as they go, so that the window is full at every zoom. */
static void pack(Fixture *fixture) {
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    g_autoptr(RnDiagram) diagram = rn_flow_diagram_new(fixture->graph, fixture->analysis, NULL, lettering);
    rn_layout_fill(diagram);
    RnRect bounds = rn_diagram_bounds(diagram, NULL);
    const unsigned columns = 4, per_column = diagram->boxes->len / columns;
    RnEdit edit = fixture_begin(fixture);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        unsigned column = i / per_column;
        rn_edit_move_node(edit, box->id,
                          (RnVec2){box->rect.x + column * (bounds.width + 48),
                                   round(box->rect.y - column * bounds.height / columns)});
    }
    fixture_end(fixture);
    rn_project_save(fixture->project, NULL);
}

static RnLens lens_at(const Bench *bench, double zoom) {
    RnVec2 center = rn_rect_center(rn_diagram_bounds(bench->diagram, NULL));
    return (RnLens){{center.x - WIDTH / 2.0 / zoom, center.y - HEIGHT / 2.0 / zoom}, zoom};
}

/* The mean frame of the best round. Each round starts from a settled picture. */
static double time_motion(const Bench *bench, double zoom, Motion motion) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(RnPainter) painter = rn_painter_new(bench->lettering);
        g_autoptr(GHashTable) selected = g_hash_table_new(g_str_hash, g_str_equal);
        RnLens lens = lens_at(bench, zoom);
        RnBox *dragged = bench->diagram->boxes->pdata[bench->diagram->boxes->len * 3 / 8];
        RnRect home = dragged->rect;
        g_hash_table_add(selected, (char *)dragged->id);
        while (!rn_painter_paint(painter, bench->image, bench->diagram, rn_theme_get(false), lens, selected))
            continue;
        double start = process_ms();
        for (int frame = 1; frame <= FRAMES; frame++) {
            RnVec2 pointer = rn_lens_to_diagram(lens, (RnVec2){frame * 20, frame * 10});
            if (motion == PAN)
                lens.origin = rn_lens_to_diagram(lens, (RnVec2){20, 12});
            else if (motion == ZOOM)
                lens = lens_at(bench, zoom * (1 + 0.005 * frame));
            else
                dragged->rect = (RnRect){pointer.x, pointer.y, home.width, home.height};
            if (motion == DRAG)
                rn_diagram_link_near(bench->diagram, pointer, 22);
            rn_painter_paint(painter, bench->image, bench->diagram, rn_theme_get(false), lens, selected);
        }
        best = fmin(best, (process_ms() - start) / FRAMES);
        dragged->rect = home;
    }
    return best;
}

static double time_plain_cairo(const Bench *bench, double zoom) {
    double best = INFINITY;
    for (int round = 0; round < 2; round++) {
        double start = process_ms();
        cairo_t *cr = cairo_create(bench->image);
        cairo_paint(cr);
        rn_lens_apply(lens_at(bench, zoom), cr);
        rn_paint_diagram(cr, bench->diagram, rn_theme_get(false), bench->lettering);
        cairo_destroy(cr);
        best = fmin(best, process_ms() - start);
    }
    return best;
}

/* From the files on disk to the first frame. */
static double time_opening(const Bench *bench, const char *folder) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = process_ms();
        g_autoptr(RnProject) project = rn_project_open(folder, NULL);
        g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
        g_autoptr(RnScope) scope = rn_project_new_scope(project, rn_builtin_catalog(), problems);
        const RnGraph *graph = rn_project_find_graph(project, "main")->graph;
        g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, problems);
        g_autoptr(RnLettering) lettering = rn_lettering_new();
        g_autoptr(RnPainter) painter = rn_painter_new(lettering);
        g_autoptr(RnDiagram) diagram = rn_flow_diagram_new(graph, analysis, problems, lettering);
        rn_layout_fill(diagram);
        rn_painter_paint(painter, bench->image, diagram, rn_theme_get(false), lens_at(bench, 0.75), NULL);
        best = fmin(best, process_ms() - start);
    }
    return best;
}

/* The slowest of some queries. */
static double time_search(Fixture *fixture, unsigned *count) {
    g_autoptr(GArray) offers = rn_scope_list_offers(fixture->scope, fixture->graph);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(RnMatchable));
    g_array_set_clear_func(entries, (GDestroyNotify)rn_matchable_clear);
    for (unsigned i = 0; i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        RnMatchable entry = rn_matchable_new(offer->signature->title, offer->keywords, offer->category);
        g_array_append_val(entries, entry);
    }
    *count = entries->len;
    double worst = 0;
    for (const char *const *query = RN_CHOICES("e", "if", "set vel", "wait for any", "dmg"); *query; query++) {
        double best = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            double start = process_ms();
            g_auto(GStrv) words = rn_match_words(*query);
            for (unsigned i = 0; i < entries->len; i++)
                rn_match_score(&g_array_index(entries, RnMatchable, i), words);
            best = fmin(best, process_ms() - start);
        }
        worst = fmax(worst, best);
    }
    return worst;
}

/* A tree of 2,000 nodes, or a machine of 40 states with three transitions each. */
static char *write_brain(bool is_tree) {
    GString *text =
        g_string_new(is_tree ? "var n: number\ntree { selector {\n" : "var n: number\nmachine { state All {\n");
    for (int i = 0; is_tree && i < 400; i++)
        g_string_append_printf(text, "sequence { check n > %d; cooldown(%d) { wait(%d) }; n = %d }\n", i, i, i, i);
    for (int i = 0; !is_tree && i < 40; i++)
        g_string_append_printf(text, "state S%d { to S%d when n > %d; to S%d after 1; to S%d on \"e%d\" }\n", i,
                               (i + 1) % 40, i, (i + 5) % 40, (i + 39) % 40, i);
    return g_string_free(g_string_append(text, "} }"), FALSE);
}

static void time_brain(Bench bench, bool is_tree) {
    g_autofree char *text = write_brain(is_tree);
    g_autoptr(Fixture) fixture = fixture_new("main.brain", text, NULL);
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(fixture->graph);
    g_autoptr(RnDiagram) diagram = NULL;
    double arranging = INFINITY, panning = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = process_ms();
        g_clear_pointer(&diagram, rn_diagram_free);
        bench.diagram = diagram =
            rn_page_diagram_new(anatomy, rn_page_first(anatomy), fixture->analysis, NULL, bench.lettering);
        arranging = fmin(arranging, process_ms() - start);
    }
    const double zooms[] = {0.05, 0.3, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++)
        panning = fmax(panning, time_motion(&bench, zooms[i], PAN));
    printf("%s of %u boxes: %.1f ms to arrange, %.1f ms a frame to pan at worst, %.1f with plain Cairo\n",
           is_tree ? "Tree" : "Machine", diagram->boxes->len, arranging, panning, time_plain_cairo(&bench, 0.3));
}

int main(void) {
    g_autofree char *rules = write_rules();
    g_autoptr(Fixture) fixture = fixture_new("main.flow", rules, NULL);
    pack(fixture);
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    g_autoptr(RnDiagram) diagram = rn_flow_diagram_new(fixture->graph, fixture->analysis, fixture->problems, lettering);
    Bench bench = {lettering, diagram, cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT)};
    printf("Canvas: %u nodes and %u wires; ms a frame, for a target of 8\n", diagram->boxes->len, diagram->links->len);
    printf("%6s %6s %6s %6s %12s\n", "zoom", "pan", "zoom", "drag", "plain Cairo");
    double slowest = 0;
    const double zooms[] = {0.05, 0.15, 0.3, 0.5, 0.8, 1, 2, 3.3};
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
        double pan = time_motion(&bench, zooms[i], PAN), zoom = time_motion(&bench, zooms[i], ZOOM);
        double drag = time_motion(&bench, zooms[i], DRAG);
        slowest = fmax(fmax(slowest, drag), fmax(pan, zoom));
        printf("%6.2f %6.1f %6.1f %6.1f %12.1f\n", zooms[i], pan, zoom, drag, time_plain_cairo(&bench, zooms[i]));
    }
    unsigned count;
    double search = time_search(fixture, &count);
    printf("Searching %u palette entries: %.2f ms, for a target of 5\n", count, search);
    double opening = time_opening(&bench, fixture->folder);
    printf("Opening: %.0f ms, for a target of 300\n", opening);
    time_brain(bench, true);
    time_brain(bench, false);
    cairo_surface_destroy(bench.image);
    return slowest < 8 && search < 5 && opening < 300 ? EXIT_SUCCESS : EXIT_FAILURE;
}
