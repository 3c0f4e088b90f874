// Acting a step out. The server says which cards go where, and the step's own board has the last word.
/** @import { BoardView } from "./board.js" */
/** @import { Board, Carried, Effect, Step } from "./protocol" */
/** @typedef {{ x: number, y: number, width: number, angle: string, card: string }} Spot */
import { HIDDEN, makeCard } from "./cards.js";
import { byId, childrenOf, make, write } from "./dom.js";
import { buzz } from "./telegram.js";

const MOST_IN_FLIGHT = 5;
const EASING = "cubic-bezier(.3, .1, .2, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} node @returns {Spot} */
function spotOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  const angle = getComputedStyle(node).rotate.replace("none", "0deg");
  const { card } = node.dataset;
  return {
    x: x + width / 2,
    y: y + height / 2,
    width: card ? node.offsetWidth : height / 1.4,
    angle,
    card: card ?? HIDDEN,
  };
}

/** @param {Board} board @param {string} place */
function cardsAt(board, place) {
  const [zone, seat] = place.split(":");
  return /** @type {string[] | number} */ (Reflect.get((seat && board.seats[Number(seat)]) || board, zone ?? ""));
}

/** Moves cards on a board. They arrive hidden, or in order, as `after` has them. @param {Board} board @param {Carried} carried @param {Board} after */
function shift(board, { cards, source, target }, after) {
  const [from, to, final] = [cardsAt(board, source), cardsAt(board, target), cardsAt(after, target)];
  if (typeof from === "number") board.stock -= cards.length;
  else for (const card of cards) from.splice(from.lastIndexOf(card), 1);
  if (typeof to === "number" || typeof final === "number") board.burned += cards.length;
  else {
    to.push(...cards.map((card) => (final[0] === HIDDEN ? HIDDEN : card)));
    if (target !== "pile") to.sort((one, other) => final.indexOf(one) - final.indexOf(other));
  }
}

/** Lets the browser draw, so that no task is long. */
export const breathe = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100); // a hidden page has no frames
  });

/** A big pile comes to the near hand a few cards at a time. @param {Carried | Effect} event @param {string} near @returns {Step["events"]} */
function inHandfuls(event, near) {
  if (event.type === "effect" || event.target !== near || event.cards.length <= MOST_IN_FLIGHT) return [event];
  const [rest, top] = [event.cards.slice(0, -MOST_IN_FLIGHT), event.cards.slice(-MOST_IN_FLIGHT)];
  return [{ ...event, cards: top }, ...inHandfuls({ ...event, cards: rest }, near)];
}

export class Motion {
  speed = 1;
  isSkipping = false;
  /** @type {Set<Animation>} */
  running = new Set();

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
  }

  /** Until `isSkipping` is cleared, every step ends at once. */
  skip() {
    this.isSkipping = true;
    for (const animation of this.running) animation.finish();
  }

  /** @param {Step} step */
  async act(step) {
    const { view } = this;
    if (this.isSkipping || document.hidden) return;
    if (step.text) write(view.caption, step.text);
    /** @type {Carried[]} */
    const together = [];
    for (const event of step.events.flatMap((each) => inHandfuls(each, `hand:${view.near}`))) {
      await breathe();
      if (this.isSkipping) return;
      if (event.type === "effect" && event.text) this.bubble(event);
      if (stillness.matches) continue;
      if (event.type === "effect") await this.effect(event, step.board);
      else if (together.push(event) && !event.with_next) await this.carry(together.splice(0), step.board);
    }
    await breathe();
    view.draw(step.board);
  }

  /** @param {number} duration */
  pause(duration) {
    return this.animate(null, [], { duration });
  }

  /** @param {Element | null} node @param {Keyframe[]} frames @param {{ duration: number, delay?: number, easing?: string }} timing */
  async animate(node, frames, { duration, delay = 0, easing = EASING }) {
    if (this.isSkipping || document.hidden) return;
    const timing = { duration: duration / this.speed, delay: delay / this.speed, easing };
    const animation = new Animation(new KeyframeEffect(node, frames, { ...timing, fill: "backwards" }));
    animation.play();
    this.running.add(animation);
    await animation.finished;
    this.running.delete(animation);
  }

  /** @param {Carried[]} together @param {Board} after */
  async carry(together, after) {
    const { view } = this;
    const board = structuredClone(/** @type {Board} */ (view.board));
    const lifted = together.map((carried) => {
      shift(board, carried, after);
      const cards = carried.cards.slice(-MOST_IN_FLIGHT);
      return { ...carried, cards, starts: this.lift(view.zone(carried.source), cards) };
    });
    const old = together.flatMap(({ target }) => childrenOf(view.zone(target)));
    view.draw(board);
    const due = together.flatMap(({ target }) => childrenOf(view.zone(target))).filter((node) => !old.includes(node));
    for (const node of due) node.classList.add("due");
    const flights = lifted.flatMap(({ cards, source, target, starts }) => {
      const zone = view.zone(target);
      const arrivals = childrenOf(zone).filter((node) => !old.includes(node));
      const isReveal = target === "pile" && /^(down|stock)/.test(source);
      return starts.map((start, index) => {
        const at = arrivals.findIndex((node) => [cards[index], HIDDEN].includes(node.dataset.card));
        const [node] = at < 0 ? [] : arrivals.splice(at, 1);
        return { node, start, end: spotOf(node ?? childrenOf(zone).at(-1) ?? zone), delay: 55 * index, isReveal };
      });
    });
    await Promise.all(
      flights.map(async ({ node, start, end, delay, isReveal }) => {
        await this.fly(start, end, delay, isReveal);
        node?.classList.remove("due");
      }),
    );
    for (const node of due) node.classList.remove("due");
  }

  /** Takes these cards' elements away, and says where they were. @param {HTMLElement} zone @param {string[]} cards */
  lift(zone, cards) {
    const nodes = childrenOf(zone).reverse();
    nodes.sort((one, other) => Number(other.ariaPressed === "true") - Number(one.ariaPressed === "true"));
    const lifted = cards.map((card) => {
      const at = nodes.findIndex((node) => node.dataset.card === card);
      return nodes.splice(Math.max(at, 0), 1)[0];
    });
    const spots = lifted.map((node) => spotOf(node ?? zone));
    for (const node of lifted) node?.remove();
    return spots;
  }

  /** @param {Spot} start @param {Spot} end @param {number} delay @param {boolean} isReveal */
  async fly(start, end, delay, isReveal) {
    const turns = start.card !== end.card;
    const width = Math.max(start.width, end.width);
    const ghost = make("div", "ghost", makeCard(end.card), turns ? makeCard(start.card) : "");
    ghost.style.setProperty("--w", `${width}px`);
    const at = (/** @type {Spot} */ spot, turn = 0) => ({
      transform: `translate(${spot.x}px, ${spot.y}px) scale(${spot.width / width}) rotate(${spot.angle}) rotateY(${turn}deg)`,
    });
    const raised = { ...end, y: end.y - 0.2 * width, width: 1.45 * width, angle: "0deg" };
    const suspense = isReveal ? [at(raised, turns ? 180 : 0), at(raised), at(raised)] : [];
    const frames = [at(start, turns ? 180 : 0), ...suspense, at(end)].map((frame) => ({ ...frame, easing: EASING }));
    byId("air").append(ghost);
    await this.animate(ghost, frames, { duration: isReveal ? 1150 : 360, delay, easing: "linear" });
    ghost.remove();
  }

  /** @param {Effect} effect @param {Board} after */
  async effect({ name, seat }, after) {
    const { view } = this;
    const face = view.seats[seat ?? -1]?.face;
    if (name === "deal") await this.deal(after);
    else if (name === "open") {
      view.draw(after);
      const turning = [...view.arena.querySelectorAll(".up .card")];
      const frames = [{ transform: "rotateY(90deg)" }, { transform: "none" }];
      await Promise.all(turning.map((card, index) => this.animate(card, frames, { duration: 300, delay: 35 * index })));
    } else if (name === "burn") {
      buzz("heavy");
      this.scatter(view.pile, "ember", 12);
      await this.animate(
        view.pile,
        [
          { filter: "none" },
          { filter: "sepia(1) saturate(7) hue-rotate(-25deg)" },
          { filter: "sepia(1) brightness(.3)" },
        ],
        { duration: 650 },
      );
    } else if (name === "miss") {
      buzz("rigid");
      await this.animate(
        view.pile,
        [0, -9, 8, -6, 4, 0].map((x) => ({ translate: `${x}px` })),
        { duration: 450 },
      );
    } else if (name === "reverse") {
      view.arrows.classList.toggle("reversed", after.direction < 0);
      await this.animate(view.arrows, [{ rotate: `${-360 * after.direction}deg`, opacity: 1 }, { rotate: "0deg" }], {
        duration: 700,
      });
    } else if (face && name !== "say") {
      if (name === "out") this.scatter(face, "confetti", 18);
      await this.animate(face, [{ scale: 1 }, { scale: name === "skip" ? 0.7 : 1.35 }, { scale: 1 }], {
        duration: 450,
      });
    }
  }

  /** Every card is in its place from the start, and comes to it from the stock. @param {Board} board */
  async deal(board) {
    const { view } = this;
    view.draw(board);
    const from = spotOf(view.stock);
    const cards = ["down", "up", "hand"].flatMap((zone) =>
      view.seats.flatMap((_, seat) => childrenOf(view.zone(`${zone}:${seat}`))),
    );
    const flights = cards
      .map((card) => ({ card, to: spotOf(card) }))
      .map(({ card, to }, index) => {
        const transform = `rotate(calc(-1 * ${to.angle})) translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
        const frames = [{ transform, opacity: 0 }, { opacity: 1, offset: 0.1 }, { transform: "none" }];
        return this.animate(card, frames, { duration: 380, delay: (900 * index) / cards.length });
      });
    await Promise.all(flights);
  }

  /** A word beside a seat. It holds nothing up. @param {Effect} effect */
  bubble({ seat, text }) {
    const root = this.view.seats[seat ?? -1]?.root;
    const bubble = make("p", /\p{L}/u.test(text) ? "bubble" : "bubble emoji", text);
    bubble.dir = "auto";
    root?.querySelector(".bubble")?.remove();
    root?.append(bubble);
    setTimeout(() => bubble.remove(), 1800 + 50 * text.length);
  }

  /** @param {HTMLElement} origin @param {"ember" | "confetti"} kind @param {number} count */
  scatter(origin, kind, count) {
    if (stillness.matches) return;
    const { x, y, width } = spotOf(origin);
    const spread = (/** @type {number} */ size) => (Math.random() - 0.5) * size;
    for (let index = 0; index < count; index++) {
      const speck = make("i", `${kind} hue-${index % 8}`);
      const [left, top] = kind === "ember" ? [x + spread(1.2 * width), y + 20 + spread(width)] : [x, y];
      const [dx, dy] = kind === "ember" ? [spread(40), spread(70) - 95] : [spread(9 * count), spread(9 * count)];
      const frames = [
        { transform: `translate(${left}px, ${top}px) scale(.3)`, opacity: 0 },
        { transform: `translate(${left + 0.4 * dx}px, ${top + 0.4 * dy}px)`, opacity: 1, offset: 0.25 },
        {
          transform: `translate(${left + dx}px, ${top + dy}px) rotate(${spread(kind === "ember" ? 60 : 900)}deg) scale(.4)`,
          opacity: 0,
        },
      ];
      byId("air").append(speck);
      const timing = { duration: kind === "ember" ? 750 : 1400, delay: 250 * Math.random(), easing: "ease-out" };
      this.animate(speck, frames, timing).then(() => speck.remove());
    }
  }
}
