/* How numbers, texts and values are spelled in packets. Nothing that is read is trusted. */
#pragma once

#include "runtime/world/component.h"

/* Each appends to `out`. */
void rn_put_count(GByteArray *out, guint64 count);
void rn_put_signed(GByteArray *out, gint64 number);
/* To the bit. Whole numbers and floats take less room. */
void rn_put_number(GByteArray *out, double number);
/* To an eighth of a pixel. */
void rn_put_point(GByteArray *out, RnVec2 point);
void rn_put_string(GByteArray *out, const char *string);
/* It gives up once `out` is over RN_MAX_HOST_PACKET. */
void rn_put_value(GByteArray *out, RnWorld *world, const RnType *type, RnValue value);

/* Once anything is wrong it has failed, and gives only zeros and empty values. */
typedef struct {
    const guint8 *at, *end;
    RnWorld *world; /* For values. */
    bool has_failed;
} RnReader;

RnReader rn_reader_of(RnWorld *world, GBytes *bytes);
/* Fails the reader unless `is_fine`. Returns whether it is still sound. */
bool rn_reader_check(RnReader *reader, bool is_fine);

static inline bool rn_reader_has_more(const RnReader *reader) {
    return reader->at < reader->end;
}

guint64 rn_get_count(RnReader *reader, guint64 most);
gint64 rn_get_signed(RnReader *reader);
double rn_get_number(RnReader *reader);
double rn_get_finite(RnReader *reader);
RnVec2 rn_get_point(RnReader *reader);
/* Valid UTF-8 of at most that many bytes, to g_free(). */
char *rn_get_string(RnReader *reader, size_t most);
/* An owned value. An object that this machine lacks is none. */
RnValue rn_get_value(RnReader *reader, const RnType *type);
/* The same, as C gets it: finite, within its range, and a choice as its index. */
RnValue rn_get_parameter(RnReader *reader, const RnParameter *parameter);

/* The id of an object that other machines can know of, or 0; and the object of an id if it exists, or NULL. */
guint64 rn_object_net_id(const RnObject *object);
RnObject *rn_world_net_object(const RnWorld *world, guint64 id);
