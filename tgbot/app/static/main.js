// Which screen is shown, and whether anybody is looking at it.
/** @import { Frame, Request, Send } from "./protocol" */
import { markPowers } from "./cards.js";
import { byId, icon, make, say, set, texts, toast } from "./dom.js";
import { ReplayScreen } from "./replay.js";
import { closeSheet, gamesList, showMenu, showSheet, showText } from "./sheets.js";
import { Socket } from "./socket.js";
import { TableScreen } from "./table.js";
import { isInView, joinTelegram, launchData, shareInTelegram, showBackButton, startParam } from "./telegram.js";

const HEARTBEAT = 20_000; // milliseconds
// A table left open on a desk must not keep its player's phone from ringing.
const UNATTENDED_AFTER = 300_000;
const HOME = { type: "home" };

/** @type {TableScreen | ReplayScreen | null} */
let screen = null;
let place = firstPlace();
let touchedAt = Date.now();

const hello = () => ({
  type: "hello",
  launch: launchData(),
  language: navigator.language,
  zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
});
const socket = new Socket(hello, receive, () => setOnline(false));

/** @type {Send} */
const send = (request) =>
  request.type === "share" ? share(`${request.link}`, `${request.text}`) : socket.send(request);

/** Without Telegram's script, the words are there to be copied. @param {string} link @param {string} text */
function share(link, text) {
  if (!shareInTelegram(link, text)) showText(say("share"), `${text}\n${link}`);
}

/** What to ask for on connecting. @returns {Request} */
function firstPlace() {
  const query = new URLSearchParams(location.search);
  const start = new URLSearchParams(startParam.replace("-", "="));
  const named = (/** @type {string} */ key) => (query.get(key) ?? start.get(key))?.match(/^[\w-]{1,40}$/)?.[0];
  if (named("daily")) return { type: "daily" };
  if (named("replay")) return { type: "rewind", table: named("replay") };
  return named("table") ? { type: "open", table: named("table") } : HOME;
}

const isAttended = () => Date.now() - touchedAt < UNATTENDED_AFTER;

function look() {
  if (isInView()) socket.connect();
  send({ type: "look", visible: isInView() && isAttended(), token: screen instanceof TableScreen ? screen.token : "" });
}

function touched() {
  const wasAttended = isAttended();
  touchedAt = Date.now();
  if (!wasAttended) look();
}

/** @param {boolean} isOnline */
function setOnline(isOnline) {
  byId("offline").hidden = isOnline;
  byId("screen").inert = !isOnline;
}

/** @param {string} title @param {typeof screen} next @param {HTMLElement} root */
function show(title, next, root) {
  byId("title").textContent = document.title = title;
  setOnline(true);
  if (next && next === screen) return;
  if (next !== screen) closeSheet();
  screen?.close();
  screen = next;
  byId("screen").replaceChildren(root);
  byId("back").hidden = !next;
  byId("more").hidden = !(next instanceof TableScreen);
  showBackButton(Boolean(next));
}

/** @param {Frame} frame */
function receive(frame) {
  switch (frame.type) {
    case "welcome":
      Object.assign(texts, frame.texts);
      document.documentElement.lang = frame.language;
      byId("offline").textContent = say("connecting");
      set(byId("back"), { "aria-label": say("games") }).replaceChildren(icon("left"));
      set(byId("more"), { "aria-label": say("more") }).replaceChildren(icon("dots"));
      if (byId("offline").hidden) break; // only the language has changed
      send(place);
      look();
      break;
    case "games":
      place = HOME;
      markPowers({});
      show(say("games"), null, gamesList(frame, send));
      break;
    case "table": {
      place = { type: "open", table: frame.id, told: frame.told };
      const same = screen instanceof TableScreen && screen.frame.id === frame.id ? screen : null;
      const old = same?.frame.result && !frame.result ? null : same; // a restore can take a result back
      const table = old ?? new TableScreen(frame, send, look);
      // From the first dealt frame on, this page stands in for the chat.
      const begins = !old?.frame.board;
      show(frame.title, table, table.root);
      if (begins) look();
      table.receive(frame);
      break;
    }
    case "replay": {
      place = { type: "rewind", table: frame.id };
      const replay =
        screen instanceof ReplayScreen && screen.frame.id === frame.id ? screen : new ReplayScreen(frame, send);
      show(frame.title, replay, replay.root);
      replay.receive(frame);
      break;
    }
    case "sheet":
      showSheet(frame.title, frame.sections, send);
      break;
    case "answer":
      if (frame.text) toast(frame.text);
      if (screen instanceof TableScreen) screen.answered(frame);
      break;
    case "goodbye":
      closeSheet();
      show("Shithead", null, set(make("p", "panel goodbye", frame.text), { role: "alert" }));
  }
}

byId("back").onclick = () => send(HOME);
byId("more").onclick = () => screen instanceof TableScreen && showMenu(screen.frame.title, screen.frame.menu, send);
addEventListener("pointerdown", touched);
addEventListener("keydown", touched);
joinTelegram(
  () => send(HOME),
  () => {
    touchedAt = Date.now();
    look();
  },
);
setInterval(look, HEARTBEAT);
socket.connect();
