#include "runtime/interface/look.h"
#include "runtime/interface/settings.h"
#include "vm/collections.h"

#define ARROW_ROOM 24.0
#define ARROW_SIZE 6.0
#define ARROW_WIDTH 3.0

typedef struct {
    RnComponent base;
    RnLook look;
    RnText *setting;
    RnList *options, *names;
    double index, width;
    RnColor arrow_color;
} Choice;

enum {
    CHANGED
};

/* Borrows it, or gives NULL. */
static RnText *text_at(const RnList *list, double index) {
    return index < rn_length(list) ? list->items[(size_t)index].text : NULL;
}

static RnValue get_value(void *self) {
    return RN_TEXT(rn_retain(text_at(((Choice *)self)->options, ((Choice *)self)->index)));
}

static void set_index(void *holder, RnValue wanted) {
    Choice *self = holder;
    double index = fmax(fmin(wanted.number, rn_length(self->options) - 1.0), 0);
    if (index == self->index)
        return;
    self->index = index;
    rn_setting_put(holder, self->setting, &rn_type_text, RN_TEXT(text_at(self->options, index)));
    rn_component_emit(holder, CHANGED, RN_VALUES(RN_TEXT(text_at(self->options, index)), RN_NUMBER(index)));
}

static void follow_setting(RnComponent *component) {
    Choice *self = (Choice *)component;
    RnValue value;
    if (!rn_setting_get(component, self->setting, &rn_type_text, &value))
        return;
    for (unsigned i = 0;
         i < rn_length(self->options) && !rn_text_equal(text_at(self->options, self->index), value.text); i++)
        if (rn_text_equal(text_at(self->options, i), value.text))
            self->index = i;
    rn_release(rn_component_heap(component), value.text);
}

static bool steer(RnComponent *component, RnVec2 way) {
    Choice *self = (Choice *)component;
    double count = rn_length(self->options);
    if (way.x != 0 && count > 0)
        set_index(self, RN_NUMBER(fmod(self->index + count + way.x, count)));
    return way.x != 0;
}

static RnVec2 size(const RnComponent *component) {
    return (RnVec2){((const Choice *)component)->width, ARROW_ROOM};
}

/* Its arrows and what is between them. With a label they are at the right end of its box. */
static RnBounds well_of(const Choice *self) {
    RnBounds box = rn_widget_box(&self->base);
    double end = rn_length(self->look.label) > 0 ? fmax(box.high.x - RN_ROW_MARGIN, self->width / 2) : self->width / 2;
    return (RnBounds){{end - self->width, box.low.y}, {end, box.high.y}};
}

static void click(RnComponent *component, const RnVec2 *point) {
    double start = well_of((Choice *)component).low.x;
    steer(component, (RnVec2){point && fabs(point->x - start - ARROW_ROOM / 2) < ARROW_ROOM ? -1 : 1});
}

static void draw_arrow(const Choice *self, RnDisplayList *list, double x, double way) {
    const RnVec2 points[] = {
        {x - way * ARROW_SIZE / 2, -ARROW_SIZE}, {x + way * ARROW_SIZE / 2, 0}, {x - way * ARROW_SIZE / 2, ARROW_SIZE}};
    rn_draw_stroke(list, points, G_N_ELEMENTS(points), ARROW_WIDTH, rn_widget_tint(&self->base, self->arrow_color),
                   self->look.render_order);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Choice *self = (const Choice *)component;
    const RnText *name = text_at(self->names, self->index);
    RnBounds well = well_of(self);
    rn_look_draw_row_label(component, &self->look, list, well.low.x);
    draw_arrow(self, list, well.low.x + ARROW_ROOM / 2, -1);
    draw_arrow(self, list, well.high.x - ARROW_ROOM / 2, 1);
    well.low.x += ARROW_ROOM;
    well.high.x -= ARROW_ROOM;
    const char *words = rn_look_words(component, &self->look, name ? name : text_at(self->options, self->index));
    RnItem item = rn_look_item(component, &self->look, words, well, RN_ALIGN_CENTER);
    rn_display_list_add(list, &item);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_LABEL(Choice, NULL),
    {{"options", N_("Options"), N_("What there is to choose from."), RN_LIST_OF(&rn_type_text),
      .default_text = "[\"Easy\", \"Normal\", \"Hard\"]"},
     .offset = offsetof(Choice, options)},
    {{"names", N_("Option Names"), N_("What to show for each option, where that differs from the option itself."),
      RN_LIST_OF(&rn_type_text)},
     .offset = offsetof(Choice, names)},
    {{"index", N_("Index"), N_("Which option is chosen, counting from 0."), &rn_type_number, .hint = RN_HINT_INTEGER,
      .maximum = 1e6},
     .offset = offsetof(Choice, index),
     .set = set_index},
    {{"value", N_("Value"), N_("The option that is chosen."), &rn_type_text}, .output = true, .get = get_value},
    RN_FIELD_SETTING(Choice),
    {{"width", N_("Option Width"), N_("The room for an option and its two arrows."), &rn_type_number, RN_UNIT_PIXELS,
      .minimum = 2 * ARROW_ROOM, .maximum = 10000, .default_number = 180},
     .offset = offsetof(Choice, width)},
    RN_FIELD_COLOR(Choice, arrow_color, "arrowColor", N_("Arrow Colour"), N_("The colour of its arrows."),
                   RN_ACCENT_COLOR),
    RN_LOOK_FIELDS(Choice),
    {{0}},
};

const RnDescriptor rn_ui_choice_component = {
    .id = "uiChoice",
    .label = N_("UI Choice"),
    .help = N_("Steps through a few options, such as difficulties or languages."),
    .category = N_("Interface"),
    .icon = "object-flip-horizontal-symbolic",
    .fields = fields,
    .events = (const RnEvent[]){[CHANGED] = {"changed", N_("Choice Changed"),
                                             N_("The player or a graph has chosen another option."), "dropdown select",
                                             RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_text},
                                                           {"index", N_("Index"), NULL, &rn_type_number})},
                                {0}},
    .requirements = rn_requires_control,
    .size = sizeof(Choice),
    .hooks = &(const RnComponentHooks){.start = follow_setting,
                                       .tick = follow_setting,
                                       .draw = draw,
                                       .explain_silence = rn_element_explain_silence,
                                       .widget = &(const RnWidgetHooks){.click = click, .steer = steer, .size = size}},
};
