// The server draws the story editor and carries out its buttons. This listens on the document, as the form is swapped whole.
(() => {
  const editor = () => document.getElementById("editor");
  const on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  on("input", "#editor :is(input, select, textarea)", () => {
    editor().dataset.typed = "";
    document.body.dispatchEvent(new Event("story-changed"));
  });
  on("change", "#editor [data-redraws]", () => editor().requestSubmit(editor().querySelector("[value=redraw]")));
  on("keydown", "#editor .story-text textarea", (_area, event) => event.key === "Enter" && !event.isComposing && event.preventDefault());

  let lastText;
  on("focusin", "#editor .story-words textarea", (area) => (lastText = area));
  on("change", "[data-insert]", (select) => {
    const row = select.closest(".story-row");
    const area = row.contains(lastText) ? lastText : row.querySelector(".story-words textarea");
    if (area && select.value) {
      area.setRangeText(`{${select.value.slice(1)}}`, area.selectionStart, area.selectionEnd, "end");
      area.focus();
    }
    select.value = "";
  });

  // A slot or a result that has just been named is offered at once, without redrawing what is being typed.
  let followed;
  on("htmx:beforeRequest", "#follower", () => (followed = editor()));
  on("htmx:beforeOnLoad", "#follower", (_follower, event) => {
    // The answer describes a form that has been replaced since.
    if (followed !== editor()) return event.preventDefault();
    const fresh = new DOMParser().parseFromString(event.detail.xhr.response, "text/html").getElementById("editor");
    for (const select of fresh ? editor().querySelectorAll("[data-sources]") : []) {
      const offered = fresh.elements[select.name];
      if (!offered || offered.textContent === select.textContent) continue;
      const chosen = select.selectedOptions[0];
      select.replaceChildren(...offered.childNodes);
      select.value = chosen.value;
      if (select.selectedIndex < 0) select.add(Object.assign(chosen, { selected: true }));
    }
  });

  on("htmx:afterSettle", "#editor", (form) => {
    const news = form.querySelector(".errorlist, .alert:is(.error, .success)");
    if (news) return news.scrollIntoView({ block: "center" });
    const changed = form.dataset.focus && document.getElementById(`at-${form.dataset.focus}`);
    if (changed && document.activeElement === document.body) changed.querySelector(":scope > :is(.story-controls, .story-rows, .story-adders) :is(select, textarea, button:enabled)")?.focus();
  });
  on("htmx:afterSwap", "#outcome", (outcome) => outcome.scrollIntoView({ block: "nearest" }));

  // Leaving asks first, unless it is a save that leads away.
  on("htmx:beforeOnLoad", "#editor", (form, { detail }) => detail.xhr.getResponseHeader("HX-Redirect") && delete form.dataset.typed);
  addEventListener("beforeunload", (event) => document.querySelector("#editor[data-typed]") && event.preventDefault());
})();
