/* Packets, as a host and a guest read them. The first byte is odd if they are for the host, and under 2 if the game is
 * the whole zoo. Each packet has two bytes of length. */
#include "runtime/render/display-list.h"
#include "tests/fuzz/fuzz.h"
#include "tests/network/party.h"
#include "tests/runtime/awkward.h"

enum {
    GUEST = 2,
    MOST_PACKETS = 40,
    PLAYING_OUT_TICKS = 10,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static RnPackage *zoo, *small_zoo;
    zoo = zoo ? zoo : party_zoo();
    small_zoo = small_zoo ? small_zoo : party_small_zoo();
    if (size == 0)
        return 0;
    bool is_host = data[0] % 2;
    g_autoptr(Play) play = play_open(rn_package_ref(data[0] < 2 ? zoo : small_zoo), (RnWorldOptions){0});
    RnWorld *world = play->world;
    if (!is_host)
        rn_world_await_host(world);
    rn_world_notify(world, is_host ? RN_NOTICE_HOSTING : RN_NOTICE_CONNECTED, GUEST, NULL);
    rn_world_notify(world, RN_NOTICE_JOINED, GUEST, NULL);
    play_step(play, 2);
    for (size_t at = 1, count = 0; at + 2 <= size && count < MOST_PACKETS; count++) {
        size_t length = MIN((size_t)(data[at] | data[at + 1] << 8), size - at - 2);
        g_autoptr(GBytes) packet = g_bytes_new(data + at + 2, length);
        rn_world_notify(world, RN_NOTICE_PACKET, is_host ? GUEST : RN_HOST_PLAYER, packet);
        play_step(play, is_host ? 0 : 1);
        at += 2 + length;
    }
    play_step(play, is_host ? 2 : PLAYING_OUT_TICKS);
    g_assert_true(!is_host || rn_world_status(world) == RN_STATUS_HOSTING);
    rn_world_notify(world, RN_NOTICE_CLOSED, RN_PARTING_HOST_LEFT, NULL);
    play_step(play, 2);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    rn_world_draw(world, 0.5, list);
    assert_world_is_sane(world);
    return 0;
}
