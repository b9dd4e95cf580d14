/* Looking inside a world, for debuggers, tests and benchmarks. None of this changes how it plays. */
#pragma once

#include "runtime/world/world.h"

/* NULL if the package has no code. */
const RnModule *rn_world_module(const RnWorld *world);

/* Each function is optional. */
typedef struct {
    /* Before a probed instruction runs. Returning true makes the step return RN_STEP_STOPPED. */
    bool (*probe)(void *context, const RnCallFrame *frame);
    /* Before each phase of a tick and each component's turn, with its untranslated title; and with NULL after a step.
     */
    void (*turn)(void *context, const char *title);
    /* A live edit has brought new code, which has no probes. */
    void (*edited)(void *context);
    void *context;
} RnObserver;

void rn_world_observe(RnWorld *world, RnObserver observer);
/* Returns false if the instruction cannot take a probe. */
bool rn_world_set_probe(RnWorld *world, uint32_t instruction, bool set);

/* Has every brain note what each of its nodes does. A stripped game cannot. */
void rn_world_trace_brains(RnWorld *world, bool traces);

/* An RnObjectNamer. */
const char *rn_world_name_object(void *world, RnHandle handle);
/* While RnWorldOptions.print is being called, the node that prints. It is borrowed. */
RnPlace rn_world_running_place(const RnWorld *world);

/* As `print` would. The package must have code. */
char *rn_world_print_value(RnWorld *world, const RnType *type, RnValue value);

typedef struct {
    unsigned object_count; /* In the scene. */
    unsigned waiting_runs;
    size_t frame_bytes; /* Of the waiting runs together. */
    size_t wait_bytes;  /* All else that they take. */
    size_t heap_bytes;  /* What counts towards RN_MAX_VALUE_BYTES. */
} RnWorldUsage;

RnWorldUsage rn_world_usage(const RnWorld *world);
