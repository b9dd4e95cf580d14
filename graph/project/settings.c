#include "graph/project/settings.h"

#include "runtime/schema/buses.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"
#include "runtime/schema/stage.h"

/* Parts of the parameters that the project and each scene have for their stage. */
#define STAGE_LENGTH .type = &rn_type_number, .unit = RN_UNIT_PIXELS, .minimum = 1, .maximum = RN_MAX_IMAGE_SIDE
#define STAGE_WIDTH STAGE_LENGTH, .default_number = RN_DEFAULT_STAGE_WIDTH
#define STAGE_HEIGHT STAGE_LENGTH, .default_number = RN_DEFAULT_STAGE_HEIGHT

const RnParameter rn_project_parameters[] = {
    {.id = "name", .label = N_("Name"), .help = N_("The title of the game’s window."), .type = &rn_type_text},
    {.id = "icon",
     .label = N_("Icon"),
     .help = N_("A square image looks best."),
     .type = &rn_type_asset,
     .hint = RN_HINT_IMAGE},
    {.id = "startScene",
     .label = N_("Start Scene"),
     .help = N_("Where the game begins."),
     .type = &rn_type_asset,
     .hint = RN_HINT_SCENE},
    {"language", N_("Language"), N_("What it starts in, unless it has the player’s. Tables in locale/ add languages."),
     &rn_type_text, .hint = RN_HINT_LANGUAGE},
    {.id = "width", .label = N_("Stage Width"), STAGE_WIDTH},
    {.id = "height", .label = N_("Stage Height"), STAGE_HEIGHT},
    {.id = "globals",
     .label = N_("Global Graphs"),
     .help = N_("Graphs that start first and outlive scenes, each under the name that other graphs know it by."),
     .type = RN_MAP_OF(&rn_type_text)},
    {.id = "input",
     .label = N_("Input Actions"),
     .help = N_("The keys of each action. One with a built-in action’s name replaces it."),
     .type = RN_MAP_OF(RN_LIST_OF(&rn_type_text))},
    {.id = "layers",
     .label = N_("Collision Layers"),
     .help = N_("Each collider is on one layer. Two touch only if each collides with the other’s."),
     .type = RN_LIST_OF(&rn_type_text)},
    {.id = "include",
     .label = N_("Extra Files"),
     .help = N_("Files to ship although no scene or graph names them."),
     .type = RN_LIST_OF(&rn_type_asset)},
    {"fullscreen", N_("Start in Full Screen"), N_("F11 goes back to a window."), &rn_type_bool},
    {"pauseUnfocused", N_("Pause in the Background"), N_("Holds the game while another window has the focus."),
     &rn_type_bool},
    {"id", N_("App ID"), N_("Your domain backwards, then the game. Saved games are kept under it."), &rn_type_text},
    {"author", N_("Author"), N_("Who made the game."), &rn_type_text},
    {"summary", N_("Summary"), N_("A few words, with no full stop."), &rn_type_text},
    {"description", N_("Description"), N_("Each line is a paragraph."), &rn_type_text, .hint = RN_HINT_MULTILINE},
    {"version", N_("Version"), N_("Software centres show it once it has a date."), &rn_type_text},
    {"releaseDate", N_("Release Date"), N_("The year, month and day."), &rn_type_text},
    {"license", N_("Licence"), N_("Its SPDX name, such as MIT."), &rn_type_text},
    {"website", N_("Website"), N_("The game’s own page."), &rn_type_text},
    {"screenshots", N_("Screenshots"), N_("The web addresses of pictures of the game."), RN_LIST_OF(&rn_type_text)},
    {0},
};

const RnParameter *rn_project_parameter(const char *id) {
    const RnParameter *parameter = rn_project_parameters;
    while (parameter->id && !g_str_equal(parameter->id, id))
        parameter++;
    g_assert(parameter->id);
    return parameter;
}

JsonNode *rn_project_setting(const RnProject *project, const char *id) {
    JsonObject *settings = rn_project_settings(project)->json;
    return settings ? json_object_get_member(settings, id) : NULL;
}

static double side_of_stage(const RnProject *project, const char *id) {
    const RnParameter *about = rn_project_parameter(id);
    JsonNode *typed = rn_project_setting(project, id);
    g_autofree char *problem = NULL;
    g_autoptr(JsonNode) clean = typed ? rn_literal_clean(about, typed, &problem) : NULL;
    return clean ? CLAMP(json_node_get_double(clean), about->minimum, about->maximum) : about->default_number;
}

RnVec2 rn_project_stage_size(const RnProject *project) {
    return (RnVec2){side_of_stage(project, "width"), side_of_stage(project, "height")};
}

GPtrArray *rn_project_layers(const RnProject *project) {
    GPtrArray *names = g_ptr_array_new();
    g_ptr_array_add(names, (char *)RN_DEFAULT_LAYER);
    JsonArray *typed = rn_json_as_array(rn_project_setting(project, "layers"));
    for (unsigned i = 0; typed && i < json_array_get_length(typed) && names->len < RN_MAX_LAYERS; i++) {
        const char *name = rn_json_as_string(json_array_get_element(typed, i));
        if (name && *name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)name);
    }
    return names;
}

bool rn_project_has_bus(const RnProject *project, const char *name) {
    RnBuses buses;
    rn_buses_read(&buses, rn_project_setting(project, RN_KEY_BUSES));
    return rn_buses_find(&buses, name) >= 0;
}

bool rn_project_has_layer(const RnProject *project, const char *name) {
    g_autoptr(GPtrArray) names = rn_project_layers(project);
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

/* Scenes */

const RnParameter rn_scene_parameters[] = {
    {.id = "width", .label = N_("Width"), STAGE_WIDTH},
    {.id = "height", .label = N_("Height"), STAGE_HEIGHT},
    {.id = "gravity",
     .label = N_("Gravity"),
     .type = &rn_type_vec2,
     .unit = RN_UNIT_PIXELS_PER_SECOND_SQUARED,
     .default_text = "[0, " G_STRINGIFY(RN_DEFAULT_GRAVITY) "]"},
    {.id = "background", .label = N_("Background"), .type = &rn_type_color, .default_text = RN_DEFAULT_BACKGROUND},
    {.id = "grid",
     .label = N_("Grid"),
     .help = N_("What objects snap to on the stage."),
     STAGE_LENGTH,
     .default_number = 16},
    {0},
};

JsonNode *rn_scene_setting(const RnProject *project, const RnDocument *scene, const char *id) {
    const RnParameter *about = rn_scene_parameters;
    while (!g_str_equal(about->id, id))
        about++;
    JsonNode *typed = scene->kind == RN_FILE_SCENE ? json_object_get_member(scene->json, id) : NULL;
    JsonNode *clean = typed ? rn_literal_clean(about, typed, NULL) : NULL;
    if (clean && rn_parameter_has_range(about))
        json_node_set_double(clean, CLAMP(json_node_get_double(clean), about->minimum, about->maximum));
    if (clean)
        return clean;
    RnVec2 size = rn_project_stage_size(project);
    return g_str_equal(id, "width")    ? rn_json_new_number(size.x)
           : g_str_equal(id, "height") ? rn_json_new_number(size.y)
                                       : rn_literal_default(about);
}
