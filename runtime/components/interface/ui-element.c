#include "runtime/interface/look.h"
#include "runtime/physics/bodies.h"

#define FOCUS_GAP 3.5
#define FOCUS_RADIUS 11.0
/* Far enough to cover a window of any shape. */
#define BACKDROP_REACH 1e5

static void attach(RnComponent *component) {
    component->object->is_anchored = true;
    rn_bodies_invalidate_inside(component->object);
}

static void update_clock(RnComponent *component) {
    bool keeps_real_time = !component->removed && !((RnElement *)component)->pauses_with_game;
    if (component->object->keeps_real_time == keeps_real_time)
        return;
    component->object->keeps_real_time = keeps_real_time;
    rn_object_refresh(component->object);
}

static void changed(RnComponent *component) {
    if (!component->removed || !rn_object_exists(component->object))
        return;
    component->object->is_anchored = component->object->clips = false;
    rn_bodies_invalidate_inside(component->object);
    update_clock(component);
}

static void set_pauses(void *self, RnValue pauses) {
    ((RnElement *)self)->pauses_with_game = pauses.number != 0;
    update_clock(self);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnElement *self = (const RnElement *)component;
    RnComponent *widget;
    if (self->backdrop & 0xff && rn_component_is_in_play(component))
        rn_draw_rounded_box(list, rn_bounds_grow((RnBounds){0}, BACKDROP_REACH), 0, self->backdrop,
                            rn_element_order(self));
    if (rn_element_has_focus(self) && !rn_element_hooks(self, &widget)->is_modal)
        rn_draw_rounded_frame(list, rn_bounds_grow(rn_widget_box(component), FOCUS_GAP), FOCUS_RADIUS,
                              self->focus_color, rn_element_order(self));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, ((const RnElement *)component)->last_focus.bits);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    if (event == RN_ELEMENT_CLOSED)
        return ((const RnElement *)component)->closes_on_cancel ? NULL : g_strdup(_("Close on Cancel is off."));
    if (event == RN_ELEMENT_FOCUSED || event == RN_ELEMENT_BLURRED)
        return ((const RnElement *)component)->is_focusable ? NULL : g_strdup(_("It is not focusable."));
    return rn_element_explain_silence(component, event);
}

static void focus(void *holder, RnCall *call) {
    RnElement *self = holder;
    if (!self->is_focusable)
        rn_component_warn(holder, _("It cannot take the focus. Turn Focusable on."));
    else if (rn_element_can_focus(self, rn_elements_find_modal(call->context)))
        rn_focus_go_to(call->context, self);
    rn_interface_charge(call);
}

static void click(void *self, RnCall *call) {
    if (rn_element_takes_input(self, rn_elements_find_modal(call->context)))
        rn_element_click(self, NULL);
    rn_interface_charge(call);
}

static void has_focus(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_element_has_focus(self));
}

static void is_hovered(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_element_is_hovered(self));
}

static void is_held(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_element_is_held(self));
}

static RnValue get_stage_position(void *self) {
    const RnObject *object = ((RnComponent *)self)->object;
    return RN_VEC2(rn_vec2_scale(rn_object_world_position(object), rn_interface_scale(object->world)));
}

#define FLAG(member, id, label, help, heading) \
    { {id, label, help, &rn_type_bool}, heading, offsetof(RnElement, member) }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"anchor", N_("Anchor"),
      N_("The point of the screen that it keeps to, or of its parent if that is on the screen too. Inside a layout it "
         "has no effect."),
      &rn_type_text,
      .choices = RN_CHOICES("top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom",
                            "bottom-right")},
     .offset = offsetof(RnElement, anchor)},
    {{"offsetX", N_("Offset X"), N_("How far to the right of its anchor it is. This takes the place of X."),
      &rn_type_number, RN_UNIT_PIXELS},
     .offset = offsetof(RnElement, offset.x)},
    {{"offsetY", N_("Offset Y"), N_("How far below its anchor it is. This takes the place of Y."), &rn_type_number,
      RN_UNIT_PIXELS},
     .offset = offsetof(RnElement, offset.y)},
    FLAG(keeps_inside, "keepInside", N_("Keep Inside"),
         N_("Its edge or corner is at the anchor, in place of its centre. A layout’s always is."), NULL),
    {{"stretch", N_("Stretch"), N_("Makes it as wide or as high as the screen, or as its parent."), &rn_type_text,
      .choices = RN_CHOICES("none", "width", "height", "both")},
     .offset = offsetof(RnElement, stretch)},
    FLAG(is_interactive, "interactive", N_("Interactive"),
         N_("It takes clicks and taps before the world does. A control without this is greyed out."), N_("Input")),
    FLAG(is_focusable, "focusable", N_("Focusable"), N_("Keys and gamepads can move the focus to it."), N_("Input")),
    FLAG(takes_focus, "autoFocus", N_("Take Focus"),
         N_("While it shows and nothing has the focus, it or the first control inside it takes that."), N_("Input")),
    FLAG(is_modal, "modal", N_("Modal"), N_("While it shows, nothing outside it takes the pointer or the focus."),
         N_("Input")),
    FLAG(closes_on_cancel, "closeOnCancel", N_("Close on Cancel"),
         N_("The cancel action, such as Escape, hides its object."), N_("Input")),
    {{"pauseWithGame", N_("Pause With Game"),
      N_("It follows the game’s clock. Without this, it and its children run while the game is paused."),
      &rn_type_bool},
     N_("Input"),
     offsetof(RnElement, pauses_with_game),
     .set = set_pauses},
    {{"backdrop", N_("Backdrop"), N_("Covers the whole screen behind it in play, as a menu dims the game."),
      &rn_type_color, .default_text = "#00000000"},
     N_("Look"),
     offsetof(RnElement, backdrop)},
    {{"focusColor", N_("Focus Colour"), N_("The colour of the ring that shows its focus."), &rn_type_color,
      .default_text = "#ffffff"},
     N_("Look"),
     offsetof(RnElement, focus_color)},
    {{"stagePosition", N_("Position on Stage"), N_("Where its centre is for the pointer, at the player’s scale."),
      &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_stage_position},
    {{0}},
};

static const RnMember members[] = {
    {"focus", N_("Take the Focus"), N_("Moves the focus to it, and scrolls it into view."), "select menu",
     .act = focus},
    {"click", N_("Click"), N_("Does what a click on it would, if a player could click it now."), "press playtest",
     .act = click},
    {"hasFocus", N_("Has the Focus"), N_("Whether keys and gamepads act on it."), NULL, RN_MEMBER_CONDITION,
     .act = has_focus},
    {"isHovered", N_("Is Under the Pointer"), N_("Whether the pointer is over it."), "hover", RN_MEMBER_CONDITION,
     .act = is_hovered},
    {"isHeld", N_("Is Held"), N_("Whether a button or finger is down on it."), "pressed", RN_MEMBER_CONDITION,
     .act = is_held},
    {0},
};

static const RnParameter point[] = {RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};

static const RnEvent events[] = {
    [RN_ELEMENT_CLICKED] = {"clicked", N_("Element Clicked"),
                            N_("It was pressed and let go, or confirmed while it had the focus."), "tap", point},
    [RN_ELEMENT_PRESSED] = {"pressed", N_("Element Pressed"), N_("A button or finger came down on it."), NULL, point},
    [RN_ELEMENT_DRAGGED] = {"dragged", N_("Element Dragged"), N_("What came down on it has moved."), NULL, point},
    [RN_ELEMENT_RELEASED] = {"released", N_("Element Released"), N_("What came down on it has let go, anywhere."), NULL,
                             point},
    [RN_ELEMENT_ENTERED] = {"entered", N_("Pointer Entered"), N_("The pointer has come over it."), "hover"},
    [RN_ELEMENT_EXITED] = {"exited", N_("Pointer Left"), N_("The pointer is no longer over it."), "hover"},
    [RN_ELEMENT_FOCUSED] = {"focused", N_("Got the Focus"), N_("Keys and gamepads now act on it.")},
    [RN_ELEMENT_BLURRED] = {"blurred", N_("Lost the Focus"), N_("Keys and gamepads no longer act on it.")},
    [RN_ELEMENT_CLOSED] = {"closed", N_("Closed by Cancel"), N_("The cancel action has hidden it."), "back escape"},
    {0},
};

const RnDescriptor rn_ui_element_component = {
    .id = "uiElement",
    .label = N_("UI Element"),
    .help = N_("Puts its object and that one’s children on the screen, over the world, where no camera moves them."),
    .category = N_("Interface"),
    .icon = "view-pin-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(RnElement),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .start = update_clock,
                                       .changed = changed,
                                       .draw = draw,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
