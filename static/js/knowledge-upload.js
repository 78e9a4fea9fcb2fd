// Sends chosen files one after another, so that each has its own size limit, progress and refusal.
(() => {
  const form = document.getElementById("upload");
  const input = form.querySelector("[type=file]");
  const list = form.querySelector(".uploads");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let queue = Promise.resolve();

  // Resolves with why it was refused, or with nothing.
  function send(file, progress) {
    if (file.size > Number(form.dataset.maxBytes)) return form.dataset.tooLarge;
    return new Promise((resolve) => {
      const body = new FormData(form);
      body.append("file", file);
      const request = Object.assign(new XMLHttpRequest(), {
        onloadend() {
          const toast = new DOMParser().parseFromString(request.response, "text/html").querySelector(".toast");
          resolve(request.status === 204 ? "" : (toast?.textContent ?? document.getElementById("toasts").dataset.failed));
        },
      });
      request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
      request.open("POST", form.action);
      request.setRequestHeader("HX-Request", "true");
      request.send(body);
    });
  }

  function add(files) {
    for (const file of files) {
      const [row, progress] = [make("li"), make("progress", { value: 0 })];
      row.append(make("span", { textContent: file.name }), progress);
      list.append(row);
      queue = queue.then(async () => {
        const refusal = await send(file, progress);
        if (refusal) return progress.replaceWith(make("span", { className: "cause", textContent: refusal }));
        row.remove();
        htmx.trigger(document.body, "uploaded");
      });
    }
  }

  input.addEventListener("change", () => {
    add([...input.files]);
    input.value = "";
  });
  addEventListener("beforeunload", (event) => list.querySelector("progress") && event.preventDefault());
})();
