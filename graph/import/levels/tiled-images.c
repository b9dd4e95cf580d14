/* The images that Tiled's files name. */
#include "graph/import/levels/pictures.h"
#include "graph/import/levels/tiled.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <string.h>

static RnTiledImage take(RnTiled *self, const char *from, const char *reference, const char *key) {
    const size_t search_cost = 4096;
    g_autofree char *path =
        rn_tiled_spend(self, search_cost) ? rn_conversion_take_image(self->conversion, from, reference) : NULL;
    g_autoptr(GBytes) bytes = path ? rn_conversion_read(self->conversion, path, NULL) : NULL;
    const RnVec2 size = rn_level_measure_png(bytes);
    g_autofree char *marked = g_strconcat("#", key + (*key == '#'), NULL);
    RnColor color;
    if (!path || !rn_color_parse(marked, &color))
        return (RnTiledImage){rn_level_writer_string(self->writer, path ?: ""), size};
    if (size.x * size.y == 0 || !rn_tiled_spend(self, (size_t)(2 * size.x * size.y))) {
        rn_conversion_lack(self->conversion, _("a transparent colour in an image that is not a PNG"));
        return (RnTiledImage){rn_level_writer_string(self->writer, path), size};
    }
    g_autofree char *name = g_strdup_printf("%s%s.png", path, marked);
    g_autoptr(GBytes) keyed = rn_level_key_out(bytes, size, color);
    rn_conversion_put(self->conversion, name, keyed);
    return (RnTiledImage){rn_level_writer_string(self->writer, name), size};
}

RnTiledImage rn_tiled_image(RnTiled *self, const char *from, JsonObject *holder) {
    const char *reference = rn_member_text(holder, "image"), *key = rn_member_text(holder, "transparentcolor");
    if (rn_member(holder, "imagedata"))
        rn_conversion_lack(self->conversion, _("images that are embedded in a map or tileset"));
    if (!*reference || !rn_tiled_spend(self, strlen(reference) + strlen(key)))
        return (RnTiledImage){0};
    g_autofree char *name = g_strjoin("\n", from, reference, key, NULL);
    RnTiledImage *known = g_hash_table_lookup(self->images, name);
    if (!known) {
        known = g_new(RnTiledImage, 1);
        *known = take(self, from, reference, key);
        g_hash_table_insert(self->images, g_steal_pointer(&name), known);
    }
    /* An image may have changed since Tiled noted its size. */
    return known->size.x > 0
               ? *known
               : (RnTiledImage){known->path, rn_member_pair(self->conversion, holder, "imagewidth", "imageheight", 0)};
}
