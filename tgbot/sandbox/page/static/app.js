// Keeps one column on screen for each chat that the server reports.
import { Column, post } from "./column.js";
import { colour, element } from "./message.js";

const columns = new Map();
const status = document.querySelector("#status");
const showDeleted = document.querySelector("#show-deleted");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let latest = null;
let wanted = null;

// A chat that a shared link has just begun may have no column until the next state arrives.
function revealWanted() {
  const column = columns.get(wanted?.chatId);
  if (!column) return;
  if (wanted.readerId) column.actAs(wanted.readerId);
  column.reveal();
  wanted = null;
}

function addColumn(chat) {
  const column = new Column((chatId, readerId) => {
    wanted = { chatId, readerId };
    revealWanted();
  });
  columns.set(chat.id, column);
  document.querySelector(chat.kind === "group" ? "#groups" : "#privates").append(column.root);
  if (chat.kind !== "group") {
    column.shortcut = element("button", colour(chat.id), chat.title);
    column.shortcut.onclick = () => column.reveal();
    document.querySelector("#jump").append(column.shortcut);
  }
  return column;
}

function show({ bot, chats }) {
  document.title = document.querySelector("h1").textContent = `${bot.first_name} sandbox`;
  for (const [id, column] of columns) {
    if (chats.some((chat) => chat.id === id)) continue;
    column.root.remove();
    column.shortcut?.remove();
    columns.delete(id);
  }
  for (const chat of chats) {
    const column = columns.get(chat.id) ?? addColumn(chat);
    column.show(chat, bot, showDeleted.checked);
    // Points to a prompt in a column that may be scrolled out of sight.
    const last = chat.messages.findLast((message) => !message.deleted);
    column.shortcut?.classList.toggle("ringing", Boolean(last?.buttons.length && !last.silent && !last.edited));
  }
  revealWanted();
}

showDeleted.onchange = () => latest && show(latest);

const form = document.querySelector("#add-player");
form.player.oninput = () => form.player.setCustomValidity("");
form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    await post("players", { name: form.player.value, language: form.language.value, joins_groups: form.joins.checked });
    form.player.value = "";
  } catch (error) {
    form.player.setCustomValidity(error.message);
    form.reportValidity();
  }
};

async function follow() {
  let seen = "";
  for (;;) {
    const state = await fetch(`/page/state?seen=${seen}`).then((response) => response.json()).catch(() => null);
    status.textContent = state ? "" : "The sandbox is not running. Retrying…";
    seen = state?.revision ?? "";
    if (state) show((latest = state));
    await pause(state ? 30 : 1000);
  }
}

follow();
