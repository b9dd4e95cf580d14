#include "runtime/interface/look.h"
#include "runtime/interface/settings.h"

#define HANDLE_RADIUS 10.0
#define TRACK_RADIUS 3.0
#define NUDGES 10

typedef struct {
    RnComponent base;
    RnLook look;
    RnText *setting;
    double min, max, value, step, width;
    RnColor track_color, fill_color, handle_color;
    bool is_sliding;
} Slider;

enum {
    CHANGED
};

/* Gives the nearest value that it can have. Rounding to twelve digits keeps three steps of 0.1 at 0.3. */
static double fit(const Slider *self, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (self->step > 0)
        value = self->min + round((value - self->min) / self->step) * self->step;
    value = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.12g", value), NULL);
    return fmin(fmax(value, fmin(self->min, self->max)), fmax(self->min, self->max));
}

static void set_value(void *holder, RnValue wanted) {
    Slider *self = holder;
    double value = fit(self, wanted.number);
    if (value == self->value)
        return;
    self->value = value;
    rn_setting_put(holder, self->setting, &rn_type_number, RN_NUMBER(value));
    rn_component_emit(holder, CHANGED, RN_VALUES(RN_NUMBER(value)));
}

static void follow_setting(RnComponent *component) {
    Slider *self = (Slider *)component;
    RnValue value;
    if (rn_setting_get(component, self->setting, &rn_type_number, &value))
        self->value = value.number;
}

static RnVec2 size(const RnComponent *component) {
    return (RnVec2){((const Slider *)component)->width + 2 * HANDLE_RADIUS, 2 * HANDLE_RADIUS};
}

/* With a label, the track is at the right end of the box. */
static double track_start(const Slider *self) {
    return rn_length(self->look.label) == 0
               ? -self->width / 2
               : fmax(rn_widget_box(&self->base).high.x - RN_ROW_MARGIN - HANDLE_RADIUS - self->width,
                      -self->width / 2);
}

static void hold(RnComponent *component, RnVec2 point) {
    Slider *self = (Slider *)component;
    double along = point.x - track_start(self);
    /* A press on the label is not one on the start of the track. */
    self->is_sliding |= along >= -2 * HANDLE_RADIUS || rn_length(self->look.label) == 0;
    if (self->is_sliding)
        set_value(self, RN_NUMBER(self->min + (self->max - self->min) * CLAMP(along / self->width, 0, 1)));
}

static void let_go(RnComponent *component) {
    ((Slider *)component)->is_sliding = false;
}

static bool steer(RnComponent *component, RnVec2 way) {
    Slider *self = (Slider *)component;
    double range = self->max - self->min, step = self->step > 0 ? copysign(self->step, range) : range / NUDGES;
    if (way.x != 0)
        set_value(self, RN_NUMBER(self->value + way.x * step));
    return way.x != 0;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Slider *self = (const Slider *)component;
    const double order = self->look.render_order, start = track_start(self);
    double share = fmin(fmax((self->value - self->min) / (self->max - self->min), 0), 1);
    RnBounds track = {{start, 0}, {start + self->width, 0}}, fill = {track.low, {start + self->width * share, 0}};
    rn_look_draw_row_label(component, &self->look, list, start - HANDLE_RADIUS);
    rn_draw_rounded_box(list, rn_bounds_grow(track, TRACK_RADIUS), TRACK_RADIUS,
                        rn_widget_tint(component, self->track_color), order);
    rn_draw_rounded_box(list, rn_bounds_grow(fill, TRACK_RADIUS), TRACK_RADIUS,
                        rn_widget_dim(component, self->fill_color), order);
    rn_draw_rounded_box(list, rn_bounds_grow((RnBounds){fill.high, fill.high}, HANDLE_RADIUS), HANDLE_RADIUS,
                        rn_widget_tint(component, self->handle_color), order);
}

#define RANGE .minimum = -1e12, .maximum = 1e12

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_LABEL(Slider, NULL),
    {{"min", N_("Minimum"), N_("The value at the left end."), &rn_type_number, RANGE}, .offset = offsetof(Slider, min)},
    {{"max", N_("Maximum"), N_("The value at the right end."), &rn_type_number, RANGE, .default_number = 1},
     .offset = offsetof(Slider, max)},
    {{"value", N_("Value"), N_("Where the handle is."), &rn_type_number, RANGE, .default_number = 0.5},
     .offset = offsetof(Slider, value),
     .set = set_value},
    {{"step", N_("Step"), N_("Values are this far apart. With 0 there is any, and a key moves it a tenth of the way."),
      &rn_type_number, .maximum = 1e12},
     .offset = offsetof(Slider, step)},
    RN_FIELD_SETTING(Slider),
    {{"width", N_("Track Length"), N_("How far the handle goes."), &rn_type_number, RN_UNIT_PIXELS, .minimum = 1,
      .maximum = 10000, .default_number = 160},
     .offset = offsetof(Slider, width)},
    RN_FIELD_COLOR(Slider, track_color, "trackColor", N_("Track Colour"), N_("The colour beyond the handle."),
                   RN_WELL_COLOR),
    RN_FIELD_COLOR(Slider, fill_color, "fillColor", N_("Fill Colour"), N_("The colour up to the handle."),
                   RN_ACCENT_COLOR),
    RN_FIELD_COLOR(Slider, handle_color, "handleColor", N_("Handle Colour"), N_("The colour of the handle."),
                   "#ececec"),
    RN_LOOK_FIELDS(Slider),
    {{0}},
};

const RnDescriptor rn_ui_slider_component = {
    .id = "uiSlider",
    .label = N_("UI Slider"),
    .help = N_("A handle on a track, which picks a number such as the volume."),
    .category = N_("Interface"),
    .icon = "audio-volume-medium-symbolic",
    .fields = fields,
    .events = (const RnEvent[]){[CHANGED] = {"changed", N_("Slider Changed"),
                                             N_("The player or a graph has given it another value."), NULL,
                                             RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number})},
                                {0}},
    .requirements = rn_requires_control,
    .size = sizeof(Slider),
    .hooks =
        &(const RnComponentHooks){
            .start = follow_setting,
            .tick = follow_setting,
            .draw = draw,
            .explain_silence = rn_element_explain_silence,
            .widget = &(const RnWidgetHooks){.hold = hold, .let_go = let_go, .steer = steer, .size = size}},
};
