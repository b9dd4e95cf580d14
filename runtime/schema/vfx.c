#include "runtime/schema/vfx.h"

#include "runtime/schema/i18n.h"

#define NUMBER &rn_type_number
#define AT(heading, member) .group = (heading), .offset = offsetof(RnVfxOptions, member)
#define EMISSION(member) AT(N_("Emission"), member)
#define PLACE(member) AT(N_("Starting Place"), member)
#define MOTION(member) AT(N_("Motion"), member)
#define LOOK(member) AT(N_("Look"), member)
#define TURNING(member) AT(N_("Turning"), member)
#define VARIES N_("Each particle differs by up to this much, either way.")

const RnField rn_vfx_options[] = {
    {{"name", N_("Name"), N_("Tells it from the effect’s other emitters."), &rn_type_text}, AT(NULL, name)},

    {{"rate", N_("Rate"), N_("Particles a second."), NUMBER, .maximum = 100000, .default_number = 10}, EMISSION(rate)},
    {{"burst", N_("Burst"), N_("Particles that come all at once, as it starts."), NUMBER, .hint = RN_HINT_INTEGER,
      .maximum = RN_MAX_EMITTER_PARTICLES},
     EMISSION(burst)},
    {{"burstInterval", N_("Burst Interval"), N_("The time from one burst to the next. With 0 there is only one."),
      NUMBER, RN_UNIT_SECONDS, .maximum = 3600},
     EMISSION(burst_interval)},
    {{"delay", N_("Delay"), N_("It starts this long after the effect does."), NUMBER, RN_UNIT_SECONDS, .maximum = 60},
     EMISSION(delay)},
    {{"duration", N_("Duration"), N_("How long it emits when the effect does not loop."), NUMBER, RN_UNIT_SECONDS,
      .maximum = 600, .default_number = 0.5},
     EMISSION(duration)},
    {{"lifetime", N_("Lifetime"), N_("How long a particle lasts."), NUMBER, RN_UNIT_SECONDS,
      .maximum = RN_MAX_PARTICLE_SECONDS, .default_number = 1},
     EMISSION(lifetime)},
    {{"lifetimeVariation", N_("Lifetime ±"), VARIES, NUMBER, RN_UNIT_SECONDS, .maximum = RN_MAX_PARTICLE_SECONDS},
     EMISSION(lifetime_variation)},
    {{"maxParticles", N_("Most Particles"), N_("Beyond this many, the oldest make room for the new."), NUMBER,
      .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = RN_MAX_EMITTER_PARTICLES, .default_number = 256},
     EMISSION(max_particles)},

    {{"shape", N_("Shape"), N_("What a particle is if it has no image."), &rn_type_text,
      .choices = RN_CHOICES("soft", "circle", "square", "star"), .default_text = "circle"},
     LOOK(shape)},
    {{"image", N_("Image"), N_("It is multiplied by the particle’s colour."), &rn_type_asset, .hint = RN_HINT_IMAGE},
     LOOK(image)},
    {{"startColor", N_("Start Colour"), NULL, &rn_type_color, .default_text = "#ffffff"}, LOOK(start_color)},
    {{"endColor", N_("End Colour"), NULL, &rn_type_color, .default_text = "#ffffff"}, LOOK(end_color)},
    {{"gradient", N_("Colour over Life"), N_("Multiplies the colour, from a particle’s birth to its end."),
      &rn_type_gradient},
     LOOK(gradient)},
    {{"startSize", N_("Start Size"), NULL, NUMBER, RN_UNIT_PIXELS, .maximum = 4096, .default_number = 8},
     LOOK(start_size)},
    {{"endSize", N_("End Size"), NULL, NUMBER, RN_UNIT_PIXELS, .maximum = 4096}, LOOK(end_size)},
    {{"sizeVariation", N_("Size ±"), N_("Each particle differs by up to this share of its size."), NUMBER,
      .hint = RN_HINT_SLIDER, .maximum = 1},
     LOOK(size_variation)},
    {{"sizeCurve", N_("Size over Life"), N_("Multiplies the size, from a particle’s birth at 0 to its end at 1."),
      &rn_type_curve},
     LOOK(size_curve)},
    {{"blendMode", N_("Blend Mode"), N_("How it mixes with what is behind it."), &rn_type_text,
      .choices = RN_CHOICES("normal", "additive", "multiply", "screen", "subtract")},
     LOOK(blend)},
    {{"glows", N_("Glows"), N_("Light and dark leave it as it is."), &rn_type_bool}, LOOK(glows)},

    {{"direction", N_("Direction"), N_("0 is right, and 90 is down."), NUMBER, RN_UNIT_DEGREES, .minimum = -360,
      .maximum = 360},
     MOTION(direction)},
    {{"spread", N_("Spread"), N_("How far to either side of that they go. 180 is all round."), NUMBER, RN_UNIT_DEGREES,
      .maximum = 180, .default_number = 30},
     MOTION(spread)},
    {{"speed", N_("Speed"), NULL, NUMBER, RN_UNIT_PIXELS_PER_SECOND, .minimum = -10000, .maximum = 10000,
      .default_number = 100},
     MOTION(speed)},
    {{"speedVariation", N_("Speed ±"), VARIES, NUMBER, RN_UNIT_PIXELS_PER_SECOND, .maximum = 10000},
     MOTION(speed_variation)},
    {{"gravity", N_("Gravity"), N_("It pulls the same way however the emitter is turned, unless they follow that."),
      &rn_type_vec2, RN_UNIT_PIXELS_PER_SECOND_SQUARED},
     MOTION(gravity)},
    {{"drag", N_("Drag"), N_("How quickly they slow down. At 1 they keep about a third of their speed after a second."),
      NUMBER, .maximum = 60},
     MOTION(drag)},
    {{"turbulence", N_("Turbulence"), N_("How hard they are pushed about."), NUMBER, RN_UNIT_PIXELS_PER_SECOND_SQUARED,
      .maximum = 10000},
     MOTION(turbulence)},
    {{"follows", N_("Follow Emitter"), N_("They move and turn with their object, and leave no trail."), &rn_type_bool},
     MOTION(follows)},

    {{"area", N_("Area"), N_("They start anywhere in an area this wide and high."), &rn_type_vec2, RN_UNIT_PIXELS},
     PLACE(area)},
    {{"areaShape", N_("Area Shape"), NULL, &rn_type_text, .choices = RN_CHOICES("box", "ellipse")}, PLACE(area_shape)},
    {{"radius", N_("Radius"), N_("Each starts this far along its own direction, which makes a ring."), NUMBER,
      RN_UNIT_PIXELS, .maximum = 100000},
     PLACE(radius)},
    {{"radiusVariation", N_("Radius ±"), VARIES, NUMBER, RN_UNIT_PIXELS, .maximum = 100000}, PLACE(radius_variation)},

    {{"rotation", N_("Rotation"), NULL, NUMBER, RN_UNIT_DEGREES, .minimum = -360, .maximum = 360}, TURNING(rotation)},
    {{"rotationVariation", N_("Rotation ±"), VARIES, NUMBER, RN_UNIT_DEGREES, .maximum = 180},
     TURNING(rotation_variation)},
    {{"spin", N_("Spin"), NULL, NUMBER, RN_UNIT_DEGREES_PER_SECOND, .minimum = -3600, .maximum = 3600}, TURNING(spin)},
    {{"spinVariation", N_("Spin ±"), VARIES, NUMBER, RN_UNIT_DEGREES_PER_SECOND, .maximum = 3600},
     TURNING(spin_variation)},
    {{"spinDrag", N_("Spin Drag"), N_("As Drag, for their spin."), NUMBER, .maximum = 60}, TURNING(spin_drag)},
    {{"stretch", N_("Stretch"), N_("Above 0 they point the way they go, and are longer by this much of their travel."),
      NUMBER, RN_UNIT_SECONDS, .maximum = 1},
     TURNING(stretch)},
    {{0}},
};
