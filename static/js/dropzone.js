// Files dropped anywhere on the page count as chosen in the form that has the `.dropzone`.
(() => {
  const zone = document.querySelector(".dropzone");
  const input = zone.closest("form").querySelector("input[type=file]");

  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
})();
