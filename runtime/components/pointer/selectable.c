#include "runtime/components/pointer/selectable.h"

#include "runtime/components/pointer/interactable.h"
#include "runtime/components/pointer/selection-box.h"
#include "runtime/components/pointer/targets.h"
#include "runtime/physics/bodies.h"
#include "runtime/render/image-sizes.h"

enum {
    SELECTED,
    DESELECTED,
};

extern const RnDescriptor rn_collider2d_component;

bool rn_selectable_is_present(const RnSelectable *self) {
    return self->base.active && rn_object_is_shown(self->base.object);
}

static RnBounds box_around_collider(RnObject *object) {
    RnBodyPlan plan;
    rn_body_make_plan(object, &plan);
    const RnOutline *outline = &plan.outline;
    RnBounds box = outline->point_count > 0
                       ? (RnBounds){outline->points[0], outline->points[0]}
                       : rn_bounds_around(outline->center, (RnVec2){outline->radius, outline->radius});
    for (unsigned i = 1; i < outline->point_count; i++)
        box = rn_bounds_join(box, (RnBounds){outline->points[i], outline->points[i]});
    return rn_bounds_transform(box, &(cairo_matrix_t){.xx = plan.stretch.x, .yy = plan.stretch.y});
}

RnBounds rn_selectable_area(const RnSelectable *self) {
    RnObject *object = self->base.object;
    if (self->size.x > 0 && self->size.y > 0)
        return rn_bounds_around(self->offset, rn_vec2_scale(self->size, 0.5));
    bool has_collider = rn_object_get_active(object, &rn_collider2d_component);
    return rn_bounds_shift(has_collider ? box_around_collider(object) : rn_object_own_box(object), self->offset);
}

static const RnText *kind_of(const RnSelectable *self) {
    return rn_length(self->kind) > 0 ? self->kind : self->base.object->name->text;
}

bool rn_selectable_is_same_kind(const RnSelectable *self, const RnSelectable *other) {
    return rn_text_equal(kind_of(self), kind_of(other));
}

/* Drawing may change nothing, and these two can report a problem. */
static void measure(RnComponent *component) {
    RnSelectable *self = (RnSelectable *)component;
    if (!self->is_selected)
        return;
    self->area = rn_selectable_area(self);
    if (rn_length(self->marker_image) > 0)
        self->marker_size = rn_world_image_size(component->object->world, self->marker_image);
}

void rn_selectable_set(RnSelectable *self, bool selected) {
    selected = selected && rn_selectable_is_present(self);
    if (selected == self->is_selected)
        return;
    self->is_selected = selected;
    measure(&self->base);
    rn_component_emit(&self->base, selected ? SELECTED : DESELECTED, NULL);
}

static void review(RnComponent *component) {
    RnSelectable *self = (RnSelectable *)component;
    rn_selectable_set(self, self->is_selected);
    measure(component);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const RnSelectable *self = (const RnSelectable *)component;
    const GPtrArray *boxes = rn_world_instances(component->object->world, &rn_selection_box_component);
    bool is_managed = false;
    for (unsigned i = 0; i < boxes->len; i++)
        is_managed |= rn_selection_box_manages(boxes->pdata[i], self);
    if (self->is_selected == (event == SELECTED))
        return g_strdup(self->is_selected ? _("It is selected already.") : _("It is not selected."));
    if (!rn_object_is_shown(component->object))
        return rn_explain_unreachable(component);
    if (!is_managed)
        return g_strdup(boxes->len == 0 ? _("The scene has no Selection Box. Add one to the camera.")
                                        : _("It is not in the group, or on the team, that the Selection Box selects."));
    return self->is_clickable || self->is_in_box ? NULL : g_strdup(_("Its Clickable and In Box are both off."));
}

static void set_selected(void *self, RnValue selected) {
    rn_selectable_set(self, selected.number != 0);
}

static void select_it(void *self, RnCall *call) {
    rn_selectable_set(self, true);
}

static void deselect(void *self, RnCall *call) {
    rn_selectable_set(self, false);
}

static void toggle(void *self, RnCall *call) {
    rn_selectable_set(self, !((RnSelectable *)self)->is_selected);
}

static void is_selected(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnSelectable *)self)->is_selected);
}

#define AT(member) offsetof(RnSelectable, member)
#define PIXELS &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"selected", N_("Selected"), N_("Whether it is selected now."), &rn_type_bool},
     .offset = AT(is_selected),
     .set = set_selected},
    {{"kind", N_("Kind"), N_("A double click selects all of its kind in view. Empty goes by its name."), &rn_type_text},
     .offset = AT(kind)},
    {{"inBox", N_("In Box"), N_("A box selects it. Switch this off for what is picked one at a time."), &rn_type_bool,
      .default_number = true},
     .offset = AT(is_in_box)},
    {{"clickable", N_("Clickable"), N_("A click selects it. Without this it can still be the target of a command."),
      &rn_type_bool, .default_number = true},
     .offset = AT(is_clickable)},
    {{"width", N_("Width"), N_("Of what a click or a box has to touch. With 0 that is its collider or its own box."),
      PIXELS},
     N_("Area"),
     AT(size.x)},
    {{"height", N_("Height"), N_("Of what a click or a box has to touch. With 0 that is its collider or its own box."),
      PIXELS},
     N_("Area"),
     AT(size.y)},
    {{"offsetX", N_("Offset X"), N_("Moves the area right."), PIXELS, .minimum = -1e6}, N_("Area"), AT(offset.x)},
    {{"offsetY", N_("Offset Y"), N_("Moves the area down."), PIXELS, .minimum = -1e6}, N_("Area"), AT(offset.y)},
    {{"showHighlight", N_("Show Highlight"), N_("It is marked while it is selected."), &rn_type_bool,
      .default_number = true},
     N_("Highlight"),
     AT(shows_highlight)},
    {{"highlightShape", N_("Shape"), N_("A ring under it, or an outline round its area."), &rn_type_text,
      .choices = RN_CHOICES("ring", "outline")},
     N_("Highlight"),
     AT(highlight_shape)},
    {{"highlightColor", N_("Colour"), N_("Of the ring or outline."), &rn_type_color, .default_text = "#5fe0cf"},
     N_("Highlight"),
     AT(highlight_color)},
    {{"highlightScale", N_("Scale"), N_("How much larger than its area the highlight is."), &rn_type_number,
      RN_UNIT_TIMES, .maximum = 100, .default_number = 1.15},
     N_("Highlight"),
     AT(highlight_scale)},
    {{"markerPadding", N_("Padding"), N_("How much further out than that it lies."), PIXELS},
     N_("Highlight"),
     AT(marker_padding)},
    {{"markerImage", N_("Marker Image"), N_("Is stretched round it, in place of the ring or outline."), &rn_type_asset,
      .hint = RN_HINT_IMAGE},
     N_("Highlight"),
     AT(marker_image)},
    {{"markerSlice", N_("Marker Slice"), N_("The rim of that image whose corners are not stretched."), PIXELS},
     N_("Highlight"),
     AT(marker_slice)},
    {{0}},
};

static const RnMember members[] = {
    {"select", N_("Select"), N_("Adds it to the selection, unless it is hidden."), NULL, .act = select_it},
    {"deselect", N_("Deselect"), N_("Takes it out of the selection."), NULL, .act = deselect},
    {"toggleSelected", N_("Toggle Selected"), N_("Selects it if it is not selected, and the other way round."), NULL,
     .act = toggle},
    {"isSelected", N_("Is Selected"), N_("Whether it is in the selection."), NULL, RN_MEMBER_CONDITION,
     .act = is_selected},
    {0},
};

static const RnEvent events[] = {
    [SELECTED] = {"selected", N_("Selected"), N_("It has become selected.")},
    [DESELECTED] = {"deselected", N_("Deselected"), N_("It has ceased to be selected.")},
    {0},
};

const RnDescriptor rn_selectable_component = {
    .id = "selectable",
    .label = N_("Selectable"),
    .help = N_("A unit that the player can select, in a scene that has a Selection Box."),
    .category = N_("Input"),
    .icon = "object-select-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"width", "height", RN_GIZMO_BOX, RN_SPACE_OBJECT, "offsetX", "offsetY"}),
    .size = sizeof(RnSelectable),
    .hooks = &(const RnComponentHooks){.attach = measure,
                                       .start = review,
                                       .changed = review,
                                       .tick = review,
                                       .draw = rn_selectable_draw,
                                       .explain_silence = explain_silence},
};
