"""A small OpenAPI document to change, and the steps of importing it."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.jobs.helpers import run_jobs


def parameter(name, where="query", required=False):
    return {"name": name, "in": where, "required": required, "schema": {"type": "string"}}


def operation(name, *parameters):
    return {"operationId": name, "summary": f"About {name}", "parameters": list(parameters), "responses": {}}


def document(server="https://shop.example/v1"):
    return {
        "openapi": "3.0.3",
        "info": {"title": "Shop", "version": "1"},
        "servers": [{"url": server}],
        "paths": {
            "/orders": {
                "get": operation("list_orders", parameter("buyer", required=True), parameter("sort")),
                "post": operation("add_order"),
            },
            "/orders/{id}": {"get": operation("get_order", parameter("id", "path", True))},
        },
    }


def file_of(content):
    return SimpleUploadedFile("shop.json", json.dumps(content).encode())


def job_of(client, response):
    assert response.status_code in (200, 202), response.content
    run_jobs()
    return client.get(f"/jobs/{response.json()['job_id']}").json()


def result_of(client, response):
    job = job_of(client, response)
    assert job["state"] == "succeeded", job["error"]
    return job["result"]
