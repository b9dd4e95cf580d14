#include "runtime/net/parts.h"

#include "runtime/net/mirror.h"
#include "runtime/net/plans.h"
#include "runtime/world/state.h"

/* A field that is sent. Those that are rationed go round the objects, each update from where the last left off. */
typedef struct {
    const RnField *field;
    const RnType *type;
    unsigned index;
    size_t size; /* Of its storage, if that can be compared as it is. */
    unsigned ration, taken;
    guint64 first_id, next_first_id;
} Column;

void rn_put_holder(GByteArray *out, guint64 id, const RnComponentType *type, const RnText *label) {
    rn_put_count(out, id);
    rn_put_count(out, 2 * type->index + (label != NULL));
    if (label)
        rn_put_string(out, rn_text_string(label));
}

void rn_part_begin_record(const RnPartWriter *self, RnRecordKind kind, guint64 id, const RnPart *part) {
    rn_put_count(self->out, kind);
    rn_put_holder(self->out, id, part->type, part->label);
}

static GArray *list_columns(const RnComponentType *type) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        size_t size =
            !field->get && rn_field_is_slots(type, field) ? rn_type_width(field->about.type) * sizeof(RnSlot) : 0;
        Column column = {field, rn_field_type(field), field - type->descriptor->fields, size,
                         rn_field_ration(type, field)};
        if (rn_field_is_sent(type, field))
            g_array_append_val(columns, column);
    }
    return columns;
}

RnPartWriter rn_part_writer_make(RnWorld *world, GByteArray *out) {
    const GPtrArray *types = world->components.types;
    GPtrArray *columns = g_ptr_array_new_full(types->len, (GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < types->len; i++)
        g_ptr_array_add(columns, list_columns(types->pdata[i]));
    return (RnPartWriter){world, out, g_byte_array_new(), columns, .is_whole = true};
}

void rn_part_writer_clear(RnPartWriter *self) {
    g_ptr_array_unref(self->columns);
    g_byte_array_unref(self->scratch);
}

static GArray *columns_of(const RnPartWriter *self, const RnComponentType *type) {
    return self->columns->pdata[type->index];
}

RnPart rn_part_make(const RnPartWriter *self, RnComponentType *type, RnText *label, void *baseline) {
    const GArray *columns = columns_of(self, type);
    RnPart part = {type, rn_retain(label), g_new0(RnValue, columns->len), .is_unknown = !baseline};
    for (unsigned i = 0; baseline && i < columns->len; i++) {
        const RnField *field = g_array_index(columns, Column, i).field;
        if (!field->get || type == self->world->object_type)
            part.values[i] = rn_field_read(type, field, baseline);
    }
    return part;
}

void rn_part_clear(const RnPartWriter *self, RnPart *part) {
    const GArray *columns = part->type ? columns_of(self, part->type) : NULL;
    for (unsigned i = 0; columns && i < columns->len; i++)
        rn_value_release(&self->world->heap, g_array_index(columns, Column, i).type, part->values[i]);
    rn_release(&self->world->heap, part->label);
    g_clear_pointer(&part->mirrored, g_byte_array_unref);
    g_free(part->values);
}

static bool take_ration(Column *column, guint64 id) {
    if (id < column->first_id)
        return false;
    if (column->taken < column->ration)
        return ++column->taken;
    column->next_first_id = column->next_first_id ? column->next_first_id : id;
    return false;
}

static bool is_same(RnHeap *heap, const RnType *type, RnValue a, RnValue b) {
    return memcmp(&a, &b, rn_type_width(type) * sizeof(RnSlot)) == 0 ||
           (rn_type_is_ref(type) && rn_value_equal(heap, type, a, b));
}

void rn_part_update_fields(RnPartWriter *self, guint64 id, RnPart *part, void *holder, bool is_new) {
    RnHeap *heap = &self->world->heap;
    const GArray *columns = columns_of(self, part->type);
    bool is_open = false;
    for (unsigned i = 0; i < columns->len; i++) {
        Column *column = &g_array_index(columns, Column, i);
        const RnField *field = column->field;
        const RnSlot *stored = (const RnSlot *)((char *)holder + field->offset), *known = part->values[i].slots;
        if (column->size && !part->is_unknown && stored[0].bits == known[0].bits &&
            (column->size == sizeof(RnSlot) || stored[1].bits == known[1].bits))
            continue;
        /* Even looking at a computed field may be slow. */
        bool is_rationed = column->ration && !self->is_thorough && (field->get || !is_new);
        if (is_rationed && (field->get || column->size) && !take_ration(column, id))
            continue;
        RnValue value = rn_field_read(part->type, field, holder);
        /* An output may be infinite, which a guest would not take. */
        bool is_fit = part->type->graph || rn_value_is_finite(heap, column->type, value);
        if (is_fit && (part->is_unknown || !is_same(heap, column->type, value, part->values[i]))) {
            if (!is_open)
                rn_part_begin_record(self, RN_RECORD_FIELDS, id, part);
            is_open = true;
            rn_put_count(self->out, column->index + 1);
            rn_put_value(self->out, self->world, column->type, value);
        }
        rn_value_release(heap, column->type, part->values[i]);
        part->values[i] = value;
    }
    if (is_open)
        rn_put_count(self->out, 0);
    part->is_unknown = false;
}

/* Whether the scratch differs from what the guests have. */
static bool is_mirror_news(const RnPartWriter *self, const RnPart *part) {
    const GByteArray *now = self->scratch, *before = part->mirrored;
    if (before)
        return before->len != now->len || memcmp(before->data, now->data, now->len) != 0;
    for (unsigned i = 0; i < now->len; i++)
        if (now->data[i])
            return true;
    return false;
}

void rn_part_update_mirror(RnPartWriter *self, guint64 id, RnPart *part, RnComponent *component) {
    RnWorld *world = self->world;
    const RnServiceHooks *service = part->type->descriptor->service_hooks;
    if (component ? !part->type->hooks->mirror : !service || !service->mirror)
        return;
    RnMirror mirror = {world, g_byte_array_set_size(self->scratch, 0), .is_whole = self->is_whole};
    if (component)
        part->type->hooks->mirror(component, &mirror);
    else
        service->mirror(world, part->type->service_state, &mirror);
    if (self->scratch->len == 0 || !is_mirror_news(self, part))
        return;
    rn_part_begin_record(self, RN_RECORD_MIRROR, id, part);
    rn_put_signed(self->out, component ? rn_component_now(component) : world->time.now[RN_CLOCK_REAL]);
    rn_put_count(self->out, self->is_whole);
    rn_put_count(self->out, self->scratch->len);
    g_byte_array_append(self->out, self->scratch->data, self->scratch->len);
    part->mirrored = part->mirrored ? g_byte_array_set_size(part->mirrored, 0) : g_byte_array_new();
    g_byte_array_append(part->mirrored, self->scratch->data, self->scratch->len);
}

void rn_part_writer_renew_rations(const RnPartWriter *self) {
    for (unsigned i = 0; i < self->columns->len; i++) {
        const GArray *columns = self->columns->pdata[i];
        for (unsigned k = 0; k < columns->len; k++) {
            Column *column = &g_array_index(columns, Column, k);
            column->first_id = column->next_first_id;
            column->taken = column->next_first_id = 0;
        }
    }
}
