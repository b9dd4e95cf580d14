/* Reading the examples that are written by hand. */
#include "graph/help/help-private.h"

#include "graph/help/help-resources.h"

#include <string.h>

#define FOLDER "/help/"

static void entry_free(void *data) {
    RnBookEntry *entry = data;
    g_string_free(entry->body, TRUE);
    g_ptr_array_unref(entry->directions);
    g_free(entry);
}

static RnBookEntry *begin_entry(RnHelp *help, const char *headings) {
    RnBookEntry *entry = g_new(RnBookEntry, 1);
    *entry = (RnBookEntry){g_string_new(NULL), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(help->entries, entry);
    g_auto(GStrv) each = g_strsplit(headings, ", ", -1);
    for (char **heading = each; *heading; heading++) {
        char *kept = g_string_chunk_insert(help->strings, *heading);
        g_hash_table_insert(help->by_heading, kept, entry);
        if (rn_direction_after(kept, "file"))
            g_ptr_array_add(help->files, (char *)rn_direction_after(kept, "file"));
    }
    return entry;
}

static void add_direction(const RnHelp *help, RnBookEntry *entry, const char *direction) {
    const char *like = rn_direction_after(direction, "like");
    const RnBookEntry *model = like ? rn_book_find(help, RN_TOPIC_COMPONENT, like) : NULL;
    g_assert(model || !like);
    for (unsigned i = 0; model && i < model->directions->len; i++)
        g_ptr_array_add(entry->directions, g_strdup(model->directions->pdata[i]));
    if (!model)
        g_ptr_array_add(entry->directions, g_strdup(direction));
}

/* Comments are for the designer to read, and so are translated. */
static void add_line(RnBookEntry *entry, const char *line) {
    const char *caption = rn_direction_after(line, "//!") ?: rn_direction_after(line, "///");
    g_string_append_len(entry->body, line, caption ? caption - line : -1);
    g_string_append_printf(entry->body, "%s\n", rn_translate(caption));
}

static void read_entries(RnHelp *help, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    RnBookEntry *entry = NULL;
    for (char **line = lines; *line; line++) {
        if (rn_direction_after(*line, "=="))
            entry = begin_entry(help, rn_direction_after(*line, "=="));
        else if (entry && **line == '@')
            add_direction(help, entry, *line + 1);
        else if (entry)
            add_line(entry, *line);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void rn_book_read(RnHelp *help) {
    help->entries = g_ptr_array_new_with_free_func(entry_free);
    help->by_heading = g_hash_table_new(g_str_hash, g_str_equal);
    help->files = g_ptr_array_new();
    g_auto(GStrv) names = g_resource_enumerate_children(rn_help_get_resource(), FOLDER, 0, NULL);
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(FOLDER, *name, NULL);
        g_autoptr(GBytes) bytes = g_resource_lookup_data(rn_help_get_resource(), path, 0, NULL);
        read_entries(help, g_bytes_get_data(bytes, NULL));
    }
}

const RnBookEntry *rn_book_find(const RnHelp *help, const char *kind, const char *name) {
    g_autofree char *heading = g_strjoin(" ", kind, name, NULL);
    return g_hash_table_lookup(help->by_heading, heading);
}

const char *rn_direction_after(const char *direction, const char *words) {
    size_t length = strlen(words);
    return strncmp(direction, words, length) == 0 && direction[length] == ' ' ? direction + length + 1 : NULL;
}

const char *rn_entry_direction(const RnBookEntry *entry, const char *words) {
    for (unsigned i = 0; entry && i < entry->directions->len; i++)
        if (rn_direction_after(entry->directions->pdata[i], words))
            return rn_direction_after(entry->directions->pdata[i], words);
    return NULL;
}
