#include "runtime/components/ai/ai-mover.h"
#include "runtime/components/combat/provenance.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/combat/weapon.h"
#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/library/library.h"
#include "runtime/world/state.h"

/* In px: a range within which there may be a whole army. */
#define FAR 1000

bool rn_weapon_reaches(const RnWeapon *weapon, const RnObject *target) {
    return weapon->range == 0 || rn_vec2_distance(rn_object_world_position(weapon->base.object),
                                                  rn_object_world_position(target)) <= weapon->range;
}

static bool is_in_sight(const RnWeapon *weapon, RnSolids *solids, const RnObject *target) {
    RnSolidFilter filter = rn_shot_obstacles(weapon->obstacle_group, rn_object_wielder(weapon->base.object), target);
    return !solids ||
           rn_solids_is_clear(solids, rn_weapon_muzzle(weapon), rn_object_world_position(target), 0, &filter);
}

/* NULL if nothing can block its sight. */
static RnSolids *solids_for(const RnWeapon *weapon) {
    RnWorld *world = weapon->base.object->world;
    return weapon->needs_sight && world->physics ? rn_shot_solids(world) : NULL;
}

bool rn_weapon_sees(const RnWeapon *weapon, const RnObject *target) {
    return is_in_sight(weapon, solids_for(weapon), target);
}

typedef struct {
    const RnWeapon *weapon;
    RnSolids *solids;
} Search;

static bool is_worth_a_shot(const RnObject *object, const void *data) {
    const Search *search = data;
    return rn_weapon_is_enemy(search->weapon, object) && is_in_sight(search->weapon, search->solids, object);
}

/* An enemy in the open comes before a nearer one behind cover. */
static RnObject *find_nearest(const RnWeapon *weapon, RnLooking looking) {
    const RnObject *object = weapon->base.object;
    RnVec2 center = rn_object_world_position(object);
    double radius = weapon->range > 0 ? weapon->range : INFINITY;
    if (!rn_object_team(rn_object_wielder(object)))
        return NULL;
    /* Once a battle is won, each of the victors would search through all the others. The teams' census knows better. */
    if (looking & RN_LOOK_IN_TURN && radius > FAR &&
        !rn_object_find_nearest_sided(rn_object_wielder(object), false, INFINITY))
        return NULL;
    RnTargetGrid *grid = looking & RN_LOOK_IN_TURN ? rn_combat_targets(rn_world_combat(object->world)) : NULL;
    RnObject *nearest = rn_target_find_nearest(object->world, grid, center, radius, is_worth_a_shot, &(Search){weapon});
    Search search = {weapon, nearest ? solids_for(weapon) : NULL};
    if (!nearest || is_in_sight(weapon, search.solids, nearest))
        return nearest;
    RnObject *exposed = rn_target_find_nearest(object->world, grid, center, radius, is_worth_a_shot, &search);
    return exposed ? exposed : nearest;
}

static RnObject *find_target(const RnWeapon *weapon, RnLooking looking) {
    const RnObject *object = weapon->base.object;
    RnObject *target = weapon->target_mode == RN_AIM_OBJECT  ? rn_world_find_object(object->world, weapon->target)
                       : weapon->target_mode == RN_AIM_MOVER ? rn_ai_mover_target(rn_object_wielder(object))
                                                             : NULL;
    target = target && rn_weapon_is_enemy(weapon, target) ? target : NULL;
    if (weapon->target_mode == RN_AIM_OBJECT || (target && rn_weapon_reaches(weapon, target)))
        return target;
    target = rn_world_find_object(object->world, weapon->current);
    bool is_lost = weapon->current.bits != 0 &&
                   !(target && rn_weapon_is_enemy(weapon, target) && rn_weapon_reaches(weapon, target));
    return looking & RN_LOOK_SEARCH || is_lost ? find_nearest(weapon, looking) : target;
}

static RnVec2 point_ahead(const RnWeapon *weapon) {
    const RnObject *object = weapon->base.object;
    RnVec2 way = {rn_cos_degrees(weapon->angle_offset), -rn_sin_degrees(weapon->angle_offset)};
    cairo_matrix_t matrix = rn_object_matrix(object);
    way.x = rn_sprite_is_flipped(object) ? -way.x : way.x;
    cairo_matrix_transform_distance(&matrix, &way.x, &way.y);
    return rn_vec2_add(rn_weapon_muzzle(weapon),
                       rn_vec2_scale(rn_vec2_direction(way), weapon->range > 0 ? weapon->range : 1024));
}

RnWeaponAim rn_weapon_aim_at(const RnWeapon *weapon, RnVec2 point) {
    RnVec2 center = rn_object_world_position(weapon->base.object);
    double distance = rn_vec2_distance(center, point);
    if (weapon->range > 0 && distance > weapon->range)
        point = rn_vec2_mix(center, point, weapon->range / distance);
    return (RnWeaponAim){isfinite(distance), .point = point};
}

RnWeaponAim rn_weapon_take_aim(const RnWeapon *weapon, RnLooking looking) {
    if (weapon->target_mode == RN_AIM_FORWARD)
        return (RnWeaponAim){true, .point = point_ahead(weapon), .is_ahead = true};
    if (weapon->target_mode > RN_AIM_OBJECT)
        return rn_weapon_aim_at(
            weapon, weapon->target_mode == RN_AIM_POINT ? weapon->point : rn_input_pointer(weapon->base.object->world));
    RnObject *target = find_target(weapon, looking);
    return target ? (RnWeaponAim){true, target, rn_object_world_position(target)} : (RnWeaponAim){0};
}

void rn_weapon_face(const RnWeapon *weapon, RnVec2 point) {
    RnObject *object = weapon->base.object;
    RnVec2 way = rn_vec2_subtract(point, rn_object_world_position(object));
    if (weapon->facing == RN_FACING_ROTATES && !rn_vec2_is_zero(way)) {
        double angle = rn_direction_degrees(way.x, way.y) + weapon->angle_offset;
        if (angle != rn_object_world_rotation(object))
            rn_object_set_world_rotation(object, angle);
    } else if (weapon->facing == RN_FACING_FLIPS && way.x != 0 &&
               rn_object_get(object, &rn_sprite_renderer_component)) {
        rn_sprite_set_flipped(object, way.x < 0);
    } else if (weapon->facing == RN_FACING_FLIPS && way.x * object->own.pose.scale_x < 0) {
        object->own.pose.scale_x = -object->own.pose.scale_x;
        rn_object_moved(object);
    }
}
