/* The inside of a project, for the files of this folder. */
#pragma once

#include "graph/project/listing.h"

struct RnProject {
    char *root;
    char *fallback_name;
    char *start_scene; /* Overrides the settings; may be NULL. */
    bool is_lone_graph;
    GPtrArray *documents, *files, *folders;
    GPtrArray *owned; /* Every document that it has ever had. */
    RnDiagnostics *skipped;
    GHashTable *stamps; /* From paths to the RnStamp that each file had when it was last looked at. */
    GHashTable *assets; /* What rn_project_read_asset() has read, by path. */
};

/* `name` is what it is called if its settings do not say. */
RnProject *rn_project_new(const char *root, const char *name);
void rn_project_sort(RnProject *project);
/* The graph of a project that is only that; NULL if its file has gone. */
RnDocument *rn_project_lone_graph(const RnProject *project);
/* Takes a document, and lists it. */
RnDocument *rn_project_include(RnProject *project, RnDocument *document);
/* Gives it an asset that is on no disk. */
void rn_project_embed_asset(RnProject *project, const char *path, GBytes *bytes);
GHashTable *rn_asset_cache_new(void);
