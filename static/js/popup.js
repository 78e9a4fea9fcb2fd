// Shows the member's pop-ups, one at a time. apps/accounts/popups.py explains the claim. The focus is never taken.
(() => {
  const SEEN_AFTER = 700;
  const RETRY = 5_000;
  const place = document.getElementById("popups");
  const popup = () => place.querySelector(".popup");
  // It outlives a reload, so the next page of this tab need not wait for the claim to lapse.
  const tab = (sessionStorage.tab ??= crypto.getRandomValues(new Uint32Array(2)).join("-"));
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  let claimedAt = 0, seen, cameFrom;

  const post = (url, fields = {}) =>
    fetch(url, { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true, redirect: "manual" }).catch(() => null);

  async function claim() {
    const isDue = "due" in document.getElementById("popup-due").dataset;
    if (!isDue || popup() || document.hidden || document.querySelector("dialog[open]") || Date.now() - claimedAt < RETRY) return;
    claimedAt = Date.now();
    const response = await post(place.dataset.claim, { tab });
    if (!response?.ok) return;
    htmx.swap(place, await response.text(), { swapStyle: "innerHTML" });
    watch();
  }

  async function confirm(element) {
    if (!element.dataset.shown) return;
    if ((await post(element.dataset.shown))?.ok) delete element.dataset.shown;
    else setTimeout(confirm, RETRY, element);
  }

  function watch() {
    clearTimeout(seen);
    if (!popup()?.dataset.shown) return;
    if (!document.hidden) return (seen = setTimeout(confirm, SEEN_AFTER, popup()));
    // Nobody has seen it, and the tab that is looked at next should have it.
    popup().remove();
    document.getElementById("popup-due").dataset.due = "";
  }

  async function dismiss() {
    const element = popup();
    if (element.contains(document.activeElement)) cameFrom?.focus();
    clearTimeout(seen);
    element.remove();
    claimedAt = Date.now();
    await confirm(element);
    claimedAt = 0;
    claim();
  }

  place.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && dismiss());
  place.addEventListener("focusin", ({ relatedTarget }) => place.contains(relatedTarget) || (cameFrom = relatedTarget));
  document.addEventListener("keydown", (event) => {
    if (!popup() || event.isComposing || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") dismiss();
    if (event.key === "F6" && !place.contains(event.target)) {
      event.preventDefault();
      popup().querySelector("button").focus();
    }
  });
  document.addEventListener("visibilitychange", () => (watch(), claim()));
  document.addEventListener("htmx:wsAfterMessage", claim);
  setInterval(claim, 1_000);
  claim();
})();
