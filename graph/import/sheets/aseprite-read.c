/* An Aseprite file is a header and its frames, each of which is a list of chunks. */
#include "graph/import/sheets/aseprite.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

enum {
    HEADER_SIZE = 128,
    FILE_MAGIC = 0xa5e0,
    FRAME_MAGIC = 0xf1fa,
    MOST_LAYERS = 1 << 16,
    LAST_BLEND_MODE = 18,
    KEPT_PIXEL_COST = 8, /* Tilesets stay unpacked, so they count for more. */
};

/* Flags */
enum {
    FILE_HAS_LAYER_OPACITY = 1,
    FILE_BLENDS_GROUPS = 2,
    LAYER_IS_VISIBLE = 1,
    LAYER_IS_BACKGROUND = 8,
    LAYER_IS_REFERENCE = 64,
    COLOR_HAS_NAME = 1,
    PROFILE_HAS_GAMMA = 1,
    DATA_HAS_TEXT = 1,
    DATA_HAS_PROPERTIES = 4,
    SLICE_HAS_CENTRE = 1,
    SLICE_HAS_PIVOT = 2,
    TILESET_HAS_LINK = 1,
    TILESET_HAS_TILES = 2,
};

enum {
    LAYER_GROUP = 1,
    LAYER_TILEMAP = 2,
    PROFILE_ICC = 2,
};

/* Past its end it gives zeros, so a chunk is read first and checked once. */
typedef struct {
    RnAseSpan rest;
    bool is_overrun;
} Cursor;

static RnAseSpan take(Cursor *at, size_t size) {
    at->is_overrun |= size > at->rest.size;
    const RnAseSpan span = {at->rest.data, MIN(size, at->rest.size)};
    if (span.size > 0)
        at->rest = (RnAseSpan){span.data + span.size, at->rest.size - span.size};
    return span;
}

static guint32 take_number(Cursor *at, size_t size) {
    const RnAseSpan span = take(at, size);
    guint32 number = 0;
    for (size_t i = 0; i < span.size; i++)
        number |= (guint32)span.data[i] << 8 * i;
    return number;
}

static guint8 take_byte(Cursor *at) {
    return (guint8)take_number(at, 1);
}

static guint16 take_word(Cursor *at) {
    return (guint16)take_number(at, 2);
}

static guint32 take_dword(Cursor *at) {
    return take_number(at, 4);
}

static int take_length(Cursor *at, int least) {
    const gint32 length = (gint32)take_dword(at);
    return CLAMP(length, least, RN_MAX_IMAGE_SIDE);
}

static char *take_string(Cursor *at) {
    const RnAseSpan span = take(at, take_word(at));
    return g_strndup((const char *)span.data, span.size);
}

/* Frames and chunks start with their size, which counts itself. */
static Cursor take_block(Cursor *at) {
    const size_t size = take_dword(at);
    return (Cursor){take(at, size - sizeof(guint32))};
}

/* Chunks */

typedef struct {
    RnAseprite *sprite;
    RnConversion *conversion;
    guint32 flags;
    RnAseFrame frame; /* The one being read. It keeps the palette of the one before. */
    bool has_new_palette;
    GError **error;
} Reader;

static bool read_layer(Reader *self, Cursor *at) {
    const unsigned flags = take_word(at), kind = take_word(at);
    RnAseLayer layer = {(flags & LAYER_IS_VISIBLE) && !(flags & LAYER_IS_REFERENCE), flags & LAYER_IS_BACKGROUND,
                        kind == LAYER_GROUP, take_word(at)};
    take(at, 4);
    layer.blend_mode = take_word(at);
    const double opacity = take_byte(at) / 255.0;
    layer.opacity = self->flags & FILE_HAS_LAYER_OPACITY ? opacity : 1;
    take(at, 3);
    g_autofree char *name = take_string(at);
    layer.tileset = kind == LAYER_TILEMAP ? take_dword(at) : 0;
    if (kind > LAYER_TILEMAP)
        rn_conversion_lack(self->conversion, _("layers of the kind of “%.100s”"), name);
    if (layer.blend_mode > LAST_BLEND_MODE) {
        rn_conversion_lack(self->conversion, _("the blend mode of “%.100s”"), name);
        layer.blend_mode = 0;
    }
    g_array_append_val(self->sprite->layers, layer);
    return (layer.depth <= RN_ASE_DEEPEST_GROUP && self->sprite->layers->len <= MOST_LAYERS) ||
           rn_conversion_fail(self->error, _("It is over the limit of %d layers, or of %d groups inside one another."),
                              MOST_LAYERS, RN_ASE_DEEPEST_GROUP);
}

static void read_cel_content(Cursor *at, RnAseCel *cel) {
    cel->box.width = take_word(at);
    cel->box.height = take_word(at);
    if (cel->kind == RN_ASE_CEL_TILES) {
        cel->tile_bytes = take_word(at) / 8;
        cel->tile_mask = take_dword(at);
        cel->flip_x_mask = take_dword(at);
        cel->flip_y_mask = take_dword(at);
        cel->transpose_mask = take_dword(at);
        take(at, 10);
        at->is_overrun |= cel->tile_bytes == 0 || cel->tile_bytes > sizeof(guint32);
    }
    cel->pixels = at->rest;
}

static bool read_cel(Reader *self, Cursor *at) {
    const unsigned layer = take_word(at);
    RnAseCel cel = {0};
    cel.box.x = (gint16)take_word(at);
    cel.box.y = (gint16)take_word(at);
    cel.opacity = take_byte(at) / 255.0;
    cel.kind = take_word(at);
    cel.z_index = (gint16)take_word(at);
    take(at, 5);
    if (cel.kind > RN_ASE_CEL_TILES) {
        rn_conversion_lack(self->conversion, _("cels of type %u"), cel.kind);
        return true;
    }
    if (cel.kind == RN_ASE_CEL_LINKED) {
        const RnAseCel *original = g_hash_table_lookup(self->sprite->cels, rn_ase_cel_key(take_word(at), layer));
        if (!original)
            return rn_conversion_fail(self->error, _("A cel is linked to one that is not there."));
        const RnAseCel own = cel;
        cel = *original;
        cel.box = (RnAtlasBox){own.box.x, own.box.y, cel.box.width, cel.box.height};
        cel.opacity = own.opacity;
        cel.z_index = own.z_index;
    } else {
        read_cel_content(at, &cel);
    }
    g_hash_table_insert(self->sprite->cels, rn_ase_cel_key(self->sprite->frames->len, layer),
                        g_memdup2(&cel, sizeof cel));
    return true;
}

static bool read_palette(Reader *self, Cursor *at) {
    take(at, 4);
    const guint32 first = take_dword(at), last = take_dword(at);
    take(at, 8);
    for (guint32 i = first; i <= last && i < RN_ASE_PALETTE_SIZE; i++) {
        const unsigned flags = take_word(at);
        for (int channel = 0; channel < 4; channel++)
            self->frame.palette[i][channel] = take_byte(at);
        if (flags & COLOR_HAS_NAME)
            take(at, take_word(at));
    }
    self->has_new_palette = true;
    return true;
}

static bool read_old_palette(Reader *self, Cursor *at, unsigned brightest) {
    unsigned index = 0;
    for (unsigned packets = self->has_new_palette ? 0 : take_word(at); packets > 0 && !at->is_overrun; packets--) {
        index += take_byte(at);
        for (unsigned count = take_byte(at) ?: RN_ASE_PALETTE_SIZE; count > 0 && index < RN_ASE_PALETTE_SIZE; count--) {
            guint8 *color = self->frame.palette[index++];
            for (int channel = 0; channel < 3; channel++)
                color[channel] = (guint8)(take_byte(at) * 255 / brightest);
            color[3] = 255;
        }
    }
    return true;
}

static bool read_8_bit_palette(Reader *self, Cursor *at) {
    return read_old_palette(self, at, 255);
}

static bool read_6_bit_palette(Reader *self, Cursor *at) {
    return read_old_palette(self, at, 63);
}

static bool read_profile(Reader *self, Cursor *at) {
    const unsigned kind = take_word(at), flags = take_word(at);
    if (kind == PROFILE_ICC || flags & PROFILE_HAS_GAMMA)
        rn_conversion_lack(self->conversion, "%s", _("colour profiles, so colours are taken for sRGB"));
    return true;
}

static bool read_tags(Reader *self, Cursor *at) {
    const unsigned count = take_word(at);
    take(at, 8);
    for (unsigned i = 0; i < count && !at->is_overrun; i++) {
        RnFrameTag tag;
        tag.first = take_word(at);
        tag.last = take_word(at);
        const unsigned direction = take_byte(at);
        tag.direction = direction <= RN_TAG_PING_PONG_REVERSE ? direction : RN_TAG_FORWARD;
        tag.passes = take_word(at);
        take(at, 10);
        tag.name = take_string(at);
        g_array_append_val(self->sprite->marks.tags, tag);
    }
    return true;
}

static bool read_user_data(Reader *self, Cursor *at) {
    self->sprite->marks.has_user_data |= (take_dword(at) & (DATA_HAS_TEXT | DATA_HAS_PROPERTIES)) != 0;
    return true;
}

static bool read_slice(Reader *self, Cursor *at) {
    const guint32 count = take_dword(at), flags = take_dword(at);
    take(at, 4);
    RnSlice *slice = rn_marks_add_slice(&self->sprite->marks, take_string(at));
    slice->has_centre = flags & SLICE_HAS_CENTRE;
    for (guint32 i = 0; i < count && !at->is_overrun; i++) {
        RnSliceKey key = {take_dword(at), .has_pivot = flags & SLICE_HAS_PIVOT};
        key.box.x = take_length(at, -RN_MAX_IMAGE_SIDE);
        key.box.y = take_length(at, -RN_MAX_IMAGE_SIDE);
        key.box.width = take_length(at, 0);
        key.box.height = take_length(at, 0);
        take(at, slice->has_centre ? 16 : 0);
        key.pivot.x = key.has_pivot ? take_length(at, -RN_MAX_IMAGE_SIDE) : 0;
        key.pivot.y = key.has_pivot ? take_length(at, -RN_MAX_IMAGE_SIDE) : 0;
        g_array_append_val(slice->keys, key);
    }
    return true;
}

static bool read_tileset(Reader *self, Cursor *at) {
    const guint32 id = take_dword(at), flags = take_dword(at);
    RnAseTileset tileset = {take_dword(at)};
    tileset.width = take_word(at);
    tileset.height = take_word(at);
    take(at, 16);
    g_autofree char *name = take_string(at);
    if (!(flags & TILESET_HAS_TILES)) {
        rn_conversion_lack(self->conversion, _("tilesets in other files, as “%.100s” is"), name);
        return true;
    }

    take(at, flags & TILESET_HAS_LINK ? 8 : 0);
    const RnAseSpan packed = take(at, take_dword(at));
    const gint64 pixels = MIN((gint64)tileset.width * tileset.height, RN_ATLAS_MOST_PIXELS + 1) *
                          MIN(tileset.count, RN_ATLAS_MOST_PIXELS + 1);
    if (pixels == 0)
        return true;
    if (!rn_aseprite_spend(self->sprite, pixels * KEPT_PIXEL_COST, self->error))
        return false;
    tileset.pixels = rn_aseprite_unpack(self->sprite, packed, pixels, self->sprite->pixel_bytes, self->error);
    if (tileset.pixels)
        g_hash_table_insert(self->sprite->tilesets, GUINT_TO_POINTER(id), g_memdup2(&tileset, sizeof tileset));
    return tileset.pixels != NULL;
}

static bool read_chunk(Reader *self, Cursor *at) {
    /* Those with no reader hold only what Aseprite's own window shows. */
    static const struct {
        guint16 type;
        bool (*read)(Reader *self, Cursor *at);
    } chunks[] = {
        {0x0004, read_8_bit_palette},
        {0x0011, read_6_bit_palette},
        {0x2004, read_layer},
        {0x2005, read_cel},
        {0x2006},
        {0x2007, read_profile},
        {0x2008},
        {0x2016},
        {0x2017},
        {0x2018, read_tags},
        {0x2019, read_palette},
        {0x2020, read_user_data},
        {0x2022, read_slice},
        {0x2023, read_tileset},
    };
    const guint16 type = take_word(at);
    for (size_t i = 0; i < G_N_ELEMENTS(chunks); i++)
        if (chunks[i].type == type)
            return !chunks[i].read || chunks[i].read(self, at);
    rn_conversion_lack(self->conversion, _("Aseprite’s chunks of type %#06x"), type);
    return true;
}

/* The whole */

static bool read_frame(Reader *self, Cursor *file, unsigned usual_milliseconds) {
    Cursor at = take_block(file);
    bool is_whole = take_word(&at) == FRAME_MAGIC && !file->is_overrun;
    const unsigned old_count = take_word(&at);
    self->frame.seconds = (take_word(&at) ?: usual_milliseconds) / 1000.0;
    take(&at, 2);
    for (guint32 count = take_dword(&at) ?: old_count; is_whole && count > 0; count--) {
        Cursor chunk = take_block(&at);
        if (!at.is_overrun && !read_chunk(self, &chunk))
            return false;
        is_whole = !at.is_overrun && !chunk.is_overrun;
    }
    g_array_append_val(self->sprite->frames, self->frame);
    return is_whole || rn_conversion_fail(self->error, _("It is damaged or cut short."));
}

static void free_tileset(void *tileset) {
    g_bytes_unref(((RnAseTileset *)tileset)->pixels);
    g_free(tileset);
}

RnAseprite *rn_aseprite_read(RnConversion *conversion, GBytes *bytes, GError **error) {
    g_autoptr(RnAseprite) sprite = g_new(RnAseprite, 1);
    *sprite = (RnAseprite){.layers = g_array_new(FALSE, FALSE, sizeof(RnAseLayer)),
                           .frames = g_array_new(FALSE, FALSE, sizeof(RnAseFrame)),
                           .cels = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .tilesets = g_hash_table_new_full(NULL, NULL, NULL, free_tileset),
                           .marks = rn_marks_new()};
    Cursor file = {{g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}}, header = {take(&file, HEADER_SIZE)};
    take(&header, 4);
    const unsigned magic = take_word(&header), frame_count = take_word(&header);
    sprite->width = take_word(&header);
    sprite->height = take_word(&header);
    const unsigned depth = take_word(&header);
    Reader self = {sprite, conversion, take_dword(&header), .error = error};
    const unsigned milliseconds = take_word(&header);
    take(&header, 8);
    sprite->clear_index = take_byte(&header);
    take(&header, 5);
    const unsigned pixel_width = take_byte(&header), pixel_height = take_byte(&header);
    sprite->pixel_bytes = depth / 8;
    sprite->blends_groups = self.flags & FILE_BLENDS_GROUPS;
    if (magic != FILE_MAGIC || (depth != 8 && depth != 16 && depth != 32) || MIN(sprite->width, sprite->height) == 0) {
        rn_conversion_fail(error, _("It is not an Aseprite file, or its start is damaged."));
        return NULL;
    }
    if (pixel_width != pixel_height && MIN(pixel_width, pixel_height) > 0)
        rn_conversion_lack(conversion, "%s", _("pixels that are not square; resize the object instead"));
    for (unsigned i = 0; i < frame_count; i++) {
        if (!read_frame(&self, &file, milliseconds)) {
            g_prefix_error(error, _("Frame %u: "), i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&sprite);
}
