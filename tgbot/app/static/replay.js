// A finished game, move by move, with every card shown.
/** @import { Replay, Send } from "./protocol" */
import { BoardView } from "./board.js";
import { markPowers } from "./cards.js";
import { announce, button, buttonsOf, icon, iconButton, make, say, set } from "./dom.js";
import { Motion } from "./motion.js";

export class ReplayScreen {
  at = 0;
  isPlaying = false;
  runs = 0;
  /** Steps are shown one after another. */
  showing = Promise.resolve();
  slider = set(make("input"), { type: "range", "aria-label": say("move") });
  marks = make("div", "marks");
  remark = make("p", "remark");
  keys = make("div", "keys");
  toggle = iconButton("play", say("play"), () => this.play(!this.isPlaying));

  /** @param {Replay} frame @param {Send} send */
  constructor(frame, send) {
    this.frame = frame;
    this.send = send;
    markPowers(frame.powers);
    this.view = new BoardView(frame.people, frame.me ?? 0, false, null);
    this.motion = new Motion(this.view);
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    const back = iconButton("left", say("previous"), () => this.jump(this.at - 1));
    const on = iconButton("right", say("next"), () => this.jump(this.at + 1, true));
    const controls = make("div", "controls", back, this.toggle, on, make("div", "track", this.marks, this.slider));
    this.root = make("div", "table replay", this.view.root, make("div", "bar", this.remark, this.keys, controls));
  }

  close() {
    this.isPlaying = false;
    this.motion.skip();
  }

  /** It comes again when the review is done. @param {Replay} frame */
  receive(frame) {
    this.frame = frame;
    const last = frame.steps.length - 1;
    const marks = frame.steps.flatMap(({ mark }, index) => {
      if (!mark) return [];
      const node = set(
        button("", "!", () => this.jump(index)),
        { "aria-label": mark },
      );
      node.style.setProperty("--at", `${index / last}`);
      return node;
    });
    this.slider.max = `${last}`;
    this.marks.replaceChildren(...marks);
    this.keys.replaceChildren(...buttonsOf(frame.buttons, this.send));
    this.jump(this.at);
  }

  /** @param {number} index */
  jump(index, isActed = false) {
    this.play(false);
    this.motion.skip();
    return this.show(index, isActed);
  }

  /** @param {number} index @param {boolean} isActed */
  show(index, isActed) {
    const { view, motion, frame } = this;
    const step = frame.steps[index];
    if (!step) return this.showing;
    this.at = this.slider.valueAsNumber = index;
    this.showing = this.showing.then(async () => {
      if (index !== this.at) return;
      motion.isSkipping = false;
      const before = frame.steps[index - 1];
      if (isActed && before) {
        view.draw(before.board);
        await motion.act(step);
      }
      view.draw(step.board);
      view.caption.textContent = step.text;
      this.remark.textContent = step.mark || frame.status;
      this.remark.classList.toggle("marked", Boolean(step.mark));
      set(this.slider, { "aria-valuetext": `${index}. ${step.text}` });
      announce(`${step.text} ${step.mark}`);
    });
    return this.showing;
  }

  /** It stops at each moment that the review has marked. @param {boolean} on */
  async play(on) {
    const { steps } = this.frame;
    this.isPlaying = on;
    set(this.toggle, { "aria-label": say(on ? "pause" : "play") }).replaceChildren(icon(on ? "pause" : "play"));
    const run = ++this.runs;
    if (on && this.at === steps.length - 1) await this.show(0, false);
    while (this.isPlaying && run === this.runs) {
      await this.show(this.at + 1, true);
      if (this.at === steps.length - 1 || steps[this.at]?.mark || document.hidden) this.play(false);
      else await this.motion.pause(550);
    }
  }
}
