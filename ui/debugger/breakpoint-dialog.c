#include "ui/debugger/breakpoint-dialog.h"

#include "ui/widgets/widgets.h"
#include "ui/workspace/panel.h"

typedef struct {
    RnTraps *traps;
    RnDocument *graph;
    char *node;
} Question;

static void on_response(AdwMessageDialog *dialog, const char *response, const Question *question) {
    g_autofree char *condition = NULL;
    g_object_get(adw_message_dialog_get_extra_child(dialog), "text", &condition, NULL);
    if (g_str_equal(response, "set"))
        rn_traps_set(question->traps, (RnBreakpoint){question->graph, question->node, condition, true});
}

static void free_question(void *question, GClosure *closure) {
    g_free(((Question *)question)->node);
    g_free(question);
}

void rn_ask_for_condition(void *owner, RnTraps *traps, RnDocument *graph, const char *node) {
    AdwMessageDialog *dialog = rn_dialog_show(owner, RN_TEMPLATE("debugger/breakpoint-dialog"), "condition", NULL);
    const RnBreakpoint *breakpoint = rn_traps_find(traps, graph, node);
    GtkWidget *entry = adw_message_dialog_get_extra_child(dialog);
    gtk_editable_set_text(GTK_EDITABLE(entry), breakpoint ? breakpoint->condition : "");
    gtk_widget_grab_focus(entry);
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_response),
                          g_memdup2(&(Question){traps, graph, g_strdup(node)}, sizeof(Question)), free_question, 0);
}
