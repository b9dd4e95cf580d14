/* Which moment the panels show, and for which objects. */
#include "ui/workspace/play/play-private.h"

RnMoment *rn_play_moment(RnPlay *self) {
    return self->moment;
}

RnHandle rn_play_watched(RnPlay *self) {
    return self->watched;
}

RnHandle rn_play_selected(RnPlay *self) {
    return self->selected;
}

static const char *current_file(RnPlay *self) {
    const RnDocument *graph = rn_workspace_selection(self->workspace)->graph;
    return graph ? graph->path : NULL;
}

void rn_play_take_moment(RnPlay *self) {
    if (!self->debugger)
        return;
    rn_debugger_watch(self->debugger, current_file(self), self->watched);
    if (self->past_tick != RN_NEVER)
        return;
    g_clear_pointer(&self->moment, rn_moment_free);
    self->moment = rn_debugger_look(self->debugger, self->selected);
}

/* Choosing */

static bool is_from(const RnSeenObject *object, const RnSelection *selection) {
    return object && g_str_equal(object->id, selection->object) && g_str_equal(object->source, selection->scene->path);
}

/* A scene that starts again has new objects, so the selected one is found by its id. */
static RnHandle choose_selected(RnPlay *self) {
    const RnSelection *selection = rn_workspace_selection(self->workspace);
    if (selection->focus != RN_FOCUS_OBJECT || is_from(rn_moment_find_object(self->moment, self->selected), selection))
        return self->selected;
    unsigned count;
    const RnSeenObject *objects = rn_moment_objects(self->moment, &count);
    for (unsigned i = 0; i < count; i++)
        if (is_from(&objects[i], selection))
            return objects[i].handle;
    return RN_NONE;
}

static bool is_among(GPtrArray *users, RnMoment *moment, RnHandle object) {
    return g_ptr_array_find(users, rn_moment_find_object(moment, object), NULL);
}

/* The watched object stays while it can, and the selected one is the next choice. */
static RnHandle choose_watched(RnPlay *self) {
    if (!current_file(self))
        return self->selected;
    g_autoptr(GPtrArray) users = rn_moment_users(self->moment, current_file(self));
    if (users->len == 0 || is_among(users, self->moment, self->watched))
        return self->watched;
    return is_among(users, self->moment, self->selected) ? self->selected : ((RnSeenObject *)users->pdata[0])->handle;
}

void rn_play_look(RnPlay *self) {
    if (!self->debugger)
        return;
    rn_play_take_moment(self);
    RnHandle selected = self->selected, watched = self->watched;
    self->selected = choose_selected(self);
    self->watched = choose_watched(self);
    if (selected.bits != self->selected.bits || watched.bits != self->watched.bits)
        rn_play_take_moment(self);
    bool is_on_graph = rn_workspace_selection(self->workspace)->focus >= RN_FOCUS_GRAPH;
    bool is_shown = self->is_marked || rn_play_state(self) != RN_PLAY_RUNNING;
    rn_viewport_set_highlight(self->viewport, !is_shown ? RN_NONE : is_on_graph ? self->watched : self->selected);
}

void rn_play_watch(RnPlay *self, RnHandle object) {
    self->watched = object;
    self->is_marked = true;
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

void rn_play_follow_selection(RnPlay *self) {
    RnHandle before = self->selected;
    /* With no object selected in the scene, the inspector shows the scene unless the object is of none. */
    if (rn_workspace_selection(self->workspace)->focus == RN_FOCUS_SCENE && !self->is_of_no_scene)
        self->selected = RN_NONE;
    rn_play_look(self);
    if (self->selected.bits != before.bits && self->selected.bits != 0)
        self->watched = self->selected;
    self->is_of_no_scene &= self->selected.bits == before.bits;
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

void rn_play_reveal(RnPlay *self, RnHandle object, const char *file, const char *node) {
    if (object.bits != 0)
        self->watched = object;
    rn_workspace_reveal(self->workspace, file, node);
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

/* Selecting */

static void turn_to_graph_of(RnPlay *self, RnHandle object) {
    g_autoptr(GPtrArray) users = current_file(self) ? rn_moment_users(self->moment, current_file(self)) : NULL;
    if (users && is_among(users, self->moment, object))
        return;
    g_autoptr(GPtrArray) components = rn_moment_components(self->moment, object);
    for (unsigned i = 0; i < components->len; i++) {
        const char *file = ((RnSeenComponent *)components->pdata[i])->file;
        RnDocument *document = file ? rn_project_find(rn_workspace_project(self->workspace), file) : NULL;
        if (document && document->graph) {
            rn_workspace_select_nodes(self->workspace, document, NULL);
            return;
        }
    }
}

void rn_play_select(RnPlay *self, RnHandle object) {
    if (!self->debugger)
        return;
    self->selected = object;
    rn_play_take_moment(self);
    const RnSeenObject *seen = rn_moment_find_object(self->moment, object);
    RnDocument *source = seen ? rn_project_find(rn_workspace_project(self->workspace), seen->source) : NULL;
    bool is_of_scene = source && source->kind == RN_FILE_SCENE && source->json;
    self->is_marked = seen != NULL;
    if (seen) {
        self->watched = object;
        turn_to_graph_of(self, object);
    }
    rn_workspace_select_object(self->workspace, is_of_scene ? source : rn_workspace_selection(self->workspace)->scene,
                               is_of_scene ? seen->id : NULL);
    self->is_of_no_scene = !rn_workspace_selection(self->workspace)->object;
}
