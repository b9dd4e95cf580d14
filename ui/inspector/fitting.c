/* The button that fits a component's polygon to its object's picture. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/scene/fields.h"
#include "graph/scene/assets.h"
#include "runtime/schema/json.h"
#include "ui/stage/scenery.h"

#include <math.h>

static const RnGizmo *find_polygon(const RnDescriptor *descriptor) {
    const RnGizmo *gizmo = descriptor ? descriptor->gizmos : NULL;
    while (gizmo && gizmo->field && !gizmo->fits_sprite)
        gizmo++;
    return gizmo && gizmo->field ? gizmo : NULL;
}

static JsonNode *literal_of(const RnOutline *outline) {
    JsonArray *points = json_array_new();
    for (const RnVec2 *point = outline->points; point < outline->points + outline->point_count; point++) {
        const RnVec2 rounded = {round(point->x * 10) / 10 + 0.0, round(point->y * 10) / 10 + 0.0};
        json_array_add_element(points, rn_vec2_to_literal(rounded));
    }
    return rn_json_new_array(points);
}

/* Whatever the gizmo needs in order to show is what makes the component use the polygon. */
static void add_changes(GArray *changes, RnSceneObject *object, const char *key, const RnOutline *outline) {
    const RnGizmo *gizmo = find_polygon(rn_scene_object_descriptor(object, key));
    if (!gizmo)
        return;
    g_autoptr(JsonNode) wanted = rn_json_parse(gizmo->when, key, NULL, NULL);
    for (RnJsonMember member = rn_json_members(rn_json_as_object(wanted)); rn_json_next(&member);)
        rn_field_changes_add(changes, object, key, g_intern_string(member.key), json_node_ref(member.value));
    rn_field_changes_add(changes, object, key, gizmo->field, literal_of(outline));
    rn_field_changes_add(changes, object, key, gizmo->x, rn_json_new_number(0));
    rn_field_changes_add(changes, object, key, gizmo->y, rn_json_new_number(0));
}

static void fit(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    g_autoptr(GArray) changes = rn_field_changes_new();
    for (unsigned i = 0; i < objects->len; i++) {
        RnOutline outline;
        if (!rn_scenery_trace_object(objects->pdata[i], &outline)) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("%s shows no image with a solid part to fit."),
                        rn_scene_object_title(objects->pdata[i]));
            return;
        }
        add_changes(changes, objects->pdata[i], target->part, &outline);
    }
    rn_edit_set_fields(edit, changes);
}

static bool has_picture(const RnSceneObject *object) {
    g_autoptr(GPtrArray) images = rn_scene_object_list_assets(object, RN_HINT_IMAGE);
    return images->len > 0;
}

void rn_describe_fitting(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor) {
    RnTarget target = page->target;
    target.handle = fit;
    target.part = component;
    if (find_polygon(descriptor) && has_picture(page->object))
        rn_sheet_button(page->sheet, &(RnSheetButton){_("Fit Polygon to Sprite"), .target = target});
}
