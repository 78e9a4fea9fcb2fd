// A form that sends its files as soon as they are chosen.
document.addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form[data-dropzone]");
  const input = form.querySelector("input[type=file]");
  const show = (name, shown) => (form.querySelector(`[data-${name}]`).hidden = !shown);

  function send() {
    const tooLarge = [...input.files].reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.maxBytes);
    const sending = input.files.length > 0 && !tooLarge;
    show("too-large", tooLarge);
    show("sending", sending);
    if (sending) form.submit();
  }

  input.addEventListener("change", send);
  // The Back button brings the page back as it was left, in mid-send.
  addEventListener("pageshow", () => {
    form.reset();
    show("sending", false);
  });
});
