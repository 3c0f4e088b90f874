// One chat: its messages, its pop-ups and the box to type in.
import { dayOf, isNight, now, placeOf, relative, timeOf, weekdayOf } from "./clock.js";
import { colour, element, renderMessage } from "./message.js";

export async function post(action, body) {
  const response = await fetch(`/page/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Column {
  constructor(revealChat) {
    this.root = document.querySelector("#column").content.firstElementChild.cloneNode(true);
    this.revealChat = revealChat;
    this.shortcut = element("button", "", element("span"), element("small"));
    this.rendered = new Map();
    this.input = this.part("input");
    this.scroller = this.part(".scroller");

    // At another width the lines wrap differently, and the newest message would slip out of view.
    new ResizeObserver(() => {
      if (this.width !== this.root.offsetWidth) this.scrollToEnd();
      this.width = this.root.offsetWidth;
    }).observe(this.root);

    this.part("form").onsubmit = async (event) => {
      event.preventDefault();
      const text = this.input.value;
      if (!text.trim()) return;
      this.input.value = "";
      if (!(await this.say(text))) this.input.value ||= text;
    };
    this.input.oninput = () => this.showMenu(/^\/\w*$/.test(this.input.value), this.input.value.slice(1));
    this.part(".menu-toggle").onclick = () => this.showMenu(this.part(".menu").hidden);
    this.part(".menu-app").onclick = () => this.openApp(this.chat.menuButton.web_app);
    this.part(".mini-app button").onclick = () => this.closeApp();
    this.part(".open").onclick = () => (this.isGroup ? this.act("bot", {}) : this.say("/start"));
    this.part(".admin").onclick = () => this.act("admin", {});
    this.part(".replying").onclick = () => this.replyTo(null);
    this.part(".pinned").onclick = () => this.rendered.get(this.chat.pinned)?.node.scrollIntoView({ block: "nearest" });
    this.root.onkeydown = (event) => {
      if (event.key === "Escape") this.part(".alert").hidden = this.part(".menu").hidden = true;
    };
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get isGroup() {
    return this.chat.kind === "group";
  }

  get actor() {
    return this.chat.people.find((person) => person.id === this.actorId) ?? this.chat.people[0];
  }

  show(chat, bot, withDeleted) {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    const wasAtEnd = scrollHeight - scrollTop - clientHeight < 30;
    this.chat = chat;
    this.bot = bot;
    this.withDeleted = withDeleted;
    this.actorId ??= Number(sessionStorage.getItem(`actor:${chat.id}`));
    this.showFrame();
    this.showTime();
    this.showActors();
    this.showMessages(chat.messages.filter((message) => withDeleted || !message.deleted));
    if (wasAtEnd) this.scrollToEnd();
  }

  showFrame() {
    const { chat, bot } = this;
    this.root.setAttribute("aria-label", chat.title);
    this.root.classList.add(chat.kind);
    this.part("h2").textContent = chat.title;
    this.part(".avatar").textContent = [...chat.title][0];
    this.part(".avatar").className = `avatar ${colour(chat.id)}`;
    this.part(".subtitle").textContent = {
      group: `${chat.people.length + chat.open} members`,
      private: "private chat",
      friends: "their own chat, which the bot cannot see",
    }[chat.kind];
    this.part(".admin").hidden = !(this.isGroup && chat.open);
    this.part(".admin").textContent = chat.botIsAdmin ? "Bot is admin" : "Make bot admin";
    this.part(".admin").classList.toggle("on", Boolean(chat.botIsAdmin));
    this.part(".menu-app").hidden = !chat.menuButton?.web_app;
    this.part(".menu-app").textContent = chat.menuButton?.text ?? "";
    this.showAction();
    const pinned = chat.messages.find((message) => message.key === chat.pinned);
    this.part(".pinned").hidden = !pinned;
    this.part(".pinned span").textContent = pinned?.text || "Photo or file";
    this.part(".description").textContent = chat.description ?? "";
    this.part(".description").hidden = !chat.description || chat.messages.length > 0;
    this.part(".open").textContent = this.isGroup ? `Add ${bot.first_name} to the group` : "Start";
    this.part(".open").hidden = chat.open;
    this.part("form").hidden = !chat.open && !this.isGroup;
  }

  showTime() {
    const { title, kind } = this.chat;
    const zone = this.actor?.zone;
    const isPrivate = kind === "private";
    const night = isPrivate && isNight(zone);
    const time = `${night ? "🌙 " : ""}${timeOf(now(), zone)}`;
    this.root.classList.toggle("night", night);
    this.part(".local").hidden = !isPrivate;
    this.part(".local b").textContent = time;
    this.part(".local small").textContent = [weekdayOf(now(), zone), placeOf(zone)].filter(Boolean).join(" · ");
    for (const node of this.root.querySelectorAll("[data-since]")) node.textContent = relative(node.dataset.since);
    this.shortcut.firstChild.textContent = title;
    this.shortcut.lastChild.textContent = isPrivate ? time : kind;
  }

  // The server sends no news when an action runs out.
  showAction() {
    const action = this.part(".action");
    action.textContent = this.chat.action ? `${this.bot.first_name}: ${this.chat.action.replaceAll("_", " ")}…` : "";
    clearTimeout(this.actionTimer);
    this.actionTimer = setTimeout(() => (action.textContent = ""), 5000);
  }

  actAs(personId) {
    this.actorId = personId;
    sessionStorage.setItem(`actor:${this.chat.id}`, personId);
    this.show(this.chat, this.bot, this.withDeleted);
    this.showMenu(false);
  }

  showActors() {
    const signature = JSON.stringify([this.chat.people, this.actor?.id]);
    if (signature === this.shownActors) return;
    this.shownActors = signature;
    this.input.placeholder = `Message as ${this.actor?.name ?? "nobody"}`;
    const chips = this.chat.people.map((person) => {
      const chip = element("button", colour(person.id), person.name);
      chip.setAttribute("aria-pressed", person === this.actor);
      chip.onclick = () => this.actAs(person.id);
      return chip;
    });
    this.part(".actors").replaceChildren(element("span", "", "Act as"), ...chips);
    this.part(".actors").hidden = this.chat.kind === "private";
  }

  // Unchanged messages keep their nodes, and with them the selection and the scroll position.
  showMessages(messages) {
    const keys = new Set(messages.map((message) => message.key));
    for (const [key, { node }] of this.rendered) {
      if (keys.has(key)) continue;
      node.remove();
      this.rendered.delete(key);
    }
    const zone = this.actor?.zone;
    let previous = null;
    let previousDay = null;
    for (const message of messages) {
      const day = dayOf(message.at, zone);
      const heading = day === previousDay ? "" : element("div", "service", day);
      const signature = JSON.stringify([message, zone, day === previousDay]);
      previousDay = day;
      const old = this.rendered.get(message.key);
      if (old?.signature !== signature) {
        const bubble = renderMessage(message, zone, {
          tap: (button, key) => this.tap(message, button, key),
          command: (command) => this.command(command),
          reply: () => this.replyTo(message),
          open: (url) => this.openLink(url, this.actor),
        });
        const node = element("div", "entry", heading, bubble);
        if (old) old.node.replaceWith(node);
        else if (previous) previous.after(node);
        else this.part(".messages").prepend(node);
        this.rendered.set(message.key, { signature, node });
      }
      previous = this.rendered.get(message.key).node;
    }
  }

  showMenu(open, prefix = "") {
    const entries = (this.actor?.menu ?? []).filter(([name]) => open && name.startsWith(prefix));
    const rows = entries.map(([name, description]) => {
      const row = element("button", "", element("b", "", `/${name}`), element("span", "", description));
      row.onclick = () => {
        if (this.input.value.startsWith("/")) this.input.value = "";
        this.command(`/${name}`);
      };
      return row;
    });
    this.part(".menu").replaceChildren(...rows);
    this.part(".menu").hidden = rows.length === 0;
  }

  async act(action, details) {
    try {
      return await post(action, { person: this.actor?.id, chat: this.chat.id, ...details });
    } catch (error) {
      this.toast(error.message);
      return null;
    }
  }

  say(text) {
    this.showMenu(false);
    this.scrollToEnd();
    const sent = this.act("say", { text, reply_to: this.repliedKey });
    this.replyTo(null);
    return sent;
  }

  replyTo(message) {
    this.repliedKey = message?.key;
    this.part(".replying").hidden = !message;
    this.part(".replying").textContent = message ? `✕ Reply to: ${message.text}` : "";
    if (message) this.input.focus();
  }

  command(command) {
    this.say(this.isGroup && !command.includes("@") ? `${command}@${this.bot.username}` : command);
  }

  async tap(message, button, key) {
    if (button.web_app) return this.openApp(button.web_app);
    const actor = this.actor;
    key.classList.add("waiting");
    const answer = await this.act("tap", { message: message.key, button });
    key.classList.remove("waiting");
    if (!answer) return;
    if (answer.url) await this.openLink(answer.url, actor);
    if (answer.text && answer.alert) this.alert(answer.text);
    else if (answer.text) this.toast(answer.text);
  }

  async openLink(url, actor, target = null) {
    const result = await this.act("link", { person: actor?.id, url, target });
    if (!result) return;
    if (result.opened) this.revealChat(result.opened, result.reader, result.app);
    else if (result.choices) {
      const choices = result.choices.map(([id, name]) => [name, () => this.openLink(url, actor, id)]);
      this.alert(result.question, [...choices, ["Cancel"]]);
    } else this.toast(`This would open ${url}`);
  }

  // Over the person's own chat, in a frame with the rights that Telegram Web gives.
  async openApp({ url, start_param }) {
    const launch = await this.act("app", { url, start_param, dark: matchMedia("(prefers-color-scheme: dark)").matches });
    if (!launch) return;
    this.closeApp();
    const frame = Object.assign(element("iframe"), { title: `${this.chat.title}'s app`, src: launch.url });
    frame.sandbox = "allow-scripts allow-same-origin allow-forms allow-popups allow-modals";
    this.part(".mini-app b").textContent = `${this.bot.first_name} · ${this.chat.title}`;
    this.part(".mini-app").append(frame);
    this.part(".mini-app").hidden = false;
  }

  closeApp() {
    this.part("iframe")?.remove();
    this.part(".mini-app").hidden = true;
  }

  toast(text) {
    const toast = this.part(".toast");
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.hidden = true), 4000);
  }

  alert(text, choices = [["OK"]]) {
    const buttons = choices.map(([label, choose]) => {
      const button = element("button", "", label);
      button.onclick = () => {
        this.part(".alert").hidden = true;
        choose?.();
      };
      return button;
    });
    this.part(".alert nav").replaceChildren(...buttons);
    this.part(".alert p").textContent = text;
    this.part(".alert").hidden = false;
    this.part(".alert button").focus();
  }

  scrollToEnd() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  reveal() {
    this.scrollToEnd();
    this.root.scrollIntoView({ behavior: "smooth", block: "nearest", inline: "nearest" });
    this.root.animate({ boxShadow: ["0 0 0 4px #3390ec", "0 0 0 4px transparent"] }, 1200);
  }
}
