// Reports that are chosen or dropped, sent one after another. Images go to `onPicture`.

const isPicture = (file) => file.type.startsWith("image/");

export function acceptUploads({ target, onRefused, onIdle, onPicture }) {
  const [picker, sending, overlay] = ["file", "sending", "drop-here"].map((id) => document.getElementById(id));
  const progress = sending.querySelector("progress");
  const waiting = [];
  let forNewAccount = false;

  async function add(files, toNewAccount) {
    onRefused("");
    const fitting = [...files].filter((file) => {
      if (isPicture(file)) return void onPicture(file);
      const fits = file.size <= Number(sending.dataset.limit);
      if (!fits) onRefused(file.name + sending.dataset.tooLarge);
      return fits;
    });
    // Files that come together belong together: the rest follow the first into its account.
    waiting.push(...fitting.map((file, index) => ({ file, toNewAccount: toNewAccount && index === 0 })));
    if (!sending.hidden) return;
    while (waiting.length) await send(waiting.shift());
    sending.hidden = true;
    onIdle();
  }

  function send({ file, toNewAccount }) {
    sending.hidden = false;
    sending.querySelector("span").textContent = file.name;
    progress.value = 0;
    const values = { ...target(), ...(toNewAccount && { account: "" }), file };
    // The console has already said why a request failed.
    return htmx.ajax("POST", sending.dataset.url, { source: sending, swap: "none", values }).catch(() => {});
  }

  sending.addEventListener("htmx:xhr:progress", ({ detail }) => {
    if (detail.total) progress.value = Math.max(progress.value, detail.loaded / detail.total);
  });
  sending.querySelector("button").addEventListener("click", () => {
    waiting.length = 0;
    htmx.trigger(sending, "htmx:abort");
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-upload]");
    if (!button) return;
    forNewAccount = button.dataset.upload === "new";
    picker.click();
  });
  picker.addEventListener("change", () => {
    add(picker.files, forNewAccount);
    picker.value = "";
  });

  document.addEventListener("paste", (event) => {
    const pictures = [...event.clipboardData.files].filter(isPicture);
    // Cells copied from a spreadsheet come as text and as a picture of it.
    const types = event.clipboardData.types;
    if (!pictures.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    add(pictures, false);
  });

  // Entering a child element comes before leaving its parent, so the count is zero only outside the window.
  let depth = 0;
  const onFiles = (type, handle) =>
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      handle(event);
      overlay.hidden = depth <= 0;
    });
  onFiles("dragenter", () => depth++);
  onFiles("dragover", () => (depth ||= 1));
  onFiles("dragleave", () => (depth = Math.max(0, depth - 1)));
  onFiles("drop", (event) => {
    depth = 0;
    add(event.dataTransfer.files, false);
  });

  addEventListener("beforeunload", (event) => sending.hidden || event.preventDefault());

  return { isUploading: () => !sending.hidden };
}
