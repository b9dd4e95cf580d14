#include "runtime/components/control/player.h"
#include "runtime/components/physics/joint2d.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

#include <linux/input-event-codes.h>

typedef struct {
    RnComponent base;
    RnSeat seat;
    int driver, idle;
    double speed, force;
    RnText *reverse_binding, *forward_binding, *brake_binding;
    bool ad_keys, gamepad;
    double asked, drive;
} Controller;

enum {
    DRIVER_PLAYER,
    DRIVER_FLOW,
};

enum {
    IDLE_COAST,
    IDLE_BRAKE,
};

/* The letter and the stick count just as the fields say, whether or not the binding is an action that has them. */
static double read_way(const Controller *self, const RnText *binding, RnKey letter, RnKey stick) {
    const RnComponent *base = &self->base;
    double without_letter = rn_seat_read(base, &self->seat, binding, letter).amount;
    double without_stick = rn_seat_read(base, &self->seat, binding, stick).amount;
    double by_letter = self->ad_keys ? rn_seat_read_key(base, &self->seat, letter).amount : 0;
    double by_stick = self->gamepad ? rn_seat_read_key(base, &self->seat, stick).amount : 0;
    return MAX(MIN(without_letter, without_stick), MAX(by_letter, by_stick));
}

static RnComponent *find_joint(const Controller *self) {
    RnComponent *joint = self->base.object->components;
    while (joint && joint->type->descriptor != &rn_joint2d_component)
        joint = joint->next;
    return joint;
}

static void tick(RnComponent *component) {
    Controller *self = (Controller *)component;
    bool is_played = self->driver == DRIVER_PLAYER;
    bool brakes = is_played && rn_seat_read(component, &self->seat, self->brake_binding, RN_KEY_NONE).down;
    self->drive = brakes      ? 0
                  : is_played ? read_way(self, self->forward_binding, KEY_D, RN_KEY_LEFT_STICK + 1) -
                                    read_way(self, self->reverse_binding, KEY_A, RN_KEY_LEFT_STICK)
                              : self->asked;
    bool coasts = self->drive == 0 && !brakes && self->idle == IDLE_COAST;
    RnComponent *joint = find_joint(self);
    if (joint && joint->active && !rn_joint_take_motor(joint, -self->speed * self->drive, coasts ? 0 : self->force))
        rn_component_warn(component, _("Its Joint 2D has nothing to turn. Make that a revolute or wheel joint."));
}

static void attach(RnComponent *component) {
    rn_seat_take(component, &((Controller *)component)->seat);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_number(hash, ((const Controller *)component)->asked);
}

static void set_drive(void *self, RnCall *call) {
    ((Controller *)self)->asked = call->args[0].number;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"controlledBy", N_("Controlled By"), N_("Who drives it: the keys, or graphs with Set Drive."), &rn_type_text,
      .choices = RN_CHOICES("player", "flow")},
     .offset = offsetof(Controller, driver)},
    {{"speed", N_("Speed"), N_("How fast it turns going forward. Below 0 rolls a wheel to the right."), &rn_type_number,
      RN_UNIT_RADIANS_PER_SECOND, .default_number = -5},
     .offset = offsetof(Controller, speed)},
    {{"force", N_("Strength"), N_("As a joint’s Motor Strength. Larger and denser things need more."), &rn_type_number,
      .maximum = 1e15, .default_number = 100000},
     .offset = offsetof(Controller, force)},
    {{"idle", N_("When Idle"), N_("Whether it spins freely or holds still while nothing drives it."), &rn_type_text,
      .choices = RN_CHOICES("coast", "brake")},
     .offset = offsetof(Controller, idle)},
    RN_BINDING_FIELD(Controller, reverse_binding, "reverseInput", N_("Reverse"), "move_left"),
    RN_BINDING_FIELD(Controller, forward_binding, "forwardInput", N_("Forward"), "move_right"),
    RN_BINDING_FIELD(Controller, brake_binding, "brakeInput", N_("Brake"), "jump"),
    {{"adKeys", N_("A and D"), N_("Whether A and D drive it too."), &rn_type_bool, .default_number = true},
     N_("Input"),
     offsetof(Controller, ad_keys)},
    {{"gamepad", N_("Left Stick"), N_("Whether a gamepad’s left stick drives it too."), &rn_type_bool,
      .default_number = true},
     N_("Input"),
     offsetof(Controller, gamepad)},
    RN_SEAT_FIELDS(Controller, seat),
    {{"drive", N_("Drive"), N_("How hard it is being driven, from −1 to 1."), &rn_type_number},
     .offset = offsetof(Controller, drive),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"setDrive", N_("Set Drive"),
     N_("While graphs control it, drives it from −1, in reverse, to 1, until it is changed."), "throttle accelerate",
     .parameters =
         RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number, .minimum = -1, .maximum = 1, .default_number = 1}),
     .act = set_drive},
    RN_MEMBER_FOCUS,
    {0},
};

const RnDescriptor rn_joint_motor_controller_component = {
    .id = "jointMotorController",
    .label = N_("Joint Motor Controller"),
    .help = N_("Lets the player or a graph drive its object’s first Joint 2D, such as a cart’s wheel."),
    .category = N_("Control"),
    .icon = "emblem-system-symbolic",
    .fields = fields,
    .members = members,
    .requirements = (const RnRequirement[]){{"joint2d"}, {0}},
    .size = sizeof(Controller),
    .hooks = &(const RnComponentHooks){.attach = attach, .tick = tick, .hash = hash_state},
};
