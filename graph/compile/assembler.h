/* Gathers functions, and all that they mention, into a module. Each thing is listed once, in order of first use. */
#pragma once

#include "graph/compile/code.h"

typedef struct RnAssembler RnAssembler;

/* It lives as long as the arena, and borrows the types and texts that it is given. */
RnAssembler *rn_assembler_new(RnArena *arena);

/* The one address that stands for all equal types. The functions below take any. */
const RnType *rn_assembler_type(RnAssembler *assembler, const RnType *type);
uint32_t rn_assembler_import(RnAssembler *assembler, const char *id, RnTypeList parameters, RnTypeList results);
uint32_t rn_assembler_field(RnAssembler *assembler, const char *id, const RnType *type);
uint32_t rn_assembler_add_origin(RnAssembler *assembler, RnOrigin origin);
uint32_t rn_assembler_add_shape(RnAssembler *assembler, const char *name, RnTypeList variables);

/* Allocates registers and adds the function. Returns its index, or -1 if it needs too many. */
int rn_assembler_add_function(RnAssembler *assembler, RnCode *code, uint32_t shape, RnTypeList parameters,
                              RnTypeList results);

unsigned rn_assembler_function_count(const RnAssembler *assembler);
/* Of the constants, borrowed. */
const GPtrArray *rn_assembler_texts(const RnAssembler *assembler);
GBytes *rn_assembler_finish(RnAssembler *assembler, bool strip);
