// The page's copy of ../protocol.py, which explains the fields. No browser loads this file.

export type Request = { type: string } & Record<string, unknown>;
export type Send = (request: Request) => void;

export interface Button {
  label: string;
  request: Request;
  style: "plain" | "primary" | "danger" | "chosen";
  stays: boolean;
}
export interface Choice {
  kind: "play" | "flip" | "stack" | "swap" | "snap" | "draw" | "pickup" | "ready";
  slots: string[];
  label: string;
  request: Request;
}
export interface SeatCards {
  hand: string[];
  up: string[];
  down: string[];
  note: string;
}
export interface Board {
  seats: SeatCards[];
  stock: number;
  pile: string[];
  burned: number;
  turn: number | null;
  direction: number;
  takes: string;
}
export interface Carried {
  type: "carried";
  cards: string[];
  source: string;
  target: string;
  with_next: boolean;
}
export interface Effect {
  type: "effect";
  name: "deal" | "open" | "burn" | "miss" | "reverse" | "skip" | "snap" | "out" | "say";
  seat: number | null;
  text: string;
}
export interface Step {
  events: (Carried | Effect)[];
  text: string;
  board: Board;
  mark: string;
}
export interface Person {
  name: string;
  face: string;
  absence: string;
}
export interface Clock {
  seat: number;
  until: number | null;
  length: number | null;
}
export interface Place {
  medal: string;
  name: string;
  note: string;
  is_mine: boolean;
  seat: number | null;
  request: Request | null;
}
export interface Result {
  headline: string;
  won: boolean;
  places: Place[];
  lines: string[];
}
export interface Row {
  title: string;
  text: string;
  request: Request;
  waits: boolean;
}
export interface Section {
  title: string;
  lines: string[];
  cards: string[];
  places: Place[];
  buttons: Button[];
}

export interface Welcome {
  type: "welcome";
  language: string;
  texts: Record<string, string>;
}
export interface Games {
  type: "games";
  open: Row[];
  finished: Row[];
  buttons: Button[];
}
export interface Table {
  type: "table";
  id: string;
  title: string;
  me: number | null;
  people: Person[];
  powers: Record<string, string>;
  board: Board | null;
  status: string;
  note: string;
  clocks: Clock[];
  token: string;
  choices: Choice[];
  buttons: Button[];
  menu: Button[];
  reactions: Button[];
  longest_remark: number;
  result: Result | null;
  told: number;
  latest: string;
  before: Board | null;
  steps: Step[];
  now: number;
}
export interface Replay {
  type: "replay";
  id: string;
  title: string;
  me: number | null;
  people: Person[];
  powers: Record<string, string>;
  steps: Step[];
  status: string;
  buttons: Button[];
}
export interface Sheet {
  type: "sheet";
  title: string;
  sections: Section[];
}
export interface Answer {
  type: "answer";
  text: string;
  move: string;
}
export interface Goodbye {
  type: "goodbye";
  text: string;
}

export type Frame = Welcome | Games | Table | Replay | Sheet | Answer | Goodbye;
