/* Intrusive circular lists. An item can leave its list without knowing which one it is in, and nothing allocates. A
 * list's head, like an item that is in no list, links to itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct RnLink RnLink;

struct RnLink {
    RnLink *next, *previous;
};

/* The struct of type `type` whose `member` is at `pointer`. */
#define RN_CONTAINER(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* The body may remove `link`, but no other item. */
#define RN_FOR_EACH(link, list)                                                  \
    for (RnLink *link = (list)->next, *link##_next = link->next; link != (list); \
         link = link##_next, link##_next = link->next)

static inline void rn_link_init(RnLink *link) {
    link->next = link->previous = link;
}

/* Whether a list is empty, or an item is in no list. */
static inline bool rn_link_is_alone(const RnLink *link) {
    return link->next == link;
}

static inline void rn_link_append(RnLink *list, RnLink *link) {
    link->next = list;
    link->previous = list->previous;
    list->previous->next = link;
    list->previous = link;
}

static inline void rn_link_remove(RnLink *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    rn_link_init(link);
}

/* Moves every item of `from` to the front of `to`, keeping their order. */
static inline void rn_link_prepend_all(RnLink *to, RnLink *from) {
    if (rn_link_is_alone(from))
        return;
    from->previous->next = to->next;
    to->next->previous = from->previous;
    to->next = from->next;
    to->next->previous = to;
    rn_link_init(from);
}
