#include "runtime/audio/measure.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <gio/gio.h>

enum {
    LEAST_RATE = 1000,
    MOST_RATE = 384000,
    OPUS_RATE = 48000,
    /* How far past what should be a frame the next is looked for. */
    MOST_SKIPPED_BYTES = 1 << 16,
};

/* Reading past its end gives zeros, so that no format needs checks of its own. */
typedef struct {
    const guint8 *data;
    size_t size;
} Span;

static Span after(Span span, guint64 offset) {
    size_t skipped = MIN(offset, span.size);
    return (Span){span.data + skipped, span.size - skipped};
}

static bool starts_with(Span span, const char *magic) {
    return span.size >= strlen(magic) && memcmp(span.data, magic, strlen(magic)) == 0;
}

static unsigned byte_at(Span span, size_t offset) {
    return offset < span.size ? span.data[offset] : 0;
}

static guint64 little_endian(Span span, size_t offset, unsigned size) {
    guint64 number = 0;
    while (size-- > 0)
        number = number << 8 | byte_at(span, offset + size);
    return number;
}

static guint64 big_endian(Span span, size_t offset, unsigned size) {
    guint64 number = 0;
    for (unsigned i = 0; i < size; i++)
        number = number << 8 | byte_at(span, offset + i);
    return number;
}

static RnSoundLength measure_wav(Span file) {
    unsigned rate = 0, frame_bytes = 0;
    for (Span chunk = after(file, 12); chunk.size > 0;) {
        guint64 size = little_endian(chunk, 4, 4);
        Span body = after(chunk, 8);
        if (starts_with(chunk, "fmt ")) {
            rate = little_endian(body, 4, 4);
            frame_bytes = little_endian(body, 12, 2);
        } else if (starts_with(chunk, "data") && frame_bytes > 0) {
            /* A program that writes to a pipe cannot go back to fill in the size. */
            return (RnSoundLength){(size > 0 ? MIN(size, body.size) : body.size) / frame_bytes, rate};
        }
        chunk = after(body, size + size % 2);
    }
    return (RnSoundLength){0};
}

/* FLAC */

static unsigned flac_rate(Span stream) {
    return big_endian(stream, 18, 3) >> 4;
}

static unsigned flac_checksum(Span header, size_t size) {
    guint8 sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= byte_at(header, i);
        for (unsigned bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum & 0x80 ? 7 : 0);
    }
    return sum;
}

/* How many frames there are by the end of a block, or 0 if no block starts here. */
static guint64 flac_block_end(Span header, unsigned usual_size) {
    if (big_endian(header, 0, 2) >> 1 != 0x7ffc)
        return 0;
    unsigned size_code = byte_at(header, 2) >> 4, rate_code = byte_at(header, 2) & 15;
    /* Its number is spelled like a character of UTF-8. */
    size_t at = 5;
    guint64 number = byte_at(header, 4);
    for (unsigned flag = 0x40, lead = number; lead & 0x80 && lead & flag; flag >>= 1)
        number = number << 6 | (byte_at(header, at++) & 0x3f);
    if (at > 5)
        number &= (G_GUINT64_CONSTANT(1) << (5 * (at - 4) + 1)) - 1;
    unsigned size_bytes = size_code == 6 || size_code == 7 ? size_code - 5 : 0;
    guint64 size = size_bytes       ? big_endian(header, at, size_bytes) + 1
                   : size_code == 1 ? 192
                   : size_code < 6  ? 144u << size_code
                                    : 1u << size_code;
    at += size_bytes + (rate_code == 12 ? 1 : rate_code == 13 || rate_code == 14 ? 2 : 0);
    if (size_code == 0 || flac_checksum(header, at) != byte_at(header, at))
        return 0;
    return (byte_at(header, 1) & 1 ? number : number * usual_size) + size;
}

static RnSoundLength measure_flac(Span file) {
    guint64 frames = big_endian(file, 21, 5) & ((G_GUINT64_CONSTANT(1) << 36) - 1);
    /* One that was written to a pipe does not say, but its last block does. */
    for (size_t back = 1; frames == 0 && back < MIN(file.size, MOST_SKIPPED_BYTES); back++)
        frames = flac_block_end(after(file, file.size - back), big_endian(file, 10, 2));
    return (RnSoundLength){frames, flac_rate(file)};
}

/* Ogg */

/* Gives the rate, or 0 if the packet begins no sound; and how many frames the decoder will drop. */
static unsigned identify_ogg_stream(Span packet, guint64 *lead_in) {
    *lead_in = starts_with(packet, "OpusHead") ? little_endian(packet, 10, 2) : 0;
    return starts_with(packet, "OpusHead")     ? OPUS_RATE
           : starts_with(packet, "\001vorbis") ? little_endian(packet, 12, 4)
           : starts_with(packet, "\177FLAC")   ? flac_rate(after(packet, 9))
                                               : 0;
}

/* Each page says how many frames there are by its end. */
static RnSoundLength measure_ogg(Span page) {
    RnSoundLength length = {0};
    guint64 serial = 0, lead_in = 0;
    while (starts_with(page, "OggS")) {
        unsigned segments = byte_at(page, 26);
        size_t size = 0;
        for (unsigned i = 0; i < segments; i++)
            size += byte_at(page, 27 + i);
        Span body = after(page, 27 + segments);
        guint64 position = little_endian(page, 6, 8);
        if (length.rate == 0) {
            length.rate = identify_ogg_stream(body, &lead_in);
            serial = little_endian(page, 14, 4);
        } else if (size <= body.size && little_endian(page, 14, 4) == serial && position != G_MAXUINT64) {
            length.frames = position - MIN(lead_in, position);
        }
        page = after(body, size);
    }
    return length;
}

/* MP3 */

/* Gives the size in bytes of the block that starts here, or 0 if none does. */
static size_t read_mp3_block(Span header, RnSoundLength *length) {
    static const guint16 kilobits[2][16] = {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
                                            {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    static const unsigned rates[4] = {44100, 48000, 32000}, divisors[4] = {4, 0, 2, 1};
    unsigned bits = big_endian(header, 0, 4), divisor = divisors[bits >> 19 & 3], rate = rates[bits >> 10 & 3];
    unsigned bit_rate = 1000 * kilobits[divisor == 1][bits >> 12 & 15];
    bool is_layer_three = bits >> 21 == 0x7ff && (bits >> 17 & 3) == 1;
    if (!is_layer_three || divisor == 0 || rate == 0 || bit_rate == 0)
        return 0;
    *length = (RnSoundLength){divisor == 1 ? 1152 : 576, rate / divisor};
    return length->frames / 8 * bit_rate / length->rate + (bits >> 9 & 1);
}

/* Noise often looks like one block, and seldom like three in a row. */
static bool begins_mp3(Span rest) {
    for (unsigned i = 0; i < 3; i++) {
        size_t size = read_mp3_block(rest, &(RnSoundLength){0});
        if (size == 0)
            return false;
        rest = after(rest, size);
    }
    return true;
}

/* An encoder may begin with a block that holds no sound, and says how much silence it has added at each end. */
static guint64 count_mp3_padding(Span first, RnSoundLength block) {
    bool is_mono = byte_at(first, 3) >> 6 == 3, is_long = block.frames == 1152;
    Span tag = after(first, 4 + (is_long ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17)));
    if (!starts_with(tag, "Xing") && !starts_with(tag, "Info"))
        return 0;
    Span lame = after(tag, 120);
    guint64 ends = starts_with(lame, "LAME") ? big_endian(lame, 21, 3) : 0;
    return block.frames + (ends >> 12) + (ends & 0xfff);
}

static RnSoundLength measure_mp3(Span rest) {
    RnSoundLength length = {0}, block = {0};
    guint64 padding = 0;
    for (size_t skipped = 0; rest.size > 0 && skipped < MOST_SKIPPED_BYTES; skipped++, rest = after(rest, 1)) {
        if (!begins_mp3(rest))
            continue;
        for (size_t size = 0; (size = read_mp3_block(rest, &block)) > 0; rest = after(rest, size)) {
            padding += length.frames == 0 ? count_mp3_padding(rest, block) : 0;
            length = (RnSoundLength){length.frames + block.frames, block.rate};
        }
    }
    length.frames -= MIN(padding, length.frames);
    return length;
}

static Span skip_tag(Span file) {
    if (!starts_with(file, "ID3"))
        return file;
    size_t size = 0;
    for (size_t i = 6; i < 10; i++)
        size = size << 7 | (byte_at(file, i) & 0x7f);
    return after(file, 10 + size);
}

bool rn_sound_damaged(GError **error) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("It is damaged, or is not a WAV, Ogg, MP3, FLAC or Opus file."));
    return false;
}

bool rn_sound_measure(GBytes *file, RnSoundLength *length, GError **error) {
    if (g_bytes_get_size(file) == 0)
        return rn_sound_damaged(error);
    Span span = skip_tag((Span){g_bytes_get_data(file, NULL), g_bytes_get_size(file)});
    *length = starts_with(span, "RIFF") || starts_with(span, "RF64") ? measure_wav(span)
              : starts_with(span, "OggS")                            ? measure_ogg(span)
              : starts_with(span, "fLaC")                            ? measure_flac(span)
                                                                     : measure_mp3(span);
    if (length->frames == 0 || length->rate < LEAST_RATE || length->rate > MOST_RATE)
        return rn_sound_damaged(error);
    if (length->frames <= (guint64)length->rate * RN_MAX_SOUND_SECONDS)
        return true;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("It is over the limit of 20 minutes."));
    return false;
}
