"""A naive walker of trees and machines, written from docs/brains.md, for the compiler to be compared with.

Each node can spell itself as text, and tick itself for a Play. Tasks log as they start, end and are aborted.
"""
RUNNING, SUCCESS, FAILURE = "running", "success", "failure"


class Play:
    def __init__(self):
        self.tick, self.log, self.event, self.flag = 0, [], None, False


def spell_all(nodes):
    return "\n".join(node.spell() for node in nodes)


class Rhythm:
    """A condition that holds on some ticks of every few."""

    def __init__(self, period, phase, length):
        self.period, self.phase, self.length = period, phase, length

    def spell(self):
        return f"(Time.tick + {self.phase}) % {self.period} < {self.length}"

    def holds(self, play):
        return (play.tick + self.phase) % self.period < self.length


class Node:
    """`run` is given whether this is a new entry. `interrupt` is what to call before a task starts."""
    children, is_running = (), False

    def tick(self, play, interrupt):
        status = self.run(play, not self.is_running, interrupt)
        self.is_running = status == RUNNING
        return status

    def abort(self, play):
        if self.is_running:
            self.is_running = False
            self.abort_children(play)

    def abort_children(self, play):
        for child in self.children:
            child.abort(play)


class Check(Node):
    def __init__(self, rhythm):
        self.rhythm = rhythm

    def spell(self):
        return f"check {self.rhythm.spell()}"

    def run(self, play, is_new, interrupt):
        return SUCCESS if self.rhythm.holds(play) else FAILURE


class Receive(Node):
    def __init__(self, event):
        self.event = event

    def spell(self):
        return f'receive("{self.event}")'

    def run(self, play, is_new, interrupt):
        return SUCCESS if play.event == self.event else RUNNING


class Task(Node):
    def __init__(self, name, ticks, rhythm):
        self.name, self.ticks, self.rhythm = name, ticks, rhythm

    def spell(self):
        wait = f"waitTicks({self.ticks});" if self.ticks else ""
        return (f'task {{ log("+{self.name}"); {wait} log("-{self.name}"); return {self.rhythm.spell()} }}'
                f' aborted {{ log("!{self.name}") }}')

    def run(self, play, is_new, interrupt):
        if is_new:
            interrupt()
            play.log.append(f"+{self.name}@{play.tick}")
            self.end = play.tick + self.ticks
        if play.tick < self.end:
            return RUNNING
        play.log.append(f"-{self.name}@{play.tick}")
        return SUCCESS if self.rhythm.holds(play) else FAILURE

    def abort_children(self, play):
        play.log.append(f"!{self.name}@{play.tick}")


class Composite(Node):
    def __init__(self, word, children, arguments=""):
        self.word, self.children, self.arguments = word, children, arguments
        self.goes_on = FAILURE if word.lower().endswith("selector") else SUCCESS

    def spell(self):
        return f"{self.word}{self.arguments} {{\n{spell_all(self.children)}\n}}"

    def order(self, play):
        return list(self.children)

    def run(self, play, is_new, interrupt):
        if is_new:
            self.left = self.order(play)
        while self.left:
            status = self.left[0].tick(play, interrupt)
            if status != self.goes_on:
                return status
            self.left.pop(0)
        return self.goes_on


class Utility(Composite):
    def order(self, play):
        scores = [(child.score(play), child) for child in self.children]
        return [child for score, child in sorted(scores, key=lambda pair: -pair[0]) if score > 0]


class Score(Composite):
    def __init__(self, children, period):
        super().__init__("score", children, f"(Time.tick % {period})")
        self.period = period

    def score(self, play):
        return play.tick % self.period


class Reactive(Composite):
    def run(self, play, is_new, interrupt):
        for index, child in enumerate(self.children):
            def abort_later():
                for later in self.children[index + 1:]:
                    later.abort(play)

            def before_task():
                if self.word == "reactiveSelector":
                    abort_later()
                interrupt()
            status = child.tick(play, before_task)
            if status != self.goes_on:
                abort_later()
                return status
        return self.goes_on


class Parallel(Composite):
    def __init__(self, children, success, failure):
        super().__init__("parallel", children, f'(success: "{success}", failure: "{failure}")')
        self.needed = {SUCCESS: 1 if success == "one" else len(children),
                       FAILURE: 1 if failure == "one" else len(children)}

    def run(self, play, is_new, interrupt):
        if is_new:
            self.statuses = [RUNNING] * len(self.children)
        for index, child in enumerate(self.children):
            if self.statuses[index] == RUNNING:
                status = self.statuses[index] = child.tick(play, interrupt)
                if status != RUNNING and self.statuses.count(status) >= self.needed[status]:
                    self.abort_children(play)
                    return status
        return RUNNING if RUNNING in self.statuses else FAILURE


class Decorator(Node):
    """`value` is a count, a number of ticks, a probability or an outcome, as the word needs."""

    def __init__(self, word, children, value=None):
        self.word, self.value, self.ready_at = word, value, 0
        self.children = [Composite("sequence", children)]

    def spell(self):
        value = {"until": f'("{self.value}")'}.get(self.word, "" if self.value is None else f"({self.value})")
        if self.word in ("cooldown", "timeLimit", "delay"):
            value = f"({self.value} / 60)"
        return f"{self.word}{value} {{\n{spell_all(self.children[0].children)}\n}}"

    def run(self, play, is_new, interrupt):
        if is_new:
            self.began, self.passes = play.tick, 0
            if play.tick < self.ready_at or (self.word == "chance" and self.value == 0):
                return FAILURE
        elif self.word == "timeLimit" and play.tick >= self.began + self.value:
            self.abort_children(play)
            return FAILURE
        if self.word == "delay" and play.tick < self.began + self.value:
            return RUNNING
        status = self.children[0].tick(play, interrupt)
        if status == RUNNING:
            return status
        if self.word == "cooldown":
            self.ready_at = play.tick + self.value
        if self.word == "until":
            return SUCCESS if status == self.value else RUNNING
        if status == {"repeat": SUCCESS, "retry": FAILURE}.get(self.word):
            self.passes += 1
            if self.value == 0:
                return RUNNING
            return status if self.passes == self.value else self.run(play, False, interrupt)
        swapped = FAILURE if status == SUCCESS else SUCCESS
        return {"invert": swapped, "succeed": SUCCESS, "fail": FAILURE}.get(self.word, status)


class Tree(Composite):
    def __init__(self, children):
        super().__init__("tree", children)

    def think(self, play):
        return self.tick(play, lambda: None)


class Transition:
    def __init__(self, target, event, after, trigger, outcome, when):
        self.target, self.event, self.after, self.trigger, self.outcome, self.when = (
            target, event, after, trigger, outcome, when)

    def spell(self):
        return " ".join(filter(None, [
            f"to {self.target.name}", self.event and f'on "{self.event}"', self.after and f"after {self.after} / 60",
            self.trigger and "trigger flag", self.outcome and f'outcome "{self.outcome}"',
            self.when and f"when {self.when.spell()}"]))

    def is_met(self, play, state):
        outcomes = {"finished": (SUCCESS, FAILURE)}.get(self.outcome, (self.outcome,))
        return ((not self.event or play.event == self.event) and play.tick >= state.entered + self.after
                and (not self.trigger or play.flag) and (not self.outcome or state.outcome in outcomes)
                and (not self.when or self.when.holds(play)))


class State:
    def __init__(self, name, parent, wait=0, tree=None, least=0, interruptible=True, can_enter=None, can_leave=None):
        self.name, self.parent, self.wait, self.tree = name, parent, wait, tree
        self.least, self.interruptible, self.can_enter, self.can_leave = least, interruptible, can_enter, can_leave
        self.children, self.transitions, self.entered, self.outcome, self.end = [], [], 0, None, None

    def spell(self):
        guards = ", ".join(filter(None, [
            self.least and f"minTime: {self.least} / 60", not self.interruptible and "interruptible: false",
            self.can_enter and f"canEnter: {self.can_enter.spell()}",
            self.can_leave and f"canLeave: {self.can_leave.spell()}"]))
        wait = f'waitTicks({self.wait}); log("={self.name}")' if self.wait else ""
        return (f'state {self.name}({guards}) {{\nenter {{ log("+{self.name}"); {wait} }}\n'
                f'tick {{ log(".{self.name}") }} exit {{ log("-{self.name}") }}\n'
                f"{spell_all([*filter(None, [self.tree]), *self.transitions, *self.children])}\n}}")

    def path(self):
        return self.parent.path() + [self] if self.parent else []

    def enter(self, play):
        play.log.append(f"+{self.name}@{play.tick}")
        self.entered, self.end = play.tick, play.tick + self.wait if self.wait else None
        self.outcome = None if self.wait or self.tree else SUCCESS

    def go_on(self, play, has_changed):
        if self.end is not None and play.tick >= self.end:
            play.log.append(f"={self.name}@{play.tick}")
            self.end, self.outcome = None, self.outcome if self.tree else SUCCESS
        if not has_changed:
            play.log.append(f".{self.name}@{play.tick}")
        if self.tree:
            self.outcome = self.tree.think(play)


class Machine(State):
    def __init__(self):
        super().__init__("", None)
        self.active = []

    def spell(self):
        ways = "\n".join(f"any {transition.spell()}" for transition in self.transitions)
        return f"machine {{\n{spell_all(self.children)}\n{ways}\n}}"

    def plan(self, target):
        """The states that a change would leave, innermost first, and those that it would enter."""
        kept = [state for state in self.active if state in target.path()[:-1]]
        while target.children:
            target = target.children[0]
        return self.active[len(kept):][::-1], target.path()[len(kept):]

    def is_allowed(self, play, source, target):
        if source is self and (target in self.active or not all(state.interruptible for state in self.active)):
            return False
        leaving, entering = self.plan(target)
        guards = [state.can_leave for state in leaving] + [state.can_enter for state in entering]
        return (all(play.tick >= state.entered + state.least for state in leaving)
                and all(guard.holds(play) for guard in guards if guard))

    def change(self, play, target):
        leaving, entering = self.plan(target)
        for state in leaving:
            if state.tree:
                state.tree.abort(play)
        play.log += [f"-{state.name}@{play.tick}" for state in leaving]
        for state in entering:
            state.enter(play)
        self.active, self.entered = entering[-1].path(), play.tick

    def choose(self, play):
        for source in [self, *self.active[::-1]]:
            for way in source.transitions:
                if way.is_met(play, source) and self.is_allowed(play, source, way.target):
                    play.flag = play.flag and not way.trigger
                    return way.target
        return None

    def think(self, play):
        target = self.choose(play) if self.active else self
        if target:
            self.change(play, target)
        for state in self.active:
            state.go_on(play, target is not None)
