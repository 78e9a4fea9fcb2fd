"""What people do on the way to everything else, in either language."""

from contextlib import contextmanager
from pathlib import Path

import psycopg
from playwright.sync_api import expect

from apps.project.home import Home

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def log_in(page, live, username):
    page.goto("/")
    page.locator("[name=username]").fill(username)
    page.locator("[name=password]").fill(live.passwords[username])
    page.keyboard.press("Enter")
    expect(page.locator("#main")).to_be_visible()
    page.wait_for_load_state()


def drop(page, name, content):
    page.evaluate(DROP, [name, list(content)])


def send(page, question):
    page.locator("#question").fill(question)
    page.keyboard.press("Enter")


def answer_to(page, action):
    """Do something that asks a question, and give the turn once it has ended."""
    turn = page.locator(".turn").nth(page.locator(".turn").count())
    action()
    expect(turn.locator(".answer > footer")).to_be_attached()
    return turn


def ask(page, question):
    return answer_to(page, lambda: send(page, question))


def column(turn, heading):
    """The cells under a heading of the turn's table."""
    place = turn.locator("thead th").filter(has_text=heading).first.evaluate("cell => cell.cellIndex")
    return turn.locator(f"tbody td:nth-child({place + 1})")


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return Path(started.value.path()).read_bytes()


@contextmanager
def answers_held(live):
    """Every data question waits in mid-answer, at the step that reads the figures."""
    with psycopg.connect(Home(live.home).database_url) as database:
        database.execute("LOCK TABLE ads_figure")
        yield
