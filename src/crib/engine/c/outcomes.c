// What the scores are worth. With two sides the table has side 0's outcome for every pair of needs.
// With three it has each side's chance of winning, at some needs, and the rest are interpolated.

#include "sampling.h"

static Outcome for_side(Outcome stored, int side) {
    if (known.sides == 3) return (Outcome){stored[side]};
    return side ? (Outcome){1 - stored[0], stored[2], stored[1], -stored[3]} : stored;
}

// Interpolate along this side's axis and all after it. `row` is the place on those before.
static Outcome between_knots(const int16_t *needs, int side, int row) {
    if (side == known.sides) return known.outcomes[row];
    float place = known.place[needs[side]];
    int knot = (int)place;
    Outcome below = between_knots(needs, side + 1, row * known.knots + knot);
    if (place == knot) return below;
    Outcome above = between_knots(needs, side + 1, row * known.knots + knot + 1);
    return below + (place - knot) * (above - below);
}

Outcome before_the_deal(const int16_t *needs, int side) {
    return for_side(between_knots(needs, 0, 0), side);
}

Outcome after_the_show(const Deal *deal, int side) {
    if (deal->out != NO_SIDE) {
        bool won = (deal->out == side) != known.lowball;
        return known.sides == 3 ? (Outcome){won} : game_over(won, deal->needs[1 - deal->out]);
    }
    int16_t needs[SIDES]; // The deal passes to the left.
    for (int at = 0; at < known.sides; at++) needs[at] = deal->needs[(at + 1) % known.sides];
    return before_the_deal(needs, (side + known.sides - 1) % known.sides);
}
