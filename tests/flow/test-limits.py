#!/usr/bin/env python3
"""Each limit of the language, just inside and just outside. Reports in TAP.

A function here makes a graph of some size, and gives it with what it prints. The cases are too large to keep as files.
"""
import json
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cases"))
from cases import Case  # noqa: E402
from tap import report  # noqa: E402

LIMITS = []


def limit(most, words=""):
    """`words` must be in the error. By default they are "limit" and the number."""
    return lambda make: LIMITS.append((make, most, words or f"limit {most}"))


def each(pattern, count, between=", "):
    return between.join(pattern.replace("#", str(i)) for i in range(1, count + 1))


def start(body):
    return f"var one = 1\non start {{ {body} }}\n"


def json_graph(nodes, wires):
    """The nodes come after an event called start, and may lead to a Print called say."""
    ends = [{"id": "start", "type": "on", "subject": "object.start"},
            {"id": "say", "type": "call", "subject": "Debug.print", "values": {"text": "done"}}]
    return {"nodes": ends + nodes, "wires": wires}


def run_chain(node, exit_pin, count):
    ids = [f"n{i}" for i in range(count)]
    wires = [[a, exit_pin, b, ">"] for a, b in zip(ids, ids[1:] + ["say"])]
    return json_graph([{"id": name, **node} for name in ids], [["start", ">then", ids[0], ">"], *wires])


@limit(100000)
def nodes_in_text(n):
    return start("one += 1\n" * (n - 3) + "print(one)"), n - 2


@limit(100000, "100000")
def nodes_in_json(n):
    return run_chain({"type": "rerouteRun"}, ">then", n - 2), "done"


@limit(200)
def nested_brackets(n):
    return start(f"print({'(' * (n - 2)}one{')' * (n - 2)})"), 1


@limit(200)
def nested_blocks(n):
    return start("repeat one { " * (n - 1) + "one += 1" + " }" * (n - 1) + "; print(one)"), 2


@limit(200)
def nested_loops(n):
    return run_chain({"type": "repeat", "values": {"count": 1}}, ">body", n), "done"


@limit(200)
def nested_types(n):
    return f"var deep: {'list<' * n}number{'>' * n}\n" + start("print(deep)"), "[]"


@limit(200)
def nested_list_values(n):
    return start("let v0 = one\n" + "".join(f"let v{i + 1} = [v{i}]\n" for i in range(n)) + f"print(v{n})"), \
        "[" * n + "1" + "]" * n


@limit(200)
def nested_records(n):
    records = "".join(f"record R{i} {{ a: {f'R{i - 1}' if i > 1 else 'number'} }}\n" for i in range(n, 0, -1))
    return records + start(f"print(R{n}())"), "".join(f"R{i}(a: " for i in range(n, 0, -1)) + "0" + ")" * n


@limit(1000)
def values_in_a_row(n):
    ids = [f"n{i}" for i in range(n)]
    nodes = [{"id": name, "type": "add", "values": {"b": 1}} for name in ids]
    wires = [[a, "value", b, "a"] for a, b in zip(ids, ids[1:])]
    return json_graph(nodes, [["start", ">then", "say", ">"], [ids[-1], "value", "say", "text"], *wires]), n


@limit(1000)
def values_in_a_row_in_text(n):
    return start(f"print({each('one', n, ' + ')})"), n


@limit(1000)
def list_pins(n):
    return start(f"let xs = [{each('one + #', n)}]; print(xs[{n - 1}])"), n + 1


@limit(1000)
def map_pins(n):
    entries = each('"k#": one + #', n)
    return start(f'let m = {{{entries}}}; print(m["k{n}"])'), n + 1


@limit(1000)
def text_pins(n):
    return start(f'print("{"{one}" * n}")'), "1" * n


@limit(1000)
def switch_pins(n):
    return start(f"switch one * {n} {{ {each('case # { print(#) }', n, ' ')} }}"), n


@limit(1000)
def sequence_pins(n):
    return start(f"sequence {'{ one += 1 } ' * (n - 1)} {{ print(one) }}"), n


@limit(1000)
def counted_pins_in_json(n):
    return run_chain({"type": "sequence", "count": n}, ">step1000", 1), "done"


@limit(32)
def parameters(n):
    function = f"function f({each('p#: number', n)}): number {{ return {each('p#', n, ' + ')} }}\n"
    return function + start(f"print(f({each('#', n)}))"), n * (n + 1) // 2


@limit(32)
def results(n):
    function = f"function f(): ({each('r#: vec2', n)}) {{ return {each('vec2(one, #)', n)} }}\n"
    return function + start(f"print(f().r{n})"), f"(1, {n})"


@limit(30)
def message_parameters(n):
    listener = f"on start {{ let (ok, who, {each('p#', n)}) = waitForAny(message m, [self]); print(p{n}) }}\n"
    return f"message m({each('p#: vec2', n)})\n" + listener + start(f"send m({each('vec2(one, #)', n)})"), f"(1, {n})"


@limit(200)
def record_members(n):
    return f"record R {{ {each('m#: vec2', n)} }}\n" + start(f"let r: R; r.m{n}.y = one; print(r.m{n})"), "(0, 1)"


@limit(10000)
def record_members_in_all(n):
    """A member of the outer record counts once for itself and 99 times for its own."""
    outer = [each("a#: Inner", n // 100), each("b#: number", n % 100)]
    records = f"record Inner {{ {each('m#: number', 99)} }}\nrecord Outer {{ {', '.join(outer)} }}\n"
    return records + start("let r: Outer; r.a100.m99 = one; print(r.a100.m99)"), 1


@limit(16000)
def remembered_values(n):
    """The text that is printed counts as one of them."""
    return start(each("let v# = one", n - 1, "\n") + "\n" + each("one += v#", n - 1, "\n") + "\nprint(one)"), n


@limit(1000)
def calls(n):
    function = "function down(n: number): number { if n == 1 { return 1 }; return 1 + down(n - 1) }\n"
    return function + start(f"print(down({n}))"), n


def tangle(depth):
    """Each Sequence reaches the next by both of its exits, which doubles the ways through."""
    graph = run_chain({"type": "sequence", "count": 3}, ">step1", depth)
    graph["wires"] += [[f"n{i}", ">step2", f"n{i + 1}", ">"] for i in range(depth - 1)]
    return graph


def case(graph, printed=None, refusal=None):
    files = {"main.flow": graph} if isinstance(graph, str) else {"main.flow.json": json.dumps(graph)}
    if refusal:
        return Case({"ticks": "1", "exit": "1", "stderr": refusal}, files, "")
    return Case({"ticks": "1"}, files, f"{printed}\n")


def main():
    cases = {
        "fixed list past the pins": case(start(f"let xs = [{each('#', 5000)}]; print(xs[4999 * one])"), 5000),
        "small tangle": case(tangle(4), "\n".join(["done"] * 8)),
        "vast tangle": case(tangle(60), refusal="limit tangled"),
    }
    for make, most, words in LIMITS:
        cases[f"{make.__name__} inside"] = case(*make(most))
        cases[f"{make.__name__} outside"] = case(make(most + 1)[0], refusal=words)
    return report(list(cases), map(Case.failure, cases.values()))


if __name__ == "__main__":
    sys.exit(main())
