// A ticket's page.
document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "properties") target.form.querySelector("button").hidden = false;
});

document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.form?.id === "comment") target.form.requestSubmit();
});

// Replaying takes a while, and a second click would start it again.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("slow" in form.dataset)) return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});
addEventListener("pageshow", () => document.querySelector("[data-slow]").removeAttribute("aria-busy"));
