/* Help: a page and a runnable example for each node, component and service.
 *
 * A topic is a string: a node's type, with a built-in subject if it has one ("branch", "call health.damage"), or
 * "component" with a descriptor's id. "component" alone is about the components that designers make. */
#pragma once

#include "graph/check/signature.h"
#include "graph/project/project.h"

#define RN_TOPIC_COMPONENT "component"

typedef struct RnHelp RnHelp;

RnHelp *rn_help_new(const RnCatalog *catalog);
void rn_help_free(RnHelp *help);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnHelp, rn_help_free)

typedef struct {
    const char *id;
    const char *title, *group, *summary; /* Translated. */
    const char *keywords;
    RnNodeRole role;
    const RnDescriptor *owner; /* NULL for the language's own. */
    bool is_chapter;           /* An index lists it before anything has been typed. */
} RnHelpTopic;

/* Of RnHelpTopic. */
const GPtrArray *rn_help_topics(const RnHelp *help);
/* The topic for a node of any project, or for a component's key. A subject that is the project's own gives the topic of
 * the node's type. NULL if that is unknown. */
const RnHelpTopic *rn_help_find(const RnHelp *help, const char *type, const char *subject);
/* The same for both in one string. */
const RnHelpTopic *rn_help_look_up(const RnHelp *help, const char *topic);

/* A project that is on no disk. It brings every file that it needs. */
typedef struct {
    RnProject *project;
    RnDocument *document; /* The graph to show. Its help says how to try it. */
} RnExample;

RnExample *rn_example_new(const RnHelp *help, const RnHelpTopic *topic);
void rn_example_free(RnExample *example);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnExample, rn_example_free)
/* The node that a topic is about, or NULL. The project must have been through a scope. */
const RnNode *rn_example_find_node(const RnExample *example, const RnHelpTopic *topic);

/* A line of a page: a pin, a field or a link. */
typedef struct {
    const char *section; /* Lines of one section come together. */
    const char *title, *text;
    char *facts;              /* Its type, unit, range and default; or NULL. */
    const RnHelpTopic *topic; /* Where it leads, or NULL. */
} RnHelpLine;

/* An array of RnHelpLine, which borrow from `scope`. That is the scope of the topic's example. */
GArray *rn_help_list_lines(const RnHelp *help, const RnHelpTopic *topic, const RnExample *example, RnScope *scope);
