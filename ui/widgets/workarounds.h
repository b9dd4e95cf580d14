#pragma once

/* Guards every widget against faults of GTK 4.8 that show when one is taken away. Call it once, after GTK has started.
 */
void rn_work_around_gtk(void);
