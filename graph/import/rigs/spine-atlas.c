/* Spine's atlases. One is lines of text: a page's image, its properties, and then each region's name and properties.
 * A blank line comes before another page. */
#include "graph/import/rigs/spine.h"

#include "graph/project/file-types.h"

#include <string.h>

typedef struct {
    RnRigDraft *draft;
    const char *path;
    char *page;
    bool has_page;
    double page_size[2];
    const char *region; /* NULL among a page's own properties. */
    /* A position or an offset, and then a size. Both are as before it was turned, and offsets are from the bottom. */
    double bounds[4], offsets[4];
    int degrees; /* Anticlockwise. */
} Atlas;

static void read_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = rn_rig_tame(g_ascii_strtod(text, &end));
        text = end + strspn(end, ", \t");
    }
}

static void end_region(Atlas *self) {
    const double *bounds = self->bounds, *offsets = self->offsets;
    const int turns = -self->degrees / 90 & 3;
    if (self->region && self->degrees % 90 != 0)
        rn_conversion_lack(self->draft->conversion, _("atlas regions that are turned by %d°"), self->degrees);
    if (self->region)
        rn_rig_draft_pack(self->draft, self->region, self->page, self->page_size,
                          (RnPacking){bounds[0], bounds[1], bounds[2 + turns % 2], bounds[3 - turns % 2], turns,
                                      offsets[0], offsets[3] > 0 ? offsets[3] - bounds[3] - offsets[1] : 0, offsets[2],
                                      offsets[3]});
    self->region = NULL;
    self->degrees = 0;
    memset(self->bounds, 0, sizeof self->bounds);
    memset(self->offsets, 0, sizeof self->offsets);
}

static void read_property(Atlas *self, const char *key, const char *value) {
    const struct {
        const char *key;
        double *numbers;
        int count;
    } places[] = {{"bounds", self->bounds, 4},    {"xy", self->bounds, 2},
                  {"offsets", self->offsets, 4},  {"offset", self->offsets, 2},
                  {"orig", self->offsets + 2, 2}, {"size", self->region ? self->bounds + 2 : self->page_size, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (g_str_equal(key, places[i].key))
            read_numbers(value, places[i].numbers, places[i].count);
    if (g_str_equal(key, "rotate"))
        self->degrees = g_str_equal(value, "true") ? 90 : (int)rn_rig_tame(g_ascii_strtod(value, NULL));
    if (g_str_equal(key, "pma") && g_str_equal(value, "true"))
        rn_conversion_lack(self->draft->conversion, _("premultiplied alpha, so soft edges come out darker"));
}

static void read_line(Atlas *self, char *line) {
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = '\0';
        read_property(self, g_strchomp(line), g_strchug(colon + 1));
        return;
    }
    end_region(self);
    if (*line && self->has_page) {
        self->region = line;
    } else if (*line) {
        g_free(self->page);
        self->page = rn_conversion_take_image(self->draft->conversion, self->path, line);
        self->page_size[0] = self->page_size[1] = 0;
        rn_rig_draft_measure(self->draft, self->page, self->page_size);
    }
    self->has_page = *line;
}

/* Skeletons such as hero-pro.json and hero-ess.json share hero.atlas. */
static char *find_atlas(const RnRigDraft *draft) {
    static const char *const endings[] = {".atlas", ".atlas.txt", "-pma.atlas"};
    g_autofree char *stem = g_strndup(draft->path, (size_t)(rn_path_ending(draft->path) - draft->path));
    for (char *cut = stem + strlen(stem); cut; cut = strrchr(rn_path_name(stem), '-')) {
        *cut = '\0';
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            g_autofree char *path = g_strconcat(stem, endings[i], NULL);
            if (rn_conversion_has(draft->conversion, path))
                return g_steal_pointer(&path);
        }
    }
    return NULL;
}

void rn_spine_read_atlas(RnRigDraft *draft) {
    g_autofree char *path = find_atlas(draft);
    g_autoptr(GBytes) bytes = path ? rn_conversion_read(draft->conversion, path, &draft->error) : NULL;
    g_autofree char *text = bytes ? rn_decode_text(bytes, path, NULL) : NULL;
    if (bytes && !text)
        rn_rig_draft_fail(draft, _("Its atlas, %s, is not text."), rn_path_name(path));
    Atlas self = {draft, path};
    for (char *line = text, *next; line && !draft->error; line = next) {
        next = strchr(line, '\n');
        if (next)
            *next++ = '\0';
        read_line(&self, g_strstrip(line));
    }
    end_region(&self);
    g_free(self.page);
}
