// A small rich-text editor. It sends HTML, which the server stores as Markdown.
// execCommand is deprecated, but it is the only way to edit that the browser's own undo follows.
(() => {
  const form = document.getElementById("writing");
  const editor = document.getElementById("editor");
  let unsaved = "unsaved" in form.dataset;
  form.addEventListener("input", () => (unsaved = true));
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  if (!editor) return;

  const toolbar = form.querySelector("[role=toolbar]");
  const opened = editor.innerHTML;
  const run = (command, value) => document.execCommand(command, false, value);
  const make = (tag) => document.createElement(tag);
  const LINKED = /^(https?:\/\/|mailto:)/i;

  function around(selector) {
    const node = getSelection().anchorNode;
    const found = (node instanceof Element ? node : node?.parentElement)?.closest(selector);
    return editor.contains(found) ? found : null;
  }

  function cell(tag) {
    const element = make(tag);
    element.append(make("br"));
    return element;
  }

  const enter = (element) => element && getSelection().collapse(element, 0);

  function dropIfEmpty(table) {
    if (!table.querySelector("th, td")) table.remove();
  }

  const actions = {
    link() {
      const link = around("a");
      const typed = prompt(toolbar.dataset.askLink, link?.href ?? "")?.trim();
      if (typed === undefined) return;
      if (link) getSelection().selectAllChildren(link);
      if (typed) run("createLink", LINKED.test(typed) ? typed : `https://${typed}`);
      else run("unlink");
    },
    table() {
      if (around("table")) return;
      const row = (tag) => `<tr>${`<${tag}><br></${tag}>`.repeat(3)}</tr>`;
      const known = [...editor.querySelectorAll("table")];
      run("insertHTML", `<table><thead>${row("th")}</thead><tbody>${row("td").repeat(2)}</tbody></table><p><br></p>`);
      enter([...editor.querySelectorAll("table")].find((table) => !known.includes(table)).rows[0].cells[0]);
    },
    addRow() {
      const [above, row] = [around("tr"), make("tr")];
      row.append(...[...above.cells].map(() => cell("td")));
      const table = around("table");
      if (above.parentElement === table.tHead) (table.tBodies[0] ?? table.createTBody()).prepend(row);
      else above.after(row);
      enter(row.cells[0]);
    },
    addColumn() {
      const at = around("th, td").cellIndex;
      for (const { cells } of around("table").rows) cells[at]?.after(cell(cells[at].localName));
    },
    removeRow() {
      const table = around("table");
      around("tr").remove();
      dropIfEmpty(table);
    },
    removeColumn() {
      const [table, at] = [around("table"), around("th, td").cellIndex];
      for (const { cells } of table.rows) cells[at]?.remove();
      dropIfEmpty(table);
    },
  };

  function showState() {
    for (const button of toolbar.querySelectorAll("[data-block], [data-command]")) {
      const { block, command } = button.dataset;
      const on = block ? around(block) : around("*") && document.queryCommandState(command);
      button.setAttribute("aria-pressed", Boolean(on));
    }
    toolbar.querySelector("fieldset").disabled = !around("th, td");
  }

  // A click must leave the selection where it is.
  toolbar.addEventListener("mousedown", (event) => event.preventDefault());
  toolbar.addEventListener("click", ({ target }) => {
    const { block, command, do: action } = target.closest("button")?.dataset ?? {};
    editor.focus();
    if (block) run("formatBlock", around(block) ? "p" : block);
    // Chromium would put the list inside the paragraph, and then tear apart any table inserted after it.
    if (command?.endsWith("List") && around("p") && !around("li")) run("formatBlock", "div");
    if (command) run(command);
    if (action) actions[action]();
    unsaved = true;
    showState();
  });
  document.addEventListener("selectionchange", showState);

  // Tab moves from cell to cell, and from the last one out of the editor.
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || !around("th, td")) return;
    const cells = [...around("table").querySelectorAll("th, td")];
    const next = cells[cells.indexOf(around("th, td")) + (event.shiftKey ? -1 : 1)];
    if (next) event.preventDefault();
    enter(next);
  });

  const KEPT = new Set("p br h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code table thead tbody tr th td em".split(" "));
  const RENAMED = { div: "p", i: "em" };
  const DROPPED = new Set("script style template title img svg video audio iframe object select".split(" "));

  // A copy with only what Markdown can hold. Word processors mark bold with styles, and wrap plain text in <b>.
  function plain(node) {
    if (node.nodeType === Node.TEXT_NODE) return [node.data];
    if (!(node instanceof Element) || DROPPED.has(node.localName)) return [];
    let inside = [...node.childNodes].flatMap(plain);
    const wrap = (tag, attributes = []) => {
      const element = make(tag);
      for (const name of attributes) if (node.hasAttribute(name)) element.setAttribute(name, node.getAttribute(name));
      for (const child of inside) element.append(child);
      inside = [element];
    };
    const name = RENAMED[node.localName] ?? node.localName;
    const weight = node.style?.fontWeight || (["b", "strong"].includes(name) ? "bold" : "");
    const holdsBlocks = node.querySelector("p, div, ul, ol, table, h1, h2, h3, h4, h5, h6");
    if (/bold|[6-9]00/.test(weight) && !holdsBlocks && !/^(h\d|th|tr|thead|tbody|table|ul|ol)$/.test(name)) wrap("strong");
    if (name === "a" && LINKED.test(node.getAttribute("href"))) wrap("a", ["href"]);
    if (KEPT.has(name) && !(name === "p" && holdsBlocks)) wrap(name, ["colspan", "rowspan"]);
    return inside;
  }

  editor.addEventListener("paste", (event) => {
    event.preventDefault();
    const html = event.clipboardData.getData("text/html");
    if (!html) return run("insertText", event.clipboardData.getData("text/plain"));
    const copy = make("div");
    for (const child of plain(new DOMParser().parseFromString(html, "text/html").body)) copy.append(child);
    run("insertHTML", copy.innerHTML);
  });
  // A dropped file would otherwise open in place of the page.
  editor.addEventListener("drop", (event) => event.dataTransfer.files.length && event.preventDefault());

  form.addEventListener("submit", () => {
    form.elements.html.value = editor.innerHTML === opened ? "" : editor.innerHTML || "<p></p>";
  });
  run("defaultParagraphSeparator", "p");
})();
