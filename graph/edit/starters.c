#include "graph/edit/starters.h"

#include "graph/edit/declarations.h"
#include "graph/edit/fragment.h"
#include "graph/review/project-scope.h"

/* The guard moves its object directly, so that it works on any object as soon as it is added. */
static const char guard[] =
    "//! Walks to and fro, chases its target while that is near, and goes back to its post.\n"
    "/// Whom it chases. With none, it looks for an object called Player.\n"
    "property target: object\n"
    "/// How near the target must come to be seen.\n"
    "property sight: number = 160 { min: 0, unit: \"px\" }\n"
    "/// How far it walks to each side of its post.\n"
    "property reach: number = 96 { min: 0, unit: \"px\" }\n"
    "/// In pixels a second. It chases half as fast again.\n"
    "property speed: number = 80 { min: 0 }\n"
    "var post: vec2\n"
    "on start { post = vec2(self.x, self.y); if not exists(target) { target = find(\"Player\") } }\n"
    "function sees(range: number): bool {\n"
    "  return exists(target) and vec2(target.x - self.x, target.y - self.y).length < range\n"
    "}\n"
    "function stepTo(goal: vec2, pace: number): bool {\n"
    "  let gap = goal - vec2(self.x, self.y)\n"
    "  let share = min(1, pace / 60 / max(gap.length, 0.001))\n"
    "  self.x += gap.x * share; self.y += gap.y * share\n"
    "  return share == 1\n"
    "}\n"
    "function walkTo(goal: vec2) { while not stepTo(goal, speed) { waitTicks(1) } }\n"
    "machine {\n"
    "  state Patrol {\n"
    "    tree { walkTo(post + vec2(reach, 0)); wait(1); walkTo(post - vec2(reach, 0)); wait(1) }\n"
    "    to Chase when sees(sight)\n"
    "  }\n"
    "  state Chase {\n"
    "    tick { stepTo(vec2(target.x, target.y), speed * 1.5) }\n"
    "    to Return when not sees(sight * 1.5)\n"
    "  }\n"
    "  state Return {\n"
    "    enter { wait(1); walkTo(post) }\n"
    "    to Chase when sees(sight)\n"
    "    to Patrol outcome \"finished\"\n"
    "  }\n"
    "}\n";

void rn_edit_start_brain(RnEdit edit, RnProject *project, const RnCatalog *catalog, RnStarter starter) {
    static const char *const texts[] = {[RN_STARTER_TREE] = "tree { }",
                                        [RN_STARTER_MACHINE] = "machine { state Idle { } }",
                                        [RN_STARTER_GUARD] = guard};
    g_autoptr(GError) error = NULL;
    g_autoptr(RnGraph) graph = rn_graph_from_text(project, catalog, edit.document, texts[starter], false, &error);
    /* A project's own names could get in the guard's way. */
    if (!graph)
        graph = rn_graph_from_text(project, catalog, edit.document, texts[RN_STARTER_MACHINE], false, NULL);
    g_autoptr(RnScope) scope = rn_project_new_scope(project, catalog, NULL);
    g_hash_table_unref(rn_edit_insert_fragment(edit, scope, graph, (RnVec2){0}));
    rn_edit_describe_graph(edit, (RnGraphAbout){graph->help});
}
