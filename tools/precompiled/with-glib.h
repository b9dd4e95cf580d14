/* Reading these takes longer than compiling most of our files. Each file still includes what it uses, and clang-tidy,
 * which does without this one, checks that. */
#include <json-glib/json-glib.h>
#include <math.h>
