/* The VM prints common numbers without printf(), and must give the same digits. */
#include "vm/text.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ROUNDS = 20000
};

static void assert_prints(double number, const char *expected) {
    char printed[RN_NUMBER_TEXT_SIZE];
    size_t length = rn_number_print(number, printed);
    g_assert_cmpstr(printed, ==, expected);
    g_assert_cmpuint(length, ==, strlen(expected));
}

/* Tries its neighbours and their negatives too. */
static void compare_around(double middle) {
    const double near[] = {middle, nextafter(middle, INFINITY), nextafter(middle, -INFINITY)};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(near); i++) {
        double number = i % 2 ? -near[i / 2] : near[i / 2];
        char expected[64];
        snprintf(expected, sizeof expected, "%.15g", number);
        assert_prints(number, number == 0 ? "0" : isnan(number) ? "nan" : expected);
    }
}

static void test_edges(void) {
    assert_prints(-0.0, "0");
    assert_prints(0.1 + 0.2, "0.3");
    assert_prints(1e21, "1e+21");
    const double edges[] = {0, 0.5, 999999999.999999, 999999999999999, 0x1p53, 0x1p63, DBL_MIN, DBL_MAX, INFINITY, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        compare_around(edges[i]);
    for (int power = -25; power <= 25; power++)
        compare_around(pow(10, power));
}

static void test_random(void) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < ROUNDS; i++) {
        RnSlot any = {.bits = (uint64_t)g_rand_int(dice) << 32};
        any.bits |= g_rand_int(dice);
        compare_around(any.number);
        double digits = floor(pow(10, g_rand_double_range(dice, 0, 17)));
        compare_around(digits / pow(10, g_rand_int_range(dice, 0, 9)));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/numbers/edges", test_edges);
    g_test_add_func("/numbers/random", test_random);
    return g_test_run();
}
