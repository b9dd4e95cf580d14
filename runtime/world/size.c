#include "runtime/world/size.h"

#include "runtime/world/component-types.h"

RnVec2 rn_object_world_scale(const RnObject *object) {
    RnVec2 scale = {1, 1};
    for (; object; object = object->parent)
        scale = (RnVec2){scale.x * object->own.pose.scale_x, scale.y * object->own.pose.scale_y};
    return scale;
}

RnBounds rn_object_own_box(const RnObject *object) {
    for (const RnComponent *component = object->components; component; component = component->next)
        if (component->active && component->type->hooks->extent)
            return component->type->hooks->extent(component);
    return rn_bounds_around((RnVec2){0}, (RnVec2){object->own.width / 2, object->own.height / 2});
}
