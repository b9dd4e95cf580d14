/* Controls: showing the player an action's keys, and letting them choose others. */
#include "runtime/input/bindings.h"
#include "runtime/input/cues.h"
#include "runtime/interface/locale.h"
#include "runtime/services/input.h"
#include "runtime/world/state.h"

enum {
    CHANGED,
    DEVICE_CHANGED,
};

/* A device argument is one of these, or an RnControlKind after them. */
enum {
    ANY_DEVICE,
    LAST_DEVICE,
    FIRST_KIND,
};

/* Of the budget, for each action that a change has to look at. */
enum {
    ACTION_COST = 20
};

typedef struct {
    RnServiceActivity work;
    RnAction *action;
    int kind; /* RnControlKind, or -1 for any. */
    int index;
    RnConflict conflict;
    RnKey cancel_key;
    gint64 deadline; /* On the real clock, or 0. */
} Listening;

typedef struct {
    RnControlKind last_device;
    Listening listening;
} Controls;

extern const RnDescriptor rn_controls_service;

static Controls *controls_of(const RnWorld *world) {
    return rn_world_service(world, &rn_controls_service);
}

/* -1 for any. */
static int kind_of(const RnCall *call, unsigned argument) {
    int device = (int)call->args[argument].number;
    return device == LAST_DEVICE ? (int)controls_of(call->context)->last_device : MAX(device - FIRST_KIND, -1);
}

static int index_of(const RnCall *call, unsigned argument) {
    return call->args[argument].number >= 0 ? (int)call->args[argument].number : -1;
}

/* Showing */

static void list_actions(RnCall *call) {
    const GPtrArray *actions = ((RnWorld *)call->context)->input->actions;
    call->heap->budget -= actions->len;
    for (unsigned i = 0; i < actions->len; i++)
        rn_list_append(call->heap, &call->results[0].list, &rn_type_text,
                       RN_TEXT(((RnAction *)actions->pdata[i])->name));
}

/* Of the call's action, on its device. */
static GArray *find_keys(RnCall *call) {
    const RnAction *action = rn_call_action(call, 0);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(RnKey));
    call->heap->budget -= ACTION_COST;
    for (unsigned i = 0; action && i < action->keys->len; i++) {
        RnKey key = g_array_index(action->keys, RnKey, i);
        if (kind_of(call, 1) < 0 || kind_of(call, 1) == (int)rn_key_kind(key))
            g_array_append_val(keys, key);
    }
    return keys;
}

static void list_keys(RnCall *call) {
    g_autoptr(GArray) keys = find_keys(call);
    for (unsigned i = 0; i < keys->len; i++)
        rn_list_append_string(call->heap, &call->results[0].list, rn_key_name(g_array_index(keys, RnKey, i)));
}

/* Runnel's own translations must not change play, so only the game's count. */
static void print_key(const RnWorld *world, RnPrinter *printer, RnKey key) {
    const char *name = rn_key_name(key);
    g_autofree char *text_key = g_strconcat("key.", name, NULL);
    const char *translation = rn_locale_lookup(world, text_key);
    if (translation != text_key) {
        rn_printer_add(printer, translation, strlen(translation));
        return;
    }
    for (const char *at = name; *at; at++) {
        if (at > name && g_ascii_islower(at[-1]) && !g_ascii_islower(*at))
            rn_printer_add(printer, " ", 1);
        rn_printer_add(printer, at, 1);
    }
}

static void describe_keys(RnCall *call, const RnKey *keys, unsigned count) {
    static const char separator[] = " / ";
    RnPrinter printer;
    rn_printer_init(&printer, call->heap, NULL, NULL);
    for (unsigned i = 0; i < count; i++) {
        rn_printer_add(&printer, separator, i > 0 ? strlen(separator) : 0);
        print_key(call->context, &printer, keys[i]);
    }
    call->results[0].text = rn_printer_finish(&printer);
}

static void describe_action(RnCall *call) {
    g_autoptr(GArray) keys = find_keys(call);
    describe_keys(call, (const RnKey *)keys->data, keys->len);
}

static void describe_key(RnCall *call) {
    RnKey key = rn_call_key(call, call->args[0].text);
    describe_keys(call, &key, key != RN_KEY_NONE);
}

/* Changing */

static void announce(RnWorld *world, const RnAction *action) {
    world->heap.budget -= (gint64)ACTION_COST * world->input->actions->len;
    rn_service_emit(world, &rn_controls_service, CHANGED, RN_VALUES(RN_TEXT(action ? action->name : NULL)));
}

static void bind(RnCall *call) {
    RnAction *action = rn_call_action(call, 0);
    RnKey key = action ? rn_call_key(call, call->args[1].text) : RN_KEY_NONE;
    if (key == RN_KEY_NONE)
        return;
    rn_bindings_bind(call->context, action, key, index_of(call, 3), (RnConflict)call->args[2].number);
    announce(call->context, action);
}

static void set_keys(RnCall *call) {
    RnAction *action = rn_call_action(call, 0);
    const RnList *names = call->args[1].list;
    bool is_listed[RN_KEY_LIMIT] = {[RN_KEY_NONE] = true};
    if (!action)
        return;
    g_array_set_size(action->keys, 0);
    for (uint32_t i = 0; i < rn_length(names) && call->heap->budget >= 0; i++) {
        RnKey key = rn_call_key(call, rn_list_get(names, i).text);
        if (!is_listed[key])
            g_array_append_val(action->keys, key);
        is_listed[key] = true;
    }
    rn_bindings_keep(call->context, action);
    announce(call->context, action);
}

static void reset(RnCall *call) {
    bool is_for_all = rn_length(call->args[0].text) == 0;
    const RnAction *action = is_for_all ? NULL : rn_call_action(call, 0);
    if (!is_for_all && !action)
        return;
    rn_bindings_reset(call->context, action);
    announce(call->context, action);
}

/* Listening */

static void give_up(RnWorld *world, RnServiceActivity *work) {
    rn_service_activity_end(world, work, false);
}

static void stop_listening(RnCall *call) {
    give_up(call->context, &controls_of(call->context)->listening.work);
}

static void listen(RnCall *call) {
    RnWorld *world = call->context;
    Listening *listening = &controls_of(world)->listening;
    RnAction *action = rn_call_action(call, 0);
    if (!action || !rn_call_check_finite(call))
        return;
    gint64 ticks = rn_ticks_from_seconds(call->args[5].number);
    stop_listening(call);
    *listening = (Listening){
        .action = action,
        .kind = kind_of(call, 1),
        .conflict = (RnConflict)call->args[2].number,
        .index = index_of(call, 3),
        .cancel_key = rn_length(call->args[4].text) > 0 ? rn_call_key(call, call->args[4].text) : RN_KEY_NONE,
        .deadline = ticks > 0 ? world->time.now[RN_CLOCK_REAL] + ticks : 0,
    };
    rn_service_activity_begin(&listening->work, world->current.script->base.object, give_up);
}

/* It stops once the object whose graph began it has gone. */
static bool is_listening(const RnWorld *world) {
    const RnActivity *activity = &controls_of(world)->listening.work.activity;
    return activity->running && rn_activity_object(world, activity);
}

/* A press on another device gives up, or someone with only that one could be stuck. */
static void hear_choice(RnWorld *world, Listening *listening, RnKey key) {
    bool fits = listening->kind < 0 || listening->kind == (int)rn_key_kind(key);
    bool is_chosen = fits && key != listening->cancel_key && rn_key_kind(key) != RN_CONTROL_TOUCH;
    if (is_chosen) {
        rn_bindings_bind(world, listening->action, key, listening->index, listening->conflict);
        announce(world, listening->action);
    }
    rn_service_activity_end(world, &listening->work, is_chosen);
}

static bool hear(RnWorld *world, void *state, const RnCue *cue) {
    Controls *self = state;
    if (cue->kind != RN_CUE_PRESS || cue->key == RN_KEY_NONE || rn_cue_is_echo(world, cue))
        return false;
    if (self->last_device != rn_key_kind(cue->key)) {
        self->last_device = rn_key_kind(cue->key);
        rn_service_emit(world, &rn_controls_service, DEVICE_CHANGED, RN_VALUES(RN_NUMBER(self->last_device)));
    }
    if (!is_listening(world))
        return false;
    hear_choice(world, &self->listening, cue->key);
    return true;
}

static void tick(RnWorld *world, void *state) {
    Listening *listening = &((Controls *)state)->listening;
    if (listening->deadline > 0 && world->time.now[RN_CLOCK_REAL] >= listening->deadline)
        give_up(world, &listening->work);
}

static RnValue get_last_device(void *world) {
    return RN_NUMBER(controls_of(world)->last_device);
}

static RnValue get_listening(void *world) {
    return RN_TEXT(is_listening(world) ? rn_retain(controls_of(world)->listening.action->name) : NULL);
}

#define KINDS "keyboard", "gamepad", "touch"
#define ACTION RN_PARAMETER_ACTION("action", N_("Action"), "jump")
#define KEY \
    { "key", N_("Key Name"), NULL, &rn_type_text, .hint = RN_HINT_KEY, .default_text = "Space" }
#define DEVICE(initial)                                                                \
    {                                                                                  \
        "device", N_("Device"), N_("The mouse counts as keyboard."), &rn_type_text,    \
            .choices = RN_CHOICES("any", "lastUsed", KINDS), .default_text = (initial) \
    }
#define CONFLICT                                                                                                       \
    {                                                                                                                  \
        "conflict", N_("If in Use"), N_("Whether an action that has the key gets the old one, loses it or keeps it."), \
            &rn_type_text, .choices = RN_CHOICES("swap", "clear", "allow")                                             \
    }
#define INDEX                                                                                                      \
    {                                                                                                              \
        "index", N_("Replaces"), N_("Which of the action’s keys on that device, from 0; or −1 for all of them."),  \
            &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = -1, .maximum = RN_KEY_LIMIT, .default_number = -1 \
    }
#define TEXTS(id, label) \
    { id, label, NULL, RN_LIST_OF(&rn_type_text) }

static const RnParameter one_text[] = {{"text", N_("Text"), NULL, &rn_type_text}, {0}};

static const RnField fields[] = {
    {{"lastDevice", N_("Last Device"), N_("What the player last pressed something on. The mouse counts as keyboard."),
      &rn_type_text, .choices = RN_CHOICES(KINDS)},
     .output = true,
     .get = get_last_device},
    {{"listening", N_("Listening For"), N_("The action that Listen for Key is choosing a key for, or else empty."),
      &rn_type_text},
     .output = true,
     .get = get_listening},
    {{0}},
};

static const RnMember members[] = {
    {"listen", N_("Listen for Key"),
     N_("Gives an action the next key, button or stick that the player presses, which does nothing else. The cancel "
        "key, another device or the time limit interrupts it."),
     "rebind remap capture gamepad", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(
         ACTION, DEVICE("any"), CONFLICT, INDEX,
         {"cancelKey", N_("Cancel Key"), NULL, &rn_type_text, .hint = RN_HINT_KEY, .default_text = "Escape"},
         {"timeLimit", N_("Time Limit"), N_("0 for none."), &rn_type_number, RN_UNIT_SECONDS, .maximum = 3600,
          .default_number = 10}),
     .call = listen},
    {"stopListening", N_("Stop Listening"), N_("Interrupts Listen for Key."), "cancel rebind", .call = stop_listening},
    {"bind", N_("Bind Key"), N_("Gives an action a key, in this play and later ones."), "rebind remap set binding",
     .parameters = RN_PARAMETERS(ACTION, KEY, CONFLICT, INDEX), .call = bind},
    {"setKeys", N_("Set Action Keys"), N_("Gives an action just these keys, in this play and later ones."),
     "rebind remap unbind bindings", .parameters = RN_PARAMETERS(ACTION, TEXTS("keys", N_("Keys"))), .call = set_keys},
    {"reset", N_("Reset Keys"), N_("Gives an action the project’s keys again. Without one, it resets them all."),
     "default bindings", .parameters = RN_PARAMETERS(RN_PARAMETER_ACTION("action", N_("Action"), "")), .call = reset},
    {"actions", N_("Input Actions"), N_("The name of every action."), "list", RN_MEMBER_VALUE,
     .results = RN_PARAMETERS(TEXTS("actions", N_("Actions"))), .call = list_actions},
    {"keys", N_("Action Keys"), N_("The names of an action’s keys."), "get bindings", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(ACTION, DEVICE("any")), .results = RN_PARAMETERS(TEXTS("keys", N_("Keys"))),
     .call = list_keys},
    {"describe", N_("Action Keys as Text"), N_("An action’s keys for the player to read, such as “Left / A”."),
     "binding name label prompt", RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(ACTION, DEVICE("lastUsed")), one_text,
     .call = describe_action},
    {"describeKey", N_("Key as Text"),
     N_("A key for the player to read: the translation of key.LeftShift, or else “Left Shift”."), "binding name label",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(KEY), one_text, .call = describe_key},
    {0},
};

static const RnEvent events[] = {
    [CHANGED] = {"changed", N_("Keys Changed"),
                 N_("An action was given other keys, and others may have lost some. It is empty if all were reset."),
                 "rebound bindings", RN_PARAMETERS(ACTION)},
    [DEVICE_CHANGED] = {"deviceChanged", N_("Device Changed"), N_("The player has taken up another kind of device."),
                        "gamepad prompt",
                        RN_PARAMETERS({"device", N_("Device"), NULL, &rn_type_text, .choices = RN_CHOICES(KINDS)}), 1},
    {0},
};

const RnDescriptor rn_controls_service = {
    .id = "Controls",
    .label = N_("Controls"),
    .help = N_("The keys of each input action: showing them, and letting the player choose others."),
    .category = N_("Input"),
    .icon = "input-gaming-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Controls),
    .service_hooks = &(const RnServiceHooks){.hear = hear, .tick = tick},
};
