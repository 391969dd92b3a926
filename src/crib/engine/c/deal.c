// The rules of a deal for two to four: whose turn it is, the go, and who is out first.

#include "sampling.h"

Deal new_deal(const int16_t *needs) {
    Deal deal = {.out = NO_SIDE, .last = known.seats - 1};
    __builtin_memset(deal.face_down, 4, RANKS);
    __builtin_memset(deal.held, cards_kept(), known.seats);
    __builtin_memcpy(deal.needs, needs, sizeof deal.needs);
    return deal;
}

// Move a seat's peg. Nothing after the winning point counts.
void score(Deal *deal, int seat, int points) {
    if (deal->out != NO_SIDE) return;
    if ((deal->needs[side_of(seat)] -= points) <= 0) deal->out = side_of(seat);
}

static void peg(Deal *deal, int seat, int points) {
    deal->pegged[side_of(seat)] += points;
    score(deal, seat, points);
}

void turn_up(Deal *deal, int starter) {
    deal->face_down[starter / 4]--;
    if (starter / 4 == JACK) score(deal, known.seats - 1, 2);
}

// The seat whose turn it is lays a card. The turn does not pass.
void lay(Deal *deal, int rank) {
    int seat = deal->last = deal->turn;
    peg(deal, seat, tables->piles[deal->pile].points[rank]);
    deal->pile = tables->piles[deal->pile].next[rank];
    deal->played[seat] = hands[deal->played[seat]].more[rank];
    deal->held[seat]--;
    deal->face_down[rank]--;
}

// The turn comes to a seat. Those before it could not play, and nor could anyone if the count
// ended.
void follow(Deal *deal, int seat, bool count_ended) {
    deal->turn = seat;
    if (!deal->pile) return;
    for (int other = left_of(deal->last); count_ended || other != seat; other = left_of(other)) {
        deal->passed[other] = MAX(deal->passed[other], room_on(deal->pile));
        if (other == deal->last) break;
    }
    if (count_ended) {
        peg(deal, deal->last, 1);
        deal->pile = 0;
    }
}

// The first seat after the last to play that has a card for this much room.
static int next_to_play(const Deal *deal, int room) {
    for (int seat = left_of(deal->last);; seat = left_of(seat)) {
        if (deal->held[seat] && value_of(hands[deal->hands[seat]].ranks[0]) <= room) return seat;
        if (seat == deal->last) return NO_SEAT;
    }
}

static void write_down(Tally *tally, const Deal *deal, int me, int rank, int points) {
    int seat = rank == NO_CARD ? deal->last : deal->turn;
    int way = pegs_for(&tables->piles[deal->pile], rank, points);
    int after = (seat - me + known.seats) % known.seats;
    tally->cards[after][deal->held[seat]][rank][way].chance++;
    tally->cards[after][deal->held[seat]][rank][way].points += points;
}

// Lay a card, and pass the turn on. Any tally is from my seat.
void play_card(Deal *deal, int rank, Tally *tally, int me) {
    if (tally && deal->out == NO_SIDE)
        write_down(tally, deal, me, rank, tables->piles[deal->pile].points[rank]);
    deal->hands[deal->turn] = hands[deal->hands[deal->turn]].less[rank];
    lay(deal, rank);
    int next = deal->pile ? next_to_play(deal, room_on(deal->pile)) : NO_SEAT;
    bool count_ended = next == NO_SEAT;
    if (count_ended && !known.one_count) next = next_to_play(deal, MAX_COUNT);
    if (count_ended && deal->pile && tally && deal->out == NO_SIDE)
        write_down(tally, deal, me, NO_CARD, 1);
    follow(deal, next, count_ended);
}

// The rank that is played next. Each seat goes by its own hand alone. I make no slips.
int card_played(const Deal *deal, const World *world, int me) {
    int seat = deal->turn, best = 0;
    const Hand *hand = &hands[deal->hands[seat]];
    int fit = fitting(hand, &tables->piles[deal->pile]);
    if (hand->ranks[0] == hand->ranks[fit - 1]) return hand->ranks[0];
    Choices choices;
    weigh_cards(deal, deal->hands[seat], world->plain[seat], &choices);
    for (int at = 0; at < choices.count; at++) {
        int choice = (seat * 5 + hand->held) * RANKS + choices.ranks[at];
        if (seat != me) choices.appeal[at] += whim(world->luck, choice);
        if (choices.appeal[at] > choices.appeal[best]) best = at;
    }
    return choices.ranks[best];
}

void play_out(Deal *deal, const World *world, int me, Tally *tally) {
    while (deal->turn != NO_SEAT) play_card(deal, card_played(deal, world, me), tally, me);
}

// What the play has been worth to a side.
float net_pegs(const Deal *deal, int side) {
    float net = 0;
    for (int scorer = 0; scorer < known.sides; scorer++)
        net += stake(side, scorer) * deal->pegged[scorer];
    return net;
}
