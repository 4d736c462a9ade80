"""Works the timeline, the palette and the readouts of a driver.Window."""


def readout(window, name):
    """Waits until an instrument shows that figure."""
    return window.wait(lambda status: name in status["readouts"], name)["readouts"][name]


def command(window, text):
    """Runs the first entry that the command palette finds."""
    window.key("ctrl+k")
    window.wait(lambda status: status["typing"], "the palette")
    window.xdotool("type", "--delay", 1, "--", text)
    window.settle()
    window.key("Return")
    return window.wait(lambda status: not status["typing"] or status["dialog"], "the command")


def play_until(window, time):
    """From a pause to a pause, which comes at that time or later."""
    window.key("space")
    window.wait(lambda status: status["time"] >= time, f"{time} s")
    return window.key("space")


def scrub(window, time):
    """Clicks the timeline, which is exact to a pixel, or goes to a mark that is near."""
    first, last = window.settle()["readouts"]["timeline"]
    return window.click(window.control("timeline", (time - first) / (last - first)))
