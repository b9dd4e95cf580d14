#include "runtime/services/accessibility.h"

#include "runtime/interface/interface.h"
#include "runtime/interface/settings.h"
#include "runtime/render/items.h"
#include "runtime/world/state.h"

enum {
    CHANGED
};

extern const RnDescriptor rn_accessibility_service;

const RnAccessibility *rn_world_accessibility(const RnWorld *world) {
    return rn_world_service(world, &rn_accessibility_service);
}

/* X(member, id, label, help, type, the rest of its parameter) */
// clang-format off
#define SETTINGS(X) \
    X(interface_scale, "interfaceScale", N_("Interface Scale"), N_("How large the interface is."), &rn_type_number, \
      RN_UNIT_TIMES, RN_HINT_SLIDER, .minimum = 0.5, .maximum = 2, .default_number = 1) \
    X(color_filter, "colorFilter", N_("Colour Filter"), \
      N_("Shifts the whole picture’s colours for a kind of colour blindness, or takes them out."), &rn_type_text, \
      .choices = RN_CHOICES("none", "protanopia", "deuteranopia", "tritanopia", "grayscale")) \
    X(screen_shake, "screenShake", N_("Screen Shake"), \
      N_("How much of cameras’ shaking shows. At 0, letters stop shaking too."), &rn_type_number, RN_UNIT_TIMES, \
      RN_HINT_SLIDER, .maximum = 1, .default_number = 1) \
    X(subtitles, "subtitles", N_("Show Subtitles"), N_("Speech is written on the screen."), &rn_type_bool, \
      .default_number = true) \
    X(captions, "captions", N_("Show Captions"), N_("Other sounds are described on the screen."), &rn_type_bool, \
      .default_number = true) \
    X(subtitle_size, "subtitleSize", N_("Subtitle Size"), N_("How large subtitles and captions are."), \
      &rn_type_number, RN_UNIT_TIMES, RN_HINT_SLIDER, .minimum = 0.5, .maximum = 3, .default_number = 1) \
    X(subtitle_backdrop, "subtitleBackdrop", N_("Subtitle Backdrop"), N_("How solid the black behind them is."), \
      &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 0.7)
// clang-format on

static void change(RnWorld *world, const char *id, size_t offset, double value) {
    double *setting = (double *)((char *)rn_world_service(world, &rn_accessibility_service) + offset);
    if (*setting == value)
        return;
    *setting = value;
    rn_setting_keep(world, rn_accessibility_service.id, &rn_descriptor_find_field(&rn_accessibility_service, id)->about,
                    value);
    RnText *name = rn_text_from_string(&world->heap, id);
    rn_service_emit(world, &rn_accessibility_service, CHANGED, RN_VALUES(RN_TEXT(name)));
    rn_release(&world->heap, name);
}

#define ACCESSORS(member, id, ...)                                          \
    static RnValue get_##member(void *world) {                              \
        return RN_NUMBER(rn_world_accessibility(world)->member);            \
    }                                                                       \
    static void set_##member(void *world, RnValue value) {                  \
        change(world, id, offsetof(RnAccessibility, member), value.number); \
    }
#define FIELD(member, ...) {{__VA_ARGS__}, .set = set_##member, .get = get_##member},
#define RECALL(member, ...) self->member = rn_setting_recall(world, rn_accessibility_service.id, &(field++)->about);

SETTINGS(ACCESSORS)

static const RnField fields[] = {SETTINGS(FIELD){{0}}};

static void init(RnWorld *world, void *state) {
    RnAccessibility *self = state;
    const RnField *field = fields;
    SETTINGS(RECALL)
}

static void draw(const RnWorld *world, const void *state, RnDisplayList *list, double blend) {
    const RnAccessibility *self = state;
    rn_display_list_adapt(
        list, (RnAdaptation){rn_interface_scale(world), self->screen_shake, (RnColorFilter)self->color_filter});
}

static void reset(RnCall *call) {
    for (const RnField *field = fields; field->about.id; field++)
        field->set(call->context, RN_NUMBER(field->about.default_number));
}

const RnDescriptor rn_accessibility_service = {
    .id = "Accessibility",
    .label = N_("Accessibility"),
    .help = N_("How the player wants the game shown. These settings are kept for their next play."),
    .category = N_("Interface"),
    .icon = "preferences-desktop-accessibility-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = (const RnMember[]){{"reset", N_("Reset Accessibility"), N_("Puts each setting back to its default."),
                                   "defaults options", .call = reset},
                                  {0}},
    .events = (const RnEvent[]){[CHANGED] = {"changed", N_("Accessibility Changed"),
                                             N_("One of its settings has another value."), "options",
                                             RN_PARAMETERS({"setting", N_("Setting"), NULL, &rn_type_text}), 1},
                                {0}},
    .size = sizeof(RnAccessibility),
    .service_hooks = &(const RnServiceHooks){.init = init, .draw = draw},
};
