// Generated from the server's types. Do not edit.

export type { Ask } from "./Ask";
export type { BoardDelta } from "./BoardDelta";
export type { BoardView } from "./BoardView";
export type { ChatLine } from "./ChatLine";
export type { ClientMessage } from "./ClientMessage";
export type { Clock } from "./Clock";
export type { ClockRule } from "./ClockRule";
export type { CreatedMatch } from "./CreatedMatch";
export type { Dice } from "./Dice";
export type { Die } from "./Die";
export type { ErrorBody } from "./ErrorBody";
export type { Figure } from "./Figure";
export type { GameInfo } from "./GameInfo";
export type { Labelled } from "./Labelled";
export type { Line } from "./Line";
export type { Link } from "./Link";
export type { Look } from "./Look";
export type { MatchStatus } from "./MatchStatus";
export type { NewBot } from "./NewBot";
export type { NewChat } from "./NewChat";
export type { NewMatch } from "./NewMatch";
export type { NewMove } from "./NewMove";
export type { Outcome } from "./Outcome";
export type { PieceView } from "./PieceView";
export type { Player } from "./Player";
export type { PlayerRange } from "./PlayerRange";
export type { Problems } from "./Problems";
export type { RequestId } from "./RequestId";
export type { SeatStatus } from "./SeatStatus";
export type { SeatToken } from "./SeatToken";
export type { SeatView } from "./SeatView";
export type { SeenView } from "./SeenView";
export type { ServerMessage } from "./ServerMessage";
export type { Step } from "./Step";
export type { Strength } from "./Strength";
export type { Table } from "./Table";
export type { TileView } from "./TileView";
export type { View } from "./View";
export type { ViewDelta } from "./ViewDelta";
export type { Waiting } from "./Waiting";
export type { Welcome } from "./Welcome";

export const VERSION = 1;

/** A numeric key in a MessagePack frame stands for the name at that place. */
export const KEYS: readonly string[] = ["type", "id", "seat", "delta", "hold", "view", "views", "clocks", "millis", "reason", "turn", "seats", "boards", "changes", "marks", "dice", "log", "lines", "forget", "waiting", "ask", "result", "board", "tiles", "x", "y", "fog", "color", "text", "look", "detail", "pieces", "name", "faceDown", "sprite", "image", "label", "out", "figures", "value", "rolled", "by", "faces", "sides", "number", "prompt", "legal", "buttons", "move", "undo", "winners", "message"];
