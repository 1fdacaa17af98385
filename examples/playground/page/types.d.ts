// What the server sends, as `src/model` defines it. Only the type checker reads this file.

type Point = [number, number];
type Settings = Record<string, string>;

interface Choice {
  value: string;
  label: string;
  about: string;
}
interface Field {
  name: string;
  label: string;
  value: string;
  choices: Choice[];
  range: [number, number] | null;
}
interface Picture {
  svg: string;
  size: Point;
}
interface Target {
  label: string;
  corners: Point[];
}
interface Swatch {
  label: string;
  symbol: string;
  fill: string;
  ink: string;
}
interface Step {
  swatch: Swatch;
  text: string;
}

interface Kind {
  id: string;
  name: string;
  rules: string;
  accepts: string;
  score: string;
  controls: string | null;
  samples: { name: string }[];
  read_fields: Field[];
  generate_fields: Field[];
  game_fields: Field[];
}

interface Overlay {
  picture: Picture;
  warnings: string[];
  targets: Target[];
  colors: number[];
  swatches: Swatch[];
}

interface Board {
  warnings: string[];
  id: number;
  algorithms: Choice[];
  picture: Picture;
  facts: string[];
  text: string;
  count: number;
  seconds: number;
  overlay: Overlay | null;
}

interface Work {
  expanded: number;
  generated: number;
  milliseconds: number;
}
interface Path {
  score: number;
  length: number;
  opening: number;
  steps: Step[];
}
interface Verdict {
  proof: "proven" | "found" | "open" | "impossible";
  headline: string;
  details: string[];
}
interface Summary {
  verdict: Verdict;
  work: Work;
  path: Path | null;
  explored: number;
}
interface Done {
  event: "done";
  run: number;
  summary: Summary;
}

type News =
  | { event: "started"; search: number }
  | { event: "progress"; work: Work; lower_bound: number }
  | { event: "improved"; path: Path; picture: Picture };

type Action =
  | { action: "click"; target: number; tool: number }
  | { action: "press"; tool: number }
  | { action: "undo" | "restart" | "hint" | "complete" | "follow" | "wait" };

interface GameView {
  picture: Picture;
  goal: Picture | null;
  standing: "playing" | "won" | "lost";
  moves: number;
  move_limit: number | null;
  planned: number;
  seconds_played: number | null;
  seconds_left: number | null;
}

interface Game {
  id: number;
  targets: Target[];
  tools: Swatch[];
  tools_are_moves: boolean;
  view: GameView;
}
interface Turn {
  view: GameView;
  message: string | null;
  refusal: string | null;
}

// The page's own.

/** A puzzle's file, from wherever it came. */
interface Source {
  name: string;
  bytes: Blob;
}

/** One of a puzzle's tabs. `key` is given the keys that no control took, and says if it used one. */
interface Tab {
  element: HTMLElement;
  key?(key: string): boolean;
}

/** What a tab is about. `life` is aborted when another puzzle takes this one's place. */
interface Subject {
  kind: Kind;
  board: Board;
  life: AbortSignal;
}
