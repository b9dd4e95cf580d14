/* Shorthands for widgets whose layout is a .ui file. */
#pragma once

#include <gtk/gtk.h>

/* Where a widget's template is. */
#define RN_TEMPLATE(name) "/io/github/runnel/Runnel/" name ".ui"
/* A template child that is a field of the same name. */
#define RN_BIND(class, Type, name) gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), Type, name)
#define RN_BIND_CALLBACK(class, name) gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(class), name)
