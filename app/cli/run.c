/* The commands that load a target into a world. */
#include "app/cli/cli.h"
#include "graph/build/playtest.h"
#include "runtime/audio/wav.h"
#include "runtime/catalog.h"
#include "runtime/net/arguments.h"
#include "runtime/net/room.h"
#include "runtime/playtest/video.h"
#include "runtime/render/renderer.h"
#include "runtime/saves/save-file.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#define NOT_GIVEN G_MININT64

enum {
    DEFAULT_TICKS = 600,
    OWN_OPTION_COUNT = 8,
};

static void print_line(void *context, const char *text) {
    puts(text);
}

static void print_problem(void *context, const RnDiagnostic *diagnostic) {
    rn_cli_print_problem(diagnostic);
}

/* Gives NULL after printing why not. `saves` may be NULL. */
static RnWorld *load_world(const char *target, RnPackage *package, guint64 seed, gint64 budget, JsonObject *saves) {
    RnWorldOptions options = {
        .seed = seed, .budget = budget, .saves = saves, .print = print_line, .report = print_problem};
    g_autoptr(GError) error = NULL;
    RnWorld *world = rn_world_new(package, rn_builtin_catalog(), &options, &error);
    if (!world)
        fprintf(stderr, "%s: %s\n", target, error->message);
    return world;
}

bool rn_cli_can_play(const char *target, RnPackage *package) {
    g_autoptr(RnWorld) world = load_world(target, package, 0, RN_DEFAULT_BUDGET, NULL);
    return world && rn_world_error_count(world) == 0;
}

RnExit rn_cli_check(RnInvocation *invocation) {
    if (!rn_cli_parse(invocation, NULL))
        return RN_EXIT_USAGE;
    const char *target = invocation->operands[0];
    g_autoptr(RnProject) project = rn_project_open(target, NULL);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package =
        project ? rn_build(project, rn_builtin_catalog(), NULL, problems) : rn_cli_load(target, RN_SEVERITY_WARNING);
    if (project)
        rn_check_playtests(project, rn_builtin_catalog(), problems);
    rn_cli_print_problems(problems, RN_SEVERITY_WARNING);
    bool can_play = package && rn_cli_can_play(target, package);
    return can_play && rn_diagnostics_count(problems, RN_SEVERITY_ERROR) == 0 ? RN_EXIT_FINE : RN_EXIT_ERRORS;
}

typedef struct {
    gint64 ticks, seed, budget; /* Each is NOT_GIVEN until an option says. */
    char *screenshot, *sound, *replay, *user_data;
    gboolean hash;
    RnNetworkArguments network;
} Request;

static void clear_request(Request *request) {
    g_free(request->screenshot);
    g_free(request->sound);
    g_free(request->replay);
    g_free(request->user_data);
    rn_network_arguments_clear(&request->network);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static gint64 given_or(gint64 value, gint64 fallback) {
    return value == NOT_GIVEN ? fallback : value;
}

/* These two do nothing unless the sound was asked for. */
static bool begin_sound(const Request *request, RnWorld *world, RnWav **wav, GError **error) {
    *wav = request->sound ? rn_wav_begin(world, request->sound, error) : NULL;
    return *wav || !request->sound;
}

static bool add_sound(RnWav *wav, GError **error) {
    return !wav || rn_wav_add_tick(wav, error);
}

static RnExit conclude(const Request *request, RnWorld *world, RnWav *wav) {
    if (request->hash)
        printf("%016" G_GINT64_MODIFIER "x\n", rn_world_hash(world));
    g_autoptr(GError) error = NULL;
    if (request->screenshot && !rn_world_write_screenshot(world, request->screenshot, &error))
        return rn_cli_fail(error);
    if (wav && !rn_wav_finish(wav, &error))
        return rn_cli_fail(error);
    return rn_world_error_count(world) > 0 ? RN_EXIT_ERRORS : RN_EXIT_FINE;
}

static void print_complaint(void *has_complained, const char *message) {
    fprintf(stderr, "%s\n", message);
    *(bool *)has_complained = true;
}

/* Other machines keep real time, so a game that is in a room has to. It does not hurry to make up for a long tick. */
static void keep_pace(const RnNetwork *network, gint64 *due) {
    const gint64 tick = G_TIME_SPAN_SECOND / RN_TICKS_PER_SECOND;
    if (!rn_network_state(network).is_open)
        return;
    fflush(stdout);
    gint64 now = g_get_monotonic_time();
    *due = MAX(*due + tick, now - 4 * tick);
    if (*due > now)
        g_usleep(*due - now);
}

static bool play(const Request *request, RnWorld *world, RnWav *wav, GError **error) {
    const RnNetworkOptions options = rn_network_arguments_options(&request->network);
    g_autoptr(RnNetwork) network = rn_network_new(world, &options);
    rn_network_arguments_apply(&request->network, network, world);
    const char *failure = NULL;
    gint64 due = g_get_monotonic_time();
    for (gint64 left = given_or(request->ticks, DEFAULT_TICKS); left >= 0 && !rn_world_is_over(world) && !failure;
         left--) {
        failure = rn_network_arguments_failure(&request->network, network);
        if (!failure || rn_world_status(world) == RN_STATUS_JOINED)
            rn_world_step(world);
        rn_network_serve(network);
        if (!add_sound(wav, error))
            return false;
        keep_pace(network, &due);
    }
    if (failure)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, failure);
    return !failure;
}

/* Unless it is given a folder, saves start empty and are not kept, so that equal runs give equal results. */
static RnExit run_afresh(const Request *request, const char *target, RnPackage *package) {
    bool has_complained = false;
    g_autoptr(RnSaveFile) file =
        request->user_data ? rn_save_file_new_for(request->user_data, package, print_complaint, &has_complained) : NULL;
    g_autoptr(JsonObject) before = file ? rn_save_file_read(file) : NULL;
    g_autoptr(RnWav) wav = NULL;
    g_autoptr(RnWorld) world = load_world(target, package, (guint64)given_or(request->seed, 0),
                                          given_or(request->budget, RN_DEFAULT_BUDGET), before);
    if (!world)
        return RN_EXIT_ERRORS;
    g_autoptr(GError) error = NULL;
    if (!begin_sound(request, world, &wav, &error) || !play(request, world, wav, &error))
        return rn_cli_fail(error);
    g_autoptr(JsonObject) after = file ? rn_world_take_saves(world) : NULL;
    if (after) {
        rn_save_file_put(file, after);
        rn_save_file_flush(file);
    }
    RnExit status = conclude(request, world, wav);
    return has_complained ? RN_EXIT_ERRORS : status;
}

static RnExit run_replay(const Request *request, RnPackage *package) {
    const RnWorldOptions listeners = {.print = print_line, .report = print_problem};
    g_autoptr(GError) error = NULL;
    g_autoptr(RnWav) wav = NULL;
    g_autoptr(RnTape) tape = rn_tape_open(request->replay, package, &error);
    g_autoptr(RnReplay) replay = tape ? rn_replay_new(tape->recording, rn_builtin_catalog(), &listeners, &error) : NULL;
    if (!replay || !begin_sound(request, replay->world, &wav, &error))
        return rn_cli_fail(error);
    unsigned length = rn_recording_length(tape->recording);
    gint64 last_tick = given_or(request->ticks, length - 1);
    /* A game that quits too soon is still taken to its next hash, which shows that. */
    do {
        if (!rn_tape_step(tape, replay, &error)) {
            g_prefix_error(&error, "%s: ", request->replay);
            return rn_cli_fail(error);
        }
        if (!add_sound(wav, &error))
            return rn_cli_fail(error);
    } while (replay->steps <= last_tick && (replay->steps < length || !rn_world_is_over(replay->world)));
    return conclude(request, replay->world, wav);
}

RnExit rn_cli_run(RnInvocation *invocation) {
    g_auto(Request) request = {NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};
    GOptionEntry options[] = {
        {"ticks", 0, 0, G_OPTION_ARG_INT64, &request.ticks,
         N_("How many ticks to play after the start (600, or all of a replay)"), "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &request.seed, N_("Chooses the random numbers (0)"), "N"},
        {"budget", 0, 0, G_OPTION_ARG_INT64, &request.budget, N_("Loop passes, calls and events in a tick (50000000)"),
         "N"},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &request.screenshot, N_("Draw the last tick"), "PNG"},
        {"sound", 0, 0, G_OPTION_ARG_FILENAME, &request.sound, N_("Mix all that is heard into a file"), "WAV"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &request.replay, N_("Play a replay that the editor saved"), N_("FILE")},
        {"user-data", 0, 0, G_OPTION_ARG_FILENAME, &request.user_data, N_("Keep save data in this folder"), N_("DIR")},
        {"hash", 0, 0, G_OPTION_ARG_NONE, &request.hash, N_("Print a hash of the final state as the last line"), NULL},
        [OWN_OPTION_COUNT + RN_NETWORK_ENTRY_COUNT] = {0},
    };
    rn_network_arguments_init(&request.network, options + OWN_OPTION_COUNT);
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    if (rn_network_arguments_check(&request.network))
        return rn_cli_misuse(invocation, rn_network_arguments_check(&request.network));
    if (request.replay && (request.network.port >= 0 || request.network.address))
        return rn_cli_misuse(invocation, _("A replay has its own record of the network."));
    if (given_or(request.ticks, 0) < 0 || given_or(request.budget, 1) < 1)
        return rn_cli_misuse(invocation, _("--ticks cannot be negative, and --budget must be at least 1."));
    if (request.screenshot && !g_str_has_suffix(request.screenshot, ".png"))
        return rn_cli_misuse(invocation, _("The screenshot’s name must end in .png."));
    if (request.sound && !g_str_has_suffix(request.sound, ".wav"))
        return rn_cli_misuse(invocation, _("The sound’s name must end in .wav."));
    if (request.replay && (request.seed != NOT_GIVEN || request.budget != NOT_GIVEN))
        return rn_cli_misuse(invocation, _("A replay has its own seed and budget."));
    if (request.replay && request.user_data)
        return rn_cli_misuse(invocation, _("A replay has its own save data."));

    const char *target = invocation->operands[0];
    g_autoptr(RnPackage) package = rn_cli_load(target, RN_SEVERITY_ERROR);
    if (!package)
        return RN_EXIT_ERRORS;
    return request.replay ? run_replay(&request, package) : run_afresh(&request, target, package);
}

RnExit rn_cli_render(RnInvocation *invocation) {
    g_autofree char *replay = NULL, *output = NULL;
    const GOptionEntry options[] = {
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &replay, N_("A replay that the editor saved"), N_("FILE")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The video to write"), N_("FILE.webm")},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    if (!replay || !output || !g_str_has_suffix(output, RN_VIDEO_SUFFIX))
        return rn_cli_misuse(invocation, _("Give --replay and its file, and -o and a name that ends in .webm."));
    g_autoptr(RnPackage) package = rn_cli_load(invocation->operands[0], RN_SEVERITY_ERROR);
    if (!package)
        return RN_EXIT_ERRORS;
    g_autoptr(GError) error = NULL;
    g_autoptr(RnTape) tape = rn_tape_open(replay, package, &error);
    bool is_rendered = tape && rn_tape_render(tape, rn_builtin_catalog(), output, (RnHeadway){0}, &error);
    return is_rendered ? RN_EXIT_FINE : rn_cli_fail(error);
}
