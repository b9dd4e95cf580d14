#include "tests/scenes/print-field.h"

#include "runtime/world/fields.h"
#include "runtime/world/state.h"

static const char *name_object(void *world, RnHandle handle) {
    const RnObject *object = rn_world_find_object(world, handle);
    return object ? rn_object_name(object) : NULL;
}

char *print_field(RnWorld *world, const char *id, const char *component, const char *field) {
    RnObject *object = g_hash_table_lookup(world->scene.objects_by_id, id);
    if (!rn_object_exists(object))
        return NULL;
    RnText *label = NULL;
    RnComponentType *type =
        component ? rn_components_parse(world, component, strlen(component), &label) : world->object_type;
    void *holder = !component ? (void *)object : type ? rn_object_find_component(object, type, label) : NULL;
    rn_release(&world->heap, label);
    const RnField *found = holder ? rn_descriptor_find_field(type->descriptor, field) : NULL;
    if (!found)
        return NULL;
    RnValue value = rn_parameter_publish(&world->heap, &found->about, rn_field_read(type, found, holder));
    RnPrinter printer;
    rn_printer_init(&printer, &world->heap, name_object, world);
    rn_printer_add_value(&printer, found->about.type, value);
    RnText *text = rn_printer_finish(&printer);
    char *printed = g_strdup(rn_text_string(text));
    rn_release(&world->heap, text);
    rn_value_release(&world->heap, found->about.type, value);
    return printed;
}
