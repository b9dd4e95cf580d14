/* Eight players over loopback. The host's time is CPU time, and the target is for what it adds to the same game with
 * nobody connected. */
#include "runtime/net/network.h"
#include "runtime/net/room.h"
#include "tests/runtime/play.h"
#include "tests/support/clocks.h"

enum {
    PLAYERS = 8,
    TICKS = 180,
    ROUNDS = 5,
    DATAGRAM_HEADERS = 28, /* UDP and IPv4. */
};

typedef struct {
    const char *name, *graph, *components;
    double most_bytes;
} Scene;

#define CROWD "on start { for i from 1 to 500 { spawn(\"o.prefab.json\", random(0, 1024), random(0, 720))"
static const Scene scenes[] = {
    {"500 that graphs move and turn", CROWD ".rotation = random(0, 360) } }", "\"drift\": {}", 100e3},
    {"500 rigid bodies",
     "on start { Scene.gravity = vec2(0, 0) }\n" CROWD ".drift.enabled = false } }\n"
     "on every 0.5 { for o in findAll(\"o\") { o.rigidBody2d.setVelocity(512 - o.x + random(-900, 900), "
     "360 - o.y + random(-900, 900)) } }",
     "\"drift\": {}, \"rigidBody2d\": {}", 100e3},
    {"500 that stand still", CROWD " } }", "\"health\": {}", 1e3},
};

/* Gives the host's time. */
static double step_all(Play **plays, RnNetwork **networks, unsigned count) {
    double spent = 0;
    for (unsigned i = 0; i < count; i++) {
        double before = thread_ms();
        rn_world_step(plays[i]->world);
        rn_network_serve(networks[i]);
        spent += i == 0 ? thread_ms() - before : 0;
    }
    return spent;
}

/* ENet's own traffic goes by the wall clock, so one round keeps real time. */
static double measure(RnPackage *package, unsigned count, double *bytes_a_second) {
    Play *plays[PLAYERS];
    RnNetwork *networks[PLAYERS];
    for (unsigned i = 0; i < count; i++) {
        plays[i] = play_open(rn_package_ref(package), (RnWorldOptions){0});
        networks[i] = rn_network_new(plays[i]->world, &(RnNetworkOptions){.is_loopback = true});
        g_autofree char *address = g_strdup_printf("localhost:%u", rn_network_state(networks[0]).port);
        if (i > 0)
            rn_network_join(networks[i], address, "bench");
        else if (count > 1)
            rn_network_host(networks[0], 0, "bench");
    }
    for (unsigned tick = 0; tick < TICKS || (count > 1 && rn_world_status(plays[count - 1]->world) != RN_STATUS_JOINED);
         tick++)
        step_all(plays, networks, count);
    double best = INFINITY;
    for (unsigned round = 0; round < ROUNDS; round++) {
        RnNetworkState before = rn_network_state(networks[0]);
        gint64 start = g_get_monotonic_time();
        double spent = 0;
        for (gint64 tick = 1; tick <= TICKS; tick++) {
            spent += step_all(plays, networks, count);
            if (round == 0 && count > 1)
                g_usleep(MAX(start + tick * G_TIME_SPAN_SECOND / RN_TICKS_PER_SECOND - g_get_monotonic_time(), 0));
        }
        best = MIN(best, spent / TICKS);
        RnNetworkState after = rn_network_state(networks[0]);
        g_assert_cmpuint(after.guest_count, ==, count - 1);
        guint64 bytes =
            after.sent_bytes - before.sent_bytes + DATAGRAM_HEADERS * (after.sent_datagrams - before.sent_datagrams);
        if (round == 0 && count > 1)
            *bytes_a_second = (double)bytes * RN_TICKS_PER_SECOND / TICKS / (count - 1);
    }
    for (unsigned i = 0; i < count; i++) {
        rn_network_free(networks[i]);
        play_free(plays[i]);
    }
    return best;
}

int main(void) {
    bool passes = true;
    printf("%-32s %14s %10s %10s %10s\n", "8 players", "kB/s a guest", "host, ms", "alone, ms", "added, ms");
    for (const Scene *scene = scenes; scene < scenes + G_N_ELEMENTS(scenes); scene++) {
        g_autofree char *prefab =
            g_strdup_printf("{\"object\": {\"id\": \"o\", \"groups\": [\"o\"], \"width\": 12, \"height\": 12, "
                            "\"components\": {\"shape2d\": {\"collisionEnabled\": %s}, %s}}}",
                            strstr(scene->components, "rigid") ? "true" : "false", scene->components);
        g_autoptr(RnPackage) package = package_build(
            FILES(SCENE_WITH(""), "main.flow", scene->graph, "o.prefab.json", prefab, "drift.flow",
                  "on tick { self.rotation += 2; self.x += 3 * cos(self.rotation); self.y += 3 * sin(self.rotation) }"),
            NULL);
        double bytes = 0, alone = measure(package, 1, &bytes), hosting = measure(package, PLAYERS, &bytes);
        bool is_met = bytes < scene->most_bytes && hosting - alone < 1;
        printf("%-32s %14.2f %10.3f %10.3f %10.3f%s\n", scene->name, bytes / 1e3, hosting, alone, hosting - alone,
               is_met ? "" : "  MISSED");
        passes &= is_met;
    }
    return !passes;
}
