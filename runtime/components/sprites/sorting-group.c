#include "runtime/render/sorting.h"

static void changed(RnComponent *component) {
    component->object->sorts_as_one = component->active;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_RENDER_ORDER(RnSortingGroup),
    {{"ySort", N_("Sort by Y"), N_("Inside it, of two with one Render Order, the lower on the screen is in front."),
      &rn_type_bool},
     .offset = offsetof(RnSortingGroup, sorts_by_y)},
    {{"groundOffset", N_("Ground Offset"), N_("How far below the bottom of its box it stands, when it is sorted by y."),
      &rn_type_number, RN_UNIT_PIXELS, .minimum = -1e6, .maximum = 1e6},
     .offset = offsetof(RnSortingGroup, ground_offset)},
    {{0}},
};

const RnDescriptor rn_sorting_group_component = {
    .id = "sortingGroup",
    .label = N_("Sorting Group"),
    .help = N_("Draws this object and all that is in it as one layer, with nothing else in between."),
    .category = N_("Rendering"),
    .icon = "view-paged-symbolic",
    .fields = fields,
    .size = sizeof(RnSortingGroup),
    .hooks = &(const RnComponentHooks){.attach = changed, .changed = changed},
};
