#include "graph/check/node-types.h"

#include "runtime/schema/i18n.h"
#include "vm/arithmetic.h"

#include <math.h>
#include <string.h>

#define PINS RN_PARAMETERS
#define ANY (&rn_type_any)
#define BOOL (&rn_type_bool)
#define NUMBER (&rn_type_number)
#define SECONDS .unit = RN_UNIT_SECONDS, .maximum = INFINITY

static const char flow[] = N_("Flow"), events[] = N_("Events"), maths[] = N_("Maths"), logic[] = N_("Logic"),
                  values[] = N_("Values");

static const RnParameter then[] = {{RN_PIN_THEN}, {0}};
static const RnParameter yes_no[] = {{">yes", N_("Yes")}, {">no", N_("No")}, {0}};
static const RnParameter loop_exits[] = {{">body", N_("Each Pass")}, {RN_PIN_THEN, N_("Done")}, {0}};
static const RnParameter wait_exits[] = {{RN_PIN_THEN, N_("Happened")}, {">timedOut", N_("Timed Out")}, {0}};

static const RnParameter condition[] = {{"condition", N_("Condition"), .type = BOOL}, {0}};
static const RnParameter any_value[] = {{"value", "", .type = ANY}, {0}};
static const RnParameter bool_value[] = {{"value", "", .type = BOOL}, {0}};
static const RnParameter any_pair[] = {{"a", N_("A"), .type = ANY}, {"b", N_("B"), .type = ANY}, {0}};
static const RnParameter number_pair[] = {{"a", N_("A"), .type = NUMBER}, {"b", N_("B"), .type = NUMBER}, {0}};
static const RnParameter bool_pair[] = {{"a", N_("A"), .type = BOOL}, {"b", N_("B"), .type = BOOL}, {0}};
static const RnParameter happened[] = {{"@happened", N_("In Time"), .type = BOOL}, {0}};

// clang-format off
#define INDEX {"index", N_("Index"), .type = NUMBER}
#define TIMEOUT {"@timeout", N_("Time-out"), N_("How long to wait at most. 0 waits for ever."), NUMBER, SECONDS}
#define OBJECTS {"@objects", N_("Objects"), .type = RN_LIST_OF(&rn_type_object)}
#define MODE {"mode", N_("While Waiting"), N_("What a new firing does while an earlier run of this event waits."), \
              &rn_type_text, .choices = RN_CHOICES("parallel", "ignore", "restart", "queue")}
#define NAME {"name", N_("Name"), N_("Lets Stop Runs end this event’s runs."), &rn_type_text}

static const RnParameter event_settings[] = {MODE, NAME, {0}};
static const RnParameter heard_settings[] = {
    MODE, NAME, {"anyObject", N_("From Any Object"), N_("Hear this event from every object."), BOOL}, {0}};
static const RnParameter count_setting[] = {
    {"count", N_("Count"), N_("How many pins the node has."), NUMBER, .hint = RN_HINT_INTEGER, .minimum = 1,
     .maximum = RN_MAX_PINS, .default_number = 2},
    {0}};

#define ARITHMETIC(title, help, keywords, symbol) \
    {RN_ROLE_VALUE, title, help, maths, keywords, symbol, NULL, any_pair, any_value}
#define TEST(title, help, keywords, symbol, inputs) \
    {RN_ROLE_VALUE, title, help, logic, keywords, symbol, NULL, inputs, bool_value}
#define LATCH(title, help, keywords, inputs) \
    {RN_ROLE_CONTROL, title, help, flow, keywords, NULL, yes_no, inputs, .has_effect = true}
#define LATCH_SETTER(title, help) {RN_ROLE_CONTROL, title, help, .exits = then, .has_effect = true}

static const RnParameter title_setting[] = {
    {"name", N_("Name"), N_("What the tree calls this node. It changes nothing in play."), &rn_type_text}, {0}};
static const RnParameter duration[] = {{"seconds", N_("Seconds"), NULL, NUMBER, SECONDS, .default_number = 1}, {0}};
static const RnParameter attempts[] = {
    {"times", N_("Times"), N_("0 goes on for ever, with one pass a tick at most."), NUMBER, .hint = RN_HINT_INTEGER,
     .maximum = INFINITY},
    {0}};

#define IN_TREE(role, title, help, keywords, ...) \
    {RN_ROLE_##role, title, help, NULL, keywords, .settings = title_setting, __VA_ARGS__}

const RnNodeType rn_node_types[RN_NODE_UNKNOWN + 1] = {
    [RN_NODE_ON] = {RN_ROLE_EVENT, N_("On Event"), .exits = then, .settings = heard_settings},
    [RN_NODE_ON_MESSAGE] = {RN_ROLE_EVENT, N_("On Message"), N_("Starts when this message arrives."),
                            .exits = then, .settings = heard_settings},
    [RN_NODE_WHEN] = {RN_ROLE_EVENT, N_("When"), N_("Starts each time the condition becomes true."), events,
                      "becomes trigger", NULL, then, condition, NULL, event_settings},
    [RN_NODE_ON_CHANGE] = {RN_ROLE_EVENT, N_("On Change"), N_("Starts when the value differs from the last tick’s."),
                           events, "watch", NULL, then, PINS({"value", N_("Value"), .type = ANY}),
                           PINS({"previous", N_("Previous"), .type = ANY}), event_settings},
    [RN_NODE_EVERY] = {RN_ROLE_EVENT, N_("Every N Seconds"), N_("Starts each time this long has passed."), events,
                       "interval repeat timer", NULL, then,
                       PINS({"seconds", N_("Seconds"), NULL, NUMBER, SECONDS, .default_number = 1}), NULL,
                       event_settings},
    [RN_NODE_FUNCTION] = {RN_ROLE_EVENT, N_("Function"), N_("Where the function starts."), .exits = then},

    [RN_NODE_CALL] = {RN_ROLE_ACTION, N_("Call"), .exits = then},
    [RN_NODE_AWAIT] = {RN_ROLE_CONTROL, N_("Await"),
                       .exits = PINS({RN_PIN_THEN, N_("Finished")}, {">interrupted", N_("Interrupted")}),
                       .outputs = PINS({"finished", N_("Did Finish"), .type = BOOL}), .has_effect = true},
    [RN_NODE_SEND] = {RN_ROLE_ACTION, N_("Send"), N_("Sends this message to one object."), .exits = then,
                      .has_effect = true},
    [RN_NODE_BROADCAST] = {RN_ROLE_ACTION, N_("Broadcast"), N_("Sends this message to every object."), .exits = then,
                           .has_effect = true},
    [RN_NODE_SET] = {RN_ROLE_ACTION, N_("Set"), N_("Changes a variable, field, item or member."), values,
                     "assign change store item member", NULL, then,
                     .settings = PINS({"operator", N_("Operator"), N_("How to combine the value with the old one."),
                                       &rn_type_text, .choices = RN_CHOICES("=", "+", "-", "*", "/", "%")})},
    [RN_NODE_LET] = {RN_ROLE_ACTION, N_("Remember"), N_("Keeps a value for the rest of this run."), values,
                     "let local store", NULL, then, any_value, any_value,
                     PINS({"valueType", N_("Type"), N_("Leave it empty to take the value’s."), &rn_type_text})},
    [RN_NODE_RETURN] = {RN_ROLE_CONTROL, N_("Return"), N_("Ends this run, or leaves the function."), flow, "end stop"},
    [RN_NODE_FINISH] = {RN_ROLE_CONTROL, N_("Finish"), N_("Ends this task, with success or failure."), NULL,
                        "return succeed fail end",
                        .inputs = PINS({"success", N_("Success"), NULL, BOOL, .default_number = 1})},

    [RN_NODE_BRANCH] = {RN_ROLE_CONTROL, N_("Branch"), N_("Goes one way if the condition holds, and the other if not."),
                        flow, "if else", NULL, yes_no, condition},
    [RN_NODE_SWITCH] = {RN_ROLE_CONTROL, N_("Switch"), N_("Goes the way of the first case that equals the value."), flow,
                        "match case", .inputs = PINS({"value", N_("Value"), .type = ANY}), .settings = count_setting},
    [RN_NODE_SEQUENCE] = {RN_ROLE_CONTROL, N_("Sequence"), N_("Runs each step to its end, one after another."), flow,
                          "then order", .settings = count_setting},
    [RN_NODE_REPEAT] = {RN_ROLE_CONTROL, N_("Repeat"), N_("Runs a number of times, counting from 0."), flow,
                        "loop times", NULL, loop_exits,
                        PINS({"count", N_("Times"), NULL, NUMBER, .hint = RN_HINT_INTEGER, .default_number = 3}),
                        PINS(INDEX)},
    [RN_NODE_FOR] = {RN_ROLE_CONTROL, N_("For"), N_("Counts from one number to another, both included."), flow,
                     "loop count range", NULL, loop_exits,
                     PINS({"from", N_("From"), NULL, NUMBER, .default_number = 1},
                          {"to", N_("To"), NULL, NUMBER, .default_number = 10},
                          {"step", N_("Step"), NULL, NUMBER, .default_number = 1}),
                     PINS(INDEX)},
    [RN_NODE_FOR_EACH] = {RN_ROLE_CONTROL, N_("For Each"), N_("Runs once for each item of a list."), flow, "loop all",
                          NULL, loop_exits, PINS({"list", N_("List"), .type = RN_LIST_OF(ANY)}),
                          PINS({"item", N_("Item"), .type = ANY}, INDEX)},
    [RN_NODE_WHILE] = {RN_ROLE_CONTROL, N_("While"), N_("Runs again and again while the condition holds."), flow,
                       "loop until", NULL, loop_exits, condition},
    [RN_NODE_BREAK] = {RN_ROLE_CONTROL, N_("Break"), N_("Leaves the loop that it is in."), flow, "stop exit loop"},
    [RN_NODE_CONTINUE] = {RN_ROLE_CONTROL, N_("Continue"), N_("Skips to the loop’s next pass."), flow, "skip next loop"},

    [RN_NODE_ONCE] = LATCH(N_("Do Once"), N_("Goes by Yes the first time for this object, and by No after that."),
                           "first", NULL),
    [RN_NODE_DO_N] = LATCH(N_("Do N"), N_("Goes by Yes a number of times for this object, and by No after that."),
                           "limit times",
                           PINS({"count", N_("Times"), NULL, NUMBER, .hint = RN_HINT_INTEGER, .default_number = 3})),
    [RN_NODE_FLIP_FLOP] = LATCH(N_("Flip-Flop"), N_("Goes by Yes and by No in turn."), "toggle alternate", NULL),
    [RN_NODE_GATE] = LATCH(N_("Gate"), N_("Goes by Yes while it is open. Name it to open and close it from elsewhere."),
                           "door", PINS({"open", N_("Starts Open"), NULL, BOOL, .default_number = 1})),
    [RN_NODE_THROTTLE] = LATCH(N_("Throttle"), N_("Goes by Yes at most once in this time, and otherwise by No."),
                               "cooldown rate limit",
                               PINS({"seconds", N_("Seconds"), NULL, NUMBER, SECONDS, .default_number = 1})),
    [RN_NODE_RESET] = LATCH_SETTER(N_("Reset"), N_("Makes the node of this name forget what has happened.")),
    [RN_NODE_OPEN_GATE] = LATCH_SETTER(N_("Open Gate"), N_("Opens the gate of this name.")),
    [RN_NODE_CLOSE_GATE] = LATCH_SETTER(N_("Close Gate"), N_("Closes the gate of this name.")),
    [RN_NODE_TOGGLE_GATE] = LATCH_SETTER(N_("Toggle Gate"), N_("Opens the gate if it is closed, and closes it if not.")),

    [RN_NODE_WAIT_UNTIL] = {RN_ROLE_CONTROL, N_("Wait Until"), N_("Waits until the condition holds."), flow,
                            "pause delay", NULL, then, condition, .has_effect = true},
    [RN_NODE_WAIT_FOR_EVENT] = {RN_ROLE_CONTROL, N_("Wait For Event"), N_("Waits until this event happens."),
                                .exits = wait_exits, PINS(TIMEOUT), happened, .has_effect = true},
    [RN_NODE_WAIT_FOR_ANY] = {RN_ROLE_CONTROL, N_("Wait For Any"),
                              N_("Waits until this event happens to one of the objects."),
                              .exits = wait_exits, PINS(OBJECTS, TIMEOUT), happened, .has_effect = true},
    [RN_NODE_WAIT_FOR_ALL] = {RN_ROLE_CONTROL, N_("Wait For All"),
                              N_("Waits until this event has happened to each of the objects, or it is gone."),
                              .exits = wait_exits, PINS(OBJECTS, TIMEOUT), happened, .has_effect = true},
    [RN_NODE_REROUTE_RUN] = {RN_ROLE_CONTROL, N_("Reroute"), N_("A bend in a run wire."), .exits = then},

    [RN_NODE_GET] = {RN_ROLE_VALUE, N_("Get")},
    [RN_NODE_CONSTANT] = {RN_ROLE_VALUE, N_("Value"), N_("A value that several pins can share."),
                          .inputs = any_value, any_value},
    [RN_NODE_SELF] = {RN_ROLE_VALUE, N_("Self"), N_("The object that this graph is on."), values, "this me",
                      .outputs = PINS({"value", "", .type = &rn_type_object})},
    [RN_NODE_ADD] = ARITHMETIC(N_("Add"), N_("Adds numbers or vectors, or joins texts."), "+ plus sum", "+"),
    [RN_NODE_SUBTRACT] = ARITHMETIC(N_("Subtract"), N_("Takes B from A."), "- minus", "-"),
    [RN_NODE_MULTIPLY] = ARITHMETIC(N_("Multiply"), N_("Multiplies numbers or vectors."), "* times scale", "*"),
    [RN_NODE_DIVIDE] = ARITHMETIC(N_("Divide"), N_("Divides A by B, which must not be 0."), "/", "/"),
    [RN_NODE_REMAINDER] = ARITHMETIC(N_("Remainder"), N_("What is left of A divided by B. It has the sign of B."),
                                     "% modulo", "%"),
    [RN_NODE_EQUAL] = TEST(N_("Equal"), N_("Whether two values are the same."), "== = is", "==", any_pair),
    [RN_NODE_NOT_EQUAL] = TEST(N_("Not Equal"), N_("Whether two values differ."), "!= different", "!=", any_pair),
    [RN_NODE_LESS] = TEST(N_("Less Than"), N_("Whether A is below B."), "< below", "<", number_pair),
    [RN_NODE_AT_MOST] = TEST(N_("At Most"), N_("Whether A is B or below."), "<= less equal", "<=", number_pair),
    [RN_NODE_GREATER] = TEST(N_("Greater Than"), N_("Whether A is above B."), "> more above", ">", number_pair),
    [RN_NODE_AT_LEAST] = TEST(N_("At Least"), N_("Whether A is B or above."), ">= greater equal", ">=", number_pair),
    [RN_NODE_AND] = TEST(N_("And"), N_("Whether both hold. B is worked out only if A holds."), "both &&", "and",
                         bool_pair),
    [RN_NODE_OR] = TEST(N_("Or"), N_("Whether either holds. B is worked out only if A does not."), "either ||", "or",
                        bool_pair),
    [RN_NODE_NEGATE] = {RN_ROLE_VALUE, N_("Negate"), N_("A number or vector with its sign changed."), maths,
                        "minus opposite", "-", NULL, PINS({"a", "", .type = ANY}), any_value},
    [RN_NODE_NOT] = TEST(N_("Not"), N_("Whether it does not hold."), "invert !", "not", PINS({"a", "", .type = BOOL})),
    [RN_NODE_SELECT] = {RN_ROLE_VALUE, N_("Select"), N_("One of two values. The other is not worked out."), logic,
                        "choose pick if", NULL, NULL,
                        PINS({"condition", N_("Condition"), .type = BOOL}, {"yes", N_("Yes"), .type = ANY},
                             {"no", N_("No"), .type = ANY}),
                        any_value},
    [RN_NODE_VEC2] = {RN_ROLE_VALUE, N_("Make Vector"), N_("A vector of two numbers."), values, "vec2 point position",
                      NULL, NULL, PINS({"x", N_("X"), .type = NUMBER}, {"y", N_("Y"), .type = NUMBER}),
                      PINS({"value", "", .type = &rn_type_vec2})},
    [RN_NODE_FORMAT] = {RN_ROLE_VALUE, N_("Make Text"), N_("Prints values of any type and joins them."), values,
                        "format join string concatenate", .outputs = PINS({"value", "", .type = &rn_type_text}),
                        count_setting},
    [RN_NODE_LIST] = {RN_ROLE_VALUE, N_("Make List"), N_("A list of these items."), values, "array",
                      .outputs = PINS({"value", "", .type = RN_LIST_OF(ANY)}), count_setting},
    [RN_NODE_MAP] = {RN_ROLE_VALUE, N_("Make Map"), N_("A map of these keys and items."), values, "dictionary table",
                     .outputs = PINS({"value", "", .type = RN_MAP_OF(ANY)}), count_setting},
    [RN_NODE_RECORD] = {RN_ROLE_VALUE, N_("Make Record")},
    [RN_NODE_TABLE] = {RN_ROLE_VALUE, N_("Table"),
                       N_("The rows of a CSV file as a list of records. Its header names their members."),
                       .inputs = PINS({"file", N_("File"), .type = &rn_type_asset, .hint = RN_HINT_TABLE})},
    [RN_NODE_MEMBER] = {RN_ROLE_VALUE, N_("Member"), N_("One part of a record or vector."),
                        .inputs = PINS({"of", N_("Of"), .type = ANY}), any_value},
    [RN_NODE_ITEM] = {RN_ROLE_VALUE, N_("Item"), N_("The item at an index of a list, from 0, or at a key of a map."),
                      values, "get index element key", NULL, NULL,
                      PINS({"of", N_("Of"), .type = ANY}, {"index", N_("At"), .type = ANY}), any_value},
    [RN_NODE_REROUTE] = {RN_ROLE_VALUE, N_("Reroute"), N_("A bend in a value wire."), .inputs = any_value, any_value},
    [RN_NODE_FRAME] = {RN_ROLE_UNKNOWN, N_("Frame"), N_("Groups the nodes inside it.")},

    [RN_NODE_MACHINE] = {RN_ROLE_EVENT, N_("Any State"), N_("The machine. Its own transitions apply in every state.")},
    [RN_NODE_STATE] = {
        RN_ROLE_EVENT, N_("State"), N_("One thing that the object can be doing."), NULL, "mode", NULL,
        PINS({">enter", N_("Enter")}, {">tick", N_("Tick")}, {">exit", N_("Exit")}),
        PINS({"minTime", N_("Minimum Time"), N_("Nothing but Travel leaves it sooner."), NUMBER, SECONDS},
             {"interruptible", N_("Interruptible"), N_("Whether transitions from Any State can fire while it is active."),
              BOOL, .default_number = 1},
             {"canEnter", N_("Can Enter"), N_("Must hold for every way in."), BOOL, .default_number = 1},
             {"canLeave", N_("Can Leave"), N_("Must hold for every way out."), BOOL, .default_number = 1}),
        PINS({"dt", N_("Tick Length"), NULL, NUMBER, RN_UNIT_SECONDS})},
    [RN_NODE_TRANSITION] = {
        RN_ROLE_CONDITION, N_("Transition"), N_("Goes to another state once all that it asks for holds."), NULL,
        "arrow go to",
        .inputs = PINS({"on", N_("On Event"), N_("The behavior event that it needs."), &rn_type_text},
                       {"after", N_("After"), N_("How long the state must have been active."), NUMBER, SECONDS},
                       {"trigger", N_("Trigger"), N_("A bool variable that must be on. Firing turns it off."), BOOL},
                       {"outcome", N_("Outcome"), N_("How the state’s tree, or else its Enter, must have ended."),
                        &rn_type_text, .choices = RN_CHOICES("finished", "success", "failure")},
                       {"when", N_("When"), N_("A condition that must hold."), BOOL})},
    [RN_NODE_TREE] = IN_TREE(EVENT, N_("Tree"), N_("Runs its children in order, and starts again on the tick after."),
                             "root behavior"),
    [RN_NODE_IN_ORDER] = IN_TREE(CONTROL, N_("Sequence"), N_("Runs its children in order, until one fails."), "and all"),
    [RN_NODE_SELECTOR] = IN_TREE(CONTROL, N_("Selector"), N_("Tries its children in order, until one succeeds."),
                                 "or fallback priority"),
    [RN_NODE_REACTIVE_SEQUENCE] = IN_TREE(
        CONTROL, N_("Reactive Sequence"),
        N_("A sequence that runs its earlier children again each tick, and stops once one fails."), "while guard"),
    [RN_NODE_REACTIVE_SELECTOR] = IN_TREE(
        CONTROL, N_("Reactive Selector"),
        N_("A selector that tries its earlier children again each tick, and lets them interrupt."), "priority dynamic"),
    [RN_NODE_RANDOM_SEQUENCE] = IN_TREE(CONTROL, N_("Random Sequence"), N_("A sequence in a new order each time."),
                                        "shuffle"),
    [RN_NODE_RANDOM_SELECTOR] = IN_TREE(CONTROL, N_("Random Selector"),
                                        N_("A selector in a new order each time. A Score makes a child likelier."),
                                        "shuffle weighted pick"),
    [RN_NODE_UTILITY_SELECTOR] = IN_TREE(CONTROL, N_("Utility Selector"),
                                         N_("Tries its children from the highest Score down, until one succeeds."),
                                         "best score"),
    [RN_NODE_PARALLEL] = IN_TREE(
        CONTROL, N_("Parallel"), N_("Runs its children at the same time."), "together race both",
        .inputs = PINS({"success", N_("Succeeds With"), N_("How many children must succeed."), &rn_type_text,
                        .choices = RN_CHOICES("all", "one")},
                       {"failure", N_("Fails With"), N_("How many children must fail."), &rn_type_text,
                        .choices = RN_CHOICES("one", "all")})),
    [RN_NODE_INVERT] = IN_TREE(CONTROL, N_("Invert"), N_("Swaps success and failure."), "not"),
    [RN_NODE_SUCCEED] = IN_TREE(CONTROL, N_("Succeed"), N_("Succeeds however its child ends."), "always optional"),
    [RN_NODE_FAIL] = IN_TREE(CONTROL, N_("Fail"), N_("Fails however its child ends."), "always"),
    [RN_NODE_AGAIN] = IN_TREE(CONTROL, N_("Repeat"), N_("Runs its child again each time that it succeeds."),
                              "loop forever", .inputs = attempts),
    [RN_NODE_RETRY] = IN_TREE(CONTROL, N_("Retry"), N_("Runs its child again each time that it fails."), "attempt",
                              .inputs = attempts),
    [RN_NODE_UNTIL] = IN_TREE(CONTROL, N_("Until"), N_("Runs its child again until it ends this way, and then succeeds."),
                              "loop repeat",
                              .inputs = PINS({"outcome", N_("Outcome"), NULL, &rn_type_text,
                                              .choices = RN_CHOICES("success", "failure")})),
    [RN_NODE_COOLDOWN] = IN_TREE(CONTROL, N_("Cooldown"), N_("Fails for this long after its child has finished."),
                                 "throttle rest", .inputs = duration),
    [RN_NODE_TIME_LIMIT] = IN_TREE(CONTROL, N_("Time Limit"), N_("Aborts its child and fails once this long has passed."),
                                   "timeout", .inputs = duration),
    [RN_NODE_DELAY] = IN_TREE(CONTROL, N_("Delay"), N_("Waits this long, and then runs its child."), "wait later",
                              .inputs = duration),
    [RN_NODE_CHANCE] = IN_TREE(CONTROL, N_("Chance"), N_("Runs its child this often, and otherwise fails."),
                               "random probability maybe",
                               .inputs = PINS({"probability", N_("Probability"), NULL, NUMBER, .hint = RN_HINT_SLIDER,
                                               .maximum = 1, .default_number = 0.5})),
    [RN_NODE_SCORE] = IN_TREE(CONTROL, N_("Score"),
                              N_("Ranks its child in a Utility Selector, or weights it in a random node. 0 leaves it out."),
                              "utility weight option",
                              .inputs = PINS({"score", N_("Score"), NULL, NUMBER, .default_number = 1})),
    [RN_NODE_CHECK] = IN_TREE(CONDITION, N_("Check"), N_("Succeeds if the condition holds."), "if condition",
                              .inputs = condition),
    [RN_NODE_TASK] = IN_TREE(ACTION, N_("Task"), N_("Runs Flow, which may wait. It succeeds at its end."), "action do flow",
                             .exits = PINS({RN_PIN_THEN, N_("Run")}, {">aborted", N_("Aborted")})),
    [RN_NODE_RECEIVE] = IN_TREE(ACTION, N_("Wait For Behavior Event"), N_("Runs until the brain is sent this event."),
                                "receive signal", .inputs = PINS({"event", N_("Event"), NULL, &rn_type_text})),
    [RN_NODE_SUBTREE] = IN_TREE(ACTION, N_("Subtree"), N_("Runs the tree of another brain."), "reuse include"),
    [RN_NODE_UNKNOWN] = {RN_ROLE_UNKNOWN, N_("Unknown")},
};
// clang-format on

static const char *const types[] = {
#define X(name, type) type,
    RN_NODE_KINDS(X)
#undef X
};

RnNodeKind rn_node_kind_from_type(const char *type) {
    RnNodeKind kind = 0;
    while (kind < RN_NODE_UNKNOWN && (types[kind][0] != type[0] || strcmp(types[kind], type) != 0))
        kind++;
    return kind;
}

const char *rn_node_kind_type(RnNodeKind kind) {
    return kind < RN_NODE_UNKNOWN ? types[kind] : "";
}

bool rn_node_kind_can_hold(RnNodeKind parent, RnNodeKind child) {
    if (parent == RN_NODE_MACHINE || parent == RN_NODE_STATE)
        return child == RN_NODE_STATE || child == RN_NODE_TRANSITION ||
               (child == RN_NODE_TREE && parent == RN_NODE_STATE);
    bool is_in_tree = (child > RN_NODE_TREE && child <= RN_NODE_SUBTREE) || rn_node_kind_is_flow_leaf(child);
    return is_in_tree && parent >= RN_NODE_TREE && parent <= RN_NODE_SCORE;
}

double rn_fold_arithmetic(RnNodeKind kind, double a, double b) {
    switch (kind) {
    case RN_NODE_ADD:
        return a + b;
    case RN_NODE_SUBTRACT:
        return a - b;
    case RN_NODE_MULTIPLY:
        return a * b;
    case RN_NODE_DIVIDE:
        return b == 0 ? NAN : a / b;
    case RN_NODE_REMAINDER:
        return b == 0 ? NAN : rn_remainder(a, b);
    default:
        return NAN;
    }
}
