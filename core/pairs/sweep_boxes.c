#include "internal/body_path.h"

bool bb_sweep_boxes(const bb_body *a, const bb_body *b, bb_meeting *meeting) {
    bb_overlap_interval x;
    bb_overlap_interval y;
    if (!bb_path_intervals((bb_path){bb_body_box(a), a->dx, a->dy},
                           (bb_path){bb_body_box(b), b->dx, b->dy}, &x, &y)) {
        return false;
    }
    if (bb_max(x.enter, y.enter) < 0) {
        *meeting = (bb_meeting){0, 1, BB_FACE_NONE};
        return true;
    }
    const bool by_x = x.enter > y.enter;
    const uint64_t gap = (uint64_t)(by_x ? x.gap : y.gap);
    const uint64_t move = (uint64_t)bb_abs(by_x ? a->dx - b->dx : a->dy - b->dy);
    const uint64_t divisor = bb_gcd(gap, move);
    const bb_face face = by_x ? BB_FACE_X : BB_FACE_Y;
    *meeting = (bb_meeting){(uint32_t)(gap / divisor), (uint32_t)(move / divisor),
                            x.enter == y.enter ? BB_FACE_CORNER : face};
    return true;
}
