/* Templates: the example games that new projects start from. They are built into the program. */
#pragma once

#include "graph/project/project.h"

#define RN_DEFAULT_TEMPLATE "empty"

typedef struct {
    const char *id;
    const char *label, *help; /* For rn_translate(). */
} RnTemplate;

/* Ends with a NULL id. */
const RnTemplate *rn_templates(void);
/* NULL if there is none. */
const RnTemplate *rn_template_find(const char *id);

/* Fails, with a list of the ids, unless `id` is one. */
bool rn_template_check_id(const char *id, GError **error);

/* Writes a new project into `folder`, which must be missing or empty. */
bool rn_template_create(const char *id, const char *folder, GError **error);
/* The same, for a game that is to be called `name` rather than what the template says. */
bool rn_template_create_named(const char *id, const char *folder, const char *name, GError **error);
/* The path of a folder called `name` in `above`, with a number if there is one already. */
char *rn_template_spare_folder(const char *above, const char *name);
/* A template as a project that is on no disk, to be looked at or built. */
RnProject *rn_template_open(const RnTemplate *entry);
