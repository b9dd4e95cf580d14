#include "tests/soft/scenes.h"

#include "runtime/soft/solver.h"
#include "runtime/world/state.h"

Play *open_scene(const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *scene = g_strdup_vprintf(format, args);
    va_end(args);
    return play_of_scene(scene, 1);
}

RnSoftMesh *mesh_of(const Play *play, const char *id) {
    const GPtrArray *bodies = play->world->physics->soft->bodies;
    for (unsigned i = 0; i < bodies->len; i++)
        if (((RnSoftBody *)bodies->pdata[i])->object == play_find(play, id))
            return rn_soft_body_prepare(bodies->pdata[i]);
    g_assert_not_reached();
}

double area_share(const RnSoftMesh *mesh) {
    double now = 0, rest = 0;
    for (int i = 0; i < mesh->rim_count; i++) {
        const RnSoftParticle *a = &mesh->particles[mesh->rim[i]],
                             *b = &mesh->particles[mesh->rim[(i + 1) % mesh->rim_count]];
        now += rn_vec2_cross(a->at, b->at);
        rest += rn_vec2_cross(a->rest, b->rest);
    }
    return now / rest * mesh->sense;
}
