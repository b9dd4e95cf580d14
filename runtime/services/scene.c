/* Scene: changing scenes, and the stage's settings. */
#include "runtime/net/mirror.h"
#include "runtime/services/passage.h"
#include "runtime/world/state.h"

static RnScene *scene_of(void *world) {
    return &((RnWorld *)world)->scene;
}

static RnScenePassage *passage_of(const RnWorld *world) {
    return rn_world_service(world, &rn_scene_service);
}

static RnValue get_name(void *world) {
    const char *path = scene_of(world)->path, *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *ending = g_strrstr(name, ".scene.json") ?: name + strlen(name);
    return RN_TEXT(rn_text_new(&((RnWorld *)world)->heap, name, (size_t)(ending - name)));
}

static RnValue get_path(void *world) {
    return RN_TEXT(rn_text_from_string(&((RnWorld *)world)->heap, scene_of(world)->path));
}

static RnValue get_width(void *world) {
    return RN_NUMBER(scene_of(world)->size.x);
}

static RnValue get_height(void *world) {
    return RN_NUMBER(scene_of(world)->size.y);
}

static void change(RnCall *call) {
    const RnSceneTemplate *next = rn_call_template(call, false);
    if (!next)
        return;
    scene_of(call->context)->next = next;
    rn_passage_abandon(passage_of(call->context));
}

static void reload(RnCall *call) {
    RnScene *scene = scene_of(call->context);
    g_autoptr(GError) error = NULL;
    scene->next = rn_template_get(call->context, scene->path, false, &error);
    if (error)
        rn_world_fail(call->context, "%s", error->message);
    rn_passage_abandon(passage_of(call->context));
}

static void exists(RnCall *call) {
    const char *path = rn_text_string(call->args[0].text);
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    call->results[0] =
        RN_BOOL(g_str_has_suffix(path, ".scene.json") && rn_package_get(((RnWorld *)call->context)->package, path));
}

/* Transitions and loading */

/* `look` has the arguments for the style, duration and colour. */
static void begin_passage(RnCall *call, const char *loading_scene, double least_seconds, const RnValue *look) {
    g_autoptr(GError) error = NULL;
    if (!rn_call_check_finite(call) || !rn_call_template(call, false))
        return;
    if (loading_scene && !rn_template_get(call->context, loading_scene, false, &error))
        rn_world_fail(call->context, "%s", error->message);
    else
        rn_passage_begin(passage_of(call->context), call->context,
                         &(RnPassagePlan){rn_text_string(call->args[0].text), loading_scene, least_seconds,
                                          (RnCurtainStyle)look[0].number, rn_color_from_number(look[2].number),
                                          look[1].number});
}

static void transition(RnCall *call) {
    begin_passage(call, NULL, 0, call->args + 1);
}

static void load(RnCall *call) {
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[1].text));
    begin_passage(call, rn_text_string(call->args[1].text), call->args[2].number, call->args + 3);
}

static void preload(RnCall *call) {
    if (rn_call_template(call, false))
        rn_preloads_add(passage_of(call->context)->preloads, call->context, rn_text_string(call->args[0].text));
}

static void preload_progress(RnCall *call) {
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    call->results[0].number =
        rn_preloads_progress(passage_of(call->context)->preloads, rn_text_string(call->args[0].text));
}

const char *rn_world_take_preloaded_image(RnWorld *world) {
    return rn_preloads_take_image(passage_of(world)->preloads);
}

static RnValue get_changing(void *world) {
    return RN_BOOL(passage_of(world)->phase != RN_PASSAGE_NONE);
}

static RnValue get_target(void *world) {
    return RN_TEXT(rn_text_from_string(&((RnWorld *)world)->heap, passage_of(world)->target));
}

static RnValue get_progress(void *world) {
    return RN_NUMBER(rn_passage_progress(passage_of(world)));
}

static void init(RnWorld *world, void *passage) {
    rn_passage_init(passage);
}

static void tick(RnWorld *world, void *passage) {
    if (world->time.advancing & 1u << RN_CLOCK_REAL && rn_passage_advance(passage, world))
        rn_service_emit(world, &rn_scene_service, RN_SCENE_TRANSITION_ENDED, NULL);
}

static void draw(const RnWorld *world, const void *passage, RnDisplayList *list, double blend) {
    rn_passage_draw(passage, world, list, blend);
}

static void mirror(RnWorld *world, void *passage, RnMirror *mirror) {
    RnCurtain *curtain = &((RnScenePassage *)passage)->curtain;
    rn_mirror_number(mirror, &curtain->cover, 0, 1);
    curtain->style = rn_mirror_count(mirror, curtain->style, RN_CURTAIN_CIRCLE);
    curtain->color = rn_mirror_count(mirror, curtain->color, G_MAXUINT32);
    rn_mirror_flag(mirror, &curtain->is_opening);
}

static guint64 hash_state(RnWorld *world, const void *passage, guint64 hash) {
    return rn_passage_hash(passage, hash);
}

static void free_state(RnWorld *world, void *passage) {
    rn_passage_clear(passage);
}

#define SCENE(id, label) \
    { id, label, NULL, &rn_type_asset, .hint = RN_HINT_SCENE }
#define LOOK                                                                                     \
    {"style", N_("Style"), NULL, &rn_type_text, .choices = RN_CURTAIN_CHOICES},                  \
        {"duration",           N_("Duration"),  N_("To cover the screen and uncover it again."), \
         &rn_type_number,      RN_UNIT_SECONDS, .maximum = 60,                                   \
         .default_number = 0.6},                                                                 \
    {                                                                                            \
        "color", N_("Colour"), NULL, &rn_type_color, .default_text = "#000000"                   \
    }

static const RnParameter one_scene[] = {SCENE("scene", N_("Scene")), {0}};

static const RnField fields[] = {
    {{"path", N_("Current Scene"), N_("The file of the scene that is playing."), &rn_type_asset, .hint = RN_HINT_SCENE},
     .output = true,
     .get = get_path},
    {{"name", N_("Scene Name"), N_("That file’s name, without its folder and ending."), &rn_type_text},
     .output = true,
     .get = get_name},
    {{"width", N_("Stage Width"), N_("The width of the stage."), &rn_type_number, RN_UNIT_PIXELS},
     .output = true,
     .get = get_width},
    {{"height", N_("Stage Height"), N_("The height of the stage."), &rn_type_number, RN_UNIT_PIXELS},
     .output = true,
     .get = get_height},
    {{"gravity", N_("Gravity"), N_("How rigid bodies fall."), &rn_type_vec2, RN_UNIT_PIXELS_PER_SECOND_SQUARED},
     .offset = offsetof(RnWorld, scene.gravity)},
    {{"background", N_("Background"), N_("The colour behind everything."), &rn_type_color},
     .offset = offsetof(RnWorld, scene.background)},
    {{"changing", N_("Scene Is Changing"), N_("Whether a transition or a loading screen is under way."), &rn_type_bool},
     .output = true,
     .get = get_changing},
    {{"loadingTarget", N_("Loading Target"), N_("The scene that that leads to, until it is entered."), &rn_type_asset,
      .hint = RN_HINT_SCENE},
     .output = true,
     .get = get_target},
    {{"loadingProgress", N_("Loading Progress"),
      N_("How far a loading screen has come, from 0 to 1. It goes no faster than its minimum time."), &rn_type_number},
     .output = true,
     .get = get_progress},
    {{0}},
};

static const RnMember members[] = {
    {"change", N_("Change Scene"), N_("Goes to another scene at the end of this tick. Global graphs carry on."),
     "load level next", .parameters = one_scene, .call = change},
    {"reload", N_("Reload Scene"), N_("Starts the scene again at the end of this tick. Global graphs carry on."),
     "restart reset level", .call = reload},
    {"transition", N_("Change Scene With Transition"),
     N_("Covers the screen, goes to another scene once that is loaded, and uncovers it. It goes on in a pause."),
     "level next fade wipe circle iris", .parameters = RN_PARAMETERS(SCENE("scene", N_("Scene")), LOOK),
     .call = transition},
    {"load", N_("Change Scene With Loading Screen"), N_("Shows one scene while another loads, and then goes to that."),
     "level next progress",
     .parameters = RN_PARAMETERS(SCENE("scene", N_("Scene")), SCENE("loadingScene", N_("Loading Scene")),
                                 {"minimumTime", N_("Minimum Time"), NULL, &rn_type_number, RN_UNIT_SECONDS,
                                  .maximum = 3600, .default_number = 1},
                                 LOOK),
     .call = load},
    {"preload", N_("Preload Scene"), N_("Loads a scene’s images and sounds, a few in each tick, while play goes on."),
     "level ahead", .flags = RN_MEMBER_HARMLESS, one_scene, .call = preload},
    {"preloadProgress", N_("Preload Progress"), N_("How much of a scene has been preloaded, from 0 to 1."), "loading",
     RN_MEMBER_VALUE, .parameters = one_scene,
     .results = RN_PARAMETERS({"progress", N_("Progress"), NULL, &rn_type_number}), .call = preload_progress},
    {"exists", N_("Scene Exists"),
     N_("Whether the game has a scene at a path, such as one that a graph has worked out."), "level next has file",
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS({"path", N_("Path"), NULL, &rn_type_text}), .call = exists},
    {0},
};

static const RnEvent events[] = {
    [RN_SCENE_ENTERED] = {"entered", N_("Scene Entered"), N_("A scene has begun, and its objects have started."),
                          "loaded changed level", one_scene},
    [RN_SCENE_TRANSITION_ENDED] = {"transitionEnded", N_("Transition Ended"),
                                   N_("The screen is uncovered again, on the new scene."), "fade"},
    {0},
};

const RnDescriptor rn_scene_service = {
    .id = "Scene",
    .label = N_("Scene"),
    .help = N_("The scene that is playing, and going to another."),
    .category = N_("Scene"),
    .icon = "video-display-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_SHARED,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(RnScenePassage),
    .service_hooks =
        &(const RnServiceHooks){
            .init = init, .tick = tick, .draw = draw, .hash = hash_state, .mirror = mirror, .free = free_state},
};
