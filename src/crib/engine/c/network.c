// Which card a player plays. A sound one goes by a small network, which self-play has taught what
// each card is worth to the end of the play. A plain one goes by this card and the next.

#include "sampling.h"

// Who is likely to play next in this count.
enum { A_RIVAL, MY_PARTNER, NO_ONE, FOLLOWERS };
enum { GAPS = 9, RISKS = 24, COMEBACKS = 20, ANSWER_COUNTS = 8, SUMS = 33, NEAR = 4 };

// Where each kind of feature begins. First are those that all the cards of a hand share.
enum {
    CARDS_HELD = 0,                               // [seats to my left][cards]
    RANK_PLAYED = CARDS_HELD + SEATS * 5,         // [seats to my left][rank]
    ROOM_PASSED = RANK_PLAYED + SEATS * RANKS,    // [seats to my left][room]
    ITS_RANK = ROOM_PASSED + SEATS * 10,          // [whether it leads][rank]
    ITS_COUNT = ITS_RANK + 2 * RANKS,             // [follower][count]
    ITS_GAP = ITS_COUNT + FOLLOWERS * 32,         // From the last card.
    ITS_POINTS = ITS_GAP + GAPS,                  // Up to 6.
    ITS_RISK = ITS_POINTS + 7,                    // [follower][their cards - 1][mean reply]
    LIKE_THEIRS = ITS_RISK + 2 * 4 * RISKS,       // [follower][would score][gap], of each played
    WHAT_IS_LEFT = LIKE_THEIRS + 2 * 2 * NEAR,    // The rest of the hand.
    OTHERS_SUM = WHAT_IS_LEFT + FIRST_KEEP,       // These are for each card that is left.
    OTHERS_GAP = OTHERS_SUM + SUMS,               // From this card.
    OTHERS_COMEBACK = OTHERS_GAP + GAPS,          // As in `Pile`.
    OTHERS_ANSWERS = OTHERS_COMEBACK + COMEBACKS, // Likewise.
    FEATURES_USED = OTHERS_ANSWERS + ANSWER_COUNTS,
};
_Static_assert((int)FEATURES_USED == (int)FEATURES, "the network has a row for each feature");

// A card that looks this many points worse is played 1/e as often.
static const float SOUND_DOUBT = 0.12f, PLAIN_DOUBT = 0.25f;
// Pegging out, in points.
static const float GAME = 10;

typedef int32_t Mask __attribute__((vector_size(16)));

typedef struct {
    int count;
    uint16_t numbers[32];
} Features;

// What follows from playing one rank.
typedef struct {
    const Pile *after;
    int rank, points, count;
    int next, follower;
    float reply; // What one of the next player's cards would peg, on average.
    float outs;  // The chance that it would peg them out.
} Prospect;

static inline Bytes unseen_from(const Deal *deal, const Hand *hand) {
    static const Bytes ALL_RANKS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 16, 16};
    Bytes unseen = *(const Bytes *)deal->face_down;
    for (int at = 0; at < 4; at++) unseen -= (Bytes)(ALL_RANKS == hand->ranks[at]) & 1;
    return unseen;
}

INLINE Prospect prospect_of(const Deal *deal, int rank, Bytes unseen) {
    static const Bytes VALUES = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10};
    const Pile *pile = &tables->piles[deal->pile];
    Prospect it = {&tables->piles[pile->next[rank]],
                   rank,
                   pile->points[rank],
                   pile->count + value_of(rank),
                   left_of(deal->turn),
                   NO_ONE,
                   0,
                   0};
    while (it.next != deal->turn &&
           (!deal->held[it.next] || deal->passed[it.next] >= MAX_COUNT - it.count))
        it.next = left_of(it.next);
    if (it.next == deal->turn) return it;
    it.follower = side_of(it.next) == side_of(deal->turn) ? MY_PARTNER : A_RIVAL;
    Bytes theirs = unseen & (Bytes)(VALUES > deal->passed[it.next]);
    Bytes replies = *(const Bytes *)it.after->points;
    float share = 1.0f / MAX(sum_of(theirs), 1);
    int need = deal->needs[side_of(it.next)];
    it.reply = share * sum_of(theirs * replies);
    if (need < PEGS && deal->out == NO_SIDE)
        it.outs = share * sum_of(theirs & (Bytes)(replies >= (uint8_t)need));
    return it;
}

static inline void note(Features *features, int number) {
    features->numbers[features->count++] = number;
}

static inline int gap_between(int rank, int other) { return MAX(MIN(rank - other, 4), -4) + 4; }

INLINE void describe_table(const Deal *deal, Features *features) {
    features->count = 0;
    for (int after = 0, seat = deal->turn; after < known.seats; after++, seat = left_of(seat)) {
        const Hand *played = &hands[deal->played[seat]];
        note(features, CARDS_HELD + after * 5 + deal->held[seat]);
        if (!after || !deal->held[seat]) continue;
        for (int at = 0; at < played->held; at++)
            note(features, RANK_PLAYED + after * RANKS + played->ranks[at]);
        if (deal->passed[seat]) note(features, ROOM_PASSED + after * 10 + deal->passed[seat]);
    }
}

INLINE void describe_card(const Deal *deal, int hand, const Prospect *it, Features *features) {
    int rest = hands[hand].less[it->rank];
    features->count = 0;
    note(features, ITS_RANK + !deal->pile * RANKS + it->rank);
    note(features, ITS_COUNT + it->follower * 32 + it->count);
    if (deal->pile) note(features, ITS_GAP + gap_between(it->rank, tables->piles[deal->pile].top));
    if (it->points) note(features, ITS_POINTS + MIN(it->points, 6));
    if (it->follower != NO_ONE) {
        const Hand *played = &hands[deal->played[it->next]];
        int risk = MIN((int)(it->reply * 16), RISKS - 1);
        note(features, ITS_RISK + (it->follower * 4 + deal->held[it->next] - 1) * RISKS + risk);
        for (int at = 0; at < played->held; at++) {
            int theirs = played->ranks[at], gap = MIN(__builtin_abs(theirs - it->rank), NEAR - 1);
            bool scores = it->after->points[theirs];
            note(features, LIKE_THEIRS + (it->follower * 2 + scores) * NEAR + gap);
        }
    }
    note(features, WHAT_IS_LEFT + rest);
    for (int at = 0; at < hands[rest].held; at++) {
        int other = hands[rest].ranks[at];
        note(features, OTHERS_SUM + MIN(it->count + value_of(other), SUMS - 1));
        note(features, OTHERS_GAP + gap_between(other, it->rank));
        note(features, OTHERS_COMEBACK + MIN(it->after->comeback[other], COMEBACKS - 1));
        note(features, OTHERS_ANSWERS + MIN(it->after->answers[other], ANSWER_COUNTS - 1));
    }
}

INLINE Row with_rows(Row sum, const Features *features) {
    for (int at = 0; at < features->count; at++)
        for (int lane = 0; lane < LANES; lane++)
            sum.lanes[lane] += known.network.rows[features->numbers[at]].lanes[lane];
    return sum;
}

// `value` where `test` is above zero, and zero elsewhere.
static inline Four where_active(Four test, Four value) { return (Four)((Mask)value & (test > 0)); }

INLINE float output_of(const Row *hidden) {
    Four sum = {0};
    for (int lane = 0; lane < LANES; lane++)
        sum += where_active(hidden->lanes[lane], hidden->lanes[lane]) *
               known.network.output.lanes[lane];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

// Weigh the cards that would fit from a hand, for the seat whose turn it is.
void weigh_cards(const Deal *deal, int hand, bool plain, Choices *choices) {
    int side = side_of(deal->turn), fit = fitting(&hands[hand], &tables->piles[deal->pile]);
    Bytes unseen = unseen_from(deal, &hands[hand]);
    Features features;
    Row table = {0};
    if (!plain) {
        describe_table(deal, &features);
        table = with_rows(table, &features);
    }
    choices->count = 0;
    for (int at = 0; at < fit; at++) {
        if (repeats(&hands[hand], at)) continue;
        Prospect it = prospect_of(deal, hands[hand].ranks[at], unseen);
        // At lowball nobody scores who need not.
        float threat = known.lowball ? 0 : stake(side, side_of(it.next)) * deal->held[it.next];
        float points = stake(side, side) * it.points, ending = threat * it.outs;
        if (plain) {
            points += threat * it.reply;
        } else {
            describe_card(deal, hand, &it, &features);
            Row hidden = with_rows(table, &features);
            points += output_of(&hidden);
        }
        if (deal->out == NO_SIDE && it.points >= deal->needs[side]) ending = 2 * stake(side, side);
        choices->ranks[choices->count] = it.rank;
        choices->points[choices->count] = points;
        choices->appeal[choices->count++] =
            (points + GAME * ending) * (plain ? 1 / PLAIN_DOUBT : 1 / SOUND_DOUBT);
    }
}

static void move_rows(const Features *features, const Row *step) {
    for (int at = 0; at < features->count; at++)
        for (int lane = 0; lane < LANES; lane++)
            known.network.rows[features->numbers[at]].lanes[lane] += step->lanes[lane];
}

// One step of gradient descent, towards what each choice came to beside the others.
void teach(const Deal *deal, const float *results, float rate) {
    int hand = deal->hands[deal->turn];
    Choices choices;
    weigh_cards(deal, hand, false, &choices);
    float mean_error = 0;
    for (int at = 0; at < choices.count; at++)
        mean_error += (results[at] - choices.points[at]) / choices.count;

    Features shared, own;
    describe_table(deal, &shared);
    Row table = with_rows((Row){0}, &shared), table_step = {0};
    for (int at = 0; at < choices.count; at++) {
        Prospect it = prospect_of(deal, choices.ranks[at], unseen_from(deal, &hands[hand]));
        describe_card(deal, hand, &it, &own);
        Row hidden = with_rows(table, &own), step;
        float size = rate * (results[at] - choices.points[at] - mean_error);
        for (int lane = 0; lane < LANES; lane++) {
            Four *output = &known.network.output.lanes[lane];
            step.lanes[lane] = where_active(hidden.lanes[lane], size * *output);
            table_step.lanes[lane] += step.lanes[lane];
            *output += where_active(hidden.lanes[lane], size * hidden.lanes[lane]);
        }
        move_rows(&own, &step);
    }
    move_rows(&shared, &table_step);
}
