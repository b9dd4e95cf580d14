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


def test_only_a_wait_that_gave_up_gets_one_more_try():
    def verdict(*errors):
        tries = iter([*map(raising, errors), lambda: None])

        def test():
            next(tries)()
        return driver.verdict(test)
    assert verdict() == ("ok", "test")
    assert verdict(driver.GaveUp()) == ("ok", "test (second try)")
    assert verdict(driver.GaveUp(), driver.GaveUp()) == ("not ok", "test (second try)")
    assert verdict(AssertionError("It ended with status 99")) == ("not ok", "test")


driver.run_all(globals(), sys.argv[1:])
