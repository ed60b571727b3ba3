// Generated from the IDE's types. Do not edit.

import type { OptionInfo, PlayerRange } from "../../protocol/generated";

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
export type Request = { "type": "templates" } | { "type": "start", template: string, } | { "type": "rename", from: string, to: string, } | { "type": "drafts", keep: string | null, } | { "type": "ask", file: string, drafts: { [key in string]?: string }, query: Query, } | { "type": "restart", players: number | null, options: { [key in string]?: string }, } | { "type": "bot", seat: string, plays: boolean, } | { "type": "timeline" } | { "type": "travel", to: number, } | { "type": "freeze", isFrozen: boolean, } | { "type": "retrace", to: number, } | { "type": "saveTest", name: string, } | { "type": "breakpoints", lines: { [key in string]?: Array<number> }, atFaults: boolean, } | { "type": "step", stride: Stride, } | { "type": "variables", call: number | null, path: Array<string>, } | { "type": "playtest", games: number, } | { "type": "showFault", index: number, };
