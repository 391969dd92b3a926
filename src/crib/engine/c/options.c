// The worth of each toss or card: its mean over many worlds, each played out to the end of the
// deal.
//
// Every option meets the same worlds, and one is chosen for them all, so no choice depends on a
// hidden card. What is known of an option's points without sampling serves as a control variate:
// where the worlds gave it more than that, its outcome is brought down by what points are worth.

#include "sampling.h"

// How far out the points that are known beforehand may be. They leave the score aside, so count for
// less when a side could peg out.
static const double DOUBT = 0.06, DOUBT_NEAR_THE_END = 0.4, WIN_A_POINT = 0.025;
enum { NEAR_THE_END = 10, FLUSH = 5, BATCH = 48, MOST_FAILURES = 2000 };

typedef struct {
    int rank;            // Of a card to play.
    int keep, toss;      // As hands.
    double expected;     // Its points, as known without sampling.
    uint8_t show[PACK];  // By starter.
    bool tossed_nobs[4]; // By suit.
    float crib_flush[4]; // The chance, by the starter's suit.
    double points;       // Sums over the worlds.
    Outcome outcome;
} Option;

// Sums of squares and products, about each world's mean over the options.
typedef struct {
    int worlds;
    double points, both, value;
    double points_by_outcome[4];
} Spread;

static Option options[SPLITS];
static int option_count;

static double crib_flush_chance(const uint8_t *toss, int suit, bool starter_is_unseen) {
    const Unseen *unseen = unseen_by_me();
    int suited = -starter_is_unseen, left = -starter_is_unseen;
    for (int card = 0; card < PACK; card++) {
        left += unseen->cards[card];
        suited += unseen->cards[card] && card % 4 == suit;
    }
    double chance = 1;
    for (int at = 0; at < CRIB_SIZE; at++)
        chance *= at < known.tossed ? toss[at] % 4 == suit : (double)suited-- / left--;
    return chance;
}

// `cards` are those kept, and then those tossed.
static Option *add_option(const SeatView *view, const uint8_t *cards) {
    const uint8_t *toss = cards + cards_kept();
    Option *option = &options[option_count++];
    *option = (Option){.keep = hand_of(cards, cards_kept()), .toss = hand_of(toss, known.tossed)};
    for (int starter = 0; starter < PACK; starter++)
        if (view->starter == PACK ? unseen_by_me()->cards[starter] : starter == view->starter)
            option->show[starter] = hand_points(cards, cards_kept(), starter);
    for (int suit = 0; suit < 4; suit++)
        option->crib_flush[suit] = crib_flush_chance(toss, suit, view->starter == PACK);
    for (int at = 0; at < known.tossed; at++)
        if (toss[at] / 4 == JACK) option->tossed_nobs[toss[at] % 4] = true;
    return option;
}

static double mean_crib(const Option *option, const double *weights) {
    const Unseen *unseen = unseen_by_me();
    int size = CRIB_SIZE - known.tossed, starters = PACK - known.dealt;
    double sum = 0, total = 0, extras = 0;
    for (int others = FIRST[size]; others < FIRST[size + 1]; others++) {
        const uint8_t *show = tables->show[joined(others, option->toss)];
        int points = 0;
        for (int rank = 0; rank < RANKS; rank++) points += unseen->ranks[rank] * show[rank];
        for (int at = 0; at < size; at++) points -= show[hands[others].ranks[at]];
        sum += weights[others] * ((double)points / (starters - size) + hands[others].jacks / 4.0);
        total += weights[others];
    }
    for (int starter = 0; starter < PACK; starter++)
        if (unseen->cards[starter])
            extras += option->tossed_nobs[starter % 4] + FLUSH * option->crib_flush[starter % 4];
    return sum / total + extras / starters;
}

static void add_toss(const SeatView *view, int first, int last, const double *cribs,
                     OptionWorth *worth) {
    uint8_t cards[6];
    int kept = 0, tossed = cards_kept(), side = side_of(view->seat), total = 0;
    for (int at = 0; at < known.dealt; at++)
        cards[at == first || at == last ? tossed++ : kept++] = view->cards[at];
    Option *option = add_option(view, cards);
    for (int starter = 0; starter < PACK; starter++) total += option->show[starter];
    worth->hand = (double)total / (PACK - known.dealt);
    worth->crib = mean_crib(option, cribs);
    option->expected = stake(side, side) * worth->hand +
                       stake(side, known.sides - 1) * worth->crib +
                       known.pegging[view->seat][option->keep];
}

// In the order of Python's `combinations`.
static void list_tosses(const SeatView *view, OptionWorth *worths) {
    static double cribs[HANDS];
    weigh_cribs(view->seat, cribs);
    for (int first = 0; first < known.dealt; first++) {
        if (known.tossed == 1) add_toss(view, first, first, cribs, &worths[option_count]);
        for (int last = first + 1; known.tossed == 2 && last < known.dealt; last++)
            add_toss(view, first, last, cribs, &worths[option_count]);
    }
}

// One for each rank, lowest first.
static void list_plays(const SeatView *view, Deal *deal) {
    int hand = hand_of(view->cards, cards_kept());
    for (int at = 0; at < view->plays; at++)
        if (view->players[at] == view->seat) hand = hands[hand].less[view->played[at] / 4];
    Choices choices;
    weigh_cards(deal, deal->hands[view->seat] = hand, false, &choices);
    for (int at = 0; at < choices.count; at++) {
        Option *option = add_option(view, view->cards);
        option->rank = choices.ranks[at];
        option->expected = choices.points[at];
    }
}

static int nearest_rival(const SeatView *view) {
    int rival = NO_SIDE;
    for (int side = 0; side < known.sides; side++)
        if (side != side_of(view->seat) && (rival < 0 || view->needs[side] < view->needs[rival]))
            rival = side;
    return rival;
}

static void tally_totals(const SeatView *view, const Deal *start, const Deal *end, Tally *tally) {
    int sides[2] = {side_of(view->seat), nearest_rival(view)}, pegs[2];
    for (int at = 0; at < 2; at++)
        pegs[at] = MIN(start->needs[sides[at]] - MAX(end->needs[sides[at]], 0), PEGS - 1);
    tally->pegs[pegs[0]][pegs[1]]++;
}

// Play one option out in one world. Its points leave out what no choice could change.
static Worth try_option(const SeatView *view, const Deal *start, const Option *option,
                        const World *world, Tally *tally) {
    int me = view->seat, side = side_of(me), starter = world->starter;
    bool tossing = view->starter == PACK;
    Deal deal = *start;
    for (int seat = 0; seat < known.seats; seat++)
        if (seat != me) deal.hands[seat] = world->hands[seat];
    if (tossing) {
        deal.hands[me] = option->keep;
        turn_up(&deal, starter);
    } else {
        play_card(&deal, option->rank, tally, me);
    }
    play_out(&deal, world, me, tally);
    if (tally) tally_totals(view, start, &deal, tally);

    int crib = tables->show[joined(world->crib, option->toss)][starter / 4] + world->crib_nobs;
    crib += option->tossed_nobs[starter % 4];
    crib += world->flush_draw < option->crib_flush[starter % 4] ? FLUSH : 0;
    Worth worth = {.points = net_pegs(&deal, side)};
    if (tossing)
        worth.points +=
            stake(side, side) * option->show[starter] + stake(side, known.sides - 1) * crib;
    if (!view->board) return worth;
    for (int seat = 0; seat < known.seats; seat++)
        score(&deal, seat, seat == me ? option->show[starter] : world->shows[seat]);
    score(&deal, known.seats - 1, crib);
    worth.outcome = after_the_show(&deal, side);
    return worth;
}

static double value_at_the_stakes(const SeatView *view, Worth worth) {
    Four parts = worth.outcome * *(const Four *)view->stakes;
    return view->board ? parts[0] + parts[1] + parts[2] + parts[3] : WIN_A_POINT * worth.points;
}

// Add to the spread how some worths differ from their mean, `times` over.
static void add_spread(Spread *spread, const SeatView *view, Worth *worths, double times) {
    Worth mean = {0};
    for (int at = 0; at < option_count; at++) {
        mean.points += worths[at].points / option_count;
        mean.outcome += worths[at].outcome / (float)option_count;
    }
    for (int at = 0; at < option_count; at++) {
        Worth off = {worths[at].outcome - mean.outcome, worths[at].points - mean.points};
        double value = value_at_the_stakes(view, off), points = off.points;
        spread->points += times * points * points;
        spread->both += times * points * value;
        spread->value += times * value * value;
        for (int part = 0; part < 4; part++)
            spread->points_by_outcome[part] += times * points * off.outcome[part];
    }
}

static void try_world(const SeatView *view, const Deal *start, const World *world, Spread *spread,
                      Courses *courses) {
    Worth worths[SPLITS];
    for (int at = 0; at < option_count; at++) {
        Tally *tally = courses ? &courses->tallies[at] : NULL;
        worths[at] = try_option(view, start, &options[at], world, tally);
        options[at].points += worths[at].points;
        options[at].outcome += worths[at].outcome;
    }
    add_spread(spread, view, worths, 1);
    spread->worlds++;
    if (courses) courses->their_hand[world->shows[nearest_rival(view)]]++;
}

// Before the cut, each starter is tried once. Returns false if no world fits what was seen.
static bool try_batch(const SeatView *view, const Deal *start, Spread *spread, Courses *courses) {
    bool tossing = view->starter == PACK;
    for (int at = 0; at < (tossing ? PACK : BATCH); at++) {
        if (tossing && !unseen_by_me()->cards[at]) continue;
        World world;
        for (int failures = 0; !draw_world(&world, tossing ? at : view->starter, 0, view->seat);)
            if (++failures == MOST_FAILURES) return false;
        try_world(view, start, &world, spread, courses);
    }
    return true;
}

static double doubt_at(const SeatView *view) {
    for (int side = 0; view->board && side < known.sides; side++)
        if (view->needs[side] <= NEAR_THE_END) return DOUBT_NEAR_THE_END;
    return DOUBT;
}

// Fill in the worths so far, and return the standard error of the gap between two of them.
static double estimate(const SeatView *view, Spread spread, OptionWorth *worths) {
    Worth means[SPLITS];
    double surprise = 0;
    for (int at = 0; at < option_count; at++) {
        means[at] =
            (Worth){options[at].outcome / (float)spread.worlds, options[at].points / spread.worlds};
        surprise += (means[at].points - options[at].expected) / option_count;
    }
    add_spread(&spread, view, means, -spread.worlds); // What is left is noise.
    double to_variance = 1.0 / spread.worlds / (spread.worlds - 1) / MAX(option_count - 1, 1);
    double scatter = MAX(spread.points, 1e-3), noise = scatter * to_variance;
    // In a rare position the expected points can be far out, which shows as more than noise.
    double doubt = doubt_at(view) * doubt_at(view), discord = 0;
    for (int at = 0; at < option_count; at++) {
        double gap = options[at].expected + surprise - means[at].points;
        discord += gap * gap / MAX(option_count - 1, 1);
    }
    double trust = noise / (noise + MAX(doubt, discord - 3 * noise));
    for (int at = 0; at < option_count; at++) {
        double shift = trust * (options[at].expected + surprise - means[at].points);
        bool certain = means[at].outcome[0] == 0 || means[at].outcome[0] == 1;
        worths[at].points = means[at].points + shift - (view->starter == PACK ? surprise : 0);
        worths[at].outcome = means[at].outcome;
        for (int part = 0; part < 4 && !certain; part++)
            worths[at].outcome[part] += shift * spread.points_by_outcome[part] / scatter;
    }
    double left = spread.value - trust * spread.both * spread.both / scatter;
    return __builtin_sqrt(2 * MAX(left, 0) * to_variance);
}

// How far the best option is ahead of the next.
static double lead_of_best(const SeatView *view, const OptionWorth *worths) {
    double best = -1e9, second = -1e9;
    for (int at = 0; at < option_count; at++) {
        double value = value_at_the_stakes(view, (Worth){worths[at].outcome, worths[at].points});
        second = MAX(second, MIN(value, best));
        best = MAX(best, value);
    }
    return best - second;
}

// Returns how many options there are, or 0 if no hands could have been played so.
int value_options(const SeatView *view, OptionWorth worths[SPLITS], Courses *courses) {
    Deal start = believe(view);
    option_count = 0;
    __builtin_memset(worths, 0, SPLITS * sizeof *worths);
    if (view->starter == PACK) list_tosses(view, worths);
    else list_plays(view, &start);
    Spread spread = {0};
    while (true) {
        if (!try_batch(view, &start, &spread, courses)) return 0;
        if (spread.worlds < view->fewest) continue;
        double error = estimate(view, spread, worths);
        bool clear = error < 3 * view->tolerance && lead_of_best(view, worths) > 3 * error;
        if (clear || error < view->tolerance || spread.worlds * option_count >= view->most) break;
    }
    for (size_t at = 0; courses && at < sizeof *courses / sizeof(float); at++)
        ((float *)courses)[at] /= spread.worlds;
    return option_count;
}
