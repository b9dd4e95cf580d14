#include "ui/panels/panels.h"

#include "runtime/schema/i18n.h"
#include "ui/panels/problem-row.h"
#include "ui/widgets/list.h"

enum {
    MAX_LINES = 500,
    MAX_LINE_BYTES = 1000,
    SHOW_DELAY_MS = 100, /* A game may print on every tick. */
};

typedef enum {
    LINE_PRINTED,
    LINE_NOTE,
    LINE_WARNING,
    LINE_ERROR,
    LINE_TYPED,
    LINE_VALUE,
} LineKind;

/* A line gets a row only when somebody looks, so that those which scroll away unseen cost little. */
typedef struct {
    LineKind kind;
    char *text, *file, *node, *object;
    unsigned line_number;
    unsigned count; /* Of times in a row. */
    int serial;
    RnRow *row;
} Line;

struct _RnConsole {
    RnPanel parent;
    RnRowList *list;
    GtkEditable *entry;
    GQueue lines;
    GPtrArray *typed;  /* The oldest first. */
    unsigned recalled; /* An index of those, or their count. */
    unsigned show_source;
    unsigned serial, shown_serial;
};

G_DEFINE_FINAL_TYPE(RnConsole, rn_console, RN_TYPE_PANEL)

static void free_line(void *data) {
    Line *line = data;
    g_clear_object(&line->row);
    g_free(line->text);
    g_free(line->file);
    g_free(line->node);
    g_free(line->object);
    g_free(line);
}

/* Showing */

static RnRow *make_row(RnConsole *self, const Line *line) {
    static const char *const looks[][2] = {
        [LINE_NOTE] = {"dialog-information-symbolic", "accent"},
        [LINE_WARNING] = {"dialog-warning-symbolic", "warning"},
        [LINE_ERROR] = {"dialog-error-symbolic", "error"},
        [LINE_TYPED] = {"go-next-symbolic", "dim-label"},
        [LINE_VALUE] = {"go-previous-symbolic", "accent"},
    };
    RnPlace where = {line->file, line->line_number, line->node, .object = line->object};
    g_autofree char *place = line->file ? rn_describe_place(rn_panel_workspace(self), where) : NULL;
    g_autofree char *count = g_strdup_printf("×%u", line->count), *both = g_strjoin(" · ", count, place, NULL);
    return rn_row_new(&(RnRowData){.title = line->text,
                                   .detail = line->count > 1 ? both : place,
                                   .help = line->text,
                                   .icon = looks[line->kind][0],
                                   .icon_class = looks[line->kind][1],
                                   .owner = line->file,
                                   .item = line->node ? line->node : line->object,
                                   .number = line->serial});
}

static gboolean show_rows(void *data) {
    RnConsole *self = data;
    self->show_source = 0;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return G_SOURCE_REMOVE;
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (const GList *link = self->lines.head; link; link = link->next) {
        Line *line = link->data;
        line->row = line->row ? line->row : make_row(self, line);
        g_ptr_array_add(rows, g_object_ref(line->row));
    }
    rn_row_list_set(self->list, rows);
    /* A line that only repeats leaves the designer where they have scrolled to. */
    if (self->shown_serial != self->serial)
        rn_row_list_scroll_to_end(self->list);
    self->shown_serial = self->serial;
    return G_SOURCE_REMOVE;
}

static void show_soon(RnConsole *self) {
    if (!self->show_source)
        self->show_source = g_timeout_add(SHOW_DELAY_MS, show_rows, self);
}

static void on_chosen(RnConsole *self, const RnRowData *row) {
    rn_workspace_reveal(rn_panel_workspace(self), row->owner, row->item);
}

/* Writing */

static void write_line(RnConsole *self, LineKind kind, const char *text, RnPlace place) {
    Line *last = g_queue_peek_tail(&self->lines);
    show_soon(self);
    if (last && last->kind == kind && strncmp(last->text, text, MAX_LINE_BYTES) == 0 &&
        g_strcmp0(last->node, place.node) == 0 && g_strcmp0(last->file, place.file) == 0) {
        last->count += last->count < G_MAXUINT;
        g_clear_object(&last->row);
        return;
    }
    Line line = {kind,
                 g_strndup(text, strnlen(text, MAX_LINE_BYTES)),
                 g_strdup(place.file),
                 g_strdup(place.node),
                 g_strdup(place.object),
                 place.line,
                 1,
                 (int)(self->serial++ & G_MAXINT)};
    g_queue_push_tail(&self->lines, g_memdup2(&line, sizeof line));
    if (self->lines.length > MAX_LINES)
        free_line(g_queue_pop_head(&self->lines));
}

static void on_written(RnConsole *self, const RnPlayLine *line) {
    LineKind kind = line->is_note ? LINE_NOTE : LINE_PRINTED;
    if (line->problem)
        kind = line->problem->severity == RN_SEVERITY_ERROR ? LINE_ERROR : LINE_WARNING;
    write_line(self, kind, line->text, line->place);
}

static void on_started(RnConsole *self) {
    g_queue_clear_full(&self->lines, free_line);
    g_autoptr(GPtrArray) none = rn_rows_new();
    rn_row_list_set(self->list, none);
}

/* Typing */

static void on_entered(RnConsole *self) {
    char *typed = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    if (!*typed || !rn_play_debugger(rn_panel_play(self))) {
        g_free(typed);
        return;
    }
    g_ptr_array_add(self->typed, typed);
    self->recalled = self->typed->len;
    gtk_editable_set_text(self->entry, "");
    write_line(self, LINE_TYPED, typed, (RnPlace){0});
    g_autoptr(GError) error = NULL;
    g_autofree char *value = rn_play_try(rn_panel_play(self), typed, &error);
    if (value || error)
        write_line(self, value ? LINE_VALUE : LINE_ERROR, value ? value : error->message, (RnPlace){0});
}

static gboolean on_key(RnConsole *self, unsigned key) {
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    self->recalled = key == GDK_KEY_Up ? MAX(self->recalled, 1) - 1 : MIN(self->recalled + 1, self->typed->len);
    gtk_editable_set_text(self->entry, self->recalled < self->typed->len ? self->typed->pdata[self->recalled] : "");
    gtk_editable_set_position(self->entry, -1);
    return TRUE;
}

/* The widget */

static void rn_console_watch(RnPanel *panel, RnPlayNews news) {
    GtkEntry *entry = GTK_ENTRY(RN_CONSOLE(panel)->entry);
    RnMoment *moment = rn_play_moment(rn_panel_play(panel));
    gtk_widget_set_visible(GTK_WIDGET(entry), moment != NULL);
    if (!moment || !(news & RN_PLAY_NEWS_GLANCE) || !gtk_widget_get_mapped(GTK_WIDGET(panel)))
        return;
    const RnSeenObject *watched = rn_moment_find_object(moment, rn_play_watched(rn_panel_play(panel)));
    g_autofree char *about =
        g_strdup_printf(_("A formula or an action, with %s as self"), watched ? watched->name : "");
    g_autofree char *prompt = g_utf8_make_valid(watched ? about : _("A formula or an action"), -1);
    if (g_strcmp0(gtk_entry_get_placeholder_text(entry), prompt) != 0)
        gtk_entry_set_placeholder_text(entry, prompt);
}

static void rn_console_attached(RnPanel *panel) {
    g_signal_connect_object(rn_panel_play(panel), "written", G_CALLBACK(on_written), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(rn_panel_play(panel), "started", G_CALLBACK(on_started), panel, G_CONNECT_SWAPPED);
}

static void rn_console_dispose(GObject *object) {
    RnConsole *self = RN_CONSOLE(object);
    g_clear_handle_id(&self->show_source, g_source_remove);
    g_queue_clear_full(&self->lines, free_line);
    g_clear_pointer(&self->typed, g_ptr_array_unref);
    G_OBJECT_CLASS(rn_console_parent_class)->dispose(object);
}

static void rn_console_class_init(RnConsoleClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_console_dispose;
    RN_PANEL_CLASS(class)->attached = rn_console_attached;
    RN_PANEL_CLASS(class)->watch = rn_console_watch;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("panels/console"));
    RN_BIND(class, RnConsole, list);
    RN_BIND(class, RnConsole, entry);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_entered);
    RN_BIND_CALLBACK(class, on_key);
    RN_BIND_CALLBACK(class, show_soon);
}

static void rn_console_init(RnConsole *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->typed = g_ptr_array_new_with_free_func(g_free);
}
