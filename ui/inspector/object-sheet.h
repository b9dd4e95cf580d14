/* What the parts of the page for objects share. */
#pragma once

#include "graph/scene/values.h"
#include "runtime/schema/i18n.h"
#include "ui/inspector/live.h"
#include "ui/inspector/pages.h"

typedef struct {
    RnSheet *sheet;
    GPtrArray *objects;       /* All that are selected. */
    RnSceneObject *object;    /* The last of them, whose values are shown. */
    RnTarget target;          /* Has their ids. */
    const RnLiveObject *live; /* NULL unless the game plays. */
} RnObjectSheet;

/* `warnings` are those of rn_scenery_try_object() for a lone object; or NULL. */
void rn_describe_objects(RnSheet *sheet, const RnLiveObject *live, const RnDiagnostics *warnings);

/* fields.c. `component` is a key, or NULL for the object itself. */
/* The objects that a target names and that still exist. */
GPtrArray *rn_target_objects(RnWorkspace *workspace, const RnTarget *target);
void rn_describe_field(const RnObjectSheet *page, const char *component, const RnParameter *about);
void rn_describe_fields(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor);

/* composition-page.c. A button that opens, or makes, the effect or timeline of a field. */
void rn_describe_way_to_composition(const RnObjectSheet *page, const char *component, const RnParameter *about);

/* presets.c */
void rn_describe_presets(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor);

/* instance.c */
void rn_describe_instance(const RnObjectSheet *page);

/* events.c. The buttons activate "inspector.rule" and "inspector.connect" with the event's subject. */
void rn_describe_events(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor);
void rn_open_rule(RnWorkspace *workspace, const char *event, GtkWidget *parent);
/* Asks for an object and then for one of its actions, in pickers that point at `at` of `parent`. */
void rn_ask_to_connect(RnWorkspace *workspace, const char *event, GtkWidget *parent, RnRect at);
/* Offers to fit the component's polygon to the picture of each object, if they have those. */
void rn_describe_fitting(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor);
