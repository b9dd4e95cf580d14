#include "runtime/net/mirror.h"

#include "runtime/net/room.h"
#include "runtime/world/state.h"

void rn_mirror_flag(RnMirror *mirror, bool *flag) {
    *flag = rn_mirror_count(mirror, *flag, 1);
}

unsigned rn_mirror_count(RnMirror *mirror, unsigned count, unsigned most) {
    if (mirror->reader)
        return (unsigned)rn_get_count(mirror->reader, most);
    rn_put_count(mirror->out, count);
    return count;
}

void rn_mirror_number(RnMirror *mirror, double *number, double least, double most) {
    if (mirror->reader)
        *number = fmin(fmax(rn_get_number(mirror->reader), least), most);
    else
        rn_put_number(mirror->out, *number);
}

void rn_mirror_point(RnMirror *mirror, RnVec2 *point) {
    if (mirror->reader)
        *point = rn_get_point(mirror->reader);
    else
        rn_put_point(mirror->out, *point);
}

void rn_mirror_time(RnMirror *mirror, gint64 *tick) {
    if (!mirror->reader) {
        rn_put_signed(mirror->out, *tick);
        return;
    }
    gint64 hosts = rn_get_signed(mirror->reader);
    *tick = hosts != 0 ? hosts + mirror->shift : 0;
}

void rn_mirror_value(RnMirror *mirror, const RnType *type, void *place) {
    if (!mirror->reader) {
        rn_put_value(mirror->out, mirror->world, type, rn_value_load(place, rn_type_width(type)));
        return;
    }
    RnValue value = rn_get_parameter(mirror->reader, &(RnParameter){.type = type});
    rn_value_store(&mirror->world->heap, type, place, value);
    rn_value_release(&mirror->world->heap, type, value);
}

double rn_mirror_blend(const RnComponent *component, gint64 told_at, double blend) {
    return fmin(((double)(rn_component_now(component) - told_at) + blend) / RN_PUBLISH_TICKS, 1);
}

void rn_guests_call(RnWorld *world, const RnObject *cause, const RnDescriptor *service, const char *action,
                    const RnValue *arguments) {
    if (world->is_in_room && !(cause && cause->is_local))
        rn_room_tell_call(world, rn_world_type(world, service), rn_descriptor_find_member(service, action), world,
                          arguments);
}
