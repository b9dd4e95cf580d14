/* _(), N_() and friends, in the project's text domain. */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>
