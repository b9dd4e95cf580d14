/* The stored form of a tape is a package, for the sake of its checksum. Its entries are
 *
 *   :replay        the number of the format, as text
 *   :play          a little-endian GVariant of the type PLAY
 *   N/NAME         an entry of build N, where 0 is the first and each live edit makes another
 *
 * Build 0 has the entries that some edit changes, and each later one those that differ from the build before. Live
 * edits need watchable code, so build 0 then has its code too, and such a tape also fits a game that has none. */
#include "runtime/playtest/tape.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/world/identity.h"

#define FORMAT_ENTRY ":replay"
#define PLAY_ENTRY ":play"
#define FORMAT "1"

/* The step, kind, key, point and bytes. */
#define INPUT "(uqqdday)"
#define INPUT_PARTS "(uqqdd@ay)"
/* The step, the runner, and the entries that the build no longer has. */
#define EDIT "(utas)"
/* The identity of build 0, seed, budget, scene, saves, steps, hashes, input and edits. */
#define PLAY "(a{ss}txssuata" INPUT "a" EDIT ")"
#define PLAY_PARTS "(@a{ss}txssu@at@a" INPUT "@a" EDIT ")"

/* Takes the variant. */
static GVariant *swap_unless_little_endian(GVariant *variant) {
    g_autoptr(GVariant) own = g_variant_ref_sink(variant);
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer(&own) : g_variant_byteswap(own);
}

/* Writing */

static void store_entry(RnPackage *file, unsigned build, const RnPackage *package, const char *name) {
    g_autofree char *entry = g_strdup_printf("%u/%s", build, name);
    if (rn_package_get(package, name))
        rn_package_set(file, entry, rn_package_get(package, name));
}

/* Gives the names of the entries that have gone. */
static GVariant *store_changes(RnPackage *file, unsigned build, const RnPackage *first, const RnPackage *before,
                               const RnPackage *after) {
    g_autoptr(GPtrArray) names = rn_package_list(before), gone = g_ptr_array_new();
    g_ptr_array_extend_and_steal(names, rn_package_list(after));
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        bool differs = rn_package_differs(before, after, name);
        if (differs || *name == ':')
            store_entry(file, 0, first, name);
        if (differs)
            store_entry(file, build, after, name);
        if (!rn_package_get(after, name))
            g_ptr_array_add(gone, (char *)name);
    }
    return g_variant_new_strv((const char *const *)gone->pdata, gone->len);
}

static GVariant *store_edits(RnPackage *file, RnRecording *recording) {
    const RnPackage *first = rn_recording_outset(recording)->package, *before = first;
    GVariantBuilder edits;
    RnRecordedEdit edit;
    g_variant_builder_init(&edits, G_VARIANT_TYPE("a" EDIT));
    for (unsigned i = 0; rn_recording_get_edit(recording, i, &edit); i++, before = edit.package)
        g_variant_builder_add(&edits, "(ut@as)", edit.step, (guint64)edit.runner.bits,
                              store_changes(file, i + 1, first, before, edit.package));
    return g_variant_builder_end(&edits);
}

static GVariant *store_input(RnRecording *recording) {
    GVariantBuilder inputs;
    RnRecordedInput input;
    g_variant_builder_init(&inputs, G_VARIANT_TYPE("a" INPUT));
    for (unsigned i = 0; rn_recording_get_input(recording, i, &input); i++) {
        size_t size = 0;
        const void *bytes = input.event.bytes ? g_bytes_get_data(input.event.bytes, &size) : NULL;
        g_variant_builder_add(&inputs, INPUT_PARTS, input.step, (int)input.event.kind, (int)input.event.key,
                              input.event.point.x, input.event.point.y,
                              g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1));
    }
    return g_variant_builder_end(&inputs);
}

GBytes *rn_tape_write(const RnTape *tape) {
    const RnOutset *outset = rn_recording_outset(tape->recording);
    g_autoptr(RnPackage) file = rn_package_new();
    g_autoptr(GVariant) identity = rn_identity_new(outset->package);
    g_autoptr(GVariant) play = swap_unless_little_endian(g_variant_new(
        PLAY_PARTS, identity, outset->seed, outset->budget, tape->scene, outset->saves,
        rn_recording_length(tape->recording),
        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, tape->hashes->data, tape->hashes->len, sizeof(guint64)),
        store_input(tape->recording), store_edits(file, tape->recording)));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(play), format = g_bytes_new_static(FORMAT, strlen(FORMAT));
    rn_package_set(file, FORMAT_ENTRY, format);
    rn_package_set(file, PLAY_ENTRY, bytes);
    return rn_package_write(file);
}

/* Reading */

static void *refuse(GError **error, RnTapeError code, const char *message) {
    g_set_error_literal(error, RN_TAPE_ERROR, (int)code, message);
    return NULL;
}

static void *refuse_damaged(GError **error) {
    return refuse(error, RN_TAPE_ERROR_DAMAGED,
                  _("This replay is damaged or was cut short, or the file is not a replay. Copy or save it again."));
}

static GVariant *read_play(GBytes *bytes, RnPackage **file, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) known = g_bytes_new_static(FORMAT, strlen(FORMAT));
    *file = rn_package_read(bytes, &cause);
    GBytes *format = *file ? rn_package_get(*file, FORMAT_ENTRY) : NULL;
    if (g_error_matches(cause, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_NEWER) || (format && !g_bytes_equal(format, known)))
        return refuse(error, RN_TAPE_ERROR_NEWER, _("This replay has a newer format. Update Runnel."));
    if (*file && rn_package_get(*file, RN_PACKAGE_MANIFEST))
        return refuse(error, RN_TAPE_ERROR_DAMAGED, _("This file is a game, not a replay."));
    if (!format || !rn_package_get(*file, PLAY_ENTRY))
        return refuse_damaged(error);
    g_autoptr(GVariant) play = swap_unless_little_endian(
        g_variant_new_from_bytes(G_VARIANT_TYPE(PLAY), rn_package_get(*file, PLAY_ENTRY), FALSE));
    return g_variant_is_normal_form(play) ? g_steal_pointer(&play) : refuse_damaged(error);
}

static void add_stored_entries(RnPackage *package, const RnPackage *file, unsigned build) {
    g_autofree char *prefix = g_strdup_printf("%u/", build);
    g_autoptr(GPtrArray) names = rn_package_list(file);
    for (unsigned i = 0; i < names->len; i++)
        if (g_str_has_prefix(names->pdata[i], prefix))
            rn_package_set(package, (char *)names->pdata[i] + strlen(prefix), rn_package_get(file, names->pdata[i]));
}

/* What the file lacks is taken from the game. */
static RnPackage *restore_first_build(const RnPackage *file, const RnPackage *game, GVariant *identity) {
    RnPackage *package = rn_package_new();
    GVariantIter iter;
    const char *name;
    g_variant_iter_init(&iter, identity);
    while (g_variant_iter_next(&iter, "{&s&s}", &name, NULL))
        if (rn_package_get(game, name))
            rn_package_set(package, name, rn_package_get(game, name));
    add_stored_entries(package, file, 0);
    return package;
}

static RnPackage *restore_edited_build(const RnPackage *file, unsigned build, const RnPackage *before,
                                       const char *const *gone) {
    RnPackage *package = rn_package_new();
    g_autoptr(GPtrArray) names = rn_package_list(before);
    for (unsigned i = 0; i < names->len; i++)
        if (!g_strv_contains(gone, names->pdata[i]))
            rn_package_set(package, names->pdata[i], rn_package_get(before, names->pdata[i]));
    add_stored_entries(package, file, build);
    return package;
}

/* Of RnPackage: build 0, and then the edits'. */
static GPtrArray *restore_builds(const RnPackage *file, RnPackage *game, GVariant *identity, GVariant *edits) {
    GPtrArray *builds = g_ptr_array_new_with_free_func((GDestroyNotify)rn_package_unref);
    unsigned count = g_variant_n_children(edits);
    g_ptr_array_add(builds, count > 0 ? restore_first_build(file, game, identity) : rn_package_ref(game));
    for (unsigned i = 0; i < count; i++) {
        g_autofree const char **gone = NULL;
        g_variant_get_child(edits, i, "(ut^a&s)", NULL, NULL, &gone);
        g_ptr_array_add(builds, restore_edited_build(file, i + 1, builds->pdata[i], gone));
    }
    return builds;
}

static char *compare_build(GVariant *recorded, const RnPackage *package) {
    g_autoptr(GVariant) present = rn_identity_new(package);
    return rn_identity_compare(recorded, present);
}

/* A project that was edited in play is no longer as it was at the start, so any of the builds will do. */
static bool check_game(const GPtrArray *builds, GVariant *identity, const RnPackage *game, GError **error) {
    g_autofree char *cause = compare_build(identity, builds->pdata[0]);
    g_autoptr(GVariant) present = !cause && builds->len > 1 ? rn_identity_new(game) : NULL;
    for (unsigned i = builds->len; present && i-- > 0;) {
        g_autoptr(GVariant) recorded = rn_identity_new(builds->pdata[i]);
        g_autofree char *difference = rn_identity_compare(recorded, present);
        if (!difference)
            return true;
        cause = cause ? cause : g_steal_pointer(&difference);
    }
    if (cause)
        g_set_error(error, RN_TAPE_ERROR, RN_TAPE_ERROR_OTHER_BUILD,
                    _("This replay is of a different build of the game. %s"), cause);
    return !cause;
}

static bool reach_step(RnRecording *recording, unsigned step, unsigned steps) {
    if (step >= steps || step < rn_recording_length(recording))
        return false;
    while (rn_recording_length(recording) < step)
        rn_recording_end_step(recording);
    return true;
}

static unsigned step_at(GVariant *array, size_t index) {
    unsigned step = G_MAXUINT;
    g_autoptr(GVariant) item = index < g_variant_n_children(array) ? g_variant_get_child_value(array, index) : NULL;
    if (item)
        g_variant_get_child(item, 0, "u", &step);
    return step;
}

/* Returns false if something is out of order, or is no input. */
static bool restore_steps(RnRecording *recording, unsigned steps, GVariant *inputs, GVariant *edits,
                          const GPtrArray *builds) {
    size_t input = 0, edit = 0;
    while (input < g_variant_n_children(inputs) || edit < g_variant_n_children(edits)) {
        unsigned input_step = step_at(inputs, input), edit_step = step_at(edits, edit);
        if (!reach_step(recording, MIN(input_step, edit_step), steps))
            return false;
        if (edit_step <= input_step) {
            guint64 runner;
            g_variant_get_child(edits, edit++, EDIT, NULL, &runner, NULL);
            rn_recording_add_edit(recording, builds->pdata[edit], rn_handle_new(runner));
        } else {
            guint16 kind, key;
            RnVec2 point;
            g_autoptr(GVariant) data = NULL;
            g_variant_get_child(inputs, input++, INPUT_PARTS, NULL, &kind, &key, &point.x, &point.y, &data);
            g_autoptr(GBytes) bytes = kind == RN_INPUT_NETWORK ? g_variant_get_data_as_bytes(data) : NULL;
            const RnInputEvent event = {kind, key, point, bytes};
            if (!rn_input_event_is_sound(event))
                return false;
            rn_recording_add_input(recording, &event, 1);
        }
    }
    if (!reach_step(recording, steps - 1, steps))
        return false;
    rn_recording_end_step(recording);
    return true;
}

RnTape *rn_tape_read(GBytes *bytes, RnPackage *game, GError **error) {
    g_autoptr(RnPackage) file = NULL;
    g_autoptr(GVariant) play = read_play(bytes, &file, error);
    if (!play)
        return NULL;
    g_autoptr(GVariant) identity = NULL, hashes = NULL, inputs = NULL, edits = NULL;
    g_autoptr(RnTape) tape = g_memdup2(&(RnTape){.hashes = g_array_new(FALSE, FALSE, sizeof(guint64))}, sizeof *tape);
    g_autofree char *saves_text = NULL;
    RnWorldOptions options = {0};
    unsigned steps;
    g_variant_get(play, PLAY_PARTS, &identity, &options.seed, &options.budget, &tape->scene, &saves_text, &steps,
                  &hashes, &inputs, &edits);
    size_t hash_count;
    const void *stored_hashes = g_variant_get_fixed_array(hashes, &hash_count, sizeof(guint64));
    g_array_append_vals(tape->hashes, stored_hashes, hash_count);
    g_autoptr(JsonNode) saves = rn_json_parse(saves_text, NULL, NULL, NULL);
    options.scene = tape->scene;
    options.saves = rn_json_as_object(saves);
    if (!options.saves || steps > G_MAXINT || hash_count != rn_tape_hash_count(steps))
        return refuse_damaged(error);

    g_autoptr(GPtrArray) builds = restore_builds(file, game, identity, edits);
    if (!check_game(builds, identity, game, error))
        return NULL;
    tape->recording = rn_recording_new(builds->pdata[0], &options);
    return restore_steps(tape->recording, steps, inputs, edits, builds) ? g_steal_pointer(&tape)
                                                                        : refuse_damaged(error);
}

RnTape *rn_tape_open(const char *path, RnPackage *game, GError **error) {
    g_autoptr(GBytes) bytes = rn_read_file(path, error);
    RnTape *tape = bytes ? rn_tape_read(bytes, game, error) : NULL;
    if (!tape) {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", name);
    }
    return tape;
}
