/* A dialog that asks for a name, and says what is wrong with it as it is typed. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

/* `owner` is the widget that asked, and `subject` is the question's. */
typedef struct {
    const char *heading, *button;
    const char *name; /* What it starts with, selected. */
    const char *subject;
    bool (*check)(void *owner, const char *subject, const char *name, GError **error);
    void (*accept)(void *owner, const char *subject, const char *name);
    const char *advice; /* Under the heading; may be NULL. */
} RnNameQuestion;

/* The strings are copied. Names lose the blanks at their ends, and an empty one is not accepted. */
void rn_ask_name(void *owner, const RnNameQuestion *question);
