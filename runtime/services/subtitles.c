#include "runtime/services/subtitles.h"

#include "runtime/interface/layout.h"
#include "runtime/render/items.h"
#include "runtime/render/markup.h"
#include "runtime/services/accessibility.h"
#include "runtime/world/state.h"

enum {
    MOST_LINES = 4,
    MOST_LETTERS = 1000,
};

/* In parts of the screen's height, and of its width. */
#define FONT_SIZE (1 / 30.0)
#define BOTTOM_MARGIN 0.06
#define SIDE_MARGIN 0.1

typedef struct {
    double id;
    char *markup;
    RnClock clock;
    gint64 deadline;
    bool is_caption;
} Line;

typedef struct {
    Line lines[MOST_LINES];
    unsigned count;
    double last_id;
} Subtitles;

extern const RnDescriptor rn_subtitles_service;

static void drop(Subtitles *self, unsigned index) {
    g_free(self->lines[index].markup);
    memmove(&self->lines[index], &self->lines[index + 1], (--self->count - index) * sizeof(Line));
}

static void drop_all(RnWorld *world, void *state) {
    while (((Subtitles *)state)->count > 0)
        drop(state, 0);
}

static void append_plain(GString *out, const char *text, bool is_rich) {
    RnMarkupReader reader = {text, is_rich};
    gunichar letter;
    for (unsigned i = 0; i < MOST_LETTERS && (letter = rn_markup_next(&reader)); i++)
        g_string_append_unichar(letter == '[' ? g_string_append_c(out, '[') : out, letter);
}

static char *mark_up(RnSubtitle subtitle) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "[color=#%08x]%s", subtitle.color, subtitle.is_caption ? "[i]" : "");
    if (subtitle.speaker && *subtitle.speaker) {
        append_plain(g_string_append(out, "[b]"), subtitle.speaker, false);
        g_string_append(out, ":[/b] ");
    }
    append_plain(out, subtitle.text, subtitle.is_rich);
    return g_string_free(g_string_append(out, "[/i][/color]"), FALSE);
}

static bool is_wanted(const RnWorld *world, const Line *line) {
    const RnAccessibility *wishes = rn_world_accessibility(world);
    return (line->is_caption ? wishes->captions : wishes->subtitles) != 0;
}

/* Speech matters more than noises, so they make room first. */
static unsigned find_least_missed(const Subtitles *self) {
    for (unsigned i = 0; i < self->count; i++)
        if (self->lines[i].is_caption)
            return i;
    return 0;
}

/* The owner may be NULL. */
static double add_line(RnWorld *world, const RnComponent *owner, RnSubtitle subtitle) {
    Subtitles *self = rn_world_service(world, &rn_subtitles_service);
    RnClock clock = owner && owner->clock == RN_CLOCK_REAL ? RN_CLOCK_REAL : RN_CLOCK_GAME;
    Line line = {++self->last_id, mark_up(subtitle), clock,
                 world->time.now[clock] + MAX(rn_ticks_from_seconds(subtitle.seconds), 1), subtitle.is_caption};
    rn_heap_charge(&world->heap, 8 * strlen(line.markup));
    /* Ten shots are one caption. */
    for (unsigned i = self->count; i-- > 0;)
        if (line.is_caption && strcmp(self->lines[i].markup, line.markup) == 0)
            drop(self, i);
    if (self->count == MOST_LINES)
        drop(self, find_least_missed(self));
    self->lines[self->count++] = line;
    return line.id;
}

double rn_subtitles_show(const RnComponent *owner, RnSubtitle subtitle) {
    return add_line(owner->object->world, owner, subtitle);
}

void rn_subtitles_hide(RnWorld *world, double id) {
    Subtitles *self = rn_world_service(world, &rn_subtitles_service);
    for (unsigned i = self->count; i-- > 0;)
        if (self->lines[i].id == id)
            drop(self, i);
}

static void tick(RnWorld *world, void *state) {
    Subtitles *self = state;
    for (unsigned i = self->count; i-- > 0;)
        if (world->time.now[self->lines[i].clock] >= self->lines[i].deadline)
            drop(self, i);
}

/* The lines that the player sees, as one rich text. */
static GString *join(const RnWorld *world) {
    const Subtitles *self = rn_world_service(world, &rn_subtitles_service);
    GString *all = g_string_new(NULL);
    for (const Line *line = self->lines; line < self->lines + self->count; line++)
        if (is_wanted(world, line))
            g_string_append(all->len > 0 ? g_string_append_c(all, '\n') : all, line->markup);
    return all;
}

static void draw(const RnWorld *world, const void *state, RnDisplayList *list, double blend) {
    g_autoptr(GString) all = ((const Subtitles *)state)->count > 0 ? join(world) : NULL;
    if (!all || all->len == 0)
        return;
    const RnAccessibility *wishes = rn_world_accessibility(world);
    RnBounds screen = rn_world_screen(world);
    RnVec2 size = rn_bounds_size(screen), room = {size.x * (1 - 2 * SIDE_MARGIN), size.y * (1 - 2 * BOTTOM_MARGIN)};
    rn_display_list_begin_layer(list, true);
    rn_display_list_add(
        list, &(RnItem){RN_ITEM_TEXT, RN_ORDER_SUBTITLES, 0xffffffff,
                        rn_vec2_subtract(rn_bounds_center(screen), rn_vec2_scale(room, 0.5)), room, all->str,
                        .font = {"", fmax(size.y * FONT_SIZE * wishes->subtitle_size, 1), room.x, RN_ALIGN_CENTER,
                                 .backdrop = (RnColor)lround(wishes->subtitle_backdrop * 255), .hang = RN_HANG_BOTTOM,
                                 .overflow = RN_OVERFLOW_SHRINK, .is_rich = true}});
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const Subtitles *self = state;
    for (const Line *line = self->lines; line < self->lines + self->count; line++)
        hash = rn_hash_mix(rn_hash_mix(hash, g_str_hash(line->markup)), line->deadline);
    return hash;
}

static void show(RnCall *call) {
    const RnValue *args = call->args;
    double seconds = args[2].number > 0 ? args[2].number : rn_reading_seconds(rn_length(args[0].text));
    /* A guest repeats the host's call with no script. */
    const RnScript *script = ((RnWorld *)call->context)->current.script;
    call->results[0] =
        RN_NUMBER(add_line(call->context, script ? &script->base : NULL,
                           (RnSubtitle){rn_text_string(args[1].text), rn_text_string(args[0].text),
                                        rn_color_from_number(args[4].number), seconds, args[3].number != 0}));
}

static void hide(RnCall *call) {
    rn_subtitles_hide(call->context, call->args[0].number);
}

static void clear(RnCall *call) {
    drop_all(call->context, rn_world_service(call->context, &rn_subtitles_service));
}

static void count(RnCall *call) {
    const Subtitles *self = rn_world_service(call->context, &rn_subtitles_service);
    unsigned wanted = 0;
    for (unsigned i = 0; i < self->count; i++)
        wanted += is_wanted(call->context, &self->lines[i]);
    call->results[0] = RN_NUMBER(wanted);
}

static RnValue get_text(void *world) {
    g_autoptr(GString) all = join(world), plain = g_string_new(NULL);
    rn_markup_strip(plain, all->str, true);
    return RN_TEXT(rn_text_new(&((RnWorld *)world)->heap, plain->str, plain->len));
}

static const RnField fields[] = {
    {{"text", N_("Subtitle Text"), N_("The words that the player sees now, a subtitle to a line."), &rn_type_text},
     .output = true,
     .get = get_text},
    {{0}},
};

static const RnParameter one_id[] = {{"id", N_("Subtitle"), NULL, &rn_type_number}, {0}};

static const RnMember members[] = {
    {"show", N_("Show Subtitle"), N_("Writes a line at the bottom of the screen, under up to three others."),
     "caption speech",
     .parameters =
         RN_PARAMETERS({"text", N_("Text"), NULL, &rn_type_text}, {"speaker", N_("Speaker"), NULL, &rn_type_text},
                       {"duration", N_("Duration"), N_("With 0 it stays for long enough to be read."), &rn_type_number,
                        RN_UNIT_SECONDS, .maximum = 3600},
                       {"caption", N_("Caption"), N_("It describes a sound, and is not speech."), &rn_type_bool},
                       {"color", N_("Colour"), NULL, &rn_type_color, .default_text = "#ffffff"}),
     .results = one_id, .call = show},
    {"hide", N_("Hide Subtitle"), N_("Takes one away before its time."), NULL, .parameters = one_id, .call = hide},
    {"clear", N_("Clear Subtitles"), N_("Takes all of them away."), NULL, .call = clear},
    {"count", N_("Subtitle Count"), N_("How many the player sees now."), NULL, RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number}), .call = count},
    {0},
};

const RnDescriptor rn_subtitles_service = {
    .id = "Subtitles",
    .label = N_("Subtitles"),
    .help = N_("Speech and sounds in writing, as far as the player’s accessibility settings ask for them."),
    .category = N_("Interface"),
    .icon = "media-view-subtitles-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .size = sizeof(Subtitles),
    .service_hooks =
        &(const RnServiceHooks){
            .tick = tick, .leave_scene = drop_all, .draw = draw, .hash = hash_state, .free = drop_all},
};
