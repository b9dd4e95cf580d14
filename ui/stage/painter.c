/* The painter's panel, and its actions. */
#include "runtime/schema/excerpts.h"
#include "ui/stage/painter-private.h"
#include "ui/widgets/name-dialog.h"

enum {
    MARGINS = 12,
    FRONT_ORDER = 100, /* Above any object whose order has been left near 0. */
};

static const char *const tool_names[] = {"brush", "rectangle", "fill", "pick", "erase", NULL};

G_DEFINE_FINAL_TYPE(RnTilePainter, rn_tile_painter, GTK_TYPE_BOX)

bool rn_tile_painter_is_open(RnTilePainter *self) {
    return gtk_widget_get_visible(GTK_WIDGET(self));
}

int rn_tile_painter_cover(RnTilePainter *self) {
    bool is_at_right = gtk_widget_get_direction(GTK_WIDGET(self)) != GTK_TEXT_DIR_RTL;
    return rn_tile_painter_is_open(self) && is_at_right ? gtk_widget_get_width(GTK_WIDGET(self)) + MARGINS : 0;
}

static RnSceneObject *selected_map(RnTilePainter *self) {
    RnSceneObject *object =
        rn_panel_selection(self->stage)->scene ? rn_workspace_selected_object(rn_panel_workspace(self->stage)) : NULL;
    return object && rn_panel_selection(self->stage)->objects->len == 1 && rn_scene_object_is_tile_map(object) &&
                   !rn_scene_object_is_marked(object, RN_KEY_LOCKED)
               ? object
               : NULL;
}

RnTileView *rn_tile_painter_target(RnTilePainter *self) {
    RnSceneObject *object = rn_tile_painter_is_open(self) && rn_stage_tree(self->stage) ? selected_map(self) : NULL;
    return object && rn_scenery_tiles(self->stage->scenery, object, &self->view) ? &self->view : NULL;
}

void rn_tile_painter_set_tool(RnTilePainter *self, RnTileTool tool) {
    self->tool = tool;
    rn_action_show_state(self->actions, "tool", g_variant_new_string(tool_names[tool]));
}

/* Layers */

/* As it is typed, since cleaning a large map's layers would copy them. May be NULL. */
static JsonObject *layer_at(RnSceneObject *object, unsigned index) {
    JsonArray *layers = rn_json_as_array(rn_scene_object_get(object, RN_TILE_MAP_ID, "layers"));
    return layers && index < json_array_get_length(layers) ? rn_json_as_object(json_array_get_element(layers, index))
                                                           : NULL;
}

static char *name_of_layer(RnSceneObject *object, unsigned index) {
    JsonObject *layer = layer_at(object, index);
    const char *name = layer ? rn_json_as_string(json_object_get_member(layer, "name")) : NULL;
    return name && *name ? rn_string_start(name, 80) : g_strdup_printf(_("Layer %u"), index);
}

/* Commands. Each gets its action's parameter if it has one. */

typedef struct {
    RnTilePainter *self;
    RnSceneObject *object;
    RnTileView *target;
    RnTileLayer layer;
    GVariant *parameter;
    RnEdit edit;
    GError **error;
} Call;

static int find_name(const char *const *names, GVariant *name) {
    return MAX(rn_parameter_find_choice(&(RnParameter){.choices = names}, g_variant_get_string(name, NULL)), 0);
}

static void choose_tool(const Call *call) {
    rn_tile_painter_set_tool(call->self, find_name(tool_names, call->parameter));
}

static void flip_x(const Call *call) {
    call->self->flips ^= RN_CELL_FLIP_X;
}

static void flip_y(const Call *call) {
    call->self->flips ^= RN_CELL_FLIP_Y;
}

/* A quarter turn is the diagonal flip and then one across. Moving the first before the old flips swaps them. */
static void rotate(const Call *call) {
    unsigned old = call->self->flips;
    call->self->flips = (old & RN_CELL_FLIP_DIAGONAL ? 0 : RN_CELL_FLIP_DIAGONAL) |
                        (old & RN_CELL_FLIP_Y ? 0 : RN_CELL_FLIP_X) | (old & RN_CELL_FLIP_X ? RN_CELL_FLIP_Y : 0);
}

static void choose_layer(const Call *call) {
    call->self->layer = g_variant_get_uint32(call->parameter);
}

static void go_up(const Call *call) {
    call->self->layer++;
}

static void go_down(const Call *call) {
    call->self->layer--;
}

static void add_layer(const Call *call) {
    call->self->layer += rn_edit_add_tile_layer(call->edit, call->object, call->self->layer + 1, call->error);
}

static void remove_layer(const Call *call) {
    rn_edit_remove_tile_layer(call->edit, call->object, call->self->layer, call->error);
}

static void raise_layer(const Call *call) {
    unsigned from = call->self->layer;
    call->self->layer += rn_edit_move_tile_layer(call->edit, call->object, from, from + 1, call->error);
}

static void lower_layer(const Call *call) {
    unsigned from = call->self->layer;
    call->self->layer -= rn_edit_move_tile_layer(call->edit, call->object, from, from - 1, call->error);
}

/* Takes the literal. */
static void set_key(const Call *call, const char *key, JsonNode *literal) {
    g_autoptr(JsonNode) owned = literal;
    rn_edit_set_tile_layer(call->edit, call->object, call->self->layer, key, owned, call->error);
}

static void toggle_hidden(const Call *call) {
    set_key(call, "hidden", call->layer.is_hidden ? NULL : rn_json_new_bool(true));
}

static void toggle_decoration(const Call *call) {
    set_key(call, "decoration", call->layer.is_decoration ? NULL : rn_json_new_bool(true));
}

static void toggle_in_front(const Call *call) {
    set_key(call, "order", call->layer.order > 0 ? NULL : rn_json_new_number(FRONT_ORDER));
}

static bool accept_any_name(void *self, const char *subject, const char *name, GError **error) {
    return true;
}

static void on_named(void *painter, const char *subject, const char *name) {
    RnTilePainter *self = painter;
    g_autoptr(JsonNode) literal = rn_json_new_string(name);
    GError *error = NULL;
    if (!selected_map(self))
        return;
    rn_edit_set_tile_layer(rn_stage_begin(self->stage, _("Rename Layer")), selected_map(self), self->layer, "name",
                           literal, &error);
    rn_stage_end(self->stage, NULL, error);
}

static void rename_layer(const Call *call) {
    g_autofree char *name = name_of_layer(call->object, call->self->layer);
    rn_ask_name(call->self, &(RnNameQuestion){_("Rename Layer"), _("Rename"), name, "", accept_any_name, on_named});
}

static void choose_shape(const Call *call) {
    g_autoptr(GArray) tiles = rn_palette_list_chosen(call->self, call->target);
    rn_edit_mark_tiles(call->edit, call->object, tiles, find_name(rn_tile_shape_ids, call->parameter), call->error);
}

static void toggle_autotile(const Call *call) {
    int first = rn_palette_first(call->self, call->target), set = rn_tile_map_autotile_of(call->target->map, first);
    rn_edit_set_autotile(call->edit, call->object, set < 0 ? first : set, set < 0, call->error);
}

typedef struct {
    const char *name;
    void (*run)(const Call *call);
    const char *step;  /* The label of the step that it makes, if it makes one. */
    const char *state; /* As text. It takes a parameter of the same type, unless that is a boolean. */
} Command;

static const Command commands[] = {
    {"tool", choose_tool, NULL, "'brush'"},
    {"flip-x", flip_x},
    {"flip-y", flip_y},
    {"rotate", rotate},
    {"layer", choose_layer, NULL, "uint32 0"},
    {"layer-above", go_up},
    {"layer-below", go_down},
    {"add-layer", add_layer, N_("New Layer")},
    {"rename-layer", rename_layer},
    {"raise-layer", raise_layer, N_("Raise Layer")},
    {"lower-layer", lower_layer, N_("Lower Layer")},
    {"remove-layer", remove_layer, N_("Remove Layer")},
    {"hidden", toggle_hidden, N_("Change Layer"), "false"},
    {"decoration", toggle_decoration, N_("Change Layer"), "false"},
    {"in-front", toggle_in_front, N_("Change Layer"), "false"},
    {"shape", choose_shape, N_("Change Tile Collision"), "'none'"},
    {"autotile", toggle_autotile, N_("Change Autotiling"), "false"},
};

static RnTileLayer current_layer(RnTilePainter *self, const RnTileView *target) {
    return self->layer < target->map->layer_count ? target->map->layers[self->layer] : (RnTileLayer){0};
}

static void on_activate(RnTilePainter *self, GVariant *parameter, GAction *action) {
    const Command *command = commands;
    while (!g_str_equal(command->name, g_action_get_name(action)))
        command++;
    RnTileView *target = rn_tile_painter_target(self);
    if (!target || self->stroke.target)
        return;
    GError *error = NULL;
    command->run(&(Call){self, selected_map(self), target, current_layer(self, target), parameter,
                         command->step ? rn_stage_begin(self->stage, _(command->step)) : (RnEdit){0}, &error});
    if (command->step)
        rn_stage_end(self->stage, NULL, error);
    rn_tile_painter_refresh(self);
}

/* Showing */

/* The one in front is at the top. */
static void list_layers(RnTilePainter *self, RnSceneObject *object) {
    bool is_same = (unsigned)g_menu_model_get_n_items(G_MENU_MODEL(self->layer_list)) == self->layer_count;
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < self->layer_count; i++) {
        g_autofree char *name = name_of_layer(object, self->layer_count - 1 - i), *old = NULL;
        GString *label = g_string_new(name);
        g_string_replace(label, "_", "__", 0);
        g_ptr_array_add(labels, g_string_free(label, FALSE));
        is_same = is_same &&
                  g_menu_model_get_item_attribute(G_MENU_MODEL(self->layer_list), (int)i, "label", "s", &old) &&
                  g_str_equal(old, labels->pdata[i]);
    }
    if (is_same)
        return;
    g_menu_remove_all(self->layer_list);
    for (unsigned i = 0; i < labels->len; i++) {
        g_autofree char *action = g_strdup_printf("tiles.layer(uint32 %u)", labels->len - 1 - i);
        g_menu_append(self->layer_list, labels->pdata[i], action);
    }
}

static void set_enabled(RnTilePainter *self, const char *const *actions, bool is_enabled) {
    for (; *actions; actions++)
        rn_action_enable(self->actions, *actions, is_enabled);
}

static void show_layer(RnTilePainter *self, RnSceneObject *object, const RnTileView *target) {
    /* It starts on the last layer that collides, which is where ground belongs. */
    if (g_strcmp0(self->object, object->id) != 0) {
        g_free(self->object);
        self->object = g_strdup(object->id);
        self->layer = 0;
        for (unsigned i = 0; i < target->map->layer_count; i++)
            self->layer = target->map->layers[i].is_decoration ? self->layer : i;
    }
    self->layer_count = MAX(target->map->layer_count, 1);
    self->layer = MIN(self->layer, self->layer_count - 1);
    list_layers(self, object);
    g_autofree char *name = name_of_layer(object, self->layer);
    rn_label_show(self->layer_label, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->layer_button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
    RnTileLayer layer = current_layer(self, target);
    rn_action_show_state(self->actions, "layer", g_variant_new_uint32(self->layer));
    rn_action_show_state(self->actions, "hidden", g_variant_new_boolean(layer.is_hidden));
    rn_action_show_state(self->actions, "decoration", g_variant_new_boolean(layer.is_decoration));
    rn_action_show_state(self->actions, "in-front", g_variant_new_boolean(layer.order > 0));
    set_enabled(self, RN_CHOICES("layer-above", "raise-layer"), self->layer + 1 < self->layer_count);
    set_enabled(self, RN_CHOICES("layer-below", "lower-layer"), self->layer > 0);
}

static void show_tile(RnTilePainter *self, const RnTileView *target) {
    rn_palette_refresh(self, target);
    int first = rn_palette_first(self, target);
    RnTileSpot extent = rn_palette_extent(target);
    RnTileShape shape = rn_tile_map_shape(target->map, first);
    bool is_in_set = rn_tile_map_autotile_of(target->map, first) >= 0;
    bool has_room = first + RN_AUTOTILE_COUNT <= extent.column * extent.row && target->map->grid.kind != RN_GRID_HEX;
    rn_label_show(self->shape_label, rn_tile_shape_label(shape));
    rn_action_show_state(self->actions, "shape", g_variant_new_string(rn_tile_shape_ids[shape]));
    rn_action_show_state(self->actions, "autotile", g_variant_new_boolean(is_in_set));
    set_enabled(self, RN_CHOICES("autotile"), is_in_set || has_room);
}

static void set_open(RnTilePainter *self, bool is_open) {
    if (is_open == rn_tile_painter_is_open(self))
        return;
    rn_tile_painter_drop_stroke(self);
    self->has_cursor = false;
    if (is_open || gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(self->stage->surface);
    gtk_widget_set_visible(GTK_WIDGET(self), is_open);
    gtk_widget_set_cursor_from_name(self->stage->surface, is_open ? "crosshair" : NULL);
    rn_action_show_state(self->stage->actions, "paint-tiles", g_variant_new_boolean(is_open));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        set_enabled(self, RN_CHOICES(commands[i].name), is_open);
}

void rn_tile_painter_refresh(RnTilePainter *self) {
    RnSceneObject *object = selected_map(self);
    if (!object || g_strcmp0(self->object, object->id) != 0)
        rn_tile_painter_drop_stroke(self);
    rn_action_enable(self->stage->actions, "paint-tiles", object != NULL);
    gtk_widget_set_visible(self->stage->paint_button, object != NULL);
    const RnTileView *target = rn_tile_painter_target(self);
    set_open(self, target != NULL);
    gtk_widget_set_margin_top(GTK_WIDGET(self), gtk_widget_get_visible(self->stage->prefab_bar) ? 3 * MARGINS : 0);
    gtk_widget_queue_draw(GTK_WIDGET(self->stage));
    if (target) {
        show_layer(self, object, target);
        show_tile(self, target);
    }
}

static void on_toggled(RnTilePainter *self, GVariant *state) {
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    if (g_variant_get_boolean(state))
        g_action_group_change_action_state(G_ACTION_GROUP(window), "enlarge-stage", state);
    set_open(self, g_variant_get_boolean(state));
    rn_tile_painter_refresh(self);
}

/* The widget */

static void add_action(RnTilePainter *self, const Command *command) {
    g_autoptr(GVariant) state = command->state ? g_variant_parse(NULL, command->state, NULL, NULL, NULL) : NULL;
    bool has_parameter = state && !g_variant_is_of_type(state, G_VARIANT_TYPE_BOOLEAN);
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful(command->name, has_parameter ? g_variant_get_type(state) : NULL, state);
    g_simple_action_set_enabled(action, FALSE);
    g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
}

void rn_tile_painter_attach(RnTilePainter *self, RnStage *stage) {
    self->stage = stage;
    g_autoptr(GSimpleAction) toggle = g_simple_action_new_stateful("paint-tiles", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(toggle, "change-state", G_CALLBACK(on_toggled), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(stage->actions), G_ACTION(toggle));
    gtk_widget_insert_action_group(GTK_WIDGET(stage), "tiles", G_ACTION_GROUP(self->actions));
    GtkEventController *keys = gtk_shortcut_controller_new();
    GMenuModel *const menus[] = {self->layer_menu, self->shape_menu, self->key_menu};
    for (size_t i = 0; i < G_N_ELEMENTS(menus); i++)
        rn_add_menu_shortcuts(GTK_SHORTCUT_CONTROLLER(keys), menus[i]);
    gtk_widget_add_controller(GTK_WIDGET(stage), keys);
    rn_tile_painter_listen(self);
}

static void rn_tile_painter_finalize(GObject *object) {
    RnTilePainter *self = RN_TILE_PAINTER(object);
    g_object_unref(self->actions);
    if (self->stroke.target)
        rn_tile_map_unref(self->stroke.view.map);
    g_array_unref(self->stroke.undone);
    g_free(self->object);
    G_OBJECT_CLASS(rn_tile_painter_parent_class)->finalize(object);
}

static void rn_tile_painter_class_init(RnTilePainterClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_tile_painter_finalize;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("stage/painter"));
    RN_BIND(class, RnTilePainter, palette);
    RN_BIND(class, RnTilePainter, scroller);
    RN_BIND(class, RnTilePainter, layer_button);
    RN_BIND(class, RnTilePainter, layer_label);
    RN_BIND(class, RnTilePainter, shape_label);
    RN_BIND(class, RnTilePainter, layer_menu);
    RN_BIND(class, RnTilePainter, shape_menu);
    RN_BIND(class, RnTilePainter, key_menu);
    RN_BIND(class, RnTilePainter, layer_list);
    RN_BIND(class, RnTilePainter, shape_list);
}

static void rn_tile_painter_init(RnTilePainter *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    self->stroke.undone = g_array_new(FALSE, FALSE, sizeof(RnCellChange));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        add_action(self, &commands[i]);
    for (RnTileShape shape = 0; shape < RN_SHAPE_COUNT; shape++) {
        g_autoptr(GMenuItem) item = g_menu_item_new(rn_tile_shape_label(shape), NULL);
        g_menu_item_set_action_and_target(item, "tiles.shape", "s", rn_tile_shape_ids[shape]);
        g_menu_item_set_attribute(item, "accel", "s", (char[]){(char)('0' + shape), '\0'});
        g_menu_append_item(self->shape_list, item);
    }
    rn_palette_set_up(self);
}
