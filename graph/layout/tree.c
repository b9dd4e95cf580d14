#include "graph/layout/brain-layout.h"

enum {
    SIBLING_GAP = 16,
    ROOT_GAP = 64,
    LEVEL_GAP = 44,
};

/* How far a branch reaches to each side of its top's middle, on one level. */
typedef struct {
    double left, right;
} Reach;

typedef struct {
    GArray *reaches; /* Of its children so far, level by level, from the first one's middle; then of the whole. */
    double last;     /* The middle of its latest child. */
    double middle;   /* Its own, from its first sibling's. */
    unsigned depth;
    GPtrArray *below; /* Of Branch. */
} Branch;

/* Puts a branch as close beside the earlier ones as it can go, and gives its middle. */
static double add_beside(GArray *reaches, const GArray *added, double gap) {
    double middle = reaches->len > 0 ? -INFINITY : 0;
    for (unsigned level = 0; level < MIN(reaches->len, added->len); level++)
        middle =
            MAX(middle, g_array_index(reaches, Reach, level).right + gap - g_array_index(added, Reach, level).left);
    for (unsigned level = 0; level < added->len; level++) {
        Reach reach = g_array_index(added, Reach, level);
        reach = (Reach){reach.left + middle, reach.right + middle};
        if (level < reaches->len)
            g_array_index(reaches, Reach, level).right = reach.right;
        else
            g_array_append_val(reaches, reach);
    }
    return middle;
}

static void join_children(Branch *branch, double gap) {
    branch->reaches = g_array_new(FALSE, FALSE, sizeof(Reach));
    for (unsigned i = 0; i < branch->below->len; i++) {
        Branch *child = branch->below->pdata[i];
        branch->last = child->middle = add_beside(branch->reaches, child->reaches, gap);
        g_clear_pointer(&child->reaches, g_array_unref);
    }
}

static void crown(Branch *branch, const RnBox *box) {
    for (unsigned level = 0; level < branch->reaches->len; level++) {
        g_array_index(branch->reaches, Reach, level).left -= branch->last / 2;
        g_array_index(branch->reaches, Reach, level).right -= branch->last / 2;
    }
    Reach own = {-box->rect.width / 2, box->rect.width / 2};
    g_array_prepend_val(branch->reaches, own);
}

void rn_layout_tree(RnDiagram *diagram) {
    unsigned count = diagram->boxes->len;
    RnBox **boxes = (RnBox **)diagram->boxes->pdata;
    g_autofree Branch *branches = g_new0(Branch, count + 1);
    g_autofree double *tops = g_new0(double, count + 2);
    Branch *forest = &branches[count];
    forest->below = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++) {
        Branch *parent = boxes[i]->parent ? &branches[boxes[i]->parent->index] : forest;
        branches[i] = (Branch){.depth = parent == forest ? 0 : parent->depth + 1, .below = g_ptr_array_new()};
        g_ptr_array_add(parent->below, &branches[i]);
        tops[branches[i].depth + 1] = MAX(tops[branches[i].depth + 1], boxes[i]->rect.height + LEVEL_GAP);
    }
    for (unsigned i = count; i-- > 0;) {
        join_children(&branches[i], SIBLING_GAP);
        crown(&branches[i], boxes[i]);
    }
    join_children(forest, ROOT_GAP);
    g_array_unref(forest->reaches);
    for (unsigned level = 1; level <= count; level++)
        tops[level] += tops[level - 1];
    for (unsigned i = 0; i < count; i++) {
        const RnBox *parent = boxes[i]->parent;
        double first = parent ? rn_rect_center(parent->rect).x - branches[parent->index].last / 2 : 0;
        boxes[i]->rect.x = first + branches[i].middle - boxes[i]->rect.width / 2;
        boxes[i]->rect.y = tops[branches[i].depth];
    }
    for (unsigned i = 0; i <= count; i++)
        g_ptr_array_unref(branches[i].below);
}
