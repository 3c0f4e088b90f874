// All that is a list: my games, and the sheets that slide up over a table.
/** @import { Button, Games, Row, Section, Send, Table } from "./protocol" */
import { makeCard } from "./cards.js";
import { button, buttonsOf, byId, icon, iconButton, make, say, set } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
dialog.onclick = ({ target }) => target === dialog && dialog.close();

export const closeSheet = () => dialog.close();

/** @param {string} title @param {Node[]} content */
function open(title, ...content) {
  const heading = set(make("h2", "", title), { id: "sheet-title" });
  const body = set(make("div", "body", ...content), { tabindex: 0 });
  dialog.replaceChildren(make("div", "top", heading, iconButton("close", say("close"), closeSheet)), body);
  if (dialog.open) body.focus();
  else dialog.showModal();
}

/** @param {Send} send @returns {Send} */
const closing = (send) => (request) => {
  closeSheet();
  send(request);
};

/** @param {string} title @param {Section[]} sections @param {Send} send */
export function showSheet(title, sections, send) {
  const parts = sections.map(({ title, lines, cards, buttons }) =>
    make(
      "div",
      "section",
      title && make("h3", "", title),
      ...lines.map((line) => set(make("p", "", line), { dir: "auto" })),
      make("div", "spread", ...cards.map((card) => makeCard(card))),
      make("div", "keys", ...buttonsOf(buttons, closing(send))),
    ),
  );
  open(title, ...parts);
}

/** @param {string} title @param {Button[]} buttons @param {Send} send */
export function showMenu(title, buttons, send) {
  open(title, make("div", "menu", ...buttonsOf(buttons, closing(send))));
}

/** @param {Table} table @param {Send} send */
export function askForRemark({ id, longest_remark }, send) {
  const input = set(make("input"), {
    "aria-labelledby": "sheet-title",
    maxlength: longest_remark,
    dir: "auto",
    required: "",
    enterkeyhint: "send",
  });
  const form = make("form", "", input, make("button", "key primary", say("send")));
  form.onsubmit = (event) => {
    event.preventDefault();
    closing(send)({ type: "say", table: id, text: input.value });
  };
  open(say("talk"), form);
  input.focus();
}

/** @param {Games} games @param {Send} send */
export function gamesList({ open, finished, buttons }, send) {
  const rows = (/** @type {Row[]} */ all) =>
    all.map(({ title, text, request, waits }) => {
      const words = make("span", "", make("bdi", "", title), make("small", "", text));
      const row = button(waits ? "row waits" : "row", words, () => send(request));
      row.append(icon(request.type === "rewind" ? "play" : "right"));
      return row;
    });
  const fan = set(make("div", "emblem", ...["Ts", "Qh", "As"].map((card) => makeCard(card))), { "aria-hidden": true });
  return make(
    "div",
    "games",
    fan,
    ...(open.length ? rows(open) : [make("p", "", say("no_games"))]),
    make("div", "keys", ...buttonsOf(buttons, send)),
    ...(finished.length ? [make("h2", "", say("finished")), ...rows(finished)] : []),
  );
}
