/* Lists, maps and records: a line for each item, with an editor of the item's own kind. A map's line has two. */
#include "ui/values/kind.h"

/* Widgets are dear, so fewer lines show the deeper they are. The items beyond are kept as they are. */
static const unsigned lines_at_depth[] = {100, 24, 8, 4, 2};

static RnTypeKind kind_of(RnValueEditor *editor) {
    return editor->spec.about->type->kind;
}

static unsigned count_items(RnValueEditor *editor) {
    if (kind_of(editor) == RN_TYPE_RECORD)
        return editor->spec.about->type->member_count;
    return kind_of(editor) == RN_TYPE_LIST ? json_array_get_length(json_node_get_array(editor->literal))
                                           : json_object_get_size(json_node_get_object(editor->literal));
}

static unsigned parts_per_line(RnValueEditor *editor) {
    return kind_of(editor) == RN_TYPE_MAP ? 2 : 1;
}

/* A list's unit, range, hint and choices are its items'. */
static RnParameter describe_item(RnValueEditor *editor, unsigned index) {
    const RnParameter *about = editor->spec.about;
    if (kind_of(editor) == RN_TYPE_RECORD)
        return (RnParameter){.label = about->type->members[index].name, .type = about->type->members[index].type};
    return (RnParameter){.label = about->label,
                         .type = about->type->item,
                         .unit = about->unit,
                         .hint = about->hint,
                         .minimum = about->minimum,
                         .maximum = about->maximum,
                         .choices = about->choices ?: about->item_choices};
}

/* Changing */

/* A copy of the value in which one item has another key or value, which is borrowed; or is left out if both are NULL.
 */
static JsonNode *copy_changing(RnValueEditor *editor, unsigned index, const char *key, JsonNode *value) {
    if (kind_of(editor) == RN_TYPE_LIST) {
        JsonArray *old = json_node_get_array(editor->literal), *items = json_array_new();
        for (unsigned i = 0; i < json_array_get_length(old); i++)
            if (i != index || value)
                json_array_add_element(items, rn_json_copy(i == index ? value : json_array_get_element(old, i)));
        return rn_json_new_array(items);
    }
    JsonObject *entries = json_object_new();
    unsigned i = 0;
    for (RnJsonMember entry = rn_json_members(json_node_get_object(editor->literal)); rn_json_next(&entry); i++)
        if (i != index || key || value)
            json_object_set_member(entries, i == index && key ? key : entry.key,
                                   rn_json_copy(i == index && value ? value : entry.value));
    return rn_json_new_object(entries);
}

static void on_part_changed(RnValueEditor *editor, const RnValueChange *change, RnValueEditor *part) {
    unsigned position = 0;
    if (!g_ptr_array_find(editor->parts, part, &position))
        return;
    unsigned index = position / parts_per_line(editor);
    JsonNode *changed;
    if (kind_of(editor) == RN_TYPE_RECORD) {
        changed = rn_json_copy(editor->literal);
        json_object_set_member(json_node_get_object(changed), editor->spec.about->type->members[index].name,
                               rn_json_copy(part->literal));
    } else if (kind_of(editor) == RN_TYPE_LIST || position % 2 == 1) {
        changed = copy_changing(editor, index, NULL, part->literal);
    } else {
        /* A key that is taken would swallow the other entry, so it is not changed. */
        const char *key = json_node_get_string(part->literal);
        bool is_taken = json_object_has_member(json_node_get_object(editor->literal), key);
        changed = is_taken ? rn_json_copy(editor->literal) : copy_changing(editor, index, key, NULL);
    }
    rn_value_editor_change(editor, changed, change->is_live);
}

static void on_remove(RnValueEditor *editor, GtkWidget *button) {
    unsigned index = 0;
    for (GtkWidget *line = gtk_widget_get_parent(button); (line = gtk_widget_get_prev_sibling(line));)
        index++;
    rn_value_editor_change(editor, copy_changing(editor, index, NULL, NULL), false);
}

static void on_add(RnValueEditor *editor) {
    rn_value_editor_flush_focused(editor);
    RnParameter about = describe_item(editor, 0);
    JsonNode *changed = rn_json_copy(editor->literal);
    if (kind_of(editor) == RN_TYPE_LIST) {
        json_array_add_element(json_node_get_array(changed), rn_literal_default(&about));
    } else {
        g_autofree char *key = g_strdup("name");
        for (unsigned number = 2; json_object_has_member(json_node_get_object(changed), key); number++)
            rn_number_name(&key, "name", number);
        json_object_set_member(json_node_get_object(changed), key, rn_literal_default(&about));
    }
    rn_value_editor_change(editor, changed, false);
}

/* Showing */

static void add_line(RnValueEditor *editor, GtkWidget *lines, unsigned index) {
    RnParameter about = describe_item(editor, index);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4), *head = NULL;
    if (kind_of(editor) == RN_TYPE_RECORD)
        head = g_object_new(GTK_TYPE_LABEL, "label", about.label, "xalign", 0.0, "width-chars", 7, "max-width-chars", 7,
                            "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    else if (kind_of(editor) == RN_TYPE_MAP)
        head = rn_value_editor_add_part(editor, &(RnParameter){.label = N_("Key"), .type = &rn_type_text}, NULL,
                                        G_CALLBACK(on_part_changed));
    GtkWidget *item = rn_value_editor_add_part(editor, &about, editor->spec.suggest, G_CALLBACK(on_part_changed));
    GtkWidget *pair = gtk_box_new(
        rn_value_editor_is_wide(RN_VALUE_EDITOR(item)) ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, 4);
    if (head)
        gtk_box_append(GTK_BOX(pair), head);
    gtk_box_append(GTK_BOX(pair), item);
    gtk_box_append(GTK_BOX(line), pair);
    if (kind_of(editor) != RN_TYPE_RECORD) {
        GtkWidget *button = rn_icon_button_new("list-remove-symbolic", _("Remove Item"));
        gtk_widget_set_valign(button, GTK_ALIGN_START);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_remove), editor);
        gtk_box_append(GTK_BOX(line), button);
    }
    gtk_box_append(GTK_BOX(lines), line);
}

static void fit_lines(RnValueEditor *editor, unsigned count) {
    GtkWidget *lines = gtk_widget_get_first_child(editor->content);
    while (editor->parts->len > count * parts_per_line(editor)) {
        g_ptr_array_set_size(editor->parts, (int)(editor->parts->len - parts_per_line(editor)));
        gtk_box_remove(GTK_BOX(lines), gtk_widget_get_last_child(lines));
    }
    for (unsigned i = editor->parts->len / parts_per_line(editor); i < count; i++)
        add_line(editor, lines, i);
    gtk_widget_set_visible(lines, count > 0);
}

static void show_collection(RnValueEditor *editor) {
    unsigned count = count_items(editor);
    unsigned shown = editor->depth < G_N_ELEMENTS(lines_at_depth) ? MIN(count, lines_at_depth[editor->depth]) : 0;
    fit_lines(editor, shown);
    JsonObject *object = rn_json_as_object(editor->literal);
    RnJsonMember entry = rn_json_members(object);
    for (unsigned i = 0; i < shown; i++) {
        if (kind_of(editor) == RN_TYPE_LIST) {
            rn_value_editor_show(editor->parts->pdata[i],
                                 json_array_get_element(json_node_get_array(editor->literal), i), NULL);
        } else if (kind_of(editor) == RN_TYPE_RECORD) {
            rn_value_editor_show(editor->parts->pdata[i],
                                 json_object_get_member(object, describe_item(editor, i).label), NULL);
        } else if (rn_json_next(&entry)) {
            g_autoptr(JsonNode) key = rn_json_new_string(entry.key);
            rn_value_editor_show(editor->parts->pdata[2 * i], key, NULL);
            rn_value_editor_show(editor->parts->pdata[2 * i + 1], entry.value, NULL);
        }
    }
    g_autofree char *rest = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u more is not shown", "%u more are not shown", count - shown), count - shown);
    gtk_label_set_text(GTK_LABEL(editor->extra), rest);
    gtk_widget_set_visible(editor->extra, count > shown);
}

static GtkWidget *build_collection(RnValueEditor *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_widget_add_css_class(box, "collection");
    editor->extra = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(GTK_BOX(box), gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    gtk_box_append(GTK_BOX(box), editor->extra);
    if (kind_of(editor) != RN_TYPE_RECORD) {
        g_autofree char *label = g_strdup_printf(_("Add to %s"), rn_value_editor_label(editor));
        GtkWidget *button = rn_icon_button_new("list-add-symbolic", label);
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_add), editor);
        gtk_box_append(GTK_BOX(box), button);
    }
    return box;
}

static bool fits_collection(const RnValueSpec *spec) {
    const RnType *type = spec->about->type, *innermost = type;
    while (innermost->item)
        innermost = innermost->item;
    return (type->item || type->kind == RN_TYPE_RECORD) && innermost->kind != RN_TYPE_ANY;
}

const RnValueKind rn_collection_kind = {fits_collection, build_collection, show_collection, .is_wide = true};
