/* Commands that write graphs for the designer, starting from an event of an object. */
#pragma once

#include "graph/edit/scene/fields.h"

/* A node of a graph. */
typedef struct {
    RnDocument *graph; /* NULL for none. */
    const char *node;
} RnRule;

/* `event` and `action` are subjects, such as "pickup.collected" and "timer#reload.start". */

/* The first node in the object's graphs that answers its event. */
RnRule rn_find_rule(RnSceneObject *object, const char *event);
/* Adds such a node to the object's first graph, or to a new one. */
RnRule rn_edit_add_rule(RnEdit edit, RnProject *project, RnSceneObject *object, const char *event, GError **error);

/* Something that can be done to an object. */
typedef struct {
    char *subject;
    const RnDescriptor *owner;
    const RnMember *member;
} RnRuleAction;

/* Of RnRuleAction: those of its components, its own, and those of services that take an object first. */
GArray *rn_list_actions(RnSceneObject *target);
/* Writes “on the event, do that to `target`”, and gives the action's node. It goes into a graph that only this object
 * has. The target is a property of that graph, so it follows through copies and prefabs. */
RnRule rn_edit_connect_event(RnEdit edit, RnProject *project, RnSceneObject *object, const char *event,
                             const RnSceneObject *target, const char *action, GError **error);
