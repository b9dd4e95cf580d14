#include "tests/network/party.h"

#include "runtime/catalog.h"
#include "runtime/net/plans.h"
#include "tests/runtime/awkward.h"

typedef struct {
    guint64 due;
    GBytes *packet;
    bool is_reliable;
} Parcel;

static void free_parcel(void *parcel) {
    g_bytes_unref(((Parcel *)parcel)->packet);
    g_free(parcel);
}

Party *party_new(RnPackage *package, guint64 seed) {
    Party *party = g_new(Party, 1);
    *party = (Party){play_open(package, (RnWorldOptions){.seed = seed}), .delay = 9, .loss = 0.1,
                     .dice = g_rand_new_with_seed((guint32)seed)};
    g_assert_null(rn_world_take_order(party->host->world));
    rn_world_notify(party->host->world, RN_NOTICE_HOSTING, 1, NULL);
    party_step(party, 2);
    return party;
}

void party_free(Party *party) {
    for (unsigned player = 0; player <= RN_MAX_MEMBERS; player++) {
        g_clear_pointer(&party->guests[player], play_free);
        g_queue_clear_full(&party->lines[0][player], free_parcel);
        g_queue_clear_full(&party->lines[1][player], free_parcel);
    }
    play_free(party->host);
    g_rand_free(party->dice);
    g_free(party);
}

Play *party_join(Party *party) {
    unsigned player = RN_HOST_PLAYER + 1;
    while (party->guests[player])
        player++;
    Play *guest = party->guests[player] =
        play_open(rn_package_ref(party->host->package), (RnWorldOptions){.seed = player});
    g_assert_null(rn_world_take_order(guest->world));
    rn_world_await_host(guest->world);
    rn_world_notify(guest->world, RN_NOTICE_CONNECTED, player, NULL);
    rn_world_notify(party->host->world, RN_NOTICE_JOINED, player, NULL);
    return guest;
}

static void post(Party *party, bool is_for_host, unsigned player, const RnOrder *order) {
    Parcel parcel = {party->tick + party->delay, order->packet, order->is_reliable};
    for (; g_rand_double(party->dice) < party->loss; parcel.due += 2 * (guint64)party->delay + 1)
        if (!order->is_reliable)
            return;
    g_bytes_ref(parcel.packet);
    g_queue_push_tail(&party->lines[is_for_host][player], g_memdup2(&parcel, sizeof parcel));
}

/* Reliable packets keep their order. */
static void deliver(Party *party, bool is_for_host, unsigned player) {
    GQueue *line = &party->lines[is_for_host][player];
    bool is_held_up = false;
    for (GList *link = line->head, *next; link; link = next) {
        Parcel *parcel = link->data;
        next = link->next;
        is_held_up |= parcel->is_reliable && parcel->due > party->tick;
        if (parcel->due > party->tick || (parcel->is_reliable && is_held_up))
            continue;
        if (party->overhear)
            party->overhear(party->context, is_for_host, parcel->packet);
        rn_world_notify((is_for_host ? party->host : party->guests[player])->world, RN_NOTICE_PACKET,
                        is_for_host ? player : RN_HOST_PLAYER, parcel->packet);
        g_queue_delete_link(line, link);
        free_parcel(parcel);
    }
}

static void step_one(Party *party, unsigned own, Play *play) {
    play_step(play, 1);
    for (RnOrder *order; (order = rn_world_take_order(play->world)); rn_order_free(order)) {
        for (unsigned player = 1; order->kind == RN_ORDER_SEND && player <= RN_MAX_MEMBERS; player++)
            if (order->players & rn_player_bit(player) && (player == RN_HOST_PLAYER || party->guests[player]))
                post(party, player == RN_HOST_PLAYER, player == RN_HOST_PLAYER ? own : player, order);
    }
}

void party_step(Party *party, unsigned count) {
    for (; count > 0; count--, party->tick++) {
        step_one(party, RN_HOST_PLAYER, party->host);
        for (unsigned player = 1; player <= RN_MAX_MEMBERS; player++) {
            if (!party->guests[player])
                continue;
            deliver(party, false, player);
            step_one(party, player, party->guests[player]);
            deliver(party, true, player);
        }
    }
}

void party_settle(Party *party) {
    const GPtrArray *all = party->host->world->objects.all;
    for (unsigned i = 0; i < all->len; i++) {
        ((RnObject *)all->pdata[i])->own.paused = true;
        rn_object_refresh(all->pdata[i]);
    }
    party->host->world->time.paused = true;
    party_step(party, 2 * party->delay);
    party->loss = 0;
    party_step(party, 60 + 6 * party->delay);
}

/* Objects are told apart by their ids. */
static GBytes *spell(const RnComponentType *type, const RnField *field, void *holder, RnWorld *world) {
    GByteArray *out = g_byte_array_new();
    RnValue value = rn_field_read(type, field, holder);
    bool is_sent = type->graph || rn_value_is_finite(&world->heap, rn_field_type(field), value);
    /* C may have stored what a setter would not, which a guest brings into range. */
    if (rn_field_type(field)->kind == RN_TYPE_NUMBER && !field->about.choices && !type->graph)
        value.number = rn_parameter_fit(&field->about, value.number) + 0.0;
    rn_put_value(out, world, rn_field_type(field), value);
    rn_value_release(&world->heap, rn_field_type(field), value);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(out);
    return is_sent ? g_steal_pointer(&bytes) : NULL;
}

static void compare_fields(const RnObject *object, const RnComponentType *type, void *holder, const RnObject *twin,
                           const RnComponentType *twins_type, void *twins_holder) {
    const RnField *fields = type->descriptor->fields, *twins_fields = twins_type->descriptor->fields;
    for (unsigned i = 0; fields && fields[i].about.id; i++) {
        if (!rn_field_is_sent(type, &fields[i]))
            continue;
        g_autoptr(GBytes) hosts = spell(type, &fields[i], holder, object->world);
        g_autoptr(GBytes) guests = spell(twins_type, &twins_fields[i], twins_holder, twin->world);
        if (hosts && (!guests || !g_bytes_equal(hosts, guests)))
            g_error("%s: %s.%s differs: %g on the host, and %g", rn_object_name(object), type->descriptor->id,
                    fields[i].about.id, rn_field_read(type, &fields[i], holder).number,
                    rn_field_read(twins_type, &twins_fields[i], twins_holder).number);
    }
}

static void compare_object(RnObject *object, RnObject *twin) {
    g_assert_cmpuint(rn_object_net_id(object->parent), ==, rn_object_net_id(twin->parent));
    g_assert_cmpmem(&object->own.pose, sizeof(RnPose), &twin->own.pose, sizeof(RnPose));
    g_assert_cmpuint(object->group_count, ==, twin->group_count);
    for (unsigned i = 0; i < object->group_count; i++)
        g_assert_true(rn_object_in_group(twin, object->groups[i]->text));
    compare_fields(object, object->world->object_type, object, twin, twin->world->object_type, twin);
}

void assert_in_step(const Play *host, const Play *guest) {
    const GPtrArray *all = host->world->objects.all, *guests = guest->world->objects.all;
    unsigned count = 0;
    g_assert_cmpint(rn_world_status(guest->world), ==, RN_STATUS_JOINED);
    g_assert_cmpstr(rn_world_scene(host->world), ==, rn_world_scene(guest->world));
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *object = all->pdata[i], *twin = rn_world_net_object(guest->world, rn_object_net_id(object));
        if (object->is_local)
            continue;
        count++;
        g_assert_nonnull(twin);
        if (!object->global && !rn_object_is_on_screen(object))
            compare_object(object, twin);
        RnComponent *theirs = twin->components;
        for (RnComponent *component = object->components; component;
             component = component->next, theirs = theirs->next) {
            g_assert_nonnull(theirs);
            g_assert_cmpuint(component->type->index, ==, theirs->type->index);
            compare_fields(object, component->type, component, twin, theirs->type, theirs);
        }
        g_assert_null(theirs);
    }
    for (unsigned i = 0; i < guests->len; i++)
        count -= !((RnObject *)guests->pdata[i])->is_local;
    g_assert_cmpuint(count, ==, 0);
}

/* The zoo */

static const char zoo_main[] = "message shake()\n"
                               "message news(words: list<text>, about: object)\n"
                               "record Note { words: text, places: list<vec2>, about: object }\n"
                               "var notes: map<Note> = {} { shared: true }\n"
                               "network function take(n: number { min: 0, max: 9 }, t: text, b: bool, o: object) {\n"
                               "  notes[t] = Note(words: t, places: [vec2(n, 0.1)], about: o)\n"
                               "}\n"
                               "on start { spawn(\"thing.prefab.json\", 0, 0); spawn(\"view.prefab.json\", 0, 0) }\n"
                               "on Network.playerJoined(player) { Network.setOwner(self, player) }\n"
                               "on every 0.1 {\n"
                               "  let thing = spawn(\"thing.prefab.json\", random(-40, 40), random(-40, 40))\n"
                               "  take(1, \"{Time.tick % 3}\", true, thing)\n"
                               "  broadcast shake()\n"
                               "  broadcast news([\"a\"], thing)\n"
                               "  wait(0.4)\n"
                               "  if exists(thing) and not self.isInside(thing) { destroy(thing) }\n"
                               "}\n"
                               "on destroy { Scene.reload() }\n";

static const char zoo_hud[] =
    "local\n"
    "message news(words: list<text>, about: object)\n"
    "on message news(words, about) { print(\"{words} {about}\") }\n"
    "on health.damaged(amount) of any { print(amount) }\n"
    "on every 0.2 { if exists(find(\"a\")) { find(\"a\").main.take(2, \"hud\", false, find(\"a\")) } }\n";

static const char zoo_values[] =
    "function n(): number {\n"
    "  if Random.chance(0.7) { return random(-100, 100) }\n"
    "  return Random.item([0, 1, 1e-300, 0.25, 3, 1e4, 3e9, 1e19, 1e154, 1e308]) * Random.item([1, 1, -1])\n"
    "}\n"
    "function thing(): object { return Random.item([none, self, Random.item(findAll(\"\"))]) }\n";

static RnPackage *build_around(const char *graph, const char *prefab) {
    return package_build(
        FILES(
            SCENE_WITH("\"health\": {}, \"networkHit\": {}, \"topDownController\": {\"controlledBy\": \"network\"},"),
            "project.json", "{\"globals\": {\"Hud\": \"hud\"}}", "main.flow", zoo_main, "hud.flow", zoo_hud,
            "thing.flow", graph, "thing.prefab.json", prefab, "view.prefab.json",
            "{\"object\": {\"id\": \"view\", \"components\": {\"scene_camera\": {}}, \"children\": [{\"id\": \"talk\", "
            "\"components\": {\"text\": {}}}]}}",
            "dot.svg", awkward_image, "a.tmx", awkward_level, "a.json", awkward_rig, "a.timeline.json",
            awkward_timeline),
        NULL);
}

RnPackage *party_zoo(void) {
    g_autoptr(GString) graph = g_string_append(g_string_new(zoo_values), awkward_functions);
    g_autoptr(GString) thing = g_string_new("{\"object\": {\"id\": \"thing\", \"components\": {");
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    for (const RnDescriptor *const *each = rn_builtin_catalog()->descriptors; *each; each++) {
        const RnDescriptor *descriptor = *each;
        bool is_component = descriptor->kind == RN_DESCRIPTOR_COMPONENT;
        if (g_str_equal(descriptor->id, "pickup") || g_str_equal(descriptor->id, "uiElement") ||
            g_str_has_prefix(descriptor->id, "fluid") ||
            (descriptor->kind == RN_DESCRIPTOR_SERVICE && descriptor->reach != RN_REACH_ALL))
            continue;
        /* What needs a UI Element would take the whole thing off the stage. */
        if (is_component && descriptor->requirements && g_str_equal(descriptor->requirements->id, "uiElement"))
            continue;
        awkward_add_writes(statements, descriptor);
        awkward_add_calls(statements, descriptor);
        if (is_component)
            g_string_append_printf(thing, "\"%s\": {%s}, ", descriptor->id, awkward_starting_fields(descriptor));
    }
    for (unsigned i = 0; i < statements->len; i++)
        g_string_append_printf(graph, "on message shake { if Random.chance(0.05) { %s } }\n",
                               (char *)statements->pdata[i]);
    g_string_append(thing, "\"thing\": {}}}}");
    return build_around(graph->str, thing->str);
}

RnPackage *party_small_zoo(void) {
    return build_around(
        "var age = 0 { shared: true }\non message shake { age += 1; self.x += age; self.health.damage(1) }\n",
        "{\"object\": {\"id\": \"thing\", \"components\": {\"health\": {}, \"text\": {}, \"thing\": {}}}}");
}
