#include "runtime/schema/choices.h"

#include "runtime/schema/descriptor.h"
#include "runtime/schema/i18n.h"

/* po/choices.def lists the ids for translators. */
char *rn_choice_label(const char *id) {
    const char *translated = g_dpgettext2(GETTEXT_PACKAGE, "choice", id);
    return translated == id ? rn_label_from_id(id) : g_strdup(translated);
}
