/* How many of a seeded test's rounds to play. The sanitizers make each several times slower, and CI plays them all
 * without those too. */
#pragma once

#ifdef __SANITIZE_ADDRESS__
#define ROUNDS(count) (((count) + 2) / 3)
#else
#define ROUNDS(count) (count)
#endif
