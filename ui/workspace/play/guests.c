/* Playing with several players. The debugged game hosts on loopback, and each guest is a plain game that joins it. */
#include "ui/workspace/play/play-private.h"

#include "runtime/net/guest.h"
#include "runtime/world/inspect.h"

/* Dragging a number makes a new build at each frame, so guests come back only once that has been still this long. */
enum {
    CALM_MICROSECONDS = 200000
};

static RnViewport *guest_view(RnPlay *self, unsigned guest) {
    return rn_seats_get(self->seats, guest + 1);
}

static RnNetworkState room_state(RnPlay *self) {
    return rn_network_state(rn_viewport_get_network(self->viewport));
}

/* The console */

static void write_for(RnPlay *self, RnViewport *guest, RnPlayLine line) {
    unsigned seat = 0;
    while (rn_seats_get(self->seats, seat) != guest)
        seat++;
    g_autofree char *text = g_strdup_printf(_("Player %u: %s"), seat + 1, line.text);
    line.text = text;
    g_signal_emit_by_name(self, "written", &line);
}

static void on_printed(RnPlay *self, const char *text, RnViewport *guest) {
    write_for(self, guest, (RnPlayLine){text, rn_world_running_place(rn_viewport_get_world(guest))});
}

static void on_reported(RnPlay *self, const RnDiagnostic *problem, RnViewport *guest) {
    write_for(self, guest, (RnPlayLine){problem->message, problem->place, .problem = problem});
    rn_workspace_add_problem(self->workspace, problem);
}

/* Joining */

static bool is_joining(RnViewport *guest) {
    RnWorld *world = rn_viewport_get_world(guest);
    return world && rn_world_is_joining(world) && !rn_world_is_over(world);
}

static void send_in(RnPlay *self, RnViewport *guest) {
    g_autoptr(GError) error = NULL;
    if (!rn_viewport_start(guest, self->package, NULL, &error)) {
        rn_viewport_stop(guest);
        write_for(self, guest, (RnPlayLine){error->message, .is_note = true});
        return;
    }
    RnNetworkState room = room_state(self);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", room.port);
    rn_world_await_host(rn_viewport_get_world(guest));
    rn_network_join(rn_viewport_get_network(guest), address, room.code);
}

/* The host numbers players as they come, so they go in one at a time. */
static void send_next_in(RnPlay *self) {
    RnGuests *guests = &self->guests;
    if (guests->sent < guests->count && guests->port != 0 && g_get_monotonic_time() >= guests->calm_time &&
        (guests->sent == 0 || !is_joining(guest_view(self, guests->sent - 1))))
        send_in(self, guest_view(self, guests->sent++));
}

/* Another build or another room needs new guests. If the game merely closes its room, they stay to see that. */
static void notice_changes(RnPlay *self) {
    RnGuests *guests = &self->guests;
    unsigned port = room_state(self).port;
    bool is_edited = guests->package != self->package;
    if (port != 0 && (is_edited || port != guests->port))
        guests->sent = 0;
    if (is_edited) {
        guests->calm_time = guests->package ? g_get_monotonic_time() + CALM_MICROSECONDS : 0;
        g_clear_pointer(&guests->package, rn_package_unref);
        guests->package = rn_package_ref(self->package);
    }
    guests->port = port;
}

static char *title_guest(RnPlay *self, unsigned guest) {
    RnWorld *world = rn_viewport_get_world(guest_view(self, guest));
    const RnNetworkOptions *line = &self->guests.line;
    unsigned player = guest + 2;
    if (guest >= self->guests.sent || is_joining(guest_view(self, guest)))
        return g_strdup_printf(_("Player %u (joining)"), player);
    if (!world || rn_world_is_over(world) || !rn_world_is_joined(world))
        return g_strdup_printf(_("Player %u (not in the room)"), player);
    if (line->delay_ms > 0 || line->loss > 0)
        return g_strdup_printf(_("Player %u (%u ms, %.0f%% loss)"), player, line->delay_ms, 100 * line->loss);
    return g_strdup_printf(_("Player %u"), player);
}

void rn_play_tend_guests(RnPlay *self) {
    if (self->guests.count == 0)
        return;
    bool is_held = rn_viewport_get_paused(self->viewport);
    notice_changes(self);
    if (!is_held)
        send_next_in(self);
    for (unsigned i = 0; i < self->guests.count; i++) {
        RnViewport *guest = guest_view(self, i);
        RnWorld *world = rn_viewport_get_world(guest);
        /* One that is to be replaced keeps its last picture, and does not learn that it has been sent away. */
        bool stands = is_held || i >= self->guests.sent || !world || rn_world_is_over(world);
        if (stands != rn_viewport_get_paused(guest))
            rn_viewport_set_paused(guest, stands);
        rn_viewport_set_speed(guest, self->speed);
        g_autofree char *title = title_guest(self, i);
        rn_seats_set_title(self->seats, i + 1, title);
    }
}

void rn_play_step_guests(RnPlay *self) {
    for (unsigned i = 0; i < self->guests.sent; i++) {
        RnWorld *world = rn_viewport_get_world(guest_view(self, i));
        if (world && !rn_world_is_over(world))
            rn_viewport_step(guest_view(self, i));
    }
}

void rn_play_open_room(RnPlay *self) {
    if (self->guests.count == 0)
        return;
    self->guests.port = 0;
    rn_network_host(rn_viewport_get_network(self->viewport), 0, NULL);
    rn_play_tend_guests(self);
}

void rn_play_seat_guests(RnPlay *self, RnCompany company) {
    RnNetworkOptions line = {true, company.delay_ms, company.loss};
    self->guests = (RnGuests){company.guest_count, .line = line};
    rn_viewport_set_network_options(self->viewport, (RnNetworkOptions){.is_loopback = company.guest_count > 0});
    rn_seats_reset(self->seats, company.guest_count + 1, rn_world_stage_size(rn_debugger_world(self->debugger)));
    rn_seats_set_title(self->seats, 0, _("Player 1 (host)"));
    for (unsigned i = 0; i < company.guest_count; i++) {
        RnViewport *guest = guest_view(self, i);
        rn_viewport_set_network_options(guest, line);
        g_signal_connect_object(guest, "printed", G_CALLBACK(on_printed), self, G_CONNECT_SWAPPED);
        g_signal_connect_object(guest, "reported", G_CALLBACK(on_reported), self, G_CONNECT_SWAPPED);
    }
}

void rn_play_dismiss_guests(RnPlay *self) {
    for (unsigned i = 0; i < self->guests.count; i++)
        rn_viewport_stop(guest_view(self, i));
    g_clear_pointer(&self->guests.package, rn_package_unref);
    self->guests = (RnGuests){0};
    rn_seats_reset(self->seats, 1, (RnVec2){0});
}
