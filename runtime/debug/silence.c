/* Finds why an event node does not fire, by going through what it takes, from the object inwards. */
#include "runtime/debug/inquiry-private.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

typedef struct {
    RnInquiry base;
    char *file, *node;
    /* In the present code. */
    const RnHandler *handler;
    const RnOrigin *sender; /* For a message: a node that sends it, and if any has run, that one. */
    unsigned fired, asked, sent;
} Inquiry;

static bool has_node(const Inquiry *self, const RnFunction *function) {
    const RnOrigin *origin = rn_module_origin(self->base.legend->module, function->first);
    return origin && strcmp(origin->file, self->file) == 0 && strcmp(origin->node, self->node) == 0;
}

static const char *message_of(const RnHandler *handler) {
    return handler && !handler->topic->event ? handler->topic->name + strlen("message:") : NULL;
}

static bool sends(const RnModule *module, const RnInstruction *instruction, const char *message) {
    const char *id = instruction->opcode == RN_OP_HOST ? module->imports[instruction->operands[2]].id : "";
    return (g_str_has_prefix(id, "send:") || g_str_has_prefix(id, "broadcast:")) &&
           strcmp(strchr(id, ':') + 1, message) == 0;
}

static void watch(RnInquiry *inquiry) {
    Inquiry *self = (Inquiry *)inquiry;
    RnWorld *world = inquiry->replay->world;
    const RnLegend *legend = inquiry->legend;
    self->handler = NULL;
    self->sender = NULL;
    /* On Change and Every have a handler before their own, for their first value. */
    for (unsigned i = 0; i < world->program.handler_count; i++)
        if (has_node(self, &legend->module->functions[world->program.handlers[i].body]))
            self->handler = &world->program.handlers[i];
    for (uint32_t i = 0; i < legend->mark_count; i++)
        if (rn_mark_is_of(&legend->marks[i], self->file, self->node))
            rn_world_set_probe(world, legend->marks[i].instruction, true);
    for (uint32_t i = 0; message_of(self->handler) && i < legend->module->code_length; i++) {
        if (sends(legend->module, &legend->module->code[i], message_of(self->handler))) {
            rn_world_set_probe(world, i, true);
            self->sender = rn_module_origin(legend->module, i);
        }
    }
}

static void pass(RnInquiry *inquiry, const RnMark *mark, const RnCallFrame *frame) {
    Inquiry *self = (Inquiry *)inquiry;
    bool is_ours = inquiry->object.bits == 0 || inquiry->object.bits == frame->self->object.bits;
    if (!mark) {
        self->sent++;
        self->sender = rn_module_origin(inquiry->legend->module, frame->instruction);
    } else if (is_ours && rn_mark_is_of(mark, self->file, self->node)) {
        self->asked += mark->kind == RN_MARK_FILTER;
        self->fired += mark->kind == RN_MARK_EVENT;
        if (mark->kind == RN_MARK_EVENT)
            rn_inquiry_note_tick(inquiry);
    }
}

static const RnScript *find_script(const Inquiry *self) {
    const GPtrArray *scripts = self->handler->graph->type->instances;
    const RnScript *found = NULL;
    for (unsigned i = scripts->len; i-- > 0;) {
        const RnScript *script = scripts->pdata[i];
        if (script->instance.object.bits == self->base.object.bits ||
            (self->base.object.bits == 0 && (script->hears || !found)))
            found = script;
    }
    return found;
}

/* Each of these returns whether it has found the cause. */

static bool explain_script(Inquiry *self, const RnScript *script) {
    const RnObject *object = script->base.object;
    const char *name = rn_object_name(object);
    if (self->handler->switched_off)
        rn_inquiry_say(&self->base, _("It used up a tick’s budget, and was switched off."));
    else if (!object->active)
        rn_inquiry_say(&self->base, _("%s, or an object above it, is disabled."), name);
    else if (!script->base.enabled)
        rn_inquiry_say(&self->base, _("This graph is disabled on %s."), name);
    else if (!rn_component_is_running(&script->base) && self->fired == 0 && self->asked == 0 &&
             (self->handler->topic == object->world->program.tick ||
              g_str_has_prefix(self->handler->topic->name, "Input.")))
        rn_inquiry_say(&self->base, _("%s is paused, and so gets no ticks and no input."), name);
    return self->base.answer.text != NULL;
}

static void explain_filter(Inquiry *self) {
    const char *domain = GETTEXT_PACKAGE;
    if (self->handler->topic == self->base.replay->world->program.tick)
        rn_inquiry_say(&self->base,
                       g_dngettext(domain, "It has looked %u time, and what it waits for has not come.",
                                   "It has looked %u times, and what it waits for has not come.", self->asked),
                       self->asked);
    else
        rn_inquiry_say(&self->base,
                       g_dngettext(domain,
                                   "The event has happened %u time, but not with the values that this node asks for.",
                                   "The event has happened %u times, but not with the values that this node asks for.",
                                   self->asked),
                       self->asked);
}

static void explain_message(Inquiry *self, const RnObject *object) {
    const char *message = message_of(self->handler);
    rn_inquiry_point_at(&self->base, self->sender, RN_NONE);
    if (!self->sender)
        rn_inquiry_say(&self->base, _("No node sends or broadcasts “%s”."), message);
    else if (self->sent == 0)
        rn_inquiry_say(&self->base, _("No node that sends “%s” has run. One is in %s."), message, self->sender->file);
    else
        rn_inquiry_say(&self->base,
                       _("“%s” has been sent, but not to %s while it was listening. Check the target in %s."), message,
                       rn_object_name(object), self->sender->file);
}

static bool explain_component(Inquiry *self, const RnObject *object) {
    const RnTopic *topic = self->handler->topic;
    RnText *label;
    const RnComponentType *type =
        rn_components_parse(object->world, topic->name, strrchr(topic->name, '.') - topic->name, &label);
    rn_release(&object->world->heap, label);
    if (type->descriptor->kind != RN_DESCRIPTOR_COMPONENT || self->handler->any_object)
        return false;
    const RnComponent *component = rn_object_find_component(object, type, topic->label);
    const char *name = rn_object_name(object), *title = rn_translate(type->descriptor->label);
    if (!component)
        rn_inquiry_say(&self->base, _("%1$s has no %2$s. Add %2$s to %1$s."), name, title);
    else if (!component->active)
        rn_inquiry_say(&self->base, _("%s’s %s is disabled."), name, title);
    else if (type->hooks->explain_silence)
        self->base.answer.text = type->hooks->explain_silence(component, topic->event - type->descriptor->events);
    return self->base.answer.text != NULL;
}

static void explain(Inquiry *self, const RnScript *script) {
    const RnObject *object = script->base.object;
    self->base.answer.object = object->handle;
    if (explain_script(self, script))
        return;
    if (self->fired > 0)
        rn_inquiry_say(&self->base,
                       g_dngettext(GETTEXT_PACKAGE, "It has fired %u time, at tick %u.",
                                   "It has fired %u times, last at tick %u.", self->fired),
                       self->fired, self->base.answer.tick);
    else if (self->asked > 0)
        explain_filter(self);
    else if (message_of(self->handler))
        explain_message(self, object);
    else if (self->handler->topic == object->world->program.start)
        rn_inquiry_say(&self->base, _("%s had started before this node was added."), rn_object_name(object));
    else if (!explain_component(self, object))
        rn_inquiry_say(&self->base, _("Nothing is missing, but it has not happened yet. It comes when: %s"),
                       rn_translate(self->handler->topic->event->help));
}

static void conclude(RnInquiry *inquiry) {
    Inquiry *self = (Inquiry *)inquiry;
    const RnScript *script = self->handler ? find_script(self) : NULL;
    if (script)
        explain(self, script);
    else if (!self->handler)
        rn_inquiry_say(inquiry,
                       _("The game that is playing does not have this event. Mend the problems that keep it out."));
    else if (self->fired > 0)
        rn_inquiry_say(inquiry, _("It last fired at tick %u, and its object has gone since."), inquiry->answer.tick);
    else
        rn_inquiry_say(inquiry, _("No object in the game has this graph. Add it to one, or spawn one that has it."));
}

static void clear(RnInquiry *inquiry) {
    g_free(((Inquiry *)inquiry)->file);
    g_free(((Inquiry *)inquiry)->node);
}

RnInquiry *rn_inquire_silence(RnRecording *recording, const RnCatalog *catalog, RnSpot until, RnHandle object,
                              const char *file, const char *node) {
    static const RnInquiryKind kind = {sizeof(Inquiry), watch, pass, NULL, conclude, clear};
    Inquiry *self = rn_inquiry_new(&kind, recording, catalog, until, object);
    self->file = g_strdup(file);
    self->node = g_strdup(node);
    return &self->base;
}
