// Which card a player plays from a hand: the softmax of each card's appeal, by their habits.

#include "engine.h"

enum {
    EXP_STEPS = 32,
    EXP_RANGE = 16,
    SURE = 3, // Players who search are this much surer of a card than their habits make them.
    SLIP = 3, // A card with this much less appeal than the best is played only by mistake.
    // About how many of the cards that are face down the player knows: their tosses and their hand.
    OWN_CARDS_UNSEEN = 4,
};

// The chance of a card chosen at random. It keeps every legal play possible for every hand.
static const double WHIM = 0.02;
// Added to each chance in the book, so that a card that it never plays still has a logarithm.
static const double OFF_BOOK = 0.03;

static const float AS_FLOAT[] = {0, 1};
static float decay[EXP_STEPS * EXP_RANGE + 1], log_chance[STEPS + 1], log_share[STEPS + 1];

void prepare_policy(void) {
    for (int step = 0; step <= EXP_STEPS * EXP_RANGE; step++)
        decay[step] = exponential(-(double)step / EXP_STEPS);
    for (int step = 0; step <= STEPS; step++) {
        log_chance[step] = logarithm((double)step / STEPS + OFF_BOOK);
        log_share[step] = step ? logarithm(step) : -EXP_RANGE;
    }
}

// The sum over the ranks of `points`, each times the cards of that rank that are face down.
static int over_the_pack(Bytes points) { return sum_of(points * *(const Bytes *)desk.face_down); }

// Rate some ranks on the pile, as far as that does not depend on the rest of the hand.
void size_up(Outlook *outlook, unsigned ranks, int role, int others_cards, int need,
             int others_need) {
    const float *habits = outlook->habits = habits_at(role, need, others_need);
    const Pile *pile = outlook->pile;
    int up_to[11] = {0}; // The cards face down, up to each value.
    for (int value = 1; value <= 10; value++)
        up_to[value] = up_to[value - 1] + desk.face_down[value - 1];
    up_to[10] += desk.face_down[JACK] + desk.face_down[JACK + 1] + desk.face_down[JACK + 2];
    float share = 1.0f / (up_to[10] - OWN_CARDS_UNSEEN), chance_held = others_cards * share;
    float risk = habits[RISK] * chance_held, exposes = habits[EXPOSES] * chance_held;
    outlook->blocks = habits[BLOCKS] * chance_held;
    outlook->comeback = habits[COMEBACK] * chance_held;
    outlook->answers = habits[ANSWERS] * chance_held;
    for (int value = 0; value <= 10; value++)
        outlook->stuck[value] = habits[STUCK] * chance_held * up_to[value];
    outlook->outs = 0;
    // By the gap to the last card, or for a lead. A table is quicker than a choice.
    float for_gap[] = {habits[PAIRS], habits[TOUCHES], habits[TOUCHES + 1], 0, 0};
    float for_twin[] = {habits[TWIN + 2], 0, 0, 0, habits[TWIN + 1]};

    for (; ranks; ranks &= ranks - 1) {
        int rank = __builtin_ctz(ranks), count = MIN(pile->count + value_of(rank), MAX_COUNT);
        int points = pile->points[rank];
        int gap = pile->count ? MIN(__builtin_abs(rank - pile->top), 3) : 4;
        Bytes replies = *(const Bytes *)tables->piles[pile->next[rank]].points;
        float appeal = habits[POINTS] * points + risk * over_the_pack(replies);
        if (others_need < PEGS)
            appeal += exposes * over_the_pack((Bytes)(replies >= (uint8_t)others_need) & 1);
        if (count > MAX_COUNT - 10) {
            float shut_out = 1, too_high = 1 - (float)up_to[MAX_COUNT - count] / up_to[10];
            for (int card = 0; card < others_cards; card++) shut_out *= too_high;
            appeal += habits[SHUTS] * shut_out;
        }
        appeal += habits[COUNT + count];
        if (points >= need) appeal += habits[WINS];
        outlook->outs |= (unsigned)(points >= need) << rank;
        outlook->appeal[rank] = appeal + habits[(pile->count ? RANK : LEAD) + rank] + for_gap[gap];
        outlook->twin[rank] = habits[TWIN] + for_twin[gap];
    }
}

static inline int as_value(int room) { return MAX(MIN(room, 10), 0); }

// Most of the search's time goes here, so it is compiled for each number of cards `held`. It
// rates those that do not fit too, since that is quicker than finding out which they are.
INLINE void rate_cards(const Outlook *outlook, int hand, int held, float appeals[4]) {
    const uint8_t *ranks = hands[hand].ranks;
    int steps[4];
    book_steps(outlook->marks, hand, held, steps);
    for (int at = 0; at < held; at++) {
        int rank = ranks[at], room = MAX_COUNT - outlook->pile->count - value_of(rank);
        const Pile *after = &tables->piles[outlook->pile->next[rank]];
        appeals[at] = outlook->appeal[rank] + outlook->habits[BOOK] * log_chance[steps[at]];
        appeals[at] += outlook->stuck[as_value(room)] -
                       outlook->stuck[as_value(room - value_of(ranks[at == 0]))];
        for (int card = 0; card < held; card++) {
            int other = ranks[card];
            if (card == at) continue;
            appeals[at] += outlook->blocks * after->points[other] +
                           outlook->comeback * after->comeback[other] +
                           outlook->answers * after->answers[other] +
                           outlook->habits[FOLLOWS] * AS_FLOAT[value_of(other) <= room] +
                           outlook->twin[rank] * AS_FLOAT[other == rank];
        }
    }
}

// Give the appeals that make a solution's own mixture. Returns whether it has one for the hand.
static bool rate_as_solved(const Outlook *outlook, int hand, int held, float appeals[4]) {
    if (!outlook->marks) return false;
    int steps[4], total = 0;
    book_steps(outlook->marks, hand, held, steps);
    for (int at = 0; at < held; at++) {
        appeals[at] = log_share[steps[at]];
        total += steps[at];
    }
    return total;
}

void appeals_of(const Outlook *outlook, int hand, float appeals[4]) {
    if (desk.solved && rate_as_solved(outlook, hand, hands[hand].held, appeals)) return;
    rate_cards(outlook, hand, hands[hand].held, appeals);
}

INLINE void weigh(const Outlook *outlook, int hand, int held, int fit, double odds[4]) {
    static const double SHARED[] = {0, 1, 1.0 / 2, 1.0 / 3, 1.0 / 4};
    float appeals[4], best = -1e9f, is_choice[4];
    double total = 0;
    int choices = 0;
    if (!desk.solved || !rate_as_solved(outlook, hand, held, appeals)) {
        rate_cards(outlook, hand, held, appeals);
        for (int at = 0; desk.alike && at < held; at++) appeals[at] *= SURE;
    }
    for (int at = 0; at < held; at++) best = MAX(best, appeals[MIN(at, fit - 1)]);
    int slip = desk.alike ? SLIP * EXP_STEPS : INT32_MAX;
    for (int at = 0; at < held; at++) {
        bool choice = (at < fit) & !repeats(&hands[hand], at);
        int steps = (int)(((double)best - appeals[MIN(at, fit - 1)]) * EXP_STEPS + 0.5);
        is_choice[at] = AS_FLOAT[choice & (steps < slip)];
        total += odds[at] = decay[MIN(steps, EXP_STEPS * EXP_RANGE)] * is_choice[at];
        choices += choice;
    }
    // Nobody passes up the game on a whim.
    double whims = desk.alike || hands[hand].bits & outlook->outs ? 0 : WHIM;
    double scale = (1 - whims) / total, whim = whims * SHARED[choices];
    for (int at = 0; at < held; at++) odds[at] = odds[at] * scale + whim * is_choice[at];
}

// The chance of each of the first `fit` cards.
void weigh_choices(const Outlook *outlook, int hand, int fit, double odds[4]) {
    odds[0] = 1;
    odds[1] = odds[2] = odds[3] = 0;
    if (fit < 2 || hands[hand].ranks[0] == hands[hand].ranks[fit - 1]) return;
    if (hands[hand].held == 2) weigh(outlook, hand, 2, 2, odds);
    else if (hands[hand].held == 3) weigh(outlook, hand, 3, fit, odds);
    else weigh(outlook, hand, 4, fit, odds);
}
