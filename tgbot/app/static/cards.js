// Drawing cards. A card is its notation, like "7h", and "?" is a card's back.
import { childrenOf, drawing, make, say, set } from "./dom.js";

export const HIDDEN = "?";

/** The power to mark each rank with. @type {Record<string, string>} */
let powers = {};

/** @param {Record<string, string>} byRank */
export function markPowers(byRank) {
  powers = byRank;
}

/** @param {string} card */
export function nameOf(card) {
  const [rank = "", suit] = card;
  return suit ? say(suit, { rank: say(rank) || rank.replace("T", "10") }) : say(card);
}

/** @param {string} card @param {"span" | "button"} tag */
export function makeCard(card, tag = "span") {
  const [rank = "", suit = ""] = card;
  const node = make(tag, `card ${card === HIDDEN ? "back" : `suit-${suit}`}`);
  set(node, { "data-card": card, "aria-label": nameOf(card), ...(tag === "span" && { role: "img" }) });
  if (card === HIDDEN) return node;
  const isFigure = "JQKX".includes(rank);
  const shapes = [[`r${rank}`, "rank"]];
  if (isFigure) shapes.push([`f${rank}`, suit ? "figure" : "figure joker"]);
  if (suit) shapes.push([suit, "suit"], [suit, isFigure ? "crest" : "pip"]);
  if (powers[rank]) shapes.push([powers[rank], "power"]);
  node.append(drawing("100 140", ...shapes));
  return node;
}

/**
 * Cards that stay keep their elements, and with them the focus, and slide to their new places.
 * @param {HTMLElement} zone @param {string[]} cards @param {"span" | "button"} tag
 */
export function fill(zone, cards, tag = "span") {
  const old = childrenOf(zone);
  const nodes = cards.map((card) => {
    const at = old.findIndex((node) => node.dataset.card === card);
    return (at >= 0 && old.splice(at, 1)[0]) || makeCard(card, tag);
  });
  for (const node of old) node.remove();
  nodes.forEach((node, index) => {
    if (zone.children[index] !== node) zone.insertBefore(node, zone.children[index] ?? null);
    if (zone.matches(".near .hand")) return; // it is spread by other means
    node.style.setProperty("--i", `${index}`);
    node.style.setProperty("--n", `${cards.length}`);
  });
}
