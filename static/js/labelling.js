// The workbench's keys. Each control names its own in `data-key`; a capital means Shift.
(() => {
  const find = (selector) => document.querySelector(`#bench ${selector}`);
  const isText = (element) => element.matches("textarea, select, input:not([type=radio])");
  const rest = () => find(".bench-case")?.focus({ preventScroll: true });

  // Under an input method or another alphabet, `key` is no Latin letter, but `code` still says which key it was.
  function keyOf({ key, code, shiftKey }) {
    if (key === "Enter") return key;
    const plain = /^[a-z\d]$/i.test(key) ? key : /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1];
    return plain && (shiftKey ? plain.toUpperCase() : plain.toLowerCase());
  }

  function enter(field) {
    const selection = getSelection();
    const words = find(".bench-case").contains(selection.anchorNode) ? String(selection).trim() : "";
    if (words && field.name.startsWith("must_")) {
      field.value = `${field.value.trim()}\n${words}`.trim();
      selection.removeAllRanges();
      return field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  }

  function score(row, key) {
    for (const radio of row.querySelectorAll("input")) radio.checked = radio.value === key;
    row.dispatchEvent(new Event("input", { bubbles: true }));
    rest();
  }

  function press(control) {
    if (control.matches(".score")) (control.querySelector(":checked") ?? control.querySelector("input")).focus();
    else if (isText(control)) enter(control);
    else {
      rest();
      control.click();
    }
  }

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    // Safari ends a composition before the key that ended it, and marks that key with 229 alone.
    const composing = event.isComposing || (event.keyCode === 229 && isText(target));
    if (composing || event.altKey || document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    const withControl = event.ctrlKey || event.metaKey;
    if (event.key === "Escape") return rest();
    if (withControl ? key !== "Enter" : isText(target)) return;
    if (key === "Enter" && !withControl && target.closest("a, button, summary")) return;
    const row = target.closest(".score");
    const control = row && /^[0-5]$/.test(key) ? row : key && find(`[data-key="${key}"]`);
    if (!control) return;
    event.preventDefault();
    // A key held down must not save the next case too.
    if (event.repeat) return;
    if (control === row && /\d/.test(key)) score(row, key);
    else press(control);
  });

  document.addEventListener("change", ({ target }) => {
    const chosen = find("[name=category]:checked");
    if (target.name === "category") find("[name=verdict][value=bad]").checked = true;
    else if (target.name !== "verdict") return;
    else if (target.value === "bad" && !chosen) find("[name=category]").checked = true;
    else if (target.value === "good" && chosen) chosen.checked = false;
  });

  // What was typed outlasts a look at the last label.
  const drafts = new Map();
  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const form = find("#judging");
    if (!form) return;
    if (detail.elt === form) drafts.delete(form.action);
    else drafts.set(form.action, new FormData(form));
  });

  function begin() {
    const form = find("#judging");
    if (!form || "begun" in form.dataset) return;
    form.dataset.begun = "";
    const draft = drafts.get(form.action);
    for (const field of draft ? form.querySelectorAll("textarea, input:not([type=hidden])") : []) {
      if (field.type === "radio") field.checked = draft.get(field.name) === field.value;
      else field.value = draft.get(field.name) ?? "";
    }
    const fault = find(":is(.errorlist, .alert.error)");
    (fault ?? find(".frozen-turn + .frozen-last"))?.scrollIntoView({ block: fault ? "center" : "start" });
    rest();
  }
  for (const type of ["DOMContentLoaded", "htmx:afterSwap"]) document.addEventListener(type, begin);
})();
