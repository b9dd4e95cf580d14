/* Melts blobs into one surface. */
#include "runtime/raster/kernels.h"

enum {
    /* The field has a border, for its slope. The left one is a whole vector, which keeps the stores in step. */
    BORDER = 8,
    STRIDE = RN_PATCH_WIDTH + 2 * BORDER,
    ROWS = RN_PATCH_HEIGHT + 2,
};

typedef struct {
    float height[ROWS][STRIDE], foam[ROWS][STRIDE], gleam[ROWS][STRIDE];
} __attribute__((aligned(32))) Field;

INLINE void add_to(float *sums, Floats more) {
    store(sums, load(sums) + more);
}

INLINE void add_blob(const RnBlobPatch *patch, RnBlob blob, float radius, Field *field) {
    const float x = blob.x - (float)patch->left + (BORDER - 0.5f), y = blob.y - (float)patch->top + 0.5f;
    const float scale = 1 / (radius * radius);
    const int left = (int)MAX(x - radius, BORDER - 1), right = (int)MIN(x + radius + 1, STRIDE - BORDER + 1);
    const int top = (int)MAX(y - radius + 1, 0), bottom = (int)MIN(y + radius + 1, ROWS);
    for (int column = left / RN_LANES * RN_LANES; column < right; column += RN_LANES) {
        const Floats across = count_from(column) - x, inside = 1 - across * across * scale;
        for (int row = top; row < bottom; row++) {
            const Floats rest = most(inside - ((float)row - y) * ((float)row - y) * scale, splat(0));
            const Floats weight = rest * rest * rest * blob.weight;
            add_to(&field->height[row][column], weight);
            /* Foam keeps nearer to its drop, and so shows as flecks. */
            if (blob.foam > 0)
                add_to(&field->foam[row][column], rest * rest * (rest * rest) * (rest * rest) * blob.foam);
            if (blob.gleam > 0)
                add_to(&field->gleam[row][column], weight * blob.gleam);
        }
    }
}

INLINE Pixels shade(const RnBlobLook *look, const Field *field, int row, int column) {
    const float *at = &field->height[row][column];
    const Floats foam = load(&field->foam[row][column]), open = least(4 * load(&field->gleam[row][column]), splat(1));
    const Floats height = load(at) - 0.5f;
    const Floats x = load(at + 1) - load(at - 1), y = load(at + STRIDE) - load(at - STRIDE);
    const Floats flatness = 1 / root(x * x + y * y + 1e-9f);
    /* In pixels from the edge, going by the slope. */
    const Floats depth = 2 * height * flatness, cover = clamp(depth + 0.5f, 0, 1);
    const Floats shallow = clamp(1 - height * 2.8f, 0, 1);
    /* The light comes from above and a little to the left. */
    const Floats facing = clamp((y * 0.95f + x * 0.3f) * flatness, 0, 1);
    const Floats rim = clamp(1.5f - depth * (7 / look->radius), 0, 1) * least(shallow * 3, splat(1));
    const Floats gleam = (rim + 0.3f * shallow) * facing * facing * open * look->highlight;
    const Floats white = least(gleam + foam * (1 - gleam), splat(1));
    const Floats alpha = cover * (look->opacity + (1 - look->opacity) * white * look->opacity);
    Pixels pixels = to_shares(alpha) << 24;
    FOR_EACH_CHANNEL(c)
    pixels |= to_shares((look->color[c] + (1 - look->color[c]) * white) * alpha) << (16 - 8 * c);
    return pixels;
}

void RN_KERNEL(melt)(const RnBlobPatch *patch, const RnBlobLook *look) {
    Field field = {0};
    for (unsigned i = 0; i < patch->count; i++)
        add_blob(patch, patch->blobs[patch->indices[i]], look->radius, &field);
    for (int row = 0; row < RN_PATCH_HEIGHT; row++)
        for (int x = 0; x < RN_PATCH_WIDTH; x += RN_LANES)
            store_pixels(patch->pixels + (ptrdiff_t)row * RN_PATCH_WIDTH + x, shade(look, &field, row + 1, BORDER + x),
                         RN_LANES);
}
