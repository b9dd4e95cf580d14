/* Pool: counts and caps the copies of a prefab.
 *
 * Every destroyed object's memory is reused already, and a spawn only copies bytes into it. Parking objects would save
 * nothing, and would let stale handles and state through. So a copy that is taken is always as new. */
#include "runtime/world/state.h"

/* In the order of the choices. */
typedef enum {
    RECYCLE_OLDEST,
    REFUSE,
} WhenFull;

enum {
    SPAWNED,
    DESPAWNED,
};

/* One prefab's. */
typedef struct {
    RnText *prefab;
    RnLink copies;    /* Oldest first. */
    unsigned maximum; /* 0 for none. */
    WhenFull when_full;
    unsigned in_use, peak;
    guint64 taken, recycled, refused;
} Stock;

typedef struct {
    RnLink link;
    Stock *stock;
    RnObject *object;
} Copy;

typedef struct {
    GPtrArray *stocks;
    GHashTable *stocks_by_path;
    GPtrArray *copies_by_slot; /* By the index in an object's handle. */
    RnPool memory;             /* Of Copy. */
} Pools;

extern const RnDescriptor rn_pool_service;

static Pools *pools_of(const RnCall *call) {
    return rn_world_service(call->context, &rn_pool_service);
}

static unsigned slot_of(const RnObject *object) {
    return rn_handle_slot(object->handle);
}

static Copy *copy_of(const Pools *self, const RnObject *object) {
    return slot_of(object) < self->copies_by_slot->len ? self->copies_by_slot->pdata[slot_of(object)] : NULL;
}

static Stock *stock_of(RnCall *call, const RnSceneTemplate *prefab) {
    Pools *self = pools_of(call);
    Stock *stock = g_hash_table_lookup(self->stocks_by_path, prefab->path);
    if (stock)
        return stock;
    stock = g_new0(Stock, 1);
    stock->prefab = rn_retain(call->args[0].text);
    rn_link_init(&stock->copies);
    g_ptr_array_add(self->stocks, stock);
    g_hash_table_insert(self->stocks_by_path, (char *)prefab->path, stock);
    return stock;
}

static void lose_object(RnWorld *world, void *state, RnObject *object) {
    Pools *self = state;
    Copy *copy = copy_of(self, object);
    if (!copy)
        return;
    rn_service_emit(world, &rn_pool_service, DESPAWNED,
                    RN_VALUES(RN_TEXT(copy->stock->prefab), RN_OBJECT(object->handle)));
    copy->stock->in_use--;
    self->copies_by_slot->pdata[slot_of(object)] = NULL;
    rn_link_remove(&copy->link);
    rn_pool_give(&self->memory, copy);
}

static void leave_scene(RnWorld *world, void *state) {
    Pools *self = state;
    for (unsigned i = 0; i < self->stocks->len; i++) {
        Stock *stock = self->stocks->pdata[i];
        rn_link_init(&stock->copies);
        stock->in_use = 0;
    }
    g_ptr_array_set_size(self->copies_by_slot, 0);
    rn_pool_clear(&self->memory);
}

static void init(RnWorld *world, void *state) {
    Pools *self = state;
    self->stocks = g_ptr_array_new_with_free_func(g_free);
    self->stocks_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    self->copies_by_slot = g_ptr_array_new();
    rn_pool_init(&self->memory, sizeof(Copy));
}

static void free_state(RnWorld *world, void *state) {
    Pools *self = state;
    for (unsigned i = 0; i < self->stocks->len; i++)
        rn_release(&world->heap, ((Stock *)self->stocks->pdata[i])->prefab);
    g_ptr_array_unref(self->stocks);
    g_hash_table_unref(self->stocks_by_path);
    g_ptr_array_unref(self->copies_by_slot);
    rn_pool_clear(&self->memory);
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const GPtrArray *stocks = ((const Pools *)state)->stocks;
    for (unsigned i = 0; i < stocks->len; i++) {
        const Stock *stock = stocks->pdata[i];
        const guint64 numbers[] = {stock->maximum, stock->when_full, stock->in_use, stock->peak,
                                   stock->taken,   stock->recycled,  stock->refused};
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++)
            hash = rn_hash_mix(hash, numbers[k]);
    }
    return hash;
}

/* Taking and releasing */

static void recycle_down_to(Stock *stock, unsigned count) {
    while (stock->in_use > count) {
        stock->recycled++;
        rn_object_destroy(RN_CONTAINER(stock->copies.next, Copy, link)->object);
    }
}

static void enrol(Pools *self, Stock *stock, RnObject *object) {
    Copy *copy = rn_pool_take(&self->memory);
    *copy = (Copy){.stock = stock, .object = object};
    rn_link_append(&stock->copies, &copy->link);
    if (slot_of(object) >= self->copies_by_slot->len)
        g_ptr_array_set_size(self->copies_by_slot, (int)slot_of(object) + 1);
    self->copies_by_slot->pdata[slot_of(object)] = copy;
    stock->taken++;
    stock->in_use++;
    stock->peak = MAX(stock->peak, stock->in_use);
}

static void take(RnCall *call) {
    const RnSceneTemplate *prefab = rn_call_check_finite(call) ? rn_call_template(call, true) : NULL;
    if (!prefab)
        return;
    Stock *stock = stock_of(call, prefab);
    bool is_full = stock->maximum > 0 && stock->in_use >= stock->maximum;
    if (is_full && stock->when_full == REFUSE) {
        stock->refused++;
        return;
    }
    if (is_full)
        recycle_down_to(stock, stock->maximum - 1);
    RnObject *object = rn_world_spawn(call->context, prefab, (RnVec2){call->args[1].number, call->args[2].number});
    if (!object)
        return;
    enrol(pools_of(call), stock, object);
    rn_target_set_parent(object, call->args[3].object, false);
    call->results[0] = RN_OBJECT(object->handle);
    rn_service_emit(call->context, &rn_pool_service, SPAWNED,
                    RN_VALUES(RN_TEXT(stock->prefab), RN_OBJECT(object->handle)));
}

/* Two runs that both release a copy in one tick have done nothing wrong. */
static void release(RnCall *call) {
    RnObject *object = rn_target_object(call->context, call->args[0].object, false);
    if (rn_object_exists(object) && copy_of(pools_of(call), object))
        rn_object_destroy(object);
    else if (rn_object_exists(object))
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET,
                        _("%s was not taken from a pool. Use Destroy for it."), rn_object_name(object));
}

static void release_all(RnCall *call) {
    const RnSceneTemplate *prefab = rn_call_template(call, true);
    Stock *stock = prefab ? stock_of(call, prefab) : NULL;
    while (stock && stock->in_use > 0)
        rn_object_destroy(RN_CONTAINER(stock->copies.next, Copy, link)->object);
}

static void is_pooled(RnCall *call) {
    const RnObject *object = rn_world_find_object(call->context, call->args[0].object);
    call->results[0] = RN_BOOL(object && copy_of(pools_of(call), object));
}

static void set_maximum(RnCall *call) {
    const RnSceneTemplate *prefab = rn_call_check_finite(call) ? rn_call_template(call, true) : NULL;
    if (!prefab)
        return;
    Stock *stock = stock_of(call, prefab);
    stock->maximum = (unsigned)call->args[1].number;
    stock->when_full = (WhenFull)call->args[2].number;
    if (stock->maximum > 0 && stock->when_full == RECYCLE_OLDEST)
        recycle_down_to(stock, stock->maximum);
}

static void stats(RnCall *call) {
    const RnSceneTemplate *prefab = rn_call_template(call, true);
    const Stock *stock = prefab ? g_hash_table_lookup(pools_of(call)->stocks_by_path, prefab->path) : NULL;
    if (stock)
        memcpy(call->results,
               RN_VALUES(RN_NUMBER(stock->in_use), RN_NUMBER(stock->peak), RN_NUMBER((double)stock->taken),
                         RN_NUMBER((double)stock->recycled), RN_NUMBER((double)stock->refused)),
               5 * sizeof(RnValue));
}

/* Prewarming */

static void make_room(GPtrArray *array, unsigned more) {
    unsigned length = array->len;
    g_ptr_array_set_size(array, (int)(length + more));
    g_ptr_array_set_size(array, (int)length);
}

static void reserve(RnPool *pool, unsigned count) {
    void *chain = NULL;
    for (unsigned i = 0; i < count; i++) {
        void **item = memset(rn_pool_take(pool), 0, pool->item_size);
        *item = chain;
        chain = item;
    }
    while (chain) {
        void *next = *(void **)chain;
        rn_pool_give(pool, chain);
        chain = next;
    }
}

static void reserve_components(const RnWorld *world, const RnSceneTemplate *prefab, unsigned copies) {
    const GPtrArray *types = world->components.types;
    g_autofree unsigned *counts = g_new0(unsigned, types->len);
    for (unsigned i = 0; i < prefab->objects->len; i++) {
        const GPtrArray *images = g_array_index(prefab->objects, RnObjectTemplate, i).images;
        for (unsigned k = 0; k < images->len; k++)
            counts[((RnImage *)images->pdata[k])->type->index] += copies;
    }
    for (unsigned i = 0; i < types->len; i++) {
        RnComponentType *type = types->pdata[i];
        reserve(&type->pool, counts[i]);
        make_room(type->instances, counts[i]);
    }
}

static void prewarm(RnCall *call) {
    RnWorld *world = call->context;
    const RnSceneTemplate *prefab = rn_call_check_finite(call) ? rn_call_template(call, true) : NULL;
    if (!prefab)
        return;
    unsigned count = (unsigned)call->args[1].number;
    count -= MIN(count, stock_of(call, prefab)->in_use);
    size_t objects = (size_t)count * prefab->objects->len;
    if (objects > RN_MAX_OBJECTS || count * prefab->bytes > world->heap.limit) {
        rn_world_fail(world, _("So many copies would be over the limit of %d objects or %d MiB."), RN_MAX_OBJECTS,
                      RN_MAX_VALUE_BYTES >> 20);
        return;
    }
    rn_heap_charge(call->heap, 1024 + count * prefab->bytes + objects * sizeof(RnObject));
    reserve(&pools_of(call)->memory, count);
    reserve(&world->objects.pool, (unsigned)objects);
    make_room(world->objects.all, (unsigned)objects);
    reserve_components(world, prefab, count);
}

#define PREFAB \
    { "prefab", N_("Prefab"), NULL, &rn_type_asset, .hint = RN_HINT_PREFAB }
#define COPIES(help, initial)                                                                              \
    {                                                                                                      \
        "count", N_("Count"), (help), &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = RN_MAX_OBJECTS, \
                                                       .default_number = (initial)                         \
    }
#define OBJECT(initial) \
    { "object", N_("Object"), NULL, &rn_type_object, .default_text = (initial) }

static const RnMember members[] = {
    {"take", N_("Take from Pool"),
     N_("Spawns a fresh copy of a prefab, and counts it. Gives none if the pool is full and refuses."),
     "spawn create reuse bullet",
     .parameters = RN_PARAMETERS(PREFAB, RN_PARAMETERS_HERE,
                                 {"parent", N_("Parent"), N_("X and Y are measured from it."), &rn_type_object}),
     .results = RN_PARAMETERS(OBJECT(NULL)), .call = take},
    {"release", N_("Release to Pool"), N_("Destroys a copy, which frees its place. Destroy does the same."),
     "despawn return", .parameters = RN_PARAMETERS(OBJECT("self")), .call = release},
    {"releaseAll", N_("Release All to Pool"), N_("Destroys every copy that was taken of a prefab."), "despawn clear",
     .parameters = RN_PARAMETERS(PREFAB), .call = release_all},
    {"prewarm", N_("Prewarm Pool"), N_("Reads a prefab and sets memory aside now, ahead of a burst of copies."),
     "preload reserve", .parameters = RN_PARAMETERS(PREFAB, COPIES(NULL, 32)), .call = prewarm},
    {"setMaximum", N_("Set Pool Maximum"), N_("Limits how many copies of a prefab can be taken at once."),
     "cap limit size",
     .parameters = RN_PARAMETERS(
         PREFAB, COPIES(N_("0 is no limit."), 32),
         {"whenFull", N_("When Full"), NULL, &rn_type_text, .choices = RN_CHOICES("recycleOldest", "refuse")}),
     .call = set_maximum},
    {"stats", N_("Pool Statistics"), N_("How a prefab’s pool has been used since the game began."), "count",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(PREFAB),
     .results =
         RN_PARAMETERS({"inUse", N_("In Use"), NULL, &rn_type_number},
                       {"peak", N_("Peak"), N_("The most that have been in use at once."), &rn_type_number},
                       {"taken", N_("Taken"), NULL, &rn_type_number},
                       {"recycled", N_("Recycled"), N_("Those destroyed to keep within the maximum."), &rn_type_number},
                       {"refused", N_("Refused"), NULL, &rn_type_number}),
     .call = stats},
    {"isPooled", N_("Is Pooled"), N_("Whether an object was taken from a pool, and is still in use."), NULL,
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(OBJECT("self")), .call = is_pooled},
    {0},
};

static const RnEvent events[] = {
    [SPAWNED] = {"spawned", N_("Taken from Pool"), N_("A copy has been taken, and has had its On Start."), "spawn",
                 RN_PARAMETERS(PREFAB, OBJECT(NULL)), 1},
    [DESPAWNED] = {"despawned", N_("Released to Pool"),
                   N_("A copy has been released, destroyed or recycled. Its fields can still be read."), "despawn",
                   RN_PARAMETERS(PREFAB, OBJECT(NULL)), 1},
    {0},
};

const RnDescriptor rn_pool_service = {
    .id = "Pool",
    .label = N_("Pool"),
    .help = N_("Counts and limits the copies of a prefab, such as shots, footprints or debris."),
    .category = N_("Objects"),
    .icon = "view-grid-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_SHARED,
    .members = members,
    .events = events,
    .size = sizeof(Pools),
    .service_hooks = &(const RnServiceHooks){.init = init,
                                             .lose_object = lose_object,
                                             .leave_scene = leave_scene,
                                             .hash = hash_state,
                                             .free = free_state},
};
