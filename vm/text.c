#include "vm/text.h"

#include <string.h>

/* Counts the bytes that do not continue a character, eight at a time while they are ASCII. */
static uint32_t count_characters(const char *bytes, size_t byte_count) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= byte_count; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if (word & UINT64_C(0x8080808080808080))
            break;
    }
    size_t count = at;
    for (; at < byte_count; at++)
        count += (bytes[at] & 0xc0) != 0x80;
    return (uint32_t)count;
}

RnText *rn_text_new(RnHeap *heap, const char *bytes, size_t byte_count) {
    size_t size = sizeof(RnText) + byte_count + 1;
    RnText *text = byte_count > 0 ? rn_heap_alloc(heap, size) : NULL;
    if (!text)
        return NULL;
    rn_heap_charge(heap, byte_count / 4);
    *text = (RnText){{1, count_characters(bytes, byte_count), (uint32_t)size, RN_TYPE_TEXT}, (uint32_t)byte_count};
    memcpy(text->bytes, bytes, byte_count);
    text->bytes[byte_count] = '\0';
    return text;
}

RnText *rn_text_from_string(RnHeap *heap, const char *string) {
    return string ? rn_text_new(heap, string, strlen(string)) : NULL;
}

bool rn_text_equal(const RnText *a, const RnText *b) {
    uint32_t byte_count = rn_text_byte_count(a);
    return a == b ||
           (byte_count == rn_text_byte_count(b) && memcmp(rn_text_string(a), rn_text_string(b), byte_count) == 0);
}

bool rn_utf8_is_valid(const char *bytes, size_t byte_count) {
    static const uint32_t smallest[] = {1, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < byte_count;) {
        uint32_t code = (unsigned char)bytes[at++];
        size_t more = (size_t)(code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
        if ((code & 0xc0) == 0x80 || code >= 0xf8 || more > byte_count - at)
            return false;
        if (more > 0)
            code &= 0x3fU >> more;
        for (size_t i = 0; i < more; i++) {
            if ((bytes[at] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (bytes[at++] & 0x3f);
        }
        if (code < smallest[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            return false;
    }
    return true;
}
