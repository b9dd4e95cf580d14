/* Value Bar. It reads its source whenever it is asked or drawn, so it is right in a pause too. */
#include "runtime/components/rendering/bar.h"
#include "runtime/world/field-path.h"

typedef struct {
    RnComponent base;
    double value, min, max, render_order;
    RnHandle source;
    RnText *component, *field, *max_field;
    RnVec2 size, offset;
    int direction;
    RnColor fill, background;
    bool visible, shows_when_full;
    RnBarTrail trail;
} Bar;

enum {
    HORIZONTAL,
    VERTICAL
};

/* The problems are not translated, since graphs can read them and the language must not change play. */
typedef struct {
    double number;
    const char *problem; /* Or NULL. */
} Reading;

extern const RnDescriptor rn_value_bar_component;

static Reading read_field(const Bar *self, const RnText *field) {
    RnObject *own = self->base.object;
    RnObject *object = self->source.bits != 0 ? rn_world_find_object(own->world, self->source) : own;
    const RnText *parts[] = {self->component, field};
    char path[256];
    RnFieldPlace place;
    if (!object)
        return (Reading){.problem = "The source object is gone."};
    bool fits = rn_text_byte_count(parts[0]) + rn_text_byte_count(parts[1]) + 2 <= sizeof path;
    if (fits)
        g_stpcpy(g_stpcpy(g_stpcpy(path, rn_text_string(parts[0])), "."), rn_text_string(parts[1]));
    if (!fits || !rn_field_place_find(own->world, object, path, &place))
        return (Reading){.problem = "The source has no such component or field."};
    const RnDescriptor *owner = place.type->descriptor;
    if (!object->active || (owner->kind == RN_DESCRIPTOR_COMPONENT && !((RnComponent *)place.holder)->active))
        return (Reading){.problem = "The source is disabled."};
    if (place.field->about.type->kind != RN_TYPE_NUMBER)
        return (Reading){.problem = "The source field is not a number."};
    if (owner == &rn_value_bar_component && place.field->get)
        return (Reading){.problem = "The source is a bar's own reading, which could lead back here."};
    double number = rn_field_place_read(&place).number;
    return isfinite(number) ? (Reading){number} : (Reading){.problem = "The source is not a finite number."};
}

static Reading read_fraction(const Bar *self) {
    Reading value = self->component ? read_field(self, self->field) : (Reading){self->value};
    Reading max = self->component && self->max_field ? read_field(self, self->max_field) : (Reading){self->max};
    if (value.problem || max.problem)
        return value.problem ? value : max;
    if (max.number < self->min)
        return (Reading){.problem = "The minimum is above the maximum."};
    /* Halves cannot overflow. */
    double span = max.number / 2 - self->min / 2, filled = value.number / 2 - self->min / 2;
    return (Reading){span > 0 ? CLAMP(filled / span, 0, 1) : 0};
}

static void follow(RnComponent *component) {
    Bar *self = (Bar *)component;
    rn_bar_trail_follow(&self->trail, read_fraction(self).number);
}

/* On the stage it always shows, and a source that only play can give is shown by a sample. */
static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Bar *self = (const Bar *)component;
    const RnObjectFields *own = &component->object->own;
    Reading fraction = read_fraction(self);
    if (!self->visible ||
        (component->started && (fraction.problem || (fraction.number == 1 && !self->shows_when_full))))
        return;
    RnVec2 size = {self->size.x > 0 ? self->size.x : own->width, self->size.y > 0 ? self->size.y : own->height};
    RnBar bar = {rn_bounds_around(self->offset, rn_vec2_scale(size, 0.5)),
                 self->direction == VERTICAL,
                 fraction.problem ? 0.6 : fraction.number,
                 self->trail.trail,
                 self->render_order,
                 self->fill,
                 self->background};
    rn_bar_draw(&bar, &(cairo_matrix_t){.xx = 1, .yy = 1}, list);
}

static RnValue get_fraction(void *self) {
    return RN_NUMBER(read_fraction(self).number);
}

static RnValue get_available(void *self) {
    return RN_BOOL(!read_fraction(self).problem);
}

static RnValue get_diagnostic(void *self) {
    return RN_TEXT(rn_text_from_string(rn_component_heap(self), read_fraction(self).problem));
}

static void set_value(void *self, RnCall *call) {
    ((Bar *)self)->value = call->args[0].number;
}

static void show(void *self, RnCall *call) {
    ((Bar *)self)->visible = true;
}

static void hide(void *self, RnCall *call) {
    ((Bar *)self)->visible = false;
}

static void is_available(void *self, RnCall *call) {
    call->results[0] = get_available(self);
}

#define AT(member) .offset = offsetof(Bar, member)
#define PIXELS(value) &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e5, .default_number = (value)

static const char source[] = N_("Source"), look[] = N_("Look");

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"value", N_("Value"), N_("What it shows while it has no Source Component."), &rn_type_number}, AT(value)},
    {{"min", N_("Minimum"), N_("The value at which it is empty."), &rn_type_number}, AT(min)},
    {{"max", N_("Maximum"), N_("The value at which it is full."), &rn_type_number, .default_number = 100}, AT(max)},
    {{"sourceObject", N_("Source Object"), N_("Whose field it shows. None means its own object."), &rn_type_object},
     source,
     AT(source)},
    {{"sourceComponent", N_("Source Component"), N_("A component or graph of that object, or a global such as Game."),
      &rn_type_text, .hint = RN_HINT_COMPONENT},
     source,
     AT(component)},
    {{"sourceField", N_("Source Field"), N_("The id of a number in that, such as hp."), &rn_type_text,
      .default_text = "value"},
     source,
     AT(field)},
    {{"sourceMaxField", N_("Maximum Field"), N_("Another, such as maxHp, that takes the place of Maximum."),
      &rn_type_text},
     source,
     AT(max_field)},
    {{"width", N_("Width"), N_("How wide the bar is. 0 is as wide as its object."), PIXELS(80)}, look, AT(size.x)},
    {{"height", N_("Height"), N_("How high the bar is. 0 is as high as its object."), PIXELS(8)}, look, AT(size.y)},
    {{"offsetX", N_("Offset X"), N_("Where its middle is, in its object’s own space."), PIXELS(0), .minimum = -1e5},
     look,
     AT(offset.x)},
    {{"offsetY", N_("Offset Y"), N_("Where its middle is, in its object’s own space."), PIXELS(-24), .minimum = -1e5},
     look,
     AT(offset.y)},
    {{"direction", N_("Direction"), N_("It fills to the right, or upwards."), &rn_type_text,
      .choices = RN_CHOICES("horizontal", "vertical")},
     look,
     AT(direction)},
    {{"fillColor", N_("Fill"), N_("The colour of what is left."), &rn_type_color, .default_text = "#5dd17a"},
     look,
     AT(fill)},
    {{"bgColor", N_("Background"), N_("The colour behind it."), &rn_type_color, .default_text = "#1a1f29"},
     look,
     AT(background)},
    {{"visible", N_("Visible"), N_("Whether it is drawn."), &rn_type_bool, .default_number = true}, look, AT(visible)},
    {{"showWhenFull", N_("Show When Full"), N_("It shows even while it is full."), &rn_type_bool,
      .default_number = true},
     look,
     AT(shows_when_full)},
    {{"renderOrder", N_("Render Order"), N_("Higher numbers are drawn on top."), &rn_type_number,
      .hint = RN_HINT_INTEGER},
     look,
     AT(render_order)},
    {{"fraction", N_("Fraction"), N_("How full it is, from 0 to 1."), &rn_type_number},
     .output = true,
     .get = get_fraction},
    {{"available", N_("Available"), N_("Whether its source can be read. While it cannot, the bar is hidden."),
      &rn_type_bool},
     .output = true,
     .get = get_available},
    {{"diagnostic", N_("Diagnostic"), N_("Why its source cannot be read, in English."), &rn_type_text},
     .output = true,
     .get = get_diagnostic},
    {{0}},
};

static const RnMember members[] = {
    {"setValue", N_("Set Bar Value"), N_("Sets what it shows while it has no Source Component."), "progress",
     .parameters = RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number}), .act = set_value},
    {"show", N_("Show Bar"), N_("Shows it, whenever its source can be read."), NULL, .act = show},
    {"hide", N_("Hide Bar"), N_("Hides it until it is shown again."), NULL, .act = hide},
    {"isAvailable", N_("Bar Is Available"), N_("Whether its source can be read, and its bounds are in order."), NULL,
     RN_MEMBER_CONDITION, .act = is_available},
    {0},
};

const RnDescriptor rn_value_bar_component = {
    .id = "valueBar",
    .label = N_("Value Bar"),
    .help = N_("Shows any number as a bar: mana, fuel, progress or a boss’s hit points."),
    .category = N_("Rendering"),
    .icon = "battery-good-symbolic",
    .reach = RN_REACH_ALL,
    .several = true,
    .fields = fields,
    .members = members,
    .gizmos = RN_GIZMOS({"offsetX", "offsetY", RN_GIZMO_POINT, RN_SPACE_OBJECT},
                        {"width", "height", RN_GIZMO_BOX, RN_SPACE_OBJECT, "offsetX", "offsetY"}),
    .cautions =
        RN_CAUTIONS({N_("Health has no field called value. Set Source Field to hp, and Maximum Field to maxHp."),
                     "{\"sourceComponent\": \"health\", \"sourceField\": \"value\"}"}),
    .size = sizeof(Bar),
    .hooks = &(const RnComponentHooks){.start = follow, .late_tick = follow, .draw = draw},
};
