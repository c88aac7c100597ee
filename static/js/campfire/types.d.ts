// What campfire/session.py and campfire/view.py answer.

type Dealing = "dealer" | "blind";
type Way = "alone" | "tabs" | "phones";

interface FirePage {
  pyodide: Pyodide;
  beat: number;
  files: Record<"pyodide" | "archive" | "sodium" | "qrWriter" | "qrReader", string>;
}

interface FirePlayer {
  name: string;
  chips: number;
  is_you: boolean;
  is_seated: boolean;
  is_leaving: boolean;
  has_rebought: boolean;
  wants_to_switch: boolean;
  is_away: boolean;
  is_awaited: boolean;
  is_named: boolean;
  votes: number;
  has_your_vote: boolean;
}

interface FireScene {
  view: PokerView;
  names: string[];
  seat: number | null;
  left: number[];
  legal: string[];
}

interface FireCheck {
  verdict: "pass" | "tampered" | "two-faced" | "overruled" | "unrevealed" | "waiting";
  commitments: [seat: number, commitment: string, secret: string | null][];
  seeds: [seat: number, seed: string][];
  deck: string[];
  dealt: string[][];
  moves: number;
  signatures: number;
}

interface LastHand {
  scene: FireScene;
  dealing: Dealing;
  is_void: boolean;
  /** Null until a majority has signed. */
  gains: number[] | null;
  left: number[];
  cheats: number[];
  check: FireCheck;
}

interface FireTable {
  position: [chapter: number, step: number];
  number: number;
  dealing: Dealing;
  dealer: number | null;
  seat: number | null;
  /** The seated come first, so a seat is an index. */
  players: FirePlayer[];
  majority: number;
  is_full: boolean;
  wants_a_seat: boolean;
  /** This player can still win the hand, and has no decision left in it. */
  is_in_showdown: boolean;
  starting_chips: number;
  is_ready: boolean;
  switchers: number;
  wants_to_switch: boolean;
  scene: FireScene | null;
  last: LastHand | null;
}

interface WireLabel {
  kind: string;
  detail: string;
  sender: string;
  meaning: string;
  signature: number;
}

interface FireReport {
  wire: (WireLabel & { direction: "sent" | "heard"; frame: string })[];
  refusal: string | null;
  table: FireTable | null;
  is_bots_turn: boolean;
  memory: object | null;
}

/** Tabs, or phones. */
interface FireLink {
  /** The length of each buffer that the transport took. */
  send(frame: Uint8Array<ArrayBuffer>): number[];
  close(): void;
}

/** What the panels can ask of the page. */
interface FireActions {
  way: Way;
  ask(request: object): void;
  invite(): void;
  quit(): void;
}
