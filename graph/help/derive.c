/* Examples that follow from a descriptor. Enter tries the node. The first paragraph of the owner's own example comes
 * along where it gives the node something to hear or to act on. */
#include "graph/help/help-private.h"

#include "runtime/schema/i18n.h"

#include <string.h>

#define ON_KEY "on Input.keyPressed(\"Enter\")"

typedef struct {
    const RnHelp *help;
    const RnBookEntry *entry;
    const RnDescriptor *owner;
    const char *part;
    char *path; /* How text names the part: self.health.hp, self.x or Time.tick. */
    GString *out;
} Writer;

/* The text that prints some named values. */
static char *list_values(const RnParameter *values, const char *if_none) {
    GString *text = g_string_new(NULL);
    for (const RnParameter *value = values; value && value->id; value++)
        g_string_append_printf(text, "%s%s: {%s}", text->len > 0 ? ", " : "", value->id, value->id);
    if (text->len == 0)
        g_string_append(text, if_none);
    return g_string_free(text, FALSE);
}

static char *list_names(const RnParameter *values) {
    GString *text = g_string_new(NULL);
    for (const RnParameter *value = values; value && value->id; value++)
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", value->id);
    return g_string_free(text, FALSE);
}

static void write_event(const Writer *self, const char *subject) {
    const RnEvent *event = rn_descriptor_find_event(self->owner, self->part);
    g_autofree char *names = list_names(event->payload), *values = list_values(event->payload, event->id);
    g_string_append_printf(self->out, "/// %s\non %s(%s) { print(\"%s\") }\n", _("Prints each time it happens."),
                           subject, names, values);
}

static void write_wait(const Writer *self, RnNodeKind kind, const char *subject) {
    g_string_append_printf(self->out,
                           "/// %s\non start {\n"
                           "  let (happened) = %s(%s, %stimeout: 10)\n"
                           "  if happened { print(\"It happened\") } else { print(\"Timed out\") }\n}\n",
                           _("Waits for ten seconds at most."), rn_node_kind_type(kind), subject,
                           kind == RN_NODE_WAIT_FOR_EVENT ? "" : "[self], ");
}

/* A list or map that the member changes is declared as the variable `items`. */
static char *spell_call(const Writer *self, const RnMember *member) {
    GString *call = g_string_new(self->path);
    const char *before = "";
    g_string_append_c(call, '(');
    for (const RnParameter *parameter = member->parameters; parameter && parameter->id; parameter++) {
        g_autofree char *sample = rn_sample_argument(self->help, self->entry, member->id, parameter);
        bool is_place = member->flags & RN_MEMBER_UPDATES && parameter == member->parameters;
        if (is_place)
            g_string_append_printf(self->out, "var items = %s\n", sample);
        if (!sample)
            continue;
        g_string_append_printf(call, "%s%s: %s", before, parameter->id, is_place ? "items" : sample);
        before = ", ";
    }
    g_string_append_c(call, ')');
    return g_string_free(call, FALSE);
}

static void write_call(const Writer *self, RnNodeKind kind) {
    const RnMember *member = rn_descriptor_find_member(self->owner, self->part);
    g_autofree char *call = spell_call(self, member);
    g_autofree char *names = list_names(member->results), *values = list_values(member->results, "Done");
    g_string_append_printf(self->out, "/// %s\n" ON_KEY " {\n", _("Press Enter to try it."));
    if (kind == RN_NODE_AWAIT)
        g_string_append_printf(self->out, "  let finished = await %s\n  print(\"finished: {finished}\")\n", call);
    else if (member->kind == RN_MEMBER_CONDITION)
        g_string_append_printf(self->out, "  if %s { print(\"Yes\") } else { print(\"No\") }\n", call);
    else if (rn_parameters_count(member->results) > 1)
        g_string_append_printf(self->out, "  let (%s) = %s\n  print(\"%s\")\n", names, call, values);
    else if (*names)
        g_string_append_printf(self->out, "  print(%s)\n", call);
    else
        g_string_append_printf(self->out, "  %s\n%s", call,
                               member->flags & RN_MEMBER_UPDATES ? "" : "  print(\"Done\")\n");
    g_string_append(self->out, member->flags & RN_MEMBER_UPDATES ? "  print(items)\n}\n" : "}\n");
}

static void write_set(const Writer *self) {
    const RnParameter *about = &rn_descriptor_find_field(self->owner, self->part)->about;
    g_autofree char *value = about->type->kind == RN_TYPE_BOOL ? g_strconcat("not ", self->path, NULL)
                                                               : rn_sample_change(self->help, self->entry, about);
    g_string_append_printf(self->out, "/// %s\n" ON_KEY " { %s = %s; print(%s) }\n", _("Press Enter to change it."),
                           self->path, value, self->path);
}

/* Whether some text has these words, and not merely the start of longer ones. */
static bool mentions(const char *text, const char *words) {
    for (const char *at = strstr(text, words); at; at = strstr(at + 1, words))
        if (!g_ascii_isalnum(at[strlen(words)]))
            return true;
    return false;
}

/* Whether the owner's own example shows the node, and so is better than any that could be derived. */
static bool is_shown(const Writer *self, RnNodeKind kind, const char *subject) {
    const char *text = self->entry->body->str;
    g_autofree char *event = g_strconcat("on ", subject, NULL), *awaited = g_strconcat("await ", self->path, NULL);
    if (kind == RN_NODE_ON || kind == RN_NODE_AWAIT)
        return mentions(text, kind == RN_NODE_ON ? event : awaited);
    return kind == RN_NODE_CALL && mentions(text, self->path) && !mentions(text, awaited);
}

/* To the end of the text's `//!` line, which it may lack. */
static void add_advice(GString *text, const char *advice) {
    g_autofree char *words = g_strconcat(" ", advice, NULL);
    if (!g_str_has_prefix(text->str, "//!"))
        g_string_prepend(text, "//!\n");
    g_string_insert(text, (gssize)strcspn(text->str, "\n"), words);
}

char *rn_derive_example(const RnHelp *help, const RnHelpTopic *topic, const RnBookEntry *entry) {
    const RnDescriptor *owner = topic->owner;
    const char *part = rn_topic_part(topic);
    const char *subject = owner->kind == RN_DESCRIPTOR_OBJECT ? part : strchr(topic->id, ' ') + 1;
    g_autofree char *path = g_strconcat(owner->kind == RN_DESCRIPTOR_SERVICE ? "" : "self.", subject, NULL);
    Writer self = {help, entry, owner, part, path};
    RnNodeKind kind = rn_topic_kind(topic);
    const char *own = entry->body->str;
    if (is_shown(&self, kind, subject))
        return g_strdup(own);

    bool hears = kind == RN_NODE_ON || rn_node_kind_waits_for_event(kind);
    const char *gap = strstr(own, "\n\n");
    bool needs_lead = hears || owner->kind == RN_DESCRIPTOR_COMPONENT;
    self.out = g_string_new_len(own, !needs_lead ? 0 : gap ? gap - own + 1 : (gssize)strlen(own));
    if (!hears)
        add_advice(self.out, _("Enter tries this node."));
    if (kind == RN_NODE_ON)
        write_event(&self, subject);
    else if (hears)
        write_wait(&self, kind, subject);
    else if (kind == RN_NODE_SET)
        write_set(&self);
    else if (kind == RN_NODE_GET)
        g_string_append_printf(self.out, "/// %s\n" ON_KEY " { print(%s) }\n", _("Press Enter to read it."), path);
    else
        write_call(&self, kind);
    return g_string_free(self.out, FALSE);
}
