/* Finds what last changed a field, by looking at it after every node and every component's turn. */
#include "runtime/debug/capsules.h"
#include "runtime/debug/inquiry-private.h"
#include "runtime/world/state.h"

typedef struct {
    RnInquiry base;
    char *key, *field_id;
    RnBlame blame;
    RnHandle runner; /* Of the latest mark. */
    /* In the present code. */
    const RnComponentType *type;
    const RnField *field;
    RnText *label;

    bool is_known;
    guint64 hash;
    GByteArray *value, *former; /* As capsules. */
    char *culprit;              /* NULL if it has never changed. */
} Inquiry;

static void *find_holder(const Inquiry *self) {
    RnWorld *world = self->base.replay->world;
    RnObject *object = self->field ? rn_objects_get(&world->objects, self->base.object) : NULL;
    return !object || self->type == world->object_type ? (void *)object
                                                       : rn_object_find_component(object, self->type, self->label);
}

/* Returns whether it has changed since the last look. */
static bool look(Inquiry *self) {
    RnWorld *world = self->base.replay->world;
    void *holder = find_holder(self);
    if (!holder)
        return false;
    const RnParameter *about = &self->field->about;
    gint64 budget = world->heap.budget;
    world->heap.budget = RN_DEFAULT_BUDGET;
    RnValue value = rn_parameter_publish(&world->heap, about, rn_field_read(self->type, self->field, holder));
    guint64 hash = rn_value_hash(&world->heap, about->type, value, 0);
    bool has_changed = self->is_known && hash != self->hash;
    if (has_changed || !self->is_known) {
        GByteArray *spare = g_byte_array_set_size(self->former, 0);
        self->former = self->value;
        rn_capsule_add(self->value = spare, world, (RnTypedValue){about->type, value});
    }
    rn_value_release(&world->heap, about->type, value);
    world->heap.budget = budget;
    self->hash = hash;
    self->is_known = true;
    return has_changed;
}

static void check(Inquiry *self, const RnMark *mark, const char *turn) {
    if (!look(self))
        return;
    const char *runner = mark ? rn_world_name_object(self->base.replay->world, self->runner) : NULL;
    g_free(self->culprit);
    self->culprit = mark ? g_strdup_printf("%s › %s", runner ? runner : mark->origin->file, mark->origin->title)
                         : g_strdup(turn ? rn_translate(turn) : _("An edit"));
    rn_inquiry_point_at(&self->base, mark ? mark->origin : NULL, mark ? self->runner : RN_NONE);
    rn_inquiry_note_tick(&self->base);
}

static void watch(RnInquiry *inquiry) {
    Inquiry *self = (Inquiry *)inquiry;
    RnWorld *world = inquiry->replay->world;
    rn_release(&world->heap, self->label);
    self->type = rn_components_parse(world, self->key, strlen(self->key), &self->label);
    self->field = self->type ? rn_descriptor_find_field(self->type->descriptor, self->field_id) : NULL;
    self->blame = (RnBlame){0};
    for (const RnMark *mark = inquiry->legend->marks; mark < inquiry->legend->marks + inquiry->legend->mark_count;
         mark++)
        rn_world_set_probe(world, mark->instruction, mark->kind != RN_MARK_VALUES);
    check(self, NULL, NULL);
}

static void pass(RnInquiry *inquiry, const RnMark *mark, const RnCallFrame *frame) {
    Inquiry *self = (Inquiry *)inquiry;
    if (!mark)
        return;
    if (mark->kind == RN_MARK_EXIT)
        self->runner = frame->self->object;
    check(self, rn_blame_pass(&self->blame, mark), self->blame.turn);
    self->runner = frame->self->object;
}

static void turn(RnInquiry *inquiry, const char *title) {
    Inquiry *self = (Inquiry *)inquiry;
    check(self, self->blame.open, self->blame.turn);
    self->blame = (RnBlame){.turn = title};
}

static char *print(const Inquiry *self, const GByteArray *capsule) {
    RnSeenValue *seen =
        rn_capsule_read((const RnCapsule *)capsule->data, NULL, rn_world_name_object, self->base.replay->world);
    char *text = g_strdup_printf(seen->kind == RN_TYPE_TEXT ? "“%s”" : "%s", seen->text);
    rn_seen_value_free(seen);
    return text;
}

static void conclude(RnInquiry *inquiry) {
    Inquiry *self = (Inquiry *)inquiry;
    g_autofree char *value = self->is_known ? print(self, self->value) : NULL;
    g_autofree char *former = self->culprit ? print(self, self->former) : NULL;
    if (self->culprit)
        /* Translators: a node or component, two values, and a number. */
        rn_inquiry_say(inquiry, _("%s changed it from %s to %s at tick %u."), self->culprit, former, value,
                       inquiry->answer.tick);
    else if (value)
        rn_inquiry_say(inquiry, _("Nothing has changed it. It began as %s."), value);
    else
        rn_inquiry_say(inquiry, _("It is not in the game at this point."));
}

static void clear(RnInquiry *inquiry) {
    Inquiry *self = (Inquiry *)inquiry;
    if (self->label)
        rn_release(&inquiry->replay->world->heap, self->label);
    g_free(self->key);
    g_free(self->field_id);
    g_free(self->culprit);
    g_byte_array_unref(self->value);
    g_byte_array_unref(self->former);
}

RnInquiry *rn_inquire_change(RnRecording *recording, const RnCatalog *catalog, RnSpot until, RnHandle object,
                             const char *key, const char *field) {
    static const RnInquiryKind kind = {sizeof(Inquiry), watch, pass, turn, conclude, clear};
    Inquiry *self = rn_inquiry_new(&kind, recording, catalog, until, object);
    self->key = g_strdup(key);
    self->field_id = g_strdup(field);
    self->value = g_byte_array_new();
    self->former = g_byte_array_new();
    return &self->base;
}
