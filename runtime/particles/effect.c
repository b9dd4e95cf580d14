#include "runtime/particles/effect.h"

#include "runtime/library/library.h"
#include "runtime/schema/colors.h"
#include "runtime/schema/json.h"
#include "runtime/world/fields.h"

#include <math.h>

/* These keep every sum finite in floats. */
#define LONGEST_VECTOR 100000.0
#define MOST_GROWTH 100.0

enum {
    SCRATCH_BYTES = 1 << 20
};

static double within(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static void store(const RnParameter *about, RnValue value, void *place) {
    const RnType *type = about->type;
    if (about->choices) {
        *(int *)place = (int)value.number;
    } else if (type == &rn_type_curve) {
        for (int i = 0; i <= RN_VFX_STEPS; i++)
            ((double *)place)[i] = rn_length(value.list)
                                       ? within(rn_curve_sample(value.list, (double)i / RN_VFX_STEPS), 0, MOST_GROWTH)
                                       : 1;
    } else if (type == &rn_type_gradient) {
        for (int i = 0; i <= RN_VFX_STEPS; i++)
            ((RnColor *)place)[i] =
                rn_length(value.list) ? rn_gradient_sample(value.list, (double)i / RN_VFX_STEPS) : 0xffffffff;
    } else if (type->kind == RN_TYPE_TEXT) {
        *(char **)place = g_strdup(rn_text_string(value.text));
    } else if (type->kind == RN_TYPE_VEC2) {
        *(RnVec2 *)place = (RnVec2){within(value.vec2.x, -LONGEST_VECTOR, LONGEST_VECTOR),
                                    within(value.vec2.y, -LONGEST_VECTOR, LONGEST_VECTOR)};
    } else if (type->kind == RN_TYPE_COLOR) {
        *(RnColor *)place = rn_color_from_number(value.number);
    } else if (type->kind == RN_TYPE_BOOL) {
        *(bool *)place = value.number != 0;
    } else {
        *(double *)place = value.number;
    }
}

static void read_emitter(RnHeap *heap, JsonObject *json, RnVfxEmitter *emitter) {
    RnVfxOptions *options = &emitter->options;
    for (const RnField *field = rn_vfx_options; field->about.id; field++) {
        const RnParameter *about = &field->about;
        JsonNode *typed = json ? json_object_get_member(json, about->id) : NULL;
        g_autoptr(JsonNode) clean = typed ? rn_literal_clean(about, typed, NULL) : NULL;
        RnValue value =
            clean ? rn_parameter_from_literal(heap, about, clean, NULL, NULL) : rn_parameter_default(heap, about);
        store(about, value, (char *)options + field->offset);
        if (!about->choices)
            rn_value_release(heap, about->type, value);
    }
    for (int i = 0; i <= RN_VFX_STEPS; i++) {
        double share = (double)i / RN_VFX_STEPS;
        emitter->sizes[i] =
            (float)((options->start_size + (options->end_size - options->start_size) * share) * options->size_curve[i]);
        emitter->colors[i] =
            rn_color_multiply(rn_color_mix(options->start_color, options->end_color, share), options->gradient[i]);
    }
}

void rn_vfx_read(RnVfx *effect, GBytes *file) {
    g_autofree char *text = rn_decode_text(file, "", NULL);
    g_autoptr(JsonNode) root = text ? rn_json_parse(text, "", NULL, NULL) : NULL;
    JsonObject *json = rn_json_as_object(root);
    JsonArray *emitters = json ? rn_json_as_array(json_object_get_member(json, RN_KEY_EMITTERS)) : NULL;
    rn_vfx_clear(effect);
    effect->count = emitters ? MIN(json_array_get_length(emitters), RN_MAX_VFX_EMITTERS) : 0;
    effect->emitters = g_new0(RnVfxEmitter, effect->count);
    /* Not the world's, whose budget must not depend on when an effect is first asked for. */
    RnHeap heap;
    rn_heap_init(&heap, SCRATCH_BYTES);
    for (unsigned i = 0; i < effect->count; i++)
        read_emitter(&heap, rn_json_as_object(json_array_get_element(emitters, i)), &effect->emitters[i]);
    rn_heap_clear(&heap);
}

void rn_vfx_clear(RnVfx *effect) {
    for (unsigned i = 0; i < effect->count; i++) {
        g_free(effect->emitters[i].options.name);
        g_free(effect->emitters[i].options.image);
    }
    g_free(effect->emitters);
    *effect = (RnVfx){0};
}

double rn_vfx_length(const RnVfx *effect) {
    double length = 0;
    for (unsigned i = 0; i < effect->count; i++) {
        const RnVfxOptions *options = &effect->emitters[i].options;
        length = fmax(length, options->delay + options->duration + options->lifetime + options->lifetime_variation);
    }
    return length;
}
