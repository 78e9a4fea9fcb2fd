"""The kinds of source."""

from django.utils.translation import gettext_lazy as _

from apps.knowledge.connectors.base import Connector
from apps.knowledge.connectors.dingtalk import DINGTALK
from apps.knowledge.connectors.queue import QUEUE
from apps.knowledge.connectors.sql import SQL
from apps.knowledge.connectors.web import WEB
from apps.knowledge.connectors.yuque import YUQUE

UPLOAD = Connector("upload", _("Files"), _("PDF, Word, PowerPoint, sheets, Markdown, HTML, text, or a ZIP of them."))
WRITTEN = Connector("written", _("Written here"), _("Articles and answers that you write in the console."))

CONNECTORS = {connector.kind: connector for connector in (UPLOAD, WRITTEN, WEB, YUQUE, DINGTALK, SQL, QUEUE)}
