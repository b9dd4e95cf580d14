#include "tests/fluid/tank.h"

#include "runtime/world/state.h"

char *tank_scene(Tank tank) {
    return g_strdup_printf(
        "{'width': 1280, 'height': 720, 'background': '#000000', %s 'objects': ["
        "{'id': 'floor', 'x': 640, 'y': %d, 'width': 1400, 'height': 8, 'components': {'collider2d': {}}},"
        "{'id': 'left', 'x': %d, 'y': -4296, 'width': 8, 'height': 10000, 'components': {'collider2d': {}}},"
        "{'id': 'right', 'x': %g, 'y': -4296, 'width': 8, 'height': 10000, 'components': {'collider2d': {}}},"
        "{'id': 'water', 'x': %g, 'y': %g, 'width': %g, 'height': %g, 'components': {'fluid2d': {%s}}}%s]}",
        tank.scene ? tank.scene : "", FLOOR + 4, LEFT - 4, LEFT + tank.width + 4, LEFT + tank.fill.x / 2,
        FLOOR - tank.fill.y / 2, tank.fill.x, tank.fill.y, tank.fields ? tank.fields : "",
        tank.objects ? tank.objects : "");
}

Play *tank_open(Tank tank) {
    g_autofree char *scene = tank_scene(tank);
    return play_of_scene(scene, 1);
}

RnObject *object_in(RnWorld *world, const char *id) {
    for (unsigned i = 0; i < world->objects.all->len; i++)
        if (g_strcmp0(((RnObject *)world->objects.all->pdata[i])->id, id) == 0)
            return world->objects.all->pdata[i];
    g_assert_not_reached();
}

RnFluid *water_in(RnWorld *world) {
    return rn_object_get(object_in(world, "water"), &rn_fluid2d_component);
}
