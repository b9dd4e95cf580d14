#include "ui/composition/posing.h"

#include "graph/edit/composition.h"
#include "graph/edit/nodes.h"
#include "graph/review/clean.h"
#include "graph/scene/assets.h"
#include "runtime/schema/literal.h"
#include "runtime/timeline/animation.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"

#include <string.h>

enum {
    MOST_LISTED_OBJECTS = 200
};

/* An object's vectors that files hold as two numbers. */
static const char *const pairs[][3] = {{"position", "x", "y"}, {"scale", "scaleX", "scaleY"}};

static const char *const *halves_of(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_str_equal(pairs[i][0], path))
            return pairs[i] + 1;
    return NULL;
}

/* The subject */

/* A NULL path stands for any timeline, or none. */
static bool plays(const RnSceneObject *object, const char *path) {
    g_autoptr(GPtrArray) timelines = rn_scene_object_list_assets(object, RN_HINT_TIMELINE);
    return path ? g_ptr_array_find_with_equal_func(timelines, path, g_str_equal, NULL) : timelines->len > 0;
}

RnSceneObject *rn_pose_subject(RnWorkspace *workspace) {
    RnSceneObject *selected = rn_workspace_selected_object(workspace);
    for (RnSceneObject *object = selected; object; object = object->parent)
        if (plays(object, NULL))
            return object;
    const RnSceneTree *tree = rn_workspace_tree(workspace);
    const RnDocument *timeline = rn_workspace_selection(workspace)->composition;
    for (unsigned i = 0; tree && timeline && i < tree->objects->len; i++)
        if (plays(rn_scene_tree_at(tree, i), timeline->path))
            return rn_scene_tree_at(tree, i);
    return selected;
}

static RnSceneObject *find_target(RnSceneObject *subject, const char *name) {
    for (unsigned i = subject && *name ? subject->index + 1 : UINT_MAX; subject && i < subject->end; i++)
        if (g_str_equal(rn_scene_object_title(rn_scene_tree_at(subject->tree, i)), name))
            return rn_scene_tree_at(subject->tree, i);
    return *name ? NULL : subject;
}

/* Values */

/* A field of an object in a scene. */
typedef struct {
    RnSceneObject *object; /* NULL if there is no such object, or it lacks the component. */
    char *component;
    const char *id;
    const char *const *halves;
} Place;

static Place find_place(RnSceneObject *subject, const RnKeyTrack *track) {
    const char *dot = strchr(track->path, '.');
    Place place = {find_target(subject, track->target), dot ? g_strndup(track->path, dot - track->path) : NULL,
                   dot ? dot + 1 : track->path, halves_of(track->path)};
    if (place.object && place.component && !rn_scene_object_has(place.object, place.component))
        place.object = NULL;
    return place;
}

static JsonNode *spell(const RnType *type, RnValue value) {
    if (type->kind == RN_TYPE_NUMBER)
        return rn_json_new_number(value.number);
    if (type->kind == RN_TYPE_COLOR) {
        g_autofree char *text = rn_color_to_string(rn_color_from_number(value.number));
        return rn_json_new_string(text);
    }
    return rn_vec2_to_literal(value.vec2);
}

/* What the scene says. */
static JsonNode *read_own(const Place *place) {
    RnValue both = {0};
    for (int i = 0; place->halves && i < 2; i++)
        both.slots[i].number =
            rn_scene_object_number(place->object, NULL, place->halves[i],
                                   rn_scene_object_field(place->object, NULL, place->halves[i])->about.default_number);
    const RnField *field = rn_scene_object_field(place->object, place->component, place->id);
    return place->halves ? spell(&rn_type_vec2, both)
           : field       ? rn_scene_object_read(place->object, place->component, &field->about)
                         : NULL;
}

static RnAnimation *read_timeline(RnWorkspace *workspace) {
    g_autoptr(GHashTable) assets = rn_id_set_new();
    return rn_animation_new(rn_json_new_object(rn_document_clean(rn_workspace_selection(workspace)->composition,
                                                                 rn_workspace_project(workspace),
                                                                 rn_workspace_scope(workspace), assets, NULL)));
}

static bool describe(RnWorkspace *workspace, unsigned index, RnParameter *about) {
    JsonObject *track = rn_composition_part(rn_workspace_selection(workspace)->composition, index);
    return track && rn_track_describe_value(rn_workspace_scope(workspace), track, about);
}

/* A number is the x of a vec2. */
static RnValue add_literal(const RnType *type, RnValue value, JsonNode *literal, double times) {
    const RnVec2 more = rn_literal_to_value(NULL, type, literal, NULL, NULL).vec2;
    return (RnValue){
        .vec2 = {value.vec2.x + more.x * times, type->kind == RN_TYPE_VEC2 ? value.vec2.y + more.y * times : 0}};
}

/* `own`, which may be NULL, is what a relative track is added to. */
static JsonNode *sample(const RnKeyTrack *track, const RnType *type, double frame, JsonNode *own) {
    if (!rn_type_glides(type))
        return rn_json_copy(rn_track_key_at(track, frame)->literal);
    RnValue value = rn_track_glide(track, type, frame);
    if (own && track->is_relative && rn_type_adds_up(type))
        value = add_literal(type, value, own, 1);
    return spell(type, value);
}

JsonNode *rn_pose_track_value(RnWorkspace *workspace, unsigned index) {
    RnParameter about;
    if (!describe(workspace, index, &about))
        return NULL;
    g_autoptr(RnAnimation) animation = read_timeline(workspace);
    const RnKeyTrack *track = &animation->tracks[index];
    if (track->key_count > 0)
        return sample(track, about.type, round(rn_workspace_selection(workspace)->frame), NULL);
    const Place place = find_place(rn_pose_subject(workspace), track);
    JsonNode *own = place.object && track->kind == RN_TRACK_FIELD && !track->is_relative ? read_own(&place) : NULL;
    g_free(place.component);
    return own ? own : rn_literal_default(&about);
}

void rn_pose_rebase_keys(RnWorkspace *workspace, RnEdit edit, unsigned index, bool to_relative) {
    RnParameter about;
    if (!describe(workspace, index, &about) || !rn_type_adds_up(about.type))
        return;
    g_autoptr(RnAnimation) animation = read_timeline(workspace);
    const RnKeyTrack *track = &animation->tracks[index];
    const Place place = find_place(rn_pose_subject(workspace), track);
    g_autoptr(JsonNode) own = place.object && track->is_relative != to_relative ? read_own(&place) : NULL;
    for (unsigned i = 0; own && i < track->key_count; i++) {
        g_autoptr(JsonNode) value =
            spell(about.type, add_literal(about.type, track->keys[i].glide, own, to_relative ? -1 : 1));
        rn_edit_set_key(edit, rn_composition_part(edit.document, index), track->keys[i].frame, value, NULL);
    }
    g_free(place.component);
}

/* The stage */

bool rn_pose_is_shown(RnWorkspace *workspace) {
    const RnSelection *selection = rn_workspace_selection(workspace);
    return selection->focus == RN_FOCUS_COMPOSITION && selection->composition->kind == RN_FILE_TIMELINE;
}

static void add_changes(GArray *changes, const Place *place, const RnKeyTrack *track, const RnType *type,
                        double frame) {
    g_autoptr(JsonNode) own = read_own(place);
    g_autoptr(JsonNode) literal = sample(track, type, frame, own);
    for (unsigned i = 0; place->halves && i < 2; i++)
        rn_field_changes_add(changes, place->object, NULL, place->halves[i],
                             json_array_dup_element(json_node_get_array(literal), i));
    if (!place->halves)
        rn_field_changes_add(changes, place->object, place->component, place->id, g_steal_pointer(&literal));
}

void rn_pose_try(RnWorkspace *workspace, RnSceneTree *tree) {
    RnSceneObject *subject = rn_pose_subject(workspace);
    g_autoptr(RnAnimation) animation = read_timeline(workspace);
    g_autoptr(GArray) changes = rn_field_changes_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < animation->track_count; i++) {
        const RnKeyTrack *track = &animation->tracks[i];
        const Place place = find_place(subject, track);
        RnParameter about;
        g_ptr_array_add(keys, place.component);
        if (place.object && track->kind == RN_TRACK_FIELD && track->key_count > 0 && describe(workspace, i, &about))
            add_changes(changes, &place, track, about.type, rn_workspace_selection(workspace)->frame);
    }
    rn_scene_tree_try(tree, changes);
}

/* Listing */

static void list_fields(GPtrArray *rows, const RnSceneObject *object, const char *child, const char *component) {
    const RnDescriptor *owner = rn_scene_object_descriptor(object, component);
    for (const RnField *field = owner ? owner->fields : NULL; field && field->about.id; field++) {
        const RnParameter *about = &field->about;
        if (!rn_field_is_writable(field) || field->sealed || (!component && field->hidden && !halves_of(about->id)))
            continue;
        g_autofree char *path = component ? g_strconcat(component, ".", about->id, NULL) : g_strdup(about->id);
        g_autofree char *title = about->label ? g_strdup(rn_translate(about->label)) : rn_label_from_id(about->id);
        g_autofree char *detail = g_strconcat(child ? child : "", child ? " › " : "", path, NULL);
        rn_rows_add(rows, .title = title, .detail = detail, .keywords = detail, .item = path, .owner = child,
                    .icon = component ? rn_icon_of_component(owner) : "rn-object-symbolic",
                    .help = rn_translate(about->help), .rank = !child, .number = RN_TRACK_FIELD);
    }
}

void rn_pose_list_fields(RnWorkspace *workspace, GPtrArray *rows) {
    const RnSceneObject *subject = rn_pose_subject(workspace);
    for (unsigned i = 0; subject && i < MIN(subject->end - subject->index, MOST_LISTED_OBJECTS); i++) {
        const RnSceneObject *object = rn_scene_tree_at(subject->tree, subject->index + i);
        g_autoptr(GPtrArray) keys = g_ptr_array_new();
        g_ptr_array_add(keys, NULL);
        rn_scene_object_list_components(object, keys);
        for (unsigned k = 0; k < keys->len; k++)
            list_fields(rows, object, i > 0 ? rn_scene_object_title(object) : NULL, keys->pdata[k]);
    }
}
