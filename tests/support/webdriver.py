"""What people do in a browser, in the calls that Selenium and Marionette have in common."""

import json
from contextlib import suppress

import pytest

from tests.support.site import eventually

# WebKit shows its driver no console, so each page is asked to keep its own errors.
_NOTE_ERRORS = """
const note = (error) => sessionStorage.setItem("script-error", `${location}: ${error}`);
window.onerror = note;
window.onunhandledrejection = (event) => note(event.reason);
"""
# Until its fonts have loaded, a page may still shift under a tap.
_FIND = """
if (document.readyState !== "complete" || document.fonts.status !== "loaded") return null;
return [...document.querySelectorAll({})].find(
  (each) => each.checkVisibility() && each.textContent.includes({})
) ?? null;
"""


class Page:
    def __init__(self, driver, goto, driver_error):
        self.driver = driver
        self.goto = goto
        self._driver_error = driver_error

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def script_error(self):
        """The last one in this tab, leaving out any from before a page was first searched."""
        return self.evaluate("sessionStorage.getItem('script-error')")

    def find(self, selector, text=""):
        """The first visible element that matches and holds the text, or None."""
        script = _NOTE_ERRORS + _FIND.format(json.dumps(selector), json.dumps(text))
        return self.driver.execute_script(script)

    def try_to_tap(self, selector, text=""):
        """Whether it was there to tap. It may be redrawn between being found and being tapped."""
        if element := self.find(selector, text):
            with suppress(self._driver_error):
                element.click()
                return True
        return False

    def wait_until(self, probe):
        try:
            eventually(probe)
        except AssertionError:
            pytest.fail(f"The page still says:\n{self.evaluate('document.body.innerText')}")

    def wait_for(self, selector, text=""):
        self.wait_until(lambda: self.find(selector, text))

    def press(self, words):
        self.wait_until(lambda: self.try_to_tap("button, a", words))
