"""The main journeys, in Chromium."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from distsim.synonyms.decisions import read_decisions
from support.processes import require_program
from support.servers import start_server

CHROMIUM_FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""
TIMEOUT_MILLISECONDS = 90_000

# Returns the text of each element whose contrast with its background is below 4.5, as WCAG defines it.
FIND_LOW_CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const getLuminance = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const channels = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => value / 255);
    const [r, g, b] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const getBackgrounds = (e) =>
    e ? [...getBackgrounds(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  const getRatio = (e) => getLuminance([getComputedStyle(e).color]) / getLuminance(getBackgrounds(e));
  return [...document.querySelectorAll("body :not(svg *, :disabled, :disabled *)")]
    .filter((e) => [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .filter((e) => Math.max(getRatio(e), 1 / getRatio(e)) < 4.5)
    .map((e) => e.textContent);
}"""


@pytest.fixture(scope="module")
def browser():
    executable = require_program(
        shutil.which("chromium") or shutil.which("chromium-browser"), "requires chromium"
    )
    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS.split())


@pytest.fixture(scope="module")
def server_url(browser, built_database):
    with start_server(built_database, built_database.with_name("browser.tsv")) as (_, url):
        yield url


@pytest.fixture
def open_page(browser, server_url):
    """Open a page. A script error, a blocked resource or a request to another host fails the test."""
    errors, hosts = [], set()

    def open_path(path, **options):
        page = browser.new_page(base_url=server_url, **{"locale": "en"} | options)
        page.set_default_timeout(TIMEOUT_MILLISECONDS)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
        page.goto(path)
        return page

    yield open_path
    for context in browser.contexts:
        context.close()
    assert (errors, hosts) == ([], {urlsplit(server_url).netloc})


def test_search_neighbour_difference_sentence_and_back(open_page):
    page = open_page("/")
    page.get_by_role("combobox").fill("つる")
    expect(page.get_by_role("option").first).to_have_text(re.compile("鶴|吊る"))
    page.get_by_role("combobox").fill("つ")
    page.get_by_role("option", name="鶴").click()
    expect(page.locator("h1")).to_have_text("鶴")
    expect(page.locator(".sense")).to_have_count(2)

    page.locator(".sense").get_by_role("link", name="鳩").click()
    expect(page.locator("h1")).to_have_text("鶴/鳩")
    page.get_by_role("link", name="鳴く").click()
    drawer = page.get_by_role("dialog")
    expect(drawer.locator(".sentence")).to_have_text(["鶴が鳴く。", "鳩が鳴く。"])
    expect(page).to_have_url(re.compile("/examples"))

    page.go_back()
    expect(drawer).to_be_hidden()
    page.go_forward()
    expect(drawer).to_be_visible()
    page.reload()
    expect(page.locator("main .sentence")).to_have_count(2)
    page.go_back()
    expect(page.locator("h1")).to_have_text("鶴/鳩")
    page.go_back()
    page.locator(".sense-map a", has_text="重機").click()
    expect(page.locator("h1")).to_have_text("鶴/重機")


def test_keyboard_reaches_a_word_and_its_sentences(open_page):
    page = open_page("/word?q=鶴")
    page.keyboard.press("/")
    page.keyboard.type("重")
    expect(page.get_by_role("option")).to_have_text(["重機"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("重機")
    page.wait_for_load_state()
    link = page.locator(".sketch").get_by_role("link", name="動かす")
    link.press("Enter")
    expect(page.get_by_role("dialog").locator("mark")).to_have_text(["重機", "動かす"])
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("/word"))
    expect(link).to_be_focused()


def test_review_by_key(open_page, built_database):
    page, path = open_page("/review"), built_database.with_name("browser.tsv")

    def get_pair():
        return tuple(page.locator(".candidate h2").text_content().split("/"))

    def press_key(key):
        with page.expect_navigation():
            page.keyboard.press(key)
        return get_pair()

    first = get_pair()
    second = press_key("a")
    expect(page.get_by_role("status")).to_have_text(f"Accepted and saved: {first[0]} / {first[1]}")
    third = press_key("s")
    press_key("r")
    assert read_decisions(path) == {first: "accept", third: "reject"}
    assert press_key("u") == third != second
    assert read_decisions(path) == {first: "accept"}
    with page.expect_download() as download:
        page.get_by_role("link", name="solr").click()
    assert all(word in download.value.path().read_text() for word in first)


def test_pairs_follow_the_controls(open_page):
    page = open_page("/pairs")
    expect(page.get_by_text("No pair meets these thresholds")).to_be_visible()
    page.get_by_label("Particles").select_option("4")
    page.get_by_label("β").fill("0")
    page.get_by_label("Minimum contexts").fill("1")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".listing tbody tr").first).to_contain_text("1.000")
    page.locator(".listing a").first.click()
    expect(page.locator(".facts")).to_contain_text("Score 1.000 (simpson-jaccard)")


def test_language_and_theme_are_remembered(open_page):
    page = open_page("/word?q=鶴")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.get_by_role("link", name="日本語").click()
    expect(page.locator("h2").first).to_have_text("語義ごとの類語")
    page.goto("/")
    expect(page.get_by_role("button", name="検索")).to_be_visible()
    expect(page.locator("html")).to_have_css("background-color", "rgb(20, 22, 26)")


@pytest.mark.parametrize(("color_scheme", "locale"), [("light", "en"), ("dark", "ja")])
def test_every_view_fits_a_phone_and_has_enough_contrast(open_page, color_scheme, locale):
    page = open_page("/", viewport={"width": 320, "height": 640}, color_scheme=color_scheme, locale=locale)
    paths = ["/", "/word?q=鶴", "/word?q=からす", "/compare?a=鶴&b=重機", "/examples?q=鳩", "/review"]
    for path in [*paths, "/pairs?particles=4&beta=0&min_contexts=1&top=100"]:
        page.goto(path)
        expect(page.locator("#pending")).to_have_count(0)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 320, path
        assert page.evaluate(FIND_LOW_CONTRAST) == [], path
