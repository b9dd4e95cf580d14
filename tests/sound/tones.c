#include "tests/sound/tones.h"

#include <gio/gio.h>
#include <gst/app/gstappsink.h>
#include <math.h>

static void append_number(GByteArray *bytes, guint32 number, unsigned size) {
    number = GUINT32_TO_LE(number);
    g_byte_array_append(bytes, (const guint8 *)&number, size);
}

GBytes *tone_wav(unsigned rate, unsigned frames, double hertz, double level) {
    GByteArray *bytes = g_byte_array_new();
    const guint32 format[][2] = {{16, 4}, {1, 2}, {1, 2}, {rate, 4}, {2 * rate, 4}, {2, 2}, {16, 2}};
    g_byte_array_append(bytes, (const guint8 *)"RIFF", 4);
    append_number(bytes, 36 + 2 * frames, 4);
    g_byte_array_append(bytes, (const guint8 *)"WAVEfmt ", 8);
    for (unsigned i = 0; i < G_N_ELEMENTS(format); i++)
        append_number(bytes, format[i][0], format[i][1]);
    g_byte_array_append(bytes, (const guint8 *)"data", 4);
    append_number(bytes, 2 * frames, 4);
    for (unsigned i = 0; i < frames; i++)
        append_number(bytes, lround(32768 * level * cos(2 * G_PI * hertz * i / rate)), 2);
    return g_byte_array_free_to_bytes(bytes);
}

GBytes *tone_encode(GBytes *wav, const char *encoder) {
    gst_init(NULL, NULL);
    g_autofree char *description = g_strdup_printf(
        "giostreamsrc name=source ! wavparse ! audioconvert dithering=none ! %s ! appsink name=sink sync=false",
        encoder);
    g_autoptr(GstElement) pipeline = gst_object_ref_sink(gst_parse_launch(description, NULL));
    g_autoptr(GstElement) source = gst_bin_get_by_name(GST_BIN(pipeline), "source");
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "sink");
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(wav);
    g_object_set(source, "stream", stream, NULL);
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    GByteArray *file = g_byte_array_new();
    for (GstSample *sample = NULL; (sample = gst_app_sink_try_pull_sample(GST_APP_SINK(sink), 60 * GST_SECOND));) {
        GstMapInfo map;
        g_assert_true(gst_buffer_map(gst_sample_get_buffer(sample), &map, GST_MAP_READ));
        g_byte_array_append(file, map.data, map.size);
        gst_buffer_unmap(gst_sample_get_buffer(sample), &map);
        gst_sample_unref(sample);
    }
    gst_element_set_state(pipeline, GST_STATE_NULL);
    return g_byte_array_free_to_bytes(file);
}
