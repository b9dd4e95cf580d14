/* The fallback texts are not translated, so that an export does not depend on the designer's language. */
#include "graph/export/desktop.h"

#include <gio/gio.h>

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static const char *summary_of(const RnPublication *game) {
    return *game->summary ? game->summary : "A game made with Runnel";
}

GBytes *rn_desktop_entry(const RnPublication *game) {
    const char *entries[][2] = {
        {"Type", "Application"}, {"Name", game->name},    {"Comment", summary_of(game)}, {"Exec", RN_SANDBOX_COMMAND},
        {"Icon", game->id},      {"Categories", "Game;"}, {"StartupNotify", "true"},
    };
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        g_key_file_set_string(file, G_KEY_FILE_DESKTOP_GROUP, entries[i][0], entries[i][1]);
    return rn_bytes_of_text(g_key_file_to_data(file, NULL, NULL));
}

/* Adds a line, in which the arguments are escaped. */
G_GNUC_PRINTF(2, 3) static void add(GString *xml, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *line = g_markup_vprintf_escaped(format, args);
    va_end(args);
    g_string_append_c(g_string_append(xml, line), '\n');
}

static void add_description(GString *xml, const RnPublication *game) {
    add(xml, "  <description>");
    for (char **paragraph = game->paragraphs; *paragraph; paragraph++)
        add(xml, "    <p>%s</p>", *paragraph);
    if (!*game->paragraphs)
        add(xml, "    <p>%s is a game for Linux. It was made with Runnel.</p>", game->name);
    add(xml, "  </description>");
}

static void add_screenshots(GString *xml, const RnPublication *game) {
    add(xml, "  <screenshots>");
    add(xml, "    <screenshot type=\"default\"><image>%s</image></screenshot>", game->screenshots[0]);
    for (char **address = game->screenshots + 1; *address; address++)
        add(xml, "    <screenshot><image>%s</image></screenshot>", *address);
    add(xml, "  </screenshots>");
}

/* Leaves the component open. */
static void add_component(GString *xml, const RnPublication *game, bool uses_gamepads) {
    add(xml, "<component type=\"desktop-application\">");
    add(xml, "  <id>%s</id>", game->id);
    add(xml, "  <name>%s</name>", game->name);
    add(xml, "  <summary>%s</summary>", summary_of(game));
    add(xml, "  <metadata_license>CC0-1.0</metadata_license>");
    add(xml, "  <project_license>%s</project_license>", *game->license ? game->license : "LicenseRef-proprietary");
    add(xml, "  <launchable type=\"desktop-id\">%s.desktop</launchable>", game->id);
    add(xml, "  <categories><category>Game</category></categories>");
    add(xml, "  <content_rating type=\"oars-1.1\"/>");
    add_description(xml, game);
    if (*game->author)
        add(xml, "  <developer_name>%s</developer_name>", game->author);
    if (*game->website)
        add(xml, "  <url type=\"homepage\">%s</url>", game->website);
    if (uses_gamepads)
        add(xml, "  <supports><control>keyboard</control><control>gamepad</control></supports>");
    if (*game->screenshots)
        add_screenshots(xml, game);
    if (*game->version && *game->release_date)
        add(xml, "  <releases><release version=\"%s\" date=\"%s\"/></releases>", game->version, game->release_date);
}

GBytes *rn_metainfo(const RnPublication *game, bool uses_gamepads) {
    GString *xml = g_string_new(XML_DECLARATION);
    add_component(xml, game, uses_gamepads);
    add(xml, "</component>");
    return g_string_free_to_bytes(xml);
}

static GBytes *compress(const GString *text) {
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    if (!g_output_stream_write_all(stream, text->str, text->len, NULL, NULL, NULL) ||
        !g_output_stream_close(stream, NULL, NULL))
        g_error("Out of memory");
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

GBytes *rn_metainfo_catalog(const RnPublication *game, bool uses_gamepads, const char *ref) {
    g_autoptr(GString) xml = g_string_new(XML_DECLARATION);
    add(xml, "<components version=\"0.8\" origin=\"flatpak\">");
    add_component(xml, game, uses_gamepads);
    add(xml, "  <icon type=\"cached\" width=\"64\" height=\"64\">%s.png</icon>", game->id);
    add(xml, "  <icon type=\"cached\" width=\"128\" height=\"128\">%s.png</icon>", game->id);
    add(xml, "  <bundle type=\"flatpak\">%s</bundle>", ref);
    add(xml, "</component>");
    add(xml, "</components>");
    return compress(xml);
}
