"""The pages in real Chromium. They are skipped where it or chromedriver is not on the PATH."""

import os
import shutil
from dataclasses import replace

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.trees import AWKWARD, chain, tree, written

MARKUP = "<img src=x onerror=alert(1)>👨\u200d👩\u200d👧&amp;"
EXAMPLE = tree(("SN", "cause", MARKUP, ("NN", "list", "甲，", "乙。")), MARKUP)


@pytest.fixture(scope="module")
def browser():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("install chromium and chromedriver to test the pages")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync disable-dev-shm-usage window-size=1200,800"
    for flag in flags.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


@pytest.fixture
def show(browser, tmp_path):
    def open_page(*documents):
        (tmp_path / "page.html").write_text(written("html", *documents), "utf-8")
        browser.get((tmp_path / "page.html").as_uri())

    return open_page


def find(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    return [element.text for element in find(browser, selector) if element.is_displayed()]


def hover(browser, element):
    webdriver.ActionChains(browser, duration=0).move_to_element(element).perform()


def test_text_stays_text_and_nothing_is_fetched(browser, show):
    show(EXAMPLE)
    assert texts(browser, ".text") == [EXAMPLE.text]
    assert not find(browser, "img")
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_hover_links_text_and_tree_within_one_document(browser, show):
    show(EXAMPLE, EXAMPLE)
    hover(browser, find(browser, ".row button")[1])
    assert texts(browser, ".text .lit") == ["甲，", "乙。"]
    hover(browser, find(browser, ".text span")[2])
    assert texts(browser, ".tree .lit bdi") == ["乙。"]


def test_subtrees_fold_and_remember(browser, show):
    show(EXAMPLE)
    root, inner = find(browser, ".row button")
    for button, rows in [(inner, 3), (root, 1), (root, 3), (find(browser, "header button")[1], 5)]:
        button.click()
        assert len(texts(browser, ".row")) == rows


def test_doubtful_labels_are_marked(browser, show):
    show(
        EXAMPLE.with_nodes(
            replace(n, confidence=c) for n, c in zip(EXAMPLE.nodes, [0.9, 0.3], strict=True)
        )
    )
    assert texts(browser, ".row.doubtful button") == ["list"]


def test_the_last_of_300_edus_is_brought_into_view(browser, show):
    show(chain(300))
    hover(browser, find(browser, ".text span")[-1])
    pane, (edu,) = find(browser, ".tree")[0].rect, find(browser, ".tree .lit bdi")
    assert pane["y"] < edu.rect["y"] < pane["y"] + pane["height"]
    assert pane["x"] < edu.rect["x"] < pane["x"] + pane["width"]


def test_the_comparison_marks_what_differs(browser, cdp, tmp_path):
    other = tree(("SN", "cause", MARKUP, ("NN", "contrast", "甲，", "乙。")), MARKUP)
    for name, document in [("gold", EXAMPLE), ("predicted", other)]:
        (tmp_path / name).write_text(written("json", document), "utf-8")
    cdp("score", tmp_path / "gold", tmp_path / "predicted", "--html", tmp_path / "page.html")
    browser.get((tmp_path / "page.html").as_uri())
    assert texts(browser, ".row.differs button") == ["joint", "contrast"]


def test_pasting_a_text_into_the_service(browser, service):
    browser.get(service)
    find(browser, "textarea")[0].send_keys(AWKWARD["xml-html-characters"])
    find(browser, "form button")[0].click()
    WebDriverWait(browser, 30).until(lambda _: find(browser, ".row"))
    assert texts(browser, ".text") == [AWKWARD["xml-html-characters"]]
