#include "runtime/catalog.h"
#include "app/cli/cli.h"
#include "graph/check/signature.h"
#include "runtime/schema/i18n.h"

RnExit rn_cli_catalog(RnInvocation *invocation) {
    gboolean json = FALSE, markdown = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("For programs"), NULL},
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, N_("As a reference page"), NULL},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    if (json == markdown)
        return rn_cli_misuse(invocation, _("Give either --json or --markdown."));

    const RnCatalog *catalog = rn_builtin_catalog();
    g_autoptr(RnGraph) graph = rn_graph_new("main.flow.json");
    g_autoptr(RnScope) scope = rn_scope_new(catalog);
    rn_scope_add_graph(scope, graph);
    rn_scope_finish(scope, NULL);
    /* A node with a subject stands for a member, which the descriptors cover. */
    g_autoptr(GArray) nodes = rn_scope_list_offers(scope, graph);
    for (unsigned i = nodes->len; i-- > 0;)
        if (g_array_index(nodes, RnOffer, i).subject)
            g_array_remove_index(nodes, i);

    g_autofree char *text = json ? rn_catalog_to_json(catalog, nodes) : rn_catalog_to_markdown(catalog, nodes);
    fputs(text, stdout);
    return RN_EXIT_FINE;
}
