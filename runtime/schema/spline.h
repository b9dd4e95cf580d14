/* The smooth curve through a list of points, which paths follow and the stage draws. */
#pragma once

#include "vm/value.h"

enum {
    RN_SPLINE_PIECES = 24 /* The straight pieces that stand for the curve between two points. */
};

/* The point `share` of the way from the point at `index` to the next. It is a cubic Bézier curve whose direction at
 * each point is that from the point before to the one after. */
static inline RnVec2 rn_spline_point(const RnVec2 *points, size_t count, bool closed, size_t index, double share) {
    size_t next = (index + 1) % count;
    RnVec2 from = points[index], to = points[next];
    RnVec2 before = closed || index > 0 ? points[(index + count - 1) % count] : from;
    RnVec2 after = closed || next + 1 < count ? points[(next + 1) % count] : to;
    double rest = 1 - share, leaving = rest * rest * share / 2, arriving = rest * share * share / 2;
    double blend = share * share * (3 - 2 * share);
    return (RnVec2){from.x + (to.x - from.x) * blend + (to.x - before.x) * leaving - (after.x - from.x) * arriving,
                    from.y + (to.y - from.y) * blend + (to.y - before.y) * leaving - (after.y - from.y) * arriving};
}
