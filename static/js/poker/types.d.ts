interface Pot {
  amount: number;
  contenders: number[];
}

interface Showdown {
  showdown: boolean;
  shown: ({ cards: string[]; name: string; best: string[] } | null)[];
  pots: (Pot & { winners: number[]; shares: number[] })[];
  gains: number[];
  busted: number[];
}

interface Raises {
  min: number;
  half_pot: number;
  pot: number;
  max: number;
  is_bet: boolean;
}

/** docs/views.md describes these. */
interface PokerView {
  number: number;
  scores: number[];
  turn: number | null;
  hand: string[];
  board: string[];
  button: number;
  blinds: {
    small: number;
    big: number;
    ante?: number;
    small_seat: number;
    big_seat: number;
    rise_in: number | null;
  };
  stacks: number[];
  bets: number[];
  states: ("in" | "all-in" | "folded" | "busted")[];
  pots: Pot[];
  pot_total: number;
  to_call: number;
  raise_to: Raises | null;
  history: [seat: number | null, text: string][];
  result: Showdown | null;
  players?: (string | null)[];
  /** Only in a hand history: chips to one unit of its money, and the stacks that it does not give. */
  scale?: number;
  unknown_stacks?: boolean[];
}

type PokerScene = Omit<Scene, "view"> & { view: PokerView };
