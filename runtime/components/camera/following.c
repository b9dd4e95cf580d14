/* How a camera keeps up with its targets. */
#include "runtime/components/camera/camera.h"
#include "runtime/net/owners.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

/* How quickly the lead follows the targets' velocity, per second. It keeps a turn from whipping the view round. */
#define LEAD_RATE 4.0
/* In shares of the view: how far it may lead, and the longest step of a tick that is no teleport. */
#define LONGEST_LEAD 0.35
#define LONGEST_STEP 0.25

/* The targets, taken together. */
typedef struct {
    unsigned count;
    const RnObject *members[RN_MAX_CAMERA_TARGETS];
    double weight;
    RnVec2 sum;
    RnBounds box;
} Party;

static RnTargetWeight *find_weight(const RnFollowing *following, RnHandle object) {
    for (unsigned i = 0; following->weights && i < following->weights->len; i++)
        if (g_array_index(following->weights, RnTargetWeight, i).object.bits == object.bits)
            return &g_array_index(following->weights, RnTargetWeight, i);
    return NULL;
}

/* What rides on the camera is left out, as it would lead that on for ever. */
static void join(Party *party, const RnCamera *camera, const RnObject *object) {
    if (!object || !object->active || party->count == RN_MAX_CAMERA_TARGETS ||
        rn_object_is_within(object, camera->base.object))
        return;
    for (unsigned i = 0; i < party->count; i++)
        if (party->members[i] == object)
            return;
    const RnTargetWeight *given = find_weight(&camera->following, object->handle);
    RnVec2 position = rn_object_world_position(object);
    RnBounds box = rn_bounds_around(position, rn_object_half_size(object));
    party->box = party->count > 0 ? rn_bounds_join(party->box, box) : box;
    party->members[party->count++] = object;
    party->weight += given ? given->weight : 1;
    party->sum = rn_vec2_add(party->sum, rn_vec2_scale(position, given ? given->weight : 1));
}

/* Over a network, each player's camera leaves out those that belong to the others. */
static void join_group(Party *party, const RnCamera *camera) {
    const RnFollowing *following = &camera->following;
    GHashTable *groups = camera->base.object->world->objects.groups;
    const RnTag *group = rn_length(following->group) > 0 ? rn_tag_find(groups, following->group) : NULL;
    unsigned place = 0;
    for (unsigned i = 0; group && i < group->members->len && place < RN_MAX_CAMERA_TARGETS; i++) {
        const RnObject *member = group->members->pdata[i];
        if (rn_object_is_searchable(member) && !rn_object_is_anothers(member) &&
            (++place == following->group_member || following->group_member == 0))
            join(party, camera, member);
    }
}

static void gather(Party *party, const RnCamera *camera) {
    const RnFollowing *following = &camera->following;
    const RnWorld *world = camera->base.object->world;
    *party = (Party){0};
    join(party, camera, rn_world_find_object(world, following->target));
    for (unsigned i = 0; i < MIN(rn_length(following->others), RN_MAX_CAMERA_TARGETS); i++)
        join(party, camera, rn_world_find_object(world, rn_list_get(following->others, i).object));
    join_group(party, camera);
}

bool rn_camera_has_target(const RnCamera *camera) {
    Party party;
    gather(&party, camera);
    return party.count > 0;
}

static double lead_on_axis(double lead, double step, double seconds, double size) {
    double wanted = fabs(step) <= LONGEST_STEP * size ? step * RN_TICKS_PER_SECOND * seconds : 0;
    return rn_tween_number(lead, CLAMP(wanted, -LONGEST_LEAD * size, LONGEST_LEAD * size),
                           rn_smoothing_share(LEAD_RATE));
}

static void update_lead(RnFollowing *following, RnVec2 step, RnVec2 size) {
    double upright = following->looks_up_and_down ? following->look_ahead : 0;
    following->lead = (RnVec2){lead_on_axis(following->lead.x, step.x, following->look_ahead, size.x),
                               lead_on_axis(following->lead.y, step.y, upright, size.y)};
}

/* The zoom at which every target shows, with its margin, around a centre. */
static double zoom_to_fit(const RnCamera *camera, RnBounds box, RnVec2 center) {
    const RnFollowing *following = &camera->following;
    RnVec2 size = rn_camera_visible_size(camera, 1);
    box = rn_bounds_grow(box, following->zoom_margin);
    double zoom = fmin(size.x / 2 / fmax(center.x - box.low.x, box.high.x - center.x),
                       size.y / 2 / fmax(center.y - box.low.y, box.high.y - center.y));
    return fmax(fmin(zoom, following->zoom_most), following->zoom_least);
}

/* The nearest centre from which the aim is within reach. */
static RnVec2 keep_within(RnVec2 center, RnVec2 aim, RnVec2 reach) {
    return (RnVec2){CLAMP(center.x, aim.x - reach.x, aim.x + reach.x),
                    CLAMP(center.y, aim.y - reach.y, aim.y + reach.y)};
}

static void release_destroyed(RnCamera *camera) {
    RnFollowing *following = &camera->following;
    if (following->target.bits == 0 || rn_world_find_object(camera->base.object->world, following->target))
        return;
    following->target = RN_NONE;
    following->is_on &= rn_length(following->others) > 0 || rn_length(following->group) > 0;
}

void rn_camera_follow(RnCamera *camera, bool snaps) {
    RnFollowing *following = &camera->following;
    unsigned last_count = following->last_count;
    following->last_count = 0;
    release_destroyed(camera);
    if (!following->is_on && !snaps)
        return;
    Party party;
    gather(&party, camera);
    RnVec2 aim = party.weight > 0 ? (RnVec2){party.sum.x / party.weight, party.sum.y / party.weight}
                                  : rn_bounds_center(party.box);
    if (party.count == 0 || !isfinite(aim.x) || !isfinite(aim.y))
        return;

    RnFraming now = rn_camera_framing(camera), goal = now;
    RnVec2 size = rn_camera_visible_size(camera, now.zoom);
    if (snaps)
        following->lead = (RnVec2){0};
    else
        update_lead(following, party.count == last_count ? rn_vec2_subtract(aim, following->last_aim) : (RnVec2){0},
                    size);
    following->last_aim = aim;
    following->last_count = party.count;

    aim = rn_vec2_add(aim, rn_vec2_add(following->offset, following->lead));
    RnVec2 reach = {following->dead_zone.x * size.x / 2, following->dead_zone.y * size.y / 2};
    goal.center = snaps ? aim : keep_within(now.center, aim, reach);
    if (following->zooms && !rn_tween_is_running(&camera->move.tween))
        goal.zoom = zoom_to_fit(camera, party.box, goal.center);
    double share = snaps || following->smoothing == 0 ? 1 : rn_smoothing_share(1000 / following->smoothing);
    rn_camera_frame(camera, (RnFraming){rn_tween_point(now.center, goal.center, share),
                                        rn_tween_number(now.zoom, goal.zoom, share)});
}

/* Takes out the target, and any that have been destroyed. */
static void drop(RnCamera *camera, RnHandle target) {
    RnFollowing *following = &camera->following;
    RnWorld *world = camera->base.object->world;
    rn_heap_charge(&world->heap, rn_length(following->others));
    for (size_t i = rn_length(following->others); i-- > 0;) {
        RnHandle other = rn_list_get(following->others, i).object;
        if (other.bits == target.bits || !rn_world_find_object(world, other))
            rn_list_remove(&world->heap, &following->others, i, 1);
    }
    for (unsigned i = following->weights ? following->weights->len : 0; i-- > 0;) {
        RnHandle other = g_array_index(following->weights, RnTargetWeight, i).object;
        if (other.bits == target.bits || !rn_world_find_object(world, other))
            g_array_remove_index(following->weights, i);
    }
}

bool rn_camera_add_target(RnCamera *camera, RnHandle target, double weight) {
    RnFollowing *following = &camera->following;
    drop(camera, target);
    if (!following->weights)
        following->weights = g_array_new(FALSE, FALSE, sizeof(RnTargetWeight));
    if (MAX(rn_length(following->others), following->weights->len) >= RN_MAX_CAMERA_TARGETS)
        return false;
    rn_list_append(rn_component_heap(&camera->base), &following->others, &rn_type_object, RN_OBJECT(target));
    g_array_append_vals(following->weights, &(RnTargetWeight){target, weight}, 1);
    return true;
}

void rn_camera_remove_target(RnCamera *camera, RnHandle target) {
    drop(camera, target);
    if (camera->following.target.bits == target.bits)
        camera->following.target = RN_NONE;
}

void rn_camera_clear_targets(RnCamera *camera) {
    RnFollowing *following = &camera->following;
    following->target = RN_NONE;
    following->last_count = 0;
    rn_release(rn_component_heap(&camera->base), g_steal_pointer(&following->others));
    rn_component_set_text(&camera->base, &following->group, NULL);
    if (following->weights)
        g_array_set_size(following->weights, 0);
}

guint64 rn_following_hash(const RnFollowing *following, guint64 hash) {
    for (unsigned i = 0; following->weights && i < following->weights->len; i++)
        hash = rn_hash_number(hash, g_array_index(following->weights, RnTargetWeight, i).weight);
    return rn_hash_point(rn_hash_point(rn_hash_mix(hash, following->last_count), following->last_aim), following->lead);
}
