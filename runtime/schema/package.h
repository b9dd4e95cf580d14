/* A built game: named entries in one versioned, checksummed, reproducible file.
 *
 * RN_PACKAGE_CODE is the bytecode. Scenes, prefabs and assets keep their project paths. Scenes and prefabs are in the
 * project's own format, with clean literals and without unknown keys and components. RN_PACKAGE_MANIFEST is
 *
 *   { "name": "Coins", "startScene": "main.scene.json", "globals": { "Game": "game" },
 *     "input": { "jump": ["Space", "MouseLeft"] },      the project's actions, which replace built-in ones by name
 *     "graphs": [ {
 *       "name": "mover", "file": "mover.flow", "shape": 0, "assets": ["step.wav"],
 *       "variables": [ { "name": "speed", "id": "k3f9", "default": 220 } ],
 *       "handlers": [ { "event": "timer#reload.completed", "body": 4, "filter": 3, "mode": "restart",
 *                       "anyObject": true, "name": "patrol" } ] } ] }
 *
 * A graph's `variables` are the first of its shape's, in order; the rest are its nodes' own state and start empty.
 * `handlers` are in file order. `body` and the optional `filter` are functions; the filter gives a bool, cannot wait,
 * and is asked before the `mode` applies. Both take the same leading part of the event's payload. With `anyObject`
 * the handler hears the event from every object, and that object comes before the payload.
 *
 * A graph that runs on every machine of a network has "local": true, and a variable that guests get has "shared": true.
 * A network action is a handler of request:GRAPH.FUNCTION, whose "limits" have [least, most, is whole] for each
 * parameter.
 *
 * Any other event is OWNER.EVENT or message:NAME. `when`, `on change` and `on every` are filters on object.tick, and
 * object.started, which follows an object's start, lets them take their first values.
 *
 * Code imports fields and members as OWNER.MEMBER, where OWNER is a descriptor's id or a graph's name, and may end
 * in #LABEL. An import may name fewer parameters and results than the member has now. The other imports are
 *
 *   global:NAME          () -> object                    the hidden object that carries a global graph
 *   send:NAME            (parameters…), to the target
 *   broadcast:NAME       (parameters…)
 *   request:GRAPH.NAME   (parameters…), to the target    asks the host to run a network action
 *   await:OWNER.MEMBER   (parameters…) -> finished       starts a timed action on the target, and waits for its end
 *   waitForEvent:EVENT   (timeout) -> happened, payload… from the target; a timeout in seconds, 0 for never
 *   waitForAny:EVENT     (objects, timeout) -> happened, object, payload…
 *   waitForAll:EVENT     (objects, timeout) -> happened  an object that is gone counts as done
 *
 * brain.h adds to this for brains, marks.h for debuggers, tables.h for data tables and languages.h for translations.
 */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* No project path starts with a colon. */
#define RN_PACKAGE_MANIFEST ":manifest"
#define RN_PACKAGE_CODE ":code"
#define RN_REQUEST_PREFIX "request:"

#define RN_PACKAGE_ERROR rn_package_error_quark()
GQuark rn_package_error_quark(void);

typedef enum {
    RN_PACKAGE_ERROR_DAMAGED,
    RN_PACKAGE_ERROR_NEWER,
} RnPackageError;

typedef struct RnPackage RnPackage;

RnPackage *rn_package_new(void);
RnPackage *rn_package_ref(RnPackage *package);
void rn_package_unref(RnPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnPackage, rn_package_unref)

/* Adds or replaces an entry. */
void rn_package_set(RnPackage *package, const char *name, GBytes *bytes);
/* Borrows an entry, or gives NULL. */
GBytes *rn_package_get(const RnPackage *package, const char *name);
/* Whether an entry has other bytes in one than in the other, or is in only one. */
bool rn_package_differs(const RnPackage *a, const RnPackage *b, const char *name);
/* The entries' names, sorted and borrowed. */
GPtrArray *rn_package_list(const RnPackage *package);
/* Sets RN_PACKAGE_ERROR_DAMAGED, and returns false. */
bool rn_package_damaged(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Parses an entry that holds a JSON object, or fails. */
JsonNode *rn_package_parse(const RnPackage *package, const char *name, GError **error);

GBytes *rn_package_write(const RnPackage *package);
RnPackage *rn_package_read(GBytes *bytes, GError **error);
RnPackage *rn_package_open(const char *path, GError **error);
