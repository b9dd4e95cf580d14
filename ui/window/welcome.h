/* What a window shows until it has a project: the examples, and the ways to make or open one. */
#pragma once

#include "ui/window/application.h"

#define RN_TYPE_WELCOME (rn_welcome_get_type())
G_DECLARE_FINAL_TYPE(RnWelcome, rn_welcome, RN, WELCOME, AdwBin)

/* Only the first call does anything. */
void rn_welcome_fill(RnWelcome *self, RnApplication *application);
