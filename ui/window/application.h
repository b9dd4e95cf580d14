/* The editor application: its windows, its styles and keys, and what it remembers between runs. */
#pragma once

#include <adwaita.h>

#define RN_TYPE_APPLICATION (rn_application_get_type())
G_DECLARE_FINAL_TYPE(RnApplication, rn_application, RN, APPLICATION, AdwApplication)

RnApplication *rn_application_new(void);

/* The style and the window's layout. */
GSettings *rn_application_settings(RnApplication *self);
/* The folder that the command line chose for save data, or NULL. */
const char *rn_application_user_data(RnApplication *self);
/* The folders of recent projects that still exist, the latest first. */
GStrv rn_application_recent_projects(RnApplication *self);
void rn_application_remember_project(RnApplication *self, const char *folder);
