#include "runtime/interface/locale.h"

#include "runtime/schema/json.h"
#include "runtime/schema/languages.h"
#include "runtime/world/state.h"

enum {
    BASE_SIZE = 4 /* Of “pt” or “fil”, with its end. */
};

JsonObject *rn_locale_languages(const RnWorld *world) {
    return rn_json_as_object(rn_program_setting(&world->program, RN_MANIFEST_TRANSLATIONS));
}

const char *rn_locale_starting(const RnWorld *world) {
    return rn_json_as_string(rn_program_setting(&world->program, RN_MANIFEST_LANGUAGE)) ?: "";
}

const char *rn_locale_current(const RnWorld *world) {
    return ((const RnLocale *)rn_world_service(world, &rn_locale_service))->language ?: rn_locale_starting(world);
}

const char *rn_locale_match(const RnWorld *world, const char *code) {
    g_autofree char *wanted = code ? rn_language_clean(code) : NULL;
    size_t base = wanted ? strcspn(wanted, "-") : 0;
    const char *nearest = NULL;
    for (RnJsonMember language = rn_json_members(rn_locale_languages(world)); wanted && rn_json_next(&language);) {
        if (g_str_equal(language.key, wanted))
            return language.key;
        if (strcspn(language.key, "-") == base && strncmp(language.key, wanted, base) == 0 &&
            (!nearest || !language.key[base]))
            nearest = language.key;
    }
    return nearest;
}

const char *rn_locale_find(const RnWorld *world, const char *language, const char *key) {
    JsonObject *languages = rn_locale_languages(world);
    char base[BASE_SIZE];
    g_strlcpy(base, language, MIN(strcspn(language, "-") + 1, sizeof base));
    for (const char *const *name = RN_CHOICES(language, base, rn_locale_starting(world)); languages && *name; name++) {
        JsonObject *texts = rn_json_as_object(json_object_get_member(languages, *name));
        const char *text = texts ? rn_json_as_string(json_object_get_member(texts, key)) : NULL;
        if (text)
            return text;
    }
    return NULL;
}

const char *rn_locale_lookup(const RnWorld *world, const char *key) {
    return rn_locale_find(world, rn_locale_current(world), key) ?: key;
}
