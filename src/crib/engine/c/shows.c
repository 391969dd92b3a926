// What the hands and the crib may count, and what the scores that they lead to are worth.

#include "engine.h"

// How often a sound player's four different ranks are a flush: about twice as often as dealt.
const double FLUSH_KEPT = 0.03;

// [role][my score][their score], once all of a deal's points are counted. If pone is out, the
// dealer's hand and crib are never counted, so must not be in the score.
Outcome after_the_deal[2][REACH][REACH];

static uint16_t cribs[TOSSES][TOSSES];

// The loser is `short_by` so many holes.
Outcome game_over(bool won, int short_by) {
    enum { SKUNK = 31, DOUBLE_SKUNK = 61 };
    float skunk = short_by >= SKUNK, twice = short_by >= DOUBLE_SKUNK;
    return won ? (Outcome){1, skunk, 0, twice} : (Outcome){0, 0, skunk, -twice};
}

void prepare_shows(void) {
    for (int pone = 0; pone < REACH; pone++) {
        for (int dealer = 0; dealer < REACH; dealer++) {
            Outcome pones = pone >= TARGET     ? game_over(true, TARGET - dealer)
                            : dealer >= TARGET ? game_over(false, TARGET - pone)
                                               : tables->outcomes[pone][dealer]; // Pone deals next.
            after_the_deal[0][pone][dealer] = pones;
            after_the_deal[1][dealer][pone] =
                (Outcome){1 - pones[0], pones[2], pones[1], -pones[3]};
        }
    }
    for (int mine = 0; mine < TOSSES; mine++)
        for (int theirs = 0; theirs < TOSSES; theirs++)
            cribs[mine][theirs] = joined(FIRST_TOSS + mine, FIRST_TOSS + theirs);
}

static int nobs_of(int starter) { return 4 * JACK + starter % 4; }

int hand_points(const uint8_t *kept, int count, int starter) {
    int points = tables->show[hand_of(kept, count)][starter / 4], suited = 0;
    for (int at = 0; at < count; at++) {
        points += kept[at] == nobs_of(starter);
        suited += kept[at] % 4 == kept[0] % 4;
    }
    return suited < count ? points : points + count + (starter % 4 == kept[0] % 4);
}

// The chance that any one unseen jack is his nobs.
double nobs_a_jack(const Unseen *unseen, int starter) {
    bool possible = starter / 4 != JACK && unseen->cards[nobs_of(starter)];
    return possible ? 1.0 / unseen->ranks[JACK] : 0;
}

// How often each pair of ranks is the opponent's toss.
void toss_weights(const int *unseen, double weights[TOSSES]) {
    for (int toss = 0; toss < TOSSES; toss++)
        weights[toss] = ways(FIRST_TOSS + toss, unseen) * liking_for(FIRST_TOSS + toss);
}

static double flush_chance(const uint8_t *toss, int starter, const Unseen *unseen) {
    if (toss[0] % 4 != starter % 4 || toss[1] % 4 != starter % 4) return 0;
    int suited = 0, left = 0;
    for (int card = 0; card < PACK; card++) {
        if (!unseen->cards[card] || card == starter) continue;
        left++;
        suited += card % 4 == starter % 4;
    }
    return (double)(suited * (suited - 1)) / (left * (left - 1));
}

// The chance of each total in the crib, for starters of one rank that are equally likely.
void crib_odds(const double *weights, const uint8_t *toss, const Starters *starters,
               const Unseen *unseen, double odds[SHOWS]) {
    enum { FLUSH = 5, MOST = 29 + 1 + FLUSH };
    double my_nobs = 0, their_nobs = 0, flush = 0, total = 0, share = 1.0 / starters->count;
    for (int at = 0; at < starters->count; at++) {
        int starter = starters->cards[at];
        my_nobs += share * (toss[0] == nobs_of(starter) || toss[1] == nobs_of(starter));
        their_nobs += share * nobs_a_jack(unseen, starter);
        flush += share * flush_chance(toss, starter, unseen);
    }
    int mine = hand_of(toss, 2) - FIRST_TOSS, rank = starters->cards[0] / 4;
    const Half *tilt = tables->tilt[1 - desk.question->role][mine][rank];
    __builtin_memset(odds, 0, SHOWS * sizeof *odds);
    for (int theirs = 0; theirs < TOSSES; theirs++) {
        double weight = weights[theirs] * from_half(tilt[theirs]);
        double nobs = my_nobs + their_nobs * hands[FIRST_TOSS + theirs].jacks;
        int points = tables->show[cribs[mine][theirs]][rank];
        total += weight;
        odds[points] += weight * (1 - MIN(nobs, 1));
        odds[points + 1] += weight * MIN(nobs, 1);
    }
    double plain = (1 - flush) / total, flushed = flush / total;
    for (int points = MOST; points >= 0; points--)
        odds[points] =
            odds[points] * plain + (points >= FLUSH ? odds[points - FLUSH] * flushed : 0);
}
