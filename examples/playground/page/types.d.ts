// What the solvers send, as `src/model` defines it. Only the type checker reads this file.

type Point = [number, number];
/** Left, top, right and bottom. */
type Area = [number, number, number, number];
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
  takes_any_picture: boolean;
  score: string;
  high_scores_win: boolean;
  reviews: boolean;
  reads_svg: boolean;
  controls: string | null;
  samples: { name: string }[];
  read_fields: Field[];
  generate_fields: Field[];
  game_fields: Field[];
}

interface Axes {
  rows: number[];
  columns: number[];
}
interface Cells {
  targets: Target[];
  colors: number[];
  swatches: Swatch[];
  axes: Axes | null;
  start_columns: number | null;
}
interface Overlay extends Cells {
  picture: Picture;
  warnings: string[];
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
  boxes: Area[];
  overlay: Overlay | null;
  start_and_goal: [Picture, Picture] | null;
  editor: Cells;
  plane: Point;
  axes: Axes | null;
  /** The page's own: how to read it again, and its number on each line that has. */
  recipe: { kind: Kind; file: Blob; settings: Settings };
  ids: WeakMap<object, number>;
}

interface Review {
  verdict: Verdict;
  marked: Picture;
  solutions: Picture[];
  blank: Picture;
  texts: [string, string][];
}

interface Effort {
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
  work: Effort;
  path: Path | null;
  explored: number;
  is_stopped: boolean;
}
interface Done {
  event: "done";
  run: number;
  summary: Summary;
}

type News =
  | { event: "progress"; work: Effort; lower_bound: number }
  | { event: "improved"; path: Path; picture: Picture };

type Action =
  | { action: "click"; target: number; tool: number }
  | { action: "handle"; target: number; by: Point; turns: number; flips: boolean }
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
  pieces: Piece[];
  saved: object | null;
}
interface Piece {
  swatch: Swatch;
  corners: Point[];
  is_placed: boolean;
  stride: number;
}

interface Game {
  id: number;
  targets: Target[];
  tools: Swatch[];
  tools_are_moves: boolean;
  view: GameView;
  /** The page's own: how to start it again. */
  board: Board;
  settings: Settings;
}
interface Turn {
  view: GameView;
  message: string | null;
  refusal: string | null;
}

// The page's own.

/** A request. `signal` abandons it, and `stop` has a search give the best that it has. */
interface Asking {
  method?: string;
  body?: Blob | string;
  signal?: AbortSignal;
  stop?: AbortSignal;
  listen?: (news: News) => void;
}

/** Where a puzzle came from. A file is a key of `files.js`. This and the next two are what the browser keeps. */
type Source = { name: string } & ({ text: string } | { sample: number } | { file: number });

/** All that the user has done with one puzzle. */
interface Work {
  source: Source;
  settings: Settings;
  /** Each corrected cell and its swatch, in the order given. */
  corrections: Point[];
  /** A text that was typed and not yet read. */
  draft: string | null;
  /** What was chosen while it was typed, and so is meant for it. */
  draftSettings?: Settings;
  game: SavedGame | null;
}

interface SavedGame {
  settings: Settings;
  saved: object | null;
  moves: number;
  /** The game's own puzzle, if that is not the work's. */
  level: string | null;
  help?: Help;
}
interface Help {
  hints: number;
  wasCompleted: boolean;
}

/** Work that could not be read, and the number of puzzles in its file if only one was at fault. */
interface Refused {
  work: Work;
  file: Blob | null;
  message: string;
  puzzles: number;
}

/** The way to the other kinds of puzzle. */
interface Others {
  kinds: Kind[];
  bring(kind: Kind, source: Source): void;
}

/** One of a puzzle's tabs. `key` is given the keys that no control took, and says if it used one. */
interface Tab {
  element: HTMLElement;
  key?(key: string): boolean;
  opened?(): void;
}

/** What a tab is about. `life` is aborted when another puzzle takes this one's place. */
interface Subject {
  kind: Kind;
  board: Board;
  life: AbortSignal;
}
