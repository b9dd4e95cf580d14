/* A change that has a side on disk. For the files of this folder. */
#pragma once

#include "graph/edit/files/files.h"

typedef struct RnFileChange RnFileChange;

/* In each, `is_done` says which way the change stands in memory. `check` and `update_disk` may be NULL. */
typedef struct {
    void (*update_memory)(RnFileChange *change);
    /* Whether it can be turned the other way. */
    bool (*check)(RnFileChange *change, GError **error);
    bool (*update_disk)(RnFileChange *change, GError **error);
    void (*clear)(RnFileChange *change);
} RnFileChangeKind;

/* The start of each kind's own struct. */
struct RnFileChange {
    const RnFileChangeKind *kind;
    RnProject *project;
    bool is_done, is_done_on_disk;
    GStrv new_folders; /* Those that it makes on its way, innermost first. Undoing removes them if they are empty. */
};

/* Takes a change from g_new() that is not done yet, and does it. `target` is the path that it puts something at. That
 * and the edit's document may be NULL. */
void rn_file_change_apply(RnEdit edit, RnFileChange *change, const char *target);
