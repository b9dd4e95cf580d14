#include "runtime/debug/legend.h"

#include "runtime/world/state.h"

static void read_marks(RnLegend *legend) {
    const RnModule *module = legend->module;
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RnMark));
    legend->marks_before = g_new(uint32_t, module->code_length + 1);
    for (uint32_t i = 0; i < module->code_length; i++) {
        const RnOrigin *origin = rn_module_origin(module, i);
        legend->marks_before[i] = marks->len;
        if (module->code[i].opcode != RN_OP_MARK || !origin)
            continue;
        const char *label = module->texts[module->code[i].operands[0]], *names = strchr(label, '\n');
        RnMark mark = {(RnMarkKind)label[0], i, origin, g_strsplit(names ? names + 1 : "", "\n", -1)};
        g_array_append_val(marks, mark);
    }
    legend->mark_count = marks->len;
    legend->marks = (RnMark *)g_array_free(marks, FALSE);
}

static void find_tick_events(RnLegend *legend, const RnProgram *program) {
    for (const RnHandler *handler = program->handlers; handler < program->handlers + program->handler_count;
         handler++) {
        if (handler->topic != program->tick || handler->filter != RN_NO_FILTER)
            continue;
        const RnFunction *body = &program->module->functions[handler->body];
        for (uint32_t i = legend->marks_before[body->first];
             i < legend->mark_count && legend->marks[i].instruction < body->first + body->length; i++)
            legend->marks[i].is_every_tick = legend->marks[i].kind == RN_MARK_EVENT;
    }
}

RnLegend *rn_legend_new(const RnWorld *world) {
    const GPtrArray *types = world->components.types;
    GBytes *code = rn_package_get(world->package, RN_PACKAGE_CODE);
    RnLegend *legend = g_atomic_rc_box_new0(RnLegend);
    legend->package = rn_package_ref(world->package);
    legend->manifest = json_node_ref(world->program.manifest);
    legend->kinds = g_new(RnHolderKind, types->len);
    for (unsigned i = 0; i < types->len; i++) {
        const RnComponentType *type = types->pdata[i];
        legend->kinds[i] = type->graph ? (RnHolderKind){.graph = type->graph->entry} : (RnHolderKind){type->descriptor};
    }
    if (!code)
        return legend;
    legend->module = rn_module_read(g_bytes_get_data(code, NULL), g_bytes_get_size(code), &(RnModuleError){""});
    if (!legend->module)
        g_error("Out of memory");
    read_marks(legend);
    find_tick_events(legend, &world->program);
    return legend;
}

RnLegend *rn_legend_ref(RnLegend *legend) {
    return g_atomic_rc_box_acquire(legend);
}

static void clear_legend(void *data) {
    RnLegend *legend = data;
    for (uint32_t i = 0; i < legend->mark_count; i++)
        g_strfreev(legend->marks[i].names);
    g_free(legend->marks);
    g_free(legend->marks_before);
    g_free(legend->kinds);
    g_clear_pointer(&legend->module, rn_module_free);
    json_node_unref(legend->manifest);
    rn_package_unref(legend->package);
}

void rn_legend_unref(RnLegend *legend) {
    g_atomic_rc_box_release_full(legend, clear_legend);
}

bool rn_mark_is_of(const RnMark *mark, const char *file, const char *node) {
    return g_strcmp0(mark->origin->file, file) == 0 && (!node || g_strcmp0(mark->origin->node, node) == 0);
}

const RnMark *rn_blame_pass(RnBlame *blame, const RnMark *mark) {
    const RnMark *open = blame->open;
    if (mark->kind != RN_MARK_VALUES)
        blame->open = mark->kind == RN_MARK_EXIT ? NULL : mark;
    return mark->kind == RN_MARK_VALUES || mark->kind == RN_MARK_EXIT ? mark : open;
}
