/* Locale: the game's language, and its texts by key. */
#include "runtime/interface/locale.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#define SETTING "Locale.language"

enum {
    CHANGED
};

enum {
    LOOK_UP_COST = 256, /* In the bytes of rn_heap_charge(). */
    PAIR_COUNT = 3,
};

/* Texts */

static const char *key_of(RnCall *call) {
    rn_heap_charge(call->heap, LOOK_UP_COST + rn_text_byte_count(call->args[0].text));
    return rn_text_string(call->args[0].text);
}

static const char *need_text(RnCall *call, const char *language) {
    const char *key = key_of(call), *text = rn_locale_find(call->context, language, key);
    if (!text && *key)
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET,
                        _("There is no text for the key “%.100s”. Add it to a table in the locale folder."), key);
    rn_heap_charge(call->heap, text ? strlen(text) : 0);
    return text ?: key;
}

/* These give the value for a placeholder's name, or NULL. */
typedef const RnSlot *(*ValueFinder)(const RnCall *call, RnText *name);

static const RnSlot *find_in_map(const RnCall *call, RnText *name) {
    return rn_map_find(call->args[1].map, name);
}

static const RnSlot *find_in_pairs(const RnCall *call, RnText *name) {
    for (unsigned i = 1; rn_length(name) > 0 && i < 2 * PAIR_COUNT; i += 2)
        if (rn_text_equal(call->args[i].text, name))
            return call->args[i + 1].slots;
    return NULL;
}

/* What is filled in is not looked through again, so a player's name stays as it is. */
static void translate(RnCall *call, ValueFinder find_value) {
    RnPrinter printer;
    rn_printer_init(&printer, call->heap, NULL, NULL);
    for (const char *at = need_text(call, rn_locale_current(call->context)); *at;) {
        size_t length = (size_t)(g_utf8_next_char(at) - at);
        length += strcspn(at + length, "{}");
        bool is_placeholder = *at == '{' && at[length] == '}';
        RnText *name = is_placeholder ? rn_text_new(call->heap, at + 1, length - 1) : NULL;
        const RnSlot *value = is_placeholder ? find_value(call, name) : NULL;
        rn_release(call->heap, name);
        if (value)
            rn_printer_add_value(&printer, &rn_type_text, RN_TEXT(value->text));
        else
            rn_printer_add(&printer, at, length);
        at += length + (value != NULL);
    }
    call->results[0].text = rn_printer_finish(&printer);
}

static void translate_with_map(RnCall *call) {
    translate(call, find_in_map);
}

static void translate_with_pairs(RnCall *call) {
    translate(call, find_in_pairs);
}

static void translate_into(RnCall *call) {
    const char *language = rn_locale_match(call->context, rn_text_string(call->args[1].text));
    rn_heap_charge(call->heap, LOOK_UP_COST + rn_text_byte_count(call->args[1].text));
    call->results[0].text =
        rn_text_from_string(call->heap, need_text(call, language ?: rn_locale_starting(call->context)));
}

static void has(RnCall *call) {
    call->results[0] = RN_BOOL(rn_locale_find(call->context, rn_locale_current(call->context), key_of(call)));
}

/* The language */

static RnValue get_language(void *world) {
    return RN_TEXT(rn_text_from_string(&((RnWorld *)world)->heap, rn_locale_current(world)));
}

static void choose(RnWorld *world, const char *language) {
    RnLocale *self = rn_world_service(world, &rn_locale_service);
    rn_saves_set_setting(world->saves, SETTING, rn_json_new_string(language));
    if (g_str_equal(language, rn_locale_current(world)))
        return;
    g_free(self->language);
    self->language = g_strdup(language);
    RnValue name = get_language(world);
    rn_service_emit(world, &rn_locale_service, CHANGED, &name);
    rn_release(&world->heap, name.text);
}

static void set_language(void *holder, RnValue code) {
    RnWorld *world = holder;
    const char *language = rn_locale_match(world, rn_text_string(code.text));
    rn_heap_charge(&world->heap, LOOK_UP_COST + rn_text_byte_count(code.text));
    if (language)
        choose(world, language);
    else
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET,
                        _("No table in the locale folder has a column for the language “%.60s”."),
                        rn_text_string(code.text));
}

static void choose_next(RnCall *call) {
    const char *current = rn_locale_current(call->context), *previous = "", *next = NULL;
    rn_heap_charge(call->heap, LOOK_UP_COST);
    for (RnJsonMember language = rn_json_members(rn_locale_languages(call->context)); rn_json_next(&language);) {
        next = !next || g_str_equal(previous, current) ? language.key : next;
        previous = language.key;
    }
    if (next)
        choose(call->context, next);
}

static RnValue get_languages(void *world) {
    RnHeap *heap = &((RnWorld *)world)->heap;
    RnList *list = NULL;
    for (RnJsonMember language = rn_json_members(rn_locale_languages(world)); rn_json_next(&language);)
        rn_list_append_string(heap, &list, language.key);
    return (RnValue){.list = list};
}

static void init(RnWorld *world, void *state) {
    const char *language = rn_locale_match(world, rn_json_as_string(rn_saves_get_setting(world->saves, SETTING)));
    JsonArray *preferred = rn_saves_system_languages(world->saves);
    for (unsigned i = 0; preferred && !language && i < json_array_get_length(preferred); i++)
        language = rn_locale_match(world, rn_json_as_string(json_array_get_element(preferred, i)));
    ((RnLocale *)state)->language = g_strdup(language);
}

static void free_state(RnWorld *world, void *state) {
    g_free(((RnLocale *)state)->language);
}

#define KEY \
    { "key", N_("Key"), NULL, &rn_type_text, .hint = RN_HINT_TEXT_KEY }
#define PAIR(number)                                                               \
    {"name" #number, N_("Name"), NULL, &rn_type_text}, {                           \
        "value" #number, N_("Value"), NULL, &rn_type_text, .hint = RN_HINT_PRINTED \
    }
#define LANGUAGE(help) \
    { "language", N_("Language"), (help), &rn_type_text, .hint = RN_HINT_LANGUAGE }

static const RnParameter one_text[] = {{"text", N_("Text"), NULL, &rn_type_text}, {0}};

static const RnField fields[] = {
    {LANGUAGE(N_("The code of the language that the game is in, such as fr. A change is kept for later plays.")),
     .set = set_language, .get = get_language},
    {{"languages", N_("Languages"), N_("The codes of the game’s languages, in the order of their columns."),
      RN_LIST_OF(&rn_type_text)},
     .output = true,
     .get = get_languages},
    {{0}},
};

static const RnMember members[] = {
    {"tr", N_("Translate"),
     N_("A key’s text in the current language, or else in the starting one. Each {name} in it becomes the value of "
        "that name."),
     "localise localize language string", RN_MEMBER_VALUE, RN_MEMBER_BARE,
     RN_PARAMETERS(KEY, {"values", N_("Values"), NULL, RN_MAP_OF(&rn_type_text)}), one_text,
     .call = translate_with_map},
    {"trWith", N_("Translate With"), N_("Translate for up to three placeholders, whose values may be of any type."),
     "localise localize language string format", RN_MEMBER_VALUE, RN_MEMBER_BARE,
     RN_PARAMETERS(KEY, PAIR(1), PAIR(2), PAIR(3)), one_text, .call = translate_with_pairs},
    {"textIn", N_("Translate Into"), N_("A key’s text in some language, such as that language’s own name for a menu."),
     "localise localize", RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(KEY, LANGUAGE(NULL)), one_text,
     .call = translate_into},
    {"has", N_("Key Has Text"), N_("Whether Translate would find a text for a key."), "translation exists",
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(KEY), .call = has},
    {"next", N_("Next Language"), N_("Changes to the game’s next language, or from its last to its first."),
     "cycle switch toggle", .call = choose_next},
    {0},
};

static const RnEvent events[] = {
    [CHANGED] = {"changed", N_("Language Changed"), N_("The game is now in another language."), "locale",
                 RN_PARAMETERS(LANGUAGE(NULL))},
    {0},
};

const RnDescriptor rn_locale_service = {
    .id = "Locale",
    .label = N_("Locale"),
    .help = N_("The game’s languages, from the CSV tables in its locale folder."),
    .category = N_("Locale"),
    .icon = "preferences-desktop-locale-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(RnLocale),
    .service_hooks = &(const RnServiceHooks){.init = init, .free = free_state},
};
