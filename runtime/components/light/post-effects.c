#include "runtime/components/light/lighting.h"
#include "vm/collections.h"

typedef struct {
    RnComponent base;
    RnList *effects;
    RnPostSettings settings;
} Effects;

/* In the order of RnPostEffect. */
static const char *const names[] = {"bloom", "crt", "vignette", "chromatic", "pixelate", "colorGrade", NULL};

/* A graph can put any text in the list, which gives -1. */
static int effect_at(const Effects *self, size_t index) {
    return rn_parameter_find_choice(&(RnParameter){.choices = names},
                                    rn_text_string(rn_list_get(self->effects, index).text));
}

static size_t count_used(const Effects *self) {
    return MIN(rn_length(self->effects), RN_MAX_POST_EFFECTS);
}

bool rn_post_effects_apply(const RnComponent *component, RnShotLook *look) {
    const Effects *self = (const Effects *)component;
    const double bloom_cell = 4;
    look->post = self->settings;
    look->post.bloom.downsample = bloom_cell;
    for (size_t i = 0; i < count_used(self); i++)
        if (effect_at(self, i) >= 0)
            look->effects[look->effect_count++] = (guint8)effect_at(self, i);
    return look->effect_count > 0;
}

static void check(RnComponent *component) {
    const Effects *self = (Effects *)component;
    if (rn_length(self->effects) > RN_MAX_POST_EFFECTS)
        rn_component_warn(component, _("Only the first %d effects are applied."), RN_MAX_POST_EFFECTS);
    for (size_t i = 0; i < count_used(self); i++)
        if (effect_at(self, i) < 0)
            rn_component_warn(component, _("There is no effect called “%s”."),
                              rn_text_string(rn_list_get(self->effects, i).text));
}

static void set_effects(void *holder, RnValue effects) {
    Effects *self = holder;
    rn_retain(effects.list);
    rn_release(rn_component_heap(&self->base), self->effects);
    self->effects = effects.list;
    check(&self->base);
}

static int find(const Effects *self, const RnCall *call) {
    for (size_t i = 0; i < count_used(self); i++)
        if (effect_at(self, i) == (int)call->args[0].number)
            return (int)i;
    return -1;
}

static void add_effect(void *holder, RnCall *call) {
    Effects *self = holder;
    if (find(self, call) >= 0)
        return;
    RnText *name = rn_text_from_string(call->heap, names[(int)call->args[0].number]);
    rn_list_append(call->heap, &self->effects, &rn_type_text, RN_TEXT(name));
    rn_release(call->heap, name);
    check(&self->base);
}

static void remove_effect(void *holder, RnCall *call) {
    Effects *self = holder;
    for (int index; (index = find(self, call)) >= 0 && rn_list_remove(call->heap, &self->effects, index, 1);)
        call->heap->budget--;
}

static void has_effect(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(find(self, call) >= 0);
}

#define AT(member) offsetof(Effects, settings.member)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"effects", N_("Effects"), N_("Up to 8, applied from first to last. Their settings are below."),
      RN_LIST_OF(&rn_type_text), .item_choices = names},
     .offset = offsetof(Effects, effects),
     .set = set_effects},

    {RN_PARAMETER_GLOW_INTENSITY("bloomIntensity"), N_("Bloom"), AT(bloom.intensity)},
    {RN_PARAMETER_GLOW_THRESHOLD("bloomThreshold", 1), N_("Bloom"), AT(bloom.threshold)},
    {RN_PARAMETER_GLOW_RADIUS("bloomRadius"), N_("Bloom"), AT(bloom.radius)},

    {{"scanLines", N_("Scan Lines"), N_("How dark the lines are."), RN_SLIDER(0, 1, 0.35)}, N_("CRT"), AT(scan_lines)},
    {{"curvature", N_("Curvature"), N_("How much the picture bulges. The pointer does not follow that."),
      RN_SLIDER(0, 1, 0.2)},
     N_("CRT"),
     AT(curvature)},

    {RN_PARAMETER_VIGNETTE(0.6), N_("Vignette"), AT(vignette)},
    {{"vignetteSize", N_("Clear Part"), N_("How much of the way out to the corners stays as it is."),
      RN_SLIDER(0, 0.95, 0.4)},
     N_("Vignette"),
     AT(vignette_size)},

    {{"fringe", N_("Fringe"), N_("How far red and blue are moved apart at the edges."), &rn_type_number, RN_UNIT_PIXELS,
      RN_HINT_SLIDER, .maximum = 64, .default_number = 3},
     N_("Chromatic"),
     AT(fringe)},

    {{"pixelSize", N_("Pixel Size"), N_("How large each block is."), &rn_type_number, RN_UNIT_PIXELS, RN_HINT_SLIDER,
      .minimum = 1, .maximum = 128, .default_number = 6},
     N_("Pixelate"),
     AT(pixel_size)},

    {{"brightness", N_("Brightness"), N_("At 1 it is unchanged."), RN_SLIDER(0, 4, 1)},
     N_("Colour Grade"),
     AT(brightness)},
    {RN_PARAMETER_CONTRAST(1.1), N_("Colour Grade"), AT(contrast)},
    {RN_PARAMETER_SATURATION(1.2), N_("Colour Grade"), AT(saturation)},
    {{"tint", N_("Tint"), N_("Every colour is multiplied by it."), &rn_type_color, .default_text = "#ffffff"},
     N_("Colour Grade"),
     AT(tint)},
    {{0}},
};

static const RnParameter effect[] = {{"effect", N_("Effect"), NULL, &rn_type_text, .choices = names}, {0}};

static const RnMember members[] = {
    {"addEffect", N_("Add Effect"), N_("Puts an effect at the end of the list, unless it is there already."),
     "filter screen", .parameters = effect, .act = add_effect},
    {"removeEffect", N_("Remove Effect"), N_("Takes an effect off the list."), "filter screen", .parameters = effect,
     .act = remove_effect},
    {"hasEffect", N_("Has Effect"), N_("Whether an effect is on the list."), "filter screen", RN_MEMBER_CONDITION,
     .parameters = effect, .act = has_effect},
    {0},
};

const RnDescriptor rn_post_effects_component = {
    .id = "postEffects",
    .label = N_("Post Effects"),
    .help = N_("Filters a camera’s whole picture in play. The interface is drawn afterwards, and stays sharp."),
    .category = N_("Lighting"),
    .icon = "video-display-symbolic",
    .fields = fields,
    .members = members,
    .size = sizeof(Effects),
    .hooks = &(const RnComponentHooks){.start = check},
};
