// Making elements, and the texts that go in them. Text only ever enters the page as text nodes.
/** @import { Button, Request } from "./protocol" */

/** @type {Record<string, string>} */
export const texts = {};

/** A text from the server's catalogue. @param {string} key @param {Record<string, unknown>} values */
export const say = (key, values = {}) => (texts[key] ?? "").replace(/{(\w+)}/g, (_, name) => `${values[name]}`);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent */
export const childrenOf = (parent) => /** @type {HTMLElement[]} */ ([...parent.children]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @template {Element} T
 * @param {T} node @param {Record<string, string | number | boolean>} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  return node;
}

/** Writing even the same text again would have it laid out again. @param {Element} node @param {string} text */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Shapes from the page's sprite, each as its id and a class. @param {string} box @param {string[][]} shapes */
export function drawing(box, ...shapes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  // Copies, since a browser takes much longer to style a <use>.
  for (const [id = "", role = ""] of shapes) {
    const shape = /** @type {Element} */ (byId(id).cloneNode(true));
    shape.removeAttribute("id");
    node.append(set(shape, { class: role }));
  }
  return set(node, { viewBox: `0 0 ${box}`, "aria-hidden": true });
}

/** @param {string} id */
export const icon = (id) => set(drawing("24 24", [id]), { class: "icon" });

/** @param {string} className @param {Node | string} content @param {() => void} press */
export function button(className, content, press) {
  return Object.assign(make("button", className, content), { type: "button", onclick: press });
}

/** @param {string} id @param {string} label @param {() => void} press */
export const iconButton = (id, label, press) => set(button("round", icon(id), press), { "aria-label": label });

/** @param {Button[]} buttons @param {(request: Request, stays: boolean) => void} send */
export const buttonsOf = (buttons, send) =>
  buttons.map(({ label, request, style, stays }) => {
    const key = button(`key ${style}`, label, () => send(request, stays));
    return style === "chosen" ? set(key, { "aria-pressed": true }) : key;
  });

/** For screen readers. @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  if (text) log.append(make("p", "", text));
  if (log.children.length > 20) log.firstChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const note = make("p", "", text);
  byId("toast").replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 50 * text.length);
}
