/* A talk is a queue of lines. Its object shows while one lasts, so a portrait among its children comes and goes too. */
#include "runtime/components/interface/dialogue-box.h"

#include "runtime/components/audio/playing.h"
#include "runtime/net/mirror.h"
#include "runtime/render/markup.h"
#include "runtime/services/subtitles.h"
#include "vm/collections.h"

enum {
    LINE_SHOWN,
    CHOSEN,
    FINISHED,
};

static const RnTypeMember line_members[] = {{"speaker", &rn_type_text},
                                            {"text", &rn_type_text},
                                            {"voice", &rn_type_asset},
                                            {"choices", RN_LIST_OF(&rn_type_text)}};
static const RnType line_type = {RN_TYPE_RECORD, G_N_ELEMENTS(line_members), "DialogueLine", NULL, line_members};

static RnWorld *world_of(const RnDialogue *self) {
    return self->base.object->world;
}

RnDialogueLine rn_dialogue_line(const RnDialogue *self) {
    const RnList *lines = rn_component_is_in_play(&self->base) || self->talk.running ? self->queue : self->lines;
    const RnRecord *line = self->index < rn_length(lines) ? lines->items[self->index].record : NULL;
    return (RnDialogueLine){rn_record_get(line, &line_type, 0).text, rn_record_get(line, &line_type, 1).text,
                            rn_record_get(line, &line_type, 2).text, rn_record_get(line, &line_type, 3).list};
}

unsigned rn_dialogue_count_choices(const RnDialogue *self) {
    return self->typewriter.is_typing ? 0 : MIN(rn_length(rn_dialogue_line(self).choices), RN_MAX_DIALOGUE_CHOICES);
}

static void silence(RnDialogue *self) {
    if (self->voice)
        rn_audio_stop(rn_world_sounds(world_of(self))->output, self->voice, 0);
    rn_subtitles_hide(world_of(self), self->subtitle);
    self->subtitle = 0;
    self->voice = 0;
    self->deadline = self->voice_end = 0;
    self->typewriter.is_typing = false;
}

static void end_talk(RnDialogue *self, bool finished) {
    if (!self->talk.running)
        return;
    silence(self);
    rn_release(rn_component_heap(&self->base), g_steal_pointer(&self->queue));
    self->index = 0;
    self->base.object->own.visible = false;
    if (finished)
        rn_component_emit(&self->base, FINISHED, NULL);
    rn_activity_end(&self->base, &self->talk, finished);
}

static RnVoiceSettings voice_settings(const RnDialogue *self) {
    return (RnVoiceSettings){1, 1, .paused = !rn_component_is_running(&self->base)};
}

static void speak(RnDialogue *self, const RnText *path) {
    RnSound *sound = rn_component_need_sound(&self->base, rn_text_string(path));
    rn_component_heap(&self->base)->budget -= RN_PLAY_COST;
    if (!sound)
        return;
    self->voice = rn_sounds_new_owner(rn_world_sounds(world_of(self)));
    self->voice_end += rn_ticks_from_seconds(rn_sound_seconds(sound));
    rn_audio_play(rn_world_sounds(world_of(self))->output, self->voice, sound, voice_settings(self));
    rn_guests_play_sound(self->base.object, rn_text_string(path));
}

/* Once its words are all there, a line that needs no answer may move on by itself, but never cuts its voice off. */
static void set_deadline(RnDialogue *self, double seconds) {
    if (seconds > 0 && rn_length(rn_dialogue_line(self).choices) == 0)
        self->deadline = MAX(rn_component_now(&self->base) + MAX(rn_ticks_from_seconds(seconds), 1), self->voice_end);
}

static void begin_line(RnDialogue *self) {
    RnDialogueLine line = rn_dialogue_line(self);
    const char *words = rn_look_words(&self->base, &self->look, line.text);
    unsigned length = rn_markup_count_letters(words, true);
    rn_heap_charge(rn_component_heap(&self->base), strlen(words));
    self->marked = 0;
    self->voice_end = rn_component_now(&self->base);
    if (rn_length(line.voice) > 0)
        speak(self, line.voice);
    if (self->is_subtitles && rn_length(line.choices) == 0) {
        self->subtitle =
            rn_subtitles_show(&self->base, (RnSubtitle){rn_look_words(&self->base, &self->look, line.speaker), words,
                                                        self->look.text_color, INFINITY, .is_rich = true});
        set_deadline(self, self->auto_advance > 0 ? self->auto_advance : rn_reading_seconds(length));
    } else {
        rn_typewriter_start(&self->typewriter, length);
        set_deadline(self, self->typewriter.is_typing ? 0 : self->auto_advance);
    }
    self->base.object->own.visible = self->subtitle == 0;
    rn_component_emit(&self->base, LINE_SHOWN,
                      RN_VALUES(RN_NUMBER(self->index), RN_TEXT(line.speaker), RN_TEXT(line.text)));
}

static void next_line(RnDialogue *self) {
    silence(self);
    if (++self->index < rn_length(self->queue))
        begin_line(self);
    else
        end_talk(self, true);
}

/* For an action that has added lines. With none at all, the talk is over at once. */
static void go_on(RnDialogue *self) {
    bool was_talking = self->talk.running;
    rn_activity_begin(&self->base, &self->talk);
    if (rn_length(self->queue) == 0 || !self->base.active)
        end_talk(self, self->base.active);
    else if (!was_talking)
        begin_line(self);
}

static void add_line(RnDialogue *self, RnDialogueLine line) {
    RnHeap *heap = rn_component_heap(&self->base);
    RnRef *const members[] = {(RnRef *)line.speaker, (RnRef *)line.text, (RnRef *)line.voice, (RnRef *)line.choices};
    RnRecord *record = NULL;
    RnSlot *slots = rn_record_own(heap, &record, &line_type);
    for (unsigned i = 0; slots && i < G_N_ELEMENTS(members); i++)
        slots[rn_record_slot(&line_type, i)].ref = rn_retain(members[i]);
    rn_list_append(heap, &self->queue, &line_type, (RnValue){.record = record});
    rn_release(heap, record);
    heap->budget--;
}

static void choose_at(RnDialogue *self, unsigned index) {
    self->choice = index;
    rn_component_emit(&self->base, CHOSEN,
                      RN_VALUES(RN_NUMBER(index), RN_TEXT(rn_dialogue_line(self).choices->items[index].text)));
    next_line(self);
}

/* Actions */

static void show(void *holder, RnCall *call) {
    const RnList *texts = call->args[0].list;
    end_talk(holder, false);
    for (unsigned i = 0; i < rn_length(texts) && !call->heap->exhausted; i++)
        add_line(holder, (RnDialogueLine){call->args[1].text, texts->items[i].text});
    go_on(holder);
}

static void say(void *holder, RnCall *call) {
    add_line(holder, (RnDialogueLine){call->args[1].text, call->args[0].text, call->args[2].text});
    go_on(holder);
}

static void ask(void *holder, RnCall *call) {
    ((RnDialogue *)holder)->choice = -1;
    add_line(holder, (RnDialogueLine){call->args[2].text, call->args[0].text, call->args[3].text, call->args[1].list});
    go_on(holder);
}

static void play(void *holder, RnCall *call) {
    RnDialogue *self = holder;
    end_talk(self, false);
    self->queue = rn_retain(self->lines);
    go_on(self);
}

static void advance(void *holder, RnCall *call) {
    RnDialogue *self = holder;
    if (self->typewriter.is_typing) {
        self->typewriter.is_typing = false;
        set_deadline(self, self->auto_advance);
    } else if (rn_dialogue_count_choices(self) > 0) {
        choose_at(self, self->marked);
    } else if (self->talk.running) {
        next_line(self);
    }
}

static void choose(void *holder, RnCall *call) {
    RnDialogue *self = holder;
    if (self->talk.running && call->args[0].number < rn_length(rn_dialogue_line(self).choices))
        choose_at(self, (unsigned)call->args[0].number);
    else
        rn_component_warn(holder, _("It is offering no such choice."));
}

static void close_box(void *self, RnCall *call) {
    end_talk(self, false);
}

static void is_showing(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnDialogue *)self)->talk.running);
}

/* Input */

/* Returns whether there is a choice there. */
static bool mark_at(RnDialogue *self, RnVec2 point) {
    for (unsigned i = 0; i < rn_dialogue_count_choices(self); i++) {
        if (rn_bounds_hold(rn_dialogue_choice_box(self, i), point)) {
            self->marked = i;
            return true;
        }
    }
    return false;
}

static void hover(RnComponent *component, RnVec2 point) {
    mark_at((RnDialogue *)component, point);
}

static void click(RnComponent *component, const RnVec2 *point) {
    RnDialogue *self = (RnDialogue *)component;
    if (!point || rn_dialogue_count_choices(self) == 0 || mark_at(self, *point))
        advance(self, NULL);
}

static bool steer(RnComponent *component, RnVec2 way) {
    RnDialogue *self = (RnDialogue *)component;
    unsigned count = rn_dialogue_count_choices(self);
    if (count > 0)
        self->marked = (self->marked + count + (int)way.y) % count;
    return count > 0;
}

static bool is_absent(const RnComponent *component) {
    return !((const RnDialogue *)component)->talk.running || ((const RnDialogue *)component)->subtitle != 0;
}

/* Hooks */

/* A box that took no input would shut everything else out for good. */
static void attach(RnComponent *component) {
    RnElement *element = rn_object_get(component->object, &rn_ui_element_component);
    if (element)
        element->is_interactive = element->is_focusable = true;
    ((RnDialogue *)component)->choice = -1;
}

static void start(RnComponent *component) {
    RnDialogue *self = (RnDialogue *)component;
    if (!self->talk.running)
        component->object->own.visible = false;
    if (!self->talk.running && self->plays_on_start)
        play(self, NULL);
}

static void changed(RnComponent *component) {
    RnDialogue *self = (RnDialogue *)component;
    if (!component->active)
        end_talk(self, false);
    else if (self->voice)
        rn_audio_adjust(rn_world_sounds(world_of(self))->output, self->voice, voice_settings(self));
}

static void tick(RnComponent *component) {
    RnDialogue *self = (RnDialogue *)component;
    if (rn_typewriter_tick(&self->typewriter))
        set_deadline(self, self->auto_advance);
    if (self->deadline != 0 && rn_component_now(component) >= self->deadline)
        next_line(self);
}

static void cancel(RnComponent *component) {
    end_talk((RnDialogue *)component, false);
}

static void mirror(RnComponent *component, RnMirror *mirror) {
    RnDialogue *self = (RnDialogue *)component;
    RnTypewriter *typewriter = &self->typewriter;
    rn_mirror_flag(mirror, &self->talk.running);
    rn_mirror_value(mirror, RN_LIST_OF(&line_type), &self->queue);
    self->index = rn_mirror_count(mirror, self->index, rn_length(self->queue));
    self->marked = rn_mirror_count(mirror, self->marked, RN_MAX_DIALOGUE_CHOICES - 1);
    rn_mirror_flag(mirror, &typewriter->is_typing);
    typewriter->length = rn_mirror_count(mirror, typewriter->length, G_MAXINT);
    rn_mirror_number(mirror, &typewriter->typed, 0, (double)typewriter->length * RN_TICKS_PER_SECOND);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnDialogue *self = (const RnDialogue *)component;
    hash = rn_hash_mix(rn_hash_mix(rn_hash_mix(hash, self->index), self->marked), self->deadline);
    return rn_value_hash(rn_component_heap(component), RN_LIST_OF(&line_type), (RnValue){.list = self->queue},
                         rn_typewriter_hash(&self->typewriter, hash));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"lines", N_("Lines"), N_("What Play Lines shows. The words are rich text, and a line with choices asks."),
      RN_LIST_OF(&line_type)},
     .offset = offsetof(RnDialogue, lines)},
    {{"playOnStart", N_("Play on Start"), N_("It plays its lines when its object starts."), &rn_type_bool},
     .offset = offsetof(RnDialogue, plays_on_start)},
    RN_FIELD_REVEAL_SPEED(RnDialogue, 40),
    {{"autoAdvance", N_("Auto Advance"),
      N_("A line goes on by itself this long after its last letter, once its voice has ended. With 0 it waits."),
      &rn_type_number, RN_UNIT_SECONDS, .maximum = 600},
     .offset = offsetof(RnDialogue, auto_advance)},
    {{"subtitles", N_("As Subtitles"),
      N_("Its lines go by as subtitles, while the player plays on. Only a question opens the box."), &rn_type_bool},
     .offset = offsetof(RnDialogue, is_subtitles)},
    {{"choice", N_("Answer"), N_("Which choice was picked last, counting from 0; or −1."), &rn_type_number},
     .offset = offsetof(RnDialogue, choice),
     .output = true},
    RN_FIELD_COLOR(RnDialogue, background, "background", N_("Background"), N_("The colour of the box."), "#16161ef0"),
    RN_FIELD_COLOR(RnDialogue, accent, "accentColor", N_("Accent Colour"),
                   N_("The colour of speakers’ names and of the marked choice."), "#ffbe6f"),
    RN_FIELD_CORNER_RADIUS(RnDialogue),
    RN_LOOK_FIELDS(RnDialogue),
    {{0}},
};

#define TEXT \
    { "text", N_("Text"), NULL, &rn_type_text, .hint = RN_HINT_MULTILINE }
#define SPEAKER \
    { "speaker", N_("Speaker"), NULL, &rn_type_text }
#define VOICE \
    { "voice", N_("Voice"), NULL, &rn_type_asset, .hint = RN_HINT_SOUND }
#define INDEX \
    { "index", N_("Index"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = 1e6 }

static const RnMember members[] = {
    {"show", N_("Show Dialogue"), N_("Shows some lines one after another, in place of any that it was showing."),
     "talk speech conversation", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS({"lines", N_("Lines"), NULL, RN_LIST_OF(&rn_type_text)}, SPEAKER), .act = show},
    {"say", N_("Say"), N_("Shows a line, after any that are waiting. It finishes when the last has been read."),
     "dialogue talk speech", .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(TEXT, SPEAKER, VOICE), .act = say},
    {"ask", N_("Ask"), N_("Says a line with up to 12 choices. When it finishes, Answer has the one that was picked."),
     "dialogue question choice", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(
         TEXT, {"choices", N_("Choices"), NULL, RN_LIST_OF(&rn_type_text), .default_text = "[\"Yes\", \"No\"]"},
         SPEAKER, VOICE),
     .act = ask},
    {"play", N_("Play Lines"), N_("Shows its own lines, in place of any that it was showing."), "dialogue talk",
     .flags = RN_MEMBER_TIMED, .act = play},
    {"advance", N_("Advance Dialogue"),
     N_("Does what the confirm action does: completes the line, picks the marked choice, or goes on."), "next skip",
     .act = advance},
    {"choose", N_("Pick Choice"), N_("Answers the question that it shows."), "dialogue answer",
     .parameters = RN_PARAMETERS(INDEX), .act = choose},
    {"close", N_("Close Dialogue"), N_("Drops its lines, which interrupts those who wait for them."), "hide stop",
     .act = close_box},
    {"isShowing", N_("Is Showing Dialogue"), N_("Whether it has a line up."), NULL, RN_MEMBER_CONDITION,
     .act = is_showing},
    {0},
};

static const RnEvent events[] = {
    [LINE_SHOWN] = {"lineShown", N_("Line Shown"), N_("A line has begun to appear."), NULL,
                    RN_PARAMETERS(INDEX, SPEAKER, TEXT)},
    [CHOSEN] = {"chosen", N_("Choice Picked"), N_("A question has been answered."), "answer",
                RN_PARAMETERS(INDEX, TEXT)},
    [FINISHED] = {"finished", N_("Dialogue Finished"), N_("Its last line has been read.")},
    {0},
};

const RnDescriptor rn_dialogue_box_component = {
    .id = "dialogueBox",
    .label = N_("Dialogue Box"),
    .help = N_("Shows what characters say, with voices and choices. Its object is hidden between talks."),
    .category = N_("Interface"),
    .icon = "user-available-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .requirements =
        (const RnRequirement[]){{"uiElement", "{\"anchor\": \"bottom\", \"offsetY\": -24, \"keepInside\": true}"}, {0}},
    .size = sizeof(RnDialogue),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .start = start,
                                       .changed = changed,
                                       .tick = tick,
                                       .cancel = cancel,
                                       .draw = rn_dialogue_draw,
                                       .hash = hash_state,
                                       .mirror = mirror,
                                       .widget = &(const RnWidgetHooks){.click = click,
                                                                        .hover = hover,
                                                                        .steer = steer,
                                                                        .size = rn_dialogue_size,
                                                                        .is_absent = is_absent,
                                                                        .is_modal = true}},
};
