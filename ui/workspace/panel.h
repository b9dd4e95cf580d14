/* The base of each part of the window that shows a workspace. */
#pragma once

#include "ui/widgets/template.h"
#include "ui/workspace/workspace.h"

#include <adwaita.h>

#define RN_TYPE_PANEL (rn_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(RnPanel, rn_panel, RN, PANEL, AdwBin)

struct _RnPanelClass {
    AdwBinClass parent_class;
    /* Brings the widgets up to date. The first call has RN_NEWS_ALL. May be NULL. */
    void (*refresh)(RnPanel *self, RnNews news);
    /* Lets go, at once, of what it has from a scope or tree that was replaced. May be NULL. */
    void (*forget)(RnPanel *self);
    /* The same as `refresh` for the play. It also has RN_PLAY_NEWS_ALL whenever the panel comes into view. */
    void (*watch)(RnPanel *self, RnPlayNews news);
    /* Comes before all of those. May be NULL. */
    void (*attached)(RnPanel *self);
};

/* A panel is attached once, and keeps the workspace alive. */
void rn_panel_attach(RnPanel *self, RnWorkspace *workspace);
/* Takes any panel. NULL until it is attached. */
RnWorkspace *rn_panel_workspace(void *self);
const RnSelection *rn_panel_selection(void *self);
RnPlay *rn_panel_play(void *self);
