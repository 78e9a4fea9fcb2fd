from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from apps.evaluation.datasets.actions import create_dataset
from apps.evaluation.datasets.models import Item
from tests.evaluation.cases.making import make_case
from tests.routes import OPERATORS, Route


def dataset(owner):
    return {"dataset_id": create_dataset(owner, f"Finance {uuid4()}", [Item(turns=[{"text": "spend"}])]).pk}


def version(owner):
    return dataset(owner) | {"number": 1}


def item(owner):
    return dataset(owner) | {"key": Item.objects.latest("created_at").key}


ONE = "/evaluation/datasets/{dataset_id}"
ROUTES = {
    **{f"datasets:{name}": Route(OPERATORS) for name in ("list", "cases", "remove")},
    **{
        f"datasets:{name}": Route(OPERATORS, dataset)
        for name in ("detail", "settings", "delete", "new_item", "history")
    },
    **{f"datasets:{name}": Route(OPERATORS, version) for name in ("version", "restore", "export")},
    "datasets:item": Route(OPERATORS, item),
    "GET /evaluation/datasets": Route(OPERATORS),
    "POST /evaluation/datasets": Route(OPERATORS, data={"name": "New"}),
    **{f"GET {ONE}{rest}": Route(OPERATORS, dataset) for rest in ("", "/items", "/export", "/versions")},
    f"PATCH {ONE}": Route(OPERATORS, dataset, data={"name": "New"}),
    f"DELETE {ONE}": Route(OPERATORS, dataset),
    f"POST {ONE}/items": Route(OPERATORS, dataset, data={"cases": []}),
    f"POST {ONE}/cases": Route(OPERATORS, dataset, data=lambda owner: {"case_ids": [make_case(owner).pk]}),
    f"POST {ONE}/imports": Route(OPERATORS, dataset, data={"file": SimpleUploadedFile("a.csv", b"question\nspend\n")}),
    f"GET {ONE}/versions/{{number}}/changes": Route(OPERATORS, version),
    f"POST {ONE}/versions/{{number}}/restore": Route(OPERATORS, version),
}
