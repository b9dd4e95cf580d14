/* The drawing and the fields that widgets share. Boxes are in the object's own space. */
#pragma once

#include "runtime/interface/interface.h"
#include "runtime/render/figures.h"

#define RN_ACCENT_COLOR "#f76b15"
#define RN_WELL_COLOR "#3a3a3a"
/* Between the ends of a widget's box and what is in it. */
#define RN_ROW_MARGIN 10.0

/* How a widget's words look. */
typedef struct {
    RnText *label, *font;
    double font_size, render_order;
    RnColor text_color;
    bool is_localized;
} RnLook;

// clang-format off
#define RN_LOOK_FIELD(type, member) N_("Lettering"), offsetof(type, look) + offsetof(RnLook, member)

#define RN_FIELD_LOCALIZED(...) \
    {{"localized", N_("Localised"), N_("Its words are keys of the project’s language tables."), &rn_type_bool}, \
     __VA_ARGS__}

#define RN_FIELD_LABEL(type, initial) \
    {{"label", N_("Label"), N_("The words on it. They shrink to fit."), &rn_type_text, .default_text = (initial)}, \
     .offset = offsetof(type, look) + offsetof(RnLook, label)}

#define RN_LOOK_FIELDS(type) \
    RN_FIELD_LOCALIZED(RN_LOOK_FIELD(type, is_localized)), \
    {{"fontSize", N_("Font Size"), N_("How large the letters are."), &rn_type_number, RN_UNIT_PIXELS, .minimum = 1, \
      .maximum = 1000, .default_number = 20}, RN_LOOK_FIELD(type, font_size)}, \
    {{"textColor", N_("Text Colour"), N_("The colour of the letters."), &rn_type_color, .default_text = "#ffffff"}, \
     RN_LOOK_FIELD(type, text_color)}, \
    {{"font", N_("Font File"), N_("An imported font, which takes the place of the installed one."), &rn_type_asset, \
      .hint = RN_HINT_FONT}, RN_LOOK_FIELD(type, font)}, \
    RN_FIELD_RENDER_ORDER_AT(offsetof(type, look) + offsetof(RnLook, render_order))

#define RN_FIELD_CORNER_RADIUS(type) \
    {{"cornerRadius", N_("Corner Radius"), N_("How round its corners are."), &rn_type_number, RN_UNIT_PIXELS, \
      .maximum = 1000, .default_number = 8}, .offset = offsetof(type, corner_radius)}

#define RN_FIELD_COLOR(type, member, id, label, help, initial) \
    {{id, label, help, &rn_type_color, .default_text = (initial)}, .offset = offsetof(type, member)}
// clang-format on

/* The box of a widget's element. */
RnBounds rn_widget_box(const RnComponent *widget);
/* A colour as the widget shows it: lighter under the pointer, darker when held, and faint when it takes no input. */
RnColor rn_widget_tint(const RnComponent *widget, RnColor color);
/* The same, but only ever faint. */
RnColor rn_widget_dim(const RnComponent *widget, RnColor color);

void rn_draw_rounded_box(RnDisplayList *list, RnBounds box, double radius, RnColor color, double order);
void rn_draw_rounded_frame(RnDisplayList *list, RnBounds box, double radius, RnColor color, double order);
void rn_draw_stroke(RnDisplayList *list, const RnVec2 *points, unsigned count, double width, RnColor color,
                    double order);

/* Borrows a text of the widget's, in the player's language if it is localised. */
const char *rn_look_words(const RnComponent *widget, const RnLook *look, const RnText *text);
/* An item for words that shrink to fit a box. */
RnItem rn_look_item(const RnComponent *widget, const RnLook *look, const char *words, RnBounds box, RnAlign align);
/* Draws its label, if it has one. */
void rn_look_draw_label(const RnComponent *widget, const RnLook *look, RnDisplayList *list, RnBounds box,
                        RnAlign align);
/* The same from the left of its box, for a control that begins at `control_x`. */
void rn_look_draw_row_label(const RnComponent *widget, const RnLook *look, RnDisplayList *list, double control_x);
