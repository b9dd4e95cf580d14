/* Where the running program's other files are. It works in the build folder, under any prefix, and after a move. */
#pragma once

#include <stdbool.h>

/* Where Flatpak describes the sandbox to what is inside it. */
#define RN_SANDBOX_INFO "/.flatpak-info"
bool rn_is_sandboxed(void);

/* The folder that holds the program, and so the other programs of Runnel. */
char *rn_program_folder(void);
char *rn_locale_folder(void);
char *rn_settings_schema_folder(void);

/* Takes up the user's locale and finds the translations. Each program calls it first. */
void rn_i18n_start(void);
