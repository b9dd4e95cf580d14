/* A small project that a test spells out, playing under a debugger. */
#pragma once

#include "graph/build/build.h"
#include "runtime/debug/debugger.h"
#include "tests/runtime/play.h"

typedef struct {
    char *folder;
    RnProject *project;
    RnDebugger *debugger;
    GString *printed; /* With each problem as a line that starts with "! ". */
} Lab;

/* The start has not run. */
Lab *lab_new(const char *const *files);
Lab *lab_new_with(const char *const *files, RnDebuggerOptions options);
/* Takes the project. */
Lab *lab_of_project(RnProject *project, RnDebuggerOptions options);
void lab_free(Lab *lab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lab, lab_free)

/* Writes files, or removes those that are empty, and opens the project again. */
void lab_write(Lab *lab, const char *const *files);
/* Does that, and makes the edit at once if no tick is under way. */
void lab_edit(Lab *lab, const char *const *files);
/* None of the steps may stop. */
void lab_step(Lab *lab, unsigned count);
/* Compares what has been printed since the last call, which may have * for any text. */
#define lab_expect(lab, pattern) lab_expect_at(G_STRLOC, (lab), (pattern))
void lab_expect_at(const char *place, Lab *lab, const char *pattern);
/* Compares a formula's value, or else "! " and its error, in the same way. */
#define lab_expect_value(lab, formula, pattern) lab_expect_value_at(G_STRLOC, (lab), (formula), (pattern))
void lab_expect_value_at(const char *place, Lab *lab, const char *formula, const char *pattern);
#define assert_matches(text, pattern) assert_matches_at(G_STRLOC, (text), (pattern))
void assert_matches_at(const char *place, const char *text, const char *pattern);

/* The id of the first node on a line whose title matches. */
const char *lab_node(Lab *lab, const char *file, unsigned line, const char *title);
RnHandle lab_object(Lab *lab, const char *name);
/* A field's or variable's text. */
char *moment_value(RnMoment *moment, RnHandle object, const char *key, const char *id);
/* Waits for the chronicle. */
RnMoment *lab_past(Lab *lab, unsigned tick);
void lab_rewind(Lab *lab, unsigned tick);
guint64 lab_hash(Lab *lab);

/* Presses, releases and points at random, as a restless player would. */
void feed_at_random(RnWorld *world, GRand *random);
