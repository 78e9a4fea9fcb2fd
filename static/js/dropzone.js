// A form that sends its files as soon as they are chosen, or dropped anywhere on the page.
document.addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form[data-dropzone]");
  const input = form.querySelector("input[type=file]");
  const zone = form.querySelector(".dropzone");
  const show = (name, shown) => (form.querySelector(`[data-${name}]`).hidden = !shown);

  function send() {
    const tooLarge = [...input.files].reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.maxBytes);
    const sending = input.files.length > 0 && !tooLarge;
    show("too-large", tooLarge);
    show("sending", sending);
    if (sending) form.submit();
  }

  input.addEventListener("change", send);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    send();
  });
  // The Back button brings the page back as it was left, in mid-send.
  addEventListener("pageshow", () => {
    form.reset();
    show("sending", false);
  });
});
