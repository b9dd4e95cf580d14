/* What the files of the Project Settings window share. */
#pragma once

#include "graph/edit/files/settings.h"
#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "ui/settings/settings.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

#define RN_TYPE_SETTINGS (rn_settings_get_type())
G_DECLARE_FINAL_TYPE(RnSettings, rn_settings, RN, SETTINGS, AdwPreferencesWindow)

struct _RnSettings {
    AdwPreferencesWindow parent;
    RnWorkspace *workspace;
    GPtrArray *editors; /* Each has the id of its setting as its widget name. */
    char *shown_tables; /* What the lists were last built from. */
    AdwPreferencesGroup *game, *stage, *player, *shipping, *listing;
    GtkListBox *globals, *actions, *layers;
    GtkWidget *add_global;
};

/* settings.c */
RnProject *rn_settings_project(RnSettings *self);
RnEdit rn_settings_begin(RnSettings *self, const char *label);

/* tables.c: the globals, input actions and collision layers. */
void rn_settings_install_table_actions(GtkWidgetClass *class);
void rn_settings_show_tables(RnSettings *self);
