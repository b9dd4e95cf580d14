#include "runtime/interface/interface.h"

#include "runtime/world/service.h"

RnInterface *rn_world_interface(const RnWorld *world) {
    return rn_world_service(world, &rn_interface_service);
}

RnElement *rn_world_find_element(const RnWorld *world, RnHandle handle) {
    return rn_element_of(rn_world_find_object(world, handle));
}

double rn_interface_scale(const RnWorld *world) {
    return rn_world_interface(world)->scale;
}

RnVec2 rn_interface_point(const RnWorld *world, RnVec2 point) {
    return rn_vec2_scale(point, 1 / rn_interface_scale(world));
}

void rn_interface_charge(RnCall *call) {
    call->heap->budget -= rn_world_elements(call->context)->len;
}

bool rn_world_wants_letters(const RnWorld *world) {
    return rn_element_takes_letters(rn_world_find_element(world, rn_world_interface(world)->focus));
}
