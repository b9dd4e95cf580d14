/* Fragments: some nodes, with the wires between them and the declarations that they use, as a graph of their own. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

RnGraph *rn_fragment_new(const RnGraph *graph, GHashTable *nodes);

/* Makes a fragment of what is on the clipboard: a graph's JSON, Flow text, or just the statements of a run. Text is
 * read as if it were in the graph `into`, and its nodes have no places. */
RnGraph *rn_fragment_parse(RnProject *project, const RnCatalog *catalog, RnDocument *into, const char *text,
                           GError **error);

/* Adds independent copies, moved by `offset`, and whichever of the declarations the graph lacks. Locals get new names
 * if theirs are taken. Gives a table from the fragment's ids to the copies', which owns both. */
GHashTable *rn_edit_insert_fragment(RnEdit edit, RnScope *scope, const RnGraph *fragment, RnVec2 offset);

/* Reads Flow text as if it were all of a document, which stays as it is. With `keep_declarations` the text can also use
 * those that the document has. Fails if it has an error that keeps it from becoming nodes. */
RnGraph *rn_graph_from_text(RnProject *project, const RnCatalog *catalog, RnDocument *document, const char *text,
                            bool keep_declarations, GError **error);
