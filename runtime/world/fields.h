/* Fields and parameters as values. Here a choice is its index, as C sees it. */
#pragma once

#include "runtime/schema/literal.h"
#include "runtime/world/component-types.h"

static inline const RnType *rn_parameter_type(const RnParameter *parameter) {
    return parameter->choices ? &rn_type_number : parameter->type;
}

static inline const RnType *rn_field_type(const RnField *field) {
    return rn_parameter_type(&field->about);
}

/* Whether a field is stored as the VM stores its type. A graph's variables all are. */
bool rn_field_is_slots(const RnComponentType *type, const RnField *field);
/* Gives an owned value. */
RnValue rn_field_read(const RnComponentType *type, const RnField *field, void *holder);
/* Stores a borrowed value, bypassing the setter. */
void rn_field_store(RnHeap *heap, const RnComponentType *type, const RnField *field, void *holder, RnValue value);
/* Changes a field in play, through its setter or with its dirty mask. The value is borrowed, and in range. */
void rn_field_write(RnHeap *heap, const RnComponentType *type, const RnField *field, void *holder, RnValue value);
/* The owned value of a literal, brought into the parameter's range. */
RnValue rn_parameter_from_literal(RnHeap *heap, const RnParameter *parameter, JsonNode *literal,
                                  RnObjectFinder find_object, void *context);
/* Stores what a file says, brought into the field's range. */
void rn_field_load(RnHeap *heap, const RnComponentType *type, const RnField *field, void *holder, JsonNode *literal,
                   RnObjectFinder find_object, void *context);

/* Adds a copy of a string to a list of texts. */
void rn_list_append_string(RnHeap *heap, RnList **list, const char *string);

/* Whether a value of the type may name an object. Any record counts. */
bool rn_type_holds_objects(const RnType *type);
/* Whether a number, a vec2 or every item of a list of them is finite. Other values are. */
bool rn_value_is_finite(RnHeap *heap, const RnType *type, RnValue value);

/* Turns a borrowed value of Flow's into what C gets. Returns false after failing the run. */
bool rn_parameter_accept(RnWorld *world, const RnParameter *parameter, bool needs_finite, RnValue *value);
/* Turns an owned value of C's into what Flow gets. */
RnValue rn_parameter_publish(RnHeap *heap, const RnParameter *parameter, RnValue value);
/* The owned default, as C gets it. One that names an object is none. */
RnValue rn_parameter_default(RnHeap *heap, const RnParameter *parameter);
/* Brings a number into the parameter's range, and rounds it if it has to be whole. */
double rn_parameter_fit(const RnParameter *parameter, double number);
