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
export type OwnAccount = { name: string, handle: Face, isAdmin: boolean, people: Array<Acquaintance>, invitations: Array<Invitation>, 
/**
 * The last unread message from each who has sent one.
 */
unread: Array<Message>, 
/**
 * Only on a site with money.
 */
money?: Funds, };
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
url: string | null, info: GameInfo | null, 
/**
 * Only for a game that has fees, on a site with money.
 */
fees?: Fees, };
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
 * What the user had last said in the match that they were reported from, or else their last messages with the reporter.
 */
evidence: string, createdAt: number, };
export type GameCase = { name: string, removal: string | null, host: string | null, isHostApproved: boolean, };
export type UserEntry = { name: string, isAdmin: boolean, mutedUntil: number, ban: string | null, createdAt: number, };
export type Message = { id: number, from: string, to: string, text: string, createdAt: number, };
export type Fee = "flat" | "annual" | "quarterly" | "monthly" | "weekly" | "daily" | "game" | "session" | "second" | "move" | "event";
export type Fees = { [key in Fee]?: number };
export type Tariff = { 
/**
 * The game's, for moving credits to it.
 */
key: number, title: string, 
/**
 * By fee, in credits.
 */
fees: Fees, isSetOnSite: boolean, 
/**
 * The rest are the caller's. A designer plays their own game for nothing.
 */
isOwn: boolean, agreement: Agreement | null, 
/**
 * What agreeing would take at once.
 */
due: number, 
/**
 * What they can spend in it.
 */
funds: number, };
export type Agreement = { fees: Fees, 
/**
 * The most that its fees may take in a calendar month, and what they have in this one.
 */
cap: number | null, spent: number, isCancelled: boolean, 
/**
 * What fell due and could not be paid. While it is not 0, they cannot play.
 */
arrears: number, renewsAt: number | null, };
export type NewFees = { 
/**
 * Without it, they are those of the game's `game.toml`.
 */
fees?: Fees, };
export type Consent = { 
/**
 * As the user was shown them.
 */
fees: Fees, cap?: number, };
export type Cap = { 
/**
 * The most that the game's fees may take in a calendar month. Without it, there is none.
 */
cap?: number, };
export type Proposal = { 
/**
 * The other user's name.
 */
other: string, 
/**
 * With false, the other is asked to pay.
 */
isPaying: boolean, amount: number, note?: string, };
export type TradeEntry = { id: number, isPaying: boolean, 
/**
 * The other side: a user, or null for the site's operator.
 */
other: string | null, 
/**
 * The title of the game that asks.
 */
game: string | null, amount: number, note: string, 
/**
 * Another user has asked for it, on the site.
 */
isUnbidden: boolean, hasAgreed: boolean, otherHasAgreed: boolean, 
/**
 * What this side can spend.
 */
funds: number, state: TradeState, millisLeft: number, };
export type TradeState = "open" | "paid" | "cancelled" | "expired";
export type Funds = { balance: number, trades: Array<TradeEntry>, 
/**
 * How many games it is in arrears for.
 */
arrears: number, };
export type Wallet = { 
/**
 * A credit is its smallest unit.
 */
currency: string, canBuy: boolean, balances: Balances, games: Array<GameBalance>, membership: Membership | null, premiumPrice: number, premiumQuota: Quota, 
/**
 * Of what members pay, in hundredths.
 */
designersShare: number, withdrawals: Array<Withdrawal>, };
export type Balances = { site: number, earnings: number, 
/**
 * What had been spent of a purchase when it was refunded. The next credits go to that.
 */
unpaid: number, };
export type GameBalance = { key: number, 
/**
 * Null if the game has been deleted.
 */
game: string | null, title: string, balance: number, arrears: number, isAgreed: boolean, renewsAt: number | null, };
export type Membership = { paidUntil: number, renews: boolean, };
export type Entry = { 
/**
 * Give it as `before` for those that are older.
 */
id: number, createdAt: number, reason: Reason, note: string, purse: PurseKind, 
/**
 * The title of the game, for a balance in one.
 */
game: string | null, amount: number, 
/**
 * Of that purse, afterwards.
 */
balance: number, };
export type Reason = "purchase" | "refund" | "grant" | "move" | "trade" | "fee" | "premium" | "payout" | "withdrawal";
export type PurseKind = "wallet" | "earnings" | "held" | "operator" | "pool" | "bank" | "grants" | "unpaid";
export type Pocket = "site" | "earnings" | { "game": number };
export type CreditMove = { 
/**
 * Under one id, it happens only once.
 */
id: string, from: Pocket, to: Pocket, amount: number, };
export type Withdrawal = { id: number, user: string, amount: number, 
/**
 * Where to send it.
 */
details: string, state: WithdrawalState, createdAt: number, };
export type WithdrawalState = "requested" | "paid" | "refused";
export type NewWithdrawal = { 
/**
 * Under one id, it happens only once.
 */
id: string, amount: number, 
/**
 * Where to send it.
 */
details: string, };
export type Treasury = { currency: string, 
/**
 * They add up to 0.
 */
totals: Array<Total>, 
/**
 * Those that wait.
 */
withdrawals: Array<Withdrawal>, purchases: Array<Purchase>, };
export type Total = { purse: PurseKind, balance: number, };
export type Purchase = { 
/**
 * Stripe's id for it.
 */
payment: string, user: string, amount: number, refunded: number, createdAt: number, };
export type Grant = { 
/**
 * Under one id, it happens only once.
 */
id: string, amount: number, note?: string, };
export type City = { 
/**
 * GeoNames'.
 */
id: number, name: string, 
/**
 * Its ISO 3166 code.
 */
country: string, 
/**
 * Its state or province, where that has a code in letters.
 */
region: string, latitude: number, longitude: number, population: number, };
export type CountedCity = { 
/**
 * Of those who share it.
 */
online: number, 
/**
 * GeoNames'.
 */
id: number, name: string, 
/**
 * Its ISO 3166 code.
 */
country: string, 
/**
 * Its state or province, where that has a code in letters.
 */
region: string, latitude: number, longitude: number, population: number, };
export type Country = { online: number, 
/**
 * The 20 with the most online, and then the largest.
 */
top: Array<CountedCity>, 
/**
 * One page of the others, and how many of those there are.
 */
rest: Array<CountedCity>, total: number, };
export type CityMap = { city: CountedCity, 
/**
 * The caller's, who are online.
 */
buddies: Array<Neighbour>, places: Array<Place>, around: Array<City>, tiles: Tiles | null, };
export type Tiles = { 
/**
 * With `{z}`, `{x}` and `{y}` in it.
 */
url: string, credit: string, };
export type Neighbour = { name: string, handle: Face, 
/**
 * Null if they share only their city, and at a meeting place.
 */
latitude: number | null, longitude: number | null, };
export type Place = { id: number, city: number, name: string, latitude: number, longitude: number, owner: string, 
/**
 * A business's world. A meeting place has none.
 */
game: string | null, 
/**
 * How many are at a meeting place.
 */
visitors: number, isFavourite: boolean, };
export type PlacePlan = { city: number, name: string, 
/**
 * A latitude and a longitude.
 */
at: [number, number], 
/**
 * Makes it a business, in this world of the account's own.
 */
game?: string, 
/**
 * Or else in a small shop, which is published for the account to change.
 */
isNewShop?: boolean, };
export type PlacePage = { place: Place, city: City, };
export type Door = { 
/**
 * The match's.
 */
id: string, 
/**
 * One that is free, or null if the account has one.
 */
seat: string | null, };
export type Sharing = "country" | "city" | "area" | "exact";
export type Whereabouts = { sharing: Sharing, 
/**
 * Its ISO 3166 code.
 */
country: string, city: number | null, latitude: number | null, longitude: number | null, };
export type NewWhereabouts = { sharing: Sharing, city: number, 
/**
 * A latitude and a longitude, for `area` and `exact`.
 */
at?: [number, number], };
export type OwnWorld = { 
/**
 * Null while nothing is shared.
 */
whereabouts: Whereabouts | null, city: City | null, 
/**
 * The account's own, and its favourites.
 */
places: Array<Place>, };
