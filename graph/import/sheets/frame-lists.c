#include "graph/import/sheets/frame-lists.h"

#include "graph/import/sheets/atlas.h"
#include "runtime/schema/json.h"

#include <string.h>

#define MARKS "_- ./"

enum {
    MOST_DIGITS = 9,
};

RnNumbering rn_numbering_of(const char *name) {
    const char *dot = strrchr(name, '.');
    const int end = (int)(dot && g_ascii_isalpha(dot[1]) && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name));
    RnNumbering numbering = {end};
    for (unsigned worth = 1;
         numbering.start > 0 && numbering.digits < MOST_DIGITS && g_ascii_isdigit(name[numbering.start - 1]);
         worth *= 10) {
        numbering.number += worth * (unsigned)(name[--numbering.start] - '0');
        numbering.digits++;
    }
    return numbering;
}

/* Runs */

/* 0 for two that are of one run. */
static int compare_stems(const char *a, const char *b) {
    const RnNumbering x = rn_numbering_of(a), y = rn_numbering_of(b);
    return strncmp(a, b, (size_t)MIN(x.start, y.start)) ?: x.start - y.start ?: (x.digits > 0) - (y.digits > 0)
           ?: strcmp(a + x.start + x.digits, b + y.start + y.digits);
}

static int compare_names(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return compare_stems(a, b) ?: (int)rn_numbering_of(a).number - (int)rn_numbering_of(b).number ?: strcmp(a, b);
}

static void free_run(void *data) {
    RnNameRun *run = data;
    g_free(run->stem);
    g_ptr_array_unref(run->names);
    g_free(run);
}

static RnNameRun *run_new(const char *name) {
    int length = rn_numbering_of(name).start;
    while (length > 0 && strchr(MARKS, name[length - 1]))
        length--;
    return g_memdup2(&(RnNameRun){g_strndup(name, (gsize)length), g_ptr_array_new()}, sizeof(RnNameRun));
}

GPtrArray *rn_name_runs_new(const char *const *names) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (; *names; names++)
        g_ptr_array_add(sorted, (char *)*names);
    g_ptr_array_sort(sorted, compare_names);
    GPtrArray *runs = g_ptr_array_new_with_free_func(free_run);
    for (unsigned i = 0; i < sorted->len; i++) {
        if (i == 0 || compare_stems(sorted->pdata[i - 1], sorted->pdata[i]) != 0)
            g_ptr_array_add(runs, run_new(sorted->pdata[i]));
        g_ptr_array_add(((RnNameRun *)runs->pdata[runs->len - 1])->names, sorted->pdata[i]);
    }
    return runs;
}

/* Lists */

static void free_list(void *data) {
    RnFrameList *list = data;
    g_free(list->name);
    g_bytes_unref(list->bytes);
    g_ptr_array_unref(list->images);
    g_free(list);
}

static RnFrameList *list_new(const char *character, const GPtrArray *runs, const char *folder_name) {
    const char *only = runs->len == 1 ? ((RnNameRun *)runs->pdata[0])->stem : "";
    RnFrameList list = {g_strconcat(*character ? character
                                    : *only    ? only
                                               : folder_name,
                                    RN_FRAME_LIST_ENDING, NULL),
                        .images = g_ptr_array_new()};
    GString *text = g_string_new("{ \"" RN_KEY_CLIPS "\": [");
    for (unsigned i = 0; i < runs->len; i++) {
        const RnNameRun *run = runs->pdata[i];
        const char *rest = run->stem + strlen(character);
        g_string_append(text, i > 0 ? ",\n  { \"name\": " : "\n  { \"name\": ");
        rn_json_append_string(text, *rest ? rest + strspn(rest, MARKS) : RN_ATLAS_ONLY_CLIP);
        g_string_append(text, ", \"" RN_KEY_FIRST_FRAME "\": ");
        rn_json_append_string(text, run->names->pdata[0]);
        g_string_append_printf(text, ", \"fps\": %d, \"loop\": true }", RN_DEFAULT_FPS);
        g_ptr_array_extend(list.images, run->names, NULL, NULL);
    }
    list.bytes = g_string_free_to_bytes(g_string_append(text, "\n] }\n"));
    return g_memdup2(&list, sizeof list);
}

static bool is_png(const char *name) {
    return g_ascii_strcasecmp(strrchr(name, '.') ?: "", ".png") == 0 && g_utf8_validate(name, -1, NULL);
}

GPtrArray *rn_frame_lists_new(const char *const *names, const char *folder_name) {
    g_autoptr(GPtrArray) runs = rn_name_runs_new(names);
    g_autoptr(GPtrArray) animated = g_ptr_array_new();
    g_autoptr(GHashTable) by_character =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < runs->len; i++) {
        RnNameRun *run = runs->pdata[i];
        const size_t word = strcspn(run->stem, MARKS);
        g_autofree char *character = g_strndup(run->stem, run->stem[word] ? word : 0);
        /* A lone image is a pose only if it has a character's name. */
        if (!is_png(run->names->pdata[0]) || (run->names->len < 2 && !*character))
            continue;
        if (!g_hash_table_contains(by_character, character))
            g_hash_table_insert(by_character, g_strdup(character), g_ptr_array_new());
        void *key, *own;
        g_hash_table_lookup_extended(by_character, character, &key, &own);
        g_ptr_array_add(own, run);
        if (run->names->len > 1 && !g_ptr_array_find(animated, key, NULL))
            g_ptr_array_add(animated, key);
    }
    GPtrArray *lists = g_ptr_array_new_with_free_func(free_list);
    for (unsigned i = 0; i < animated->len; i++)
        g_ptr_array_add(
            lists, list_new(animated->pdata[i], g_hash_table_lookup(by_character, animated->pdata[i]), folder_name));
    return lists;
}
