/* One line of a list or picker, as plain data, and the widget that shows it. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Any string may be NULL. */
typedef struct {
    const char *title, *detail;
    const char *icon, *icon_class; /* A symbolic icon, and the CSS class that colours it. */
    const char *help;
    const char *keywords;
    const char *button;      /* The label of a button at the end. */
    const char *button_icon; /* Shows in place of that label. */
    double share;            /* Above 0 it shows as a bar, which is full at 1. */
    /* What it stands for, which is the owner's to choose: a file and an object, a node's type and subject… */
    const char *owner, *item;
    int number;
    int rank; /* In a picker, a greater one comes sooner among equal matches. */
    unsigned depth;
    bool is_heading;
    /* Makes it draggable: see drag.h. */
    const char *drag_subject, *drag_value;
} RnRowData;

#define RN_TYPE_ROW (rn_row_get_type())
G_DECLARE_FINAL_TYPE(RnRow, rn_row, RN, ROW, GObject)

/* Copies the data. */
RnRow *rn_row_new(const RnRowData *data);
const RnRowData *rn_row_data(RnRow *row);

/* An array that owns its rows. */
GPtrArray *rn_rows_new(void);
#define rn_rows_add(rows, ...) g_ptr_array_add(rows, rn_row_new(&(RnRowData){__VA_ARGS__}))
/* Says how many more there are, if any. */
void rn_rows_add_rest(GPtrArray *rows, unsigned hidden);
/* Makes a store hold these rows. Those at either end stay if they differ at most in their detail, help and share, so
 * that a row whose value ticks along can still be clicked. */
void rn_rows_store(GListStore *store, GPtrArray *rows);

/* Has the signal "pressed" (), for its button. */
#define RN_TYPE_ROW_VIEW (rn_row_view_get_type())
G_DECLARE_FINAL_TYPE(RnRowView, rn_row_view, RN, ROW_VIEW, GtkBox)

void rn_row_view_show(RnRowView *self, RnRow *row);
/* NULL if it shows none. */
RnRow *rn_row_view_row(RnRowView *self);
