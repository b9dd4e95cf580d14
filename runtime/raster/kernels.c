#include "runtime/raster/kernels.h"

#define DECLARE(name, parameters) void rn_##name##_1 parameters, rn_##name##_4 parameters, rn_##name##_8 parameters;
#define PORTABLE(name, parameters) rn_##name##_1,
#define SSE2(name, parameters) rn_##name##_4,
#define AVX2(name, parameters) rn_##name##_8,

RN_KERNEL_LIST(DECLARE)

static const RnKernels portable = {"portable", RN_KERNEL_LIST(PORTABLE)};

#ifdef __x86_64__
static const RnKernels sse2 = {"SSE2", RN_KERNEL_LIST(SSE2)}, avx2 = {"AVX2", RN_KERNEL_LIST(AVX2)};
static const RnKernels *const all[] = {&avx2, &sse2, &portable, NULL};

const RnKernels *rn_kernels_best(void) {
    return __builtin_cpu_supports("avx2") ? &avx2 : &sse2;
}
#else
static const RnKernels *const all[] = {&portable, NULL};

const RnKernels *rn_kernels_best(void) {
    return &portable;
}
#endif

const RnKernels *const *rn_kernels_available(void) {
    return all[0] == rn_kernels_best() ? all : all + 1;
}
