/* The benchmarks' clocks, in milliseconds. Processor time leaves out waiting behind other programs. */
#pragma once

#include <time.h>

static inline double clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline double process_ms(void) {
    return clock_ms(CLOCK_PROCESS_CPUTIME_ID);
}

static inline double thread_ms(void) {
    return clock_ms(CLOCK_THREAD_CPUTIME_ID);
}

static inline double wall_ms(void) {
    return clock_ms(CLOCK_MONOTONIC);
}
