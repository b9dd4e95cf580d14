/* A diagram: a graph as it is seen, made of boxes, their ports and the links between those. Layout, painting and the
 * canvas know only this, so another kind of graph needs only another way to make one (see graph/pages).
 *
 * It owns all that it holds, and so outlives the graph and analysis that it was made from. Boxes may be moved freely.
 */
#pragma once

#include "graph/draw/geometry.h"
#include "graph/draw/lettering.h"
#include "graph/draw/theme.h"
#include "runtime/schema/diagnostics.h"

enum {
    RN_GRID = 8,                /* Boxes snap to it, and run ports are a multiple of it apart. */
    RN_FRAME_HEADER = 40,       /* The strip by which a frame is picked. */
    RN_DIAGRAM_REACH = 1 << 26, /* No box is further than this from the origin. */
};

typedef enum {
    RN_GLYPH_ARROW, /* A run pin. */
    RN_GLYPH_CIRCLE,
    RN_GLYPH_DIAMOND,
    RN_GLYPH_SQUARE,
    RN_GLYPH_TRIANGLE,
    RN_GLYPH_DROP,
    RN_GLYPH_HEXAGON,
    RN_GLYPH_PAGE,
    RN_GLYPH_PENTAGON,
    RN_GLYPH_BARS,
    RN_GLYPH_GRID,
    RN_GLYPH_CROSS,
    RN_GLYPH_STAR,
    RN_GLYPH_PLUS, /* Under a box, where a child is added. */
    RN_GLYPH_NONE, /* A row that takes no wire. */
} RnGlyph;

typedef enum {
    RN_CHIP_NONE,
    RN_CHIP_TEXT,
    RN_CHIP_FORMULA,
    RN_CHIP_TOGGLE,
    RN_CHIP_COLOR,
    RN_CHIP_LINK, /* Leads to another page. */
} RnChipKind;

/* The value that an input without a wire shows. */
typedef struct {
    RnChipKind kind;
    const char *text; /* Also for a toggle or colour, so that it can be read aloud. */
    RnColor color;
    bool is_on, is_default;
    RnRect rect; /* From the box's corner. */
} RnChip;

typedef struct RnBox RnBox;

typedef struct {
    RnBox *box;
    const char *id, *label;
    RnGlyph glyph;
    RnHue hue;
    bool is_output, is_linked, is_faulty;
    bool is_label_hidden; /* It is only read aloud. */
    RnVec2 offset;        /* From the box's corner. */
    RnChip chip;
} RnPort;

typedef enum {
    RN_BOX_CARD,
    RN_BOX_DOT,   /* A bend in a wire. */
    RN_BOX_FRAME, /* Lies behind the others, and groups those inside it. */
    RN_BOX_NEST,  /* A card that has grown around its children. Its own part of it is `header_height` tall. */
    RN_BOX_LABEL, /* On an arrow. */
} RnBoxKind;

/* What a part of a brain is doing in play. */
typedef enum {
    RN_STATUS_NONE,
    RN_STATUS_RUNNING, /* Or, of a state, active. */
    RN_STATUS_SUCCEEDED,
    RN_STATUS_FAILED,
    RN_STATUS_ABORTED,
} RnBoxStatus;

typedef enum {
    RN_MARK_NONE,
    RN_MARK_WARNING,
    RN_MARK_ERROR,
    /* In a comparison of two graphs. */
    RN_MARK_ADDED,
    RN_MARK_REMOVED,
    RN_MARK_CHANGED,
} RnBoxMark;

struct RnBox {
    const char *id, *title, *subtitle;
    const char *comment; /* May be NULL. */
    RnBoxKind kind;
    RnHue hue;
    RnBoxMark mark;
    const char *note; /* Explains the mark; may be NULL. */
    bool placed;      /* Its graph says where it is. */
    bool is_fixed;    /* Its place is not the designer's to choose. */
    /* In a tree or machine. */
    RnBox *parent;
    unsigned rank; /* Its priority, from 1; or 0 if it has none. */
    bool is_initial;
    const char *footnote; /* A comment inside the card; may be NULL. */
    RnBoxStatus status;
    const char *status_note; /* May be NULL. */

    RnRect rect;
    double header_height;
    double comment_height; /* The room that the comment takes above `rect`. */
    unsigned index;
    guint64 look; /* Equal for boxes that are painted alike. */
    unsigned port_count;
    RnPort ports[]; /* Inputs, then outputs. */
};

typedef struct {
    RnPort *from, *to;
} RnPortLink;

typedef struct {
    RnBox *from, *to; /* `to` is NULL if it leads nowhere. */
    RnBox *label;
    RnVec2 bend; /* How far the label is from the middle of the straight way. */
} RnArrow;

typedef struct {
    GPtrArray *boxes; /* From back to front. */
    GArray *links, *arrows;
    GHashTable *boxes_by_id;
    GStringChunk *strings;
} RnDiagram;

RnDiagram *rn_diagram_new(void);
void rn_diagram_free(RnDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnDiagram, rn_diagram_free)

/* Copies a string, or NULL, for as long as the diagram lives. */
const char *rn_diagram_keep(RnDiagram *diagram, const char *text);
/* The caller fills in the box and its ports, links them, and then measures it. */
RnBox *rn_diagram_add_box(RnDiagram *diagram, const char *id, unsigned port_count);
void rn_diagram_add_link(RnDiagram *diagram, RnPort *from, RnPort *to);
/* Sizes a box and places its ports and chips. A frame keeps its size. */
void rn_box_measure(RnBox *box, RnLettering *lettering);
/* Puts the ports on the box's edges again, after its size has changed. */
void rn_box_place_ports(RnBox *box);
/* Marks a box, and if the problem `is_its_own`, the port that it names. */
void rn_box_add_problem(RnDiagram *diagram, RnBox *box, const RnDiagnostic *problem, bool is_its_own);
/* Whether `inner`, which may be NULL, is `outer` or has it among its parents. */
bool rn_box_holds(const RnBox *outer, const RnBox *inner);

/* These give NULL if there is none. */
RnArrow *rn_diagram_arrow_of(const RnDiagram *diagram, const RnBox *label);
RnBox *rn_diagram_find(const RnDiagram *diagram, const char *id);
RnPort *rn_box_find_port(RnBox *box, const char *id, bool is_output);
RnBox *rn_diagram_box_at(const RnDiagram *diagram, RnVec2 point);
RnPort *rn_diagram_port_near(const RnDiagram *diagram, RnVec2 point, double reach);
RnPort *rn_box_chip_at(RnBox *box, RnVec2 point);
const RnPortLink *rn_diagram_link_near(const RnDiagram *diagram, RnVec2 point, double reach);
/* Its label, or a word for one that has none. */
const char *rn_port_name(const RnPort *port);
/* The first link on a port. */
const RnPortLink *rn_diagram_link_of(const RnDiagram *diagram, const RnPort *port);

/* Around the boxes, and their comments, whose ids are in the set `only`; or around all if that is NULL. */
RnRect rn_diagram_bounds(const RnDiagram *diagram, GHashTable *only);
RnRect rn_box_bounds(const RnBox *box);

static inline RnVec2 rn_port_position(const RnPort *port) {
    return (RnVec2){port->box->rect.x + port->offset.x, port->box->rect.y + port->offset.y};
}

static inline RnRect rn_port_chip_rect(const RnPort *port) {
    RnRect rect = port->chip.rect;
    return (RnRect){port->box->rect.x + rect.x, port->box->rect.y + rect.y, rect.width, rect.height};
}

static inline bool rn_port_is_run(const RnPort *port) {
    return port->glyph == RN_GLYPH_ARROW;
}

static inline RnSpline rn_link_spline(const RnPortLink *link) {
    return rn_spline_between(rn_port_position(link->from), rn_port_position(link->to));
}

/* Whether other boxes lie on it, so that it is painted first and picked by its header alone. */
static inline bool rn_box_is_backdrop(const RnBox *box) {
    return box->kind == RN_BOX_FRAME || box->kind == RN_BOX_NEST;
}

static inline double rn_within_reach(double coordinate) {
    return fmax(-RN_DIAGRAM_REACH, fmin(coordinate, RN_DIAGRAM_REACH));
}

static inline double rn_snap(double coordinate) {
    return round(coordinate / RN_GRID) * RN_GRID;
}
