/* Times whole ticks of piles beside steps of bare Box2D, and of swinging ropes. Times are CPU time, the best of
 * several interleaved rounds. */
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"
#include "tests/physics/bare-box2d.h"
#include "tests/runtime/play.h"
#include "tests/support/clocks.h"

#define MOST_RATIO 1.3
#define MOST_SECONDS_AWAKE 4.0
#define MOST_ROPE_MS 1.0
#define FLOOR 700.0

enum {
    ROUNDS = 9,
    MOST_TICKS = 20 * RN_TICKS_PER_SECOND,
    BINS = 8,
    ROPES = 40,
    ROPE_TICKS = 300,
};

static void add(GArray *pieces, Piece piece) {
    g_array_append_val(pieces, piece);
}

static GArray *new_floor(void) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    add(pieces, (Piece){512, FLOOR + 16, 2048, 32, .is_fixed = true});
    return pieces;
}

static GArray *new_pyramid(int rows) {
    GArray *pieces = new_floor();
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < rows - row; i++)
            add(pieces, (Piece){100 + 17 * row + 34 * i, FLOOR - 16 - 32 * row, 32, 32});
    return pieces;
}

/* Ten loose rows of twenty, each ball a little out of line. */
static GArray *new_bin(unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GArray *pieces = new_floor();
    add(pieces, (Piece){84, 300, 32, 800, .is_fixed = true});
    add(pieces, (Piece){916, 300, 32, 800, .is_fixed = true});
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 20; i++)
            add(pieces, (Piece){120 + 40 * i + g_rand_int_range(random, -4, 5), FLOOR - 20 - 40 * row, 32, 32, true});
    return pieces;
}

static Play *open_scene(GString *objects) {
    g_string_append(g_string_prepend(g_string_truncate(objects, objects->len - 1), "{'objects': ["), "]}");
    return play_of_scene(objects->str, 1);
}

static Play *open_pile(const GArray *pieces) {
    g_autoptr(GString) objects = g_string_new(NULL);
    for (unsigned i = 0; i < pieces->len; i++) {
        Piece piece = g_array_index(pieces, Piece, i);
        g_string_append_printf(objects,
                               "{'id': 'p%u', 'x': %g, 'y': %g, 'width': %g, 'height': %g, "
                               "'components': {%s'collider2d': {'shape': '%s'}}},",
                               i, piece.x, piece.y, piece.width, piece.height,
                               piece.is_fixed ? "" : "'rigidBody2d': {}, ", piece.is_ball ? "circle" : "box");
    }
    return open_scene(objects);
}

static unsigned count_awake(const Play *play) {
    const RnComponentType *type = g_hash_table_lookup(play->world->components.by_id, "rigidBody2d");
    unsigned count = 0;
    for (unsigned i = 0; i < type->instances->len; i++)
        count += rn_body_state(((const RnComponent *)type->instances->pdata[i])->object).awake;
    return count;
}

static unsigned ticks_to_sleep(const GArray *pieces) {
    g_autoptr(Play) play = open_pile(pieces);
    unsigned ticks = 0;
    for (; ticks < MOST_TICKS && count_awake(play) > 0; ticks++)
        play_step(play, 1);
    return ticks;
}

static unsigned bare_ticks_to_sleep(const GArray *pieces) {
    BareWorld *bare = bare_world_new((const Piece *)pieces->data, pieces->len);
    unsigned ticks = 0;
    for (; ticks < MOST_TICKS && !bare_world_is_asleep(bare); ticks++)
        bare_world_step(bare);
    bare_world_free(bare);
    return ticks;
}

static double time_ticks(Play *play, unsigned ticks) {
    double start = process_ms();
    play_step(play, ticks);
    return (process_ms() - start) / ticks;
}

/* Only ticks in which both are awake count, since sleeping costs next to nothing. The first, in which Runnel makes its
 * bodies, is left out. */
static bool bench_pile(const char *name, GArray *pieces, unsigned ticks_awake) {
    unsigned bare_awake = bare_ticks_to_sleep(pieces), ticks = MIN(bare_awake, ticks_to_sleep(pieces)) - 1;
    double own = INFINITY, peer = INFINITY, seconds_awake = (double)ticks_awake / RN_TICKS_PER_SECOND;
    for (unsigned round = 0; round < ROUNDS; round++) {
        g_autoptr(Play) play = open_pile(pieces);
        play_step(play, 1);
        own = fmin(own, time_ticks(play, ticks));
        BareWorld *bare = bare_world_new((const Piece *)pieces->data, pieces->len);
        bare_world_step(bare);
        double start = process_ms();
        for (unsigned tick = 0; tick < ticks; tick++)
            bare_world_step(bare);
        peer = fmin(peer, (process_ms() - start) / ticks);
        bare_world_free(bare);
    }
    printf("%-15s %.3f ms a tick, %.2fx Box2D's %.3f (target %g); asleep in %.2f s (target %g), Box2D in %s%.2f\n",
           name, own, own / peer, peer, MOST_RATIO, seconds_awake, MOST_SECONDS_AWAKE,
           bare_awake < MOST_TICKS ? "" : "over ", (double)bare_awake / RN_TICKS_PER_SECOND);
    return own / peer <= MOST_RATIO && seconds_awake <= MOST_SECONDS_AWAKE;
}

static bool bench_pyramid(const char *name, int rows) {
    g_autoptr(GArray) pieces = new_pyramid(rows);
    return bench_pile(name, pieces, ticks_to_sleep(pieces));
}

/* How a heap settles is chaotic, so it is judged by the slowest of several. */
static bool bench_balls(void) {
    unsigned slowest = 0;
    for (unsigned seed = 1; seed <= BINS; seed++) {
        g_autoptr(GArray) pieces = new_bin(seed);
        unsigned ticks = ticks_to_sleep(pieces);
        slowest = MAX(slowest, ticks);
    }
    g_autoptr(GArray) pieces = new_bin(1);
    return bench_pile("200 balls", pieces, slowest);
}

/* Each is 200 px long, with a weight that is let go from the side. A peg is in its way, for it to wrap round. */
static Play *open_ropes(bool has_pegs) {
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < ROPES; i++) {
        int x = 500 * (i % 8), y = 400 * (i / 8);
        g_string_append_printf(objects,
                               "{'id': 'w%d', 'x': %d, 'y': %d, 'components': {'rigidBody2d': {}, 'collider2d': {}, "
                               "'rope': {'targetAnchorX': %d, 'targetAnchorY': %d}}},",
                               i, x + 160, y + 120, x, y);
        if (has_pegs)
            g_string_append_printf(
                objects, "{'id': 'p%d', 'x': %d, 'y': %d, 'components': {'collider2d': {'shape': 'circle'}}},", i,
                x - 16, y + 80);
    }
    return open_scene(objects);
}

static bool bench_ropes(const char *name, bool has_pegs) {
    double best = INFINITY;
    for (unsigned round = 0; round < ROUNDS; round++) {
        g_autoptr(Play) play = open_ropes(has_pegs);
        best = fmin(best, time_ticks(play, ROPE_TICKS));
        g_assert_cmpuint(count_awake(play), ==, ROPES);
    }
    printf("%-15s %.3f ms a tick (target %g)\n", name, best, MOST_ROPE_MS);
    return best < MOST_ROPE_MS;
}

int main(void) {
    bool results[] = {bench_pyramid("pyramid of 55", 10), bench_pyramid("pyramid of 210", 20), bench_balls(),
                      bench_ropes("40 ropes", false), bench_ropes("40 round pegs", true)};
    return memchr(results, false, sizeof results) != NULL;
}
