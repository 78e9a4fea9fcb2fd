"""Knowledge in a browser: from a source to a cited answer, and from a bad answer to a good one."""

from playwright.sync_api import expect

from tests.journeys.steps import ask, drop, log_in

QUESTION = "What is the warranty on the lighthouse kettle?"
WRONG = "The warranty on the lighthouse kettle lasts ninety days."
RIGHT = "The warranty on the lighthouse kettle lasts three years."
# The answer is far down, so that its citation has to scroll.
HANDBOOK = "".join(f"## Shelf {n}\n\nShelf {n} holds spare lids.\n\n" for n in range(140)) + f"## Kettles\n\n{WRONG}\n"
PASTE = """(editor, html) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def add_source(page, live, kind, name):
    log_in(page, live, "operator")
    page.get_by_role("navigation", name="Main menu").get_by_role("link", name="Knowledge").click()
    page.get_by_role("link", name="Add a source").click()
    page.get_by_role("heading", name=kind, exact=True).click()
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Add the source").click()
    expect(page.locator("h1")).to_have_text(name)
    page.wait_for_load_state()


def test_a_bad_answer_is_fixed_from_its_trace(live, new_page, console_errors):
    operator, advertiser = new_page(viewport={"width": 1440, "height": 900}), new_page()
    add_source(operator, live, "Files", "Shop handbook")
    drop(operator, "tool.exe", b"MZ")
    drop(operator, "broken.pdf", b"%PDF-1.7 and no more")
    drop(operator, "handbook.md", HANDBOOK.encode())
    expect(operator.locator(".uploads li:has(.cause)")).to_contain_text("tool.exe")
    expect(operator.locator("#list tr", has_text="broken")).to_contain_text("Failed")
    expect(operator.locator("#list tr", has_text="handbook")).to_contain_text("Searchable")
    assert "400" in console_errors.pop()

    log_in(advertiser, live, "advertiser")
    expect(ask(advertiser, QUESTION).locator("mark").first).to_have_text(WRONG)

    operator.goto("/traces/")
    operator.get_by_role("link", name=QUESTION).click()
    operator.get_by_role("link", name="Fix the answer").click()
    cited = operator.locator(".candidate.cited").first
    expect(cited).to_contain_text(WRONG)
    cited.get_by_role("button", name="Correct").click()
    operator.get_by_label("Text", exact=True).fill(RIGHT)
    operator.get_by_role("button", name="Save").click()
    expect(operator.locator(".now .prose").first).to_have_text(RIGHT)

    turn = ask(advertiser, QUESTION)
    expect(turn.locator("mark").first).to_have_text(RIGHT)
    turn.get_by_role("link", name="handbook › Kettles").click()
    expect(advertiser.locator(".cited")).to_have_text(RIGHT)
    expect(advertiser.locator(".cited")).to_be_in_viewport()
    advertiser.goto(advertiser.url.partition("#")[0])
    expect(advertiser.locator(".cited")).to_be_in_viewport()


def test_a_document_is_written_with_the_toolbar_and_by_pasting_and_then_previewed(live, page):
    add_source(page, live, "Written here", "Shop notes")
    source = page.url
    page.get_by_role("link", name="Write a document").click()
    page.get_by_label("Title").fill("Wrapping")
    editor, tool = page.get_by_role("textbox", name="Text"), page.get_by_role("toolbar").get_by_text
    editor.click()
    tool("Heading", exact=True).click()
    page.keyboard.type("Paper\n")
    tool("Bold").click()
    page.keyboard.type("Never")
    tool("Bold").click()
    page.keyboard.type(" foil.\n")
    tool("Bullets").click()
    page.keyboard.type("Kraft\nTissue\n\n")
    page.once("dialog", lambda dialog: dialog.accept("example.com/wrap"))
    page.keyboard.type("Guide")
    page.keyboard.press("Shift+Home")
    tool("Link").click()
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    tool("Table").click()
    tool("Remove the column").click()
    editor.locator("th").first.click()
    for words in ("Size", "Sheets", "Small", "1", "Large", "3"):
        page.keyboard.type(words)
        page.keyboard.press("Tab")
    editor.locator("p").last.click()
    pasted = '<b style="font-weight:normal"><p>Tie <span style="font-weight:700">twice</span>.<img src=x></p></b>'
    editor.evaluate(PASTE, pasted)
    page.get_by_role("button", name="Edit as Markdown").click()
    expect(page.get_by_label("Markdown")).to_have_value(
        "## Paper\n\n**Never** foil.\n\n- Kraft\n- Tissue\n\n[Guide](https://example.com/wrap)\n\n"
        "| Size | Sheets |\n| --- | --- |\n| Small | 1 |\n| Large | 3 |\n\nTie **twice**."
    )
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#list .prose td")).to_have_text(["Small", "1", "Large", "3"])

    page.goto(source)
    page.get_by_role("link", name="Pipeline").click()
    expect(page.locator(".cleaned")).to_contain_text("example.com")
    page.locator("[name=rules][value=links]").check()
    expect(page.locator(".cleaned")).not_to_contain_text("example.com")
