#include "graph/export/strip.h"

#include "runtime/schema/i18n.h"
#include "vm/module.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

bool rn_strip_code(RnPackage *package, GError **error) {
    GBytes *code = rn_package_get(package, RN_PACKAGE_CODE);
    size_t size = 0;
    const void *data = code ? g_bytes_get_data(code, &size) : NULL;
    RnModuleError cause;
    RnModule *module = rn_module_read(data ? data : "", size, &cause);
    if (!module) {
        g_set_error(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_DAMAGED, _("The bytecode cannot be used: %s"),
                    cause.message);
        return false;
    }
    void *written = rn_module_write(module, true, &size);
    if (!written)
        g_error("Out of memory");
    rn_module_free(module);
    g_autoptr(GBytes) stripped = g_bytes_new_with_free_func(written, size, free, written);
    rn_package_set(package, RN_PACKAGE_CODE, stripped);
    return true;
}

/* A designer's machine has no strip(1). The loader reads only the segments, and linkers put all else after them, so it
 * is enough to cut the file there and forget its table of sections. */
GBytes *rn_strip_program(GBytes *file) {
    size_t size;
    const char *data = g_bytes_get_data(file, &size);
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    if (size < sizeof header || memcmp(data, ELFMAG, SELFMAG) != 0)
        return NULL;
    memcpy(&header, data, sizeof header);
    if (header.e_phentsize != sizeof segment || header.e_phoff > size ||
        header.e_phnum * sizeof segment > size - header.e_phoff)
        return NULL;

    size_t end = MAX(sizeof header, header.e_phoff + header.e_phnum * sizeof segment);
    for (unsigned i = 0; i < header.e_phnum; i++) {
        memcpy(&segment, data + header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
            return NULL;
        end = MAX(end, segment.p_offset + segment.p_filesz);
    }
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    return g_bytes_new_take(memcpy(g_memdup2(data, end), &header, sizeof header), end);
}
