/* Which fields and actions of a type reach the guests. Both ends go by this, so a guest takes nothing else. */
#pragma once

#include "runtime/world/component-types.h"

bool rn_field_is_sent(const RnComponentType *type, const RnField *field);
/* How many objects' values of it one update takes, or 0 for any number. Numbers that change in every tick, such as
 * speeds, would otherwise take several times as much as all the poses. */
unsigned rn_field_ration(const RnComponentType *type, const RnField *field);
bool rn_member_is_repeated(const RnComponentType *type, const RnMember *member);
