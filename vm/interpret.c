/* The interpreter's loop. Each instruction holds the address of its handler, and each handler jumps straight to the
 * next, so that the processor predicts every one of those jumps by itself.
 *
 * A handler's work is a macro, RUN_name, that falls through to go on with the next instruction. That lets a pair of
 * them be pasted into one handler. */
#include "vm/arithmetic.h"
#include "vm/operations.h"

#define UNLIKELY(condition) __builtin_expect(!!(condition), false)

#define A frame[op->a].number
#define B frame[op->b].number
#define C frame[op->c].number
#define D frame[op->d].number
#define K op->constant.number
#define VARIABLE self->variables[op->offset]

// clang-format off

#define GO(next) do { op = (next); goto *op->handler; } while (false)
#define GO_IF(condition) if (condition) GO(op->target)
#define REQUIRE(condition) if (UNLIKELY(!(condition))) goto fault
#define FAIL_IF(condition, label) if (UNLIKELY(condition)) goto label
#define SPEND(cost) REQUIRE((heap->budget -= (cost)) >= 0)
#define GO_BACK_IF(condition) if (__builtin_expect(condition, true)) { SPEND(op->d); GO(op->target); }
#define SET_REF(slot, value) { RnRef *old = (slot).ref; (slot).ref = rn_retain(value); rn_release(heap, old); }

#define RUN_MOVE                A = B
#define RUN_LOAD                A = K
#define RUN_SELF                frame[op->a].object = self->object
#define RUN_ADD                 A = B + C
#define RUN_SUBTRACT            A = B - C
#define RUN_MULTIPLY            A = B * C
#define RUN_DIVIDE              FAIL_IF(C == 0, division_by_zero); A = B / C
#define RUN_REMAINDER           FAIL_IF(C == 0, division_by_zero); A = rn_remainder(B, C)
#define RUN_ADD_K               A = B + K
#define RUN_SUBTRACT_FROM_K     A = K - B
#define RUN_MULTIPLY_K          A = B * K
#define RUN_DIVIDE_K            A = B / K
#define RUN_REMAINDER_K         A = rn_remainder(B, K)
#define RUN_ADD_PRODUCT         A = B + C * D
#define RUN_ADD_PRODUCT_K       A = B + C * K
#define RUN_ABS                 A = fabs(B)
#define RUN_FLOOR               A = floor(B)
#define RUN_SQRT                A = sqrt(B)
#define RUN_MIN                 A = rn_min(B, C)
#define RUN_MAX                 A = rn_max(B, C)

#define RUN_JUMP                GO(op->target)
#define RUN_IF_EQUAL            GO_IF(A == B)
#define RUN_UNLESS_EQUAL        GO_IF(A != B)
#define RUN_IF_LESS             GO_IF(A < B)
#define RUN_UNLESS_LESS         GO_IF(!(A < B))
#define RUN_IF_AT_MOST          GO_IF(A <= B)
#define RUN_UNLESS_AT_MOST      GO_IF(!(A <= B))
#define RUN_IF_EQUAL_K          GO_IF(A == K)
#define RUN_UNLESS_EQUAL_K      GO_IF(A != K)
#define RUN_IF_LESS_K           GO_IF(A < K)
#define RUN_UNLESS_LESS_K       GO_IF(!(A < K))
#define RUN_IF_AT_MOST_K        GO_IF(A <= K)
#define RUN_UNLESS_AT_MOST_K    GO_IF(!(A <= K))
#define RUN_IF_GREATER_K        GO_IF(A > K)
#define RUN_UNLESS_GREATER_K    GO_IF(!(A > K))
#define RUN_IF_AT_LEAST_K       GO_IF(A >= K)
#define RUN_UNLESS_AT_LEAST_K   GO_IF(!(A >= K))
#define RUN_IF_SAME             COMPARE(true)
#define RUN_UNLESS_SAME         COMPARE(false)
#define COMPARE(wanted) { \
        bool same = rn_value_equal(heap, op->type, (RnValue){.ref = frame[op->a].ref}, \
                                   (RnValue){.ref = frame[op->b].ref}); \
        SPEND(0); \
        GO_IF(same == (wanted)); \
    }

#define RUN_LOOP                SPEND(op->d); GO(op->target)
#define RUN_FOR_ENTER           FAIL_IF(!(C > 0 || C < 0), zero_step); GO_IF(!rn_loop_continues(A, B, C))
#define RUN_FOR_NEXT { \
        double step = C, index = A + step, last = B; \
        A = index; \
        if (!UNLIKELY(step < 0)) { GO_BACK_IF(index <= last) } else { GO_BACK_IF(index >= last) } \
    }
#define RUN_FOR_UP              { double index = A + K; A = index; GO_BACK_IF(index <= B); }

#define RUN_MOVE_REF            SET_REF(frame[op->a], frame[op->b].ref)
#define RUN_LOAD_TEXT           SET_REF(frame[op->a], op->constant.ref)
#define RUN_DROP                SET_REF(frame[op->a], NULL)
#define RUN_FORMAT              REQUIRE(rn_do_format(vm, op, frame))
#define RUN_MAKE_LIST           REQUIRE(rn_do_make_list(vm, op, frame))
#define RUN_MAKE_RECORD         REQUIRE(rn_do_make_record(vm, op, frame))
#define RUN_LENGTH              A = rn_length(frame[op->b].ref)

/* These move the place from a list to one of its items, of `width` slots. */
#define FIND_ITEM(index, width) \
        if (rn_has_index(place->list, index)) \
            place = &place->list->items[(size_t)(uint32_t)(index) * (width)]; \
        else \
            REQUIRE(place = rn_item_to_read(vm, place->list, index))
#define OWN_ITEM(index, width) \
        if (rn_has_index(place->list, index) && !UNLIKELY(place->ref->holders > 1)) \
            place = &place->list->items[(size_t)(uint32_t)(index) * (width)]; \
        else \
            REQUIRE(place = rn_item_to_write(vm, place, index))
#define GIVE(from)              REQUIRE(place = (from)); rn_site_give(heap, op->site, frame, place)
#define RUN_GET_ITEM            place = &frame[op->b]; FIND_ITEM(C, 1); A = place->number
#define RUN_SET_ITEM            place = &frame[op->a]; OWN_ITEM(B, 1); *place = frame[op->c]
#define RUN_ADD_ITEM { \
        RnList *list = frame[op->a].list; \
        if (UNLIKELY(!list || list->ref.holders > 1 || list->ref.length == list->capacity)) { \
            rn_list_append(heap, &frame[op->a].list, &rn_type_number, (RnValue){.slots = {frame[op->b]}}); \
            REQUIRE(rn_is_healthy(vm)); \
        } else { \
            list->items[list->ref.length++] = frame[op->b]; \
        } \
    }
#define RUN_READ_ITEM           GIVE(rn_item_to_read(vm, frame[op->b].list, C))
#define RUN_READ_REF_ITEM       place = &frame[op->b]; FIND_ITEM(C, 1); SET_REF(frame[op->a], place->ref)
#define RUN_READ_SCALAR_ENTRY   REQUIRE(place = rn_entry_to_read(vm, frame[op->b].map, frame[op->c].text)); A = place->number
#define RUN_READ_ENTRY          GIVE(rn_entry_to_read(vm, frame[op->b].map, frame[op->c].text))
#define RUN_READ_MEMBER         GIVE(rn_member_to_read(frame[op->b].record, op->offset))
#define RUN_READ_SCALAR_MEMBER  frame[op->a] = *rn_member_to_read(frame[op->b].record, op->offset)

#define RUN_GET_VARIABLE        A = VARIABLE.number
#define RUN_SET_VARIABLE        VARIABLE.number = B
#define RUN_ADD_TO_VARIABLE     VARIABLE.number += B
#define RUN_ADD_TO_VARIABLE_K   VARIABLE.number += K
#define RUN_GET_VARIABLE_REF    SET_REF(frame[op->a], VARIABLE.ref)
#define RUN_SET_VARIABLE_REF    SET_REF(VARIABLE, frame[op->b].ref)
#define RUN_GET_VARIABLE_ITEM   place = &VARIABLE; FIND_ITEM(C, 1); A = place->number
#define RUN_SET_VARIABLE_ITEM   place = &VARIABLE; OWN_ITEM(B, 1); *place = frame[op->c]

#define RUN_READ_FIELD          REQUIRE(rn_do_read_field(vm, op, frame, self))
#define RUN_WRITE_FIELD         REQUIRE(rn_do_write_field(vm, op, frame, self))
#define RUN_READ_OWN_FIELD      A = *(double *)((char *)self->owner + op->offset)
#define RUN_READ_DIRECT_FIELD { \
        vm->op = op; \
        char *holder = vm->host.find_holder(vm->host.context, rn_target(op->b, frame, self), op->field->data, false); \
        A = holder ? *(double *)(holder + op->offset) : 0; \
        REQUIRE(vm->fault.kind == RN_FAULT_NONE); \
    }
#define RUN_WRITE_OWN_NUMBER { \
        const RnFieldBinding *field = op->site->field; \
        char *owner = self->owner; \
        double number = C; \
        if (UNLIKELY(!(number >= field->minimum && number <= field->maximum))) \
            goto do_WRITE_FIELD; \
        *(double *)(owner + op->offset) = number; \
        *(RnDirtyBits *)(owner + field->dirty_offset) |= field->dirty_mask; \
    }

#define RUN_AT_REGISTER         place = &frame[op->a]
#define RUN_AT_VARIABLE         place = &VARIABLE
#define RUN_AT_FIELD            REQUIRE(rn_do_field_chain(vm, op, frame, self)); op = op->target
#define RUN_AT_ITEM             OWN_ITEM(A, place->ref->width)
#define RUN_AT_ENTRY            REQUIRE(place = rn_entry_to_write(vm, place, op->type, frame[op->a].text, false))
#define RUN_AT_NEW_ENTRY        REQUIRE(place = rn_entry_to_write(vm, place, op->type, frame[op->a].text, true))
#define RUN_AT_MEMBER           REQUIRE(place = rn_member_to_write(vm, op, place))
#define RUN_LOOK_AT_ITEM        FIND_ITEM(A, place->ref->width)
#define RUN_LOOK_AT_ENTRY       REQUIRE(place = rn_entry_to_read(vm, place->map, frame[op->a].text))
#define RUN_LOOK_AT_MEMBER      place = rn_member_to_read(place->record, op->offset)
#define RUN_STORE               rn_do_store(heap, op->site, frame, place)
#define RUN_STORE_SCALAR        *place = frame[op->a]
#define RUN_STORE_VECTOR        place[0].number = A; place[1].number = B
#define RUN_ADD_TO_PLACE        place->number += A
#define RUN_STORE_CONSTANT      *place = op->site->inputs->constant
#define RUN_APPEND              REQUIRE(rn_do_append(vm, op->site, frame, place))
#define RUN_UPDATE              REQUIRE(rn_do_update(vm, op, frame, self, place))
#define RUN_FETCH               rn_site_give(heap, op->site, frame, place)
#define RUN_FETCH_SCALAR        frame[op->a] = *place
#define RUN_FETCH_VECTOR        A = place[0].number; B = place[1].number
#define RUN_FETCH_HAS           A = rn_has_entry(vm, place->map, frame[op->b].text); SPEND(0)
#define RUN_FETCH_LENGTH        A = rn_length(place->ref)

#define RUN_HOST \
        REQUIRE(rn_do_host(vm, op, frame, self, rn_target(op->b, frame, self))); \
        if (vm->call.status == RN_RUN_WAITING) \
            return rn_suspend(vm, op, frame, self, RN_RUN_WAITING); \
        if (UNLIKELY(vm->call.status != RN_RUN_DONE)) \
            return rn_abandon(vm, op, frame, RN_RUN_ENDED)
#define ENTER(instance, cost, pass) { \
        FAIL_IF(depth == RN_MAX_CALL_DEPTH, too_deep); \
        SPEND(cost); \
        depth++; \
        RnSlot *callee = frame + op->d; \
        pass; \
        rn_frame_header(callee)->call = op; \
        rn_frame_header(callee)->caller = self; \
        frame = callee; \
        self = (instance); \
        GO(op->target); \
    }
#define LEAVE(give) { \
        const RnOp *call = rn_frame_header(frame)->call; \
        self = rn_frame_header(frame)->caller; \
        frame -= call->d; \
        give; \
        depth--; \
        GO(call + 1); \
    }
#define RUN_CALL                ENTER(self, op->site->routine->cost, rn_pass_arguments(op->site, frame, callee))
/* The stack has slack for an argument that the callee does not have. */
#define RUN_CALL_SCALARS        ENTER(self, 1, callee[0].number = B; callee[1].number = C)
#define RUN_CALL_ON { \
        const RnRoutine *routine = op->site->routine; \
        vm->op = op; \
        RnInstance *other = vm->host.find_instance(vm->host.context, rn_target(op->b, frame, self), routine->shape); \
        REQUIRE(vm->fault.kind == RN_FAULT_NONE); \
        if (other) \
            ENTER(other, routine->cost, rn_pass_arguments(op->site, frame, callee)); \
        rn_site_give(heap, op->site, frame, NULL); \
    }
#define RUN_RETURN              rn_do_return(vm, op->site, frame); LEAVE()
#define RUN_RETURN_NOTHING      LEAVE()
#define RUN_RETURN_SCALAR       { double result = A; LEAVE(frame[call->a].number = result) }
#define RUN_RETURN_CONSTANT     LEAVE(frame[call->a] = op->constant)
#define RUN_HALT                return RN_RUN_DONE
#define RUN_MARK
#define RUN_PROBE \
        if (rn_do_probe(vm, op, frame, self)) \
            return rn_suspend(vm, op, frame, self, RN_RUN_STOPPED); \
        goto *handlers.single[vm->notes[op - vm->code].kind]
#define RUN_NARROW_PROBE \
        if (UNLIKELY(self->object.bits == op->one_probed.bits || self->object.bits == op->other_probed.bits)) \
            goto do_PROBE

#define OPCODE_ADDRESS(number, name, signature, meaning) [RN_DO_##name] = &&do_##name,
#define QUICK_ADDRESS(name) [RN_DO_##name] = &&do_##name,
#define PAIR_ADDRESS(leader, follower) [RN_DO_##follower] = &&do_##leader##_then_##follower,
#define PAIR_TABLE(leader, set) \
    static const void *const after_##leader[RN_HANDLER_COUNT] = {RN_##set##_FOLLOWERS(PAIR_ADDRESS, leader)};
#define PAIR_TABLE_ADDRESS(leader, set) [RN_DO_##leader] = after_##leader,

#define HANDLER(name) do_##name: { RUN_##name; } GO(op + 1);
#define OPCODE_HANDLER(number, name, signature, meaning) HANDLER(name)
#define PAIR_HANDLER(leader, follower) \
    do_##leader##_then_##follower: { RUN_##leader; } op++; { RUN_##follower; } GO(op + 1);
#define PAIR_HANDLERS(leader, set) RN_##set##_FOLLOWERS(PAIR_HANDLER, leader)

RnRunStatus rn_interpret(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, unsigned depth,
                         const void *handler) {
    RN_LEADERS(PAIR_TABLE)
    static const RnHandlers handlers = {
        {RN_OPCODES(OPCODE_ADDRESS) RN_QUICK_HANDLERS(QUICK_ADDRESS)},
        {RN_LEADERS(PAIR_TABLE_ADDRESS)},
    };
    if (UNLIKELY(!op)) {
        vm->handlers = &handlers;
        return RN_RUN_DONE;
    }
    RnHeap *const heap = vm->heap;
    RnSlot *place = frame;
    goto *handler;

    RN_OPCODES(OPCODE_HANDLER)
    RN_QUICK_HANDLERS(HANDLER)
    RN_LEADERS(PAIR_HANDLERS)

    // clang-format on
division_by_zero:
    vm->fault.kind = RN_FAULT_DIVISION;
    goto fault;
zero_step:
    vm->fault.kind = RN_FAULT_STEP;
    goto fault;
too_deep:
    vm->fault.kind = RN_FAULT_DEPTH;
fault:
    return rn_abandon(vm, op, frame, RN_RUN_FAULTED);
}
