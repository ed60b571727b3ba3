// Generated from the site's types. Do not edit.

import type { Face, GameInfo, Shape } from "../../protocol/generated";

export type SignUp = { name: string, 
/**
 * Left out by one who has just come from a provider.
 */
password?: string, };
export type SignIn = { name: string, password: string, };
export type Recovery = { 
/**
 * The user's recovery code, or what follows `#` in a link from an administrator.
 */
code: string, password: string, };
export type SignedIn = { name: string, 
/**
 * A new one, which is shown only this once.
 */
recoveryCode: string | null, };
export type Confirmation = { 
/**
 * An account that has none must have signed in within ten minutes.
 */
password?: string, };
export type PasswordChange = { password?: string, newPassword: string, };
export type NewToken = { label: string, };
export type Settings = { hasPassword: boolean, 
/**
 * The ids of the providers that it can sign in through.
 */
providers: Array<string>, tokens: Array<TokenEntry>, };
export type Secret = { secret: string, };
export type TokenEntry = { id: number, label: string, createdAt: number, };
export type Address = { url: string, };
export type NewHandle = { sprite?: string, 
/**
 * 32 rows of 32, each as the bytes red, green, blue and alpha, in base 64.
 */
pixels?: string, 
/**
 * Of the sprite, or behind the pixels.
 */
color: string, isSquare: boolean, };
export type Handles = { all: Array<HandleEntry>, 
/**
 * The id of the one in use.
 */
chosen: number | null, most: number, };
export type HandleEntry = { id: number, face: Face, };
export type Me = { 
/**
 * Null for a guest.
 */
account: OwnAccount | null, 
/**
 * The ways to sign in besides a password.
 */
providers: Array<ProviderEntry>, 
/**
 * The name of the game whose own host name this is. Everyone is a guest there.
 */
home: string | null, };
export type OwnAccount = { name: string, handle: Face, isAdmin: boolean, people: Array<Acquaintance>, invitations: Array<Invitation>, };
export type ProviderEntry = { id: string, label: string, };
export type Acquaintance = { name: string, handle: Face, 
/**
 * The user has asked them.
 */
isAsked: boolean, 
/**
 * They have asked the user.
 */
isAsking: boolean, isBlocked: boolean, isMuted: boolean, 
/**
 * Only buddies are told.
 */
isOnline: boolean, };
export type Invitation = { id: number, from: string, 
/**
 * Of the game.
 */
title: string, matchId: string, };
export type Relation = "buddy" | "block" | "mute";
export type GameEntry = { 
/**
 * `designer/game`, or for one of the operator's, the game's alone.
 */
name: string, title: string, description: string, designer: string | null, tags: Array<string>, 
/**
 * Sessions of play in the last 30 days.
 */
popularity: number, 
/**
 * Of a game that is hosted elsewhere, which has no `info`.
 */
url: string | null, info: GameInfo | null, };
export type Found = { games: Array<GameEntry>, total: number, };
export type GamePage = { entry: GameEntry, 
/**
 * The page's own.
 */
address: string, rules: string, visibility: Visibility, 
/**
 * The number of the version that new matches play.
 */
version: number | null, updatedAt: number, 
/**
 * Whether the caller may read its source and remix it.
 */
hasSource: boolean, isEmbeddable: boolean, isOwn: boolean, 
/**
 * The name of the game that it was made from, if that can be seen.
 */
remixOf: string | null, };
export type SourceFile = { path: string, 
/**
 * Null for a picture, a sound, and what is too long to show.
 */
text: string | null, };
export type TagCount = { tag: string, games: number, };
export type Visibility = "public" | "unlisted" | "private";
export type Order = "popular" | "new" | "title";
export type Leader = { name: string, handle: Face, 
/**
 * 0 until their first rated match.
 */
rating: number, played: number, wins: number, };
export type Rating = { game: string, title: string, rating: number, played: number, wins: number, };
export type Profile = { name: string, handle: Face, createdAt: number, isBanned: boolean, ratings: Array<Rating>, };
export type NewInvitation = { 
/**
 * A buddy's name.
 */
to: string, matchId: string, };
export type GameChange = { rules?: string, tags?: string, visibility?: Visibility, isOpenSource?: boolean, isEmbeddable?: boolean, 
/**
 * Unpublishes it. Running matches go on.
 */
isWithdrawn?: boolean, 
/**
 * The number of the version that new matches are to play.
 */
version?: number, 
/**
 * A host name of its own, which works once an administrator has approved it. An empty one is none.
 */
host?: string, };
export type OwnGame = { name: string, title: string, description: string, rules: string, tags: string, visibility: Visibility, isOpenSource: boolean, isEmbeddable: boolean, isWithdrawn: boolean, 
/**
 * Why a moderator has removed it.
 */
removal: string | null, version: number | null, url: string | null, host: string | null, isHostApproved: boolean, popularity: number, };
export type Workshop = { projects: Array<Project>, games: Array<OwnGame>, used: Quota, quota: Quota, };
export type GameDesk = { game: OwnGame, versions: Array<Release>, days: Array<DayOfPlay>, faults: Array<FaultEntry>, 
/**
 * Those that can be moved to the version that new matches play.
 */
worlds: Array<OlderMatch>, };
export type Release = { number: number, 
/**
 * The hash of its content.
 */
version: string, bytes: number, note: string, createdAt: number, };
export type DayOfPlay = { 
/**
 * Days since 1970, in UTC.
 */
day: number, sessions: number, 
/**
 * Those of the sessions that were guests'.
 */
guests: number, 
/**
 * How many accounts played.
 */
users: number, };
export type FaultEntry = { 
/**
 * Null if that version has been deleted.
 */
release: number | null, times: number, lastAt: number, report: string, };
export type OlderMatch = { number: number, release: number | null, playedAt: number, };
export type Quota = { handles: number, projects: number, projectBytes: number, games: number, 
/**
 * Of all the versions of all their games.
 */
publishedBytes: number, };
export type Project = { id: number, name: string, updatedAt: number, };
export type NewProject = { name: string, 
/**
 * The name of a game to begin with a copy of. Without it, the IDE offers its templates and wizards.
 */
remix?: string, };
export type ProjectPage = { project: Project, 
/**
 * The account's game of the same name.
 */
game: OwnGame | null, };
export type Publication = { 
/**
 * In its address, after the designer's.
 */
name: string, visibility?: Visibility, isOpenSource?: boolean, 
/**
 * With spaces or commas between them.
 */
tags?: string, 
/**
 * What is new in this version.
 */
note?: string, };
export type Elsewhere = { name: string, 
/**
 * The site only links to it.
 */
url: string, title: string, description?: string, tags?: string, };
export type Published = { 
/**
 * The whole name, for making matches.
 */
name: string, 
/**
 * Of its page.
 */
url: string, version: number | null, visibility: Visibility, 
/**
 * The compiler's.
 */
warnings: string, };
export type Lobby = { matches: Array<OpenMatch>, 
/**
 * How many accounts are online.
 */
online: number, };
export type OpenMatch = { id: string, game: string, title: string, free: number, here: number, 
/**
 * Of the first few who are there.
 */
names: Array<string>, };
export type QuickMatch = { game: string, 
/**
 * The ids of matches in which the caller has a seat already.
 */
held?: Array<string>, 
/**
 * A display name.
 */
name?: string, 
/**
 * Of the player's handle, when taking a seat in a world.
 */
shape?: Shape, 
/**
 * The id of one of an account's handles, in place of the one in use.
 */
handle?: number, };
export type Seated = { 
/**
 * The match's.
 */
id: string, 
/**
 * Both are null if the caller has a seat there already.
 */
seat: string | null, token: string | null, };
export type OwnMatch = { 
/**
 * Give it as `before` for the matches that are older.
 */
number: number, id: string, game: string, title: string, 
/**
 * The user's.
 */
seats: Array<string>, 
/**
 * The first few.
 */
others: Array<string>, isMyTurn: boolean, 
/**
 * The players, or else the seats, that the match waits for.
 */
waitingFor: Array<string>, 
/**
 * Seats that nobody has yet.
 */
free: number, result: string | null, 
/**
 * Null for a draw, and before the end.
 */
hasWon: boolean | null, ratingChange: number | null, playedAt: number, };
export type Claims = { seats: Array<HeldSeat>, };
export type HeldSeat = { 
/**
 * The match's.
 */
id: string, token: string, };
export type NewReport = { user?: string, game?: string, reason: string, 
/**
 * The report keeps what the user last said in this match's chat.
 */
matchId?: string, };
export type Sanction = { 
/**
 * From now. With 0, they can talk again.
 */
muteHours?: number, 
/**
 * The reason, which they are told. An empty one lifts the ban.
 */
ban?: string, };
export type Ruling = { 
/**
 * Unpublishes it and ends its matches, for this reason. An empty one brings it back.
 */
removal?: string, 
/**
 * The host name that it has asked for, to approve it or to withdraw that.
 */
approveHost?: string, refuseHost?: string, };
export type Cases = { reports: Array<Report>, games: Array<GameCase>, };
export type Report = { id: number, 
/**
 * Null for a guest.
 */
reporter: string | null, user: string | null, game: string | null, reason: string, 
/**
 * What the user had last said in the match that they were reported from.
 */
evidence: string, createdAt: number, };
export type GameCase = { name: string, removal: string | null, host: string | null, isHostApproved: boolean, };
export type UserEntry = { name: string, isAdmin: boolean, mutedUntil: number, ban: string | null, createdAt: number, };
