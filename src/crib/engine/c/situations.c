// How the score changes what a player keeps and plays. training/situations.py sorts the scores.

#include "engine.h"

enum { NO_SCORE, FAVOUR_STEPS = 4 }; // A favour of four steps doubles a hand's chance.

static float ratios[256], sound[HABITS];
static const float *usual[2];
static const int8_t *favour, *solved;
static float heed;

// Few situations come up in one search, so each is mixed when it is first wanted.
static bool mixed[SITUATIONS][2];
static float habits[SITUATIONS][2][HABITS];

void prepare_situations(void) {
    for (int habit = 0; habit < HABITS; habit++) sound[habit] = tables->habits[habit];
    for (int step = -128; step < 128; step++)
        ratios[step + 128] = exponential(logarithm(2) * step / FAVOUR_STEPS);
}

static int situation_of(int role, int need, int others_need) {
    if (!desk.question->board) return NO_SCORE;
    int pone = role ? others_need : need, dealer = role ? need : others_need;
    return tables->situation[MIN(pone, TARGET)][MIN(dealer, TARGET)];
}

// The other role is taken to be sound.
void suppose_habits(int role, const float *supposed) {
    usual[role] = supposed;
    usual[1 - role] = sound;
    CLEAR(mixed);
}

const float *habits_at(int role, int need, int others_need) {
    int situation = situation_of(role, need, others_need);
    float *here = habits[situation][role];
    for (int habit = 0; !mixed[situation][role] && habit < HABITS; habit++)
        here[habit] =
            usual[role][habit] + usual[role][SCORE] * tables->shifts[situation][role][habit];
    mixed[situation][role] = true;
    return here;
}

// The needs are those at the toss. A player who heeds the score in the play does so there too.
void suppose_keeps(int my_need, int their_need) {
    const Question *seat = desk.question;
    favour = tables->favour[situation_of(seat->role, my_need, their_need)][1 - seat->role];
    solved = seat->inference ? solved_keeps(my_need, their_need) : NULL;
    heed = seat->inference ? MAX(MIN(seat->habits[SCORE], 1), 0) : 0;
}

// How readily the opponent keeps four such cards, or tosses two.
double liking_for(int hand) {
    if (solved && hand >= FIRST_KEEP) return solved_liking(solved[hand - FIRST_KEEP]);
    double liking = desk.question->liking[hand] * (1 - heed + heed * ratios[favour[hand] + 128]);
    if (hand < FIRST_KEEP || desk.question->seldom == 0) return liking;
    return liking * liking / (liking + desk.question->seldom);
}
