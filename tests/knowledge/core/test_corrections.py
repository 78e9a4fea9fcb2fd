import pytest

from tests.knowledge.core.conftest import REFUNDS


def correct(base, query, **change):
    response = base.client.patch(f"/knowledge/passages/{base.hits(query)[0]['passage_id']}", change)
    assert response.status_code == 200, response.text
    return response.json()


def test_a_correction_is_in_force_at_once_and_after_a_sync(base, remote):
    correct(base, "voucher", text="Unused balance is refunded within three working days. A voucher is never refunded.")
    assert "three" in base.hits("balance")[0]["text"]
    remote.pages["refunds"] = REFUNDS + "\n\n## Cards\n\nIt goes back to the card."
    remote.sync()
    assert "three" in base.hits("balance")[0]["text"]
    assert base.keys("seven") == []


def test_a_correction_outlasts_a_change_beside_it(base, remote):
    correct(base, "voucher", text="Unused balance is refunded within three working days. A voucher is never refunded.")
    remote.pages["refunds"] = REFUNDS.replace("never", "seldom")
    remote.sync()
    assert base.hits("balance")[0]["text"].endswith("three working days. A voucher is seldom refunded.")


def test_the_source_wins_when_it_rewrites_the_corrected_words(base, remote):
    correct(base, "voucher", text="Unused balance is refunded within three working days. A voucher is never refunded.")
    remote.pages["refunds"] = REFUNDS.replace("seven", "ten")
    remote.sync()
    assert "ten" in base.hits("balance")[0]["text"]
    assert base.client.get("/knowledge/corrections").json()["items"][0]["lapsed"]


def test_an_offline_passage_stays_offline_through_syncs_and_rebuilds(base, remote):
    passage = correct(base, "licence", offline=True)
    remote.pages["invoices"] += " Ask the agent."
    remote.sync()
    base.done(base.client.put(f"{remote.source}/pipeline", {"size": 128}))
    assert (base.keys("licence"), base.keys("fifth"), base.keys("agent")) == ([], ["invoices"], ["invoices"])
    base.client.delete(f"/knowledge/corrections/{passage['correction_id']}")
    assert base.keys("licence") == ["invoices"]


def test_an_offline_document_stays_offline(base, remote):
    document = f"/knowledge/documents/{base.documents(remote.source)['refunds']['id']}"
    base.client.patch(document, {"offline": True})
    remote.pages["refunds"] += " More on vouchers."
    remote.sync()
    assert base.keys("voucher") == []
    assert base.client.delete(document).status_code == 409


def test_an_added_answer_wins_for_its_question_however_it_is_punctuated(base, source):
    for answer in ("Never.", "Ask finance."):
        base.client.post("/knowledge/answers", {"question": "Is a voucher refunded?", "answer": answer})
    first, second = base.hits("is a VOUCHER refunded")[:2]
    assert (first["text"], "exact" in first["recalled_by"], first["verdict"]) == ("Ask finance.", True, "cited")
    assert (second["document_key"], second["verdict"]) == ("refunds", "far_behind")


def passages(base, source, key):
    return base.client.get(f"/knowledge/documents/{base.documents(source)[key]['id']}/passages").json()["items"]


def change(base, passage, **values):
    return base.client.patch(f"/knowledge/passages/{passage['id']}", values).json()


SHEET = "| Question | Answer |\n|---|---|\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHEET + "| Abroad?<br>Overseas? | Yes, we do. |\n| Sundays? | Yes, we do. |", ["No.", "No.", "Yes, we do."]),
        ("## Abroad\n\nYes, we do.\n\n## Sundays\n\nYes, we do.", ["No.", "Yes, we do."]),
    ],
)
def test_a_correction_leaves_the_same_words_under_another_question_or_heading(base, text, expected):
    source = base.source()
    base.add(source, post=text)
    change(base, passages(base, source, "post")[0], text="No.")
    assert [each["text"] for each in passages(base, source, "post")] == expected
    base.add(source, post=text.replace("we do.", "we do. Ask first.", 1))
    first, *_others, last = passages(base, source, "post")
    assert (first["text"], last["text"]) == ("No. Ask first.", "Yes, we do.")


@pytest.mark.parametrize(
    "text",
    [
        SHEET + "| What is Wombat? | Wombat is the code name of the Tasmania merger.<br>Hush. |\n| Pay? | By card. |",
        "| Term | Definition |\n|---|---|\n"
        + "".join(f"| Plan{n}x | The plan for region number {n} in the coming year |\n" for n in range(40))
        + "| Wombat | The merger in Tasmania |",
        "## Leaving Tasmania\n\nForty people leave in March.\n\n## Desks\n\nDesks are oak.",
    ],
    ids=["answer", "long table", "heading"],
)
def test_an_offline_passage_leaves_the_glossary_the_abstract_and_the_outline(base, text):
    def told():
        document = base.client.get(f"{source}/documents/memo").json()
        terms = base.client.get("/knowledge/terms/lookup?text=Wombat").json()
        return str([document["abstract"], document["outline"], terms])

    source = base.source()
    base.add(source, memo=text)
    assert "Tasmania" in told()
    change(base, next(each for each in passages(base, source, "memo") if "Tasmania" in str(each)), offline=True)
    assert "Tasmania" not in told()
    assert base.documents(source)["memo"]["abstract"]


@pytest.mark.parametrize("fix", [{"offline": True}, {"text": "Refunds take three days. Lids are sold apart."}])
def test_a_fix_can_be_taken_back_after_the_source_has_changed(base, fix):
    source, text = base.source(), "Lids are sold apart. Refunds take seven days."
    base.add(source, shop="Refunds take seven days. Lids are sold apart.")
    change(base, passages(base, source, "shop")[0], **fix)
    base.add(source, shop=text)
    undo = {"offline": False} if "offline" in fix else {"text": text}
    restored = change(base, passages(base, source, "shop")[0], **undo)
    assert (restored["text"], restored["offline"]) == (text, False)
    assert base.client.get("/knowledge/corrections").json()["items"] == []


def test_a_correction_reaches_the_chunk_that_overlaps_it(base):
    source = base.source(pipeline={"size": 50, "overlap": 25})
    base.add(source, shop=" ".join(f"Shelf {n} holds the spare lids." for n in range(9)))
    first, second = passages(base, source, "shop")[:2]
    assert "Shelf 2" in first["text"]
    assert "Shelf 2" in second["text"]
    change(base, first, text=first["text"].replace("Shelf 2", "Drawer 2"))
    assert "Shelf 2" not in str([each["text"] for each in passages(base, source, "shop")])
