#include "runtime/schema/encoding.h"

#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <glib/gstdio.h>
#include <string.h>

static bool check_size(guint64 size, const char *file, RnDiagnostics *diagnostics) {
    if (size > RN_MAX_FILE_BYTES)
        rn_report(diagnostics, RN_PROBLEM_LIMIT, (RnPlace){.file = file},
                  _("This file is over the size limit of %d MiB. Split it into smaller ones."),
                  RN_MAX_FILE_BYTES >> 20);
    return size <= RN_MAX_FILE_BYTES;
}

/* Gives NULL for UTF-8. A project file starts with an ASCII character, whose zero bytes tell even without a mark. */
static const char *find_wide_encoding(const guint8 *data, size_t size) {
    if (size >= 4 && data[2] == 0 && data[3] == 0 && data[0] != 0)
        return "UTF-32LE";
    if (size >= 4 && data[0] == 0 && data[1] == 0 && data[3] != 0)
        return "UTF-32BE";
    if (size >= 2 && ((data[0] == 0xff && data[1] == 0xfe) || (data[0] != 0 && data[1] == 0)))
        return "UTF-16LE";
    if (size >= 2 && ((data[0] == 0xfe && data[1] == 0xff) || (data[0] == 0 && data[1] != 0)))
        return "UTF-16BE";
    return NULL;
}

/* Copies text without its byte order marks, and with LF for CRLF and CR. Counts its lines. */
static char *unify_line_ends(const char *text, size_t size, unsigned *line_count) {
    static const char mark[] = "\xef\xbb\xbf";
    size_t at = 0;
    while (size - at >= strlen(mark) && memcmp(text + at, mark, strlen(mark)) == 0)
        at += strlen(mark);
    GString *out = g_string_sized_new(size);
    for (*line_count = 1; at < size; at++) {
        if (text[at] == '\r' && at + 1 < size && text[at + 1] == '\n')
            continue;
        bool ends_line = text[at] == '\r' || text[at] == '\n';
        g_string_append_c(out, ends_line ? '\n' : text[at]);
        *line_count += ends_line;
    }
    return g_string_free(out, FALSE);
}

char *rn_decode_text(GBytes *bytes, const char *file, RnDiagnostics *diagnostics) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!check_size(size, file, diagnostics))
        return NULL;
    if (size == 0)
        return g_strdup("");

    const char *encoding = find_wide_encoding((const guint8 *)data, size);
    g_autofree char *converted = NULL;
    if (encoding) {
        data = converted = g_convert(data, (gssize)size, "UTF-8", encoding, NULL, &size, NULL);
        if (!converted) {
            rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, (RnPlace){.file = file},
                      _("This file starts as %s text, but is cut short or damaged."), encoding);
            return NULL;
        }
    }

    const char *end;
    bool is_valid = g_utf8_validate_len(data, size, &end);
    unsigned line;
    g_autofree char *text = unify_line_ends(data, (size_t)(end - data), &line);
    if (is_valid)
        return g_steal_pointer(&text);
    RnPlace place = {.file = file, .line = line};
    if (*end == '\0')
        rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, place,
                  _("This file holds a zero byte, so it is damaged or is not text."));
    else
        rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, place,
                  _("The byte 0x%02X is not UTF-8 text. Save the file again with the encoding UTF-8."), (guint8)*end);
    return NULL;
}

char *rn_read_text(const char *path, const char *file, RnDiagnostics *diagnostics) {
    /* Looking first keeps a huge file from being loaded. */
    GStatBuf status;
    if (g_stat(path, &status) == 0 && !check_size((guint64)status.st_size, file, diagnostics))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = rn_read_file(path, &error);
    if (!bytes)
        rn_report(diagnostics, RN_PROBLEM_UNREADABLE_FILE, (RnPlace){.file = file}, "%s", error->message);
    return bytes ? rn_decode_text(bytes, file, diagnostics) : NULL;
}
