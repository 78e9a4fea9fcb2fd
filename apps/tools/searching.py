from apps.core.lists import Searched, Worded
from apps.tools.tool import BUILT_IN

# A built-in tool's label is stored in English.
LABELS = Worded("name", lambda: [(name, tool.shown_label) for name, tool in BUILT_IN.items()])
SEARCHED: Searched = ["name", "label", LABELS, "description", "tags"]
