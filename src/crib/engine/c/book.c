// The solved play, read where it lies. training/solver/packing.py writes it.
//
// It is a list of words, and then rows of marks. Word 0 is how many words there are, and words 1
// and 2 are the first slot. A fork is one role's turn at a slot, and is one word:
//   0            the book has nothing to say here, or ever after;
//   2 × row + 1  it has that row of marks, and nothing after it;
//   2 × word     that word is its row, and the next has a bit for each rank that could be played
//                and each role that could follow. A fork comes next for each bit that is set.
// Forks that are alike are stored once, and so are rows.

#include "engine.h"

static const uint32_t NO_BOOK[3];
static const uint32_t *for_points = NO_BOOK, *words = NO_BOOK;

void open_book(const uint8_t *bytes) { for_points = (const void *)bytes; }

// Turn to the book for a play that begins at these needs.
void choose_book(int my_need, int their_need) {
    const uint32_t *solved = solved_play(my_need, their_need);
    desk.solved = solved;
    words = solved ? solved : for_points;
}

Slot first_slot(void) { return (Slot){{words[1], words[2]}}; }

Slot slot_after(Slot slot, int role, int rank) {
    uint32_t fork = slot.forks[role];
    if (fork == 0 || fork % 2) return (Slot){{0, 0}};
    uint32_t bits = words[fork / 2 + 1], here = bits >> 2 * rank;
    const uint32_t *next = &words[fork / 2 + 2 + __builtin_popcount(bits & ((1u << 2 * rank) - 1))];
    return (Slot){{here & 1 ? next[0] : 0, here & 2 ? next[here & 1] : 0}};
}

const uint8_t *marks_at(Slot slot, int role) {
    uint32_t fork = slot.forks[role];
    uint32_t row = fork % 2 || fork == 0 ? fork / 2 : words[fork / 2];
    return row ? (const uint8_t *)(words + words[0]) + row : NULL;
}

// A hand has a mark for each card but its last: 1 + the chance, in STEPS, of that card or a lower
// one, or 0 if the hand is never there. Of two last cards it is never, half or always: two bits.
static int mark(const uint8_t *marks, int held, int at) {
    static const uint8_t OF_TWO[] = {0, 1, 1 + STEPS / 2, 1 + STEPS};
    return held == 2 ? OF_TWO[marks[at >> 2] >> 2 * (at & 3) & 3]
                     : marks[at >> 1] >> 4 * (at & 1) & 15;
}

// How often the book plays each of a hand's cards, in STEPS. All are 0 where it has nothing to say.
__attribute__((always_inline)) inline void book_steps(const uint8_t *marks, int hand, int held,
                                                      int steps[4]) {
    int first = (hand - FIRST[held]) * (held - 1), below = 1;
    bool there = marks && held > 1 && mark(marks, held, first);
    for (int at = 0; at < held; at++) {
        int up_to = !there ? 1 : at < held - 1 ? mark(marks, held, first + at) : STEPS + 1;
        steps[at] = up_to - below;
        below = up_to;
    }
}
