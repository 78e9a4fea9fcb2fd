// A diagram's trunk runs down its middle, so one that is wider than its panel opens there.
(() => {
  const placed = new WeakSet();
  const centre = () => {
    for (const diagram of document.querySelectorAll(".diagram")) {
      if (!placed.has(diagram)) diagram.scrollLeft = (diagram.scrollWidth - diagram.clientWidth) / 2;
      placed.add(diagram);
    }
  };
  addEventListener("load", centre);
  document.addEventListener("htmx:afterSwap", centre);
})();
