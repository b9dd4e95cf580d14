/* Limbs: dynamic bodies that are parts of an object, besides its own. They pass through one another, and through the
 * bodies of that object and its descendants. Solids stop them; sensors and queries know nothing of them. */
#pragma once

#include "runtime/physics/contacts.h"
#include "runtime/physics/ties.h"

typedef struct RnLimb RnLimb;

/* A limb has struck an object, or one of that one's limbs. It may raise events, and must do no more. */
typedef void (*RnLimbListener)(RnLimb *limb, RnObject *other, RnLimb *other_limb);

/* It must stay at one address until it is cleared. */
struct RnLimb {
    RnBody body;
    RnLimbListener listener;
    unsigned touch_count;
    RnHandle touched; /* The latest. */
};

/* The outline is in the limb's own space. */
void rn_limb_init(RnLimb *limb, RnObject *object, RnBodyState state, const RnOutline *outline, RnSurface surface,
                  RnLimbListener listener);
void rn_limb_clear(RnLimb *limb);
/* Call it before each step in which the object has limbs, as its bodies come and go. */
void rn_limbs_spare_family(const RnObject *object);
/* For the simulation's listener. Returns whether a limb is in the contact. */
bool rn_limbs_take_contact(const RnSimContact *contact);
