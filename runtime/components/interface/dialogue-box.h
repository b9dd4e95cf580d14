/* What the Dialogue Box's two files share. */
#pragma once

#include "runtime/interface/look.h"
#include "runtime/interface/typewriter.h"

/* Borrowed from a DialogueLine record. */
typedef struct {
    RnText *speaker, *text, *voice;
    RnList *choices;
} RnDialogueLine;

typedef struct {
    RnComponent base;
    RnLook look;
    RnList *lines;
    RnTypewriter typewriter;
    bool plays_on_start, is_subtitles;
    double auto_advance, corner_radius, choice;
    RnColor background, accent;

    RnActivity talk;
    RnList *queue; /* The lines of this talk, past ones too. */
    unsigned index, marked;
    gint64 voice_end, deadline; /* The second is 0 while it waits for the typewriter or the player. */
    guint64 voice;
    double subtitle;
} RnDialogue;

enum {
    RN_MAX_DIALOGUE_CHOICES = 12
};

/* The one that shows; on the editor's stage, the first of its own. */
RnDialogueLine rn_dialogue_line(const RnDialogue *self);
/* How many can be picked now. */
unsigned rn_dialogue_count_choices(const RnDialogue *self);

/* dialogue-drawing.c */
RnVec2 rn_dialogue_size(const RnComponent *component);
RnBounds rn_dialogue_choice_box(const RnDialogue *self, unsigned index);
void rn_dialogue_draw(const RnComponent *component, RnDisplayList *list, double blend);
