/* Folders and files that tests make. Any failure fails the test. */
#pragma once

#include <glib.h>

/* Paths and contents in turn. */
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The path of a new, empty folder, for remove_tree() and g_free(). */
char *new_scratch_folder(void);
void remove_tree(const char *path);

/* These make the folders on the way, and replace a file as an editor does. They do not wait for the disk. */
void put_data(const char *folder, const char *path, const void *data, size_t size);
void put_file(const char *folder, const char *path, const char *text);

/* The folder of other tools' real files that $RUNNEL_CORPUS names. Without one, it skips the test and gives NULL. */
const char *find_corpus(void);
