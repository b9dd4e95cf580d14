#include "ui/values/assets.h"

#include "graph/import/import.h"
#include "graph/project/sprite-sheets.h"
#include "runtime/render/images.h"
#include "runtime/schema/maxima.h"

RnSpriteSheet *rn_load_sprite_sheet(const RnProject *project, const char *image) {
    const bool may_have_one =
        rn_project_has_file(project, image) &&
        (rn_project_find_sheet(project, image) || rn_project_file_hint(project, image) == RN_HINT_IMAGE);
    g_autoptr(JsonObject) entry = NULL;
    g_autoptr(GBytes) file = may_have_one ? rn_project_read_image(project, image, &entry, NULL) : NULL;
    const RnVec2 size = entry ? rn_image_measure(file) : (RnVec2){0};
    return MIN(size.x, size.y) > 0 && MAX(size.x, size.y) <= RN_MAX_IMAGE_SIDE ? rn_sprite_sheet_new(entry, size)
                                                                               : NULL;
}

RnVec2 rn_sprite_size(const RnProject *project, const char *image, const char *frame) {
    g_autoptr(GBytes) file = image ? rn_project_read_image(project, image, NULL, NULL) : NULL;
    g_autoptr(RnSpriteSheet) sheet = file ? rn_load_sprite_sheet(project, image) : NULL;
    if (sheet && sheet->frame_count > 0)
        return (rn_sprite_sheet_find_frame(sheet, frame ?: "") ?: sheet->frames)->full;
    return file ? rn_image_measure(file) : (RnVec2){0};
}

RnRig *rn_load_rig(const RnProject *project, const char *path, RnPackage *package) {
    if (!path || !rn_project_has_file(project, path) || rn_project_file_hint(project, path) != RN_HINT_RIG)
        return NULL;
    g_autoptr(GPtrArray) problems = rn_diagnostics_new();
    rn_project_pack_asset(project, path, package, problems);
    return rn_rig_read(rn_package_get(package, path));
}
