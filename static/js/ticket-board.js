// Dragging a card, and the arrow keys. Either way the card's own form is posted, as its buttons do.
(() => {
  const cardOf = (target) => target.closest?.(".ticket-card");
  const linksIn = (lane) => [...lane.querySelectorAll(".ticket-card > a")];
  const light = (lane) => document.querySelectorAll(".lane").forEach((each) => each.classList.toggle("over", each === lane));
  let dragged, moved;

  function laneFor({ target }) {
    const lane = dragged && target.closest?.(".lane:not([data-state=judging])");
    return lane && !lane.contains(dragged) ? lane : null;
  }
  document.addEventListener("dragstart", ({ target, dataTransfer }) => {
    dragged = cardOf(target);
    if (dragged) dataTransfer.setData("text/plain", dragged.querySelector("a").href);
  });
  document.addEventListener("dragover", (event) => {
    light(laneFor(event));
    if (laneFor(event)) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const lane = laneFor(event);
    if (!lane) return;
    event.preventDefault();
    const button = Object.assign(document.createElement("button"), { name: "to", value: lane.dataset.state, hidden: true });
    dragged.appendChild(button).click();
  });
  document.addEventListener("dragend", () => light((dragged = null)));

  document.addEventListener("keydown", (event) => {
    const card = cardOf(event.target);
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    if (!card || across === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    if (event.shiftKey) return across && card.querySelector(across < 0 ? ".back" : ".on")?.click();
    const lanes = [...document.querySelectorAll(".lane:has(.ticket-card)")];
    const own = card.closest(".lane");
    const links = linksIn(lanes[lanes.indexOf(own) + across] ?? own);
    links[Math.min(linksIn(own).indexOf(card.querySelector("a")) + down, links.length - 1)]?.focus();
  });

  // The focus follows a card to its new column.
  document.addEventListener("htmx:beforeRequest", ({ target }) => (moved = cardOf(target)?.querySelector("a").id));
  document.addEventListener("htmx:afterSettle", () => moved && document.getElementById(moved)?.focus());
})();
