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
