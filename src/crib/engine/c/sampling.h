// What the files of the sampling evaluator share. It plays every table but the standard one.
//
// A seat goes by its place in the deal: 0 is on the dealer's left, and the dealer is last. A seat's
// side is its place modulo the number of sides, so the dealer's side is last too.

#pragma once

#include "engine.h"

enum {
    SIDES = 3,
    NO_SEAT = -1,
    NO_SIDE = -1,
    FAR_OFF = 1000, // A need that no deal can reach.
    CRIB_SIZE = 4,
    LANES = 8,       // A row of the network is this many vectors.
    FEATURES = 1088, // network.c lists them.
    MOST_OUTCOMES = 45 * 45 * 45,
};

typedef struct {
    Four lanes[LANES];
} Row;

// One hidden layer. Each feature that a card has adds its row.
typedef struct {
    Row rows[FEATURES], output;
} Network;

// What is known of one table, as knowledge.py describes it.
typedef struct {
    int32_t seats, sides, dealt, tossed, one_count, lowball, knots;
    float flush[SEATS];
    float liking[SEATS][HANDS];
    float pegging[SEATS][HANDS];
    Network network;
    float place[TARGET + 1];
    Outcome outcomes[MOST_OUTCOMES];
} Knowledge;

// All that one seat can see, and what it supposes of the others.
typedef struct {
    float stakes[4];      // What each part of an outcome is worth.
    float plain;          // The chance that a rival is a plain player, and not a sound one.
    float tolerance;      // How well the gap between two options should be known.
    int32_t fewest, most; // Worlds to draw, and plays to make in them.
    int16_t needs[SIDES];
    uint8_t seat, board;
    uint8_t cards[6]; // In the play, those kept and then those tossed.
    uint8_t starter;  // PACK until it is cut.
    uint8_t count, plays;
    uint8_t played[16], players[16];
} SeatView;

// A deal as it stands. All but `hands` is there for everyone to see.
typedef struct {
    uint8_t face_down[ROW];
    uint16_t hands[SEATS], played[SEATS];
    uint8_t held[SEATS];
    uint8_t passed[SEATS]; // The most room that there was when each could not play.
    uint16_t pile;
    int16_t turn, last;    // `turn` is NO_SEAT once the play is over.
    int16_t out;           // The side that reached the end first. The deal goes on even so.
    int16_t needs[SIDES];  // They stay as they were when a side went out.
    int16_t pegged[SIDES]; // In the play, from where the search began.
} Deal;

// One way that the hidden cards could lie.
typedef struct {
    uint16_t hands[SEATS]; // What the others still hold.
    uint8_t shows[SEATS];  // What their whole hands count.
    bool plain[SEATS];
    int starter;
    int crib, crib_nobs; // The crib, but for my toss.
    float flush_draw;    // The crib is a flush if its chance of that is more.
    uint32_t luck;       // It decides between cards that are close, alike for each option.
} World;

// The cards that a seat could play, one of each rank.
typedef struct {
    int count;
    uint8_t ranks[4];
    float points[4]; // What each is worth, but for a sum that is the same for all.
    float appeal[4]; // They are played by the softmax of this.
} Choices;

typedef struct {
    double points, hand, crib;
    Outcome outcome;
} OptionWorth;

extern Knowledge known;

static inline int side_of(int seat) { return seat < known.sides ? seat : seat - known.sides; }
static inline int left_of(int seat) { return seat + 1 < known.seats ? seat + 1 : 0; }
static inline int cards_kept(void) { return known.dealt - known.tossed; }
static inline int room_on(int pile) { return MAX_COUNT - tables->piles[pile].count; }

// What a point is worth to one side, if that other scores it.
static inline float stake(int side, int scorer) {
    float own = known.lowball ? -1 : 1;
    return side == scorer ? own : known.sides == 2 ? -own : -own / 2;
}

// dice.c
void seed_dice(const void *bytes, size_t size);
uint32_t roll(void);
float uniform(void);
void prepare_whims(void);
float whim(uint32_t luck, int choice);

// deal.c
Deal new_deal(const int16_t *needs);
void turn_up(Deal *deal, int starter);
void follow(Deal *deal, int seat, bool count_ended);
void lay(Deal *deal, int rank);
void play_card(Deal *deal, int rank, Tally *tally, int me);
int card_played(const Deal *deal, const World *world, int me);
void play_out(Deal *deal, const World *world, int me, Tally *tally);
void score(Deal *deal, int seat, int points);
float net_pegs(const Deal *deal, int side);

// outcomes.c
Outcome before_the_deal(const int16_t *needs, int side);
Outcome after_the_show(const Deal *deal, int side);

// network.c
void weigh_cards(const Deal *deal, int hand, bool plain, Choices *choices);
void teach(const Deal *deal, const float *results, float rate);

// worlds.c
Deal believe(const SeatView *view);
void believe_nothing(float plain);
bool draw_world(World *world, int starter, int keep, int me);
int list_holdings(int seat, Guess *guesses);
const Unseen *unseen_by_me(void);
void weigh_cribs(int me, double weights[HANDS]);

// options.c
int value_options(const SeatView *view, OptionWorth worths[SPLITS], Courses *courses);

// self_play.c
typedef struct {
    uint32_t seed, deals;
    float plain, rate;
} Practice;
typedef struct {
    uint8_t side, points;
} Scored;
enum { MOST_SCORED = 32, MOST_DEALS_SCORED = 20000 };
void learn_to_peg(const Practice *practice);
void peg_every_keep(const Practice *practice, float pegging[SEATS][HANDS]);
void score_deals(const Practice *practice, Scored scorings[][MOST_SCORED]);
