/* What the reader and the writer of the stored form agree on. docs/bytecode.md describes it. */
#pragma once

#define RN_MODULE_MAGIC "RNBC"

enum {
    RN_MODULE_MAGIC_SIZE = 4,
    RN_ARGUMENT_KIND_BITS = 3,
    /* Comes before the eight bytes of a number. An even tag is itself twice a whole number. */
    RN_NUMBER_TAG_BITS = 1,
};
