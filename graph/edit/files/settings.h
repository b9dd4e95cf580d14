/* Commands for the tables of project.json. The edit's document is the settings, which must not be broken. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

typedef enum {
    RN_TABLE_GLOBALS,
    RN_TABLE_INPUT,
    RN_TABLE_LAYERS, /* It is a list, so its entries have only names. */
} RnTable;

/* The table's key in project.json. */
const char *rn_table_key(RnTable table);
/* Whether the project has the name, which for an input action or a layer may be built in. */
bool rn_table_has(const RnProject *project, RnTable table, const char *name);
/* Fails, with a sentence for the designer, unless a new entry may have the name. */
bool rn_table_check_name(const RnProject *project, RnTable table, const char *name, GError **error);

/* Adds or replaces an entry, or with NULL removes it. The literal is borrowed. */
void rn_edit_set_entry(RnEdit edit, RnTable table, const char *name, JsonNode *literal);
/* Scenes, prefabs and JSON graphs follow. */
bool rn_edit_rename_entry(RnEdit edit, RnProject *project, const RnCatalog *catalog, RnTable table, const char *name,
                          const char *new_name, GError **error);
