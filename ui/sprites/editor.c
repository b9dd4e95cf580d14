/* The window in which an image is cut into frames and given clips. It holds nothing of its own: each change is a step
 * of the project's history, and it shows what the settings then say. */
#include "ui/sprites/editor-private.h"

#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "runtime/render/images.h"
#include "ui/widgets/template.h"

enum {
    LONGEST_SIDE = 4096,
    MOST_ROWS = 500, /* The rest are reached by clicking the picture. */
};

G_DEFINE_FINAL_TYPE(RnSheetEditor, rn_sheet_editor, ADW_TYPE_WINDOW)

static RnProject *project_of(RnSheetEditor *self) {
    return rn_workspace_project(self->workspace);
}

JsonObject *rn_sheet_editor_entry(RnSheetEditor *self, RnSheetPart part) {
    return rn_sheet_part_find(self->entry, part);
}

static bool has_chosen(RnSheetEditor *self, const char *list) {
    return g_strcmp0(self->chosen.list, list) == 0;
}

const RnSpriteClip *rn_sheet_editor_clip(RnSheetEditor *self) {
    return has_chosen(self, RN_KEY_CLIPS) && self->chosen.index < self->sheet->clip_count
               ? &self->sheet->clips[self->chosen.index]
               : NULL;
}

const RnSpriteFrame *rn_sheet_editor_frame(RnSheetEditor *self) {
    const unsigned index = self->sheet->cell_count + self->chosen.index;
    return has_chosen(self, RN_KEY_FRAMES) && index < self->sheet->frame_count ? &self->sheet->frames[index] : NULL;
}

/* Showing */

static void list_names(RnSheetEditor *self, GtkListBox *box, const char *list) {
    const RnSpriteSheet *sheet = self->sheet;
    const bool are_clips = g_str_equal(list, RN_KEY_CLIPS);
    const int count = (int)MIN(are_clips ? sheet->clip_count : sheet->frame_count - sheet->cell_count, MOST_ROWS);
    for (GtkListBoxRow *extra; (extra = gtk_list_box_get_row_at_index(box, count));)
        gtk_list_box_remove(box, GTK_WIDGET(extra));
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(box, i))
            gtk_list_box_append(box,
                                g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
        rn_label_show(GTK_LABEL(gtk_list_box_row_get_child(gtk_list_box_get_row_at_index(box, i))),
                      are_clips ? sheet->clips[i].name : sheet->frames[sheet->cell_count + i].name);
    }
    gtk_list_box_select_row(box, has_chosen(self, list) ? gtk_list_box_get_row_at_index(box, (int)self->chosen.index)
                                                        : NULL);
}

static const char *advice_for(RnSheetEditor *self) {
    if (self->is_imported)
        return _("These frames and clips come from the file. Change them there, and they follow.");
    if (rn_sheet_editor_clip(self))
        return _("Click frames to add them to the clip.");
    if (rn_sheet_editor_frame(self))
        return _("Drag the frame to move it, or its corner to resize it.");
    return self->sheet->frame_count == 0 ? _("Choose how to cut a grid, or drag out a frame.")
                                         : _("Add a clip to animate, or drag out a frame with a name.");
}

static void show(RnSheetEditor *self) {
    if (!rn_sheet_editor_clip(self) && !rn_sheet_editor_frame(self))
        self->chosen.list = NULL;
    self->is_refreshing = true;
    list_names(self, self->clips, RN_KEY_CLIPS);
    list_names(self, self->frames, RN_KEY_FRAMES);
    self->is_refreshing = false;
    rn_label_show(self->advice, advice_for(self));
    RnHistory *history = rn_workspace_history(self->workspace);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.undo", rn_history_peek_undo(history) != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.redo", rn_history_peek_redo(history) != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.add-clip",
                                  !self->is_imported && self->sheet->clip_count < RN_MAX_SHEET_CLIPS);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.add-frame", !self->is_imported);
    gtk_widget_set_sensitive(GTK_WIDGET(self->fields), !self->is_imported);
    rn_sheet_editor_describe(self);
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
}

static bool load(RnSheetEditor *self, GError **error) {
    if (!rn_project_settings(project_of(self))->json) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Sheets are kept in project.json, which is damaged."));
        return false;
    }
    g_clear_pointer(&self->entry, json_object_unref);
    self->is_imported = rn_project_format_of(project_of(self), self->image) != NULL;
    g_autoptr(GBytes) file = rn_project_read_image(project_of(self), self->image, &self->entry, error);
    if (!file)
        return false;
    RnVec2 size = file == self->file ? self->sheet->image_size : rn_image_measure(file);
    if (file != self->file) {
        cairo_surface_t *picture = rn_image_load_within(file, LONGEST_SIDE, error);
        if (!picture)
            return false;
        cairo_surface_destroy(self->picture);
        self->picture = picture;
        g_bytes_unref(self->file);
        self->file = g_bytes_ref(file);
    }
    rn_sprite_sheet_free(self->sheet);
    self->sheet = rn_sprite_sheet_new(self->entry, size);
    return true;
}

static void refresh(RnSheetEditor *self) {
    if (load(self, NULL))
        show(self);
    else
        gtk_window_destroy(GTK_WINDOW(self));
}

void rn_sheet_editor_choose(RnSheetEditor *self, const char *list, unsigned index) {
    rn_value_editor_flush_focused(self);
    self->chosen = (RnSheetPart){self->image, list, index};
    self->step = 0;
    self->step_began = 0;
    refresh(self);
}

static void on_row_chosen(RnSheetEditor *self, GtkListBoxRow *row, GtkListBox *box) {
    if (row && !self->is_refreshing)
        rn_sheet_editor_choose(self, box == self->clips ? RN_KEY_CLIPS : RN_KEY_FRAMES,
                               (unsigned)gtk_list_box_row_get_index(row));
}

static void on_said(RnSheetEditor *self, const RnRemark *remark) {
    if (gtk_window_is_active(GTK_WINDOW(self)))
        adw_toast_overlay_add_toast(self->toasts, rn_toast_new(remark->message));
}

/* Changing */

/* Takes the values. */
static void change(RnSheetEditor *self, const char *label, RnSheetPart part, JsonObject *values) {
    g_autoptr(GError) error = NULL;
    rn_edit_set_sheet_part(rn_workspace_begin(self->workspace, rn_project_settings(project_of(self)), label, NULL),
                           part, values, &error);
    json_object_unref(values);
    rn_workspace_end_unless(self->workspace, error);
    rn_sheet_editor_choose(self, part.list, part.index);
}

static JsonObject *with_box(JsonObject *values, RnRect box) {
    const double numbers[] = {box.x, box.y, box.width, box.height};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        json_object_set_member(values, rn_frame_parameters[RN_FRAME_X + i].id, rn_json_new_number(numbers[i]));
    return values;
}

static JsonObject *values_new(const RnParameter *about, const char *text) {
    JsonObject *values = json_object_new();
    json_object_set_string_member(values, about->id, text);
    return values;
}

void rn_sheet_editor_add_frame(RnSheetEditor *self, RnRect box) {
    g_autofree char *name = NULL;
    for (unsigned number = 1; !name || rn_sprite_sheet_find_frame(self->sheet, name); number++)
        rn_number_name(&name, "frame", number);
    change(self, _("Add Frame"),
           (RnSheetPart){self->image, RN_KEY_FRAMES, self->sheet->frame_count - self->sheet->cell_count},
           with_box(values_new(&rn_frame_parameters[RN_FRAME_NAME], name), box));
}

void rn_sheet_editor_place_frame(RnSheetEditor *self, RnRect box) {
    change(self, _("Move Frame"), self->chosen, with_box(json_object_new(), box));
}

void rn_sheet_editor_extend_clip(RnSheetEditor *self, const RnSpriteFrame *frame) {
    const RnParameter *about = &rn_clip_parameters[RN_CLIP_FRAMES];
    const char *before = rn_settings_get_string(rn_sheet_editor_entry(self, self->chosen), about->id, "");
    g_autofree char *text = g_strconcat(before, *before ? ", " : "", frame->name, NULL);
    change(self, _("Add Frame to Clip"), self->chosen, values_new(about, text));
}

/* The first names are those that a Sprite Animator looks for by itself. */
static void add_clip(GtkWidget *widget, const char *action, GVariant *parameter) {
    static const char *const usual[] = {"idle", "run", "jump", "fall"};
    RnSheetEditor *self = RN_SHEET_EDITOR(widget);
    g_autofree char *name = NULL;
    for (unsigned i = 0; !name || rn_sprite_sheet_find_clip(self->sheet, name); i++) {
        g_free(name);
        name = i < G_N_ELEMENTS(usual) ? g_strdup(usual[i]) : g_strdup_printf("clip%u", i + 1);
    }
    change(self, _("Add Clip"), (RnSheetPart){self->image, RN_KEY_CLIPS, self->sheet->clip_count},
           values_new(&rn_clip_parameters[RN_CLIP_NAME], name));
}

static void add_frame(GtkWidget *widget, const char *action, GVariant *parameter) {
    RnSheetEditor *self = RN_SHEET_EDITOR(widget);
    rn_sheet_editor_add_frame(self,
                              (RnRect){0, 0, ceil(self->sheet->image_size.x / 2), ceil(self->sheet->image_size.y / 2)});
}

/* The project's window has these commands. */
static void pass_on(GtkWidget *widget, const char *action, GVariant *parameter) {
    g_autofree char *name = g_strconcat("win", strchr(action, '.'), NULL);
    gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(widget))), name, NULL);
}

/* The window */

void rn_sheet_editor_show(void *owner, RnWorkspace *workspace, const char *image) {
    RnSheetEditor *self = g_object_new(RN_TYPE_SHEET_EDITOR, "transient-for", gtk_widget_get_root(owner), NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_utf8_make_valid(rn_path_name(image), -1);
    self->workspace = g_object_ref(workspace);
    self->image = g_strdup(image);
    if (!load(self, &error)) {
        rn_alert(owner, _("The Image Cannot Be Cut Up"), error->message);
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    self->form = rn_sheet_new(self->fields, workspace);
    adw_window_title_set_subtitle(self->title, name);
    rn_sheet_editor_init_view(self);
    rn_sheet_editor_init_preview(self);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "said", G_CALLBACK(on_said), self, G_CONNECT_SWAPPED);
    rn_sheet_editor_choose(self, RN_KEY_CLIPS, 0);
    gtk_window_present(GTK_WINDOW(self));
}

static gboolean rn_sheet_editor_close_request(GtkWindow *window) {
    rn_value_editor_flush_focused(window);
    return GTK_WINDOW_CLASS(rn_sheet_editor_parent_class)->close_request(window);
}

static void rn_sheet_editor_dispose(GObject *object) {
    RnSheetEditor *self = RN_SHEET_EDITOR(object);
    self->is_refreshing = true;
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    G_OBJECT_CLASS(rn_sheet_editor_parent_class)->dispose(object);
}

static void rn_sheet_editor_finalize(GObject *object) {
    RnSheetEditor *self = RN_SHEET_EDITOR(object);
    g_object_unref(self->workspace);
    g_free(self->image);
    g_clear_pointer(&self->entry, json_object_unref);
    g_bytes_unref(self->file);
    cairo_surface_destroy(self->picture);
    rn_sprite_sheet_free(self->sheet);
    G_OBJECT_CLASS(rn_sheet_editor_parent_class)->finalize(object);
}

static void rn_sheet_editor_class_init(RnSheetEditorClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = rn_sheet_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_sheet_editor_finalize;
    GTK_WINDOW_CLASS(class)->close_request = rn_sheet_editor_close_request;
    gtk_widget_class_install_action(widget, "sheet.add-clip", NULL, add_clip);
    gtk_widget_class_install_action(widget, "sheet.add-frame", NULL, add_frame);
    gtk_widget_class_install_action(widget, "sheet.undo", NULL, pass_on);
    gtk_widget_class_install_action(widget, "sheet.redo", NULL, pass_on);
    gtk_widget_class_install_action(widget, "sheet.save", NULL, pass_on);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget, RN_TEMPLATE("sprites/editor"));
    RN_BIND(class, RnSheetEditor, title);
    RN_BIND(class, RnSheetEditor, toasts);
    RN_BIND(class, RnSheetEditor, clips);
    RN_BIND(class, RnSheetEditor, frames);
    RN_BIND(class, RnSheetEditor, view);
    RN_BIND(class, RnSheetEditor, preview);
    RN_BIND(class, RnSheetEditor, advice);
    RN_BIND(class, RnSheetEditor, caption);
    RN_BIND(class, RnSheetEditor, fields);
    RN_BIND_CALLBACK(class, on_row_chosen);
}

static void rn_sheet_editor_init(RnSheetEditor *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
