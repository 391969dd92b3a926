// Made by `make types` from what the routes in crib.api return. Do not edit it.
// Each typedef has the name of its Python class, which explains the fields.

/**
 * @typedef {{
 *   number: number,
 *   company: string,
 *   aim: string,
 *   label: string,
 *   occasion: string[],
 *   in_match: boolean,
 *   cost: string[],
 *   counts: boolean,
 *   seed: number | null,
 *   again: SameCompany,
 *   reviewable: boolean,
 * }} AboutGame
 */

/**
 * @typedef {{
 *   game: number | null,
 *   review: number | null,
 *   lines: string[],
 *   may_be_another: boolean,
 *   can_join: boolean,
 * }} AddedGame
 */

/**
 * @typedef {{
 *   person: string | null,
 *   namesakes: ListedPerson[],
 * }} AddedPlayer
 */

/**
 * @typedef {{
 *   changed: string | null,
 *   frequency: "off" | "rare" | "normal" | "often",
 *   frequencies: ("off" | "rare" | "normal" | "often")[],
 *   longest: number,
 *   occasions: ShownOccasion[],
 * }} AllRemarks
 */

/**
 * @typedef {{
 *   terms: Terms,
 *   notices: string[],
 *   player: string | null,
 *   person: string | null,
 *   players: string[],
 *   settings: ShownSetting[],
 * }} AllSettings
 */

/**
 * @typedef {{
 *   cards: string[],
 *   win: number | null,
 *   points: number,
 *   chosen: boolean,
 *   skunks: number | null,
 * }} Alternative
 */

/**
 * @typedef {{
 *   label: string,
 *   dealt: number,
 *   cribs: Record<string, string>,
 *   scores: string[],
 * }} AnalyserTable
 */

/**
 * @typedef {{
 *   tables: Record<string, AnalyserTable>,
 *   likeliest: string,
 * }} AnalyserTables
 */

/**
 * @typedef {{
 *   last: string | null,
 *   games_since: number,
 *   kept: SafetyCopy[],
 * }} Backups
 */

/**
 * @typedef {{
 *   label: string,
 *   value: number,
 *   words: string,
 * }} Bar
 */

/**
 * @typedef {{
 *   words: string,
 *   cards: string[],
 *   total: number,
 * }} Beat
 */

/**
 * @typedef {{
 *   kind: "peg" | "home" | "skunk" | "par",
 *   title: string,
 *   meaning: string,
 * }} BoardMark
 */

/**
 * @typedef {{
 *   label: string,
 *   ours: string,
 *   theirs: string,
 * }} BothSides
 */

/**
 * @typedef {{
 *   kind: string,
 *   words: string,
 * }} BriefReason
 */

/**
 * @typedef {{
 *   name: string,
 *   label: string,
 *   question: string,
 * }} Button
 */

/**
 * @typedef {{
 *   begun: boolean,
 *   offered: boolean,
 *   timing: string,
 *   others: OtherPlayer[],
 *   presence: string,
 *   muted: boolean,
 *   remarks: HeardRemark[],
 *   departures: string[],
 *   news: string,
 *   again: string,
 *   resigning: string,
 *   leaving: string[],
 * }} ByLink
 */

/**
 * @typedef {{
 *   game: string,
 *   number: number,
 *   make_up: boolean,
 *   place: number,
 *   opponent: string,
 *   counts: boolean,
 *   points: string,
 *   spread: string,
 *   disputed: boolean,
 *   words: string,
 * }} CardLine
 */

/**
 * @typedef {{
 *   value: string,
 *   label: string,
 * }} CareerFigure
 */

/**
 * @typedef {{
 *   changes: ListedChange[],
 * }} Changes
 */

/**
 * @typedef {{
 *   caption: string,
 *   bars: Bar[],
 *   ticks: Tick[],
 * }} Chart
 */

/**
 * @typedef {{
 *   clubs: ListedClub[],
 * }} ClubList
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   settings: ClubSettings,
 *   people: ClubPerson[],
 *   others: ClubPerson[],
 *   nights: ListedNight[],
 *   news: string,
 * }} ClubPage
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   guest: boolean,
 * }} ClubPerson
 */

/**
 * @typedef {{
 *   games: number,
 *   qualifying: number,
 *   earns_game_points: boolean,
 *   make_up: boolean,
 *   plus_points: boolean,
 *   guests_in_season: boolean,
 * }} ClubSettings
 */

/**
 * @typedef {{
 *   words: string,
 *   table: string,
 *   opponent: string | null,
 * }} CodePreview
 */

/**
 * @typedef {{
 *   heading: string,
 *   role: "date" | "time" | "number" | "player" | "opponent" | "partner" | "their-partner" | "winner" | "loser" | "score" | "their-score" | "named-score" | "winning-score" | "losing-score" | "result" | "their-result" | "lost" | "game-points" | "spread" | "plus" | "minus" | "skunk" | "first-dealer" | "best-hand" | "their-best-hand" | "table" | "status" | "assisted" | "computer" | "ignore",
 *   examples: string[],
 * }} Column
 */

/**
 * @typedef {{
 *   name: string,
 *   cards: string[],
 *   points: number,
 * }} Combination
 */

/**
 * @typedef {{
 *   lines: string[],
 *   question: null,
 * }} Confirmed
 */

/**
 * @typedef {{
 *   lines: string[],
 *   change: number | null,
 *   question: null,
 * }} Corrected
 */

/**
 * @typedef {{
 *   name: string,
 *   title: string,
 *   cost: string,
 *   advice: string,
 * }} CostliestHabit
 */

/**
 * @typedef {{
 *   points: number,
 *   combinations: Combination[],
 *   aloud: string,
 * }} CountedHand
 */

/**
 * @typedef {{
 *   hand: string,
 *   toss: string,
 *   starter: string,
 *   play: string,
 *   counts: string[],
 *   score: string[],
 * }} DealForm
 */

/**
 * @typedef {{
 * }} Empty
 */

/**
 * @typedef {{
 *   rows: [string, string][],
 * }} Facts
 */

/**
 * @typedef {{
 *   name: string,
 *   side: number,
 *   points: number,
 *   won: boolean,
 * }} FinalScore
 */

/**
 * @typedef {{
 *   summary: string,
 * }} Fold
 */

/**
 * @typedef {{
 *   faults: Record<string, string>,
 *   understood: Record<string, string>,
 *   summary: string,
 * }} FormCheck
 */

/**
 * @typedef {{
 *   tables: FormTable[],
 *   opponents: string[],
 *   filled: GameForm | null,
 * }} FormPage
 */

/**
 * @typedef {{
 *   value: string,
 *   label: string,
 *   seats: number,
 *   sides: number,
 *   target: number,
 *   has_skunks: boolean,
 * }} FormTable
 */

/**
 * @typedef {{
 *   seat: number,
 *   scores: number[],
 *   back_pegs: number[],
 *   draws: (string | null)[],
 *   backs: number[],
 *   faces: string[][],
 *   deal: number,
 *   dealer: number,
 *   par: number[],
 *   turn: number | null,
 *   hand: string[],
 *   tossed: string[],
 *   crib: number,
 *   crib_faces: string[],
 *   starter: string | null,
 *   plays: [number, string][],
 *   pile: [number, string][],
 *   total: number,
 *   count_ended: boolean,
 *   gone: number[],
 *   show: OnShow | null,
 *   deal_over: boolean,
 *   lit: string[],
 *   scoring: ("fifteen" | "pair" | "three alike" | "four alike" | "run" | "flush" | "nobs" | "heels" | "thirty-one" | "go" | "last card" | "head start" | "muggins")[],
 *   tag: ScoreTag | null,
 *   line: string,
 *   said: string[],
 *   verdict: string,
 *   remark: string,
 *   cheer: string,
 *   result: string,
 *   log: LogLine[],
 *   delay: number,
 *   cue: "" | "deal" | "card" | "beat" | "peg" | "win" | "loss",
 *   points: number,
 * }} Frame
 */

/**
 * @typedef {{
 *   id: string,
 *   standing: "free" | "asked" | "asking" | "playing" | "between games" | "declined" | "left",
 *   line: string,
 *   button: string | null,
 *   game: number | null,
 * }} Friend
 */

/**
 * @typedef {{
 *   friends: Friend[],
 * }} FriendsByLink
 */

/**
 * @typedef {{
 *   player: string | null,
 *   players: string[],
 *   settings: Record<string, TermChoice>,
 *   seats: Record<string, number>,
 *   refused: Record<string, Record<string, Record<string, string>>>,
 *   opponents: Record<string, Record<string, string>>,
 *   levels: Record<string, number>,
 * }} GameChoices
 */

/**
 * @typedef {{
 *   id: string,
 *   game: number,
 *   player: string,
 *   opponent: string,
 *   others: string[],
 *   date: string,
 *   table: string,
 *   dealer: string,
 *   opening: string[],
 *   deals: DealForm[],
 *   result: string[],
 *   skunk: boolean,
 *   first_deal: number | null,
 *   best_hands: string[],
 *   abandoned: boolean,
 *   anyway: boolean,
 *   same_game: boolean,
 * }} GameForm
 */

/**
 * @typedef {{
 *   game: number,
 *   words: string,
 * }} GameNews
 */

/**
 * @typedef {{
 *   game: number,
 * }} GameNumber
 */

/**
 * @typedef {{
 *   headline: string,
 *   moment: "loss" | "win" | "skunk" | "match" | "perfect",
 *   scores: FinalScore[],
 *   reasons: string[],
 *   career: CareerFigure[],
 *   way_on: WayOn,
 * }} GameOutcome
 */

/**
 * @typedef {{
 *   game: number,
 *   headline: string,
 *   sides: SideScore[],
 *   line: string,
 *   offers: string[],
 * }} GamePage
 */

/**
 * @typedef {{
 *   game: number,
 *   id: string,
 *   player: string,
 *   opponent: string,
 *   computer: boolean,
 *   table: string,
 *   started: string,
 *   ended: string | null,
 *   status: string,
 *   assisted: boolean,
 *   match: string | null,
 *   replay: string | null,
 *   won: boolean | null,
 *   score: number | null,
 *   their_score: number | null,
 *   skunk: number | null,
 *   three_scores: number[] | null,
 *   resigned: boolean,
 *   departures: string,
 *   seats: ListedSeat[],
 *   result: string,
 *   offers: string[],
 *   rivals: string,
 *   rival_kind: string,
 *   line: string,
 *   badge: string,
 * }} GameRow
 */

/**
 * @typedef {{
 *   label: string,
 *   place: number | null,
 *   words: string,
 * }} Gauge
 */

/**
 * @typedef {{
 *   rows: Gauge[],
 * }} Gauges
 */

/**
 * @typedef {{
 *   "/api/table": TableView | Welcome,
 *   "/api/play": PlayPage,
 *   "/api/table/result": GameOutcome,
 *   "/api/table/choices": GameChoices,
 *   "/api/table/code": CodePreview | null,
 *   "/api/settings": AllSettings,
 *   "/api/tables": TablesByLink,
 *   "/api/tables/remarks": RemarksOffered,
 *   "/api/friends": FriendsByLink,
 *   "/api/guest/access": GuestAccess,
 *   "/api/tables/waiting": WaitingGames,
 *   "/api/push": PushOffer,
 *   "/api/reports": Record<string, ListedReport>,
 *   "/api/report": ShownReport,
 *   "/api/standings": ShownReport,
 *   "/api/standings.csv": string,
 *   "/api/me": MySummary,
 *   "/api/rivals": Rivals,
 *   "/api/rivalry": RivalryPage,
 *   "/api/games/page": GamePage,
 *   "/api/review": ShownReview,
 *   "/api/review/why": Notice,
 *   "/api/learn": Learning,
 *   "/api/analyser/tables": AnalyserTables,
 *   "/api/remarks": AllRemarks,
 *   "/api/games": PageOfGames,
 *   "/api/games.csv": string,
 *   "/api/export": string,
 *   "/api/games/form": FormPage,
 *   "/api/scorekeeper": KeptChoices,
 *   "/api/who": Who,
 *   "/api/players": People,
 *   "/api/backup": string,
 *   "/api/backups": Backups,
 *   "/api/changes": Changes,
 *   "/api/night": NightPage,
 *   "/api/clubs": ClubList,
 *   "/api/club": ClubPage,
 * }} Gets
 */

/**
 * @typedef {{
 *   headings: string[],
 *   rows: string[][],
 *   figures: number[],
 * }} Grid
 */

/**
 * @typedef {{
 *   needs_link: boolean,
 *   other_devices: number,
 *   lost_seats: number[],
 * }} GuestAccess
 */

/**
 * @typedef {{
 *   on: boolean,
 *   lessons: Lesson[],
 * }} Guide
 */

/**
 * @typedef {{
 *   rows: [string, string[]][],
 * }} Hands
 */

/**
 * @typedef {{
 *   text: string,
 * }} Heading
 */

/**
 * @typedef {{
 *   number: number,
 *   seat: number,
 *   name: string,
 *   text: string,
 *   waiting: boolean,
 *   line: number | null,
 * }} HeardRemark
 */

/**
 * @typedef {{
 *   figure: string,
 *   label: string,
 *   note: string,
 * }} Highlight
 */

/**
 * @typedef {{
 *   rows: Highlight[],
 * }} Highlights
 */

/**
 * @typedef {{
 *   cards: string[],
 *   points: number | null,
 *   move: string,
 *   reason: string,
 *   figures: string,
 * }} HintedMove
 */

/**
 * @typedef {{
 *   name: string,
 *   held: string[],
 *   tossed: string[],
 * }} Holder
 */

/**
 * @typedef {{
 *   headline: string,
 *   can_save: boolean,
 *   new: number,
 *   updated: number,
 *   known: number,
 *   in_play: number,
 *   games: string[],
 *   people: PersonTotal[],
 *   names: WrittenName[],
 *   known_words: string,
 *   known_rows: KnownRow[],
 *   can_add: number,
 *   left_out: string[],
 *   columns: Column[],
 *   day_first: boolean | null,
 *   questions: SheetQuestion[],
 *   faults: string[],
 *   notes: string[],
 *   mismatches: string[],
 * }} ImportPreview
 */

/**
 * @typedef {{
 *   added: number[],
 *   known: number,
 *   in_play: number,
 *   notes: string[],
 *   lines: string[],
 *   updated: number,
 *   change: number | null,
 * }} ImportSummary
 */

/**
 * @typedef {{
 *   game: number,
 *   invite: string,
 *   days: number,
 *   link: string,
 *   qr: string,
 *   person: string,
 * }} Invitation
 */

/**
 * @typedef {{
 *   id: string,
 *   target: number,
 *   skunk_lines: number[],
 *   sides: KeptSide[],
 *   seats: KeptSeat[],
 *   dealer: number,
 *   next_dealer: number,
 *   steps: string[],
 *   undo: string,
 *   ending: KeptEnding | null,
 * }} KeptBoard
 */

/**
 * @typedef {{
 *   tables: KeptTable[],
 *   table: string,
 *   people: KeptPerson[],
 *   company: string[],
 * }} KeptChoices
 */

/**
 * @typedef {{
 *   headline: string,
 *   moment: "win" | "skunk",
 *   score: string,
 *   record: string[],
 *   game: number | null,
 *   next_crib: string,
 * }} KeptEnding
 */

/**
 * @typedef {{
 *   id: string,
 *   label: string,
 * }} KeptPerson
 */

/**
 * @typedef {{
 *   id: string,
 *   row: UnfinishedRow,
 * }} KeptRow
 */

/**
 * @typedef {{
 *   name: string,
 *   side: number,
 *   best_hand: number,
 *   possible_hands: number[],
 * }} KeptSeat
 */

/**
 * @typedef {{
 *   name: string,
 *   score: number,
 *   back_peg: number,
 *   recent: number[],
 * }} KeptSide
 */

/**
 * @typedef {{
 *   name: string,
 *   label: string,
 *   seats: number,
 * }} KeptTable
 */

/**
 * @typedef {{
 *   line: number,
 *   words: string,
 *   why: string,
 *   can_add: boolean,
 *   adding: boolean,
 * }} KnownRow
 */

/**
 * @typedef {{
 *   value: string,
 *   label: string,
 * }} Labelled
 */

/**
 * @typedef {{
 *   game: number,
 *   line: string,
 * }} LastReview
 */

/**
 * @typedef {{
 *   habit: CostliestHabit | null,
 *   habits: string | null,
 *   unstudied: boolean,
 *   review: LastReview | null,
 *   solved_today: boolean | null,
 *   daily: string,
 *   practice: string,
 * }} Learning
 */

/**
 * @typedef {{
 *   frame: number,
 *   topic: string,
 *   title: string,
 *   text: string,
 * }} Lesson
 */

/**
 * @typedef {{
 *   words: string,
 *   report: string,
 *   choice: string,
 * }} Link
 */

/**
 * @typedef {{
 *   link: string,
 *   qr: string,
 * }} LinkAndCode
 */

/**
 * @typedef {{
 *   rows: Link[],
 * }} Links
 */

/**
 * @typedef {{
 *   game: number,
 *   company: string,
 *   words: string,
 *   yours: boolean,
 *   over: boolean,
 * }} Listed
 */

/**
 * @typedef {{
 *   change: number,
 *   kind: string,
 *   label: string,
 *   made: string,
 * }} ListedChange
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   line: string,
 *   tonight: string,
 * }} ListedClub
 */

/**
 * @typedef {{
 *   day: string,
 *   date: string,
 * }} ListedNight
 */

/**
 * @typedef {{
 *   id: string,
 *   label: string,
 *   name: string,
 *   about: string,
 *   merged: NamedPerson[],
 * }} ListedPerson
 */

/**
 * @typedef {{
 *   title: string,
 *   purpose: string,
 *   argument: string,
 * }} ListedReport
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   kind: string,
 *   wins: number,
 *   losses: number,
 *   record: string,
 * }} ListedRival
 */

/**
 * @typedef {{
 *   name: string,
 *   kind: string,
 *   side: number,
 * }} ListedSeat
 */

/**
 * @typedef {{
 *   text: string,
 *   kind: "plain" | "heading" | "hand" | "points" | "remark",
 *   colour: number,
 *   score: string,
 * }} LogLine
 */

/**
 * @typedef {{
 *   verdict: string,
 *   bars: Bar[],
 *   parts: Part[],
 *   shares: Part[],
 *   notes: string[],
 *   graded_against: string,
 *   named: string,
 * }} LuckAndSkill
 */

/**
 * @typedef {{
 *   right: boolean,
 *   best: string[] | number,
 *   lines: string[],
 *   beats: Beat[],
 *   progress: string,
 * }} Marking
 */

/**
 * @typedef {{
 *   step: number,
 *   words: string,
 * }} Mistake
 */

/**
 * @typedef {{
 *   step: number,
 *   title: string,
 *   words: string,
 *   reason: string,
 * }} Moment
 */

/**
 * @typedef {{
 *   heading: string,
 *   remark: string,
 *   chosen: Moment[],
 * }} Moments
 */

/**
 * @typedef {{
 *   name: string | null,
 *   report: ShownReport | null,
 * }} MySummary
 */

/**
 * @typedef {{
 *   id: string,
 *   label: string,
 * }} NamedPerson
 */

/**
 * @typedef {{
 *   name: string,
 *   id: string,
 *   id_here: string,
 * }} Namesake
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   lines: CardLine[],
 *   total: string,
 *   missing: number,
 * }} NightCard
 */

/**
 * @typedef {{
 *   number: number,
 *   title: string,
 *   tables: ShownTable[],
 *   out: string[],
 *   repeats: string[],
 * }} NightGame
 */

/**
 * @typedef {{
 *   club: string,
 *   name: string,
 *   day: string,
 *   date: string,
 *   playing: number,
 *   latest_result: number,
 *   people: NightPerson[],
 *   games: NightGame[],
 *   cards: NightCard[],
 *   news: string,
 * }} NightPage
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   guest: boolean,
 *   here: boolean,
 * }} NightPerson
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   counts: boolean,
 *   says: string,
 * }} NightSeat
 */

/**
 * @typedef {{
 *   notice: string,
 * }} Notice
 */

/**
 * @typedef {{
 *   cards: string[],
 *   better: string[],
 *   cost: string,
 *   reason: string,
 *   note: string,
 *   title: string,
 *   try_again: string,
 *   go_ahead: string,
 *   figures: string,
 * }} Objection
 */

/**
 * @typedef {{
 *   question: Question | null,
 *   lines: string[],
 *   namesakes: Namesake[],
 * }} Offer
 */

/**
 * @typedef {{
 *   seat: number,
 *   cards: string[],
 *   crib: boolean,
 *   title: string,
 *   points: number | null,
 *   claimed: number | null,
 *   counting: boolean,
 *   combinations: Combination[],
 * }} OnShow
 */

/**
 * @typedef {{
 *   name: string | null,
 *   offer: SeatOffered,
 *   game: null,
 * }} OpenSeat
 */

/**
 * @typedef {{
 *   others: WhyNot[],
 * }} OtherMoves
 */

/**
 * @typedef {{
 *   seat: number,
 *   name: string,
 *   holding: "vacant" | "offered" | "seated" | "resigned" | "replaced",
 *   here: boolean,
 *   awaited: boolean,
 *   has_left: boolean,
 *   absence: string[],
 *   can_let_back: boolean,
 *   remark: string,
 *   remarks: number,
 * }} OtherPlayer
 */

/**
 * @typedef {{
 *   game: number,
 * }} OwnGame
 */

/**
 * @typedef {{
 *   warning: string,
 * }} OwnHandWarning
 */

/**
 * @typedef {{
 *   name: string,
 *   seconds: number,
 *   choices: string[],
 *   seconds_by_name: Record<string, number>,
 * }} Pace
 */

/**
 * @typedef {{
 *   games: GameRow[],
 *   more: boolean,
 *   player: string | null,
 * }} PageOfGames
 */

/**
 * @typedef {{
 *   text: string,
 *   tone: "plain" | "lead" | "aside" | "verbatim",
 * }} Paragraph
 */

/**
 * @typedef {{
 *   label: string,
 *   percent: number,
 *   note: string,
 * }} Part
 */

/**
 * @typedef {{
 *   player: string | null,
 *   players: ListedPerson[],
 *   visitors: ListedPerson[],
 * }} People
 */

/**
 * @typedef {{
 *   name: string,
 *   is_new: boolean,
 *   games: number,
 *   won: number,
 *   lost: number,
 *   words: string,
 * }} PersonTotal
 */

/**
 * @typedef {{
 *   id: string,
 *   text: string,
 * }} Phrase
 */

/**
 * @typedef {{
 *   name: string,
 *   points: number,
 *   cards: string[],
 * }} Picked
 */

/**
 * @typedef {{
 *   player: string | null,
 *   games: UnfinishedRow[],
 *   kept: KeptRow[],
 *   opponent: string,
 *   usual: string,
 *   hosted: boolean,
 *   news: GameNews[],
 * }} PlayPage
 */

/**
 * @typedef {{
 *   time: number,
 *   value: number,
 *   when: string,
 * }} Point
 */

/**
 * @typedef {{
 *   "/api/table/answer": TableView | ViewWithObjection,
 *   "/api/table/pick": ViewWithPick,
 *   "/api/table/hint": ViewWithHint,
 *   "/api/table/why-not": OtherMoves,
 *   "/api/table/take-back": TableView,
 *   "/api/table/abandon": TableView,
 *   "/api/guide/switch": Empty,
 *   "/api/guide/read": Empty,
 *   "/api/table/check": SitQuestions,
 *   "/api/table/leave-match": Notice,
 *   "/api/table/sit": TableView,
 *   "/api/settings/choose": AllSettings,
 *   "/api/settings/player": AllSettings,
 *   "/api/tables": Invitation,
 *   "/api/tables/invite": Invitation,
 *   "/api/tables/withdraw": Empty,
 *   "/api/tables/again": GameNumber,
 *   "/api/tables/resign": Empty,
 *   "/api/tables/replace": Empty,
 *   "/api/tables/news-read": Empty,
 *   "/api/tables/remark": Empty,
 *   "/api/tables/mute": Empty,
 *   "/api/tables/peek": OwnGame | OpenSeat,
 *   "/api/tables/join": TableView,
 *   "/api/tables/rejoin": Empty,
 *   "/api/tables/let-back": LinkAndCode,
 *   "/api/friends/rematch": GameNumber,
 *   "/api/guest/link": LinkAndCode,
 *   "/api/guest/sign-out-others": Unconfirmed | Confirmed,
 *   "/api/guest/enter": Unconfirmed | Confirmed,
 *   "/api/guest/remove": Unconfirmed | Confirmed,
 *   "/api/push/subscribe": Empty,
 *   "/api/push/unsubscribe": Empty,
 *   "/api/report/press": Notice,
 *   "/api/practice/next": ShownPuzzle,
 *   "/api/practice/hint": PuzzleHint | PuzzleGone,
 *   "/api/practice/answer": Marking | PuzzleGone,
 *   "/api/analyser": RankedTosses | OwnHandWarning,
 *   "/api/analyser/puzzle": OtherMoves,
 *   "/api/remarks/add": AllRemarks,
 *   "/api/remarks/edit": AllRemarks,
 *   "/api/remarks/remove": AllRemarks,
 *   "/api/remarks/restore": AllRemarks,
 *   "/api/remarks/delete": AllRemarks,
 *   "/api/remarks/restore-all": AllRemarks,
 *   "/api/remarks/frequency": AllRemarks,
 *   "/api/games/check": FormCheck,
 *   "/api/games/add": AddedGame,
 *   "/api/scorekeeper/start": KeptBoard,
 *   "/api/scorekeeper/taps": KeptBoard,
 *   "/api/scorekeeper/again": KeptBoard,
 *   "/api/scorekeeper/give-up": Notice,
 *   "/api/scorekeeper/count": CountedHand,
 *   "/api/import": ImportSummary,
 *   "/api/import/preview": PreviewPage,
 *   "/api/import/save": ImportSummary,
 *   "/api/import/check": Offer,
 *   "/api/import/add": ImportSummary,
 *   "/api/players/add": AddedPlayer,
 *   "/api/players/rename": Unconfirmed | Corrected,
 *   "/api/players/merge": Unconfirmed | Corrected,
 *   "/api/players/separate": Unconfirmed | Corrected,
 *   "/api/players/remove": Unconfirmed | Corrected,
 *   "/api/games/delete": Unconfirmed | Corrected,
 *   "/api/games/amend": Unconfirmed | Corrected,
 *   "/api/games/correct": Unconfirmed | Corrected,
 *   "/api/backups/note": Backups,
 *   "/api/backups/delete": Unconfirmed | Corrected,
 *   "/api/restore/check": Unconfirmed,
 *   "/api/restore": Corrected,
 *   "/api/changes/undo": Unconfirmed | Corrected,
 *   "/api/changes/forget": Unconfirmed | Corrected,
 *   "/api/night/here": NightPage,
 *   "/api/night/newcomers": NightPage,
 *   "/api/night/seat": NightPage,
 *   "/api/night/playing": NightPage,
 *   "/api/night/pair": NightPage,
 *   "/api/night/line": NightPage,
 *   "/api/night/result": NightPage,
 *   "/api/night/choose": NightPage,
 *   "/api/night/clear": NightPage,
 *   "/api/night/delete": Unconfirmed | Corrected,
 *   "/api/clubs/start": ClubPage,
 *   "/api/club/rename": ClubPage,
 *   "/api/club/settings": ClubPage,
 *   "/api/club/people": ClubPage,
 *   "/api/club/membership": ClubPage,
 *   "/api/club/delete": Unconfirmed | Corrected,
 * }} Posts
 */

/**
 * @typedef {{
 *   preview: ImportPreview,
 *   roles: Labelled[],
 *   people: Labelled[],
 * }} PreviewPage
 */

/**
 * @typedef {{
 *   ask: "wait" | "hand over" | "cut" | "toss" | "play" | "claim" | "call" | "go on" | "over",
 *   seat: number,
 *   name: string,
 *   instruction: string,
 *   lesson: string,
 *   playable: string[],
 *   misfit: string,
 *   pack: number,
 *   to_count: string,
 *   most_points: number,
 *   countable: string[],
 *   kinds: Record<string, string>,
 *   picked: Picked[],
 *   can_hint: boolean,
 *   can_take_back: boolean,
 *   objection: Objection | null,
 * }} Prompt
 */

/**
 * @typedef {{
 *   why_not: string | null,
 *   key: string | null,
 *   endpoint: string | null,
 * }} PushOffer
 */

/**
 * @typedef {{
 *   gone: string,
 * }} PuzzleGone
 */

/**
 * @typedef {{
 *   best: string[] | number,
 *   lines: string[],
 * }} PuzzleHint
 */

/**
 * @typedef {{
 *   title: string,
 *   lines: string[],
 *   button: string,
 * }} Question
 */

/**
 * @typedef {{
 *   keep: string[],
 *   toss: string[],
 *   hand: number,
 *   crib: number,
 *   pegging: number,
 *   points: number,
 *   win: number | null,
 *   skunk: number | null,
 *   skunked: number | null,
 *   low: number,
 *   high: number,
 *   best_starters: string[],
 *   starters: string,
 * }} RankedToss
 */

/**
 * @typedef {{
 *   options: RankedToss[],
 *   reason: BriefReason,
 *   why: string,
 *   others: WhyNot[],
 *   stakes: string,
 *   dealer: boolean,
 *   dealt_by: string,
 *   scores: number[] | null,
 *   target: number,
 *   id: string,
 *   notes: string[],
 *   heading: string,
 *   table: string,
 *   chances: ("win" | "skunk" | "skunked")[],
 *   hand_stake: number,
 *   crib_stake: number,
 * }} RankedTosses
 */

/**
 * @typedef {{
 *   caption: string,
 *   games: WinOrLoss[],
 * }} RecentForm
 */

/**
 * @typedef {{
 *   suited: Phrase[],
 *   own: Phrase[],
 * }} RemarksOffered
 */

/**
 * @typedef {{
 *   name: string,
 *   kind: "computer" | "person",
 * }} RivalFace
 */

/**
 * @typedef {{
 *   rival: ListedRival,
 *   report: ShownReport,
 *   can_sit: boolean,
 *   venue: string,
 *   venues: VenueChoice[],
 *   picture: RivalryPicture | null,
 * }} RivalryPage
 */

/**
 * @typedef {{
 *   title: string,
 *   names: [string, string],
 *   wins: [string, string],
 *   standing: string,
 *   span: string,
 *   figures: BothSides[],
 *   lead: Trend,
 *   ahead: [string, string],
 *   description: string,
 *   file_name: string,
 * }} RivalryPicture
 */

/**
 * @typedef {{
 *   rivals: ListedRival[],
 * }} Rivals
 */

/**
 * @typedef {{
 *   name: string,
 *   before: string,
 *   size: number,
 * }} SafetyCopy
 */

/**
 * @typedef {{
 *   company: string[],
 *   hints: boolean,
 * }} SameCompany
 */

/**
 * @typedef {{
 *   seat: number,
 *   words: string,
 *   cards: string[],
 * }} ScoreTag
 */

/**
 * @typedef {{
 *   name: string,
 *   whose: string,
 *   side: number,
 *   colour: number,
 *   sitter: string,
 *   kind: "player" | "computer" | "visitor" | "guest",
 * }} SeatLabel
 */

/**
 * @typedef {{
 *   lines: string[],
 *   seated: string[],
 *   back_as: string | null,
 * }} SeatOffered
 */

/**
 * @typedef {{
 *   words: string,
 *   choices: SheetChoices,
 *   option: string,
 * }} SheetAnswer
 */

/**
 * @typedef {{
 *   roles: Record<string, "date" | "time" | "number" | "player" | "opponent" | "partner" | "their-partner" | "winner" | "loser" | "score" | "their-score" | "named-score" | "winning-score" | "losing-score" | "result" | "their-result" | "lost" | "game-points" | "spread" | "plus" | "minus" | "skunk" | "first-dealer" | "best-hand" | "their-best-hand" | "table" | "status" | "assisted" | "computer" | "ignore">,
 *   day_first: boolean | null,
 *   same_sheet: boolean | null,
 * }} SheetChoices
 */

/**
 * @typedef {{
 *   words: string,
 *   answers: SheetAnswer[],
 * }} SheetQuestion
 */

/**
 * @typedef {{
 *   name: string,
 *   description: string,
 *   remarks: ShownRemark[],
 * }} ShownOccasion
 */

/**
 * @typedef {{
 *   id: string,
 *   kind: "toss" | "play" | "count",
 *   title: string,
 *   situation: string[],
 *   question: string,
 *   hand: string[],
 *   position: string | null,
 *   progress: string,
 *   habit: string | null,
 *   starter: string | null,
 *   crib: boolean,
 *   pile: string[],
 *   total: number,
 *   choices: string[],
 *   to_toss: number,
 *   marked: Marking | null,
 * }} ShownPuzzle
 */

/**
 * @typedef {{
 *   id: string,
 *   occasion: string,
 *   text: string,
 *   built_in: boolean,
 *   edited: boolean,
 *   removed: boolean,
 * }} ShownRemark
 */

/**
 * @typedef {{
 *   title: string,
 *   blocks: (({kind: "heading"} & Heading) | ({kind: "fold"} & Fold) | ({kind: "paragraph"} & Paragraph) | ({kind: "highlights"} & Highlights) | ({kind: "facts"} & Facts) | ({kind: "grid"} & Grid) | ({kind: "hands"} & Hands) | ({kind: "chart"} & Chart) | ({kind: "recentform"} & RecentForm) | ({kind: "trend"} & Trend) | ({kind: "gauges"} & Gauges) | ({kind: "links"} & Links))[],
 *   choices: Record<string, string>,
 *   chosen: string,
 *   buttons: Button[],
 * }} ShownReport
 */

/**
 * @typedef {{
 *   game: number,
 *   player: string,
 *   players: string[],
 *   named: string,
 *   title: string,
 *   moments: Moments,
 *   summary: LuckAndSkill,
 *   mistakes: Mistake[],
 *   steps: ShownStep[],
 * }} ShownReview
 */

/**
 * @typedef {{
 *   name: string,
 *   label: string,
 *   value: string,
 *   choices: string[],
 *   lines: Record<string, string>,
 *   refused: Record<string, string>,
 * }} ShownSetting
 */

/**
 * @typedef {{
 *   deal: number,
 *   heading: string,
 *   chance: number,
 *   percent: string,
 *   number: number,
 *   move: number | null,
 *   spread: Spread | null,
 *   lines: string[],
 *   judgement: string,
 *   reason: string,
 *   columns: string[],
 *   alternatives: Alternative[],
 *   mine: boolean,
 *   kind: string,
 *   made: string[],
 *   best: string[],
 *   position: string,
 *   verdict: "forced" | "decided" | "best" | "good" | "slip" | "mistake" | "blunder" | null,
 *   own_mistake: boolean,
 * }} ShownStep
 */

/**
 * @typedef {{
 *   game: string,
 *   place: number,
 *   seats: NightSeat[],
 *   winner: string,
 *   spread: number | null,
 *   losing_score: number | null,
 *   disputed: boolean,
 *   words: string,
 * }} ShownTable
 */

/**
 * @typedef {{
 *   name: string,
 *   colour: number,
 * }} SideLabel
 */

/**
 * @typedef {{
 *   names: string,
 *   kind: string,
 *   score: number | null,
 *   won: boolean,
 * }} SideScore
 */

/**
 * @typedef {{
 *   namesakes: string[],
 * }} SitQuestions
 */

/**
 * @typedef {{
 *   holders: Holder[],
 *   starter: string | null,
 *   pile: string[],
 *   total: number,
 *   chooser: number | null,
 * }} Spread
 */

/**
 * @typedef {{
 *   game: number,
 *   version: number,
 *   yours: boolean,
 * }} TableChange
 */

/**
 * @typedef {{
 *   sides: number,
 *   dealt: number,
 *   tossed: number,
 *   kept: number,
 *   crib_from_pack: number,
 *   target: number,
 *   skunk_lines: number[],
 *   lowball: boolean,
 *   claims: boolean,
 *   teachable: boolean,
 * }} TableRules
 */

/**
 * @typedef {{
 *   game: number,
 *   version: number,
 *   holder: number | null,
 *   person: string,
 *   frames: Frame[],
 *   prompt: Prompt,
 *   afresh: boolean,
 *   moved: boolean,
 *   assisted: boolean,
 *   abandoned: boolean,
 *   notices: string[],
 *   about: AboutGame,
 *   link: ByLink | null,
 *   seat: number,
 *   shared: boolean,
 *   seats: SeatLabel[],
 *   sides: SideLabel[],
 *   rules: TableRules,
 *   pace: Pace,
 *   marks_par: boolean,
 *   marks: BoardMark[],
 *   standing: string,
 *   guide: Guide | null,
 *   slow: string,
 * }} TableView
 */

/**
 * @typedef {{
 *   needs_host: string | null,
 *   guest: boolean,
 *   listening: boolean,
 *   tables: Listed[],
 * }} TablesByLink
 */

/**
 * @typedef {{
 *   label: string,
 *   value: string,
 *   lines: Record<string, string>,
 * }} TermChoice
 */

/**
 * @typedef {{
 *   opponent: string,
 *   table: string,
 *   counting: string,
 * }} Terms
 */

/**
 * @typedef {{
 *   value: number,
 *   label: string,
 * }} Tick
 */

/**
 * @typedef {{
 *   caption: string,
 *   points: Point[],
 *   ticks: Tick[],
 * }} Trend
 */

/**
 * @typedef {{
 *   question: Question,
 * }} Unconfirmed
 */

/**
 * @typedef {{
 *   game: number,
 *   between_games: boolean,
 *   rival: RivalFace,
 *   title: string,
 *   occasion: string,
 *   turn: string,
 *   yours: boolean,
 *   scores: number[],
 *   target: number,
 * }} UnfinishedRow
 */

/**
 * @typedef {{
 *   value: string,
 *   label: string,
 *   games: string,
 * }} VenueChoice
 */

/**
 * @typedef {{
 *   game: number,
 *   version: number,
 *   holder: number | null,
 *   person: string,
 *   frames: Frame[],
 *   prompt: Prompt,
 *   afresh: boolean,
 *   moved: boolean,
 *   assisted: boolean,
 *   abandoned: boolean,
 *   notices: string[],
 *   about: AboutGame,
 *   link: ByLink | null,
 *   seat: number,
 *   shared: boolean,
 *   seats: SeatLabel[],
 *   sides: SideLabel[],
 *   rules: TableRules,
 *   pace: Pace,
 *   marks_par: boolean,
 *   marks: BoardMark[],
 *   standing: string,
 *   guide: Guide | null,
 *   slow: string,
 *   hint: HintedMove,
 * }} ViewWithHint
 */

/**
 * @typedef {{
 *   game: number,
 *   version: number,
 *   holder: number | null,
 *   person: string,
 *   frames: Frame[],
 *   prompt: Prompt,
 *   afresh: boolean,
 *   moved: boolean,
 *   assisted: boolean,
 *   abandoned: boolean,
 *   notices: string[],
 *   about: AboutGame,
 *   link: ByLink | null,
 *   seat: number,
 *   shared: boolean,
 *   seats: SeatLabel[],
 *   sides: SideLabel[],
 *   rules: TableRules,
 *   pace: Pace,
 *   marks_par: boolean,
 *   marks: BoardMark[],
 *   standing: string,
 *   guide: Guide | null,
 *   slow: string,
 *   objection: Objection,
 * }} ViewWithObjection
 */

/**
 * @typedef {{
 *   game: number,
 *   version: number,
 *   holder: number | null,
 *   person: string,
 *   frames: Frame[],
 *   prompt: Prompt,
 *   afresh: boolean,
 *   moved: boolean,
 *   assisted: boolean,
 *   abandoned: boolean,
 *   notices: string[],
 *   about: AboutGame,
 *   link: ByLink | null,
 *   seat: number,
 *   shared: boolean,
 *   seats: SeatLabel[],
 *   sides: SideLabel[],
 *   rules: TableRules,
 *   pace: Pace,
 *   marks_par: boolean,
 *   marks: BoardMark[],
 *   standing: string,
 *   guide: Guide | null,
 *   slow: string,
 *   words: string,
 * }} ViewWithPick
 */

/**
 * @typedef {{
 *   game: number,
 *   words: string,
 * }} WaitingGame
 */

/**
 * @typedef {{
 *   games: WaitingGame[],
 * }} WaitingGames
 */

/**
 * @typedef {{
 *   kind: "again" | "next game" | "by link" | "leave",
 *   label: string,
 *   terms: Record<string, string>,
 *   news: string,
 * }} WayOn
 */

/**
 * @typedef {{
 *   welcome: true,
 * }} Welcome
 */

/**
 * @typedef {{
 *   person: NamedPerson | null,
 *   anyone: boolean,
 * }} Who
 */

/**
 * @typedef {{
 *   cards: string[],
 *   words: string,
 *   figures: string,
 * }} WhyNot
 */

/**
 * @typedef {{
 *   won: boolean,
 *   words: string,
 * }} WinOrLoss
 */

/**
 * @typedef {{
 *   name: string,
 *   means: string,
 * }} WrittenName
 */

export {};
