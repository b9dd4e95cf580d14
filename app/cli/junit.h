/* The results of playtests as JUnit XML, which CI services read. */
#pragma once

#include "runtime/playtest/playtest.h"

typedef struct RnJunit RnJunit;

RnJunit *rn_junit_new(const char *suite);
void rn_junit_free(RnJunit *junit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnJunit, rn_junit_free)

void rn_junit_add(RnJunit *junit, const char *path, const RnPlaytestResult *result, gint64 microseconds);
char *rn_junit_to_xml(const RnJunit *junit);
