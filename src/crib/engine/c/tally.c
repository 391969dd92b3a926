// Writing down how the play goes, for the table of pegging and for the coach's reasons.

#include "engine.h"

// A card that pegs twice over is put down to its pair or its run.
int pegs_for(const Pile *pile, int rank, int points) {
    if (!points) return FOR_NOTHING;
    if (rank == NO_CARD) return FOR_THE_GO;
    int count = pile->count + value_of(rank);
    if (rank == pile->top) return FOR_A_PAIR;
    return points > 2 ? FOR_A_RUN : count == 15 ? FOR_15 : FOR_31;
}

void tally_card(Tally *tally, const Position *before, const Position *after, int rank,
                float chance) {
    bool theirs = before->turn == THEM;
    int points = after->mine + after->theirs - before->mine - before->theirs;
    int held = theirs ? before->held : hands[before->hand].held;
    int way = pegs_for(&tables->piles[before->pile], rank, points);
    tally->cards[theirs][held][rank][way].chance += chance;
    tally->cards[theirs][held][rank][way].points += chance * points;
}

void tally_pegs(Tally *tally, int mine, int theirs, float chance) {
    mine = MIN(mine, desk.my_need);
    theirs = MIN(theirs, desk.their_need);
    tally->pegs[MIN(mine, PEGS - 1)][MIN(theirs, PEGS - 1)] += chance;
}
