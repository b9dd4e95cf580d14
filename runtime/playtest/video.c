#include "runtime/playtest/video.h"

#include "runtime/audio/audio.h"
#include "runtime/render/renderer.h"
#include "runtime/schema/disk.h"
#include "runtime/world/state.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <gst/app/gstappsrc.h>
#include <math.h>

enum {
    LONGEST_SIDE = 1920,
    SHORTEST_SIDE = 16,
    /* How far the game may run ahead of the encoder. It has to be more than the sound's encoder holds back. */
    QUEUED_PICTURES = 8,
    BITS_PER_PIXEL_SECOND = 6,
};

typedef struct {
    GstElement *pipeline, *pictures, *sound;
    GstBus *bus;
    int width, height;
} Encoder;

static void clear_encoder(Encoder *self) {
    if (self->pipeline)
        gst_element_set_state(self->pipeline, GST_STATE_NULL);
    gst_clear_object(&self->pictures);
    gst_clear_object(&self->sound);
    gst_clear_object(&self->bus);
    gst_clear_object(&self->pipeline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Encoder, clear_encoder)

/* Encoders want even sides. */
static int fit_side(double side, RnVec2 stage) {
    return MAX(2 * (int)round(side * fmin(LONGEST_SIDE / fmax(stage.x, stage.y), 1) / 2), SHORTEST_SIDE);
}

static bool open_encoder(Encoder *self, RnVec2 stage, int file, GError **error) {
    const bool is_little = G_BYTE_ORDER == G_LITTLE_ENDIAN;
    self->width = fit_side(stage.x, stage);
    self->height = fit_side(stage.y, stage);
    g_autofree char *description = g_strdup_printf(
        "webmmux name=mux ! fdsink fd=%d sync=false async=false "
        "appsrc name=pictures format=time caps=video/x-raw,format=%s,width=%d,height=%d,framerate=%d/1 ! videoconvert"
        " ! vp8enc deadline=1 cpu-used=4 lag-in-frames=0 max-quantizer=30 target-bitrate=%d threads=%u ! mux. "
        "appsrc name=sound format=time caps=audio/x-raw,format=%s,layout=interleaved,channels=2,rate=%d"
        " ! audioconvert ! opusenc bitrate=128000 ! mux.",
        file, is_little ? "BGRx" : "xRGB", self->width, self->height, RN_TICKS_PER_SECOND,
        self->width * self->height * BITS_PER_PIXEL_SECOND, CLAMP(g_get_num_processors() / 2, 1, 8),
        is_little ? "F32LE" : "F32BE", RN_AUDIO_RATE);
    if (gst_init_check(NULL, NULL, error))
        self->pipeline = gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
    if (!self->pipeline) {
        g_prefix_error(error, "%s ", _("Rendering a video needs GStreamer’s base and good plugins:"));
        return false;
    }
    gst_object_ref_sink(self->pipeline);
    self->pictures = gst_bin_get_by_name(GST_BIN(self->pipeline), "pictures");
    self->sound = gst_bin_get_by_name(GST_BIN(self->pipeline), "sound");
    self->bus = gst_element_get_bus(self->pipeline);
    gst_element_set_state(self->pipeline, GST_STATE_PLAYING);
    return true;
}

/* Waits a moment for the encoder, and fails if that has. */
static bool listen(const Encoder *self, bool *has_ended, GError **error) {
    g_autoptr(GstMessage) message =
        gst_bus_timed_pop_filtered(self->bus, 2 * GST_MSECOND, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);
    *has_ended = message != NULL;
    if (!message || GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS)
        return true;
    gst_message_parse_error(message, error, NULL);
    return false;
}

/* Takes the data. */
static void push(GstElement *source, unsigned step, void *data, size_t size) {
    GstBuffer *buffer = gst_buffer_new_wrapped(data, size);
    GST_BUFFER_PTS(buffer) = gst_util_uint64_scale(step, GST_SECOND, RN_TICKS_PER_SECOND);
    GST_BUFFER_DURATION(buffer) =
        gst_util_uint64_scale(step + 1, GST_SECOND, RN_TICKS_PER_SECOND) - GST_BUFFER_PTS(buffer);
    gst_app_src_push_buffer(GST_APP_SRC(source), buffer);
}

static void push_sound(const Encoder *self, unsigned step, RnAudio *audio) {
    size_t size = sizeof(float) * 2 * RN_TICK_FRAMES;
    float *samples = g_malloc(size);
    rn_audio_mix(audio, samples, RN_TICK_FRAMES);
    push(self->sound, step, samples, size);
}

static void push_picture(const Encoder *self, unsigned step, RnRenderer *renderer, const RnDisplayList *list) {
    int stride = 4 * self->width;
    guint8 *pixels = g_malloc0_n(stride, self->height);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, self->width, self->height, stride);
    cairo_t *cr = cairo_create(surface);
    rn_renderer_present(renderer, list, cr, (RnVec2){self->width, self->height});
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    push(self->pictures, step, pixels, (size_t)stride * self->height);
}

/* A source that blocks would wait for ever on an encoder that has failed. */
static bool wait_for_room(const Encoder *self, GError **error) {
    bool has_ended = false;
    while (!has_ended && gst_app_src_get_current_level_buffers(GST_APP_SRC(self->pictures)) > QUEUED_PICTURES)
        if (!listen(self, &has_ended, error))
            return false;
    return true;
}

static bool finish(const Encoder *self, RnHeadway headway, GError **error) {
    gst_app_src_end_of_stream(GST_APP_SRC(self->sound));
    gst_app_src_end_of_stream(GST_APP_SRC(self->pictures));
    for (bool has_ended = false; !has_ended;)
        if (!rn_headway_report(headway, 1, error) || !listen(self, &has_ended, error))
            return false;
    return true;
}

static bool encode(const RnTape *tape, const RnCatalog *catalog, int file, RnHeadway headway, GError **error) {
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    g_autoptr(RnReplay) replay = rn_replay_new(tape->recording, catalog, NULL, error);
    g_auto(Encoder) encoder = {0};
    if (!replay || !open_encoder(&encoder, rn_world_stage_size(replay->world), file, error))
        return false;
    g_autoptr(RnPackage) shown = rn_package_ref(replay->world->package);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(shown);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    rn_world_set_audio(replay->world, audio);
    for (unsigned step = 0, length = rn_recording_length(tape->recording); step < length; step++) {
        if (!rn_headway_report(headway, (double)step / length, error) || !rn_tape_step(tape, replay, error) ||
            !wait_for_room(&encoder, error))
            return false;
        if (shown != replay->world->package) {
            rn_package_unref(shown);
            shown = rn_package_ref(replay->world->package);
            rn_renderer_set_package(renderer, shown);
        }
        rn_world_draw(replay->world, 1, list);
        push_sound(&encoder, step, audio);
        push_picture(&encoder, step, renderer, list);
    }
    return finish(&encoder, headway, error);
}

bool rn_tape_render(const RnTape *tape, const RnCatalog *catalog, const char *path, RnHeadway headway, GError **error) {
    /* It is hidden, so that a project that it is written into does not notice it. */
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(folder, ".video-XXXXXX", NULL);
    int file = g_mkdir_with_parents(folder, 0777) == 0 ? g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666) : -1;
    if (file < 0)
        return rn_set_file_error(error, path, errno);
    bool is_done = encode(tape, catalog, file, headway, error);
    bool is_closed = g_close(file, NULL);
    if (is_done && (!is_closed || g_rename(draft, path) != 0))
        is_done = rn_set_file_error(error, path, errno);
    if (!is_done)
        g_unlink(draft);
    return is_done;
}
