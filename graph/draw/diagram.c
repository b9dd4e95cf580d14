#include "graph/draw/diagram.h"

#include "runtime/schema/i18n.h"

#include <string.h>

RnDiagram *rn_diagram_new(void) {
    RnDiagram *diagram = g_new(RnDiagram, 1);
    *diagram = (RnDiagram){
        .boxes = g_ptr_array_new_with_free_func(g_free),
        .links = g_array_new(FALSE, FALSE, sizeof(RnPortLink)),
        .arrows = g_array_new(FALSE, FALSE, sizeof(RnArrow)),
        .boxes_by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(4096),
    };
    return diagram;
}

void rn_diagram_free(RnDiagram *diagram) {
    g_ptr_array_unref(diagram->boxes);
    g_array_unref(diagram->links);
    g_array_unref(diagram->arrows);
    g_hash_table_unref(diagram->boxes_by_id);
    g_string_chunk_free(diagram->strings);
    g_free(diagram);
}

const char *rn_diagram_keep(RnDiagram *diagram, const char *text) {
    return text ? g_string_chunk_insert_const(diagram->strings, text) : NULL;
}

RnBox *rn_diagram_add_box(RnDiagram *diagram, const char *id, unsigned port_count) {
    RnBox *box = g_malloc0(sizeof(RnBox) + port_count * sizeof(RnPort));
    box->id = rn_diagram_keep(diagram, id);
    box->title = box->subtitle = "";
    box->index = diagram->boxes->len;
    box->port_count = port_count;
    for (unsigned i = 0; i < port_count; i++)
        box->ports[i].box = box;
    g_ptr_array_add(diagram->boxes, box);
    g_hash_table_insert(diagram->boxes_by_id, (char *)box->id, box);
    return box;
}

void rn_diagram_add_link(RnDiagram *diagram, RnPort *from, RnPort *to) {
    RnPortLink link = {from, to};
    from->is_linked = to->is_linked = true;
    to->chip.kind = RN_CHIP_NONE;
    g_array_append_val(diagram->links, link);
}

void rn_box_add_problem(RnDiagram *diagram, RnBox *box, const RnDiagnostic *problem, bool is_its_own) {
    RnBoxMark mark = problem->severity == RN_SEVERITY_ERROR ? RN_MARK_ERROR : RN_MARK_WARNING;
    if (mark > box->mark) {
        box->mark = mark;
        box->note = rn_diagram_keep(diagram, problem->message);
    }
    RnPort *port = is_its_own ? rn_box_find_port(box, problem->place.pin, false) : NULL;
    if (port && mark == RN_MARK_ERROR)
        port->is_faulty = true;
}

bool rn_box_holds(const RnBox *outer, const RnBox *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

RnArrow *rn_diagram_arrow_of(const RnDiagram *diagram, const RnBox *label) {
    for (unsigned i = 0; i < diagram->arrows->len; i++)
        if (g_array_index(diagram->arrows, RnArrow, i).label == label)
            return &g_array_index(diagram->arrows, RnArrow, i);
    return NULL;
}

RnBox *rn_diagram_find(const RnDiagram *diagram, const char *id) {
    return id ? g_hash_table_lookup(diagram->boxes_by_id, id) : NULL;
}

RnPort *rn_box_find_port(RnBox *box, const char *id, bool is_output) {
    for (unsigned i = 0; box && id && i < box->port_count; i++)
        if (box->ports[i].is_output == is_output && strcmp(box->ports[i].id, id) == 0)
            return &box->ports[i];
    return NULL;
}

RnBox *rn_diagram_box_at(const RnDiagram *diagram, RnVec2 point) {
    RnBox *frame = NULL;
    for (unsigned i = diagram->boxes->len; i-- > 0;) {
        RnBox *box = diagram->boxes->pdata[i];
        if (!rn_rect_contains(box->rect, point))
            continue;
        if (!rn_box_is_backdrop(box))
            return box;
        if (!frame && point.y <= box->rect.y + (box->kind == RN_BOX_NEST ? box->header_height : RN_FRAME_HEADER))
            frame = box;
    }
    return frame;
}

RnPort *rn_diagram_port_near(const RnDiagram *diagram, RnVec2 point, double reach) {
    RnPort *nearest = NULL;
    for (unsigned i = diagram->boxes->len; i-- > 0;) {
        RnBox *box = diagram->boxes->pdata[i];
        if (!rn_rect_contains(rn_rect_grow(box->rect, reach), point))
            continue;
        bool is_inside = rn_rect_contains(box->rect, point);
        /* The middle of a dot is for moving it. */
        if (is_inside && box->kind == RN_BOX_DOT)
            break;
        for (unsigned p = 0; p < box->port_count; p++) {
            RnVec2 at = rn_port_position(&box->ports[p]);
            double distance = hypot(at.x - point.x, at.y - point.y);
            if (distance < reach && box->ports[p].glyph != RN_GLYPH_NONE) {
                reach = distance;
                nearest = &box->ports[p];
            }
        }
        if (is_inside && box->kind == RN_BOX_CARD)
            break;
    }
    return nearest;
}

RnPort *rn_box_chip_at(RnBox *box, RnVec2 point) {
    for (unsigned i = 0; box && i < box->port_count; i++)
        if (box->ports[i].chip.kind != RN_CHIP_NONE && rn_rect_contains(rn_port_chip_rect(&box->ports[i]), point))
            return &box->ports[i];
    return NULL;
}

const RnPortLink *rn_diagram_link_near(const RnDiagram *diagram, RnVec2 point, double reach) {
    const RnPortLink *nearest = NULL;
    for (unsigned i = 0; i < diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        RnSpline spline = rn_link_spline(link);
        if (!rn_rect_contains(rn_rect_grow(rn_spline_bounds(&spline), reach), point))
            continue;
        double distance = rn_spline_distance(&spline, point);
        if (distance < reach) {
            reach = distance;
            nearest = link;
        }
    }
    return nearest;
}

const char *rn_port_name(const RnPort *port) {
    return *port->label ? port->label : rn_port_is_run(port) ? C_("noun", "Run") : _("Value");
}

const RnPortLink *rn_diagram_link_of(const RnDiagram *diagram, const RnPort *port) {
    for (unsigned i = 0; port->is_linked && i < diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        if (link->from == port || link->to == port)
            return link;
    }
    return NULL;
}

RnRect rn_box_bounds(const RnBox *box) {
    return (RnRect){box->rect.x, box->rect.y - box->comment_height, box->rect.width,
                    box->rect.height + box->comment_height};
}

RnRect rn_diagram_bounds(const RnDiagram *diagram, GHashTable *only) {
    RnRect bounds = {0};
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        if (!only || g_hash_table_contains(only, box->id))
            bounds = bounds.width > 0 ? rn_rect_union(bounds, rn_box_bounds(box)) : rn_box_bounds(box);
    }
    return bounds;
}
