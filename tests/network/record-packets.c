/* Writes what hosts and guests say into a folder, in the form that tests/fuzz/fuzz-network.c reads. */
#include "tests/network/party.h"

#include <linux/input-event-codes.h>

static void keep(void *context, bool is_for_host, GBytes *packet) {
    GByteArray *file = ((GByteArray **)context)[is_for_host];
    size_t size;
    const guint8 *bytes = g_bytes_get_data(packet, &size);
    g_byte_array_append(g_byte_array_append(file, (const guint8[]){size & 0xff, size >> 8 & 0xff}, 2), bytes, size);
}

int main(int argc, char **argv) {
    g_autoptr(RnPackage) zoo = party_zoo(), small_zoo = party_small_zoo();
    for (unsigned seed = 1; argc == 2 && seed <= 24; seed++) {
        bool is_small = seed > 4;
        g_autoptr(Party) party = party_new(rn_package_ref(is_small ? small_zoo : zoo), seed);
        GByteArray *files[] = {g_byte_array_append(g_byte_array_new(), (const guint8[]){2 * is_small}, 1),
                               g_byte_array_append(g_byte_array_new(), (const guint8[]){2 * is_small + 1}, 1)};
        *party = (Party){party->host, .dice = party->dice, .overhear = keep, .context = files};
        party_step(party, seed % 4 * 4);
        rn_world_feed(party_join(party)->world, (RnInputEvent){RN_INPUT_PRESS, KEY_RIGHT});
        party_step(party, 14 + seed % 3 * 6);
        for (unsigned side = 0; side < 2; side++) {
            g_autofree char *path = g_strdup_printf("%s/%s-%u", argv[1], side ? "guest" : "host", seed);
            g_assert_true(g_file_set_contents(path, (const char *)files[side]->data, files[side]->len, NULL));
            g_byte_array_unref(files[side]);
        }
    }
    return argc != 2;
}
