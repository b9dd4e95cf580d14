/* Save: values that last from one play to the next, in slots. */
#include "runtime/saves/saved-values.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

/* What finding a key costs of the budget, in the bytes of rn_heap_charge(). */
enum {
    LOOK_UP_COST = 64
};

typedef struct {
    RnText *slot; /* Empty for the first. */
} Saver;

extern const RnDescriptor rn_save_service;

static RnSaves *saves_of(const RnCall *call) {
    return ((RnWorld *)call->context)->saves;
}

static const char *slot_name(const RnText *slot) {
    return rn_length(slot) > 0 ? rn_text_string(slot) : RN_FIRST_SLOT;
}

static const char *slot_of(RnCall *call) {
    const Saver *self = rn_world_service(call->context, &rn_save_service);
    rn_heap_charge(call->heap, rn_text_byte_count(self->slot));
    return slot_name(self->slot);
}

static const char *key_of(RnCall *call) {
    rn_heap_charge(call->heap, LOOK_UP_COST + rn_text_byte_count(call->args[0].text));
    return rn_text_string(call->args[0].text);
}

/* Values */

static void set(RnCall *call) {
    const RnType *type = call->import->parameters.count > 1 ? call->import->parameters.types[1] : NULL;
    bool is_number = type && type->kind == RN_TYPE_NUMBER;
    JsonNode *saved = type && !is_number ? rn_value_to_saved(call, type, call->args[1]) : NULL;
    if (is_number ? !rn_call_check_finite(call) : !saved)
        return;
    if (!(saved ? rn_saves_put(saves_of(call), slot_of(call), key_of(call), saved)
                : rn_saves_put_number(saves_of(call), slot_of(call), key_of(call), call->args[1].number)))
        rn_vm_fail(call->vm, _("The limit of %d MiB of save data has been reached."), RN_MAX_SAVE_BYTES >> 20);
}

static void read_from(RnCall *call, const char *slot) {
    if (call->import->results.count == 0)
        return;
    JsonNode *saved = rn_saves_get(saves_of(call), slot, key_of(call));
    rn_heap_charge(call->heap, saved ? rn_saves_weigh(saved) : 0);
    call->results[0] = rn_value_from_saved(call->heap, call->import->results.types[0], saved, call->args[1]);
}

static void get(RnCall *call) {
    read_from(call, slot_of(call));
}

static void peek(RnCall *call) {
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[2].text));
    read_from(call, slot_name(call->args[2].text));
}

static void has(RnCall *call) {
    call->results[0] = RN_BOOL(rn_saves_get(saves_of(call), slot_of(call), key_of(call)));
}

static void remove_key(RnCall *call) {
    rn_saves_put(saves_of(call), slot_of(call), key_of(call), NULL);
}

static void clear(RnCall *call) {
    rn_saves_clear_slot(saves_of(call), slot_of(call));
}

static void list_names(RnCall *call, const char *slot) {
    g_autoptr(GPtrArray) names = rn_saves_list(saves_of(call), slot);
    for (unsigned i = 0; i < names->len; i++) {
        rn_heap_charge(call->heap, LOOK_UP_COST + strlen(names->pdata[i]));
        rn_list_append_string(call->heap, &call->results[0].list, names->pdata[i]);
    }
}

static void list_keys(RnCall *call) {
    list_names(call, slot_of(call));
}

static void flush(RnCall *call) {
    rn_saves_ask_for_flush(saves_of(call));
}

/* Slots */

static RnValue get_slot(void *world) {
    const Saver *self = rn_world_service(world, &rn_save_service);
    return RN_TEXT(rn_length(self->slot) > 0 ? rn_retain(self->slot)
                                             : rn_text_from_string(&((RnWorld *)world)->heap, RN_FIRST_SLOT));
}

static void set_slot(void *world, RnValue slot) {
    Saver *self = rn_world_service(world, &rn_save_service);
    rn_retain(slot.text);
    rn_release(&((RnWorld *)world)->heap, self->slot);
    self->slot = slot.text;
}

static void list_slots(RnCall *call) {
    list_names(call, NULL);
}

static void has_slot(RnCall *call) {
    g_autoptr(GPtrArray) keys = rn_saves_list(saves_of(call), slot_name(call->args[0].text));
    rn_heap_charge(call->heap, (size_t)LOOK_UP_COST * (1 + keys->len) + rn_text_byte_count(call->args[0].text));
    call->results[0] = RN_BOOL(keys->len > 0);
}

static void delete_slot(RnCall *call) {
    rn_heap_charge(call->heap, LOOK_UP_COST + rn_text_byte_count(call->args[0].text));
    rn_saves_clear_slot(saves_of(call), slot_name(call->args[0].text));
}

static void free_state(RnWorld *world, void *state) {
    rn_release(&world->heap, ((Saver *)state)->slot);
}

#define KEY \
    { "key", N_("Key"), NULL, &rn_type_text }
#define SLOT \
    { "slot", N_("Slot"), NULL, &rn_type_text, .default_text = RN_FIRST_SLOT }
#define VALUE(type) \
    { "value", N_("Value"), NULL, (type) }
#define DEFAULT(type) \
    { "default", N_("Default"), NULL, (type) }
#define SETTER(type) .parameters = RN_PARAMETERS(KEY, VALUE(type)), .call = set
#define GETTER(type)                                                                                                 \
    .kind = RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(KEY, DEFAULT(type)), .results = RN_PARAMETERS(VALUE(type)), \
    .call = get

static const RnField fields[] = {
    {{"slot", N_("Save Slot"), N_("The slot that values are saved in and read from. Any name makes one."),
      &rn_type_text, .default_text = RN_FIRST_SLOT},
     .set = set_slot,
     .get = get_slot},
    {{0}},
};

static const RnMember members[] = {
    {"setNumber", N_("Save Number"), N_("Keeps a number for later plays."), "store remember best score",
     SETTER(&rn_type_number)},
    {"setText", N_("Save Text"), N_("Keeps a text for later plays."), "store remember", SETTER(&rn_type_text)},
    {"setBool", N_("Save Yes or No"), N_("Keeps a yes or no for later plays."), "store remember flag",
     SETTER(&rn_type_bool)},
    {"set", N_("Save Value"), N_("Keeps any value for later plays, such as a list or a record. Objects are left out."),
     "store remember list map record inventory", SETTER(&rn_type_any)},
    {"getNumber", N_("Saved Number"), N_("The number saved under a key, or else the default."), "load read",
     GETTER(&rn_type_number)},
    {"getText", N_("Saved Text"), N_("The text saved under a key, or else the default."), "load read",
     GETTER(&rn_type_text)},
    {"getBool", N_("Saved Yes or No"), N_("The yes or no saved under a key, or else the default."), "load read flag",
     GETTER(&rn_type_bool)},
    {"get", N_("Saved Value"),
     N_("What is saved under a key, as the default’s type; or else the default. A record takes the members that were "
        "not saved from the default too."),
     "load read list map record", GETTER(&rn_type_any)},
    {"peek", N_("Saved Value in Slot"), N_("What Saved Value would give in another slot."), "load read menu preview",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(KEY, DEFAULT(&rn_type_any), SLOT),
     .results = RN_PARAMETERS(VALUE(&rn_type_any)), .call = peek},
    {"has", N_("Is Saved"), N_("Whether anything is saved under a key."), NULL, RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(KEY), .call = has},
    {"keys", N_("Saved Keys"), N_("Every key that has something saved, sorted."), NULL, RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"keys", N_("Keys"), NULL, RN_LIST_OF(&rn_type_text)}), .call = list_keys},
    {"remove", N_("Remove Saved Value"), N_("Forgets what is saved under a key."), "delete",
     .parameters = RN_PARAMETERS(KEY), .call = remove_key},
    {"clear", N_("Clear Saved Values"), N_("Forgets everything in this slot. The player’s settings stay."),
     "delete reset", .call = clear},
    {"flush", N_("Write Saves Now"), N_("Writes the save file after this tick, and not up to half a second later."),
     "checkpoint disk", .call = flush},
    {"slots", N_("Save Slots"), N_("Every slot that has something saved, sorted."), "list", RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"slots", N_("Slots"), NULL, RN_LIST_OF(&rn_type_text)}), .call = list_slots},
    {"hasSlot", N_("Slot Is Used"), N_("Whether anything is saved in a slot."), "continue", RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(SLOT), .call = has_slot},
    {"deleteSlot", N_("Delete Slot"), N_("Forgets everything in a slot."), "remove erase",
     .parameters = RN_PARAMETERS(SLOT), .call = delete_slot},
    {0},
};

const RnDescriptor rn_save_service = {
    .id = "Save",
    .label = N_("Save"),
    .help = N_("Values that last from one play to the next."),
    .category = N_("Save"),
    .icon = "document-save-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .size = sizeof(Saver),
    .service_hooks = &(const RnServiceHooks){.free = free_state},
};
