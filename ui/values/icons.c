#include "ui/values/icons.h"

#include "graph/pages/page.h"
#include "graph/project/file-types.h"
#include "graph/project/scene-json.h"

#include <gtk/gtk.h>

const char *rn_icon_of_hint(RnHint hint) {
    switch (hint) {
    case RN_HINT_IMAGE:
        return "image-x-generic-symbolic";
    case RN_HINT_SOUND:
        return "audio-x-generic-symbolic";
    case RN_HINT_FONT:
        return "font-x-generic-symbolic";
    case RN_HINT_TABLE:
        return "x-office-spreadsheet-symbolic";
    case RN_HINT_LEVEL:
        return "mark-location-symbolic";
    case RN_HINT_RIG:
        return "rn-bone-symbolic";
    case RN_HINT_SCENE:
        return "rn-scene-symbolic";
    case RN_HINT_PREFAB:
        return "package-x-generic-symbolic";
    case RN_HINT_EFFECT:
        return "starred-symbolic";
    case RN_HINT_TIMELINE:
        return "camera-video-symbolic";
    case RN_HINT_COMPONENT:
    case RN_HINT_BRAIN:
        return "rn-graph-symbolic";
    default:
        return "text-x-generic-symbolic";
    }
}

const char *rn_icon_of_file(const char *path) {
    return rn_icon_of_hint(rn_file_hint(path));
}

const char *rn_icon_of_graph(const RnGraph *graph) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(graph);
    static const char *const icons[] = {[RN_PAGE_FLOW] = "rn-graph-symbolic",
                                        [RN_PAGE_TREE] = "rn-tree-symbolic",
                                        [RN_PAGE_MACHINE] = "rn-machine-symbolic"};
    return icons[rn_page_first(anatomy).kind];
}

const char *rn_class_of_role(RnNodeRole role) {
    static const char *const classes[] = {
        [RN_ROLE_EVENT] = "role-event",     [RN_ROLE_CONDITION] = "role-condition", [RN_ROLE_ACTION] = "role-action",
        [RN_ROLE_CONTROL] = "role-control", [RN_ROLE_VALUE] = "role-value",         [RN_ROLE_UNKNOWN] = "dim-label",
    };
    return classes[role];
}

const char *rn_icon_of_component(const RnDescriptor *descriptor) {
    if (descriptor && !descriptor->hooks && !descriptor->size)
        return "rn-graph-symbolic";
    GtkIconTheme *icons = gtk_icon_theme_get_for_display(gdk_display_get_default());
    return descriptor && descriptor->icon && gtk_icon_theme_has_icon(icons, descriptor->icon)
               ? descriptor->icon
               : "application-x-addon-symbolic";
}

const char *rn_icon_of_object(RnWorkspace *workspace, JsonObject *object) {
    RnJsonMember first = rn_json_members(rn_object_components(object));
    return rn_json_next(&first)
               ? rn_icon_of_component(rn_scope_find_component(rn_workspace_scope(workspace), first.key))
               : "rn-object-symbolic";
}
