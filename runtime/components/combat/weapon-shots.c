#include "runtime/components/combat/ballistic.h"
#include "runtime/components/combat/health.h"
#include "runtime/components/combat/spawning.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/combat/weapon.h"
#include "runtime/components/physics/projectile.h"
#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/library/library.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"

/* In px: how far a hitscan shot of unlimited range goes when it is aimed at nothing. */
#define LONGEST_BEAM 1e4

RnVec2 rn_weapon_muzzle(const RnWeapon *weapon) {
    const RnObject *object = weapon->base.object;
    if (rn_vec2_is_zero(weapon->muzzle))
        return rn_object_world_position(object);
    cairo_matrix_t matrix = rn_object_matrix(object);
    return rn_vec2_transform(
        (RnVec2){rn_sprite_is_flipped(object) ? -weapon->muzzle.x : weapon->muzzle.x, weapon->muzzle.y}, &matrix);
}

bool rn_weapon_is_enemy(const RnWeapon *weapon, const RnObject *object) {
    return rn_object_is_alive(object) &&
           rn_objects_are_sided(rn_object_wielder(weapon->base.object), rn_object_wielder(object), false);
}

static bool is_enemy(const RnObject *object, const void *weapon) {
    return rn_weapon_is_enemy(weapon, object);
}

/* From -1 to 1, times `most`. It rolls only if it has to, so that a steady weapon leaves the game's luck alone. */
static double swing(const RnWeapon *weapon, double most) {
    return most > 0 ? most * (2 * rn_world_roll(weapon->base.object->world) - 1) : 0;
}

static RnVec2 step_along(double angle, double length) {
    return (RnVec2){length * rn_cos_degrees(angle), length * rn_sin_degrees(angle)};
}

static RnShotEnd trace(const RnWeapon *weapon, RnVec2 muzzle, double angle) {
    const RnObject *object = weapon->base.object;
    RnSolidFilter obstacles = rn_shot_obstacles(weapon->obstacle_group, rn_object_wielder(object), NULL);
    RnShotPath path = {muzzle, step_along(angle, weapon->range > 0 ? weapon->range : LONGEST_BEAM), .may_hit = is_enemy,
                       weapon, weapon->needs_sight ? &obstacles : NULL};
    return rn_shot_trace(object->world, NULL, &path);
}

/* `mark` is what it cannot miss, or NULL. */
static void scan(RnWeapon *weapon, RnVec2 muzzle, double angle, RnObject *mark) {
    const RnObject *object = weapon->base.object;
    RnCombat *combat = rn_world_combat(object->world);
    RnShotEnd end = mark ? (RnShotEnd){mark, .point = rn_object_world_position(mark)} : trace(weapon, muzzle, angle);
    RnVec2 way = rn_vec2_subtract(end.point, muzzle);
    rn_combat_flash(combat, (RnFlash){RN_FLASH_TRACER, weapon->tracer_color, muzzle, way});
    if (end.target || end.obstacle)
        rn_combat_flash(combat, (RnFlash){RN_FLASH_SPARKS, weapon->tracer_color, end.point, way});
    if (!end.target)
        return;
    /* Bad luck never takes a hit down to nothing. */
    double amount = fmax(weapon->damage + swing(weapon, weapon->variance), MIN(weapon->damage, 1));
    rn_combat_strike(combat, (RnBlow){&weapon->base, end.target, rn_object_wielder(object)->handle,
                                      weapon->damage > 0 ? amount : 0, RN_WEAPON_HIT});
}

static void send_flying(const RnWeapon *weapon, RnObject *shot, double angle, double distance) {
    if (rn_ballistic_launch(shot, angle, distance, weapon->speed))
        return;
    rn_object_set_world_rotation(shot, angle);
    rn_projectile_aim(shot, rn_object_wielder(weapon->base.object)->handle, angle);
    RnSimBody *body = weapon->speed > 0 ? rn_body_prepare(shot) : NULL;
    if (body)
        rn_sim_body_set_velocity(body, step_along(angle, weapon->speed));
}

/* A whole circle has as many gaps as shots, and a fan has one fewer. */
static double place_in_fan(const RnWeapon *weapon, int index) {
    double count = weapon->shot_count;
    if (weapon->spread >= 360)
        return index * 360 / count;
    return count > 1 ? weapon->spread * (index / (count - 1) - 0.5) : 0;
}

bool rn_weapon_shoot(RnWeapon *weapon, RnWeaponAim aim) {
    RnVec2 muzzle = rn_weapon_muzzle(weapon), way = rn_vec2_subtract(aim.point, muzzle);
    double bearing = rn_direction_degrees(way.x, way.y),
           distance = aim.is_ahead && weapon->range == 0 ? INFINITY : rn_vec2_length(way);
    for (int i = 0; i < (int)weapon->shot_count; i++) {
        RnSpawnRefusal refusal;
        bool spawns = weapon->fire_mode == RN_FIRE_PROJECTILE;
        RnObject *shot = spawns ? rn_component_spawn(&weapon->base, weapon->prefab, muzzle, &refusal) : NULL;
        if (spawns && !shot) {
            rn_component_emit(&weapon->base, RN_WEAPON_REFUSED, RN_VALUES(RN_NUMBER(refusal)));
            return i > 0;
        }
        double aside = place_in_fan(weapon, i) + swing(weapon, weapon->inaccuracy), angle = bearing + aside;
        rn_component_emit(
            &weapon->base, RN_WEAPON_FIRED,
            RN_VALUES(RN_OBJECT(rn_object_handle(aim.target)), RN_NUMBER(angle), RN_OBJECT(rn_object_handle(shot))));
        if (shot)
            send_flying(weapon, shot, angle, distance);
        else
            scan(weapon, muzzle, angle, aside == 0 ? aim.target : NULL);
    }
    return true;
}
