#include "runtime/components/interface/dialogue-box.h"
#include "vm/collections.h"

/* In font sizes. */
#define MARGIN 0.9
#define LINE 1.45
#define CHOICE_HEIGHT 2.0
#define CHOICE_GAP 0.3
#define LEAST_WIDTH 24.0
#define LEAST_HEIGHT 6.5
#define PROMPT_SIZE 0.3

RnVec2 rn_dialogue_size(const RnComponent *component) {
    return rn_vec2_scale((RnVec2){LEAST_WIDTH, LEAST_HEIGHT}, ((const RnDialogue *)component)->look.font_size);
}

/* The choices stand on the right half of the box, or hang from it if it is anchored at the top. */
RnBounds rn_dialogue_choice_box(const RnDialogue *self, unsigned index) {
    const RnElement *element = rn_element_of(self->base.object);
    const int top_anchors = 3;
    const double unit = self->look.font_size, pitch = (CHOICE_HEIGHT + CHOICE_GAP) * unit;
    RnBounds box = rn_widget_box(&self->base);
    double top = element && element->anchor < top_anchors ? box.high.y + CHOICE_GAP * unit
                                                          : box.low.y - rn_dialogue_count_choices(self) * pitch;
    return (RnBounds){{0, top + index * pitch}, {box.high.x, top + index * pitch + CHOICE_HEIGHT * unit}};
}

static void draw_choices(const RnDialogue *self, const RnList *choices, RnDisplayList *list) {
    for (unsigned i = 0; i < rn_dialogue_count_choices(self); i++) {
        RnBounds box = rn_dialogue_choice_box(self, i);
        rn_draw_rounded_box(list, box, self->corner_radius, self->background, self->look.render_order);
        if (i == self->marked)
            rn_draw_rounded_frame(list, box, self->corner_radius, self->accent, self->look.render_order);
        box.low.x += MARGIN * self->look.font_size;
        box.high.x -= MARGIN * self->look.font_size;
        RnItem item = rn_look_item(&self->base, &self->look,
                                   rn_look_words(&self->base, &self->look, choices->items[i].text), box, RN_ALIGN_LEFT);
        rn_display_list_add(list, &item);
    }
}

static void draw_prompt(const RnDialogue *self, RnDisplayList *list, RnVec2 at) {
    const double size = PROMPT_SIZE * self->look.font_size;
    const RnVec2 points[] = {{at.x - size, at.y - size}, at, {at.x + size, at.y - size}};
    rn_draw_stroke(list, points, G_N_ELEMENTS(points), size / 2, self->accent, self->look.render_order);
}

void rn_dialogue_draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnDialogue *self = (const RnDialogue *)component;
    const RnDialogueLine line = rn_dialogue_line(self);
    const double unit = self->look.font_size;
    if (rn_component_is_in_play(component) && (!self->talk.running || self->subtitle != 0))
        return;
    RnBounds box = rn_widget_box(component), room = rn_bounds_grow(box, -MARGIN * unit);
    rn_draw_rounded_box(list, box, self->corner_radius, self->background, self->look.render_order);
    if (rn_length(line.speaker) > 0) {
        RnItem name = rn_look_item(component, &self->look, rn_look_words(component, &self->look, line.speaker),
                                   (RnBounds){room.low, {room.high.x, room.low.y + LINE * unit}}, RN_ALIGN_LEFT);
        name.color = self->accent;
        name.font.bold = true;
        name.font.hang = RN_HANG_TOP;
        rn_display_list_add(list, &name);
        room.low.y += LINE * unit;
    }
    RnItem words =
        rn_look_item(component, &self->look, rn_look_words(component, &self->look, line.text), room, RN_ALIGN_LEFT);
    words.font.wrap_width = words.size.x;
    words.font.hang = RN_HANG_TOP;
    words.font.is_rich = true;
    rn_typewriter_apply(&self->typewriter, component, blend, &words);
    rn_display_list_add(list, &words);
    draw_choices(self, line.choices, list);
    if (!self->typewriter.is_typing && rn_length(line.choices) == 0 && self->deadline == 0)
        draw_prompt(self, list, (RnVec2){room.high.x, box.high.y - MARGIN * unit / 2});
}
