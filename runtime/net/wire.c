#include "runtime/net/wire.h"

#include "runtime/net/replica.h"
#include "runtime/net/room.h"
#include "runtime/world/state.h"

#include <float.h>
#include <math.h>

#define POINT_STEPS 8.0
#define FARTHEST 1e12

/* The low bits of a number's first count. */
enum {
    WHOLE,
    FLOAT,
    DOUBLE,
    FORM_BITS = 2,
};

/* Objects */

guint64 rn_object_net_id(const RnObject *object) {
    if (!object || object->is_private)
        return 0;
    if (object->global || !object->world->is_guest)
        return object->serial + 1;
    return rn_replica_id_of(object->world->room->replica, object);
}

static int compare_serial(const void *serial, const void *place) {
    guint64 wanted = *(const guint64 *)serial, found = (*(RnObject *const *)place)->serial;
    return (wanted > found) - (wanted < found);
}

RnObject *rn_world_net_object(const RnWorld *world, guint64 id) {
    const GPtrArray *all = world->objects.all;
    if (id == 0 || all->len == 0)
        return NULL;
    if (world->is_guest && id > world->objects.global_count)
        return rn_replica_find(world->room->replica, id);
    RnObject **place = bsearch(&(guint64){id - 1}, all->pdata, all->len, sizeof *place, compare_serial);
    return place && rn_object_exists(*place) && !(*place)->is_private ? *place : NULL;
}

/* Writing */

void rn_put_count(GByteArray *out, guint64 count) {
    guint8 bytes[10];
    unsigned length = 0;
    for (; count >= 0x80; count >>= 7)
        bytes[length++] = (guint8)(count | 0x80);
    bytes[length++] = (guint8)count;
    g_byte_array_append(out, bytes, length);
}

static guint64 fold_sign(gint64 number) {
    return (guint64)number << 1 ^ (number < 0 ? G_MAXUINT64 : 0);
}

void rn_put_signed(GByteArray *out, gint64 number) {
    rn_put_count(out, fold_sign(number));
}

static void put_bits(GByteArray *out, unsigned form, guint64 bits, unsigned size) {
    bits = GUINT64_TO_LE(bits);
    rn_put_count(out, form);
    g_byte_array_append(out, (const guint8 *)&bits, size);
}

typedef union {
    float number;
    guint32 bits;
} Float;

void rn_put_number(GByteArray *out, double number) {
    if (fabs(number) < FARTHEST && number == floor(number) && !(number == 0 && signbit(number)))
        rn_put_count(out, fold_sign((gint64)number) << FORM_BITS | WHOLE);
    else if (fabs(number) <= FLT_MAX && (float)number == number)
        put_bits(out, FLOAT, (Float){(float)number}.bits, sizeof(float));
    else
        put_bits(out, DOUBLE, (RnSlot){number}.bits, sizeof(double));
}

void rn_put_point(GByteArray *out, RnVec2 point) {
    rn_put_signed(out, llround(fmin(fmax(point.x, -FARTHEST), FARTHEST) * POINT_STEPS));
    rn_put_signed(out, llround(fmin(fmax(point.y, -FARTHEST), FARTHEST) * POINT_STEPS));
}

void rn_put_string(GByteArray *out, const char *string) {
    size_t length = strlen(string);
    rn_put_count(out, length);
    g_byte_array_append(out, (const guint8 *)string, length);
}

void rn_put_value(GByteArray *out, RnWorld *world, const RnType *type, RnValue value) {
    RnText *key;
    RnValue item;
    switch (type->kind) {
    case RN_TYPE_OBJECT:
        rn_put_count(out, rn_object_net_id(rn_world_find_object(world, value.object)));
        break;
    case RN_TYPE_VEC2:
        rn_put_number(out, value.vec2.x);
        rn_put_number(out, value.vec2.y);
        break;
    case RN_TYPE_TEXT:
        rn_put_string(out, out->len <= RN_MAX_HOST_PACKET ? rn_text_string(value.text) : "");
        break;
    case RN_TYPE_LIST:
        rn_put_count(out, rn_length(value.list));
        for (uint32_t i = 0; i < rn_length(value.list) && out->len <= RN_MAX_HOST_PACKET; i++)
            rn_put_value(out, world, type->item, rn_list_get(value.list, i));
        break;
    case RN_TYPE_MAP:
        rn_put_count(out, rn_length(value.map));
        for (uint32_t cursor = 0; out->len <= RN_MAX_HOST_PACKET && rn_map_next(value.map, &cursor, &key, &item);) {
            rn_put_string(out, rn_text_string(key));
            rn_put_value(out, world, type->item, item);
        }
        break;
    case RN_TYPE_RECORD:
        rn_put_count(out, value.record != NULL);
        for (uint32_t i = 0; value.record && i < type->member_count; i++)
            rn_put_value(out, world, type->members[i].type, rn_record_get(value.record, type, i));
        break;
    default:
        rn_put_number(out, value.number);
    }
}

/* Reading */

RnReader rn_reader_of(RnWorld *world, GBytes *bytes) {
    size_t size = 0;
    const guint8 *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    return (RnReader){data, data ? data + size : NULL, world};
}

bool rn_reader_check(RnReader *reader, bool is_fine) {
    if (!is_fine) {
        reader->has_failed = true;
        reader->at = reader->end;
    }
    return !reader->has_failed;
}

static size_t bytes_left(const RnReader *reader) {
    return (size_t)(reader->end - reader->at);
}

guint64 rn_get_count(RnReader *reader, guint64 most) {
    guint64 count = 0;
    for (unsigned shift = 0; rn_reader_check(reader, shift < 64 && rn_reader_has_more(reader)); shift += 7) {
        guint8 byte = *reader->at++;
        count |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return rn_reader_check(reader, count <= most) ? count : 0;
    }
    return 0;
}

static gint64 unfold_sign(guint64 count) {
    return (gint64)(count >> 1 ^ (count & 1 ? G_MAXUINT64 : 0));
}

gint64 rn_get_signed(RnReader *reader) {
    return unfold_sign(rn_get_count(reader, G_MAXUINT64 >> 8));
}

/* NULL if there are not so many. */
static const guint8 *take(RnReader *reader, size_t size) {
    if (!rn_reader_check(reader, size <= bytes_left(reader)))
        return NULL;
    reader->at += size;
    return reader->at - size;
}

double rn_get_number(RnReader *reader) {
    guint64 count = rn_get_count(reader, G_MAXUINT64), bits = 0;
    if (count % (1 << FORM_BITS) == WHOLE)
        return (double)unfold_sign(count >> FORM_BITS);
    size_t size = count == FLOAT ? sizeof(float) : sizeof(double);
    const guint8 *bytes = rn_reader_check(reader, count == FLOAT || count == DOUBLE) ? take(reader, size) : NULL;
    if (bytes)
        memcpy(&bits, bytes, size);
    bits = GUINT64_FROM_LE(bits);
    return count == FLOAT ? (Float){.bits = (guint32)bits}.number : (RnSlot){.bits = bits}.number;
}

double rn_get_finite(RnReader *reader) {
    double number = rn_get_number(reader);
    return rn_reader_check(reader, isfinite(number)) ? number : 0;
}

RnVec2 rn_get_point(RnReader *reader) {
    double x = (double)rn_get_signed(reader) / POINT_STEPS;
    return (RnVec2){x, (double)rn_get_signed(reader) / POINT_STEPS};
}

static const char *get_letters(RnReader *reader, size_t most, size_t *length) {
    *length = rn_get_count(reader, most);
    const char *letters = (const char *)take(reader, *length);
    if (letters && rn_reader_check(reader, g_utf8_validate_len(letters, *length, NULL)))
        return letters;
    *length = 0;
    return "";
}

char *rn_get_string(RnReader *reader, size_t most) {
    size_t length;
    const char *letters = get_letters(reader, most, &length);
    return g_strndup(letters, length);
}

static RnText *get_text(RnReader *reader) {
    size_t length;
    const char *letters = get_letters(reader, RN_MAX_HOST_PACKET, &length);
    return rn_text_new(&reader->world->heap, letters, length);
}

/* Reads into slots that may be NULL, for want of memory. */
static void get_into(RnReader *reader, const RnType *type, RnSlot *slots) {
    RnHeap *heap = &reader->world->heap;
    RnValue value = rn_get_value(reader, type);
    if (rn_reader_check(reader, slots != NULL))
        rn_value_store(heap, type, slots, value);
    rn_value_release(heap, type, value);
}

/* Every value takes a byte at least, which bounds how many a packet can ask room for. */
static RnValue get_collection(RnReader *reader, const RnType *type) {
    RnHeap *heap = &reader->world->heap;
    size_t count = rn_get_count(reader, type->kind == RN_TYPE_RECORD ? 1 : bytes_left(reader));
    RnValue value = {0};
    if (count > 0 && type->kind == RN_TYPE_RECORD) {
        RnSlot *slots = rn_record_own(heap, &value.record, type);
        for (uint32_t i = 0; i < type->member_count; i++)
            get_into(reader, type->members[i].type, slots ? slots + rn_record_slot(type, i) : NULL);
    } else if (count > 0 && type->kind == RN_TYPE_LIST) {
        value.list = rn_list_new(heap, type->item, count);
        for (size_t i = 0; i < count && !reader->has_failed; i++)
            get_into(reader, type->item, value.list ? value.list->items + i * rn_type_width(type->item) : NULL);
    }
    for (size_t i = 0; type->kind == RN_TYPE_MAP && i < count && !reader->has_failed; i++) {
        RnText *key = get_text(reader);
        get_into(reader, type->item, rn_map_entry(heap, &value.map, type->item, key));
        rn_release(heap, key);
    }
    return value;
}

static double get_index(RnReader *reader, double count) {
    double index = rn_get_number(reader);
    return rn_reader_check(reader, index >= 0 && index < count && index == floor(index)) ? index : 0;
}

RnValue rn_get_value(RnReader *reader, const RnType *type) {
    RnValue value = {0};
    switch (type->kind) {
    case RN_TYPE_BOOL:
        return RN_NUMBER(get_index(reader, 2));
    case RN_TYPE_COLOR:
        return RN_NUMBER(get_index(reader, UINT32_MAX + 1.0));
    case RN_TYPE_ENUM:
        return RN_NUMBER(get_index(reader, type->member_count));
    case RN_TYPE_NUMBER:
        return RN_NUMBER(rn_get_number(reader));
    case RN_TYPE_OBJECT:
        return RN_OBJECT(rn_object_handle(rn_world_net_object(reader->world, rn_get_count(reader, G_MAXUINT64))));
    case RN_TYPE_VEC2:
        value.vec2.x = rn_get_number(reader);
        value.vec2.y = rn_get_number(reader);
        return value;
    case RN_TYPE_TEXT:
        return RN_TEXT(get_text(reader));
    default:
        return get_collection(reader, type);
    }
}

RnValue rn_get_parameter(RnReader *reader, const RnParameter *parameter) {
    if (parameter->choices)
        return RN_NUMBER(get_index(reader, g_strv_length((char **)parameter->choices)));
    RnValue value = rn_get_value(reader, parameter->type);
    if (!rn_reader_check(reader, rn_value_is_finite(&reader->world->heap, parameter->type, value))) {
        rn_value_release(&reader->world->heap, parameter->type, value);
        return (RnValue){0};
    }
    return parameter->type->kind == RN_TYPE_NUMBER ? RN_NUMBER(rn_parameter_fit(parameter, value.number)) : value;
}
