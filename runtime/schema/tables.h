/* Data tables in a built game. The manifest has the clean literal of each list under its record's name and its file,
 *
 *   "tables": { "Item data/items.csv": [ { "name": "Potion", "price": 5 } ] }
 *
 * and code imports it as `table:Item data/items.csv () -> list<Item>`. */
#pragma once

#define RN_MANIFEST_TABLES "tables"
#define RN_TABLE_PREFIX "table:"
