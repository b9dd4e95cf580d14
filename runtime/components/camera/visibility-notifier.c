#include "runtime/components/camera/visibility-notifier.h"

#include "runtime/input/devices.h"
#include "runtime/world/state.h"

typedef enum {
    NOTHING,
    PAUSE,
    DISABLE,
    DESTROY
} Action;

typedef struct {
    RnComponent base;
    int action;
    double margin;
    bool is_on_screen, was_seen;
    Action hold; /* What it has done to its object, and has yet to undo. */
} Notifier;

enum {
    ENTERED,
    EXITED
};

/* The parts of the world that the cameras show. */
typedef struct {
    RnBounds areas[RN_MAX_SHOTS];
    unsigned count;
} Sights;

extern const RnDescriptor rn_visibility_notifier_component;

static Sights find_sights(const RnWorld *world) {
    Sights sights = {0};
    RnView view;
    rn_world_view(world, 1, &view);
    for (const RnShot *shot = view.shots; shot < view.shots + view.shot_count; shot++) {
        RnProjection projection = rn_shot_project(shot, view.stage_size, world->input->window_size);
        if (shot->shows_world)
            sights.areas[sights.count++] = rn_projection_visible(&projection);
    }
    return sights;
}

static bool is_seen(const Notifier *self, const Sights *sights) {
    const RnObject *object = self->base.object;
    cairo_matrix_t matrix = rn_object_matrix(object);
    RnVec2 half = {object->own.width / 2, object->own.height / 2};
    RnBounds bounds = rn_bounds_grow(rn_bounds_transform(rn_bounds_around((RnVec2){0}, half), &matrix), self->margin);
    if (rn_object_is_on_screen(object))
        return rn_bounds_meet(bounds, (RnBounds){.high = object->world->scene.size});
    for (unsigned i = 0; i < sights->count; i++)
        if (rn_bounds_meet(bounds, sights->areas[i]))
            return true;
    return false;
}

/* It takes hold only of what is free, so that it never undoes what a graph has done. */
static void set_hold(Notifier *self, Action hold) {
    RnObjectFields *own = &self->base.object->own;
    if (hold == self->hold)
        return;
    own->paused &= self->hold != PAUSE;
    own->enabled |= self->hold == DISABLE;
    self->hold = (hold == PAUSE && !own->paused) || (hold == DISABLE && own->enabled) ? hold : NOTHING;
    own->paused |= self->hold == PAUSE;
    own->enabled &= self->hold != DISABLE;
    rn_object_refresh(self->base.object);
}

static void watch(Notifier *self, const Sights *sights) {
    bool was_on_screen = self->is_on_screen;
    self->is_on_screen = is_seen(self, sights);
    self->was_seen |= self->is_on_screen;
    /* It waits a tick after leaving, since an object that is disabled would not hear that it has left. */
    set_hold(self, self->is_on_screen || was_on_screen ? NOTHING : (Action)self->action);
    if (self->is_on_screen != was_on_screen)
        rn_component_emit(&self->base, self->is_on_screen ? ENTERED : EXITED, NULL);
    if (self->action == DESTROY && self->was_seen && !self->is_on_screen)
        rn_object_destroy(self->base.object);
}

void rn_visibility_notifiers_watch(RnWorld *world, void *state) {
    const GPtrArray *all = rn_world_instances(world, &rn_visibility_notifier_component);
    if (all->len == 0)
        return;
    Sights sights = find_sights(world);
    for (unsigned i = 0; i < all->len; i++) {
        Notifier *self = all->pdata[i];
        if (!rn_object_exists(self->base.object))
            continue;
        if (!self->base.enabled || self->base.removed)
            set_hold(self, NOTHING);
        else if (self->hold != NOTHING || self->base.beat & world->time.advancing)
            watch(self, &sights);
    }
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Notifier *self = (const Notifier *)component;
    return g_strdup(self->is_on_screen ? _("It is on screen, and has not left.")
                    : self->was_seen   ? _("It is off screen, and has not come back.")
                                       : _("No camera has shown it yet."));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Notifier *self = (const Notifier *)component;
    return rn_hash_mix(hash, 2 * self->hold + self->was_seen);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"offScreenAction", N_("When Off Screen"),
      N_("Its object is paused or disabled until it is in view again, or is destroyed once it has been seen and has "
         "left."),
      &rn_type_text, .choices = RN_CHOICES("none", "pause", "disable", "destroy")},
     .offset = offsetof(Notifier, action)},
    {{"margin", N_("Margin"), N_("It counts as on screen while it is within this distance of the view."),
      &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6},
     .offset = offsetof(Notifier, margin)},
    {{"onScreen", N_("On Screen"), N_("Whether a camera shows any part of its object’s box."), &rn_type_bool},
     .offset = offsetof(Notifier, is_on_screen),
     .output = true},
    {{0}},
};

const RnDescriptor rn_visibility_notifier_component = {
    .id = "visibilityNotifier",
    .label = N_("Visibility Notifier"),
    .help = N_("Knows whether its object is in view, and can pause, disable or destroy it when it is not."),
    .category = N_("Scene"),
    .icon = "view-reveal-symbolic",
    .fields = fields,
    .events =
        (const RnEvent[]){
            [ENTERED] = {"screenEntered", N_("Entered Screen"), N_("It has come into view."), "visible appear"},
            [EXITED] = {"screenExited", N_("Left Screen"), N_("It has gone out of view."), "offscreen outside"},
            {0}},
    .size = sizeof(Notifier),
    .hooks = &(const RnComponentHooks){.hash = hash_state, .explain_silence = explain_silence},
};
