// The shell's behaviour. Everything listens on the document, so it also serves what htmx swaps in.
(() => {
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => (root.dataset.theme = localStorage.theme ?? (systemDark.matches ? "dark" : "light"));
  applyTheme();
  systemDark.addEventListener("change", applyTheme);
  on("click", "[data-theme-switch]", () => {
    localStorage.theme = root.dataset.theme === "dark" ? "light" : "dark";
    applyTheme();
  });

  function toast(text, tone) {
    if (all(".toast").some((shown) => shown.textContent === text)) return;
    const element = Object.assign(document.createElement("div"), { className: `toast ${tone}`, textContent: text });
    document.getElementById("toasts").append(element);
  }
  on("click", ".toast", (element) => element.remove());
  on("animationend", ".toast", (element) => element.remove());

  function localiseTimes() {
    const day = { year: "numeric", month: "short", day: "numeric" };
    const brief = new Intl.DateTimeFormat(root.lang, { ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
    const clock = new Intl.DateTimeFormat(root.lang, { timeStyle: "medium", hourCycle: "h23" });
    for (const element of all("time[datetime*=T]:not([title])")) {
      const moment = new Date(element.dateTime);
      element.textContent = (element.closest("[data-clock]") ? clock : brief).format(moment);
      element.title = moment.toLocaleString(root.lang, { dateStyle: "full", timeStyle: "long" });
    }
  }

  // Once for each row of tabs, so that a refresh elsewhere on the page does not undo the reader's scrolling.
  const centred = new WeakSet();
  function centreCurrentTabs() {
    for (const tab of all(".tabs > [aria-current]").filter((each) => !centred.has(each))) {
      const [inner, outer] = [tab, tab.parentElement].map((element) => element.getBoundingClientRect());
      tab.parentElement.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
      centred.add(tab);
    }
  }

  function enhance() {
    localiseTimes();
    centreCurrentTabs();
    for (const dialog of all("dialog[data-opened]")) {
      delete dialog.dataset.opened;
      dialog.showModal();
    }
    const heading = document.querySelector("h1")?.textContent.trim();
    if (heading) document.title = `${heading} · AdSteward`;
  }
  for (const type of ["DOMContentLoaded", "htmx:afterSwap", "htmx:load"]) document.addEventListener(type, enhance);

  function setOpen(button, open) {
    button.setAttribute("aria-expanded", open);
    document.getElementById(button.dataset.toggle).classList.toggle("open", open);
  }
  const openToggles = () => all("[data-toggle][aria-expanded=true]");
  document.addEventListener("click", ({ target }) => {
    const clicked = target.closest("[data-toggle]");
    for (const button of openToggles()) {
      if (button !== clicked && !document.getElementById(button.dataset.toggle).contains(target)) setOpen(button, false);
    }
    if (clicked) setOpen(clicked, clicked.getAttribute("aria-expanded") !== "true");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      openToggles().forEach((button) => setOpen(button, false));
      all(".toast").forEach((element) => element.remove());
    }
    const search = document.querySelector("input[type=search]");
    if (event.key === "/" && search && !event.target.closest("input, textarea, select, [contenteditable]")) {
      event.preventDefault();
      search.focus();
    }
  });

  on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
  on("click", "[data-close]", (button) => button.closest("dialog").close());
  on("click", "[data-back]", () => history.back());
  on("click", "[data-confirm]", (button, event) => confirm(button.dataset.confirm) || event.preventDefault());
  on("click", "[data-copy]", (button) => {
    // navigator.clipboard is missing on plain HTTP, which is how an office network reaches us.
    button.previousElementSibling.select();
    if (document.execCommand("copy")) toast(button.dataset.copy, "success");
  });

  const ticked = () => all("#list [name=ids]:checked").length;
  on("change", "#list .tick input", (box) => {
    const boxes = all("#list [name=ids]");
    if ("tickAll" in box.dataset) boxes.forEach((each) => (each.checked = box.checked));
    const head = document.querySelector("[data-tick-all]");
    head.checked = ticked() === boxes.length;
    head.indeterminate = ticked() > 0 && !head.checked;
    document.querySelector("[data-ticked]").textContent = ticked();
  });
  // A refresh would drop the ticks, or the keyboard's place.
  on("htmx:beforeRequest", "[data-live]", (list, event) => {
    const inUse = ticked() || list.querySelector(":focus-visible:not([id])");
    if (event.target === list && (document.hidden || inUse)) event.preventDefault();
  });

  // The menu is taller than a laptop's window. scrollIntoView would also move where the Tab key starts.
  document.addEventListener("DOMContentLoaded", () => {
    const entry = document.querySelector(".sidebar nav [aria-current]");
    if (!entry) return;
    const menu = entry.closest("nav");
    const hidden = entry.getBoundingClientRect().bottom - menu.getBoundingClientRect().bottom;
    if (hidden > 0) menu.scrollTop = hidden + entry.offsetHeight;
  });

  // htmx drops the body of an error, but ours is a toast that says what went wrong.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status < 400) return;
    if (detail.xhr.getResponseHeader("HX-Retarget") !== "#toasts") return unreachable();
    all(".toast.error").forEach((element) => element.remove());
    detail.shouldSwap = true;
  });
  const unreachable = () => toast(document.getElementById("toasts").dataset.failed, "error");
  document.addEventListener("htmx:sendError", unreachable);
})();
