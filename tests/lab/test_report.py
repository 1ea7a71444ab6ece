import shutil
import subprocess
import sys

import cv2
import pytest

from assistreader.captures.presses import Press
from assistreader.errors import AssistReaderError
from assistreader.lab.report import write_report
from assistreader.reading import Barcode
from tests.drawing import label
from tests.printing import reading


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs the package chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def replayed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "frames").mkdir()
    cv2.imwrite(str(folder / "frames/1.png"), label(("CETIRIZINE", 90), ("10 mg", 60), ("EXP 11/2028", 40)))
    command = "replay frames --press 0.5 --press 8 --report report.html"
    subprocess.run([sys.executable, "-m", "assistreader", *command.split()], cwd=folder, check=True)
    return folder / "report.html"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_each_press_has_its_frame_boxes_words_sound_and_timings(page, replayed):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(replayed.as_uri())
    assert page.get_by_role("region").count() == 2
    press = page.get_by_role("region", name="Press 1 at 0.5 seconds: CETIRIZINE")
    assert "Ten milligrams" in press.get_by_role("table", name="What was said").inner_text()
    assert "first words" in press.get_by_role("table", name="Timings").inner_text()
    assert press.get_by_role("img", name="Lines read: 3").locator("polygon").count() == 3
    assert press.locator("image").evaluate("image => image.decode().then(() => true)")
    duration = "audio => new Promise(done => { audio.oncanplay = () => done(audio.duration); audio.load() })"
    assert press.get_by_label("Sound of press 1").evaluate(duration) > 1
    assert [url for url in requests if not url.startswith("data:")] == [replayed.as_uri()]
    assert complaints == []


def test_the_keyboard_alone_works_everything(page, replayed):
    page.goto(replayed.as_uri())
    press = page.get_by_role("region", name="Press 2")

    def tab_to(locator):
        for _ in range(12):
            page.keyboard.press("Tab")
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {locator}")

    tab_to(page.get_by_role("link", name="Press 2"))
    page.keyboard.press("Enter")
    tab_to(press.get_by_label("Sound of press 2"))
    tab_to(press.get_by_role("checkbox", name="Show boxes"))
    page.keyboard.press("Space")
    assert not press.locator("polygon").first.is_visible()
    tab_to(press.locator("summary"))
    page.keyboard.press("Enter")
    assert press.get_by_role("row", name="expiry 2028-11").is_visible()


def test_it_fits_a_narrow_or_magnified_window(page, replayed):
    page.set_viewport_size({"width": 400, "height": 700})
    page.goto(replayed.as_uri())
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_label_text_stays_text(page, tmp_path):
    text = '"></td></title><b id="bold">Salt & pepper</b>'
    read = reading(f"Take 2 {text}", name=text, barcodes=[Barcode("QRCode", f"https://shop.example/{text}")])
    write_report([Press(1.0, reading=read, said=[(0.2, text)])], tmp_path / "report.html", text)
    page.goto((tmp_path / "report.html").as_uri())
    assert page.title() == f"Replay of {text}"
    assert page.locator("b, script, a:not([href^='#'])").count() == 0
    assert page.get_by_role("cell", name=text, exact=True).is_visible()


def test_a_replay_with_no_press_says_so(tmp_path):
    write_report([], tmp_path / "report.html", "video")
    assert "never pressed" in (tmp_path / "report.html").read_text()


def test_a_report_that_cannot_be_written_names_the_cause(tmp_path):
    with pytest.raises(AssistReaderError, match="No such file"):
        write_report([], tmp_path / "missing/report.html", "video")
