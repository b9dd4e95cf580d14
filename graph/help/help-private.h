/* What the files of this folder share. */
#pragma once

#include "graph/check/node-types.h"
#include "graph/help/help.h"

/* An entry of the files in data/help, whose format docs/editor.md has. */
typedef struct {
    GString *body;
    GPtrArray *directions; /* The lines that start with @, without it. */
} RnBookEntry;

struct RnHelp {
    const RnCatalog *catalog;
    GPtrArray *topics;
    GHashTable *by_id;
    GStringChunk *strings;
    GPtrArray *entries;
    GHashTable *by_heading;
    GPtrArray *files; /* The names of the files that examples can bring. */
    GPtrArray *presets;
};

/* book.c */
void rn_book_read(RnHelp *help);
/* NULL if there is none. */
const RnBookEntry *rn_book_find(const RnHelp *help, const char *kind, const char *name);
/* What follows some words in a direction, or NULL if it starts otherwise. */
const char *rn_direction_after(const char *direction, const char *words);
/* The same for the first such direction of an entry, which may be NULL. */
const char *rn_entry_direction(const RnBookEntry *entry, const char *words);

/* topics.c */
RnNodeKind rn_topic_kind(const RnHelpTopic *topic);
/* The id of the field, member or event that it is about, or NULL. */
const char *rn_topic_part(const RnHelpTopic *topic);

/* samples.c. Flow text for a believable value of a parameter of the member `part`. NULL if its default is one. */
char *rn_sample_argument(const RnHelp *help, const RnBookEntry *entry, const char *part, const RnParameter *parameter);
/* The same, but other than the default, and never NULL. */
char *rn_sample_change(const RnHelp *help, const RnBookEntry *entry, const RnParameter *field);

/* derive.c. Flow text for a topic that has a part. `entry` is its owner's. */
char *rn_derive_example(const RnHelp *help, const RnHelpTopic *topic, const RnBookEntry *entry);

/* stage.c. Adds the settings, the scene in which one object runs `graph`, and the files that a preset needs. Appends
 * the scene's text to `mentions`. */
void rn_stage_example(const RnHelp *help, RnProject *project, const RnBookEntry *entry, const RnDescriptor *owner,
                      const char *graph, GString *mentions);

/* example.c */
void rn_example_add_file(RnProject *project, const char *path, GBytes *bytes);
