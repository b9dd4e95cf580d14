/* Positions and lengths count Unicode characters. Nothing here depends on the locale, since play must not. */

#include "runtime/library/family.h"
#include "runtime/schema/literal.h"

#include <float.h>
#include <string.h>

enum {
    MOST_DECIMALS = 15
};

typedef struct {
    const char *start, *end;
} Span;

static size_t size_of(Span span) {
    return (size_t)(span.end - span.start);
}

/* A text argument, paid for as if it will be gone through once. */
static Span take_text(RnCall *call, unsigned index) {
    const RnText *text = call->args[index].text;
    rn_heap_charge(call->heap, rn_text_byte_count(text));
    return (Span){rn_text_string(text), rn_text_string(text) + rn_text_byte_count(text)};
}

static RnText *make_text(RnCall *call, Span span) {
    return rn_text_new(call->heap, span.start, size_of(span));
}

static void print_span(RnPrinter *printer, Span span) {
    rn_printer_add(printer, span.start, size_of(span));
}

static void print_character(RnPrinter *printer, gunichar character) {
    char bytes[6];
    rn_printer_add(printer, bytes, (size_t)g_unichar_to_utf8(character, bytes));
}

static const char *find(Span text, Span part) {
    return memmem(text.start, size_of(text), part.start, size_of(part));
}

/* Where a character starts. It takes constant time while the text is ASCII. */
static const char *locate(RnCall *call, const RnText *text, size_t index) {
    if (rn_length(text) == rn_text_byte_count(text))
        return rn_text_string(text) + index;
    rn_heap_charge(call->heap, 2 * index);
    return g_utf8_offset_to_pointer(text->bytes, (glong)index);
}

/* Parts */

static void text_code_at(RnCall *call) {
    const RnText *text = call->args[0].text;
    size_t index;
    if (!rn_take_index(call, call->args[1].number, rn_length(text), &index))
        return;
    const char *at = locate(call, text, index);
    call->results[0].number = (guchar)*at < 0x80 ? (guchar)*at : g_utf8_get_char(at);
}

static void text_character_at(RnCall *call) {
    size_t index;
    if (!rn_take_index(call, call->args[1].number, rn_length(call->args[0].text), &index))
        return;
    const char *at = locate(call, call->args[0].text, index);
    call->results[0].text = make_text(call, (Span){at, g_utf8_next_char(at)});
}

static void text_from_code(RnCall *call) {
    gunichar code = (gunichar)rn_count(call->args[0].number, G_MAXINT32);
    char bytes[6];
    if (code != 0 && g_unichar_validate(code))
        call->results[0].text = rn_text_new(call->heap, bytes, (size_t)g_unichar_to_utf8(code, bytes));
}

static void text_slice(RnCall *call) {
    size_t start, count;
    rn_take_slice(call, &start, &count);
    const RnText *text = call->args[0].text;
    call->results[0].text = make_text(call, (Span){locate(call, text, start), locate(call, text, start + count)});
}

static Span trim(Span text) {
    while (text.start < text.end && g_unichar_isspace(g_utf8_get_char(text.start)))
        text.start = g_utf8_next_char(text.start);
    while (text.start < text.end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(text.end))))
        text.end = g_utf8_prev_char(text.end);
    return text;
}

static void text_trim(RnCall *call) {
    call->results[0].text = make_text(call, trim(take_text(call, 0)));
}

/* Searching */

static void text_contains(RnCall *call) {
    call->results[0].number = find(take_text(call, 0), take_text(call, 1)) != NULL;
}

static void text_starts_with(RnCall *call) {
    Span part = take_text(call, 1);
    call->results[0].number = strncmp(rn_text_string(call->args[0].text), part.start, size_of(part)) == 0;
}

static void text_ends_with(RnCall *call) {
    const RnText *text = call->args[0].text;
    Span part = take_text(call, 1);
    size_t size = rn_text_byte_count(text);
    call->results[0].number =
        size >= size_of(part) && strcmp(rn_text_string(text) + size - size_of(part), part.start) == 0;
}

static void give_position(RnCall *call, const char *start, const char *found) {
    call->results[0].number = found ? (double)g_utf8_pointer_to_offset(start, found) : -1;
}

static void text_find(RnCall *call) {
    const RnText *text = call->args[0].text;
    Span rest = {locate(call, text, rn_count(call->args[2].number, rn_length(text))),
                 rn_text_string(text) + rn_text_byte_count(text)};
    const char *found = find(rest, take_text(call, 1));
    /* Paying only for what was passed lets a loop go through a long text match by match. */
    rn_heap_charge(call->heap, (size_t)((found ? found : rest.end) - rest.start));
    if (found && rn_length(text) == rn_text_byte_count(text))
        call->results[0].number = (double)(found - rn_text_string(text));
    else
        give_position(call, rn_text_string(text), found);
}

static void text_find_last(RnCall *call) {
    Span text = take_text(call, 0), part = take_text(call, 1);
    const char *last = size_of(part) == 0 ? text.end : NULL;
    for (Span rest = text; size_of(part) > 0 && (rest.start = find(rest, part)) && rn_spend(call, size_of(part));)
        last = rest.start++;
    give_position(call, text.start, last);
}

/* Takes what comes before the next separator off `rest`, along with the separator. Gives false if there is none. */
static bool cut(RnCall *call, Span *rest, Span separator, Span *piece) {
    const char *found = size_of(separator) > 0 && rn_spend(call, 1) ? find(*rest, separator) : NULL;
    if (found) {
        *piece = (Span){rest->start, found};
        rest->start = found + size_of(separator);
    }
    return found != NULL;
}

static void text_count(RnCall *call) {
    Span rest = take_text(call, 0), part = take_text(call, 1), piece;
    while (cut(call, &rest, part, &piece))
        call->results[0].number++;
}

static void text_replace(RnCall *call) {
    Span rest = take_text(call, 0), part = take_text(call, 1), replacement = take_text(call, 2), piece;
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    while (cut(call, &rest, part, &piece)) {
        print_span(&printer, piece);
        print_span(&printer, replacement);
    }
    print_span(&printer, rest);
    call->results[0].text = rn_printer_finish(&printer);
}

static void text_compare(RnCall *call) {
    int order = rn_compare_values(call, &rn_type_text, call->args[0], call->args[1]);
    call->results[0].number = (order > 0) - (order < 0);
}

/* Splitting and joining */

static bool give_piece(RnCall *call, Span piece) {
    RnSlot *slot =
        rn_list_insert(call->heap, &call->results[0].list, &rn_type_text, rn_length(call->results[0].list), 1);
    if (slot)
        slot->text = make_text(call, piece);
    return rn_spend(call, 2);
}

static void text_characters(RnCall *call) {
    const char *at = rn_text_string(call->args[0].text);
    while (*at && give_piece(call, (Span){at, g_utf8_next_char(at)}))
        at = g_utf8_next_char(at);
}

static void split(RnCall *call, Span rest, Span separator) {
    if (size_of(rest) == 0)
        return;
    for (Span piece; cut(call, &rest, separator, &piece);)
        give_piece(call, piece);
    give_piece(call, rest);
}

static void text_split(RnCall *call) {
    if (rn_length(call->args[1].text) == 0)
        text_characters(call);
    else
        split(call, take_text(call, 0), take_text(call, 1));
}

static void text_lines(RnCall *call) {
    static const char line_end[] = "\n";
    split(call, take_text(call, 0), (Span){line_end, &line_end[1]});
}

static void text_words(RnCall *call) {
    Span text = take_text(call, 0), word = {text.start, text.start};
    for (; word.start < text.end; word.start = word.end = g_utf8_next_char(word.end)) {
        while (word.end < text.end && !g_unichar_isspace(g_utf8_get_char(word.end)))
            word.end = g_utf8_next_char(word.end);
        if (size_of(word) > 0 && !give_piece(call, word))
            break;
    }
}

static void text_join(RnCall *call) {
    const RnList *list = call->args[0].list;
    Span separator = take_text(call, 1);
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    for (size_t i = 0; i < rn_length(list) && rn_spend(call, 2); i++) {
        if (i > 0)
            print_span(&printer, separator);
        rn_printer_add_value(&printer, rn_item_type(call), rn_list_get(list, i));
    }
    call->results[0].text = rn_printer_finish(&printer);
}

static void text_format(RnCall *call) {
    const RnList *values = call->args[1].list;
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    for (const char *at = take_text(call, 0).start; *at && rn_spend(call, 2);) {
        size_t digits = *at == '%' ? strspn(at + 1, "0123456789") : 0;
        guint64 place = digits > 0 ? g_ascii_strtoull(at + 1, NULL, 10) : 0;
        bool is_doubled = at[0] == '%' && at[1] == '%';
        size_t size = is_doubled ? 1 : digits > 0 ? 1 + digits : 1 + strcspn(at + 1, "%");
        if (place >= 1 && place <= rn_length(values))
            rn_printer_add_value(&printer, call->import->parameters.types[1]->item, rn_list_get(values, place - 1));
        else
            rn_printer_add(&printer, at, size);
        at += size + is_doubled;
    }
    call->results[0].text = rn_printer_finish(&printer);
}

/* Reshaping */

/* `convert` also gets the character before, which is a space at the start. */
static void convert_characters(RnCall *call, gunichar (*convert)(gunichar character, gunichar previous)) {
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    const char *at = rn_spend(call, rn_length(call->args[0].text)) ? rn_text_string(call->args[0].text) : "";
    for (gunichar previous = ' '; *at; previous = g_utf8_get_char(at), at = g_utf8_next_char(at))
        print_character(&printer, convert(g_utf8_get_char(at), previous));
    call->results[0].text = rn_printer_finish(&printer);
}

static gunichar to_upper(gunichar character, gunichar previous) {
    return g_unichar_toupper(character);
}

static gunichar to_lower(gunichar character, gunichar previous) {
    return g_unichar_tolower(character);
}

static gunichar to_title(gunichar character, gunichar previous) {
    return g_unichar_isspace(previous) ? g_unichar_totitle(character) : character;
}

static void text_upper(RnCall *call) {
    convert_characters(call, to_upper);
}

static void text_lower(RnCall *call) {
    convert_characters(call, to_lower);
}

static void text_capitalized(RnCall *call) {
    convert_characters(call, to_title);
}

static void text_reversed(RnCall *call) {
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    for (Span rest = take_text(call, 0); size_of(rest) > 0 && rn_spend(call, 1); rest.end = g_utf8_prev_char(rest.end))
        print_span(&printer, (Span){g_utf8_prev_char(rest.end), rest.end});
    call->results[0].text = rn_printer_finish(&printer);
}

static void print_repeated(RnCall *call, RnPrinter *printer, Span text, double count) {
    for (size_t i = rn_count(count, UINT32_MAX); i > 0 && size_of(text) > 0 && rn_spend(call, 1); i--)
        print_span(printer, text);
}

static void text_repeat(RnCall *call) {
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    print_repeated(call, &printer, take_text(call, 0), call->args[1].number);
    call->results[0].text = rn_printer_finish(&printer);
}

static void pad(RnCall *call, bool at_start) {
    Span text = take_text(call, 0), filler = take_text(call, 2);
    if (size_of(filler) > 0)
        filler.end = g_utf8_next_char(filler.start);
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    if (!at_start)
        print_span(&printer, text);
    print_repeated(call, &printer, filler, call->args[1].number - rn_length(call->args[0].text));
    if (at_start)
        print_span(&printer, text);
    call->results[0].text = rn_printer_finish(&printer);
}

static void text_pad_start(RnCall *call) {
    pad(call, true);
}

static void text_pad_end(RnCall *call) {
    pad(call, false);
}

/* Numbers */

static void text_of(RnCall *call) {
    call->results[0].text = rn_retain(call->args[0].text);
}

static void text_to_number(RnCall *call) {
    if (!rn_number_parse(take_text(call, 0).start, &call->results[0].number))
        call->results[0].number = call->args[1].number;
}

static void text_is_number(RnCall *call) {
    call->results[0].number = rn_number_parse(take_text(call, 0).start, &(double){0});
}

/* Prints a number that is not negative, with `separator` between its thousands. */
static void print_fixed(RnPrinter *printer, double size, size_t decimals, Span separator) {
    char format[sizeof "%.15f"], digits[DBL_MAX_10_EXP + MOST_DECIMALS + 8];
    g_snprintf(format, sizeof format, "%%.%uf", (unsigned)decimals);
    g_ascii_formatd(digits, sizeof digits, format, size);
    size_t whole = strspn(digits, "0123456789");
    for (size_t i = 0; digits[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0)
            print_span(printer, separator);
        rn_printer_add(printer, &digits[i], 1);
    }
}

static void text_format_number(RnCall *call) {
    size_t decimals = rn_count(call->args[1].number, MOST_DECIMALS);
    /* printf() alone would round halves to even. */
    double number = rn_round_to(call->args[0].number, (double)decimals);
    RnPrinter printer;
    rn_vm_init_printer(call->vm, &printer);
    rn_printer_add(&printer, "-", number < 0);
    print_fixed(&printer, fabs(number), decimals, take_text(call, 2));
    call->results[0].text = rn_printer_finish(&printer);
}

static void text_format_time(RnCall *call) {
    static const double longest = 1e12;
    int decimals = (int)rn_count(call->args[1].number, 3);
    guint64 per_second = (guint64)lround(pow(10, decimals));
    /* A clock shows a time once it is reached. The nudge keeps 0.29 from counting as 0.28999…. */
    guint64 parts = (guint64)(rn_hold_between(fabs(call->args[0].number), 0, longest) * (double)per_second + 1e-6);
    guint64 seconds = parts / per_second;
    g_autoptr(GString) text = g_string_new(call->args[0].number < 0 && parts > 0 ? "-" : "");
    if (seconds >= 3600)
        g_string_append_printf(text, "%" G_GUINT64_FORMAT ":", seconds / 3600);
    g_string_append_printf(text, "%0*d:%02d", seconds >= 3600 ? 2 : 1, (int)(seconds / 60 % 60), (int)(seconds % 60));
    if (decimals > 0)
        g_string_append_printf(text, ".%0*d", decimals, (int)(parts % per_second));
    call->results[0].text = rn_text_new(call->heap, text->str, text->len);
}

#define INPUT TEXT("text", N_("Text"))
#define PART TEXT("part", N_("Part"))
#define INDEX NUMBER("index", N_("Index"))
#define PADDING WHOLE("length", N_("Length"), .default_number = 2), TEXT("filler", N_("Filler"), .default_text = " ")
#define GIVES_NUMBER GIVES(&rn_type_number)
#define GIVES_TEXT GIVES(&rn_type_text)
#define GIVES_TEXTS GIVES(RN_LIST_OF(&rn_type_text))

static const RnMember members[] = {
    VALUE("length", rn_give_length, PROPERTY, N_("Text Length"), N_("How many characters a text has."), TAKES(INPUT),
          GIVES_NUMBER, .keywords = "count size"),
    CONDITION("isEmpty", rn_give_is_empty, METHOD, N_("Is Text Empty"), N_("Whether a text has no characters."),
              TAKES(INPUT)),
    VALUE("codeAt", text_code_at, METHOD, N_("Character Code"),
          N_("The Unicode number of a character, counting from 0."), TAKES(INPUT, INDEX), GIVES_NUMBER,
          .keywords = "ascii ord"),
    VALUE("characterAt", text_character_at, METHOD, N_("Character"), N_("One character of a text, counting from 0."),
          TAKES(INPUT, INDEX), GIVES_TEXT, .keywords = "letter"),
    VALUE("fromCode", text_from_code, QUALIFIED, N_("Character from Code"),
          N_("The character with a Unicode number, or nothing if there is none."),
          TAKES(WHOLE("code", N_("Code"), .default_number = 65)), GIVES_TEXT, .keywords = "ascii chr"),
    VALUE("slice", text_slice, METHOD, N_("Part of Text"),
          N_("Some characters in a row, or as many of them as there are."), TAKES(INPUT, SLICE_START, SLICE_COUNT),
          GIVES_TEXT, .keywords = "substring left right"),
    VALUE("trim", text_trim, METHOD, N_("Trim"), N_("The text without spaces and line breaks at its ends."),
          TAKES(INPUT), GIVES_TEXT, .keywords = "strip"),
    CONDITION("contains", text_contains, METHOD, N_("Text Contains"), N_("Whether a text has this part anywhere."),
              TAKES(INPUT, PART)),
    CONDITION("startsWith", text_starts_with, METHOD, N_("Starts With"), N_("Whether a text starts with this part."),
              TAKES(INPUT, PART), .keywords = "prefix begins"),
    CONDITION("endsWith", text_ends_with, METHOD, N_("Ends With"), N_("Whether a text ends with this part."),
              TAKES(INPUT, PART), .keywords = "suffix"),
    VALUE("find", text_find, METHOD, N_("Find in Text"), N_("Where a part first starts, counting from 0; or -1."),
          TAKES(INPUT, PART, NUMBER("start", N_("Start"))), GIVES_NUMBER, .keywords = "index search position"),
    VALUE("findLast", text_find_last, METHOD, N_("Find Last in Text"),
          N_("Where a part last starts, counting from 0; or -1."), TAKES(INPUT, PART), GIVES_NUMBER,
          .keywords = "index search"),
    VALUE("count", text_count, METHOD, N_("Count in Text"), N_("How often a part comes, without overlapping."),
          TAKES(INPUT, PART), GIVES_NUMBER),
    VALUE("replace", text_replace, METHOD, N_("Replace"), N_("The text with something else wherever it has this part."),
          TAKES(INPUT, PART, TEXT("with", N_("With"))), GIVES_TEXT, .keywords = "substitute"),
    VALUE("compare", text_compare, METHOD, N_("Compare Texts"),
          N_("-1 if a text sorts before the other, 1 if after, and 0 if they are the same."),
          TAKES(INPUT, TEXT("other", N_("Other"))), GIVES_NUMBER, .keywords = "alphabetical order"),
    VALUE("split", text_split, METHOD, N_("Split"), N_("The pieces between separators. An empty text has none."),
          TAKES(INPUT, TEXT("separator", N_("Separator"), .default_text = ",")), GIVES_TEXTS),
    VALUE("characters", text_characters, METHOD, N_("Characters"), N_("A list of each character."), TAKES(INPUT),
          GIVES_TEXTS, .keywords = "letters"),
    VALUE("words", text_words, METHOD, N_("Words"), N_("A list of what stands between spaces and line breaks."),
          TAKES(INPUT), GIVES_TEXTS),
    VALUE("lines", text_lines, METHOD, N_("Lines"), N_("A list of what stands between line breaks."), TAKES(INPUT),
          GIVES_TEXTS),
    VALUE("join", text_join, METHOD, N_("Join"), N_("Prints a list’s items with a separator between them."),
          TAKES(TYPED(RN_LIST_OF(&rn_type_any), "list", N_("List")),
                TEXT("separator", N_("Separator"), .default_text = ", ")),
          GIVES_TEXT, .keywords = "combine"),
    VALUE("format", text_format, METHOD, N_("Fill In Text"),
          /* xgettext:no-c-format */
          N_("Puts a list’s first item in place of %1, its second in place of %2, and so on. %% gives a percent sign."),
          TAKES(INPUT, TYPED(RN_LIST_OF(&rn_type_any), "values", N_("Values"))), GIVES_TEXT,
          .keywords = "template placeholder"),
    VALUE("upper", text_upper, METHOD, N_("Upper Case"), N_("The text in capitals."), TAKES(INPUT), GIVES_TEXT),
    VALUE("lower", text_lower, METHOD, N_("Lower Case"), N_("The text in small letters."), TAKES(INPUT), GIVES_TEXT),
    VALUE("capitalized", text_capitalized, METHOD, N_("Capitalise"),
          N_("The text with a capital at the start of each word."), TAKES(INPUT), GIVES_TEXT, .keywords = "title case"),
    VALUE("reversed", text_reversed, METHOD, N_("Reverse Text"), N_("The characters from last to first."), TAKES(INPUT),
          GIVES_TEXT),
    VALUE("repeat", text_repeat, METHOD, N_("Repeat Text"), N_("The text several times over."),
          TAKES(INPUT, WHOLE("count", N_("Count"), .default_number = 2)), GIVES_TEXT),
    VALUE("padStart", text_pad_start, METHOD, N_("Pad Start"),
          N_("Puts a character before a text until it has this length."),
          TAKES(TEXT("text", N_("Text"), .hint = RN_HINT_PRINTED), PADDING), GIVES_TEXT,
          .keywords = "leading zeros align"),
    VALUE("padEnd", text_pad_end, METHOD, N_("Pad End"), N_("Puts a character after a text until it has this length."),
          TAKES(TEXT("text", N_("Text"), .hint = RN_HINT_PRINTED), PADDING), GIVES_TEXT, .keywords = "align"),
    VALUE("toText", text_of, BARE, N_("To Text"), N_("Any value as Print would show it."),
          TAKES(TEXT("value", N_("Value"), .hint = RN_HINT_PRINTED)), GIVES_TEXT, .keywords = "string convert"),
    VALUE("toNumber", text_to_number, BARE | METHOD, N_("To Number"),
          N_("Reads a number such as -12.5, or gives the fallback."), TAKES(INPUT, NUMBER("fallback", N_("Fallback"))),
          GIVES_NUMBER, .keywords = "parse convert"),
    CONDITION("isNumber", text_is_number, METHOD, N_("Is a Number"), N_("Whether To Number can read a text."),
              TAKES(INPUT)),
    VALUE("formatNumber", text_format_number, BARE, N_("Format Number"),
          N_("Prints a number with exactly this many decimals, and a separator between its thousands."),
          TAKES(NUMBER("value", N_("Value")), WHOLE("decimals", N_("Decimals"), .maximum = MOST_DECIMALS),
                TEXT("separator", N_("Separator"))),
          GIVES_TEXT, .keywords = "fixed money"),
    VALUE(
        "formatTime", text_format_time, BARE, N_("Format Time"),
        N_("Prints seconds as a clock does, such as 1:05 or 1:00:05."),
        TAKES(NUMBER("seconds", N_("Time"), .unit = RN_UNIT_SECONDS), WHOLE("decimals", N_("Decimals"), .maximum = 3)),
        GIVES_TEXT, .keywords = "minutes timer stopwatch"),
    {0},
};

const RnDescriptor rn_text_library = {
    .id = "Text",
    .label = N_("Text"),
    .help = N_("Searching, cutting, joining and formatting text. Positions count characters from 0."),
    .category = N_("Text"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
