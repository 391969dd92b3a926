// The sampling evaluator's questions. interface.py says what each takes and gives.

#include "sampling.h"

typedef enum {
    LOAD_KNOWLEDGE = FIRST_SAMPLING_KIND,
    OPTIONS_WORTH,
    SAMPLED_COURSES,
    SAMPLED_HOLDINGS,
    BEFORE_THE_DEAL,
    LEARN_TO_PEG,
    PEG_EVERY_KEEP,
    SCORE_DEALS,
} Kind;

Knowledge known;

static void load_knowledge(const void *bytes, size_t size) {
    REQUIRE(size >= offsetof(Knowledge, outcomes) && size <= sizeof known);
    __builtin_memcpy(&known, bytes, size);
    REQUIRE(known.seats <= SEATS && known.sides <= SIDES && known.dealt <= 6);
    prepare_whims();
}

static void require_needs(const int16_t *needs) {
    for (int side = 0; side < known.sides; side++)
        REQUIRE(needs[side] > 0 && needs[side] <= TARGET);
}

static const SeatView *take_seat(const SeatView *view, size_t size) {
    REQUIRE(size == sizeof *view && view->seat < known.seats && view->starter <= PACK);
    REQUIRE(view->plays < known.seats * cards_kept() && view->fewest > 1);
    require_needs(view->needs);
    for (int at = 0; at < known.dealt; at++) REQUIRE(view->cards[at] < PACK);
    for (int at = 0; at < view->plays; at++)
        REQUIRE(view->played[at] < PACK && view->players[at] < known.seats);
    seed_dice(view, size);
    return view;
}

static size_t practise(Kind kind, const Practice *practice, void *answer) {
    if (kind == PEG_EVERY_KEEP) {
        peg_every_keep(practice, answer);
        return sizeof known.pegging;
    }
    if (kind == SCORE_DEALS) {
        score_deals(practice, answer);
        return practice->deals * MOST_SCORED * sizeof(Scored);
    }
    // The knowledge is left as it was loaded.
    static Network before;
    before = known.network;
    learn_to_peg(practice);
    __builtin_memcpy(answer, &known.network, sizeof known.network);
    known.network = before;
    return sizeof known.network;
}

// Returns the size of the answer.
size_t reply_by_sampling(int kind, const void *question, size_t size, void *answer) {
    OptionWorth worths[SPLITS];
    REQUIRE(kind == LOAD_KNOWLEDGE || known.seats);
    switch (kind) {
    case LOAD_KNOWLEDGE:
        load_knowledge(question, size);
        return 0;
    case OPTIONS_WORTH:
        return value_options(take_seat(question, size), answer, NULL) * sizeof(OptionWorth);
    case SAMPLED_COURSES:
        __builtin_memset(answer, 0, sizeof(Courses));
        return value_options(take_seat(question, size), worths, answer) ? sizeof(Courses) : 0;
    case SAMPLED_HOLDINGS:
        believe(take_seat(question, size));
        return list_holdings(left_of(((const SeatView *)question)->seat), answer) * sizeof(Guess);
    case BEFORE_THE_DEAL:
        REQUIRE(size == known.sides * sizeof(int16_t));
        require_needs(question);
        for (int side = 0; side < known.sides; side++)
            ((float *)answer)[side] = before_the_deal(question, side)[0];
        return known.sides * sizeof(float);
    default:
        REQUIRE(kind <= SCORE_DEALS && size == sizeof(Practice));
        return practise(kind, question, answer);
    }
}
