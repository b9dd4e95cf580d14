/* A packet has the whole state, as an id, a level and a count of presses for each control, so any one will do. */
#include "runtime/net/controls.h"

#include "runtime/net/owners.h"
#include "runtime/net/room.h"
#include "runtime/world/state.h"

#include <linux/input-event-codes.h>

enum {
    FULL_PUSH = 127,
    /* A change is repeated for a few ticks in case of loss, and after that the state is sent now and then. */
    REPEATED_TICKS = 4,
    REMINDER_TICKS = 20,
};

static RnControl *find(const RnControls *controls, unsigned id) {
    for (const RnControl *control = controls->all; control < controls->all + controls->count; control++)
        if (control->id == id)
            return (RnControl *)control;
    return NULL;
}

/* NULL if there is no room. */
static RnControl *find_or_add(RnControls *controls, unsigned id) {
    RnControl *control = find(controls, id);
    if (!control && controls->count < RN_MAX_CONTROLS && id <= G_MAXUINT16) {
        control = &controls->all[controls->count++];
        *control = (RnControl){id};
    }
    return control;
}

static unsigned id_of_action(const RnInput *input, const RnAction *action) {
    unsigned index = 0;
    g_ptr_array_find(input->actions, action, &index);
    return RN_KEY_LIMIT + index;
}

/* On a guest */

static void note(RnControls *controls, unsigned id, RnButton button) {
    bool is_pressed = button.pressed & 1u << RN_CLOCK_REAL;
    guint8 level = 2 * (guint8)(button.amount * FULL_PUSH) + button.down;
    RnControl *control = level || is_pressed ? find_or_add(controls, id) : find(controls, id);
    /* `pressed` marks those that have been noted in this tick. */
    if (!control || control->button.pressed)
        return;
    if (control->level != level || is_pressed)
        controls->quiet_ticks = 0;
    control->level = level;
    control->presses += is_pressed;
    control->button.pressed = true;
}

/* The host gets no key but those that the guest's objects are steered by. */
static void note_keys(RnControls *controls, const RnInput *input, const RnObject *object) {
    static const RnKey letters[] = {KEY_W, KEY_A, KEY_S, KEY_D};
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++)
        note(controls, letters[i], input->keys[letters[i]]);
    for (const RnComponent *component = object->components; component; component = component->next) {
        for (const RnField *field = component->type->descriptor->fields; field && field->about.id; field++) {
            if (field->about.hint != RN_HINT_BINDING || field->sealed || field->get ||
                field->about.type->kind != RN_TYPE_TEXT)
                continue;
            const RnText *name = *(RnText *const *)((const char *)component + field->offset);
            RnKey key =
                !name || rn_input_find_action(input, name) ? RN_KEY_NONE : rn_key_from_name(rn_text_string(name));
            if (key != RN_KEY_NONE)
                note(controls, key, input->keys[key]);
        }
    }
    RN_FOR_EACH (link, &object->children)
        note_keys(controls, input, RN_CONTAINER(link, RnObject, sibling));
}

GByteArray *rn_controls_report(RnControls *controls, const RnWorld *world) {
    const RnInput *input = world->input;
    const GPtrArray *owners = rn_world_instances(world, &rn_network_owner_component);
    for (unsigned i = 0; i < owners->len; i++)
        if (rn_object_owner(((RnComponent *)owners->pdata[i])->object) == world->room->player)
            note_keys(controls, input, ((RnComponent *)owners->pdata[i])->object);
    for (unsigned i = 0; i < input->actions->len; i++)
        note(controls, RN_KEY_LIMIT + i, ((RnAction *)input->actions->pdata[i])->buttons[0]);
    for (RnControl *control = controls->all; control < controls->all + controls->count; control++) {
        note(controls, control->id, (RnButton){0});
        control->button.pressed = false;
    }
    unsigned quiet = controls->quiet_ticks++;
    if (controls->count == 0 || (quiet >= REPEATED_TICKS && quiet % REMINDER_TICKS != 0))
        return NULL;
    GByteArray *packet = g_byte_array_new();
    rn_put_count(packet, RN_PACKET_CONTROLS);
    for (const RnControl *control = controls->all; control < controls->all + controls->count; control++) {
        rn_put_count(packet, control->id);
        rn_put_count(packet, control->level);
        rn_put_count(packet, control->presses);
    }
    return packet;
}

/* On the host */

static void set(RnControl *control, guint8 level, guint8 presses) {
    if (presses != control->presses) {
        rn_button_set(&control->button, false);
        rn_button_set(&control->button, true);
    }
    rn_button_set(&control->button, level % 2);
    control->button.amount = (double)(level >> 1) / FULL_PUSH;
    control->level = level;
    control->presses = presses;
}

void rn_controls_take(RnControls *controls, RnReader *reader) {
    while (rn_reader_has_more(reader)) {
        unsigned id = (unsigned)rn_get_count(reader, RN_KEY_LIMIT + reader->world->input->actions->len - 1);
        guint8 level = (guint8)rn_get_count(reader, G_MAXUINT8), presses = (guint8)rn_get_count(reader, G_MAXUINT8);
        RnControl *control = reader->has_failed ? NULL : find_or_add(controls, id);
        if (control)
            set(control, level, presses);
    }
}

void rn_controls_push(RnControls *controls, const RnInput *input, const RnAction *action, bool is_down) {
    RnControl *control = find_or_add(controls, id_of_action(input, action));
    if (control)
        set(control, is_down ? 2 * FULL_PUSH + 1 : 0, control->presses);
}

void rn_controls_forget_edges(RnControls *controls, unsigned clocks) {
    for (RnControl *control = controls->all; control < controls->all + controls->count; control++) {
        control->button.pressed &= ~clocks;
        control->button.released &= ~clocks;
    }
}

RnButton rn_controls_key(const RnControls *controls, RnKey key) {
    const RnControl *control = key != RN_KEY_NONE ? find(controls, key) : NULL;
    return control ? control->button : (RnButton){0};
}

RnButton rn_controls_binding(const RnControls *controls, const RnInput *input, const RnText *binding) {
    const RnAction *action = rn_input_find_action(input, binding);
    if (!action)
        return rn_controls_key(controls, rn_key_from_name(rn_text_string(binding)));
    const RnControl *control = find(controls, id_of_action(input, action));
    return control ? control->button : (RnButton){0};
}

guint64 rn_controls_hash(const RnControls *controls, guint64 hash) {
    for (const RnControl *control = controls->all; control < controls->all + controls->count; control++)
        hash = rn_hash_mix(hash, (guint64)control->id << 16 | control->level << 8 | control->presses);
    return hash;
}
