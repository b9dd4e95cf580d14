/* The names of collision layers that both the editor and play know. */
#pragma once

#define RN_DEFAULT_LAYER "default"
/* In a list of the layers that something collides with. */
#define RN_EVERY_LAYER "*"

enum {
    RN_MAX_LAYERS = 32 /* With the default one. */
};
