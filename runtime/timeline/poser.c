/* As tweens do, a poser looks its fields up by path each time, so that nothing dangles when a component goes. */
#include "runtime/timeline/poser.h"

#include "runtime/movement/tween.h"
#include "runtime/world/field-path.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

#include <string.h>

typedef struct RnPoserTie {
    RnHandle object;
    RnValue from;             /* Where a crossfade starts. */
    RnValue added;            /* By a relative track. */
    const RnKeyframe *jumped; /* The key whose value was last written, in a track that does not glide. */
} Tie;

static bool find_place(RnWorld *world, const RnKeyTrack *track, const Tie *tie, RnFieldPlace *place) {
    RnObject *object = rn_world_find_object(world, tie->object);
    return object && rn_field_place_find(world, object, track->path, place) && rn_field_is_writable(place->field);
}

static bool is_added(const RnKeyTrack *track, const RnFieldPlace *place) {
    return track->is_relative && rn_type_adds_up(place->field->about.type);
}

/* A number is the x of a vec2. What a field's range keeps from being added is not counted as added. */
static void add(const RnFieldPlace *place, Tie *tie, RnValue amount) {
    if (place->field->about.type->kind == RN_TYPE_NUMBER) {
        const double own = rn_field_place_read(place).number - tie->added.number;
        rn_field_place_write(place, RN_NUMBER(own + amount.number));
        tie->added = RN_VEC2(((RnVec2){rn_field_place_read(place).number - own, 0}));
    } else {
        const RnVec2 own = rn_vec2_subtract(rn_field_place_read(place).vec2, tie->added.vec2);
        if (rn_field_place_write(place, RN_VEC2(rn_vec2_add(own, amount.vec2))))
            tie->added = amount;
    }
}

/* Tying */

static Tie tie_track(const RnComponent *player, const RnKeyTrack *track) {
    RnObject *object = *track->target ? rn_object_find_inside(player->object, track->target) : player->object;
    Tie tie = {rn_object_handle(object)};
    RnFieldPlace place;
    if (!object)
        rn_component_warn(player, _("Its animation changes “%.100s”, but nothing inside it has that name."),
                          track->target);
    else if (!find_place(object->world, track, &tie, &place))
        rn_component_warn(player, _("Its animation changes “%.100s”, but %s has no such field to change."), track->path,
                          rn_object_name(object));
    else if (rn_type_glides(place.field->about.type) && !is_added(track, &place))
        tie.from = rn_field_place_read(&place);
    return tie;
}

static bool changes_a_field(const RnKeyTrack *track) {
    return track->kind == RN_TRACK_FIELD && track->key_count > 0;
}

static void hand_over(RnWorld *world, const RnKeyTrack *track, Tie *tie, RnPoser *next) {
    for (unsigned i = 0; next->animation && i < next->animation->track_count; i++) {
        const RnKeyTrack *other = &next->animation->tracks[i];
        Tie *heir = &next->ties[i];
        if (other->is_relative && heir->object.bits == tie->object.bits && strcmp(other->path, track->path) == 0) {
            heir->from = heir->added = RN_VEC2(rn_vec2_add(heir->added.vec2, tie->added.vec2));
            return;
        }
    }
    RnFieldPlace place;
    if (find_place(world, track, tie, &place) && is_added(track, &place))
        add(&place, tie, RN_VEC2((RnVec2){0}));
}

bool rn_poser_tie(RnPoser *poser, const RnComponent *player, RnAnimation *animation) {
    RnHeap *heap = rn_component_heap(player);
    const unsigned count = animation ? animation->track_count : 0;
    RnPoser next = {animation, count > 0 ? rn_heap_alloc(heap, count * sizeof(Tie)) : NULL};
    if (count > 0 && !next.ties)
        return false;
    heap->budget -= 8 * (gint64)count;
    for (unsigned i = 0; i < count; i++)
        next.ties[i] = changes_a_field(&animation->tracks[i]) ? tie_track(player, &animation->tracks[i]) : (Tie){0};
    for (unsigned i = 0; poser->animation && i < poser->animation->track_count; i++)
        if (poser->animation->tracks[i].is_relative && changes_a_field(&poser->animation->tracks[i]))
            hand_over(player->object->world, &poser->animation->tracks[i], &poser->ties[i], &next);
    if (animation)
        rn_animation_ref(animation);
    rn_poser_clear(poser, heap);
    *poser = next;
    return true;
}

void rn_poser_clear(RnPoser *poser, RnHeap *heap) {
    if (poser->ties)
        rn_heap_free(heap, poser->ties, poser->animation->track_count * sizeof(Tie));
    g_clear_pointer(&poser->animation, rn_animation_unref);
    poser->ties = NULL;
}

/* Posing */

static RnHandle find_by_id(void *world, const char *id) {
    return rn_object_handle(g_hash_table_lookup(((RnWorld *)world)->scene.objects_by_id, id));
}

static void jump(const RnFieldPlace *place, Tie *tie, const RnKeyframe *key) {
    if (tie->jumped == key)
        return;
    tie->jumped = key;
    const RnType *type = place->field->about.type;
    RnValue value = rn_literal_to_value(&place->world->heap, type, key->literal, find_by_id, place->world);
    rn_field_place_write(place, value);
    rn_value_release(&place->world->heap, type, value);
}

static void glide(const RnFieldPlace *place, Tie *tie, const RnKeyTrack *track, double frame, double weight) {
    const RnParameter *about = &place->field->about;
    RnValue value = rn_track_glide(track, about->type, frame);
    /* Half way between two of a sprite's frames is some other picture. */
    if (weight < 1 && about->hint != RN_HINT_INTEGER)
        value = rn_tween_value(about->type, tie->from, value, weight);
    if (is_added(track, place))
        add(place, tie, value);
    else
        rn_field_place_write(place, value);
}

void rn_poser_pose(RnPoser *poser, const RnComponent *player, double frame, double weight) {
    for (unsigned i = 0; i < poser->animation->track_count; i++) {
        const RnKeyTrack *track = &poser->animation->tracks[i];
        RnFieldPlace place;
        if (!changes_a_field(track) || !find_place(player->object->world, track, &poser->ties[i], &place))
            continue;
        if (rn_type_glides(place.field->about.type))
            glide(&place, &poser->ties[i], track, frame, weight);
        else
            jump(&place, &poser->ties[i], rn_track_key_at(track, frame));
    }
}

void rn_poser_rewind(RnPoser *poser) {
    for (unsigned i = 0; i < poser->animation->track_count; i++)
        poser->ties[i].jumped = NULL;
}

guint64 rn_poser_hash(const RnPoser *poser, guint64 hash) {
    for (unsigned i = 0; poser->animation && i < poser->animation->track_count; i++)
        hash = rn_hash_point(rn_hash_number(hash, poser->ties[i].from.number), poser->ties[i].added.vec2);
    return hash;
}
