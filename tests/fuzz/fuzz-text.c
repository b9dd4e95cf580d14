/* The text of a graph or a brain, through the parser, checker, printer, compiler and VM. */
#include "graph/text/text.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = fuzz_decode(data, size);
    const char *file = text && (strstr(text, "tree") || strstr(text, "machine")) ? "main.brain" : "main.flow";
    g_autoptr(RnGraph) graph = text ? rn_text_parse(text, file, NULL) : NULL;
    if (graph)
        fuzz_graph(graph);
    return 0;
}
