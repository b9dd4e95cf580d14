"""Searches a program's widgets quickly.

pyatspi takes several round trips for each widget, and a window has over a thousand. GTK tells of all of them in one
call, but only of those that it has been asked about, hidden ones too, and in no order. So this asks for the children of
just those widgets whose part of that answer has changed, and turns only what it finds into pyatspi's objects.
"""
import collections
import functools
import time

import pyatspi
from gi.repository import Gio, GLib

FRESH_SECONDS = 0.04  # Less than the pause between the tries of a wait.

Item = collections.namedtuple("Item", "parent index child_count name states")


@functools.cache
def bus():
    address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus",
                                                               "GetAddress", None, None, 0, -1).unpack()
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def path_in(reference):
    return reference.get_child_value(1).get_string()


def parts(variant):
    return map(variant.get_child_value, range(variant.n_children()))


@functools.lru_cache(maxsize=20000)
def read_item(data, kind):
    """Unpacking is what takes the time, and few items change."""
    part = GLib.Variant.new_from_bytes(GLib.VariantType(kind), GLib.Bytes(data), True).get_child_value
    return path_in(part(0)), Item(path_in(part(2)), part(3).get_int32(), part(4).get_int32(), part(6).get_string(),
                                  part(9).get_child_value(0).get_uint32())


class Tree:
    def __init__(self, application):
        self.application, self.owner = application, application.app.bus_name
        self.items, self.children, self.signs = {}, {}, {}
        self.widgets, self.pages = {application.path: application}, set()
        self.fresh_until = 0

    def expire(self):
        self.fresh_until = 0

    def ask_for_children(self, paths):
        """All the calls are under way at once."""
        context, answers = GLib.MainContext(), {}

        def take(connection, result, path):
            try:
                answers[path] = list(map(path_in, parts(connection.call_finish(result).get_child_value(0))))
            except GLib.Error:
                answers[path] = []
        context.push_thread_default()
        for path in paths:
            bus().call(self.owner, path, "org.a11y.atspi.Accessible", "GetChildren", None, None, 0, -1, None, take,
                       path)
        while len(answers) < len(paths):
            context.iteration(True)
        context.pop_thread_default()
        self.children.update(answers)

    def read_items(self):
        """Gives what is known of each widget's children."""
        answer = bus().call_sync(self.owner, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems", None, None, 0,
                                 -1).get_child_value(0)
        kind = answer.get_type_string()[1:]
        self.items = dict(read_item(each.get_data_as_bytes().get_data(), kind) for each in parts(answer))
        signs = {path: {item.child_count} for path, item in self.items.items()}
        for path, item in self.items.items():
            signs.get(item.parent, set()).add((path, item.index, item.states >> int(pyatspi.STATE_VISIBLE) & 1))
        return signs

    def refresh(self):
        signs = self.read_items()
        stale = {path for path, sign in signs.items() if sign != self.signs.get(path)} | {self.application.path}
        self.signs, has_grown = signs, False
        while stale:
            self.ask_for_children(stale)
            stale = {child for path in stale for child in self.children[path] if child not in signs}
            has_grown |= bool(stale)
        if has_grown:
            self.read_items()

    def below(self, path, way=()):
        """Gives the way down to each descendant, as paths."""
        for child in self.children.get(path, ()):
            if child in self.items:
                yield (*way, child)
                yield from self.below(child, (*way, child))

    def resolve(self, parent, path):
        """Asked for one child, a stack gives the page that holds it."""
        if path not in self.widgets:
            likely = parent.getChildAtIndex(self.children[parent.path].index(path))
            for child in [likely] if likely is not None and likely.path == path else parent:
                if child is not None and child.path != path and child.name == "GtkStackPage":
                    if (child := child.getChildAtIndex(0)) is not None:
                        self.pages.add(child.path)
                if child is not None:
                    self.widgets[child.path] = child
        return self.widgets.get(path)

    def is_hidden_page(self, widget):
        """A stack's other pages are in the tree too. One that has never shown has no size."""
        return widget.path in self.pages and widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS).width == 0

    def follow(self, widget, way):
        """Gives None if a widget on the way has gone since the tree was read."""
        for path in way:
            try:
                widget = self.resolve(widget, path)
                if widget is None or self.is_hidden_page(widget):
                    return None
            except (GLib.Error, IndexError, NotImplementedError, ValueError):
                return None
        return widget

    def search(self, accepts_name, within):
        """A reading is most of what a window test costs, so searches that follow one another at once share one."""
        if time.monotonic() > self.fresh_until:
            self.refresh()
            self.fresh_until = time.monotonic() + FRESH_SECONDS
        ways = [way for way in self.below(within.path) if accepts_name(self.items[way[-1]].name)]
        return (widget for way in ways if (widget := self.follow(within, way)) is not None)

    def holds(self, widget, state):
        """Whether it or a descendant was in a state at the latest search."""
        paths = [widget.path, *(way[-1] for way in self.below(widget.path))]
        return any(self.items[path].states >> int(state) & 1 for path in paths)
