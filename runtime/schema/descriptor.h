/* Descriptors. One constant per component or service gives its palette entries, pins, inspector, file reader, type
 * checks, VM binding and reference page.
 *
 * Ids are forever, and parameters, results and payloads may only be appended, since built games bind to them. Labels
 * and help are marked with N_() and translated where they are shown. Arrays end with an entry whose id is NULL, and
 * may themselves be NULL. */
#pragma once

#include "vm/vm.h"

#include <json-glib/json-glib.h>

typedef struct RnComponent RnComponent;
typedef struct RnComponentHooks RnComponentHooks;
typedef struct RnServiceHooks RnServiceHooks;

/* Named forms of text and lists. A curve's points are (time, value); a gradient's stops are records {at, color}. */
extern const RnType rn_type_asset, rn_type_curve, rn_type_gradient;

/* X(name, id in files, symbol on screen) */
#define RN_UNITS(X)                                    \
    X(NONE, "", "")                                    \
    X(PIXELS, "px", N_("px"))                          \
    X(PIXELS_PER_SECOND, "px/s", N_("px/s"))           \
    X(PIXELS_PER_SECOND_SQUARED, "px/s2", N_("px/s²")) \
    X(RADIANS, "rad", N_("rad"))                       \
    X(RADIANS_PER_SECOND, "rad/s", N_("rad/s"))        \
    X(DEGREES, "deg", N_("°"))                         \
    X(DEGREES_PER_SECOND, "deg/s", N_("°/s"))          \
    X(SECONDS, "s", N_("s"))                           \
    X(MILLISECONDS, "ms", N_("ms"))                    \
    X(TICKS, "ticks", N_("ticks"))                     \
    X(HERTZ, "Hz", N_("Hz"))                           \
    X(DECIBELS, "dB", N_("dB"))                        \
    X(TIMES, "x", N_("×"))

typedef enum {
#define X(name, id, symbol) RN_UNIT_##name,
    RN_UNITS(X)
#undef X
} RnUnit;

/* What a value means beyond its type, which picks its editor and its checks. */
typedef enum {
    RN_HINT_NONE,
    RN_HINT_INTEGER,
    RN_HINT_SLIDER,
    RN_HINT_MULTILINE,
    RN_HINT_PRINTED, /* A text that any value can be wired to, and is printed into. */
    RN_HINT_IMAGE,
    RN_HINT_SOUND,
    RN_HINT_FONT,
    RN_HINT_SCENE,
    RN_HINT_PREFAB,
    RN_HINT_GROUP,
    RN_HINT_INPUT_ACTION,
    RN_HINT_KEY,
    RN_HINT_BINDING,       /* An input action or a key. */
    RN_HINT_LAYER,         /* A collision layer's name. */
    RN_HINT_COMPONENT,     /* A component's id. */
    RN_HINT_RECORD_MEMBER, /* The name of a member of T. */
    RN_HINT_EVENT_NAME,    /* The name that an event node of the same graph was given. */
    RN_HINT_BRAIN,
    RN_HINT_OVERRIDES, /* First values for the variables of the brain that the same component names. */
    RN_HINT_POINTS,
    RN_HINT_TILES, /* The layers of a tile map, which are painted on the stage. */
    RN_HINT_FIELD, /* The path of any field, such as "health.hp": see runtime/world/field-path.h. */
    /* The path of one that can be changed, and is of that type. */
    RN_HINT_NUMBER_FIELD,
    RN_HINT_VEC2_FIELD,
    RN_HINT_COLOR_FIELD,
    RN_HINT_SETTING,  /* That of a number, bool or text that can be changed; or, with no dot, a key of the save data. */
    RN_HINT_TABLE,    /* A CSV file. */
    RN_HINT_LANGUAGE, /* The code of one of the game's languages. */
    RN_HINT_TEXT_KEY, /* A key of the game's translations. */
    RN_HINT_BUS,      /* The name of one of the mixer's buses. */
    RN_HINT_FRAME,    /* The name or number of a frame of a sprite sheet. */
    RN_HINT_CLIP,     /* The name of a clip of one. */
    RN_HINT_EFFECT,   /* A particle effect's file, or the name of a built-in one. */
    RN_HINT_TIMELINE,
    RN_HINT_LEVEL,    /* A Tiled map or an LDtk project. */
    RN_HINT_LEVEL_ID, /* The name of a level in one. */
    RN_HINT_RIG,      /* A DragonBones or Spine skeleton. The next three are names in one. */
    RN_HINT_RIG_SKIN,
    RN_HINT_RIG_ANIMATION,
    RN_HINT_RIG_BONE,
    RN_HINT_PHYSICS_BONES,  /* A list of records {bone, low, high}, which are marked on a picture of the rig. */
    RN_HINT_NETWORK_ACTION, /* The name of one, in the graph that the same component names. */
    RN_HINT_HERE,           /* A point of the world, or its "x" or "y", which the editor starts off at where Self is. */
} RnHint;

/* The type of the field that a text of this hint names, or NULL if any will do. */
static inline const RnType *rn_hint_field_type(RnHint hint) {
    return hint == RN_HINT_NUMBER_FIELD  ? &rn_type_number
           : hint == RN_HINT_VEC2_FIELD  ? &rn_type_vec2
           : hint == RN_HINT_COLOR_FIELD ? &rn_type_color
                                         : NULL;
}

static inline bool rn_hint_is_field(RnHint hint) {
    return hint == RN_HINT_FIELD || hint == RN_HINT_SETTING || rn_hint_field_type(hint);
}

/* A named, typed value: a parameter, result, payload entry or field. */
typedef struct {
    const char *id, *label, *help;
    const RnType *type; /* May mention rn_type_any, which stands for one type throughout a member. */
    RnUnit unit;
    RnHint hint;
    double minimum, maximum; /* Numbers are clamped to these, unless both are 0. Either may be infinite. */
    /* Makes a text an enum. Files and Flow spell the choice, while C gets its index. Ends with NULL. */
    const char *const *choices;
    /* The default: `default_number` for a number or bool; else `default_text`, which is the text, choice, asset or
     * "#rrggbb" itself, "self" for an object, and JSON for the other types. Without it the value is empty. */
    double default_number;
    const char *default_text;
    const char *const *item_choices; /* What files and editors allow in a list of texts. C gets the texts. */
} RnParameter;

/* A field is stored at `offset` as bool, double, RnColor, RnHandle, RnVec2, an int for a choice, or an owned
 * reference. A write is plain, marks the holder dirty, or goes through a setter. */
typedef struct {
    RnParameter about;
    const char *group; /* The inspector's heading. */
    size_t offset;
    bool output; /* Play sets it; designers only read it, and files do not hold it. */
    bool timed;  /* An output that comes from the wall clock, and so is no part of the state. */
    bool hidden; /* Not in the inspector, like a graph's plain variables. */
    bool sealed; /* Only a file sets it, and no graph can name it. */
    uint32_t dirty_mask;
    /* A service's functions get the world as `holder`, and the object's get the object. `set` borrows a value that
     * has been checked and clamped, and stores it itself; files bypass it. `get` returns an owned value, and a field
     * that has only `get` needs no storage. A choice is its index in both. */
    void (*set)(void *holder, RnValue value);
    RnValue (*get)(void *holder);
} RnField;

typedef enum {
    RN_MEMBER_ACTION,    /* Changes things, waits or rolls. */
    RN_MEMBER_CONDITION, /* Has no effects, and gives a bool without declaring a result. */
    RN_MEMBER_VALUE,     /* Has no effects. */
} RnMemberKind;

typedef enum {
    /* How Flow text spells a service's member, besides Owner.member(…). Overloads go by the first parameter. */
    RN_MEMBER_BARE = 1 << 0,     /* abs(x) */
    RN_MEMBER_METHOD = 1 << 1,   /* xs.add(v) */
    RN_MEMBER_PROPERTY = 1 << 2, /* xs.length */
    /* It changes its first parameter, a list or map, through RnCall.place. */
    RN_MEMBER_UPDATES = 1 << 3,
    /* It suspends the run. */
    RN_MEMBER_WAITS = 1 << 4,
    /* It starts something that ends later, and so can be awaited. */
    RN_MEMBER_TIMED = 1 << 5,
    /* Only compiled code uses it. */
    RN_MEMBER_HIDDEN = 1 << 6,
    /* It updates by drawing random numbers, which is an effect even when the list is a function's own. */
    RN_MEMBER_ROLLS = 1 << 7,
    /* It is an action that changes nothing which players share, so a local graph may always call it. */
    RN_MEMBER_HARMLESS = 1 << 8,
} RnMemberFlags;

/* Something to call. A choice argument arrives as its index, and a range has been applied. A component is never
 * given a number that is not finite. */
typedef struct {
    const char *id, *label, *help;
    const char *keywords; /* Other words that the palette finds it by, separated by spaces. */
    RnMemberKind kind;
    unsigned flags; /* RnMemberFlags. */
    const RnParameter *parameters, *results;
    /* A component's members and the object's have `act`, which gets the target. A service's have `call`. */
    void (*act)(void *target, RnCall *call);
    RnHostFunction call;
} RnMember;

typedef struct {
    const char *id, *label, *help;
    const char *keywords;
    const RnParameter *payload;
    /* How many leading payload entries an event node can filter on, as in `on Input.pressed("jump")`. */
    unsigned filter_count;
    bool hidden;
} RnEvent;

/* A component that another brings along, with JSON for the fields that differ from its defaults when it is brought. */
typedef struct {
    const char *id;
    const char *fields;
} RnRequirement;

typedef enum {
    RN_GIZMO_CIRCLE,  /* `field` is its radius. */
    RN_GIZMO_CONE,    /* `field` is its length, and `second` its whole opening in degrees. */
    RN_GIZMO_RAY,     /* `field` is how far it reaches. */
    RN_GIZMO_SPAN,    /* `field` is how far it reaches each way. */
    RN_GIZMO_BOX,     /* `field` is its width, and `second` its height. */
    RN_GIZMO_AREA,    /* The same, but `x` and `y` are its top left corner, which has a handle too. */
    RN_GIZMO_POINT,   /* `field` is a vec2; or it is x, and `second` is y. */
    RN_GIZMO_PATH,    /* `field` is a list of vec2. */
    RN_GIZMO_POLYGON, /* The same, but closed. */
    RN_GIZMO_CURVE,   /* `curve` works it out, and its handle sets `field`. */
    RN_GIZMO_SLACK,   /* `field` is the length of a line that hangs from its origin to its `far` point. */
} RnGizmoKind;

/* What a gizmo's numbers are measured in. */
typedef enum {
    RN_SPACE_OBJECT,  /* From the object's centre, turned and scaled with it. */
    RN_SPACE_FACING,  /* From its centre, turned with it, in the world's pixels. */
    RN_SPACE_UPRIGHT, /* From its centre, along the world's axes. */
    RN_SPACE_PARENT,  /* As its x and y are. */
    RN_SPACE_WORLD,
    RN_SPACE_FITTED, /* Points that are stretched to fill its box. */
} RnSpace;

enum {
    RN_MAX_CURVE_FIELDS = 8
};

/* A line that follows from a component's numbers. Its functions get the values of `fields` in order, a choice as its
 * index, and the object's size in the world. */
typedef struct {
    const char *fields[RN_MAX_CURVE_FIELDS];
    RnVec2 (*point)(const double *values, RnVec2 size, double share); /* `share` goes from 0 to 1. */
    double handle;                                                    /* The share at which it is. */
    double (*solve)(const double *values, RnVec2 size, RnVec2 to);    /* The value that brings the handle there. */
    void (*drag)(double *values, RnVec2 to); /* In place of `solve`, for a handle that changes several. */
} RnGizmoCurve;

/* Fields that the stage draws for a selected object, with handles to drag. A list of points that has no gizmo is shown
 * as a path in the world. */
typedef struct {
    const char *field, *second;
    RnGizmoKind kind;
    RnSpace space;
    const char *x, *y;     /* Fields that move its origin, or NULL. */
    const char *direction; /* A field that turns it clockwise from +x, or NULL. */
    double turn;           /* Degrees that are added to that. */
    const char *when;      /* JSON for the values that fields must have for it to show, or NULL. */
    bool of_stage;         /* Its curve is given the stage's size, and not the object's. */
    const char *smooth;    /* A bool field that rounds a path or polygon into the curve of schema/spline.h, or NULL. */
    const char *on;        /* A field that names the object whose space it is in, or NULL for its own. */
    const RnGizmoCurve *curve;
    const char *far[3]; /* Fields for an object, or for none and so the world, and for x and y in that space. */
    bool fits_sprite;   /* A polygon that the inspector offers to trace round its object's picture. */
} RnGizmo;

/* A set-up that is allowed but will not do what the designer hopes, which the inspector warns of. */
typedef struct {
    const char *text;
    const char *when;           /* As a gizmo's. */
    const char *const *without; /* It applies only if the object has none of these components. May be NULL. */
    const char *const *with;    /* It applies only if the object has one of these, switched on. May be NULL. */
    const char *on;             /* A field that names the object that those two are about, or NULL for its own. */
} RnCaution;

/* Values for several fields, which the inspector offers as one button. A field that only another preset of the same
 * component names goes back to its default. */
typedef struct {
    const char *label;
    const char *fields; /* JSON. */
} RnFieldPreset;

typedef enum {
    RN_DESCRIPTOR_COMPONENT, /* Attached to objects; has a camelCase id. A graph is one too. */
    RN_DESCRIPTOR_OBJECT,    /* What every object has; its id is RN_OBJECT_ID. */
    RN_DESCRIPTOR_SERVICE,   /* Needs no target; has a capitalised id, such as Input or Math. */
} RnDescriptorKind;

/* What becomes of a component or service when players share a game over a network: see runtime/world/reach.h. */
typedef enum {
    /* Only the host runs such a component, and guests get its fields. Each machine has such a service to itself. */
    RN_REACH_USUAL,
    /* It shows or sounds. Every machine runs it, and guests repeat the actions that the host's graphs call on it. */
    RN_REACH_ALL,
    /* The same, and the component makes its object local: each machine has its own. */
    RN_REACH_LOCAL,
    /* The service's settings are the host's, and guests get them. */
    RN_REACH_SHARED,
} RnReach;

#define RN_OBJECT_ID "object"

typedef struct {
    const char *id, *label, *help;
    const char *category; /* Groups the palette and the Add Component list. */
    const char *icon;     /* A symbolic icon's name. */
    RnDescriptorKind kind;
    RnReach reach;
    bool several; /* An object may have more than one, told apart by label: timer#reload. */
    /* A component's fields start with RN_FIELD_ENABLED. */
    const RnField *fields;
    const RnMember *members;
    const RnEvent *events;
    const RnRequirement *requirements;
    const RnGizmo *gizmos;        /* Ends with a NULL field. */
    const RnCaution *cautions;    /* Ends with a NULL text. */
    const RnFieldPreset *presets; /* Ends with a NULL label. */
    /* Set on a component that stays only for old projects: what to use instead. It cannot be added in the editor. */
    const char *legacy;
    size_t size; /* Of a component's struct, which starts with RnComponent; or of a service's state. */
    const RnComponentHooks *hooks;
    const RnServiceHooks *service_hooks;
} RnDescriptor;

/* Everything built in, in the order in which components tick. Ends with NULL. */
typedef struct {
    const RnDescriptor *const *descriptors;
} RnCatalog;

/* Arrays in place, with their terminators. */
#define RN_PARAMETERS(...) ((const RnParameter[]){__VA_ARGS__, {0}})
#define RN_GIZMOS(...) ((const RnGizmo[]){__VA_ARGS__, {0}})
#define RN_CAUTIONS(...) ((const RnCaution[]){__VA_ARGS__, {0}})
#define RN_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* These return NULL, or -1, for an unknown id. */
const RnDescriptor *rn_catalog_find(const RnCatalog *catalog, const char *id);
const RnField *rn_descriptor_find_field(const RnDescriptor *descriptor, const char *id);
const RnMember *rn_descriptor_find_member(const RnDescriptor *descriptor, const char *id);
const RnEvent *rn_descriptor_find_event(const RnDescriptor *descriptor, const char *id);
int rn_parameter_find_choice(const RnParameter *parameter, const char *choice);

unsigned rn_parameters_count(const RnParameter *parameters);
/* A member's results, including the bool of a condition. */
const RnParameter *rn_member_results(const RnMember *member);

static inline bool rn_parameter_has_range(const RnParameter *parameter) {
    return parameter->minimum != 0 || parameter->maximum != 0;
}

static inline bool rn_field_is_writable(const RnField *field) {
    return !field->output && (field->set || !field->get);
}

/* A unit's spelling in files, and its translated symbol. */
const char *rn_unit_id(RnUnit unit);
const char *rn_unit_symbol(RnUnit unit);
bool rn_unit_from_id(const char *id, RnUnit *unit);

/* Translates a descriptor's label or help. NULL gives "". */
const char *rn_translate(const char *text);
/* Makes words of an identifier: "maxHp" gives "Max Hp". */
char *rn_label_from_id(const char *id);
