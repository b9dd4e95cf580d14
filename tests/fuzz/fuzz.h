/* Each harness takes any bytes, and aborts if the product crashes or breaks one of its own promises. */
#pragma once

#include "tests/flow/lone.h"

#include <stdint.h>

enum {
    FUZZ_TICKS = 3,
    FUZZ_BUDGET = 5000,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Checks, prints and compiles a graph, and plays it if it has no errors. */
void fuzz_graph(RnGraph *graph);
/* The bytes as a file's decoded text, or NULL. */
char *fuzz_decode(const uint8_t *data, size_t size);
