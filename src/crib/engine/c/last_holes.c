// The solved tosses and plays of the last holes. training/last_holes.py writes them.

#include "engine.h"

enum { LAST_HOLES = 5, LIKING_STEPS = 4, APPEAL_STEPS = 2 };

// So that no keep is ruled out, each is this readily kept at least.
static const double ODD_LIKING = 0.005;

// Each table is by pone's need and the dealer's, and then by role and keep. The books follow.
typedef struct {
    uint32_t book_at[LAST_HOLES][LAST_HOLES];
    int8_t liking[LAST_HOLES][LAST_HOLES][2][KEEPS];  // Each LIKING_STEPS doubles it.
    int8_t appeal[LAST_HOLES][LAST_HOLES][2][KEEPS];  // Each APPEAL_STEPS doubles a toss's odds.
    uint8_t chance[LAST_HOLES][LAST_HOLES][2][KEEPS]; // Of winning, in 255ths.
} Solutions;

static const Solutions *solutions;
static double likings[256];

void open_last_holes(const void *bytes) {
    solutions = bytes;
    for (int step = -128; step < 128; step++)
        likings[step + 128] = ODD_LIKING + exponential(logarithm(2) * step / LIKING_STEPS);
}

// Whether the question is to go by a solution at these needs. If so, says which.
static bool is_solved(int my_need, int their_need, int *pone, int *dealer) {
    const Question *seat = desk.question;
    *pone = (seat->role ? their_need : my_need) - 1;
    *dealer = (seat->role ? my_need : their_need) - 1;
    return solutions && seat->solved && MAX(my_need, their_need) <= LAST_HOLES;
}

// The book for a play that begins at these needs, or NULL.
const void *solved_play(int my_need, int their_need) {
    int pone, dealer;
    if (!is_solved(my_need, their_need, &pone, &dealer)) return NULL;
    return (const uint8_t *)solutions + solutions->book_at[pone][dealer];
}

// The opponent's keeps at these needs, as steps for `solved_liking`, or NULL.
const int8_t *solved_keeps(int my_need, int their_need) {
    int pone, dealer;
    if (!is_solved(my_need, their_need, &pone, &dealer)) return NULL;
    return solutions->liking[pone][dealer][1 - desk.question->role];
}

double solved_liking(int step) { return likings[step + 128]; }

// Give the seat's chance of winning with a keep. Returns whether the toss is solved.
bool solved_chance(int keep, float *chance) {
    const Question *seat = desk.question;
    int pone, dealer;
    if (!is_solved(seat->my_need, seat->their_need, &pone, &dealer)) return false;
    *chance = solutions->chance[pone][dealer][seat->role][keep - FIRST_KEEP] / (float)UINT8_MAX;
    return true;
}

// Fill in the odds of each toss from the seat's cards, if the toss is solved.
void solved_tosses(double odds[SPLITS]) {
    int pone, dealer;
    if (!is_solved(desk.my_need, desk.their_need, &pone, &dealer)) return;
    const int8_t *appeal = solutions->appeal[pone][dealer][desk.question->role];
    uint8_t splits[SPLITS][6];
    split_six(desk.question->cards, splits);
    for (int split = 0; split < SPLITS; split++) {
        int step = appeal[hand_of(splits[split], 4) - FIRST_KEEP];
        odds[split] = exponential(logarithm(2) * (step - INT8_MAX) / APPEAL_STEPS);
    }
}
