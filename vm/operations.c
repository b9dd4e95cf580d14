#include "vm/operations.h"

static RnValue read_value(const RnOperand *inputs, uint32_t width, const RnSlot *frame) {
    return (RnValue){
        .slots = {rn_operand_read(inputs, frame), width == 2 ? rn_operand_read(inputs + 1, frame) : (RnSlot){0}}};
}

static bool give_ref(RnVm *vm, RnSlot *slot, void *ref) {
    rn_release(vm->heap, slot->ref);
    slot->ref = ref;
    return rn_is_healthy(vm);
}

bool rn_do_format(RnVm *vm, const RnOp *op, RnSlot *frame) {
    RnPrinter printer;
    rn_printer_init(&printer, vm->heap, vm->host.name_object, vm->host.context);
    const RnOperand *input = op->site->inputs, *end = input + op->site->input_count;
    for (; input < end; input += rn_type_width(input->type))
        rn_printer_add_value(&printer, input->type, read_value(input, rn_type_width(input->type), frame));
    vm->heap->budget -= op->site->input_count;
    return give_ref(vm, &frame[op->a], rn_printer_finish(&printer));
}

static void fill(const RnSite *site, const RnSlot *frame, RnSlot *slots) {
    for (const RnOperand *input = site->inputs, *end = input + site->input_count; input < end; input++) {
        slots[input->to] = rn_operand_read(input, frame);
        if (input->is_ref)
            rn_retain(slots[input->to].ref);
    }
}

bool rn_do_make_list(RnVm *vm, const RnOp *op, RnSlot *frame) {
    const RnType *item = op->site->type->item;
    RnList *list = rn_list_new(vm->heap, item, op->site->input_count / rn_type_width(item));
    if (list)
        fill(op->site, frame, list->items);
    return give_ref(vm, &frame[op->a], list);
}

bool rn_do_make_record(RnVm *vm, const RnOp *op, RnSlot *frame) {
    RnRecord *record = NULL;
    if (rn_record_own(vm->heap, &record, op->site->type))
        fill(op->site, frame, record->slots);
    return give_ref(vm, &frame[op->a], record);
}

bool rn_do_append(RnVm *vm, const RnSite *site, const RnSlot *frame, RnSlot *place) {
    rn_list_append(vm->heap, &place->list, site->type->item, read_value(site->inputs, site->input_count, frame));
    return rn_is_healthy(vm);
}

bool rn_do_update(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, RnSlot *place) {
    /* An argument may be the very value that is changed. As a second holder it makes the host copy that first. */
    const RnSite *site = op->site;
    RnRef *held[RN_MAX_PARAMETERS];
    size_t held_count = 0;
    for (uint32_t i = 0; i < site->input_count; i++)
        if (site->inputs[i].is_ref)
            held[held_count++] = rn_retain(rn_operand_read(&site->inputs[i], frame).ref);
    vm->call.place = place;
    vm->call.args[0] = (RnValue){0};
    bool is_healthy = rn_do_host(vm, op, frame, self, self->object);
    vm->call.place = NULL;
    while (held_count > 0)
        rn_release(vm->heap, held[--held_count]);
    return is_healthy;
}

void rn_do_return(RnVm *vm, const RnSite *site, RnSlot *frame) {
    const RnOp *call = rn_frame_header(frame)->call;
    if (call == vm->entry) {
        fill(site, frame, vm->stack);
        vm->held = site;
    } else {
        for (uint32_t i = 0; i < site->input_count; i++) {
            RnSlot value = rn_operand_read(&site->inputs[i], frame);
            if (site->inputs[i].is_ref)
                rn_retain(value.ref);
            rn_operand_write(vm->heap, &call->site->outputs[i], frame - call->d, value);
        }
    }
    rn_release_frame(vm->heap, site->routine, frame);
}

/* Lists */

RnSlot *rn_item_to_read(RnVm *vm, RnList *list, double index) {
    if (index >= 0 && index < rn_length(list))
        return &list->items[(size_t)index * list->ref.width];
    rn_vm_fail_index(vm, index, rn_length(list));
    return NULL;
}

RnSlot *rn_item_to_write(RnVm *vm, RnSlot *place, double index) {
    if (!rn_item_to_read(vm, place->list, index) || !rn_list_own(vm->heap, &place->list) || !rn_is_healthy(vm))
        return NULL;
    return rn_item_to_read(vm, place->list, index);
}

/* Maps */

/* A long key takes long to compare. */
static RnSlot *find_entry(RnVm *vm, const RnMap *map, RnText *key) {
    rn_heap_charge(vm->heap, rn_text_byte_count(key) / sizeof(RnSlot));
    return (RnSlot *)rn_map_find(map, key);
}

bool rn_has_entry(RnVm *vm, const RnMap *map, RnText *key) {
    return find_entry(vm, map, key) != NULL;
}

RnSlot *rn_entry_to_read(RnVm *vm, const RnMap *map, RnText *key) {
    RnSlot *entry = find_entry(vm, map, key);
    if (!entry)
        rn_fail_key(vm, key);
    return vm->heap->budget >= 0 ? entry : NULL;
}

RnSlot *rn_entry_to_write(RnVm *vm, RnSlot *place, const RnType *type, RnText *key, bool may_add) {
    RnSlot *entry = find_entry(vm, place->map, key);
    if (!entry && !may_add)
        rn_fail_key(vm, key);
    else if (!entry || place->ref->holders > 1)
        entry = rn_map_entry(vm->heap, &place->map, type->item, key);
    return rn_is_healthy(vm) ? entry : NULL;
}

/* Fields */

static char *find_holder(RnVm *vm, const RnOp *op, uint16_t target, const RnSlot *frame, RnInstance *self,
                         bool for_writing) {
    const RnFieldBinding *field = op->site->field;
    vm->op = op;
    if (target == RN_SELF_SLOT && field->on_owner)
        return self->owner;
    return vm->host.find_holder(vm->host.context, rn_target(target, frame, self), field->data, for_writing);
}

static RnValue read_field(RnVm *vm, const RnSite *site, char *holder) {
    if (!site->field->read_directly)
        return vm->host.read_field(vm->host.context, holder, site->field->data);
    return rn_value_retain(site->type,
                           rn_value_load((RnSlot *)(holder + site->field->offset), rn_type_width(site->type)));
}

static void write_field(RnVm *vm, const RnSite *site, char *holder, RnValue value) {
    const RnFieldBinding *field = site->field;
    bool is_number = site->type->kind == RN_TYPE_NUMBER;
    if (!field->write_directly || (is_number && !(value.number >= field->minimum && value.number <= field->maximum))) {
        vm->host.write_field(vm->host.context, holder, field->data, value);
        return;
    }
    rn_value_store(vm->heap, site->type, (RnSlot *)(holder + field->offset), value);
    if (is_number)
        *(RnDirtyBits *)(holder + field->dirty_offset) |= field->dirty_mask;
}

bool rn_do_read_field(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self) {
    const RnSite *site = op->site;
    char *holder = find_holder(vm, op, op->b, frame, self, false);
    RnValue value = holder ? read_field(vm, site, holder) : (RnValue){0};
    for (uint32_t i = 0; i < site->output_count; i++)
        rn_operand_write(vm->heap, &site->outputs[i], frame, value.slots[i]);
    return rn_is_healthy(vm);
}

bool rn_do_write_field(RnVm *vm, const RnOp *op, const RnSlot *frame, RnInstance *self) {
    char *holder = find_holder(vm, op, op->a, frame, self, true);
    if (holder)
        write_field(vm, op->site, holder, read_value(op->site->inputs, op->site->input_count, frame));
    return rn_is_healthy(vm);
}

static RnOpcode opcode_of(const RnVm *vm, const RnOp *op) {
    return vm->module->code[op - vm->code].opcode;
}

static RnSlot *step_into(RnVm *vm, const RnOp *op, const RnSlot *frame, RnSlot *place, bool only_looks) {
    switch (opcode_of(vm, op)) {
    case RN_OP_AT_ITEM:
        return only_looks ? rn_item_to_read(vm, place->list, frame[op->a].number)
                          : rn_item_to_write(vm, place, frame[op->a].number);
    case RN_OP_AT_MEMBER:
        return only_looks ? rn_member_to_read(place->record, op->offset) : rn_member_to_write(vm, op, place);
    default:
        return only_looks
                   ? rn_entry_to_read(vm, place->map, frame[op->a].text)
                   : rn_entry_to_write(vm, place, op->type, frame[op->a].text, opcode_of(vm, op) == RN_OP_AT_NEW_ENTRY);
    }
}

/* With a NULL place it changes nothing and gives empty values. */
static void end_chain(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, RnSlot *place) {
    RnOpcode opcode = opcode_of(vm, op);
    if (opcode == RN_OP_FETCH_LENGTH)
        frame[op->a].number = place ? rn_length(place->ref) : 0;
    else if (opcode == RN_OP_FETCH_HAS)
        frame[op->a].number = place && rn_has_entry(vm, place->map, frame[op->b].text);
    else if (opcode == RN_OP_ADD_TO_PLACE && place)
        place->number += frame[op->a].number;
    else if (opcode == RN_OP_ADD_TO_PLACE)
        return;
    else if (opcode == RN_OP_FETCH || !place)
        rn_site_give(vm->heap, op->site, frame, place);
    else if (opcode == RN_OP_STORE)
        rn_do_store(vm->heap, op->site, frame, place);
    else if (opcode == RN_OP_APPEND)
        rn_do_append(vm, op->site, frame, place);
    else
        rn_do_update(vm, op, frame, self, place);
}

bool rn_do_field_chain(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self) {
    const RnSite *site = op->site;
    bool only_looks = rn_opcode_fetches(opcode_of(vm, op->target));
    char *holder = find_holder(vm, op, op->a, frame, self, !only_looks);
    if (!holder) {
        end_chain(vm, op->target, frame, self, NULL);
        return rn_is_healthy(vm);
    }
    bool in_place = only_looks ? site->field->read_directly : site->field->write_directly;
    RnValue copy = in_place ? (RnValue){0} : read_field(vm, site, holder);
    RnSlot *place = in_place ? (RnSlot *)(holder + site->field->offset) : copy.slots;
    for (const RnOp *step = op + 1; place && step < op->target; step++)
        place = step_into(vm, step, frame, place, only_looks);
    if (place)
        end_chain(vm, op->target, frame, self, place);
    if (!in_place && !only_looks && rn_is_healthy(vm))
        write_field(vm, site, holder, copy);
    rn_release(vm->heap, copy.ref);
    return rn_is_healthy(vm);
}
