/* The popover for a bus, an effect or a sound. */
#include "ui/mixer/mixer-private.h"

#include "runtime/schema/choices.h"
#include "runtime/schema/i18n.h"
#include "ui/values/value-editor.h"
#include "ui/widgets/widgets.h"

#define RN_TYPE_MIXER_FORM (rn_mixer_form_get_type())
G_DECLARE_FINAL_TYPE(RnMixerForm, rn_mixer_form, RN, MIXER_FORM, GtkPopover)

enum {
    EDITOR_WIDTH = 190
};

struct _RnMixerForm {
    GtkPopover parent;
    RnMixer *mixer;
    char *bus, *effect, *sound;
    const RnParameter *parameters[RN_MAX_EFFECT_VALUES]; /* Of the grid's rows. */
    unsigned count;
    GtkLabel *heading;
    GtkGrid *grid;
    GtkWidget *advance, *rename, *remove;
};

G_DEFINE_FINAL_TYPE(RnMixerForm, rn_mixer_form, GTK_TYPE_POPOVER)

static RnMixerPart part_of(const RnMixerForm *self) {
    return (RnMixerPart){self->bus, self->effect, self->sound};
}

static RnValueEditor *editor_at(const RnMixerForm *self, unsigned row) {
    return RN_VALUE_EDITOR(gtk_grid_get_child_at(self->grid, 1, (int)row));
}

/* It closes if its part has gone, as it may in an undo. */
static void refresh(RnMixerForm *self) {
    const RnProject *project = rn_workspace_project(rn_panel_workspace(self->mixer));
    JsonObject *settings = rn_project_settings(project)->json;
    RnBuses buses;
    rn_buses_read(&buses, settings ? json_object_get_member(settings, RN_KEY_BUSES) : NULL);
    int index = self->bus ? rn_buses_find(&buses, self->bus) : RN_BUS_MASTER;
    RnBus *bus = &buses.items[MAX(index, 0)];
    const RnEffect *effect = self->effect ? rn_bus_find_effect(bus, rn_effect_kind_find(self->effect)) : NULL;
    if (!settings || index < 0 || (self->effect && !effect)) {
        gtk_popover_popdown(GTK_POPOVER(self));
        return;
    }
    gtk_widget_set_sensitive(self->advance, effect && effect != bus->effects);
    for (unsigned row = 0; row < self->count; row++)
        rn_value_editor_show(editor_at(self, row), rn_mixer_value(project, part_of(self), self->parameters[row]), NULL);
}

static void on_changed(RnMixerForm *self, const RnValueChange *change, RnValueEditor *editor) {
    for (unsigned row = 0; row < self->count; row++)
        if (editor_at(self, row) == editor)
            rn_mixer_set(self->mixer, part_of(self), self->parameters[row], change->literal, change->is_live);
}

static void on_advance(RnMixerForm *self) {
    rn_edit_advance_effect(rn_mixer_begin(self->mixer, _("Move Effect"), NULL), part_of(self));
    rn_workspace_end(rn_panel_workspace(self->mixer));
}

static void on_rename(RnMixerForm *self) {
    gtk_popover_popdown(GTK_POPOVER(self));
    rn_mixer_ask_for_name(self->mixer, self->bus);
}

static void on_remove(RnMixerForm *self) {
    gtk_popover_popdown(GTK_POPOVER(self));
    if (self->effect)
        rn_edit_remove_effect(rn_mixer_begin(self->mixer, _("Remove Effect"), NULL), part_of(self));
    else
        rn_edit_remove_bus(rn_mixer_begin(self->mixer, _("Remove Bus"), NULL), self->bus);
    rn_workspace_end(rn_panel_workspace(self->mixer));
}

static void add_row(RnMixerForm *self, const RnParameter *about) {
    const RnValueSpec spec = {about, .unset_text = about->hint == RN_HINT_BUS ? _("Automatic") : NULL};
    GtkWidget *editor = GTK_WIDGET(rn_value_editor_new(rn_panel_workspace(self->mixer), &spec));
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", rn_translate(about->label), "xalign", 0.0, "tooltip-text",
                                    about->help ? rn_translate(about->help) : NULL, NULL);
    g_object_set(editor, "width-request", EDITOR_WIDTH, "hexpand", TRUE, NULL);
    g_signal_connect_swapped(editor, "changed", G_CALLBACK(on_changed), self);
    gtk_grid_attach(self->grid, label, 0, (int)self->count, 1, 1);
    gtk_grid_attach(self->grid, editor, 1, (int)self->count, 1, 1);
    self->parameters[self->count++] = about;
}

static void add_rows(RnMixerForm *self, bool is_own_bus) {
    if (self->effect) {
        for (const RnParameter *about = rn_effect_types[rn_effect_kind_find(self->effect)].parameters; about->id;
             about++)
            add_row(self, about);
    } else if (self->sound) {
        for (unsigned i = 0; i < RN_SOUND_FILE; i++)
            add_row(self, &rn_sound_parameters[i]);
    } else {
        add_row(self, &rn_bus_parameters[RN_BUS_VOLUME]);
        add_row(self, &rn_bus_parameters[RN_BUS_PAN]);
        for (unsigned i = RN_BUS_OUTPUT; is_own_bus && i <= RN_BUS_SETTING; i++)
            add_row(self, &rn_bus_parameters[i]);
    }
}

void rn_mixer_show_form(RnMixer *mixer, GtkWidget *near, RnMixerPart part) {
    RnMixerForm *self = g_object_new(RN_TYPE_MIXER_FORM, NULL);
    bool is_own_bus = part.bus && !part.effect && !g_strv_contains(rn_builtin_buses, part.bus);
    g_autofree char *title = part.effect ? rn_choice_label(part.effect) : g_strdup(part.sound ? part.sound : part.bus);
    RnRect at = rn_mixer_locate(mixer, near);
    self->mixer = mixer;
    self->bus = g_strdup(part.bus);
    self->effect = g_strdup(part.effect);
    self->sound = g_strdup(part.sound);
    rn_label_show(self->heading, title);
    gtk_widget_set_visible(self->advance, part.effect != NULL);
    gtk_widget_set_visible(self->rename, is_own_bus);
    gtk_widget_set_visible(self->remove, is_own_bus || part.effect);
    add_rows(self, is_own_bus);
    refresh(self);
    g_signal_connect_object(rn_panel_workspace(mixer), "settled", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    rn_popover_show(self, mixer, &at);
}

static void rn_mixer_form_finalize(GObject *object) {
    RnMixerForm *self = RN_MIXER_FORM(object);
    g_free(self->bus);
    g_free(self->effect);
    g_free(self->sound);
    G_OBJECT_CLASS(rn_mixer_form_parent_class)->finalize(object);
}

static void rn_mixer_form_class_init(RnMixerFormClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_mixer_form_finalize;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("mixer/form"));
    RN_BIND(class, RnMixerForm, heading);
    RN_BIND(class, RnMixerForm, grid);
    RN_BIND(class, RnMixerForm, advance);
    RN_BIND(class, RnMixerForm, rename);
    RN_BIND(class, RnMixerForm, remove);
    RN_BIND_CALLBACK(class, on_advance);
    RN_BIND_CALLBACK(class, on_rename);
    RN_BIND_CALLBACK(class, on_remove);
}

static void rn_mixer_form_init(RnMixerForm *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
