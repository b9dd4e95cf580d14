/* Tween: changes any number, vector or colour field over time.
 *
 * A tween keeps its field's path and looks it up in each tick, so that nothing dangles when a component is removed or a
 * live edit replaces a graph. */
#include "runtime/movement/tween.h"
#include "runtime/world/field-path.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

enum {
    MOST_IN_A_CHAIN = 1000,
    SHARED_CHAIN = 0,
};

enum {
    FINISHED
};

typedef struct Tween {
    RnServiceActivity work;
    RnLink link;
    struct Tween *next; /* In its chain, while it runs. */
    unsigned chain;
    double id;
    RnText *path;
    const RnType *type;
    RnValue from, to;
    gint64 elapsed, length; /* Ticks of its object's clock. The delay counts up to 0. */
    gint64 loops;           /* 0 for ever. */
    gint64 born;            /* The pass in which it was made, which does not count. */
    unsigned easing;
    bool yoyo, has_begun;
} Tween;

typedef struct {
    RnLink all; /* Oldest first. Those that have ended stay until the next tick, since an await may yet look at one. */
    /* So that a tween finds its rivals among few: the tweens of globals and services, then those of each object slot.
     */
    GPtrArray *chains;
    double last_id;
} Tweens;

extern const RnDescriptor rn_tween_service;

static Tweens *tweens_of(const RnWorld *world) {
    return rn_world_service(world, &rn_tween_service);
}

static gint64 pass_of(const RnWorld *world) {
    return world->time.now[RN_CLOCK_GAME] + world->time.now[RN_CLOCK_REAL];
}

static unsigned chain_of_object(RnHandle object) {
    return 1 + rn_handle_slot(object);
}

static bool is_shared(const RnFieldPlace *place, const RnObject *object) {
    RnDescriptorKind kind = place->type->descriptor->kind;
    return kind == RN_DESCRIPTOR_SERVICE ||
           (kind == RN_DESCRIPTOR_COMPONENT ? ((RnComponent *)place->holder)->object : object)->global;
}

static Tween *first_in(const Tweens *self, unsigned chain) {
    return chain < self->chains->len ? self->chains->pdata[chain] : NULL;
}

static void end(RnWorld *world, Tween *tween, bool finished) {
    if (!tween->work.activity.running)
        return;
    void **first = &tweens_of(world)->chains->pdata[tween->chain];
    Tween *before = *first;
    while (before != tween && before->next != tween)
        before = before->next;
    if (before == tween)
        *first = tween->next;
    else
        before->next = tween->next;
    if (finished)
        rn_service_emit(world, &rn_tween_service, FINISHED,
                        RN_VALUES(RN_TEXT(tween->path), RN_OBJECT(tween->work.object), RN_NUMBER(tween->id)));
    rn_service_activity_end(world, &tween->work, finished);
}

static void cancel_work(RnWorld *world, RnServiceActivity *work) {
    end(world, (Tween *)work, false);
}

/* Playing */

static void begin(RnWorld *world, Tween *tween, const RnFieldPlace *place) {
    for (Tween *other = first_in(tweens_of(world), tween->chain); other; other = other->next)
        if (other->has_begun && rn_text_equal(other->path, tween->path) &&
            (tween->chain == SHARED_CHAIN || other->work.object.bits == tween->work.object.bits))
            end(world, other, false);
    tween->from = rn_field_place_read(place);
    tween->has_begun = true;
}

static RnValue value_at(const Tween *tween, double progress) {
    return progress == 0 ? tween->from : rn_tween_value(tween->type, tween->from, tween->to, progress);
}

/* A loop shows its last value, and so the next does not show its first. A yoyo retraces its way. */
static double progress_of(const Tween *tween) {
    if (tween->length == 0)
        return !tween->yoyo;
    gint64 lap = tween->length << tween->yoyo, along = tween->elapsed > 0 ? (tween->elapsed - 1) % lap + 1 : 0;
    return rn_ease(tween->easing, (double)MIN(along, 2 * tween->length - along) / (double)tween->length);
}

static bool is_over(const Tween *tween) {
    return tween->length == 0 || (tween->loops > 0 && tween->elapsed / (tween->length << tween->yoyo) >= tween->loops);
}

static void play(RnWorld *world, Tween *tween, RnObject *object) {
    RnFieldPlace place;
    if (tween->elapsed < 0)
        return;
    if (!rn_field_place_find(world, object, rn_text_string(tween->path), &place) ||
        place.field->about.type->kind != tween->type->kind) {
        end(world, tween, false);
        return;
    }
    if (!tween->has_begun)
        begin(world, tween, &place);
    rn_field_place_write(&place, value_at(tween, progress_of(tween)));
    if (is_over(tween))
        end(world, tween, true);
}

static void free_tween(RnWorld *world, Tween *tween) {
    rn_link_remove(&tween->link);
    rn_release(&world->heap, tween->path);
    rn_heap_free(&world->heap, tween, sizeof *tween);
}

static void tick(RnWorld *world, void *state) {
    RN_FOR_EACH (link, &((Tweens *)state)->all) {
        Tween *tween = RN_CONTAINER(link, Tween, link);
        RnObject *object = rn_world_find_object(world, tween->work.object);
        if (!object) {
            end(world, tween, false);
        } else if (tween->work.activity.running && tween->born != pass_of(world) &&
                   world->time.advancing & 1u << object->clock) {
            tween->elapsed++;
            play(world, tween, object);
        }
        if (!tween->work.activity.running)
            free_tween(world, tween);
    }
}

static void init(RnWorld *world, void *state) {
    Tweens *self = state;
    rn_link_init(&self->all);
    self->chains = g_ptr_array_new();
}

static void free_state(RnWorld *world, void *state) {
    Tweens *self = state;
    RN_FOR_EACH (link, &self->all)
        free_tween(world, RN_CONTAINER(link, Tween, link));
    g_ptr_array_unref(self->chains);
}

static guint64 hash_value(guint64 hash, const RnType *type, RnValue value) {
    return type->kind == RN_TYPE_VEC2 ? rn_hash_point(hash, value.vec2) : rn_hash_number(hash, value.number);
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    RN_FOR_EACH (link, &((const Tweens *)state)->all) {
        const Tween *tween = RN_CONTAINER(link, Tween, link);
        hash = rn_hash_mix(rn_hash_mix(rn_hash_number(hash, tween->id), tween->elapsed), tween->length);
        hash = rn_hash_mix(rn_hash_mix(hash, tween->loops), 4 * tween->easing + 2 * tween->yoyo + tween->has_begun);
        hash = rn_hash_mix(rn_hash_mix(hash, g_str_hash(rn_text_string(tween->path))), tween->work.activity.running);
        hash = hash_value(hash_value(hash, tween->type, tween->from), tween->type, tween->to);
    }
    return hash;
}

/* Nodes */

enum {
    TARGET,
    FIELD,
    VALUE,
    SECONDS,
    EASING,
    DELAY,
    LOOPS,
    YOYO,
};

/* Returns false after telling the designer what is wrong. */
static bool find_field(RnWorld *world, RnObject *object, const char *path, const RnType *type, RnFieldPlace *place) {
    if (!rn_field_place_find(world, object, path, place))
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("%s has no field “%.100s”."), rn_object_name(object), path);
    else if (!rn_field_is_writable(place->field))
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("“%s” can be read, but not changed."), path);
    else if (place->field->about.type->kind != type->kind)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET,
                        _("“%s” is of the type %s, and this takes a field of the type %s."), path,
                        RN_TYPE_NAME(place->field->about.type), RN_TYPE_NAME(type));
    else
        return true;
    return false;
}

/* Returns NULL after failing the run. */
static Tween *add_tween(RnWorld *world, unsigned chain) {
    Tweens *self = tweens_of(world);
    unsigned count = 0;
    for (const Tween *other = first_in(self, chain); other; other = other->next)
        count++;
    rn_heap_charge(&world->heap, 64 + 16 * (size_t)count);
    if (count >= MOST_IN_A_CHAIN) {
        rn_world_fail(world, _("The limit of %d tweens on one object has been reached."), MOST_IN_A_CHAIN);
        return NULL;
    }
    Tween *tween = rn_heap_alloc(&world->heap, sizeof *tween);
    if (!tween)
        return NULL;
    *tween = (Tween){.next = first_in(self, chain), .chain = chain, .id = ++self->last_id, .born = pass_of(world)};
    if (chain >= self->chains->len)
        g_ptr_array_set_size(self->chains, (int)chain + 1);
    self->chains->pdata[chain] = tween;
    rn_link_append(&self->all, &tween->link);
    return tween;
}

static void start(RnCall *call, const RnType *type) {
    RnWorld *world = call->context;
    const RnValue *args = call->args;
    RnObject *object = rn_call_check_finite(call) ? rn_target_object(world, args[TARGET].object, true) : NULL;
    RnFieldPlace place;
    rn_heap_charge(call->heap, rn_text_byte_count(args[FIELD].text));
    if (!rn_object_exists(object) || !find_field(world, object, rn_text_string(args[FIELD].text), type, &place))
        return;
    Tween *tween = add_tween(world, is_shared(&place, object) ? SHARED_CHAIN : chain_of_object(object->handle));
    if (!tween)
        return;
    tween->path = rn_retain(args[FIELD].text);
    tween->type = type;
    tween->to = args[VALUE];
    tween->length = rn_ticks_from_seconds(args[SECONDS].number);
    tween->elapsed = -rn_ticks_from_seconds(args[DELAY].number);
    tween->easing = (unsigned)args[EASING].number;
    tween->loops = (gint64)MAX(args[LOOPS].number, 0);
    tween->yoyo = args[YOYO].number != 0;
    rn_service_activity_begin(&tween->work, object, cancel_work);
    call->results[0] = RN_NUMBER(tween->id);
    play(world, tween, object);
}

static void tween_number(RnCall *call) {
    start(call, &rn_type_number);
}

static void tween_point(RnCall *call) {
    start(call, &rn_type_vec2);
}

static void tween_color(RnCall *call) {
    start(call, &rn_type_color);
}

static Tween *find_by_id(RnCall *call) {
    const RnLink *all = &tweens_of(call->context)->all;
    for (const RnLink *link = all->previous; link != all; link = link->previous) {
        Tween *tween = RN_CONTAINER(link, Tween, link);
        call->heap->budget--;
        if (tween->id <= call->args[0].number)
            return tween->id == call->args[0].number ? tween : NULL;
    }
    return NULL;
}

static void cancel(RnCall *call) {
    Tween *tween = find_by_id(call);
    if (tween)
        end(call->context, tween, false);
}

static void is_running(RnCall *call) {
    const Tween *tween = find_by_id(call);
    call->results[0] =
        RN_BOOL(tween && tween->work.activity.running && rn_world_find_object(call->context, tween->work.object));
}

/* Goes through the tweens of the call's object and field. Returns whether there were any. */
static bool visit(RnCall *call, bool cancels) {
    RnHandle object = call->args[TARGET].object;
    const RnText *path = call->args[FIELD].text;
    const unsigned chains[] = {chain_of_object(object), SHARED_CHAIN};
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(chains); i++) {
        for (Tween *tween = first_in(tweens_of(call->context), chains[i]); tween; tween = tween->next) {
            bool is_its = tween->work.object.bits == object.bits;
            call->heap->budget--;
            if (rn_length(path) == 0 ? !is_its
                                     : !rn_text_equal(tween->path, path) || (!is_its && chains[i] != SHARED_CHAIN))
                continue;
            found |= rn_world_find_object(call->context, tween->work.object) != NULL;
            if (cancels)
                end(call->context, tween, false);
        }
    }
    return found;
}

static void cancel_all(RnCall *call) {
    visit(call, true);
}

static void is_tweening(RnCall *call) {
    call->results[0] = RN_BOOL(visit(call, false));
}

#define OBJECT \
    { "object", N_("Object"), NULL, &rn_type_object, .default_text = "self" }
#define ANY_FIELD \
    { "field", N_("Field"), N_("Empty means any."), &rn_type_text, .hint = RN_HINT_FIELD }
#define ID \
    { "tween", N_("Tween"), N_("The number that tells one tween from the others."), &rn_type_number }
// clang-format off
#define TWEENS(field_hint, field, type) \
    .flags = RN_MEMBER_TIMED, \
    .parameters = RN_PARAMETERS( \
        OBJECT, \
        {"field", N_("Field"), N_("One of the object, of its components, of a global or of a service."), \
         &rn_type_text, .hint = (field_hint), .default_text = (field)}, \
        {"to", N_("To"), NULL, (type)}, \
        {"seconds", N_("Duration"), NULL, &rn_type_number, RN_UNIT_SECONDS, .maximum = 1e9, .default_number = 0.5}, \
        RN_PARAMETER_EASING("easeOutQuad"), \
        {"delay", N_("Delay"), N_("It starts from the value that the field has after this."), &rn_type_number, \
         RN_UNIT_SECONDS, .maximum = 1e9}, \
        {"loops", N_("Loops"), N_("How many times it plays. 0 is for ever."), &rn_type_number, \
         .hint = RN_HINT_INTEGER, .maximum = 1e9, .default_number = 1}, \
        {"yoyo", N_("Yoyo"), N_("Each loop goes there and back, and so takes twice the duration."), &rn_type_bool}), \
    .results = RN_PARAMETERS(ID)
// clang-format on

static const RnMember members[] = {
    {"to", N_("Tween Number"), N_("Changes a number field to a value over time, in place of any tween that it has."),
     "animate fade ease glide interpolate", TWEENS(RN_HINT_NUMBER_FIELD, "x", &rn_type_number), .call = tween_number},
    {"toVector", N_("Tween Vector"), N_("Changes a vector field, such as a position or a scale, over time."),
     "animate move slide grow ease", TWEENS(RN_HINT_VEC2_FIELD, "position", &rn_type_vec2), .call = tween_point},
    {"toColor", N_("Tween Colour"), N_("Changes a colour field over time."), "animate fade tint color ease",
     TWEENS(RN_HINT_COLOR_FIELD, "spriteRenderer.tint", &rn_type_color), .call = tween_color},
    {"cancel", N_("Cancel Tween"), N_("Stops one tween where it is."), "stop kill", .parameters = RN_PARAMETERS(ID),
     .call = cancel},
    {"cancelAll", N_("Cancel Tweens of Object"), N_("Stops the tweens of an object, or of one field, where they are."),
     "stop kill", .parameters = RN_PARAMETERS(OBJECT, ANY_FIELD), .call = cancel_all},
    {"isRunning", N_("Tween Is Running"), N_("Whether a tween is under way, or waiting out its delay."), NULL,
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(ID), .call = is_running},
    {"isTweening", N_("Is Tweening"), N_("Whether an object, or one field, has a tween that has not ended."), NULL,
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(OBJECT, ANY_FIELD), .call = is_tweening},
    {0},
};

static const RnEvent events[] = {
    [FINISHED] = {"finished", N_("Tween Finished"), N_("A tween has reached its end. One that is cancelled does not."),
                  "complete done",
                  RN_PARAMETERS({"field", N_("Field"), NULL, &rn_type_text, .hint = RN_HINT_FIELD},
                                {"object", N_("Object"), NULL, &rn_type_object}, ID),
                  1},
    {0},
};

const RnDescriptor rn_tween_service = {
    .id = "Tween",
    .label = N_("Tween"),
    .help = N_("Changes any number, vector or colour field smoothly over time."),
    .category = N_("Motion"),
    .icon = "media-seek-forward-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
    .events = events,
    .size = sizeof(Tweens),
    .service_hooks = &(const RnServiceHooks){.init = init, .tick = tick, .hash = hash_state, .free = free_state},
};
