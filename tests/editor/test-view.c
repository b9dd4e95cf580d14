/* The parts of playing that need no display. */
#include "ui/view/pacer.h"

#include <glib.h>

static void test_sixty_ticks_at_any_frame_rate(void) {
    const int rates[] = {24, 60, 75, 144};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        RnPacer pacer = {0};
        unsigned ticks = 0;
        for (gint64 frame = 0; frame <= 10 * rates[i]; frame++) {
            ticks += rn_pacer_advance(&pacer, 1 + frame * G_USEC_PER_SEC / rates[i], 1);
            g_assert_true(pacer.owed >= 0 && pacer.owed < 1);
        }
        g_assert_cmpfloat_with_epsilon(ticks + pacer.owed, 600, 1e-6);
    }
}

static void test_slow_motion_has_fewer_ticks(void) {
    RnPacer pacer = {0};
    unsigned ticks = 0;
    for (gint64 frame = 0; frame <= 600; frame++)
        ticks += rn_pacer_advance(&pacer, 1 + frame * G_USEC_PER_SEC / 60, 0.25);
    g_assert_cmpfloat_with_epsilon(ticks + pacer.owed, 150, 1e-6);
}

static void test_a_stall_is_not_made_up(void) {
    RnPacer pacer = {0};
    rn_pacer_advance(&pacer, 1, 1);
    g_assert_cmpuint(rn_pacer_advance(&pacer, 1 + G_TIME_SPAN_HOUR, 1), ==, RN_MAX_TICKS_PER_FRAME);
    g_assert_cmpuint(rn_pacer_advance(&pacer, 2 + G_TIME_SPAN_HOUR, 1), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pacer/sixty-ticks-at-any-frame-rate", test_sixty_ticks_at_any_frame_rate);
    g_test_add_func("/pacer/slow-motion", test_slow_motion_has_fewer_ticks);
    g_test_add_func("/pacer/a-stall-is-not-made-up", test_a_stall_is_not_made_up);
    return g_test_run();
}
