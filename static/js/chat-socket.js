// The chat's connection. htmx swaps in the HTML that arrives; this sends, keeps the socket alive, and reads receipts.

const BEAT_WORKING = 2_000;
const BEAT_IDLE = 15_000;
const PATIENCE = 15_000;
const OFFLINE_AFTER = 1_500;

/**
 * Messages wait in `outbox`, and leave it only with their receipt. They go one at a time, so sending the first again
 * after a drop cannot change their order, and the server knows a repeat by its id.
 */
export function connect({ outbox, place, isWorking, isHeld, onReceipt, onOffline, onLost }) {
  let socket, reconnect, awaited;
  let sentAt = 0, downSince = Date.now(), retryAt = Infinity, failures = 0;

  htmx.createWebSocket = (url) => (socket = new WebSocket(url));
  // The extension reconnects after only some close codes, so it is told never to, and we do after all of them.
  htmx.config.wsReconnectDelay = () => 2 ** 31 - 1;

  function send(message) {
    awaited = message;
    sentAt = Date.now();
    socket.send(JSON.stringify({ ...message, ...place() }));
  }
  const isFree = () => socket?.readyState === WebSocket.OPEN && !awaited;
  const next = () => (isHeld() ? undefined : outbox[0]);
  const flush = () => isFree() && next() && send(next());

  let syncDue = true;
  function sync() {
    syncDue = !isFree();
    if (!syncDue) send({ action: "sync", id: "sync" });
  }

  function dropped() {
    socket.close();
    socket = awaited = undefined;
    downSince ??= Date.now();
    retryAt = Date.now() + Math.min(250 * 2 ** failures++, 8_000) * (0.5 + Math.random());
  }

  document.addEventListener("htmx:wsOpen", ({ detail }) => {
    reconnect = detail.socketWrapper.reconnect;
    sync();
  });
  document.addEventListener("htmx:wsClose", ({ detail }) => {
    reconnect = detail.socketWrapper.reconnect;
    if (detail.event.target !== socket) return;
    dropped();
    onLost();
  });
  document.addEventListener("htmx:wsBeforeMessage", (event) => {
    if (!event.detail.message.startsWith("{")) return;
    event.preventDefault();
    const answered = awaited;
    awaited = downSince = undefined;
    failures = 0;
    onOffline(false);
    if (answered === outbox[0]) onReceipt(outbox.shift(), JSON.parse(event.detail.message));
    if (syncDue) sync();
    flush();
  });

  setInterval(() => {
    const now = Date.now();
    // A network that has gone away closes nothing.
    if (awaited && now - sentAt > PATIENCE) dropped();
    if (!socket && now >= retryAt) reconnect();
    if (isFree() && now - sentAt > (isWorking() ? BEAT_WORKING : BEAT_IDLE)) sync();
    if (downSince && now - downSince > OFFLINE_AFTER) onOffline(true);
  }, 250);
  document.addEventListener("visibilitychange", () => document.hidden || sync());

  return { flush, sync };
}
