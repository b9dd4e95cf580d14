#include "ui/outline/live-list.h"

#include "runtime/schema/i18n.h"
#include "ui/values/icons.h"
#include "ui/widgets/filter.h"
#include "ui/widgets/list.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

enum {
    MOST_ROWS = 1000
};

struct _RnLiveList {
    RnPanel parent;
    RnRowList *list;
    char *query;
    guint64 listed; /* A hash of the objects that the rows were made from. */
};

G_DEFINE_FINAL_TYPE(RnLiveList, rn_live_list, RN_TYPE_PANEL)

static guint64 hash_objects(const RnSeenObject *objects, unsigned count) {
    guint64 hash = 1;
    for (const RnSeenObject *each = objects; each < objects + count; each++)
        hash = hash * 1000003 + each->handle.bits + 31 * each->parent.bits + g_str_hash(each->name) + each->is_active;
    return hash;
}

static void add_row(RnLiveList *self, GPtrArray *rows, const RnSeenObject *object, unsigned depth) {
    RnWorkspace *workspace = rn_panel_workspace(self);
    const RnSceneTree *tree = rn_workspace_tree(workspace);
    RnSceneObject *authored =
        tree && g_str_equal(tree->document->path, object->source) ? rn_scene_tree_find(tree, object->id) : NULL;
    bool is_spawned = !object->is_global && rn_file_kind(object->source) != RN_FILE_SCENE;
    const char *icon = authored            ? rn_icon_of_object(workspace, rn_scene_object_values(authored))
                       : object->is_global ? "rn-variable-symbolic"
                       : is_spawned        ? rn_icon_of_file(".prefab.json")
                                           : "rn-object-symbolic";
    g_autofree char *handle = rn_handle_to_text(object->handle);
    rn_rows_add(rows, .title = object->name, .item = handle, .depth = depth, .icon = icon,
                .icon_class = is_spawned ? "role-decorator" : NULL,
                .detail = !object->is_active  ? _("Inactive")
                          : object->is_global ? _("Global")
                                              : NULL,
                .help = is_spawned ? _("Made in play") : NULL);
}

typedef struct {
    unsigned first_child, next_sibling; /* Counted from 1, with 0 for none. */
} Kin;

/* Gives each object's children in creation order. The first entry is the parent of those that have none. */
static Kin *find_kin(RnMoment *moment, const RnSeenObject *objects, unsigned count) {
    Kin *kin = g_new0(Kin, count + 1);
    for (unsigned i = count; i > 0; i--) {
        const RnSeenObject *parent = rn_moment_find_object(moment, objects[i - 1].parent);
        Kin *above = &kin[parent ? parent - objects + 1 : 0];
        kin[i].next_sibling = above->first_child;
        above->first_child = i;
    }
    return kin;
}

/* Returns how many did not fit. */
static unsigned add_tree(RnLiveList *self, GPtrArray *rows, RnMoment *moment) {
    unsigned count;
    const RnSeenObject *objects = rn_moment_objects(moment, &count);
    g_autofree Kin *kin = find_kin(moment, objects, count);
    unsigned way_back[MOST_ROWS], depth = 0;
    for (unsigned at = kin[0].first_child; (at > 0 || depth > 0) && rows->len < MOST_ROWS;) {
        if (at == 0) {
            at = way_back[--depth];
            continue;
        }
        add_row(self, rows, &objects[at - 1], depth);
        way_back[depth++] = kin[at].next_sibling;
        at = kin[at].first_child;
    }
    return count - rows->len;
}

static unsigned add_matches(RnLiveList *self, GPtrArray *rows, RnMoment *moment) {
    unsigned count, hidden = 0;
    const RnSeenObject *objects = rn_moment_objects(moment, &count);
    g_auto(GStrv) words = rn_filter_words(self->query);
    for (const RnSeenObject *each = objects; each < objects + count; each++) {
        if (!rn_filter_passes(words, each->name))
            continue;
        if (rows->len < MOST_ROWS)
            add_row(self, rows, each, 0);
        else
            hidden++;
    }
    return hidden;
}

static void show_rows(RnLiveList *self, RnMoment *moment) {
    g_autoptr(GPtrArray) rows = rn_rows_new();
    unsigned hidden = *self->query ? add_matches(self, rows, moment) : add_tree(self, rows, moment);
    rn_rows_add_rest(rows, hidden);
    rn_row_list_set(self->list, rows);
}

static void rn_live_list_watch(RnPanel *panel, RnPlayNews news) {
    RnLiveList *self = RN_LIVE_LIST(panel);
    RnMoment *moment = rn_play_moment(rn_panel_play(self));
    if (!moment || !(news & RN_PLAY_NEWS_GLANCE) || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    unsigned count;
    const RnSeenObject *objects = rn_moment_objects(moment, &count);
    guint64 hash = hash_objects(objects, count);
    if (hash != self->listed || news == RN_PLAY_NEWS_ALL)
        show_rows(self, moment);
    self->listed = hash;
    g_autofree char *selected = rn_handle_to_text(rn_play_selected(rn_panel_play(self)));
    rn_row_list_select(self->list, selected);
}

void rn_live_list_search(RnLiveList *self, const char *query) {
    g_autofree char *before = self->query;
    self->query = g_strdup(query);
    if (!g_str_equal(before, self->query))
        rn_live_list_watch(RN_PANEL(self), RN_PLAY_NEWS_ALL);
}

static void on_chosen(RnLiveList *self, const RnRowData *row) {
    rn_play_select(rn_panel_play(self), rn_handle_from_text(row->item));
}

static void rn_live_list_finalize(GObject *object) {
    g_free(RN_LIVE_LIST(object)->query);
    G_OBJECT_CLASS(rn_live_list_parent_class)->finalize(object);
}

static void rn_live_list_class_init(RnLiveListClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_live_list_finalize;
    RN_PANEL_CLASS(class)->watch = rn_live_list_watch;
}

static void rn_live_list_init(RnLiveList *self) {
    self->query = g_strdup("");
    self->list = g_object_new(RN_TYPE_ROW_LIST, "selects", TRUE, "placeholder", _("Nothing matches"), NULL);
    g_signal_connect_swapped(self->list, "chosen", G_CALLBACK(on_chosen), self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
    rn_widget_set_label(self, _("Objects in Play"));
}
