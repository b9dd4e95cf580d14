/* Random: rolls from the world's seeded stream. */
#include "runtime/world/state.h"

#include <math.h>

static double roll(RnCall *call) {
    return rn_world_roll(call->context);
}

static uint32_t roll_below(RnCall *call, uint32_t count) {
    return (uint32_t)(roll(call) * count);
}

/* This form cannot overflow, however far apart the ends are. */
static double between(double low, double high, double fraction) {
    double number = low * (1 - fraction) + high * fraction;
    return CLAMP(number, MIN(low, high), MAX(low, high));
}

static void roll_number(RnCall *call) {
    if (rn_call_check_finite(call))
        call->results[0].number = between(call->args[0].number, call->args[1].number, roll(call));
}

static void roll_integer(RnCall *call) {
    if (!rn_call_check_finite(call))
        return;
    double a = call->args[0].number, b = call->args[1].number;
    double low = ceil(MIN(a, b)), high = MAX(low, floor(MAX(a, b)));
    double rolled = floor(between(low, high + 1, roll(call)));
    call->results[0].number = MIN(rolled, high);
}

static void chance(RnCall *call) {
    call->results[0] = RN_BOOL(roll(call) < call->args[0].number);
}

static void direction(RnCall *call) {
    double angle = roll(call) * 2 * G_PI;
    call->results[0].vec2 = (RnVec2){cos(angle), sin(angle)};
}

static void item(RnCall *call) {
    const RnList *list = call->args[0].list;
    if (rn_length(list) == 0)
        rn_vm_fail(call->vm, _("The list is empty, so it has no item to pick."));
    else
        call->results[0] =
            rn_value_retain(call->import->results.types[0], rn_list_get(list, roll_below(call, rn_length(list))));
}

static void shuffle(RnCall *call) {
    if (rn_length(call->place->list) == 0 || !rn_list_own(call->heap, &call->place->list))
        return;
    RnList *list = call->place->list;
    uint32_t width = list->ref.width;
    call->heap->budget -= rn_length(list);
    for (uint32_t count = rn_length(list); count > 1; count--) {
        RnSlot *picked = &list->items[roll_below(call, count) * width], *last = &list->items[(count - 1) * width];
        for (uint32_t i = 0; i < width; i++) {
            RnSlot slot = picked[i];
            picked[i] = last[i];
            last[i] = slot;
        }
    }
}

static void set_seed(RnCall *call) {
    if (rn_call_check_finite(call))
        ((RnWorld *)call->context)->random = (guint64)(gint64)fmod(call->args[0].number, 0x1p62);
}

#define RANGE(low, high)                                                              \
    RN_PARAMETERS({"min", N_("Min"), NULL, &rn_type_number, .default_number = (low)}, \
                  {"max", N_("Max"), NULL, &rn_type_number, .default_number = (high)})

static const RnParameter one_number[] = {{"value", N_("Value"), NULL, &rn_type_number}, {0}};
static const RnParameter one_list[] = {{"list", N_("List"), NULL, RN_LIST_OF(&rn_type_any)}, {0}};

static const RnMember members[] = {
    {"random", N_("Random Number"), N_("Rolls a number between two others."), "float range", RN_MEMBER_ACTION,
     RN_MEMBER_BARE, RANGE(0, 1), one_number, .call = roll_number},
    {"randomInt", N_("Random Whole Number"), N_("Rolls a whole number. Both ends can come up."), "integer dice",
     RN_MEMBER_ACTION, RN_MEMBER_BARE, RANGE(1, 6), one_number, .call = roll_integer},
    {"chance", N_("Random Chance"), N_("Rolls a yes or a no."), "probability maybe coin",
     .parameters = RN_PARAMETERS({"probability", N_("Probability"), N_("0 is never, and 1 always."), &rn_type_number,
                                  .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 0.5}),
     .results = RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_bool}), .call = chance},
    {"direction", N_("Random Direction"), N_("Rolls a vector of length 1."), "angle",
     .results = RN_PARAMETERS({"value", N_("Direction"), NULL, &rn_type_vec2}), .call = direction},
    {"item", N_("Random Item"), N_("Picks one item of a list."), "choose pick", .parameters = one_list,
     .results = RN_PARAMETERS({"value", N_("Item"), NULL, &rn_type_any}), .call = item},
    {"shuffle", N_("Shuffle"), N_("Puts a list in a random order."), "mix", RN_MEMBER_ACTION,
     RN_MEMBER_METHOD | RN_MEMBER_UPDATES | RN_MEMBER_ROLLS, one_list, .call = shuffle},
    {"setSeed", N_("Set Random Seed"), N_("Starts the rolls afresh. The same seed gives the same rolls."), NULL,
     .parameters = RN_PARAMETERS({"seed", N_("Seed"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER}),
     .call = set_seed},
    {0},
};

const RnDescriptor rn_random_service = {
    .id = "Random",
    .label = N_("Random"),
    .help = N_("Rolls of the dice. A play with the same seed rolls the same."),
    .category = N_("Random"),
    .icon = "media-playlist-shuffle-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
