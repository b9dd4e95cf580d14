/* Reading text files in whatever encoding an editor saved them. */
#pragma once

#include "runtime/schema/diagnostics.h"

/* Turns the bytes of any text file (BOM, UTF-16, CRLF) into UTF-8 with LF line ends, or reports why it cannot. */
char *rn_decode_text(GBytes *bytes, const char *file, RnDiagnostics *diagnostics);
/* Reads and decodes the file at `path`, which problems call `file`. */
char *rn_read_text(const char *path, const char *file, RnDiagnostics *diagnostics);
