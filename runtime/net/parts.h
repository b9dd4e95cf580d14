/* Parts: what the guests have been told of one holder's fields and mirror. Bringing one up to date writes the records
 * that do the same for them. Each `id` is that of the holder's object, or 0 for a service. */
#pragma once

#include "runtime/net/protocol.h"
#include "runtime/net/wire.h"
#include "runtime/world/component-types.h"

/* An object's own fields, a component or a service. */
typedef struct {
    RnComponentType *type;
    RnText *label;
    RnValue *values;      /* By column. Holding them makes any change to a list a copy, which is quick to notice. */
    GByteArray *mirrored; /* NULL while that has been all zeros. */
    bool is_unknown;      /* To the guests, so that every value is news. */
} RnPart;

typedef struct {
    RnWorld *world;
    GByteArray *out, *scratch;
    GPtrArray *columns; /* For each type, the fields that are sent. */
    bool is_whole;      /* The guests know nothing yet, so mirrors give all their state. */
    bool is_thorough;   /* No field is rationed. */
} RnPartWriter;

/* Records go to `out`, which it borrows. */
RnPartWriter rn_part_writer_make(RnWorld *world, GByteArray *out);
void rn_part_writer_clear(RnPartWriter *self);
/* Call it after each update of everything. */
void rn_part_writer_renew_rations(const RnPartWriter *self);

/* `baseline` is a holder as the guests have it, or NULL. */
RnPart rn_part_make(const RnPartWriter *self, RnComponentType *type, RnText *label, void *baseline);
/* The part may be all zeros. */
void rn_part_clear(const RnPartWriter *self, RnPart *part);

/* The stored fields of a holder that `is_new` are not rationed. */
void rn_part_update_fields(RnPartWriter *self, guint64 id, RnPart *part, void *holder, bool is_new);
/* `component` is NULL for a service. */
void rn_part_update_mirror(RnPartWriter *self, guint64 id, RnPart *part, RnComponent *component);

void rn_part_begin_record(const RnPartWriter *self, RnRecordKind kind, guint64 id, const RnPart *part);
void rn_put_holder(GByteArray *out, guint64 id, const RnComponentType *type, const RnText *label);
