// <code-editor data-indent="4"> gives the textarea inside it line numbers and indentation, and can mark a line.
customElements.define(
  "code-editor",
  class extends HTMLElement {
    #numbers = Object.assign(document.createElement("div"), { className: "line-numbers", ariaHidden: "true" });
    #leaving = false;

    connectedCallback() {
      if (this.#numbers.isConnected) return;
      this.area = Object.assign(this.querySelector("textarea"), { wrap: "off", autocapitalize: "off" });
      this.prepend(this.#numbers);
      this.area.addEventListener("input", () => this.mark());
      this.area.addEventListener("keydown", (event) => this.#press(event));
      this.mark();
    }

    // The textarea is as tall as its text, so the numbers scroll with it.
    mark(line = 0) {
      const count = this.area.value.split("\n").length;
      this.area.rows = Math.max(count + 1, 12);
      this.#numbers.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
      this.style.setProperty("--line-marked", line);
      this.classList.toggle("marked", line > 0);
      if (line) this.scrollTop = line * parseFloat(getComputedStyle(this.area).lineHeight) - this.clientHeight / 2;
    }

    #press(event) {
      if (event.key === "Shift") return;
      const leaving = this.#leaving;
      this.#leaving = event.key === "Escape";
      if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Tab" && !leaving) this.#indent(event.shiftKey);
      else if (event.key === "Enter") this.#newLine();
      else return;
      event.preventDefault();
    }

    get #step() {
      return " ".repeat(this.dataset.indent);
    }

    get #lineStart() {
      return this.area.value.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
    }

    // Unlike setting the value, this can be undone.
    #type(text) {
      document.execCommand(text ? "insertText" : "delete", false, text);
    }

    #newLine() {
      const line = this.area.value.slice(this.#lineStart, this.area.selectionStart);
      this.#type(`\n${line.match(/^[ \t]*/)[0]}${line.trimEnd().endsWith(":") ? this.#step : ""}`);
    }

    #indent(back) {
      const { value, selectionStart, selectionEnd } = this.area;
      const isCaret = selectionStart === selectionEnd;
      if (isCaret && !back) return this.#type(this.#step);
      const start = this.#lineStart;
      const end = `${value}\n`.indexOf("\n", isCaret ? selectionEnd : selectionEnd - 1);
      const lines = value.slice(start, end);
      const changed = back ? lines.replace(new RegExp(`^(\t| {1,${this.#step.length}})`, "gm"), "") : lines.replace(/^(?=.)/gm, this.#step);
      if (changed === lines) return;
      this.area.setSelectionRange(start, end);
      this.#type(changed);
      const caret = Math.max(start, selectionStart + changed.length - lines.length);
      this.area.setSelectionRange(...(isCaret ? [caret, caret] : [start, start + changed.length]));
    }
  },
);
