/* Commands for the mixer, which runtime/schema/buses.h describes. The edit's document is the settings, which must not
 * be broken. What has its default is left out of the file. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"
#include "runtime/schema/buses.h"

/* A bus, an effect of a bus, or a sound. The other members are NULL. */
typedef struct {
    const char *bus, *effect, *sound;
} RnMixerPart;

/* As it was typed, or NULL. */
JsonNode *rn_mixer_value(const RnProject *project, RnMixerPart part, const RnParameter *about);
/* The literal is borrowed, and NULL clears the value. A bus gains an effect that it lacks. */
void rn_edit_set_mixer_value(RnEdit edit, RnMixerPart part, const RnParameter *about, JsonNode *literal);

/* Fails, with a sentence for the designer, unless `bus`, or with NULL a new one, may have the name. */
bool rn_bus_check_name(const RnProject *project, const char *bus, const char *name, GError **error);
bool rn_edit_add_bus(RnEdit edit, const RnProject *project, const char *name, GError **error);
/* These take one of the project's own buses. Sounds, scenes, prefabs and JSON graphs follow a new name. */
bool rn_edit_rename_bus(RnEdit edit, RnProject *project, const RnCatalog *catalog, const char *bus, const char *name,
                        GError **error);
void rn_edit_remove_bus(RnEdit edit, const char *bus);

void rn_edit_add_effect(RnEdit edit, RnMixerPart effect);
void rn_edit_remove_effect(RnEdit edit, RnMixerPart effect);
/* Has it work before the one that it now follows. */
void rn_edit_advance_effect(RnEdit edit, RnMixerPart effect);
