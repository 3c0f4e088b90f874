// All that is a list: my games, and the sheets that slide up over a table.
/** @import { Button, Games, Person, Place, Request, Row, Section, Send, Table } from "./protocol" */
import { avatar } from "./board.js";
import { makeCard } from "./cards.js";
import { button, buttonsOf, byId, icon, iconButton, make, say, set } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
dialog.onclick = ({ target }) => target === dialog && dialog.close();

export const closeSheet = () => dialog.close();

/** @param {string} title @param {Node[]} content */
function open(title, ...content) {
  const heading = set(make("h2", "", title), { id: "sheet-title" });
  const body = set(make("div", "body", ...content), { tabindex: 0 });
  const keys = () => [...dialog.querySelectorAll("button")];
  const focused = keys().findIndex((key) => key.matches(":focus"));
  dialog.replaceChildren(make("div", "top", heading, iconButton("close", say("close"), closeSheet)), body);
  if (dialog.open) (keys()[focused] ?? body).focus();
  else dialog.showModal();
}

/** @param {Send} send @returns {(request: Request, stays?: boolean) => void} */
const closing = (send) => (request, stays) => {
  if (!stays) closeSheet();
  send(request);
};

/** @param {Place[]} places @param {Person[]} people @param {Send} send */
export function placeList(places, people, send) {
  const rows = places.map(({ medal, name, note, is_mine, seat, request }) => {
    const person = people[seat ?? -1];
    const parts = [
      make("b", "", medal),
      person ? avatar(person, seat ?? 0) : "",
      make("bdi", "", person?.name ?? name),
      make("small", "", note),
    ];
    const row = request ? button("place", icon("play"), () => send(request)) : make("div", "place");
    row.prepend(...parts);
    return make("li", is_mine ? "me" : "", row);
  });
  return make("ol", "places", ...rows);
}

/** @param {string} title @param {string} text */
export const showText = (title, text) => open(title, make("p", "copy", text));

/** @param {string} title @param {Section[]} sections @param {Send} send */
export function showSheet(title, sections, send) {
  const parts = sections.map(({ title, lines, cards, places, buttons }) =>
    make(
      "div",
      "section",
      title && make("h3", "", title),
      ...lines.map((line) => set(make("p", "", line), { dir: "auto" })),
      make("div", "spread", ...cards.map((card) => makeCard(card))),
      placeList(places, [], closing(send)),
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
