"""The kinds of source."""

from django.utils.translation import gettext_lazy as _

from apps.knowledge.connectors.base import Connector

UPLOAD = Connector("upload", _("Files"), _("PDF, Word, PowerPoint, sheets, Markdown, HTML, text, or a ZIP of them."))
WRITTEN = Connector("written", _("Written here"), _("Articles and answers that you write in the console."))

CONNECTORS = {connector.kind: connector for connector in (UPLOAD, WRITTEN)}
