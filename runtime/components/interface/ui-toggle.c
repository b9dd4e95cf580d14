#include "runtime/interface/look.h"
#include "runtime/interface/settings.h"

typedef struct {
    RnComponent base;
    RnLook look;
    RnText *setting;
    double size;
    RnColor color, check_color;
    bool value;
} Toggle;

enum {
    CHANGED
};

static void set_value(void *holder, RnValue value) {
    Toggle *self = holder;
    if (self->value == (value.number != 0))
        return;
    self->value = !self->value;
    rn_setting_put(holder, self->setting, &rn_type_bool, RN_BOOL(self->value));
    rn_component_emit(holder, CHANGED, RN_VALUES(RN_BOOL(self->value)));
}

static void follow_setting(RnComponent *component) {
    Toggle *self = (Toggle *)component;
    RnValue value;
    if (rn_setting_get(component, self->setting, &rn_type_bool, &value))
        self->value = value.number != 0;
}

static void click(RnComponent *component, const RnVec2 *point) {
    set_value(component, RN_BOOL(!((Toggle *)component)->value));
}

static RnVec2 size(const RnComponent *component) {
    return (RnVec2){((const Toggle *)component)->size, ((const Toggle *)component)->size};
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Toggle *self = (const Toggle *)component;
    const double side = self->size, order = self->look.render_order;
    double x =
        rn_length(self->look.label) > 0 ? fmax(rn_widget_box(component).high.x - RN_ROW_MARGIN - side / 2, 0) : 0;
    const RnVec2 tick[] = {
        {x - side * 0.28, side * 0.02}, {x - side * 0.08, side * 0.22}, {x + side * 0.3, side * -0.22}};
    rn_look_draw_row_label(component, &self->look, list, x - side / 2);
    rn_draw_rounded_box(list, rn_bounds_around((RnVec2){x, 0}, (RnVec2){side / 2, side / 2}), side / 5,
                        rn_widget_tint(component, self->color), order);
    if (self->value)
        rn_draw_stroke(list, tick, G_N_ELEMENTS(tick), side * 0.16, rn_widget_dim(component, self->check_color), order);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_LABEL(Toggle, NULL),
    {{"value", N_("Ticked"), N_("Whether it is on."), &rn_type_bool},
     .offset = offsetof(Toggle, value),
     .set = set_value},
    RN_FIELD_SETTING(Toggle),
    {{"size", N_("Size"), N_("How large its box is."), &rn_type_number, RN_UNIT_PIXELS, .minimum = 1, .maximum = 1000,
      .default_number = 20},
     .offset = offsetof(Toggle, size)},
    RN_FIELD_COLOR(Toggle, color, "color", N_("Colour"), N_("The colour of its box."), RN_WELL_COLOR),
    RN_FIELD_COLOR(Toggle, check_color, "checkColor", N_("Tick Colour"), N_("The colour of its tick."),
                   RN_ACCENT_COLOR),
    RN_LOOK_FIELDS(Toggle),
    {{0}},
};

const RnDescriptor rn_ui_toggle_component = {
    .id = "uiToggle",
    .label = N_("UI Toggle"),
    .help = N_("A box to tick, which turns something on or off."),
    .category = N_("Interface"),
    .icon = "checkbox-checked-symbolic",
    .fields = fields,
    .events = (const RnEvent[]){[CHANGED] = {"changed", N_("Toggle Changed"),
                                             N_("The player or a graph has turned it on or off."), "checkbox",
                                             RN_PARAMETERS({"value", N_("Ticked"), NULL, &rn_type_bool})},
                                {0}},
    .requirements = rn_requires_control,
    .size = sizeof(Toggle),
    .hooks = &(const RnComponentHooks){.start = follow_setting,
                                       .tick = follow_setting,
                                       .draw = draw,
                                       .explain_silence = rn_element_explain_silence,
                                       .widget = &(const RnWidgetHooks){.click = click, .size = size}},
};
