#include "runtime/interface/locale.h"
#include "runtime/interface/look.h"
#include "runtime/interface/typewriter.h"
#include "runtime/render/markup.h"
#include "runtime/world/field-path.h"
#include "runtime/world/inspect.h"

#define PLACEHOLDER "{value}"
/* In font sizes. */
#define TYPICAL_WIDTH 0.56
#define LINE_HEIGHT 1.2

typedef struct {
    RnComponent base;
    RnText *content, *font_family, *font, *binding;
    double font_size, max_width, render_order;
    RnTypewriter typewriter;
    RnColor color;
    int align;
    bool bold, is_rich, is_localized, is_unlit;
} Text;

enum {
    REVEALED
};

static const char *words_of(const Text *self) {
    const char *content = rn_text_string(self->content);
    return self->is_localized ? rn_locale_lookup(self->base.object->world, content) : content;
}

/* The editor's stage has no globals or graphs, so there the field's name stands for its value. */
static char *print_bound(const Text *self) {
    RnWorld *world = self->base.object->world;
    const char *path = rn_text_string(self->binding), *dot = strchr(path, '.');
    RnFieldPlace place;
    if (!rn_field_place_find(world, self->base.object, path, &place))
        return g_strdup_printf("{%s}", dot ? dot + 1 : path);
    /* Looking must not change how the game plays. */
    gint64 budget = rn_component_heap(&self->base)->budget;
    RnValue value = rn_field_place_read(&place);
    char *printed = rn_world_print_value(world, place.field->about.type, value);
    rn_value_release(rn_component_heap(&self->base), place.field->about.type, value);
    rn_component_heap(&self->base)->budget = budget;
    return printed;
}

/* Borrows what it shows, which may be in `*made`. A bound value is never markup. */
static const char *compose(const Text *self, GString **made) {
    const char *words = words_of(self), *place = rn_length(self->binding) > 0 ? strstr(words, PLACEHOLDER) : NULL;
    if (rn_length(self->binding) == 0)
        return words;
    g_autofree char *value = print_bound(self);
    *made = g_string_new_len(words, place ? place - words : 0);
    if (self->is_rich)
        rn_markup_escape(*made, value);
    else
        g_string_append(*made, value);
    return g_string_append(*made, place ? place + strlen(PLACEHOLDER) : "")->str;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Text *self = (const Text *)component;
    const RnObjectFields *own = &component->object->own;
    g_autoptr(GString) made = NULL;
    RnItem item = {
        .kind = RN_ITEM_TEXT,
        .order = self->render_order,
        .color = self->color,
        .corner = {-own->width / 2, -own->height / 2},
        .size = {own->width, own->height},
        .text = compose(self, &made),
        .font = {rn_text_string(self->font_family), self->font_size, self->max_width, self->align, self->bold,
                 rn_text_string(self->font), .is_rich = self->is_rich},
        .glows = self->is_unlit,
    };
    rn_typewriter_apply(&self->typewriter, component, blend, &item);
    if (*item.text)
        rn_display_list_add(list, &item);
}

/* It goes by a typical letter's width, since fonts differ from one machine to another. */
static bool holds_point(const RnComponent *component, RnVec2 point) {
    const Text *self = (const Text *)component;
    const RnObject *object = component->object;
    g_autoptr(GString) made = NULL;
    RnMarkupReader reader = {compose(self, &made), self->is_rich};
    double width = 0, line = 0, lines = 1;
    for (gunichar letter; (letter = rn_markup_next(&reader));) {
        bool breaks = letter == '\n' || (self->max_width > 0 && line >= self->max_width);
        lines += breaks;
        line = breaks ? 0 : line + TYPICAL_WIDTH * self->font_size;
        width = fmax(width, line);
    }
    double left = (object->own.width - width) * self->align / 2 - object->own.width / 2;
    return point.x >= left && point.x <= left + width && fabs(point.y) <= lines * LINE_HEIGHT * self->font_size / 2;
}

static void restart(Text *self) {
    g_autoptr(GString) made = NULL;
    unsigned length = self->typewriter.speed > 0 ? rn_markup_count_letters(compose(self, &made), self->is_rich) : 0;
    rn_heap_charge(rn_component_heap(&self->base), length);
    rn_typewriter_start(&self->typewriter, length);
}

static void start(RnComponent *component) {
    Text *self = (Text *)component;
    RnFieldPlace place;
    if (rn_length(self->binding) > 0 &&
        !rn_field_place_find(component->object->world, component->object, rn_text_string(self->binding), &place))
        rn_component_warn(component, _("There is no field “%.100s”."), rn_text_string(self->binding));
    restart(self);
}

static void tick(RnComponent *component) {
    if (rn_typewriter_tick(&((Text *)component)->typewriter))
        rn_component_emit(component, REVEALED, NULL);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_typewriter_hash(&((const Text *)component)->typewriter, hash);
}

/* A graph may write the same words at every tick, and they must still get typed. */
static void set_content(void *holder, RnValue content) {
    Text *self = holder;
    if (rn_text_equal(self->content, content.text))
        return;
    rn_component_set_text(&self->base, &self->content, content.text);
    restart(self);
}

static void set_text(void *holder, RnCall *call) {
    Text *self = holder;
    rn_component_set_text(&self->base, &self->content, call->args[0].text);
    restart(self);
}

static void reveal_all(void *holder, RnCall *call) {
    Text *self = holder;
    if (self->typewriter.is_typing)
        rn_component_emit(holder, REVEALED, NULL);
    self->typewriter.is_typing = false;
}

static void is_revealing(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Text *)self)->typewriter.is_typing);
}

static RnValue get_shown(void *holder) {
    const Text *self = holder;
    g_autoptr(GString) made = NULL, plain = g_string_new(NULL);
    RnMarkupReader reader = {compose(self, &made), self->is_rich};
    unsigned most = self->typewriter.is_typing ? rn_typewriter_count(&self->typewriter) : G_MAXUINT;
    for (gunichar letter; most-- > 0 && (letter = rn_markup_next(&reader));)
        g_string_append_unichar(plain, letter);
    rn_heap_charge(rn_component_heap(holder), plain->len);
    return RN_TEXT(rn_text_new(rn_component_heap(holder), plain->str, plain->len));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"content", N_("Content"), N_("The words to show."), &rn_type_text, .hint = RN_HINT_MULTILINE,
      .default_text = "Text"},
     .offset = offsetof(Text, content),
     .set = set_content},
    {{"binding", N_("Binding"),
      N_("A field to show, such as Game.score. It takes the place of {value} in the content, or else of all of that."),
      &rn_type_text, .hint = RN_HINT_FIELD},
     .offset = offsetof(Text, binding)},
    {{"fontSize", N_("Font Size"), N_("How large the letters are."), &rn_type_number, RN_UNIT_PIXELS, .minimum = 1,
      .maximum = 1000, .default_number = 16},
     .offset = offsetof(Text, font_size)},
    {{"color", N_("Colour"), N_("The colour of the letters."), &rn_type_color, .default_text = "#ffffff"},
     .offset = offsetof(Text, color)},
    {{"align", N_("Align"), N_("Whether it keeps to the left edge, the middle or the right edge of the object’s box."),
      &rn_type_text, .choices = RN_CHOICES("left", "center", "right")},
     .offset = offsetof(Text, align)},
    {{"fontFamily", N_("Font"), N_("The name of an installed font, or Sans, Serif or Monospace."), &rn_type_text,
      .default_text = "Sans"},
     .offset = offsetof(Text, font_family)},
    {{"font", N_("Font File"), N_("An imported font, which takes the place of the installed one."), &rn_type_asset,
      .hint = RN_HINT_FONT},
     .offset = offsetof(Text, font)},
    {{"bold", N_("Bold"), N_("The letters are heavy."), &rn_type_bool}, .offset = offsetof(Text, bold)},
    {{"maxWidth", N_("Max Width"), N_("Longer lines are wrapped. 0 never wraps."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY},
     .offset = offsetof(Text, max_width)},
    {{"richText", N_("Rich Text"),
      N_("It obeys [color=red], [size=40], [b], [i], [wave] and [shake], each up to its name after a slash."),
      &rn_type_bool},
     .offset = offsetof(Text, is_rich)},
    RN_FIELD_LOCALIZED(.offset = offsetof(Text, is_localized)),
    RN_FIELD_REVEAL_SPEED(Text, 0),
    RN_FIELD_RENDER_ORDER(Text),
    RN_FIELD_UNLIT(Text),
    {{"shown", N_("Shown Text"), N_("The letters that can be read now, translated and without tags."), &rn_type_text},
     .output = true,
     .get = get_shown},
    {{0}},
};

static const RnMember members[] = {
    {"setText", N_("Set Text"), N_("Changes the words that it shows."), "label write show score",
     .parameters = RN_PARAMETERS({"text", N_("Text"), NULL, &rn_type_text, .hint = RN_HINT_PRINTED}), .act = set_text},
    {"revealAll", N_("Reveal All"), N_("Shows the letters that have yet to appear."), "skip typewriter",
     .act = reveal_all},
    {"isRevealing", N_("Is Revealing"), N_("Whether its letters are still appearing."), "typewriter",
     RN_MEMBER_CONDITION, .act = is_revealing},
    {0},
};

const RnDescriptor rn_text_component = {
    .id = "text",
    .label = N_("Text"),
    .help = N_("Shows words, such as a score or a sign."),
    .category = N_("Rendering"),
    .icon = "font-x-generic-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .events =
        (const RnEvent[]){
            [REVEALED] = {"revealed", N_("Text Revealed"), N_("Its last letter has appeared."), "typewriter"}, {0}},
    .size = sizeof(Text),
    .hooks =
        &(const RnComponentHooks){
            .start = start, .tick = tick, .draw = draw, .holds_point = holds_point, .hash = hash_state},
};
