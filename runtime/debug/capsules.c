#include "runtime/debug/capsules.h"

#include "runtime/world/state.h"

enum {
    MOST_TEXT_BYTES = 256,
    MOST_ITEMS = 32,
    /* Capsules grow in these steps, so that a text which changes seldom moves the capsules after it. */
    TEXT_STEP = 32,
};

void *rn_bytes_extend(GByteArray *bytes, size_t size) {
    unsigned start = bytes->len;
    size = (size + 7) & ~(size_t)7;
    g_byte_array_set_size(bytes, start + size);
    return memset(bytes->data + start, 0, size);
}

static bool is_printed(RnTypeKind kind) {
    return kind == RN_TYPE_ENUM || kind >= RN_TYPE_TEXT;
}

uint32_t rn_capsule_size(const RnType *type, uint32_t room) {
    return sizeof(RnCapsule) + (is_printed(type->kind) ? room : rn_type_width(type) * sizeof(RnSlot));
}

static void put_text(RnCapsule *capsule, const char *text, size_t length, bool is_cut) {
    size_t room = capsule->size - sizeof *capsule, kept = MIN(length, room - 1);
    while (kept > 0 && kept < length && (text[kept] & 0xc0) == 0x80)
        kept--;
    memset((char *)memcpy(capsule->payload, text, kept) + kept, 0, room - kept);
    capsule->is_cut = is_cut || kept < length;
}

/* It prints on a heap of its own, whose budget ends a long value, and which leaves the game's as it was. */
static void put_printed(RnCapsule *capsule, RnWorld *world, RnTypedValue value) {
    RnHeap heap;
    RnPrinter printer;
    rn_heap_init(&heap, 0);
    heap.budget = MOST_ITEMS;
    rn_printer_init(&printer, &heap, rn_world_name_object, world);
    rn_printer_add_value(&printer, value.type, value.value);
    bool is_cut = printer.failed || heap.budget < 0;
    while (is_cut && printer.length > 1 && strchr("])}", printer.bytes[printer.length - 1]))
        printer.length--;
    put_text(capsule, printer.bytes, printer.length, is_cut);
    rn_printer_finish(&printer);
}

void rn_capsule_fill(RnCapsule *capsule, RnWorld *world, RnTypedValue value) {
    capsule->kind = (uint8_t)value.type->kind;
    if (capsule->kind == RN_TYPE_TEXT)
        put_text(capsule, rn_text_string(value.value.text), rn_text_byte_count(value.value.text), false);
    else if (is_printed(capsule->kind))
        put_printed(capsule, world, value);
    else
        for (uint32_t part = 0; part < rn_type_width(value.type); part++)
            capsule->payload[part] = value.value.slots[part];
}

void rn_capsule_fill_length(RnCapsule *capsule, RnTypedValue value) {
    capsule->kind = RN_TYPE_ANY;
    capsule->payload[0].number = rn_length(value.value.ref);
}

void rn_capsule_add(GByteArray *bytes, RnWorld *world, RnTypedValue value) {
    uint32_t size = rn_capsule_size(value.type, MOST_TEXT_BYTES);
    RnCapsule *capsule = rn_bytes_extend(bytes, size);
    capsule->size = size;
    rn_capsule_fill(capsule, world, value);
    if (is_printed(capsule->kind)) {
        capsule->size = rn_capsule_size(value.type, (strlen((char *)capsule->payload) / TEXT_STEP + 1) * TEXT_STEP);
        g_byte_array_set_size(bytes, bytes->len - size + capsule->size);
    }
}

static char *print_scalar(RnTypeKind kind, RnValue value, RnObjectNamer name_object, void *context) {
    RnHeap heap;
    RnPrinter printer;
    rn_heap_init(&heap, 0);
    rn_printer_init(&printer, &heap, name_object, context);
    rn_printer_add_value(&printer, &(RnType){kind}, value);
    char *text = printer.failed ? g_strdup("…") : g_strndup(printer.bytes, printer.length);
    rn_printer_finish(&printer);
    return text;
}

RnSeenValue *rn_capsule_read(const RnCapsule *capsule, const char *id, RnObjectNamer name_object, void *context) {
    RnSeenValue *seen = g_new(RnSeenValue, 1);
    *seen = (RnSeenValue){.id = g_strdup(id), .kind = capsule->kind, .is_whole = !capsule->is_cut};
    if (capsule->kind == RN_TYPE_ANY) {
        unsigned length = (unsigned)capsule->payload[0].number;
        seen->text = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u item", "%u items", length), length);
        seen->is_whole = false;
    } else if (is_printed(capsule->kind)) {
        seen->text = g_strconcat((const char *)capsule->payload, capsule->is_cut ? "…" : "", NULL);
    } else {
        seen->scalar = rn_value_load(capsule->payload, capsule->kind == RN_TYPE_VEC2 ? 2 : 1);
        seen->text = print_scalar(capsule->kind, seen->scalar, name_object, context);
    }
    return seen;
}

RnSeenValue *rn_seen_value_new(RnWorld *world, const char *id, RnTypedValue value) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    rn_capsule_add(bytes, world, value);
    return rn_capsule_read((RnCapsule *)bytes->data, id, rn_world_name_object, world);
}

void rn_seen_value_free(void *value) {
    g_free(((RnSeenValue *)value)->id);
    g_free(((RnSeenValue *)value)->text);
    g_free(value);
}
