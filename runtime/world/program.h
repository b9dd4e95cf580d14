/* A game's code as the world needs it: its graphs, their handlers, and the events that they hear. Loading checks that
 * the manifest and the bytecode agree, so that nothing later has to. */
#pragma once

#include "runtime/world/component-types.h"

typedef struct RnBrainCode RnBrainCode;
typedef struct RnHandler RnHandler;

/* What a firing does while an earlier run waits. */
typedef enum {
    RN_MODE_PARALLEL,
    RN_MODE_IGNORE,
    RN_MODE_RESTART,
    RN_MODE_QUEUE,
    RN_MODE_TASK, /* A brain's body that may wait. It goes on only when the brain says. */
} RnMode;

typedef enum {
    RN_ROLE_OF_EVENT,
    RN_ROLE_OF_DECISION,
    RN_ROLE_OF_BODY,
} RnHandlerRole;

#define RN_NO_FILTER UINT32_MAX

/* An event node, or a part of a brain. */
struct RnHandler {
    uint32_t body, filter; /* Functions. */
    bool plain;            /* It has no filter, is parallel and is on, so a firing has nothing to decide. */
    bool any_object;
    bool switched_off; /* For spending the budget. */
    uint8_t mode;      /* RnMode. */
    uint8_t role;      /* RnHandlerRole. */
    uint32_t lane;     /* Unless it is parallel, the index of its lane in each script. */
    gint64 spent;      /* Of this tick's budget. */
    RnHandler *next;   /* The graph's next handler of the topic, leaving out those of any object. */
    RnTopic *topic;
    RnGraphCode *graph;
    const char *name; /* Or NULL. */
};

struct RnGraphCode {
    RnDescriptor descriptor; /* Its variables, as fields. */
    RnComponentType *type;
    const char *file;
    uint32_t shape;
    JsonObject *entry; /* In the manifest. */
    JsonObject *defaults;
    RnHandler *handlers;
    unsigned handler_count, lane_count;
    size_t lanes_offset;
    RnHandler **handlers_by_topic; /* The first of each that is not of any object. */
    RnBrainCode *brain;            /* If it is one. */
    bool is_local;
    bool *shared; /* For each field. */
};

typedef struct {
    RnScript *script;
    RnHandler *handler;
} RnListener;

/* Listeners in the order that they are served in, once rn_audience_sort() has been called. */
typedef struct {
    RnListener *items;
    unsigned count, capacity;
    bool unsorted, needs_sweep;
} RnAudience;

/* An event or message that some code mentions. Raising any other costs nothing. */
struct RnTopic {
    char *name;
    uint32_t index;
    RnText *label;
    RnTopic *next_label;  /* The same event, from a component with another label. */
    const RnEvent *event; /* NULL for a message. */
    bool has_source;      /* It is not a service's. */
    const RnType *payload[RN_MAX_PARAMETERS];
    uint32_t payload_count, width;
    guint64 ref_slots;    /* A bit for each slot of the payload that is a reference. */
    bool is_told;         /* A local graph may hear it, so the host tells its guests when it comes. */
    JsonNode *limits;     /* Of a network action's parameters. */
    bool is_broadcast;    /* It can reach everyone at once, so `audience` is kept. */
    RnAudience audience;  /* Every handler. */
    RnAudience onlookers; /* The handlers of any object. */
    unsigned wait_count;  /* Runs that wait for it. */
};

typedef struct {
    JsonNode *manifest;
    RnModule *module; /* NULL if the package has no code. */
    GPtrArray *graphs;
    GPtrArray *topics;
    GHashTable *topics_by_name;
    RnHandler *handlers; /* Those of every graph. */
    unsigned handler_count;
    bool has_local_graphs;
    RnComponentType **types_by_shape;
    RnTopic *start, *started, *tick, *destroy;
    GPtrArray *bindings, *field_bindings; /* What the VM's imports point to. */
} RnProgram;

/* Reads the manifest and the code, and makes the VM. The program must be cleared even if it fails. */
bool rn_program_load(RnWorld *world, GError **error);
/* Its VM must have been freed. */
void rn_program_clear(RnWorld *world, RnProgram *program);
/* What a VM needs of the world. */
RnHost rn_program_host(RnWorld *world);
/* A member of the manifest, or NULL. */
JsonNode *rn_program_setting(const RnProgram *program, const char *key);
/* Whether a node of the manifest, which may be NULL, is a whole number below `count`. */
bool rn_program_read_index(JsonNode *node, uint32_t count, uint32_t *index);

/* Finds or makes the topic of OWNER.EVENT, message:NAME or request:GRAPH.NAME. Gives NULL for an unknown event. */
RnTopic *rn_topic_get(RnWorld *world, const char *name);
void rn_topic_free(RnWorld *world, RnTopic *topic);
/* Whether `types`, from `first` on, are a leading part of the payload. A message's payload grows to the longest. */
bool rn_topic_agree(RnTopic *topic, RnTypeList types, uint32_t first);

void rn_audience_add(RnAudience *audience, RnListener listener);
void rn_audience_reserve(RnAudience *audience, unsigned count);
void rn_audience_sort(RnAudience *audience);
/* Drops the listeners whose scripts were removed. */
void rn_audience_sweep(RnAudience *audience);
int rn_listener_compare(const void *a, const void *b);

/* The VM's host functions. */
bool rn_bind_function(void *world, const RnImport *import, RnFunctionBinding *binding);
void rn_binding_free(RnWorld *world, void *binding);
bool rn_bind_field(void *world, const RnFieldImport *import, RnFieldBinding *binding);
void rn_field_binding_free(RnWorld *world, void *binding);
void *rn_find_holder(void *world, RnHandle object, const void *field_data, bool for_writing);
RnInstance *rn_find_instance(void *world, RnHandle object, uint32_t shape);
RnValue rn_read_field(void *world, void *holder, const void *field_data);
void rn_write_field(void *world, void *holder, const void *field_data, RnValue value);

/* What running code may read or, with `for_change`, change. An object that was destroyed in this tick can be read by
 * all, but changed only by its own runs. These warn when they give NULL. */
RnObject *rn_target_object(RnWorld *world, RnHandle handle, bool for_change);
void *rn_target_holder(RnWorld *world, RnHandle handle, const RnComponentType *type, const RnText *label,
                       bool for_change);
/* As rn_object_set_parent(), but it fails the run, or warns of a parent that has been destroyed. */
void rn_target_set_parent(RnObject *object, RnHandle handle, bool keep_world_pose);
/* The component or graph that an argument such as "timer#reload" names, or NULL after warning. `*label` is owned. */
RnComponentType *rn_call_component_type(RnCall *call, const RnText *id, RnText **label);
