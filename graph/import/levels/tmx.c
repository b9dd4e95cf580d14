/* Turns Tiled's XML into the shape of its JSON, so that one reader serves both. Attributes stay strings. */
#include "graph/import/levels/tiled.h"
#include "graph/import/origins.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST = 64,
    MOST_VALUES = 2000000,
};

typedef struct {
    JsonObject *object;
    GString *text;
} Element;

typedef struct {
    RnConversion *conversion;
    Element open[DEEPEST];
    unsigned depth;
    size_t value_count;
    JsonObject *root;
} Parser;

static void append(JsonObject *holder, const char *key, JsonObject *item) {
    if (!rn_json_as_array(rn_member(holder, key)))
        json_object_set_array_member(holder, key, json_array_new());
    json_array_add_object_element(json_object_get_array_member(holder, key), json_object_ref(item));
}

static void move_member(JsonObject *from, const char *key, JsonObject *to, const char *new_key) {
    if (rn_member(from, key))
        json_object_set_member(to, new_key, json_node_ref(rn_member(from, key)));
}

static bool is_among(const char *name, const char *const *names) {
    return g_strv_contains(names, name);
}

#define AMONG(name, ...) is_among(name, (const char *const[]){__VA_ARGS__, NULL})

/* Only a value that is no number is ever reported, so only those have their lines kept. */
static void set_text(Parser *self, GMarkupParseContext *context, JsonObject *object, const char *key,
                     const char *text) {
    JsonNode *value = rn_json_new_string(text);
    json_object_set_member(object, key, value);
    double number;
    if (rn_node_as_number(value, &number))
        return;
    int line, column;
    g_markup_parse_context_get_position(context, &line, &column);
    /* It is just past the tag, and counts a line break there as the start of the next line. */
    rn_origins_add_value(rn_conversion_origins(self->conversion), value, (unsigned)MAX(line - (column == 1), 1));
}

static void start(GMarkupParseContext *context, const char *name, const char **keys, const char **values, void *data,
                  GError **error) {
    Parser *self = data;
    const GSList *above = g_markup_parse_context_get_element_stack(context)->next;
    if (self->depth == DEEPEST || (self->value_count += 1 + g_strv_length((char **)keys)) > MOST_VALUES) {
        rn_conversion_fail(
            error, self->depth == DEEPEST ? _("It is nested more than %d deep.") : _("It has more than %d values."),
            self->depth == DEEPEST ? DEEPEST : MOST_VALUES);
        return;
    }
    /* There can be millions of these, so they become the CSV that they stand for. */
    if (above && strcmp(name, "tile") == 0 && AMONG(above->data, "data", "chunk")) {
        GString *cells = self->open[self->depth - 1].text;
        g_string_append_c(g_string_append(cells ?: (self->open[self->depth - 1].text = g_string_new(NULL)),
                                          *keys && strcmp(*keys, "gid") == 0 ? *values : "0"),
                          ',');
        self->value_count -= 1 + g_strv_length((char **)keys);
        self->open[self->depth++] = (Element){0};
        return;
    }
    JsonObject *object = json_object_new();
    for (; *keys; keys++, values++)
        set_text(self, context, object, *keys, *values);
    self->open[self->depth++] = (Element){object};
}

static void add_text(GMarkupParseContext *context, const char *text, size_t length, void *data, GError **error) {
    Parser *self = data;
    if (self->depth == 0 || !AMONG(g_markup_parse_context_get_element(context), "data", "chunk", "property", "item"))
        return;
    Element *element = &self->open[self->depth - 1];
    element->text = g_string_append_len(element->text ?: g_string_new(NULL), text, (gssize)length);
}

static JsonArray *read_points(Parser *self, JsonObject *shape) {
    const char *text = rn_member_text(shape, "points");
    JsonArray *points = json_array_new();
    for (char *end; (self->value_count += 3) <= MOST_VALUES; text = end) {
        const double x = g_ascii_strtod(text, &end), y = *end == ',' ? g_ascii_strtod(end + 1, &end) : NAN;
        if (!isfinite(x) || !isfinite(y))
            break;
        JsonObject *point = json_object_new();
        json_object_set_double_member(point, "x", x);
        json_object_set_double_member(point, "y", y);
        json_array_add_object_element(points, point);
    }
    text += strspn(text, " \t\n");
    if (*text && self->value_count <= MOST_VALUES)
        rn_conversion_ignore(self->conversion, rn_member(shape, "points"),
                             _("“points” needs pairs of numbers, so it is ignored from “%.50s” on."), text);
    return points;
}

static void lift_image(JsonObject *image, JsonObject *holder) {
    move_member(image, "source", holder, "image");
    move_member(image, "width", holder, "imagewidth");
    move_member(image, "height", holder, "imageheight");
    move_member(image, "trans", holder, "transparentcolor");
    move_member(image, "data", holder, "imagedata");
}

/* Gives an element to the one that it is in. */
static void hand_up(Parser *self, const char *name, JsonObject *object, const char *above, JsonObject *holder) {
    if (AMONG(name, "layer", "objectgroup", "imagelayer", "group") && AMONG(above, "map", "group")) {
        json_object_set_string_member(object, "type", strcmp(name, "layer") == 0 ? "tilelayer" : name);
        append(holder, "layers", object);
    } else if (AMONG(name, "property", "frame")) {
        append(holder, "all", object);
    } else if (AMONG(name, "tileset", "tile", "object", "chunk") && !AMONG(above, "template")) {
        g_autofree char *plural = g_strconcat(name, "s", NULL);
        append(holder, plural, object);
    } else if (strcmp(name, "item") == 0) {
        append(holder, "value", object);
    } else if (AMONG(name, "properties", "animation")) {
        move_member(object, "all", holder, name);
    } else if (strcmp(name, "image") == 0) {
        lift_image(object, holder);
    } else if (strcmp(name, "data") == 0) {
        for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);)
            move_member(object, member.key, holder, member.key);
    } else if (AMONG(name, "polygon", "polyline")) {
        json_object_set_array_member(holder, name, read_points(self, object));
    } else if (AMONG(name, "ellipse", "point", "capsule")) {
        json_object_set_boolean_member(holder, name, TRUE);
    } else {
        json_object_set_object_member(holder, name, json_object_ref(object));
    }
}

static void clear_element(Element *element) {
    g_clear_pointer(&element->object, json_object_unref);
    if (element->text)
        g_string_free(g_steal_pointer(&element->text), TRUE);
}

static void end(GMarkupParseContext *context, const char *name, void *data, GError **error) {
    Parser *self = data;
    Element *element = &self->open[--self->depth];
    const GSList *above = g_markup_parse_context_get_element_stack(context)->next;
    const char *text_key = AMONG(name, "data", "chunk") ? "data" : "value";
    if (element->object && element->text && !rn_member(element->object, text_key))
        set_text(self, context, element->object, text_key, element->text->str);
    if (!above && !self->root) {
        json_object_set_string_member(element->object, "type", name);
        self->root = json_object_ref(element->object);
    } else if (above && element->object && self->open[self->depth - 1].object) {
        hand_up(self, name, element->object, above->data, self->open[self->depth - 1].object);
    }
    clear_element(element);
}

JsonObject *rn_tmx_parse(RnConversion *conversion, const char *text, const char *path, GError **error) {
    static const GMarkupParser hooks = {start, end, add_text};
    Parser self = {conversion};
    rn_origins_add_file(rn_conversion_origins(conversion), path, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&hooks, G_MARKUP_TREAT_CDATA_AS_TEXT | G_MARKUP_PREFIX_ERROR_POSITION, &self, NULL);
    if (g_markup_parse_context_parse(context, text, -1, &cause) && g_markup_parse_context_end_parse(context, &cause) &&
        self.root)
        return self.root;
    while (self.depth > 0)
        clear_element(&self.open[--self.depth]);
    g_clear_pointer(&self.root, json_object_unref);
    rn_conversion_fail(error, "%s: %.300s", rn_path_name(path), cause ? cause->message : _("It has no elements."));
    return NULL;
}
