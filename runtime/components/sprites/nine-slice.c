#include "runtime/render/image-sizes.h"
#include "runtime/render/items.h"
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    RnText *image;
    double left, top, right, bottom, border_scale;
    double render_order, opacity;
    bool repeats, smoothing;
} NineSlice;

static void attach(RnComponent *component) {
    rn_world_check_image(component->object->world, ((NineSlice *)component)->image);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const NineSlice *self = (const NineSlice *)component;
    const RnVec2 size = {component->object->own.width, component->object->own.height};
    if (rn_length(self->image) == 0)
        return;
    const RnVec2 natural = rn_world_image_size(component->object->world, self->image);
    rn_display_list_add(list, &(RnItem){
                                  .kind = RN_ITEM_IMAGE,
                                  .order = self->render_order,
                                  .corner = rn_vec2_scale(size, -0.5),
                                  .size = size,
                                  .text = rn_text_string(self->image),
                                  .image = {self->opacity, .smooth = self->smoothing,
                                            .borders = {(float)self->border_scale, (guint16)self->left,
                                                        (guint16)self->top, (guint16)self->right, (guint16)self->bottom,
                                                        (guint16)natural.x, (guint16)natural.y, self->repeats}},
                              });
}

#define MARGIN(id, label, member)                                            \
    {                                                                        \
        {id,                                                                 \
         label,                                                              \
         N_("The border that does not stretch, in the image’s own pixels."), \
         &rn_type_number,                                                    \
         RN_UNIT_PIXELS,                                                     \
         RN_HINT_INTEGER,                                                    \
         0,                                                                  \
         RN_MAX_IMAGE_SIDE,                                                  \
         .default_number = 8},                                               \
            N_("Margins"), offsetof(NineSlice, member)                       \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"sprite", N_("Image"), N_("The picture of the panel."), &rn_type_asset, .hint = RN_HINT_IMAGE},
     .offset = offsetof(NineSlice, image)},
    RN_FIELD_RENDER_ORDER(NineSlice),
    {{"borderScale", N_("Border Scale"), N_("How much larger the borders are than in the image."), &rn_type_number,
      RN_UNIT_TIMES, .minimum = 0.01, .maximum = 100, .default_number = 1},
     .offset = offsetof(NineSlice, border_scale)},
    {{"repeat", N_("Repeat"), N_("The sides and middle are repeated, and not stretched."), &rn_type_bool},
     .offset = offsetof(NineSlice, repeats)},
    {{"smoothing", N_("Smoothing"), N_("Blends pixels when it is scaled or turned. Switch it off for pixel art."),
      &rn_type_bool, .default_number = true},
     .offset = offsetof(NineSlice, smoothing)},
    {{"opacity", N_("Opacity"), N_("0 is invisible, and 1 is solid."), &rn_type_number, .hint = RN_HINT_SLIDER,
      .maximum = 1, .default_number = 1},
     .offset = offsetof(NineSlice, opacity)},
    MARGIN("marginLeft", N_("Left"), left),
    MARGIN("marginTop", N_("Top"), top),
    MARGIN("marginRight", N_("Right"), right),
    MARGIN("marginBottom", N_("Bottom"), bottom),
    {{0}},
};

const RnDescriptor rn_nine_slice_component = {
    .id = "nineSlice",
    .label = N_("Nine-Slice"),
    .help = N_("Fills the object’s box with an image whose corners and borders keep their size."),
    .category = N_("Rendering"),
    .icon = "view-grid-symbolic",
    .fields = fields,
    .cautions = RN_CAUTIONS({N_("It has no image yet."), "{\"sprite\": \"\"}"}),
    .size = sizeof(NineSlice),
    .hooks = &(const RnComponentHooks){.attach = attach, .draw = draw},
};
