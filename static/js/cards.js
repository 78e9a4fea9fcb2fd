// What cards do in the browser: ask follow-ups, send forms, open a chip's menu or a figure's source, and draw charts.
(() => {
  const on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  function ask(element, text, does) {
    element.closest(":popover-open")?.hidePopover();
    const detail = { ask: text, about: element.dataset.about, does };
    element.dispatchEvent(new CustomEvent("card:ask", { bubbles: true, detail }));
  }
  on("click", "[data-card-ask]", (button) => ask(button, button.dataset.cardAsk));
  on("input", ".card-dates", ({ start, end }) => (end.min = start.value));
  on("submit", ".card-dates", (form, event) => {
    event.preventDefault();
    ask(form, `${form.start.value} ~ ${form.end.value}`);
  });

  on("submit", ".card-form form", (form, event) => {
    event.preventDefault();
    const filled = [...new FormData(form)].filter(([, text]) => text.trim());
    const typed = Object.fromEntries(filled.map(([name, text]) => [name.slice("input:".length), text]));
    const heading = [form.dataset.title, ...Object.values(typed)].join(" · ");
    ask(form, [...heading].slice(0, 200).join(""), { tool: form.dataset.tool, typed });
  });
  on("click", "[data-card-decide]", (button) => {
    const { cardDecide, id, title } = button.dataset;
    ask(button, `${button.textContent.trim()} · ${title}`, { [cardDecide]: id });
    button.parentElement.hidden = true;
  });

  // A table's ticks are kept in one field, as runs such as `0,2-5`. Sorting, paging and downloading all send it.
  function tickedIn(table) {
    const runs = table.querySelector("[name=rows]").value.split(",").filter(Boolean);
    const ends = runs.map((run) => run.split("-").map(Number));
    return new Set(ends.flatMap(([first, last = first]) => Array.from({ length: last - first + 1 }, (_, step) => first + step)));
  }
  function showTicks(table, places) {
    const runs = [];
    for (const place of [...places].sort((a, b) => a - b)) {
      if (places.has(place - 1)) runs.at(-1)[1] = place;
      else runs.push([place]);
    }
    table.querySelector("[name=rows]").value = runs.map((run) => run.join("-")).join(",");
    table.querySelector("[role=status] b").textContent = places.size;
    for (const box of table.querySelectorAll("[data-tick]")) box.checked = places.has(Number(box.dataset.tick));
    for (const button of table.querySelectorAll("[name=download]")) button.disabled = !places.size;
    const checked = places.size === Number(table.dataset.count);
    Object.assign(table.querySelector("[data-tick-all]"), { checked, indeterminate: !checked && places.size > 0 });
  }
  on("change", "[data-tick]", (box) => {
    const table = box.closest(".card-tickable");
    const places = tickedIn(table);
    places[box.checked ? "add" : "delete"](Number(box.dataset.tick));
    showTicks(table, places);
  });
  on("change", "[data-tick-all]", (box) => {
    const table = box.closest(".card-tickable");
    showTicks(table, new Set(Array(box.checked ? Number(table.dataset.count) : 0).keys()));
  });
  on("htmx:load", ".card-tickable", (table) => showTicks(table, tickedIn(table)));

  // The browser opens and closes a menu. Tying it to its chip here spares every chip an id.
  on("click", "button.card-chip, .card-sourced", (chip) => {
    chip.popoverTargetElement = chip.nextElementSibling;
    requestAnimationFrame(placeMenu);
  });
  function placeMenu() {
    const menu = document.querySelector(".card-menu:popover-open");
    if (!menu) return;
    const chip = menu.previousElementSibling.getBoundingClientRect();
    const fitsBelow = chip.bottom + menu.offsetHeight + 12 < innerHeight;
    menu.style.left = `${Math.max(8, Math.min(chip.left, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(8, fitsBelow ? chip.bottom + 4 : chip.top - menu.offsetHeight - 4)}px`;
  }
  addEventListener("resize", placeMenu);
  addEventListener("scroll", placeMenu, { capture: true, passive: true });
  on("keydown", "button.card-chip, .card-menu > button", (button, event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const options = [...document.querySelectorAll(".card-menu:popover-open > button")];
    if (!step || !options.length) return;
    event.preventDefault();
    options.at((options.indexOf(button) + step) % options.length).focus();
  });

  let plotly;
  const loadPlotly = (src) =>
    (plotly ??= new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    }).catch((error) => {
      plotly = undefined;
      throw error;
    }));

  // A custom element, so that a chart draws itself however it reaches the page, and tidies up when it leaves.
  class Plot extends HTMLElement {
    #resizes = new ResizeObserver(() => this.draw());

    connectedCallback() {
      this.#resizes.observe(this);
    }

    disconnectedCallback() {
      this.#resizes.disconnect();
      window.Plotly?.purge(this);
    }

    async draw() {
      try {
        await loadPlotly(this.dataset.script);
      } catch {
        this.textContent = this.dataset.failed;
        return;
      }
      if (this.clientWidth) await Plotly.react(this, { ...this.figure(this.clientWidth), config: { displayModeBar: false, showTips: false } });
    }

    async download() {
      await loadPlotly(this.dataset.script);
      const { data, layout, title, file } = this.figure(960);
      layout.margin = { l: 24, r: 24, t: title ? 56 : 24, b: 24, pad: 6 };
      layout.title = { text: title, x: 0.025, y: 1, yanchor: "top", pad: { t: 20 }, font: { size: 15, color: layout.hoverlabel.font.color } };
      await Plotly.downloadImage({ data, layout }, { format: "png", filename: file, width: 960, height: layout.height + 120, scale: 2 });
    }

    figure(width) {
      const figure = JSON.parse(this.dataset.figure);
      const { data, layout } = figure;
      const style = getComputedStyle(this);
      const token = (name) => style.getPropertyValue(`--${name}`).trim();
      const colours = token("series").split(/\s+/);
      const isPie = data[0].type === "pie";
      Object.assign(layout, {
        width,
        colorway: colours,
        paper_bgcolor: token("surface"),
        plot_bgcolor: token("surface"),
        font: { family: token("font"), size: 11.5, color: token("muted") },
        margin: { l: 12, r: 12, t: 8, b: 8, pad: 6 },
        hoverlabel: { bgcolor: token("surface"), bordercolor: token("line-strong"), align: "left", font: { family: token("font"), size: 12, color: token("text") } },
        legend: isPie && width > 480 ? { x: 0.62, y: 0.5 } : { orientation: "h", x: 0.5, xanchor: "center", yref: "container", y: 0, yanchor: "bottom" },
        uniformtext: { mode: "hide", minsize: 11 },
        bargap: 0.3,
        barcornerradius: 3,
        // Dragging would keep a finger from scrolling the page.
        dragmode: false,
      });
      for (const axis of [layout.xaxis, layout.xaxis2, layout.yaxis, layout.yaxis2].filter(Boolean)) {
        Object.assign(axis, { automargin: true, fixedrange: true, gridcolor: token("line"), zerolinecolor: token("line-strong") });
        if (axis.title) axis.title.font = { size: 11.5 };
      }
      if (figure.dated && !isPie) {
        const dtick = Math.ceil(data[0].x.length / Math.max(2, Math.floor((width - 120) / 90)));
        Object.assign(layout.xaxis, { dtick, tickangle: 0, spikecolor: token("line-strong"), spikethickness: -2, spikedash: "solid" });
      }
      if (figure.tones) {
        for (const [way, tone] of Object.entries(figure.tones)) data[0][way] = { marker: { color: token(tone) } };
        Object.assign(data[0], { totals: { marker: { color: colours[0] } }, connector: { line: { color: token("line-strong"), width: 1 } } });
        Object.assign(layout, { uniformtext: { mode: "show", minsize: 11 }, waterfallgap: 0.3 });
      }
      if (isPie) {
        Object.assign(data[0], { marker: { line: { color: token("surface"), width: 2 } }, textfont: { color: token("surface") } });
        if (width > 480) data[0].domain = { x: [0, 0.6] };
      }
      return figure;
    }
  }
  customElements.define("card-plot", Plot);

  on("click", "[data-png]", (button) => button.closest(".card-chart").querySelector("card-plot").download());
  new MutationObserver(() => document.querySelectorAll("card-plot").forEach((plot) => plot.draw())).observe(document.documentElement, {
    attributeFilter: ["data-theme"],
  });
})();
