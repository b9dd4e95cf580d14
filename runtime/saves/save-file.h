/* Keeps a game's save data on disk, for whoever runs a world. Writes are atomic. */
#pragma once

#include "runtime/schema/package.h"

#include <json-glib/json-glib.h>

typedef struct RnSaveFile RnSaveFile;

/* Gets a sentence when the file cannot be read or written. */
typedef void (*RnSaveComplaint)(void *context, const char *message);

/* The folder that has every game's file. `user_data` is the player's choice of one, or NULL. */
char *rn_save_folder(const char *user_data);

/* The file of a game with that id, or else that name. Either may be NULL, or any text. */
RnSaveFile *rn_save_file_new(const char *user_data, const char *id, const char *name, RnSaveComplaint complain,
                             void *context);
RnSaveFile *rn_save_file_new_for(const char *user_data, const RnPackage *game, RnSaveComplaint complain, void *context);
/* Writes what is waiting first. */
void rn_save_file_free(RnSaveFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnSaveFile, rn_save_file_free)

const char *rn_save_file_path(const RnSaveFile *file);

/* Empty if nothing was saved. A damaged file is set aside as PATH.damaged, or PATH.damaged2 and so on. One that cannot
 * be moved is never written. */
JsonObject *rn_save_file_read(RnSaveFile *file);
/* A game may change its data on every tick, so the main loop writes it a little later. */
void rn_save_file_put(RnSaveFile *file, JsonObject *saves);
void rn_save_file_flush(RnSaveFile *file);
/* Returns whether it has gone. */
bool rn_save_file_delete(RnSaveFile *file);
