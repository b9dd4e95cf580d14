#include "runtime/render/markup.h"

#include "runtime/schema/literal.h"

#include <pango/pango.h>

enum {
    LONGEST_TAG = 40,
    LARGEST_SIZE = 1000,
};

typedef enum {
    COLOR,
    SIZE,
    BOLD,
    ITALIC,
    WAVE,
    SHAKE,
    TAG_COUNT,
} Tag;

G_STATIC_ASSERT(TAG_COUNT == G_N_ELEMENTS((RnMarkupReader){0}.open));

static Tag find_tag(const char *name) {
    static const char *const names[TAG_COUNT] = {"color", "size", "b", "i", "wave", "shake"};
    Tag tag = 0;
    while (tag < TAG_COUNT && g_ascii_strcasecmp(name, names[tag]) != 0)
        tag++;
    return g_ascii_strcasecmp(name, "colour") == 0 ? COLOR : tag;
}

static bool parse_color(const char *text, RnColor *color) {
    PangoColor named;
    if (rn_color_parse(text, color))
        return true;
    if (!pango_color_parse(&named, text))
        return false;
    *color = (RnColor)(named.red >> 8) << 24 | (named.green >> 8) << 16 | (named.blue >> 8) << 8 | 0xff;
    return true;
}

static bool open_tag(RnMarkupReader *reader, Tag tag, const char *value) {
    unsigned depth = reader->open[tag];
    RnColor color = 0;
    char *end = NULL;
    double size = value && tag == SIZE ? g_ascii_strtod(value, &end) : 0;
    if ((value != NULL) != (tag == COLOR || tag == SIZE) || (tag == COLOR && !parse_color(value, &color)) ||
        (end && (*end || !(size >= 1 && size <= LARGEST_SIZE))))
        return false;
    if (tag == COLOR && depth < RN_MARKUP_DEPTH)
        reader->colors[depth] = color;
    if (tag == SIZE && depth < RN_MARKUP_DEPTH)
        reader->sizes[depth] = size;
    reader->open[tag]++;
    return true;
}

/* Returns false, having read nothing, if the bracket starts no tag. */
static bool read_tag(RnMarkupReader *reader) {
    char words[LONGEST_TAG + 1];
    const char *end = memchr(reader->at, ']', strnlen(reader->at, LONGEST_TAG));
    if (!end)
        return false;
    memcpy(words, reader->at + 1, end - reader->at - 1);
    words[end - reader->at - 1] = '\0';
    char *equals = strchr(words, '=');
    if (equals)
        *equals = '\0';
    bool closes = *words == '/';
    Tag tag = find_tag(words + closes);
    if (tag == TAG_COUNT || (closes ? equals != NULL : !open_tag(reader, tag, equals ? equals + 1 : NULL)))
        return false;
    reader->open[tag] -= closes && reader->open[tag] > 0;
    reader->at = end + 1;
    return true;
}

gunichar rn_markup_next(RnMarkupReader *reader) {
    while (reader->is_rich && reader->at[0] == '[' && reader->at[1] != '[' && read_tag(reader))
        continue;
    if (reader->is_rich && reader->at[0] == '[' && reader->at[1] == '[')
        reader->at++;
    gunichar letter = g_utf8_get_char(reader->at);
    if (letter)
        reader->at = g_utf8_next_char(reader->at);
    return letter;
}

RnTextStyle rn_markup_style(const RnMarkupReader *reader) {
    const unsigned *open = reader->open;
    return (RnTextStyle){
        .has_color = open[COLOR] > 0,
        .bold = open[BOLD] > 0,
        .italic = open[ITALIC] > 0,
        .waves = open[WAVE] > 0,
        .shakes = open[SHAKE] > 0,
        .color = open[COLOR] > 0 ? reader->colors[MIN(open[COLOR], RN_MARKUP_DEPTH) - 1] : 0,
        .size = open[SIZE] > 0 ? reader->sizes[MIN(open[SIZE], RN_MARKUP_DEPTH) - 1] : 0,
    };
}

unsigned rn_markup_count_letters(const char *text, bool is_rich) {
    RnMarkupReader reader = {text, is_rich};
    unsigned count = 0;
    while (rn_markup_next(&reader))
        count++;
    return count;
}

void rn_markup_strip(GString *out, const char *text, bool is_rich) {
    RnMarkupReader reader = {text, is_rich};
    for (gunichar letter; (letter = rn_markup_next(&reader));)
        g_string_append_unichar(out, letter);
}

void rn_markup_escape(GString *out, const char *text) {
    for (; *text; text++)
        g_string_append_len(out, *text == '[' ? "[[" : text, *text == '[' ? 2 : 1);
}
