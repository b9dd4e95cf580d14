/* A burst of speed, for the controllers that have one. */
#pragma once

#include "runtime/components/control/controller-members.h"

/* The start of such a controller's struct. */
typedef struct {
    RnController core;
    bool is_allowed, is_asked, is_dashing;
    double speed, seconds, cooldown;
    RnText *binding, *sound, *dust;
    RnVec2 direction;
    gint64 end, ready;
} RnDasher;

/* It is the first of such a controller's own events. */
enum {
    RN_CONTROLLER_DASHED = RN_CONTROLLER_EVENT_COUNT
};

/* Starts a dash along `direction` if one is asked for and `may_start`. Returns whether one is under way, and if so has
 * set the velocity. */
bool rn_dash_tick(RnDasher *dasher, RnVec2 direction, bool may_start);
void rn_dash_ask(void *dasher, RnCall *call);
/* The hooks of such a controller. Switching it off ends its dash. */
void rn_dash_changed(RnComponent *component);
guint64 rn_dash_hash(const RnComponent *component, guint64 hash);

// clang-format off
#define RN_FIELD_CONTROLLER_SOUND(id, label, offset) \
    {{id, label, N_("Plays each time."), &rn_type_asset, .hint = RN_HINT_SOUND}, N_("Sounds and Dust"), offset}

#define RN_DASH_FIELDS \
    {{"dash", N_("Dash"), N_("Whether the player can dash."), &rn_type_bool}, \
     N_("Dash"), offsetof(RnDasher, is_allowed)}, \
    {{"dashSpeed", N_("Dash Speed"), N_("How fast a dash is."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, \
      .maximum = 1e6, .default_number = 600}, N_("Dash"), offsetof(RnDasher, speed)}, \
    {{"dashTime", N_("Dash Time"), N_("How long a dash lasts."), &rn_type_number, RN_UNIT_SECONDS, .maximum = 60, \
      .default_number = 0.15}, N_("Dash"), offsetof(RnDasher, seconds)}, \
    {{"dashCooldown", N_("Dash Cooldown"), N_("The rest between one dash and the next."), &rn_type_number, \
      RN_UNIT_SECONDS, .maximum = INFINITY, .default_number = 0.25}, N_("Dash"), offsetof(RnDasher, cooldown)}, \
    {{"dashKey", N_("Dash Key"), N_("An input action or a key."), &rn_type_text, .hint = RN_HINT_BINDING, \
      .default_text = "dash"}, N_("Dash"), offsetof(RnDasher, binding)}, \
    {{"dustEffect", N_("Dust Effect"), N_("Puffs up at its feet when it jumps, lands or dashes."), &rn_type_asset, .hint = RN_HINT_EFFECT}, \
     N_("Sounds and Dust"), offsetof(RnDasher, dust)}, \
    RN_FIELD_CONTROLLER_SOUND("dashSound", N_("Dash Sound"), offsetof(RnDasher, sound)), \
    {{"dashing", N_("Dashing"), N_("Whether a dash is under way."), &rn_type_bool}, \
     .offset = offsetof(RnDasher, is_dashing), .output = true}

#define RN_DASH_MEMBER \
    {"startDash", N_("Start Dash"), N_("Dashes, unless it has to rest or land first."), "boost rush", .act = rn_dash_ask}

#define RN_DASH_EVENT \
    [RN_CONTROLLER_DASHED] = {"dashed", N_("Dashed"), N_("A dash has begun."), NULL, rn_controller_motion}
// clang-format on
