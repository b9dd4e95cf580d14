#include "runtime/schema/timeline.h"

#include "runtime/schema/easings.h"
#include "runtime/schema/i18n.h"

const RnParameter rn_timeline_parameters[] = {
    [RN_TIMELINE_FRAMES] = {"frames", N_("Length"), N_("In frames."), &rn_type_number, .hint = RN_HINT_INTEGER,
                            .minimum = 1, .maximum = RN_MAX_FRAMES, .default_number = 30},
    [RN_TIMELINE_FPS] = {"fps", N_("Frame Rate"), N_("Frames a second. Values glide between frames."), &rn_type_number,
                         .minimum = 1, .maximum = RN_MAX_FPS, .default_number = 30},
    [RN_TIMELINE_LOOP] = {"loop", N_("Plays"), N_("Once, over and over, or there and back for ever."), &rn_type_text,
                          .choices = RN_CHOICES("once", "loop", "pingPong")},
    {0},
};

const RnParameter rn_track_parameters[] = {
    [RN_TRACK_KIND] = {"kind", N_("Kind"), NULL, &rn_type_text, .choices = RN_CHOICES("field", "events", "sounds")},
    [RN_TRACK_PATH] = {"field", N_("Field"), N_("One of the object, of its components, of a global or of a service."),
                       &rn_type_text, .hint = RN_HINT_FIELD},
    [RN_TRACK_TARGET] = {"target", N_("Child"), N_("The name of an object inside the player’s, to change instead."),
                         &rn_type_text},
    [RN_TRACK_RELATIVE] = {"relative", N_("Relative"),
                           N_("Its values are added to the field’s own, so that it plays alike anywhere."),
                           &rn_type_bool},
    {0},
};

const RnParameter rn_keyframe_parameters[] = {
    [RN_KEYFRAME_FRAME] = {"frame", N_("Frame"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER,
                           .maximum = RN_MAX_FRAMES},
    [RN_KEYFRAME_EASING] = {"easing", N_("Easing"), N_("Of the way from this key to the next."), &rn_type_text,
                            .choices = rn_easings},
    {0},
};

const RnParameter rn_event_key_parameter = {RN_KEY_VALUE, N_("Event"), N_("The name that On Animation Event hears."),
                                            &rn_type_text};
const RnParameter rn_sound_key_parameter = {RN_KEY_VALUE, N_("Sound"), NULL, &rn_type_asset, .hint = RN_HINT_SOUND};
