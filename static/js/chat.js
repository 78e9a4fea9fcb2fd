// The chat page: the question box, what has yet to be sent, and following the conversation as it grows.
import { acceptPictures } from "./chat-pictures.js";
import { connect } from "./chat-socket.js";
import { acceptUploads } from "./chat-upload.js";

const byId = (id) => document.getElementById(id);
const [box, scroller, entries, refusal] = ["question", "scroller", "entries", "refusal"].map(byId);
const state = () => byId("chat-state");
const account = () => byId("account")?.value ?? "";
const isWorking = () => Boolean(entries.querySelector(".turn[aria-busy]"));

// The draft and the outbox outlive a reload, and belong to one member's conversation in one tab.
const storageKey = () => `chat:${byId("chat").dataset.member}:${state().value}`;
let storedAs = storageKey();
const { draft = "", outbox = [], attached = [] } = JSON.parse(sessionStorage.getItem(storedAs) ?? "{}");
box.value ||= draft;

// A question that was sent while its screenshots were still on their way.
let isWaiting = false;
const pictures = acceptPictures({
  ids: attached,
  onRefused: refuse,
  onChange: () => (isWaiting ? submit() : refresh()),
});

function refresh() {
  sessionStorage.removeItem(storedAs);
  storedAs = storageKey();
  const kept = { draft: box.value, outbox, attached: pictures.ids() };
  if (Object.values(kept).some(({ length }) => length)) sessionStorage.setItem(storedAs, JSON.stringify(kept));

  const questions = outbox.filter(({ action }) => action === "ask");
  const bubble = ({ text }) => Object.assign(document.createElement("p"), { className: "question", textContent: text || "…" });
  byId("unsent").replaceChildren(...questions.map(bubble));
  if (byId("welcome")) byId("welcome").hidden = Boolean(state().value || questions.length);

  const canStop = isWorking() && !outbox.some(({ action }) => action === "stop");
  if (!canStop && document.activeElement === byId("stop")) box.focus();
  byId("stop").hidden = !canStop;
  byId("send").hidden = canStop && !box.value.trim() && !pictures.ids().length;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

function refuse(text) {
  refusal.textContent = text;
  refusal.hidden = !text;
}

const uploads = acceptUploads({
  target: () => ({ conversation: state().value, account: account() }),
  onRefused: refuse,
  onIdle: () => socket.flush(),
  onPicture: pictures.add,
});

const socket = connect({
  outbox,
  isWorking,
  // A question asked meanwhile is about the report, so it waits for the report's conversation and account.
  isHeld: uploads.isUploading,
  place: () => ({ conversation: state().value || null, seen: Number(state().dataset.seen) }),
  onReceipt(message, { refused }) {
    if (refused) {
      refuse(refused);
      if (!message.does) box.value = [message.text, box.value].filter(Boolean).join("\n");
      if (message.images?.length) pictures.set([...message.images, ...pictures.ids()]);
    }
    refresh();
  },
  onOffline: (offline) => (byId("offline").hidden = !offline),
  // A refused socket does not say why, but the page does: its conversation is gone, or the session is.
  async onLost() {
    const page = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
    if (page?.status === 404) location.assign(state().dataset.home);
    else if (page?.type === "opaqueredirect" || page?.status === 403) location.reload();
  },
});

function post(message) {
  // randomUUID is missing on plain HTTP, which is how an office network reaches us.
  outbox.push({ ...message, id: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  refresh();
  socket.flush();
}

function ask(text, about = "", does = null, images = []) {
  refuse("");
  following = true;
  post({ action: "ask", text, about, does, images, account: account() || null });
}

function submit() {
  const text = box.value.trim();
  const images = pictures.ids();
  isWaiting = pictures.isUploading();
  if (isWaiting || !(text || images.length)) return;
  if ([...text].length > Number(box.dataset.limit)) return refuse(box.dataset.tooLong);
  box.value = "";
  pictures.set([]);
  ask(text, "", null, images);
}

box.addEventListener("input", refresh);
box.addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that confirms it, and then only the key code tells.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  submit();
});
byId("send").addEventListener("click", () => {
  submit();
  box.focus();
});
byId("stop").addEventListener("click", () => post({ action: "stop" }));

// What is clicked in an answer is about that answer's account, whichever is selected by now.
document.addEventListener("card:ask", ({ target, detail }) => {
  const wanted = target.closest("[data-account]")?.dataset.account;
  const select = byId("account");
  if (wanted && wanted !== account() && select?.querySelector(`[value="${wanted}"]`)) {
    select.value = wanted;
    select.dispatchEvent(new Event("change"));
  }
  const again = target.matches("[data-again]") ? target.closest(".turn").querySelectorAll("[data-picture]") : [];
  ask(detail.ask, detail.about, detail.does, [...again].map(({ dataset }) => dataset.picture));
});

document.addEventListener("chat:uploaded", ({ detail }) => {
  state().value = detail.conversation;
  for (const message of outbox) if (message.action === "ask") message.account = detail.account;
  following = true;
  refresh();
  socket.sync();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-rename]");
  if (!button) return;
  const form = byId("rename").querySelector("form");
  form.action = button.dataset.rename;
  form.elements.title.value = button.dataset.title;
  form.elements.title.select();
});

const summary = () => [byId("chat-title").textContent, entries.lastElementChild?.id].join();
let listed = summary();
document.addEventListener("htmx:wsAfterMessage", () => {
  if (location.pathname !== state().dataset.url) history.replaceState(null, "", state().dataset.url);
  if (listed !== (listed = summary())) htmx.trigger(document.body, "chat:changed");
  refresh();
});

// Keep the latest entry in view until the reader takes over. Of a long answer, that is its beginning.
let following = true;
const distanceToEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
function follow() {
  const latest = byId("unsent").lastElementChild ?? entries.lastElementChild;
  if (following && latest) scroller.scrollTop = latest.offsetTop - 16;
  byId("to-end").hidden = !latest || distanceToEnd() < 200;
}
const sizes = new ResizeObserver(follow);
sizes.observe(byId("column"));
sizes.observe(scroller);
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  scroller.addEventListener(type, () => (following = false), { passive: true });
}
scroller.addEventListener("scroll", () => {
  if (isWorking() && distanceToEnd() < 8) following = true;
  byId("to-end").hidden = !entries.lastElementChild || distanceToEnd() < 200;
});
byId("to-end").addEventListener("click", () => {
  following = false;
  scroller.scrollTo({ top: scroller.scrollHeight, behavior: "smooth" });
});

refresh();
// On a phone, focus would cover half the page with a keyboard.
if (matchMedia("(pointer: fine)").matches) box.focus();
