// Choosing a move by tap, drag or keyboard. A move takes two taps, or a drag that ends on its target.
/** @import { BoardView } from "./board.js" */
/** @import { Choice } from "./protocol" */
import { childrenOf, set } from "./dom.js";
import { buzz } from "./telegram.js";

const DRAG_BEGINS = 10; // pixels
const ZONES = /** @type {const} */ (["hand", "up", "down"]);

/** @param {string[]} some @param {string[]} all */
const within = (some, all) => some.every((slot) => all.includes(slot));

export class Picker {
  /** @type {Choice[]} */
  choices = [];
  /** Slots, like "hand:2". @type {string[]} */
  picked = [];
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  /** @type {{ slot: string, x: number, y: number, isMoving: boolean } | null} */
  drag = null;

  /** @param {BoardView} view @param {() => void} changed @param {(choice: Choice) => void} choose */
  constructor(view, changed, choose) {
    this.view = view;
    this.changed = changed;
    this.choose = choose;
    const { root } = view.mine;
    root.onclick = (event) => this.drag?.isMoving || this.tap(this.slotAt(event.target));
    root.onkeydown = (event) => this.key(event);
    root.onpointerdown = (event) => this.press(event);
    root.onpointermove = (event) => this.move(event);
    root.onpointerup = (event) => this.drop(event);
    root.onpointercancel = () => this.putBack();
  }

  /** The moves that take just the picked cards. */
  get ready() {
    return this.choices.filter(({ slots }) => slots.length === this.picked.length && within(slots, this.picked));
  }

  /** Cards that were picked stay so, if they still make a move. @param {Choice[]} choices */
  offer(choices) {
    const held = this.picked.map((slot) => this.cards.get(slot));
    const { mine } = this.view;
    this.choices = choices;
    this.cards = new Map(
      ZONES.flatMap((zone) => childrenOf(mine[zone]).map((node, index) => [`${zone}:${index}`, node])),
    );
    const kept = [...this.cards].filter(([, node]) => held.includes(node)).map(([slot]) => slot);
    const stays = choices.some(({ slots }) => within(kept, slots));
    if (!stays || !this.drag) this.putBack();
    this.pick(stays ? kept : []);
  }

  /** While cards move, none is lit. Those that are picked stay so, to fly from where they are. */
  rest() {
    this.choices = [];
    this.pick(this.picked);
  }

  /** @param {string[]} slots */
  pick(slots) {
    this.picked = slots;
    const usable = this.choices.flatMap((choice) => choice.slots);
    const fitting = this.choices.flatMap(({ kind, slots }) => (["swap", "pickup"].includes(kind) ? [] : slots));
    const isAsked = this.choices.some(({ kind }) => !["swap", "ready", "snap"].includes(kind));
    const inPlay = ZONES.find((zone) => this.cards.has(`${zone}:0`));
    const stop = slots[0] ?? usable[0] ?? `${inPlay}:0`;
    for (const [slot, node] of this.cards) {
      set(node, {
        "aria-pressed": slots.includes(slot),
        "aria-disabled": !usable.includes(slot),
        tabindex: slot === stop ? 0 : -1,
      });
      node.classList.toggle("fits", fitting.includes(slot));
      node.classList.toggle("unfit", isAsked && !fitting.includes(slot) && slot.startsWith(`${inPlay}`));
    }
    this.changed();
  }

  focus() {
    [...this.cards.values()].find((node) => node.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {EventTarget | null} target */
  slotAt(target) {
    return [...this.cards].find(([, node]) => target instanceof Node && node.contains(target))?.[0] ?? "";
  }

  /** A card brings along those of its rank that lie on it, since a move takes them in that order. @param {string} slot */
  slotsFor(slot) {
    const choices = this.choices.filter(({ slots }) => slots.includes(slot));
    const [fewest] = choices.sort((one, other) => one.slots.length - other.slots.length);
    return fewest?.kind === "swap" ? [slot] : fewest?.slots;
  }

  /** @param {string} slot */
  tap(slot) {
    const swap = this.swapOf(this.picked[0], slot);
    const slots = this.slotsFor(slot);
    if (swap) this.choose(swap);
    else if (this.picked.includes(slot)) {
      const fewer = this.choices.filter((each) => within(each.slots, this.picked) && !each.slots.includes(slot));
      this.pick(fewer.sort((one, other) => other.slots.length - one.slots.length)[0]?.slots ?? []);
    } else if (slots) {
      buzz("light");
      this.pick(slots);
    }
  }

  /** @param {string | undefined} one @param {string} other */
  swapOf(one, other) {
    return this.choices.find(
      ({ kind, slots }) => kind === "swap" && one !== other && within([one ?? "", other], slots),
    );
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const slots = [...this.cards.keys()];
    const at = slots.indexOf(this.slotAt(event.target));
    const to = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: slots.indexOf("up:0"),
      ArrowDown: 0,
      Home: 0,
      End: slots.length - 1,
    }[event.key];
    if (event.key === "Escape") this.pick([]);
    if (to === undefined) return;
    event.preventDefault();
    this.cards.get(slots[to] ?? "")?.focus();
  }

  /** @param {PointerEvent} event */
  press({ target, clientX: x, clientY: y, isPrimary, button }) {
    const slot = this.slotAt(target);
    if (isPrimary && !button) this.drag = this.slotsFor(slot) ? { slot, x, y, isMoving: false } : null;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { drag, view } = this;
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.isMoving) {
      if (!event.buttons || Math.hypot(dx, dy) < DRAG_BEGINS) return;
      drag.isMoving = true;
      view.mine.root.setPointerCapture(event.pointerId);
      if (!this.picked.includes(drag.slot)) this.pick(this.slotsFor(drag.slot) ?? []);
    }
    for (const slot of this.picked) {
      const node = this.cards.get(slot);
      node?.classList.add("dragged");
      node?.style.setProperty("--drag-x", `${dx}px`);
      node?.style.setProperty("--drag-y", `${dy}px`);
    }
    view.centre.classList.toggle("target", ["play", "flip", "snap"].includes(this.choiceAt(event)?.kind ?? ""));
  }

  /** What letting go here would do. @param {PointerEvent} event */
  choiceAt({ clientX: x, clientY: y }) {
    const isOver = (/** @type {HTMLElement} */ node) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return left <= x && x <= right && top <= y && y <= bottom;
    };
    if (isOver(this.view.centre)) return this.ready.find(({ kind }) => ["play", "flip", "snap"].includes(kind));
    const under = [...this.cards].filter(([, node]) => isOver(node));
    return under.map(([slot]) => this.swapOf(this.picked[0], slot)).findLast(Boolean);
  }

  /** Cards that make a move stay where they were dropped, and fly on from there. @param {PointerEvent} event */
  drop(event) {
    if (!event.isPrimary) return;
    const choice = this.drag?.isMoving && this.choiceAt(event);
    if (choice) this.choose(choice);
    else if (this.drag?.isMoving) this.putBack(this.drag);
    this.view.centre.classList.remove("target");
    // The click that follows a drag is not a tap.
    setTimeout(() => {
      this.drag = null;
    });
  }

  /** @param {Picker["drag"]} drag */
  putBack(drag = null) {
    this.drag = drag;
    this.view.centre.classList.remove("target");
    for (const node of this.cards.values()) node.classList.remove("dragged");
  }
}
