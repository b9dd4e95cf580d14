/* One bus in the Mixer. */
#include "ui/mixer/mixer-private.h"

#include "runtime/schema/choices.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"

#include <math.h>

struct _RnStrip {
    GtkListBoxRow parent;
    RnMixer *mixer;
    RnBus bus;
    bool is_showing; /* So its widgets are changing, and not the designer. */
    GtkLabel *name, *decibels;
    RnMeter *meter;
    GtkRange *volume;
    GtkToggleButton *mute, *solo;
    GtkBox *effects;
    GtkWidget *add_effect;
};

G_DEFINE_FINAL_TYPE(RnStrip, rn_strip, GTK_TYPE_LIST_BOX_ROW)

/* Takes the literal. */
static void set_value(RnStrip *self, unsigned index, JsonNode *literal, bool is_live) {
    if (!self->is_showing)
        rn_mixer_set(self->mixer, (RnMixerPart){self->bus.name}, &rn_bus_parameters[index], literal, is_live);
    json_node_unref(literal);
}

static void on_volume_moved(RnStrip *self) {
    set_value(self, RN_BUS_VOLUME, rn_json_new_number(round(gtk_range_get_value(self->volume) * 100) / 100), true);
}

static void on_toggled(RnStrip *self, GtkToggleButton *button) {
    set_value(self, button == self->mute ? RN_BUS_MUTE : RN_BUS_SOLO,
              rn_json_new_bool(gtk_toggle_button_get_active(button)), false);
}

static void on_more(RnStrip *self, GtkWidget *button) {
    rn_mixer_show_form(self->mixer, button, (RnMixerPart){self->bus.name});
}

/* Effects */

static void on_effect_clicked(RnStrip *self, GtkWidget *chip) {
    rn_mixer_show_form(self->mixer, chip, (RnMixerPart){self->bus.name, gtk_widget_get_name(chip)});
}

static void add_effect(void *data, const RnRowData *row) {
    RnStrip *self = data;
    rn_edit_add_effect(rn_mixer_begin(self->mixer, _("Add Effect"), NULL), (RnMixerPart){self->bus.name, row->item});
    rn_workspace_end(rn_panel_workspace(self->mixer));
}

static void on_add_effect(RnStrip *self, GtkWidget *button) {
    GPtrArray *rows = rn_rows_new();
    for (RnEffectKind kind = 0; kind < RN_EFFECT_KINDS; kind++) {
        g_autofree char *label = rn_choice_label(rn_effect_ids[kind]);
        if (!rn_bus_find_effect(&self->bus, kind))
            rn_rows_add(rows, .title = label, .item = rn_effect_ids[kind],
                        .help = rn_translate(rn_effect_types[kind].help));
    }
    rn_picker_show(button, NULL, _("Find an Effect"), rows, add_effect, self);
    g_ptr_array_unref(rows);
}

static void show_effects(RnStrip *self) {
    GtkWidget *chip = gtk_widget_get_first_child(GTK_WIDGET(self->effects));
    for (const RnEffect *effect = self->bus.effects; effect < self->bus.effects + self->bus.effect_count; effect++) {
        if (!chip) {
            chip = gtk_button_new();
            g_signal_connect_swapped(chip, "clicked", G_CALLBACK(on_effect_clicked), self);
            gtk_box_append(self->effects, chip);
        }
        g_autofree char *label = rn_choice_label(rn_effect_ids[effect->kind]);
        g_object_set(chip, "name", rn_effect_ids[effect->kind], "label", label, NULL);
        rn_widget_set_class(chip, "bypassed", effect->values[0] == 0);
        chip = gtk_widget_get_next_sibling(chip);
    }
    while (chip) {
        GtkWidget *next = gtk_widget_get_next_sibling(chip);
        gtk_box_remove(self->effects, chip);
        chip = next;
    }
    gtk_widget_set_sensitive(self->add_effect, self->bus.effect_count < RN_EFFECT_KINDS);
}

/* The whole */

void rn_strip_show(RnStrip *self, const RnBus *bus) {
    double volume = bus->values[RN_BUS_VOLUME];
    g_autofree char *decibels = volume > 0 ? g_strdup_printf(_("%+.1f dB"), 20 * log10(volume)) : g_strdup(_("Silent"));
    self->bus = *bus;
    self->is_showing = true;
    rn_label_show(self->name, bus->name);
    rn_widget_set_label(self, bus->name);
    rn_label_show(self->decibels, decibels);
    gtk_range_set_value(self->volume, volume);
    gtk_toggle_button_set_active(self->mute, bus->values[RN_BUS_MUTE] != 0);
    gtk_button_set_icon_name(GTK_BUTTON(self->mute), bus->values[RN_BUS_MUTE] != 0 ? "audio-volume-muted-symbolic"
                                                                                   : "audio-volume-high-symbolic");
    gtk_toggle_button_set_active(self->solo, bus->values[RN_BUS_SOLO] != 0);
    show_effects(self);
    self->is_showing = false;
}

bool rn_strip_listen(RnStrip *self, RnAudio *audio, double seconds) {
    return rn_meter_feed(self->meter, audio ? rn_audio_take_peak(audio, self->bus.name) : (RnPeak){0}, seconds);
}

RnStrip *rn_strip_new(RnMixer *mixer) {
    RnStrip *self = g_object_new(RN_TYPE_STRIP, NULL);
    self->mixer = mixer;
    return self;
}

static void rn_strip_class_init(RnStripClass *class) {
    g_type_ensure(RN_TYPE_METER);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("mixer/strip"));
    RN_BIND(class, RnStrip, name);
    RN_BIND(class, RnStrip, decibels);
    RN_BIND(class, RnStrip, meter);
    RN_BIND(class, RnStrip, volume);
    RN_BIND(class, RnStrip, mute);
    RN_BIND(class, RnStrip, solo);
    RN_BIND(class, RnStrip, effects);
    RN_BIND(class, RnStrip, add_effect);
    RN_BIND_CALLBACK(class, on_volume_moved);
    RN_BIND_CALLBACK(class, on_toggled);
    RN_BIND_CALLBACK(class, on_more);
    RN_BIND_CALLBACK(class, on_add_effect);
}

static void rn_strip_init(RnStrip *self) {
    const RnParameter *about = &rn_bus_parameters[RN_BUS_VOLUME];
    self->is_showing = true;
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_range_set_range(self->volume, about->minimum, about->maximum);
    gtk_range_set_increments(self->volume, 0.05, 0.25);
}
