/* A project's sprite sheets, which its settings list. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/package.h"
#include "runtime/schema/sprite-sheet.h"

/* The index of an image's entry in a list of sheets, which may be any JSON or NULL; or −1. */
int rn_sheets_find(JsonNode *list, const char *image);
/* Borrows the entry, as it was typed; or gives NULL. */
JsonObject *rn_project_find_sheet(const RnProject *project, const char *image);
/* Puts it into a package, if there is one. */
void rn_project_pack_sheet(const RnProject *project, const char *image, RnPackage *package);
