/* What a brain's compiled code and the runtime agree on. docs/brains.md describes brains.
 *
 * A brain is a graph of the manifest, named by its path without ".json", that has two more keys:
 *
 *   "states": [ { "id": "k3f9", "name": "Idle", "parent": 0 } ]   numbered from 1, parents first; 0 is the machine
 *   "nodes":  [ ["guard.brain", "w7bb"] ]                         what traced code marks; not in a stripped game
 *
 * and handlers for these events, which nothing raises:
 *
 *   brain:decide  ()                               Runs once a tick. Its "traced" twin also marks what each node did.
 *   brain:ask     (state, forced) -> verdict, by   Travels to a state, or requests it.
 *   brain:body    () -> succeeded                  A task, or a part of a state. It can wait only if it has a "lane".
 *
 * The first two are decisions. No host function may run the VM, so a decision that starts or resumes a body is
 * suspended while the body runs, and goes on with its verdict. Only decisions may call these imports:
 *
 *   brain:start   (handler) -> verdict
 *   brain:resume  (lane) -> verdict           Running, at once, if the body's wait is not over.
 *   brain:cut     (lane) -> was running       Ends the lane's run, and cancels the timed action that it awaits.
 *   brain:heard   (name) -> bool              Whether that is this tick's behavior event.
 *   brain:roll    (weight) -> number          From above 0 to 1, tending higher with the weight; 0 for no weight.
 *   brain:head    (state)                     Tells guards where the machine would go.
 *   brain:leave   (reason)                    The change to that state is decided.
 *   brain:enter   (state), brain:exit (state)
 *   brain:mark    (node, verdict, state)
 */
#pragma once

#define RN_BRAIN_PREFIX "brain:"

/* The numbers are part of the format. */
typedef enum {
    RN_VERDICT_NONE,
    /* Of a tree's node, or a body. */
    RN_VERDICT_RUNNING,
    RN_VERDICT_SUCCEEDED,
    RN_VERDICT_FAILED,
    RN_VERDICT_ABORTED,
    /* Of a way out of a state. */
    RN_VERDICT_TAKEN,
    RN_VERDICT_NO_EVENT,
    RN_VERDICT_TOO_EARLY,
    RN_VERDICT_NO_TRIGGER,
    RN_VERDICT_NO_OUTCOME,
    RN_VERDICT_CONDITION_FAILS,
    RN_VERDICT_NO_WAY,
    /* The same, where some state is the cause. */
    RN_VERDICT_ALREADY_ACTIVE,
    RN_VERDICT_MINIMUM_TIME,
    RN_VERDICT_UNINTERRUPTIBLE,
    RN_VERDICT_CANNOT_LEAVE,
    RN_VERDICT_CANNOT_ENTER,
    RN_VERDICT_COUNT,
} RnVerdict;

/* Why a machine changed state. */
enum {
    RN_REASON_START,
    RN_REASON_TRAVEL,
    RN_REASON_REQUEST,
    RN_REASON_FIRST_TRANSITION, /* The others follow, in written order. */
};
