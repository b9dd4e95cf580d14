/* The sheet editor's fields. A target's item is the image, and its part is empty or such as "2 clips". */
#include "ui/sprites/editor-private.h"

static RnSheetPart part_of(const RnTarget *target) {
    char *rest;
    unsigned index = (unsigned)g_ascii_strtoull(target->part, &rest, 10);
    return (RnSheetPart){target->item, *rest ? rest + 1 : NULL, index};
}

static void set_value(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    g_autoptr(JsonObject) values = json_object_new();
    json_object_set_member(values, target->key,
                           change->literal ? rn_json_copy(change->literal) : json_node_new(JSON_NODE_NULL));
    rn_edit_set_sheet_part(edit, part_of(target), values, error);
}

static void remove_part(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                        GError **error) {
    rn_edit_remove_sheet_part(edit, part_of(target));
}

typedef struct {
    RnSheet *form;
    JsonObject *entry;
    const RnParameter *keys;
    RnTarget target;
} Section;

static RnSheetValue value_of(const Section *section, unsigned key) {
    const RnParameter *about = &section->keys[key];
    const bool is_pivot = section->keys == rn_frame_parameters && key >= RN_FRAME_PIVOT_X;
    RnSheetValue value = {{about, .unset_text = is_pivot ? _("The sprite’s") : NULL},
                          section->entry ? json_object_get_member(section->entry, about->id) : NULL,
                          .has_no_default = g_str_equal(about->id, "name"),
                          .target = section->target};
    value.target.key = about->id;
    return value;
}

static void describe_keys(const Section *section, unsigned first, unsigned last) {
    for (unsigned key = first; key <= last; key++) {
        RnSheetValue value = value_of(section, key);
        rn_sheet_value(section->form, &value);
    }
}

static void describe_grid(const Section *section, const RnSpriteSheet *sheet) {
    const int kind = (int)rn_parameter_read(&rn_cut_parameters[RN_CUT_KIND], section->entry);
    rn_sheet_heading(section->form, _("Grid"), "view-grid-symbolic", NULL);
    describe_keys(section, RN_CUT_KIND, RN_CUT_KIND);
    if (kind == RN_CUT_NONE)
        return;
    describe_keys(section, kind == RN_CUT_BY_SIZE ? RN_CUT_WIDTH : RN_CUT_COLUMNS,
                  kind == RN_CUT_BY_SIZE ? RN_CUT_HEIGHT : RN_CUT_ROWS);
    describe_keys(section, RN_CUT_MARGIN, RN_CUT_SPACING);
    if (sheet->cell_count == 0)
        rn_sheet_text(section->form, _("No such cell fits in the image."), "warning");
    else if (sheet->cell_count == RN_MAX_SHEET_FRAMES)
        rn_sheet_text(section->form, _("That is as many cells as a sheet can have."), "warning");
}

static void describe_heading(const Section *section, const char *title, const char *icon, const char *remove) {
    RnTarget target = section->target;
    target.handle = remove_part;
    rn_sheet_heading(section->form, title, icon, RN_BUTTONS({remove, "user-trash-symbolic", target}));
}

static void describe_clip(const Section *section, const RnSpriteClip *clip) {
    g_autofree char *warning =
        clip->unknown ? g_strdup_printf(_("The sheet has no frame “%.60s”."), clip->unknown) : NULL;
    describe_heading(section, _("Clip"), "video-x-generic-symbolic", _("Remove Clip"));
    describe_keys(section, RN_CLIP_NAME, RN_CLIP_DIRECTION);
    rn_sheet_text(section->form, warning ?: "", "warning");
}

static void describe_frame(const Section *section) {
    describe_heading(section, _("Sheet Frame"), "image-x-generic-symbolic", _("Remove Frame"));
    describe_keys(section, RN_FRAME_NAME, RN_FRAME_DURATION);
    if (rn_sheet_group(section->form, _("Trim and Pivot"), false))
        describe_keys(section, RN_FRAME_OFFSET_X, RN_FRAME_PIVOT_Y);
}

void rn_sheet_editor_describe(RnSheetEditor *self) {
    const RnSpriteClip *clip = rn_sheet_editor_clip(self);
    g_autofree char *part = g_strdup_printf("%u %s", self->chosen.index, self->chosen.list ?: "");
    Section section = {self->form,
                       rn_sheet_editor_entry(self, (RnSheetPart){0}),
                       rn_cut_parameters,
                       {set_value, rn_project_settings(rn_workspace_project(self->workspace)), self->image, ""}};
    rn_sheet_begin(self->form);
    if (!self->is_imported)
        describe_grid(&section, self->sheet);
    section.entry = rn_sheet_editor_entry(self, self->chosen);
    section.keys = clip ? rn_clip_parameters : rn_frame_parameters;
    section.target.part = part;
    if (clip)
        describe_clip(&section, clip);
    else if (rn_sheet_editor_frame(self))
        describe_frame(&section);
    rn_sheet_end(self->form);
}
