// Marks the lines that the preview blames, and asks before unsaved code is left.
(() => {
  const editor = document.getElementById("editor");
  const preview = document.getElementById("preview");

  preview.addEventListener("htmx:afterSwap", () => {
    const faults = [...preview.querySelectorAll("[data-transform]")];
    for (const transform of editor.querySelectorAll(".scene-transform")) {
      const name = transform.querySelector("[name=name]").value.trim();
      const code = transform.querySelector("code-editor");
      // Marking scrolls to the line, which would take the caret out of sight.
      const { scrollTop } = code;
      code.mark(Number(faults.find((fault) => fault.dataset.transform === name)?.dataset.line ?? 0));
      if (code.contains(document.activeElement)) code.scrollTop = scrollTop;
    }
  });

  editor.addEventListener("input", () => (editor.dataset.typed = ""));
  editor.addEventListener("submit", () => delete editor.dataset.typed);
  addEventListener("beforeunload", (event) => "typed" in editor.dataset && event.preventDefault());
})();
