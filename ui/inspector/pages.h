/* What the inspector shows for each kind of selection. All of it comes from descriptors and signatures. */
#pragma once

#include "ui/values/sheet.h"

void rn_describe_scene(RnSheet *sheet, const RnSelection *selection);
void rn_describe_composition(RnSheet *sheet, const RnSelection *selection);
void rn_describe_graph(RnSheet *sheet, const RnSelection *selection);
void rn_describe_nodes(RnSheet *sheet, const RnSelection *selection);
void rn_describe_declaration(RnSheet *sheet, const RnSelection *selection);

/* Adds the problems of a node or object, with their fixes. */
void rn_describe_problems(RnSheet *sheet, RnDocument *document, const char *item);
