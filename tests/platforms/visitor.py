"""Using the page through Selenium, with real clicks and an ear for script errors."""

import re
import time

from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.walking import LINKS

PATIENCE = 120
"""Seconds."""
BETWEEN_PRESSES = 0.75
"""Any sooner, and the page may take a press for a slip of the finger."""
PLAYABLE = ".hand [aria-disabled=false]"
MOVING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.MoveTargetOutOfBoundsException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)

# WebKit's driver has no log, so the page keeps one.
LISTEN = """
const heard = (window.heard = []);
addEventListener("error", (e) => heard.push(e.message ?? `lost ${e.target.outerHTML}`), true);
addEventListener("unhandledrejection", (e) => heard.push(String(e.reason)));
addEventListener("securitypolicyviolation", (e) => heard.push(e.violatedDirective));
console.error = (...words) => heard.push(words.join(" "));
const [refusals, send] = [(window.refusals = new Set([""])), fetch];
window.fetch = async (...request) => {
  const answer = await send(...request);
  if (!answer.ok && answer.status < 500) refusals.add((await answer.clone().json()).error);
  return answer;
};
"""
# The page catches some errors itself, and shows them as it does the server's polite refusals.
FAULTS = """
const shown = document.querySelectorAll(".mishap, .notice.bad, .toast.bad, #offline");
const words = [...shown].map((part) => part.textContent);
return [...window.heard, ...words.filter((text) => !window.refusals.has(text))];
"""
PROMPT = """
const felt = document.querySelector("[data-ask]:not([data-ask=wait])");
return felt && [felt.dataset.ask, felt.dataset.version];
"""
GO = """
window.left = document.querySelector("#pages > *");
if (location.hash === arguments[0]) dispatchEvent(new HashChangeEvent("hashchange"));
else location.hash = arguments[0];
"""
# The page sets the focus on a heading, or a field, once it is drawn.
DRAWN = """
const root = document.querySelector("#pages > *");
if (root === window.left) return false;
return Boolean(root?.querySelector("h1")) && document.activeElement !== root;
"""


class Visitor:
    def __init__(self, browser, url, pictures):
        self.browser, self.url, self.pictures = browser, url, pictures

    def arrive(self):
        self.browser.get(self.url)
        self.browser.execute_script(LISTEN)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        """Not Selenium's `text`, from which WebKit drops whatever may be clipped."""
        script = "return document.querySelector(arguments[0])?.innerText"
        return self.wait(lambda: self.browser.execute_script(script, selector))

    def wait(self, found, seconds=PATIENCE):
        """What `found` gives as soon as it is true. Any fault of the page ends the test."""

        def look(browser):
            result = found()
            faults = browser.execute_script(FAULTS)
            assert not faults, f"{browser.current_url}: {faults}"
            return result

        return WebDriverWait(self.browser, seconds, 0.1, MOVING).until(look)

    def repeat(self, act, found):
        """Act until it has had its effect, as a person does whose tap was not taken."""

        def attempt():
            time.sleep(BETWEEN_PRESSES)
            if not found():
                act()
            try:
                return self.wait(found, 3)
            except exceptions.TimeoutException:
                return None

        return self.wait(attempt)

    def press(self, name):
        """The last button of that name, since a dialog comes after what it covers."""
        path = f"(//button[normalize-space()='{name}'])[last()]"
        self.browser.find_element(By.XPATH, path).click()

    def fill(self, label, text):
        path = f"//label[contains(., '{label}')]//input"
        self.wait(lambda: self.browser.find_element(By.XPATH, path)).send_keys(text)

    def prompt(self):
        return self.browser.execute_script(PROMPT)

    def move(self):
        """Answer what is asked, and give what is asked next."""
        before = self.wait(self.prompt)

        def answer():
            if self.prompt() != before:
                return
            (main,) = self.all("#main")
            if before[0] == "play":
                self._press_card(0)
                return
            if before[0] == "toss" and main.get_dom_attribute("aria-disabled") == "true":
                for place in (0, -1):
                    self._press_card(place)
                    time.sleep(BETWEEN_PRESSES)
            main.click()

        self.repeat(answer, lambda: self.prompt() not in (None, before))
        return self.wait(self.prompt)[0]

    def _press_card(self, place):
        if cards := self.all(PLAYABLE):
            # Near the edge, since a neighbour may overlap the middle.
            aside = -cards[place].size["width"] // 3
            chain = ActionChains(self.browser, duration=0)
            chain.move_to_element_with_offset(cards[place], aside, 0).click().perform()

    def open(self, address):
        """Go to a page, and give the addresses of its links."""
        self.browser.execute_script(GO, address)
        self.wait(lambda: self.browser.execute_script(DRAWN))
        return self.browser.execute_script(f"return {LINKS}")

    def picture(self, name):
        name = "-".join(re.findall("[a-z]+", name))
        self.browser.save_screenshot(self.pictures / f"{name}.png")
