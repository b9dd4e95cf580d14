/* The palette: every node that the graph could have, the likeliest first. */
#include "ui/canvas/canvas-private.h"

#include "graph/check/offers.h"
#include "graph/edit/assist.h"
#include "graph/edit/fixes.h"
#include "graph/edit/ranking.h"
#include "graph/layout/layout.h"
#include "ui/canvas/brain/brain.h"
#include "ui/values/icons.h"

#define RECENT_KEY "rn-recent-nodes"

enum {
    MAX_RECENT = 6
};

typedef struct {
    RnCanvas *canvas;
    RnVec2 at;
    char *node, *pin; /* What the new node is to be wired to, or NULL. */
    bool is_output;
} Request;

static void request_free(void *data) {
    Request *request = data;
    g_free(request->node);
    g_free(request->pin);
    g_free(request);
}

static const RnPin *pin_of(const Request *request) {
    RnCanvas *canvas = request->canvas;
    const RnSignature *signature =
        request->node ? rn_analysis_signature(rn_workspace_analysis(canvas->workspace, canvas->document), request->node)
                      : NULL;
    if (!signature)
        return NULL;
    return request->is_output ? rn_signature_find_output(signature, request->pin)
                              : rn_signature_find_input(signature, request->pin);
}

static GArray *list_offers(RnCanvas *canvas) {
    return (canvas->page.node ? rn_scope_list_body_offers : rn_scope_list_offers)(rn_workspace_scope(canvas->workspace),
                                                                                  canvas->document->graph);
}

/* Recent nodes, the latest last. They are the project's, and so shared by its canvases. */

static GPtrArray *recent_of(RnCanvas *canvas) {
    if (!g_object_get_data(G_OBJECT(canvas->workspace), RECENT_KEY))
        g_object_set_data_full(G_OBJECT(canvas->workspace), RECENT_KEY, g_ptr_array_new_with_free_func(g_free),
                               (GDestroyNotify)g_ptr_array_unref);
    return g_object_get_data(G_OBJECT(canvas->workspace), RECENT_KEY);
}

static bool find_recent(RnCanvas *canvas, const RnOffer *offer, unsigned *index) {
    g_autofree char *key = g_strjoin(" ", offer->type, offer->subject, NULL);
    return g_ptr_array_find_with_equal_func(recent_of(canvas), key, g_str_equal, index);
}

static void remember(RnCanvas *canvas, const RnOffer *offer) {
    unsigned index = 0;
    if (find_recent(canvas, offer, &index) || recent_of(canvas)->len == MAX_RECENT)
        g_ptr_array_remove_index(recent_of(canvas), index);
    g_ptr_array_add(recent_of(canvas), g_strjoin(" ", offer->type, offer->subject, NULL));
}

/* Adding */

static void wire_in(const Request *request, RnEdit edit, const char *node, const RnSignature *signature,
                    const RnPin *own) {
    RnWire wire = request->is_output ? rn_wire_of(request->node, request->pin, node, own->id)
                                     : rn_wire_of(node, own->id, request->node, request->pin);
    RnDiagram *diagram = rn_canvas_diagram(request->canvas);
    const RnPortLink *old = rn_diagram_link_of(
        diagram, rn_box_find_port(rn_diagram_find(diagram, request->node), request->pin, request->is_output));
    /* What came next goes on coming next. */
    if (old && request->is_output && !own->type && signature->output_count > 0 && !signature->outputs[0].type) {
        RnWire onward = rn_wire_of(node, signature->outputs[0].id, old->to->box->id, old->to->id);
        rn_edit_connect(edit, &onward);
    }
    rn_edit_connect(edit, &wire);
}

/* Puts the pin that took the wire where that was dropped. */
static void settle(const Request *request, const char *node, const char *pin) {
    RnCanvas *canvas = request->canvas;
    RnBox *box = rn_diagram_find(rn_canvas_diagram(canvas), node);
    if (!box)
        return;
    const RnPort *port = rn_box_find_port(box, pin, !request->is_output);
    RnBox *source = rn_diagram_find(rn_canvas_diagram(canvas), request->node);
    const RnPort *other = rn_box_find_port(source, request->pin, request->is_output);
    bool is_level = other && fabs(rn_port_position(other).y - request->at.y) < 3 * RN_GRID;
    box->rect.x = rn_snap(request->at.x - (port ? port->offset.x : 0));
    box->rect.y = is_level && port ? rn_port_position(other).y - port->offset.y
                                   : rn_snap(request->at.y - (port ? port->offset.y : 0));
    g_autoptr(GHashTable) inserted = rn_id_set_of(node);
    if (port && rn_port_is_run(port) && request->is_output)
        rn_layout_push_followers(rn_canvas_diagram(canvas), inserted);
    rn_layout_find_room(rn_canvas_diagram(canvas), box);
    rn_canvas_finish_placing(canvas);
    rn_workspace_select_node(canvas->workspace, canvas->document, node);
    rn_canvas_reveal(canvas);
}

void rn_canvas_offer_component(RnCanvas *self, const char *component) {
    RnScope *scope = rn_workspace_scope(self->workspace);
    if (rn_supply_component(NULL, rn_workspace_project(self->workspace), scope, self->document->graph->name,
                            component) == 0)
        return;
    const char *label = rn_translate(rn_scope_find_component(scope, component)->label);
    g_autofree char *message = g_strdup_printf(_("This node needs %s, which the graph’s object lacks"), label);
    g_autofree char *button = g_strdup_printf(_("Add %s"), label);
    rn_workspace_offer(self->workspace, &(RnRemark){message, button, "win.supply-component", component});
}

static void add_offer(const Request *request, const RnOffer *offer) {
    RnCanvas *canvas = request->canvas;
    const RnPin *own =
        pin_of(request) ? rn_signature_match(offer->signature, pin_of(request), request->is_output, NULL) : NULL;
    g_autofree char *pin = g_strdup(own ? own->id : NULL);
    g_autofree char *component = g_strcmp0(pin, RN_PIN_TARGET) == 0 ? NULL : g_strdup(offer->component);
    RnEdit edit = rn_canvas_begin_placing(canvas, _("Add Node"));
    g_autofree char *node = g_strdup(
        rn_edit_add_node(edit, offer->type, offer->subject, (RnVec2){rn_snap(request->at.x), rn_snap(request->at.y)}));
    rn_edit_start_here(edit, node, offer->signature);
    if (own)
        wire_in(request, edit, node, offer->signature, own);
    rn_canvas_end(canvas, NULL);
    settle(request, node, pin);
    if (component && rn_canvas_is_selected(canvas, node))
        rn_canvas_offer_component(canvas, component);
}

const RnOffer *rn_canvas_take_offer(RnCanvas *self, const GArray *offers, const RnRowData *row) {
    for (unsigned i = 0; i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        if (g_str_equal(offer->type, row->owner) && g_strcmp0(offer->subject, row->item) == 0) {
            remember(self, offer);
            return offer;
        }
    }
    return NULL;
}

static void on_picked(void *data, const RnRowData *row) {
    const Request *request = data;
    g_autoptr(GArray) offers = list_offers(request->canvas);
    const RnOffer *offer = rn_canvas_take_offer(request->canvas, offers, row);
    if (offer && rn_canvas_page(request->canvas).kind == RN_PAGE_FLOW)
        add_offer(request, offer);
}

/* Listing */

void rn_canvas_add_offer_row(RnCanvas *self, GPtrArray *rows, const RnOffer *offer, GHashTable *own_components,
                             int bonus) {
    const RnSignature *signature = offer->signature;
    unsigned index;
    int rank = bonus + rn_offer_rank(offer, self->document->graph, own_components) +
               (find_recent(self, offer, &index) ? RN_RANK_RECENT + (int)index : 0);
    const char *part = offer->subject ? strrchr(offer->subject, '.') : NULL;
    g_autofree char *keywords = g_strjoin(" ", offer->keywords ? offer->keywords : "", part ? part + 1 : NULL, NULL);
    rn_rows_add(rows, .title = signature->title, .detail = *signature->subtitle ? signature->subtitle : offer->category,
                .icon = "rn-node-symbolic",
                .icon_class = rn_node_kind_is_decorator(rn_node_kind_from_type(offer->type))
                                  ? "role-decorator"
                                  : rn_class_of_role(signature->role),
                .help = signature->help, .keywords = keywords, .owner = offer->type, .item = offer->subject,
                .rank = rank);
}

void rn_canvas_show_palette(RnCanvas *self, RnVec2 at, const RnPort *port, const char *subject) {
    if (rn_canvas_page(self).kind != RN_PAGE_FLOW) {
        rn_brain_show_palette(self, at, subject);
        return;
    }
    Request *request = g_new(Request, 1);
    *request = (Request){self, at, g_strdup(port ? port->box->id : NULL), g_strdup(port ? port->id : NULL),
                         port && port->is_output};
    g_autoptr(GArray) offers = list_offers(self);
    g_autoptr(GHashTable) own_components =
        rn_list_own_components(rn_workspace_scope(self->workspace), self->document->graph);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    const RnPin *pin = pin_of(request);
    for (unsigned i = 0; i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        RnFit fit = RN_FIT_NONE;
        if ((!pin || rn_signature_match(offer->signature, pin, request->is_output, &fit)) &&
            (!subject || g_strcmp0(offer->subject, subject) == 0))
            rn_canvas_add_offer_row(self, rows, offer, own_components,
                                    fit == RN_FIT_EXACT                               ? RN_RANK_EXACT_PIN
                                    : !pin && offer->signature->role == RN_ROLE_EVENT ? RN_RANK_FIRST_NODE
                                                                                      : 0);
    }
    if (subject && rows->len == 1) {
        on_picked(request, rn_row_data(rows->pdata[0]));
        request_free(request);
        return;
    }
    rn_canvas_pick(self, at, _("Search Nodes"), rows, on_picked, request, request_free);
}
