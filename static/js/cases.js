// An export holds what the list shows, whose search and filters change without a new page.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-export]");
  if (!link) return;
  const query = new URLSearchParams(new FormData(document.getElementById("list-controls")));
  query.set("format", link.dataset.export);
  link.search = query;
});
