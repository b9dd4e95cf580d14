/* Finding animations among the names of images, such as hero_walk_01.png and hero_walk_02.png. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define RN_FRAME_LIST_ENDING ".frames"
#define RN_KEY_FIRST_FRAME "first"

/* Where a name has its number, which is last before any ending. */
typedef struct {
    int start, digits; /* It has none if there are no digits. */
    unsigned number;
} RnNumbering;

RnNumbering rn_numbering_of(const char *name);

/* Names that differ only in their numbers, or one that has none. */
typedef struct {
    char *stem;       /* What comes before the number, without a mark such as “_” at its end. */
    GPtrArray *names; /* Borrowed, in the order of their numbers. */
} RnNameRun;

/* Of RnNameRun, in the order of their names. `names` ends with NULL. */
GPtrArray *rn_name_runs_new(const char *const *names);

/* A file that gives a character's clips by their first images. docs/importing.md has its form. */
typedef struct {
    char *name;
    GBytes *bytes;
    GPtrArray *images; /* Borrowed. */
} RnFrameList;

/* Of RnFrameList: one for each character that has a run of two or more PNG files among the names, which end with NULL.
 * A character is the first word of a stem that has several. The rest go by their only clip, or else by `folder_name`.
 */
GPtrArray *rn_frame_lists_new(const char *const *names, const char *folder_name);
