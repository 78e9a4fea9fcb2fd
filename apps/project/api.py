"""The JSON API: each app's router under /api/v1."""

from ninja import NinjaAPI

api = NinjaAPI(title="AdSteward", version="1", urls_namespace="api")
