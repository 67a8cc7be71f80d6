"""The pages in Firefox, which gives each local file its own storage. Playwright cannot drive Debian's build."""

import socket

import pytest
from browsing import installed
from conftest import write
from marionette_driver import By, Keys, Wait
from marionette_driver.marionette import Marionette

import alsel_spacy

SAVE_TO_CHOSEN_FOLDER = 2


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, downloads):
    binary = installed("firefox-esr", "firefox")
    workspace = tmp_path_factory.mktemp("firefox")
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": SAVE_TO_CHOSEN_FOLDER,
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,
        # Marionette would turn it off, and with it the separate storage that users have.
        "security.fileuri.strict_origin_policy": True,
    }
    driver = Marionette(
        bin=binary,
        port=free_port(),
        headless=True,
        prefs=preferences,
        workspace=str(workspace),
        gecko_log=str(workspace / "gecko.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=500, height=800)
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def address(learned, tmp_path):
    return write(tmp_path / "page.html", alsel_spacy.review_page(learned, "client")).as_uri()


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def tap(firefox, selector):
    target = find(firefox, selector)
    firefox.execute_script("arguments[0].scrollIntoView({ block: 'center' })", [target])
    finger = firefox.actions.sequence("pointer", "finger", {"pointerType": "touch"})
    finger.pointer_move(0, 0, origin=target).pointer_down().pointer_up().perform()


def expect_text(firefox, selector, text):
    Wait(firefox, timeout=10).until(lambda _: find(firefox, selector).text == text, message=f"{selector} is not {text}")


def test_tapped_decisions_outlast_a_reload_and_a_new_page(firefox, learned, address, downloads, tmp_path):
    firefox.navigate(address)
    find(firefox, "#search").send_keys("الأنهار")
    tap(firefox, ".sense .text")
    expect_text(firefox, "mark", "النهر")
    tap(firefox, "[aria-label='Accept river']")
    expect_text(firefox, "#unsaved", "1 not downloaded")
    firefox.refresh()
    expect_text(firefox, "h2", "نهر")
    expect_text(firefox, ".sense.accept .text", "river")
    write(tmp_path / "page.html", alsel_spacy.review_page(learned, "client"))
    firefox.refresh()
    tap(firefox, "#download")
    expect_text(firefox, "#unsaved", "")
    file = downloads / "client-glossary.csv"
    Wait(firefox, timeout=10).until(lambda _: file.exists() and '"نهر","river","accept"' in file.read_text("utf-8"))


def test_two_tabs_share_decisions_and_keep_what_is_typed(firefox, address):
    first = firefox.current_window_handle
    firefox.navigate(address)
    find(firefox, ".correct").click()
    find(firefox, "article input").send_keys("half")
    firefox.switch_to_window(firefox.open("tab")["handle"])
    firefox.navigate(address)
    tap(firefox, "[aria-label='Accept water']")
    expect_text(firefox, "#decided", "1")
    second = firefox.current_window_handle

    firefox.switch_to_window(first)
    expect_text(firefox, ".sense.accept .text", "water")
    firefox.get_active_element().send_keys(" done", Keys.ENTER)
    firefox.switch_to_window(second)
    expect_text(firefox, ".sense.accept .text", "half done")
    expect_text(firefox, "#decided", "2")


def test_a_tap_opens_the_alternatives_of_the_gloss(firefox, learned, tmp_path):
    html = f'<meta charset="utf-8">{alsel_spacy.gloss(learned("الملك"))}'
    firefox.navigate(write(tmp_path / "gloss.html", html).as_uri())
    tap(firefox, ".word")
    Wait(firefox, timeout=10).until(lambda _: "king" in find(firefox, "[role=tooltip]").text)
