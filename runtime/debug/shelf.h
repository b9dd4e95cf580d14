/* A shelf keeps moments in little memory. Each part of one is stored as its differences from a key, an earlier part
 * that is kept whole but for its zeros. */
#pragma once

#include "runtime/debug/moment.h"

typedef struct RnShelf RnShelf;

RnShelf *rn_shelf_new(void);
void rn_shelf_free(RnShelf *shelf);

/* Packing is the slow half of storing, and needs no lock against the functions that only read. */
typedef struct RnPackedMoment RnPackedMoment;
RnPackedMoment *rn_shelf_pack(RnShelf *shelf, const RnMoment *moment);
/* Takes it. Its tick must be one that the shelf lacks. */
void rn_shelf_put(RnShelf *shelf, RnPackedMoment *packed);

bool rn_shelf_has(const RnShelf *shelf, unsigned tick);
/* A new moment, or NULL. */
RnMoment *rn_shelf_get(const RnShelf *shelf, unsigned tick);
size_t rn_shelf_size(RnShelf *shelf);

/* Drops the moments that are farthest from a tick until the rest fit in `size` bytes, or one is left. */
void rn_shelf_trim(RnShelf *shelf, size_t size, unsigned tick);
void rn_shelf_drop_from(RnShelf *shelf, unsigned tick);
