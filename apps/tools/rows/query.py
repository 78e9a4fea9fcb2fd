from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from apps.tools.rows.finding import rows_in
from apps.tools.rows.table import Aggregate, Condition, Table

Words = Annotated[str, Field(max_length=200)]
Names = Annotated[list[str], Field(max_length=30)]
Conditions = Annotated[list[Condition], Field(max_length=10)]
Aggregates = Annotated[list[Aggregate], Field(max_length=10)]
Limit = Annotated[int, Field(ge=1, le=50)]
Page = Annotated[int, Field(ge=1)]


class RowQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    path: Words = ""
    filter: Conditions = []
    group_by: Names = []
    aggregate: Aggregates = []
    sort: Words = ""
    columns: Names = []
    limit: Limit = 10
    page: Page = 1

    def over(self, value: JsonValue) -> JsonValue:
        """What this gives may be quoted as a figure, so it repeats none of its arguments, not even the page."""
        if not (table := Table(rows_in(value, self.path))).rows:
            return {"total_rows": 0, "rows": []}
        for condition in self.filter:
            table = table.where(condition)
        if self.group_by or self.aggregate:
            table = table.grouped(self.group_by, self.aggregate)
        if self.sort:
            table = table.sorted(self.sort)
        shown = [table.measure(each) for each in self.columns] or table.columns
        rows = table.rows[(self.page - 1) * self.limit : self.page * self.limit]
        return {"total_rows": len(table.rows), "rows": [{key: row[key] for key in shown if key in row} for row in rows]}
