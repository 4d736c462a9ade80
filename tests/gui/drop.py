"""Drops a file on a window as a file manager does, by X11's XDND protocol. It is run as a
program, `drop.py WINDOW FILE`, on the display that its environment names."""
import sys
from ctypes import CDLL, c_long, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
Event = c_long * 24  # each member of the events used here takes one word

x11 = CDLL("libX11.so.6")
x11.XOpenDisplay.restype = c_void_p
display = c_void_p(x11.XOpenDisplay(None))
target, uri = int(sys.argv[1]), Path(sys.argv[2]).as_uri().encode() + b"\r\n"


def call(name, *arguments):
    words = [c_long(each) if isinstance(each, int) else each for each in arguments]
    return getattr(x11, name)(display, *words)


def atom(name):
    return call("XInternAtom", name.encode(), 0)


def send(window, kind, *members):
    call("XSendEvent", window, 0, 0, Event(kind, 0, 0, 0, window, *members))
    call("XSync", 0)


source = call("XCreateSimpleWindow", call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
call("XSetSelectionOwner", atom("XdndSelection"), source, 0)
send(target, CLIENT_MESSAGE, atom("XdndEnter"), 32, source, 5 << 24, atom("text/uri-list"))
send(target, CLIENT_MESSAGE, atom("XdndPosition"), 32, source, 0, 0, 0, atom("XdndActionCopy"))
send(target, CLIENT_MESSAGE, atom("XdndDrop"), 32, source)
event = Event()
while not (event[0] & 0xFF == CLIENT_MESSAGE and event[5] == atom("XdndFinished")):
    call("XNextEvent", event)
    if event[0] & 0xFF == SELECTION_REQUEST:
        requestor, selection, kind, where, time = event[5:10]
        call("XChangeProperty", requestor, where, kind, 8, 0, uri, len(uri))
        send(requestor, SELECTION_NOTIFY, selection, kind, where, time)
