/* The rows for the fields of one or several objects. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/nodes.h"
#include "graph/edit/scene/fields.h"
#include "graph/edit/scene/prefabs.h"
#include "graph/scene/assets.h"
#include "runtime/schema/literal.h"
#include "ui/rigs/rigs.h"
#include "ui/values/assets.h"

enum {
    MAX_PAIRED_LABEL = 7
};

GPtrArray *rn_target_objects(RnWorkspace *workspace, const RnTarget *target) {
    GPtrArray *objects = g_ptr_array_new();
    const RnSceneTree *tree = rn_workspace_tree(workspace);
    for (unsigned i = 0; tree && tree->document == target->document && i < target->objects->len; i++) {
        RnSceneObject *object = rn_scene_tree_find(tree, target->objects->pdata[i]);
        if (object)
            g_ptr_array_add(objects, object);
    }
    return objects;
}

static void set_field(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    for (unsigned i = 0; i < objects->len; i++)
        rn_edit_set_field(edit, objects->pdata[i], target->part, target->key, change->literal);
}

/* Values */

static bool is_mixed(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    JsonNode *shown = rn_scene_object_get(page->object, component, about->id);
    g_autoptr(JsonNode) otherwise = page->objects->len > 1 ? rn_literal_default(about) : NULL;
    for (unsigned i = 0; i + 1 < page->objects->len; i++) {
        JsonNode *other = rn_scene_object_get(page->objects->pdata[i], component, about->id);
        if (other != shown && !rn_literal_equal(other ? other : otherwise, shown ? shown : otherwise))
            return true;
    }
    return false;
}

/* The drag subject is the caller's to free. */
static RnSheetValue value_of(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    const RnSceneObject *object = page->object;
    RnSheetValue value = {
        .spec = {about},
        .has_base = object->source != NULL,
        .literal = rn_scene_object_get(object, component, about->id),
        .is_mixed = is_mixed(page, component, about),
        .is_override = rn_scene_object_overrides(object, component, about->id),
        .target = page->target,
        .drag_subject =
            strchr(about->id, '.') ? NULL : g_strconcat(component ? component : RN_OBJECT_ID, ".", about->id, NULL),
    };
    value.has_no_default = !value.is_mixed && !rn_holder_get(rn_scene_object_own(object), component, about->id);
    value.target.handle = set_field;
    value.target.part = component;
    value.target.key = about->id;
    return value;
}

void rn_describe_field(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    RnSheetValue value = value_of(page, component, about);
    /* An object with no name of its own goes by its id. */
    g_autoptr(JsonNode) name =
        !component && g_str_equal(about->id, "name") ? rn_json_new_string(rn_scene_object_title(page->object)) : NULL;
    if (name) {
        value.literal = name;
        value.spec.unset_text = "";
        value.has_no_default = true;
    }
    rn_sheet_value(page->sheet, &value);
    g_free((char *)value.drag_subject);
}

static void describe_pair(const RnObjectSheet *page, const char *component, const RnField *first) {
    RnSheetValue both[] = {value_of(page, component, &first[0].about), value_of(page, component, &first[1].about)};
    rn_sheet_pair(page->sheet, &both[0], &both[1]);
    g_free((char *)both[0].drag_subject);
    g_free((char *)both[1].drag_subject);
}

/* Brains */

static void describe_brain(const RnObjectSheet *page, const char *component, const RnField *overrides) {
    const RnDescriptor *brain = rn_scene_object_brain(page->object, component);
    for (unsigned i = 0; brain && i < page->objects->len; i++)
        brain = rn_scene_object_brain(page->objects->pdata[i], component) == brain ? brain : NULL;
    if (!brain)
        return;
    g_autofree char *json_path = g_strconcat(brain->id, ".json", NULL);
    const char *path = rn_project_find(page->object->tree->project, brain->id) ? brain->id : json_path;
    rn_sheet_button(page->sheet, &(RnSheetButton){_("Edit Brain"), .action = "win.show-file", .parameter = path});
    for (const RnField *variable = brain->fields; variable && variable->about.id; variable++) {
        if (variable->output || g_str_equal(variable->about.id, "enabled"))
            continue;
        g_autofree char *id = g_strconcat(overrides->about.id, ".", variable->about.id, NULL);
        RnParameter about = variable->about;
        about.id = id;
        rn_describe_field(page, component, &about);
    }
}

/* Sprite sheets */

static void size_to_frame(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                          GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    g_autoptr(GArray) changes = rn_field_changes_new();
    for (unsigned i = 0; i < objects->len; i++) {
        RnSceneObject *object = objects->pdata[i];
        const char *name = rn_json_as_string(rn_scene_object_get(object, target->part, target->key));
        const RnVec2 size = rn_sprite_size(object->tree->project, rn_scene_object_sheet_image(object), name);
        if (size.x == 0) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("%s shows no image that can be read."),
                        rn_scene_object_title(object));
            return;
        }
        rn_field_changes_add(changes, object, NULL, "width", rn_json_new_number(size.x));
        rn_field_changes_add(changes, object, NULL, "height", rn_json_new_number(size.y));
    }
    rn_edit_set_fields(edit, changes);
}

static void describe_frame(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    const char *image = rn_scene_object_sheet_image(page->object);
    RnTarget target = page->target;
    target.handle = size_to_frame;
    target.part = component;
    target.key = about->id;
    rn_describe_field(page, component, about);
    if (image)
        rn_sheet_buttons(page->sheet, RN_BUTTONS({_("Edit Sheet"), .action = "win.edit-sheet", .parameter = image},
                                                 {_("Natural Size"), .target = target}));
}

/* Groups */

/* A NULL group stands for any. */
static bool is_listed(const RnField *field, const char *group) {
    return field->about.id && !field->hidden && !field->output &&
           (!group || g_str_equal(field->group ? field->group : "", group));
}

/* Such as x and y, scaleX and scaleY, or width and height. */
static bool are_a_pair(const RnParameter *first, const RnParameter *second) {
    size_t last = strlen(first->id) - 1;
    bool are_axes = g_ascii_tolower(first->id[last]) == 'x' && strncmp(first->id, second->id, last) == 0 &&
                    g_ascii_strcasecmp(second->id + last, "y") == 0;
    return first->type->kind == RN_TYPE_NUMBER && second->type->kind == RN_TYPE_NUMBER &&
           first->hint != RN_HINT_SLIDER && g_utf8_strlen(rn_translate(first->label), -1) <= MAX_PAIRED_LABEL &&
           (are_axes || (g_str_equal(first->id, "width") && g_str_equal(second->id, "height")));
}

/* Whether a list of points belongs to a figure that none of the objects has, like a circle's corners. */
static bool is_idle_outline(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    if (about->type->kind != RN_TYPE_LIST)
        return false;
    bool has_gizmo = false;
    const RnGizmo *gizmo = rn_scene_object_descriptor(page->object, component)->gizmos;
    for (; gizmo && gizmo->field; gizmo++) {
        if (gizmo->kind != RN_GIZMO_POLYGON && gizmo->kind != RN_GIZMO_PATH)
            continue;
        for (unsigned i = 0; g_str_equal(gizmo->field, about->id) && i < page->objects->len; i++) {
            has_gizmo = true;
            if (rn_scene_object_meets(page->objects->pdata[i], component, gizmo->when))
                return false;
        }
    }
    return has_gizmo;
}

static void show_bones(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                       GError **error) {
    rn_show_physics_bones(workspace, target->document, target->item, target->part, target->key);
}

static void describe_bones(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    rn_sheet_button(page->sheet,
                    &(RnSheetButton){_("Mark Physics Bones"), .target = {show_bones, page->target.document,
                                                                         page->object->id, component, about->id}});
}

/* A group starts folded unless it comes first or something in it is set. */
static void describe_group(const RnObjectSheet *page, const char *component, const RnField *fields, const char *group,
                           bool is_first) {
    bool has_value = false;
    for (const RnField *field = fields; field->about.id; field++)
        has_value |= is_listed(field, group) && rn_scene_object_get(page->object, component, field->about.id);
    if (*group && !rn_sheet_group(page->sheet, rn_translate(group), is_first || has_value))
        return;
    for (const RnField *field = fields; field->about.id; field++) {
        if (!is_listed(field, group) || is_idle_outline(page, component, &field->about))
            continue;
        if (field->about.hint == RN_HINT_OVERRIDES)
            describe_brain(page, component, field);
        else if (field->about.hint == RN_HINT_FRAME)
            describe_frame(page, component, &field->about);
        else if (field->about.hint == RN_HINT_PHYSICS_BONES)
            describe_bones(page, component, &field->about);
        else if (field->about.hint == RN_HINT_TILES)
            rn_sheet_button(page->sheet, &(RnSheetButton){_("Paint Tiles"), .action = "scene.paint-tiles"});
        else if (is_listed(&field[1], group) && are_a_pair(&field->about, &field[1].about))
            describe_pair(page, component, field++);
        else
            rn_describe_field(page, component, &field->about);
        if (field->about.hint == RN_HINT_EFFECT || field->about.hint == RN_HINT_TIMELINE)
            rn_describe_way_to_composition(page, component, &field->about);
    }
}

/* Fields without a group come first, and then each group in the order of its first field. */
void rn_describe_fields(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_ptr_array_add(groups, (char *)"");
    for (const RnField *field = descriptor->fields; field && field->about.id; field++)
        if (field->group && is_listed(field, NULL) &&
            !g_ptr_array_find_with_equal_func(groups, field->group, g_str_equal, NULL))
            g_ptr_array_add(groups, (char *)field->group);
    for (unsigned i = 0; descriptor->fields && i < groups->len; i++)
        describe_group(page, component, descriptor->fields, groups->pdata[i], i == 1);
}
