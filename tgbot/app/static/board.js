// The felt and all that lies on it, drawn from a board.
/** @import { Board, Clock, Person } from "./protocol" */
import { fill, HIDDEN } from "./cards.js";
import { childrenOf, icon, make, say, set, write } from "./dom.js";

const PILE_SHOWN = 7;
const FAN_SHOWN = 6;
const MANY = 20; // cards in hand, past which they are smaller
const [SMALL, LARGE] = [3.5, 4.5]; // a card in hand, in rem
// Of a card's width: the least that shows its corner and can be hit, and the most that looks like a hand.
const TIGHTEST = 0.38;
const TIGHTEST_WHEN_SMALL = 0.55;
const LOOSEST = 0.8;
const ROW = 0.62; // from one row to the next

/** @param {number} count */
const backs = (count) => Array(count).fill(HIDDEN);

/** @param {Person} person @param {number} seat */
export const avatar = (person, seat) => set(make("span", `avatar hue-${seat}`, person.face), { "aria-hidden": true });

class Seat {
  hand = make("div", "hand");
  up = make("div", "up");
  down = make("div", "down");
  count = make("span", "count");
  note = make("span", "note");
  clock = make("span", "clock");
  summary = make("span", "unseen");

  /** @param {Person} person @param {number} index @param {boolean} isNear */
  constructor(person, index, isNear) {
    this.face = make("span", "face", avatar(person, index), this.clock);
    const name = set(make("span", "name", `${person.absence} ${person.name}`.trim()), { dir: "auto" });
    const laid = make("div", "laid", this.down, this.up, this.note);
    const held = make("div", "held", this.hand, set(this.count, { "aria-hidden": true }));
    this.root = make("div", isNear ? "near" : "seat", this.face, name, this.summary, held, laid);
    set(this.root, { role: "group", "aria-label": person.name });
    for (const zone of /** @type {const} */ (["hand", "up", "down"])) {
      set(this[zone], { role: "group", "aria-label": say(zone), "data-zone": zone });
    }
  }
}

export class BoardView {
  stock = make("div", "stock");
  pile = make("div", "pile");
  burned = make("div", "burned");
  arrows = make("div", "arrows", icon("turn"));
  takes = make("p", "takes");
  caption = set(make("p", "caption"), { dir: "auto" });
  advice = set(make("p", "advice"), { dir: "auto" });
  /** @type {Board | null} */
  board = null;
  /** The hand's width in rem. It is kept, since measuring in mid-move would stall the animation. */
  across = 24;

  /**
   * @param {Person[]} people @param {number} near the seat at the bottom
   * @param {boolean} isMine whether its cards are buttons @param {(() => void) | null} openPile
   */
  constructor(people, near, isMine, openPile) {
    this.near = near;
    this.isMine = isMine;
    this.seats = people.map((person, index) => new Seat(person, index, index === near));
    this.mine = /** @type {Seat} */ (this.seats[near]);
    const others = [...this.seats.slice(near + 1), ...this.seats.slice(0, near)].map((seat) => seat.root);
    const aSide = Math.max(0, Math.floor((others.length - 2) / 2));
    const heaps = [this.stock, this.pile, this.burned].map((zone) => {
      const heap = make(zone === this.pile && openPile ? "button" : "div", `heap at-${zone.className}`);
      heap.append(
        set(zone, { "aria-hidden": true }),
        make("span", "", make("span"), make("b"), make("span", "unseen")),
      );
      if (zone === this.pile) heap.onclick = openPile;
      return heap;
    });
    this.centre = make("div", "centre", this.arrows, ...heaps);
    this.arena = make(
      "div",
      `arena others-${others.length} ${aSide ? "crowded" : ""}`,
      make("div", "side left", ...others.slice(0, aSide)),
      make("div", "far", ...others.slice(aSide, others.length - aSide)),
      make("div", "side right", ...others.slice(others.length - aSide)),
      this.centre,
    );
    this.root = make(
      "div",
      "felt",
      this.arena,
      make("div", "words", this.takes, this.advice, this.caption),
      this.mine.root,
    );
    new ResizeObserver(() => {
      this.across = this.mine.hand.clientWidth / Number.parseFloat(getComputedStyle(this.root).fontSize);
      this.spreadHand();
    }).observe(this.arena);
  }

  /** @param {string} place like "pile" or "hand:2" */
  zone(place) {
    const [name, seat] = place.split(":");
    const owner = seat ? this.seats[Number(seat)] : this;
    return /** @type {HTMLElement} */ (Reflect.get(owner ?? this, name ?? ""));
  }

  /** @param {Board} board */
  draw(board) {
    this.board = board;
    this.heap(this.stock, backs(Math.min(board.stock, 4)), board.stock);
    this.heap(this.pile, board.pile.slice(-PILE_SHOWN), board.pile.length);
    this.heap(this.burned, backs(Math.min(board.burned, 3)), board.burned);
    this.arrows.classList.toggle("reversed", board.direction < 0);
    write(this.takes, board.takes);
    board.seats.forEach(({ hand, up, down, note }, index) => {
      const seat = /** @type {Seat} */ (this.seats[index]);
      const isNear = index === this.near;
      const isHidden = hand[0] === HIDDEN;
      const tag = isNear && this.isMine ? "button" : "span";
      fill(seat.hand, isHidden && !isNear ? hand.slice(0, FAN_SHOWN) : hand, tag);
      fill(seat.up, up, tag);
      fill(seat.down, down, tag);
      set(seat.hand, { "aria-hidden": isHidden });
      seat.root.style.setProperty("--slots", `${Math.max(up.length, down.length)}`);
      seat.root.classList.toggle("on-turn", board.turn === index);
      seat.root.classList.toggle("bare", !hand.length);
      seat.root.classList.toggle("gone", !(hand.length + up.length + down.length));
      write(seat.count, `${hand.length || ""}`);
      write(seat.summary, say("in_hand", { n: hand.length }));
      write(seat.note, note);
    });
    this.spreadHand();
  }

  /** @param {HTMLElement} zone @param {string[]} cards @param {number} count */
  heap(zone, cards, count) {
    fill(zone, cards);
    const top = zone === this.pile ? (zone.lastElementChild?.ariaLabel ?? "") : "";
    const words = [`${say(zone.className)} `, `${count}`, ` ${top}`];
    for (const [at, node] of [...(zone.nextElementSibling?.children ?? [])].entries()) write(node, words[at] ?? "");
  }

  /** One fan while the corners show, then as many rows as that takes. */
  spreadHand() {
    const { hand } = this.mine;
    const cards = childrenOf(hand);
    this.mine.root.classList.toggle("many", cards.length > MANY);
    const width = cards.length > MANY || !this.isMine ? SMALL : LARGE;
    const room = this.across / width - (cards.length > MANY ? 1.3 : 1.55);
    hand.style.setProperty("--w", `${width}rem`);
    const tightest = cards.length > MANY ? TIGHTEST_WHEN_SMALL : TIGHTEST;
    const rows = Math.max(1, Math.ceil(cards.length / Math.max(1, Math.floor(room / tightest) + 1)));
    const inRow = Math.ceil(cards.length / rows);
    const step = Math.min(LOOSEST, room / Math.max(inRow - 1, 1));
    hand.style.height = `${width * (1.72 + (Math.min(rows, 4) - 1) * ROW)}rem`;
    hand.classList.toggle("long", rows > 4);
    cards.forEach(({ style }, index) => {
      const row = Math.floor(index / inRow);
      const x = ((index % inRow) - (Math.min(inRow, cards.length - row * inRow) - 1) / 2) * step;
      const bend = rows > 1 ? 0 : x / Math.max(1, room / 3.5);
      style.setProperty("--at-x", `${x.toFixed(2)}em`);
      style.setProperty("--at-y", `${(row * ROW + bend * bend * 0.035).toFixed(2)}em`);
      style.rotate = `${(bend * 4).toFixed(1)}deg`;
    });
  }

  /** @param {Clock[]} clocks @param {number} now */
  showClocks(clocks, now) {
    this.seats.forEach((seat, index) => {
      const clock = clocks.find((each) => each.seat === index);
      const left = clock?.until ? Math.max(0, clock.until - now) : null;
      seat.face.classList.toggle("awaited", Boolean(clock));
      seat.face.classList.toggle("late", left !== null && left < 10);
      const share = left === null ? 1 : Math.min(1, left / (clock?.length ?? 1));
      seat.face.style.setProperty("--left", share.toFixed(2));
      write(seat.clock, left === null ? "" : timeLeft(left));
    });
  }
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
  const [unit, length] = seconds < 172800 ? ["hour", 3600] : ["day", 86400];
  return Math.round(seconds / length).toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "narrow",
  });
}
