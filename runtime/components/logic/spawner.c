#include "runtime/components/combat/spawning.h"
#include "runtime/world/state.h"

typedef struct {
    RnComponent base;
    RnText *prefab;
    double interval, limit, most_alive, count;
    RnVec2 offset, area;
    bool auto_start, spawns_on_start;
    bool was_driven; /* An action came before its start, and has the last word. */
    RnActivity spawning;
    gint64 last_at; /* When the interval that is under way began. */
    RnList *alive;
} Spawner;

enum {
    SPAWNED,
    FINISHED,
    REFUSED,
    CLEARED
};

static bool is_spent(const Spawner *self) {
    return self->limit > 0 && self->count >= self->limit;
}

static bool is_crowded(const Spawner *self) {
    return self->most_alive > 0 && rn_length(self->alive) >= self->most_alive;
}

static void finish(Spawner *self) {
    rn_component_emit(&self->base, FINISHED, RN_VALUES(RN_NUMBER(self->count)));
    rn_activity_end(&self->base, &self->spawning, true);
}

static RnVec2 choose_place(const Spawner *self) {
    RnWorld *world = self->base.object->world;
    RnVec2 place = rn_vec2_add(rn_object_world_position(self->base.object), self->offset);
    place.x += self->area.x > 0 ? (rn_world_roll(world) - 0.5) * self->area.x : 0;
    place.y += self->area.y > 0 ? (rn_world_roll(world) - 0.5) * self->area.y : 0;
    return place;
}

/* Only what comes into being counts towards the limit. */
static RnObject *spawn(Spawner *self) {
    RnSpawnRefusal refusal = self->base.active ? RN_SPAWN_LIMIT : RN_SPAWN_DISABLED;
    bool may_spawn = self->base.active && !is_spent(self) && !is_crowded(self);
    RnVec2 place = may_spawn ? choose_place(self) : (RnVec2){0};
    RnObject *object = may_spawn ? rn_component_spawn(&self->base, self->prefab, place, &refusal) : NULL;
    if (!object) {
        rn_component_emit(&self->base, REFUSED, RN_VALUES(RN_NUMBER(refusal), RN_TEXT(self->prefab)));
        return NULL;
    }
    rn_list_append(rn_component_heap(&self->base), &self->alive, &rn_type_object, RN_OBJECT(object->handle));
    rn_component_emit(&self->base, SPAWNED,
                      RN_VALUES(RN_TEXT(self->prefab), RN_NUMBER(place.x), RN_NUMBER(place.y), RN_NUMBER(++self->count),
                                RN_OBJECT(object->handle)));
    if (is_spent(self))
        finish(self);
    return object;
}

static void start_spawning(void *holder, RnCall *call) {
    Spawner *self = holder;
    bool was_running = self->spawning.running;
    self->was_driven = true;
    if (is_spent(self))
        return;
    rn_activity_begin(&self->base, &self->spawning);
    if (was_running)
        return;
    self->last_at = rn_component_now(&self->base);
    if (self->spawns_on_start && !is_crowded(self))
        spawn(self);
}

static void stop(void *holder, RnCall *call) {
    Spawner *self = holder;
    self->was_driven = true;
    rn_activity_end(&self->base, &self->spawning, false);
}

static void cancel(RnComponent *component) {
    stop(component, NULL);
}

static void start(RnComponent *component) {
    Spawner *self = (Spawner *)component;
    if (self->auto_start && !self->was_driven)
        start_spawning(self, NULL);
}

static bool exists(const Spawner *self, uint32_t index) {
    return rn_world_find_object(self->base.object->world, self->alive->items[index].object);
}

static void forget_the_gone(Spawner *self) {
    RnHeap *heap = rn_component_heap(&self->base);
    uint32_t length = rn_length(self->alive), kept = 0;
    while (kept < length && exists(self, kept))
        kept++;
    if (kept == length || !rn_list_own(heap, &self->alive))
        return;
    for (uint32_t i = kept + 1; i < length; i++)
        if (exists(self, i))
            self->alive->items[kept++] = self->alive->items[i];
    rn_list_remove(heap, &self->alive, kept, length - kept);
    if (kept == 0 && !self->spawning.running)
        rn_component_emit(&self->base, CLEARED, NULL);
}

static gint64 ticks_left(const Spawner *self) {
    return self->last_at + MAX(rn_ticks_from_seconds(self->interval), 1) - rn_component_now(&self->base);
}

static void tick(RnComponent *component) {
    Spawner *self = (Spawner *)component;
    /* Its limit may have been lowered. */
    if (self->spawning.running && is_spent(self))
        finish(self);
    forget_the_gone(self);
    if (!self->spawning.running || (ticks_left(self) > 0 && !is_crowded(self)))
        return;
    /* While it is crowded its interval does not run, so that the fallen are not replaced at once. */
    self->last_at = rn_component_now(component);
    if (!is_crowded(self))
        spawn(self);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Spawner *self = (const Spawner *)component;
    if (event == REFUSED)
        return g_strdup(_("It has refused nothing."));
    if (event == FINISHED && self->limit == 0)
        return g_strdup(_("It has no Limit, so it never finishes."));
    if (event == CLEARED && self->spawning.running)
        return g_strdup(_("It is still spawning."));
    if (event == CLEARED || is_crowded(self))
        return g_strdup_printf(_("Of what it spawned, this many have yet to be destroyed: %u."),
                               rn_length(self->alive));
    if (is_spent(self))
        return g_strdup(_("It has reached its Limit. Use Reset Spawner."));
    if (!self->spawning.running)
        return g_strdup(_("The spawner is not running. Turn on Start by Itself, or use Start Spawner."));
    return g_strdup_printf(_("Its next spawn is in %.2f s."), (double)ticks_left(self) / RN_TICKS_PER_SECOND);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, (guint64)((const Spawner *)component)->last_at);
}

static void reset(void *self, RnCall *call) {
    ((Spawner *)self)->count = 0;
}

static void spawn_now(void *self, RnCall *call) {
    call->results[0] = RN_OBJECT(rn_object_handle(spawn(self)));
}

static void start_wave(void *holder, RnCall *call) {
    Spawner *self = holder;
    stop(self, NULL);
    rn_component_set_text(&self->base, &self->prefab, call->args[0].text);
    self->limit = call->args[1].number;
    self->interval = call->args[2].number;
    self->count = 0;
    start_spawning(self, NULL);
}

static RnValue get_running(void *self) {
    return RN_BOOL(((Spawner *)self)->spawning.running);
}

static void is_spawning(void *self, RnCall *call) {
    call->results[0] = get_running(self);
}

#define AT(member) .offset = offsetof(Spawner, member)
#define PREFAB \
    { "prefab", N_("Prefab"), N_("What it spawns."), &rn_type_asset, .hint = RN_HINT_PREFAB }
#define INTERVAL                                                                                      \
    {                                                                                                 \
        "interval", N_("Interval"), N_("The time between spawns."), &rn_type_number, RN_UNIT_SECONDS, \
            .maximum = INFINITY, .default_number = 1.5                                                \
    }
#define WHOLE &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = INFINITY
#define PIXELS &rn_type_number, RN_UNIT_PIXELS

static const char place[] = N_("Place");

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {PREFAB, AT(prefab)},
    {INTERVAL, AT(interval)},
    {{"autoStart", N_("Start by Itself"), N_("It starts spawning when its object starts."), &rn_type_bool,
      .default_number = true},
     AT(auto_start)},
    {{"spawnOnStart", N_("Spawn at Once"), N_("The first comes as it starts, and not an interval later."),
      &rn_type_bool},
     AT(spawns_on_start)},
    {{"limit", N_("Limit"), N_("It finishes after this many. 0 means never."), WHOLE}, AT(limit)},
    {{"maxAlive", N_("Most at Once"), N_("It waits while this many of its spawns exist. 0 means any number."), WHOLE},
     AT(most_alive)},
    {{"offsetX", N_("Offset X"), N_("How far to the right of its object they appear."), PIXELS}, place, AT(offset.x)},
    {{"offsetY", N_("Offset Y"), N_("How far below its object they appear."), PIXELS}, place, AT(offset.y)},
    {{"areaWidth", N_("Area Width"), N_("They appear at random in a box of this width."), PIXELS, .maximum = 1e6},
     place,
     AT(area.x)},
    {{"areaHeight", N_("Area Height"), N_("They appear at random in a box of this height."), PIXELS, .maximum = 1e6},
     place,
     AT(area.y)},
    {{"running", N_("Running"), N_("Whether it is spawning."), &rn_type_bool}, .output = true, .get = get_running},
    {{"spawnCount", N_("Spawn Count"), N_("How many it has spawned since it was last reset."), &rn_type_number},
     AT(count),
     .output = true},
    {{"alive", N_("Spawns"), N_("Those of its spawns that existed at its last turn, oldest first."),
      RN_LIST_OF(&rn_type_object)},
     AT(alive),
     .output = true},
    {{0}},
};

#define OBJECT \
    { "object", N_("Object"), NULL, &rn_type_object }
#define COUNT \
    { "count", N_("Count"), NULL, &rn_type_number }

static const RnMember members[] = {
    {"start", N_("Start Spawner"), N_("Spawns at each interval, up to its limit."), NULL, .flags = RN_MEMBER_TIMED,
     .act = start_spawning},
    {"startWave", N_("Start Wave"), N_("Starts afresh, with another prefab, limit and interval."), "enemies",
     .flags = RN_MEMBER_TIMED,
     RN_PARAMETERS(PREFAB, {"count", N_("Count"), NULL, WHOLE, .minimum = 1, .default_number = 5}, INTERVAL),
     .act = start_wave},
    {"stop", N_("Stop Spawner"), N_("Stops spawning, and keeps the count."), "pause", .act = stop},
    {"reset", N_("Reset Spawner"), N_("Sets the count to zero, for a fresh limit."), NULL, .act = reset},
    {"spawnNow", N_("Spawn Now"), N_("Spawns one at once, if its limits allow."), "create",
     .results = RN_PARAMETERS(OBJECT), spawn_now},
    {"isSpawning", N_("Is Spawning"), N_("Whether it is running."), NULL, RN_MEMBER_CONDITION, .act = is_spawning},
    {0},
};

static const RnEvent events[] = {
    [SPAWNED] = {"spawned", N_("Spawned"), N_("It has spawned an object."), NULL,
                 RN_PARAMETERS(PREFAB, RN_PARAMETERS_XY(RN_UNIT_PIXELS), COUNT, OBJECT)},
    [FINISHED] = {"finished", N_("Spawner Finished"), N_("It has spawned the last that its limit allows."), "done",
                  RN_PARAMETERS(COUNT)},
    [REFUSED] = {"spawnRefused", N_("Spawn Refused"), N_("It could not spawn, and has counted nothing."), NULL,
                 RN_PARAMETERS({"reason", N_("Reason"), NULL, &rn_type_text, .choices = rn_spawn_refusals}, PREFAB)},
    [CLEARED] = {"cleared", N_("Wave Cleared"), N_("It has stopped, and the last of its spawns has been destroyed."),
                 "defeated"},
    {0},
};

const RnDescriptor rn_spawner_component = {
    .id = "spawner",
    .label = N_("Spawner"),
    .help = N_("Spawns a prefab again and again: waves of enemies, obstacles or pickups."),
    .category = N_("Control"),
    .icon = "edit-copy-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"offsetX", "offsetY", RN_GIZMO_POINT, RN_SPACE_UPRIGHT},
                        {"areaWidth", "areaHeight", RN_GIZMO_BOX, RN_SPACE_UPRIGHT, "offsetX", "offsetY"}),
    .cautions = RN_CAUTIONS({N_("Choose a prefab for it to spawn."), "{\"prefab\": \"\", \"autoStart\": true}"}),
    .size = sizeof(Spawner),
    .hooks =
        &(const RnComponentHooks){
            .start = start, .tick = tick, .cancel = cancel, .hash = hash_state, .explain_silence = explain_silence},
};
