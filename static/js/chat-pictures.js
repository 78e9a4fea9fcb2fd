// The screenshots of the question that is being written. Each is uploaded at once, and then known by its id.

export function acceptPictures({ ids, onRefused, onChange }) {
  const tray = document.getElementById("pictures");
  const { url, count, limit, tooMany, tooLarge } = tray.dataset;
  const template = document.getElementById("picture").content.firstElementChild;
  let uploading = 0;

  function thumbnail(id) {
    const element = template.cloneNode(true);
    element.querySelector("img").src = `${url}${id}/`;
    element.querySelector("button").addEventListener("click", () => set(ids.filter((each) => each !== id)));
    return element;
  }
  const spinner = () => Object.assign(document.createElement("span"), { className: "spinner" });
  const draw = () => tray.replaceChildren(...ids.map(thumbnail), ...Array.from({ length: uploading }, spinner));
  function set(wanted) {
    ids = wanted;
    draw();
    onChange();
  }

  async function add(file) {
    if (ids.length + uploading >= Number(count)) return onRefused(tooMany);
    if (file.size > Number(limit)) return onRefused(tooLarge);
    uploading++;
    draw();
    // htmx would queue requests that share a source.
    const source = tray.parentElement.appendChild(Object.assign(document.createElement("i"), { hidden: true }));
    source.setAttribute("hx-encoding", "multipart/form-data");
    source.addEventListener("chat:picture", ({ detail }) => ids.push(detail.id));
    // The console has already said why a request failed.
    await htmx.ajax("POST", url, { source, swap: "none", values: { file } }).catch(() => {});
    source.remove();
    uploading--;
    set(ids);
  }

  draw();
  return { add, set, ids: () => ids, isUploading: () => uploading > 0 };
}
