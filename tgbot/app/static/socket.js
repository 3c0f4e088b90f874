// The connection to the bot, which comes back by itself. Nothing is sent twice: a fresh frame says what counted.
/** @import { Frame, Request } from "./protocol" */

const LONGEST_WAIT = 5000; // milliseconds between tries
const ANSWER_WITHIN = 8000; // or the connection has died without saying so

export class Socket {
  /** @type {WebSocket | null} */
  socket = null;
  failures = 0;
  isEnded = false;
  retry = 0;
  watchdog = 0;

  /** @param {() => Request} hello @param {(frame: Frame) => void} receive @param {() => void} lost */
  constructor(hello, receive, lost) {
    this.hello = hello;
    this.receive = receive;
    this.lost = lost;
    addEventListener("online", () => this.connect());
  }

  connect() {
    if (this.socket || this.isEnded) return;
    clearTimeout(this.retry);
    const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
    this.socket = socket;
    this.expectAnswer();
    socket.onopen = () => this.send(this.hello());
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      /** @type {Frame} */
      const frame = JSON.parse(data);
      clearTimeout(this.watchdog);
      this.watchdog = 0;
      if (frame.type !== "welcome") this.failures = 0;
      this.isEnded = frame.type === "goodbye";
      this.receive(frame);
    };
  }

  /** @param {Request} request */
  send(request) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(request));
    this.expectAnswer();
  }

  expectAnswer() {
    this.watchdog ||= setTimeout(() => this.drop(), ANSWER_WITHIN);
  }

  drop() {
    const { socket } = this;
    clearTimeout(this.watchdog);
    this.watchdog = 0;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = this.socket = null;
    socket.close();
    if (this.isEnded) return;
    this.lost();
    // At random, so that a restarted worker is not met by every page at once.
    const wait = Math.min(300 * 2 ** this.failures++, LONGEST_WAIT) * (0.5 + Math.random() / 2);
    this.retry = setTimeout(() => this.connect(), wait);
  }
}
