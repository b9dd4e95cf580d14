/* The panels that are lists. */
#pragma once

#include "ui/workspace/panel.h"

/* What is wrong, errors first. */
#define RN_TYPE_PROBLEMS (rn_problems_get_type())
G_DECLARE_FINAL_TYPE(RnProblems, rn_problems, RN, PROBLEMS, RnPanel)

/* What the current graph declares. */
#define RN_TYPE_VARIABLES (rn_variables_get_type())
G_DECLARE_FINAL_TYPE(RnVariables, rn_variables, RN, VARIABLES, RnPanel)

/* What a game has printed and reported. It keeps only the latest lines, and takes formulas and actions. */
#define RN_TYPE_CONSOLE (rn_console_get_type())
G_DECLARE_FINAL_TYPE(RnConsole, rn_console, RN, CONSOLE, RnPanel)
