#include "ui/widgets/lull.h"

static gboolean on_timeout(void *data) {
    RnLull *lull = data;
    lull->source = 0;
    lull->act(lull->data);
    return G_SOURCE_REMOVE;
}

void rn_lull_await(RnLull *lull) {
    const gint64 now = g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
    if (!lull->source)
        lull->deadline = lull->longest_ms > 0 ? now + lull->longest_ms : G_MAXINT64;
    rn_lull_cancel(lull);
    lull->source = g_timeout_add((unsigned)CLAMP(lull->deadline - now, 0, lull->quiet_ms), on_timeout, lull);
}

void rn_lull_cancel(RnLull *lull) {
    g_clear_handle_id(&lull->source, g_source_remove);
}
