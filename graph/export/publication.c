#include "graph/export/publication.h"

#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

/* No domain can have this ending, so an id that starts with it is nobody else's. */
#define UNOWNED_DOMAIN "invalid.runnel."
#define ID_PATTERN "^([A-Za-z_]\\w*\\.){2,}[A-Za-z_][\\w-]*$"
#define ADDRESS_PATTERN "^https?://[^/\\s]+\\S*$"

enum {
    MAX_ID_LENGTH = 200, /* File names are made from it. */
    MAX_ID_WORD_LENGTH = 40,
    HASH_LENGTH = 8,
};

/* XML cannot hold control characters or the last two of a plane, even escaped. */
static char *as_one_line(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    bool owes_space = false;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_gap = g_unichar_isspace(character) || g_unichar_iscntrl(character) || (character & 0xfffe) == 0xfffe;
        if (!is_gap)
            g_string_append_unichar(g_string_append(line, owes_space ? " " : ""), character);
        owes_space = is_gap && line->len > 0;
    }
    return g_string_free(line, FALSE);
}

/* Gives NULL if it is not set, or is of the wrong type, which the build reports. */
static JsonNode *read_setting(const RnProject *project, const char *id) {
    JsonNode *typed = rn_project_setting(project, id);
    return typed ? rn_literal_clean(rn_project_parameter(id), typed, NULL) : NULL;
}

/* The lines of a text, or the items of a list, without the empty ones. */
static GStrv read_lines(const RnProject *project, const char *id) {
    g_autoptr(JsonNode) setting = read_setting(project, id);
    JsonArray *items = rn_json_as_array(setting);
    g_auto(GStrv) rows = g_strsplit(rn_json_as_string(setting) ?: "", "\n", -1);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (unsigned i = 0; items ? i < json_array_get_length(items) : rows[i] != NULL; i++) {
        g_autofree char *line = as_one_line(items ? json_array_get_string_element(items, i) : rows[i]);
        if (*line)
            g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}

static char *read_line(const RnProject *project, const char *id) {
    g_auto(GStrv) lines = read_lines(project, id);
    return g_strjoinv(" ", lines);
}

static void report(const RnProject *project, const char *id, const char *message, RnDiagnostics *diagnostics) {
    JsonNode *typed = rn_project_setting(project, id);
    RnPlace place = {RN_SETTINGS_FILE, typed ? rn_json_line(rn_project_settings(project)->lines, typed) : 0};
    rn_report(diagnostics, RN_PROBLEM_BAD_VALUE, place, "%s: %s", rn_translate(rn_project_parameter(id)->label),
              message);
}

/* "Space Cats" gives SpaceCats. Where that loses more than spaces, a hash keeps different names apart. */
static char *make_id(const char *name) {
    g_autoptr(GString) word = g_string_new(NULL);
    bool is_lossy = false;
    for (const char *at = name; *at; at++) {
        if (word->len < MAX_ID_WORD_LENGTH && (g_ascii_isalpha(*at) || (word->len > 0 && g_ascii_isdigit(*at))))
            g_string_append_c(word, *at);
        else
            is_lossy |= *at != ' ';
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf(UNOWNED_DOMAIN "%s%s%.*s", word->len > 0 ? word->str : "Game", is_lossy ? "_" : "",
                           is_lossy ? HASH_LENGTH : 0, hash);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

static bool is_date(const char *text) {
    g_autofree char *midnight = g_strconcat(text, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(midnight, NULL);
    return date && matches("^\\d{4}-\\d\\d-\\d\\d$", text);
}

static void check(const RnProject *project, const RnPublication *self, RnDiagnostics *diagnostics) {
    const char *not_an_address = _("Give a whole web address, which starts with https://.");
    if (!g_str_is_ascii(self->id) || strlen(self->id) > MAX_ID_LENGTH || !matches(ID_PATTERN, self->id))
        report(project, "id",
               _("Give three or more words with dots between, such as org.example.MyGame. A word has the letters A to "
                 "Z, digits and _, and cannot start with a digit. Only the last may have -."),
               diagnostics);
    if (rn_json_is_number(rn_project_setting(project, "version")))
        report(project, "version", _("Put it in double quotes, or 1.10 would be read as 1.1."), diagnostics);
    if (*self->release_date && !is_date(self->release_date))
        report(project, "releaseDate", _("Give the year, month and day, such as 2027-03-25."), diagnostics);
    if (*self->website && !matches(ADDRESS_PATTERN, self->website))
        report(project, "website", not_an_address, diagnostics);
    for (char **address = self->screenshots; *address; address++)
        if (!matches(ADDRESS_PATTERN, *address))
            report(project, "screenshots", not_an_address, diagnostics);
}

RnPublication *rn_publication_new(const RnProject *project, RnDiagnostics *diagnostics) {
    RnPublication *self = g_new(RnPublication, 1);
    g_autofree char *id = read_line(project, "id"), *name = as_one_line(rn_project_name(project));
    *self = (RnPublication){
        .id = *id ? g_strdup(id) : make_id(name),
        .name = g_strdup(*name ? name : "Game"),
        .summary = read_line(project, "summary"),
        .author = read_line(project, "author"),
        .license = read_line(project, "license"),
        .website = read_line(project, "website"),
        .version = read_line(project, "version"),
        .release_date = read_line(project, "releaseDate"),
        .paragraphs = read_lines(project, "description"),
        .screenshots = read_lines(project, "screenshots"),
    };
    check(project, self, diagnostics);
    return self;
}

void rn_publication_free(RnPublication *self) {
    char *texts[] = {self->id,      self->name,    self->summary, self->author,
                     self->license, self->website, self->version, self->release_date};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(self->paragraphs);
    g_strfreev(self->screenshots);
    g_free(self);
}

void rn_publication_check_for_store(const RnProject *project, RnDiagnostics *diagnostics) {
    if (rn_document_is_broken(rn_project_settings(project)))
        return;
    for (const char *const *id =
             RN_CHOICES("id", "author", "summary", "description", "version", "releaseDate", "website", "screenshots");
         *id; id++) {
        g_autofree char *line = read_line(project, *id);
        if (!*line)
            report(project, *id, _("A store needs this setting."), diagnostics);
    }
}
