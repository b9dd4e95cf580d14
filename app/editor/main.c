/* runnel: the editor. */
#include "runtime/schema/i18n.h"
#include "runtime/schema/installation.h"
#include "ui/window/application.h"

int main(int argc, char **argv) {
    rn_i18n_start();
    g_set_application_name(_("Runnel"));
    g_autoptr(RnApplication) application = rn_application_new();
    g_application_set_option_context_parameter_string(G_APPLICATION(application), _("[PROJECT]"));
    return g_application_run(G_APPLICATION(application), argc, argv);
}
