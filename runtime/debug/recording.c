#include "runtime/debug/recording.h"

#include "runtime/schema/json.h"

struct RnRecording {
    RnOutset outset;
    int length;
    GMutex lock; /* Of the arrays. A step with no input takes none. */
    GArray *inputs, *edits;
};

static void clear_edit(void *edit) {
    rn_package_unref(((RnRecordedEdit *)edit)->package);
}

static void clear_input(void *input) {
    rn_input_event_clear(&((RnRecordedInput *)input)->event);
}

static RnRecording *recording_new(RnOutset outset) {
    RnRecording *recording = g_atomic_rc_box_new0(RnRecording);
    recording->outset = (RnOutset){rn_package_ref(outset.package), outset.seed, outset.budget, g_strdup(outset.scene),
                                   g_strdup(outset.saves)};
    g_mutex_init(&recording->lock);
    recording->inputs = g_array_new(FALSE, FALSE, sizeof(RnRecordedInput));
    recording->edits = g_array_new(FALSE, FALSE, sizeof(RnRecordedEdit));
    g_array_set_clear_func(recording->inputs, clear_input);
    g_array_set_clear_func(recording->edits, clear_edit);
    return recording;
}

RnRecording *rn_recording_new(RnPackage *package, const RnWorldOptions *options) {
    g_autoptr(JsonNode) saves =
        rn_json_new_object(options->saves ? json_object_ref(options->saves) : json_object_new());
    g_autofree char *text = rn_json_to_line(saves);
    return recording_new((RnOutset){package, options->seed, options->budget, (char *)options->scene, text});
}

RnRecording *rn_recording_copy(RnRecording *recording, unsigned steps) {
    RnRecording *copy = recording_new(recording->outset);
    copy->length = (int)MIN(steps, rn_recording_length(recording));
    RnRecordedInput input;
    while (rn_recording_get_input(recording, copy->inputs->len, &input) && input.step < (unsigned)copy->length)
        g_array_append_vals(copy->inputs, &(RnRecordedInput){input.step, rn_input_event_keep(input.event)}, 1);
    RnRecordedEdit edit;
    while (rn_recording_get_edit(recording, copy->edits->len, &edit) && edit.step < (unsigned)copy->length) {
        rn_package_ref(edit.package);
        g_array_append_val(copy->edits, edit);
    }
    return copy;
}

RnRecording *rn_recording_ref(RnRecording *recording) {
    return g_atomic_rc_box_acquire(recording);
}

static void clear_recording(void *data) {
    RnRecording *recording = data;
    rn_package_unref(recording->outset.package);
    g_free(recording->outset.scene);
    g_free(recording->outset.saves);
    g_mutex_clear(&recording->lock);
    g_array_unref(recording->inputs);
    g_array_unref(recording->edits);
}

void rn_recording_unref(RnRecording *recording) {
    g_atomic_rc_box_release_full(recording, clear_recording);
}

const RnOutset *rn_recording_outset(const RnRecording *recording) {
    return &recording->outset;
}

unsigned rn_recording_length(const RnRecording *recording) {
    return (unsigned)g_atomic_int_get(&recording->length);
}

static bool get(RnRecording *recording, GArray *array, unsigned index, void *element) {
    size_t size = g_array_get_element_size(array);
    g_mutex_lock(&recording->lock);
    bool exists = index < array->len;
    if (exists)
        memcpy(element, array->data + index * size, size);
    g_mutex_unlock(&recording->lock);
    return exists;
}

bool rn_recording_get_input(RnRecording *recording, unsigned index, RnRecordedInput *input) {
    return get(recording, recording->inputs, index, input);
}

bool rn_recording_get_edit(RnRecording *recording, unsigned index, RnRecordedEdit *edit) {
    return get(recording, recording->edits, index, edit);
}

static void add(RnRecording *recording, GArray *array, const void *element) {
    g_mutex_lock(&recording->lock);
    g_array_append_vals(array, element, 1);
    g_mutex_unlock(&recording->lock);
}

void rn_recording_add_input(RnRecording *recording, const RnInputEvent *events, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        add(recording, recording->inputs,
            &(RnRecordedInput){rn_recording_length(recording), rn_input_event_keep(events[i])});
}

void rn_recording_add_edit(RnRecording *recording, RnPackage *package, RnHandle runner) {
    add(recording, recording->edits,
        &(RnRecordedEdit){rn_recording_length(recording), rn_package_ref(package), runner});
}

void rn_recording_end_step(RnRecording *recording) {
    g_atomic_int_inc(&recording->length);
}
