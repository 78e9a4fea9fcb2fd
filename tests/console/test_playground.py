from apps.tools.models import Registration
from apps.tools.playground import MODULES
from tests.console.pages import add, filled, soup, words

NEW = "/tools/new/?kind=python"


def test_unsaved_code_runs_with_its_fields(page, scoped):
    data = filled(page.get(NEW))
    add(data, "input", "n", type="integer")
    data["code"] = "def run(arguments, context):\r\n    print('<i>', context['user'])\r\n    return 6 // arguments['n']"
    assert soup(page.post(NEW, {**data, "do": "inputs"})).input["name"] == "argument-n"
    assert words(page.post(NEW, {**data, "do": "run", "argument-n": "2"}), "pre") == "3 <i> operator"

    failed = page.post(NEW, {**data, "do": "run", "argument-n": "0"})
    assert soup(failed).select_one(".outcome")["data-line"] == "3"
    assert "ZeroDivisionError" in words(failed, ".alert")
    assert words(failed, "pre") == "<i> operator"

    add(data, "input", "m", type="integer", default="x")
    assert "Input · m · Default: “x” is not" in words(page.post(NEW, {**data, "do": "run"}), ".alert")
    assert not Registration.objects.filter(kind="python").exists()


def test_unsaved_code_calls_what_is_granted_and_stops_before_a_write(api, operator, make):
    make("echo")
    make("order", http={"method": "POST", "url": "https://erp.example.com/orders"})

    def run(callee, calls):
        code = f"def run(arguments, context):\n    return call('{callee}', arguments)"
        return api(operator).post("/tool-playground", {"code": code, "calls": calls, "arguments": {"a": 1}}).json()

    assert run("echo", ["echo"])["output"] == {"a": 1}
    assert "not among the tools granted" in run("echo", [])["error"]
    assert "was stopped there" in run("order", ["order"])["error"]


def test_the_modules_that_the_page_names_exist(api, operator):
    code = "".join(f"import {name}\n" for name in MODULES) + "def run(arguments, context):\n    return 1"
    assert api(operator).post("/tool-playground", {"code": code}).json()["status"] == "success"
