"""Chromium and Firefox, driven through the drivers on PATH. Nothing is downloaded."""

import os
import shutil

import pytest

# The names that each browser's program goes by, and its driver.
PROGRAMS = {
    "chromium": (("chromium", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
DESKTOP, PHONE = (1280, 800), (375, 700)
_CHROMIUM_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"),
)
# Whether nothing covers the element's middle, and all of it is inside the window.
_IS_IN_SIGHT = """
const box = arguments[0].getBoundingClientRect();
const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
return arguments[0].contains(top)
  && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
"""


def absent(reason):
    """Skip the test, or fail it where the browsers are meant to be there."""
    (pytest.fail if os.environ.get("PYTEST_SKILLS_NEED_BROWSERS") else pytest.skip)(reason)


class Browser:
    def __init__(self, name, scheme):
        names, driver_name = PROGRAMS[name]
        program, driver = (
            next(filter(None, map(shutil.which, names)), None),
            shutil.which(driver_name),
        )
        if not (program and driver):
            absent(f"needs {names[0]} and {driver_name} on PATH")
        webdriver = pytest.importorskip("selenium.webdriver", reason="needs Selenium")
        options = webdriver.ChromeOptions() if name == "chromium" else webdriver.FirefoxOptions()
        options.binary_location, options.enable_bidi = program, True
        if name == "chromium":
            is_root = hasattr(os, "geteuid") and os.geteuid() == 0
            for flag in (*_CHROMIUM_FLAGS, *["--no-sandbox"] * is_root):
                options.add_argument(flag)
            self.driver = webdriver.Chrome(options, webdriver.ChromeService(driver))
            feature = {"name": "prefers-color-scheme", "value": scheme}
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})
        else:
            options.add_argument("--headless")
            preference = "layout.css.prefers-color-scheme.content-override"
            options.set_preference(preference, ("dark", "light").index(scheme))
            self.driver = webdriver.Firefox(options, webdriver.FirefoxService(driver))
        self.keys = webdriver.Keys
        self._actions = webdriver.ActionChains

    def open(self, file, size=DESKTOP):
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle,
            viewport={"width": size[0], "height": size[1]},
        )
        self.driver.get(file.as_uri())

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def click(self, selector):
        element = self.one(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def press(self, *names):
        keys = (getattr(self.keys, name) for name in names)
        self._actions(self.driver).send_keys(*keys).perform()

    def type(self, selector, text):
        """Replace the text of an input."""
        field = self.one(selector)
        field.send_keys(self.keys.CONTROL, "a")
        field.send_keys(text)

    def texts(self, selector):
        """Return the text of each match that is not hidden."""
        script = "return [...document.querySelectorAll(arguments[0])]"
        return self.run(
            f"{script}.filter(e => e.checkVisibility()).map(e => e.innerText)", selector
        )

    def is_in_sight(self, selector):
        return self.run(_IS_IN_SIGHT, self.one(selector))
