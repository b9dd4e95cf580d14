/* What the player types is never read as rich text or as a key of a language table. */
#include "runtime/interface/look.h"

#include <linux/input-event-codes.h>

#define PLACEHOLDER_OPACITY 0.5

enum {
    BLINK_TICKS = 32
};

typedef struct {
    RnComponent base;
    RnLook look; /* Its label is the placeholder. */
    RnText *value;
    double max_length, corner_radius;
    RnColor color;
    unsigned behind; /* How many letters come after the caret. */
    gint64 edited_at;
} TextInput;

enum {
    CHANGED,
    SUBMITTED,
};

static unsigned caret_of(const TextInput *self) {
    return rn_length(self->value) - MIN(self->behind, rn_length(self->value));
}

static void set_value(void *holder, RnValue value) {
    TextInput *self = holder;
    if (rn_text_equal(self->value, value.text))
        return;
    rn_component_set_text(holder, &self->value, value.text);
    self->behind = 0;
    rn_component_emit(holder, CHANGED, &value);
}

/* Puts `letter`, unless it is 0, in place of the letters from `first` up to `end`. The caret comes after it. */
static void replace(TextInput *self, unsigned first, unsigned end, gunichar letter) {
    const char *old = rn_text_string(self->value), *rest = g_utf8_offset_to_pointer(old, end);
    unsigned behind = rn_length(self->value) - end;
    char bytes[6];
    RnPrinter printer;
    rn_printer_init(&printer, rn_component_heap(&self->base), NULL, NULL);
    rn_printer_add(&printer, old, g_utf8_offset_to_pointer(old, first) - old);
    rn_printer_add(&printer, bytes, letter ? g_unichar_to_utf8(letter, bytes) : 0);
    rn_printer_add(&printer, rest, strlen(rest));
    RnText *text = rn_printer_finish(&printer);
    set_value(self, RN_TEXT(text));
    rn_release(rn_component_heap(&self->base), text);
    self->behind = behind;
}

static void type(RnComponent *component, gunichar letter) {
    TextInput *self = (TextInput *)component;
    GUnicodeType kind = g_unichar_type(letter);
    bool breaks =
        kind == G_UNICODE_CONTROL || kind == G_UNICODE_LINE_SEPARATOR || kind == G_UNICODE_PARAGRAPH_SEPARATOR;
    self->edited_at = rn_component_now(component);
    if (!breaks && rn_length(self->value) < self->max_length)
        replace(self, caret_of(self), caret_of(self), letter);
}

static void edit(RnComponent *component, RnKey key) {
    TextInput *self = (TextInput *)component;
    unsigned caret = caret_of(self), length = rn_length(self->value);
    self->edited_at = rn_component_now(component);
    if (key == KEY_BACKSPACE && caret > 0)
        replace(self, caret - 1, caret, 0);
    else if (key == KEY_DELETE && caret < length)
        replace(self, caret, caret + 1, 0);
    else if (key == KEY_LEFT || key == KEY_HOME)
        self->behind = key == KEY_HOME || caret == 0 ? length : length - caret + 1;
    else if (key == KEY_RIGHT || key == KEY_END)
        self->behind = key == KEY_END || caret == length ? 0 : length - caret - 1;
}

static void click(RnComponent *component, const RnVec2 *point) {
    if (!point)
        rn_component_emit(component, SUBMITTED, RN_VALUES(RN_TEXT(((TextInput *)component)->value)));
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const TextInput *self = (const TextInput *)component;
    const RnElement *element = rn_element_of(component->object);
    RnBounds box = rn_widget_box(component);
    rn_draw_rounded_box(list, box, self->corner_radius, rn_widget_dim(component, self->color), self->look.render_order);
    box.low.x += RN_ROW_MARGIN;
    box.high.x -= RN_ROW_MARGIN;
    RnLook faint = self->look;
    faint.text_color = rn_color_fade(faint.text_color, PLACEHOLDER_OPACITY);
    if (rn_length(self->value) == 0)
        rn_look_draw_label(component, &faint, list, box, RN_ALIGN_LEFT);
    RnItem item = rn_look_item(component, &self->look, rn_text_string(self->value), box, RN_ALIGN_LEFT);
    bool has_focus = element && rn_element_has_focus(element);
    item.font.overflow = RN_OVERFLOW_SCROLL;
    item.font.typed = has_focus ? caret_of(self) : 0;
    item.font.has_caret = has_focus && (rn_component_now(component) - self->edited_at) / BLINK_TICKS % 2 == 0;
    rn_display_list_add(list, &item);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, caret_of((const TextInput *)component));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"value", N_("Value"), N_("What has been typed."), &rn_type_text},
     .offset = offsetof(TextInput, value),
     .set = set_value},
    {{"placeholder", N_("Placeholder"), N_("Faint words that show while it is empty."), &rn_type_text},
     .offset = offsetof(TextInput, look.label)},
    {{"maxLength", N_("Max Length"), N_("The most letters that the player can type."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = 4000, .default_number = 200},
     .offset = offsetof(TextInput, max_length)},
    RN_FIELD_COLOR(TextInput, color, "color", N_("Colour"), N_("The colour behind the letters."), "#000000a0"),
    RN_FIELD_CORNER_RADIUS(TextInput),
    RN_LOOK_FIELDS(TextInput),
    {{0}},
};

static const RnParameter one_value[] = {{"value", N_("Value"), NULL, &rn_type_text}, {0}};

static const RnEvent events[] = {
    [CHANGED] = {"changed", N_("Text Input Changed"), N_("The player or a graph has changed its text."), "typed",
                 one_value},
    [SUBMITTED] = {"submitted", N_("Text Submitted"), N_("The player pressed Enter in it."), "enter return", one_value},
    {0},
};

const RnDescriptor rn_ui_text_input_component = {
    .id = "uiTextInput",
    .label = N_("UI Text Input"),
    .help = N_("A line for the player to type in. While it has the focus, the game gets no letters."),
    .category = N_("Interface"),
    .icon = "insert-text-symbolic",
    .fields = fields,
    .events = events,
    .requirements = rn_requires_control,
    .size = sizeof(TextInput),
    .hooks = &(const RnComponentHooks){.draw = draw,
                                       .hash = hash_state,
                                       .explain_silence = rn_element_explain_silence,
                                       .widget = &(const RnWidgetHooks){.click = click, .type = type, .edit = edit}},
};
