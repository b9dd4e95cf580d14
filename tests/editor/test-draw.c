/* Layout and painting. */
#include "tests/editor/fixture.h"

#include "graph/draw/flow-diagram.h"
#include "graph/draw/glyph.h"
#include "graph/draw/painter.h"
#include "graph/draw/sketch.h"
#include "graph/edit/nodes.h"
#include "graph/layout/layout.h"
#include "graph/pages/picture.h"
#include "graph/project/summary.h"

static RnDiagram *diagram_of(Fixture *fixture, RnLettering *lettering) {
    RnDiagram *diagram = rn_flow_diagram_new(fixture->graph, fixture->analysis, fixture->problems, lettering);
    rn_layout_fill(diagram);
    return diagram;
}

static void assert_no_overlaps(const RnDiagram *diagram) {
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        for (unsigned j = 0; j < i; j++)
            g_assert_false(
                rn_rect_overlaps(rn_box_bounds(diagram->boxes->pdata[i]), rn_box_bounds(diagram->boxes->pdata[j])));
}

static void test_runs_are_straight(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "var n: number\non start { print(n * 2 + n); if n > 1 { print(1); n = 3 } else { wait(n) }\n"
                    "print(\"joined\") }\non tick { for i from 1 to 3 { n += i } }",
                    NULL);
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    g_autoptr(RnDiagram) diagram = diagram_of(fixture, lettering);
    assert_no_overlaps(diagram);
    unsigned bent_runs = 0;
    for (unsigned i = 0; i < diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        g_assert_cmpfloat(rn_port_position(link->from).x, <, rn_port_position(link->to).x);
        bent_runs += rn_port_is_run(link->from) && rn_port_position(link->from).y != rn_port_position(link->to).y;
    }
    /* The way into the second branch, and its way back. */
    g_assert_cmpuint(bent_runs, ==, 2);
}

static void wire_at_random(Fixture *fixture, GRand *random) {
    const GPtrArray *nodes = fixture->graph->nodes;
    RnEdit edit = fixture_begin(fixture);
    for (unsigned i = 0; i < 3 * nodes->len; i++) {
        const RnNode *from = nodes->pdata[g_rand_int_range(random, 0, (int)nodes->len)],
                     *to = nodes->pdata[g_rand_int_range(random, 0, (int)nodes->len)];
        const RnSignature *source = rn_analysis_signature(fixture->analysis, from->id),
                          *sink = rn_analysis_signature(fixture->analysis, to->id);
        if (source->output_count == 0 || sink->input_count == 0)
            continue;
        RnWire wire = rn_wire_of(from->id, source->outputs[g_rand_int_range(random, 0, (int)source->output_count)].id,
                                 to->id, sink->inputs[g_rand_int_range(random, 0, (int)sink->input_count)].id);
        if (rn_pin_is_run(wire.from_pin) == rn_pin_is_run(wire.to_pin))
            rn_edit_connect(edit, &wire);
    }
    fixture_end(fixture);
}

/* With loops, joins, cycles of values and comments; and then with some nodes placed and the rest to be fitted in. */
static void test_tangles_do_not_overlap(void) {
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    for (unsigned seed = 1; seed <= 30; seed++) {
        g_autoptr(Fixture) fixture = fixture_new("main.flow", "", NULL);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) offers = rn_scope_list_offers(fixture->scope, fixture->graph);
        g_autoptr(JsonNode) comment =
            rn_json_new_string("A comment that is long enough to be wrapped onto a second line");
        RnEdit edit = fixture_begin(fixture);
        for (int i = 0; i < 40; i++) {
            const RnOffer *offer = &g_array_index(offers, RnOffer, g_rand_int_range(random, 0, (int)offers->len));
            rn_edit_set_setting(edit, rn_edit_add_node(edit, offer->type, offer->subject, (RnVec2){0}), "comment",
                                i % 7 ? NULL : comment);
        }
        fixture_end(fixture);
        wire_at_random(fixture, random);
        g_autoptr(RnDiagram) diagram = diagram_of(fixture, lettering);
        rn_layout_tidy(diagram, NULL);
        assert_no_overlaps(diagram);

        RnRect kept = ((RnBox *)diagram->boxes->pdata[1])->rect;
        for (unsigned i = 0; i < diagram->boxes->len; i += 3)
            ((RnBox *)diagram->boxes->pdata[i])->placed = false;
        rn_layout_fill(diagram);
        assert_no_overlaps(diagram);
        g_assert_cmpmem(&kept, sizeof kept, &((RnBox *)diagram->boxes->pdata[1])->rect, sizeof kept);
    }
}

static void add_frame(RnDiagram *diagram, const char *id, RnRect rect) {
    RnBox *frame = rn_diagram_add_box(diagram, id, 0);
    frame->kind = RN_BOX_FRAME;
    frame->rect = rect;
}

/* For each frame and each box, whether the one holds the other. No box may lie partly in a frame. */
static char *describe_frames(const RnDiagram *diagram) {
    GString *held = g_string_new(NULL);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *frame = diagram->boxes->pdata[i];
        for (unsigned j = 0; j < diagram->boxes->len; j++) {
            const RnBox *box = diagram->boxes->pdata[j];
            bool holds = frame->kind == RN_BOX_FRAME && rn_rect_encloses(frame->rect, box->rect);
            g_string_append_c(held, holds ? '#' : '.');
            g_assert_true(i == j || holds || rn_rect_encloses(box->rect, frame->rect) ||
                          !rn_rect_overlaps(frame->rect, box->rect));
        }
    }
    return g_string_free(held, FALSE);
}

/* The nodes start on a grid in a random order, so that each frame holds nodes from all over the runs. */
static void test_frames_keep_their_own(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "var n: number\non start { print(n * 2 + n); if n > 1 { print(1); n = 3 } else { wait(n) }\n"
                    "print(\"joined\") }\non tick { for i from 1 to 3 { n += i } }",
                    NULL);
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    for (unsigned seed = 1; seed <= 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(RnDiagram) diagram = diagram_of(fixture, lettering);
        g_autoptr(GHashTable) some = rn_id_set_new();
        bool is_taken[36] = {0};
        for (unsigned i = 0, cell; i < diagram->boxes->len; i++) {
            RnBox *box = diagram->boxes->pdata[i];
            while (is_taken[cell = (unsigned)g_rand_int_range(random, 0, 36)])
                continue;
            is_taken[cell] = true;
            box->rect.x = cell % 6 * 400;
            box->rect.y = floor(cell / 6.0) * 300;
            if (g_rand_int_range(random, 0, 1 + (int)seed % 9) == 0)
                g_hash_table_add(some, g_strdup(box->id));
        }
        add_frame(diagram, "inner", (RnRect){-24, -48, 700, 560});
        add_frame(diagram, "outer", (RnRect){-48, -96, 1200, 940});
        add_frame(diagram, "apart", (RnRect){1576, 852, 780, 580});
        g_autofree char *before = describe_frames(diagram);
        rn_layout_tidy(diagram, seed % 3 ? some : NULL);
        g_autofree char *after = describe_frames(diagram);
        g_assert_cmpstr(before, ==, after);
    }
}

static void test_types_look_different(void) {
    const RnType *const types[] = {
        NULL,           &rn_type_bool,   &rn_type_number, &rn_type_text,           &rn_type_vec2,
        &rn_type_color, &rn_type_object, &rn_type_asset,  &(RnType){RN_TYPE_ENUM}, &(RnType){RN_TYPE_RECORD},
        &rn_type_any};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        for (size_t j = 0; j < i; j++) {
            g_assert_cmpint(rn_glyph_of_type(types[i]), !=, rn_glyph_of_type(types[j]));
            for (int dark = 0; dark < 2; dark++)
                g_assert_cmphex(rn_theme_get(dark)->hues[rn_hue_of_type(types[i])], !=,
                                rn_theme_get(dark)->hues[rn_hue_of_type(types[j])]);
        }
    }
}

static RnColor pixel_at(cairo_surface_t *image, RnVec2 at) {
    RnSketch sketch = rn_sketch_begin(image);
    return sketch.pixels[(int)at.y * sketch.stride + (int)at.x] << 8 | 0xff;
}

/* Each zoom takes another path: blocks, rasterised wires, and Cairo's. */
static void test_canvas_shows_nodes_and_wires(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "on start { print(\"a\") }", NULL);
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    g_autoptr(RnPainter) painter = rn_painter_new(lettering);
    g_autoptr(RnDiagram) diagram = diagram_of(fixture, lettering);
    const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, 0);
    RnSpline spline = rn_link_spline(link);
    const double zooms[] = {0.25, 0.7, 1, 2};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(zooms); i++) {
        const RnTheme *theme = rn_theme_get(i % 2);
        RnLens lens = {{-20, -20}, zooms[i / 2]};
        cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 800, 400);
        g_assert_true(rn_painter_paint(painter, image, diagram, theme, lens, NULL));
        RnColor header = pixel_at(image, rn_lens_to_screen(lens, (RnVec2){link->from->box->rect.width - 20, 34}));
        RnColor wire = pixel_at(image, rn_lens_to_screen(lens, rn_spline_at(&spline, 0.5)));
        /* An event is red. A thin wire may be shared between two pixels. */
        g_assert_cmpuint(header >> 24, >, (header >> 16 & 0xff) + 20);
        g_assert_cmpint(abs((int)(wire >> 24) - (int)(theme->canvas >> 24)), >, 40);
        cairo_surface_destroy(image);
    }
}

static void test_sketch_stays_inside(void) {
    enum {
        SIDE = 16,
        GUARD = 4
    };
    uint32_t pixels[(SIDE + 2 * GUARD) * (SIDE + 2 * GUARD)] = {0};
    const int stride = SIDE + 2 * GUARD;
    RnSketch sketch = {NULL, pixels + GUARD * stride + GUARD, SIDE, SIDE, stride};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        double reach = i % 2 ? 20 : 1e9;
        RnVec2 a = {g_rand_double_range(random, -reach, reach), g_rand_double_range(random, -reach, reach)};
        RnVec2 b = {g_rand_double_range(random, -20, 20), g_rand_double_range(random, -20, 20)};
        RnSpline spline = rn_spline_between(a, b);
        rn_sketch_spline(&sketch, &spline, 5, 0xffffffff);
        rn_sketch_fill(&sketch, rn_rect_between(a, b), 0xffffffff);
    }
    for (int i = 0; i < stride * stride; i++) {
        bool is_inside =
            i % stride >= GUARD && i % stride < GUARD + SIDE && i / stride >= GUARD && i / stride < GUARD + SIDE;
        g_assert_cmphex(pixels[i], ==, is_inside ? 0xffffffff : 0);
    }
}

static void test_pictures(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "on start { print(\"<b>&\") }", NULL);
    g_autofree char *png = g_build_filename(fixture->folder, "a.png", NULL),
                    *svg = g_build_filename(fixture->folder, "a.svg", NULL);
    g_assert_true(rn_picture_write(fixture->scope, fixture->graph, png, true, NULL));
    cairo_surface_t *image = cairo_image_surface_create_from_png(png);
    g_assert_cmpint(cairo_image_surface_get_width(image), >, 400);
    g_assert_cmphex(pixel_at(image, (RnVec2){0}), ==, rn_theme_get(true)->canvas);
    cairo_surface_destroy(image);

    g_autofree char *text = NULL;
    g_assert_true(rn_picture_write(fixture->scope, fixture->graph, svg, false, NULL));
    g_assert_true(g_file_get_contents(svg, &text, NULL, NULL));
    g_assert_nonnull(strstr(text, "</svg>"));
    g_assert_null(strstr(text, "<image"));
}

static void test_files_are_named_as_in_the_library(void) {
    const char *const names[][2] = {
        {"levels/cave 1.2.scene.json", "cave 1.2"}, {"coin.prefab.json", "coin"}, {"art/coin.png", "coin.png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(JsonNode) path = rn_json_new_string(names[i][0]);
        g_autofree char *shown = rn_literal_summary(&(RnParameter){.type = &rn_type_asset}, path);
        g_assert_cmpstr(shown, ==, names[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/runs-are-straight", test_runs_are_straight);
    g_test_add_func("/layout/tangles-do-not-overlap", test_tangles_do_not_overlap);
    g_test_add_func("/layout/frames-keep-their-own", test_frames_keep_their_own);
    g_test_add_func("/draw/types-look-different", test_types_look_different);
    g_test_add_func("/draw/canvas-shows-nodes-and-wires", test_canvas_shows_nodes_and_wires);
    g_test_add_func("/draw/sketch-stays-inside", test_sketch_stays_inside);
    g_test_add_func("/draw/pictures", test_pictures);
    g_test_add_func("/draw/files-are-named-as-in-the-library", test_files_are_named_as_in_the_library);
    return g_test_run();
}
