#include "runtime/raster/raster-private.h"
#include "runtime/raster/scan.h"

#include <string.h>

enum {
    BAND_HEIGHT = 32,
    BLOCK_SIZE = 256 << 10,
    MOST_TAKEN = 512 << 20,
    ALIGNMENT = 16,
    /* Waking a thread takes about as long as painting this many pixels. */
    FEW_PIXELS = 60000,
};

RnRaster *rn_raster_new(void) {
    RnRaster *raster = g_new0(RnRaster, 1);
    raster->kernels = rn_kernels_best();
    raster->crew = rn_crew_new(0);
    raster->blocks = g_ptr_array_new_with_free_func(g_free);
    return raster;
}

static void clear_stores(RnStore *stores, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_free(stores[i].bytes);
}

void rn_raster_free(RnRaster *raster) {
    rn_crew_free(raster->crew);
    for (RnBench *bench = raster->benches; bench < raster->benches + RN_MAX_WORKERS; bench++) {
        clear_stores((RnStore[]){bench->rows, bench->cells, bench->lit, bench->spare}, 4);
        clear_stores(bench->fields, RN_MAX_FIELDS);
    }
    clear_stores((RnStore[]){raster->bins, raster->frame, raster->glow, raster->blurred}, 4);
    clear_stores(raster->fields, RN_MAX_FIELDS);
    g_ptr_array_unref(raster->blocks);
    g_free(raster->ops);
    g_free(raster);
}

void rn_raster_configure(RnRaster *raster, const RnKernels *kernels, int worker_count) {
    rn_crew_free(raster->crew);
    raster->crew = rn_crew_new(worker_count);
    raster->kernels = kernels;
}

const RnKernels *rn_raster_kernels(const RnRaster *raster) {
    return raster->kernels;
}

RnCrew *rn_raster_crew(const RnRaster *raster) {
    return raster->crew;
}

RnRasterOp *rn_raster_add(RnRaster *raster) {
    if (G_UNLIKELY(raster->op_count == raster->op_capacity)) {
        raster->op_capacity = MAX(2 * raster->op_capacity, 256);
        raster->ops = g_renew(RnRasterOp, raster->ops, raster->op_capacity);
    }
    return &raster->ops[raster->op_count++];
}

void *rn_raster_alloc(RnRaster *raster, size_t size) {
    if (size > MOST_TAKEN - raster->taken)
        return NULL;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    raster->taken += size;
    if (size > raster->room || raster->blocks->len == 0) {
        raster->room = MAX(size, BLOCK_SIZE);
        g_ptr_array_add(raster->blocks, g_malloc(raster->room));
    }
    raster->room -= size;
    return (char *)raster->blocks->pdata[raster->blocks->len - 1] + raster->room;
}

void *rn_store_reserve(RnStore *store, size_t size) {
    if (size > store->size) {
        g_free(store->bytes);
        *store = (RnStore){g_malloc0(size), size};
    }
    return store->bytes;
}

/* The bins are where each band's list ends, and then those lists of the indices of ops, one after another. */
void rn_raster_begin(RnRaster *raster, RnBitmap target, RnPixelBox box, int band_height) {
    const int count = (box.bottom - box.top + band_height - 1) / band_height;
    g_autofree size_t *sizes = g_new0(size_t, count + 1);
    size_t pixels = 0, total = 0;
    for (const RnRasterOp *op = raster->ops; op < raster->ops + raster->op_count; op++) {
        sizes[(op->box.top - box.top) / band_height]++;
        sizes[(op->box.bottom - 1 - box.top) / band_height + 1]--;
        pixels += (size_t)(op->box.right - op->box.left) * (op->box.bottom - op->box.top);
    }
    for (int i = 0; i < count; i++)
        total += sizes[i] += i > 0 ? sizes[i - 1] : 0;
    size_t *ends = rn_store_reserve(&raster->bins, count * sizeof(size_t) + total * sizeof(guint32));
    guint32 *indices = (guint32 *)(ends + count);
    for (int i = 0; i < count; i++)
        ends[i] = i > 0 ? ends[i - 1] + sizes[i - 1] : 0;
    for (size_t i = 0; i < raster->op_count; i++) {
        int last = (raster->ops[i].box.bottom - 1 - box.top) / band_height;
        for (int band = (raster->ops[i].box.top - box.top) / band_height; band <= last; band++)
            indices[ends[band]++] = (guint32)i;
    }
    raster->target = target;
    raster->box = box;
    raster->band_height = band_height;
    raster->band_count = count;
    raster->is_small = pixels < FEW_PIXELS;
}

RnBand rn_raster_band(RnRaster *raster, int index, int worker) {
    RnBench *bench = &raster->benches[worker];
    RnPixelBox box = raster->box;
    const int width = box.right - box.left;
    box.top += index * raster->band_height;
    box.bottom = MIN(box.top + raster->band_height, box.bottom);
    guint32 *rows = rn_store_reserve(&bench->rows, 2 * (width + RN_ROW_SLACK) * sizeof(guint32));
    return (RnBand){
        box,
        raster->target,
        .row = rows,
        .other_row = rows + width + RN_ROW_SLACK,
        .cells = rn_store_reserve(&bench->cells, raster->band_height * rn_scan_stride(width) * sizeof(float)),
    };
}

void rn_raster_paint_band(const RnRaster *raster, int index, const RnBand *band) {
    const size_t *ends = raster->bins.bytes, ahead = 4;
    const guint32 *indices = (const guint32 *)(ends + raster->band_count);
    void (*paint)(const RnRasterOp *, const RnBand *) =
        band->lit.values ? raster->kernels->paint_lit : raster->kernels->paint;
    for (size_t i = index > 0 ? ends[index - 1] : 0; i < ends[index]; i++) {
        if (i + ahead < ends[index])
            __builtin_prefetch(&raster->ops[indices[i + ahead]]);
        paint(&raster->ops[indices[i]], band);
    }
}

void rn_raster_end(RnRaster *raster) {
    raster->op_count = raster->room = raster->taken = 0;
    g_ptr_array_set_size(raster->blocks, 0);
}

static void paint_band(void *raster, int index, int worker) {
    RnBand band = rn_raster_band(raster, index, worker);
    rn_raster_paint_band(raster, index, &band);
}

void rn_raster_paint(RnRaster *raster, RnBitmap target, RnPixelBox box) {
    if (raster->op_count > 0) {
        rn_raster_begin(raster, target, box, BAND_HEIGHT);
        rn_crew_run(raster->crew, raster->band_count, raster->is_small, paint_band, raster);
    }
    rn_raster_end(raster);
}
