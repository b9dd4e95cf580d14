/* A widget's setting: the field, or the key of the save data, that it shows and changes. The value of a service's or a
 * global's field is also kept among the player's settings, under its path, and is put back when the game starts. */
#pragma once

#include "runtime/world/component.h"

// clang-format off
#define RN_FIELD_SETTING(type) \
    {{"setting", N_("Setting"), \
      N_("A field that it shows and changes, such as Audio.volume, which is then kept for the next play. A name with " \
         "no dot is a key of the save data."), &rn_type_text, .hint = RN_HINT_SETTING}, \
     .offset = offsetof(type, setting)}
// clang-format on

/* `type` is number, bool or text. The first gives an owned value, or returns false if there is none. */
bool rn_setting_get(const RnComponent *widget, const RnText *setting, const RnType *type, RnValue *value);
void rn_setting_put(const RnComponent *widget, const RnText *setting, const RnType *type, RnValue value);

/* For a service that keeps a field itself. A choice is its index. */
void rn_setting_keep(RnWorld *world, const char *service, const RnParameter *about, double value);
double rn_setting_recall(RnWorld *world, const char *service, const RnParameter *about);

void rn_settings_restore(RnWorld *world);
