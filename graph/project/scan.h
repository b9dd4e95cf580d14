/* Finding a project's files. */
#pragma once

#include "runtime/schema/diagnostics.h"

/* Differs whenever a file may have changed. */
typedef struct {
    gint64 changed, size, inode;
} RnStamp;

/* All zero if there is no such file. */
RnStamp rn_stamp_of(const char *file);
/* Either may be NULL. */
bool rn_stamps_equal(const RnStamp *a, const RnStamp *b);
/* An empty table from paths to stamps. */
GHashTable *rn_stamps_new(void);

/* What a scan adds to. */
typedef struct {
    const char *root; /* It has no links in it. */
    GPtrArray *files, *folders;
    GHashTable *stamps;
    RnDiagnostics *diagnostics;
} RnScan;

/* Leaves out hidden files, backups, built games and projects inside this one. Reports what else it has to skip. */
void rn_scan(const RnScan *scan);
/* Whether a name is that of a hidden file, a backup or a built game. */
bool rn_scan_ignores(const char *name);
