#include "ui/panels/panels.h"

#include "graph/edit/fixes.h"
#include "runtime/schema/i18n.h"
#include "ui/panels/problem-row.h"
#include "ui/widgets/list.h"

enum {
    MAX_ROWS = 500
};

struct _RnProblems {
    RnPanel parent;
    RnRowList *list;
};

G_DEFINE_FINAL_TYPE(RnProblems, rn_problems, RN_TYPE_PANEL)

static void rn_problems_refresh(RnPanel *panel, RnNews news) {
    RnWorkspace *workspace = rn_panel_workspace(panel);
    if (!(news & RN_NEWS_PROBLEMS))
        return;
    const RnDiagnostics *problems = rn_workspace_problems(workspace);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (int severity = RN_SEVERITY_ERROR; severity >= RN_SEVERITY_WARNING; severity--) {
        for (unsigned i = 0; i < problems->len && rows->len < MAX_ROWS; i++) {
            const RnDiagnostic *problem = problems->pdata[i];
            if ((int)problem->severity != severity)
                continue;
            g_autofree char *fix =
                rn_fix_label(rn_workspace_project(workspace), rn_workspace_scope(workspace), problem);
            g_ptr_array_add(rows, rn_problem_row_new(workspace, problem, fix, (int)i));
        }
    }
    rn_rows_add_rest(rows, problems->len - rows->len);
    rn_row_list_set(RN_PROBLEMS(panel)->list, rows);
}

static void on_chosen(RnProblems *self, const RnRowData *row) {
    rn_workspace_reveal(rn_panel_workspace(self), row->owner, row->item);
}

static void on_pressed(RnProblems *self, const RnRowData *row) {
    g_autofree char *index = g_strdup_printf("%d", row->number);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.fix", "s", index);
}

static void rn_problems_class_init(RnProblemsClass *class) {
    RN_PANEL_CLASS(class)->refresh = rn_problems_refresh;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("panels/problems"));
    RN_BIND(class, RnProblems, list);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_pressed);
}

static void rn_problems_init(RnProblems *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
