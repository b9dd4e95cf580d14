/* Believable values for the pins of derived examples. The entry "samples" has those that go by name or type. */
#include "graph/help/help-private.h"

#include "runtime/schema/json.h"

#include <math.h>

static const char *const by_hint[] = {
    [RN_HINT_PRINTED] = "Hello",
    [RN_HINT_IMAGE] = "ghost.svg",
    [RN_HINT_SOUND] = "beep.wav",
    [RN_HINT_FONT] = "",
    [RN_HINT_SCENE] = RN_DEFAULT_SCENE,
    [RN_HINT_PREFAB] = "ball.prefab.json",
    [RN_HINT_GROUP] = "enemies",
    [RN_HINT_INPUT_ACTION] = "jump",
    [RN_HINT_KEY] = "Space",
    [RN_HINT_BINDING] = "fire",
    [RN_HINT_LAYER] = "default",
    [RN_HINT_COMPONENT] = "health",
    [RN_HINT_BRAIN] = "patrol.brain",
    [RN_HINT_FIELD] = "x",
    [RN_HINT_NUMBER_FIELD] = "x",
    [RN_HINT_VEC2_FIELD] = "position",
    [RN_HINT_COLOR_FIELD] = "shape2d.fillColor",
    [RN_HINT_SETTING] = "difficulty",
    [RN_HINT_LANGUAGE] = "en",
    [RN_HINT_BUS] = "Music",
    [RN_HINT_FRAME] = "0",
    [RN_HINT_CLIP] = "run",
    [RN_HINT_EFFECT] = "smoke",
    [RN_HINT_TIMELINE] = "bob.timeline.json",
    [RN_HINT_LEVEL] = "cave.tmj",
    [RN_HINT_LEVEL_ID] = "cave",
    [RN_HINT_RIG] = "worm_ske.json",
    [RN_HINT_RIG_SKIN] = "default",
    [RN_HINT_RIG_ANIMATION] = "nod",
    [RN_HINT_RIG_BONE] = "head",
};

static char *find_given(const RnBookEntry *entry, const char *first, const char *second) {
    g_autofree char *words = g_strconcat("give ", first, second ? "." : NULL, second, NULL);
    return g_strdup(rn_entry_direction(entry, words));
}

static char *quote(const char *text) {
    return g_strdup_printf("\"%s\"", text);
}

static double within_range(const RnParameter *parameter, double number) {
    if (parameter->hint == RN_HINT_INTEGER)
        number = ceil(number);
    return rn_parameter_has_range(parameter) ? CLAMP(number, parameter->minimum, parameter->maximum) : number;
}

static char *spell_number(double number) {
    GString *out = g_string_new(NULL);
    rn_json_append_number(out, number);
    return g_string_free(out, FALSE);
}

static double number_for(const RnParameter *parameter) {
    static const double by_unit[] = {
        [RN_UNIT_PIXELS] = 40,  [RN_UNIT_PIXELS_PER_SECOND] = 200,  [RN_UNIT_PIXELS_PER_SECOND_SQUARED] = 600,
        [RN_UNIT_DEGREES] = 45, [RN_UNIT_DEGREES_PER_SECOND] = 180, [RN_UNIT_SECONDS] = 0.5,
        [RN_UNIT_TICKS] = 30,   [RN_UNIT_MILLISECONDS] = 500,
    };
    if (rn_parameter_has_range(parameter) && parameter->maximum <= 1)
        return within_range(parameter, parameter->maximum / 2);
    double usual = parameter->unit < G_N_ELEMENTS(by_unit) ? by_unit[parameter->unit] : 0;
    return within_range(parameter, usual != 0 ? usual : 2);
}

static char *make_up(const RnHelp *help, const RnParameter *parameter, const char *type) {
    const RnBookEntry *samples = rn_book_find(help, "samples", NULL);
    const char *hinted = parameter->hint < G_N_ELEMENTS(by_hint) ? by_hint[parameter->hint] : NULL;
    if (hinted && parameter->type->kind == RN_TYPE_TEXT)
        return quote(hinted);
    if (hinted && parameter->type->kind == RN_TYPE_LIST && parameter->type->item->kind == RN_TYPE_TEXT)
        return g_strdup_printf("[\"%s\"]", hinted);
    if (parameter->item_choices)
        return g_strdup_printf("[\"%s\"]", parameter->item_choices[0]);
    char *given = find_given(samples, type, parameter->id);
    if (!given && parameter->type->kind == RN_TYPE_NUMBER)
        return spell_number(number_for(parameter));
    if (!given)
        given = find_given(samples, type, NULL);
    return given ? given : g_strdup(parameter->type->kind == RN_TYPE_MAP ? "{}" : "[]");
}

static char *find_own(const RnBookEntry *entry, const char *part, const RnParameter *parameter, const char *type) {
    char *given = find_given(entry, part, parameter->id);
    return given ? given : find_given(entry, type, parameter->id);
}

char *rn_sample_argument(const RnHelp *help, const RnBookEntry *entry, const char *part, const RnParameter *parameter) {
    char type[64];
    rn_type_spell(parameter->type, type, sizeof type);
    char *given = find_own(entry, part, parameter, type);
    if (given && g_str_equal(given, "_")) {
        g_free(given);
        return NULL;
    }
    bool has_default = parameter->default_number != 0 || (parameter->default_text && *parameter->default_text) ||
                       parameter->choices || parameter->type->kind == RN_TYPE_BOOL;
    return given || has_default ? given : make_up(help, parameter, type);
}

char *rn_sample_change(const RnHelp *help, const RnBookEntry *entry, const RnParameter *field) {
    char type[64];
    rn_type_spell(field->type, type, sizeof type);
    char *given = find_own(entry, "set", field, type);
    if (given)
        return given;
    if (field->choices) {
        bool is_first = !field->default_text || g_str_equal(field->default_text, field->choices[0]);
        return quote(field->choices[is_first && field->choices[1]]);
    }
    double usual = field->default_number;
    if (field->type->kind == RN_TYPE_NUMBER && usual != 0 && isfinite(usual)) {
        double doubled = within_range(field, usual * 2);
        return spell_number(doubled != usual ? doubled : within_range(field, usual / 2));
    }
    return make_up(help, field, type);
}
