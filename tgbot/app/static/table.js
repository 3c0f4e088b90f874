// A table being played or watched: its frames in order, and the buttons under it.
/** @import { Answer, Choice, Result, Send, Table } from "./protocol" */
import { avatar, BoardView } from "./board.js";
import { markPowers } from "./cards.js";
import { announce, button, buttonsOf, iconButton, make, say, set, write } from "./dom.js";
import { breathe, Motion } from "./motion.js";
import { Picker } from "./picking.js";
import { askForRemark, placeList } from "./sheets.js";
import { buzz } from "./telegram.js";

// A button that has just taken another's place ignores the second half of a double tap.
const SETTLES_IN = 350; // milliseconds
const LONG_STORY = 3; // steps

export class TableScreen {
  root = make("div", "table");
  bar = set(make("div", "bar"), { tabindex: -1 });
  talk = make("div", "talk");
  /** @type {Table[]} */
  queue = [];
  /** The decision that is on the screen. */
  token = "";
  hinted = "";
  isWaiting = false;
  askedAt = 0;
  /** @type {Choice | null} */
  doubted = null;
  /** @type {{ view: BoardView, motion: Motion, picker: Picker, seating: string } | null} */
  parts = null;

  /** @param {Table} frame @param {Send} send @param {() => void} shown */
  constructor(frame, send, shown) {
    this.frame = frame;
    this.send = send;
    this.shown = shown;
    this.ahead = 0;
    this.timer = setInterval(() => this.showClocks(), 500);
  }

  close() {
    clearInterval(this.timer);
    this.parts?.motion.skip();
  }

  /** @param {Table} frame */
  async receive(frame) {
    this.ahead = frame.now - Date.now() / 1000;
    if (this.queue.push(frame) > 1) return;
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      await this.tell(next);
      await breathe();
      this.queue.shift();
    }
    this.settle();
  }

  /** @param {Table} frame */
  async tell(frame) {
    this.frame = frame;
    if (!frame.board) return;
    const { view, motion, picker } = this.seat(frame);
    if (frame.before || !view.board) view.draw(frame.before ?? frame.board);
    if (frame.steps.length) {
      picker.rest();
      view.showClocks([], 0);
      view.advice.textContent = "";
      this.root.classList.remove("asked");
      const skip = button("key plain", say("skip"), () => motion.skip());
      this.fillBar([], frame.steps.length >= LONG_STORY ? [skip] : []);
    }
    for (const step of frame.steps) {
      const behind = this.queue.flatMap(({ steps }) => steps);
      const left = behind.length - behind.indexOf(step) - 1;
      motion.speed = Math.min(1 + left / 10, 2);
      announce(step.text);
      await motion.act(step);
      if (left && step.text) await motion.pause(380);
    }
    view.draw(frame.board);
    write(view.caption, frame.latest);
  }

  /** The board is built again only when somebody's name or seat changes. @param {Table} frame */
  seat({ id, people, me, powers }) {
    const seating = JSON.stringify([people, me]);
    if (this.parts?.seating === seating) return this.parts;
    markPowers(powers);
    const view = new BoardView(people, me ?? 0, me !== null, () =>
      this.send({ type: "press", button: "cards", table: id }),
    );
    const picker = new Picker(
      view,
      () => this.showButtons(),
      (choice) => this.choose(choice),
    );
    const board = this.parts?.view.board;
    view.mine.root.append(this.talk);
    this.root.replaceChildren(view.root, this.bar);
    if (board) view.draw(board);
    this.parts = { view, motion: new Motion(view), picker, seating };
    return this.parts;
  }

  settle() {
    const { frame, parts } = this;
    const isAsked = frame.clocks.some(({ seat }) => seat === frame.me);
    const token = isAsked ? frame.token : "";
    const isNewTurn = isAsked && token !== this.token;
    if (isNewTurn || frame.steps.length) this.askedAt = performance.now();
    if (isNewTurn) {
      announce(`${frame.status} ${frame.board?.takes}`);
      buzz("medium");
    }
    this.token = token;
    this.isWaiting = false;
    this.root.classList.toggle("asked", isAsked);
    if (!parts) this.showLobby();
    else {
      parts.motion.isSkipping = false;
      if (parts.view.advice.textContent !== frame.note) announce(frame.note);
      parts.view.advice.textContent = frame.note;
      parts.picker.offer(frame.me === null ? [] : frame.choices);
      const hinted = frame.choices.find(({ request }) => request.move === this.hinted);
      if (hinted) parts.picker.pick(hinted.slots);
      this.hinted = "";
      if (frame.result) this.showResult(frame.result, parts);
      this.showClocks();
      this.showTalk();
      if (isAsked && document.activeElement === this.bar) parts.picker.focus();
    }
    if (isNewTurn || frame.result) this.shown();
  }

  /** A refused move puts its cards back, and a hint picks its own. @param {Answer} answer */
  answered({ text, move }) {
    this.hinted ||= move;
    if (!this.queue.length && (move || (this.isWaiting && text))) this.settle();
  }

  /** @param {Choice} choice */
  choose(choice) {
    if (this.isWaiting) return;
    this.isWaiting = true;
    this.send(choice.request);
    if (choice.kind === "swap" && this.parts) this.parts.picker.picked = [];
  }

  showButtons() {
    const { frame, parts } = this;
    if (!parts || this.queue.length) return;
    const { ready, picked, choices } = parts.picker;
    const snap = picked.length ? undefined : choices.findLast(({ kind }) => kind === "snap");
    const canPlay = choices.some(({ kind }) => kind === "play" || kind === "flip");
    const moves = (snap ? [snap] : ready).map((choice, index) => {
      // With cards that fit, taking the pile or a chance is more often a slip than a plan.
      const needsTwo = canPlay && !choice.slots.length && this.doubted !== choice;
      const style = choice.kind === "snap" ? "danger" : needsTwo || index ? "plain" : "primary";
      const label = this.doubted === choice ? say("sure", { move: choice.label }) : choice.label;
      return button(`key ${style}`, label, () => {
        if (choice.kind !== "snap" && !choice.slots.length && performance.now() - this.askedAt < SETTLES_IN) return;
        this.doubted = needsTwo ? choice : null;
        this.askedAt = performance.now();
        if (needsTwo) this.showButtons();
        else this.choose(choice);
      });
    });
    const status = set(make("p", "status", canPlay ? say("pick") : frame.status), { dir: "auto" });
    this.fillBar(
      picked.length && moves.length > 1 ? [] : buttonsOf(frame.buttons, this.send),
      moves.length ? moves : [status],
    );
  }

  /** @param {HTMLElement[]} keys @param {HTMLElement[]} moves */
  fillBar(keys, moves) {
    const { bar } = this;
    const hadFocus = bar.contains(document.activeElement);
    bar.replaceChildren(make("div", "keys", ...keys), make("div", "moves", ...moves));
    // The focus must not fall back to the top of the page with each move.
    if (hadFocus) (moves.find((node) => node.tabIndex === 0) ?? bar).focus({ preventScroll: true });
  }

  showTalk() {
    const { frame, send } = this;
    const write = frame.longest_remark ? [iconButton("talk", say("talk"), () => askForRemark(frame, send))] : [];
    this.talk.replaceChildren(...write, ...buttonsOf(frame.reactions, send));
  }

  showClocks() {
    if (!this.queue.length) this.parts?.view.showClocks(this.frame.clocks, Date.now() / 1000 + this.ahead);
  }

  showLobby() {
    const { people, status, buttons } = this.frame;
    const rows = people.map((person, seat) => make("li", "place", avatar(person, seat), make("bdi", "", person.name)));
    const keys = make("div", "keys", ...buttonsOf(buttons, this.send));
    this.root.replaceChildren(make("div", "panel lobby", make("h2", "", status), make("ol", "places", ...rows), keys));
  }

  /** @param {Result} result @param {{ view: BoardView, motion: Motion }} parts */
  showResult({ headline, won, places, lines }, { view, motion }) {
    const list = placeList(places, this.frame.people, this.send);
    const panel = make(
      "div",
      "panel result",
      make("h2", "", headline),
      list,
      ...lines.map((line) => make("p", "", line)),
    );
    const old = view.root.querySelector(".result");
    if (old) old.replaceChildren(...panel.children);
    else {
      view.root.append(panel);
      announce(headline);
      if (won) motion.scatter(panel, "confetti", 60);
    }
    this.root.classList.add("over");
    view.arena.inert = view.mine.root.inert = true;
  }
}
