// All that can be called from outside: bytes go in, and bytes come out.
//
// The caller writes a question where `reserve` says, puts its kind and size in the `mailbox`, and
// calls `ask`. The mailbox then has the answer and its size. One call runs at a time, and after a
// trap the instance must be thrown away.

#include "engine.h"

#define EXPORT __attribute__((visibility("default")))

// interface.py says what each takes and gives.
typedef enum {
    LOAD_TABLES,
    LOAD_BOOK,
    TOSSES_WORTH,
    PLAYS_WORTH,
    HOLDINGS,
    LEAF,
    ODDS,
    PLAY_HABITS_SHOWN,
    TOSS_HABITS_SHOWN,
    TALLY,
    LIKING,
    SPLIT_ODDS,
    FIT,
    COURSES,
    LOAD_LAST_HOLES,
    SOLVED_ODDS,
} Kind;

const Tables *tables;
Desk desk;

static uint8_t *inbox;
static size_t room;

static struct {
    uint32_t kind, size;
    union {
        TossWorth tosses[SPLITS];
        HabitsShown habits;
        float toss_habits[SPLITS][TOSS_HABITS];
        Keeps keeps;
        Courses courses;
        double weights[HABITS];
        double odds[SPLITS];
    } answer;
} box;

EXPORT void *reserve(size_t size) {
    if (size <= room) return inbox;
#ifdef __wasm__
    // Memory cannot be given back, so a growing question must not need more each time.
    enum { PAGE = 1 << 16 };
    size_t pages = MAX(size, 2 * room) / PAGE + 1, first = __builtin_wasm_memory_grow(0, pages);
    REQUIRE(first != SIZE_MAX);
    room = pages * PAGE;
    return inbox = (uint8_t *)(first * PAGE);
#else
    room = size;
    return inbox = __builtin_realloc(inbox, size);
#endif
}

EXPORT void *mailbox(void) { return &box; }

static size_t give(const void *bytes, size_t size) {
    __builtin_memcpy(&box.answer, bytes, size);
    return size;
}

// Tables and books stay where they were written.
static const void *keep_inbox(void) {
    const void *kept = inbox;
    inbox = NULL;
    room = 0;
    return kept;
}

static void sit_down(size_t size) {
    enum { OUT_OF_REACH = 1000 };
    const Question *seat = desk.question = (const void *)inbox;
    REQUIRE(size == sizeof *seat && seat->role < 2 && seat->plays < 8 && seat->starter <= PACK);
    REQUIRE(MIN(seat->my_need, seat->their_need) > 0);
    REQUIRE(!seat->board || MAX(seat->my_need, seat->their_need) <= TARGET);
    for (int at = 0; at < 6; at++) REQUIRE(seat->cards[at] < PACK);
    for (int at = 0; at < seat->plays; at++) REQUIRE(seat->played[at] < PACK);
    suppose_habits(1 - seat->role, seat->habits);
    desk.counts_out = OUT_OF_REACH;
    desk.my_need = seat->board ? seat->my_need : OUT_OF_REACH;
    desk.their_need = seat->board ? seat->their_need : OUT_OF_REACH;
    desk.grain = seat->grain;
    desk.alike = false;
    choose_book(OUT_OF_REACH, OUT_OF_REACH);
    __builtin_memset(desk.face_down, 4, RANKS);
}

static size_t about_the_play(Kind kind) {
    REQUIRE(desk.question->starter < PACK);
    if (kind == ODDS || kind == PLAY_HABITS_SHOWN) {
        show_habits(&box.answer.habits, kind == PLAY_HABITS_SHOWN);
        return kind == ODDS ? offsetof(HabitsShown, features) : sizeof box.answer.habits;
    }
    Story story;
    int guesses = prepare_play(&story);
    if (kind == HOLDINGS || !guesses) return give(desk.guesses, guesses * sizeof(Guess));
    if (kind == LEAF) return give(desk.leaf, sizeof desk.leaf);
    search_from(story.position, guesses, true, kind == COURSES ? box.answer.courses.tallies : NULL);
    return kind == COURSES ? sizeof(Courses) : give(desk.by_rank, sizeof desk.by_rank);
}

// How the seat's first four cards peg, with nothing else seen.
static size_t tally(void) {
    int unseen[RANKS];
    for (int rank = 0; rank < RANKS; rank++) unseen[rank] = 4;
    for (int at = 0; at < 4; at++) unseen[desk.question->cards[at] / 4]--;
    Tally *written = box.answer.courses.tallies;
    __builtin_memset(written, 0, sizeof *written);
    CLEAR(desk.leaf);
    suppose_keeps(desk.my_need, desk.their_need);
    value_keep(hand_of(desk.question->cards, 4), unseen, written);
    return sizeof written->pegs;
}

static size_t courses(void) {
    TossWorth worths[SPLITS];
    __builtin_memset(&box.answer.courses, 0, sizeof(Courses));
    if (desk.question->starter < PACK) return about_the_play(COURSES);
    value_tosses(worths, &box.answer.courses);
    return sizeof(Courses);
}

static size_t solved_odds(void) {
    CLEAR(box.answer.odds);
    if (desk.question->starter == PACK) {
        solved_tosses(box.answer.odds);
        return sizeof box.answer.odds;
    }
    HabitsShown shown;
    show_habits(&shown, false);
    return desk.solved ? give(shown.book, sizeof shown.book) : sizeof shown.book;
}

// Returns the size of the answer.
static size_t reply(Kind kind, size_t size) {
    REQUIRE(size <= room && (kind == LOAD_TABLES) == !tables);
    if ((int)kind >= FIRST_SAMPLING_KIND) return reply_by_sampling(kind, inbox, size, &box.answer);
    switch (kind) {
    case LOAD_TABLES:
        REQUIRE(size > sizeof *tables);
        tables = keep_inbox();
        number_hands();
        prepare_situations();
        prepare_policy();
        prepare_shows();
        return 0;
    case LOAD_BOOK:
        open_book(keep_inbox());
        return 0;
    case LOAD_LAST_HOLES:
        open_last_holes(keep_inbox());
        return 0;
    case SOLVED_ODDS:
        sit_down(size);
        return solved_odds();
    case LIKING:
    case SPLIT_ODDS:
        REQUIRE(size == TOSS_HABITS * sizeof(double));
        foresee_keeps((const void *)inbox, &box.answer.keeps);
        return kind == LIKING ? sizeof box.answer.keeps.liking : sizeof box.answer.keeps;
    case FIT:
        return fit(inbox, size, box.answer.weights) * sizeof(double);
    case TOSSES_WORTH:
        sit_down(size);
        value_tosses(box.answer.tosses, NULL);
        return sizeof box.answer.tosses;
    case TOSS_HABITS_SHOWN:
        sit_down(size);
        show_toss_habits(box.answer.toss_habits);
        return sizeof box.answer.toss_habits;
    case COURSES:
        sit_down(size);
        return courses();
    case TALLY:
        sit_down(size);
        return tally();
    default:
        REQUIRE(kind <= PLAY_HABITS_SHOWN);
        sit_down(size);
        return about_the_play(kind);
    }
}

// It takes no arguments, since passing them from Python costs more than a late play does.
EXPORT void ask(void) { box.size = reply(box.kind, box.size); }
