/* A built game, through the loader, the verifier and play. A checksum would stop nearly every change, so the bytes are
 * also read as a game's parts: its manifest, a NUL, its scene, a NUL, and its bytecode. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void disassemble(const uint8_t *code, size_t size) {
    RnModuleError error;
    RnModule *module = rn_module_read(code, size, &error);
    if (!module)
        return;
    FILE *out = fopen("/dev/null", "w");
    rn_module_disassemble(module, out);
    fclose(out);
    rn_module_free(module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {RN_PACKAGE_MANIFEST, "main.scene.json", RN_PACKAGE_CODE};
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(RnPackage) package = rn_package_read(bytes, NULL);
    if (!package) {
        package = rn_package_new();
        for (size_t i = 0, start = 0; i < G_N_ELEMENTS(names) && start < size; i++) {
            bool is_code = i == G_N_ELEMENTS(names) - 1;
            size_t length = is_code ? size - start : strnlen((const char *)data + start, size - start);
            g_autoptr(GBytes) part = g_bytes_new(data + start, length);
            rn_package_set(package, names[i], part);
            if (is_code)
                disassemble(data + start, length);
            start += length + 1;
        }
    }
    g_free(lone_play(package, FUZZ_TICKS, FUZZ_BUDGET));
    return 0;
}
