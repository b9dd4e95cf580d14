/* Network: hosting, joining, and who owns what. */
#include "runtime/components/legacy/network-hit.h"
#include "runtime/components/network/triggers.h"
#include "runtime/net/owners.h"
#include "runtime/net/publisher.h"
#include "runtime/net/requests.h"
#include "runtime/services/input.h"
#include "runtime/world/state.h"

enum {
    ORDER_COST = 100000, /* A socket may follow. */
    LONGEST_ADDRESS = 300,
};

typedef struct {
    RnRoom room;
    RnTriggerPress press;
} Network;

static RnRoom *room_of(const void *world) {
    return ((const RnWorld *)world)->room;
}

/* Rooms */

static bool begin_room(RnCall *call, RnStatus status) {
    call->heap->budget -= ORDER_COST;
    if (room_of(call->context)->status != RN_STATUS_ALONE) {
        rn_world_report(call->context, RN_PROBLEM_SET_UP, _("The game is in a room already. Use Leave Game first."));
        return false;
    }
    room_of(call->context)->status = status;
    return true;
}

static char *copy_text(RnValue value) {
    const char *text = rn_text_string(value.text);
    return g_utf8_substring(text, 0, MIN(rn_length(value.text), LONGEST_ADDRESS));
}

static void host(RnCall *call) {
    if (begin_room(call, RN_STATUS_OPENING))
        rn_room_order(call->context, (RnOrder){RN_ORDER_HOST, .port = (unsigned)call->args[0].number,
                                               .code = copy_text(call->args[1])});
}

static void join(RnCall *call) {
    if (begin_room(call, RN_STATUS_JOINING))
        rn_room_order(call->context,
                      (RnOrder){RN_ORDER_JOIN, .address = copy_text(call->args[0]), .code = copy_text(call->args[1])});
}

static void leave(RnCall *call) {
    rn_room_leave(call->context);
}

/* Players */

/* Gives the player of an argument, or 0 after warning if that is not in the room. */
static unsigned need_member(RnCall *call, unsigned argument) {
    unsigned player = (unsigned)call->args[argument].number;
    if (room_of(call->context)->members & rn_player_bit(player))
        return player;
    rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET, _("There is no player %u in the game."), player);
    return 0;
}

static void remove_player(RnCall *call) {
    RnRoom *room = room_of(call->context);
    RnPlayerSet bit = rn_player_bit(need_member(call, 0)) & ~rn_player_bit(RN_HOST_PLAYER);
    rn_room_order(call->context, (RnOrder){RN_ORDER_REMOVE, bit, .parting = RN_PARTING_REMOVED});
    rn_room_set_members(call->context, room->members & ~bit);
}

static void set_owner(RnCall *call) {
    RnObject *object = rn_target_object(call->context, call->args[0].object, true);
    if (object && !object->global && (call->args[1].number == 0 || need_member(call, 1)))
        rn_object_set_owner(object, (unsigned)call->args[1].number);
}

static unsigned owner_of(const RnCall *call) {
    return rn_object_owner(rn_world_find_object(call->context, call->args[0].object));
}

static void find_owner(RnCall *call) {
    call->results[0] = RN_NUMBER(owner_of(call));
}

static void is_mine(RnCall *call) {
    call->results[0] = RN_BOOL(owner_of(call) == room_of(call->context)->player);
}

static void list_owned(RnCall *call) {
    call->results[0].list = rn_world_list_owned(call->context, (unsigned)call->args[0].number, false);
}

static void is_host(RnCall *call) {
    call->results[0] = RN_BOOL(!((RnWorld *)call->context)->is_guest);
}

/* For playtests */

static void simulate_join(RnCall *call) {
    RnRoom *room = room_of(call->context);
    int player = g_bit_nth_lsf(RN_EVERY_PLAYER & ~room->members, -1);
    if (room->status != RN_STATUS_ALONE || player < 0) {
        rn_world_report(call->context, RN_PROBLEM_SET_UP,
                        _("A simulated player needs a game that is in no room, and is not full."));
        return;
    }
    rn_room_set_members(call->context, room->members | rn_player_bit(player));
    call->results[0] = RN_NUMBER(player);
}

static void simulate_action(RnCall *call) {
    RnWorld *world = call->context;
    unsigned player = need_member(call, 0);
    const RnAction *action = rn_call_action(call, 1);
    if (player && action)
        rn_controls_push(&world->room->memberships[player].controls, world->input, action, call->args[2].number != 0);
}

/* Fields */

static RnValue get_status(void *world) {
    return RN_NUMBER(room_of(world)->status);
}

static RnValue get_player(void *world) {
    return RN_NUMBER(room_of(world)->player);
}

static RnValue get_players(void *holder) {
    RnWorld *world = holder;
    RnList *players = NULL;
    for (unsigned player = 1; player <= RN_MAX_MEMBERS; player++)
        if (world->room->members & rn_player_bit(player))
            rn_list_append(&world->heap, &players, &rn_type_number, RN_NUMBER(player));
    return (RnValue){.list = players};
}

static RnValue get_sender(void *world) {
    return RN_NUMBER(room_of(world)->sender);
}

static RnValue get_code(void *world) {
    return RN_TEXT(rn_text_from_string(&((RnWorld *)world)->heap, room_of(world)->code));
}

static RnValue get_port(void *world) {
    return RN_NUMBER(room_of(world)->port);
}

/* Hooks */

static void init(RnWorld *world, void *state) {
    rn_room_init(world, &((Network *)state)->room, rn_network_hit_answer);
}

static bool hear(RnWorld *world, void *state, const RnCue *cue) {
    rn_triggers_hear(world, &((Network *)state)->press, cue);
    return false;
}

static void arrange(RnWorld *world, void *state) {
    rn_room_end_tick(world);
}

/* Closing one's own menu must not close everyone's. */
static void lose_object(RnWorld *world, void *state, RnObject *object) {
    const RnPublisher *publisher = world->room->publisher;
    if (publisher && publisher->shadows && rn_world_acts_locally(world))
        rn_shadows_spare(publisher->shadows, object);
}

static void leave_scene(RnWorld *world, void *state) {
    if (world->room->publisher)
        rn_publisher_restart(world);
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    for (unsigned player = 2; world->room->members >> player; player++)
        hash = rn_controls_hash(&world->room->memberships[player].controls, hash);
    return hash;
}

static void free_state(RnWorld *world, void *state) {
    rn_room_clear(&((Network *)state)->room);
}

#define NUMBERED(least) \
    &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = (least), .maximum = RN_MAX_MEMBERS, .default_number = 1
#define PLAYER \
    { "player", N_("Player"), NULL, NUMBERED(1) }
#define OBJECT \
    { "object", N_("Object"), NULL, &rn_type_object, .default_text = "self" }
#define OBJECTS \
    { "objects", N_("Objects"), NULL, RN_LIST_OF(&rn_type_object) }
#define OUTPUT(getter) .output = true, .get = (getter)

static const char *const partings[] = {
#define X(name, id, sentence) id,
    RN_PARTINGS(X)
#undef X
        NULL};

static const RnParameter one_player[] = {PLAYER, {0}}, one_object[] = {OBJECT, {0}};
static const RnParameter parting[] = {{"reason", N_("Reason"), NULL, &rn_type_text, .choices = partings}, {0}};

static const RnField fields[] = {
    {{"status", N_("Network Status"), N_("Whether this machine plays alone, hosts, is a guest, or has lost its host."),
      &rn_type_text, .choices = RN_CHOICES("alone", "opening", "hosting", "joining", "joined", "frozen")},
     OUTPUT(get_status)},
    {{"localPlayer", N_("Local Player"), N_("The number of the player at this machine. The host’s is 1."),
      &rn_type_number},
     OUTPUT(get_player)},
    {{"players", N_("Players in the Game"), N_("The numbers of all who play, the host too."),
      RN_LIST_OF(&rn_type_number)},
     OUTPUT(get_players)},
    {{"sender", N_("Requesting Player"), N_("Who asked for the latest network action. Read it before any wait."),
      &rn_type_number},
     OUTPUT(get_sender)},
    {{"code", N_("Room Code"), N_("On the host, what guests have to give to join."), &rn_type_text}, OUTPUT(get_code)},
    {{"port", N_("Room Port"), N_("On the host, the port that it listens on."), &rn_type_number}, OUTPUT(get_port)},
    {{0}},
};

static const RnMember members[] = {
    {"host", N_("Host Game"), N_("Opens a room that others can join with this machine’s address and the room’s code."),
     "multiplayer online server listen", .flags = RN_MEMBER_HARMLESS,
     RN_PARAMETERS({"port", N_("Port"), N_("0 takes any that is free."), &rn_type_number, .hint = RN_HINT_INTEGER,
                    .maximum = G_MAXUINT16, .default_number = RN_DEFAULT_PORT},
                   {"code", N_("Room Code"), N_("With none, it makes one up."), &rn_type_text}),
     .call = host},
    {"join", N_("Join Game"), N_("Becomes a guest in a room, and from then on shows the host’s game."),
     "multiplayer online client connect", .flags = RN_MEMBER_HARMLESS,
     RN_PARAMETERS({"address", N_("Address"), N_("The host’s name or number, with :PORT if that is not the usual one."),
                    &rn_type_text, .default_text = "localhost"},
                   {"code", N_("Room Code"), NULL, &rn_type_text}),
     .call = join},
    {"leave", N_("Leave Game"), N_("Closes the room, or takes a guest back to the scene that it joined from."),
     "multiplayer disconnect", .flags = RN_MEMBER_HARMLESS, .call = leave},
    {"remove", N_("Remove Player"), N_("Sends a guest away."), "multiplayer kick", .parameters = one_player,
     .call = remove_player},
    {"setOwner", N_("Set Owning Player"), N_("Gives an object to a player, or with 0 to nobody."),
     "multiplayer network owner", .parameters = RN_PARAMETERS(OBJECT, {"player", N_("Player"), NULL, NUMBERED(0)}),
     .call = set_owner},
    {"owner", N_("Owning Player"), N_("The player who owns an object, or 0."), "multiplayer network", RN_MEMBER_VALUE,
     .parameters = one_object, .results = RN_PARAMETERS({"player", N_("Player"), NULL, &rn_type_number}),
     .call = find_owner},
    {"owned", N_("Objects of Player"), N_("The objects that a player has been given."), "multiplayer network owner",
     RN_MEMBER_VALUE, .parameters = one_player, .results = RN_PARAMETERS(OBJECTS), .call = list_owned},
    {"isMine", N_("Is Mine"), N_("Whether the player at this machine owns an object."),
     "multiplayer network local owner", RN_MEMBER_CONDITION, .parameters = one_object, .call = is_mine},
    {"isHost", N_("Is Host"), N_("Whether this machine runs the game: it hosts, or plays alone."),
     "multiplayer server authority", RN_MEMBER_CONDITION, .call = is_host},
    {"simulateJoin", N_("Simulate Player Joining"), N_("Adds a player who has no machine."), "playtest multiplayer",
     .results = RN_PARAMETERS({"player", N_("Player"), NULL, &rn_type_number}), .call = simulate_join},
    {"simulateAction", N_("Simulate Guest’s Action"), N_("Holds an action down for a guest, or lets go of it."),
     "playtest multiplayer press release",
     .parameters = RN_PARAMETERS(PLAYER, RN_PARAMETER_ACTION("action", N_("Action"), "jump"),
                                 {"held", N_("Held"), NULL, &rn_type_bool, .default_number = true}),
     .call = simulate_action},
    {0},
};

static const RnEvent events[] = {
    [RN_NETWORK_HOSTED] = {"hosted", N_("Room Opened"), N_("This machine has begun to host."), "multiplayer",
                           RN_PARAMETERS({"code", N_("Room Code"), NULL, &rn_type_text},
                                         {"port", N_("Port"), NULL, &rn_type_number})},
    [RN_NETWORK_CONNECTED] = {"connected", N_("Connected"),
                              N_("This machine has become a guest, and has the host’s scene."), "multiplayer joined"},
    [RN_NETWORK_PLAYER_JOINED] = {"playerJoined", N_("Player Joined"), N_("Another player has come."),
                                  "multiplayer guest", one_player},
    [RN_NETWORK_PLAYER_LEFT] = {"playerLeft", N_("Player Left"),
                                N_("A guest has gone, and their objects now have no owner."),
                                "multiplayer guest disconnected", RN_PARAMETERS(PLAYER, OBJECTS)},
    [RN_NETWORK_CONNECTION_FAILED] = {"connectionFailed", N_("Connection Failed"),
                                      N_("Hosting or joining did not work, so the game is alone."), "multiplayer error",
                                      parting, 1},
    [RN_NETWORK_HOST_LEFT] = {"hostLeft", N_("Host Left"),
                              N_("This guest has lost its host. The game stands still until it leaves."),
                              "multiplayer disconnected", parting, 1},
    [RN_NETWORK_REFUSED] = {"refused", N_("Request Refused"), N_("The host has not done what a player asked."),
                            "multiplayer network action",
                            RN_PARAMETERS(
                                PLAYER, {"reason", N_("Reason"), NULL, &rn_type_text, .choices = RN_REFUSAL_CHOICES})},
    {0},
};

const RnDescriptor rn_network_service = {
    .id = "Network",
    .label = N_("Network"),
    .help =
        N_("Playing together on several machines. One player hosts and runs the game, and the others are its guests."),
    .category = N_("Network"),
    .icon = "network-workgroup-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_SHARED,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Network),
    .service_hooks = &(const RnServiceHooks){.init = init,
                                             .hear = hear,
                                             .arrange = arrange,
                                             .lose_object = lose_object,
                                             .leave_scene = leave_scene,
                                             .hash = hash_state,
                                             .free = free_state},
};
