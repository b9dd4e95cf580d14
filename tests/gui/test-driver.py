#!/usr/bin/python3
"""The driver must outlast widgets that go while it is looking at them."""
import sys
from types import SimpleNamespace

import driver
from tree import Tree


def raising(error):
    def fail(*arguments):
        raise error
    return fail


def test_a_wait_tries_again():
    tries = iter([raising(NotImplementedError()), raising(AttributeError()), lambda: "found"])
    assert driver.until(lambda: next(tries)(), "a widget") == "found"


def test_a_page_that_has_gone_is_not_found():
    window = SimpleNamespace(path="/window", app=SimpleNamespace(bus_name=""))
    page = SimpleNamespace(path="/page", queryComponent=raising(NotImplementedError()))
    tree = Tree(window)
    tree.widgets[page.path] = page
    assert tree.follow(window, [page.path]) is page
    tree.pages.add(page.path)
    assert tree.follow(window, [page.path]) is None


def test_a_page_that_has_lost_its_child_is_not_found():
    page = SimpleNamespace(path="/page", name="GtkStackPage", getChildAtIndex=lambda index: None)
    stack = type("Stack", (list,), {"path": "/stack", "app": SimpleNamespace(bus_name=""),
                                    "getChildAtIndex": list.__getitem__})([page])
    tree = Tree(stack)
    tree.children[stack.path] = ["/child"]
    assert tree.follow(stack, ["/child"]) is None


driver.run_tests([value for name, value in list(globals().items()) if name.startswith("test_")], sys.argv[1:])
