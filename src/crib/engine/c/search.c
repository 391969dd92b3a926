// The play, searched to the end of the deal.
//
// The tree is of the cards that both players see. Each node carries some of the guesses: the
// opponent's hands that lead there, with their weights. My choice at a node is made once for all of
// them, so it cannot depend on a hidden card. Worths are sums over those weights.

#include "engine.h"

enum { GO = NO_CARD };

// A point's worth in chance of winning, over and above. It decides where the game is decided.
static const float POINT = 2e-5f;

typedef struct {
    Position at;
    Guess *guesses;
    int size;
    double weight;
    Guess *free;  // Where the guesses of its branches can go.
    bool top;     // Whether each card's worth and tally are wanted.
    Tally *tally; // Where its best line is written down, if anywhere.
} Node;

// The guesses at a node, sorted by the rank that each would play, or GO.
typedef struct {
    unsigned taken; // A bit for each that has a guess.
    int size[GO + 1];
    double weight[GO + 1];
    Worth finished;   // Of the lines that had no choice left.
    double passed_on; // All the weight, once it has been thinned.
} Branches;

static double carry;

static Worth search(const Node *node);

// Lines lighter than the grain are pooled, and one in each grain's worth stands for them.
static double thinned(double weight) {
    double grain = desk.grain;
    if (weight >= grain) return weight;
    carry += weight;
    if (carry < grain) return 0;
    carry -= grain;
    return grain;
}

static inline void add(Worth *sum, Worth more) {
    sum->outcome += more.outcome;
    sum->points += more.points;
}

static inline float at_the_stakes(Worth worth) {
    Four parts = worth.outcome * *(const Four *)desk.question->stakes;
    return parts[0] + parts[1] + parts[2] + parts[3] + POINT * worth.points;
}

// The play is over. A part of a point in `show` is the chance of one more.
INLINE Worth ending(int mine, int theirs, float show, float weight) {
    mine = MIN(mine, desk.my_need);
    theirs = MIN(theirs, desk.their_need);
    Outcome outcome;
    if (mine == desk.my_need) {
        outcome = game_over(true, desk.their_need - theirs);
    } else if (theirs == desk.their_need) {
        outcome = game_over(false, desk.my_need - mine);
    } else {
        show = mine < desk.counts_out ? show : 0;
        int whole = (int)show;
        const Outcome *leaf = desk.leaf[MIN(mine, LEAF_MINE - 1)];
        leaf += MIN(theirs + whole, LEAF_THEIRS - 2);
        outcome = leaf[0] + (show - whole) * (leaf[1] - leaf[0]);
    }
    return (Worth){weight * outcome, weight * (mine - theirs)};
}

static inline bool fits(int rank, const Pile *pile) {
    return (rank != NO_CARD) & (pile->count + value_of(rank) <= MAX_COUNT);
}

// What a card pegs if nothing follows it: one for the go or last card, unless it makes 31.
static inline int as_last(int rank, const Pile *pile) {
    return pile->points[rank] + (pile->next[rank] != 0);
}

// They play `rank`, after which neither of us has more than one card. A card that is left to
// begin a count alone pegs one, as the last.
static inline Worth run_out(const Node *node, int rank, int their_card, float show, double weight) {
    const Pile *piles = tables->piles, *pile = &piles[piles[node->at.pile].next[rank]];
    int my_card = hands[node->at.hand].ranks[0];
    int mine = node->at.mine, theirs = node->at.theirs + piles[node->at.pile].points[rank];
    if (theirs >= desk.their_need) return ending(mine, theirs, show, weight);
    if (fits(my_card, pile)) {
        const Pile *next = &piles[pile->next[my_card]];
        bool answered = fits(their_card, next);
        mine += answered ? pile->points[my_card] : as_last(my_card, pile);
        if (mine < desk.my_need)
            theirs += answered ? as_last(their_card, next) : their_card != NO_CARD;
    } else if (fits(their_card, pile) || their_card == NO_CARD) {
        theirs += their_card != NO_CARD ? as_last(their_card, pile) : pile != piles;
        mine += my_card != NO_CARD && theirs < desk.their_need;
    } else { // Their go, and then the last card of a new count.
        theirs += 1 + (my_card != NO_CARD ? as_last(their_card, &piles[piles->next[my_card]]) : 1);
    }
    return ending(mine, theirs, show, weight);
}

static void sort_guesses(const Node *node, Branches *branches) {
    int my_cards = hands[node->at.hand].held, held = node->at.held;
    bool last_choice = my_cards <= 1 && held <= 2 && !node->tally;
    double passed_on = 0;
    Worth finished = {0};
    Outlook outlook;
    outlook.pile = &tables->piles[node->at.pile];
    if (held > 1) {
        unsigned ranks = 0;
        for (int at = 0; at < node->size; at++) ranks |= hands[node->guesses[at].hand].bits;
        outlook.marks = marks_at(node->at.slot, 1 - desk.question->role);
        size_up(&outlook, ranks, 1 - desk.question->role, my_cards,
                desk.their_need - node->at.theirs, desk.my_need - node->at.mine);
    }
    branches->taken = 0;
    for (int index = 0; index < node->size; index++) {
        Guess guess = node->guesses[index];
        const Hand *hand = &hands[guess.hand];
        int fit = fitting(hand, outlook.pile);
        double odds[4] = {1};
        if (fit > 1) weigh_choices(&outlook, guess.hand, fit, odds);
        for (int at = 0; at < MAX(fit, 1); at++) {
            double weight = guess.weight * odds[at];
            if (passed_on > 0 || index < node->size - 1) weight = thinned(weight);
            if (weight == 0) continue;
            passed_on += weight;
            int rank = fit ? hand->ranks[at] : GO;
            if (fit && last_choice) {
                add(&finished, run_out(node, rank, hand->ranks[1 - at], guess.show, weight));
                continue;
            }
            if (!(branches->taken >> rank & 1)) branches->size[rank] = branches->weight[rank] = 0;
            branches->taken |= 1u << rank;
            branches->weight[rank] += weight;
            node->free[rank * node->size + branches->size[rank]++] =
                (Guess){weight, guess.show, fit ? hand->less[rank] : guess.hand};
        }
    }
    branches->passed_on = passed_on;
    branches->finished = finished;
}

// The node after its player has played a rank or passed. A player who cannot play passes the turn.
// If it comes back to whoever played last, and they cannot play either, that is the go.
static inline Node after(const Node *node, int rank) {
    Node next = *node;
    Position *at = &next.at;
    bool mine = at->turn == ME;
    int points;
    if (rank == GO) {
        points = at->pile && at->last == at->turn;
        if (points) at->pile = 0;
    } else {
        points = tables->piles[at->pile].points[rank];
        at->pile = tables->piles[at->pile].next[rank];
        at->last = at->turn;
        if (mine) at->hand = hands[at->hand].less[rank];
        else at->held--;
        // The book is large, and slow to reach. It has no say once they have no choice.
        if (at->held > 1 || desk.solved || desk.alike)
            at->slot = slot_after(at->slot, mine == desk.question->role, rank);
    }
    if (mine) at->mine += points;
    else at->theirs += points;
    at->turn = mine ? THEM : ME;
    next.top = false;
    return next;
}

static Worth search_after(const Node *node, const Node *next, int rank) {
    if (next->tally) tally_card(next->tally, &node->at, &next->at, rank, next->weight);
    desk.face_down[rank] -= rank != GO;
    Worth worth = search(next);
    desk.face_down[rank] += rank != GO;
    return worth;
}

// How my cards look to a sound player.
static void look_at_mine(const Position *at, Outlook *outlook) {
    int role = desk.question->role;
    outlook->pile = &tables->piles[at->pile];
    outlook->marks = desk.solved || desk.alike ? marks_at(at->slot, role) : NULL;
    size_up(outlook, hands[at->hand].bits, role, at->held, desk.my_need - at->mine,
            desk.their_need - at->theirs);
}

// Which of my cards most appeals to a sound player.
static int first_thought(const Position *at, int fit) {
    Outlook outlook;
    look_at_mine(at, &outlook);
    float appeals[4];
    int best = 0;
    appeals_of(&outlook, at->hand, appeals);
    for (int card = 1; card < fit; card++) best = appeals[card] > appeals[best] ? card : best;
    return best;
}

// The worth of choosing my card just as they choose theirs.
static Worth as_they_would(const Node *node, int fit) {
    Outlook outlook;
    double odds[4];
    look_at_mine(&node->at, &outlook);
    weigh_choices(&outlook, node->at.hand, fit, odds);
    Worth sum = {0};
    for (int at = 0; at < fit; at++) {
        if (odds[at] == 0) continue;
        int rank = hands[node->at.hand].ranks[at];
        Node next = after(node, rank);
        Worth worth = search_after(node, &next, rank);
        add(&sum, (Worth){(float)odds[at] * worth.outcome, odds[at] * worth.points});
    }
    return sum;
}

static Worth my_turn(const Node *node) {
    const Hand *hand = &hands[node->at.hand];
    int fit = fitting(hand, &tables->piles[node->at.pile]), best_rank = GO;
    if (fit > 1 && desk.alike) return as_they_would(node, fit);
    // Few guesses are sampled for a rare line, and to choose by those would be to see their cards.
    if (fit > 1 && node->weight < desk.question->by_habit) {
        int rank = hand->ranks[first_thought(&node->at, fit)];
        Node next = after(node, rank);
        return search_after(node, &next, rank);
    }
    Worth best = {0};
    float most = -1e9f;
    for (int at = 0; at < fit; at++) {
        if (repeats(hand, at)) continue;
        int rank = hand->ranks[at];
        Node next = after(node, rank);
        next.tally = node->top && node->tally ? node->tally + rank : NULL;
        Worth worth = search_after(node, &next, rank);
        if (node->top) desk.by_rank[rank] = worth;
        if (at_the_stakes(worth) > most) {
            most = at_the_stakes(best = worth);
            best_rank = rank;
        }
    }
    if (fit && (node->top || !node->tally)) return best;
    Node next = after(node, best_rank);
    return search_after(node, &next, best_rank);
}

static Worth their_turn(const Node *node) {
    Guess *beyond = node->free + (GO + 1) * node->size;
    REQUIRE(beyond <= desk.guesses + sizeof desk.guesses / sizeof(Guess));
    Branches branches;
    sort_guesses(node, &branches);
    Worth sum = branches.finished;
    for (unsigned left = branches.taken; left; left &= left - 1) {
        int rank = __builtin_ctz(left);
        Node next = after(node, rank);
        next.guesses = node->free + rank * node->size;
        next.size = branches.size[rank];
        next.weight = branches.weight[rank];
        next.free = beyond;
        add(&sum, search_after(node, &next, rank));
    }
    float scale = node->weight / branches.passed_on;
    return (Worth){sum.outcome * scale, sum.points * scale};
}

static Worth search(const Node *node) {
    const Position *at = &node->at;
    bool won = at->mine >= desk.my_need || at->theirs >= desk.their_need;
    if (won || (at->hand == 0 && at->held == 0 && at->pile == 0)) {
        if (node->tally) tally_pegs(node->tally, at->mine, at->theirs, node->weight);
        return ending(at->mine, at->theirs, node->guesses->show, node->weight);
    }
    return at->turn == ME ? my_turn(node) : their_turn(node);
}

// Search with the first of the guesses, whose weights add up to 1. With `each_card`, the worths go
// to `desk.by_rank`, and any `tallies` are one for each rank.
Worth search_from(Position position, int guesses, bool each_card, Tally *tallies) {
    int kept = 0;
    double total = 0;
    carry = desk.grain / 2;
    for (int at = 0; at < guesses; at++) {
        Guess guess = desk.guesses[at];
        guess.weight = thinned(guess.weight);
        total += guess.weight;
        if (guess.weight > 0) desk.guesses[kept++] = guess;
    }
    for (int at = 0; at < kept; at++) desk.guesses[at].weight /= total;
    position.mine = position.theirs = 0;
    return search(
        &(Node){position, desk.guesses, kept, 1, desk.guesses + kept, each_card, tallies});
}
