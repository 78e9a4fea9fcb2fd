import pytest


class Assistant:
    """An operator's configuration, through the API."""

    def __init__(self, client):
        self.client = client

    @property
    def state(self):
        return self.client.get("/assistant").json()

    def save(self, **settings):
        response = self.client.post("/assistant/versions", {"settings": settings, "based_on": self.state["latest"]})
        assert response.status_code == 201, response.text
        return response.json()["number"]

    def publish(self, **settings):
        response = self.client.post(f"/assistant/versions/{self.save(**settings)}/publish")
        assert response.status_code == 200, response.text

    def ask(self, question, client=None, **more):
        response = (client or self.client).post("/ask", {"input": question, "additionalInput": more})
        assert response.status_code == 200, response.text
        return response.json()


@pytest.fixture
def assistant(api, operator):
    return Assistant(api(operator))


def said(answer):
    return answer["additionalOutput"]["text"]
