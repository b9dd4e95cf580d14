/* Aseprite's own files, which are written here field by field. */
#include "tests/imports/sheets.h"

#include <gio/gio.h>
#include <string.h>

enum {
    HIDDEN = 0,
    SHOWN = 1,
    GROUP = 1,
    TILEMAP = 2,
    BLENDS_GROUPS = 2,
};

typedef struct {
    GByteArray *bytes;
    size_t frame; /* Where the last one starts. */
} File;

/* `sizes` has each number's count of bytes as a digit. Those past the fourth are zeros. */
static void put(GByteArray *bytes, const char *sizes, const guint32 *numbers) {
    for (; *sizes; sizes++, numbers++)
        for (int i = 0; i < *sizes - '0'; i++)
            g_byte_array_append(bytes, &(guint8){i < 4 ? (guint8)(*numbers >> 8 * i) : 0}, 1);
}
#define PUT(bytes, sizes, ...) put(bytes, sizes, (const guint32[sizeof(sizes)]){__VA_ARGS__})

static void add_to(const File *file, size_t place, size_t amount) {
    for (guint8 *byte = file->bytes->data + place; amount > 0; amount >>= 8) {
        amount += *byte;
        *byte++ = (guint8)amount;
    }
}

static void add_frame(File *file, unsigned milliseconds) {
    add_to(file, 6, 1);
    file->frame = file->bytes->len;
    PUT(file->bytes, "42226", 16, 0xf1fa, 0, milliseconds);
}

static File file_new(unsigned width, unsigned height, unsigned depth, unsigned flags) {
    File file = {g_byte_array_new()};
    PUT(file.bytes,
        "4222224"
        "99999999999"
        "92",
        0, 0xa5e0, 0, width, height, depth, 1 | flags);
    add_frame(&file, 100);
    return file;
}

/* Takes the body. */
static void add_chunk(const File *file, unsigned type, GByteArray *body) {
    add_to(file, file->frame, body->len + 6);
    add_to(file, file->frame + 6, 1);
    PUT(file->bytes, "42", body->len + 6, type);
    g_byte_array_append(file->bytes, body->data, body->len);
    g_byte_array_unref(body);
}

static GByteArray *body_new(const char *sizes, const guint32 *numbers) {
    GByteArray *body = g_byte_array_new();
    put(body, sizes, numbers);
    return body;
}
#define BODY(sizes, ...) body_new(sizes, (const guint32[sizeof(sizes)]){__VA_ARGS__})

static GByteArray *with_packed(GByteArray *body, const void *data, size_t size, bool is_counted) {
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1);
    g_autofree guint8 *packed = g_malloc(size + 64);
    gsize taken, given;
    g_converter_convert(G_CONVERTER(zlib), data, size, packed, size + 64, G_CONVERTER_INPUT_AT_END, &taken, &given,
                        NULL);
    if (is_counted)
        PUT(body, "4", (guint32)given);
    return g_byte_array_append(body, packed, (unsigned)given);
}

static void add_layer(const File *file, unsigned flags, unsigned kind, unsigned depth, unsigned mode,
                      unsigned opacity) {
    add_chunk(file, 0x2004, BODY("222421324", flags, kind, depth, 0, mode, opacity));
}

#define ADD_CEL(file, layer, x, z, width, pixels) \
    add_chunk(file, 0x2005,                       \
              with_packed(BODY("222122522", layer, x, 0, 255, 2, z, 0, width, 1), pixels, sizeof(pixels) - 1, false))

/* Frees the file. */
static Sheet convert(File file) {
    g_autoptr(Desk) desk = desk_new(FILES("project.json", "{}"));
    put_data(desk->root, "a.aseprite", file.bytes->data, file.bytes->len);
    g_byte_array_unref(file.bytes);
    return sheet_of(desk, "a.aseprite");
}

static void test_indexed_layers(void) {
    File file = file_new(3, 1, 8, 0);
    add_chunk(&file, 0x2019, BODY("4448242424", 4, 1, 3, 0, 0, 0xff0000ff, 0, 0xff00ff00, 0, 0xffff0000));
    add_layer(&file, SHOWN, 0, 0, 0, 255);
    add_layer(&file, HIDDEN, GROUP, 0, 0, 255);
    add_layer(&file, SHOWN, 0, 1, 0, 255);
    add_layer(&file, SHOWN, 0, 0, 0, 255);
    add_chunk(&file, 0x2018, BODY("2822129121", 1, 0, 0, 1, 1, 1, 0, 0, 1, 'a'));
    ADD_CEL(&file, 0, -1, 0, 3, "\3\1\1");
    ADD_CEL(&file, 2, 0, 0, 3, "\3\3\3");
    ADD_CEL(&file, 3, 0, 0, 4, "\0\2\2\2");
    add_frame(&file, 40);
    ADD_CEL(&file, 0, 1, 9, 1, "\3");
    add_chunk(&file, 0x2005, BODY("22212252", 3, 0, 0, 255, 1));
    add_chunk(&file, 0x7777, BODY("1", 0));
    g_auto(Sheet) sheet = convert(file);
    assert_text(sheet_draw(&sheet, "0"), "rgg");
    assert_text(sheet_draw(&sheet, "1"), ".bg");
    assert_text(sheet_steps(&sheet, "a"), "1 0 once");
    g_assert_cmpfloat(sheet.sheet->frames[1].seconds, ==, 0.04);
    g_assert_nonnull(strstr(sheet.problems, "0x7777"));
}

/* Grey 102 (0.4) is under grey 153 (0.6), whose group has the mode and the opacity. */
static void test_blending(void) {
    static const unsigned cases[][3] = {{0, 255, 153}, {0, 85, 119},   {1, 255, 61}, {2, 255, 194}, {4, 255, 102},
                                        {10, 255, 51}, {16, 255, 255}, {17, 255, 0}, {17, 85, 68},  {18, 255, 170}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        File file = file_new(2, 1, 16, BLENDS_GROUPS);
        add_layer(&file, SHOWN, 0, 0, 0, 255);
        add_layer(&file, SHOWN, GROUP, 0, cases[i][0], cases[i][1]);
        add_layer(&file, SHOWN, 0, 1, 0, 255);
        ADD_CEL(&file, 0, 0, 0, 1, "\x66\xff");
        ADD_CEL(&file, 2, 0, 0, 2, "\x99\xff\xff\xff");
        g_auto(Sheet) sheet = convert(file);
        g_assert_cmpfloat_with_epsilon(sheet_pixel(&sheet, sheet.sheet->frames, 0, 0) & 0xff, cases[i][2], 1.5);
        /* Over nothing, every mode is the normal one. */
        g_assert_cmphex(sheet_pixel(&sheet, sheet.sheet->frames, 1, 0), ==, cases[i][1] * 0x01010101);
    }
}

static void test_tilemap(void) {
    static const guint8 tiles[32] = {[16] = 255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255};
    File file = file_new(8, 2, 32, 0);
    add_chunk(&file, 0x2023, with_packed(BODY("44422882", 0, 6, 2, 2, 2), tiles, sizeof tiles, true));
    add_layer(&file, SHOWN, TILEMAP, 0, 0, 255);
    add_chunk(&file, 0x2005,
              with_packed(BODY("2221225222444455", 0, 0, 0, 255, 3, 0, 0, 4, 1, 8, 0x1f, 0x80, 0x40, 0x20),
                          "\x00\x81\x41\x21", 4, false));
    g_auto(Sheet) sheet = convert(file);
    assert_text(sheet_draw(&sheet, "0"), "..grbkrb/..kbrggk");
}

static void assert_is_refused(File file, const char *words) {
    g_auto(Sheet) sheet = convert(file);
    g_assert_null(sheet.sheet);
    assert_contains(sheet.problems, words);
}

static void test_bombs(void) {
    const size_t size = 1 << 20;
    g_autofree guint8 *zeros = g_malloc0(size);
    /* One cel unpacks to far more than it says, and the other says far more than memory holds. */
    for (unsigned side = 1; side <= G_MAXUINT16; side += G_MAXUINT16 - 1) {
        File file = file_new(1, 1, 32, 0);
        add_layer(&file, SHOWN, 0, 0, 0, 255);
        add_chunk(&file, 0x2005, with_packed(BODY("222122522", 0, 0, 0, 255, 2, 0, 0, side, side), zeros, size, false));
        assert_is_refused(file, side == 1 ? "Frame 1: Its pixels are damaged" : "over the limit");
    }
    assert_is_refused(file_new(16384, 16384, 32, 0), "over the limit");
    File cut = file_new(1, 1, 32, 0);
    add_layer(&cut, SHOWN, 0, 0, 0, 255);
    g_byte_array_set_size(cut.bytes, cut.bytes->len - 1);
    assert_is_refused(cut, "Frame 1: It is damaged or cut short");
}

void add_aseprite_tests(void) {
    g_test_add_func("/aseprite/indexed-layers", test_indexed_layers);
    g_test_add_func("/aseprite/blending", test_blending);
    g_test_add_func("/aseprite/tilemap", test_tilemap);
    g_test_add_func("/aseprite/bombs", test_bombs);
}
