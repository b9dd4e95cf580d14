#include "ui/values/declaration-kinds.h"

#include "runtime/schema/i18n.h"

const RnDeclarationLook rn_declaration_looks[RN_DECLARATION_MEMBER] = {
    [RN_DECLARATION_VARIABLE] = {N_("Variable"), N_("A value that each object with this graph keeps."),
                                 "rn-variable-symbolic", "variable"},
    [RN_DECLARATION_PROPERTY] = {N_("Property"), N_("A variable that each object can set in the inspector."),
                                 "document-properties-symbolic", "property"},
    [RN_DECLARATION_FUNCTION] = {N_("Function"), N_("Nodes that can be run from many places."), "rn-graph-symbolic",
                                 "myFunction", N_("Parameter"), N_("Add Parameter")},
    [RN_DECLARATION_MESSAGE] = {N_("Message"), N_("An event of your own, which any graph can send or hear."),
                                "mail-unread-symbolic", "myMessage", N_("Parameter"), N_("Add Parameter")},
    [RN_DECLARATION_RECORD] = {N_("Record"), N_("A type that holds several named values."), "view-list-symbolic",
                               "MyRecord", N_("Member"), N_("Add Member")},
    [RN_DECLARATION_ENUM] = {N_("Enum"), N_("A type that is one of a few named choices."), "view-list-bullet-symbolic",
                             "MyEnum", N_("Choice"), N_("Add Choice")},
};
