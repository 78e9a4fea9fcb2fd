// The table of budgets and bids is filled in like a sheet: Enter and the arrows move along a column, and a paste fills a block.
const goalsForm = document.getElementById("plan-goals");

if (goalsForm) {
  const grid = [...goalsForm.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("[data-column]")]);
  const placeOf = (cell) => {
    const row = grid.findIndex((cells) => cells.includes(cell));
    return row < 0 ? null : { row, column: grid[row].indexOf(cell) };
  };
  let saving = false;

  goalsForm.addEventListener("keydown", (event) => {
    const place = placeOf(event.target);
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = place && step && !event.isComposing && grid[place.row + step]?.[place.column];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });

  goalsForm.addEventListener("paste", (event) => {
    const place = placeOf(event.target);
    const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
    if (!place || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    text.split(/\r?\n/).forEach((line, down) => {
      line.split("\t").forEach((value, across) => {
        const cell = grid[place.row + down]?.[place.column + across];
        if (cell) cell.value = value.trim();
      });
    });
  });

  goalsForm.addEventListener("submit", () => (saving = true));
  window.addEventListener("beforeunload", (event) => {
    if (!saving && grid.flat().some((cell) => cell.value !== cell.defaultValue)) event.preventDefault();
  });
}
