#include "vm/collections.h"
#include "vm/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Writes `digits` with a point before its last `decimals` places. */
static size_t print_decimal(bool negative, uint64_t digits, unsigned decimals, char *buffer) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    unsigned count = 1;
    for (uint64_t bound = 10; digits >= bound || count <= decimals; bound *= 10)
        count++;
    size_t length = (size_t)negative + count + (decimals > 0);
    char *at = buffer + length;
    *at = '\0';
    for (unsigned i = 1; i <= count; i++, digits /= 10) {
        *--at = (char)('0' + digits % 10);
        if (i == decimals)
            *--at = '.';
    }
    if (negative)
        *--at = '-';
    return length;
}

size_t rn_number_print(double number, char buffer[RN_NUMBER_TEXT_SIZE]) {
    double size = fabs(number);
    /* Most numbers that games show are short, and printf() is slow. */
    if (size < 1e15 && (double)(int64_t)size == size)
        return print_decimal(number < 0, (uint64_t)(int64_t)size, 0, buffer);
    if (size >= 1e-4 && size < 1e9) {
        int64_t millionths = (int64_t)floor(size * 1e6 + 0.5);
        if ((double)millionths / 1e6 == size)
            return print_decimal(number < 0, (uint64_t)millionths, 6, buffer);
    }
    char local[2 * RN_NUMBER_TEXT_SIZE];
    snprintf(local, sizeof local, "%.15g", isnan(number) ? size : number);
    /* The locale's decimal point may be any run of other bytes. */
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789+-einfa", *at))
            buffer[length++] = *at;
        else if (length == 0 || buffer[length - 1] != '.')
            buffer[length++] = '.';
    }
    buffer[length] = '\0';
    return length;
}

void rn_printer_init(RnPrinter *printer, RnHeap *heap, RnObjectNamer name_object, void *context) {
    printer->heap = heap;
    printer->name_object = name_object;
    printer->context = context;
    printer->bytes = printer->inline_bytes;
    printer->length = 0;
    printer->capacity = sizeof printer->inline_bytes;
    printer->failed = false;
}

static void free_bytes(RnPrinter *printer) {
    if (printer->bytes != printer->inline_bytes)
        rn_heap_free(printer->heap, printer->bytes, printer->capacity);
}

static bool grow(RnPrinter *printer, size_t byte_count) {
    size_t capacity = printer->length + (byte_count > printer->capacity ? byte_count : printer->capacity);
    char *bytes = printer->failed ? NULL : rn_heap_alloc(printer->heap, capacity);
    if (!bytes) {
        printer->failed = true;
        return false;
    }
    rn_heap_charge(printer->heap, capacity / sizeof(RnSlot));
    memcpy(bytes, printer->bytes, printer->length);
    free_bytes(printer);
    printer->bytes = bytes;
    printer->capacity = capacity;
    return true;
}

static bool make_room(RnPrinter *printer, size_t byte_count) {
    return byte_count <= printer->capacity - printer->length || grow(printer, byte_count);
}

void rn_printer_add(RnPrinter *printer, const char *bytes, size_t byte_count) {
    if (byte_count > 0 && make_room(printer, byte_count)) {
        memcpy(printer->bytes + printer->length, bytes, byte_count);
        printer->length += byte_count;
    }
}

static void add_string(RnPrinter *printer, const char *string) {
    rn_printer_add(printer, string, strlen(string));
}

static void add_number(RnPrinter *printer, double number) {
    if (make_room(printer, RN_NUMBER_TEXT_SIZE))
        printer->length += rn_number_print(number, printer->bytes + printer->length);
}

static void add_color(RnPrinter *printer, RnColor color) {
    char digits[sizeof "#rrggbbaa"];
    snprintf(digits, sizeof digits, "#%08x", (unsigned)color);
    rn_printer_add(printer, digits, (color & 0xff) == 0xff ? strlen("#rrggbb") : strlen("#rrggbbaa"));
}

/* Starts an item of a list, map or record. Sharing lets a small value stand for a vast one, so each is paid for. */
static bool start_item(RnPrinter *printer, bool is_first, const char *label) {
    if (--printer->heap->budget < 0 || printer->failed)
        return false;
    add_string(printer, is_first ? "" : ", ");
    if (label) {
        add_string(printer, label);
        add_string(printer, ": ");
    }
    return true;
}

static void add_collection(RnPrinter *printer, const RnType *type, RnValue value) {
    if (type->kind == RN_TYPE_LIST) {
        add_string(printer, "[");
        for (uint32_t i = 0; i < rn_length(value.ref) && start_item(printer, i == 0, NULL); i++)
            rn_printer_add_value(printer, type->item, rn_list_get(value.list, i));
        add_string(printer, "]");
    } else if (type->kind == RN_TYPE_MAP) {
        add_string(printer, "{");
        RnText *key;
        RnValue item;
        for (uint32_t i = 0, cursor = 0;
             rn_map_next(value.map, &cursor, &key, &item) && start_item(printer, i == 0, rn_text_string(key)); i++)
            rn_printer_add_value(printer, type->item, item);
        add_string(printer, "}");
    } else {
        add_string(printer, type->name);
        add_string(printer, "(");
        for (uint32_t i = 0; i < type->member_count && start_item(printer, i == 0, type->members[i].name); i++)
            rn_printer_add_value(printer, type->members[i].type, rn_record_get(value.record, type, i));
        add_string(printer, ")");
    }
}

void rn_printer_add_value(RnPrinter *printer, const RnType *type, RnValue value) {
    switch (type->kind) {
    case RN_TYPE_NUMBER:
        add_number(printer, value.number);
        break;
    case RN_TYPE_TEXT:
        rn_printer_add(printer, rn_text_string(value.text), rn_text_byte_count(value.text));
        break;
    case RN_TYPE_BOOL:
        add_string(printer, value.number != 0 ? "true" : "false");
        break;
    case RN_TYPE_COLOR:
        add_color(printer, rn_color_from_number(value.number));
        break;
    case RN_TYPE_OBJECT: {
        const char *name = printer->name_object ? printer->name_object(printer->context, value.object) : NULL;
        add_string(printer, name ? name : "none");
        break;
    }
    case RN_TYPE_ENUM:
        if (value.number >= 0 && value.number < type->member_count)
            add_string(printer, type->members[(uint32_t)value.number].name);
        break;
    case RN_TYPE_VEC2:
        add_string(printer, "(");
        add_number(printer, value.vec2.x);
        add_string(printer, ", ");
        add_number(printer, value.vec2.y);
        add_string(printer, ")");
        break;
    default:
        add_collection(printer, type, value);
        break;
    }
}

RnText *rn_printer_finish(RnPrinter *printer) {
    RnText *text = printer->failed ? NULL : rn_text_new(printer->heap, printer->bytes, printer->length);
    free_bytes(printer);
    return text;
}
