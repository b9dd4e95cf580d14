/* The Level component, for its own files. */
#pragma once

#include "runtime/levels/layout.h"
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    RnText *source, *id;
    double render_order, friction;
    RnList *names[RN_LEVEL_RULE_COUNT];
    RnText *layer;
    RnList *collides_with;

    RnLevelLayout *layout; /* NULL while it has no level, and then the rest are empty. */
    RnLevelColliders colliders;
    GHashTable *prefabs;  /* Paths, by their folded titles. */
    GHashTable *numbers;  /* Of the entities, counted from 1, by id. */
    GByteArray *replaced; /* For each entity, whether there is a prefab for it. */
    GArray *spawned;      /* Of RnHandle, for each entity. */
    GArray *ladders;      /* Of RnHandle. */
    bool has_spawned;     /* Play has begun. On the stage it never does. */
} RnLevel;

/* The first two are those of everything that collides. */
enum {
    RN_LEVEL_LOADED = 2,
    RN_LEVEL_ENTITY_SPAWNED,
};

/* level.c. Goes to a level of its source. If there is no such level it says so, and stays as it is. */
bool rn_level_go_to(RnLevel *self, RnText *id);

/* level-members.c */
extern const RnMember rn_level_members[];

/* level-entities.c. JSON is borrowed, and is NULL where there is none. */
JsonNode *rn_level_member(JsonNode *object, const char *key);
JsonNode *rn_level_entity(const RnLevel *self, unsigned index);
/* A member of an object, or else one whose name differs only as rn_level_fold_name() allows. */
JsonNode *rn_level_find_field(const RnLevel *self, JsonNode *fields, const char *name);
/* The literal of a field's value, with its places in the world. */
JsonNode *rn_level_literal(const RnLevel *self, JsonNode *value);
/* An RnObjectFinder for the ids of a level's entities. */
RnHandle rn_level_find_spawned(void *level, const char *id);

void rn_level_match_prefabs(RnLevel *self);
void rn_level_spawn_entities(RnLevel *self);
void rn_level_spawn_ladders(RnLevel *self);
/* Destroys the objects that are still there, and empties the array. */
void rn_level_dismiss(const RnLevel *self, GArray *handles);
