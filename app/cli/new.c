#include "app/cli/cli.h"
#include "graph/project/template.h"
#include "runtime/schema/i18n.h"

RnExit rn_cli_new(RnInvocation *invocation) {
    g_autofree char *id = NULL;
    const GOptionEntry options[] = {
        {"template", 0, 0, G_OPTION_ARG_STRING, &id, N_("The game to start from, instead of an empty one"), N_("NAME")},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    if (id && !rn_template_check_id(id, &error))
        return rn_cli_misuse(invocation, error->message);
    bool is_made = rn_template_create(id ? id : RN_DEFAULT_TEMPLATE, invocation->operands[0], &error);
    return is_made ? RN_EXIT_FINE : rn_cli_fail(error);
}
