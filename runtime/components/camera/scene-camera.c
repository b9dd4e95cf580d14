#include "runtime/components/camera/camera.h"
#include "runtime/world/hash.h"

/* In pixels. */
#define FARTHEST 1e9

/* The HUD's frame is the authored one, which is known before following or a spawner changes the zoom. */
static void attach(RnComponent *component) {
    RnCamera *self = (RnCamera *)component;
    self->hud_zoom = self->zoom;
}

static void start(RnComponent *component) {
    RnCamera *self = (RnCamera *)component;
    rn_camera_follow(self, true);
    self->home = rn_camera_framing(self);
}

static void late_tick(RnComponent *component) {
    RnCamera *self = (RnCamera *)component;
    rn_camera_step_move(self);
    if (!(rn_tween_is_running(&self->move.tween) && self->move.pans))
        rn_camera_follow(self, false);
    rn_camera_step_shake(self);
    self->trauma -= self->trauma_decay / RN_TICKS_PER_SECOND;
    self->trauma = self->trauma > 1e-9 ? self->trauma : 0;
}

static guint64 hash_framing(guint64 hash, RnFraming framing) {
    return rn_hash_number(rn_hash_point(hash, framing.center), framing.zoom);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnCamera *self = (const RnCamera *)component;
    hash = hash_framing(hash_framing(rn_tween_hash(&self->move.tween, hash), self->move.from), self->move.to);
    hash = hash_framing(hash_framing(rn_tween_hash(&self->blend, hash), self->blend_from), self->home);
    return rn_following_hash(&self->following, rn_tween_hash(&self->shake, rn_hash_mix(hash, self->move.target.bits)));
}

static void free_weights(RnComponent *component) {
    g_clear_pointer(&((RnCamera *)component)->following.weights, g_array_unref);
}

static RnValue get_visible_corner(void *self) {
    RnProjection projection = rn_camera_project(self);
    return RN_VEC2(rn_projection_visible(&projection).low);
}

static RnValue get_visible_size(void *self) {
    return RN_VEC2(rn_camera_visible_size(self, rn_camera_shot(self).framing.zoom));
}

static RnValue get_shake_offset(void *self) {
    return RN_VEC2(rn_camera_shake_offset(self));
}

#define AT(member) offsetof(RnCamera, member)
#define SHARE(initial) &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = (initial)
#define PLACE &rn_type_number, RN_UNIT_PIXELS, .minimum = -FARTHEST, .maximum = FARTHEST
#define LENGTH(initial) &rn_type_number, RN_UNIT_PIXELS, .maximum = FARTHEST, .default_number = (initial)
#define RANK &rn_type_number, .minimum = -1e15, .maximum = 1e15

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"zoom", N_("Zoom"), N_("How much the world is magnified. At 1 the frame is as large as the stage."),
      RN_CAMERA_ZOOM_RANGE(1)},
     .offset = AT(zoom),
     .set = rn_camera_set_zoom},
    {{"playerFit", N_("Fit"), N_("In a window of another shape, cover crops the frame and contain adds black bars."),
      &rn_type_text, .choices = RN_CHOICES("cover", "contain")},
     .offset = AT(fit)},
    {{"sortByY", N_("Sort by Y"), N_("Among equal render orders, what stands lower is drawn in front."), &rn_type_bool},
     .offset = AT(sorts_by_y)},
    {{"backgroundColor", N_("Background Colour"), N_("Painted over the scene’s background."), &rn_type_color,
      .default_text = "#00000000"},
     .offset = AT(background)},
    {{"ambientLight", N_("Ambient Light"), N_("How bright things are where no light reaches."), SHARE(1)},
     .offset = AT(ambient_light)},
    {{"ambientColor", N_("Ambient Colour"), N_("The colour of that light."), &rn_type_color, .default_text = "#ffffff"},
     .offset = AT(ambient_color)},
    {{"pixelArt", N_("Pixel Art"), N_("All is drawn in the world’s own pixels, which are enlarged with hard edges."),
      &rn_type_bool},
     .offset = AT(is_pixel_art)},
    {{"previewFrame", N_("Show Frame"), N_("The editor draws its frame on the stage."), &rn_type_bool,
      .default_number = true},
     .offset = AT(shows_frame)},

    {{"followInPlay", N_("Follow"), N_("It keeps up with its targets. Otherwise it only starts on them."),
      &rn_type_bool},
     N_("Following"),
     AT(following.is_on)},
    {{"followTargetId", N_("Target"), N_("The object that it follows."), &rn_type_object},
     N_("Following"),
     AT(following.target)},
    {{"followGroup", N_("Group"), N_("It follows this group’s objects too, even those that are spawned later."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     N_("Following"),
     AT(following.group)},
    {{"followGroupMember", N_("Group Member"),
      N_("1 is the group’s first object alone, 2 its second. 0 is all of them."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .maximum = RN_MAX_CAMERA_TARGETS},
     N_("Following"),
     AT(following.group_member)},
    {{"targets", N_("More Targets"), N_("With several targets it keeps to their middle."), RN_LIST_OF(&rn_type_object)},
     N_("Following"),
     AT(following.others)},
    {{"followSmoothingMs", N_("Smoothing"),
      N_("The time in which it makes up about two thirds of the way. 0 sticks to them."), &rn_type_number,
      RN_UNIT_MILLISECONDS, .maximum = 1e6, .default_number = 450},
     N_("Following"),
     AT(following.smoothing)},
    {{"followOffsetX", N_("Offset X"), N_("How far to the right of them it aims."), PLACE},
     N_("Following"),
     AT(following.offset.x)},
    {{"followOffsetY", N_("Offset Y"), N_("How far below them it aims."), PLACE},
     N_("Following"),
     AT(following.offset.y)},
    {{"deadZoneWidth", N_("Dead Zone Width"), N_("The share of the view’s width that they can roam without moving it."),
      SHARE(0)},
     N_("Following"),
     AT(following.dead_zone.x)},
    {{"deadZoneHeight", N_("Dead Zone Height"),
      N_("The same for its height. A tall one keeps the view still in a jump."), SHARE(0)},
     N_("Following"),
     AT(following.dead_zone.y)},
    {{"lookAhead", N_("Look Ahead"), N_("It aims where they will be after this time."), &rn_type_number,
      RN_UNIT_SECONDS, .maximum = 10},
     N_("Following"),
     AT(following.look_ahead)},
    {{"lookAheadVertically", N_("Look Up and Down"), N_("It looks ahead as they rise and fall too."), &rn_type_bool,
      .default_number = true},
     N_("Following"),
     AT(following.looks_up_and_down)},

    {{"autoZoom", N_("Auto Zoom"), N_("While it follows, it zooms so that all its targets show."), &rn_type_bool},
     N_("Auto Zoom"),
     AT(following.zooms)},
    {{"autoZoomMin", N_("Least Zoom"), N_("How far it may zoom out."), RN_CAMERA_ZOOM_RANGE(RN_LEAST_ZOOM)},
     N_("Auto Zoom"),
     AT(following.zoom_least)},
    {{"autoZoomMax", N_("Most Zoom"), N_("How far it may zoom in."), RN_CAMERA_ZOOM_RANGE(1)},
     N_("Auto Zoom"),
     AT(following.zoom_most)},
    {{"autoZoomMargin", N_("Margin"), N_("The room that it leaves around them."), LENGTH(96)},
     N_("Auto Zoom"),
     AT(following.zoom_margin)},

    {{"stayInside", N_("Stay Inside"), N_("A tile map, backdrop or other object whose edges it never shows past."),
      &rn_type_object},
     N_("Bounds"),
     AT(stays_inside)},
    {{"boundsMode", N_("Bounds"), N_("It also keeps inside the stage, or the box below."), &rn_type_text,
      .choices = RN_CHOICES("none", "stage", "custom")},
     N_("Bounds"),
     AT(limits_mode)},
    {{"boundsX", N_("Bounds X"), N_("The left edge of custom bounds."), PLACE}, N_("Bounds"), AT(limits_corner.x)},
    {{"boundsY", N_("Bounds Y"), N_("The top edge of custom bounds."), PLACE}, N_("Bounds"), AT(limits_corner.y)},
    {{"boundsWidth", N_("Bounds Width"), N_("Bounds that are narrower than the view are centred in it."), LENGTH(1024)},
     N_("Bounds"),
     AT(limits_size.x)},
    {{"boundsHeight", N_("Bounds Height"), N_("Bounds that are lower than the view are centred in it."), LENGTH(720)},
     N_("Bounds"),
     AT(limits_size.y)},

    {{"isDefault", N_("Default Camera"), N_("It wins among equal priorities, and its HUD stays while others show."),
      &rn_type_bool},
     N_("Switching"),
     AT(is_default)},
    {{"priority", N_("Priority"), N_("The primary camera with the highest priority gives the main view."), RANK},
     N_("Switching"),
     AT(priority)},
    {{"blendMs", N_("Blend Time"), N_("How long the view takes to glide to it from another camera. 0 cuts."),
      &rn_type_number, RN_UNIT_MILLISECONDS, .maximum = 1e6},
     N_("Switching"),
     AT(blend_milliseconds)},
    {{"blendEasing", N_("Blend Easing"), N_("How that glide starts and ends."), &rn_type_text, .choices = rn_easings,
      .default_text = "easeInOutQuad"},
     N_("Switching"),
     AT(blend_easing)},

    {{"outputMode", N_("Output"), N_("Primary cameras take turns at the main view. A viewport shows as well as that."),
      &rn_type_text, .choices = RN_CHOICES("primary", "viewport", "disabled")},
     N_("Output"),
     AT(output_mode)},
    {{"outputX", N_("Output X"), N_("Its left edge, as a share of the window’s width."), SHARE(0)},
     N_("Output"),
     AT(output_corner.x)},
    {{"outputY", N_("Output Y"), N_("Its top edge, as a share of the window’s height."), SHARE(0)},
     N_("Output"),
     AT(output_corner.y)},
    {{"outputWidth", N_("Output Width"), N_("Its share of the window’s width."), SHARE(1)},
     N_("Output"),
     AT(output_size.x)},
    {{"outputHeight", N_("Output Height"), N_("Its share of the window’s height."), SHARE(1)},
     N_("Output"),
     AT(output_size.y)},
    {{"outputOrder", N_("Output Order"), N_("Where views overlap, higher numbers are on top."), RANK},
     N_("Output"),
     AT(output_order)},
    {{"border", N_("Border"), N_("The colour of a line around its view."), &rn_type_color, .default_text = "#00000000"},
     N_("Output"),
     AT(border)},
    {{"inputEnabled", N_("Takes the Pointer"), N_("Otherwise the pointer reaches the view behind it."), &rn_type_bool,
      .default_number = true},
     N_("Output"),
     AT(takes_pointer)},

    {{"trauma", N_("Trauma"), N_("It shakes by the square of this."), SHARE(0)}, N_("Shake"), AT(trauma)},
    {{"traumaDecay", N_("Trauma Decay"), N_("How much trauma wears off in a second."), &rn_type_number, .maximum = 100,
      .default_number = 1},
     N_("Shake"),
     AT(trauma_decay)},
    {{"traumaOffset", N_("Trauma Offset"), N_("How far full trauma throws the picture."), &rn_type_number,
      RN_UNIT_PIXELS, .maximum = 1000, .default_number = 32},
     N_("Shake"),
     AT(trauma_reach)},

    {{"visibleCorner", N_("Visible Corner"), N_("The top left corner of the part of the world that it shows."),
      &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_visible_corner},
    {{"visibleSize", N_("Visible Size"), N_("The size of the part of the world that it shows."), &rn_type_vec2,
      RN_UNIT_PIXELS},
     .output = true,
     .get = get_visible_size},
    {{"shakeOffset", N_("Shake Offset"), N_("How far shaking has thrown the picture."), &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_shake_offset},
    {{0}},
};

#define FRAME_GIZMO(field, flag, line)                                                                   \
    {                                                                                                    \
        field, NULL, RN_GIZMO_CURVE, RN_SPACE_UPRIGHT, .when = "{\"" flag "\": true}", .of_stage = true, \
                                                       .curve = &(line)                                  \
    }

const RnDescriptor rn_scene_camera_component = {
    .id = "scene_camera",
    .label = N_("Camera"),
    .help = N_(
        "Shows the world around its object, and can follow others. Its children stay fixed on the screen, as a HUD."),
    .category = N_("Scene"),
    .icon = "camera-video-symbolic",
    .reach = RN_REACH_LOCAL,
    .fields = fields,
    .members = rn_camera_members,
    .events = rn_camera_events,
    .gizmos = RN_GIZMOS({"boundsWidth", "boundsHeight", RN_GIZMO_AREA, RN_SPACE_WORLD, "boundsX", "boundsY",
                         .when = "{\"boundsMode\": \"custom\"}"},
                        {"followOffsetX", "followOffsetY", RN_GIZMO_POINT, RN_SPACE_UPRIGHT, .on = "followTargetId"},
                        FRAME_GIZMO("zoom", "previewFrame", rn_camera_frame_curve),
                        FRAME_GIZMO("deadZoneWidth", "followInPlay", rn_camera_dead_width_curve),
                        FRAME_GIZMO("deadZoneHeight", "followInPlay", rn_camera_dead_height_curve)),
    .cautions = RN_CAUTIONS(
        {N_("Follow is on, but there is nothing to follow. Choose a target or a group."),
         .when = "{\"followInPlay\": true, \"followTargetId\": null, \"followGroup\": \"\", \"targets\": []}"},
        {N_("This viewport fills the window, and so hides the main view. Give it a smaller output."),
         .when = "{\"outputMode\": \"viewport\", \"outputX\": 0, \"outputY\": 0, \"outputWidth\": 1, \"outputHeight\": "
                 "1}"}),
    .size = sizeof(RnCamera),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .start = start,
                                       .late_tick = late_tick,
                                       .cancel = rn_camera_cancel,
                                       .hash = hash_state,
                                       .free = free_weights},
};
