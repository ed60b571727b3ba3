// Generated from the IDE's types. Do not edit.

import type { Drawing, OptionInfo, PlayerRange, Rect, Scene } from "../../protocol/generated";

export type Position = { line: number, character: number, };
export type Extent = { start: Position, end: Position, };
export type Location = { file: string, range: Extent, };
export type Edit = { range: Extent, text: string, };
export type Mark = { severity: Severity, message: string, hint: string | null, place: Location, fix: Edit | null, };
export type Severity = "error" | "warning";
export type Sort = "variable" | "field" | "constant" | "function" | "class" | "keyword" | "builtin" | "event";
export type Meaning = { name: string, sort: Sort, signature: string, help: string, definition: Location | null, };
export type Way = "here" | "out" | "in" | "back" | "on";
export type Menu = { 
/**
 * What an item's text takes the place of.
 */
range: Extent, title: string, items: Array<MenuItem>, };
export type MenuItem = { label: string, help: string, text: string | null, typed: Typed | null, items: Array<MenuItem>, };
export type Typed = "name" | "number" | "text";
export type Call = { name: string, place: Location, };
export type Variable = { name: string, text: string, hasParts: boolean, };
export type Status = { revision: number, folder: string, 
/**
 * Null until the folder has a game.
 */
main: string | null, files: Array<FileEntry>, 
/**
 * As of the last version that could be played.
 */
game: GameSummary | null, 
/**
 * Why the saved files cannot be played.
 */
problem: string | null, preview: PreviewStatus | null, halt: HaltStatus | null, playtest: PlaytestStatus | null, };
export type FileEntry = { path: string, hash: string, };
export type GameSummary = { title: string, players: PlayerRange, options: Array<OptionInfo>, hasTime: boolean, };
export type PreviewStatus = { id: string, seats: Array<PreviewSeat>, options: { [key in string]?: string }, };
export type PreviewSeat = { name: string, token: string, isBot: boolean, };
export type HaltStatus = { 
/**
 * It differs for each stop.
 */
number: number, 
/**
 * What is being run, in words.
 */
during: string, fault: string | null, calls: Array<Call>, canGoBack: boolean, };
export type PlaytestStatus = { played: number, games: number, outcomes: Array<OutcomeRates>, 
/**
 * The turns of each game that finished.
 */
lengths: Array<number>, faults: Array<PlaytestFault>, 
/**
 * Null until all games are played. By file, from 1.
 */
neverRan: { [key in string]?: Array<number> } | null, };
export type OutcomeRates = { label: string, random: [number, number], bots: [number, number], };
export type PlaytestFault = { message: string, games: number, };
export type Timeline = { 
/**
 * The moments that can be gone to, and the present one.
 */
first: number, last: number, now: number, tick: number, 
/**
 * The latest, each with the moment that it leads to.
 */
moves: Array<[number, string]>, isFrozen: boolean, loss: string | null, };
export type Template = { name: string, title: string, description: string, language: string, };
export type Query = { "type": "check" } | { "type": "format" } | { "type": "complete", at: Position, } | { "type": "explain", at: Position, } | { "type": "walk", from: Extent, way: Way, } | { "type": "menu", of: Extent, } | { "type": "insert", beside: Extent, isBefore: boolean, } | { "type": "remove", of: Extent, };
export type Stride = "continue" | "into" | "over" | "out" | "back";
export type Upload = { to: string, token: string, name?: string, visibility?: string, isOpenSource?: boolean, tags?: string, note?: string, };
export type Request = { "type": "templates" } | { "type": "start", template: string, } | { "type": "wizards" } | { "type": "conjure", wizard: number, title: string, answers: Array<number>, } | { "type": "rules", script: string, } | { "type": "ruleCode", rule: Rule, } | { "type": "import", map: string, files: { [key in string]?: string }, } | { "type": "publish", upload: Upload, } | { "type": "schema" } | { "type": "structure", sheet: Sheet, } | { "type": "layout", sheet: Sheet, level: number, } | { "type": "bitmaps", sheet: Sheet, } | { "type": "tryOut", sheet: Sheet, } | { "type": "rename", from: string, to: string, } | { "type": "drafts", keep: string | null, } | { "type": "ask", file: string, drafts: { [key in string]?: string }, query: Query, } | { "type": "restart", players: number | null, options: { [key in string]?: string }, } | { "type": "bot", seat: string, plays: boolean, } | { "type": "timeline" } | { "type": "travel", to: number, } | { "type": "freeze", isFrozen: boolean, } | { "type": "retrace", to: number, } | { "type": "saveTest", name: string, } | { "type": "breakpoints", lines: { [key in string]?: Array<number> }, atFaults: boolean, } | { "type": "step", stride: Stride, } | { "type": "variables", call: number | null, path: Array<string>, } | { "type": "playtest", games: number, } | { "type": "showFault", index: number, };
export type Sheet = { 
/**
 * Empty for the game's own, and otherwise `levels/NAME/`.
 */
folder: string, 
/**
 * All the game's texts that differ from their files.
 */
drafts: { [key in string]?: string }, };
export type Schema = { tables: Array<TableInfo>, links: Array<LinkInfo>, sprites: Array<string>, };
export type TableInfo = { name: string, fields: Array<FieldInfo>, };
export type Holds = "number" | "size" | "count" | "flag" | "choice" | "index" | "indexes" | "color" | "text" | "texts" | "matrix";
export type FieldInfo = { name: string, holds: Holds, 
/**
 * Its default.
 */
usual: number, choices: Array<string>, 
/**
 * The table of an index.
 */
target: string | null, };
export type LinkInfo = { parent: string, list: string | null, child: string, back: string, next: string | null, };
export type Structure = { 
/**
 * In fours, with each parent's children in order: the parent's table and record, and the child's.
 */
links: Array<number>, 
/**
 * The record, the column and the row of each cell that does not give its own.
 */
areas: Array<[number, number, number]>, };
export type Place = { table: string, index: number, rect: Rect, 
/**
 * Of a grid's or a table's columns, and of its rows.
 */
ends: [Array<number>, Array<number>] | null, };
export type Layout = { scene: Scene, 
/**
 * Of all but the cells of grids.
 */
places: Array<Place>, 
/**
 * Those that the scene has.
 */
drawings: { [key in string]?: Drawing }, 
/**
 * Why the script was left out.
 */
trouble: string | null, };
export type ImportedLevel = { notes: Array<string>, structure: Structure, 
/**
 * The three files.
 */
texts: Array<string>, script: string, };
export type Wizard = { name: string, about: string, questions: Array<Question>, };
export type Question = { prompt: string, 
/**
 * Each with its settings.
 */
answers: Array<[string, string]>, };
export type Clause = { wording: string, 
/**
 * For its blank.
 */
value: string, };
export type Rule = Array<Clause>;
export type WrittenRule = { rule: Rule, 
/**
 * Its first line, from 0, and the one after its last.
 */
lines: [number, number], 
/**
 * Whether its code is still what the wizard wrote.
 */
isIntact: boolean, };
export type RuleBook = { triggers: Array<string>, effects: Array<string>, rules: Array<WrittenRule>, };
