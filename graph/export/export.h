/* Exporting: a project as something to give to players. It holds stripped bytecode and the assets that are used, and
 * no graphs. The same project and the same build of Runnel give the same bytes. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/package.h"

#include <cairo.h>

typedef enum {
    RN_EXPORT_FLATPAK,
    RN_EXPORT_FOLDER,
    RN_EXPORT_GAME,
    RN_EXPORT_STORE,
    RN_EXPORT_FORMAT_COUNT,
} RnExportFormat;

typedef struct {
    const char *id;
    const char *label, *help, *advice; /* For rn_translate(). The advice is on what to do with the result. */
    const char *ending;                /* A file's name must have it, so that a slip cannot replace a source. */
    bool is_folder;
} RnExportFormatInfo;

extern const RnExportFormatInfo rn_export_formats[RN_EXPORT_FORMAT_COUNT];

typedef struct {
    RnExportFormat format;
    /* A folder must be missing, empty or an earlier export. */
    const char *path;
    /* The Flatpak runtime as NAME//VERSION, or NULL for Runnel's own. */
    const char *runtime;

    /* What this layer cannot reach: rn_builtin_catalog(), rn_vet_game() and rn_image_load_within(). */
    const RnCatalog *catalog;
    bool (*vet)(RnPackage *package, const RnCatalog *catalog, RnDiagnostics *diagnostics);
    cairo_surface_t *(*load_image)(GBytes *file, int side, GError **error);

    /* May be NULL. It hears how much is done, from 0 to 1, and cancels the export by returning false. */
    bool (*on_progress)(void *context, double fraction);
    void *context;
} RnExport;

/* Any thread may call it. Nothing is written until all is ready. If the project has errors, it reports them all and
 * returns false without setting `error`, as it does once it is cancelled. */
bool rn_export(RnProject *project, const RnExport *request, RnDiagnostics *diagnostics, GError **error);

/* A name for the file or folder, which is made from the game's. */
char *rn_export_suggest_name(const RnProject *project, RnExportFormat format);
