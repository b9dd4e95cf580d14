/* What a desktop and a store are told about a game: the project's settings, made fit to be shown anywhere. */
#pragma once

#include "graph/project/project.h"

/* No text is NULL, and one that is not set is empty. Each is one line with no control characters. */
typedef struct {
    char *id; /* Made from the name, unless it is set. */
    char *name, *summary, *author, *license, *website, *version, *release_date;
    GStrv paragraphs, screenshots;
} RnPublication;

/* Reports the settings that are not well formed. */
RnPublication *rn_publication_new(const RnProject *project, RnDiagnostics *diagnostics);
void rn_publication_free(RnPublication *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnPublication, rn_publication_free)

/* Reports each setting that a store insists on and the project lacks. */
void rn_publication_check_for_store(const RnProject *project, RnDiagnostics *diagnostics);
