#include "graph/project/file-types.h"

#include "graph/project/document.h"

#include <string.h>

RnHint rn_file_hint(const char *path) {
    RnFileKind kind = rn_file_kind(path);
    if (rn_file_is_graph(kind))
        return rn_file_is_component(path) ? RN_HINT_COMPONENT : RN_HINT_BRAIN;
    if (kind == RN_FILE_SCENE || kind == RN_FILE_PREFAB)
        return kind == RN_FILE_SCENE ? RN_HINT_SCENE : RN_HINT_PREFAB;
    if (rn_file_is_composition(kind))
        return kind == RN_FILE_EFFECT ? RN_HINT_EFFECT : RN_HINT_TIMELINE;
    return rn_asset_hint(path);
}

const char *rn_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *rn_path_ending(const char *path) {
    const char *known = rn_document_ending(path), *dot = strrchr(rn_path_name(path), '.'), *end = path + strlen(path);
    return known ? end - strlen(known) : dot ? dot : end;
}

char *rn_path_title(const char *path) {
    return g_strndup(rn_path_name(path), (size_t)(rn_path_ending(path) - rn_path_name(path)));
}

char *rn_path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return g_strndup(path, slash ? (size_t)(slash - path) : 0);
}

char *rn_path_numbered(const char *path, unsigned number) {
    bool is_graph = rn_file_is_component(path);
    const char *rest = is_graph ? strchr(rn_path_name(path), '.') : rn_path_ending(path);
    return g_strdup_printf("%.*s%s%u%s", (int)(rest - path), path, is_graph ? "" : " ", number, rest);
}

bool rn_path_is_within(const char *path, const char *top) {
    size_t length = strlen(top);
    return strncmp(path, top, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

char *rn_path_move(const char *path, const char *from, const char *to) {
    return rn_path_is_within(path, from) ? g_strconcat(to, path + strlen(from), NULL) : NULL;
}
