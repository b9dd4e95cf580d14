/* The inside of Ranged Weapon. ranged-weapon.c decides when to shoot, weapon-aim.c at what, and weapon-shots.c shoots.
 */
#pragma once

#include "runtime/components/control/player.h"
#include "runtime/services/combat.h"

typedef enum {
    RN_WEAPON_FIRED,
    RN_WEAPON_HIT,
    RN_WEAPON_REFUSED,
} RnWeaponEvent;

typedef enum {
    RN_FIRE_HITSCAN,
    RN_FIRE_PROJECTILE,
} RnFireMode;

/* The first three aim at an object. */
typedef enum {
    RN_AIM_NEAREST,
    RN_AIM_MOVER,
    RN_AIM_OBJECT,
    RN_AIM_POINT,
    RN_AIM_POINTER,
    RN_AIM_FORWARD
} RnTargetMode;

typedef enum {
    RN_FACING_STAYS,
    RN_FACING_ROTATES,
    RN_FACING_FLIPS
} RnFacing;

typedef struct {
    RnComponent base;
    int fire_mode, target_mode, facing;
    bool fires_itself, needs_sight, could_fire;
    RnHandle current, target;
    gint64 ready_at, retarget_at;
    RnText *binding, *obstacle_group, *prefab;
    double range, cooldown, retarget_interval, angle_offset;
    RnVec2 muzzle, point;
    double damage, variance, speed, shot_count, spread, inaccuracy;
    RnColor tracer_color;
    RnSeat seat;
} RnWeapon;

/* What a weapon is pointed at. */
typedef struct {
    bool is_taken; /* Without it there is nothing to shoot at, and the rest is zero. */
    RnObject *target;
    RnVec2 point;
    bool is_ahead; /* The point is only the way that it faces, at its full range. */
} RnWeaponAim;

/* Whether to look for a nearer enemy than the one that it has. A lost one is always replaced. */
typedef enum {
    RN_LOOK_KEEP = 0,
    RN_LOOK_SEARCH = 1 << 0,
    RN_LOOK_IN_TURN = 1 << 1, /* It is the weapon's own turn, in which it may use the grid of targets. */
} RnLooking;

RnWeaponAim rn_weapon_take_aim(const RnWeapon *weapon, RnLooking looking);
/* A point beyond its range is aimed at as far as that reaches. */
RnWeaponAim rn_weapon_aim_at(const RnWeapon *weapon, RnVec2 point);
bool rn_weapon_reaches(const RnWeapon *weapon, const RnObject *target);
/* Whether no scenery that it minds is between its muzzle and a target. */
bool rn_weapon_sees(const RnWeapon *weapon, const RnObject *target);
/* Turns or flips its object, as its Facing says. */
void rn_weapon_face(const RnWeapon *weapon, RnVec2 point);

/* Where shots leave from, in the world. */
RnVec2 rn_weapon_muzzle(const RnWeapon *weapon);
/* Whether an object is alive, and on another team than the weapon. */
bool rn_weapon_is_enemy(const RnWeapon *weapon, const RnObject *object);
/* Lets a volley go, and raises its events. Returns false if its prefab was refused. */
bool rn_weapon_shoot(RnWeapon *weapon, RnWeaponAim aim);
