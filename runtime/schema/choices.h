/* How the choices of built-in fields and pins read. Descriptors give only their ids. */
#pragma once

/* "topLeft" as "Top Left", in the user's language. */
char *rn_choice_label(const char *id);
