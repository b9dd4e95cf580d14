/* The buttons that give a component one of its descriptor's presets. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/scene/fields.h"

enum {
    BUTTONS_A_ROW = 2
};

static void apply(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                  GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    for (unsigned i = 0; i < objects->len; i++)
        rn_edit_apply_preset(edit, objects->pdata[i], target->part, target->key);
}

void rn_describe_presets(const RnObjectSheet *page, const char *component, const RnDescriptor *descriptor) {
    const RnFieldPreset *preset = descriptor->presets;
    while (preset && preset->label) {
        RnSheetButton row[BUTTONS_A_ROW + 1] = {0};
        for (RnSheetButton *button = row; button < row + BUTTONS_A_ROW && preset->label; button++, preset++) {
            *button = (RnSheetButton){rn_translate(preset->label), .target = page->target};
            button->target.handle = apply;
            button->target.part = component;
            button->target.key = preset->label;
        }
        rn_sheet_buttons(page->sheet, row);
    }
}
