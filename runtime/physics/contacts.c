/* Contacts are kept for each pair of objects, however many pieces they are made of, and what is announced is how a
 * pair differs from before. So a body that is rebuilt while it touches another does not seem to let go. */
#include "runtime/physics/contacts.h"

#include "runtime/physics/limbs.h"
#include "runtime/world/state.h"

typedef struct {
    RnLink link; /* In the body's list. */
    RnBody *body;
    RnContact *contact;
} End;

struct RnContact {
    End ends[2];
    RnContact *next; /* In its bucket. */
    RnLink changed;
    unsigned pieces; /* Pairs of pieces that the solver has touching. */
    bool overlaps;   /* They touch, and neither is dynamic. */
    bool presses;    /* They touch, and one is soft. */
    bool began;      /* They have touched since the last announcement, if only for a bounce. */
    bool announced;
    RnVec2 point, normal; /* The normal points from the first to the second. */
};

static End *far_end(const End *end) {
    return &end->contact->ends[end == end->contact->ends];
}

/* Where a pair's contact is linked in, or would be. GLib's tables allocate now and then as entries come and go. */
static RnContact **place_of(const RnPhysics *physics, const RnBody *a, const RnBody *b) {
    guint64 first = a->object->serial, second = b->object->serial;
    guint64 hash = rn_hash_mix(rn_hash_mix(0, MIN(first, second)), MAX(first, second));
    RnContact **place = &physics->buckets[hash % physics->bucket_count];
    for (; *place; place = &(*place)->next) {
        const End *ends = (*place)->ends;
        if ((ends[0].body == a && ends[1].body == b) || (ends[0].body == b && ends[1].body == a))
            break;
    }
    return place;
}

static void grow_buckets(RnPhysics *physics) {
    g_autofree RnContact **old = physics->buckets;
    unsigned old_count = physics->bucket_count;
    physics->bucket_count = 2 * old_count + 63;
    physics->buckets = g_new0(RnContact *, physics->bucket_count);
    for (unsigned i = 0; i < old_count; i++) {
        for (RnContact *contact = old[i], *next; contact; contact = next) {
            next = g_steal_pointer(&contact->next);
            *place_of(physics, contact->ends[0].body, contact->ends[1].body) = contact;
        }
    }
}

void rn_contacts_init(RnPhysics *physics) {
    rn_link_init(&physics->changed);
    rn_pool_init(&physics->contact_pool, sizeof(RnContact));
    grow_buckets(physics);
}

void rn_contacts_clear(RnPhysics *physics) {
    rn_pool_clear(&physics->contact_pool);
    g_free(physics->buckets);
}

static RnContact *add_contact(RnPhysics *physics, RnBody *a, RnBody *b) {
    RnContact *contact = rn_pool_take(&physics->contact_pool);
    *contact = (RnContact){.ends = {{.body = a, .contact = contact}, {.body = b, .contact = contact}}};
    rn_link_init(&contact->changed);
    if (++physics->contact_count > physics->bucket_count)
        grow_buckets(physics);
    *place_of(physics, a, b) = contact;
    for (End *end = contact->ends; end < contact->ends + 2; end++)
        rn_link_append(&end->body->contacts, &end->link);
    return contact;
}

static void mark_changed(RnPhysics *physics, RnContact *contact) {
    if (rn_link_is_alone(&contact->changed))
        rn_link_append(&physics->changed, &contact->changed);
}

static RnContact *begin(RnPhysics *physics, const RnSimContact *report) {
    RnContact *contact = *place_of(physics, report->first, report->second);
    if (!contact)
        contact = add_contact(physics, report->first, report->second);
    if (!contact->began && !contact->announced) {
        double sense = contact->ends[0].body == report->first ? 1 : -1;
        contact->began = true;
        contact->point = report->point;
        contact->normal = (RnVec2){sense * report->normal.x, sense * report->normal.y};
    }
    mark_changed(physics, contact);
    return contact;
}

void rn_contacts_note(void *physics, const RnSimContact *contact) {
    if (rn_limbs_take_contact(contact))
        return;
    if (contact->begins) {
        begin(physics, contact)->pieces++;
        return;
    }
    RnContact *ended = *place_of(physics, contact->first, contact->second);
    ended->pieces--;
    mark_changed(physics, ended);
}

/* Walls that stand side by side are not news. */
static void note_overlap(void *physics, const RnSimContact *report) {
    const RnBody *a = report->first, *b = report->second;
    if (a->sensor || b->sensor || a->has_moved || b->has_moved)
        begin(physics, report)->overlaps = true;
}

void rn_contacts_find_overlaps(RnPhysics *physics, RnBody *body) {
    RN_FOR_EACH (link, &body->contacts) {
        RnContact *contact = RN_CONTAINER(link, End, link)->contact;
        if (contact->overlaps)
            mark_changed(physics, contact);
        contact->overlaps = false;
    }
    rn_sim_body_find_overlaps(body->sim, note_overlap, physics);
}

void rn_contacts_release(RnPhysics *physics, RnBody *body) {
    RN_FOR_EACH (link, &body->contacts) {
        RnContact *contact = RN_CONTAINER(link, End, link)->contact;
        if (contact->presses)
            mark_changed(physics, contact);
        contact->presses = false;
    }
}

void rn_contacts_press(RnPhysics *physics, const RnSimContact *contact) {
    begin(physics, contact)->presses = true;
}

static void tell(const End *end, bool started) {
    const RnContact *contact = end->contact;
    RnObject *object = end->body->object;
    double sense = end == contact->ends ? -1 : 1;
    const RnTouch touch = {
        .other = far_end(end)->body->object,
        .started = started,
        .sensor = contact->ends[0].body->sensor || contact->ends[1].body->sensor,
        .point = contact->point,
        .normal = {sense * contact->normal.x, sense * contact->normal.y},
    };
    for (RnComponent *component = object->components; component; component = component->next)
        if (component->type->hooks->touch && rn_object_exists(object))
            component->type->hooks->touch(component, &touch);
}

static void announce(RnContact *contact, bool started) {
    contact->announced = started;
    for (End *end = contact->ends; end < contact->ends + 2; end++)
        end->body->touch_count += started ? 1 : -1;
    bool is_first_older = contact->ends[0].body->object->serial < contact->ends[1].body->object->serial;
    tell(&contact->ends[!is_first_older], started);
    tell(&contact->ends[is_first_older], started);
}

static void end_contact(RnPhysics *physics, RnContact *contact) {
    if (contact->announced)
        announce(contact, false);
    rn_link_remove(&contact->changed);
    for (End *end = contact->ends; end < contact->ends + 2; end++)
        rn_link_remove(&end->link);
    *place_of(physics, contact->ends[0].body, contact->ends[1].body) = contact->next;
    physics->contact_count--;
    rn_pool_give(&physics->contact_pool, contact);
}

bool rn_physics_announce_next(RnWorld *world) {
    RnPhysics *physics = world->physics;
    if (rn_link_is_alone(&physics->changed) || !(world->time.advancing & 1u << RN_CLOCK_GAME))
        return false;
    RnContact *contact = RN_CONTAINER(physics->changed.next, RnContact, changed);
    if (contact->began) {
        /* It stays in the list, in case it has ended already. */
        contact->began = false;
        announce(contact, true);
    } else if (contact->pieces > 0 || contact->overlaps || contact->presses) {
        rn_link_remove(&contact->changed);
    } else {
        end_contact(physics, contact);
    }
    return true;
}

void rn_contacts_drop(RnPhysics *physics, RnBody *body) {
    RN_FOR_EACH (link, &body->contacts)
        end_contact(physics, RN_CONTAINER(link, End, link)->contact);
}

RnObject *rn_body_find_touching(const RnObject *object, bool (*test)(const RnObject *other, const void *data),
                                const void *data) {
    if (!object->body)
        return NULL;
    RN_FOR_EACH (link, &object->body->contacts) {
        const End *end = RN_CONTAINER(link, End, link);
        RnObject *other = far_end(end)->body->object;
        if (end->contact->announced && rn_object_exists(other) && test(other, data))
            return other;
    }
    return NULL;
}
