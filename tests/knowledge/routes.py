from django.core.files.uploadedfile import SimpleUploadedFile

from apps.knowledge.actions.documents import correct
from apps.knowledge.actions.scenarios import save_scenario
from apps.knowledge.actions.sources import create_source
from apps.knowledge.candidates import Retrieval
from tests.knowledge.pages.samples import passages, uploaded, written
from tests.routes import EVERYONE, OPERATORS, Route
from tests.traces.routes import trace


def source(owner):
    return {"source_id": create_source(owner, "Files", "upload").id}


def document(owner):
    return {"document_id": written(owner).id}


def file(owner):
    return {"document_id": uploaded(owner).id}


def keyed(owner):
    made = written(owner)
    return {"source_id": made.source_id, "key": made.key}


def passage(owner):
    return {"passage_id": passages(written(owner))[0].id}


def correction(owner):
    made = correct(owner, passages(written(owner))[0], "Within a week.", "", offline=False)
    return {"correction_id": made.corrections.get().id}


def scenario(owner):
    return {"scenario_id": save_scenario(owner, None, "Billing", [], Retrieval()).id}


ANY = Route(OPERATORS)
SOURCE, DOCUMENT, PASSAGE, SCENARIO = (Route(OPERATORS, make) for make in (source, document, passage, scenario))
UPLOAD = Route(OPERATORS, source, data=lambda _owner: {"file": SimpleUploadedFile("notes.md", b"Notes.")})

ROUTES = {
    "knowledge:sources": ANY,
    "knowledge:install_help": ANY,
    "knowledge:new_source": ANY,
    "knowledge:source": SOURCE,
    "knowledge:source_settings": SOURCE,
    "knowledge:sync_source": SOURCE,
    "knowledge:rebuild_source": SOURCE,
    "knowledge:delete_source": SOURCE,
    "knowledge:upload": UPLOAD,
    "knowledge:write": SOURCE,
    "knowledge:pipeline": SOURCE,
    "knowledge:preview": SOURCE,
    "knowledge:write_points": SOURCE,
    "knowledge:remove_points": SOURCE,
    "knowledge:document": DOCUMENT,
    "knowledge:edit_document": DOCUMENT,
    "knowledge:change_document": DOCUMENT,
    "knowledge:redo_document": DOCUMENT,
    "knowledge:delete_document": DOCUMENT,
    "knowledge:download": Route(OPERATORS, file),
    "knowledge:read": Route(EVERYONE, document),
    "knowledge:correct": PASSAGE,
    "knowledge:take_offline": PASSAGE,
    "knowledge:restore": PASSAGE,
    "knowledge:redo_passage": PASSAGE,
    "knowledge:add_answer": ANY,
    "knowledge:corrections": ANY,
    "knowledge:undo": Route(OPERATORS, correction),
    "knowledge:scenarios": ANY,
    "knowledge:new_scenario": ANY,
    "knowledge:scenario": SCENARIO,
    "knowledge:make_default": SCENARIO,
    "knowledge:sync_scenario": SCENARIO,
    "knowledge:rebuild_scenario": SCENARIO,
    "knowledge:delete_scenario": SCENARIO,
    "knowledge:search": ANY,
    "knowledge:trace": Route(OPERATORS, trace),
    "GET /knowledge/sources": ANY,
    "POST /knowledge/sources": Route(OPERATORS, data={"name": "Files"}),
    "GET /knowledge/sources/{source_id}": SOURCE,
    "PATCH /knowledge/sources/{source_id}": Route(OPERATORS, source, data={"name": "New"}),
    "DELETE /knowledge/sources/{source_id}": SOURCE,
    "PUT /knowledge/sources/{source_id}/pipeline": Route(OPERATORS, source, data={"size": 300}),
    "POST /knowledge/sources/{source_id}/sync": SOURCE,
    "POST /knowledge/sources/{source_id}/rebuild": SOURCE,
    "POST /knowledge/sources/{source_id}/points": SOURCE,
    "DELETE /knowledge/sources/{source_id}/points": SOURCE,
    "POST /knowledge/help": ANY,
    "POST /knowledge/preview": Route(OPERATORS, data={"text": "Notes."}),
    "GET /knowledge/sources/{source_id}/documents": SOURCE,
    "POST /knowledge/sources/{source_id}/documents": Route(OPERATORS, source, data={"documents": []}),
    "POST /knowledge/sources/{source_id}/files": UPLOAD,
    "GET /knowledge/sources/{source_id}/documents/{key}": Route(OPERATORS, keyed),
    "GET /knowledge/documents/{document_id}": DOCUMENT,
    "PATCH /knowledge/documents/{document_id}": Route(OPERATORS, document, data={"offline": True}),
    "DELETE /knowledge/documents/{document_id}": DOCUMENT,
    "POST /knowledge/documents/{document_id}/redo": DOCUMENT,
    "GET /knowledge/documents/{document_id}/passages": DOCUMENT,
    "PATCH /knowledge/passages/{passage_id}": Route(OPERATORS, passage, data={"offline": True}),
    "POST /knowledge/passages/{passage_id}/redo": PASSAGE,
    "GET /knowledge/corrections": ANY,
    "DELETE /knowledge/corrections/{correction_id}": Route(OPERATORS, correction),
    "POST /knowledge/answers": Route(OPERATORS, data={"question": "Why?", "answer": "Because."}),
    "GET /knowledge/scenarios": ANY,
    "POST /knowledge/scenarios": Route(OPERATORS, data={"name": "Billing"}),
    "PUT /knowledge/scenarios/{scenario_id}": Route(OPERATORS, scenario, data={"name": "New"}),
    "DELETE /knowledge/scenarios/{scenario_id}": SCENARIO,
    "POST /knowledge/scenarios/{scenario_id}/default": SCENARIO,
    "POST /knowledge/scenarios/{scenario_id}/sync": SCENARIO,
    "POST /knowledge/scenarios/{scenario_id}/rebuild": SCENARIO,
    "POST /knowledge/search": Route(EVERYONE, data={"query": "refund"}),
}
