#include "ui/values/controls.h"

#include "runtime/schema/keys.h"

void rn_rows_add_controls(GPtrArray *rows) {
    for (RnKey key = RN_KEY_PAD; key < RN_KEY_LIMIT; key++)
        if (rn_key_name(key))
            rn_rows_add(rows, .title = rn_key_name(key), .item = rn_key_name(key),
                        .icon = rn_key_is_gamepad(key) ? "input-gaming-symbolic" : "input-touchpad-symbolic");
}
