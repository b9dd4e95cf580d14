#include "runtime/catalog.h"

#include "runtime/library/library.h"

/* Components tick in this order, which has brains before all others. */
// clang-format off
#define DESCRIPTORS(X) \
    X(rn_object_descriptor) \
    X(rn_flow_service) \
    X(rn_objects_service) \
    X(rn_input_service) \
    X(rn_players_service) \
    X(rn_time_service) \
    X(rn_random_service) \
    X(rn_scene_service) \
    X(rn_view_service) \
    X(rn_physics_service) \
    X(rn_audio_service) \
    X(rn_save_service) \
    X(rn_debug_service) \
    X(rn_mixer_service) \
    X(rn_soundtrack_component) \
    X(rn_controls_service) \
    X(rn_window_service) \
    X(rn_locale_service) \
    X(rn_accessibility_service) \
    X(rn_interface_service) \
    X(rn_subtitles_service) \
    X(rn_ui_element_component) \
    X(rn_ui_layout_component) \
    X(rn_ui_button_component) \
    X(rn_ui_slider_component) \
    X(rn_ui_toggle_component) \
    X(rn_ui_choice_component) \
    X(rn_ui_text_input_component) \
    X(rn_touch_button_component) \
    X(rn_touch_stick_component) \
    X(rn_dialogue_box_component) \
    X(rn_graphics_service) \
    X(rn_light2d_component) \
    X(rn_light_occluder2d_component) \
    X(rn_sprite_material2d_component) \
    X(rn_scene_render_component) \
    X(rn_scene_bloom_component) \
    X(rn_post_effects_component) \
    X(rn_ai_brain_component) \
    X(rn_pointer_service) \
    X(rn_interactable_component) \
    X(rn_draggable_component) \
    X(rn_drop_zone_component) \
    X(rn_selectable_component) \
    X(rn_selection_box_component) \
    X(rn_tween_service) \
    X(rn_timelines_service) \
    X(rn_animation_player_component) \
    X(rn_pool_service) \
    X(rn_particles_service) \
    X(rn_particle_emitter_component) \
    X(rn_motion_component) \
    X(rn_path_component) \
    X(rn_path_follow_component) \
    X(rn_transform_constraint_component) \
    X(rn_crumble_component) \
    X(rn_navigation_region_component) \
    X(rn_ai_mover_component) \
    X(rn_top_down_controller_component) \
    X(rn_side_scroller_controller_component) \
    X(rn_platformer_controller_component) \
    X(rn_character_mover_component) \
    X(rn_move_history_component) \
    X(rn_grid_controller_component) \
    X(rn_grid_goal_component) \
    X(rn_ladder_component) \
    X(rn_pushable_component) \
    X(rn_bouncer_component) \
    X(rn_navigation_agent_component) \
    X(rn_cover_component) \
    X(rn_proximity_sensor_component) \
    X(rn_timer_component) \
    X(rn_health_component) \
    X(rn_team_component) \
    X(rn_hazard_component) \
    X(rn_pickup_component) \
    X(rn_spawner_component) \
    X(rn_ability_cooldown_component) \
    X(rn_resource_meter_component) \
    X(rn_inventory_component) \
    X(rn_sequence_queue_component) \
    X(rn_ballistic_component) \
    X(rn_area_damage_component) \
    X(rn_ranged_weapon_component) \
    X(rn_combat_service) \
    X(rn_health_bar_component) \
    X(rn_value_bar_component) \
    X(rn_visibility_notifier_component) \
    X(rn_stats_component) \
    X(rn_combat_action_component) \
    X(rn_turn_queue_component) \
    X(rn_sprite_animator_component) \
    X(rn_sprite_effects_component) \
    X(rn_sorting_group_component) \
    X(rn_nine_slice_component) \
    X(rn_parallax_component) \
    X(rn_line_renderer_component) \
    X(rn_trail_component) \
    X(rn_rigid_body2d_component) \
    X(rn_collider2d_component) \
    X(rn_tile_map2d_component) \
    X(rn_level_component) \
    X(rn_joint2d_component) \
    X(rn_joint_motor_controller_component) \
    X(rn_projectile_component) \
    X(rn_raycast_component) \
    X(rn_rope_component) \
    X(rn_fluid2d_component) \
    X(rn_fluid_emitter2d_component) \
    X(rn_fluid_drain2d_component) \
    X(rn_fluid_probe2d_component) \
    X(rn_soft_body2d_component) \
    X(rn_camera_controls_component) \
    X(rn_scene_camera_component) \
    X(rn_skeleton_component) \
    X(rn_ragdoll_component) \
    X(rn_bone_attachment_component) \
    X(rn_shape2d_component) \
    X(rn_sprite_renderer_component) \
    X(rn_text_component) \
    X(rn_audio_emitter_component) \
    X(rn_network_owner_component) \
    X(rn_network_input_component) \
    X(rn_network_hit_component) \
    X(rn_network_service)
// clang-format on

#define DECLARE(name) extern const RnDescriptor name;
#define ADDRESS(name) &name,

DESCRIPTORS(DECLARE)

const RnCatalog *rn_builtin_catalog(void) {
    static const RnDescriptor *const descriptors[] = {DESCRIPTORS(ADDRESS) RN_LIBRARY_DESCRIPTORS, NULL};
    static const RnCatalog catalog = {descriptors};
    return &catalog;
}
