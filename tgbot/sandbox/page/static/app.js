// Keeps one column on screen for each chat that the server reports.
import { setNow } from "./clock.js";
import { Column, post } from "./column.js";
import { colour } from "./message.js";

const columns = new Map();
const status = document.querySelector("#status");
const showDeleted = document.querySelector("#show-deleted");
const skip = document.querySelector("#skip");
const restart = document.querySelector("#restart");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let latest = null;
let wanted = null;

// One group is in view at a time, and on a phone one chat. Both choices outlive a reload.
function showChosen() {
  const all = [...columns.values()];
  const chosen = (name, among) => among.find(({ chat }) => String(chat.id) === sessionStorage.getItem(name)) ?? among[0];
  const group = chosen("group", all.filter((column) => column.isGroup));
  const current = chosen("chat", all);
  for (const column of all) {
    for (const node of [column.root, column.shortcut]) {
      node.classList.toggle("current", column === current);
      node.classList.toggle("front", column === group);
    }
  }
}

function choose(column) {
  sessionStorage.setItem("chat", column.chat.id);
  if (column.isGroup) sessionStorage.setItem("group", column.chat.id);
  showChosen();
  column.reveal();
}

// A chat that a shared link has just begun may have no column until the next state arrives.
function revealWanted() {
  const column = columns.get(wanted?.chatId);
  if (!column) return;
  if (wanted.readerId) column.actAs(wanted.readerId);
  if (wanted.app) column.openApp(wanted.app);
  choose(column);
  wanted = null;
}

function addColumn(chat) {
  const column = new Column((chatId, readerId, app) => {
    wanted = { chatId, readerId, app };
    revealWanted();
  });
  columns.set(chat.id, column);
  document.querySelector(chat.kind === "group" ? "#groups" : "#privates").append(column.root);
  column.shortcut.className = colour(chat.id);
  column.shortcut.onclick = () => choose(column);
  document.querySelector("#jump").append(column.shortcut);
  return column;
}

function show({ bot, chats, skip: skipping, isDemo }) {
  skip.hidden = !skipping;
  skip.disabled = skipping === "busy";
  document.title = document.querySelector("h1").textContent = `${bot.first_name} sandbox`;
  for (const [id, column] of columns) {
    if (chats.some((chat) => chat.id === id)) continue;
    column.root.remove();
    column.shortcut.remove();
    columns.delete(id);
  }
  for (const chat of chats) {
    const column = columns.get(chat.id) ?? addColumn(chat);
    column.show(chat, bot, showDeleted.checked);
    // Points to a prompt in a column that may be scrolled out of sight.
    const last = chat.messages.findLast((message) => !message.deleted);
    column.shortcut.classList.toggle("ringing", Boolean(last?.buttons.length && !last.silent && !last.edited));
  }
  showChosen();
  revealWanted();
  if (isDemo) welcome(chats.find((chat) => chat.kind === "private"));
}

// The demo's visitor is its first person, who begins at their table.
function welcome(chat) {
  const who = document.querySelector("#who");
  who.textContent = `You are ${chat.title}. The others play by themselves.`;
  who.hidden = restart.hidden = false;
  const buttons = chat.messages.flatMap((message) => (message.deleted ? [] : message.buttons.flat()));
  const app = buttons.findLast((button) => button.web_app)?.web_app;
  if (!app || sessionStorage.getItem("welcomed")) return;
  sessionStorage.setItem("welcomed", "yes");
  wanted = { chatId: chat.id, app };
  revealWanted();
}

showDeleted.onchange = () => latest && show(latest);

setInterval(() => columns.forEach((column) => column.showTime()), 1000);

skip.onclick = async ({ target }) => {
  if (!target.dataset.seconds) return;
  const toNext = "next" in target.dataset;
  const notice = await post("skip", { seconds: Number(target.dataset.seconds), to_next_message: toNext }).then(
    ({ sent }) => (toNext && !sent ? "A whole day went by without a message." : ""),
    (error) => error.message,
  );
  const inView = [...columns.values()].find((column) => column.root.offsetParent);
  if (notice) inView?.toast(notice);
};

const more = document.querySelector("#more");
document.addEventListener("click", (event) => (more.open &&= more.contains(event.target)));

restart.onclick = () => {
  more.open = false;
  post("restart", {});
};

const form = document.querySelector("#add-player");
form.player.oninput = () => form.player.setCustomValidity("");
form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    const { player, language, zone, joins } = form;
    await post("players", { name: player.value, language: language.value, zone: zone.value || null, joins_groups: joins.checked });
    player.value = "";
    more.open = false;
  } catch (error) {
    form.player.setCustomValidity(error.message);
    form.reportValidity();
  }
};

// A button that is redrawn between the press and the release would lose the click.
let pressedAt = 0;
const isPressed = () => Date.now() - pressedAt < 1000;
document.addEventListener("pointerdown", () => (pressedAt = Date.now()));
for (const end of ["click", "pointercancel"]) document.addEventListener(end, () => (pressedAt = 0));

async function follow() {
  let seen = "";
  for (;;) {
    const state = await fetch(`/page/state?seen=${seen}`).then((response) => response.json()).catch(() => null);
    status.textContent = state ? "" : "The sandbox is not running. Retrying…";
    seen = state?.revision ?? "";
    if (state) setNow(state.now);
    while (isPressed()) await pause(30);
    if (state) show((latest = state));
    await pause(state ? 30 : 1000);
  }
}

follow();
