/* The seven main workloads in plain C, the limit for any VM. Each prints the checksum of the Lua file of its name. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* arith: a lift shuttles between two stops while a score accumulates. */
static double arith(void) {
    enum {
        STEPS = 30000000
    };
    double height = 0, speed = 0.75, score = 0;
    for (int i = 0; i < STEPS; i++) {
        height += speed;
        if (height > 100)
            speed = -1.25;
        else if (height < 0)
            speed = 0.75;
        if (height < 50)
            score += height * 0.25;
        else
            score -= 1;
    }
    return score * 16;
}

/* fib: naive recursion. The compiler is free to inline and unroll it. */
static int64_t fib_of(int64_t n) {
    return n < 2 ? n : fib_of(n - 1) + fib_of(n - 2);
}

static double fib(void) {
    return (double)fib_of(36);
}

/* lists: a repeated prime sieve. */
static int count_primes(int limit) {
    bool *is_prime = malloc((size_t)limit + 1);
    if (!is_prime)
        abort();
    for (int i = 1; i <= limit; i++)
        is_prime[i] = true;
    int count = 0;
    for (int i = 2; i <= limit; i++) {
        if (!is_prime[i])
            continue;
        count++;
        for (int multiple = i + i; multiple <= limit; multiple += i)
            is_prime[multiple] = false;
    }
    free(is_prime);
    return count;
}

static double lists(void) {
    enum {
        LIMIT = 50000,
        ROUNDS = 300
    };
    double checksum = 0;
    for (int round = 1; round <= ROUNDS; round++)
        checksum += count_primes(LIMIT + round);
    return checksum;
}

/* entities: a per-tick handler, called through a pointer, moves and bounces. */
typedef struct Entity {
    double x, y, vx, vy;
    int64_t bounces;
    void (*on_tick)(struct Entity *self, double dt);
} Entity;

static void move_and_bounce(Entity *self, double dt) {
    double x = self->x + self->vx * dt, y = self->y + self->vy * dt;
    if (x < 0 || x > 1280) {
        self->vx = -self->vx;
        self->bounces++;
    }
    if (y < 0 || y > 720) {
        self->vy = -self->vy;
        self->bounces++;
    }
    self->x = x;
    self->y = y;
}

static double entities(void) {
    enum {
        COUNT = 10000,
        TICKS = 600
    };
    static Entity all[COUNT];
    for (int i = 1; i <= COUNT; i++)
        all[i - 1] = (Entity){.x = i * 37 % 1280,
                              .vx = (i % 61 - 30) * 8,
                              .y = i * 91 % 720,
                              .vy = (i % 47 - 23) * 8,
                              .on_tick = move_and_bounce};
    for (int tick = 0; tick < TICKS; tick++)
        for (Entity *e = all; e < all + COUNT; e++)
            e->on_tick(e, 1.0 / 64);
    double checksum = 0;
    for (Entity *e = all; e < all + COUNT; e++)
        checksum += (e->x + e->y) * 8 + (double)e->bounces;
    return checksum;
}

/* events: queued messages; a hit may trigger a reward, and a reward a heal. */
enum {
    ACTORS = 1000
};
typedef enum {
    HIT,
    REWARD,
    HEAL
} Event;
typedef struct Actor Actor;
typedef void (*Handler)(Actor *self, Actor *sender, int amount);
struct Actor {
    int health, score;
    const Handler *handlers;
};
typedef struct {
    Actor *target, *sender;
    Event event;
    int amount;
} Message;

static Message queue[3 * ACTORS];
static int queued;

static void send(Actor *target, Event event, Actor *sender, int amount) {
    queue[queued++] = (Message){target, sender, event, amount};
}

static void on_hit(Actor *self, Actor *sender, int amount) {
    self->health -= amount;
    if (self->health <= 0) {
        self->health = 20;
        send(sender, REWARD, self, amount);
    }
}

static void on_reward(Actor *self, Actor *sender, int amount) {
    self->score += amount;
    send(sender, HEAL, self, 2);
}

static void on_heal(Actor *self, Actor *sender, int amount) {
    (void)sender;
    self->health += amount;
}

static double events(void) {
    enum {
        TICKS = 3000
    };
    static const Handler handlers[] = {[HIT] = on_hit, [REWARD] = on_reward, [HEAL] = on_heal};
    static Actor actors[ACTORS];
    for (int i = 0; i < ACTORS; i++)
        actors[i] = (Actor){20, 0, handlers};
    double checksum = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        for (int i = 1; i <= ACTORS; i++)
            send(&actors[(i * 7 + tick) % ACTORS], HIT, &actors[i - 1], i % 9 + 1);
        for (Message *m = queue; m < queue + queued; m++)
            m->target->handlers[m->event](m->target, m->sender, m->amount);
        checksum += queued;
        queued = 0;
    }
    for (int i = 0; i < ACTORS; i++)
        checksum += actors[i].health + actors[i].score;
    return checksum;
}

/* waits: scripts, here state machines, that sleep in a timer wheel. */
enum {
    SCRIPTS = 10000,
    SLOTS = 16
};
typedef struct {
    int id, step;
} Script;
typedef struct {
    int count;
    Script *scripts[SCRIPTS];
} Slot;

static Slot wheel[SLOTS];

/* Runs a script up to its next wait; returns what it adds to the checksum. */
static int run_script(Script *script, int now) {
    int finished_step = script->step++;
    int delay = (script->id + script->step) % 8 + 1;
    Slot *due = &wheel[(now + delay) % SLOTS];
    due->scripts[due->count++] = script;
    return finished_step;
}

static double waits(void) {
    enum {
        TICKS = 2000
    };
    static Script scripts[SCRIPTS];
    for (int i = 0; i < SCRIPTS; i++) {
        scripts[i].id = i + 1;
        run_script(&scripts[i], 0);
    }
    int64_t checksum = 0;
    for (int now = 1; now <= TICKS; now++) {
        Slot *due = &wheel[now % SLOTS];
        for (int i = 0; i < due->count; i++)
            checksum += run_script(due->scripts[i], now);
        due->count = 0;
    }
    return (double)checksum;
}

/* text: HUD strings in a stack buffer, without the overhead of snprintf. */
static char *append_text(char *end, const char *text) {
    size_t length = strlen(text);
    memcpy(end, text, length); // NOLINT(bugprone-not-null-terminated-result): lines are kept by length.
    return end + length;
}

static char *append_number(char *end, unsigned number) {
    char digits[10];
    int count = 0;
    do
        digits[count++] = (char)('0' + number % 10);
    while (number /= 10);
    while (count)
        *end++ = digits[--count];
    return end;
}

static double text(void) {
    enum {
        LINES = 2000000
    };
    static const char *const names[] = {"Ada", "Brook", "Cy", "Delphine"};
    int64_t checksum = 0;
    for (unsigned i = 1; i <= LINES; i++) {
        char line[64];
        char *end = append_number(append_text(line, "Score: "), i * 7);
        end = append_number(append_text(end, "  HP: "), i % 101);
        end = append_text(append_text(end, "/100  "), names[i % 4]);
        checksum += (end - line) + line[i % 16];
    }
    return (double)checksum;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        double (*run)(void);
    } workloads[] = {
        {"arith", arith},   {"fib", fib},     {"lists", lists}, {"entities", entities},
        {"events", events}, {"waits", waits}, {"text", text},
    };
    for (size_t i = 0; argc == 2 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0)
            continue;
        printf("%.0f\n", workloads[i].run());
        return 0;
    }
    fputs("usage: native arith|fib|lists|entities|events|waits|text\n", stderr);
    return 2;
}
