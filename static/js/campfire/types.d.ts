// What campfire/session.py and campfire/view.py answer.

type Dealing = "dealer" | "blind";
type Way = "alone" | "tabs" | "phones";

interface CampfirePage {
  pyodide: Pyodide;
  beat: number;
  files: Record<"pyodide" | "archive" | "sodium" | "qrWriter" | "qrReader", string>;
}

interface CampfirePlayer {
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

interface CampfireScene extends Pick<Scene, "seats" | "seat" | "legal"> {
  view: PokerView;
}

interface CampfireCheck {
  verdict: "pass" | "tampered" | "two-faced" | "overruled" | "unrevealed" | "waiting";
  commitments: [seat: number, commitment: string, secret: string | null][];
  seeds: [seat: number, seed: string][];
  deck: string[];
  dealt: string[][];
  moves: number;
  signatures: number;
}

interface LastHand {
  scene: CampfireScene;
  dealing: Dealing;
  is_void: boolean;
  /** Null until a majority has signed. */
  gains: number[] | null;
  left: number[];
  cheats: number[];
  check: CampfireCheck;
}

interface CampfireState {
  position: [epoch: number, step: number];
  number: number;
  dealing: Dealing;
  dealer: number | null;
  seat: number | null;
  /** The seated come first, so a seat is an index. */
  players: CampfirePlayer[];
  majority: number;
  is_full: boolean;
  wants_a_seat: boolean;
  /** This player can still win the hand, and has no decision left in it. */
  is_in_showdown: boolean;
  starting_chips: number;
  is_ready: boolean;
  switchers: number;
  wants_to_switch: boolean;
  scene: CampfireScene | null;
  last: LastHand | null;
}

interface WireLabel {
  kind: string;
  detail: string;
  sender: string;
  meaning: string;
  signature: number;
}

interface CampfireReport {
  wire: (WireLabel & { direction: "sent" | "heard"; frame: string })[];
  refusal: string | null;
  table: CampfireState | null;
  is_bots_turn: boolean;
  memory: object | null;
}

/** Tabs, or phones. */
interface CampfireLink {
  /** The length of each buffer that the transport took. */
  send(frame: Uint8Array<ArrayBuffer>): number[];
  close(): void;
}

/** What the panels can ask of the page. */
interface CampfireActions {
  way: Way;
  ask(request: object): void;
  invite(): void;
  quit(): void;
}
