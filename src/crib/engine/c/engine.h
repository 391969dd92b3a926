// What the engine's files share. docs/engine.md says how it works and how it is called.
//
// A rank runs from 0 for an ace to 12 for a king, and a card is 4 × rank + suit. A hand is up to
// four ranks, and goes by its number. A role is 0 for pone and 1 for the dealer.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RANKS = 13,
    EVERY_RANK = (1 << RANKS) - 1,
    ROW = 16, // The ranks, padded to a whole vector.
    NO_CARD = RANKS,
    JACK = 10,
    PACK = 52,
    MAX_COUNT = 31,
    TARGET = 121,
    SEATS = 4,
    HANDS = 2380,
    FIRST_TOSS = 14,
    TOSSES = 91,
    FIRST_KEEP = 560,
    KEEPS = 1820,
    SPLITS = 15, // Ways to keep four of six.
    PEGS = 16,   // The table of pegging takes 15 points or more for 15.
    SHOWS = 64,  // More than a hand and a crib can total.
    REACH = 256, // More than any score and a deal's points together.
    LEAF_MINE = 32,
    LEAF_THEIRS = 64,
    TOTALS = 36, // No hand or crib reaches this.
    SITUATIONS = 113,
};

// What draws a player to a card. habits.py describes each.
enum {
    POINTS,
    WINS,
    PAIRS,
    TOUCHES,
    RISK = 5,
    BLOCKS,
    COMEBACK,
    FOLLOWS,
    TWIN,
    ANSWERS = 12,
    SHUTS,
    STUCK,
    EXPOSES,
    BOOK,
    SCORE,
    COUNT,
    LEAD = COUNT + 32,
    RANK = LEAD + RANKS,
    HABITS = RANK + RANKS,
};

typedef enum { NOBODY, ME, THEM } Who;
typedef uint16_t Half; // A float of 16 bits that is not negative.
typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint8_t Bytes __attribute__((vector_size(ROW), aligned(1), may_alias));

// The chances that I win, skunk them, and am skunked. Then my double skunks, less theirs.
typedef Four Outcome;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define INLINE static inline __attribute__((always_inline))
#define CLEAR(array) __builtin_memset(array, 0, sizeof(array))
// A failure stops the call with a trap, which reaches Python as an error.
#define REQUIRE(truth) ((truth) ? (void)0 : __builtin_trap())

// The cards of a count. Piles that would score alike from here on are one. Pile 0 is empty.
typedef struct {
    uint16_t next[RANKS];
    uint8_t count, top;
    uint8_t points[ROW];   // What each rank pegs on it, the go aside.
    uint8_t comeback[ROW]; // What each rank would peg, summed over the replies that score.
    uint8_t answers[ROW];  // After how many ranks in reply each rank would score.
} Pile;

// As tables.py describes them.
typedef struct {
    double habits[HABITS];
    double liking[2][HANDS];
    Outcome outcomes[TARGET][TARGET];
    float shifts[SITUATIONS][2][HABITS];
    Half tilt[2][TOSSES][RANKS][TOSSES];
    Half pegging[2][KEEPS][PEGS][PEGS];
    uint8_t situation[TARGET + 1][TARGET + 1];
    int8_t favour[SITUATIONS][2][HANDS];
    uint8_t show[HANDS][RANKS];
    Pile piles[];
} Tables;

typedef struct {
    uint8_t held, jacks;
    uint8_t ranks[4]; // Lowest first, and then NO_CARD.
    uint16_t bits;    // One for each rank that it has.
    uint16_t less[RANKS], more[RANKS];
} Hand;

// All that one seat can see, and what it supposes of the other.
typedef struct {
    double liking[HANDS];
    double grain;    // Lines less likely than this are sampled.
    double by_habit; // In lines less likely than this, I play my first thought.
    float habits[HABITS];
    float stakes[4]; // What each part of an outcome is worth.
    float seldom;    // They make a keep less than half as often, if its liking is below this.
    int16_t my_need, their_need;
    uint8_t role, board, inference;
    uint8_t searching; // Whether a toss searches the play, or goes by the table of pegging.
    uint8_t checking;  // Whether the best toss is valued again, with both seats alike.
    uint8_t solved;    // Whether to go by the solution, if the deal began in the last holes.
    uint8_t cards[6];  // In the play, the four kept and then the two tossed.
    uint8_t starter;   // PACK until it is cut.
    uint8_t count, plays;
    uint8_t played[8], by_them[8];
} Question;

// Cards that the opponent may still hold, and what their whole hand would count.
typedef struct {
    double weight;
    float show;
    uint16_t hand;
} Guess;

// A place in the book: for each role, what it would play there and where that leads.
typedef struct {
    uint32_t forks[2];
} Slot;

typedef struct {
    bool cards[PACK];
    int ranks[RANKS];
} Unseen;

// The play as it stands.
typedef struct {
    Slot slot;
    int pile;
    int hand, held;   // My cards, and how many they have.
    Who turn, last;   // `last` played the last card.
    int mine, theirs; // Points pegged since the search began.
} Position;

typedef struct {
    Outcome outcome;
    float points;
} Worth;

// What a card pegs for. A go is written as NO_CARD.
enum { FOR_NOTHING, FOR_15, FOR_31, FOR_A_PAIR, FOR_A_RUN, FOR_THE_GO, WAYS_TO_PEG };

// How the play goes, if I play my best.
typedef struct {
    float pegs[PEGS][PEGS]; // The chance of each pair of totals, mine first.
    struct {
        float chance, points;
    } cards[SEATS][5][RANKS + 1][WAYS_TO_PEG]; // By seats to my left, and cards that were held.
} Tally;

// One question's workspace.
typedef struct {
    const Question *question;
    int my_need, their_need;
    double grain;
    bool solved; // Whether the book is one of the last holes, which is followed to the letter.
    bool alike;  // Whether both seats play by their habits, and neither slips.
    uint8_t face_down[ROW];
    int counts_out; // With this many pegs my hand goes out, before theirs is counted.
    Outcome leaf[LEAF_MINE][LEAF_THEIRS]; // By my pegs, and their pegs and show.
    Worth by_rank[RANKS];                 // The worth of each card at the top of the search.
    Guess guesses[1 << 17];
} Desk;

extern const Tables *tables;
extern Desk desk;

static inline int value_of(int rank) { return MIN(rank + 1, 10); }
// The sum of a row of ranks. It never reaches 256.
static inline int sum_of(Bytes bytes) {
    typedef uint64_t Halves __attribute__((vector_size(ROW)));
    return (((Halves)bytes)[0] + ((Halves)bytes)[1]) * 0x0101010101010101 >> 56;
}
static inline float from_half(Half half) {
    union {
        uint32_t bits;
        float number;
    } wide = {(uint32_t)half << 13};
    return wide.number * 0x1p112f;
}

// maths.c
double exponential(double x);
double logarithm(double x);

// hands.c
extern Hand hands[HANDS];
extern const int FIRST[6];
void number_hands(void);
int hand_of(const uint8_t *cards, int count);
int joined(int hand, int other);
int fitting(const Hand *hand, const Pile *pile);
bool repeats(const Hand *hand, int at);
bool all_different(int keep);
double ways(int hand, const int *unseen);

// book.c
enum { STEPS = 14 };
void open_book(const uint8_t *bytes);
void choose_book(int my_need, int their_need);
Slot first_slot(void);
Slot slot_after(Slot slot, int role, int rank);
const uint8_t *marks_at(Slot slot, int role);
void book_steps(const uint8_t *marks, int hand, int held, int steps[4]);

// last_holes.c
void open_last_holes(const void *bytes);
const void *solved_play(int my_need, int their_need);
const int8_t *solved_keeps(int my_need, int their_need);
double solved_liking(int step);
bool solved_chance(int keep, float *chance);
void solved_tosses(double odds[SPLITS]);

// situations.c
void prepare_situations(void);
void suppose_habits(int role, const float *habits);
const float *habits_at(int role, int need, int others_need);
void suppose_keeps(int my_need, int their_need);
double liking_for(int hand);

// policy.c
typedef struct {
    const Pile *pile;
    const uint8_t *marks;
    const float *habits;
    unsigned outs; // A bit for each rank that pegs out.
    float blocks, comeback, answers;
    float stuck[11]; // What it costs to be stuck after any reply of up to this value.
    float appeal[RANKS], twin[RANKS];
} Outlook;
void prepare_policy(void);
void size_up(Outlook *outlook, unsigned ranks, int role, int others_cards, int need,
             int others_need);
void appeals_of(const Outlook *outlook, int hand, float appeals[4]);
void weigh_choices(const Outlook *outlook, int hand, int fit, double odds[4]);

// belief.c
typedef struct {
    Position position;
    int played; // Their cards so far, as a hand.
    int passed; // The most room that there was when they could not play.
    struct {
        Position before;
        int rank;
    } moves[8];
} Story;
Unseen unseen_cards(void);
void retell(Story *story);
int guess_hands(const int *unseen, int played, int passed);
int infer(const Story *story, const Unseen *unseen);

// tally.c
int pegs_for(const Pile *pile, int rank, int points);
void tally_card(Tally *tally, const Position *before, const Position *after, int rank,
                float chance);
void tally_pegs(Tally *tally, int mine, int theirs, float chance);

// search.c
Worth search_from(Position position, int guesses, bool each_card, Tally *tallies);

// shows.c
extern const double FLUSH_KEPT;
extern Outcome after_the_deal[2][REACH][REACH];
typedef struct {
    uint8_t cards[4];
    int count;
} Starters;
Outcome game_over(bool won, int short_by);
void prepare_shows(void);
int hand_points(const uint8_t *kept, int count, int starter);
double nobs_a_jack(const Unseen *unseen, int starter);
void toss_weights(const int *unseen, double weights[TOSSES]);
void crib_odds(const double *weights, const uint8_t *toss, const Starters *starters,
               const Unseen *unseen, double odds[SHOWS]);

// play.c
typedef struct {
    double book[RANKS], odds[RANKS];
    float features[RANKS][HABITS];
} HabitsShown;
int prepare_play(Story *story);
Worth value_keep(int keep, const int *unseen, Tally *tally);
void show_habits(HabitsShown *shown, bool in_full);

// toss.c
typedef struct {
    double hand, crib, pegging;
    Outcome outcome;
} TossWorth;
typedef struct {
    Tally tallies[SPLITS]; // For each toss, or each rank.
    float their_hand[SHOWS];
    float edge; // What the odds of winning were divided by, once the best toss was checked.
} Courses;
void split_six(const uint8_t *six, uint8_t splits[SPLITS][6]);
double net_pegging(int role, int keep);
void value_tosses(TossWorth worths[SPLITS], Courses *courses);

// keeps.c
enum { SIXES = 18395, LEANINGS = 7, TOSS_HABITS = 3 + 2 * LEANINGS };
typedef struct {
    double liking[2][HANDS];
    float odds[2][SIXES][SPLITS];
} Keeps;
void show_toss_habits(float features[SPLITS][TOSS_HABITS]);
void foresee_keeps(const double *weights, Keeps *keeps);

// sampling.c
enum { FIRST_SAMPLING_KIND = 32 };
size_t reply_by_sampling(int kind, const void *question, size_t size, void *answer);

// fit.c
size_t fit(const void *evidence, size_t size, double *weights);
