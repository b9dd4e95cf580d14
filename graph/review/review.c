#include "graph/review/review.h"

#include "graph/project/languages.h"
#include "graph/review/cast.h"
#include "graph/review/clean.h"
#include "graph/review/project-scope.h"

#include <string.h>

enum {
    OBJECT_WEIGHT = 150,
};

typedef struct {
    RnDiagnostics *problems;
    RnAnalysis *analysis; /* NULL until a graph is checked in the present scope. */
    bool is_checked;
    /* What scenes can see of a graph. A command that changes declarations swaps in another array. */
    const GPtrArray *declarations;
    bool is_library, is_local;
} Verdict;

struct RnReview {
    RnProject *project;
    const RnCatalog *catalog;
    RnScope *scope;
    RnDiagnostics *scope_problems, *locale_problems;
    GHashTable *verdicts; /* By document. */
    GPtrArray *cast;
    bool is_cast_old;
    /* A scene that is being checked in parts; the tree is NULL if none is. */
    struct {
        RnSceneTree *tree;
        unsigned done;
        RnDiagnostics *problems;
    } part;
};

static void free_verdict(void *data) {
    Verdict *verdict = data;
    g_clear_pointer(&verdict->analysis, rn_analysis_free);
    g_ptr_array_unref(verdict->problems);
    g_free(verdict);
}

static Verdict *verdict_on(const RnReview *review, const RnDocument *document) {
    Verdict *verdict = g_hash_table_lookup(review->verdicts, document);
    if (!verdict) {
        verdict = g_memdup2(&(Verdict){rn_diagnostics_new()}, sizeof *verdict);
        g_hash_table_insert(review->verdicts, (void *)document, verdict);
    }
    return verdict;
}

static Verdict *check(RnReview *review, const RnDocument *document) {
    Verdict *verdict = verdict_on(review, document);
    if (verdict->is_checked)
        return verdict;
    g_ptr_array_set_size(verdict->problems, 0);
    if (document->graph)
        verdict->analysis = rn_analysis_new(review->scope, document->graph, verdict->problems);
    else if (document->json)
        json_object_unref(rn_document_clean(document, review->project, review->scope, NULL, verdict->problems));
    verdict->is_checked = true;
    return verdict;
}

static void drop_part(RnReview *review) {
    g_clear_pointer(&review->part.tree, rn_scene_tree_free);
    g_clear_pointer(&review->part.problems, g_ptr_array_unref);
    review->part.done = 0;
}

static void check_next_part(RnReview *review, size_t allowance) {
    RnSceneTree *tree = review->part.tree;
    unsigned start = review->part.done;
    review->part.done = MIN(tree->objects->len, start + 1 + allowance / OBJECT_WEIGHT);
    rn_scene_check_part(tree, start, review->part.done, review->part.problems);
    if (review->part.done < tree->objects->len)
        return;
    Verdict *verdict = verdict_on(review, tree->document);
    g_ptr_array_unref(verdict->problems);
    verdict->problems = g_steal_pointer(&review->part.problems);
    verdict->is_checked = true;
    drop_part(review);
}

/* Restarting */

static bool affects_every_scene(const RnReview *review, const GPtrArray *edited) {
    for (unsigned i = 0; edited && i < edited->len; i++) {
        const RnDocument *document = edited->pdata[i];
        const Verdict *verdict = verdict_on(review, document);
        const RnGraph *graph = document->graph;
        if (graph ? graph->declarations != verdict->declarations || graph->is_library != verdict->is_library ||
                        graph->is_local != verdict->is_local
                  : document->kind != RN_FILE_SCENE && !rn_file_is_composition(document->kind))
            return true;
    }
    return !edited;
}

/* Any graph can be affected by any edit, through a function's effects or an object's components. */
static void forget_analysis(void *document, void *data, void *unused) {
    Verdict *verdict = data;
    verdict->is_checked &= !verdict->analysis;
    g_clear_pointer(&verdict->analysis, rn_analysis_free);
}

static size_t weigh_scenes(const RnProject *project) {
    const GPtrArray *documents = rn_project_documents(project);
    size_t weight = 0;
    for (unsigned i = 0; i < documents->len; i++)
        weight += ((RnDocument *)documents->pdata[i])->json ? rn_document_weight(documents->pdata[i]) : 0;
    return weight;
}

/* Returns whether it has changed. */
static bool renew_cast(RnReview *review) {
    g_autoptr(GPtrArray) old = review->cast;
    review->cast = rn_cast_new(review->project, review->catalog);
    review->is_cast_old = false;
    return !old || !rn_casts_equal(old, review->cast);
}

/* Only the files and the settings bear on them. */
static void check_translations(RnReview *review, const GPtrArray *edited) {
    if (edited && !g_ptr_array_find((GPtrArray *)edited, rn_project_settings(review->project), NULL))
        return;
    g_ptr_array_set_size(review->locale_problems, 0);
    json_object_unref(rn_project_translations(review->project, review->locale_problems));
}

void rn_review_restart(RnReview *review, const GPtrArray *edited) {
    check_translations(review, edited);
    bool is_sweeping = affects_every_scene(review, edited);
    g_hash_table_foreach(review->verdicts, forget_analysis, NULL);
    drop_part(review);
    g_clear_pointer(&review->scope, rn_scope_free);
    g_ptr_array_set_size(review->scope_problems, 0);
    for (unsigned i = 0; edited && i < edited->len; i++)
        review->is_cast_old |=
            !((RnDocument *)edited->pdata[i])->graph && !rn_file_is_composition(((RnDocument *)edited->pdata[i])->kind);
    if (!edited || (review->is_cast_old && weigh_scenes(review->project) <= RN_LIGHT_WEIGHT))
        renew_cast(review);
    review->scope = rn_project_new_scope_for(review->project, review->catalog, review->cast, review->scope_problems);

    const GPtrArray *documents = rn_project_documents(review->project);
    for (unsigned i = 0; is_sweeping && i < documents->len; i++) {
        const RnGraph *graph = ((RnDocument *)documents->pdata[i])->graph;
        Verdict *verdict = verdict_on(review, documents->pdata[i]);
        verdict->is_checked = false;
        verdict->declarations = graph ? graph->declarations : NULL;
        verdict->is_library = graph && graph->is_library;
        verdict->is_local = graph && graph->is_local;
    }
    for (unsigned i = 0; edited && i < edited->len; i++) {
        const RnDocument *document = edited->pdata[i];
        if (document->graph)
            check(review, document);
        else
            verdict_on(review, document)->is_checked = false;
    }
}

bool rn_review_catch_up(RnReview *review) {
    if (!review->is_cast_old || !renew_cast(review))
        return false;
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    rn_review_restart(review, none);
    return true;
}

bool rn_review_advance(RnReview *review, size_t allowance, bool is_pressing) {
    if (review->part.tree) {
        check_next_part(review, allowance);
        return true;
    }
    const GPtrArray *documents = rn_project_documents(review->project);
    bool has_more = review->is_cast_old;
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        if (verdict_on(review, document)->is_checked)
            continue;
        size_t weight = rn_document_weight(document);
        if (weight > allowance && !is_pressing) {
            has_more = true;
        } else if (weight > allowance && document->kind == RN_FILE_SCENE && document->json) {
            review->part.tree = rn_scene_tree_new(review->project, review->scope, document);
            review->part.problems = rn_diagnostics_new();
            return true;
        } else {
            check(review, document);
            allowance -= MIN(weight, allowance);
            is_pressing = false;
        }
    }
    return has_more;
}

/* Asking */

RnScope *rn_review_scope(const RnReview *review) {
    return review->scope;
}

const RnAnalysis *rn_review_analysis(RnReview *review, const RnDocument *graph) {
    return check(review, graph)->analysis;
}

RnDiagnostics *rn_review_problems(const RnReview *review) {
    RnDiagnostics *all = rn_diagnostics_new();
    rn_repeat_problems(review->scope_problems, all);
    rn_repeat_problems(review->locale_problems, all);
    const GPtrArray *documents = rn_project_documents(review->project);
    for (int takes_graphs = 0; takes_graphs <= 1; takes_graphs++)
        for (unsigned i = 0; i < documents->len; i++)
            if (rn_file_is_graph(((RnDocument *)documents->pdata[i])->kind) == takes_graphs)
                rn_repeat_problems(verdict_on(review, documents->pdata[i])->problems, all);
    return all;
}

RnReview *rn_review_new(RnProject *project, const RnCatalog *catalog) {
    RnReview *review = g_new(RnReview, 1);
    *review =
        (RnReview){project, catalog, .scope_problems = rn_diagnostics_new(), .locale_problems = rn_diagnostics_new(),
                   .verdicts = g_hash_table_new_full(NULL, NULL, NULL, free_verdict)};
    rn_review_restart(review, NULL);
    return review;
}

void rn_review_free(RnReview *review) {
    drop_part(review);
    g_ptr_array_unref(review->cast);
    g_hash_table_unref(review->verdicts);
    rn_scope_free(review->scope);
    g_ptr_array_unref(review->scope_problems);
    g_ptr_array_unref(review->locale_problems);
    g_free(review);
}
