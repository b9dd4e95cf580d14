/* Reading a skeleton's JSON into a draft, by the rules of members.h. Any node may be NULL, or of another kind than is
 * asked for. Numbers are within RN_RIG_LARGEST. */
#pragma once

#include "graph/import/rigs/draft.h"

/* Gives a new node, or NULL after failing the draft. */
JsonNode *rn_rig_draft_parse(RnRigDraft *self, GBytes *bytes, const char *path);

JsonNode *rn_loose_get(JsonNode *object, const char *key);
unsigned rn_loose_length(JsonNode *array);
JsonNode *rn_loose_at(JsonNode *array, unsigned index);
float rn_loose_to_number(RnRigDraft *self, JsonNode *node, float otherwise);
float rn_loose_number(RnRigDraft *self, JsonNode *object, const char *key, float otherwise);
bool rn_loose_flag(RnRigDraft *self, JsonNode *object, const char *key, bool otherwise);
const char *rn_loose_text(JsonNode *object, const char *key, const char *otherwise);

static inline float rn_loose_number_at(RnRigDraft *self, JsonNode *array, unsigned index) {
    return rn_loose_to_number(self, rn_loose_at(array, index), 0);
}

/* These go through an array's items and an object's members, until the draft fails. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare.
#define RN_EACH_ITEM(draft, item, array)                                                                    \
    for (JsonNode *item##_all = (array), *item, *item##_once = item##_all; item##_once; item##_once = NULL) \
        for (unsigned item##_index = 0; !(draft)->error && (item = rn_loose_at(item##_all, item##_index));  \
             item##_index++)
#define RN_EACH_MEMBER(draft, member, object) \
    for (RnJsonMember member = rn_json_members(rn_json_as_object(object)); !(draft)->error && rn_json_next(&member);)
// NOLINTEND(bugprone-macro-parentheses)
