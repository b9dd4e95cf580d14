#include "runtime/physics/layers.h"

#include "runtime/physics/contacts.h"
#include "runtime/world/state.h"

static unsigned number_layer(const RnComponent *component, const char *name) {
    GPtrArray *names = rn_world_physics(component->object->world)->layer_names;
    unsigned number = 0;
    if (!*name || g_ptr_array_find_with_equal_func(names, name, g_str_equal, &number))
        return number;
    if (names->len == RN_MAX_LAYERS) {
        rn_component_warn(component, _("“%.100s” is over the limit of %d collision layers, so it counts as “%s”."),
                          name, RN_MAX_LAYERS, RN_DEFAULT_LAYER);
        return 0;
    }
    g_ptr_array_add(names, g_strdup(name));
    return names->len - 1;
}

RnLayerFilter rn_layers_resolve(const RnComponent *component, const RnText *own, const RnList *collides_with) {
    RnLayerFilter filter = {number_layer(component, rn_text_string(own)), UINT32_MAX};
    rn_heap_charge(&component->object->world->heap, rn_length(collides_with));
    for (uint32_t i = 0; i < rn_length(collides_with) && filter.ignored; i++) {
        const char *name = rn_text_string(rn_list_get(collides_with, i).text);
        filter.ignored &= g_str_equal(name, RN_EVERY_LAYER) ? 0 : ~(UINT32_C(1) << number_layer(component, name));
    }
    return filter;
}

RnLayerFilter rn_layers_select(RnWorld *world, const RnList *wanted) {
    RnLayerFilter filter = {.ignored = rn_length(wanted) > 0 ? UINT32_MAX : 0, .is_probe = true};
    rn_heap_charge(&world->heap, 8 * (size_t)rn_length(wanted));
    for (uint32_t i = 0; i < rn_length(wanted) && filter.ignored && world->physics; i++) {
        const char *name = rn_text_string(rn_list_get(wanted, i).text);
        unsigned number = 0;
        if (g_str_equal(name, RN_EVERY_LAYER))
            filter.ignored = 0;
        else if (!*name || g_ptr_array_find_with_equal_func(world->physics->layer_names, name, g_str_equal, &number))
            filter.ignored &= ~(UINT32_C(1) << number);
    }
    return filter;
}
