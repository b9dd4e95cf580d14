#include "runtime/world/service.h"

#include "runtime/world/state.h"

#define FOR_EACH_SERVICE(service, world) \
    for (const RnService *service = (world)->services; service < (world)->services + (world)->service_count; service++)

void *rn_world_service(const RnWorld *world, const RnDescriptor *service) {
    return rn_world_type(world, service)->service_state;
}

void rn_services_init(RnWorld *world) {
    const GPtrArray *types = world->components.types;
    world->services = g_new(RnService, types->len);
    for (unsigned i = 0; i < types->len; i++) {
        RnComponentType *type = types->pdata[i];
        if (type->descriptor->service_hooks) {
            type->service_state = g_malloc0(type->descriptor->size);
            world->services[world->service_count++] = (RnService){type->descriptor->service_hooks, type->service_state};
        }
    }
    FOR_EACH_SERVICE (service, world)
        if (service->hooks->init)
            service->hooks->init(world, service->state);
}

void rn_services_arrange(RnWorld *world) {
    FOR_EACH_SERVICE (service, world)
        if (service->hooks->arrange)
            service->hooks->arrange(world, service->state);
}

void rn_services_lose_object(RnObject *object) {
    FOR_EACH_SERVICE (service, object->world)
        if (service->hooks->lose_object)
            service->hooks->lose_object(object->world, service->state, object);
}

void rn_services_leave_scene(RnWorld *world) {
    FOR_EACH_SERVICE (service, world)
        if (service->hooks->leave_scene)
            service->hooks->leave_scene(world, service->state);
}

void rn_services_draw(const RnWorld *world, RnDisplayList *list, double blend) {
    FOR_EACH_SERVICE (service, world)
        if (service->hooks->draw)
            service->hooks->draw(world, service->state, list, blend);
}

guint64 rn_services_hash(RnWorld *world, guint64 hash) {
    FOR_EACH_SERVICE (service, world)
        if (service->hooks->hash)
            hash = service->hooks->hash(world, service->state, hash);
    return hash;
}

void rn_services_clear(RnWorld *world) {
    for (unsigned i = 0; i < world->service_count; i++) {
        if (world->services[i].hooks->free)
            world->services[i].hooks->free(world, world->services[i].state);
        g_free(world->services[i].state);
    }
    g_free(world->services);
}
