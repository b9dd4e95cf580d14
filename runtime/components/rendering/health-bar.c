#include "runtime/components/combat/health.h"
#include "runtime/components/rendering/bar.h"
#include "runtime/input/devices.h"
#include "runtime/interface/interface.h"
#include "runtime/library/library.h"
#include "runtime/world/state.h"

enum {
    FLASH_TICKS = 10,
    REVEAL_TICKS = 120, /* How long damage shows a bar that waits for the pointer. */
};

typedef struct {
    RnComponent base;
    double width, height, gap, low_threshold, render_order;
    RnColor fill, background, low;
    bool shows_when_full, shows_on_hover, flashes_on_hit, visible;
    bool is_pinned;  /* Show has overruled the settings. */
    bool is_hovered; /* This and the next two are as of its last turn. */
    bool was_shown;
    unsigned wounds;
    gint64 flash_until, reveal_until;
    RnBarTrail trail;
} Bar;

enum {
    SHOWN,
    HIDDEN
};

static double fraction_of(RnVitals vitals) {
    return vitals.hp < vitals.max_hp ? vitals.hp / vitals.max_hp : 1;
}

static bool is_shown(const Bar *self) {
    RnVitals vitals = rn_object_vitals(self->base.object);
    if (!self->base.active || !self->visible || vitals.hp <= 0)
        return false;
    if (self->is_pinned)
        return true;
    if (self->shows_on_hover)
        return self->is_hovered || vitals.wounds != self->wounds || rn_component_now(&self->base) < self->reveal_until;
    return self->shows_when_full || vitals.hp < vitals.max_hp;
}

static void announce(Bar *self) {
    if (is_shown(self) == self->was_shown)
        return;
    self->was_shown = !self->was_shown;
    rn_component_emit(&self->base, self->was_shown ? SHOWN : HIDDEN, NULL);
}

static bool is_under_pointer(const RnObject *object) {
    RnVec2 pointer = rn_object_is_on_screen(object)
                         ? rn_vec2_scale(object->world->input->pointer, 1 / rn_interface_scale(object->world))
                         : rn_input_pointer(object->world);
    return rn_object_to_local(object, pointer, &pointer) && fabs(pointer.x) <= object->own.width / 2 &&
           fabs(pointer.y) <= object->own.height / 2;
}

static void flash(void *holder, RnCall *call) {
    Bar *self = holder;
    self->flash_until = rn_component_now(&self->base) + FLASH_TICKS;
}

static void start(RnComponent *component) {
    Bar *self = (Bar *)component;
    self->was_shown = is_shown(self);
    rn_bar_trail_follow(&self->trail, fraction_of(rn_object_vitals(component->object)));
}

static void late_tick(RnComponent *component) {
    Bar *self = (Bar *)component;
    RnVitals vitals = rn_object_vitals(component->object);
    if (vitals.wounds != self->wounds) {
        self->wounds = vitals.wounds;
        self->reveal_until = rn_component_now(component) + REVEAL_TICKS;
        if (self->flashes_on_hit)
            flash(self, NULL);
    }
    self->is_pinned &= vitals.hp > 0;
    self->is_hovered = self->shows_on_hover && is_under_pointer(component->object);
    rn_bar_trail_follow(&self->trail, fraction_of(vitals));
    announce(self);
}

/* It stays level and of one size, clear of its object however that is turned. On the stage it always shows. */
static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Bar *self = (const Bar *)component;
    cairo_matrix_t upright;
    if ((component->started && !is_shown(self)) || !rn_figure_upright(list, &upright))
        return;
    RnVec2 half = rn_object_half_size(component->object);
    cairo_matrix_t axes = rn_display_list_placement(list)->transform;
    RnVec2 across = rn_vec2_direction((RnVec2){axes.xx, axes.yx});
    double top = -hypot(half.x * across.y, half.y * across.x);
    double fraction = fraction_of(rn_object_vitals(component->object));
    double glow = MIN(((double)(self->flash_until - rn_component_now(component)) + 1 - blend) / FLASH_TICKS, 1);
    RnColor fill = fraction <= self->low_threshold ? self->low : self->fill;
    RnBar bar = {{{-self->width / 2, top - self->gap - self->height}, {self->width / 2, top - self->gap}},
                 .fraction = fraction,
                 self->trail.trail,
                 self->render_order,
                 self->flash_until > 0 && glow > 0 ? rn_color_mix(fill, 0xffffffff, glow) : fill,
                 self->background};
    rn_bar_draw(&bar, &upright, list);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Bar *self = (const Bar *)component;
    if (is_shown(self))
        return g_strdup(_("The bar is showing, and nothing has hidden it."));
    return g_strdup(!self->visible                         ? _("The bar has been hidden. Use Show Bar.")
                    : rn_object_is_dead(component->object) ? _("The bar is hidden because its object is dead.")
                    : self->shows_on_hover                 ? _("The bar waits for the pointer, or for damage.")
                                                           : _("The bar is hidden at full HP."));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Bar *self = (const Bar *)component;
    return rn_hash_mix(rn_hash_mix(hash, (guint64)self->reveal_until), 2 * self->is_pinned + self->was_shown);
}

static void set_shown(Bar *self, bool visible, bool is_pinned) {
    self->visible = visible;
    self->is_pinned = is_pinned;
    if (self->base.started)
        announce(self);
}

static void set_visible(void *self, RnValue value) {
    set_shown(self, value.number != 0, false);
}

static void show(void *self, RnCall *call) {
    set_shown(self, true, true);
}

static void hide(void *self, RnCall *call) {
    set_shown(self, false, false);
}

static void is_visible(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(is_shown(self));
}

#define AT(member) .offset = offsetof(Bar, member)
#define PIXELS(value) &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e5, .default_number = (value)

static const char look[] = N_("Look");

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"width", N_("Width"), N_("How wide the bar is."), PIXELS(40)}, AT(width)},
    {{"height", N_("Height"), N_("How high the bar is."), PIXELS(6)}, AT(height)},
    {{"offsetY", N_("Gap"), N_("How far above its object the bar is."), PIXELS(6), .minimum = -1e5}, AT(gap)},
    {{"showWhenFull", N_("Show When Full"), N_("It shows even while no hit points are missing."), &rn_type_bool,
      .default_number = true},
     AT(shows_when_full)},
    {{"showOnHover", N_("Show on Hover"), N_("It shows only under the pointer, and for two seconds after damage."),
      &rn_type_bool},
     AT(shows_on_hover)},
    {{"fillColor", N_("Fill"), N_("The colour of what is left."), &rn_type_color, .default_text = "#5dd17a"},
     look,
     AT(fill)},
    {{"bgColor", N_("Background"), N_("The colour behind it."), &rn_type_color, .default_text = "#1a1f29"},
     look,
     AT(background)},
    {{"lowColor", N_("Low Colour"), N_("The colour of what is left, when that is little."), &rn_type_color,
      .default_text = "#f66151"},
     look,
     AT(low)},
    {{"lowThreshold", N_("Low Threshold"), N_("This share of Max HP, or less, is little."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 0.3},
     look,
     AT(low_threshold)},
    {{"flashOnHit", N_("Flash on Hit"), N_("Damage makes it flash white."), &rn_type_bool, .default_number = true},
     look,
     AT(flashes_on_hit)},
    {{"renderOrder", N_("Render Order"), N_("Higher numbers are drawn on top."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .default_number = 100},
     look,
     AT(render_order)},
    {{"visible", N_("Visible"), N_("Off hides it. On leaves it to its settings, even after Show Bar."), &rn_type_bool,
      .default_number = true},
     AT(visible),
     .hidden = true,
     .set = set_visible},
    {{0}},
};

static const RnMember members[] = {
    {"show", N_("Show Bar"), N_("Shows it whatever its settings, until it is hidden or its object dies."), NULL,
     .act = show},
    {"hide", N_("Hide Bar"), N_("Hides it until it is shown again."), NULL, .act = hide},
    {"flash", N_("Flash Bar"), N_("Makes it flash white."), "blink", .act = flash},
    {"isVisible", N_("Bar Is Visible"), N_("Whether it is showing."), NULL, RN_MEMBER_CONDITION, .act = is_visible},
    {0},
};

const RnDescriptor rn_health_bar_component = {
    .id = "healthBar",
    .label = N_("Health Bar"),
    .help = N_("Shows its object’s hit points above it. For a bar elsewhere, use a Value Bar."),
    .category = N_("Combat"),
    .icon = "battery-good-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .events = (const RnEvent[]){[SHOWN] = {"barShown", N_("Bar Shown"), N_("The bar has appeared.")},
                                [HIDDEN] = {"barHidden", N_("Bar Hidden"), N_("The bar has disappeared.")},
                                {0}},
    .requirements = (const RnRequirement[]){{"health"}, {0}},
    .size = sizeof(Bar),
    .hooks = &(const RnComponentHooks){.start = start,
                                       .late_tick = late_tick,
                                       .draw = draw,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
