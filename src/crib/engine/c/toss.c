// The worth of each toss: the hands and the crib with the starter that they share, then the play.

#include "engine.h"

enum { STARTERS = 46 };

static const float NEGLIGIBLE = 3e-6f;

// [pone's hand][the dealer's hand and crib]: the chance of each pair of shows.
typedef float Shows[TOTALS][SHOWS];

// The pairs of shows that are worth counting, in the order of pone's.
typedef struct {
    int below[TOTALS + 1];      // How many have pone's hand below each total.
    float at_least[TOTALS + 1]; // The chance that pone's hand reaches it.
    struct {
        int step; // How far they move the scores, in `after_the_deal`.
        float chance;
    } pairs[TOTALS * SHOWS];
} Likely;

// Each split is four cards kept and two tossed, in the order of Python's `combinations` of tosses.
void split_six(const uint8_t *six, uint8_t splits[SPLITS][6]) {
    int split = 0;
    for (int first = 0; first < 6; first++) {
        for (int second = first + 1; second < 6; second++, split++) {
            int kept = 0;
            for (int at = 0; at < 6; at++)
                splits[split][at == first ? 4 : at == second ? 5 : kept++] = six[at];
        }
    }
}

double net_pegging(int role, int keep) {
    const Half(*shares)[PEGS] = tables->pegging[role][keep - FIRST_KEEP];
    double net = 0;
    for (int a = 0; a < PEGS; a++)
        for (int b = 0; b < PEGS; b++)
            if (shares[a][b]) net += (double)(a - b) * from_half(shares[a][b]);
    return net;
}

// [starter's rank][points]: the chance of each total in the opponent's hand.
static void their_hands(const Unseen *unseen, double odds[RANKS][TOTALS]) {
    int guesses = guess_hands(unseen->ranks, 0, 0);
    double nobs[RANKS] = {0}, totals[RANKS] = {0};
    for (int card = 0; card < PACK; card++)
        if (unseen->cards[card])
            nobs[card / 4] += nobs_a_jack(unseen, card) / unseen->ranks[card / 4];
    for (Guess *guess = desk.guesses; guess < desk.guesses + guesses; guess++) {
        const Hand *keep = &hands[guess->hand];
        double flush = FLUSH_KEPT * all_different(guess->hand);
        int left[RANKS];
        __builtin_memcpy(left, unseen->ranks, sizeof left);
        for (int at = 0; at < 4; at++) left[keep->ranks[at]]--;
        for (int rank = 0; rank < RANKS; rank++) {
            double weight = guess->weight * left[rank], with_nobs = nobs[rank] * keep->jacks;
            double *total = &odds[rank][tables->show[guess->hand][rank]];
            totals[rank] += weight;
            total[0] += weight * (1 - flush - with_nobs);
            if (with_nobs) total[1] += weight * with_nobs;
            if (flush) total[4] += weight * flush;
        }
    }
    for (int rank = 0; rank < RANKS; rank++)
        for (int points = 0; points < TOTALS; points++)
            odds[rank][points] /= MAX(totals[rank], 1e-30);
}

// Add one rank of starter, which has that `chance`.
static void add_shows(Shows shows, double chance, const double *pones, const double *dealers,
                      const double *crib) {
    float both[SHOWS + TOTALS] = {0}, cribs[TOTALS];
    for (int points = 0; points < TOTALS; points++) cribs[points] = crib[points];
    for (int hand = 0; hand < TOTALS; hand++)
        for (int points = 0; dealers[hand] > 0 && points < TOTALS; points += 4)
            *(Four *)&both[hand + points] += (float)dealers[hand] * *(Four *)&cribs[points];
    for (int hand = 0; hand < TOTALS; hand++)
        for (int points = 0; pones[hand] > 0 && points < SHOWS; points += 4)
            *(Four *)&shows[hand][points] += (float)(chance * pones[hand]) * *(Four *)&both[points];
}

static void list_likely(Shows shows, Likely *likely) {
    int role = desk.question->role, count = 0;
    float rows[TOTALS] = {0};
    for (int pone = 0; pone < TOTALS; pone++) {
        likely->below[pone] = count;
        for (int dealer = 0; dealer < SHOWS; dealer++) {
            if (shows[pone][dealer] < NEGLIGIBLE) continue;
            likely->pairs[count].step = role ? dealer * REACH + pone : pone * REACH + dealer;
            rows[pone] += likely->pairs[count++].chance = shows[pone][dealer];
        }
    }
    likely->below[TOTALS] = count;
    likely->at_least[TOTALS] = 0;
    for (int pone = TOTALS - 1; pone >= 0; pone--)
        likely->at_least[pone] = likely->at_least[pone + 1] + rows[pone];
}

// The outcome once I have pegged `mine` and they `theirs`.
static Outcome after_the_play(const Likely *likely, int mine, int theirs) {
    int role = desk.question->role;
    int my_need = desk.my_need - mine, their_need = desk.their_need - theirs;
    if (my_need <= 0 || their_need <= 0) {
        // The table does not say who was first. Where that is likely to matter, we search.
        float first = (1 + (my_need <= 0) - (their_need <= 0)) / 2.0f;
        return first * game_over(true, their_need) + (1 - first) * game_over(false, my_need);
    }
    const Outcome *from = (const Outcome *)after_the_deal[role];
    from += (TARGET - my_need) * REACH + TARGET - their_need;
    int pone_needs = MIN(role ? their_need : my_need, TOTALS), count = likely->below[pone_needs];
    // Four sums, so that none waits for another.
    Outcome sums[4] = {likely->at_least[pone_needs] * from[pone_needs * (role ? 1 : REACH)]};
    int at = 0;
    for (; at + 4 <= count; at += 4)
        for (int sum = 0; sum < 4; sum++)
            sums[sum] += likely->pairs[at + sum].chance * from[likely->pairs[at + sum].step];
    for (; at < count; at++) sums[0] += likely->pairs[at].chance * from[likely->pairs[at].step];
    return (sums[0] + sums[1] + sums[2] + sums[3]) / likely->at_least[0];
}

// By the table of how this keep pegs.
static Outcome through_the_play(int keep, const Likely *likely, float least, Tally *tally) {
    const Half(*shares)[PEGS] = tables->pegging[desk.question->role][keep - FIRST_KEEP];
    Outcome sum = {0};
    float total = 0;
    for (int a = 0; a < PEGS; a++) {
        for (int b = 0; b < PEGS; b++) {
            float share = from_half(shares[a][b]);
            if (share <= least) continue;
            if (tally) tally_pegs(tally, a, b, share);
            sum += share * after_the_play(likely, a, b);
            total += share;
        }
    }
    return sum / total;
}

static Outcome outcome_of(int keep, const Unseen *unseen, Shows shows, int heels, Tally *tally) {
    static Likely likely;
    const Question *seat = desk.question;
    desk.my_need = seat->my_need - (seat->role ? heels : 0);
    desk.their_need = seat->their_need - (seat->role ? 0 : heels);
    if (MIN(desk.my_need, desk.their_need) <= 0)
        return game_over(seat->role, MAX(desk.my_need, desk.their_need));
    list_likely(shows, &likely);
    // His heels is rare, so its rarer pegging need not be counted.
    desk.grain = seat->grain * (heels ? 8 : 1);
    if (!desk.alike && (heels || !seat->searching))
        return through_the_play(keep, &likely, heels ? 1e-3f : 0, tally);
    for (int a = 0; a < MIN(desk.my_need, LEAF_MINE); a++)
        for (int b = 0; b < MIN(desk.their_need, LEAF_THEIRS); b++)
            desk.leaf[a][b] = after_the_play(&likely, a, b);
    return value_keep(keep, unseen->ranks, tally).outcome;
}

static Outcome over_the_cut(int keep, const Unseen *unseen, Shows shows[2], Tally *tally) {
    float jack_cut = (float)unseen->ranks[JACK] / STARTERS;
    Outcome outcome = (1 - jack_cut) * outcome_of(keep, unseen, shows[0], 0, tally);
    if (jack_cut > 0) outcome += jack_cut * outcome_of(keep, unseen, shows[1], 2, NULL);
    return outcome;
}

// A chance that is all but certain says little of the other tosses', so its odds are held in.
static float odds_of(float chance) { return (chance + 0.01f) / (1.01f - chance); }

static bool is_flush(const uint8_t *kept) {
    int suit = kept[0] % 4;
    return kept[1] % 4 == suit && kept[2] % 4 == suit && kept[3] % 4 == suit;
}

// The best split that keeps no flush, as a solution knows none. With six of a suit, the first.
static int best_without_a_flush(const TossWorth worths[SPLITS], uint8_t splits[SPLITS][6]) {
    int best = 0;
    for (int split = 1; split < SPLITS; split++) {
        if (is_flush(splits[split])) continue;
        if (is_flush(splits[best]) || worths[split].outcome[0] > worths[best].outcome[0])
            best = split;
    }
    return best;
}

// Tosses are ranked with this seat playing better than the picture, but the opponent will too. So
// the best is valued again with both seats alike: as solved, or else by playing it out. Every
// toss's odds move as its odds do. Returns what they were divided by.
static float check_best(TossWorth worths[SPLITS], uint8_t splits[SPLITS][6], const Unseen *unseen,
                        Shows shows[SPLITS][2]) {
    int best = best_without_a_flush(worths, splits), keep = hand_of(splits[best], 4);
    float fair;
    if (is_flush(splits[best]) || !solved_chance(keep, &fair)) {
        desk.alike = true;
        fair = over_the_cut(keep, unseen, shows[best], NULL)[0];
    }
    float edge = odds_of(worths[best].outcome[0]) / odds_of(fair);
    for (int split = 0; split < SPLITS; split++) {
        float win = worths[split].outcome[0];
        worths[split].outcome[0] = win / (win + edge * (1 - win));
    }
    return edge;
}

// Any `courses` leave his heels out.
void value_tosses(TossWorth worths[SPLITS], Courses *courses) {
    static Shows shows[SPLITS][2]; // Without his heels, and with.
    const Question *seat = desk.question;
    Unseen unseen = unseen_cards();
    uint8_t splits[SPLITS][6];
    double theirs[RANKS][TOTALS] = {{0}};
    split_six(seat->cards, splits);
    suppose_keeps(desk.my_need, desk.their_need);
    if (seat->board) their_hands(&unseen, theirs);
    CLEAR(shows);
    __builtin_memset(worths, 0, SPLITS * sizeof *worths);

    for (int rank = 0; rank < RANKS; rank++) {
        Starters starters = {{0}, 0};
        for (int card = 4 * rank; card < 4 * rank + 4; card++)
            if (unseen.cards[card]) starters.cards[starters.count++] = card;
        if (!starters.count) continue;
        double chance = (double)starters.count / STARTERS, weights[TOSSES];
        unseen.ranks[rank]--;
        toss_weights(unseen.ranks, weights);
        unseen.ranks[rank]++;
        for (int points = 0; courses && points < TOTALS; points++)
            courses->their_hand[points] += chance * theirs[rank][points];
        for (int split = 0; split < SPLITS; split++) {
            double mine[TOTALS] = {0}, crib[SHOWS];
            crib_odds(weights, splits[split] + 4, &starters, &unseen, crib);
            for (int points = 0; points < TOTALS; points++)
                worths[split].crib += points * crib[points] * chance;
            for (int at = 0; at < starters.count; at++) {
                int points = hand_points(splits[split], 4, starters.cards[at]);
                mine[points] += 1.0 / starters.count;
                worths[split].hand += points;
            }
            if (seat->board)
                add_shows(shows[split][rank == JACK], chance, seat->role ? theirs[rank] : mine,
                          seat->role ? mine : theirs[rank], crib);
        }
    }

    for (int split = 0; split < SPLITS; split++) {
        TossWorth *worth = &worths[split];
        int keep = hand_of(splits[split], 4);
        worth->hand /= STARTERS;
        worth->pegging = net_pegging(seat->role, keep);
        if (!seat->board) continue;
        Tally *tally = courses ? &courses->tallies[split] : NULL;
        worth->outcome = over_the_cut(keep, &unseen, shows[split], tally);
    }
    float edge = seat->checking ? check_best(worths, splits, &unseen, shows) : 1;
    if (courses) courses->edge = edge;
}
