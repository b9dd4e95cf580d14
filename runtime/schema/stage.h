/* What a scene's stage is like unless it says otherwise. */
#pragma once

#define RN_DEFAULT_STAGE_WIDTH 1024
#define RN_DEFAULT_STAGE_HEIGHT 720
#define RN_DEFAULT_GRAVITY 980 /* Downwards, in px/s². */
#define RN_DEFAULT_BACKGROUND "#1e2230"
