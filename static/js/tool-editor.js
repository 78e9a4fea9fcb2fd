// The tool editor's rows, and running a trial. It listens on the document, as the form is swapped whole.
(() => {
  const one = (selector) => document.querySelector(selector);
  const on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });
  const control = (row, name) => row.querySelector(`[name$="-${name}"]`);

  // The stylesheet shows the controls that suit a row's type, and the credential's.
  function refresh() {
    const editor = one("#editor");
    for (const shape of editor?.querySelectorAll(".shape") ?? []) {
      const type = control(shape, "type").value;
      const filler = shape.querySelector(':scope > .field-more [name$="-filler"]')?.value;
      shape.dataset.type = type;
      shape.dataset.element = type === "array" ? control(shape, "items").value : type;
      shape.dataset.filler = !filler ? "caller" : filler === "constant" ? filler : "context";
    }
    const { auth_type: auth, url } = editor?.elements ?? {};
    if (!auth) return;
    for (const part of editor.querySelectorAll("[data-auth]")) part.hidden = !part.dataset.auth.includes(auth.value);
    const isSaved = editor.dataset.servers.split(" ").includes(url.value.trim().toLowerCase().match(/^\w+:\/\/[^/?#]+/)?.[0]);
    one("[data-secret=saved]").hidden = !isSaved;
    one("[data-secret=missing]").hidden = isSaved;
  }

  function changed(element) {
    one("#editor").dataset.typed = "";
    refresh();
    if (element.closest("#input-fields, [name=yaml]")) document.body.dispatchEvent(new Event("fields-changed"));
  }
  on("input", "#editor :is(input, select, textarea)", changed);

  // The server takes a key that none of the shown rows had for a new row.
  let lastKey = 0;
  function addRow(list) {
    lastKey = Math.max(lastKey + 1, Date.now());
    const html = document.getElementById(list.dataset.new).innerHTML;
    list.insertAdjacentHTML("beforeend", html.replaceAll("__list__", list.dataset.list).replaceAll("__key__", lastKey));
    changed(list);
    return list.lastElementChild;
  }
  on("click", "[data-add]", (button) => control(addRow(button.parentElement.previousElementSibling), "name").focus());
  on("click", "[data-remove]", (button) => {
    const list = button.closest(".field-rows");
    button.closest(".field-row").remove();
    list.nextElementSibling.querySelector("button").focus();
    changed(list);
  });
  on("click", "[data-move]", (button) => {
    const row = button.closest(".field-row");
    // The neighbour moves, so that the button keeps the focus.
    if (button.dataset.move < 0) row.after(row.previousElementSibling ?? "");
    else row.before(row.nextElementSibling ?? "");
    changed(row);
  });
  on("click", "[data-more]", (button) => {
    const more = button.closest(".field-row").querySelector(".field-more");
    more.hidden = !more.hidden;
    button.ariaExpanded = !more.hidden;
  });

  on("change", "#editor:has(.placed) [name=url]", (url) => {
    const list = one("#input-fields > .field-rows");
    for (const [, name] of list ? url.value.matchAll(/\{([^{}]+)\}/g) : []) {
      if ([...list.children].some((row) => [control(row, "name").value, control(row, "sent_as").value].includes(name))) continue;
      const row = addRow(list);
      control(row, "name").value = name;
      control(row, "required").checked = true;
    }
  });

  on("input", "[data-narrows]", (search) => {
    const words = search.value.trim().toLowerCase();
    for (const each of document.getElementById(search.dataset.narrows).children) each.hidden = !each.textContent.toLowerCase().includes(words);
  });
  on("keydown", "[data-narrows]", (_search, event) => event.key === "Enter" && event.preventDefault());

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing || !one("#trial")) return;
    event.preventDefault();
    one("#trial").requestSubmit();
  });
  on("htmx:afterSwap", "#outcome", (outcome) => {
    one("code-editor:has([name=code])")?.mark(Number(outcome.querySelector("[data-line]")?.dataset.line));
    outcome.scrollIntoView({ block: "nearest" });
  });

  function showFirstFault() {
    const faults = [...document.querySelectorAll("#editor :is(.errorlist, .alert.error)")];
    for (const fault of faults) fault.closest("details")?.setAttribute("open", "");
    faults[0]?.scrollIntoView({ block: "center" });
  }
  document.addEventListener("DOMContentLoaded", refresh);
  on("htmx:afterSwap", "#editor", refresh);
  on("htmx:afterSettle", "#editor", showFirstFault);

  // Leaving asks first, unless it is a save that leads away.
  on("htmx:beforeOnLoad", "#editor", (editor, { detail }) => detail.xhr.getResponseHeader("HX-Redirect") && delete editor.dataset.typed);
  addEventListener("beforeunload", (event) => one("#editor[data-typed]") && event.preventDefault());
})();
