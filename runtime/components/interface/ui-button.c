#include "runtime/interface/look.h"

typedef struct {
    RnComponent base;
    RnLook look;
    RnColor color;
    double corner_radius;
} Button;

enum {
    CLICKED
};

static void click(RnComponent *component, const RnVec2 *point) {
    rn_component_emit(component, CLICKED, NULL);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Button *self = (const Button *)component;
    RnBounds box = rn_widget_box(component);
    rn_draw_rounded_box(list, box, self->corner_radius, rn_widget_tint(component, self->color),
                        self->look.render_order);
    box.low.x += RN_ROW_MARGIN;
    box.high.x -= RN_ROW_MARGIN;
    rn_look_draw_label(component, &self->look, list, box, RN_ALIGN_CENTER);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_LABEL(Button, "Button"),
    RN_FIELD_COLOR(Button, color, "color", N_("Colour"), N_("Its fill. Make it clear to show a sprite in its place."),
                   RN_WELL_COLOR),
    RN_FIELD_CORNER_RADIUS(Button),
    RN_LOOK_FIELDS(Button),
    {{0}},
};

const RnDescriptor rn_ui_button_component = {
    .id = "uiButton",
    .label = N_("UI Button"),
    .help = N_("A button as large as its object, for the pointer, fingers, keys and gamepads."),
    .category = N_("Interface"),
    .icon = "input-mouse-symbolic",
    .fields = fields,
    .events = (const RnEvent[]){[CLICKED] = {"clicked", N_("Button Clicked"),
                                             N_("It was pressed and let go, or confirmed while it had the focus."),
                                             "tap press menu"},
                                {0}},
    .requirements = rn_requires_control,
    .size = sizeof(Button),
    .hooks = &(const RnComponentHooks){.draw = draw,
                                       .explain_silence = rn_element_explain_silence,
                                       .widget = &(const RnWidgetHooks){.click = click}},
};
