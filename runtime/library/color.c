#include "runtime/library/family.h"
#include "runtime/schema/literal.h"

/* Each is from 0 to 1. */
typedef struct {
    double red, green, blue, alpha;
} Channels;

static Channels unpack(RnColor color) {
    return (Channels){(color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                      (color & 0xff) / 255.0};
}

static RnColor to_byte(double channel) {
    /* The nudge settles halves upwards, whichever way the arithmetic before it rounded. */
    return (RnColor)lround(rn_hold_between(channel, 0, 1) * 255 + 1e-9);
}

static RnColor pack(Channels c) {
    return to_byte(c.red) << 24 | to_byte(c.green) << 16 | to_byte(c.blue) << 8 | to_byte(c.alpha);
}

/* `share` is how much of the colour comes from `to`. */
static RnColor blend(Channels from, Channels to, double share, double alpha) {
    return pack((Channels){rn_blend(from.red, to.red, share), rn_blend(from.green, to.green, share),
                           rn_blend(from.blue, to.blue, share), alpha});
}

RnColor rn_color_mix(RnColor from, RnColor to, double amount) {
    Channels a = unpack(from), b = unpack(to);
    amount = rn_hold_between(amount, 0, 1);
    double alpha = rn_blend(a.alpha, b.alpha, amount);
    return blend(a, b, alpha > 0 ? b.alpha * amount / alpha : amount, alpha);
}

static RnColor lay_over(Channels top, Channels bottom) {
    double alpha = rn_blend(bottom.alpha, 1, top.alpha);
    return blend(bottom, top, alpha > 0 ? top.alpha / alpha : 0, alpha);
}

static RnColor toward_grey(Channels c, double grey, double amount) {
    return blend(c, (Channels){grey, grey, grey}, rn_hold_between(amount, 0, 1), c.alpha);
}

static double brightness(Channels c) {
    return fmax(c.red, fmax(c.green, c.blue));
}

static double chroma(Channels c) {
    return brightness(c) - fmin(c.red, fmin(c.green, c.blue));
}

static double saturation(Channels c) {
    return brightness(c) > 0 ? chroma(c) / brightness(c) : 0;
}

static double hue(Channels c) {
    if (chroma(c) == 0)
        return 0;
    if (brightness(c) == c.red)
        return 60 * (c.green - c.blue) / chroma(c) + (c.green < c.blue ? 360 : 0);
    if (brightness(c) == c.green)
        return 60 * (c.blue - c.red) / chroma(c) + 120;
    return 60 * (c.red - c.green) / chroma(c) + 240;
}

/* A channel is full within 60° of its own hue, and gone at 120°. */
static RnColor from_hsv(double degrees, double strength, double value, double alpha) {
    double channels[3];
    for (int i = 0; i < 3; i++) {
        double away = rn_hold_between(fabs(rn_angle_difference(120 * i, degrees)) / 60 - 1, 0, 1);
        channels[i] = rn_hold_between(value, 0, 1) * (1 - rn_hold_between(strength, 0, 1) * away);
    }
    return pack((Channels){channels[0], channels[1], channels[2], alpha});
}

/* sRGB's curve and weights. */
static double to_linear(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double weigh(double red, double green, double blue) {
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

static double luminance(Channels c) {
    return weigh(to_linear(c.red), to_linear(c.green), to_linear(c.blue));
}

/* The ratio that the Web Content Accessibility Guidelines use. */
static double contrast(Channels a, Channels b) {
    return (fmax(luminance(a), luminance(b)) + 0.05) / (fmin(luminance(a), luminance(b)) + 0.05);
}

static RnColor multiply(Channels a, Channels b) {
    return pack((Channels){a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha});
}

/* In a formula, N(i), PACKED(i) and C(i) are the arguments as numbers, colours and channels. */
#define N(index) (call->args[index].number)
#define PACKED(index) rn_color_from_number(N(index))
#define C(index) unpack(PACKED(index))
#define FORMULA(name, ...)                     \
    static void name(RnCall *call) {           \
        call->results[0].number = __VA_ARGS__; \
    }

FORMULA(color_rgb, pack((Channels){N(0), N(1), N(2), N(3)}))
FORMULA(color_hsv, from_hsv(N(0), N(1), N(2), N(3)))
FORMULA(color_red, C(0).red)
FORMULA(color_green, C(0).green)
FORMULA(color_blue, C(0).blue)
FORMULA(color_alpha, C(0).alpha)
FORMULA(color_hue, hue(C(0)))
FORMULA(color_saturation, saturation(C(0)))
FORMULA(color_brightness, brightness(C(0)))
FORMULA(color_luminance, luminance(C(0)))
FORMULA(color_contrast, contrast(C(0), C(1)))
FORMULA(color_lerp, rn_color_mix(PACKED(0), PACKED(1), N(2)))
FORMULA(color_with_alpha, (PACKED(0) & ~0xffU) | to_byte(N(1)))
FORMULA(color_lightened, toward_grey(C(0), 1, N(1)))
FORMULA(color_darkened, toward_grey(C(0), 0, N(1)))
FORMULA(color_desaturated, toward_grey(C(0), weigh(C(0).red, C(0).green, C(0).blue), N(1)))
FORMULA(color_hue_shifted, from_hsv(hue(C(0)) + N(1), saturation(C(0)), brightness(C(0)), C(0).alpha))
FORMULA(color_inverted, PACKED(0) ^ ~0xffU)
FORMULA(color_tinted, multiply(C(0), C(1)))
FORMULA(color_over, lay_over(C(0), C(1)))

static void color_hex(RnCall *call) {
    g_autofree char *text = rn_color_to_string(PACKED(0));
    call->results[0].text = rn_text_from_string(call->heap, text);
}

static void color_from_hex(RnCall *call) {
    RnColor color;
    bool is_short = rn_text_byte_count(call->args[0].text) < sizeof "#rrggbbaa";
    call->results[0].number =
        is_short && rn_color_parse(rn_text_string(call->args[0].text), &color) ? color : PACKED(1);
}

#define INPUT COLOR("color", N_("Colour"), .default_text = "#ffffff")
#define OTHER COLOR("other", N_("Other"), .default_text = "#000000")
#define ALPHA FRACTION("alpha", N_("Opacity"), .default_number = 1)
#define AMOUNT FRACTION("amount", N_("Amount"), .default_number = 0.5)
#define GIVES_NUMBER GIVES(&rn_type_number)
#define GIVES_COLOR GIVES(&rn_type_color)

static const RnMember members[] = {
    VALUE("rgb", color_rgb, BARE, N_("Make Colour"), N_("A colour from its red, green and blue, each from 0 to 1."),
          TAKES(FRACTION("red", N_("Red")), FRACTION("green", N_("Green")), FRACTION("blue", N_("Blue")), ALPHA),
          GIVES_COLOR, .keywords = "color rgba"),
    VALUE("hsv", color_hsv, BARE, N_("Colour from Hue"),
          N_("A colour from the wheel: 0° is red, 120° green and 240° blue."),
          TAKES(DEGREES("hue", N_("Hue")), FRACTION("saturation", N_("Saturation"), .default_number = 1),
                FRACTION("brightness", N_("Brightness"), .default_number = 1), ALPHA),
          GIVES_COLOR, .keywords = "color rainbow"),
    VALUE("fromHex", color_from_hex, QUALIFIED, N_("Colour from Text"),
          N_("Reads a colour such as #ff8800, or gives the fallback."),
          TAKES(TEXT("text", N_("Text")), COLOR("fallback", N_("Fallback"), .default_text = "#000000")), GIVES_COLOR,
          .keywords = "color parse"),
    VALUE("hex", color_hex, PROPERTY, N_("Colour as Text"), N_("Spells a colour, such as #ff8800."), TAKES(INPUT),
          GIVES(&rn_type_text)),
    VALUE("red", color_red, PROPERTY, N_("Red"), N_("How much red a colour has, from 0 to 1."), TAKES(INPUT),
          GIVES_NUMBER),
    VALUE("green", color_green, PROPERTY, N_("Green"), N_("How much green a colour has, from 0 to 1."), TAKES(INPUT),
          GIVES_NUMBER),
    VALUE("blue", color_blue, PROPERTY, N_("Blue"), N_("How much blue a colour has, from 0 to 1."), TAKES(INPUT),
          GIVES_NUMBER),
    VALUE("alpha", color_alpha, PROPERTY, N_("Opacity"), N_("0 for a clear colour, and 1 for a solid one."),
          TAKES(INPUT), GIVES_NUMBER),
    VALUE("hue", color_hue, PROPERTY, N_("Hue"), N_("Where a colour is on the wheel."), TAKES(INPUT),
          .results = RN_PARAMETERS(DEGREES("result", N_("Result")))),
    VALUE("saturation", color_saturation, PROPERTY, N_("Saturation"), N_("0 for a grey, and 1 for a pure colour."),
          TAKES(INPUT), GIVES_NUMBER),
    VALUE("brightness", color_brightness, PROPERTY, N_("Brightness"), N_("The largest of red, green and blue."),
          TAKES(INPUT), GIVES_NUMBER, .keywords = "value"),
    VALUE("luminance", color_luminance, PROPERTY, N_("Luminance"), N_("How much light the eye gets, from 0 to 1."),
          TAKES(INPUT), GIVES_NUMBER),
    VALUE("contrast", color_contrast, METHOD, N_("Contrast"),
          N_("From 1 for equal colours to 21 for black and white. Text reads well from 4.5."), TAKES(INPUT, OTHER),
          GIVES_NUMBER),
    VALUE("lerp", color_lerp, BARE | METHOD, N_("Blend Colours"),
          N_("The first colour at amount 0, and the second at 1."),
          TAKES(COLOR("from", N_("From"), .default_text = "#000000"), COLOR("to", N_("To"), .default_text = "#ffffff"),
                AMOUNT),
          GIVES_COLOR, .keywords = "color mix fade interpolate"),
    VALUE("withAlpha", color_with_alpha, METHOD, N_("With Opacity"), N_("The same colour with another opacity."),
          TAKES(INPUT, ALPHA), GIVES_COLOR, .keywords = "transparent"),
    VALUE("lightened", color_lightened, METHOD, N_("Lighten"), N_("Blends a colour toward white."),
          TAKES(INPUT, AMOUNT), GIVES_COLOR),
    VALUE("darkened", color_darkened, METHOD, N_("Darken"), N_("Blends a colour toward black."), TAKES(INPUT, AMOUNT),
          GIVES_COLOR),
    VALUE("desaturated", color_desaturated, METHOD, N_("Desaturate"), N_("Blends a colour toward its grey."),
          TAKES(INPUT, AMOUNT), GIVES_COLOR, .keywords = "grayscale greyscale"),
    VALUE("hueShifted", color_hue_shifted, METHOD, N_("Shift Hue"), N_("Turns a colour round the wheel."),
          TAKES(INPUT, DEGREES("angle", N_("Angle"), .default_number = 180)), GIVES_COLOR),
    VALUE("inverted", color_inverted, METHOD, N_("Invert Colour"),
          N_("The negative of a colour, with the same opacity."), TAKES(INPUT), GIVES_COLOR),
    VALUE("tinted", color_tinted, METHOD, N_("Multiply Colours"), N_("A colour as it looks under light of another."),
          TAKES(INPUT, OTHER), GIVES_COLOR),
    VALUE("over", color_over, METHOD, N_("Lay Colour Over"), N_("What is seen through a colour that lies on another."),
          TAKES(INPUT, OTHER), GIVES_COLOR, .keywords = "composite"),
    {0},
};

const RnDescriptor rn_color_library = {
    .id = "Color",
    .label = N_("Colours"),
    .help = N_("Making colours, taking them apart and blending them."),
    .category = N_("Colour"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
