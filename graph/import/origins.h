/* Where the values that a conversion has parsed were typed, so that a reader can name the place of any of them. */
#pragma once

#include "runtime/schema/json.h"

typedef struct RnOrigins RnOrigins;

RnOrigins *rn_origins_new(void);
void rn_origins_free(RnOrigins *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnOrigins, rn_origins_free)

/* Adds a file, and takes the lines of its JSON. One that is not JSON has none, and has its values added one by one. */
void rn_origins_add_file(RnOrigins *self, const char *path, RnJsonLines *lines);
/* Adds to the last file. */
void rn_origins_add_value(RnOrigins *self, JsonNode *value, unsigned line);
/* A file's values are kept until this is called. */
void rn_origins_forget_last_file(RnOrigins *self);

/* It borrows its file's path, which is NULL if the value is not known. */
RnPlace rn_origins_find(const RnOrigins *self, JsonNode *value);
