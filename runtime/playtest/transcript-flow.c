/* Spells a transcript as Flow text. Simulated input arrives a tick later, so each is given a tick before its step. */
#include "runtime/playtest/transcript.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"
#include "runtime/schema/playtest.h"

enum {
    ROW_LENGTH = 6,
    EXPECTATIONS_IN_ROW = 3,
    MOST_ROWS = 500,
    MOST_STATEMENTS = 20000,
    /* Moves of the pointer become one path if there are this many, and none waits longer than the gap. */
    SHORTEST_PATH = 4,
    LONGEST_GAP = 30,
};

typedef struct {
    const GArray *inputs;
    GPtrArray *statements;
    unsigned now; /* The tick that the playtest has come to. */
    bool holds, traces;
} Writer;

/* How each kind of input is simulated, and which parts of it are the arguments. */
static const struct {
    const char *member;
    bool has_key;
    unsigned number_count;
} spellings[] = {
    [RN_INPUT_PRESS] = {"pressKey", true},
    [RN_INPUT_RELEASE] = {"releaseKey", true},
    [RN_INPUT_POINTER] = {"movePointer", false, 2},
    [RN_INPUT_SCROLL] = {"scroll", false, 2},
    [RN_INPUT_WINDOW] = {"resizeWindow", false, 2},
    [RN_INPUT_PAD] = {"pushPad", true, 2},
    [RN_INPUT_PAD_COUNT] = {"setPadCount", false, 1},
    [RN_INPUT_TOUCH] = {"touch", true, 2},
    [RN_INPUT_LETTER] = {"typeLetter", false, 1},
};

static const RnRecordedInput *input_at(const Writer *self, unsigned index) {
    return index < self->inputs->len ? &g_array_index(self->inputs, RnRecordedInput, index) : NULL;
}

static void wait_until(Writer *self, unsigned tick) {
    if (tick > self->now)
        g_ptr_array_add(self->statements, g_strdup_printf("waitTicks(%u)", tick - self->now));
    self->now = MAX(self->now, tick);
}

static void append_point(GString *out, RnVec2 point) {
    rn_json_append_number(out, point.x);
    rn_json_append_number(g_string_append(out, ", "), point.y);
}

/* These write the inputs from `first` on, and give how many they have taken. */

static unsigned write_hold(Writer *self, unsigned first) {
    const RnRecordedInput *press = input_at(self, first), *release = input_at(self, first + 1);
    if (!release || press->event.kind != RN_INPUT_PRESS || release->event.kind != RN_INPUT_RELEASE ||
        release->event.key != press->event.key || release->step == press->step)
        return 0;
    g_ptr_array_add(self->statements,
                    g_strdup_printf("hold(\"%s\", %u)", rn_key_name(press->event.key), release->step - press->step));
    self->now += release->step - press->step;
    self->holds = true;
    return 2;
}

static bool continues_path(const RnRecordedInput *last, const RnRecordedInput *input) {
    return input && last->event.kind == RN_INPUT_POINTER && input->event.kind == RN_INPUT_POINTER &&
           input->step > last->step && input->step - last->step <= LONGEST_GAP;
}

/* A path waits after each point, so the last move is left for whatever else its tick has. */
static unsigned write_path(Writer *self, unsigned first) {
    unsigned last = first;
    while (continues_path(input_at(self, last), input_at(self, last + 1)))
        last++;
    if (last - first < SHORTEST_PATH)
        return 0;
    GString *out = g_string_new("movePointerAlong([");
    for (unsigned i = first; i < last; i++) {
        for (; self->now + 1 < input_at(self, i + 1)->step; self->now++) {
            append_point(g_string_append(out, "vec2("), input_at(self, i)->event.point);
            g_string_append(out, "), ");
        }
    }
    g_string_append(g_string_truncate(out, out->len - strlen(", ")), "])");
    g_ptr_array_add(self->statements, g_string_free(out, FALSE));
    self->traces = true;
    return last - first;
}

static unsigned write_single(Writer *self, unsigned first) {
    const RnInputEvent *event = &input_at(self, first)->event;
    g_assert(event->kind < G_N_ELEMENTS(spellings) && spellings[event->kind].member);
    unsigned number_count = spellings[event->kind].number_count;
    GString *out = g_string_append(g_string_new("Input."), spellings[event->kind].member);
    g_string_append_c(out, '(');
    if (spellings[event->kind].has_key)
        g_string_append_printf(out, "\"%s\"%s", rn_key_name(event->key), number_count > 0 ? ", " : "");
    if (number_count == 1)
        rn_json_append_number(out, event->point.x);
    else if (number_count == 2)
        append_point(out, event->point);
    g_ptr_array_add(self->statements, g_string_free(g_string_append_c(out, ')'), FALSE));
    return 1;
}

static void write_inputs(Writer *self, unsigned last_tick) {
    for (unsigned i = 0; i < self->inputs->len;) {
        wait_until(self, MAX(input_at(self, i)->step, 1) - 1);
        i += write_hold(self, i) ?: write_path(self, i) ?: write_single(self, i);
    }
    wait_until(self, last_tick);
    g_ptr_array_add(self->statements, g_strdup("waitForEvent(Time.tickEnded)"));
}

static void append_saves(GString *out, JsonObject *saves, const char *name, const char *type, GType kind) {
    unsigned count = 0;
    for (RnJsonMember entry = rn_json_members(saves); rn_json_next(&entry);) {
        if (!JSON_NODE_HOLDS_VALUE(entry.value) ||
            (rn_json_is_number(entry.value) ? G_TYPE_DOUBLE : json_node_get_value_type(entry.value)) != kind)
            continue;
        if (count++ == 0)
            g_string_append_printf(out, "property %s: map<%s> = {", name, type);
        rn_flow_append_text(g_string_append(out, count > 1 ? ", \"" : "\""), entry.key);
        g_string_append(out, kind == G_TYPE_STRING ? "\": \"" : "\": ");
        if (kind == G_TYPE_STRING)
            rn_flow_append_text(out, rn_json_as_string(entry.value));
        else
            rn_json_append(out, entry.value);
        g_string_append(out, kind == G_TYPE_STRING ? "\"" : "");
    }
    g_string_append(out, count > 0 ? "}\n" : "");
}

/* Lists, maps, records, other slots and the player's settings. */
static void append_other_saves(GString *out, JsonObject *saves) {
    g_autoptr(JsonNode) rest = rn_json_new_object(json_object_new());
    for (RnJsonMember entry = rn_json_members(saves); rn_json_next(&entry);)
        if (!JSON_NODE_HOLDS_VALUE(entry.value))
            json_object_set_member(json_node_get_object(rest), entry.key, json_node_ref(entry.value));
    if (json_object_get_size(json_node_get_object(rest)) == 0)
        return;
    g_autofree char *text = rn_json_to_line(rest);
    rn_flow_append_text(g_string_append(out, "property " RN_PLAYTEST_SAVED_DATA ": text = \""), text);
    g_string_append(out, "\"\n");
}

static void append_properties(GString *out, const RnTranscript *transcript) {
    const RnOutset *outset = rn_recording_outset(transcript->recording);
    rn_flow_append_text(g_string_append(out, "property " RN_PLAYTEST_SCENE ": asset = \""), transcript->scene);
    g_string_append(out, "\" { kind: \"scene\" }\n");
    g_string_append_printf(out, "property " RN_PLAYTEST_SEED ": text = \"%" G_GUINT64_FORMAT "\"\n", outset->seed);
    g_string_append_printf(
        out, "property " RN_PLAYTEST_TIME_LIMIT ": number = %u { unit: \"s\" }\n",
        MIN(transcript->tick / RN_TICKS_PER_SECOND + RN_PLAYTEST_DEFAULT_SECONDS, RN_PLAYTEST_MOST_SECONDS));
    g_autoptr(JsonNode) saves = rn_json_parse(outset->saves, NULL, NULL, NULL);
    append_saves(out, rn_json_as_object(saves), RN_PLAYTEST_SAVED_NUMBERS, "number", G_TYPE_DOUBLE);
    append_saves(out, rn_json_as_object(saves), RN_PLAYTEST_SAVED_TEXTS, "text", G_TYPE_STRING);
    append_saves(out, rn_json_as_object(saves), RN_PLAYTEST_SAVED_BOOLS, "bool", G_TYPE_BOOLEAN);
    append_other_saves(out, rn_json_as_object(saves));
}

/* The steps of a Sequence come out as rows on the canvas, which read like the lines of a page. */
static void append_start(GString *out, const GPtrArray *statements, const GPtrArray *facts) {
    unsigned row_length = MAX(ROW_LENGTH, statements->len / MOST_ROWS + 1);
    g_string_append(out, "on start { sequence {\n");
    for (unsigned i = 0; i < statements->len; i++)
        g_string_append_printf(out, "%s%s\n", i > 0 && i % row_length == 0 ? "} {\n" : "",
                               (char *)statements->pdata[i]);
    for (unsigned i = 0, count = 0; i < facts->len; i++) {
        const RnFact *fact = facts->pdata[i];
        if (!fact->is_chosen)
            continue;
        g_autofree char *comment = g_strdelimit(g_strdup_printf("%s: %s", fact->title, fact->value), "\r\n", ' ');
        g_string_append_printf(out, "%s/// %s\nexpect()\n", count++ % EXPECTATIONS_IN_ROW == 0 ? "} {\n" : "", comment);
    }
    g_string_append(out, "} }\n");
}

char *rn_transcript_to_flow(const RnTranscript *transcript, GError **error) {
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    Writer self = {transcript->inputs, statements};
    write_inputs(&self, transcript->tick);
    if (statements->len > MOST_STATEMENTS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("This play would take more than %d nodes. Choose an earlier tick, or save it as a replay."),
                    MOST_STATEMENTS);
        return NULL;
    }
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "//! %s\n", _("Gives the input of a recorded play, and expects what came of it."));
    append_properties(out, transcript);
    append_start(out, statements, transcript->facts);
    if (self.holds)
        g_string_append(out, "function hold(key: text { kind: \"key\" }, ticks: number) {\n"
                             "Input.pressKey(key); waitTicks(ticks); Input.releaseKey(key) }\n");
    if (self.traces)
        g_string_append(out, "function movePointerAlong(points: list<vec2>) {\n"
                             "for point in points { Input.movePointer(point.x, point.y); waitTicks(1) } }\n");
    return g_string_free(out, FALSE);
}

static char *spell_message(const RnFact *fact) {
    g_autoptr(GString) title = g_string_new(NULL), value = g_string_new(NULL);
    g_autofree char *found = g_strconcat("{", fact->reading, "}", NULL);
    rn_flow_append_text(title, fact->title);
    rn_flow_append_text(value, fact->value);
    g_autofree char *sentence = fact->is_bool
                                    ? g_strdup_printf(_("%s should be %s."), title->str, value->str)
                                    : g_strdup_printf(_("%s should be %s, but is %s."), title->str, value->str, found);
    return g_strconcat("\"", sentence, "\"", NULL);
}

GStrv rn_transcript_formulas(const RnTranscript *transcript) {
    g_autoptr(GStrvBuilder) formulas = g_strv_builder_new();
    for (unsigned i = 0; i < transcript->facts->len; i++) {
        const RnFact *fact = transcript->facts->pdata[i];
        g_autofree char *message = fact->is_chosen ? spell_message(fact) : NULL;
        if (message)
            g_strv_builder_add_many(formulas, fact->condition, message, NULL);
    }
    return g_strv_builder_end(formulas);
}
