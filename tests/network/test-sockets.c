/* Real sockets, on loopback only. The first argument is runnel-cli, which hosts and joins as processes of its own. */
#include "runtime/catalog.h"
#include "runtime/net/network.h"
#include "runtime/net/room.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"

#include <enet/enet.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

#define CODE "K7PQ"

enum {
    PATIENCE_SECONDS = 60
};

static const char *cli;

/* The host ends once its guests have come and gone. Each guest taps the crystal, and tells what it sees in the end. */
static const char *const game[] = {
    "project.json",
    "{\"globals\": {\"Game\": \"game\", \"Hud\": \"hud\"}}",
    "main.scene.json",
    "{\"objects\": [{\"id\": \"floor\", \"x\": 512, \"y\": 600, \"width\": 1024, \"components\": {\"shape2d\": {}}},"
    "{\"id\": \"crystal\", \"components\": {\"health\": {\"maxHp\": 10}, \"crystal\": {}, \"networkHit\": {}}},"
    "{\"id\": \"safe\", \"components\": {\"networkOwner\": {}, \"crystal\": {}}}]}",
    "crate.prefab.json",
    "{\"object\": {\"id\": \"crate\", \"groups\": [\"crates\"], \"components\": {\"shape2d\": {}, \"rigidBody2d\": "
    "{}}}}",
    "crystal.flow",
    "network function hit(amount: number { min: 1, max: 3 }) {\n"
    "  self.health.damage(amount); Game.hitters.add(Network.sender); spawn(\"crate.prefab.json\", 100 * "
    "Game.hitters.length, 540)\n"
    "}\nfunction plain() { print(\"plain\") }",
    "game.flow",
    "var hitters: list<number> = [] { shared: true }\nvar done: bool = false { shared: true }\nvar left: number = 0\n"
    "on Network.refused(player, reason) { print(\"refused {reason}\") }\n"
    "when hitters.length == 2 { waitUntil(findAll(\"crates\")[1].rigidBody2d.sleeping); wait(0.3); done = true }\n"
    "on Network.playerLeft { if done { left += 1; if left == 2 { quit() } } }",
    "hud.flow",
    "local\non Network.connected { print(\"connected\"); find(\"crystal\").crystal.hit(2) }\n"
    "when Game.done {\n"
    "  let crates = findAll(\"crates\")\n"
    "  print(\"{Game.hitters} {find(\"crystal\").health.hp} {crates[0].position} {crates[1].position}\")\n"
    "  if not Network.isHost() { quit() }\n"
    "}",
    NULL};

typedef struct {
    GSubprocess *process;
    GDataInputStream *out, *errors;
} Program;

static char *write_game(const char *const *files, const RnCompileOptions *options) {
    g_autoptr(RnPackage) package = package_build(files, options);
    g_autoptr(GBytes) bytes = rn_package_write(package);
    char *path;
    g_close(g_file_open_tmp("runnel-XXXXXX.runnel", &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL));
    return path;
}

static Program start(const char *path, const char *arguments) {
    g_autofree char *line = g_strdup_printf("'%s' run '%s' --loopback --ticks 7200 %s", cli, path, arguments);
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    GSubprocess *process = g_subprocess_newv((const char *const *)argv,
                                             G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL);
    return (Program){process, g_data_input_stream_new(g_subprocess_get_stdout_pipe(process)),
                     g_data_input_stream_new(g_subprocess_get_stderr_pipe(process))};
}

static char *next_line(GDataInputStream *stream) {
    return g_data_input_stream_read_line(stream, NULL, NULL, NULL);
}

static void expect_line(GDataInputStream *stream, const char *expected) {
    g_autofree char *line = next_line(stream);
    g_assert_cmpstr(line, ==, expected);
}

static void finish(Program *program, int status) {
    expect_line(program->out, NULL);
    expect_line(program->errors, NULL);
    g_assert_true(g_subprocess_wait(program->process, NULL, NULL));
    g_assert_true(g_subprocess_get_if_exited(program->process));
    g_assert_cmpint(g_subprocess_get_exit_status(program->process), ==, status);
    g_object_unref(program->out);
    g_object_unref(program->errors);
    g_object_unref(program->process);
}

static unsigned read_port(const Program *host) {
    g_autofree char *line = next_line(host->errors);
    g_assert_true(g_str_has_suffix(line, "with the code " CODE "."));
    return (unsigned)g_ascii_strtoull(line + strlen("Hosting on port "), NULL, 10);
}

static Program start_guest(const char *path, unsigned port, const char *arguments) {
    g_autofree char *all = g_strdup_printf("--join 127.0.0.1:%u %s", port, arguments);
    return start(path, all);
}

/* A rogue: a guest that says whatever a test likes. */

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
} Rogue;

/* Gives the data of the event. */
static unsigned await(const Rogue *rogue, ENetEventType type) {
    for (gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;;) {
        ENetEvent event;
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        enet_host_service(rogue->host, &event, 10);
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
        if (event.type == type)
            return event.data;
        g_assert_cmpint(event.type, !=, ENET_EVENT_TYPE_DISCONNECT);
    }
}

static void say(const Rogue *rogue, const void *bytes, size_t size) {
    g_assert_cmpint(enet_peer_send(rogue->peer, 0, enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE)), ==, 0);
    enet_host_flush(rogue->host);
}

#define SAY(rogue, literal) say(rogue, literal, sizeof(literal) - 1)

/* With no digest it says nothing. */
static Rogue connect_rogue(unsigned port, const char *digest) {
    ENetAddress address = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK)};
    Rogue rogue = {enet_host_create(&address, 1, 2, 0, 0)};
    address.port = port;
    rogue.peer = enet_host_connect(rogue.host, &address, 2, 0);
    await(&rogue, ENET_EVENT_TYPE_CONNECT);
    if (!digest)
        return rogue;
    g_autoptr(GByteArray) hello = g_byte_array_new();
    rn_put_count(hello, RN_PACKET_HELLO);
    rn_put_count(hello, RN_PROTOCOL_VERSION);
    rn_put_string(hello, digest);
    rn_put_string(hello, CODE);
    say(&rogue, hello->data, hello->len);
    await(&rogue, ENET_EVENT_TYPE_RECEIVE);
    return rogue;
}

/* A line may have to wait for a packet to be sent again. */
static void expect_answer(const Rogue *rogue, const Program *host, const char *line) {
    ENetEvent event;
    while (enet_host_service(rogue->host, &event, 0) > 0)
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    expect_line(host->out, line);
}

/* The globals have the ids 1 and 2, so the crystal is 4 and the safe 5. A number is spelled as eight times itself. */
static void make_bad_requests(unsigned port, const char *digest, const Program *host) {
    Rogue rogue = connect_rogue(port, digest);
    const struct {
        const char *bytes;
        size_t size;
        const char *answer;
    } requests[] = {
#define REQUEST(bytes, answer) {bytes, sizeof(bytes) - 1, "refused " answer}
        REQUEST("\2\5\13crystal.hit\1\1\20", "owner"),
        REQUEST("\2\4\15crystal.plain\0", "signature"),
        REQUEST("\2\4\13crystal.hit\0", "signature"),
        REQUEST("\2\4\13crystal.hit\1\6\1x", "signature"),
        REQUEST("\2\4\13crystal.hit\1\1\40", "values"),
        REQUEST("\2\4\13crystal.hit\1\1\1\0\0\300\177", "values"),
        REQUEST("\2\3\13crystal.hit\1\1\20", "target"),
        REQUEST("\2\77\13crystal.hit\1\1\20", "target"),
        REQUEST("\2\4\13crystal.hit\1\1\20extra", "malformed"),
        REQUEST("\2\4\177crystal", "malformed"),
        REQUEST("\6\0\0", "malformed"),
        REQUEST("\3\4\20", "values"),
        REQUEST("\3\5\10", "target"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        say(&rogue, requests[i].bytes, requests[i].size);
        expect_answer(&rogue, host, requests[i].answer);
    }

    /* It takes no notice of noise, or of a packet that is too large and would otherwise be refused as malformed. */
    g_autofree char *large = g_malloc0(2 * (size_t)RN_MAX_GUEST_PACKET);
    enet_peer_send(rogue.peer, 1,
                   enet_packet_create(large, 2 * (size_t)RN_MAX_GUEST_PACKET, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(rogue.host);
    ENetBuffer noise = {.data = large, .dataLength = 1000};
    memset(large, 0x85, noise.dataLength);
    enet_socket_send(rogue.host->socket, &rogue.peer->address, &noise, 1);
    say(&rogue, requests[0].bytes, requests[0].size);
    expect_answer(&rogue, host, requests[0].answer);
    enet_peer_disconnect_now(rogue.peer, 0);
    enet_host_destroy(rogue.host);

    rogue = connect_rogue(port, NULL);
    SAY(&rogue, "\2\4\13crystal.hit\1\1\20");
    g_assert_cmpuint(await(&rogue, ENET_EVENT_TYPE_DISCONNECT), ==, RN_PARTING_OTHER_BUILD);
    enet_host_destroy(rogue.host);
}

/* Nothing of a flood is refused until the rate is, since input that changes nothing is fine. */
static void flood(unsigned port, const char *digest) {
    Rogue rogue = connect_rogue(port, digest);
    ENetEvent event = {0};
    for (gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
         event.type != ENET_EVENT_TYPE_DISCONNECT;) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        for (unsigned i = 0; i < 100 && rogue.peer->state == ENET_PEER_STATE_CONNECTED; i++)
            enet_peer_send(rogue.peer, 0, enet_packet_create("\1", 1, ENET_PACKET_FLAG_RELIABLE));
        enet_host_service(rogue.host, &event, 5);
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    }
    g_assert_cmpuint(event.data, ==, RN_PARTING_DAMAGED);
    enet_host_destroy(rogue.host);
}

static void test_processes(void) {
    g_autofree char *path = write_game(game, NULL), *stripped = write_game(game, &(RnCompileOptions){.strip = true});
    g_autofree char *other = write_game(FILES(SCENE_WITH(""), "main.flow", ""), NULL);
    g_autoptr(Play) play = play_new(game);
    g_autofree char *digest = rn_network_build_digest(play->world);
    Program host = start(path, "--host 0 --code " CODE);
    unsigned port = read_port(&host);
    Program first = start_guest(stripped, port, "--code k7-pq --delay 150 --loss 10");
    expect_line(first.out, "connected");

    Program refused = start_guest(path, port, "--code WRONG");
    expect_line(refused.errors, "That is not the room’s code. Ask the host for it.");
    finish(&refused, 1);
    refused = start_guest(other, port, "--code " CODE);
    expect_line(refused.errors, "The host has another version of the game. Both need the same one.");
    finish(&refused, 1);
    make_bad_requests(port, digest, &host);
    flood(port, digest);

    Program second = start_guest(path, port, "--code " CODE " --delay 150 --loss 10");
    expect_line(second.out, "connected");
    g_autofree char *truth = next_line(host.out);
    g_assert_nonnull(strstr(truth, "] 6 "));
    expect_line(first.out, truth);
    expect_line(second.out, truth);
    finish(&first, 0);
    finish(&second, 0);
    finish(&host, 0);
    g_remove(path);
    g_remove(stripped);
    g_remove(other);
}

/* The nodes, with two worlds in this process. */

static unsigned count_sockets(void) {
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    unsigned count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename("/proc/self/fd", name, NULL), *target = g_file_read_link(path, NULL);
        count += target && g_str_has_prefix(target, "socket:");
    }
    return count;
}

typedef struct {
    Play *plays[2];
    RnNetwork *networks[2];
} Pair;

static void type_line(const Pair *pair, unsigned side, const char *line) {
    RnWorld *world = pair->plays[side]->world;
    RnText **orders = &((RnObject *)world->objects.all->pdata[0])->scripts->variables[0].text;
    rn_release(&world->heap, *orders);
    *orders = rn_text_from_string(&world->heap, line);
}

static void play_until(const Pair *pair, unsigned side, const char *printed) {
    gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    while (pair->plays[side]->printed->len < strlen(printed) && g_get_monotonic_time() < deadline) {
        for (unsigned i = 0; i < 2; i++) {
            play_step(pair->plays[i], 1);
            rn_network_serve(pair->networks[i]);
        }
        g_usleep(1000);
    }
    play_expect(pair->plays[side], printed);
}

static const char lobby[] = "local\nvar order: text = \"\"\n"
                            "on change order {\n"
                            "  let words = order.split(\" \")\n"
                            "  if words[0] == \"host\" { Network.host(words[1].toNumber(), \"abc\") }\n"
                            "  else if words[0] == \"join\" { Network.join(words[1], words[2]) }\n"
                            "  else if words[0] == \"expel\" { Game.expel() }\n"
                            "  else { Network.leave() }\n"
                            "}\n"
                            "on Network.hosted(code, port) { print(\"hosted {code == Network.code} {port == "
                            "Network.port} {Network.status}\") }\n"
                            "on Network.connected { print(\"in {Network.localPlayer} {Network.isHost()}\") }\n"
                            "on Network.playerJoined(player) { print(\"joined {player}\") }\n"
                            "on Network.playerLeft(player) { print(\"left {player}\") }\n"
                            "on Network.connectionFailed(reason) { print(\"failed {reason} {Network.status}\") }\n"
                            "on Network.hostLeft(reason) { print(\"lost {reason}\"); Network.leave() }\n";

static void test_nodes(void) {
    g_autoptr(RnPackage) package =
        package_build(FILES("project.json", "{\"globals\": {\"Lobby\": \"lobby\", \"Game\": \"game\"}}",
                            "main.scene.json", "{}", "lobby.flow", lobby, "game.flow",
                            "on start { print(\"start\") }\nnetwork function expel() { Network.remove(2) }"),
                      NULL);
    unsigned sockets = count_sockets();
    Pair pair;
    for (unsigned i = 0; i < 2; i++) {
        pair.plays[i] = play_open(rn_package_ref(package), (RnWorldOptions){0});
        pair.networks[i] = rn_network_new(pair.plays[i]->world, &(RnNetworkOptions){.is_loopback = true});
    }
    play_until(&pair, 0, "start\n");
    play_until(&pair, 1, "start\n");
    g_assert_cmpuint(count_sockets(), ==, sockets);
    type_line(&pair, 0, "host 0");
    play_until(&pair, 0, "hosted true true hosting\n");
    g_assert_cmpuint(count_sockets(), ==, sockets + 1);

    unsigned port = rn_network_state(pair.networks[0]).port;
    g_autofree char *clash = g_strdup_printf("host %u", port), *wrong = g_strdup_printf("join localhost:%u xyz", port),
                    *right = g_strdup_printf("join localhost:%u ABC", port), *again = g_strconcat(right, " ", NULL);
    type_line(&pair, 1, clash);
    play_until(&pair, 1, "failed cannotHost alone\n");
    type_line(&pair, 1, "join localhost:port abc");
    play_until(&pair, 1, "failed unreachable alone\n");
    type_line(&pair, 1, wrong);
    play_until(&pair, 1, "failed wrongCode alone\n");
    type_line(&pair, 1, right);
    play_until(&pair, 1, "in 2 false\n");
    type_line(&pair, 0, "expel");
    play_until(&pair, 1, "lost removed\nstart\n");
    type_line(&pair, 1, again);
    play_until(&pair, 1, "in 2 false\n");
    type_line(&pair, 0, "leave");
    play_until(&pair, 1, "lost hostLeft\nstart\n");
    play_until(&pair, 0, "joined 2\nleft 2\njoined 2\nleft 2\n");
    g_assert_cmpuint(count_sockets(), ==, sockets);
    for (unsigned i = 0; i < 2; i++) {
        g_assert_cmpuint(pair.plays[i]->problems->len, ==, 0);
        rn_network_free(pair.networks[i]);
        play_free(pair.plays[i]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    cli = argv[1];
    g_test_add_func("/sockets/nodes", test_nodes);
    /* tests/catalog gives none, since it cannot see what another process exercises. */
    if (cli)
        g_test_add_func("/sockets/processes", test_processes);
    return g_test_run();
}
