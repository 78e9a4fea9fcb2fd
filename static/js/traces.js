// A link to #step-3 opens that step.
(() => {
  function reveal() {
    const step = document.getElementById(location.hash.slice(1));
    if (!step?.matches(".trace-step")) return;
    step.open = true;
    step.scrollIntoView();
  }
  reveal();
  addEventListener("hashchange", reveal);
})();
