#include "runtime/components/physics/collisions.h"

#include "runtime/components/combat/team.h"
#include "runtime/world/state.h"

enum {
    COLLISION_START,
    COLLISION_END,
};

const RnParameter rn_collision_payload[] = {
    {"otherId", N_("Other"), NULL, &rn_type_object},
    {"otherName", N_("Other Name"), NULL, &rn_type_text},
    {"started", N_("Started"), NULL, &rn_type_bool},
    {"sensor", N_("Sensor"), N_("Whether either of the two is a sensor."), &rn_type_bool},
    {"point", N_("Point"), N_("Where in the world they first met."), &rn_type_vec2, RN_UNIT_PIXELS},
    {"normal", N_("Normal"), N_("The direction away from the other object, where they first met."), &rn_type_vec2},
    {0},
};

const RnEvent rn_collision_events[] = {RN_COLLISION_EVENTS, {0}};

const RnRequirement rn_requires_sensor[] = {{"collider2d", "{\"sensor\": true}"}, {0}};

void rn_collision_raise(RnComponent *component, const RnTouch *touch) {
    if (component->active)
        rn_component_emit(component, touch->started ? COLLISION_START : COLLISION_END,
                          RN_VALUES(RN_OBJECT(touch->other->handle), RN_TEXT(touch->other->name->text),
                                    RN_BOOL(touch->started), RN_BOOL(touch->sensor), RN_VEC2(touch->point),
                                    RN_VEC2(touch->normal)));
}

static bool collides(RnObject *object, RnBodyPlan *plan) {
    return (rn_body_make_plan(object, plan) || plan->is_soft) && (plan->surface.collides || plan->tiles) &&
           !object->own.done;
}

char *rn_collision_explain_absence(RnObject *object, const RnText *group) {
    RnBodyPlan own, plan;
    if (!collides(object, &own))
        return g_strdup_printf(_("%s has no collider that is switched on."), rn_object_name(object));
    const GPtrArray *all = object->world->objects.all;
    bool has_collider = false, meets = false, moves = !rn_body_is_still(object);
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *other = all->pdata[i];
        if (other == object || !rn_object_belongs_to(other, group) || !collides(other, &plan))
            continue;
        has_collider = true;
        if (rn_layers_meet(own.surface.layers, plan.surface.layers)) {
            meets = true;
            moves |= !rn_body_is_still(other);
        }
    }
    char *problem = rn_group_explain_absence(object, group);
    if (problem || (meets && moves))
        return problem;
    if (!has_collider)
        return rn_length(group) > 0 ? g_strdup_printf(_("No object in “%s” has a collider."), rn_text_string(group))
                                    : g_strdup(_("No other object has a collider."));
    return g_strdup(
        meets ? _("Neither it nor anything that it could touch has moved.")
              : _("Its collision layers keep it from touching the others. Both sides must accept each other."));
}

char *rn_collision_explain_silence(const RnComponent *component, unsigned event) {
    if (event == COLLISION_END && rn_body_touch_count(component->object) > 0)
        return g_strdup(_("It still touches everything that it has touched."));
    return rn_collision_explain_absence(component->object, NULL);
}

void rn_outline_from_points(RnOutline *outline, const RnList *points, const RnComponent *component) {
    if (component && rn_length(points) > RN_MAX_OUTLINE_POINTS)
        rn_component_warn(component, _("Only the first %d points of a polygon count."), RN_MAX_OUTLINE_POINTS);
    outline->is_capsule = false;
    outline->point_count = MIN(rn_length(points), RN_MAX_OUTLINE_POINTS);
    for (unsigned i = 0; i < outline->point_count; i++)
        outline->points[i] = rn_list_get(points, i).vec2;
}

void rn_outline_mend(RnOutline *outline, const RnComponent *component) {
    static const char *const notes[] = {
        [RN_REPAIR_TOO_FEW] = N_("The polygon has too few points, so a square stands in for it. Give it three."),
        [RN_REPAIR_IN_LINE] = N_("The polygon’s points are all in a line, so a thin bar stands in for it."),
        [RN_REPAIR_CROSSED] = N_("The polygon’s sides cross, so the shape around all its points stands in for it."),
        [RN_REPAIR_DOUBLED_BACK] = N_("A point of the polygon doubles back along a side, so it is left out."),
    };
    RnRepair repair = rn_outline_repair(outline);
    if (component && repair != RN_REPAIR_NONE)
        rn_component_warn(component, "%s", _(notes[repair]));
}
