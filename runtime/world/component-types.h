/* A world's record of each descriptor and graph, and the life of their components. */
#pragma once

#include "runtime/world/component.h"

typedef struct RnGraphCode RnGraphCode;
typedef struct RnTopic RnTopic;

/* A field that names objects, and so gets its value anew in each copy. */
typedef struct {
    const RnField *field;
    JsonNode *literal;
} RnLateField;

/* A component as bytes to copy, which makes spawning quick. It owns the references among them. */
typedef struct {
    RnComponentType *type;
    RnComponent *bytes;
    GArray *late_fields; /* Of RnLateField, in the order to set them; or NULL. */
} RnImage;

struct RnComponentType {
    const RnDescriptor *descriptor;
    const RnComponentHooks *hooks; /* Never NULL. */
    RnGraphCode *graph;            /* NULL for what is built in. */
    unsigned index;                /* In the world's list. */
    RnTopic **topics;              /* For each event, the first topic that some code listens to, or NULL. */
    GArray *ref_offsets;           /* Of size_t: where its fields keep references. */
    RnImage *defaults;             /* Made on first use. */
    RnPool pool;
    GPtrArray *instances; /* In the order of attachment. Removed ones stay until the tick's removals. */
    bool needs_sweep;
    void *service_state;
    GHashTable *told; /* See rn_component_tell(). NULL until then. */
};

typedef struct {
    GPtrArray *types;          /* The catalog's, in its order, and then the graphs'. */
    GHashTable *by_id;         /* A graph hides what is built in. */
    GHashTable *by_descriptor; /* Built-in ones. */
    GPtrArray *removed;        /* Components to be freed at the tick's removals. */
    guint64 next_serial;
} RnComponents;

void rn_components_init(RnComponents *components, const RnCatalog *catalog);
/* Every component must have been swept. */
void rn_components_clear(RnWorld *world);
/* Frees the components that were removed. No event may be queued. */
void rn_components_sweep(RnWorld *world);

/* For a live edit: forgets every topic, and hands the graphs' types over. Their scripts must be freed, and then they.
 */
GPtrArray *rn_components_take_graphs(RnComponents *components);
void rn_component_free(RnWorld *world, RnComponent *component);
void rn_component_type_free(RnWorld *world, RnComponentType *type);

RnComponentType *rn_components_add_type(RnComponents *components, const RnDescriptor *descriptor, RnGraphCode *graph);
/* That of a built-in descriptor, or NULL if the catalog lacks it. */
RnComponentType *rn_world_type(const RnWorld *world, const RnDescriptor *descriptor);
/* Finds the owner that the first `length` bytes of `id` name, as in "timer" or "timer#reload". `*label` is owned. */
RnComponentType *rn_components_parse(RnWorld *world, const char *id, size_t length, RnText **label);

/* The bytes that one counts towards the limit on memory. Variables and fields are Flow values too. */
size_t rn_component_cost(const RnComponentType *type);

/* An image with the type's defaults. */
RnImage *rn_image_new(RnWorld *world, RnComponentType *type, RnText *label);
void rn_image_free(RnWorld *world, RnImage *image);
/* Sets the fields that `fields` has literals for. Unknown ones are left out. */
void rn_image_set(RnWorld *world, RnImage *image, JsonObject *fields);

/* Adds a copy of an image to an object. It is inert until it has been given to the next two functions in turn. */
RnComponent *rn_component_new(RnObject *object, const RnImage *image);
/* Sets the fields that name objects. `ids` maps ids to the RnObject made with it, and the scene has the others. */
void rn_component_link(RnComponent *component, const RnImage *image, GHashTable *ids);
void rn_component_attach(RnComponent *component);
/* Runs its `start` hook if it is active and has not started. Returns whether it did start. */
bool rn_component_start(RnComponent *component);
/* Makes it as it was before it started, with no runs. */
void rn_component_stop(RnComponent *component);
/* Calls its `changed` hook. */
void rn_component_note_change(RnComponent *component);
/* Works out anew whether it is active and what clock it is on. */
void rn_component_refresh(RnComponent *component);
/* Ends it, leaving its fields readable until the tick's removals. */
void rn_component_retire(RnComponent *component);
/* Ends it and takes it off its object. */
void rn_component_remove(RnComponent *component);

static inline RnComponent *rn_object_find_component(const RnObject *object, const RnComponentType *type,
                                                    const RnText *label) {
    RnComponent *component = object->components;
    while (component &&
           (component->type != type || (component->label != label && !rn_text_equal(component->label, label))))
        component = component->next;
    return component;
}
